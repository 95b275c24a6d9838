//! Everything that touches Lua's C API, behind safe types.
//!
//! Lua reports errors with `longjmp`, which must never cross a Rust frame that owns something. Host
//! code therefore uses only calls that cannot raise: raw table access, checked stack growth, and
//! allocations, which the heap never refuses while host code runs. An error is raised in one place,
//! after the Rust frames have returned.
#![allow(unsafe_code)]

mod args;
mod call;
mod copy;
mod heap;
mod hook;
mod order;
mod primitives;
mod slots;
mod vm;

pub use args::{Arg, Args};
pub use hook::Watch;
pub use vm::Vm;

/// A Lua with the whole standard library, for specs. They are the developer's own programs, and are not sandboxed.
pub fn trusted_lua() -> mlua::Lua {
    // SAFETY: `debug` and native modules can break Lua's invariants only if the spec sets out to.
    unsafe { mlua::Lua::unsafe_new() }
}
