//! The helpers of the host's own Lua that need the C API. `lua/native.lua` says what each does, and no
//! script can call them.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

use super::vm::{Registry, context};
use super::{call, copy, order, slots};

pub const FUNCTIONS: [(&str, ffi::lua_CFunction); 20] = [
    ("pairs", order::pairs),
    ("next", order::next),
    ("sorted_keys", sorted_keys),
    ("collect_handle", copy::collect_handle),
    ("enter", enter),
    ("leave", leave),
    ("excuse", excuse),
    ("overrun", overrun),
    ("set_running", set_running),
    ("call_unyielding", call_unyielding),
    ("as_c_function", as_c_function),
    ("inherit_serial", inherit_serial),
    ("rank", rank),
    ("copy", slots::copy),
    ("translate", slots::translate),
    ("same_slots", slots::same_slots),
    ("list_objects", slots::list_objects),
    ("count_objects", slots::count_objects),
    ("skim", slots::skim),
    ("span", slots::span),
];

unsafe extern "C-unwind" fn sorted_keys(state: *mut lua_State) -> c_int {
    // SAFETY: the table is checked, and `guarded` lifts the limit.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        call::guarded(state, "pairs", |_| {
            order::push_sorted_keys(state, 1);
            Ok(1)
        })
    }
}

unsafe extern "C-unwind" fn enter(state: *mut lua_State) -> c_int {
    // SAFETY: the heap is not limited until the last step.
    unsafe {
        let context = context(state);
        if context.has_walks.take() {
            Registry::Walks.reset(state, c"k");
        }
        context.entries.set(context.entries.get() + 1);
        context.overrun.take();
        context.watch.excuse(false);
        context.watch.set_entry(context.entries.get());
        context.heap.limited.set(true);
    }
    0
}

pub unsafe extern "C-unwind" fn leave(state: *mut lua_State) -> c_int {
    // SAFETY: Lua passes a live state.
    let context = unsafe { context(state) };
    context.heap.limited.set(false);
    context.watch.set_entry(0);
    0
}

unsafe extern "C-unwind" fn excuse(state: *mut lua_State) -> c_int {
    // SAFETY: Lua passes a live state.
    unsafe {
        let (context, excused) = (context(state), ffi::lua_toboolean(state, 1) != 0);
        context.watch.excuse(excused);
        context.heap.limited.set(!excused);
    }
    0
}

unsafe extern "C-unwind" fn overrun(state: *mut lua_State) -> c_int {
    // SAFETY: the limit is lifted for the one allocation.
    unsafe {
        let limited = context(state).heap.limited.replace(false);
        let count = context(state).overrun.borrow().as_ref().map_or(0, |message| {
            ffi::lua_pushlstring(state, message.as_ptr().cast(), message.len());
            1
        });
        context(state).heap.limited.set(limited);
        count
    }
}

unsafe extern "C-unwind" fn set_running(state: *mut lua_State) -> c_int {
    // SAFETY: the registry holds the coroutine until the next call.
    unsafe {
        if ffi::lua_type(state, 1) != ffi::LUA_TTHREAD {
            ffi::lua_pushthread(state);
        }
        context(state).watch.set_running(ffi::lua_tothread(state, -1));
        Registry::Running.pop_into(state);
    }
    0
}

unsafe extern "C-unwind" fn call_unyielding(state: *mut lua_State) -> c_int {
    // SAFETY: nothing is owned while the call may raise.
    unsafe {
        ffi::luaL_checkany(state, 1);
        ffi::lua_call(state, ffi::lua_gettop(state) - 1, 1);
    }
    1
}

unsafe extern "C-unwind" fn as_c_function(state: *mut lua_State) -> c_int {
    unsafe extern "C-unwind" fn call_upvalue(state: *mut lua_State) -> c_int {
        // SAFETY: nothing is owned while the call may raise.
        unsafe {
            ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
            ffi::lua_insert(state, 1);
            ffi::lua_call(state, ffi::lua_gettop(state) - 1, ffi::LUA_MULTRET);
            ffi::lua_gettop(state)
        }
    }
    // SAFETY: the one argument becomes the upvalue.
    unsafe {
        ffi::lua_settop(state, 1);
        ffi::lua_pushcclosure(state, call_upvalue, 1);
    }
    1
}

unsafe extern "C-unwind" fn inherit_serial(state: *mut lua_State) -> c_int {
    // SAFETY: both objects are on the stack, so their blocks are live.
    unsafe {
        if let (Some(heir), Some(old)) = (order::serial_at(state, 1), order::serial_at(state, 2)) {
            *heir = *old;
        }
    }
    0
}

unsafe extern "C-unwind" fn rank(state: *mut lua_State) -> c_int {
    // SAFETY: Lua passes a live state.
    let (context, address) = unsafe { (context(state), ffi::lua_topointer(state, 1) as usize) };
    let mut ranks = context.built_in_ranks.borrow_mut();
    let rank = ranks.len() as u32 + 1;
    ranks.entry(address).or_insert(rank);
    0
}
