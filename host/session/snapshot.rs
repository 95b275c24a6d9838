//! A copy of a running game, to go back to.

use super::recorder::RecordCopy;
use super::{Fault, Session};
use crate::cart::Cart;
use crate::machine::input::Event;
use crate::script;

/// All that a [`Session`]'s future depends on, as it was between two calls. The last frame drawn is not part of it.
pub struct Snapshot {
    pub(super) script: Box<script::Snapshot>,
    pub(super) fault: Option<Fault>,
    failed_input: Option<Vec<Event>>,
    heard: Vec<String>,
    waiting: Vec<String>,
    pub(super) record: RecordCopy,
}

/// A snapshot was given to a session that it is not of. A restart begins a new session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the snapshot is of another run")]
pub struct OtherRun;

impl Snapshot {
    /// How many ticks had been played.
    pub fn tick(&self) -> u64 {
        self.script.host().tick
    }

    /// The size of its copy of the Lua heap. Pictures and sounds are shared with the game until that changes them.
    pub fn bytes(&self) -> usize {
        self.script.bytes()
    }

    pub(super) fn cart(&self) -> &Cart {
        &self.script.host().cart
    }
}

impl Session {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            script: self.script.snapshot().into(),
            fault: self.fault.clone(),
            failed_input: self.failed_input.clone(),
            heard: self.heard.clone(),
            waiting: self.waiting.clone(),
            record: self.recorder.copy(),
        }
    }

    /// Puts the game back exactly as it was, with its files, its save and its record. The snapshot may be of any moment,
    /// and may be used again. It may be of a past that has been left too, unless the session keeps a history of its own.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), OtherRun> {
        let tick = self.tick();
        self.put_back(snapshot)?;
        if !self.is_in_past() {
            self.history.keep_until(self.tick());
        } else if self.tick() != tick {
            self.note_alteration();
        }
        Ok(())
    }

    pub(super) fn put_back(&mut self, snapshot: &Snapshot) -> Result<(), OtherRun> {
        if !self.script.restore(&snapshot.script) {
            return Err(OtherRun);
        }
        (self.fault, self.failed_input) = (snapshot.fault.clone(), snapshot.failed_input.clone());
        (self.heard, self.waiting) = (snapshot.heard.clone(), snapshot.waiting.clone());
        self.recorder.restore(&snapshot.record);
        Ok(())
    }
}
