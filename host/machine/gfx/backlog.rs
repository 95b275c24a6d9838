//! Pixels that are slow to make, such as an SVG's.
//!
//! A run that never draws, as most tests are, never makes them. Once a game is drawing, a worker makes those that it has
//! not needed yet, so that none holds up a frame in the midst of play. In a window, that starts while the game loads.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use super::Bitmap;
use crate::platform::{Job, Platform, Workers};

/// Bitmaps to make ahead of need, in the order in which they were loaded. It keeps none alive, so work stops when its
/// game does.
#[derive(Default)]
pub struct Backlog {
    pub platform: Platform,
    queue: Arc<Mutex<Queue>>,
    has_drawn: bool,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Weak<Job<Bitmap>>>,
    has_worker: bool,
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Backlog {
    pub fn add(&mut self, bitmap: Weak<Job<Bitmap>>) {
        let mut queue = lock(&self.queue);
        if queue.waiting.len() == queue.waiting.capacity() {
            queue.waiting.retain(|bitmap| bitmap.strong_count() > 0);
        }
        queue.waiting.push_back(bitmap);
        drop(queue);
        if self.platform.has_window {
            self.start_worker();
        }
    }

    /// Starts on what is waiting, except in the first frame: a screenshot needs no more than it shows.
    pub fn begin_frame(&mut self) {
        if std::mem::replace(&mut self.has_drawn, true) {
            self.start_worker();
        }
    }

    fn start_worker(&self) {
        let mut queue = lock(&self.queue);
        if !queue.waiting.is_empty() && !std::mem::replace(&mut queue.has_worker, true) {
            drop(queue);
            make_next(self.queue.clone(), self.platform.workers.clone());
        }
    }
}

/// Each picture is a piece of work of its own, since with no threads there is time for only one between two frames.
fn make_next(queue: Arc<Mutex<Queue>>, workers: Arc<dyn Workers>) {
    let mut locked = lock(&queue);
    let next = locked.waiting.pop_front();
    locked.has_worker = next.is_some();
    drop(locked);
    let Some(bitmap) = next else { return };
    let work = {
        let workers = workers.clone();
        move || {
            bitmap.upgrade().inspect(|bitmap| bitmap.run_unless_under_way());
            make_next(queue, workers);
        }
    };
    workers.start("pictures", Duration::ZERO, Box::new(work));
}
