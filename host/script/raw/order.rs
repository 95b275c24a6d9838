//! `pairs` and `next` in an order that is the same in every process: numbers ascending, then strings
//! by bytes, then booleans, then objects as they were created.
//!
//! A traversal sorts the keys once and then looks each one up, skipping those cleared since.
//! Every function here requires the running coroutine of a live VM.

use std::cmp::Ordering;
use std::ffi::c_int;

use mlua::ffi::{self, lua_State, lua_upvalueindex};

use super::call::guarded;
use super::vm::{Registry, context};
use super::{copy, heap};

/// The most keys that an iterator keeps as its own upvalues, which saves making a table.
const FEW_KEYS: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key<'a> {
    Number(Number),
    String(&'a [u8]),
    Boolean(bool),
    /// `data.null` and the standard functions, which have no block of their own.
    BuiltIn(u32),
    Object(u64),
}

#[derive(Clone, Copy, PartialEq)]
enum Number {
    Integer(i64),
    Float(f64),
}

impl Eq for Number {}

impl Ord for Number {
    fn cmp(&self, other: &Number) -> Ordering {
        match (*self, *other) {
            (Number::Integer(a), Number::Integer(b)) => a.cmp(&b),
            (Number::Float(a), Number::Float(b)) => a.total_cmp(&b),
            // Rounding can only make them equal if the float is whole, and then i128 holds both.
            (Number::Integer(a), Number::Float(b)) => (a as f64).total_cmp(&b).then(i128::from(a).cmp(&(b as i128))),
            (Number::Float(_), Number::Integer(_)) => other.cmp(self).reverse(),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Where the serial of the object at `index` is kept, if it has one.
pub unsafe fn serial_at(state: *mut lua_State, index: c_int) -> Option<*mut u64> {
    // SAFETY: see the module. A C function has a block only if it has upvalues.
    unsafe {
        let offset = match ffi::lua_type(state, index) {
            ffi::LUA_TTABLE => 0,
            ffi::LUA_TFUNCTION if ffi::lua_iscfunction(state, index) == 0 => 0,
            ffi::LUA_TFUNCTION if !ffi::lua_getupvalue(state, index, 1).is_null() => {
                ffi::lua_pop(state, 1);
                0
            }
            ffi::LUA_TUSERDATA => context(state).userdata_offset.get(),
            ffi::LUA_TTHREAD => context(state).thread_offset.get(),
            _ => return None,
        };
        Some(heap::serial_of(ffi::lua_topointer(state, index).wrapping_byte_sub(offset)))
    }
}

/// The key at `index`. A string is borrowed for as long as something holds it.
#[inline]
unsafe fn key_at<'a>(state: *mut lua_State, index: c_int) -> Key<'a> {
    // SAFETY: each value is read as the type that it has.
    unsafe {
        match ffi::lua_type(state, index) {
            ffi::LUA_TSTRING => Key::String(copy::bytes(state, index)),
            ffi::LUA_TNUMBER => {
                let mut is_whole = 0;
                let whole = ffi::lua_tointegerx(state, index, &mut is_whole);
                Key::Number(if is_whole != 0 {
                    Number::Integer(whole)
                } else {
                    Number::Float(ffi::lua_tonumber(state, index))
                })
            }
            ffi::LUA_TBOOLEAN => Key::Boolean(ffi::lua_toboolean(state, index) != 0),
            _ => match serial_at(state, index) {
                Some(serial) => Key::Object(*serial),
                None => {
                    let address = ffi::lua_topointer(state, index) as usize;
                    Key::BuiltIn(context(state).built_in_ranks.borrow().get(&address).copied().unwrap_or(0))
                }
            },
        }
    }
}

/// Pushes a list of the keys of the table at the absolute `table`, and returns how many there are.
/// It needs an unlimited heap and five free slots.
pub unsafe fn push_sorted_keys(state: *mut lua_State, table: c_int) -> usize {
    let mut keys = Vec::new();
    // SAFETY: the unsorted list holds each key while `keys` borrows it.
    unsafe {
        ffi::lua_createtable(state, 0, 0);
        ffi::lua_pushnil(state);
        while ffi::lua_next(state, table) != 0 {
            keys.push((key_at(state, -2), keys.len() as i64 + 1));
            ffi::lua_copy(state, -2, -1);
            ffi::lua_rawseti(state, -3, keys.len() as i64);
        }
        if !keys.is_sorted() {
            keys.sort_unstable();
            ffi::lua_createtable(state, keys.len() as c_int, 0);
            for (place, &(_, unsorted_place)) in (1..).zip(&keys) {
                ffi::lua_rawgeti(state, -2, unsorted_place);
                ffi::lua_rawseti(state, -2, place);
            }
            ffi::lua_replace(state, -2);
        }
    }
    keys.len()
}

pub unsafe extern "C-unwind" fn pairs(state: *mut lua_State) -> c_int {
    // SAFETY: nothing is owned while the metamethod or the type check may raise.
    unsafe {
        if ffi::lua_gettop(state) > 0 && ffi::luaL_getmetafield(state, 1, c"__pairs".as_ptr()) != ffi::LUA_TNIL {
            ffi::lua_pushvalue(state, 1);
            ffi::lua_call(state, 1, 3);
            return 3;
        }
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::lua_settop(state, 1);
        guarded(state, "pairs", |_| {
            push_iterator(state)?;
            ffi::lua_pushvalue(state, 1);
            ffi::lua_pushnil(state);
            Ok(3)
        })
    }
}

/// Pushes an iterator over the table that is alone on the stack, which becomes its second upvalue.
///
/// Stock `pairs` gives `next`, and libraries count on that. So asked of another table or key than its own, it is `next`.
unsafe fn push_iterator(state: *mut lua_State) -> Result<(), String> {
    // SAFETY: room is made for each key twice over, and the stack holds the keys that `few` borrows.
    unsafe {
        let mut length = 0;
        ffi::lua_pushnil(state);
        loop {
            if ffi::lua_next(state, 1) == 0 {
                ffi::lua_pushinteger(state, length);
                ffi::lua_pushvalue(state, 1);
                ffi::lua_pushcclosure(state, step_list, 2);
                return Ok(());
            }
            ffi::lua_settop(state, 2);
            if ffi::lua_isinteger(state, 2) == 0 || ffi::lua_tointeger(state, 2) != length + 1 {
                break;
            }
            length += 1;
        }

        copy::make_room(state, 2 * FEW_KEYS as c_int + 8)?;
        let mut few = [(Key::Boolean(false), 0); FEW_KEYS];
        let mut count = 0;
        let mut more = length == 0;
        while more && count < FEW_KEYS {
            few[count] = (key_at(state, -1), count as c_int + 2);
            count += 1;
            ffi::lua_pushvalue(state, -1);
            more = ffi::lua_next(state, 1) != 0;
            if more {
                ffi::lua_pop(state, 1);
            }
        }
        ffi::lua_pushinteger(state, 0);
        ffi::lua_pushvalue(state, 1);
        if more || length > 0 {
            push_sorted_keys(state, 1);
            ffi::lua_pushcclosure(state, step_many, 3);
        } else {
            few[..count].sort_unstable_by(|a, b| a.0.cmp(&b.0));
            few[..count].iter().for_each(|&(_, index)| ffi::lua_pushvalue(state, index));
            ffi::lua_pushcclosure(state, step_few, count as c_int + 2);
        }
    }
    Ok(())
}

/// Steps through 1 to its first upvalue.
unsafe extern "C-unwind" fn step_list(state: *mut lua_State) -> c_int {
    // SAFETY: the upvalue is a table, and nothing is owned.
    unsafe {
        if ffi::lua_rawequal(state, 1, lua_upvalueindex(2)) == 0 {
            return next(state);
        }
        for index in ffi::lua_tointeger(state, 2).max(0)..ffi::lua_tointeger(state, lua_upvalueindex(1)) {
            ffi::lua_pushinteger(state, index + 1);
            if ffi::lua_rawgeti(state, 1, index + 1) != ffi::LUA_TNIL {
                return 2;
            }
            ffi::lua_pop(state, 2);
        }
    }
    0
}

/// Steps through its upvalues after the second. The first counts those visited.
unsafe extern "C-unwind" fn step_few(state: *mut lua_State) -> c_int {
    // SAFETY: an upvalue past the last reads as nil, which ends the walk.
    unsafe {
        let index_of = |place| lua_upvalueindex(place as c_int + 2);
        step(state, index_of, |place| ffi::lua_pushvalue(state, index_of(place)))
    }
}

/// Steps through the list that is its third upvalue. The first counts those visited.
unsafe extern "C-unwind" fn step_many(state: *mut lua_State) -> c_int {
    // SAFETY: the upvalue is a table.
    unsafe {
        let push_key = |place| _ = ffi::lua_rawgeti(state, lua_upvalueindex(3), place);
        ffi::lua_settop(state, 2);
        let index_of = |place| {
            push_key(place);
            3
        };
        step(state, index_of, push_key)
    }
}

/// `index_of` says where the key at a place can be found.
#[inline(always)]
unsafe fn step(state: *mut lua_State, index_of: impl Fn(i64) -> c_int, push_key: impl Fn(i64)) -> c_int {
    // SAFETY: the upvalue is a table, and nothing is owned.
    unsafe {
        let place = ffi::lua_tointeger(state, lua_upvalueindex(1));
        let goes_on =
            if place == 0 { ffi::lua_isnoneornil(state, 2) } else { ffi::lua_rawequal(state, 2, index_of(place)) };
        if goes_on == 0 || ffi::lua_rawequal(state, 1, lua_upvalueindex(2)) == 0 {
            return next(state);
        }
        let Some(place) = push_entry_after(state, place, push_key) else { return 0 };
        ffi::lua_pushinteger(state, place);
        ffi::lua_replace(state, lua_upvalueindex(1));
    }
    2
}

/// Pushes the first key after `place` that the table at 1 still has, and its value.
#[inline(always)]
unsafe fn push_entry_after(state: *mut lua_State, mut place: i64, push_key: impl Fn(i64)) -> Option<i64> {
    // SAFETY: the caller has checked the table.
    unsafe {
        loop {
            place += 1;
            push_key(place);
            ffi::lua_pushvalue(state, -1);
            if ffi::lua_rawget(state, 1) != ffi::LUA_TNIL {
                return Some(place);
            }
            if ffi::lua_isnil(state, -2) != 0 {
                return None;
            }
            ffi::lua_pop(state, 2);
        }
    }
}

/// `next` has nowhere to keep the sorted keys, so the registry keeps them for each table being walked,
/// with the place reached at index 0, until the walk ends or starts again or the callback returns.
pub unsafe extern "C-unwind" fn next(state: *mut lua_State) -> c_int {
    const WALKS: c_int = 3;
    const KEYS: c_int = 4;
    // SAFETY: the table is checked before anything is owned, and the stack holds each borrowed key.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::lua_settop(state, 2);
        guarded(state, "next", |context| {
            Registry::Walks.push(state);
            let remember = |index| {
                ffi::lua_pushvalue(state, 1);
                if index == KEYS {
                    ffi::lua_pushvalue(state, KEYS)
                } else {
                    ffi::lua_pushnil(state)
                }
                ffi::lua_rawset(state, WALKS);
            };
            if ffi::lua_isnil(state, 2) != 0 {
                remember(0);
                return Ok(push_first_entry(state));
            }
            ffi::lua_pushvalue(state, 1);
            if ffi::lua_rawget(state, WALKS) == ffi::LUA_TNIL {
                push_sorted_keys(state, 1);
                ffi::lua_replace(state, KEYS);
                remember(KEYS);
                context.has_walks.set(true);
            }
            ffi::lua_rawgeti(state, KEYS, 0);
            let mut place = ffi::lua_tointeger(state, -1);
            ffi::lua_rawgeti(state, KEYS, place);
            if ffi::lua_rawequal(state, -1, 2) == 0 {
                place = count_up_to(state, KEYS, key_at(state, 2));
            }
            let Some(place) = push_entry_after(state, place, |place| _ = ffi::lua_rawgeti(state, KEYS, place)) else {
                remember(0);
                return Ok(1);
            };
            ffi::lua_pushinteger(state, place);
            ffi::lua_rawseti(state, KEYS, 0);
            Ok(2)
        })
    }
}

/// Pushes the least key of the table at 1 and its value, or nil, and returns how many were pushed.
unsafe fn push_first_entry(state: *mut lua_State) -> c_int {
    let mut least = None;
    // SAFETY: the caller has checked the table, and slot 2 holds the key that `least` borrows.
    unsafe {
        ffi::lua_settop(state, 2);
        ffi::lua_pushnil(state);
        while ffi::lua_next(state, 1) != 0 {
            ffi::lua_settop(state, 3);
            let key = key_at(state, 3);
            if least.is_none_or(|least| key < least) {
                least = Some(key);
                ffi::lua_copy(state, 3, 2);
            }
        }
        if least.is_none() {
            return 1;
        }
        ffi::lua_pushvalue(state, 2);
        ffi::lua_rawget(state, 1);
    }
    2
}

/// How many of the sorted list at `keys` come no later than `key`.
unsafe fn count_up_to(state: *mut lua_State, keys: c_int, key: Key) -> i64 {
    // SAFETY: `keys` is a list, which holds each key while it is compared.
    unsafe {
        let (mut low, mut high) = (0, ffi::lua_rawlen(state, keys) as i64);
        while low < high {
            let middle = (low + high + 1) / 2;
            ffi::lua_rawgeti(state, keys, middle);
            if key_at(state, -1) <= key {
                low = middle
            } else {
                high = middle - 1
            }
            ffi::lua_pop(state, 1);
        }
        low
    }
}
