//! What a session says about a reload and about a fault.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use hotcart::cart::Cart;
use hotcart::session::{Config, Session};

use super::{eval, start, start_files, step, write};

const GAME: &str = "local SPEED = 2
local look = { size = 1, glow = 1 }
local level = { name = 'one' }
Enemy = {}
function Enemy.step() return SPEED end
function _init()
  level = { name = 'two' }
  timer.after(9, function()
    print('bang')
  end)
  timer.spawn(function()
    while true do timer.wait(1) end
  end)
end";

fn report(old: &str, new: &str) -> (Vec<String>, Vec<String>) {
    let report = write(&mut start(GAME), "main.lua", &GAME.replace(old, new)).unwrap();
    (report.changed, report.waiting)
}

#[test]
fn a_report_names_what_changed() {
    assert_eq!(report("SPEED = 2", "SPEED = 5").0, ["SPEED 2 -> 5"]);
    assert_eq!(
        report("size = 1, glow = 1", "size = 'big', tint = 3").0,
        ["look.size 1 -> \"big\"", "look.tint added", "look.glow removed"]
    );
    assert_eq!(report("return SPEED", "return -SPEED"), (vec!["Enemy.step()".into()], vec![]));
    assert_eq!(report("local SPEED", "-- a note\n\nlocal  SPEED"), (vec![], vec![]));
}

#[test]
fn a_report_names_what_waits_for_a_restart() {
    let init = "_init is not run again: F5 restarts";
    assert_eq!(report("'bang'", "'boom'").1, [init, "1 closure is still on old code (main.lua:8)"]);
    assert_eq!(report("wait(1)", "wait(2)").1, [init, "1 task is still on old code (main.lua:11)"]);
    assert_eq!(report("'one'", "'first'").1, ["level was replaced during play, so its edit waits for F5"]);
}

#[test]
fn a_report_is_one_line_and_names_a_field_by_its_module() {
    let files = [("main.lua", "local t = require('tuning')"), ("tuning.lua", "local M = { speed = 2 } return M")];
    let mut session = start_files(&files, Config::default());
    let mut report = write(&mut session, "tuning.lua", "local M = { speed = 5 } return M").unwrap();
    report.elapsed = Duration::from_millis(3);
    assert_eq!(report.to_string(), "reloaded tuning.lua in 3 ms: tuning.speed 2 -> 5");
}

#[test]
fn a_fault_has_the_lines_around_it_and_the_scripts_frames() {
    let mut session = start("local function hit(foe)\n  foe.hp = 0\nend\nfunction _update()\n  hit(nil)\nend");
    let fault = session.step(&[]).unwrap_err();
    let report = "main.lua:2: attempt to index a nil value (local 'foe')
     1 | local function hit(foe)
>    2 |   foe.hp = 0
     3 | end
     4 | function _update()
     5 |   hit(nil)
stack traceback:
\tmain.lua:2: in upvalue 'hit'
\tmain.lua:5: in function '_update'";
    assert_eq!(fault.to_string(), report);
    assert_eq!((session.step(&[]), session.tick()), (Err(fault), 1));
}

#[test]
fn a_game_that_failed_to_start_starts_once_it_is_mended() {
    let mut session = Session::start(Cart::from_files([("main.lua", "require('hero')")]), Config::default());
    assert!(session.fault().unwrap().message.contains("module 'hero' not found"));
    assert!(write(&mut session, "hero.lua", "function _init() n = nil + 1 end").is_err());
    assert!(write(&mut session, "hero.lua", "function _init() n = 1 end").unwrap().restarted);
    step(&mut session, 1);
    assert_eq!(eval(&mut session, "n"), 1.into());
}

#[test]
fn a_restart_equals_a_cold_start() {
    let source = "n = rng.int(1, 1e9) function _update() n, string.x = n + 1, 1 timer.after(0.5, error) end";
    let mut session = start(source);
    step(&mut session, 20);
    session.restart(0);
    let mut cold = start(source);
    assert_eq!(eval(&mut session, "{ n, string.x, timer.tick() }"), eval(&mut cold, "{ n, string.x, timer.tick() }"));
    step(&mut session, 20);
}

#[test]
fn a_draw_that_changes_the_game_is_named() {
    for (body, name) in [
        ("local shake = rng.float() gfx.target(paper) gfx.pixel(0, 0, 1)", None),
        ("frames = frames + 1", Some("frames")),
        ("world.foes[1].x = 2", Some("world.foes[1].x")),
        ("cache = {}", Some("cache")),
        ("dice:float()", Some("dice")),
        ("timer.after(1, print)", Some("the timers")),
    ] {
        let state = "local frames, world, dice, paper = 0, { foes = { { x = 1 } } }, rng.new(1), gfx.canvas(1, 1)";
        assert_eq!(start(&format!("{state} function _draw() {body} end")).draw_changes().unwrap().as_deref(), name);
    }
}

#[test]
fn coverage_lists_the_lines_of_functions_that_never_ran() {
    let source = "local n = 0\nlocal function never()\n  return function()\n    n = 1\n  end\nend\n\
                  timer.spawn(function()\n  n = 2\nend)";
    let session = start_files(&[("main.lua", source)], Config { coverage: true, ..Config::default() });
    let lines = &session.coverage()["main.lua"].lines;
    let missed: Vec<u32> = lines.iter().filter(|(_, hits)| **hits == 0).map(|(line, _)| *line).collect();
    assert_eq!((missed, lines[&8]), (vec![4, 5], 1));
}

#[test]
fn a_script_that_returns_late_is_not_reported_as_stuck() {
    let reports = Arc::new(Mutex::new(0));
    let count = reports.clone();
    let on_stuck = Some(Arc::new(move |_| *count.lock().unwrap() += 1) as _);
    let config = Config { budget: Duration::from_millis(200), on_stuck, ..Config::default() };
    let mut session = start_files(&[("main.lua", "function _update() while true do end end")], config);
    assert!(session.step(&[]).unwrap_err().overran);
    assert_eq!(*reports.lock().unwrap(), 0);
}

#[test]
fn a_report_names_locals_that_come_go_or_move() {
    assert_eq!(report("local look", "local lives = 3 local look").0, ["lives added"]);
    assert_eq!(report("local look = { size = 1, glow = 1 }", "").0, ["look removed"]);
    assert_eq!(report("look", "style").0, ["look renamed style"]);
    assert_eq!(report("Enemy = {}", "local Enemy = {}").0, ["Enemy moved"]);
}

#[test]
fn a_report_says_when_a_file_is_only_read_during_play() {
    let files = [("main.lua", "function _init() level = data.json('level.json') end"), ("level.json", "1")];
    let report = write(&mut start_files(&files, Config::default()), "level.json", "2").unwrap();
    assert_eq!(report.waiting, ["what play has already read from level.json waits for F5"]);
}

#[test]
fn a_fault_in_old_code_shows_the_old_text() {
    let mut session = start("function _init()\n  timer.after(0, function() error('late') end)\nend");
    write(&mut session, "main.lua", "-- one\n-- two").unwrap();
    let fault = session.step(&[]).unwrap_err();
    assert!(fault.message.starts_with("main.lua:2: late (in code made during play, before a save"), "{fault}");
    assert!(fault.excerpt[1].1.contains("error('late')"), "{fault}");
}

#[test]
fn a_fault_in_a_data_file_shows_that_files_lines() {
    let files = [("main.lua", "data.text('level.txt') error('level.txt:2:1: no door', 0)"), ("level.txt", "###\n#.#")];
    let session = Session::start(Cart::from_files(files), Config::default());
    assert_eq!(session.fault().unwrap().to_string(), "level.txt:2:1: no door\n     1 | ###\n>    2 | #.#");
}
