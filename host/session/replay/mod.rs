//! Replays: all that a run depended on, and checksums of what it did.

pub(super) mod format;
mod playback;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

pub use playback::{Playback, Stop};

use super::{Config, StartTime};
use crate::cart::{Cart, Edit};
use crate::machine::input::Event;
use crate::machine::value::Value;

/// The contents of files by path. `None` is a file that is not there.
pub type Files = BTreeMap<String, Option<Arc<[u8]>>>;

/// One run of a game. `Display` and `FromStr` give and read its file.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// The game as it was named to [`Cart::open`], or nothing if it is wholly in `files`.
    pub game: String,
    pub mods: Vec<PathBuf>,
    /// Whether its edits follow the live rule: see [`Config::live`].
    pub live: bool,
    pub seed: u64,
    pub options: BTreeMap<String, String>,
    pub start_time: StartTime,
    /// The save at the start.
    pub save: Value,
    /// What each file that was edited held at the start. These outrank the game's own files.
    pub files: Files,
    /// What happened, in order.
    pub entries: Vec<Entry>,
    /// How many ticks were played.
    pub ticks: u64,
}

/// Something that happened in a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Input is latched by this tick, and everything else comes after it. The first tick is 1.
    pub tick: u64,
    pub action: Action,
}

/// What an [`Entry`] does.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Input(Event),
    /// A line of the console.
    Eval {
        code: String,
        module: Option<String>,
    },
    /// A live edit.
    Reload(Vec<Edit>),
    /// The game started again on its files as they then were, and played the input and console lines so far.
    CatchUp,
    /// Checksums of the random stream, and of the sounds started so far.
    Check {
        random: u32,
        sounds: u32,
    },
    /// A checksum of the screen.
    Picture(u32),
    /// `_draw` ran, and failed.
    Draw,
    /// `_invariant` ran, and failed.
    Invariant,
}

impl Replay {
    /// Finds the game and its mods, as their files are now.
    pub fn cart(&self) -> Result<Cart, String> {
        let cart = if self.game.is_empty() {
            Cart::from_files(self.files.iter().filter_map(|(path, bytes)| Some((path, bytes.as_ref()?))))
        } else {
            Cart::open(&self.game, &[])?
        };
        cart.with_mods(&self.mods)
    }

    /// `base`, with what this run started from.
    pub fn config(&self, base: Config) -> Config {
        let (options, save) = (self.options.clone(), self.save.clone());
        Config { live: self.live, seed: self.seed, options, save, start_time: self.start_time, ..base }
    }
}
