//! A copy of a running game, to go back to.

use super::recorder::RecordCopy;
use super::{Fault, Session};
use crate::script;

/// All that a [`Session`]'s future depends on, as it was between two calls. The last frame drawn is not part of it.
pub struct Snapshot {
    script: script::Snapshot,
    fault: Option<Fault>,
    heard: Vec<String>,
    record: RecordCopy,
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
}

impl Session {
    pub fn snapshot(&self) -> Snapshot {
        let (fault, heard) = (self.fault.clone(), self.heard.clone());
        Snapshot { script: self.script.snapshot(), fault, heard, record: self.recorder.copy() }
    }

    /// Puts the game back exactly as it was, with its files, its save and its record. The snapshot may be of any moment,
    /// in a past that has been left too, and may be used again.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), OtherRun> {
        if !self.script.restore(&snapshot.script) {
            return Err(OtherRun);
        }
        (self.fault, self.heard) = (snapshot.fault.clone(), snapshot.heard.clone());
        self.recorder.restore(&snapshot.record);
        Ok(())
    }
}
