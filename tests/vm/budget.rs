//! Stopping a script that runs away.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use crate::{Clock, Lua, Platform, Setup, Workers};

/// Moves on a millisecond each time that it is read.
#[derive(Default)]
struct Stepping(AtomicU32);

impl Clock for Stepping {
    fn now(&self) -> Duration {
        Duration::from_millis(self.0.fetch_add(1, Ordering::Relaxed).into())
    }
}

struct NoThreads;

impl Workers for NoThreads {
    fn start(&self, name: &str, _: Duration, _: Box<dyn FnOnce() + Send>) {
        panic!("the VM started {name}");
    }

    fn are_threads(&self) -> bool {
        false
    }
}

fn without_threads() -> Lua {
    let platform =
        Platform { clock: Arc::new(Stepping::default()), workers: Arc::new(NoThreads), ..Platform::default() };
    Lua::with(Setup { budget: Duration::from_millis(20), platform, ..Setup::default() })
}

#[test]
fn a_loop_is_stopped_whatever_it_hides_in() {
    let with_threads = || Lua::with(Setup { budget: Duration::from_millis(20), ..Setup::default() });
    for start in [with_threads, without_threads] {
        for code in [
            "while true do end",
            "while true do pcall(function() while true do end end) end",
            "while true do local _ = pairs({ a = {} }), echo({ 1 }) end",
            "local c = coroutine.create(function() while true do end end) native.set_running(c) error(select(2, coroutine.resume(c)), 0)",
        ] {
            assert_eq!(start().error_of(code), "script.lua:1: stopped after running for 0.02 s (an endless loop?)");
        }
    }
}

#[test]
fn a_loop_is_stopped_after_a_coroutine_that_was_left_named_as_running_has_been_freed() {
    let mut lua = Lua::with(Setup { budget: Duration::from_millis(200), ..Setup::default() });
    let error = lua.error_of("native.set_running(coroutine.create(print)) collectgarbage() while true do end");
    assert!(error.starts_with("script.lua:1: "), "{error}");
}

#[test]
fn each_entry_has_a_budget_of_its_own_and_paused_time_is_left_out() {
    // A look at the clock comes every 10,000 instructions, and a turn of this loop is one.
    let mut lua = without_threads();
    assert!(lua.error_of("for _ = 1, 300000 do end").contains("stopped"));
    (0..10).for_each(|_| drop(lua.run("for _ = 1, 100000 do end")));
    lua.run("pause(true) for _ = 1, 300000 do end pause(false)");
}
