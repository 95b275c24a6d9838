//! Real time. A game never sees it, except as the date on which its run started.

use std::time::{Duration, Instant};

/// A source of real time.
pub trait Clock: Send + Sync {
    /// The time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;

    /// The date and the time zone.
    fn date(&self) -> StartTime {
        StartTime::now()
    }
}

pub struct SystemClock(pub Instant);

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}

/// When a run started, which `os.time` and `os.date` count from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StartTime {
    pub unix_seconds: i64,
    pub utc_offset_seconds: i32,
}

impl StartTime {
    /// The present, in the local time zone.
    pub fn now() -> StartTime {
        let now = chrono::Local::now();
        StartTime { unix_seconds: now.timestamp(), utc_offset_seconds: now.offset().local_minus_utc() }
    }
}

/// The start of 2000 in UTC, so that headless runs agree.
impl Default for StartTime {
    fn default() -> StartTime {
        StartTime { unix_seconds: 946_684_800, utc_offset_seconds: 0 }
    }
}
