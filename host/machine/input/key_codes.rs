//! The W3C's names for places on the keyboard, which browsers and winit use.

use super::Button;

impl Button {
    /// The key with a code such as `KeyA`, `Digit1`, `ArrowUp`, `PageUp`, `Numpad1` or `F1`.
    pub(crate) fn of_key_code(code: &str) -> Option<Button> {
        let name = match code {
            "ShiftLeft" => "left_shift",
            "ShiftRight" => "right_shift",
            "ControlLeft" => "left_ctrl",
            "ControlRight" => "right_ctrl",
            "AltLeft" => "left_alt",
            "AltRight" => "right_alt",
            // winit says "Super" for the W3C's "Meta".
            "MetaLeft" | "SuperLeft" => "left_meta",
            "MetaRight" | "SuperRight" => "right_meta",
            "BracketLeft" => "left_bracket",
            "BracketRight" => "right_bracket",
            "Equal" => "equals",
            "ContextMenu" => "menu",
            _ => &snake_case(code),
        };
        let name = ["key_", "digit_", "arrow_"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
        let name = format!("key:{name}");
        Button::all().find(|button| button.name() == name)
    }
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
