//! Buttons and actions, as a player would call them.

use crate::machine::input::Button;

/// `key:left_shift` as "Left shift".
pub fn of_button(button: Button) -> String {
    let (device, name) = button.name().split_once(':').unwrap_or_default();
    let arrow = |direction: &str| match direction {
        "left" => Some('←'),
        "right" => Some('→'),
        "up" => Some('↑'),
        "down" => Some('↓'),
        _ => None,
    };
    let stick = name.split_once("_stick_").and_then(|(side, direction)| Some((side, arrow(direction)?)));
    match (device, arrow(name), stick) {
        ("key", Some(arrow), _) => format!("{arrow} key"),
        ("pad", Some(arrow), _) => format!("D-pad {arrow}"),
        ("pad", _, Some(("left", arrow))) => format!("Stick {arrow}"),
        ("pad", _, Some((_, arrow))) => format!("Right stick {arrow}"),
        ("pad", ..) if name.ends_with("_stick") => format!("{} press", of_words(name)),
        ("mouse", ..) if !name.starts_with("wheel") => format!("{} click", of_words(name)),
        _ => of_words(name),
    }
}

/// `fire_missile` as "Fire missile".
pub fn of_words(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
