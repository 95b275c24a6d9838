//! How a game under test starts.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use super::coverage;
use crate::machine::limits;
use crate::machine::value::Value;
use crate::session::{OnStuck, RunOptions, StartTime};

/// How a game under test starts.
#[derive(Clone)]
pub struct Options {
    pub seed: u64,
    /// Whether saves are taken as the window takes them: they also reach what `_init` and play have made.
    pub live: bool,
    /// What `game.option` gives, as `--set` would.
    pub set: BTreeMap<String, String>,
    pub mods: Vec<PathBuf>,
    /// What `save.load` gives at first. The save stays in memory.
    pub save: Value,
    /// How long one callback may run.
    pub budget: Duration,
    /// Paths and contents, as a layer on top of all others.
    pub files: BTreeMap<String, Vec<u8>>,
    /// Where the lines that the game ran are added when it is dropped.
    pub coverage: Option<coverage::Collector>,
    /// What `os.time` and `os.date` count from.
    pub start_time: StartTime,
    /// Called on another thread if a callback cannot be stopped, as in a pattern that takes for ever to match.
    pub on_stuck: Option<OnStuck>,
}

impl Default for Options {
    fn default() -> Self {
        let (set, mods, files, coverage, start_time, on_stuck) = Default::default();
        Options {
            seed: 0,
            live: false,
            set,
            mods,
            save: Value::EMPTY,
            budget: limits::BUDGET,
            files,
            coverage,
            start_time,
            on_stuck,
        }
    }
}

impl From<&Options> for RunOptions {
    fn from(options: &Options) -> RunOptions {
        RunOptions {
            seed: Some(options.seed),
            set: options.set.clone(),
            budget: options.budget,
            save: options.save.clone(),
            start_time: Some(options.start_time),
            coverage: options.coverage.is_some(),
            check_invariant: true,
            live: options.live,
            restarts_again: false,
            on_stuck: options.on_stuck.clone(),
            ..RunOptions::default()
        }
    }
}
