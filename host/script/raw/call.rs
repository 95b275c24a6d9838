//! The one way from Lua into host code.

use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};

use mlua::ffi::{self, lua_State};

use super::args::Args;
use super::vm::{Context, context};
use super::{copy, hook};
use crate::machine::limits::LUA_HEAP_BYTES;
use crate::script::api::{Function, Outcome, Reply};

/// Runs `work`, which returns how many results it pushed, and raises its error in Lua under `name`.
///
/// # Safety
/// `state` is running a C function whose Rust frames own nothing.
#[inline(always)]
pub unsafe fn guarded(
    state: *mut lua_State,
    name: &str,
    work: impl FnOnce(&Context) -> Result<c_int, String>,
) -> c_int {
    // SAFETY: the caller's promise; the message has been dropped when the error is raised.
    unsafe {
        let context = context(state);
        let limited = context.heap.limited.replace(false);
        let outcome = catch_unwind(AssertUnwindSafe(|| work(context)));
        let problem = match outcome {
            Ok(Ok(count)) if !limited || context.heap.used_bytes() <= LUA_HEAP_BYTES || fits_once_collected(state) => {
                context.heap.limited.set(limited);
                return count;
            }
            Ok(Ok(_)) => copy::heap_full(),
            Ok(Err(problem)) => problem,
            Err(_) => "this is a bug in hotcart; please report it".into(),
        };
        push_error(state, name, problem);
        context.heap.limited.set(limited);
        ffi::lua_error(state)
    }
}

#[cold]
unsafe fn fits_once_collected(state: *mut lua_State) -> bool {
    // SAFETY: `state` is running, and the only finalizers are those of handles.
    unsafe {
        ffi::lua_gc(state, ffi::LUA_GCCOLLECT);
        context(state).heap.used_bytes() <= LUA_HEAP_BYTES
    }
}

#[cold]
unsafe fn push_error(state: *mut lua_State, name: &str, problem: String) {
    // SAFETY: `state` is running a C function, whose emptied frame has room.
    unsafe {
        let message = format!("{}{name}: {problem}", hook::script_position(state));
        ffi::lua_settop(state, 0);
        ffi::lua_pushlstring(state, message.as_ptr().cast(), message.len());
    }
}

/// Calls the [`Function`] that is this closure's upvalue.
pub unsafe extern "C-unwind" fn trampoline(state: *mut lua_State) -> c_int {
    // SAFETY: `Vm::bind` made the closure, from a `&'static Function`.
    unsafe {
        let function = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast::<Function>();
        guarded(state, function.name, |context| {
            let args = Args::new(state, function.is_method);
            let reply = if function.decodes {
                decode(state, context, function, &args)?
            } else {
                function.call(&mut context.host.borrow_mut(), &args)?
            };
            context.finalized.borrow_mut().clear();
            match reply {
                Reply::Nothing => Ok(0),
                reply => push_reply(state, &reply),
            }
        })
    }
}

/// Runs a function that makes a picture or a sound, whose time and memory Lua knows nothing of.
unsafe fn decode(state: *mut lua_State, context: &Context, function: &Function, args: &Args) -> Outcome {
    let ledger = context.host.borrow().ledger.clone();
    let (before_bytes, excused) = (ledger.used(), context.watch.excuse(true));
    let mut outcome = function.call(&mut context.host.borrow_mut(), args);
    // SAFETY: `state` is running, and the only finalizers are those of handles.
    unsafe {
        if ledger.take_refusal() {
            ffi::lua_gc(state, ffi::LUA_GCCOLLECT);
            context.finalized.borrow_mut().clear();
            context.host.borrow_mut().forget_unused_media();
            outcome = function.call(&mut context.host.borrow_mut(), args);
        } else if let kibibytes @ 1.. = ledger.used().saturating_sub(before_bytes) >> 10 {
            // Without this a canvas counts as a few bytes, and dropped ones would pile up.
            ffi::lua_gc(state, ffi::LUA_GCSTEP, kibibytes as c_int);
        }
    }
    context.watch.excuse(excused);
    outcome
}

unsafe fn push_reply(state: *mut lua_State, reply: &Reply) -> Result<c_int, String> {
    // SAFETY: `state` is running a C function with an unlimited heap, and room is made for a long reply.
    unsafe {
        match reply {
            Reply::Nothing => return Ok(0),
            Reply::One(value) => copy::push(state, value)?,
            Reply::Handle(handle) => copy::push_handle(state, handle),
            Reply::Many(values) => {
                copy::make_room(state, values.len() as c_int)?;
                values.iter().try_for_each(|value| copy::push(state, value))?;
                return Ok(values.len() as c_int);
            }
            Reply::Integers(numbers) => {
                ffi::lua_createtable(state, numbers.len() as c_int, 0);
                for (index, &number) in (1..).zip(numbers) {
                    ffi::lua_pushinteger(state, number);
                    ffi::lua_rawseti(state, -2, index);
                }
            }
        }
    }
    Ok(1)
}
