//! The debug hook, which stops a script that has run out of time and reports what runs.
//!
//! A standing count hook would halve Lua's speed, so where there are threads there is none: the watchdog has one armed
//! only once the budget is spent. From then on every instruction of script code raises the same error, so no `pcall`
//! can carry on.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::{CStr, c_int};
use std::ptr;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64};
use std::sync::{Mutex, PoisonError};

use mlua::ffi::{self, lua_Debug, lua_State};

use super::context::Context;
use super::observer;

/// How the chunk names of the host's own Lua start.
pub const HOST_CHUNK: &str = "=[host]";
/// With no threads, the instructions between two looks at the clock.
const POLL_INSTRUCTIONS: c_int = 10_000;

thread_local! {
    /// The watch of the VM that is running on this thread, if one is.
    static ACTIVE: Cell<*const Watch> = const { Cell::new(ptr::null()) };
}

/// What the VM's thread and the watchdog share.
#[derive(Default)]
pub struct Watch {
    /// How many entries into script code there have been.
    entries: AtomicU64,
    /// The number of the entry that is under way, or 0.
    entry: AtomicU64,
    /// The entry that has run out of time, or 0.
    expired: AtomicU64,
    /// Set while the host does slow work that is not the script's fault.
    is_paused: AtomicBool,
    /// The coroutine that is running. It is alive for as long as an entry is under way.
    running: AtomicPtr<lua_State>,
    /// Held by `interrupt`. An entry that has expired does not end meanwhile.
    arming: Mutex<()>,
    /// The VM's thread, if the watchdog is on another.
    #[cfg(unix)]
    thread: Option<usize>,
}

impl Watch {
    /// A watch for a VM on this thread.
    #[cfg(unix)]
    pub fn new(has_threads: bool) -> Watch {
        Watch { thread: has_threads.then(signal::listen), ..Watch::default() }
    }

    /// A watch for a VM on this thread.
    #[cfg(not(unix))]
    pub fn new(_has_threads: bool) -> Watch {
        Watch::default()
    }

    /// Runs `work`, during which the signal reaches this watch.
    pub fn while_active<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(*const Watch);
        impl Drop for Restore {
            fn drop(&mut self) {
                ACTIVE.set(self.0);
            }
        }
        let _outer = Restore(ACTIVE.replace(self));
        work()
    }

    /// The entry that is under way, if any.
    pub fn entry(&self) -> Option<u64> {
        Some(self.entry.load(SeqCst)).filter(|&entry| entry != 0)
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused.load(Relaxed)
    }

    /// Returns the setting before.
    pub fn pause(&self, is_paused: bool) -> bool {
        let before = self.is_paused();
        self.is_paused.store(is_paused, Relaxed);
        before
    }

    /// Begins an entry. Call `set_running` first.
    pub fn begin_entry(&self) {
        self.entries.store(self.entries.load(Relaxed) + 1, Relaxed);
        self.entry.store(self.entries.load(Relaxed), SeqCst);
    }

    pub fn end_entry(&self) {
        if self.entry.load(Relaxed) == 0 {
            return;
        }
        self.entry.store(0, SeqCst);
        if self.expired.load(SeqCst) != 0 {
            let _arming = self.arming.lock();
            self.expired.store(0, SeqCst);
        }
    }

    /// Stops `entry`, if it is still under way.
    ///
    /// Lua allows a hook to be set from a signal handler, and that is what Unix does. Elsewhere the watchdog's thread
    /// sets it, and one race remains: it marks each Lua frame, and if the VM has reused that frame for a `pcall` in the
    /// same instant, the mark lands on the saved place of a message handler.
    pub fn interrupt(&self, entry: u64) {
        let _arming = self.arming.lock();
        self.expired.store(entry, SeqCst);
        #[cfg(unix)]
        if let Some(thread) = self.thread.filter(|_| self.has_expired()) {
            // SAFETY: the thread is inside the entry, which cannot end while `arming` is held.
            return unsafe { signal::send(thread) };
        }
        self.arm_if_expired();
    }

    /// Holds back the freeing of memory while another thread may be walking Lua's frames.
    #[inline]
    pub fn wait_while_arming(&self) {
        if cfg!(not(unix)) && self.expired.load(SeqCst) != 0 {
            drop(self.arming.lock().unwrap_or_else(PoisonError::into_inner));
        }
    }

    fn has_expired(&self) -> bool {
        self.entry() == Some(self.expired.load(SeqCst))
    }

    fn arm_if_expired(&self) {
        if self.has_expired() {
            // SAFETY: an entry is under way, so `running` is alive. See `interrupt` for calls from another thread.
            unsafe { ffi::lua_sethook(self.running.load(SeqCst), Some(hook), ffi::LUA_MASKCOUNT, 1) };
        }
    }

    /// # Safety
    /// `thread` is a live coroutine of this VM. If Lua frees it, [`Watch::forget`] is called first.
    pub unsafe fn set_running(&self, thread: *mut lua_State) {
        // A signal needs no fence between this store and the load that follows, and another thread does.
        self.running.store(thread, if cfg!(unix) { Relaxed } else { SeqCst });
        self.arm_if_expired();
    }

    /// Lua is about to free a coroutine. An error can have left that named as running, in place of `running`.
    ///
    /// # Safety
    /// As for [`Watch::set_running`].
    pub unsafe fn forget(&self, freed: *mut lua_State, running: *mut lua_State) {
        if self.running.load(Relaxed) == freed {
            // SAFETY: the caller's promise.
            unsafe { self.set_running(running) };
        }
    }
}

/// The signal is `SIGURG`, which programs seldom use and ignore by default.
#[cfg(unix)]
mod signal {
    extern "C" fn on_signal(_: libc::c_int) {
        // SAFETY: `while_active` borrows the watch for as long as the pointer is there.
        if let Some(watch) = unsafe { super::ACTIVE.get().as_ref() } {
            watch.arm_if_expired();
        }
    }

    /// Makes this thread take the signal, and returns its id.
    pub fn listen() -> usize {
        // SAFETY: zeroes are an action with no flags and an empty mask.
        let mut action: libc::sigaction = unsafe { std::mem::zeroed() };
        (action.sa_sigaction, action.sa_flags) = (on_signal as *const () as usize, libc::SA_RESTART);
        // SAFETY: the mask is a valid set.
        unsafe { libc::sigaddset(&mut action.sa_mask, libc::SIGURG) };
        // SAFETY: the handler only reads atomics and calls `lua_sethook`, which is made for this.
        unsafe { libc::sigaction(libc::SIGURG, &action, std::ptr::null_mut()) };
        // SAFETY: the mask is a valid set.
        unsafe { libc::pthread_sigmask(libc::SIG_UNBLOCK, &action.sa_mask, std::ptr::null_mut()) };
        // SAFETY: it has no requirements.
        unsafe { libc::pthread_self() as usize }
    }

    /// # Safety
    /// `thread` came from `listen`, and has not ended.
    pub unsafe fn send(thread: usize) {
        // SAFETY: the caller's promise.
        unsafe { libc::pthread_kill(thread as libc::pthread_t, libc::SIGURG) };
    }
}

/// Sets the hook that a coroutine has while it is within its budget. New coroutines inherit it.
///
/// # Safety
/// `thread` is a live coroutine of the VM that has `context`.
pub unsafe fn disarm(thread: *mut lua_State, context: &Context) {
    let lines = if context.on_line.is_some() { ffi::LUA_MASKLINE } else { 0 };
    let counts = if context.watchdog.is_some() { ffi::LUA_MASKCOUNT } else { 0 };
    let (events, count) =
        (lines | counts | context.observer.events(), context.observer.instructions().unwrap_or(POLL_INSTRUCTIONS));
    // SAFETY: the caller's promise.
    let has_events = unsafe { ffi::lua_gethookmask(thread) } == events;
    // SAFETY: the caller's promise. Setting a hook walks every frame, so one that is right already is left alone.
    if !has_events || unsafe { ffi::lua_gethookcount(thread) } != count {
        // SAFETY: the caller's promise.
        unsafe { ffi::lua_sethook(thread, Some(hook), events, count) };
    }
}

unsafe extern "C-unwind" fn hook(state: *mut lua_State, event: *mut lua_Debug) {
    // SAFETY: only a VM's coroutines have this hook.
    let context = unsafe { Context::of(state) };
    // SAFETY: Lua passes the record of the running function.
    let event = unsafe { &mut *event };
    // SAFETY: the same record.
    unsafe { ffi::lua_getinfo(state, c"S".as_ptr(), event) };
    if context.observer.events() != 0 {
        // SAFETY: this is the hook, and the record's source has been filled in.
        unsafe { observer::observe(state, context, event) };
    }
    let frame = Frame(event);
    if let (ffi::LUA_HOOKLINE, Some(on_line), Some(file)) = (event.event, &context.on_line, frame.file()) {
        return on_line(file, event.currentline as u32);
    }
    let is_count = event.event == ffi::LUA_HOOKCOUNT;
    if is_count {
        context.look_at_clock();
    }
    if !context.watch.has_expired() {
        // SAFETY: it is running. Its hook may be left from an overrun, a trace or a profile.
        unsafe { disarm(state, context) };
    } else if is_count && (!frame.is_hosts() || frame.source() == context.interruptible_chunk.as_bytes()) {
        // SAFETY: it is running.
        let describe = || unsafe { script_position(state) } + &context.overrun_text;
        let message = context.overrun.borrow_mut().get_or_insert_with(describe).clone();
        // SAFETY: a hook has room on the stack, and this frame owns nothing but the message.
        unsafe { super::call::raise(state, context, message) };
    }
}

/// A record that `lua_getinfo` has filled in with `S`, for a function that is still alive.
pub struct Frame<'a>(pub &'a lua_Debug);

impl Frame<'_> {
    pub fn source(&self) -> &[u8] {
        // SAFETY: the function keeps its chunk's name alive.
        unsafe { std::slice::from_raw_parts(self.0.source.cast(), self.0.srclen) }
    }

    pub fn file(&self) -> Option<&[u8]> {
        self.source().strip_prefix(b"@")
    }

    pub fn is_hosts(&self) -> bool {
        self.source().starts_with(HOST_CHUNK.as_bytes())
    }
}

/// Reads the innermost frame that is a script's own and then its callers, as far as one of the host's, until `read`
/// gives something.
///
/// # Safety
/// `state` is the running coroutine.
unsafe fn script_frame<T>(state: *mut lua_State, read: impl FnMut(Frame) -> Option<T>) -> Option<T> {
    const DEEPEST_FRAME: c_int = 64;
    // SAFETY: the caller's promise.
    unsafe { find_frame(state, DEEPEST_FRAME, true, read) }
}

/// Reads the script's own frames among the innermost `levels`, until `read` gives something.
///
/// # Safety
/// `state` is the running coroutine.
pub unsafe fn find_frame<T>(
    state: *mut lua_State,
    levels: c_int,
    ends_at_host: bool,
    mut read: impl FnMut(Frame) -> Option<T>,
) -> Option<T> {
    // SAFETY: zeroes are a valid record.
    let (mut record, mut has_read): (lua_Debug, _) = (unsafe { std::mem::zeroed() }, false);
    for level in 0..levels {
        // SAFETY: the caller's promise.
        if unsafe { ffi::lua_getstack(state, level, &mut record) } == 0 {
            break;
        }
        // SAFETY: `lua_getstack` has just named a frame in the record.
        unsafe { ffi::lua_getinfo(state, c"Sl".as_ptr(), &mut record) };
        if Frame(&record).is_hosts() && has_read && ends_at_host {
            break;
        } else if record.currentline > 0 && !Frame(&record).is_hosts() {
            has_read = true;
            if let Some(found) = read(Frame(&record)) {
                return Some(found);
            }
        }
    }
    None
}

/// `file:line: ` for the script that called into the host, or nothing.
///
/// # Safety
/// `state` is the running coroutine.
pub unsafe fn script_position(state: *mut lua_State) -> String {
    let read = |frame: Frame| {
        let name = CStr::from_bytes_until_nul(bytemuck::cast_slice(&frame.0.short_src)).unwrap_or_default();
        Some(format!("{}:{}: ", name.to_string_lossy(), frame.0.currentline))
    };
    // SAFETY: the caller's promise.
    unsafe { script_frame(state, read) }.unwrap_or_default()
}

/// Visits the file and line of that script, and then of its callers, while `visit` returns true.
///
/// # Safety
/// `state` is the running coroutine.
pub unsafe fn script_lines(state: *mut lua_State, mut visit: impl FnMut(&[u8], usize) -> bool) {
    let read = |frame: Frame| (!visit(frame.file().unwrap_or_default(), frame.0.currentline as usize)).then_some(());
    // SAFETY: the caller's promise.
    unsafe { script_frame(state, read) };
}
