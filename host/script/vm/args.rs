//! Reads the arguments of a call from Lua, without running any script code.

use std::hash::{Hash, Hasher};

use std::borrow::Cow;
use std::ffi::{CStr, c_int};
use std::fmt::Display;

use mlua::ffi;

use super::copy;
use super::handles::Collector;
use super::slot::{Slot, Table};
use super::stack::Stack;
use crate::machine::value::Value;

/// The arguments of one call.
pub struct Args<'a> {
    stack: &'a Stack<'a>,
    /// 1 for a method, whose `self` is not counted in messages.
    skipped: c_int,
}

/// One argument, or a value inside one. Its errors name it.
#[derive(Clone, Copy)]
pub struct Arg<'a> {
    slot: Slot<'a>,
    position: c_int,
    name: &'a str,
    inside: Inside<'a>,
}

#[derive(Clone, Copy)]
enum Inside<'a> {
    Whole,
    Field(&'a [u8]),
    Item(i64),
}

/// Runs `work` on the stack above all that is there now, and then pops what it pushed.
#[inline(always)]
#[allow(unsafe_code)]
fn above<T>(slot: Slot, work: impl FnOnce(&mut Stack) -> Result<T, String>) -> Result<T, String> {
    const SLOTS: c_int = 20;
    // SAFETY: a binding is running, so `is_in_rust` is set. `Args` borrows the call's own stack, so the only others in use
    // are those of the calls of this function that enclose this one.
    let mut stack = unsafe { Stack::new(slot.state(), 0) };
    stack.reserve(SLOTS)?;
    stack.scope(work)
}

impl<'a> Args<'a> {
    #[inline]
    pub(super) fn new(stack: &'a Stack<'a>, is_method: bool) -> Args<'a> {
        Args { stack, skipped: is_method.into() }
    }

    /// How many were passed.
    #[inline]
    pub fn count(&self) -> usize {
        self.stack.top() as usize
    }

    /// The argument at `position`, from 1; in a method, 1 is `self`. `name` is for messages.
    #[inline]
    pub fn at(&self, position: c_int, name: &'a str) -> Arg<'a> {
        Arg { slot: self.stack.at(position), position: position - self.skipped, name, inside: Inside::Whole }
    }

    /// Visits the file and line that made the call, and then those of its callers, while `visit` returns true.
    pub fn callers(&self, visit: impl FnMut(&[u8], usize) -> bool) {
        self.stack.script_lines(visit);
    }

    /// Hashes the arguments, alike if they are equal, and returns the handles among them.
    pub fn hash(&self, hasher: &mut impl Hasher) -> Vec<u64> {
        let mut handles = Vec::new();
        for slot in (1..=self.stack.top()).map(|position| self.stack.at(position)) {
            if slot.is_integer() {
                (true, slot.to_integer()).hash(hasher);
            } else {
                let value = above(slot, |stack| copy::pull(stack, slot, Some(&mut handles)));
                (false, value.unwrap_or_default().to_string()).hash(hasher);
            }
        }
        handles
    }

    /// Stops or resumes the count of the script's time. Returns the setting before.
    pub fn pause_budget(&self, is_paused: bool) -> bool {
        self.stack.context.pause_budget(is_paused)
    }

    pub fn with_collector<T>(&self, work: impl FnOnce(&mut Collector) -> T) -> Result<T, String> {
        above(self.stack.nil(), |stack| Ok(Collector::with(stack, work)))
    }
}

impl<'a> Arg<'a> {
    /// Whether it is nil or missing.
    #[inline]
    pub fn is_nil(self) -> bool {
        self.slot.is_nil()
    }

    #[inline]
    pub fn is_number(self) -> bool {
        self.slot.tag() == ffi::LUA_TNUMBER
    }

    #[inline]
    pub fn is_string(self) -> bool {
        self.slot.tag() == ffi::LUA_TSTRING
    }

    #[inline]
    pub fn is_table(self) -> bool {
        self.slot.tag() == ffi::LUA_TTABLE
    }

    #[inline]
    pub fn is_function(self) -> bool {
        self.slot.tag() == ffi::LUA_TFUNCTION
    }

    pub fn check_function(self) -> Result<(), String> {
        if self.is_function() { Ok(()) } else { Err(self.expected("a function")) }
    }

    /// Whether Lua's `if` would take it.
    #[inline]
    pub fn is_truthy(self) -> bool {
        self.slot.is_truthy()
    }

    /// `None` for nil, and otherwise what `read` makes of it: `arg.optional(Arg::number)`.
    #[inline]
    pub fn optional<T>(self, read: impl FnOnce(Self) -> Result<T, String>) -> Result<Option<T>, String> {
        if self.is_nil() { Ok(None) } else { read(self).map(Some) }
    }

    /// A number, which may be NaN or infinite.
    #[inline]
    pub fn any_number(self) -> Result<f64, String> {
        self.slot.to_float().ok_or_else(|| self.expected("a number"))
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
        self.slot.to_integer()
    }

    /// A number with no fraction.
    #[inline]
    pub fn integer(self) -> Result<i64, String> {
        self.as_integer().ok_or_else(|| self.expected("a whole number"))
    }

    /// A string's bytes.
    #[inline]
    pub fn bytes(self) -> Result<&'a [u8], String> {
        self.slot.as_bytes().ok_or_else(|| self.expected("a string"))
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
            return above(self.slot, |stack| {
                Ok(String::from_utf8_lossy(stack.push_as_text(self.slot).as_bytes().unwrap_or_default())
                    .into_owned()
                    .into())
            });
        }
        let bytes = self.bytes()?;
        Ok(std::str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed))
    }

    /// A deep copy. Functions, coroutines, handles and cycles become [`Value::Opaque`].
    pub fn value(self) -> Result<Value, String> {
        above(self.slot, |stack| copy::pull(stack, self.slot, None)).map_err(|problem| self.error(problem))
    }

    /// The index that it holds, if it is a handle.
    #[inline]
    pub fn as_handle(self) -> Option<u64> {
        self.slot.as_handle()
    }

    /// The length of a list.
    #[inline]
    pub fn length(self) -> Result<usize, String> {
        Ok(self.table()?.length())
    }

    /// Reads the item of a list at `number`, counted from 1.
    #[inline]
    pub fn item<T>(self, number: usize, read: impl FnOnce(Arg) -> Result<T, String>) -> Result<T, String> {
        let (table, number) = (self.table()?, number as i64);
        above(self.slot, |stack| {
            read(Arg { slot: stack.item(table, number).unwrap_or(stack.nil()), inside: Inside::Item(number), ..self })
        })
    }

    /// Reads a field of a table. Like Lua it looks in `__index` tables, though it calls no function.
    #[inline]
    pub fn field<T>(self, key: &'static CStr, read: impl FnOnce(Arg) -> Result<T, String>) -> Result<T, String> {
        let table = self.table()?;
        above(self.slot, |stack| {
            let slot = stack.field(table, key).or_else(|| inherited(stack, table, key)).unwrap_or(stack.nil());
            read(Arg { slot, inside: Inside::Field(key.to_bytes()), ..self })
        })
    }

    /// Visits each string key of a table with its value, in no set order. For a table of options this
    /// is quicker than asking for each field, and it shows up misspelt ones. Of several errors, that of the first
    /// key by bytes is returned, so that it is the same in every run.
    #[inline]
    pub fn fields(self, mut visit: impl FnMut(&[u8], Arg) -> Result<(), String>) -> Result<(), String> {
        let table = self.table()?;
        above(self.slot, |stack| {
            let mut failure: Option<(Vec<u8>, String)> = None;
            stack.for_each(table, |_, key, slot| {
                if let Some(name) = key.slot().as_bytes()
                    && let Err(error) = visit(name, Arg { slot, inside: Inside::Field(name), ..self })
                    && failure.as_ref().is_none_or(|(first, _)| name < &first[..])
                {
                    failure = Some((name.into(), error));
                }
            });
            failure.map_or(Ok(()), |(_, error)| Err(error))
        })
    }

    /// Reads each key of a table with its value, in no set order. Of several errors, the first by bytes is returned.
    pub fn entries<T>(self, mut read: impl FnMut(Arg, Arg) -> Result<T, String>) -> Result<Vec<T>, String> {
        let (table, mut results) = (self.table()?, Vec::new());
        above(self.slot, |stack| {
            stack.for_each(table, |_, key, slot| {
                results.push(read(Arg { slot: key.slot(), ..self }, Arg { slot, ..self }))
            });
            Ok(())
        })?;
        let failure = results.iter().filter_map(|result| result.as_ref().err()).min().cloned();
        failure.map_or_else(|| results.into_iter().collect(), Err)
    }

    #[inline]
    fn table(self) -> Result<Table<'a>, String> {
        self.slot.as_table().ok_or_else(|| self.expected("a table"))
    }

    /// A message for a value of the wrong type or range: `expected("a number from 1 to 4")`.
    #[cold]
    pub fn expected(self, what: &str) -> String {
        const LONGEST_QUOTED: usize = 40;
        let got = match self.slot.tag() {
            ffi::LUA_TTABLE => "a table".into(),
            ffi::LUA_TSTRING if self.bytes().is_ok_and(|bytes| bytes.len() > LONGEST_QUOTED) => "a string".into(),
            _ => match self.value().unwrap_or_default() {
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

/// Looks for a field along a chain of `__index` tables.
#[cold]
fn inherited<'a>(stack: &mut Stack<'a>, table: Table, key: &'static CStr) -> Option<Slot<'a>> {
    const LONGEST_CHAIN: c_int = 7;
    stack.reserve(3 * LONGEST_CHAIN + 1).ok()?;
    let mut metatable = stack.metatable(table.slot())?;
    for _ in 0..LONGEST_CHAIN {
        let parent = stack.field(metatable, c"__index")?.as_table()?;
        if let Some(value) = stack.field(parent, key) {
            return Some(value);
        }
        metatable = stack.metatable(parent.slot())?;
    }
    None
}
