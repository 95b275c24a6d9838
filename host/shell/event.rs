//! What goes into a [`Shell`](super::Shell) and what comes out of it. Neither names a device.

use super::viewport::Viewport;
use crate::machine::audio::Command;
use crate::machine::gfx::Bitmap;
use crate::machine::input::{Axis, Button, Player, Rumble};

/// Something that the player did.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A key, by its place on the keyboard, or a button of the mouse or of a player's pad.
    Down(Button, Player),
    Up(Button, Player),
    /// A held key repeats. Menus and the console follow it, and games do not.
    Repeat(Button),
    /// Text, as the keyboard's layout gives it.
    Text(String),
    /// The clipboard's text, which [`Effect::Paste`] asked for.
    Paste(String),
    /// The pointer, in the window's physical pixels.
    Pointer(f64, f64),
    /// A stick or trigger, from [`Axis::quantise`].
    Axis(Axis, i16, Player),
    /// A player gained or lost a pad.
    Pad(bool, Player),
    /// The keyboard and the mouse went to another window.
    FocusLost,
}

/// Something for the devices to do.
#[derive(Debug)]
pub enum Effect {
    /// For the mixer.
    Audio(Vec<Command>),
    /// Forget every sound: the game has been restarted, rewound or left.
    Silence,
    /// Hold every sound where it is, or let it go on.
    PauseAudio(bool),
    /// The player's own levels, from 0 to 1.
    Volumes {
        music: f32,
        effects: f32,
    },
    Rumble(Rumble),
    Fullscreen(bool),
    /// Show the pointer over the window, or hide it.
    Cursor(bool),
    Title(String),
    /// Put this on the clipboard.
    Copy(String),
    /// Send the clipboard's text as an [`Event::Paste`].
    Paste,
    /// A line for stdout.
    Print(String),
    /// A line for stderr.
    Warn(String),
}

/// A picture for the window, and where in the window it goes.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub picture: &'a Bitmap,
    pub viewport: Viewport,
}

/// How soon a shell needs [`Shell::tick`](super::Shell::tick) again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Not until the next event.
    Idle,
    /// Sixty times a second.
    Steady,
    /// At once: it is re-running the game, a slice at a time.
    Busy,
}
