//! Work that must not hold up a frame.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread;
use std::time::Duration;

/// Runs work in the background.
pub trait Workers: Send + Sync {
    /// Runs `work` once, no sooner than `delay` from now, and never inside this call.
    fn start(&self, name: &str, delay: Duration, work: Box<dyn FnOnce() + Send>);

    /// Whether work runs beside the game. If not, it runs between frames, and a script times itself with a hook.
    fn are_threads(&self) -> bool;
}

pub struct Threads;

impl Workers for Threads {
    fn start(&self, name: &str, delay: Duration, work: Box<dyn FnOnce() + Send>) {
        // As much as a main thread has, since Lua's limit on nested C calls counts on it.
        const STACK_BYTES: usize = 8 << 20;
        let spawned = thread::Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(move || {
            thread::sleep(delay);
            work();
        });
        spawned.expect("a thread should start");
    }

    fn are_threads(&self) -> bool {
        true
    }
}

/// A result that is made once: by a worker, or by whoever needs it first.
pub struct Job<T>(Mutex<Progress<T>>);

struct Progress<T> {
    make: Option<Box<dyn FnOnce() -> T + Send>>,
    made: Option<T>,
}

impl<T> Progress<T> {
    fn finish(&mut self) {
        if let Some(make) = self.make.take() {
            self.made = Some(make());
        }
    }
}

impl<T> Job<T> {
    pub fn new(make: impl FnOnce() -> T + Send + 'static) -> Arc<Self> {
        Arc::new(Self(Mutex::new(Progress { make: Some(Box::new(make)), made: None })))
    }

    /// Makes the result, unless that has been done.
    pub fn run(&self) {
        drop(self.finish());
    }

    /// As [`Job::run`], but it does not wait for another thread that is making the result.
    pub fn run_unless_under_way(&self) {
        if let Ok(mut progress) = self.0.try_lock() {
            progress.finish();
        }
    }

    pub fn is_finished(&self) -> bool {
        match self.0.try_lock() {
            Ok(progress) => progress.make.is_none(),
            Err(error) => matches!(error, TryLockError::Poisoned(_)),
        }
    }

    /// The result, making it or waiting for it if need be. There is none if it has been taken, or making it panicked.
    pub fn take(&self) -> Option<T> {
        self.finish().made.take()
    }

    fn finish(&self) -> MutexGuard<'_, Progress<T>> {
        let mut progress = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        progress.finish();
        progress
    }
}
