//! Chooses the buttons of the on-screen pad, from the controls that a game has asked about.

use serde::Serialize;

use crate::machine::input::{Button, Control, Device, Input, Player};

const DIRECTIONS: [&str; 4] = ["left", "right", "up", "down"];
const MOST_BUTTONS: usize = 6;

/// A part of the pad, and the key that it presses. So it follows the player's rebinding, and needs no seat.
#[derive(Serialize)]
pub struct Part {
    label: String,
    control: &'static str,
}

#[derive(Serialize)]
pub struct TouchPad {
    directions: Vec<Part>,
    buttons: Vec<Part>,
    has_text: bool,
}

impl TouchPad {
    pub fn of(input: &Input) -> TouchPad {
        let mut parts: Vec<_> = input.asked_controls().iter().filter_map(|control| candidate(input, control)).collect();
        let directions = parts.extract_if(.., |(part, _)| DIRECTIONS.contains(&part.label.as_str()));
        let directions = directions.map(|(part, _)| part).collect();
        // A game with a key for each of many things on its screen is better touched there.
        if parts.len() > MOST_BUTTONS {
            parts.retain(|(_, is_on_pads)| *is_on_pads);
        }
        // The game's own name for a key says more than "confirm" does.
        parts.sort_by_key(|(part, _)| matches!(part.label.as_str(), "confirm" | "cancel"));
        let mut buttons: Vec<Part> = Vec::new();
        for (part, _) in parts {
            if buttons.len() < MOST_BUTTONS && buttons.iter().all(|other| other.control != part.control) {
                buttons.push(part);
            }
        }
        TouchPad { directions, buttons, has_text: input.interest.text }
    }
}

/// The part for a control that a key makes, and whether a pad's button makes it too.
fn candidate(input: &Input, control: &Control) -> Option<(Part, bool)> {
    let (label, buttons) = match control {
        Control::Action(name) => (name.as_str(), input.buttons(name, Player::ONE)),
        Control::Button(button) => (button.name().strip_prefix("key:")?, vec![*button]),
    };
    let is_on = |device| move |button: &&Button| button.device() == device;
    let control = buttons.iter().find(is_on(Device::Keyboard))?.name();
    Some((Part { label: label.replace('_', " "), control }, buttons.iter().any(|button| is_on(Device::Pad)(&button))))
}
