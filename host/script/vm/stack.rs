//! Lua's stack, as a safe type.
//!
//! Values are only ever pushed, and are popped together when a scope ends, so a [`Slot`] cannot outlive its value.
//! Each operation checks that there is room, uses raw access alone, and allocates only while the heap refuses nothing.
//! So none raises an error, and only [`Stack::call`] runs Lua.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_int};
use std::ops::ControlFlow;
use std::ptr;

use mlua::ffi::{self, lua_State};

use super::context::Context;
use super::hook;
use super::slot::{Key, Slot, Table};

/// Our entries in Lua's registry.
#[derive(Clone, Copy)]
pub enum Registry {
    /// The userdata of each handle, by its index, held weakly.
    Handles = 1,
    /// The metatable for each kind of handle.
    Metatables,
    /// The sorted keys of each table that `next` is walking.
    Walks,
    /// The module `native`.
    Native,
    /// The functions that `Vm::call` runs.
    Entries,
    /// The function that a trace calls.
    Tracer,
}

/// The top of the running coroutine's stack. What is pushed on it stays for `'a`.
pub struct Stack<'a> {
    state: *mut lua_State,
    top: c_int,
    /// The highest index that Lua has room for.
    room: c_int,
    pub context: &'a Context,
}

impl<'a> Stack<'a> {
    /// # Safety
    /// `state` is a VM's running coroutine, with `free_slots` above its top. For all of `'a`, whatever else pushes has
    /// popped again before this is next used. Either `is_in_rust` is set, or no frame down to the latest protected call
    /// owns anything.
    #[inline(always)]
    pub unsafe fn new(state: *mut lua_State, free_slots: c_int) -> Stack<'a> {
        // SAFETY: the caller's promise.
        let top = unsafe { ffi::lua_gettop(state) };
        // SAFETY: the caller's promise.
        Stack { state, top, room: top + free_slots, context: unsafe { Context::of(state) } }
    }

    /// How many values there are, a C function's arguments among them.
    #[inline(always)]
    pub fn top(&self) -> c_int {
        self.top
    }

    /// Makes room for `slots` more values. A C function starts with room for 20.
    #[inline]
    pub fn reserve(&mut self, slots: c_int) -> Result<(), String> {
        // SAFETY: `state` is running.
        if self.top + slots > self.room && unsafe { ffi::lua_checkstack(self.state, slots) } == 0 {
            return Err("stack overflow".into());
        }
        self.room = self.room.max(self.top + slots);
        Ok(())
    }

    /// Runs `work`, and then pops what it pushed.
    #[inline(always)]
    pub fn scope<T>(&mut self, work: impl FnOnce(&mut Stack) -> T) -> T {
        let result = work(&mut Stack { ..*self });
        self.pop_to(self.top);
        result
    }

    /// Runs `work`, and pops what it pushed unless it returns something.
    #[inline(always)]
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Stack) -> Option<T>) -> Option<T> {
        let mut inner = Stack { ..*self };
        let result = work(&mut inner);
        match result {
            Some(_) => (self.top, self.room) = (inner.top, inner.room),
            None => self.pop_to(self.top),
        }
        result
    }

    #[inline(always)]
    fn pop_to(&mut self, top: c_int) {
        // SAFETY: each caller drops only what an inner scope pushed, whose slots have gone with it.
        unsafe { ffi::lua_settop(self.state, top) };
    }

    #[inline(always)]
    fn slot(&self, index: c_int) -> Slot<'a> {
        // SAFETY: each caller passes an index up to the top, or one of an upvalue that is never written.
        unsafe { Slot::new(self.state, index) }
    }

    /// Checks that there is room for one more value, and returns the slot that the caller is about to push it to.
    #[inline(always)]
    pub(super) fn next_slot(&mut self) -> Slot<'a> {
        assert!(self.top < self.room, "no room was reserved on Lua's stack");
        self.top += 1;
        self.slot(self.top)
    }

    /// The value at `position`, from 1. In a C function, one above the top reads as nil and always will.
    #[inline(always)]
    pub fn at(&self, position: c_int) -> Slot<'a> {
        self.slot(if (1..=self.top).contains(&position) { position } else { ffi::lua_upvalueindex(256) })
    }

    /// A slot that reads as nil, in a C function.
    #[inline(always)]
    pub fn nil(&self) -> Slot<'a> {
        self.at(0)
    }

    /// An upvalue of the running C function, or nil.
    #[inline(always)]
    pub fn upvalue(&self, number: c_int) -> Slot<'a> {
        self.slot(ffi::lua_upvalueindex(if (1..256).contains(&number) { number } else { 256 }))
    }

    #[inline(always)]
    pub fn push(&mut self, value: Slot) -> Slot<'a> {
        let slot = self.next_slot();
        // SAFETY: there is room.
        unsafe { ffi::lua_pushvalue(self.state, value.index()) };
        slot
    }

    #[inline(always)]
    pub fn push_nil(&mut self) -> Slot<'a> {
        let slot = self.next_slot();
        // SAFETY: there is room.
        unsafe { ffi::lua_pushnil(self.state) };
        slot
    }

    #[inline(always)]
    pub fn push_boolean(&mut self, value: bool) -> Slot<'a> {
        let slot = self.next_slot();
        // SAFETY: there is room.
        unsafe { ffi::lua_pushboolean(self.state, value.into()) };
        slot
    }

    #[inline(always)]
    pub fn push_integer(&mut self, number: i64) -> Key<'a> {
        let slot = self.next_slot();
        // SAFETY: there is room.
        unsafe { ffi::lua_pushinteger(self.state, number) };
        // SAFETY: it is an integer.
        unsafe { Key::new(slot) }
    }

    #[inline(always)]
    pub fn push_float(&mut self, number: f64) -> Slot<'a> {
        let slot = self.next_slot();
        // SAFETY: there is room.
        unsafe { ffi::lua_pushnumber(self.state, number) };
        slot
    }

    #[inline(always)]
    pub fn push_bytes(&mut self, bytes: &[u8]) -> Key<'a> {
        let slot = self.next_slot();
        // SAFETY: there is room, and Lua copies the bytes.
        unsafe { ffi::lua_pushlstring(self.state, bytes.as_ptr().cast(), bytes.len()) };
        // SAFETY: it is a string.
        unsafe { Key::new(slot) }
    }

    /// As [`Stack::push_bytes`], and quicker, since Lua remembers such strings by their address.
    #[inline(always)]
    pub fn push_name(&mut self, name: &'static CStr) -> Slot<'a> {
        let slot = self.next_slot();
        // SAFETY: there is room, and the name ends with a zero.
        unsafe { ffi::lua_pushstring(self.state, name.as_ptr()) };
        slot
    }

    /// Pushes a number as `tostring` writes it, or any other value as it is.
    pub fn push_as_text(&mut self, value: Slot) -> Slot<'a> {
        let slot = self.push(value);
        // SAFETY: this converts the copy, which no one has read yet.
        unsafe { ffi::lua_tolstring(self.state, slot.index(), ptr::null_mut()) };
        slot
    }

    pub fn push_pointer(&mut self, pointer: *const ()) -> Slot<'a> {
        let slot = self.next_slot();
        // SAFETY: there is room.
        unsafe { ffi::lua_pushlightuserdata(self.state, pointer.cast_mut().cast()) };
        slot
    }

    /// Pushes a C function, whose upvalues are what `push_upvalues` pushes.
    #[inline(always)]
    pub fn push_function(&mut self, code: CFunction, push_upvalues: impl FnOnce(&mut Stack)) -> Slot<'a> {
        let mut inner = Stack { ..*self };
        push_upvalues(&mut inner);
        let (count, slot) = (inner.top - self.top, self.next_slot());
        assert!(count < 256);
        // SAFETY: that many values are on the stack, and their slots have gone.
        unsafe { ffi::lua_pushcclosure(self.state, code.0, count) };
        slot
    }

    /// Compiles Lua source, and pushes the function or else returns the error.
    pub fn push_chunk(&mut self, name: &CStr, source: &str) -> Result<Slot<'a>, String> {
        let (slot, text) = (self.next_slot(), source.as_ptr().cast());
        // SAFETY: there is room, and the parser catches its own errors.
        let status = unsafe { ffi::luaL_loadbufferx(self.state, text, source.len(), name.as_ptr(), c"t".as_ptr()) };
        let problem = || String::from_utf8_lossy(slot.as_bytes().unwrap_or_default()).into();
        if status == ffi::LUA_OK { Ok(slot) } else { Err(problem()) }
    }

    #[inline(always)]
    pub fn new_table(&mut self, items: usize, fields: usize) -> Table<'a> {
        // Lua raises an error for a size that it cannot index. A table that needs more grows as it is filled.
        let (slot, size) = (self.next_slot(), |count: usize| count.min(1 << 25) as c_int);
        // SAFETY: there is room.
        unsafe { ffi::lua_createtable(self.state, size(items), size(fields)) };
        // SAFETY: it is a table.
        unsafe { Table::new(slot) }
    }

    /// Pushes a userdata that holds `index`.
    pub fn new_handle(&mut self, index: u64) -> Slot<'a> {
        let slot = self.next_slot();
        // SAFETY: there is room.
        let contents = unsafe { ffi::lua_newuserdatauv(self.state, size_of::<u64>(), 0) };
        // SAFETY: Lua has made that much space, aligned for any number.
        unsafe { contents.cast::<u64>().write(index) };
        slot
    }

    pub fn new_thread(&mut self) -> Slot<'a> {
        let slot = self.next_slot();
        // SAFETY: there is room.
        unsafe { ffi::lua_newthread(self.state) };
        slot
    }

    /// Pushes `table[key]`, and returns it unless it is nil.
    #[inline(always)]
    pub fn get(&mut self, table: Table, key: Slot) -> Option<Slot<'a>> {
        let slot = self.push(key);
        // SAFETY: it is a table, and the value takes the place of the key's copy, which no one has read.
        (unsafe { ffi::lua_rawget(self.state, table.slot().index()) } != ffi::LUA_TNIL).then_some(slot)
    }

    /// Pushes `table[name]`, and returns it unless it is nil.
    #[inline(always)]
    pub fn field(&mut self, table: Table, name: &'static CStr) -> Option<Slot<'a>> {
        let slot = self.push_name(name);
        // SAFETY: it is a table, and the value takes the place of the name, which no one has read.
        (unsafe { ffi::lua_rawget(self.state, table.slot().index()) } != ffi::LUA_TNIL).then_some(slot)
    }

    /// Pushes `table[number]`, and returns it unless it is nil.
    #[inline(always)]
    pub fn item(&mut self, table: Table, number: i64) -> Option<Slot<'a>> {
        let slot = self.next_slot();
        // SAFETY: there is room, and it is a table.
        (unsafe { ffi::lua_rawgeti(self.state, table.slot().index(), number) } != ffi::LUA_TNIL).then_some(slot)
    }

    #[inline(always)]
    pub fn set(&mut self, table: Table, key: Key, value: Slot) {
        let mut inner = Stack { ..*self };
        inner.push(key.slot());
        inner.push(value);
        // SAFETY: it is a table, the key is valid, and this pops the two copies.
        unsafe { ffi::lua_rawset(self.state, table.slot().index()) };
    }

    pub fn set_field(&mut self, table: Table, name: &str, value: Slot) {
        self.scope(|stack| {
            let key = stack.push_bytes(name.as_bytes());
            stack.set(table, key, value);
        });
    }

    #[inline(always)]
    pub fn set_item(&mut self, table: Table, number: i64, value: Slot) {
        Stack { ..*self }.push(value);
        // SAFETY: it is a table, and this pops the copy.
        unsafe { ffi::lua_rawseti(self.state, table.slot().index(), number) };
    }

    #[inline(always)]
    pub fn set_integer_item(&mut self, table: Table, number: i64, value: i64) {
        Stack { ..*self }.push_integer(value);
        // SAFETY: it is a table, and this pops the integer.
        unsafe { ffi::lua_rawseti(self.state, table.slot().index(), number) };
    }

    /// Copies an item from one list to another.
    #[inline(always)]
    pub fn move_item(&mut self, from: (Table, i64), to: (Table, i64)) {
        Stack { ..*self }.item(from.0, from.1);
        // SAFETY: it is a table, and this pops the item.
        unsafe { ffi::lua_rawseti(self.state, to.0.slot().index(), to.1) };
    }

    #[inline(always)]
    pub fn metatable(&mut self, value: Slot) -> Option<Table<'a>> {
        assert!(self.top < self.room);
        // SAFETY: there is room.
        let has_one = unsafe { ffi::lua_getmetatable(self.state, value.index()) } != 0;
        // SAFETY: Lua has pushed a table.
        has_one.then(|| unsafe { Table::new(self.next_slot()) })
    }

    pub fn set_metatable(&mut self, value: Slot, metatable: Table) {
        Stack { ..*self }.push(metatable.slot());
        // SAFETY: this pops the copy, which is a table.
        unsafe { ffi::lua_setmetatable(self.state, value.index()) };
    }

    /// Visits each key and value in Lua's own order, until `visit` breaks. It must not add a key to the table.
    #[inline(always)]
    pub fn walk<T>(
        &mut self,
        table: Table,
        mut visit: impl for<'s> FnMut(&mut Stack<'s>, Key<'s>, Slot<'s>) -> ControlFlow<T>,
    ) -> Option<T> {
        let mut entry = Stack { ..*self };
        let (key, value) = (entry.push_nil(), entry.next_slot());
        // SAFETY: there is room, and the top is nil or the last key, which the table still has.
        while unsafe { ffi::lua_next(self.state, table.slot().index()) } != 0 {
            // SAFETY: it is a table's key.
            let key = unsafe { Key::new(key) };
            if let ControlFlow::Break(result) = visit(&mut Stack { ..entry }, key, value) {
                self.pop_to(self.top);
                return Some(result);
            }
            self.pop_to(self.top + 1);
        }
        None
    }

    /// As [`Stack::walk`], to the end.
    #[inline(always)]
    pub fn for_each(&mut self, table: Table, mut visit: impl for<'s> FnMut(&mut Stack<'s>, Key<'s>, Slot<'s>)) {
        self.walk(table, |stack, key, value| {
            visit(stack, key, value);
            ControlFlow::<()>::Continue(())
        });
    }

    /// Pushes one of our tables in the registry.
    #[inline(always)]
    pub fn registry(&mut self, entry: Registry) -> Table<'a> {
        self.push_registry(entry).as_table().expect("the entry has been set to a table")
    }

    #[inline(always)]
    pub fn push_registry(&mut self, entry: Registry) -> Slot<'a> {
        let slot = self.next_slot();
        // SAFETY: there is room.
        unsafe { ffi::lua_rawgetp(self.state, ffi::LUA_REGISTRYINDEX, ptr::without_provenance(entry as usize)) };
        slot
    }

    #[inline(always)]
    pub fn set_registry(&mut self, entry: Registry, value: Slot) {
        Stack { ..*self }.push(value);
        // SAFETY: this pops the copy.
        unsafe { ffi::lua_rawsetp(self.state, ffi::LUA_REGISTRYINDEX, ptr::without_provenance(entry as usize)) };
    }

    /// Sets an entry to an empty table, weak as `mode` says.
    pub fn reset_registry(&mut self, entry: Registry, mode: &'static CStr) {
        self.scope(|stack| {
            let (table, metatable, mode) = (stack.new_table(0, 0), stack.new_table(0, 1), stack.push_name(mode));
            stack.set_field(metatable, "__mode", mode);
            stack.set_metatable(table.slot(), metatable);
            stack.set_registry(entry, table.slot());
        });
    }

    /// Pushes the table that Lua keeps in the registry under `name`.
    pub fn standard_table(&mut self, name: &'static CStr) -> Table<'a> {
        let registry = self.slot(ffi::LUA_REGISTRYINDEX).as_table();
        registry.and_then(|registry| self.field(registry, name)?.as_table()).expect("the libraries are open")
    }

    /// Names the coroutine that the watchdog is to interrupt: `thread`, or if that is none, the running one.
    #[inline(always)]
    pub fn set_running(&self, thread: Slot) {
        // SAFETY: the index is acceptable.
        let thread = unsafe { ffi::lua_tothread(self.state, thread.index()) };
        let thread = if thread.is_null() { self.state } else { thread };
        if self.context.observer.events() != 0 {
            // SAFETY: it is running, or its slot keeps it alive.
            unsafe { hook::disarm(thread, self.context) };
        }
        // SAFETY: likewise.
        unsafe { self.context.watch.set_running(thread) };
    }

    /// A function's chunk name, first line, last line and number of upvalues.
    pub fn describe_function<'f>(&mut self, function: Slot<'f>) -> Option<(&'f [u8], [c_int; 3])> {
        if function.tag() != ffi::LUA_TFUNCTION {
            return None;
        }
        // SAFETY: zeroes are a valid record.
        let mut record: ffi::lua_Debug = unsafe { std::mem::zeroed() };
        Stack { ..*self }.push(function);
        // SAFETY: this pops the copy, which is a function.
        unsafe { ffi::lua_getinfo(self.state, c">Su".as_ptr(), &mut record) };
        // SAFETY: the function keeps its chunk's name alive, and its slot keeps the function.
        let chunk = unsafe { std::slice::from_raw_parts(record.source.cast(), record.srclen) };
        Some((chunk, [record.linedefined, record.lastlinedefined, record.nups.into()]))
    }

    /// See [`hook::script_lines`].
    pub fn script_lines(&self, visit: impl FnMut(&[u8], usize) -> bool) {
        // SAFETY: `state` is running.
        unsafe { hook::script_lines(self.state, visit) }
    }

    /// Runs a whole cycle of the collector, or with `kibibytes`, as much as allocating them would.
    pub fn collect_garbage(&mut self, kibibytes: Option<c_int>) {
        let option = if kibibytes.is_some() { ffi::LUA_GCSTEP } else { ffi::LUA_GCCOLLECT };
        // SAFETY: `state` is running, and no script can set a finalizer.
        unsafe { ffi::lua_gc(self.state, option, kibibytes.unwrap_or(0)) };
    }

    /// Makes a protected call of the first value that `push_call` pushes, with the others. Returns whether it returned,
    /// and its results or its error.
    pub fn call<F: FnOnce(&mut Stack) -> Result<(), String>>(
        &mut self,
        push_call: F,
    ) -> Result<(bool, impl Iterator<Item = Slot<'a>> + use<'a, F>), String> {
        let (mut inner, first) = (Stack { ..*self }, self.top + 1);
        push_call(&mut inner).inspect_err(|_| self.pop_to(self.top))?;
        assert!(inner.top >= first);
        self.context.is_in_rust.set(false);
        // SAFETY: the function and its arguments are on the stack, their slots have gone, and no error passes this.
        let status = unsafe { ffi::lua_pcall(self.state, inner.top - first, ffi::LUA_MULTRET, 0) };
        self.context.is_in_rust.set(true);
        // SAFETY: `state` is running.
        self.top = unsafe { ffi::lua_gettop(self.state) };
        self.room = self.room.max(self.top);
        let results = Stack { ..*self };
        Ok((status == ffi::LUA_OK, (first..=self.top).map(move |index| results.slot(index))))
    }
}

/// A function that Lua can call.
#[derive(Clone, Copy)]
pub struct CFunction(pub(super) ffi::lua_CFunction);
