//! Lets one of Lua's own functions finish a call that was made to the host's version of it.
//!
//! It runs in the frame that the script called, so its errors have the script's line, the name that the script used and
//! the right number for a method's argument. Called from the host's Lua, it would blame that instead.
#![allow(unsafe_code)]

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

use super::call::{Ending, Exit};
use super::stack::{CFunction, Stack};

/// The upvalue that holds Lua's own function. That function takes the first for its own, if it has one.
pub const STOCK: c_int = 2;
/// The upvalue that holds the host's version.
pub const OWN: c_int = 3;

/// See `native.wrap_stock`.
pub fn wrap(stack: &mut Stack) -> Ending {
    let (stock, wrapper) = (stack.at(1), stack.at(2));
    stack.push_function(CFunction(call_wrapper), |stack| {
        stack.push_nil();
        stack.push(stock);
        stack.push(wrapper);
    });
    Ok(Exit::Return(1))
}

unsafe extern "C-unwind" fn call_wrapper(state: *mut lua_State) -> c_int {
    // SAFETY: Lua has called this frame, and it has free slots.
    let arguments = unsafe { ffi::lua_gettop(state) };
    // SAFETY: likewise.
    unsafe { ffi::lua_pushvalue(state, ffi::lua_upvalueindex(OWN)) };
    // SAFETY: the stack has the wrapper at least.
    unsafe { ffi::lua_insert(state, 1) };
    // SAFETY: the wrapper is under its arguments, and nothing is owned if it raises.
    unsafe { ffi::lua_call(state, arguments, ffi::LUA_MULTRET) };
    // SAFETY: 1 is always an acceptable index.
    if unsafe { ffi::lua_toboolean(state, 1) } != 0 {
        // SAFETY: `state` is running.
        return unsafe { ffi::lua_gettop(state) } - 1;
    }
    // SAFETY: a wrapper returns a boolean first.
    unsafe { ffi::lua_remove(state, 1) };
    // SAFETY: nothing is owned.
    unsafe { run(state) }
}

/// Runs the function in [`STOCK`] on what the stack holds.
///
/// # Safety
/// `state` is running a C function, and no Rust frame above it owns anything.
pub unsafe fn run(state: *mut lua_State) -> c_int {
    // SAFETY: the caller's promise.
    unsafe { ffi::luaL_checkstack(state, ffi::LUA_MINSTACK, c"too many arguments".as_ptr()) };
    // SAFETY: likewise, and it has the free slots that Lua would give it.
    unsafe { run_with_room(state) }
}

/// # Safety
/// As for [`run`], and the frame has the free slots that the function uses.
#[inline(always)]
pub unsafe fn run_with_room(state: *mut lua_State) -> c_int {
    // SAFETY: any upvalue's index is acceptable.
    let stock = unsafe { ffi::lua_tocfunction(state, ffi::lua_upvalueindex(STOCK)) };
    // SAFETY: the caller's promise.
    stock.map_or(0, |stock| unsafe { stock(state) })
}
