//! Handles: userdata that hold only an index into a table of the host's.
//!
//! They have no finalizer, so one that a script can reach is always whole. The host learns which have gone by asking
//! the [`Collector`], after each of its cycles.

use super::slot::Table;
use super::stack::{Registry, Stack};

/// The entry of `Registry::Handles` that holds an object which nothing else does, and so goes at each cycle.
const SENTINEL: i64 = 0;

/// Pushes the userdata for `index`: the same one for as long as Lua holds it. The index must not be 0.
pub fn push(stack: &mut Stack, index: u64, kind: &str) {
    let handles = stack.registry(Registry::Handles);
    if stack.item(handles, index as i64).is_none() {
        let (metatables, kind) = (stack.registry(Registry::Metatables), stack.push_bytes(kind.as_bytes()));
        let metatable = stack.get(metatables, kind.slot()).and_then(|metatable| metatable.as_table());
        let handle = stack.new_handle(index);
        stack.set_metatable(handle, metatable.expect("each kind of handle has been declared"));
        stack.set_item(handles, index as i64, handle);
    }
}

/// Lua's garbage collector, as the owner of the handles sees it.
pub struct Collector<'s, 'a> {
    stack: &'s mut Stack<'a>,
    handles: Table<'a>,
}

impl Collector<'_, '_> {
    pub(super) fn with<T>(stack: &mut Stack, work: impl FnOnce(&mut Collector) -> T) -> T {
        stack.scope(|stack| work(&mut Collector { handles: stack.registry(Registry::Handles), stack }))
    }

    /// Whether a cycle has ended since this last said so.
    pub fn has_run(&mut self) -> bool {
        let has_run = !self.holds(SENTINEL as u64);
        if has_run {
            self.stack.scope(|stack| {
                let sentinel = stack.new_table(0, 0).slot();
                stack.set_item(self.handles, SENTINEL, sentinel);
            });
        }
        has_run
    }

    /// Whether Lua may still have a handle with this index.
    pub fn holds(&mut self, index: u64) -> bool {
        self.stack.scope(|stack| stack.item(self.handles, index as i64).is_some())
    }

    pub fn run(&mut self) {
        self.stack.collect_garbage(None);
    }

    /// Hurries the collector as if Lua had allocated `bytes`, which a handle stands for.
    pub fn count(&mut self, bytes: usize) {
        if let Ok(kibibytes @ 1..) = (bytes >> 10).try_into() {
            self.stack.collect_garbage(Some(kibibytes));
        }
    }
}
