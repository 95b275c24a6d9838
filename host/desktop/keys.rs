//! Translates winit's keyboard, mouse and touches into the shell's events.

use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, TouchPhase};
use winit::keyboard::PhysicalKey;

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
    Button::of_key_code(&format!("{code:?}"))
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
    notches: [f64; 2],
    is_next_turn_a_release: bool,
}

impl Wheel {
    /// Notes a raw button. Where a wheel is X11's buttons 4 to 7, as in VNC or a virtual machine, winit reports a turn
    /// for the release as well as for the press, and only the raw event that comes before it tells them apart.
    pub fn note_x11_button(&mut self, button: u32, state: ElementState) {
        self.is_next_turn_a_release = (4..=7).contains(&button) && !state.is_pressed();
    }

    /// A tap of one of the wheel's four buttons for each whole notch.
    pub fn turn(&mut self, delta: MouseScrollDelta) -> Vec<Event> {
        if std::mem::take(&mut self.is_next_turn_a_release) {
            return Vec::new();
        }
        // winit's x is the way that the content should move.
        let turned = match delta {
            MouseScrollDelta::LineDelta(x, y) => [-x, y].map(f64::from),
            MouseScrollDelta::PixelDelta(pixels) => [-pixels.x, pixels.y].map(|pixels| pixels / NOTCH_PIXELS),
        };
        let mut events = Vec::new();
        for ((notches, turned), buttons) in self.notches.iter_mut().zip(turned).zip(Button::WHEEL) {
            let whole = (*notches + turned).trunc();
            *notches += turned - whole;
            let button = buttons[usize::from(whole > 0.0)];
            let tap = |_| [Event::Down(button, Player::ONE), Event::Up(button, Player::ONE)];
            events.extend((0..whole.abs() as u8).flat_map(tap));
        }
        events
    }
}

/// Makes the first finger on a touch screen act as the mouse and its left button.
#[derive(Debug, Default)]
pub struct Finger(Option<u64>);

impl Finger {
    /// The events for a change of the touch `id`.
    pub fn touch(&mut self, id: u64, phase: TouchPhase, place: PhysicalPosition<f64>) -> Vec<Event> {
        let pointer = Event::Pointer(place.x, place.y);
        match phase {
            TouchPhase::Started if self.0.is_none() => {
                self.0 = Some(id);
                vec![pointer, Event::Down(Button::MOUSE_LEFT, Player::ONE)]
            }
            _ if self.0 != Some(id) => Vec::new(),
            TouchPhase::Started | TouchPhase::Moved => vec![pointer],
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.0 = None;
                vec![pointer, Event::Up(Button::MOUSE_LEFT, Player::ONE)]
            }
        }
    }
}
