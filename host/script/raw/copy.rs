//! Moves plain data and handles between Rust and the Lua stack.
//!
//! Every function here requires the running coroutine of a live VM whose heap is not limited.

use std::ffi::{c_int, c_void};
use std::rc::Rc;

use mlua::ffi::{self, lua_State};

use super::order;
use super::vm::{Registry, context};
use crate::machine::limits::{LUA_HEAP_BYTES, MIB, NESTING};
use crate::machine::value::Value;
use crate::script::api::Handle;

/// What a userdata holds. It is emptied when Lua collects it.
type Slot = Option<Rc<dyn Handle>>;

/// Shared tables are copied once for each reference, so a small heap can make a huge copy.
const COPY_BYTES: usize = 256 * MIB;

/// The message for a heap that is full.
pub fn heap_full() -> String {
    format!("the Lua heap would pass its limit of {} MiB", LUA_HEAP_BYTES / MIB)
}

#[inline]
pub unsafe fn make_room(state: *mut lua_State, slots: c_int) -> Result<(), String> {
    // SAFETY: see the module.
    if unsafe { ffi::lua_checkstack(state, slots) } != 0 { Ok(()) } else { Err("stack overflow".into()) }
}

/// The bytes of the string at `index`, for as long as it stays there. A number is converted in place.
#[inline]
pub unsafe fn bytes<'a>(state: *mut lua_State, index: c_int) -> &'a [u8] {
    let mut length = 0;
    // SAFETY: the caller has checked that it is a string or a number.
    unsafe { std::slice::from_raw_parts(ffi::lua_tolstring(state, index, &mut length).cast(), length) }
}

/// The handle at `index`, for as long as it stays there.
#[inline]
pub unsafe fn handle<'a>(state: *mut lua_State, index: c_int) -> Option<&'a Rc<dyn Handle>> {
    // SAFETY: the only userdata that scripts can reach are those of `push_handle`, and `data.null`,
    // which is a null pointer.
    unsafe { ffi::lua_touserdata(state, index).cast::<Slot>().as_ref()?.as_ref() }
}

/// Pushes the userdata for `handle`: the same one for as long as Lua holds it.
pub unsafe fn push_handle(state: *mut lua_State, handle: &Rc<dyn Handle>) {
    let address = Rc::as_ptr(handle).cast::<c_void>();
    // SAFETY: see the module. At most four slots are used, and a C function has twenty.
    unsafe {
        Registry::Handles.push(state);
        if ffi::lua_rawgetp(state, -1, address) == ffi::LUA_TNIL {
            ffi::lua_pop(state, 1);
            ffi::lua_newuserdatauv(state, size_of::<Slot>(), 0).cast::<Slot>().write(Some(handle.clone()));
            Registry::Metatables.push(state);
            ffi::lua_pushlstring(state, handle.kind().as_ptr().cast(), handle.kind().len());
            ffi::lua_rawget(state, -2);
            ffi::lua_setmetatable(state, -3);
            ffi::lua_pop(state, 1);
            ffi::lua_pushvalue(state, -1);
            ffi::lua_rawsetp(state, -3, address);
        }
        ffi::lua_remove(state, -2);
    }
}

/// The `__gc` of every handle.
pub unsafe extern "C-unwind" fn collect_handle(state: *mut lua_State) -> c_int {
    // SAFETY: scripts cannot reach the metatable, so only the collector calls this, with a handle.
    unsafe { context(state).finalized.borrow_mut().extend((*ffi::lua_touserdata(state, 1).cast::<Slot>()).take()) };
    0
}

pub unsafe fn push(state: *mut lua_State, value: &Value) -> Result<(), String> {
    // SAFETY: see the module. Keys that `lua_rawset` would raise on are left out.
    unsafe {
        match value {
            Value::Nil => ffi::lua_pushnil(state),
            Value::Bool(value) => ffi::lua_pushboolean(state, (*value).into()),
            Value::Int(number) => ffi::lua_pushinteger(state, *number),
            Value::Float(number) => ffi::lua_pushnumber(state, *number),
            Value::Str(bytes) => _ = ffi::lua_pushlstring(state, bytes.as_ptr().cast(), bytes.len()),
            Value::Null => ffi::lua_pushlightuserdata(state, std::ptr::null_mut()),
            Value::Opaque(_) => push(state, &value.to_string().into())?,
            Value::Table(entries) => {
                make_room(state, 4)?;
                // Garbage counts here, so the exact check comes after the call has returned.
                if context(state).heap.used_bytes() > LUA_HEAP_BYTES * 2 {
                    return Err(heap_full());
                }
                let items = value.items().count();
                ffi::lua_createtable(state, items as c_int, (entries.len() - items) as c_int);
                for (key, value) in entries {
                    if *key != Value::Nil && !key.as_number().is_some_and(f64::is_nan) {
                        push(state, key)?;
                        push(state, value)?;
                        ffi::lua_rawset(state, -3);
                    }
                }
            }
        }
    }
    Ok(())
}

/// Copies the value at the absolute `index`. With `handles`, those met are collected and told apart.
pub unsafe fn pull(
    state: *mut lua_State,
    index: c_int,
    handles: Option<&mut Vec<Rc<dyn Handle>>>,
) -> Result<Value, String> {
    // SAFETY: see the module.
    unsafe {
        let top = ffi::lua_gettop(state);
        let value = Copier { state, open_tables: Vec::new(), copied_bytes: 0, handles }.pull(index);
        ffi::lua_settop(state, top);
        value
    }
}

struct Copier<'a> {
    state: *mut lua_State,
    open_tables: Vec<*const c_void>,
    copied_bytes: usize,
    handles: Option<&'a mut Vec<Rc<dyn Handle>>>,
}

impl Copier<'_> {
    unsafe fn pull(&mut self, index: c_int) -> Result<Value, String> {
        let state = self.state;
        self.copied_bytes += size_of::<Value>();
        if self.copied_bytes > COPY_BYTES {
            return Err(format!("a copy would pass the limit of {} MiB", COPY_BYTES / MIB));
        }
        // SAFETY: each value is read as the type that it has.
        Ok(unsafe {
            match ffi::lua_type(state, index) {
                ffi::LUA_TBOOLEAN => Value::Bool(ffi::lua_toboolean(state, index) != 0),
                ffi::LUA_TNUMBER if ffi::lua_isinteger(state, index) != 0 => {
                    Value::Int(ffi::lua_tointeger(state, index))
                }
                ffi::LUA_TNUMBER => Value::Float(ffi::lua_tonumber(state, index)),
                ffi::LUA_TSTRING => {
                    self.copied_bytes += bytes(state, index).len();
                    Value::Str(bytes(state, index).to_vec())
                }
                ffi::LUA_TLIGHTUSERDATA => Value::Null,
                ffi::LUA_TFUNCTION => Value::Opaque("function".into()),
                ffi::LUA_TTHREAD => Value::Opaque("thread".into()),
                ffi::LUA_TTABLE => self.pull_table(index)?,
                _ => match (handle(state, index), &mut self.handles) {
                    (Some(handle), Some(handles)) => {
                        handles.push(handle.clone());
                        Value::Opaque(format!("{:p}", Rc::as_ptr(handle).cast::<()>()))
                    }
                    (Some(handle), None) => Value::Opaque(handle.kind().into()),
                    (None, _) => Value::Nil,
                },
            }
        })
    }

    unsafe fn pull_table(&mut self, index: c_int) -> Result<Value, String> {
        let state = self.state;
        // SAFETY: it is a table, and room is made for the keys, a key and a value.
        unsafe {
            let address = ffi::lua_topointer(state, index);
            if self.open_tables.contains(&address) {
                return Ok(Value::Opaque("cycle".into()));
            }
            if self.open_tables.len() >= NESTING {
                return Err(format!("tables are nested deeper than the limit of {NESTING}"));
            }
            make_room(state, 8)?;
            self.open_tables.push(address);
            let count = order::push_sorted_keys(state, index);
            let keys = ffi::lua_gettop(state);
            let mut entries = Vec::with_capacity(count);
            for number in 1..=count {
                ffi::lua_rawgeti(state, keys, number as i64);
                ffi::lua_pushvalue(state, -1);
                ffi::lua_rawget(state, index);
                entries.push((self.pull(keys + 1)?, self.pull(keys + 2)?));
                ffi::lua_settop(state, keys);
            }
            ffi::lua_pop(state, 1);
            self.open_tables.pop();
            Ok(Value::Table(entries))
        }
    }
}
