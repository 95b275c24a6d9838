//! The window, speaker, pads and watcher: the only users of the device crates.
pub mod speaker;

pub mod watcher;
