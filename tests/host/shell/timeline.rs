//! F6.

use std::time::Duration;

use hotcart::session::replay::{Playback, Replay};
use hotcart::session::{Run, RunOptions};

use super::{Cart, Desk, Effect, Event, GAME, MANIFEST, Options, Pace, Shell, patient};
use crate::script::history::Metronome;

/// 240 ticks, with a jump at ticks 61 and 181.
fn played(source: &str, options: Options) -> Desk {
    let mut desk = Desk::with(source, options);
    for _ in 0..2 {
        desk.run(60);
        desk.tap("space");
        desk.run(60);
    }
    desk
}

/// Steps back by whole seconds.
fn go_back(desk: &mut Desk, seconds: usize) {
    desk.hold("left_shift");
    (0..seconds).for_each(|_| desk.tap("left"));
    desk.release("left_shift");
}

/// Where the ball is across the window.
fn ball_x(desk: &mut Desk) -> u32 {
    let picture = desk.picture();
    let is_ball = |x: &u32| (0..250).any(|y| picture.rgb(*x, y) == 0xf6e05e);
    (0..picture.width()).find(is_ball).expect("the ball is in the picture")
}

#[test]
fn going_back_brings_back_closures_timers_and_tasks_and_play_goes_on_from_there() {
    let source = r#"local trail = {}
        local function counter() local n = 0 return function() n = n + 1 return n end end
        function _init()
          local count = counter()
          timer.every(0.25, function() trail[1] = count() end)
          timer.spawn(function() while true do trail[2] = rng.int(1, 1e6) timer.wait(0.1) end end)
        end
        function _draw() gfx.text(tostring(trail[1]) .. " " .. trail[2], 0, 0, "white") end"#;
    let mut straight = Desk::new(source);
    straight.run(150);
    let mut desk = played(source, patient());
    desk.tap("f6 left left right");
    go_back(&mut desk, 2);
    desk.sees("tick 119 of 240");
    desk.tap("enter");
    desk.run_until(|desk| desk.text().is_empty());
    assert_eq!(desk.tick(), 119);
    desk.run(31);
    assert_eq!(desk.game_text(), straight.game_text());
}

#[test]
fn closing_leaves_the_game_as_it_was_paused() {
    for key in ["escape", "f6"] {
        let mut desk = played(GAME, patient());
        desk.tap("f6 home");
        desk.rest();
        desk.tap(key);
        desk.run(1);
        assert_eq!(desk.game_text(), "x 241 jumps 2");
    }
}

#[test]
fn at_the_end_each_step_plays_one_new_tick() {
    let mut desk = played(GAME, patient());
    desk.tap("f6 right right");
    desk.run(10);
    desk.sees("tick 242 of 242");
    assert_eq!(desk.game_text(), "x 242 jumps 2");
}

#[test]
fn scrubbing_shows_a_picture_at_once_and_then_the_exact_one_in_silence() {
    let mut desk = played(GAME, patient());
    desk.tap("f6");
    let at_end = ball_x(&mut desk);
    desk.shell.take_effects();
    desk.send(Event::Pointer(600.0, 320.0));
    desk.hold("mouse:left");
    desk.send(Event::Pointer(320.0, 100.0));
    desk.sees("tick 120 of 240");
    let at_once = ball_x(&mut desk);
    desk.release("mouse:left");
    desk.rest();
    let exact = ball_x(&mut desk);
    assert!(at_once.abs_diff(exact) < 16 && at_end > exact + 150, "{at_end}, then {at_once}, then {exact}");
    assert!(desk.shell.take_effects().is_empty());
}

#[test]
fn a_long_re_run_shows_progress_and_can_be_cancelled() {
    // On a clock that stands still, no snapshot is ever due.
    let mut options = RunOptions::default();
    options.platform = Metronome::platform(Duration::ZERO).0;
    let run = Run::new(Cart::from_files([("main.lua", GAME)]), options);
    let mut desk = Desk::around(Shell::new(run, Options { rerun_slice: Duration::ZERO, ..patient() }));
    desk.run(240);
    desk.tap("f6");
    go_back(&mut desk, 1);
    assert_eq!(desk.shell.pace(), Pace::Busy);
    desk.run(9);
    desk.sees("Re-running 40%");
    desk.tap("escape");
    desk.run(1);
    desk.sees("tick 240 of 240\nPaused");
}

#[test]
fn playing_on_from_before_an_edit_keeps_the_edit_and_makes_a_record_that_replays() {
    let mut desk = played(GAME, patient());
    desk.edit("x = x + 1", "x = x + 10");
    desk.hold("pad:right");
    desk.run(60);
    desk.release("pad:right");
    desk.tap("f6");
    go_back(&mut desk, 3);
    desk.tap("space");
    desk.run_until(|desk| desk.tick() == 190);
    assert_eq!(desk.game_text(), "x 820 jumps 1");

    let session = desk.shell.game().session();
    let mut playback = Playback::start(session.record(), session.cart().clone(), session.config().clone());
    assert_eq!(playback.seek(190, u64::MAX), Ok(true));
}

/// What the next whole lap prints.
fn next_lap(desk: &mut Desk) -> Vec<String> {
    desk.run_until(|desk| desk.text().contains("tick 120 of"));
    desk.printed();
    desk.run_until(|desk| desk.text().contains("tick 240 of"));
    desk.printed()
}

fn looping() -> Desk {
    let mut desk = played(&GAME.replace("audio.play(beep)", "audio.play(beep) print(x, height)"), patient());
    desk.tap("f6 l");
    desk.sees("Mark a stretch first");
    desk.tap("o");
    go_back(&mut desk, 2);
    desk.tap("i");
    desk.rest();
    desk.tap("l");
    desk
}

#[test]
fn a_loop_plays_its_input_over_and_over_with_each_edit_applied_at_its_start() {
    let mut desk = looping();
    assert_eq!([next_lap(&mut desk), next_lap(&mut desk)], [["181\t40"], ["181\t40"]]);
    desk.edit("JUMP = 40", "JUMP = 70");
    desk.edit("x = x + 1", "x = x + 2");
    assert_eq!([next_lap(&mut desk), next_lap(&mut desk)], [["242\t70"], ["242\t70"]]);
    desk.run(100);
    assert!(desk.shell.take_effects().iter().any(|effect| matches!(effect, Effect::Audio(_))));

    desk.tap("enter");
    let tick = desk.tick();
    assert_eq!(desk.game_text(), format!("x {} jumps 2", 120 + (tick - 120) * 2));
}

#[test]
fn an_edit_that_breaks_a_loop_holds_it_until_a_fix() {
    let mut desk = looping();
    desk.edit("height, jumps = JUMP", "height, jumps = JUMP.oops");
    desk.run_until(|desk| desk.text().contains("The loop waits for a fix"));
    desk.sees("main.lua:8");
    desk.edit("JUMP.oops", "JUMP + 1");
    assert_eq!(next_lap(&mut desk), ["181\t41"]);
}

#[test]
fn the_timeline_goes_back_from_an_error() {
    let mut desk = played(&GAME.replace("x = x + 1", "x = x + 1 assert(x < 200)"), patient());
    desk.tap("f6 right");
    desk.sees("tick 199 of 199");
    go_back(&mut desk, 1);
    desk.tap("enter");
    desk.run_until(|desk| desk.text().is_empty());
    assert_eq!(desk.game_text(), "x 139 jumps 1");
}

fn watching(replay: Replay, source: &str) -> Desk {
    let game = Run::of_replay(
        replay,
        Cart::from_files([("main.lua", source), ("game.toml", MANIFEST)]),
        patient().setup.into(),
    );
    Desk::around(Shell::around(game, patient()))
}

#[test]
fn a_replay_in_the_window_ignores_the_player_and_ends_with_its_record() {
    let mut desk = watching(played(GAME, patient()).shell.game().session().record(), GAME);
    desk.tap("space");
    desk.run(30);
    desk.sees("0:00.50 of 0:04.00");
    desk.run_until(|desk| desk.shell.is_over());
    assert_eq!((desk.game_text(), desk.shell.game().difference()), ("x 240 jumps 2".into(), None));
}

#[test]
fn a_replay_whose_game_has_changed_says_where_and_plays_to_its_end() {
    let mut desk = watching(played(GAME, patient()).shell.game().session().record(), &GAME.replace("40", "400"));
    desk.run(61);
    desk.sees("second 1 (tick 60) differs from the replay in the picture");
    desk.run_until(|desk| desk.shell.is_over());
    assert_eq!(desk.game_text(), "x 240 jumps 2");
    assert!(desk.shell.game().difference().unwrap().to_string().contains("tick 60"));
}

#[test]
fn a_replay_opens_at_a_tick_and_can_be_stepped_either_way_or_watched_from_there() {
    let mut desk = watching(played(GAME, patient()).shell.game().session().record(), GAME);
    desk.shell.open_at(180);
    desk.tap("right");
    desk.sees("tick 181 of 181");
    assert_eq!(desk.game_text(), "x 181 jumps 2");
    desk.tap("left");
    desk.rest();
    assert_eq!(desk.game_text(), "x 180 jumps 1");
    desk.tap("escape");
    desk.run_until(|desk| desk.shell.is_over());
    assert_eq!((desk.tick(), desk.shell.game().difference()), (240, None));
}

#[test]
fn while_the_past_is_shown_the_watcher_the_record_and_a_restart_have_the_present() {
    let source = GAME.replace("audio.play(beep)", "save.store({ jumps = jumps })");
    let mut desk = played(&source, patient());
    desk.edit("JUMP = 40", "JUMP = 50");
    desk.tap("f6 home");
    desk.rest();
    assert_eq!((desk.tick(), desk.shell.game().session().record().ticks), (0, 240));
    assert_eq!(desk.shell.watched_cart().unwrap().pinned("main.lua").unwrap()[..], *desk.source.as_bytes());
    desk.tap("f5");
    assert_eq!(desk.shell.game().session().saved().to_string(), "{ jumps = 2 }");
}

#[test]
fn a_player_takes_over_a_replay_through_the_timeline() {
    let mut desk = watching(played(GAME, patient()).shell.game().session().record(), GAME);
    desk.run(100);
    desk.tap("f6 left enter");
    desk.run_until(|desk| desk.shell.game().playback().is_none());
    desk.run(201);
    assert_eq!(desk.game_text(), "x 300 jumps 1");
}
