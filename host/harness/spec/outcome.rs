//! What came of a case.

use std::fmt;
use std::time::Duration;

/// One `it` of a spec file.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// Its place in the file, from 1. A failed teardown is reported as a case with the number 0.
    pub number: usize,
    /// With the names of the blocks around it.
    pub name: String,
    pub line: u32,
    /// Whether it has no body.
    pub pending: bool,
}

/// Why a case failed. `Display` gives the whole report.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Failure {
    pub message: String,
    /// The hook that failed, if it was not the case itself.
    pub stage: Option<String>,
    /// The calls that led there, innermost first: `file:line`, and the text of that line.
    pub frames: Vec<(String, String)>,
    /// The game that was last used: its name, seed and tick, and what it last said.
    pub game: Option<String>,
}

/// Whether a case passed.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Passed,
    Pending,
    Failed(Failure),
}

/// A case that has been run.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub case: Case,
    pub verdict: Verdict,
    pub duration: Duration,
    /// What the spec printed, and the files that `update` wrote.
    pub output: Vec<String>,
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.message.trim_end())?;
        if let Some(stage) = &self.stage {
            write!(out, "\nin {stage}")?;
        }
        for (place, text) in &self.frames {
            write!(out, "\nat {place}: {text}")?;
        }
        self.game.iter().try_for_each(|game| write!(out, "\n{game}"))
    }
}
