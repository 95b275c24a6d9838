//! What Lua's callbacks into Rust share, and the allocator's rules on when memory is refused.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::ptr;
use std::sync::Arc;

use mlua::ffi::{self, lua_State};
use rustc_hash::FxHashMap;

use super::heap::{Heap, Refusal};
use super::hook::{self, Watch};
use super::marks::MarkLists;
use super::observer::Observer;
use super::watchdog::Watchdog;
use super::{OnLine, Options};

/// One VM's state outside its heap. It stays at one address, which Lua keeps in front of each coroutine.
pub struct Context {
    pub heap: RefCell<Heap>,
    heap_bytes: usize,
    /// The most that the heap may own now: `heap_bytes` while a script runs, and otherwise any amount.
    limit_bytes: Cell<usize>,
    /// Whether Rust frames that own values are above Lua's latest protected call. Lua must not jump over those, so it
    /// is then refused no memory.
    pub is_in_rust: Cell<bool>,
    /// The latest refusal, or in Rust what would have been one.
    pub refusal: Cell<Option<Refusal>>,
    /// The `&mut H` of the call that is under way.
    pub host: Cell<*mut ()>,
    pub watch: Arc<Watch>,
    /// Where there are no threads, the hook does the watchdog's work.
    pub watchdog: Option<RefCell<Watchdog>>,
    pub on_line: Option<OnLine>,
    pub observer: Observer,
    pub interruptible_chunk: String,
    pub overrun_text: String,
    /// The error that stopped the present entry for running too long.
    pub overrun: RefCell<Option<String>>,
    /// Where in a script memory last ran out, and why.
    pub memory_error: RefCell<Option<(String, Refusal)>>,
    /// How far into its block the address of a userdata lies.
    pub userdata_offset: Cell<usize>,
    /// An order for the standard functions, by address.
    pub built_in_ranks: RefCell<FxHashMap<usize, u32>>,
    /// Whether `next` has left anything in `Registry::Walks`.
    pub has_walks: Cell<bool>,
    pub marks: RefCell<MarkLists>,
}

impl Context {
    pub fn new(options: Options, watch: Arc<Watch>, watchdog: Option<Watchdog>, overrun_text: String) -> Context {
        Context {
            heap: Heap::new(options.stress.is_none()).into(),
            heap_bytes: options.heap_bytes,
            limit_bytes: usize::MAX.into(),
            is_in_rust: true.into(),
            refusal: None.into(),
            host: ptr::null_mut::<()>().into(),
            watch,
            watchdog: watchdog.map(RefCell::new),
            on_line: options.on_line,
            observer: Observer::default(),
            interruptible_chunk: format!("{} {}", hook::HOST_CHUNK, options.interruptible_module),
            overrun_text,
            overrun: None.into(),
            memory_error: None.into(),
            userdata_offset: 0.into(),
            built_in_ranks: RefCell::default(),
            has_walks: false.into(),
            marks: RefCell::default(),
        }
    }

    /// # Safety
    /// `state` belongs to a [`Vm`](super::Vm) that outlives `'a`.
    #[inline]
    pub unsafe fn of<'a>(state: *mut lua_State) -> &'a Context {
        // SAFETY: `Vm::new` wrote the reference in the space before the state, and Lua copies it to each coroutine.
        unsafe { state.cast::<&Context>().wrapping_byte_sub(ffi::LUA_EXTRASPACE).read() }
    }

    pub fn set_limited(&self, is_limited: bool) {
        self.limit_bytes.set(if is_limited { self.heap_bytes } else { usize::MAX });
    }

    /// Whether the heap is within the limit that applies now.
    pub fn fits(&self) -> bool {
        self.heap.borrow_mut().make_room(0, self.limit_bytes.get()).is_ok()
    }

    /// Stops or resumes the count of the script's time. Returns the setting before.
    pub fn pause_budget(&self, is_paused: bool) -> bool {
        self.look_at_clock();
        self.watch.pause(is_paused)
    }

    pub fn look_at_clock(&self) {
        if let Some(watchdog) = &self.watchdog {
            watchdog.borrow_mut().look();
        }
    }

    /// The message for a refusal.
    pub fn describe(&self, refusal: Refusal) -> String {
        match refusal {
            Refusal::Limit => format!("the Lua heap would pass its limit of {} MiB", self.heap_bytes >> 20),
            Refusal::System => "the system has no more memory for the Lua heap".into(),
        }
    }

    #[cold]
    fn after_refusal(&self, refusal: Refusal, bytes: usize) -> *mut u8 {
        self.refusal.set(Some(refusal));
        if !self.is_in_rust.get() {
            return ptr::null_mut();
        }
        // With nothing left in the system, this ends the process as any of Rust's own allocations would.
        let block = self.heap.borrow_mut().take(bytes, usize::MAX);
        block.unwrap_or_else(|_| std::alloc::handle_alloc_error(std::alloc::Layout::new::<u8>()))
    }
}

/// Lua's `lua_Alloc`.
///
/// # Safety
/// `context` points to a live [`Context`], and `old` is null or one of its heap's blocks, of `old_bytes`.
pub unsafe extern "C" fn allocate(
    context: *mut c_void,
    old: *mut c_void,
    old_bytes: usize,
    bytes: usize,
) -> *mut c_void {
    // SAFETY: the caller's promise.
    let (context, old) = (unsafe { &*context.cast::<Context>() }, old.cast::<u8>());
    let mut new = ptr::null_mut();
    if bytes > 0 {
        let taken = context.heap.borrow_mut().take(bytes, context.limit_bytes.get());
        new = taken.unwrap_or_else(|refusal| context.after_refusal(refusal, bytes));
        if new.is_null() || old.is_null() {
            return new.cast();
        }
        // SAFETY: they are different blocks, and each is at least this long.
        unsafe { ptr::copy_nonoverlapping(old, new, bytes.min(old_bytes)) };
    }
    if !old.is_null() {
        context.watch.wait_while_arming();
        // SAFETY: the caller's promise, and Lua does not use a block that it has freed or moved.
        unsafe { context.heap.borrow_mut().give_back(old, old_bytes) };
    }
    new.cast()
}

/// The context of a Lua, if it is a `Vm`'s. `config.h` calls the next two functions for every Lua in the process.
///
/// # Safety
/// `state` is alive.
unsafe fn context_if_ours<'a>(state: *mut lua_State) -> Option<&'a Context> {
    // SAFETY: the caller's promise.
    let allocator = unsafe { ffi::lua_getallocf(state, ptr::null_mut()) };
    // SAFETY: only a `Vm` uses this allocator.
    ptr::fn_addr_eq(allocator, ALLOCATE).then(|| unsafe { Context::of(state) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hotcart_free_thread(state: *mut lua_State, freed: *mut lua_State) {
    // SAFETY: Lua passes a live state.
    let Some(context) = (unsafe { context_if_ours(state) }) else { return };
    // SAFETY: `state` is running the collector.
    unsafe { context.watch.forget(freed, state) };
}

/// Notes the line at which memory ran out, just before the jump.
#[unsafe(no_mangle)]
unsafe extern "C" fn hotcart_out_of_memory(state: *mut lua_State) {
    // SAFETY: Lua passes a live state.
    let Some(context) = (unsafe { context_if_ours(state) }) else { return };
    // With no refusal, this is the same error on its way out of a coroutine.
    if let Some(refusal) = context.refusal.take() {
        // SAFETY: `state` is running, and Lua leaves its frames whole until it has jumped.
        let position = unsafe { hook::script_position(state) };
        context.memory_error.replace(Some((position, refusal)));
    }
}

/// The one address of [`allocate`], of which the compiler could otherwise make several.
pub static ALLOCATE: ffi::lua_Alloc = allocate;

/// Lua's `^`. The result is correctly rounded, and so the same on every system.
#[unsafe(no_mangle)]
pub extern "C" fn hotcart_pow(x: f64, y: f64) -> f64 {
    if y == 2.0 { x * x } else { pxfm::f_pow(x, y) }
}
