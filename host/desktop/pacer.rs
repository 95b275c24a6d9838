//! Turns the wall clock into ticks, whatever the display's refresh rate.

use std::time::{Duration, Instant};

use crate::machine::TICK_RATE;

/// The most ticks that are made up at once. A longer gap is a stall, and the game carries on from where it stopped.
pub const CATCH_UP_TICKS: u64 = 6;

const NANOS_IN_SECOND: u128 = 1_000_000_000;

/// A 60 Hz timer. Deadlines are counted from one origin, so that lateness never adds up.
#[derive(Clone, Debug)]
pub struct Pacer {
    origin: Instant,
    ticks_given: u64,
}

impl Pacer {
    /// A timer whose first tick is due at `now`.
    pub fn new(now: Instant) -> Pacer {
        Pacer { origin: now, ticks_given: 0 }
    }

    /// How many ticks to run at `now`.
    pub fn take_due(&mut self, now: Instant) -> u64 {
        let elapsed = now.saturating_duration_since(self.origin).as_nanos();
        let reached = (elapsed * u128::from(TICK_RATE) / NANOS_IN_SECOND) as u64 + 1;
        let due = reached.saturating_sub(self.ticks_given);
        if due > CATCH_UP_TICKS {
            *self = Pacer { origin: now, ticks_given: 1 };
            return 1;
        }
        self.ticks_given += due;
        due
    }

    /// When the next tick is due.
    pub fn deadline(&self) -> Instant {
        let nanos = (u128::from(self.ticks_given) * NANOS_IN_SECOND).div_ceil(TICK_RATE.into());
        self.origin + Duration::from_nanos(nanos as u64)
    }
}
