//! `pairs` and `next`, in the order of `rank.rs`.
//!
//! A traversal sorts the keys once and then looks each one up, skipping those cleared since.

use super::call::{Ending, Exit};
use super::keys::{has_plain_key, push_iterator, push_least_key, push_sorted_keys};
use super::rank::{Rank, rank_of};
use super::slot::{Slot, Table};
use super::stack::{Registry, Stack};

/// As a third argument of `next`, this says that the caller only asks whether the table is empty.
pub const ANY_KEY: &str = "__any";

pub fn pairs(stack: &mut Stack) -> Ending {
    let subject = stack.at(1);
    if let Some(metatable) = stack.metatable(subject)
        && stack.field(metatable, c"__pairs").is_some()
    {
        stack.push(subject);
        return Ok(Exit::Call { arguments: 1, results: Some(3) });
    }
    let Some(table) = subject.as_table() else { return Ok(Exit::NotATable(1)) };
    push_iterator(stack, table)?;
    stack.push(subject);
    stack.push_nil();
    Ok(Exit::Return(3))
}

#[inline(always)]
fn push_key<'a>(stack: &mut Stack<'a>, keys: Table, place: i64) -> Slot<'a> {
    stack.item(keys, place).unwrap_or(stack.nil())
}

/// Pushes the first of `keys` after `place` that the table still has, and its value. Returns that key's place.
#[inline(always)]
fn push_entry_after(stack: &mut Stack, table: Table, keys: Table, mut place: i64) -> Option<i64> {
    let mut has_ended = false;
    while !has_ended {
        place += 1;
        let found = stack.attempt(|stack| {
            let key = push_key(stack, keys, place);
            let value = stack.get(table, key);
            has_ended = value.is_none() && key.is_nil();
            value.map(|_| place)
        });
        if found.is_some() {
            return found;
        }
    }
    None
}

pub fn next(stack: &mut Stack) -> Ending {
    let Some(table) = stack.at(1).as_table() else { return Ok(Exit::NotATable(1)) };
    let is_test = stack.top() == 3 && stack.at(3).as_bytes() == Some(ANY_KEY.as_bytes());
    if is_test && let Some(has_key) = has_true_key(stack, table) {
        // As any call for the first key does, this starts a walk again.
        if stack.context.has_walks.get() {
            let walks = stack.registry(Registry::Walks);
            stack.set(walks, table.key(), stack.nil());
        }
        _ = if has_key { stack.push_boolean(true) } else { stack.push_nil() };
        return Ok(Exit::Return(1));
    }
    next_after(stack, table, stack.at(2))
}

/// Whether a table has any key, unless the first might be `false`.
#[inline(always)]
fn has_true_key(stack: &mut Stack, table: Table) -> Option<bool> {
    has_plain_key(table).or_else(|| {
        let key = stack.push_boolean(false);
        stack.get(table, key).is_none().then_some(true)
    })
}

/// `next` has nowhere to keep the sorted keys, so the registry keeps them for each table being walked,
/// with the place reached at index 0, until the walk ends or starts again or the entry ends.
#[inline(never)]
fn next_after(stack: &mut Stack, table: Table, last: Slot) -> Ending {
    let walks = stack.registry(Registry::Walks);
    if last.is_nil() {
        stack.set(walks, table.key(), last);
        return Ok(push_first_entry(stack, table));
    }
    let keys = stack.get(walks, table.slot()).and_then(Slot::as_table).unwrap_or_else(|| {
        let (keys, _) = push_sorted_keys(stack, table);
        stack.set(walks, table.key(), keys.slot());
        stack.context.has_walks.set(true);
        keys
    });
    let mut place = stack.item(keys, 0).and_then(Slot::to_integer).unwrap_or(0);
    if !push_key(stack, keys, place).is_same(last) {
        place = count_up_to(stack, keys, rank_of(last, stack.context));
    }
    let Some(place) = push_entry_after(stack, table, keys, place) else {
        let nil = stack.push_nil();
        stack.set(walks, table.key(), nil);
        return Ok(Exit::Return(1));
    };
    stack.set_integer_item(keys, 0, place);
    Ok(Exit::Return(2))
}

/// Pushes the least key of a table and its value, or nil.
fn push_first_entry(stack: &mut Stack, table: Table) -> Exit {
    let Some(key) = push_least_key(stack, table) else {
        stack.push_nil();
        return Exit::Return(1);
    };
    stack.get(table, key);
    Exit::Return(2)
}

/// How many of the sorted list `keys` come no later than `rank`.
fn count_up_to(stack: &mut Stack, keys: Table, rank: Rank) -> i64 {
    let (mut low, mut high) = (0, keys.length() as i64);
    while low < high {
        let middle = (low + high + 1) / 2;
        if stack.scope(|stack| rank_of(push_key(stack, keys, middle), stack.context) <= rank) {
            low = middle
        } else {
            high = middle - 1
        }
    }
    low
}
