//! Translates what the page reports into the shell's events.

use serde::Deserialize;

use crate::machine::input::{Button, Player};
use crate::shell::seats::{PadId, Report, Seats};
use crate::shell::{Event, Shell};

/// Something that the player did.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PageEvent {
    /// A key by its `code`, or any other control by its name. One that hotcart lacks is passed over.
    Down(String),
    Up(String),
    Repeat(String),
    Text(String),
    /// In the screen's physical pixels.
    Pointer(f64, f64),
    FocusLost {},
    /// Whether the page now fills the screen.
    Fullscreen(bool),
    /// A pad, and its make and model.
    PadConnected(PadId, String),
    PadDisconnected(PadId),
    PadButton(PadId, String, bool),
    PadAxis(PadId, String, f32),
}

impl PageEvent {
    pub fn deliver(self, shell: &mut Shell, seats: &mut Seats) {
        let is_fullscreen = shell.is_fullscreen();
        let mut report = |pad, report: Option<Report>| {
            report.into_iter().flat_map(|report| seats.take(pad, report)).for_each(|event| shell.handle(event));
        };
        let event = match self {
            PageEvent::Down(name) => button(&name).map(|button| Event::Down(button, Player::ONE)),
            PageEvent::Up(name) => button(&name).map(|button| Event::Up(button, Player::ONE)),
            PageEvent::Repeat(name) => button(&name).map(Event::Repeat),
            PageEvent::Text(text) => Some(Event::Text(text.replace(char::is_control, ""))),
            PageEvent::Pointer(x, y) => Some(Event::Pointer(x, y)),
            PageEvent::FocusLost {} => Some(Event::FocusLost),
            PageEvent::Fullscreen(is_on) if is_on == is_fullscreen => None,
            PageEvent::Fullscreen(_) => return shell.toggle_fullscreen(),
            PageEvent::PadConnected(pad, model) => {
                let model = xxhash_rust::xxh3::xxh3_128(model.as_bytes()).to_le_bytes();
                return report(pad, Some(Report::Connected(model)));
            }
            PageEvent::PadDisconnected(pad) => return report(pad, Some(Report::Disconnected)),
            PageEvent::PadButton(pad, name, is_down) => {
                return report(pad, button(&name).map(|button| Report::Button(button, is_down)));
            }
            PageEvent::PadAxis(pad, name, position) => {
                return report(pad, name.parse().ok().map(|axis| Report::Axis(axis, position)));
            }
        };
        event.into_iter().for_each(|event| shell.handle(event));
    }
}

fn button(name: &str) -> Option<Button> {
    Button::of_key_code(name).or_else(|| name.parse().ok())
}
