//! Toasts, the banner, the error screen, F3 and F5.

use std::time::Duration;

use hotcart::cart::save::Store;
use hotcart::machine::value::Value;
use hotcart::session::replay::Replay;
use tempfile::TempDir;

use super::{Cart, Desk, GAME, Options, Pace, Setup, Shell, patient};
use crate::cart::Folder;

/// On `confirm` it gets half-way through a purchase, in a task, and fails.
const SHOP: &str = r#"local coins, swords, beats = 10, 0, 0
local function deliver() swords = swords + nil end
timer.spawn(function()
  while true do
    timer.wait(0)
    beats = beats + 1
    if input.pressed("confirm") then
      coins = coins - 3
      save.store({ spent = 10 - coins })
      deliver()
    end
  end
end)
function _draw() gfx.text(("%d coins %d swords %d beats"):format(coins, swords, beats), 0, 0, "white") end
"#;

fn broken_shop(options: Options) -> Desk {
    let mut desk = Desk::with(SHOP, options);
    desk.run(9);
    desk.tap("space");
    desk.run(5);
    desk
}

#[test]
fn a_save_shows_a_toast_that_goes_and_the_same_line_on_stderr() {
    let mut desk = Desk::new(GAME);
    desk.run(3);
    desk.edit("JUMP = 40", "JUMP = 60");
    let warned = desk.warned();
    assert!(warned.len() == 1 && warned[0].contains("main.lua") && warned[0].contains("JUMP 40 -> 60"), "{warned:?}");
    desk.sees(&warned[0]);
    desk.run(400);
    assert_eq!((desk.text(), desk.game_text()), ("".into(), "x 403 jumps 0".into()));
}

#[test]
fn a_save_that_does_not_load_shows_a_banner_over_play_until_it_is_mended_or_undone() {
    let mut desk = Desk::new(GAME);
    desk.edit("JUMP = 40", "JUMP = = 40");
    desk.run(400);
    desk.sees("main.lua:1:");
    assert!(matches!(&desk.warned()[..], [line] if line.starts_with("not reloaded: ") && line.contains("main.lua:1:")));
    assert_eq!(desk.tick(), 400);
    desk.shell.reload(&[]);
    assert_eq!(desk.text(), "");
    desk.edit("= = 40", "= = 41");
    desk.edit("= = 41", "= 41");
    assert!(!desk.text().contains("Not reloaded"));
}

#[test]
fn an_error_stops_the_game_on_its_source_and_is_printed_once_with_a_replay() {
    let folder = TempDir::new().unwrap();
    let record = Some(folder.path().join("whole.replay"));
    let mut desk = broken_shop(Options { data_folder: Some(folder.path().into()), record, ..patient() });
    desk.sees("main.lua:2: attempt to perform arithmetic");
    desk.sees("local function deliver() swords = swords + nil end");
    desk.sees("main.lua:10");
    assert_eq!((desk.tick(), desk.shell.pace()), (10, Pace::Idle));
    let [report, saved] = &desk.warned()[..] else { panic!("expected the error and its replay") };
    assert!(report.contains("swords + nil"));
    desk.tap("f5");
    desk.shell.finish().unwrap();
    let replay: Replay =
        std::fs::read_to_string(saved.trim_start_matches("the run is saved in ")).unwrap().parse().unwrap();
    assert_eq!(replay.ticks, 10);
}

#[test]
fn a_fix_plays_the_failed_tick_again_and_the_first_try_leaves_no_trace() {
    let folder = TempDir::new().unwrap();
    let setup = Setup { save_folder: Some(folder.path().into()), ..patient().setup };
    let mut desk = broken_shop(Options { setup, ..patient() });
    desk.edit("+ nil", "+ false");
    desk.run(1);
    desk.sees("boolean");
    desk.edit("+ false", "+ 1");
    assert_eq!(desk.game_text(), "10 coins 0 swords 9 beats");
    desk.run(11);
    assert_eq!(desk.game_text(), "7 coins 1 swords 20 beats");
    desk.shell.finish().unwrap();
    assert_eq!(Store::new(folder.path(), "bounce").load(), Ok(Value::record([("spent", 3.into())])));
}

#[test]
fn with_no_time_for_going_back_a_fix_resumes_in_place() {
    let mut desk = broken_shop(Options { rerun_limit: Duration::ZERO, ..patient() });
    desk.edit("+ nil", "+ 1");
    desk.run(10);
    assert_eq!((desk.tick(), desk.game_text()), (20, "7 coins 0 swords 10 beats".into()));
}

#[test]
fn an_error_in_draw_is_mended_without_losing_a_tick() {
    let mut desk = Desk::new(GAME);
    desk.run(30);
    desk.edit("gfx.clear(", "gfx.clearr(");
    desk.sees("clearr");
    desk.edit("gfx.clearr(", "gfx.clear(");
    desk.run(1);
    assert_eq!(desk.game_text(), "x 31 jumps 0");
}

#[test]
fn a_game_that_fails_at_its_first_load_starts_once_it_is_mended() {
    let mut desk = Desk::new(&GAME.replace("JUMP = 40", "JUMP = = nil + 40"));
    desk.sees("Save a fix to start.");
    desk.tap("f6 f2 f2");
    desk.edit("= = nil", "= nil");
    desk.sees("arithmetic");
    desk.edit("nil + 40", "40");
    desk.run(2);
    assert_eq!(desk.game_text(), "x 2 jumps 0");
}

#[test]
fn with_a_tick_limit_an_error_ends_the_run() {
    assert!(broken_shop(Options { ticks: Some(1000), ..patient() }).shell.is_over());
}

#[test]
fn f5_equals_a_cold_start_with_the_files_as_they_are_on_disk() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("main.lua");
    let start = |step: u32| {
        let source =
            "local n = rng.int(1, 1e9) function _update() n = n + STEP end function _draw() gfx.text(n, 0, 0, 1) end";
        std::fs::write(&path, source.replace("STEP", &step.to_string())).unwrap();
        Desk::around(Shell::play(Cart::open(path.to_str().unwrap(), &[]).unwrap(), patient()))
    };
    let mut desk = start(1);
    desk.run(20);
    let mut cold = start(2);
    desk.tap("f5");
    desk.run(7);
    cold.run(7);
    assert_eq!((desk.game_text(), desk.tick()), (cold.game_text(), 7));
}

#[test]
fn a_games_own_restart_keeps_to_the_files_that_are_running() {
    let source = "function _update() if timer.tick() == 5 then game.restart() end end";
    let folder = Folder::with(&[("pong/main.lua", source)]);
    let mut desk = Desk::around(Shell::play(folder.open("pong", &[]), patient()));
    folder.write("pong/main.lua", "x = = 1");
    desk.shell.reload(&desk.shell.game().session().cart().scan());
    desk.run(7);
    assert_eq!((desk.tick(), desk.shell.game().session().fault()), (2, None));
    desk.sees("main.lua:1");
}

#[test]
fn a_game_takes_its_own_save_once_its_id_is_mended_or_after_f5() {
    let folder = Folder::with(&[
        ("pong/main.lua", "function _draw() gfx.text(save.load().best or 'none', 0, 0, 1) end"),
        ("pong/game.toml", "idd = 'one'"),
        ("one.save", "-- hotcart save 1\nreturn { best = 1 }"),
        ("two.save", "-- hotcart save 1\nreturn { best = 2 }"),
    ]);
    let setup = Setup { save_folder: Some(folder.path("")), ..patient().setup };
    let mut desk = Desk::around(Shell::play(folder.open("pong", &[]), Options { setup, ..patient() }));
    for manifest in ["id = 'one'", "id = 'two'"] {
        folder.write("pong/game.toml", manifest);
        desk.shell.reload(&desk.shell.game().session().cart().scan());
        desk.run(1);
        assert_eq!(desk.game_text(), "1");
    }
    desk.tap("f5");
    assert_eq!(desk.game_text(), "2");
}

#[test]
fn without_a_seed_each_restart_takes_a_fresh_one() {
    let mut desk = Desk::with(GAME, Options { setup: Setup { seed: None, ..patient().setup }, ..patient() });
    let seeds = [(); 3].map(|()| {
        desk.tap("f5");
        desk.shell.game().session().seed()
    });
    assert!(seeds[0] != seeds[1] || seeds[1] != seeds[2]);
}

#[test]
fn f3_shows_frame_times_and_lua_memory() {
    let mut desk = Desk::new("local big = ('x'):rep(20 << 20) function _update() return big end");
    desk.tap("f3");
    for _ in 0..5 {
        desk.run(1);
        desk.shell.note_present_time(Duration::from_millis(4));
    }
    desk.sees("present\n4.00\n4.00\nLua memory");
    let mebibytes: f64 = desk.text().lines().last().unwrap().trim_end_matches(" MiB").parse().unwrap();
    assert!((20.0..50.0).contains(&mebibytes));
    desk.tap("f3");
    assert_eq!(desk.text(), "");
}
