//! Lua behind safe types: a limited heap, a time budget, ordered keys, calls each way, and snapshots.
//!
//! It knows nothing of games. `stack.rs` and `slot.rs` wrap the C API, one operation at a time, and the rest is written
//! on those. `call.rs` says how errors cross between Rust and Lua.

mod args;
mod call;
mod contents;
mod context;
mod copy;
mod handles;
mod heap;
mod hook;
mod keys;
mod marks;
mod observer;
mod order;
mod packs;
mod primitives;
mod rank;
mod resume;
mod slot;
mod sort;
mod stack;
mod state;
mod stock;
mod tables;
mod watchdog;

pub use args::{Arg, Args};
pub use context::hotcart_pow as pow;
pub use handles::Collector;
pub use observer::{Place, Samples};
pub use order::ANY_KEY;
pub use state::{Snapshot, Vm};
pub use watchdog::{Budget, OnStuck};

use crate::machine::value::Value;

/// Told of each line that runs, with the name of its file.
pub type OnLine = Box<dyn Fn(&[u8], u32)>;

/// How a [`Vm`] behaves.
pub struct Options {
    /// The most memory that the heap may own while a script runs.
    pub heap_bytes: usize,
    pub on_line: Option<OnLine>,
    /// The one module of the host's Lua that the budget may interrupt.
    pub interruptible_module: &'static str,
    /// Keeps the collector running at this speed, and takes each block from the system, so that a misuse of memory
    /// shows. The speed is Lua's step multiplier, from 4 to 1000.
    pub stress: Option<i32>,
}

/// A Rust function that Lua can call, on a host of type `H`.
pub trait Binding<H>: 'static {
    /// Its key in `native.bindings`, or with the prefix `native.`, in `native`. It is also put before each error.
    fn name(&self) -> &str;

    /// Whether its first argument is `self`.
    fn is_method(&self) -> bool {
        false
    }

    fn call(&self, host: &mut H, args: &Args) -> Outcome;
}

/// What a binding returns. The script's position and the function's name are put before an error.
pub type Outcome = Result<Reply, String>;

/// The results of a binding.
#[derive(Clone)]
pub enum Reply {
    Nothing,
    One(Value),
    Many(Vec<Value>),
    /// An index other than 0 into a table of the host's, and a kind that has been declared.
    Handle {
        index: u64,
        kind: &'static str,
    },
    /// What the first gives, and then one value more.
    Then(Box<Reply>, Value),
    /// One list of whole numbers.
    Integers(Vec<i64>),
}

/// A Lua with the whole standard library, for specs. They are the developer's own programs, and are not sandboxed.
#[allow(unsafe_code)]
pub fn trusted_lua() -> mlua::Lua {
    // SAFETY: `debug` and native modules can break Lua's invariants only if the spec sets out to.
    unsafe { mlua::Lua::unsafe_new() }
}
