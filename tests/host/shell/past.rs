//! The console over the timeline: `:when`, `:watch`, and the profile of a slow frame.

use super::profiler::counted;
use super::{Desk, GAME, Options, Pace, patient};

const BATS: &str = r#"local hero, bats = { x = 20, at = { y = 100 } }, {}
speed = 2
local function add_bat()
  speed = 0.25 * (#bats + 1)
  bats[#bats + 1] = { x = 300, speed = speed }
end
timer.every(1, function() add_bat() end)
function _update()
  hero.x = hero.x + speed
  if input.pressed("confirm") then timer.tween(hero.at, 0.1, { y = 40 }) end
end
function _draw()
  gfx.clear(0x2b6cb0)
  gfx.circle_fill(hero.x, hero.at.y, 12, 0xf6e05e)
end
"#;

pub fn bats() -> Desk {
    let mut desk = Desk::new(BATS);
    desk.run(150);
    desk.tap("f2");
    desk
}

impl Desk {
    /// Enters a line, and waits for all that it starts.
    pub fn ask(&mut self, line: &str) {
        self.enter(line);
        self.run_until(|desk| desk.shell.pace() != Pace::Busy);
    }
}

#[test]
fn when_goes_to_each_change_in_turn_and_shows_its_line_and_its_callers() {
    let mut desk = bats();
    desk.ask(":when speed");
    desk.sees(
        "speed 0.25 -> 0.5 at tick 120 (0:02.00)\n  speed = 0.25 * (#bats + 1)\nmain.lua:4: this line changed it",
    );
    desk.sees("main.lua:7: in function");
    desk.sees("tick 120 of 150");
    desk.ask(":when");
    desk.sees("speed 2 -> 0.25 at tick 60");
    desk.ask("#bats, timer.tick()");
    desk.sees("60\n1\n> #bats");
    desk.ask(":when speed");
    desk.sees("speed had not changed before this");
    desk.tap("escape escape");
    desk.run(1);
    assert_eq!(desk.tick(), 151);
}

#[test]
fn when_names_the_field_of_a_table_and_causes_that_have_no_line() {
    let mut desk = bats();
    desk.ask("bats[1].x = 7");
    desk.tap("f2 space");
    desk.run(30);
    desk.tap("f2");
    desk.ask(":when hero.at");
    desk.sees("hero.at.y 50.0 -> 40 at tick 157");
    desk.sees("a tween");
    desk.ask(":when bats");
    desk.sees("bats[1].x 300 -> 7 at tick 150 (0:02.50)\na console line or a saved edit changed it");
    for (line, problem) in [(":when no.such", "attempt to index a nil value"), (":when", "give :when an expression")] {
        desk.ask(line);
        desk.sees(problem);
    }
}

#[test]
fn when_finds_a_change_that_draw_made() {
    let mut desk = Desk::new("lives = 3\nfunction _draw()\nif timer.tick() == 20 then\nlives = 0\nend end");
    desk.run(40);
    desk.tap("f2");
    desk.ask(":when lives");
    desk.sees("lives 3 -> 0 at tick 20 (0:00.33)\n  lives = 0\nmain.lua:4: _draw changed it");
}

#[test]
fn a_long_search_holds_the_game_shows_its_progress_and_can_be_cancelled() {
    let mut desk = Desk::with(GAME, Options { rerun_slice: std::time::Duration::ZERO, ..patient() });
    desk.run(100);
    desk.tap("f2");
    desk.enter(":when JUMP");
    desk.run(5);
    desk.sees("Searching back");
    desk.tap("escape");
    desk.sees("the search was cancelled");
    desk.run(1);
    assert_eq!(desk.game_text(), "x 101 jumps 0");
}

#[test]
fn a_change_in_the_past_shows_at_once_and_holds_only_if_play_goes_on_from_there() {
    let mut desk = Desk::new(GAME);
    desk.run(50);
    desk.tap("f6 left left f2");
    desk.ask("x");
    desk.sees("48\n> x");
    desk.ask("jumps = 5");
    assert_eq!(desk.game_text(), "x 48 jumps 5");
    desk.tap("f2 left f2");
    desk.ask("jumps = jumps + 7");
    desk.tap("escape enter");
    desk.run(2);
    assert_eq!(desk.game_text(), "x 49 jumps 7");
    let record = desk.shell.game().session().record().to_string();
    assert!(record.contains("jumps + 7") && !record.contains("jumps = 5"), "{record}");
}

#[test]
fn a_watch_follows_the_game_and_the_cursor_and_is_plotted_from_before_it_was_asked_for() {
    let mut desk = bats();
    desk.ask(":watch speed");
    desk.ask(":watch bats[1]");
    desk.ask(":watch bats[1].x");
    desk.tap("f2");
    desk.run(30);
    desk.sees("speed = 0.75\nbats[1] = { speed = 0.25, x = 300 }");
    desk.tap("f6 home");
    desk.rest();
    desk.sees("speed = 2\n0.25 to 2");
    desk.sees("bats[1].x = ?");
    desk.tap("f6 f2");
    desk.ask(":unwatch speed");
    desk.ask(":unwatch speed");
    desk.sees("speed is not being watched");
    desk.ask(":unwatch");
    desk.tap("f2");
    assert_eq!(desk.text(), "");
}

/// A game whose tick 40 was slow.
pub fn stutter() -> Desk {
    let source = "local function find_path()\n  for _ = 1, 66500 do end\nend\nfunction _update()\n  \
                  if timer.tick() == 40 then find_path() end\nend";
    let (mut desk, clock) = counted(source, patient());
    desk.run(39);
    clock.with_step(20_000, || desk.shell.tick());
    desk.run(60);
    desk.tap("f6 s");
    desk.rest();
    desk
}

#[test]
fn a_slow_frame_is_found_and_profiled_after_the_fact() {
    let desk = stutter();
    desk.sees("tick 40 of 100");
    desk.sees("previous slow frame (1 in all)");
    desk.sees("Lines\nmain.lua:2\n25");
}
