//! What reaches the game, and what does not.

use hotcart::machine::input::{Axis, Player};

use super::{Desk, Event, Options, Pace, button, patient};

const ECHO: &str = r#"
local controls = { "right", "confirm", "mouse:left", "key:escape", "key:f2", "key:f4", "pad:start" }
function _update()
  for _, control in ipairs(controls) do
    if input.pressed(control) then print(control .. (control == "mouse:left" and " %d,%d" or ""):format(input.mouse())) end
    if input.released(control) then print("/" .. control) end
  end
  if input.typed() ~= "" then print("typed " .. input.typed()) end
end
function _draw() gfx.text(input.axis("left_x") .. " " .. input.pads(), 0, 0, "white") end
"#;

#[test]
fn a_tap_between_ticks_is_one_press_however_many_ticks_follow() {
    let mut desk = Desk::new(ECHO);
    desk.tap("space");
    (0..3).for_each(|_| desk.shell.tick());
    assert_eq!(desk.printed(), ["confirm", "/confirm"]);
}

#[test]
fn clicks_that_pile_up_in_a_stall_each_land_where_they_were_made() {
    let mut desk = Desk::new(ECHO);
    desk.shell.resize((840, 360));
    for x in [100.0, 739.0] {
        desk.send(Event::Pointer(x, 21.0));
        desk.tap("mouse:left");
    }
    desk.send(Event::Pointer(0.0, 0.0));
    desk.run(3);
    assert_eq!(desk.printed(), ["mouse:left 0,10", "/mouse:left", "mouse:left 319,10", "/mouse:left"]);
}

#[test]
fn losing_the_focus_lets_go_of_keys_but_not_of_a_pad_and_play_goes_on() {
    let mut desk = Desk::new(ECHO);
    desk.hold("right");
    desk.hold("pad:south");
    desk.run(1);
    desk.send(Event::FocusLost);
    desk.run(1);
    assert_eq!(desk.printed(), ["right", "confirm", "/right"]);
}

#[test]
fn a_held_key_does_not_repeat_in_the_game() {
    let mut desk = Desk::new(ECHO);
    desk.hold("right");
    desk.run(1);
    desk.send(Event::Repeat(button("right")));
    desk.run(1);
    assert_eq!(desk.printed(), ["right"]);
}

#[test]
fn unplugging_a_pad_lets_go_of_it_and_the_keyboard_works_throughout() {
    let mut desk = Desk::new(ECHO);
    desk.send(Event::Pad(true, Player::ONE));
    desk.hold("pad:right");
    desk.tap("space");
    desk.run(1);
    assert_eq!(desk.game_text(), "0.0 1");
    desk.send(Event::Pad(false, Player::ONE));
    desk.run(1);
    assert_eq!(desk.printed(), ["right", "confirm", "/confirm", "/right"]);
    assert_eq!(desk.game_text(), "0.0 0");
}

#[test]
fn a_stick_that_wobbles_on_the_threshold_presses_once() {
    let mut desk = Desk::new(ECHO);
    for value in [490, 510, 480, 520, 470, 530] {
        desk.send(Event::Axis(Axis::LeftX, value, Player::ONE));
        desk.run(1);
    }
    assert_eq!(desk.printed(), ["right"]);
}

#[test]
fn the_game_sees_nothing_of_a_menu_but_learns_what_changed_meanwhile() {
    let mut desk = Desk::new(ECHO);
    desk.hold("right");
    desk.run(1);
    desk.tap("pad:start");
    assert_eq!(desk.shell.pace(), Pace::Idle);
    desk.release("right");
    desk.send(Event::Axis(Axis::LeftX, -200, Player::ONE));
    desk.hold("space");
    desk.send(Event::Text(" ".into()));
    desk.release("space");
    desk.run(1);
    assert_eq!(desk.printed(), ["right", "/right"]);
    assert_eq!(desk.game_text(), "-0.2 1");
}

#[test]
fn the_console_takes_the_keyboard_and_leaves_the_mouse_to_the_running_game() {
    let mut desk = Desk::new(ECHO);
    desk.tap("f2 space mouse:left");
    desk.send(Event::Text("a".into()));
    desk.run(1);
    desk.tap("escape f4");
    desk.send(Event::Text("b".into()));
    desk.run(1);
    assert_eq!(desk.printed(), ["mouse:left 0,0", "/mouse:left", "key:f4", "/key:f4", "typed b"]);
}

#[test]
fn without_developer_keys_they_are_the_games_and_no_files_are_watched() {
    let mut desk = Desk::with(ECHO, Options { developer_keys: false, ..patient() });
    desk.run(5);
    desk.tap("f2 f3 f5 f6 f7");
    desk.run(1);
    assert_eq!((desk.printed(), desk.text(), desk.tick()), (vec!["key:f2".into(), "/key:f2".into()], "".into(), 6));
    assert!(desk.shell.watched_cart().is_none());
    desk.tap("f1");
    desk.sees("Screenshot");
    assert!(!desk.text().contains("Console"));
}
