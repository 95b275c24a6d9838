//! Moves plain data between Rust and Lua's stack.

use super::keys;
use super::slot::{Content, Slot, Table};
use super::stack::Stack;
use crate::machine::limits::{MIB, NESTING};
use crate::machine::value::Value;

/// Shared tables are copied once for each reference, so a small heap can make a huge copy.
const COPY_BYTES: usize = 256 * MIB;

/// Pushes a copy of `value`, without the entries whose key is nil or NaN. It owns nothing while it allocates.
#[inline]
pub fn push<'a>(stack: &mut Stack<'a>, value: &Value) -> Result<Slot<'a>, String> {
    Ok(match value {
        Value::Nil => stack.push_nil(),
        Value::Bool(value) => stack.push_boolean(*value),
        Value::Int(number) => stack.push_integer(*number).slot(),
        Value::Float(number) => stack.push_float(*number),
        Value::Str(bytes) => stack.push_bytes(bytes).slot(),
        Value::Null => stack.push_pointer(std::ptr::null()),
        Value::Opaque(what) => stack.push_bytes(what.as_bytes()).slot(),
        Value::Table(entries) => push_table(stack, entries, value.items().count())?,
    })
}

fn push_table<'a>(stack: &mut Stack<'a>, entries: &[(Value, Value)], items: usize) -> Result<Slot<'a>, String> {
    stack.reserve(5)?;
    let table = stack.new_table(items, entries.len() - items);
    for (key, value) in entries {
        stack.scope(|stack| {
            if let Some(key) = push(stack, key)?.as_key() {
                let value = push(stack, value)?;
                stack.set(table, key, value);
            }
            Ok::<(), String>(())
        })?;
    }
    Ok(table.slot())
}

/// Copies a value out. With `handles`, those met are collected and told apart.
pub fn pull(stack: &mut Stack, slot: Slot, handles: Option<&mut Vec<u64>>) -> Result<Value, String> {
    Copier { open_tables: Vec::new(), copied_bytes: 0, handles }.pull(stack, slot)
}

struct Copier<'a> {
    open_tables: Vec<*const u8>,
    copied_bytes: usize,
    handles: Option<&'a mut Vec<u64>>,
}

impl Copier<'_> {
    fn pull(&mut self, stack: &mut Stack, slot: Slot) -> Result<Value, String> {
        self.copied_bytes += size_of::<Value>();
        if self.copied_bytes > COPY_BYTES {
            return Err(format!("a copy would pass the limit of {} MiB", COPY_BYTES / MIB));
        }
        Ok(match slot.content() {
            Content::Nil => Value::Nil,
            Content::Boolean(value) => Value::Bool(value),
            Content::Integer(number) => Value::Int(number),
            Content::Float(number) => Value::Float(number),
            Content::String(bytes) => {
                self.copied_bytes += bytes.len();
                Value::Str(bytes.to_vec())
            }
            Content::Null => Value::Null,
            Content::Function => Value::Opaque("function".into()),
            Content::Thread => Value::Opaque("thread".into()),
            Content::Table(table) => stack.scope(|stack| self.pull_table(stack, table))?,
            Content::Handle(index) => Value::Opaque(match &mut self.handles {
                Some(handles) => {
                    handles.push(index);
                    index.to_string()
                }
                None => stack.scope(|stack| kind_of(stack, slot)).unwrap_or_default(),
            }),
        })
    }

    fn pull_table(&mut self, stack: &mut Stack, table: Table) -> Result<Value, String> {
        if self.open_tables.contains(&table.slot().address()) {
            return Ok(Value::Opaque("cycle".into()));
        }
        if self.open_tables.len() >= NESTING {
            return Err(format!("tables are nested deeper than the limit of {NESTING}"));
        }
        stack.reserve(10)?;
        self.open_tables.push(table.slot().address());
        let (keys, count) = keys::push_sorted_keys(stack, table);
        let mut entries = Vec::with_capacity(count);
        for number in 1..=count as i64 {
            stack.scope(|stack| {
                // A weak table may have lost an entry meanwhile.
                if let Some(key) = stack.item(keys, number)
                    && let Some(value) = stack.get(table, key)
                {
                    entries.push((self.pull(stack, key)?, self.pull(stack, value)?));
                }
                Ok::<(), String>(())
            })?;
        }
        self.open_tables.pop();
        Ok(Value::Table(entries))
    }
}

fn kind_of(stack: &mut Stack, handle: Slot) -> Option<String> {
    stack.reserve(2).ok()?;
    let metatable = stack.metatable(handle)?;
    Some(String::from_utf8_lossy(stack.field(metatable, c"__name")?.as_bytes()?).into())
}
