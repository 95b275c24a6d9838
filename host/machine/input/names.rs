//! Buttons and actions, as a player would call them.

use super::Button;

/// Pads' buttons go by what is printed on an Xbox pad, as in most games.
const OWN_NAMES: &[(&str, &str)] = &[
    ("key:escape", "Esc"),
    ("pad:south", "A"),
    ("pad:east", "B"),
    ("pad:west", "X"),
    ("pad:north", "Y"),
    ("pad:left_shoulder", "LB"),
    ("pad:right_shoulder", "RB"),
    ("pad:left_trigger", "LT"),
    ("pad:right_trigger", "RT"),
];

/// `key:left_shift` as "Left shift".
pub fn of_button(button: Button) -> String {
    if let Some((_, own)) = OWN_NAMES.iter().find(|(name, _)| *name == button.name()) {
        return (*own).into();
    }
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
        ("key", Some(arrow), _) => arrow.into(),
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
