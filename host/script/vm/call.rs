//! The one way from Lua into Rust.
//!
//! Lua reports an error with `longjmp`, which must never cross a Rust frame that owns something. So Rust code only says
//! how its call is to end, and [`run`] does that once the Rust frames have returned.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use mlua::ffi::{self, lua_State};

use super::args::Args;
use super::context::Context;
use super::heap::Refusal;
use super::slot::Slot;
use super::stack::{CFunction, Stack};
use super::{Binding, Reply, copy, handles, hook, stock};
use crate::machine::value::Value;

/// How a call from Lua ends.
pub enum Exit {
    /// It returns this many values from the top of the stack.
    Return(c_int),
    /// It calls the function that is under `arguments` values on the stack, and returns `results` of that, or all.
    Call { arguments: c_int, results: Option<c_int> },
    /// It raises Lua's own error for an argument that is not a table.
    NotATable(c_int),
    /// Lua's own version of the function takes over, with the same arguments.
    Stock,
}

/// What a primitive returns. The script's position is put before an error.
pub type Ending = Result<Exit, String>;

/// Makes a function that captures nothing callable from Lua.
#[inline(always)]
pub fn primitive<F: Fn(&mut Stack) -> Ending + Copy>(_: F) -> CFunction {
    unsafe extern "C-unwind" fn call<F: Fn(&mut Stack) -> Ending + Copy>(state: *mut lua_State) -> c_int {
        const { assert!(size_of::<F>() == 0) };
        // SAFETY: it has no size, and is a copy of the value that `primitive` was given.
        let body: F = unsafe { std::mem::zeroed() };
        // SAFETY: Lua has called this frame, which owns nothing.
        unsafe { run(state, body) }
    }
    CFunction(call::<F>)
}

/// Pushes a function that calls `binding`. It must be pushed in a `Vm<H>`.
pub fn push_binding<'a, H, B: Binding<H>>(stack: &mut Stack<'a>, binding: &'static B) -> Slot<'a> {
    unsafe extern "C-unwind" fn call<H, B: Binding<H>>(state: *mut lua_State) -> c_int {
        let body = |stack: &mut Stack| {
            // SAFETY: `state` is running the closure that `push_binding` made.
            let binding = unsafe { ffi::lua_touserdata(state, ffi::lua_upvalueindex(stock::OWN)) };
            // SAFETY: that upvalue is the `&'static B`.
            let binding = unsafe { &*binding.cast::<B>() };
            // SAFETY: `Vm::call` has lent its `&mut H`, and no binding runs inside another.
            let host = unsafe { &mut *stack.context.host.get().cast::<H>() };
            let ending = match binding.call(host, &Args::new(stack, binding.is_method())) {
                Ok(nothing @ Reply::Nothing) => {
                    // Dropping it would be a call, and most bindings return this.
                    std::mem::forget(nothing);
                    Ok(0)
                }
                Ok(reply) => push_reply(stack, &reply),
                Err(_) if !stack.upvalue(stock::STOCK).is_nil() => return Ok(Exit::Stock),
                Err(problem) => Err(problem),
            };
            let checked = ending.and_then(|count| check_heap(stack).map(|()| Exit::Return(count)));
            checked.map_err(|problem| format!("{}: {problem}", binding.name()))
        };
        // SAFETY: Lua has called this frame, which owns nothing.
        unsafe { run(state, body) }
    }
    stack.push_function(CFunction(call::<H, B>), |stack| {
        stack.push_nil();
        stack.push_nil();
        stack.push_pointer(ptr::from_ref(binding).cast());
    })
}

/// # Safety
/// Lua has just called the caller, as a C function of a VM, and the caller owns nothing.
#[inline(always)]
unsafe fn run(state: *mut lua_State, body: impl FnOnce(&mut Stack) -> Ending) -> c_int {
    // SAFETY: Lua gives a C function this many slots, and `is_in_rust` is set before any is used.
    let mut stack = unsafe { Stack::new(state, ffi::LUA_MINSTACK) };
    let context = stack.context;
    context.is_in_rust.set(true);
    let ending = catch_unwind(AssertUnwindSafe(|| {
        let exit = body(&mut stack)?;
        check_heap(&mut stack)?;
        assert!(match exit {
            Exit::Return(count) => count <= stack.top(),
            Exit::Call { arguments, results } => arguments < stack.top() && results.is_none_or(|count| count <= 3),
            Exit::NotATable(position) => stack.at(position).as_table().is_none(),
            Exit::Stock => true,
        });
        Ok(exit)
    }));
    let exit = match ending.unwrap_or_else(|_| Err("this is a bug in hotcart; please report it".into())) {
        Ok(exit) => exit,
        // SAFETY: the caller's promise, and this frame has given up all that it owned.
        Err(problem) => unsafe { raise_at_script(state, context, problem) },
    };
    context.is_in_rust.set(false);
    match exit {
        Exit::Return(count) => count,
        Exit::Call { arguments, results } => {
            // SAFETY: the function and its arguments are on the stack, and nothing is owned if it raises.
            unsafe { ffi::lua_call(state, arguments, results.unwrap_or(ffi::LUA_MULTRET)) };
            // SAFETY: `state` is running.
            let top = unsafe { ffi::lua_gettop(state) };
            top - (stack.top() - arguments - 1)
        }
        Exit::NotATable(position) => {
            // SAFETY: nothing is owned when it raises.
            unsafe { ffi::luaL_checktype(state, position, ffi::LUA_TTABLE) };
            0
        }
        // SAFETY: nothing is owned when it raises.
        Exit::Stock => unsafe { stock::run(state) },
    }
}

/// Fails if Rust code has taken the heap past its limit, and collecting garbage does not bring it back.
#[inline(always)]
fn check_heap(stack: &mut Stack) -> Result<(), String> {
    #[cold]
    fn recheck(stack: &mut Stack) -> Result<(), String> {
        if !stack.context.fits() {
            stack.collect_garbage(None);
        }
        stack.context.refusal.set(None);
        if stack.context.fits() { Ok(()) } else { Err(stack.context.describe(Refusal::Limit)) }
    }
    if stack.context.refusal.get().is_none() { Ok(()) } else { recheck(stack) }
}

/// # Safety
/// `state` is running a C function, and no Rust frame above it owns anything.
#[cold]
unsafe fn raise_at_script(state: *mut lua_State, context: &Context, mut problem: String) -> ! {
    // SAFETY: `state` is running.
    problem.insert_str(0, &unsafe { hook::script_position(state) });
    // SAFETY: no slot of this frame is used again.
    unsafe { ffi::lua_settop(state, 0) };
    // SAFETY: the caller's promise, and the emptied frame has room.
    unsafe { raise(state, context, problem) }
}

/// # Safety
/// `state` is running a C function or a hook with a free slot, and no Rust frame above it owns anything.
#[cold]
pub unsafe fn raise(state: *mut lua_State, context: &Context, message: String) -> ! {
    context.is_in_rust.set(true);
    // SAFETY: there is room, and the heap refuses nothing.
    unsafe { ffi::lua_pushlstring(state, message.as_ptr().cast(), message.len()) };
    drop(message);
    context.is_in_rust.set(false);
    // SAFETY: the caller's promise, and the message has been dropped.
    unsafe { ffi::lua_error(state) }
}

#[inline]
fn push_reply(stack: &mut Stack, reply: &Reply) -> Result<c_int, String> {
    match reply {
        Reply::Nothing => return Ok(0),
        Reply::One(value) => push_value(stack, value)?,
        Reply::Handle { index, kind } => handles::push(stack, *index, kind),
        Reply::Many(values) => {
            stack.reserve(values.len() as c_int + 2)?;
            values.iter().try_for_each(|value| push_value(stack, value))?;
            return Ok(values.len() as c_int);
        }
        Reply::Then(first, last) => {
            let count = push_reply(stack, first)?;
            return copy::push(stack, last).map(|_| count + 1);
        }
        Reply::Integers(numbers) => {
            let list = stack.new_table(numbers.len(), 0);
            (1..).zip(numbers).for_each(|(place, &number)| stack.set_integer_item(list, place, number));
        }
    }
    Ok(1)
}

/// Pushes a value. One that may be large is built in a protected call, where the heap can refuse it.
#[inline]
fn push_value(stack: &mut Stack, value: &Value) -> Result<(), String> {
    const SHORT_BYTES: usize = 1024;
    unsafe extern "C-unwind" fn build(state: *mut lua_State) -> c_int {
        // SAFETY: Lua gives a C function this many slots, and the frames of `copy::push` own nothing.
        let mut stack = unsafe { Stack::new(state, ffi::LUA_MINSTACK) };
        // SAFETY: the argument is the `&Value` that `push_value` is borrowing.
        let value = unsafe { &*stack.at(1).address().cast::<Value>() };
        copy::push(&mut stack, value).is_ok().into()
    }
    if !matches!(value, Value::Table(_)) && !matches!(value, Value::Str(bytes) if bytes.len() > SHORT_BYTES) {
        return copy::push(stack, value).map(drop);
    }
    let push_call = |stack: &mut Stack| {
        stack.push_function(CFunction(build), |_| {});
        stack.push_pointer(ptr::from_ref(value).cast());
        Ok(())
    };
    let (has_returned, mut results) = stack.call(push_call)?;
    if !has_returned {
        let refusal = stack.context.memory_error.take().map_or(Refusal::Limit, |(_, refusal)| refusal);
        return Err(stack.context.describe(refusal));
    }
    results.next().map(drop).ok_or_else(|| "stack overflow".into())
}
