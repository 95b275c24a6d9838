//! A browser's clock, storage and background work.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::platform::{Clock, Platform, StartTime, Storage, Workers};

/// The page's one thread, and a copy of its `localStorage`.
pub struct Browser {
    began: Instant,
    utc_offset_seconds: i32,
    files: Mutex<Files>,
    jobs: Mutex<Vec<Job>>,
}

/// The text of files by their paths, where `None` is a file that has been removed.
pub type Changes = BTreeMap<PathBuf, Option<String>>;

#[derive(Default)]
struct Files {
    present: Changes,
    /// What the page has yet to store.
    changed: Changes,
}

struct Job {
    due: Duration,
    work: Box<dyn FnOnce() + Send>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("a panic ends the runtime")
}

impl Browser {
    pub fn new(utc_offset_seconds: i32) -> Arc<Browser> {
        Arc::new(Browser { began: Instant::now(), utc_offset_seconds, files: Mutex::default(), jobs: Mutex::default() })
    }

    pub fn platform(self: &Arc<Self>) -> Platform {
        Platform { clock: self.clone(), storage: self.clone(), workers: self.clone(), has_window: true }
    }

    /// Notes what the page has found in storage.
    pub fn follow_files(&self, files: Changes) {
        lock(&self.files).present.extend(files);
    }

    pub fn take_changes(&self) -> Changes {
        std::mem::take(&mut lock(&self.files).changed)
    }

    /// Runs the work that is due, for about `time`, and says how many pieces of it are left.
    pub fn work_for(&self, time: Duration) -> usize {
        let began = self.now();
        while self.now() - began < time {
            let now = self.now();
            let next = lock(&self.jobs).extract_if(.., |job| job.due <= now).next();
            let Some(job) = next else { break };
            (job.work)();
        }
        let now = self.now();
        lock(&self.jobs).iter().filter(|job| job.due <= now).count()
    }

    fn text_of(&self, path: &Path) -> Option<String> {
        lock(&self.files).present.get(path)?.clone()
    }

    fn set(&self, path: &Path, text: Option<String>) {
        let mut files = lock(&self.files);
        files.changed.insert(path.into(), text.clone());
        files.present.insert(path.into(), text);
    }
}

impl Clock for Browser {
    fn now(&self) -> Duration {
        self.began.elapsed()
    }

    fn date(&self) -> StartTime {
        StartTime { unix_seconds: chrono::Utc::now().timestamp(), utc_offset_seconds: self.utc_offset_seconds }
    }
}

/// `localStorage` is small, and replaces an item whole or not at all, so it keeps no backups.
impl Storage for Browser {
    fn read(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
        Ok(self.text_of(path).ok_or(io::ErrorKind::NotFound)?.bytes().take(most_bytes).collect())
    }

    fn replace(&self, path: &Path, bytes: &[u8], _backup: &Path) -> io::Result<()> {
        self.set(path, Some(String::from_utf8(bytes.into()).map_err(io::Error::other)?));
        Ok(())
    }

    fn set_aside(&self, damaged: &Path, aside: &Path, backup: Option<&Path>) -> io::Result<()> {
        self.set(aside, self.text_of(damaged));
        self.set(damaged, backup.and_then(|backup| self.text_of(backup)));
        Ok(())
    }
}

impl Workers for Browser {
    fn start(&self, _name: &str, delay: Duration, work: Box<dyn FnOnce() + Send>) {
        lock(&self.jobs).push(Job { due: self.now() + delay, work });
    }

    fn are_threads(&self) -> bool {
        false
    }
}
