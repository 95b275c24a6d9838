//! A game's save on disk.

mod format;

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use format::{check, decode, encode};

use super::atomic_file::AtomicFile;
use crate::machine::value::Value;
use crate::platform::{Platform, Workers};

/// The pause after each write, which spares the disk of a game that stores on every tick.
const PAUSE: Duration = Duration::from_millis(200);

/// Reads one game's save, and writes it in the background. Dropping it waits for the last write.
pub struct Store {
    /// Whether the file could not be loaded, and so must not be replaced.
    refused: bool,
    shared: Arc<Shared>,
}

struct Shared {
    file: AtomicFile,
    workers: Arc<dyn Workers>,
    queue: Mutex<Queue>,
    /// Held during a write.
    written: Mutex<Written>,
}

#[derive(Default)]
struct Queue {
    /// The latest value. It replaces any that has not been written yet.
    waiting: Option<Value>,
    has_worker: bool,
    warnings: Vec<String>,
}

#[derive(Default)]
struct Written {
    text: String,
    is_failing: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Store {
    /// The store for the save called `id` in `folder`. Nothing is made on disk until there is something to keep.
    pub fn new(folder: &Path, id: &str) -> Store {
        Store::on(&Platform::default(), folder, id)
    }

    pub(crate) fn on(platform: &Platform, folder: &Path, id: &str) -> Store {
        let (file, workers) =
            (AtomicFile::at(&platform.storage, folder.join(format!("{id}.save"))), platform.workers.clone());
        Store {
            refused: false,
            shared: Arc::new(Shared { file, workers, queue: Mutex::default(), written: Mutex::default() }),
        }
    }

    /// The save, or its backup if it is damaged, or an empty table. After an error the store writes nothing.
    pub fn load(&mut self) -> Result<Value, String> {
        self.flush();
        let loaded = self.shared.file.load(format::from_file, &mut lock(&self.shared.queue).warnings);
        self.refused = loaded.is_err();
        Ok(loaded?.unwrap_or(Value::EMPTY))
    }

    /// Replaces the save with a value that has passed [`check`]. It does not wait for the disk.
    pub fn store(&mut self, value: Value) {
        if self.refused {
            return;
        }
        let mut queue = lock(&self.shared.queue);
        queue.waiting = Some(value);
        if !std::mem::replace(&mut queue.has_worker, true) {
            self.shared.write_after(Duration::ZERO);
        }
    }

    /// Waits until the last value stored is on disk, or has failed to get there.
    pub fn flush(&mut self) {
        let mut written = lock(&self.shared.written);
        self.shared.write(&mut written);
        (lock(&self.shared.queue).waiting, *written) = Default::default();
    }

    /// What the player should be told, since the last call: a save that was set aside, or a write that failed.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut lock(&self.shared.queue).warnings)
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.flush();
    }
}

impl std::fmt::Debug for Store {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Store").field("refused", &self.refused).finish_non_exhaustive()
    }
}

impl Shared {
    /// Has a worker write what is waiting, and look again after a pause, until it finds nothing.
    fn write_after(self: &Arc<Self>, delay: Duration) {
        let shared = self.clone();
        let work = move || {
            let has_written = shared.write(&mut lock(&shared.written));
            let mut queue = lock(&shared.queue);
            queue.has_worker = has_written || queue.waiting.is_some();
            if queue.has_worker {
                shared.write_after(PAUSE);
            }
        };
        self.workers.start("save", delay, Box::new(work));
    }

    /// Returns whether anything was waiting.
    fn write(&self, written: &mut Written) -> bool {
        let Some(value) = lock(&self.queue).waiting.take() else { return false };
        let text = format::to_file(&value);
        match if text == written.text { Ok(()) } else { self.file.write(text.as_bytes()) } {
            Ok(()) => *written = Written { text, is_failing: false },
            Err(problem) => {
                let mut queue = lock(&self.queue);
                if !std::mem::replace(&mut written.is_failing, true) {
                    queue.warnings.push(problem);
                }
                // The disk may have room again before the game ends.
                queue.waiting.get_or_insert(value);
            }
        }
        true
    }
}
