//! Stops a spec that never ends, whatever `pcall` or coroutine it hides in.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How long a case may take in all. Bots that play many games on a busy machine need minutes.
const WHOLE_LIMIT: Duration = Duration::from_secs(300);
/// How long it may go without calling a game.
const ALONE_LIMIT: Duration = Duration::from_secs(10);
/// How many ticks it may play, and how many calls it may make on games without playing one. A loop that waits for
/// what never comes reaches one of these long before [`WHOLE_LIMIT`].
const TICKS_LIMIT: u64 = 10 * 60 * 60 * crate::machine::TICK_RATE;
const STILL_CALLS_LIMIT: u64 = 5_000_000;

/// The limits on the case or hook that is running.
pub(super) struct Clock {
    timeout: Option<Duration>,
    cancelled: Arc<AtomicBool>,
    started: Cell<Instant>,
    /// When a game was last known to be in use, and whether one has been since.
    company: Cell<(Instant, bool)>,
    ticks: Cell<u64>,
    /// Those of a call that has not ended yet.
    ticks_in_call: Cell<u64>,
    still_calls: Cell<u64>,
}

impl Clock {
    pub fn new(timeout: Option<Duration>, cancelled: Arc<AtomicBool>) -> Clock {
        let (now, (ticks, ticks_in_call, still_calls)) = (Instant::now(), Default::default());
        Clock {
            timeout,
            cancelled,
            started: now.into(),
            company: (now, false).into(),
            ticks,
            ticks_in_call,
            still_calls,
        }
    }

    pub fn restart(&self) {
        self.started.set(Instant::now());
        self.company.set((self.started.get(), false));
        self.ticks.set(0);
        self.still_calls.set(0);
    }

    /// Leaves time that was spent waiting out of the count.
    pub fn excuse(&self, waited: Duration) {
        self.started.set(self.started.get() + waited);
        self.note_call(0);
    }

    /// As [`Clock::check`], in a long call on a game that has played `ticks` so far.
    pub fn check_in_call(&self, ticks: u64) -> Result<(), String> {
        self.company.set((self.company.get().0, true));
        self.ticks_in_call.set(ticks);
        self.check()
    }

    /// Notes the end of a call on a game.
    pub fn note_call(&self, ticks: u64) {
        self.ticks_in_call.set(0);
        self.company.set((self.company.get().0, true));
        self.ticks.set(self.ticks.get() + ticks);
        self.still_calls.set(if ticks == 0 { self.still_calls.get() + 1 } else { 0 });
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Says why the spec must stop, if it must.
    pub fn check(&self) -> Result<(), String> {
        let now = Instant::now();
        if self.company.get().1 {
            self.company.set((now, false));
        }
        let whole = self.timeout.unwrap_or(WHOLE_LIMIT);
        let reason = if self.is_cancelled() {
            return Err("another thread is running these cases".into());
        } else if now - self.started.get() > whole {
            format!("running for {} s", whole.as_secs_f64())
        } else if self.timeout.is_some() {
            return Ok(());
        } else if now - self.company.get().0 > ALONE_LIMIT {
            format!("running for {} s without calling a game", ALONE_LIMIT.as_secs())
        } else if self.ticks.get() + self.ticks_in_call.get() > TICKS_LIMIT {
            "playing 10 hours of game time".into()
        } else if self.still_calls.get() > STILL_CALLS_LIMIT {
            format!("{STILL_CALLS_LIMIT} calls on a game without advancing it")
        } else {
            return Ok(());
        };
        Err(format!("the spec was stopped after {reason} (an endless loop? --timeout sets another limit)"))
    }
}
