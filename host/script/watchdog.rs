//! The thread that times calls into script code.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::raw::Watch;
use crate::machine::limits::{LAST_RESORT, Ledger};

/// The most time in one call that is put down to the host's own slow work, such as decoding.
const EXCUSED: Duration = Duration::from_secs(10);

/// Called on the watchdog's thread when a script cannot be stopped.
pub type OnStuck = Box<dyn Fn() + Send>;

/// Watches until it is dropped.
pub struct Watchdog {
    _alive: Sender<()>,
}

impl Watchdog {
    pub fn start(watch: Arc<Watch>, ledger: Ledger, budget: Duration, on_stuck: OnStuck) -> std::io::Result<Watchdog> {
        let (alive, dropped) = mpsc::channel();
        let period = (budget / 16).clamp(Duration::from_millis(1), Duration::from_millis(100));
        thread::Builder::new().name("watchdog".into()).spawn(move || {
            let (mut watched, mut spent, mut excused, mut reported) = (None, Duration::ZERO, Duration::ZERO, false);
            let mut looked = Instant::now();
            while dropped.recv_timeout(period) == Err(RecvTimeoutError::Timeout) {
                // A long gap means that the whole process was suspended, which is not the script's doing.
                let gap = std::mem::replace(&mut looked, Instant::now()).elapsed().min(period * 2);
                match watch.entry() {
                    Some(entry) if watched == Some(entry) => {
                        let is_hosts = watch.is_excused() || ledger.is_decoding();
                        *(if is_hosts && excused < EXCUSED { &mut excused } else { &mut spent }) += gap;
                        if spent >= budget {
                            watch.interrupt(entry);
                        }
                        if spent >= budget.saturating_add(LAST_RESORT) && !std::mem::replace(&mut reported, true) {
                            on_stuck();
                        }
                    }
                    entry => (watched, spent, excused, reported) = (entry, Duration::ZERO, Duration::ZERO, false),
                }
            }
        })?;
        Ok(Watchdog { _alive: alive })
    }
}
