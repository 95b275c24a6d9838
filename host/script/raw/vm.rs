//! A Lua state on our own allocator, and the way into it.

use std::cell::{Cell, Ref, RefCell};
use std::ffi::{CStr, c_int};
use std::ptr;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use mlua::ffi::{self, lua_State};
use mlua::{Lua, Table};
use rustc_hash::FxHashMap;

use super::heap::{self, Heap};
use super::hook::{self, Watch};
use super::{call, copy, primitives};
use crate::machine::value::Value;
use crate::script::api::{Function, Handle};
use crate::script::coverage::Hits;
use crate::script::host::Host;

/// What C functions need, reached through the space that Lua leaves in front of each coroutine.
pub struct Context {
    pub heap: Heap,
    pub host: RefCell<Host>,
    pub watch: Arc<Watch>,
    pub budget: Duration,
    /// How many calls into script code there have been.
    pub entries: Cell<u64>,
    /// The error that stopped the present call for running too long.
    pub overrun: RefCell<Option<String>>,
    pub coverage: Option<RefCell<Hits>>,
    /// How far into its block the address of a userdata, and of a coroutine, lies.
    pub userdata_offset: Cell<usize>,
    pub thread_offset: Cell<usize>,
    /// An order for the standard functions, by address.
    pub built_in_ranks: RefCell<FxHashMap<usize, u32>>,
    /// Whether `next` has left anything in [`Registry::Walks`].
    pub has_walks: Cell<bool>,
    /// Handles that the collector has let go of. A binding may still be using one, so they are dropped after it.
    pub finalized: RefCell<Vec<Rc<dyn Handle>>>,
}

/// # Safety
/// `state` belongs to a [`Vm`] that outlives `'a`.
#[inline]
pub unsafe fn context<'a>(state: *mut lua_State) -> &'a Context {
    // SAFETY: `Vm::new` wrote the pointer, and Lua copies it to each new coroutine.
    unsafe { &**ffi::lua_getextraspace(state).cast::<*const Context>() }
}

/// Our entries in Lua's registry.
#[derive(Clone, Copy)]
pub enum Registry {
    /// The userdata of each handle, by its address, held weakly.
    Handles = 1,
    /// The metatable for each kind of handle.
    Metatables,
    /// The sorted keys of each table that `next` is walking.
    Walks,
    /// The running coroutine.
    Running,
    /// The functions that [`Vm::call`] runs.
    Entries,
}

impl Registry {
    #[inline]
    pub unsafe fn push(self, state: *mut lua_State) {
        // SAFETY: the caller has a free slot.
        unsafe { ffi::lua_rawgetp(state, ffi::LUA_REGISTRYINDEX, ptr::without_provenance(self as usize)) };
    }

    pub unsafe fn pop_into(self, state: *mut lua_State) {
        // SAFETY: the caller has pushed the value.
        unsafe { ffi::lua_rawsetp(state, ffi::LUA_REGISTRYINDEX, ptr::without_provenance(self as usize)) };
    }

    /// Sets the entry to an empty table, weak as `mode` says.
    pub unsafe fn reset(self, state: *mut lua_State, mode: &CStr) {
        // SAFETY: the caller has three free slots and an unlimited heap.
        unsafe {
            ffi::lua_newtable(state);
            ffi::lua_newtable(state);
            ffi::lua_pushstring(state, mode.as_ptr());
            ffi::lua_setfield(state, -2, c"__mode".as_ptr());
            ffi::lua_setmetatable(state, -2);
            self.pop_into(state);
        }
    }
}

/// One game's Lua. The host's own Lua has the whole standard library, and decides what scripts get.
pub struct Vm {
    state: *mut lua_State,
    context: *mut Context,
}

impl Vm {
    pub fn new(host: Host, budget: Duration, coverage: bool) -> Vm {
        let watch = Arc::new(Watch::default());
        let context = Box::into_raw(Box::new(Context {
            heap: Heap::new(watch.clone()),
            host: RefCell::new(host),
            watch,
            budget,
            entries: Cell::new(0),
            overrun: RefCell::default(),
            coverage: coverage.then(RefCell::default),
            userdata_offset: Cell::new(0),
            thread_offset: Cell::new(0),
            built_in_ranks: RefCell::default(),
            has_walks: Cell::new(false),
            finalized: RefCell::default(),
        }));
        // SAFETY: the context outlives the state (see `drop`), and the heap starts unlimited.
        unsafe {
            let heap = &(*context).heap;
            let state = ffi::lua_newstate(heap::allocate, ptr::from_ref(heap).cast_mut().cast());
            assert!(!state.is_null(), "there is not enough memory to start Lua");
            ffi::lua_getextraspace(state).cast::<*const Context>().write(context);
            ffi::luaL_openlibs(state);
            Registry::Handles.reset(state, c"v");
            Registry::Metatables.reset(state, c"");
            Registry::Walks.reset(state, c"k");

            // A userdata is one block, and a coroutine's block starts with its extra space.
            let userdata = ffi::lua_newuserdatauv(state, 1, 0);
            (*context).userdata_offset.set(userdata as usize - heap.latest.get() as usize);
            (*context).thread_offset.set(state as usize - ffi::lua_getextraspace(state) as usize);
            ffi::lua_settop(state, 0);
            hook::rest(state);
            (*context).watch.set_running(state);
            Vm { state, context }
        }
    }

    fn context(&self) -> &Context {
        // SAFETY: it lives until `drop`.
        unsafe { &*self.context }
    }

    fn lua(&self) -> &Lua {
        // SAFETY: the state lives as long as `self`.
        unsafe { Lua::get_or_init_from_ptr(self.state) }
    }

    pub fn host(&self) -> &Host {
        // SAFETY: only a binding borrows the host mutably, and Lua runs only under `&mut self`.
        unsafe { &*self.context().host.as_ptr() }
    }

    pub fn host_mut(&mut self) -> &mut Host {
        // SAFETY: as in `host`.
        unsafe { &mut *self.context().host.as_ptr() }
    }

    /// Loads the host's own Lua. The first of `modules` returns the functions that [`Vm::call`] runs.
    pub fn boot(
        &mut self,
        modules: &[(&str, &str)],
        functions: impl Iterator<Item = &'static Function>,
    ) -> mlua::Result<()> {
        let lua = self.lua();
        let package: Table = lua.globals().get("package")?;
        let (native, bindings) = (self.primitives()?, lua.create_table()?);
        for function in functions {
            match function.name.strip_prefix("native.") {
                Some(name) => native.raw_set(name, self.bind(function)?)?,
                None => bindings.raw_set(function.name, self.bind(function)?)?,
            }
        }
        native.raw_set("bindings", bindings)?;
        package.get::<Table>("loaded")?.raw_set("native", native)?;
        for (name, source) in modules {
            let chunk = lua.load(*source).set_name(format!("=[host] {name}")).into_function()?;
            package.get::<Table>("preload")?.raw_set(*name, chunk)?;
        }
        let entries: Table = lua.globals().get::<mlua::Function>("require")?.call(modules[0].0)?;
        // SAFETY: the table is on the stack.
        unsafe { lua.exec_raw(entries, |state| Registry::Entries.pop_into(state)) }
    }

    /// Runs one function of the host's Lua, and copies out its results.
    pub fn call(&mut self, entry: &CStr, args: &[Value]) -> Result<Vec<Value>, String> {
        let state = self.state;
        // SAFETY: the call is protected, and the heap is unlimited before and after it.
        unsafe {
            Registry::Entries.push(state);
            ffi::lua_getfield(state, -1, entry.as_ptr());
            let results = args.iter().try_for_each(|arg| copy::push(state, arg)).and_then(|()| {
                let status = ffi::lua_pcall(state, args.len() as c_int, ffi::LUA_MULTRET, 0);
                primitives::leave(state);
                let results = (2..=ffi::lua_gettop(state)).map(|index| copy::pull(state, index, None));
                let results = results.collect::<Result<Vec<_>, _>>()?;
                match results.first().and_then(Value::as_str) {
                    _ if status == ffi::LUA_OK => Ok(results),
                    Some("not enough memory") => Err(copy::heap_full()),
                    message => Err(message.unwrap_or("the host's Lua failed").into()),
                }
            });
            ffi::lua_settop(state, 0);
            results
        }
    }

    pub fn watch(&self) -> Arc<Watch> {
        self.context().watch.clone()
    }

    pub fn used_bytes(&self) -> usize {
        self.context().heap.used_bytes()
    }

    pub fn hits(&self) -> Option<Ref<'_, Hits>> {
        self.context().coverage.as_ref().map(RefCell::borrow)
    }

    /// Makes a binding callable from Lua.
    fn bind(&self, function: &'static Function) -> mlua::Result<mlua::Function> {
        // SAFETY: the trampoline reads the upvalue back as the `&'static Function` that it is.
        unsafe {
            self.lua().exec_raw((), |state| {
                ffi::lua_pushlightuserdata(state, ptr::from_ref(function).cast_mut().cast());
                ffi::lua_pushcclosure(state, call::trampoline, 1);
            })
        }
    }

    /// The primitives that `lua/native.lua` describes.
    fn primitives(&self) -> mlua::Result<Table> {
        let table = self.lua().create_table()?;
        // SAFETY: each function keeps to the rules in this folder's `mod.rs`.
        unsafe {
            for (name, function) in primitives::FUNCTIONS {
                table.raw_set(name, self.lua().create_c_function(function)?)?;
            }
            table.raw_set("metatables", self.lua().exec_raw::<Table>((), |state| Registry::Metatables.push(state))?)?;
        }
        table.raw_set("null", mlua::Value::NULL)?;
        table.raw_set("heap_full", copy::heap_full())?;
        Ok(table)
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        self.context().watch.detach();
        self.context().heap.limited.set(false);
        // SAFETY: both were made in `new`, and the state goes first as it frees into the context's heap.
        unsafe {
            ffi::lua_close(self.state);
            drop(Box::from_raw(self.context));
        }
    }
}
