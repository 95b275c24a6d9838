//! `pairs` and `next` in an order that is the same in every process: numbers ascending, then strings
//! by bytes, then booleans, then objects as they were created.
//!
//! A traversal sorts the keys once and then looks each one up, skipping those cleared since.

use std::cmp::Ordering;
use std::ops::ControlFlow::{Break, Continue};

use super::call::{Ending, Exit, primitive};
use super::context::Context;
use super::slot::{Content, Slot, Table};
use super::stack::{Registry, Stack};

/// As a third argument of `next`, this says that the caller only asks whether the table is empty.
pub const ANY_KEY: &str = "__any";
/// The most keys that an iterator keeps as its own upvalues, which saves making a table.
const FEW_KEYS: usize = 24;
/// An iterator's upvalues are a counter, its table, and then its keys or a list of them.
const OWN_TABLE: i64 = 2;
const OWN_KEYS: i64 = 3;

/// A key's place in the order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank<'a> {
    Number(Number),
    String(&'a [u8]),
    Boolean(bool),
    /// `data.null` and the standard functions, which have no block of their own.
    BuiltIn(u32),
    Object(u64),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Integer(i64),
    Float(f64),
}

impl Eq for Number {}

impl Ord for Number {
    fn cmp(&self, other: &Number) -> Ordering {
        match (*self, *other) {
            (Number::Integer(a), Number::Integer(b)) => a.cmp(&b),
            (Number::Float(a), Number::Float(b)) => a.total_cmp(&b),
            // Rounding can only make them equal if the float is whole, and then i128 holds both.
            (Number::Integer(a), Number::Float(b)) => (a as f64).total_cmp(&b).then(i128::from(a).cmp(&(b as i128))),
            (Number::Float(_), Number::Integer(_)) => other.cmp(self).reverse(),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[inline(always)]
fn rank_of<'a>(key: Slot<'a>, context: &Context) -> Rank<'a> {
    match key.content() {
        Content::String(bytes) => Rank::String(bytes),
        Content::Integer(number) => Rank::Number(Number::Integer(number)),
        Content::Float(number) => Rank::Number(key.to_integer().map_or(Number::Float(number), Number::Integer)),
        Content::Boolean(value) => Rank::Boolean(value),
        _ => key.serial().map_or_else(
            || Rank::BuiltIn(context.built_in_ranks.borrow().get(&key.address().addr()).copied().unwrap_or(0)),
            Rank::Object,
        ),
    }
}

/// As [`rank_of`], for use after the key's slot has gone.
///
/// # Safety
/// Something else keeps the key alive for `'a`.
#[inline(always)]
#[allow(unsafe_code)]
pub unsafe fn lasting_rank_of<'a>(key: Slot, context: &Context) -> Rank<'a> {
    // SAFETY: the caller's promise, and Lua never moves or changes a string.
    unsafe { std::mem::transmute::<Rank, Rank<'a>>(rank_of(key, context)) }
}

/// Pushes a list of the keys of `table` in order, and returns it and its length. It needs six free slots.
#[allow(unsafe_code)]
pub fn push_sorted_keys<'a>(stack: &mut Stack<'a>, table: Table) -> (Table<'a>, usize) {
    let (unsorted, mut ranks) = (stack.new_table(0, 0), Vec::new());
    stack.for_each(table, |stack, key, _| {
        let place = ranks.len() as i64 + 1;
        stack.set_item(unsorted, place, key.slot());
        // SAFETY: `unsorted` holds the key, and outlives `ranks`.
        ranks.push((unsafe { lasting_rank_of(key.slot(), stack.context) }, place));
    });
    if ranks.is_sorted() {
        return (unsorted, ranks.len());
    }
    ranks.sort_unstable();
    let sorted = stack.new_table(ranks.len(), 0);
    for (place, &(_, unsorted_place)) in (1..).zip(&ranks) {
        stack.move_item((unsorted, unsorted_place), (sorted, place));
    }
    (sorted, ranks.len())
}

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

/// Pushes an iterator over `table`. Stock `pairs` gives `next`, and libraries count on that. So each iterator falls back
/// to `next` if it is called with a different table or key.
#[inline(always)]
fn push_iterator(stack: &mut Stack, table: Table) -> Result<(), String> {
    let (mut length, mut is_list) = (0, table.length() > 0);
    if is_list {
        let other_key = stack.walk(table, |_, key, _| {
            length += 1;
            if key.slot().is_integer() && key.slot().to_integer() == Some(length) { Continue(()) } else { Break(()) }
        });
        is_list = other_key.is_none();
    }
    if is_list {
        stack.push_function(primitive(step_list), |stack| {
            stack.push_integer(length);
            stack.push(table.slot());
        });
        return Ok(());
    }

    stack.reserve(2 * FEW_KEYS as i32 + 12)?;
    let (mut few, mut count, context) = ([(Rank::Boolean(false), stack.nil()); FEW_KEYS], 0, stack.context);
    let are_few = stack.push_keys(table, |key| {
        let Some(place) = few.get_mut(count) else { return false };
        (*place, count) = ((rank_of(key, context), key), count + 1);
        true
    });
    if are_few {
        few[..count].sort_unstable_by(|a, b| a.0.cmp(&b.0));
        stack.push_function(primitive(step_few), |stack| {
            stack.push_integer(0);
            stack.push(table.slot());
            few[..count].iter().for_each(|&(_, key)| _ = stack.push(key));
        });
    } else {
        let (keys, _) = push_sorted_keys(stack, table);
        stack.push_function(primitive(step_many), |stack| {
            stack.push_integer(0);
            stack.push(table.slot());
            stack.push(keys.slot());
        });
    }
    Ok(())
}

/// The first argument, if it is the iterator's own table.
#[inline(always)]
#[allow(unsafe_code)]
fn own_table<'a>(stack: &Stack<'a>) -> Option<Table<'a>> {
    // SAFETY: only iterators call this, and `push_iterator` gives each a table as that upvalue.
    stack.at(1).is_same(stack.upvalue(OWN_TABLE)).then(|| unsafe { Table::new(stack.at(1)) })
}

/// Steps from 1 to its counter.
fn step_list(stack: &mut Stack) -> Ending {
    let (Some(table), Some((_, length))) = (own_table(stack), stack.counter()) else { return next(stack) };
    for last in stack.at(2).to_integer().unwrap_or(0).max(0)..length {
        let entry = stack.attempt(|stack| {
            stack.push_integer(last + 1);
            stack.item(table, last + 1).map(drop)
        });
        if entry.is_some() {
            return Ok(Exit::Return(2));
        }
    }
    Ok(Exit::Return(0))
}

/// Steps through its upvalues.
fn step_few(stack: &mut Stack) -> Ending {
    step(
        stack,
        |stack, place| stack.upvalue(OWN_KEYS - 1 + place),
        |stack, place| {
            let key = stack.upvalue(OWN_KEYS - 1 + place);
            stack.push(key)
        },
    )
}

/// Steps through its list.
fn step_many(stack: &mut Stack) -> Ending {
    let Some(keys) = stack.upvalue(OWN_KEYS).as_table() else { return next(stack) };
    step(stack, |stack, place| push_key(stack, keys, place), |stack, place| push_key(stack, keys, place))
}

#[inline(always)]
fn push_key<'a>(stack: &mut Stack<'a>, keys: Table, place: i64) -> Slot<'a> {
    stack.item(keys, place).unwrap_or(stack.nil())
}

/// The counter has the place of the last key given. `key_at` finds the key at a place, and `push_key` pushes it.
#[inline(always)]
fn step(
    stack: &mut Stack,
    key_at: impl for<'s> Fn(&mut Stack<'s>, i64) -> Slot<'s>,
    push_key: impl for<'s> Fn(&mut Stack<'s>, i64) -> Slot<'s>,
) -> Ending {
    let (Some(table), Some((counter, place)), last) = (own_table(stack), stack.counter(), stack.at(2)) else {
        return next(stack);
    };
    let is_own_key = if place == 0 { last.is_nil() } else { last.is_same(key_at(stack, place)) };
    if !is_own_key {
        return next_after(stack, table, last);
    }
    let Some(place) = push_entry_after(stack, table, place, push_key) else { return Ok(Exit::Return(0)) };
    stack.set_counter(counter, place);
    Ok(Exit::Return(2))
}

/// Pushes the first key after `place` that the table still has, and its value. Returns that key's place.
#[inline(always)]
fn push_entry_after(
    stack: &mut Stack,
    table: Table,
    mut place: i64,
    push_key: impl for<'s> Fn(&mut Stack<'s>, i64) -> Slot<'s>,
) -> Option<i64> {
    let mut has_ended = false;
    while !has_ended {
        place += 1;
        let found = stack.attempt(|stack| {
            let key = push_key(stack, place);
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
    if stack.top() == 3 && stack.at(3).as_bytes() == Some(ANY_KEY.as_bytes()) && has_only_true_keys(stack, table) {
        let is_empty = stack.walk(table, |_, _, _| Break(())).is_none();
        _ = if is_empty { stack.push_nil() } else { stack.push_boolean(true) };
        return Ok(Exit::Return(1));
    }
    next_after(stack, table, stack.at(2))
}

/// Whether its first key, whichever that is, counts as true. If so, any walk of it that was under way starts again.
fn has_only_true_keys(stack: &mut Stack, table: Table) -> bool {
    if stack.context.has_walks.get() {
        let walks = stack.registry(Registry::Walks);
        stack.set(walks, table.key(), stack.nil());
    }
    let key = stack.push_boolean(false);
    stack.get(table, key).is_none()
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
    let Some(place) = push_entry_after(stack, table, place, |stack, place| push_key(stack, keys, place)) else {
        let nil = stack.push_nil();
        stack.set(walks, table.key(), nil);
        return Ok(Exit::Return(1));
    };
    stack.set_integer_item(keys, 0, place);
    Ok(Exit::Return(2))
}

/// Pushes the least key of a table and its value, or nil.
#[allow(unsafe_code)]
fn push_first_entry(stack: &mut Stack, table: Table) -> Exit {
    let (walks, mut least) = (stack.registry(Registry::Walks), None);
    stack.for_each(table, |stack, key, _| {
        // SAFETY: the least key so far is kept in `walks`, and any other is not used after this visit.
        let rank = unsafe { lasting_rank_of(key.slot(), stack.context) };
        if least.is_none_or(|least| rank < least) {
            stack.set_item(walks, 1, key.slot());
            least = Some(rank);
        }
    });
    let Some(key) = least.and_then(|_| stack.item(walks, 1)) else {
        stack.push_nil();
        return Exit::Return(1);
    };
    stack.set_item(walks, 1, stack.nil());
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
