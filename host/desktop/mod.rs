//! The window, speaker, pads and watcher: the only users of the device crates.

mod gpu;
pub mod keys;
pub mod pacer;
mod pads;
mod presenter;
pub mod speaker;
pub mod watcher;
mod window;

pub use presenter::Renderer;
pub use window::Display;

pub use crate::shell::seats;
