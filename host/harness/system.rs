//! The threads and files that testing needs.

use std::path::{Path, PathBuf};
use std::thread;

use crate::machine::limits;

/// How many threads can run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work` on each of several threads, and `meanwhile` on this one.
pub(super) fn on_threads(threads: usize, work: impl FnOnce() + Send + Clone, meanwhile: impl FnOnce()) {
    // Lua nests up to 200 C calls, in a spec and again in its game.
    const STACK_BYTES: usize = 16 * limits::MIB;
    thread::scope(|scope| {
        for work in std::iter::repeat_n(work, threads.max(1)) {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).expect("a thread should start");
        }
        meanwhile();
    });
}

/// A path as short as it can be made by starting from the present folder.
pub(crate) fn shorten(path: &Path) -> PathBuf {
    let here = Path::new(".").canonicalize().unwrap_or_default();
    path.strip_prefix(here).or_else(|_| path.strip_prefix(".")).unwrap_or(path).into()
}
