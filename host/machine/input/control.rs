//! The names of everything that a player can press or push.

use std::fmt;
use std::str::FromStr;

use crate::machine::limits::PLAYERS;
use crate::machine::suggest::hint;

#[rustfmt::skip]
const NAMES: &[&str] = &[
    // The first ten follow `Axis`, so that one can be found from the other.
    "pad:left_stick_left", "pad:left_stick_right", "pad:left_stick_up", "pad:left_stick_down",
    "pad:right_stick_left", "pad:right_stick_right", "pad:right_stick_up", "pad:right_stick_down",
    "pad:left_trigger", "pad:right_trigger",
    "pad:south", "pad:east", "pad:west", "pad:north", "pad:left", "pad:right", "pad:up", "pad:down",
    "pad:left_shoulder", "pad:right_shoulder", "pad:left_stick", "pad:right_stick",
    "pad:select", "pad:start", "pad:guide",
    "mouse:left", "mouse:right", "mouse:middle", "mouse:back", "mouse:forward", "mouse:wheel_up", "mouse:wheel_down",
    "mouse:wheel_left", "mouse:wheel_right",
    "key:a", "key:b", "key:c", "key:d", "key:e", "key:f", "key:g", "key:h", "key:i", "key:j", "key:k", "key:l", "key:m",
    "key:n", "key:o", "key:p", "key:q", "key:r", "key:s", "key:t", "key:u", "key:v", "key:w", "key:x", "key:y", "key:z",
    "key:0", "key:1", "key:2", "key:3", "key:4", "key:5", "key:6", "key:7", "key:8", "key:9",
    "key:f1", "key:f2", "key:f3", "key:f4", "key:f5", "key:f6", "key:f7", "key:f8", "key:f9", "key:f10", "key:f11",
    "key:f12", "key:left", "key:right", "key:up", "key:down", "key:space", "key:enter", "key:escape", "key:tab",
    "key:backspace", "key:delete", "key:insert", "key:home", "key:end", "key:page_up", "key:page_down",
    "key:left_shift", "key:right_shift", "key:left_ctrl", "key:right_ctrl", "key:left_alt", "key:right_alt",
    "key:left_meta", "key:right_meta", "key:minus", "key:equals", "key:left_bracket", "key:right_bracket",
    "key:backslash", "key:semicolon", "key:quote", "key:backquote", "key:comma", "key:period", "key:slash",
    "key:intl_backslash", "key:caps_lock", "key:num_lock", "key:scroll_lock", "key:print_screen", "key:pause",
    "key:menu", "key:numpad_0", "key:numpad_1", "key:numpad_2", "key:numpad_3", "key:numpad_4", "key:numpad_5",
    "key:numpad_6", "key:numpad_7", "key:numpad_8", "key:numpad_9", "key:numpad_add", "key:numpad_subtract",
    "key:numpad_multiply", "key:numpad_divide", "key:numpad_decimal", "key:numpad_enter",
];
const FIRST_MOUSE: u8 = 25;
const FIRST_KEY: u8 = 34;

/// What other engines call some buttons. Spelling distance would not find these.
const OTHER_NAMES: &[(&str, &str)] = &[
    ("key:return", "key:enter"),
    ("key:esc", "key:escape"),
    ("key:shift", "key:left_shift"),
    ("key:lshift", "key:left_shift"),
    ("key:rshift", "key:right_shift"),
    ("key:ctrl", "key:left_ctrl"),
    ("key:alt", "key:left_alt"),
    ("pad:a", "pad:south"),
    ("pad:b", "pad:east"),
    ("pad:x", "pad:west"),
    ("pad:y", "pad:north"),
    ("pad:back", "pad:select"),
];

/// One of the four players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(u8);

impl Player {
    /// The player who has the keyboard and the mouse.
    pub const ONE: Player = Player(0);

    /// The player with this number, counting from 1.
    pub fn new(number: i64) -> Result<Player, String> {
        if (1..=PLAYERS as i64).contains(&number) {
            Ok(Player(number as u8 - 1))
        } else {
            Err(format!("no player {number}: players are 1 to {PLAYERS}"))
        }
    }

    /// Every player, in order.
    pub fn all() -> impl Iterator<Item = Player> {
        (0..PLAYERS as u8).map(Player)
    }

    /// Counting from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Counting from 1.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    /// The player who comes `steps` later, going round from the last to the first.
    pub(crate) fn after(self, steps: usize) -> Player {
        Player(((self.index() + steps) % PLAYERS) as u8)
    }
}

/// What a [`Button`] is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Mouse,
    Pad,
}

/// A raw control: a key, a mouse button, or a pad's button or stick direction. Parse one from its name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Button(u8);

impl Button {
    /// `mouse:left`.
    pub const MOUSE_LEFT: Button = Button(FIRST_MOUSE);
    /// The wheel's buttons, as the way back and the way forward along x and then y. Right and up are forward.
    pub(crate) const WHEEL: [[Button; 2]; 2] = [
        [Button::named("mouse:wheel_left"), Button::named("mouse:wheel_right")],
        [Button::MOUSE_WHEEL_DOWN, Button::MOUSE_WHEEL_UP],
    ];
    pub(super) const COUNT: usize = NAMES.len();

    /// For constants: a name that is no button's does not compile.
    pub(crate) const fn named(name: &str) -> Button {
        let mut index = 0;
        while !NAMES[index].eq_ignore_ascii_case(name) {
            index += 1;
        }
        Button(index as u8)
    }

    /// Every button.
    pub fn all() -> impl Iterator<Item = Button> {
        (0..Self::COUNT as u8).map(Button)
    }

    /// Its name, such as `key:space`.
    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// What it is on.
    pub fn device(self) -> Device {
        match self.0 {
            ..FIRST_MOUSE => Device::Pad,
            FIRST_MOUSE..FIRST_KEY => Device::Mouse,
            FIRST_KEY.. => Device::Keyboard,
        }
    }

    /// For a stick's direction or a trigger: the axis that it follows, and the sign of that axis.
    pub fn axis(self) -> Option<(Axis, i16)> {
        match self.index() {
            index @ 0..8 => Some((Axis::ALL[index / 2], if index % 2 == 0 { -1 } else { 1 })),
            index @ 8..10 => Some((Axis::ALL[index - 4], 1)),
            _ => None,
        }
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

impl FromStr for Button {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Button::all().find(|button| button.name() == name).ok_or_else(|| match button_hint(name) {
            hint if hint.is_empty() => {
                format!("no control \"{name}\": controls look like \"key:space\", \"mouse:left\" or \"pad:south\"")
            }
            hint => format!("no control \"{name}\"{hint}"),
        })
    }
}

/// The "did you mean" for a name that is no button's.
pub(super) fn button_hint(wrong: &str) -> String {
    let folded = wrong.to_lowercase();
    let as_key = format!("key:{folded}");
    let renamed = OTHER_NAMES.iter().find(|(other, _)| *other == folded || *other == as_key).map(|(_, name)| name);
    let unprefixed = || NAMES.iter().rev().find(|name| name.split_once(':').is_some_and(|(_, rest)| rest == folded));
    match renamed.or_else(unprefixed) {
        Some(name) => format!(" (did you mean \"{name}\"?)"),
        None => hint(wrong, NAMES),
    }
}

impl fmt::Display for Button {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl fmt::Debug for Button {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// What an event presses: a button, or an action directly, as specs do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Control {
    Button(Button),
    Action(String),
}

impl From<Button> for Control {
    fn from(button: Button) -> Self {
        Control::Button(button)
    }
}

impl FromStr for Control {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        if name.contains(':') {
            name.parse().map(Control::Button)
        } else {
            check_action_name(name).map(|()| Control::Action(name.into()))
        }
    }
}

impl fmt::Display for Control {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Control::Button(button) => button.fmt(out),
            Control::Action(name) => out.write_str(name),
        }
    }
}

/// An action's name is one word in a replay, and must not be taken for a button's.
pub(super) fn check_action_name(name: &str) -> Result<(), String> {
    let allowed = |letter: char| letter.is_alphanumeric() || "_-.".contains(letter);
    if (1..=64).contains(&name.len()) && name.chars().all(allowed) {
        Ok(())
    } else {
        Err(format!("{name:?} cannot name an action: use 1 to 64 letters, digits and underscores"))
    }
}

/// One direction of a stick, or a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Axis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    LeftTrigger,
    RightTrigger,
}

impl Axis {
    /// Every axis.
    pub const ALL: [Axis; 6] =
        [Axis::LeftX, Axis::LeftY, Axis::RightX, Axis::RightY, Axis::LeftTrigger, Axis::RightTrigger];
    /// The value of an axis that is pushed all the way: values are thousandths.
    pub const FULL: i16 = 1000;
    /// A worn stick comes to rest up to this far from its centre.
    const DEAD_ZONE: i16 = 150;

    /// Its name in Lua.
    pub fn name(self) -> &'static str {
        ["left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger"][self as usize]
    }

    /// A position from -1 to 1 as an event's value: exactly 0 inside the dead zone.
    pub fn quantise(self, position: f64) -> i16 {
        let value = self.clamp_value((position * f64::from(Self::FULL)).round() as i16);
        if value.abs() < Self::DEAD_ZONE { 0 } else { value }
    }

    pub(super) fn clamp_value(self, value: i16) -> i16 {
        value.clamp(if self < Axis::LeftTrigger { -Self::FULL } else { 0 }, Self::FULL)
    }

    /// The buttons that follow this axis, each with its sign.
    pub(super) fn buttons(self) -> impl Iterator<Item = (Button, i16)> {
        (0..10).map(Button).filter_map(move |button| match button.axis() {
            Some((axis, sign)) if axis == self => Some((button, sign)),
            _ => None,
        })
    }
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Axis::ALL.into_iter().find(|axis| axis.name() == name).ok_or_else(|| {
            let names = Axis::ALL.map(Axis::name);
            match hint(name, names) {
                hint if hint.is_empty() => format!("no axis \"{name}\": the axes are {}", names.join(", ")),
                hint => format!("no axis \"{name}\"{hint}"),
            }
        })
    }
}
