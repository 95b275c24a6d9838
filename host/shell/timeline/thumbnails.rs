//! Small pictures of the run, which stand in for a moment until it has been run again.

use crate::machine::TICK_RATE;
use crate::machine::gfx::Bitmap;
use crate::shell::scale::fitted;
use crate::shell::viewport::{Size, Viewport};

/// With the size, this holds them to 12 MB however long the run is.
const MOST: usize = 128;
const LARGEST: Size = (200, 120);
const INTERVAL_TICKS: u64 = TICK_RATE / 4;

/// Pictures by tick, oldest first.
#[derive(Default)]
pub struct Thumbnails(Vec<(u64, Bitmap)>);

impl Thumbnails {
    /// Keeps a small copy of `picture`, if the last one is old enough.
    pub fn offer(&mut self, tick: u64, picture: &Bitmap) {
        if self.0.last().is_some_and(|(last, _)| tick < last + INTERVAL_TICKS) {
            return;
        }
        if self.0.len() == MOST {
            // People mostly go back a little way, so a gap counts for less the older it is.
            let cost =
                |&index: &usize| (self.0[index + 1].0 - self.0[index - 1].0).pow(2) * 1000 / (tick - self.0[index].0);
            self.0.remove((1..MOST - 1).min_by_key(cost).unwrap_or(0));
        }
        let own = (picture.width(), picture.height());
        let size = Viewport::fit(own, (LARGEST.0.min(own.0), LARGEST.1.min(own.1)), true);
        self.0.push((tick, fitted(picture, (size.width, size.height), true)));
    }

    /// Forgets those after `tick`, which are of a future that will not happen.
    pub fn keep_until(&mut self, tick: u64) {
        self.0.retain(|(own, _)| *own <= tick);
    }

    /// The picture nearest to `tick`, and its own tick. There is none of a time that was played undrawn, to catch up.
    pub fn nearest(&self, tick: u64) -> Option<&(u64, Bitmap)> {
        self.0.first().filter(|(first, _)| *first <= tick + INTERVAL_TICKS)?;
        self.0.iter().min_by_key(|(own, _)| own.abs_diff(tick))
    }
}
