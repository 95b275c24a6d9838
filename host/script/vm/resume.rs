//! Resuming a coroutine, in one C frame as in stock Lua, while the watchdog is told which one to interrupt.
#![allow(unsafe_code)]

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

use super::call::{Ending, Exit};
use super::stack::{CFunction, Stack};
use super::stock::{self, OWN};

/// The upvalue that holds the coroutine, in a function of `coroutine.wrap`.
const WRAPPED: c_int = OWN + 1;
const NEEDED_SLOTS: c_int = 4;

/// See `native.resumer`.
pub fn resumer(stack: &mut Stack) -> Ending {
    let upvalues = [stack.nil(), stack.at(1), stack.at(2), stack.at(3)];
    stack.push_function(CFunction(resume), |stack| upvalues.into_iter().for_each(|value| _ = stack.push(value)));
    Ok(Exit::Return(1))
}

unsafe extern "C-unwind" fn resume(state: *mut lua_State) -> c_int {
    // SAFETY: Lua has called this frame, which has free slots and owns nothing.
    let mut stack = unsafe { Stack::new(state, ffi::LUA_MINSTACK) };
    let wrapped = stack.upvalue(WRAPPED);
    let is_wrapped = !wrapped.is_nil();
    if is_wrapped {
        stack.push(wrapped);
        // SAFETY: the stack has that value at least, and no slot has been read.
        unsafe { ffi::lua_insert(state, 1) };
    }
    stack.set_running(stack.at(1));
    // SAFETY: nothing is owned, and Lua's `resume` needs few slots. It leaves its first argument in place, under a
    // boolean and the results.
    let count = unsafe { stock::run_with_room(state) };
    // SAFETY: this pushes nothing, and the frame still owns nothing.
    let stack = unsafe { Stack::new(state, 0) };
    stack.set_running(stack.nil());
    let top = stack.top();
    if stack.at(top - count + 1).is_truthy() {
        return count - c_int::from(is_wrapped);
    }
    // SAFETY: nothing is owned if it raises.
    unsafe { ffi::luaL_checkstack(state, NEEDED_SLOTS, c"too many results to resume".as_ptr()) };
    // SAFETY: there are that many free slots.
    let mut stack = unsafe { Stack::new(state, NEEDED_SLOTS) };
    for value in [stack.upvalue(OWN), stack.at(1), stack.at(top)] {
        stack.push(value);
    }
    // SAFETY: the function and its two arguments are on the stack, and nothing is owned if it raises.
    unsafe { ffi::lua_call(state, 2, 0) };
    count
}
