//! The Rust tests, in one binary so that they link once.

mod cart;
mod layout;
#[cfg(feature = "desktop")]
mod watcher;
