//! A Lua state on our own heap, and the way into it.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString};
use std::marker::PhantomData;
use std::ptr;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use mlua::ffi::{self, lua_State};

use super::call::{self, Exit, primitive};
use super::context::{ALLOCATE, Context};
use super::handles::Collector;
use super::heap::{HeapCopy, Refusal};
use super::hook::{self, HOST_CHUNK, Watch};
use super::observer::Samples;
use super::slot::Slot;
use super::stack::{Registry, Stack};
use super::watchdog::{Budget, Watchdog};
use super::{Binding, Options, copy, primitives};
use crate::machine::value::Value;
use crate::platform::{Clock, Workers};

// build.rs compiles it. All of it is linked, as mlua comes after this crate in the linker's order and needs it too.
#[link(name = "lua5.4", kind = "static", modifiers = "+whole-archive")]
unsafe extern "C" {}

/// One Lua, whose bindings act on an `H`. The host's own Lua has the whole standard library, and decides what scripts get.
///
/// Lua is never closed. It owns nothing outside its heap, which goes with the context.
pub struct Vm<H> {
    state: *mut lua_State,
    context: Rc<Context>,
    _watchdog: Option<Sender<()>>,
    host: PhantomData<fn(&mut H)>,
}

/// A VM as it was between two calls.
pub struct Snapshot {
    heap: HeapCopy,
    /// Tells which VM it is of.
    watch: Arc<Watch>,
}

impl Snapshot {
    pub fn bytes(&self) -> usize {
        self.heap.bytes()
    }

    pub fn is_compressed(&self) -> bool {
        self.heap.is_compressed()
    }

    /// Starts a worker on compressing it, or takes the result if that is ready. It can be restored at any stage.
    pub fn compress(&mut self, workers: &dyn Workers) {
        self.heap.compress(workers);
    }
}

impl<H> Vm<H> {
    /// # Panics
    /// If the system has no thread for the watchdog, or Lua lays out its objects otherwise than `slot.rs` expects.
    pub fn new(options: Options, budget: Budget, workers: &dyn Workers) -> Vm<H> {
        let overrun_text = format!("stopped after running for {} s (an endless loop?)", budget.time.as_secs_f64());
        let (watch, stress) = (Arc::new(Watch::new(workers.are_threads())), options.stress);
        let watchdog = Watchdog::new(watch.clone(), budget);
        let (thread, polled) =
            if workers.are_threads() { (Some(watchdog.start(workers)), None) } else { (None, Some(watchdog)) };
        let context = Rc::new(Context::new(options, watch, polled, overrun_text));

        // SAFETY: the context outlives every use of the state. Its heap starts in Rust, so it refuses nothing.
        let state = unsafe { ffi::lua_newstate(ALLOCATE, Rc::as_ptr(&context).cast_mut().cast()) };
        let extra_space = state.cast::<*const Context>().wrapping_byte_sub(ffi::LUA_EXTRASPACE);
        // SAFETY: Lua leaves room for a pointer before the state.
        unsafe { extra_space.write(Rc::as_ptr(&context)) };
        // SAFETY: the state is new, and the heap refuses nothing.
        unsafe { ffi::luaL_openlibs(state) };
        // SAFETY: it is this context's.
        unsafe { hook::disarm(state, &context) };
        if let Some(speed) = stress {
            // SAFETY: this option takes a pause, a step's speed and a step's size.
            unsafe { ffi::lua_gc(state, ffi::LUA_GCINC, 4, speed, 1) };
        }
        let mut vm = Vm { state, context, _watchdog: thread, host: PhantomData };
        vm.with_stack(check_layout);
        vm.with_stack(open_native);
        vm
    }

    /// Runs `work` on the main coroutine's stack, and leaves that empty.
    fn with_stack<T>(&mut self, work: impl FnOnce(&mut Stack) -> T) -> T {
        // SAFETY: between calls the main coroutine is the running one, with an empty stack, and `is_in_rust` is set.
        unsafe { Stack::new(self.state, ffi::LUA_MINSTACK) }.scope(work)
    }

    /// Makes a binding callable from the host's Lua.
    pub fn bind<B: Binding<H>>(&mut self, binding: &'static B) {
        self.with_stack(|stack| {
            let (native, function) = (stack.registry(Registry::Native), call::push_binding(stack, binding));
            let bindings = stack.field(native, c"bindings").and_then(Slot::as_table).unwrap_or(native);
            let (table, name) =
                binding.name().strip_prefix("native.").map_or((bindings, binding.name()), |name| (native, name));
            stack.set_field(table, name, function);
            if name == binding.name() {
                stack.context.observer.bindings.borrow_mut().insert(function.address().addr(), name);
            }
        });
    }

    /// Makes the metatable for a kind of handle, in `native.metatables`.
    pub fn declare_kind(&mut self, kind: &str) {
        let fields = [("__name", kind.into()), ("__metatable", kind.into()), ("__index", Value::EMPTY)];
        self.with_stack(|stack| {
            let metatables = stack.registry(Registry::Metatables);
            let metatable = copy::push(stack, &Value::record(fields)).expect("the stack is empty");
            stack.set_field(metatables, kind, metatable);
        });
    }

    /// Loads the host's own Lua, given by module name. The first module returns the functions that [`Vm::call`] runs.
    pub fn load(&mut self, host: &mut H, modules: &[(&str, &str)]) -> Result<(), String> {
        for (name, source) in modules {
            let chunk_name = CString::new(format!("{HOST_CHUNK} {name}")).map_err(|error| error.to_string())?;
            self.with_stack(|stack| {
                let preload = stack.standard_table(c"_PRELOAD");
                stack.push_chunk(&chunk_name, source).map(|chunk| stack.set_field(preload, name, chunk))
            })?;
        }
        let push_call = |stack: &mut Stack| {
            stack.push_chunk(c"=[host]", "return (require(...))")?;
            copy::push(stack, &modules[0].0.into()).map(drop)
        };
        self.run(host, None, push_call, |stack, entries| {
            stack.set_registry(Registry::Entries, entries);
            Ok(Value::Nil)
        })
        .map(drop)
    }

    /// Runs one function of the host's Lua, and copies out its results.
    pub fn call(&mut self, host: &mut H, entry: &'static CStr, args: &[Value]) -> Result<Vec<Value>, String> {
        let push_args = |stack: &mut Stack| {
            stack.reserve(args.len() as i32)?;
            args.iter().try_for_each(|arg| copy::push(stack, arg).map(drop))
        };
        self.run(host, Some(entry), push_args, |stack, result| copy::pull(stack, result, None))
    }

    /// Calls an entry, or else the first value that `push` pushes, and gives each result to `read`.
    fn run(
        &mut self,
        host: &mut H,
        entry: Option<&'static CStr>,
        push: impl FnOnce(&mut Stack) -> Result<(), String>,
        mut read: impl FnMut(&mut Stack, Slot) -> Result<Value, String>,
    ) -> Result<Vec<Value>, String> {
        self.context.host.set(ptr::from_mut(host).cast());
        self.with_stack(|stack| {
            let context = stack.context;
            let entry = entry.map(|name| (stack.registry(Registry::Entries), name));
            let push_call = |stack: &mut Stack| {
                if let Some((entries, name)) = entry {
                    stack.field(entries, name);
                }
                push(stack)
            };
            let (has_returned, mut results) = context.watch.while_active(|| stack.call(push_call))?;
            primitives::leave(stack)?;
            if has_returned {
                return results.map(|result| read(stack, result)).collect();
            }
            Err(match results.next().and_then(Slot::as_bytes) {
                Some(b"not enough memory") => {
                    context.describe(context.memory_error.take().map_or(Refusal::Limit, |(_, refusal)| refusal))
                }
                message => String::from_utf8_lossy(message.unwrap_or(b"the host's Lua failed")).into(),
            })
        })
    }

    pub fn with_collector<T>(&mut self, work: impl FnOnce(&mut Collector) -> T) -> T {
        self.with_stack(|stack| Collector::with(stack, work))
    }

    /// What Lua's objects take, garbage included.
    pub fn used_bytes(&self) -> usize {
        // SAFETY: the state is alive, and these options only read.
        let count = |option| unsafe { ffi::lua_gc(self.state, option) } as usize;
        (count(ffi::LUA_GCCOUNT) << 10) + count(ffi::LUA_GCCOUNTB)
    }

    /// Samples where scripts spend their time, until [`Vm::stop_sampling`].
    pub fn start_sampling(&mut self, clock: Arc<dyn Clock>) {
        self.context.observer.start_sampling(clock);
    }

    pub fn stop_sampling(&mut self) -> Samples {
        self.context.observer.stop_sampling()
    }

    /// Runs `work`, and says whether that called any function of a script's.
    pub fn watching_calls<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        self.context.observer.watch_calls(true);
        (work(self), self.context.observer.watch_calls(false))
    }

    /// The memory that snapshots share: what Lua has given up but they are restored to, and their bases.
    pub fn bytes_held_by_snapshots(&self) -> usize {
        self.context.heap.borrow().bytes_held_by_copies()
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { heap: self.context.heap.borrow().copy(), watch: self.context.watch.clone() }
    }

    /// Puts Lua back as it was. It does nothing, and returns false, if the snapshot is of another VM.
    #[must_use]
    pub fn restore(&mut self, snapshot: &Snapshot) -> bool {
        let is_own = Arc::ptr_eq(&snapshot.watch, &self.context.watch);
        if is_own {
            // SAFETY: the copy is of this heap. Lua is not running, and the watchdog uses it only during an entry.
            unsafe { self.context.heap.borrow_mut().restore(&snapshot.heap) };
            self.context.has_walks.set(true);
        }
        is_own
    }
}

/// Learns where a userdata's contents lie in its block, and checks that each kind of object has its serial where
/// `Slot::serial` looks for it.
fn check_layout(stack: &mut Stack) {
    let (context, userdata) = (stack.context, stack.new_handle(0));
    context.userdata_offset.set(userdata.address().addr() - context.heap.borrow().latest.addr());
    let makers: [for<'s> fn(&mut Stack<'s>) -> Slot<'s>; 5] = [
        |stack| stack.new_table(0, 0).slot(),
        |stack| stack.new_handle(0),
        |stack| stack.new_thread(),
        |stack| stack.push_function(primitive(|_| Ok(Exit::Return(0))), |stack| _ = stack.push_nil()),
        |stack| stack.push_chunk(c"", "").expect("nothing is valid Lua"),
    ];
    for make in makers {
        let before = context.heap.borrow().serial;
        let serial = make(stack).serial().unwrap_or(0);
        assert!(before < serial && serial <= context.heap.borrow().serial, "this Lua lays out its objects differently");
    }
}

/// Makes our registry entries, and the module `native` with the primitives.
fn open_native(stack: &mut Stack) {
    for (entry, mode) in [(Registry::Handles, c"v"), (Registry::Metatables, c""), (Registry::Walks, c"k")] {
        stack.reset_registry(entry, mode);
    }
    let heap_full = stack.context.describe(Refusal::Limit).into();
    let fields = Value::record([("bindings", Value::EMPTY), ("null", Value::Null), ("heap_full", heap_full)]);
    let native = copy::push(stack, &fields).ok().and_then(Slot::as_table).expect("the stack is empty");
    let (loaded, metatables) = (stack.standard_table(c"_LOADED"), stack.registry(Registry::Metatables));
    stack.set_registry(Registry::Native, native.slot());
    stack.set_field(loaded, "native", native.slot());
    stack.set_field(native, "metatables", metatables.slot());
    for (name, code) in primitives::functions() {
        stack.scope(|stack| {
            let function = stack.push_function(code, |_| {});
            stack.set_field(native, name, function);
        });
    }
}
