//! Translates winit's keyboard and mouse into the shell's events.

use winit::event::{ElementState, MouseButton, MouseScrollDelta};
use winit::keyboard::{KeyCode, PhysicalKey};

use crate::machine::input::{Button, Player};
use crate::shell::Event;

/// How far a touchpad scrolls for one notch of a wheel.
const NOTCH_PIXELS: f64 = 40.0;

/// The parts of a winit key event that matter here. winit's own cannot be made in a test.
#[derive(Clone, Copy, Debug)]
pub struct Keystroke<'a> {
    pub key: PhysicalKey,
    /// What the layout makes of it.
    pub text: Option<&'a str>,
    pub state: ElementState,
    pub repeat: bool,
    /// Made up by winit, for a key that was already down when the window gained or lost focus.
    pub synthetic: bool,
}

impl Keystroke<'_> {
    /// The key by its place, then the text by the layout.
    pub fn events(self) -> Vec<Event> {
        let pressed = self.state.is_pressed();
        if pressed && self.synthetic {
            return Vec::new();
        }
        let change = key_button(self.key).map(|button| match (pressed, self.repeat) {
            (true, true) => Event::Repeat(button),
            (true, false) => Event::Down(button, Player::ONE),
            (false, _) => Event::Up(button, Player::ONE),
        });
        let text = self.text.filter(|text| pressed && !text.contains(char::is_control));
        change.into_iter().chain(text.map(|text| Event::Text(text.into()))).collect()
    }
}

/// The button for a place on the keyboard, which is named for what a US keyboard has there.
pub fn key_button(key: PhysicalKey) -> Option<Button> {
    let PhysicalKey::Code(code) = key else { return None };
    let name = match code {
        KeyCode::ShiftLeft => "left_shift",
        KeyCode::ShiftRight => "right_shift",
        KeyCode::ControlLeft => "left_ctrl",
        KeyCode::ControlRight => "right_ctrl",
        KeyCode::AltLeft => "left_alt",
        KeyCode::AltRight => "right_alt",
        KeyCode::SuperLeft => "left_meta",
        KeyCode::SuperRight => "right_meta",
        KeyCode::BracketLeft => "left_bracket",
        KeyCode::BracketRight => "right_bracket",
        KeyCode::Equal => "equals",
        KeyCode::ContextMenu => "menu",
        // The other names are winit's, which are the W3C's: KeyA, Digit1, ArrowUp, PageUp, Numpad1, F1.
        _ => &snake_case(&format!("{code:?}")),
    };
    let name = ["key_", "digit_", "arrow_"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
    let name = format!("key:{name}");
    Button::all().find(|button| button.name() == name)
}

/// `PageUp` as `page_up` and `Numpad1` as `numpad_1`, but `F1` as `f1`.
fn snake_case(name: &str) -> String {
    let mut words = String::new();
    for (index, letter) in name.chars().enumerate() {
        let starts_number = letter.is_ascii_digit() && words.len() > "f1".len();
        if index > 0 && (letter.is_ascii_uppercase() || starts_number) {
            words.push('_');
        }
        words.push(letter.to_ascii_lowercase());
    }
    words
}

/// The event for a mouse button.
pub fn mouse_event(button: MouseButton, state: ElementState) -> Option<Event> {
    let button = match button {
        MouseButton::Left => Button::MOUSE_LEFT,
        MouseButton::Right => Button::MOUSE_RIGHT,
        MouseButton::Middle => Button::MOUSE_MIDDLE,
        MouseButton::Back => Button::MOUSE_BACK,
        MouseButton::Forward => Button::MOUSE_FORWARD,
        MouseButton::Other(_) => return None,
    };
    Some(if state.is_pressed() { Event::Down(button, Player::ONE) } else { Event::Up(button, Player::ONE) })
}

/// Gathers scrolling into whole notches, since a touchpad reports a few pixels at a time.
#[derive(Debug, Default)]
pub struct Wheel {
    notches: f64,
}

impl Wheel {
    /// A tap of `mouse:wheel_up` or `mouse:wheel_down` for each whole notch.
    pub fn turn(&mut self, delta: MouseScrollDelta) -> Vec<Event> {
        self.notches += match delta {
            MouseScrollDelta::LineDelta(_, lines) => f64::from(lines),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / NOTCH_PIXELS,
        };
        let whole = self.notches.trunc();
        self.notches -= whole;
        let button = if whole > 0.0 { Button::MOUSE_WHEEL_UP } else { Button::MOUSE_WHEEL_DOWN };
        (0..whole.abs() as u8)
            .flat_map(|_| [Event::Down(button, Player::ONE), Event::Up(button, Player::ONE)])
            .collect()
    }
}
