//! When each timer and task is due.

use std::collections::BTreeSet;

use super::limits::TIMERS;

/// Waiting timers by due tick, and then by id, which counts up as they are created.
#[derive(Clone, Debug, Default)]
pub struct Timers(BTreeSet<(u64, u64)>);

impl Timers {
    /// Fails if there is no room for another.
    pub fn check_room(&self) -> Result<(), String> {
        if self.0.len() < TIMERS { Ok(()) } else { Err(format!("timers and tasks would pass the limit of {TIMERS}")) }
    }

    pub fn schedule(&mut self, id: u64, due_tick: u64) {
        self.0.insert((due_tick, id));
    }

    pub fn cancel(&mut self, id: u64, due_tick: u64) {
        self.0.remove(&(due_tick, id));
    }

    /// Takes the first timer that is due by `tick`.
    pub fn pop_due(&mut self, tick: u64) -> Option<u64> {
        self.0.first().filter(|(due_tick, _)| *due_tick <= tick)?;
        self.0.pop_first().map(|(_, id)| id)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}
