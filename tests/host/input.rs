//! Input events as text, and what the window asks of `Input`. The rest is in `tests/input`.

use hotcart::machine::input::{Button, Event, Input, Player};

fn events(lines: &[&str]) -> Vec<Event> {
    lines.iter().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn every_event_comes_back_from_its_line() {
    let fixed = ["up jump 4", "mouse -3 70000", "axis left_y -1000 2", r#"type " \"é\n""#, "pad off 3", "bind a none"];
    let binds = ["bind jump default 2", "bind jump key:x,pad:west"];
    let buttons = Button::all().map(|button| format!("down {button}"));
    for line in fixed.into_iter().chain(binds).map(String::from).chain(buttons) {
        assert_eq!(line.parse::<Event>().unwrap().to_string(), line);
    }
}

#[test]
fn a_damaged_line_is_refused() {
    for line in ["", "down", "down key:nope", "up left 0", "up left 1 1", "mouse 1", "axis left_x 99999", "type x"] {
        assert!(line.parse::<Event>().is_err(), "{line:?}");
    }
}

#[test]
fn the_stubs_name_every_button() {
    let stubs = include_str!("../../scripts/types/input.lua");
    let in_a_range = |name: &str| name.len() == 1 || name.ends_with(|last: char| last.is_ascii_digit());
    for button in Button::all() {
        let name = button.name().split_once(':').unwrap().1.replace("right_stick_", "left_stick_");
        assert!(in_a_range(&name) || stubs.contains(&format!("`{name}`")), "{button}");
    }
}

#[test]
fn losing_focus_lets_go_of_everything_and_a_restart_keeps_the_players_choices() {
    let mut input = Input::default();
    input.latch(&events(&["down key:a", "down up 2", "axis left_x -32768 3", "mouse 4 5", "bind left key:a"]));
    let held =
        |input: &Input| ["key:a", "up", "left"].map(|name| input.held(input.find(name.as_bytes()).unwrap(), None));
    assert_eq!(held(&input), [true; 3]);
    input.latch(&input.release_events());
    assert_eq!(held(&input), [false; 3]);

    let mut fresh = Input::default();
    fresh.latch(&input.lasting_events());
    assert_eq!((fresh.mouse(), fresh.pads()), ((4, 5), 1));
    assert_eq!(fresh.buttons("left", Player::ONE), ["key:a".parse().unwrap()]);
}
