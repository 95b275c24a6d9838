//! Reads the arguments of a call from Lua, without running any script code.

use std::any::Any;
use std::borrow::Cow;
use std::ffi::{CStr, c_int};
use std::fmt::Display;
use std::marker::PhantomData;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};

use super::{copy, hook};
use crate::machine::value::Value;
use crate::script::api::Handle;

/// The arguments of one call.
pub struct Args {
    state: *mut lua_State,
    count: c_int,
    /// 1 for a method, whose `self` is not counted in messages.
    skipped: c_int,
}

/// One argument, or a value inside one. Its errors name it.
#[derive(Clone, Copy)]
pub struct Arg<'a> {
    state: *mut lua_State,
    index: c_int,
    position: c_int,
    name: &'a str,
    inside: Inside<'a>,
    stack: PhantomData<&'a Args>,
}

#[derive(Clone, Copy)]
enum Inside<'a> {
    Whole,
    Field(&'a [u8]),
    Item(i64),
}

impl Args {
    /// # Safety
    /// `state` is running a C function, and the heap is not limited.
    #[inline]
    pub(super) unsafe fn new(state: *mut lua_State, is_method: bool) -> Args {
        // SAFETY: the caller's promise.
        Args { state, count: unsafe { ffi::lua_gettop(state) }, skipped: is_method.into() }
    }

    /// How many were passed.
    pub fn count(&self) -> usize {
        self.count as usize
    }

    /// The argument at `position`, from 1 to 16; in a method, 1 is `self`. `name` is for messages.
    #[inline]
    pub fn at<'a>(&'a self, position: c_int, name: &'a str) -> Arg<'a> {
        // Lua keeps 20 slots free for a C function, and reading one of those gives "none".
        assert!((1..=16).contains(&position));
        let (state, inside) = (self.state, Inside::Whole);
        Arg { state, index: position, position: position - self.skipped, name, inside, stack: PhantomData }
    }

    /// The name of the file that made the call, and the line.
    pub fn caller(&self) -> Option<(String, usize)> {
        // SAFETY: `state` is running.
        unsafe { hook::script_line(self.state) }
    }

    /// All the arguments as text that is equal for equal arguments, and the handles among them.
    pub fn identity(&self) -> (String, Vec<Rc<dyn Handle>>) {
        let mut handles = Vec::new();
        // SAFETY: each index is on the stack.
        let values = (1..=self.count).map(|index| unsafe { copy::pull(self.state, index, Some(&mut handles)) });
        let text = values.map(|value| value.unwrap_or_default().to_string()).collect::<Vec<_>>().join(",");
        (text, handles)
    }
}

impl<'a> Arg<'a> {
    #[inline]
    fn tag(self) -> c_int {
        // SAFETY: an `Arg` always has an acceptable index.
        unsafe { ffi::lua_type(self.state, self.index) }
    }

    /// Whether it is nil or missing.
    #[inline]
    pub fn is_nil(self) -> bool {
        self.tag() <= ffi::LUA_TNIL
    }

    #[inline]
    pub fn is_number(self) -> bool {
        self.tag() == ffi::LUA_TNUMBER
    }

    #[inline]
    pub fn is_string(self) -> bool {
        self.tag() == ffi::LUA_TSTRING
    }

    #[inline]
    pub fn is_table(self) -> bool {
        self.tag() == ffi::LUA_TTABLE
    }

    #[inline]
    pub fn is_function(self) -> bool {
        self.tag() == ffi::LUA_TFUNCTION
    }

    pub fn check_function(self) -> Result<(), String> {
        if self.is_function() { Ok(()) } else { Err(self.expected("a function")) }
    }

    /// Whether Lua's `if` would take it.
    #[inline]
    pub fn is_truthy(self) -> bool {
        // SAFETY: an `Arg` always has an acceptable index.
        unsafe { ffi::lua_toboolean(self.state, self.index) != 0 }
    }

    /// `None` for nil, and otherwise what `read` makes of it: `arg.optional(Arg::number)`.
    #[inline]
    pub fn optional<T>(self, read: impl FnOnce(Self) -> Result<T, String>) -> Result<Option<T>, String> {
        if self.is_nil() { Ok(None) } else { read(self).map(Some) }
    }

    /// A number, which may be NaN or infinite.
    #[inline]
    pub fn any_number(self) -> Result<f64, String> {
        let mut found = 0;
        // SAFETY: an `Arg` always has an acceptable index.
        let number = unsafe { ffi::lua_tonumberx(self.state, self.index, &mut found) };
        if found != 0 { Ok(number) } else { Err(self.expected("a number")) }
    }

    /// A finite number.
    #[inline]
    pub fn number(self) -> Result<f64, String> {
        let number = self.any_number()?;
        if number.is_finite() { Ok(number) } else { Err(self.expected("a finite number")) }
    }

    /// The value as an integer, if it is a number with no fraction.
    #[inline]
    pub fn as_integer(self) -> Option<i64> {
        let mut found = 0;
        // SAFETY: an `Arg` always has an acceptable index.
        let number = unsafe { ffi::lua_tointegerx(self.state, self.index, &mut found) };
        (found != 0).then_some(number)
    }

    /// A number with no fraction.
    #[inline]
    pub fn integer(self) -> Result<i64, String> {
        self.as_integer().ok_or_else(|| self.expected("a whole number"))
    }

    /// A string's bytes.
    #[inline]
    pub fn bytes(self) -> Result<&'a [u8], String> {
        if self.is_string() {
            // SAFETY: it is a string, and stays on the stack for `'a`.
            Ok(unsafe { copy::bytes(self.state, self.index) })
        } else {
            Err(self.expected("a string"))
        }
    }

    /// A string of valid UTF-8.
    #[inline]
    pub fn string(self) -> Result<&'a str, String> {
        std::str::from_utf8(self.bytes()?).map_err(|_| self.error("the text is not valid UTF-8"))
    }

    /// A string or a number as text to show, with U+FFFD for bytes that are not UTF-8.
    #[inline]
    pub fn text(self) -> Result<Cow<'a, str>, String> {
        if self.is_number() {
            // SAFETY: the copy is converted, not the original, which may be a key in a traversal.
            return self.pushed(
                self.inside,
                |state| unsafe { ffi::lua_pushvalue(state, self.index) },
                |copy| {
                    // SAFETY: a number converts to a string, which is copied before it is popped.
                    Ok(String::from_utf8_lossy(unsafe { copy::bytes(copy.state, copy.index) }).into_owned().into())
                },
            );
        }
        let bytes = self.bytes()?;
        Ok(std::str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed))
    }

    /// A deep copy. Functions, coroutines, handles and cycles become [`Value::Opaque`].
    pub fn value(self) -> Result<Value, String> {
        // SAFETY: an `Arg` always has an acceptable index.
        unsafe { copy::pull(self.state, self.index, None) }.map_err(|problem| self.error(problem))
    }

    /// The handle that it is, of any kind.
    #[inline]
    pub fn any_handle(self) -> Option<&'a Rc<dyn Handle>> {
        // SAFETY: the userdata stays on the stack for `'a`.
        unsafe { copy::handle(self.state, self.index) }
    }

    /// A handle of type `T`. `what` is for the message: "an image".
    #[inline]
    pub fn handle<T: Handle>(self, what: &str) -> Result<&'a T, String> {
        self.any_handle().and_then(|handle| (&**handle as &dyn Any).downcast_ref()).ok_or_else(|| self.expected(what))
    }

    /// Like [`Arg::handle`], for one that is to be kept.
    pub fn shared<T: Handle>(self, what: &str) -> Result<Rc<T>, String> {
        self.any_handle()
            .and_then(|handle| (handle.clone() as Rc<dyn Any>).downcast().ok())
            .ok_or_else(|| self.expected(what))
    }

    /// The length of a list.
    #[inline]
    pub fn length(self) -> Result<usize, String> {
        self.check_table()?;
        // SAFETY: it is a table.
        Ok(unsafe { ffi::lua_rawlen(self.state, self.index) })
    }

    /// Reads the item of a list at `number`, counted from 1.
    #[inline]
    pub fn item<T>(self, number: usize, read: impl FnOnce(Arg) -> Result<T, String>) -> Result<T, String> {
        self.check_table()?;
        // SAFETY: it is a table.
        let push = |state| _ = unsafe { ffi::lua_rawgeti(state, self.index, number as i64) };
        self.pushed(Inside::Item(number as i64), push, read)
    }

    /// Reads a field of a table. Like Lua it looks in `__index` tables, though it calls no function.
    #[inline]
    pub fn field<T>(self, key: &'static CStr, read: impl FnOnce(Arg) -> Result<T, String>) -> Result<T, String> {
        const LONGEST_CHAIN: usize = 8;
        self.check_table()?;
        // SAFETY: each step indexes a table, and `pushed` has made room for two slots a step.
        let push = |state| unsafe {
            let mut table = self.index;
            for _ in 0..LONGEST_CHAIN {
                ffi::lua_pushstring(state, key.as_ptr());
                if ffi::lua_rawget(state, table) != ffi::LUA_TNIL {
                    return;
                }
                if ffi::luaL_getmetafield(state, table, c"__index".as_ptr()) != ffi::LUA_TTABLE {
                    break;
                }
                table = ffi::lua_gettop(state);
            }
            ffi::lua_pushnil(state);
        };
        self.pushed(Inside::Field(key.to_bytes()), push, read)
    }

    /// Visits each string key of a table with its value, in no set order. For a table of options this
    /// is quicker than asking for each field, and it shows up misspelt ones. Of several errors, that of the first
    /// key by bytes is returned, so that it is the same in every run.
    #[inline]
    pub fn fields(self, mut visit: impl FnMut(&[u8], Arg) -> Result<(), String>) -> Result<(), String> {
        self.check_table()?;
        // SAFETY: it is a table, and the key stays on the stack while it is borrowed.
        self.pushed(
            self.inside,
            |state| unsafe { ffi::lua_pushnil(state) },
            |key| unsafe {
                let mut failure: Option<(Vec<u8>, String)> = None;
                while ffi::lua_next(self.state, self.index) != 0 {
                    if key.is_string() {
                        let name = copy::bytes(self.state, key.index);
                        if let Err(error) =
                            visit(name, Arg { index: key.index + 1, inside: Inside::Field(name), ..self })
                            && failure.as_ref().is_none_or(|(first, _)| name < &first[..])
                        {
                            failure = Some((name.into(), error));
                        }
                    }
                    ffi::lua_settop(self.state, key.index);
                }
                failure.map_or(Ok(()), |(_, error)| Err(error))
            },
        )
    }

    /// Runs `read` on the last value that `push` pushes, and puts the stack back.
    #[inline]
    fn pushed<T>(
        self,
        inside: Inside,
        push: impl FnOnce(*mut lua_State),
        read: impl FnOnce(Arg) -> Result<T, String>,
    ) -> Result<T, String> {
        // SAFETY: only slots above the old top are used and dropped.
        unsafe {
            let top = ffi::lua_gettop(self.state);
            copy::make_room(self.state, 20)?;
            push(self.state);
            let result = read(Arg { index: ffi::lua_gettop(self.state), inside, ..self });
            ffi::lua_settop(self.state, top);
            result
        }
    }

    #[inline]
    fn check_table(self) -> Result<(), String> {
        if self.is_table() { Ok(()) } else { Err(self.expected("a table")) }
    }

    /// A message for a value of the wrong type or range: `expected("a number from 1 to 4")`.
    #[cold]
    pub fn expected(self, what: &str) -> String {
        const LONGEST_QUOTED: usize = 40;
        let got = match self.tag() {
            ffi::LUA_TTABLE => "a table".into(),
            ffi::LUA_TSTRING if self.bytes().is_ok_and(|bytes| bytes.len() > LONGEST_QUOTED) => "a string".into(),
            // SAFETY: an `Arg` always has an acceptable index.
            _ => match unsafe { copy::pull(self.state, self.index, None) }.unwrap_or_default() {
                Value::Float(number) if !number.is_finite() => number.to_string(),
                value => value.to_string(),
            },
        };
        let mend = if self.position == 0 { " (call methods with a colon)" } else { "" };
        self.error(format_args!("expected {what}, got {got}{mend}"))
    }

    /// A message that puts this argument's name before `problem`.
    #[cold]
    pub fn error(self, problem: impl Display) -> String {
        let name = match self.inside {
            Inside::Whole => self.name.into(),
            Inside::Field(key) => format!("{}.{}", self.name, String::from_utf8_lossy(key)),
            Inside::Item(number) => format!("{}[{number}]", self.name),
        };
        match self.position {
            0 => format!("bad {name}: {problem}"),
            position => format!("bad argument #{position} ({name}): {problem}"),
        }
    }
}
