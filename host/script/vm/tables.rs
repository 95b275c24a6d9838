//! Loops over every slot of a table, for the host's Lua, where each step of one would cost two or three calls.
//! `native.lua` says what each does.

use std::ops::ControlFlow::{self, Break, Continue};

use super::call::{Ending, Exit};
use super::slot::{Content, Slot, Table};
use super::stack::Stack;

/// The arguments at `positions`, which the host's Lua must have made tables.
#[inline(always)]
pub fn tables<'a, const N: usize>(stack: &Stack<'a>, positions: [i32; N]) -> [Table<'a>; N] {
    positions.map(|position| stack.at(position).as_table().expect("the host passes a table"))
}

#[inline(always)]
fn stop_if(is_done: bool) -> ControlFlow<()> {
    if is_done { Break(()) } else { Continue(()) }
}

fn count_slots(stack: &mut Stack, table: Table) -> usize {
    let mut count = 0;
    stack.for_each(table, |_, _, _| count += 1);
    count
}

/// Pushes an empty table with room for what `table` holds.
fn push_like<'a>(stack: &mut Stack<'a>, table: Table) -> Table<'a> {
    let count = count_slots(stack, table);
    let items = table.length().min(count);
    stack.new_table(items, count - items)
}

pub fn slot_count(stack: &mut Stack) -> Ending {
    let [table] = tables(stack, [1]);
    let count = count_slots(stack, table);
    stack.push_integer(count as i64);
    Ok(Exit::Return(1))
}

pub fn copy(stack: &mut Stack) -> Ending {
    let [table] = tables(stack, [1]);
    let copy = push_like(stack, table);
    stack.for_each(table, |stack, key, value| stack.set(copy, key, value));
    Ok(Exit::Return(1))
}

#[inline(always)]
fn replacement<'a>(stack: &mut Stack<'a>, replacements: Table, value: Slot) -> Option<Slot<'a>> {
    if value.is_object() { stack.get(replacements, value) } else { None }
}

pub fn translate(stack: &mut Stack) -> Ending {
    let [table, replacements] = tables(stack, [1, 2]);
    let replaced = stack.walk(table, |stack, key, value| {
        stop_if(
            replacement(stack, replacements, key.slot()).or_else(|| replacement(stack, replacements, value)).is_some(),
        )
    });
    if replaced.is_none() {
        stack.push(table.slot());
        return Ok(Exit::Return(1));
    }
    let result = push_like(stack, table);
    stack.for_each(table, |stack, key, value| {
        let key = replacement(stack, replacements, key.slot()).and_then(Slot::as_key).unwrap_or(key);
        let value = replacement(stack, replacements, value).unwrap_or(value);
        stack.set(result, key, value);
    });
    Ok(Exit::Return(1))
}

/// Equality in which NaN equals NaN, and 1 differs from 1.0.
#[inline(always)]
fn is_same(a: Slot, b: Slot) -> bool {
    if a.is_same(b) {
        return a.tag() != mlua::ffi::LUA_TNUMBER || a.is_integer() == b.is_integer();
    }
    matches!((a.content(), b.content()), (Content::Float(a), Content::Float(b)) if a.is_nan() && b.is_nan())
}

pub fn same_slots(stack: &mut Stack) -> Ending {
    let ([a, b], mut count) = (tables(stack, [1, 2]), 0);
    let difference = stack.walk(a, |stack, key, value| {
        count += 1;
        stop_if(!stack.get(b, key.slot()).is_some_and(|other| is_same(value, other)))
    });
    let are_same = difference.is_none() && count == count_slots(stack, b);
    stack.push_boolean(are_same);
    Ok(Exit::Return(1))
}

/// Visits each key and value of `table` that is an object.
#[inline(always)]
fn for_each_object(stack: &mut Stack, table: Table, mut visit: impl FnMut(&mut Stack, Slot)) {
    stack.for_each(table, |stack, key, value| {
        for slot in [key.slot(), value] {
            if slot.is_object() {
                visit(stack, slot);
            }
        }
    });
}

pub fn list_objects(stack: &mut Stack) -> Ending {
    let ([table, list], mut length) = (tables(stack, [1, 2]), stack.at(3).to_integer().unwrap_or(0));
    for_each_object(stack, table, |stack, object| {
        length += 1;
        stack.set_item(list, length, object);
    });
    stack.push_integer(length);
    Ok(Exit::Return(1))
}

pub fn count_objects(stack: &mut Stack) -> Ending {
    let [table, counts] = tables(stack, [1, 2]);
    for_each_object(stack, table, |stack, object| {
        let count = stack.get(counts, object).and_then(Slot::to_integer).unwrap_or(0);
        if let Some(key) = object.as_key() {
            let count = stack.push_integer(count + 1).slot();
            stack.set(counts, key, count);
        }
    });
    Ok(Exit::Return(0))
}

pub fn walk_until_replacement(stack: &mut Stack) -> Ending {
    let [pending, reached, replacements] = tables(stack, [1, 3, 4]);
    let (mut count, yes) = (stack.at(2).to_integer().unwrap_or(0), stack.push_boolean(true));
    // Queues a value that has not been reached, unless it is to be replaced. Returns whether it is.
    let is_replaced = |stack: &mut Stack, value: Slot, count: &mut i64| {
        if !value.is_object() {
            return false;
        } else if stack.get(replacements, value).is_some() {
            return true;
        }
        if stack.get(reached, value).is_none()
            && let Some(key) = value.as_key()
        {
            *count += 1;
            stack.set_item(pending, *count, value);
            stack.set(reached, key, yes);
        }
        false
    };
    while count > 0 {
        let unfinished = stack.attempt(|stack| {
            let object = stack.item(pending, count)?;
            count -= 1;
            let is_finished = object.as_table().is_some_and(|table| {
                let found = stack.walk(table, |stack, key, value| {
                    stop_if(is_replaced(stack, key.slot(), &mut count) || is_replaced(stack, value, &mut count))
                });
                found.is_none()
                    && stack.metatable(object).is_none_or(|meta| !is_replaced(stack, meta.slot(), &mut count))
            });
            (!is_finished).then(|| (stack.push_integer(count), stack.push(object))).map(drop)
        });
        if unfinished.is_some() {
            return Ok(Exit::Return(2));
        }
    }
    stack.push_integer(0);
    Ok(Exit::Return(1))
}
