//! Times each entry into script code, and interrupts one that has spent its budget.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use super::hook::Watch;
use crate::machine::limits::LAST_RESORT;
use crate::platform::{Clock, Workers};

/// The most time in one entry that is put down to the host's own slow work, such as decoding.
const MOST_PAUSED: Duration = Duration::from_secs(10);

/// Called on the watchdog's thread when a script cannot be stopped.
pub type OnStuck = Box<dyn Fn() + Send>;

/// How long an entry may run.
pub struct Budget {
    pub time: Duration,
    pub clock: Arc<dyn Clock>,
    /// Whether the host is at slow work that it has not paused the budget for.
    pub is_host_busy: Box<dyn Fn() -> bool + Send>,
    pub on_stuck: OnStuck,
}

pub struct Watchdog {
    watch: Arc<Watch>,
    budget: Budget,
    last_look: Duration,
    timed: Timed,
}

/// The entry that was under way at the last look.
#[derive(Default)]
struct Timed {
    entry: Option<u64>,
    spent: Duration,
    paused: Duration,
    is_reported: bool,
}

impl Watchdog {
    pub fn new(watch: Arc<Watch>, budget: Budget) -> Watchdog {
        Watchdog { watch, last_look: budget.clock.now(), budget, timed: Timed::default() }
    }

    /// Keeps looking on a thread of its own, until the result is dropped.
    pub fn start(mut self, workers: &dyn Workers) -> Sender<()> {
        let (alive, dropped) = mpsc::channel();
        let work = move || {
            while dropped.recv_timeout(self.period()) == Err(RecvTimeoutError::Timeout) {
                self.look();
            }
        };
        workers.start("watchdog", Duration::ZERO, Box::new(work));
        alive
    }

    fn period(&self) -> Duration {
        (self.budget.time / 16).clamp(Duration::from_millis(1), Duration::from_millis(100))
    }

    /// Charges the time since the last look to the entry that is under way.
    pub fn look(&mut self) {
        let now = self.budget.clock.now();
        // A long gap means that the whole process was suspended, which is not the script's doing.
        let gap = (now - std::mem::replace(&mut self.last_look, now)).min(self.period() * 2);
        let (entry, timed, budget) = (self.watch.entry(), &mut self.timed, &self.budget);
        let Some(entry) = entry.filter(|_| timed.entry == entry) else {
            return *timed = Timed { entry, ..Timed::default() };
        };
        if (self.watch.is_paused() || (budget.is_host_busy)()) && timed.paused < MOST_PAUSED {
            timed.paused += gap;
        } else {
            timed.spent += gap;
        }
        if timed.spent >= budget.time {
            self.watch.interrupt(entry);
        }
        if timed.spent >= budget.time.saturating_add(LAST_RESORT) && !std::mem::replace(&mut timed.is_reported, true) {
            (budget.on_stuck)();
        }
    }
}
