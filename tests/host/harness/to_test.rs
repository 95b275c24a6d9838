//! Replays as specs.

use hotcart::cart::Edit;
use hotcart::harness::{Harness, Options, to_test};
use hotcart::machine::value::Value;
use hotcart::session::{Config, Session, StartTime};

use super::expect;
use crate::cart::{Folder, assert_has};

const GAME: &str = r#"
local STEP = 1
local score, x, trail = save.load().score or 0, 0, 0
function _update()
  local mouse_x, mouse_y = input.mouse()
  if input.pressed("mouse:left") and mouse_x < 200 and mouse_y > 90 then score = score + STEP end
  if input.pressed("confirm") then score = score + rng.int(10, 99) end
  if input.held("right") then x = x + 1 end
  if game.option("follow", false) then trail = trail + mouse_x end
  if input.pressed("cancel") then error("ouch") end
end
function _draw()
  gfx.text("More", 20, 100, "white")
  gfx.text(("Score %d at %d, %d on %s"):format(score, x, trail, os.date("%F %H")), 20, 20, "white")
end
"#;

/// Plays as a person does, and returns the spec of that, which has been seen to pass.
fn spec_of(options: &Options, more: impl FnOnce(&mut Harness)) -> String {
    let folder = Folder::with(&[("pong/main.lua", GAME)]);
    let mut game = Harness::start(folder.path("pong").to_str().unwrap(), options).unwrap();
    for step in 1..=30 {
        game.move_to(step, 3 * step + 14);
        game.step(1).unwrap();
    }
    for control in ["mouse:left", "key:space", "key:right"] {
        game.hold(control, None).and_then(|()| game.step(6)).unwrap();
        game.release(control, None).and_then(|()| game.step(25)).unwrap();
    }
    more(&mut game);
    assert!(to_test(&game.record(), &folder.path("specs/run_spec.lua"), &Config::default()).unwrap().is_none());
    assert_has(expect(0, &folder, "test specs"), "1 passed");
    folder.write("pong/main.lua", GAME.replace("x = x + 1", "x = x + 2"));
    if !folder.read("specs/run_spec.lua").contains("files") {
        expect(1, &folder, "test specs");
    }
    folder.read("specs/run_spec.lua")
}

#[test]
fn a_persons_input_becomes_waits_clicks_and_presses() {
    let spec = spec_of(&Options { seed: u64::MAX, ..Options::default() }, |_| ());
    let steps: Vec<_> = spec.lines().map(str::trim).filter(|line| line.starts_with("g:")).collect();
    let expected = r#"g:wait(0.5) g:click("More") g:wait(0.5) g:press("key:space") g:wait(0.5) g:hold("key:right")"#;
    assert_eq!(steps.join(" "), format!(r#"{expected} g:wait(0.1) g:release("key:right") g:step(25)"#));
    [r#"harness.start("../pong", { seed = -1 })"#, "g:sees(\"Score ", "g:matches(\"run\")"]
        .iter()
        .for_each(|part| assert_has(&spec, part));
}

#[test]
fn a_live_run_keeps_its_rule_its_fixes_and_its_catching_up() {
    let spec = spec_of(&Options { live: true, ..Options::default() }, |game| {
        game.press("cancel", None).unwrap_err();
        game.edit("main.lua", "error(\"ouch\")", "x = x + 50").unwrap();
        game.edit("main.lua", "x = x + 1", "x = x + 3").unwrap();
        game.catch_up().unwrap();
        game.step(70).unwrap();
    });
    for part in ["live = true", "g:catch_up()", " at 68, "] {
        assert_has(&spec, part);
    }
    assert!(!spec.contains("has_error"));
}

#[test]
fn whatever_the_run_depended_on_is_kept() {
    let options = Options {
        set: [("follow".into(), "true".into())].into(),
        save: Value::record([("score", 7.into())]),
        start_time: StartTime { unix_seconds: 1_000_000_000, utc_offset_seconds: 7200 },
        ..Options::default()
    };
    let spec = spec_of(&options, |game| {
        game.eval("score = 500").unwrap();
        game.press("cancel", None).unwrap_err();
        game.edit("main.lua", "STEP = 1", "STEP = 1000").unwrap();
        game.click_label("More").unwrap();
    });
    let edit = r#"g:edit("main.lua", "local STEP = 1", "local STEP = 1000")"#;
    for part in ["g:move(7, 35)", "score = 500", "assert.has_error", edit, "Score 1500", "2001-09-09 03"] {
        assert_has(&spec, part);
    }
}

/// A game in a folder, and a replay of it in which `files` change after a second.
fn edited_run(main: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[("pong/main.lua", main), ("pong/util.lua", "return {}")]);
    let config = Config { save: Value::record([("nothing", Value::Null)]), ..Config::default() };
    let mut session = Session::start(folder.open("pong", &[]), config);
    for edits in [files, &[]] {
        (0..60).try_for_each(|_| session.step(&[])).unwrap();
        let edits =
            edits.iter().map(|(path, text)| Edit { path: path.to_string(), bytes: Some(text.as_bytes().into()) });
        session.reload(&edits.collect::<Vec<_>>()).unwrap();
    }
    folder.write("run.replay", session.record().to_string());
    folder
}

#[test]
fn an_edit_of_two_files_that_need_each_other_is_kept_and_so_is_a_null_in_the_save() {
    let main = "local n = require('util').new() function _draw() gfx.text('Made ' .. n, 0, 0, 'red') end";
    let folder = edited_run("require('util')", &[("main.lua", main), ("util.lua", "return { new = os.clock }")]);
    expect(0, &folder, "replay run.replay --to-test run_spec.lua");
    assert_has(folder.read("run_spec.lua"), "g:sees(\"Made 1");
    expect(0, &folder, "test run_spec.lua");
}

#[test]
fn a_spec_or_a_golden_that_exists_is_left_alone() {
    let folder = edited_run("", &[]);
    for (taken, spec) in [("mine_spec.lua", "mine_spec.lua"), ("goldens/title.png", "title_spec.lua")] {
        folder.write(taken, "precious");
        assert_has(expect(2, &folder, &format!("replay run.replay --to-test {spec}")), "exists");
        assert_eq!(folder.read(taken), "precious");
    }
}

#[test]
fn no_spec_is_written_of_another_run_than_the_recorded_one() {
    let main = "n = 0 function _update() n = n + (data.exists('new') and 0 or 1) end function _draw() gfx.clear(n) end";
    let folder = edited_run(main, &[("new", "")]);
    folder.write("pong/new", "");
    expect(0, &folder, "replay run.replay --headless");
    assert_has(expect(1, &folder, "replay run.replay --to-test run_spec.lua"), "would not end as the run did");
    folder.write("pong/main.lua", "function _update() rng.float() end");
    assert_has(expect(1, &folder, "replay run.replay --to-test run_spec.lua"), "second 1");
    assert!(!folder.path("run_spec.lua").exists());
}

#[test]
fn a_run_that_ends_in_an_error_while_drawing_gives_a_spec_that_fails() {
    let folder = edited_run("function _draw() error('smudge') end", &[]);
    assert_has(expect(0, &folder, "replay run.replay --to-test run_spec.lua"), "the spec fails until");
    assert_has(expect(1, &folder, "test run_spec.lua"), "smudge");
}
