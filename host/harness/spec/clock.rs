//! Stops a spec that never ends, whatever `pcall` or coroutine it hides in.

use std::cell::Cell;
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
    started: Cell<Instant>,
    /// When a game was last known to be in use, and whether one has been since.
    last_game_call: Cell<(Instant, bool)>,
    ticks: Cell<u64>,
    /// Those of a call that has not ended yet.
    ticks_in_call: Cell<u64>,
    still_calls: Cell<u64>,
}

impl Clock {
    pub fn new(timeout: Option<Duration>) -> Clock {
        let (now, (ticks, ticks_in_call, still_calls)) = (Instant::now(), Default::default());
        Clock { timeout, started: now.into(), last_game_call: (now, false).into(), ticks, ticks_in_call, still_calls }
    }

    pub fn restart(&self) {
        self.started.set(Instant::now());
        self.last_game_call.set((self.started.get(), false));
        self.ticks.set(0);
        self.still_calls.set(0);
    }

    /// As [`Clock::check`], in a long call on a game that has played `ticks` so far.
    pub fn check_in_call(&self, ticks: u64) -> Result<(), String> {
        self.last_game_call.set((self.last_game_call.get().0, true));
        self.ticks_in_call.set(ticks);
        self.check()
    }

    /// Notes the end of a call on a game.
    pub fn note_call(&self, ticks: u64) {
        self.ticks_in_call.set(0);
        self.last_game_call.set((self.last_game_call.get().0, true));
        self.ticks.set(self.ticks.get() + ticks);
        self.still_calls.set(if ticks == 0 { self.still_calls.get() + 1 } else { 0 });
    }

    /// Says why the spec must stop, if it must.
    pub fn check(&self) -> Result<(), String> {
        let now = Instant::now();
        if self.last_game_call.get().1 {
            self.last_game_call.set((now, false));
        }
        let whole = self.timeout.unwrap_or(WHOLE_LIMIT);
        let reason = if now - self.started.get() > whole {
            format!("running for {} s", whole.as_secs_f64())
        } else if self.timeout.is_some() {
            return Ok(());
        } else if now - self.last_game_call.get().0 > ALONE_LIMIT {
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
