//! The debug hook, which stops a script that has run out of time and records line coverage.
//!
//! A standing count hook would halve Lua's speed, so there is none: the watchdog's thread arms one
//! only once the budget is spent. From then on every instruction of script code raises the same
//! error, so no `pcall` can carry on.

use std::ffi::{CStr, c_int};
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::atomic::Ordering::{Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64};
use std::sync::{Mutex, PoisonError};

use mlua::ffi::{self, lua_Debug, lua_State};

use super::vm::context;

/// How the chunk names of the host's own Lua start.
const HOST_SOURCE: &[u8] = b"=[host";
/// The one host chunk that may be interrupted, as its loops run for as long as a script asks.
const LIBRARY_SOURCE: &[u8] = b"=[host] library";

/// What the game's thread and the watchdog's share.
#[derive(Default)]
pub struct Watch {
    /// A number for the call into script code that is under way, or 0.
    entry: AtomicU64,
    /// The entry that has run out of time, or 0.
    expired: AtomicU64,
    /// Set while the host does slow work that is not the script's fault.
    excused: AtomicBool,
    /// The coroutine that is running. The registry keeps it alive.
    running: AtomicPtr<lua_State>,
    arming: Mutex<()>,
}

impl Watch {
    /// The call that is under way, if any.
    pub fn entry(&self) -> Option<u64> {
        Some(self.entry.load(SeqCst)).filter(|&entry| entry != 0)
    }

    pub fn is_excused(&self) -> bool {
        self.excused.load(Relaxed)
    }

    /// Stops the call `entry`, if it is still under way. This is for the watchdog's thread.
    pub fn interrupt(&self, entry: u64) {
        let _arming = self.arming.lock();
        self.expired.store(entry, SeqCst);
        let running = self.running.load(SeqCst);
        if self.entry() == Some(entry) && !running.is_null() {
            // SAFETY: Lua allows `lua_sethook` to be called asynchronously. It walks the coroutine's
            // frames, and none can be freed meanwhile: see `wait_while_arming`.
            unsafe { arm(running) };
        }
    }

    /// Holds back the freeing of memory while `interrupt` may be looking at it.
    #[inline]
    pub(super) fn wait_while_arming(&self) {
        if self.expired.load(SeqCst) != 0 {
            drop(self.arming.lock().unwrap_or_else(PoisonError::into_inner));
        }
    }

    pub(super) fn set_entry(&self, entry: u64) {
        self.entry.store(entry, Release);
        if self.expired.load(Relaxed) != 0 {
            let _arming = self.arming.lock();
            self.expired.store(0, SeqCst);
        }
    }

    /// Returns the setting before.
    pub(super) fn excuse(&self, excused: bool) -> bool {
        let before = self.is_excused();
        self.excused.store(excused, Relaxed);
        before
    }

    pub(super) fn has_expired(&self) -> bool {
        self.entry() == Some(self.expired.load(SeqCst))
    }

    /// # Safety
    /// `thread` stays alive until the next call.
    pub(super) unsafe fn set_running(&self, thread: *mut lua_State) {
        self.running.store(thread, SeqCst);
        if self.has_expired() {
            // SAFETY: the caller's promise.
            unsafe { arm(thread) };
        }
    }

    /// Call this before Lua is closed.
    pub(super) fn detach(&self) {
        let _arming = self.arming.lock();
        self.running.store(ptr::null_mut(), SeqCst);
    }
}

unsafe fn arm(thread: *mut lua_State) {
    // SAFETY: the caller passes a live coroutine.
    unsafe { ffi::lua_sethook(thread, Some(hook), ffi::LUA_MASKCOUNT, 1) };
}

/// Sets the hook that a coroutine has while it is within its budget. New coroutines inherit it.
///
/// # Safety
/// `thread` belongs to a live [`super::Vm`].
pub unsafe fn rest(thread: *mut lua_State) {
    // SAFETY: the caller's promise.
    unsafe {
        let mask = if context(thread).coverage.is_some() { ffi::LUA_MASKLINE } else { 0 };
        ffi::lua_sethook(thread, Some(hook), mask, 0);
    }
}

unsafe extern "C-unwind" fn hook(state: *mut lua_State, event: *mut lua_Debug) {
    // SAFETY: Lua calls this with a valid record, and nothing is owned here when the error is raised.
    unsafe {
        let context = context(state);
        ffi::lua_getinfo(state, c"S".as_ptr(), event);
        let source = source_of(&*event);
        if (*event).event == ffi::LUA_HOOKLINE {
            if let (Some(coverage), Some(name)) = (&context.coverage, source.strip_prefix(b"@")) {
                coverage.borrow_mut().hit(name, (*event).currentline as u32);
            }
        } else if !context.watch.has_expired() {
            rest(state);
        } else if !source.starts_with(HOST_SOURCE) || source == LIBRARY_SOURCE {
            let limited = context.heap.limited.replace(false);
            {
                let mut message = context.overrun.borrow_mut();
                let message = message.get_or_insert_with(|| {
                    let seconds = context.budget.as_secs_f64();
                    format!("{}stopped after running for {seconds} s (an endless loop?)", script_position(state))
                });
                ffi::lua_pushlstring(state, message.as_ptr().cast(), message.len());
            }
            context.heap.limited.set(limited);
            ffi::lua_error(state);
        }
    }
}

unsafe fn source_of(frame: &lua_Debug) -> &[u8] {
    // SAFETY: the caller has filled in the `S` fields.
    unsafe { std::slice::from_raw_parts(frame.source.cast(), frame.srclen) }
}

/// Reads the innermost frame that is the script's own, if there is one.
unsafe fn script_frame<T>(state: *mut lua_State, read: impl FnOnce(&lua_Debug) -> T) -> Option<T> {
    const DEEPEST_HOST_FRAME: c_int = 64;
    let mut frame = MaybeUninit::<lua_Debug>::zeroed();
    // SAFETY: the caller passes the running coroutine, and `lua_getinfo` fills in the fields that are read.
    unsafe {
        for level in 0..DEEPEST_HOST_FRAME {
            if ffi::lua_getstack(state, level, frame.as_mut_ptr()) == 0 {
                break;
            }
            ffi::lua_getinfo(state, c"Sl".as_ptr(), frame.as_mut_ptr());
            let frame = frame.assume_init_ref();
            if frame.currentline > 0 && !source_of(frame).starts_with(HOST_SOURCE) {
                return Some(read(frame));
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
    // SAFETY: the caller's promise; Lua ends the short name with a zero.
    let position = unsafe {
        script_frame(state, |frame| {
            format!("{}:{}: ", CStr::from_ptr(frame.short_src.as_ptr()).to_string_lossy(), frame.currentline)
        })
    };
    position.unwrap_or_default()
}

/// The name of that script's file, and the line.
///
/// # Safety
/// `state` is the running coroutine.
pub unsafe fn script_line(state: *mut lua_State) -> Option<(String, usize)> {
    // SAFETY: the caller's promise.
    unsafe {
        script_frame(state, |frame| {
            Some((String::from_utf8_lossy(source_of(frame).strip_prefix(b"@")?).into(), frame.currentline as usize))
        })?
    }
}
