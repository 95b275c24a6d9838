//! The Rust tests, in one binary so that they link once.

mod audio;
mod cart;
mod commands;
#[cfg(feature = "desktop")]
mod desktop;
mod docs;
mod e2e;
mod games;
mod geom;
mod gfx;
mod gfx_images;
mod gfx_reference;
mod gfx_state;
mod harness;
mod input;
mod layout;
mod maps;
mod mutation;
mod pictures;
mod platform;
mod script;
mod shell;
mod svg;
mod text;
#[cfg(feature = "desktop")]
mod watcher;
