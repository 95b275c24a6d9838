//! Shift+F5.

use std::time::Duration;

use hotcart::cart::save::Store;
use hotcart::machine::value::Value;
use hotcart::session::Config;
use hotcart::session::replay::{Playback, Replay};
use tempfile::TempDir;

use super::{Desk, Effect, Options, Pace, Setup, patient};

/// A task has set the cave up, and is still running, so an edit to it waits.
pub const CAVE: &str = r#"local x = 0
local beep = audio.synth({ name = "beep" })
timer.spawn(function()
  timer.wait(0)
  sign = "Cave"
  print("entered")
  audio.play(beep)
  timer.wait(1000)
end)
function _update()
  if input.held("right") then x = x + 1 end
  if input.pressed("confirm") then save.store({ best = x }) end
end
function _draw()
  gfx.clear(0x2b6cb0)
  gfx.text(("%s %d"):format(sign, x), 8, 6, "white")
end
"#;

pub fn in_cave(options: Options) -> Desk {
    let mut desk = Desk::with(CAVE, options);
    desk.hold("right");
    desk.run(100);
    desk.shell.take_effects();
    desk
}

pub fn shift_f5(desk: &mut Desk) {
    desk.hold("left_shift");
    desk.tap("f5");
    desk.release("left_shift");
}

fn finish(desk: &mut Desk) {
    desk.run_until(|desk| desk.shell.pace() != Pace::Busy);
}

fn slowly() -> Options {
    Options { rerun_slice: Duration::ZERO, ..patient() }
}

/// Makes `_update` need something that only the task's start gives it.
pub fn add_torch(desk: &mut Desk) {
    desk.edit(r#"sign = "Cave""#, r#"sign, torch = "Cave", { fuel = 500 }"#);
    desk.edit("function _update()", "function _update() torch.fuel = torch.fuel - 1");
}

#[test]
fn what_waits_is_offered_and_applied_in_silence_and_the_key_straight_after_goes_back() {
    let mut desk = in_cave(patient());
    desk.edit("Cave", "Mine");
    desk.sees("Shift+F5 catches up: ");
    assert!(desk.warned()[0].ends_with("; Shift+F5 catches up"));
    shift_f5(&mut desk);
    finish(&mut desk);
    desk.sees("caught up to 0:01.66");
    assert!(!desk.text().contains("catches up") && desk.shell.game().waiting().is_empty());
    assert_eq!((desk.game_text(), desk.printed()), ("Mine 100".into(), vec![]));
    desk.run(5);
    assert_eq!(desk.game_text(), "Mine 105");

    shift_f5(&mut desk);
    desk.sees("went back");
    assert_eq!((desk.game_text(), desk.shell.game().waiting().is_empty()), ("Cave 100".into(), false));
}

#[test]
fn ten_seconds_later_the_key_no_longer_goes_back() {
    let mut desk = in_cave(patient());
    desk.edit("Cave", "Mine");
    shift_f5(&mut desk);
    finish(&mut desk);
    (0..601).for_each(|_| desk.shell.tick());
    shift_f5(&mut desk);
    finish(&mut desk);
    assert_eq!(desk.game_text(), "Mine 701");
}

#[test]
fn it_shows_progress_and_escape_leaves_the_game_as_it_was() {
    let mut desk = in_cave(slowly());
    desk.edit("Cave", "Mine");
    shift_f5(&mut desk);
    desk.run(30);
    desk.sees("Catching up\n0:00.50 of 0:01.66");
    assert!(!desk.shell.take_effects().iter().any(|effect| matches!(effect, Effect::Audio(_) | Effect::Print(_))));
    desk.tap("f5 f6 escape");
    desk.run(1);
    desk.sees("cancelled");
    assert_eq!(desk.game_text(), "Cave 101");
}

#[test]
fn a_save_on_the_way_starts_it_again_with_that_save() {
    let mut desk = in_cave(slowly());
    shift_f5(&mut desk);
    desk.run(30);
    desk.edit("Cave", "Pit");
    finish(&mut desk);
    assert_eq!(desk.game_text(), "Pit 100");
}

#[test]
fn an_error_on_the_way_leaves_the_game_as_it_was() {
    let mut desk = in_cave(patient());
    desk.edit("x = x + 1", "x = x + 1 assert(x ~= 30, 'thirty')");
    shift_f5(&mut desk);
    finish(&mut desk);
    desk.sees("catching up stopped at 0:00.50");
    desk.sees("thirty");
    desk.run(1);
    assert_eq!(desk.game_text(), "Cave 101");
}

#[test]
fn an_error_after_a_save_that_waits_is_passed_by_itself_with_the_keys_still_held() {
    let folder = TempDir::new().unwrap();
    let mut desk = in_cave(Options { data_folder: Some(folder.path().into()), ..slowly() });
    add_torch(&mut desk);
    desk.run(2);
    assert!(!desk.text().contains("stopped on an error"));
    finish(&mut desk);
    desk.sees("got past an error");
    desk.run(9);
    assert_eq!((desk.game_text(), desk.printed()), ("Cave 110".into(), vec![]));
    assert!(!folder.path().join("replays").exists());
}

#[test]
fn an_error_that_it_does_not_mend_shows_with_what_waits() {
    let mut desk = in_cave(patient());
    add_torch(&mut desk);
    desk.edit("fuel - 1", "feul - 1");
    desk.run(1);
    finish(&mut desk);
    desk.sees("The game stopped on an error");
    desk.sees("catching up stopped at 0:00.01");
    desk.rest();
    desk.sees("A save left this waiting: ");
    desk.edit("feul - 1", "fuel - 1");
    desk.run(1);
    finish(&mut desk);
    desk.sees("got past an error");
}

#[test]
fn f5_takes_away_the_toasts_and_what_waits() {
    let mut desk = in_cave(patient());
    desk.edit("Cave", "Mine");
    desk.tap("f5");
    assert_eq!((desk.text(), desk.shell.game().waiting().len()), ("".into(), 0));
}

#[test]
fn the_players_save_stays_and_is_copied_if_the_game_has_gone_another_way() {
    let folder = TempDir::new().unwrap();
    let mut desk =
        in_cave(Options { setup: Setup { save_folder: Some(folder.path().into()), ..patient().setup }, ..patient() });
    let on_disk = |id: &str| Store::new(folder.path(), id).load().unwrap();
    desk.tap("space");
    desk.run(1);
    desk.edit("x = x + 1", "x = x - 1");
    shift_f5(&mut desk);
    finish(&mut desk);
    desk.shell.finish().unwrap();
    let best = Value::record([("best", 101.into())]);
    assert_eq!(
        (desk.game_text(), on_disk("bounce"), on_disk("bounce.before-catch-up")),
        ("Cave -101".into(), best.clone(), best)
    );
}

/// Plays the run's own record, from its file and with its checksums, and gives the text at its end.
fn replayed(desk: &Desk) -> (String, String) {
    let session = desk.shell.game().session();
    let text = session.record().to_string();
    let mut playback = Playback::start(text.parse::<Replay>().unwrap(), session.cart().clone(), Config::default());
    assert_eq!(playback.seek(u64::MAX, u64::MAX), Ok(true));
    assert_eq!(playback.session().record().to_string(), text);
    playback.session_mut().draw().unwrap();
    (text, playback.session().labels()[0].text.clone())
}

#[test]
fn the_record_has_each_catch_up_until_play_goes_on_from_before_it() {
    let mut desk = in_cave(patient());
    desk.edit("Cave", "Mine");
    desk.edit("Mine", "Cave");
    add_torch(&mut desk);
    desk.run(1);
    finish(&mut desk);
    desk.run(49);
    desk.edit("x = x + 1", "x = x + 2");
    shift_f5(&mut desk);
    finish(&mut desk);
    desk.run(50);
    let (text, ending) = replayed(&desk);
    assert!(
        text.starts_with("hotcart replay 2\n") && text.contains("101 catch_up\n") && text.contains("150 catch_up\n")
    );
    assert_eq!((ending, desk.game_text()), ("Cave 400".into(), "Cave 400".into()));

    desk.tap("f6");
    desk.hold("left_shift");
    desk.tap("left left");
    desk.release("left_shift");
    desk.tap("enter");
    desk.run_until(|desk| desk.tick() == 81 && !desk.text().contains("tick"));
    let (text, ending) = replayed(&desk);
    assert_eq!((text.contains("catch_up"), ending), (false, "Cave 160".into()));
}
