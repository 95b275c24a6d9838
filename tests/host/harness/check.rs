//! `hotcart check`, on games with planted bugs.

use std::fs;
use std::time::Duration;

use hotcart::cart::Cart;
use hotcart::harness::Options;
use hotcart::harness::monkey::{self, Finding, Kind, Settings};

use super::expect;
use crate::cart::{Folder, assert_has};

/// Fails on up, cancel and left in that order. Any other action starts the code again.
const COMBINATION: &str = r#"
local CODE, matched = { "up", "cancel", "left" }, 0
function _update()
  for _, action in ipairs({ "left", "right", "up", "down", "confirm", "cancel" }) do
    if input.pressed(action) then matched = action == CODE[matched + 1] and matched + 1 or 0 end
    if matched == 3 then error("the safe is open") end
  end
end
"#;

fn settings() -> Settings {
    Settings { options: Options::default(), runs: 8, ticks: 3000, threads: 2, spec_folder: "".into() }
}

fn check(source: &str, settings: &Settings) -> Vec<Finding> {
    monkey::check(&Cart::from_files([("main.lua", source)]), settings, |_| ()).unwrap()
}

#[track_caller]
fn only_finding(source: &str) -> Finding {
    let mut findings = check(source, &settings());
    assert_eq!(findings.len(), 1, "{findings:#?}");
    findings.remove(0)
}

/// The lines of a spec that act on the game.
fn steps(finding: &Finding) -> Vec<&str> {
    finding.spec.lines().map(str::trim).filter(|line| line.starts_with("g:")).collect()
}

#[test]
fn three_inputs_in_order_are_found_and_nothing_else_is_left() {
    let finding = only_finding(COMBINATION);
    assert_has(&finding.problem.message, "main.lua:6: the safe is open");
    assert_eq!(steps(&finding), [r#"g:press("up")"#, r#"g:press("cancel")"#, r#"g:press("left")"#]);
    assert!(finding.found_after.0 > finding.shrunk_to.0);
}

#[test]
fn the_result_does_not_depend_on_the_threads() {
    let summary = |threads| {
        let findings = check(COMBINATION, &Settings { threads, ..settings() });
        findings.into_iter().map(|finding| (finding.runs, finding.found_after, finding.spec)).collect::<Vec<_>>()
    };
    assert_eq!(summary(1), summary(5));
}

#[test]
fn a_tiny_label_behind_another_is_clicked() {
    let finding = only_finding(
        r#"
        local page, PLACES = 1, { { "Shop", 600, 20 }, { "Sell", 30, 340 } }
        function _update()
          local x, y = input.mouse()
          local place = PLACES[page]
          local width, height = gfx.measure(place[1], { size = 6 })
          if input.pressed("mouse:left") and x >= place[2] and x < place[2] + width and y >= place[3] and y < place[3] + height then
            page = assert(PLACES[page + 1] and page + 1, "nothing to sell")
          end
        end
        function _draw() gfx.text(PLACES[page][1], PLACES[page][2], PLACES[page][3], "white", { size = 6 }) end
        "#,
    );
    assert_eq!(steps(&finding), [r#"g:click("Shop")"#, r#"g:click("Sell")"#]);
}

#[test]
fn a_broken_invariant_is_shrunk_to_the_tick() {
    let finding = only_finding(
        r#"
        local x = 0
        function _update() if input.held("key:" .. "q") then x = x + 1 end end
        function _invariant() return x < 25, "x is off the board at " .. x end
        "#,
    );
    assert_has(&finding.problem.message, "x is off the board at 25");
    assert_has(&finding.problem.report, "main.lua:3: this line broke _invariant");
    assert_eq!(steps(&finding), [r#"g:hold("key:q")"#, "g:step(25)"]);
}

#[test]
fn a_draw_that_changes_the_game_is_named() {
    let finding = only_finding(
        r#"
        local hero = { shown = false, blinks = 0 }
        function _update() hero.shown = hero.shown or input.pressed("confirm") end
        function _draw() if hero.shown then hero.blinks = hero.blinks + 1 end end
        "#,
    );
    assert_eq!(finding.problem.kind, Kind::DrawChange);
    assert_has(&finding.problem.message, "hero.blinks");
    assert_has(&finding.problem.report, "main.lua:4: this line changed hero.blinks");
    assert_eq!(steps(&finding), [r#"g:press("confirm")"#, "g:draw()"]);
}

#[test]
fn a_cache_that_draw_fills_only_once_is_found() {
    let source = "local cache = {} function _draw() if timer.tick() > 1000 then cache.sky = cache.sky or 1 end end";
    let finding = only_finding(source);
    assert_has(&finding.problem.message, "cache.sky");
    assert_eq!(steps(&finding), ["g:step(1001)", "g:draw()"]);
}

#[test]
fn an_overrun_is_found() {
    let source = "function _update() while input.held('down') do end end";
    let options = Options { budget: Duration::from_millis(300), ..Options::default() };
    let findings = check(source, &Settings { options, runs: 2, ticks: 600, ..settings() });
    assert_eq!((findings.len(), findings[0].problem.kind), (1, Kind::Overrun));
    assert_eq!(steps(&findings[0]), [r#"g:press("down")"#]);
}

#[test]
fn each_distinct_failure_is_reported_once() {
    let source = r#"
        function _update()
          if input.pressed("left") then error("left at " .. timer.tick()) end
          if input.axis("right_x") > 0.9 and game.quit() then end
          broken = broken or input.typed() ~= ""
        end
        function _draw() if broken then gfx.rect() end end
    "#;
    let findings = check(source, &Settings { runs: 24, ..settings() });
    let mut kinds: Vec<_> = findings.iter().map(|finding| (finding.problem.in_draw, finding.shrunk_to)).collect();
    kinds.sort();
    assert_eq!(kinds, [(false, (1, 1)), (true, (1, 1))], "{findings:#?}");
}

#[test]
fn the_command_writes_a_replay_and_a_spec_that_fail_until_the_bug_is_mended() {
    let folder = Folder::with(&[("safe/main.lua", COMBINATION)]);
    assert_has(expect(1, &folder, "check safe --runs 8 --out found"), "1 distinct failure");
    let mut files = fs::read_dir(folder.path("found")).unwrap().map(|entry| entry.unwrap().file_name());
    let replay = files.find(|name| name.to_string_lossy().ends_with(".replay")).unwrap();
    let replay = format!("replay found/{} --headless", replay.display());
    assert_has(expect(1, &folder, &replay), "the safe is open");
    assert_has(expect(1, &folder, "test found"), "the safe is open");

    folder.write("safe/main.lua", COMBINATION.replace("error(\"the safe is open\")", "matched = 0"));
    expect(0, &folder, "test found");
    assert_has(expect(0, &folder, "check safe --runs 4"), "no failures in 4 runs");
    assert!(!folder.path("failures").exists());
}

/// Runs `check` on a game of one file beside another game, and requires that its replay and its spec both fail.
#[track_caller]
fn leaves_proof(source: &str, seed: u64, message: &str) -> bool {
    let folder = Folder::with(&[("main.lua", ""), ("try.lua", source)]);
    if super::hotcart(&folder, &format!("check try.lua --runs 1 --ticks 3000 --seed {seed}")).0 == 0 {
        return false;
    }
    let mut files = fs::read_dir(folder.path("failures")).unwrap().map(|entry| entry.unwrap().file_name());
    let replay = files.find(|name| name.to_string_lossy().ends_with(".replay")).unwrap();
    assert_has(expect(1, &folder, &format!("replay failures/{} --headless", replay.display())), message);
    assert_has(expect(1, &folder, "test failures"), message);
    true
}

#[test]
fn a_failed_invariant_and_an_error_after_a_restart_was_asked_for_both_replay() {
    assert!(leaves_proof("function _invariant() return timer.tick() < 9, 'late' end", 0, "_invariant failed: late"));
    assert!(leaves_proof(
        "function _update() if timer.tick() == 5 then game.restart() error('boom') end end",
        0,
        "boom"
    ));
}

#[test]
fn a_tap_on_a_held_control_is_the_same_in_the_spec() {
    let source = r#"
        local charge = 0
        function _update()
          if input.pressed("confirm") then charge = 0 end
          if input.held("confirm") then charge = charge + 1 end
          if input.released("confirm") and charge > 20 then error("charged") end
        end
    "#;
    assert!((0..12).filter(|&seed| leaves_proof(source, seed, "charged")).count() >= 3);
}

#[test]
fn a_game_that_cannot_load_fails_and_wrong_use_is_told_apart() {
    let folder = Folder::with(&[("bad/main.lua", "x = = 1")]);
    assert_has(expect(1, &folder, "check bad"), "bad/main.lua:1");
    expect(2, &folder, "check bad --runs 0");
    expect(2, &folder, "check absent");
}
