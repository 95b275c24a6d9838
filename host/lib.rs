//! A host for small games written in Lua.
//!
//! Start with [`harness`] to drive a game from Rust. The other modules are the layers that it
//! stands on, and each imports only from those listed after it: [`cli`], `desktop` and
//! [`harness`], [`shell`], [`session`], [`script`], [`cart`], [`machine`], [`platform`].

pub mod cart;
pub mod cli;
#[cfg(feature = "desktop")]
pub mod desktop;
pub mod harness;
pub mod machine;
pub mod platform;
mod released;
pub mod script;
pub mod session;
pub mod shell;
