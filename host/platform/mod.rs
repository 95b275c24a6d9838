//! What hotcart needs from the system under it: a clock, storage for the player's files, and background work.
//!
//! The layers from here up to `shell` reach these only through a [`Platform`]. So a system with no threads or files can
//! supply its own, and a test can move time by hand.

mod clock;
mod storage;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod terminal;
mod workers;

use std::sync::Arc;

pub use clock::{Clock, StartTime};
pub use storage::Storage;
pub(crate) use workers::Job;
pub use workers::Workers;

/// One system's services. The default is the real clock, the disk and threads, with no window.
#[derive(Clone)]
pub struct Platform {
    pub clock: Arc<dyn Clock>,
    pub storage: Arc<dyn Storage>,
    pub workers: Arc<dyn Workers>,
    /// Whether someone is watching. If so, pictures are made before they are drawn, and a run keeps its past.
    pub has_window: bool,
}

impl Default for Platform {
    fn default() -> Platform {
        let clock = Arc::new(clock::SystemClock(std::time::Instant::now()));
        Platform { clock, storage: Arc::new(storage::Disk), workers: Arc::new(workers::Threads), has_window: false }
    }
}

impl std::fmt::Debug for Platform {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("Platform")
    }
}
