//! Values on Lua's stack, and the ways to read them. Reading never allocates, raises an error or runs Lua.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::marker::PhantomData;

use mlua::ffi::{self, lua_State};

use super::context::Context;
use super::heap::HEADER_BYTES;
use super::marks::SERIAL_BITS;

const SERIAL_MASK: u64 = (1 << SERIAL_BITS) - 1;

/// A place on the stack of the running coroutine. It holds the same value for all of `'a`.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    state: *mut lua_State,
    index: c_int,
    lifetime: PhantomData<&'a ()>,
}

/// A slot that holds a table.
#[derive(Clone, Copy)]
pub struct Table<'a>(Slot<'a>);

/// A slot that holds neither nil nor NaN.
#[derive(Clone, Copy)]
pub struct Key<'a>(Slot<'a>);

/// What a slot holds.
pub enum Content<'a> {
    Nil,
    Boolean(bool),
    Integer(i64),
    Float(f64),
    String(&'a [u8]),
    /// Light userdata, of which scripts have only the null pointer.
    Null,
    Table(Table<'a>),
    Function,
    Thread,
    Handle(u64),
}

impl<'a> Slot<'a> {
    /// # Safety
    /// `state` is a VM's running coroutine. For all of `'a`, `index` is acceptable to it and its value is not replaced.
    #[inline(always)]
    pub unsafe fn new(state: *mut lua_State, index: c_int) -> Slot<'a> {
        Slot { state, index, lifetime: PhantomData }
    }

    #[inline(always)]
    pub fn state(self) -> *mut lua_State {
        self.state
    }

    #[inline(always)]
    pub fn index(self) -> c_int {
        self.index
    }

    /// One of `ffi::LUA_T*`.
    #[inline(always)]
    pub fn tag(self) -> c_int {
        // SAFETY: the index is acceptable.
        unsafe { ffi::lua_type(self.state, self.index) }
    }

    #[inline(always)]
    pub fn is_nil(self) -> bool {
        self.tag() <= ffi::LUA_TNIL
    }

    /// Whether it is a value that is compared by identity.
    #[inline(always)]
    pub fn is_object(self) -> bool {
        matches!(self.tag(), ffi::LUA_TTABLE.. | ffi::LUA_TLIGHTUSERDATA)
    }

    #[inline(always)]
    pub fn is_truthy(self) -> bool {
        // SAFETY: the index is acceptable.
        unsafe { ffi::lua_toboolean(self.state, self.index) != 0 }
    }

    /// Whether it is a number of the integer subtype.
    #[inline(always)]
    pub fn is_integer(self) -> bool {
        // SAFETY: the index is acceptable.
        unsafe { ffi::lua_isinteger(self.state, self.index) != 0 }
    }

    /// The integer that Lua would convert it to.
    #[inline(always)]
    pub fn to_integer(self) -> Option<i64> {
        let mut found = 0;
        // SAFETY: the index is acceptable.
        let number = unsafe { ffi::lua_tointegerx(self.state, self.index, &mut found) };
        (found != 0).then_some(number)
    }

    /// The float that Lua would convert it to.
    #[inline(always)]
    pub fn to_float(self) -> Option<f64> {
        let mut found = 0;
        // SAFETY: the index is acceptable.
        let number = unsafe { ffi::lua_tonumberx(self.state, self.index, &mut found) };
        (found != 0).then_some(number)
    }

    #[inline(always)]
    pub fn is_same(self, other: Slot) -> bool {
        // SAFETY: both indexes are acceptable.
        unsafe { ffi::lua_rawequal(self.state, self.index, other.index) != 0 }
    }

    #[inline(always)]
    pub fn address(self) -> *const u8 {
        // SAFETY: the index is acceptable.
        unsafe { ffi::lua_topointer(self.state, self.index) }.cast()
    }

    #[inline(always)]
    pub fn as_table(self) -> Option<Table<'a>> {
        (self.tag() == ffi::LUA_TTABLE).then_some(Table(self))
    }

    #[inline(always)]
    pub fn as_bytes(self) -> Option<&'a [u8]> {
        // SAFETY: it is a string.
        (self.tag() == ffi::LUA_TSTRING).then(|| unsafe { self.bytes() })
    }

    /// # Safety
    /// It is a string.
    #[inline(always)]
    unsafe fn bytes(self) -> &'a [u8] {
        let mut length = 0;
        // SAFETY: a string needs no converting.
        let start = unsafe { ffi::lua_tolstring(self.state, self.index, &mut length) };
        // SAFETY: Lua never moves or changes a string, and the slot keeps this one alive.
        unsafe { std::slice::from_raw_parts(start.cast(), length) }
    }

    /// The index that a handle holds.
    #[inline(always)]
    pub fn as_handle(self) -> Option<u64> {
        // SAFETY: each full userdata is one of `Stack::new_handle`, or one of Lua's own, which starts with a pointer.
        (self.tag() == ffi::LUA_TUSERDATA).then(|| unsafe { self.address().cast::<u64>().read() })
    }

    #[inline(always)]
    pub fn as_key(self) -> Option<Key<'a>> {
        let tag = self.tag();
        let is_nan = tag == ffi::LUA_TNUMBER && self.to_float().is_some_and(f64::is_nan);
        (tag > ffi::LUA_TNIL && !is_nan).then_some(Key(self))
    }

    #[inline(always)]
    pub fn content(self) -> Content<'a> {
        match self.tag() {
            // SAFETY: it is a string.
            ffi::LUA_TSTRING => Content::String(unsafe { self.bytes() }),
            ffi::LUA_TNUMBER if self.is_integer() => Content::Integer(self.to_integer().unwrap_or(0)),
            ffi::LUA_TNUMBER => Content::Float(self.to_float().unwrap_or(0.0)),
            ffi::LUA_TBOOLEAN => Content::Boolean(self.is_truthy()),
            ffi::LUA_TTABLE => Content::Table(Table(self)),
            ffi::LUA_TLIGHTUSERDATA => Content::Null,
            ffi::LUA_TFUNCTION => Content::Function,
            ffi::LUA_TTHREAD => Content::Thread,
            _ => self.as_handle().map_or(Content::Nil, Content::Handle),
        }
    }

    /// The object's serial, if it has a block of its own: its place in the order in which objects were made.
    pub fn serial(self) -> Option<u64> {
        self.change_header(|header| header).map(|header| header & SERIAL_MASK)
    }

    /// Moves the object to another place in that order.
    pub fn set_serial(self, serial: u64) {
        self.change_header(|header| header & !SERIAL_MASK | serial);
    }

    /// Changes the number of the object's list of marks, and returns it.
    pub fn change_marks(self, change: impl FnOnce(u64) -> u64) -> u64 {
        let header = self.change_header(|header| header & SERIAL_MASK | change(header >> SERIAL_BITS) << SERIAL_BITS);
        header.unwrap_or(0) >> SERIAL_BITS
    }

    #[inline(always)]
    fn change_header(self, change: impl FnOnce(u64) -> u64) -> Option<u64> {
        // SAFETY: it is the header of a live block, which Lua knows nothing of.
        let header = unsafe { &mut *self.header()? };
        *header = change(*header);
        Some(*header)
    }

    /// This relies on where Lua puts each kind of object in its block, which `Vm::new` checks.
    fn header(self) -> Option<*mut u64> {
        // SAFETY: `state` is a VM's.
        let context = unsafe { Context::of(self.state) };
        // SAFETY: the index is acceptable.
        let c_function = || unsafe { ffi::lua_tocfunction(self.state, self.index) };
        let offset = match self.tag() {
            ffi::LUA_TTABLE => 0,
            // A C function with no upvalues is only the address of its code.
            ffi::LUA_TFUNCTION if c_function().is_none_or(|code| code as *const u8 != self.address()) => 0,
            ffi::LUA_TUSERDATA => context.userdata_offset.get(),
            ffi::LUA_TTHREAD => ffi::LUA_EXTRASPACE,
            _ => return None,
        };
        Some(self.address().wrapping_sub(offset + HEADER_BYTES).cast_mut().cast())
    }
}

impl<'a> Table<'a> {
    /// # Safety
    /// `slot` holds a table.
    #[inline(always)]
    pub unsafe fn new(slot: Slot<'a>) -> Table<'a> {
        Table(slot)
    }

    #[inline(always)]
    pub fn slot(self) -> Slot<'a> {
        self.0
    }

    #[inline(always)]
    pub fn key(self) -> Key<'a> {
        Key(self.0)
    }

    /// What `rawlen` gives.
    #[inline(always)]
    pub fn length(self) -> usize {
        // SAFETY: the index is acceptable.
        unsafe { ffi::lua_rawlen(self.0.state, self.0.index) }
    }
}

impl<'a> Key<'a> {
    /// # Safety
    /// `slot` holds neither nil nor NaN.
    #[inline(always)]
    pub unsafe fn new(slot: Slot<'a>) -> Key<'a> {
        Key(slot)
    }

    #[inline(always)]
    pub fn slot(self) -> Slot<'a> {
        self.0
    }
}
