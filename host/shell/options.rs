//! How a shell is set up, and when it ends.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use super::capture::Captures;
use crate::session::{OnStuck, RunOptions, StartTime};

/// How a [`Shell`](super::Shell) behaves. The default reads and writes no file until a key asks for one.
pub struct Options {
    pub setup: Setup,
    /// Where the settings, and the replays of errors, are kept.
    pub data_folder: Option<PathBuf>,
    /// Where F7, F8 and F9 write.
    pub capture_folder: PathBuf,
    /// Whether F2, F3, F5, F6 and F7 work and files are watched. An exported game has this off.
    pub developer_keys: bool,
    /// Starts in fullscreen, whatever the settings say.
    pub fullscreen: bool,
    /// Ends after this many ticks, or at the first error.
    pub ticks: Option<u64>,
    /// Where to write the run when it ends.
    pub record: Option<PathBuf>,
    pub captures: Captures,
    /// Zero makes a fix resume where the error stopped the game, and not from the tick before. No other value matters.
    pub rerun_limit: Duration,
    /// How long the timeline, or catching up, plays the game between two frames.
    pub rerun_slice: Duration,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            setup: Setup::default(),
            data_folder: None,
            capture_folder: PathBuf::new(),
            developer_keys: true,
            fullscreen: false,
            ticks: None,
            record: None,
            captures: Captures::default(),
            rerun_limit: Duration::MAX,
            rerun_slice: Duration::from_millis(12),
        }
    }
}

/// The [`RunOptions`] that a shell takes when it starts a game itself.
#[derive(Clone)]
pub struct Setup {
    pub seed: Option<u64>,
    /// What `game.option` reads.
    pub options: BTreeMap<String, String>,
    pub budget: Duration,
    pub save_folder: Option<PathBuf>,
    pub start_time: Option<StartTime>,
    pub on_stuck: Option<OnStuck>,
}

impl Default for Setup {
    fn default() -> Setup {
        let RunOptions { seed, set, budget, save_folder, start_time, on_stuck, .. } = RunOptions::default();
        Setup { seed, options: set, budget, save_folder, start_time, on_stuck }
    }
}

impl From<Setup> for RunOptions {
    fn from(Setup { seed, options, budget, save_folder, start_time, on_stuck }: Setup) -> RunOptions {
        RunOptions {
            seed,
            set: options,
            budget,
            save_folder,
            start_time,
            on_stuck,
            live: true,
            ..RunOptions::default()
        }
    }
}

/// The options that the shell itself goes on consulting.
pub(super) struct Policy {
    pub developer_keys: bool,
    pub rerun_limit: Duration,
    pub rerun_slice: Duration,
}

/// When the window closes.
pub(super) struct Ending {
    ticks_left: Option<u64>,
    has_come: bool,
    /// Whether the game was chosen in the launcher, and so is left for it.
    pub returns_to_launcher: bool,
}

impl Ending {
    pub fn after(ticks: Option<u64>) -> Ending {
        Ending { ticks_left: ticks, has_come: false, returns_to_launcher: false }
    }

    pub fn has_come(&self) -> bool {
        self.has_come || self.ticks_left == Some(0)
    }

    pub fn has_set_length(&self) -> bool {
        self.ticks_left.is_some()
    }

    pub fn end(&mut self) {
        self.has_come = true;
    }

    pub fn count_tick(&mut self) {
        self.ticks_left = self.ticks_left.map(|left| left.saturating_sub(1));
    }

    /// A run of a set length has nobody to mend an error.
    pub fn note_fault(&mut self) {
        self.has_come |= self.ticks_left.is_some();
    }
}
