//! What the debug hook does while a script is traced, profiled or watched for calls. At other times none of it runs.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::c_int;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use mlua::ffi::{self, lua_Debug, lua_State};
use rustc_hash::FxHashMap;

use super::context::Context;
use super::hook::{self, Frame};
use super::stack::{Registry, Stack};
use crate::platform::Clock;

/// How much of a script's time one sample stands for, at the least.
const SAMPLE_PERIOD: Duration = Duration::from_micros(20);
/// The instructions between two looks at the clock. It is a prime, so that it does not keep step with a loop.
const SAMPLE_INSTRUCTIONS: c_int = 53;
const DEEPEST_SAMPLED_FRAME: c_int = 100;

/// A line of a script, in the function that starts on `function_line`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: String,
    pub function_line: u32,
    pub line: u32,
}

/// Where a script's time went.
#[derive(Clone, Debug, Default)]
pub struct Samples {
    /// By the script's frames, outermost first, and the binding that they were in.
    pub times: BTreeMap<(Vec<Place>, Option<&'static str>), Duration>,
    /// How often each binding was called.
    pub calls: FxHashMap<&'static str, u64>,
}

struct Sampler {
    clock: Arc<dyn Clock>,
    last_look: Duration,
    samples: Samples,
}

/// A trace numbers its steps from 1. A step is the start of a script's line, or the return from any function.
struct Trace {
    steps: u64,
    /// The tracer is called at both ends of this, and once in each `stride` between.
    wanted: RangeInclusive<u64>,
    stride: u64,
    is_in_tracer: bool,
}

impl Trace {
    /// The place within each stride varies, or it could keep step with a loop and see only one of its lines.
    fn wants_step(&self) -> bool {
        let (step, wanted) = (self.steps, &self.wanted);
        let place = (step / self.stride).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(24) % self.stride;
        step == *wanted.start() || step == *wanted.end() || wanted.contains(&step) && step % self.stride == place
    }
}

#[derive(Default)]
pub struct Observer {
    /// The hook's events that are needed now.
    events: Cell<c_int>,
    trace: RefCell<Option<Trace>>,
    sampler: RefCell<Option<Sampler>>,
    /// While calls are watched, whether a script's function has been called.
    has_called: Cell<Option<bool>>,
    /// Time that no sample stands for yet. It outlasts a sampler, or a very short call would never be sampled.
    unsampled: Cell<Duration>,
    /// The name of each binding that scripts can call, by its function's address.
    pub bindings: RefCell<FxHashMap<usize, &'static str>>,
}

impl Observer {
    #[inline]
    pub fn events(&self) -> c_int {
        self.events.get()
    }

    /// How many instructions it wants between two count events, if it wants any.
    pub fn instructions(&self) -> Option<c_int> {
        (self.events() & ffi::LUA_MASKCOUNT != 0).then_some(SAMPLE_INSTRUCTIONS)
    }

    fn update_events(&self) {
        let tracing = if self.trace.borrow().is_some() { ffi::LUA_MASKLINE | ffi::LUA_MASKRET } else { 0 };
        let sampled_events = ffi::LUA_MASKCALL | ffi::LUA_MASKRET | ffi::LUA_MASKCOUNT;
        let calls = if self.has_called.get().is_some() { ffi::LUA_MASKCALL } else { 0 };
        self.events.set(tracing | calls | if self.sampler.borrow().is_some() { sampled_events } else { 0 });
    }

    pub fn start_trace(&self, wanted: RangeInclusive<u64>, stride: u64) {
        self.trace.replace(Some(Trace { steps: 0, wanted, stride: stride.max(1), is_in_tracer: false }));
        self.update_events();
    }

    /// Returns how many steps there were.
    pub fn stop_trace(&self) -> u64 {
        let trace = self.trace.take();
        self.update_events();
        trace.map_or(0, |trace| trace.steps)
    }

    /// Starts or stops watching for calls of scripts' functions, and says whether there has been one.
    pub fn watch_calls(&self, is_watching: bool) -> bool {
        let has_called = self.has_called.replace(is_watching.then_some(false));
        self.update_events();
        has_called == Some(true)
    }

    pub fn start_sampling(&self, clock: Arc<dyn Clock>) {
        self.sampler.replace(Some(Sampler { clock, last_look: Duration::ZERO, samples: Samples::default() }));
        self.update_events();
    }

    pub fn stop_sampling(&self) -> Samples {
        let sampler = self.sampler.take();
        self.update_events();
        sampler.map(|sampler| sampler.samples).unwrap_or_default()
    }

    /// The time between two entries is not the script's.
    pub fn begin_entry(&self) {
        if let Some(sampler) = &mut *self.sampler.borrow_mut() {
            sampler.last_look = sampler.clock.now();
        }
    }
}

/// # Safety
/// `state` is running the hook for `event`, which has been filled in with `S`.
pub unsafe fn observe(state: *mut lua_State, context: &Context, event: &mut lua_Debug) {
    if context.watch.entry().is_some() {
        // The code that the host has just compiled is neither in a file nor inside a function.
        let is_scripts = Frame(event).file().is_some() || event.linedefined > 0 && !Frame(event).is_hosts();
        context.observer.has_called.update(|has_called| has_called.map(|has_called| has_called || is_scripts));
        // SAFETY: the caller's promise.
        unsafe { sample(state, &context.observer, event) };
        // SAFETY: the caller's promise.
        unsafe { trace(state, context, event) };
    }
}

/// # Safety
/// As for [`observe`].
unsafe fn trace(state: *mut lua_State, context: &Context, event: &lua_Debug) {
    let is_return = event.event == ffi::LUA_HOOKRET;
    let is_step = is_return || event.event == ffi::LUA_HOOKLINE && !Frame(event).is_hosts();
    let step = {
        let mut trace = context.observer.trace.borrow_mut();
        let Some(trace) = trace.as_mut().filter(|trace| is_step && !trace.is_in_tracer) else { return };
        trace.steps += 1;
        if !trace.wants_step() {
            return;
        }
        trace.is_in_tracer = true;
        trace.steps
    };
    context.is_in_rust.set(true);
    // SAFETY: Lua gives a hook this many slots, and `is_in_rust` is set.
    unsafe { Stack::new(state, ffi::LUA_MINSTACK) }.scope(|stack| {
        // If the tracer fails, as it can on a full heap, it has only missed a step.
        _ = stack.call(|stack| {
            stack.push_registry(Registry::Tracer);
            stack.push_integer(step as i64);
            stack.push_boolean(is_return);
            Ok(())
        });
    });
    context.is_in_rust.set(false);
    if let Some(trace) = &mut *context.observer.trace.borrow_mut() {
        trace.is_in_tracer = false;
    }
}

/// Charges the time since the last look to what was running: the binding that is returning, or else the script's line.
///
/// # Safety
/// As for [`observe`].
unsafe fn sample(state: *mut lua_State, observer: &Observer, event: &mut lua_Debug) {
    let mut sampler = observer.sampler.borrow_mut();
    let Some(sampler) = sampler.as_mut() else { return };
    let mut binding = None;
    if event.event != ffi::LUA_HOOKCOUNT {
        if Frame(event).source() != b"=[C]" {
            return;
        }
        // SAFETY: the caller's promise, and a hook has room for the function that this pushes.
        unsafe { ffi::lua_getinfo(state, c"f".as_ptr(), event) };
        // SAFETY: the function is on the top.
        let address = unsafe { ffi::lua_topointer(state, -1) }.addr();
        // SAFETY: it is still there.
        unsafe { ffi::lua_pop(state, 1) };
        match (observer.bindings.borrow().get(&address), event.event == ffi::LUA_HOOKRET) {
            (Some(&name), true) => binding = Some(name),
            (Some(&name), false) => *sampler.samples.calls.entry(name).or_default() += 1,
            (None, true) => {}
            (None, false) => return,
        }
    }
    let now = sampler.clock.now();
    observer.unsampled.set(observer.unsampled.get() + now.saturating_sub(sampler.last_look));
    sampler.last_look = now;
    if observer.unsampled.get() < SAMPLE_PERIOD {
        return;
    }
    let mut places = Vec::new();
    let note = |Frame(record): Frame| {
        if let Some(file) = Frame(record).file() {
            let (function_line, line) = (record.linedefined as u32, record.currentline as u32);
            places.push(Place { file: String::from_utf8_lossy(file).into(), function_line, line });
        }
        None::<()>
    };
    // SAFETY: `state` is running.
    unsafe { hook::find_frame(state, DEEPEST_SAMPLED_FRAME, false, note) };
    places.reverse();
    *sampler.samples.times.entry((places, binding)).or_default() += observer.unsampled.take();
    sampler.last_look = sampler.clock.now();
}
