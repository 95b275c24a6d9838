//! Pixels that are slow to make, such as an SVG's.
//!
//! A run that never draws, as most tests and every rewind are, never makes them. Once a game is drawing, a thread
//! makes those that it has not needed yet, so that none holds up a frame in the midst of play.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::Bitmap;

/// A bitmap that is made once, by whichever thread gets to it first.
pub struct Deferred(Mutex<Work>);

struct Work {
    make: Option<Box<dyn FnOnce() -> Bitmap + Send>>,
    made: Option<Bitmap>,
}

impl Deferred {
    pub fn new(make: impl FnOnce() -> Bitmap + Send + 'static) -> Arc<Self> {
        Arc::new(Self(Mutex::new(Work { make: Some(Box::new(make)), made: None })))
    }

    /// The bitmap, waiting for it if another thread is making it. Call it once.
    pub fn take(&self) -> Bitmap {
        self.finish().made.take().expect("the bitmap has been made, and not taken")
    }

    fn finish(&self) -> MutexGuard<'_, Work> {
        let mut work = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(make) = work.make.take() {
            work.made = Some(make());
        }
        work
    }
}

/// Bitmaps to make ahead of need. It keeps none alive, so work stops when its game does.
#[derive(Default)]
pub struct Backlog {
    waiting: Vec<Weak<Deferred>>,
    has_drawn: bool,
}

impl Backlog {
    pub fn add(&mut self, bitmap: Weak<Deferred>) {
        if self.waiting.len() == self.waiting.capacity() {
            self.waiting.retain(|bitmap| bitmap.strong_count() > 0);
        }
        self.waiting.push(bitmap);
    }

    /// Starts on what is waiting, except in the first frame: a screenshot needs no more than it shows.
    pub fn begin_frame(&mut self) {
        if std::mem::replace(&mut self.has_drawn, true) && !self.waiting.is_empty() {
            let waiting = std::mem::take(&mut self.waiting);
            let work = move || waiting.iter().filter_map(Weak::upgrade).for_each(|bitmap| drop(bitmap.finish()));
            // Without the thread, each is made when it is first drawn.
            _ = std::thread::Builder::new().name("pictures".into()).spawn(work);
        }
    }
}
