//! The window, speaker, pads and watcher: the only users of the device crates.

mod display;
mod fullscreen;
mod gpu;
pub mod keys;
pub mod pacer;
mod pad_axes;
mod pads;
mod presenter;
pub mod speaker;
pub mod watcher;
mod window;

pub use display::Display;
pub use presenter::Renderer;

pub use crate::shell::seats;
