//! The window's logic, with no devices: pacing, keys and pads.

use std::time::{Duration, Instant};

use hotcart::desktop::keys::{Finger, Keystroke, Wheel, key_button};
use hotcart::desktop::pacer::Pacer;
use hotcart::desktop::seats::{Report, Seats};
use hotcart::machine::input::{Axis, Button, Player};
use hotcart::shell::Event;
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, MouseScrollDelta, TouchPhase};
use winit::keyboard::{KeyCode, PhysicalKey};

const ONE: Player = Player::ONE;

fn button(name: &str) -> Button {
    name.parse().unwrap()
}

fn player(number: i64) -> Player {
    Player::new(number).unwrap()
}

#[test]
fn a_minute_has_the_same_ticks_at_any_refresh_rate() {
    for rate in [24, 48, 60, 144, 240] {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        let ticks: u64 =
            (0..=60 * rate).map(|frame| pacer.take_due(start + Duration::from_secs(frame) / rate as u32)).sum();
        assert_eq!(ticks, 3601, "at {rate} Hz");
    }
}

#[test]
fn each_deadline_has_exactly_one_tick_and_there_is_none_before_it() {
    let mut pacer = Pacer::new(Instant::now());
    assert_eq!(pacer.take_due(pacer.deadline()), 1);
    for _ in 0..1000 {
        let deadline = pacer.deadline();
        assert_eq!(pacer.take_due(deadline - Duration::from_nanos(1)), 0);
        assert_eq!(pacer.take_due(deadline), 1);
    }
}

#[test]
fn a_stall_is_not_made_up_in_a_burst() {
    let start = Instant::now();
    let mut pacer = Pacer::new(start);
    pacer.take_due(start);
    let later = start + Duration::from_secs(3);
    assert_eq!((pacer.take_due(later), pacer.take_due(later)), (1, 0));
    assert_eq!(pacer.deadline() - later, Duration::from_nanos(16_666_667));
}

fn stroke(code: KeyCode, text: &str) -> Keystroke<'_> {
    let (key, state) = (PhysicalKey::Code(code), ElementState::Pressed);
    Keystroke { key, text: Some(text), state, repeat: false, synthetic: false }
}

#[test]
fn a_key_is_named_for_its_place_and_types_by_the_layout() {
    // On AZERTY, the key where QWERTY has W types z.
    assert_eq!(stroke(KeyCode::KeyW, "z").events(), [Event::Down(button("key:w"), ONE), Event::Text("z".into())]);
    assert_eq!(stroke(KeyCode::Enter, "\r").events(), [Event::Down(button("key:enter"), ONE)]);
    let repeated = Keystroke { repeat: true, ..stroke(KeyCode::Digit2, "é") };
    assert_eq!(repeated.events(), [Event::Repeat(button("key:2")), Event::Text("é".into())]);
}

#[test]
fn a_key_that_is_down_when_the_focus_returns_is_not_pressed() {
    let synthetic = Keystroke { synthetic: true, ..stroke(KeyCode::Space, " ") };
    assert_eq!(synthetic.events(), []);
    let released = Keystroke { state: ElementState::Released, ..synthetic };
    assert_eq!(released.events(), [Event::Up(button("key:space"), ONE)]);
}

#[test]
fn each_kind_of_key_has_its_name() {
    use KeyCode::*;
    let codes =
        [KeyA, Digit0, F1, F12, ArrowLeft, PageDown, Numpad7, NumpadEnter, ShiftRight, Equal, IntlBackslash, Escape];
    let names = codes.map(|code| key_button(PhysicalKey::Code(code)).unwrap().name().trim_start_matches("key:"));
    assert_eq!(
        names.join(" "),
        "a 0 f1 f12 left page_down numpad_7 numpad_enter right_shift equals intl_backslash escape"
    );
    assert_eq!(key_button(PhysicalKey::Code(MediaStop)), None);
}

#[test]
fn a_touchpad_scrolls_in_whole_notches() {
    let mut wheel = Wheel::default();
    let mut swipe = || wheel.turn(MouseScrollDelta::PixelDelta(PhysicalPosition::new(0.0, -25.0)));
    let down = button("mouse:wheel_down");
    assert_eq!((swipe(), swipe()), (vec![], vec![Event::Down(down, ONE), Event::Up(down, ONE)]));
}

#[test]
fn a_wheel_tilts_sideways() {
    let right = button("mouse:wheel_right");
    let events = Wheel::default().turn(MouseScrollDelta::LineDelta(-1.0, 0.0));
    assert_eq!(events, [Event::Down(right, ONE), Event::Up(right, ONE)]);
}

#[test]
fn the_first_finger_is_the_mouse_and_a_second_is_ignored() {
    let (mut finger, left) = (Finger::default(), Button::MOUSE_LEFT);
    let mut touch = |id, phase, x| finger.touch(id, phase, PhysicalPosition::new(x, 5.0));
    assert_eq!(touch(7, TouchPhase::Started, 1.0), [Event::Pointer(1.0, 5.0), Event::Down(left, ONE)]);
    assert_eq!([touch(8, TouchPhase::Started, 9.0), touch(8, TouchPhase::Ended, 9.0)], [[], []]);
    assert_eq!(touch(7, TouchPhase::Moved, 2.0), [Event::Pointer(2.0, 5.0)]);
    assert_eq!(touch(7, TouchPhase::Cancelled, 3.0), [Event::Pointer(3.0, 5.0), Event::Up(left, ONE)]);
    assert_eq!(touch(8, TouchPhase::Started, 4.0).len(), 2);
}

fn south(down: bool) -> Report {
    Report::Button(button("pad:south"), down)
}

/// Pads 0, 1... of different models, seated in that order.
fn seated(count: usize) -> Seats {
    let mut seats = Seats::default();
    for pad in 0..count {
        seats.take(pad, Report::Connected([pad as u8; 16]));
        seats.take(pad, south(true));
    }
    seats
}

#[test]
fn a_receiver_that_passes_for_a_pad_never_takes_a_seat() {
    let mut seats = Seats::default();
    for report in [Report::Connected([9; 16]), Report::Axis(Axis::LeftX, -1.0), Report::HatY(-1.0)] {
        assert_eq!(seats.take(0, report), []);
    }
    assert_eq!(seats.take(1, Report::Connected([1; 16])), []);
    assert_eq!(seats.take(1, south(true)), [Event::Pad(true, ONE), Event::Down(button("pad:south"), ONE)]);
    assert_eq!(seats.take(0, Report::Disconnected), []);
}

#[test]
fn four_pads_are_four_players_and_a_fifth_waits_for_a_seat() {
    let mut seats = seated(5);
    assert_eq!(Player::all().map(|player| seats.pad_of(player)).collect::<Vec<_>>(), [0, 1, 2, 3].map(Some));
    assert_eq!(seats.take(4, south(true)), []);
    seats.take(2, Report::Disconnected);
    assert_eq!(seats.take(4, south(true))[0], Event::Pad(true, player(3)));
}

#[test]
fn a_pad_that_comes_back_under_a_new_id_is_the_same_player() {
    let mut seats = seated(2);
    seats.take(1, Report::HatX(1.0));
    assert_eq!(seats.take(1, Report::Disconnected), [Event::Pad(false, player(2))]);
    seats.take(0, Report::Disconnected);
    assert_eq!(seats.take(7, Report::Connected([1; 16])), [Event::Pad(true, player(2))]);
    assert_eq!(seats.take(7, Report::HatX(1.0)), [Event::Down(button("pad:right"), player(2))]);
}

#[test]
fn a_stick_at_rest_is_exactly_zero_and_a_tremble_is_no_news() {
    let mut seats = seated(1);
    let mut push = |position| seats.take(0, Report::Axis(Axis::LeftX, position));
    assert_eq!(push(0.08), []);
    assert_eq!(push(0.5), [Event::Axis(Axis::LeftX, 500, ONE)]);
    assert_eq!(push(0.504), []);
    assert_eq!(push(-0.11), [Event::Axis(Axis::LeftX, 0, ONE)]);
    push(0.997);
    assert_eq!(push(1.0), [Event::Axis(Axis::LeftX, 1000, ONE)]);
}

#[test]
fn a_d_pad_that_reports_as_axes_gives_buttons() {
    let mut seats = seated(1);
    let (up, down) = (button("pad:up"), button("pad:down"));
    assert_eq!(seats.take(0, Report::HatY(-1.0)), [Event::Down(up, ONE)]);
    assert_eq!(seats.take(0, Report::HatY(1.0)), [Event::Up(up, ONE), Event::Down(down, ONE)]);
    assert_eq!(seats.take(0, Report::HatY(0.0)), [Event::Up(down, ONE)]);
}
