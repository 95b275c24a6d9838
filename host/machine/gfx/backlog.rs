//! Pixels that are slow to make, such as an SVG's.
//!
//! A run that never draws, as most tests are, never makes them. Once a game is drawing, workers make those that it has
//! not needed yet, so that none holds up a frame in the midst of play.

use std::sync::{Arc, Weak};
use std::time::Duration;

use super::Bitmap;
use crate::platform::{Job, Platform, Workers};

/// Bitmaps to make ahead of need. It keeps none alive, so work stops when its game does.
#[derive(Default)]
pub struct Backlog {
    pub workers: Option<Arc<dyn Workers>>,
    waiting: Vec<Weak<Job<Bitmap>>>,
    has_drawn: bool,
}

impl Backlog {
    pub fn add(&mut self, bitmap: Weak<Job<Bitmap>>) {
        if self.waiting.len() == self.waiting.capacity() {
            self.waiting.retain(|bitmap| bitmap.strong_count() > 0);
        }
        self.waiting.push(bitmap);
    }

    /// Starts on what is waiting, except in the first frame: a screenshot needs no more than it shows.
    pub fn begin_frame(&mut self) {
        if !std::mem::replace(&mut self.has_drawn, true) || self.waiting.is_empty() {
            return;
        }
        let workers = self.workers.get_or_insert_with(|| Platform::default().workers);
        // Between frames there is time for only one picture, and a thread may as well make them all.
        let batch = if workers.are_threads() { self.waiting.len() } else { 1 };
        for bitmaps in std::mem::take(&mut self.waiting).chunks(batch).map(<[_]>::to_vec) {
            let work = move || bitmaps.iter().filter_map(Weak::upgrade).for_each(|bitmap| bitmap.run());
            workers.start("pictures", Duration::ZERO, Box::new(work));
        }
    }
}
