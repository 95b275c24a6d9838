//! Which binding a game is inside, so that the last resort can say what could not be interrupted.

use std::cell::RefCell;
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Function, REGISTRY};

thread_local! {
    static STUCK_IN: RefCell<Option<&'static str>> = const { RefCell::new(None) };
}

/// The address of the running [`Function`], or 0. Clones share it.
#[derive(Clone, Default)]
pub struct Activity(Arc<AtomicUsize>);

impl Activity {
    #[inline]
    pub(super) fn set(&self, function: Option<&Function>) {
        self.0.store(function.map_or(0, |function| ptr::from_ref(function).addr()), Ordering::Relaxed);
    }

    /// Makes the running binding the one that [`stuck_cause`] names on this thread.
    pub fn blame(&self) {
        let address = self.0.load(Ordering::Relaxed);
        let mut functions = REGISTRY.iter().flat_map(|table| table.functions);
        STUCK_IN.set(functions.find(|function| ptr::from_ref(*function).addr() == address).map(|found| found.name));
    }
}

/// For a callback that is given a stuck game: where that game is, as the end of a sentence.
pub fn stuck_cause() -> String {
    match STUCK_IN.take() {
        Some(name) => format!("in {name}, which cannot be interrupted; give it less to do in one call"),
        None => {
            "in Lua's own library or in a reload, which cannot be interrupted; the usual cause is a string pattern \
                 that backtracks without end"
                .into()
        }
    }
}
