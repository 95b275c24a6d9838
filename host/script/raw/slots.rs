//! The inner loops of a reload, which visit every slot of every table. From Lua, each step of such a loop
//! costs two or three calls. `lua/native.lua` says what each does.
//!
//! None of these owns anything, so Lua may raise an error through them.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

/// Checks that there are `count` tables, and drops any other argument.
unsafe fn take_tables(state: *mut lua_State, count: c_int) {
    // SAFETY: the caller is a C function that owns nothing.
    unsafe {
        (1..=count).for_each(|index| ffi::luaL_checktype(state, index, ffi::LUA_TTABLE));
        ffi::lua_settop(state, count);
    }
}

/// Pushes each key and value of `table` in turn, until `visit` returns false. Returns how many it visited.
#[inline(always)]
unsafe fn walk(state: *mut lua_State, table: c_int, mut visit: impl FnMut() -> bool) -> Option<c_int> {
    let mut count = 0;
    // SAFETY: the caller has checked the table. What `visit` leaves above the key is dropped.
    unsafe {
        ffi::lua_pushnil(state);
        let key = ffi::lua_gettop(state);
        while ffi::lua_next(state, table) != 0 {
            let goes_on = visit();
            ffi::lua_settop(state, if goes_on { key } else { key - 1 });
            count += goes_on.then_some(1)?;
        }
    }
    Some(count)
}

/// Pushes an empty table with room for what the first argument holds.
unsafe fn push_like_first(state: *mut lua_State) {
    // SAFETY: the caller has checked the table.
    unsafe {
        let count = walk(state, 1, || true).unwrap_or(0);
        let items = ffi::lua_rawlen(state, 1).min(count as usize) as c_int;
        ffi::lua_createtable(state, items, count - items);
    }
}

pub unsafe extern "C-unwind" fn copy(state: *mut lua_State) -> c_int {
    // SAFETY: the copy is at 2, the key at 3 and the value at 4.
    unsafe {
        take_tables(state, 1);
        push_like_first(state);
        walk(state, 1, || {
            ffi::lua_pushvalue(state, 3);
            ffi::lua_pushvalue(state, 4);
            ffi::lua_rawset(state, 2);
            true
        });
    }
    1
}

pub unsafe extern "C-unwind" fn translate(state: *mut lua_State) -> c_int {
    // SAFETY: the replacements are at 2 and the result at 3, under the key and the value.
    unsafe {
        take_tables(state, 2);
        let push_replacement = |index| {
            ffi::lua_pushvalue(state, index);
            is_object(state, index) && ffi::lua_rawget(state, 2) != ffi::LUA_TNIL
        };
        if walk(state, 1, || !push_replacement(3) && !push_replacement(4)).is_some() {
            ffi::lua_settop(state, 1);
            return 1;
        }
        push_like_first(state);
        walk(state, 1, || {
            for index in [4, 5] {
                if !push_replacement(index) {
                    ffi::lua_copy(state, index, -1);
                }
            }
            ffi::lua_rawset(state, 3);
            true
        });
    }
    1
}

pub unsafe extern "C-unwind" fn same_slots(state: *mut lua_State) -> c_int {
    // SAFETY: the key is at 3, its value at 4 and the other table's at 5.
    unsafe {
        take_tables(state, 2);
        let count = walk(state, 1, || {
            ffi::lua_pushvalue(state, 3);
            let is_number =
                ffi::lua_rawget(state, 2) == ffi::LUA_TNUMBER && ffi::lua_type(state, 4) == ffi::LUA_TNUMBER;
            if ffi::lua_rawequal(state, 4, 5) != 0 {
                !is_number || ffi::lua_isinteger(state, 4) == ffi::lua_isinteger(state, 5)
            } else {
                is_number && ffi::lua_tonumber(state, 4).is_nan() && ffi::lua_tonumber(state, 5).is_nan()
            }
        });
        ffi::lua_pushboolean(state, (count.is_some() && count == walk(state, 2, || true)).into());
    }
    1
}

pub unsafe extern "C-unwind" fn list_objects(state: *mut lua_State) -> c_int {
    // SAFETY: the list is at 2, the key at 3 and the value at 4.
    unsafe {
        let mut length = ffi::lua_tointeger(state, 3);
        take_tables(state, 2);
        walk(state, 1, || {
            for index in [3, 4].into_iter().filter(|&index| is_object(state, index)) {
                length += 1;
                ffi::lua_pushvalue(state, index);
                ffi::lua_rawseti(state, 2, length);
            }
            true
        });
        ffi::lua_pushinteger(state, length);
    }
    1
}

pub unsafe extern "C-unwind" fn count_objects(state: *mut lua_State) -> c_int {
    // SAFETY: the counts are at 2, the key at 3 and the value at 4.
    unsafe {
        take_tables(state, 2);
        walk(state, 1, || {
            for index in [3, 4].into_iter().filter(|&index| is_object(state, index)) {
                ffi::lua_pushvalue(state, index);
                ffi::lua_rawget(state, 2);
                let count = ffi::lua_tointeger(state, -1);
                ffi::lua_pushvalue(state, index);
                ffi::lua_pushinteger(state, count + 1);
                ffi::lua_rawset(state, 2);
            }
            true
        });
    }
    0
}

pub unsafe extern "C-unwind" fn skim(state: *mut lua_State) -> c_int {
    const STACK: c_int = 1;
    const REACHED: c_int = 3;
    const REPLACEMENTS: c_int = 4;
    const OBJECT: c_int = 5;
    // SAFETY: the tables are checked. Above the object are its metatable, or a key and a value.
    unsafe {
        [STACK, REACHED, REPLACEMENTS].into_iter().for_each(|at| ffi::luaL_checktype(state, at, ffi::LUA_TTABLE));
        let mut top = ffi::lua_tointeger(state, 2);
        let is_key_of = |table, index| {
            ffi::lua_pushvalue(state, index);
            ffi::lua_rawget(state, table) != ffi::LUA_TNIL
        };
        // Whether the value stays as it is.
        let visit = |index, top: &mut ffi::lua_Integer| {
            if !is_object(state, index) {
                return true;
            }
            if is_key_of(REPLACEMENTS, index) {
                return false;
            }
            if !is_key_of(REACHED, index) {
                *top += 1;
                ffi::lua_pushvalue(state, index);
                ffi::lua_rawseti(state, STACK, *top);
                ffi::lua_pushvalue(state, index);
                ffi::lua_pushboolean(state, 1);
                ffi::lua_rawset(state, REACHED);
            }
            true
        };
        while top > 0 {
            ffi::lua_settop(state, OBJECT - 1);
            let is_table = ffi::lua_rawgeti(state, STACK, top) == ffi::LUA_TTABLE;
            top -= 1;
            let is_done = is_table
                && walk(state, OBJECT, || visit(OBJECT + 1, &mut top) && visit(OBJECT + 2, &mut top)).is_some()
                && (ffi::lua_getmetatable(state, OBJECT) == 0 || visit(OBJECT + 1, &mut top));
            if !is_done {
                ffi::lua_pushinteger(state, top);
                ffi::lua_pushvalue(state, OBJECT);
                return 2;
            }
        }
        ffi::lua_pushinteger(state, 0);
    }
    1
}

/// What `debug.getinfo` tells of a function, without the table.
pub unsafe extern "C-unwind" fn span(state: *mut lua_State) -> c_int {
    // SAFETY: the function is checked, and stays at 1 to keep its chunk's name alive. Zeroes are a valid record.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TFUNCTION);
        let mut info: ffi::lua_Debug = std::mem::zeroed();
        ffi::lua_pushvalue(state, 1);
        ffi::lua_getinfo(state, c">Su".as_ptr(), &mut info);
        ffi::lua_pushlstring(state, info.source, info.srclen);
        for number in [info.linedefined, info.lastlinedefined, info.nups.into()] {
            ffi::lua_pushinteger(state, number.into());
        }
    }
    4
}

#[inline(always)]
unsafe fn is_object(state: *mut lua_State, index: c_int) -> bool {
    // SAFETY: the caller passes an index that is on the stack.
    let tag = unsafe { ffi::lua_type(state, index) };
    tag >= ffi::LUA_TTABLE || tag == ffi::LUA_TLIGHTUSERDATA
}
