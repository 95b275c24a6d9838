//! A game's save on disk.

mod format;

use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub use format::{check, decode, encode};

use super::kept::Kept;
use crate::machine::value::Value;

/// The rest after each write, which spares the disk of a game that stores on every tick.
const REST: Duration = Duration::from_millis(200);

/// Reads one game's save, and writes it from a thread of its own. Dropping it waits for the last write.
#[derive(Debug)]
pub struct Store {
    file: Kept,
    /// Whether the file could not be loaded, and so must not be replaced.
    refused: bool,
    shared: Arc<Shared>,
    writer: Option<JoinHandle<()>>,
}

#[derive(Debug, Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct State {
    /// The latest value. It replaces any that the writer has not reached.
    waiting: Option<Value>,
    finishing: bool,
    warnings: Vec<String>,
}

impl Store {
    /// The store for the save called `id` in `folder`. Nothing is made on disk until there is something to keep.
    pub fn new(folder: &Path, id: &str) -> Store {
        let file = Kept::at(folder.join(format!("{id}.save")));
        Store { file, refused: false, shared: Arc::default(), writer: None }
    }

    /// The save, or its backup if it is damaged, or an empty table. After an error the store writes nothing.
    pub fn load(&mut self) -> Result<Value, String> {
        self.flush();
        let loaded = self.file.load(format::from_file, &mut self.shared.lock().warnings);
        self.refused = loaded.is_err();
        Ok(loaded?.unwrap_or(Value::EMPTY))
    }

    /// Replaces the save with a value that has passed [`check`]. It does not wait for the disk.
    pub fn store(&mut self, value: Value) {
        if self.refused {
            return;
        }
        self.shared.lock().waiting = Some(value);
        self.shared.changed.notify_one();
        self.writer.get_or_insert_with(|| {
            let (shared, file) = (self.shared.clone(), self.file.clone());
            thread::spawn(move || shared.write_until_finished(&file))
        });
    }

    /// Waits until the last value stored is on disk, or has failed to get there.
    pub fn flush(&mut self) {
        if let Some(writer) = self.writer.take() {
            self.shared.lock().finishing = true;
            self.shared.changed.notify_one();
            writer.join().ok();
            self.shared.lock().finishing = false;
        }
    }

    /// What the player should be told, since the last call: a save that was set aside, or a write that failed.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.shared.lock().warnings)
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.flush();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_until_finished(&self, file: &Kept) {
        let (mut written, mut failing) = (String::new(), false);
        loop {
            let idle = |state: &mut State| state.waiting.is_none() && !state.finishing;
            let mut state = self.changed.wait_while(self.lock(), idle).unwrap_or_else(PoisonError::into_inner);
            let Some(value) = state.waiting.take() else { return };
            let is_last = state.finishing;
            drop(state);

            let text = format::to_file(&value);
            let outcome = if text == written { Ok(()) } else { file.write(text.as_bytes()) };
            let mut state = self.lock();
            match outcome {
                Ok(()) => (written, failing) = (text, false),
                Err(problem) => {
                    if !std::mem::replace(&mut failing, true) {
                        state.warnings.push(problem);
                    }
                    // The disk may have room again before the game ends.
                    if !is_last {
                        state.waiting.get_or_insert(value);
                    }
                }
            }
            drop(self.changed.wait_timeout_while(state, REST, |state| !state.finishing));
        }
    }
}
