//! A table's keys in an order that is the same in every process: numbers ascending, then strings by bytes, then
//! booleans, then objects as they were created. `keys.h` reads them.
#![allow(unsafe_code)]

use std::cmp::Ordering;
use std::ffi::c_int;
use std::ptr;

use mlua::ffi::lua_State;
use smallvec::SmallVec;

use super::call::primitive;
use super::context::Context;
use super::order;
use super::slot::{Content, Slot, Table};
use super::stack::{CFunction, Stack};

/// The most keys that are sorted without allocating, and that an iterator keeps as its own upvalues.
const FEW_KEYS: usize = 24;

/// `hotcart_Found` in `keys.h`.
#[repr(C)]
struct Found {
    kind: c_int,
    integer: i64,
    text: *const u8,
    length: usize,
}

const INTEGER: c_int = 1;
const STRING: c_int = 2;

unsafe extern "C-unwind" {
    fn hotcart_find_key(table: *const u8, place: usize, found: &mut Found) -> usize;
    fn hotcart_push_key(state: *mut lua_State, table: *const u8, place: usize);
    fn hotcart_step_list(state: *mut lua_State) -> c_int;
    fn hotcart_step_few(state: *mut lua_State) -> c_int;
    fn hotcart_step_many(state: *mut lua_State) -> c_int;
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn hotcart_next(state: *mut lua_State) -> c_int {
    // SAFETY: an iterator calls this in the frame that Lua gave it, which it has not changed.
    unsafe { primitive(order::next).0(state) }
}

/// A key's place in the order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank<'a> {
    Number(Number),
    /// The first eight bytes settle most comparisons.
    String(u64, &'a [u8]),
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
    #[inline]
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
fn rank_of_string(bytes: &[u8]) -> Rank<'_> {
    let padded = || bytes.iter().rfold(0, |later, &byte| u64::from(byte) << 56 | later >> 8);
    Rank::String(bytes.first_chunk().map_or_else(padded, |start| u64::from_be_bytes(*start)), bytes)
}

#[inline(always)]
pub fn rank_of<'a>(key: Slot<'a>, context: &Context) -> Rank<'a> {
    match key.content() {
        Content::String(bytes) => rank_of_string(bytes),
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
pub unsafe fn lasting_rank_of<'a>(key: Slot, context: &Context) -> Rank<'a> {
    // SAFETY: the caller's promise, and Lua never moves or changes a string.
    unsafe { std::mem::transmute::<Rank, Rank<'a>>(rank_of(key, context)) }
}

/// The place of each of the table's keys, with what can be read of the key at once.
#[inline(always)]
fn found_keys(table: Table) -> impl Iterator<Item = (usize, Found)> {
    let (address, mut place) = (table.slot().address(), 0);
    std::iter::from_fn(move || {
        let mut found = Found { kind: 0, integer: 0, text: ptr::null(), length: 0 };
        // SAFETY: its slot keeps the table alive.
        place = unsafe { hotcart_find_key(address, place, &mut found) };
        (place != 0).then_some((place, found))
    })
}

/// Pushes the key that was found at `place`.
#[inline(always)]
fn push_key<'a>(stack: &mut Stack<'a>, table: Table, place: usize) -> Slot<'a> {
    let slot = stack.next_slot();
    // SAFETY: there is room, and it is a table.
    unsafe { hotcart_push_key(slot.state(), table.slot().address(), place) };
    slot
}

/// The rank and place of each of the table's keys.
///
/// # Safety
/// While the ranks are in use, the table is not changed and Lua allocates nothing, as that could clear a weak entry.
#[inline(always)]
unsafe fn ranked_keys<'r>(stack: &mut Stack, table: Table) -> impl Iterator<Item = (Rank<'r>, usize)> {
    found_keys(table).map(move |(place, found)| match found.kind {
        INTEGER => (Rank::Number(Number::Integer(found.integer)), place),
        // SAFETY: the table keeps the string alive, by the caller's promise.
        STRING => (rank_of_string(unsafe { std::slice::from_raw_parts(found.text, found.length) }), place),
        // SAFETY: likewise.
        _ => (stack.scope(|stack| unsafe { lasting_rank_of(push_key(stack, table, place), stack.context) }), place),
    })
}

/// Visits the places of the table's keys, in order. `visit` must not allocate, or it may be given places that are empty.
#[inline(always)]
fn for_each_in_order(stack: &mut Stack, table: Table, mut visit: impl FnMut(&mut Stack, usize)) {
    let mut ranks = SmallVec::<[_; FEW_KEYS]>::new();
    // SAFETY: the ranks are used only by the sort.
    unsafe { ranked_keys(stack, table) }.for_each(|ranked| ranks.push(ranked));
    ranks.sort_unstable();
    ranks.iter().for_each(|&(_, place)| visit(stack, place));
}

/// Pushes the least key of a table, if it has any.
pub fn push_least_key<'a>(stack: &mut Stack<'a>, table: Table) -> Option<Slot<'a>> {
    // SAFETY: the ranks are used only to find the least.
    let (_, place) = unsafe { ranked_keys(stack, table) }.min()?;
    Some(push_key(stack, table, place))
}

/// Whether a table has a key at all, if its first in Lua's own order shows that the least is not `false`.
#[inline(always)]
pub fn has_plain_key(table: Table) -> Option<bool> {
    found_keys(table).next().map_or(Some(false), |(_, key)| matches!(key.kind, INTEGER | STRING).then_some(true))
}

/// Pushes a list of the keys of `table` in order, and returns it and its length. It needs three free slots.
pub fn push_sorted_keys<'a>(stack: &mut Stack<'a>, table: Table) -> (Table<'a>, usize) {
    let (sorted, mut count) = (stack.new_table(found_keys(table).count(), 0), 0);
    for_each_in_order(stack, table, |stack, place| {
        count += 1;
        stack.scope(|stack| {
            let key = push_key(stack, table, place);
            stack.set_item(sorted, count, key);
        });
    });
    (sorted, count as usize)
}

/// Pushes an iterator over the keys that `table` has now.
#[inline(always)]
pub fn push_iterator(stack: &mut Stack, table: Table) -> Result<(), String> {
    let (mut count, mut is_list) = (0, true);
    for (_, key) in found_keys(table) {
        count += 1;
        is_list &= key.kind == INTEGER && key.integer == count;
    }
    let push_start = |stack: &mut Stack, counter| {
        stack.push_integer(counter);
        stack.push(table.slot());
    };
    if is_list && count > 0 {
        stack.push_function(CFunction(hotcart_step_list), |stack| push_start(stack, count));
    } else if count <= FEW_KEYS as i64 {
        stack.reserve(count as c_int + 4)?;
        stack.push_function(CFunction(hotcart_step_few), |stack| {
            push_start(stack, 0);
            for_each_in_order(stack, table, |stack, place| _ = push_key(stack, table, place));
        });
    } else {
        stack.push_function(CFunction(hotcart_step_many), |stack| {
            push_start(stack, 0);
            push_sorted_keys(stack, table);
        });
    }
    Ok(())
}
