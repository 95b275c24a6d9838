//! A host for small games written in Lua.
//!
//! Start with [`harness`] to drive a game from Rust. The other modules are the layers that it
//! stands on, and each imports only from those listed after it: [`cli`], `desktop`, `web` and
//! [`harness`], [`shell`], [`session`], [`script`], [`cart`], [`machine`], [`platform`].
// A browser has no command line and no harness, and so no use for what only those call.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

pub mod cart;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
#[cfg(feature = "desktop")]
pub mod desktop;
#[cfg(not(target_family = "wasm"))]
pub mod harness;
pub mod machine;
pub mod platform;
mod released;
pub mod script;
pub mod session;
pub mod shell;
#[doc(hidden)]
pub mod web;
