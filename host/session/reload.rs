//! Takes edited files into a running game, all or nothing.

use std::fmt;
use std::time::Duration;

use super::{Fault, Session};
use crate::cart::Edit;
use crate::script::Merged;

/// What a reload did. `Display` gives it as one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub paths: Vec<String>,
    pub elapsed: Duration,
    /// Such as `SPEED 2 -> 5`, or `Enemy.step()` for new code.
    pub changed: Vec<String>,
    /// What the edit has not reached, such as `Level.enter() waits`.
    pub waiting: Vec<String>,
    /// Whether catching up would apply what waits.
    pub can_catch_up: bool,
    /// Whether the game had failed to start, and has now been started afresh.
    pub restarted: bool,
}

impl Report {
    pub(crate) const OFFER: &str = "Shift+F5 catches up";
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const MOST_LISTED: usize = 4;
        let brief = |items: &[String], separator| match items.split_at_checked(MOST_LISTED) {
            Some((listed, rest @ [_, ..])) => format!("{} and {} more", listed.join(separator), rest.len()),
            _ => items.join(separator),
        };
        let verb = if self.restarted { "started with" } else { "reloaded" };
        write!(out, "{verb} {} in {:.0} ms", brief(&self.paths, ", "), self.elapsed.as_secs_f64() * 1000.0)?;
        if !self.changed.is_empty() {
            write!(out, ": {}", brief(&self.changed, ", "))?;
        }
        if !self.waiting.is_empty() {
            write!(out, "; {}", brief(&self.waiting, "; "))?;
        }
        if self.can_catch_up { write!(out, "; {}", Report::OFFER) } else { Ok(()) }
    }
}

impl Session {
    /// Takes on edited files: what was edited changes, everything else keeps playing, and a fault is cleared.
    ///
    /// On an error nothing has changed, except that a game that has not [started](Self::has_started) has
    /// been tried afresh. An error in `_reload` is a fault of the reloaded game.
    pub fn reload(&mut self, edits: &[Edit]) -> Result<Report, Fault> {
        let (clock, began) = (self.platform.clock.clone(), self.platform.clock.now());
        let paths: Vec<String> = edits.iter().map(|edit| edit.path.clone()).collect();
        let undo: Vec<Edit> =
            paths.iter().map(|path| Edit { path: path.clone(), bytes: self.cart().pinned(path) }).collect();
        self.cart_mut().apply(edits);
        if !self.started {
            self.restart(self.seed());
            self.check_running()?;
            return Ok(Report { paths, elapsed: clock.now() - began, restarted: true, ..Report::default() });
        }

        // The record must have the edit even if the files never finish running.
        let (record, id) = (self.recorder.copy(), self.manifest().id.clone());
        self.recorder.edit(self.tick(), &undo, edits);
        let Merged { changed, mut waiting } = self.script.merge(&paths).inspect_err(|_| {
            self.recorder.restore(&record);
            self.script.host_mut().cart.apply(&undo);
        })?;
        (self.fault, self.failed_input) = (None, None);
        self.note_alteration();
        let outcome = self.script.announce_reload(&paths);
        _ = self.record_outcome(outcome);
        waiting.extend(self.script.waiting());
        let can_catch_up = self.config.live && !waiting.is_empty();
        if can_catch_up {
            self.waiting.retain(|line| !waiting.contains(line));
            self.waiting.splice(..0, waiting.iter().cloned());
        }
        if self.manifest().id != id {
            waiting.push("the new id names the save after F5".into());
        }
        let elapsed = clock.now() - began;
        self.history.gap += elapsed;
        Ok(Report { paths, elapsed, changed, waiting, can_catch_up, restarted: false })
    }
}
