//! The Rust tests, in one binary so that they link once.

mod audio;
mod cart;
mod commands;
mod docs;
mod games;
mod geom;
mod gfx;
mod gfx_images;
mod gfx_reference;
mod harness;
mod input;
mod layout;
mod pictures;
mod script;
#[cfg(feature = "desktop")]
mod watcher;
