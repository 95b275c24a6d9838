//! Runs Lua specs written in busted's style.
//!
//! The framework itself is Lua, in `lua/`. A spec file has a Lua state of its own, apart from those of the games that
//! it starts.

mod clock;
mod convert;
mod find;
mod game;
pub mod junit;
mod methods;
mod outcome;
mod state;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Duration;

pub use find::{SpecFile, files_under, find};
pub use outcome::{Case, Failure, Outcome, Verdict};

use super::coverage::Collector;
use crate::session::OnStuck;

/// Which cases to run.
#[derive(Clone, Debug, Default)]
pub enum Selection {
    #[default]
    All,
    /// Those whose whole name contains one of these, in either case.
    Containing(Vec<String>),
    /// Those with these [`Case::number`]s.
    Numbers(BTreeSet<usize>),
}

impl Selection {
    fn wants(&self, number: usize, name: &str) -> bool {
        match self {
            Selection::All => true,
            Selection::Containing(texts) => texts.iter().any(|text| name.to_lowercase().contains(&text.to_lowercase())),
            Selection::Numbers(numbers) => numbers.contains(&number),
        }
    }
}

/// How to run specs.
#[derive(Clone)]
pub struct Settings {
    pub selection: Selection,
    /// Write golden pictures and replays, in place of comparing with them.
    pub update: bool,
    pub coverage: Option<Collector>,
    pub threads: usize,
    /// How long one case or hook may take. Without it, the limit is generous while a case is calling a game.
    pub timeout: Option<Duration>,
    /// See [`super::Options::on_stuck`].
    pub on_stuck: Option<OnStuck>,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            selection: Selection::All,
            update: false,
            coverage: None,
            threads: super::cores(),
            timeout: None,
            on_stuck: None,
        }
    }
}

/// The cases of a file, without running any. A block that fails as it loads counts as one case.
pub fn list(file: &SpecFile, settings: &Settings) -> Vec<Case> {
    state::run(file, settings, None)
}

/// News of a file, by its index in the list. Its cases come in order, and then `Finished`.
#[derive(Debug)]
pub enum Progress {
    Ran(usize, Outcome),
    Finished(usize),
}

/// Runs the files side by side, each from top to bottom, and calls `report` on this thread.
pub fn run(files: &[SpecFile], settings: &Settings, report: impl FnMut(Progress)) {
    let (next, (sender, receiver)) = (&AtomicUsize::new(0), mpsc::channel());
    // Sending fails only if the reporting thread has panicked.
    let work = move || {
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && let Some(file) = files.get(index)
        {
            let outcomes = sender.clone();
            state::run(
                file,
                settings,
                Some(Box::new(move |outcome| drop(outcomes.send(Progress::Ran(index, outcome))))),
            );
            drop(sender.send(Progress::Finished(index)));
        }
    };
    super::on_threads(settings.threads.min(files.len()), work, || receiver.into_iter().for_each(report));
}
