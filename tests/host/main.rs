//! The Rust tests, in one binary so that they link once.

mod cart;
mod gfx_reference;
mod layout;
mod pictures;
#[cfg(feature = "desktop")]
mod watcher;
mod audio;
