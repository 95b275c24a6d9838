//! A table's keys, in the order of their [`Rank`]. `keys.h` reads them.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::ptr;

use mlua::ffi::lua_State;
use smallvec::SmallVec;

use super::call::primitive;
use super::order;
use super::rank::{Rank, lasting_rank_of};
use super::slot::{Slot, Table};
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

/// Visits the rank of each of the table's keys.
///
/// # Safety
/// While the ranks are in use, the table is not changed and Lua allocates nothing, as that could clear a weak entry.
#[inline(always)]
unsafe fn for_each_rank<'r>(stack: &mut Stack, table: Table, mut visit: impl FnMut(Rank<'r>)) {
    for (place, found) in found_keys(table) {
        let rank = match found.kind {
            INTEGER => Rank::of_integer(found.integer),
            // SAFETY: the table keeps the string alive, by the caller's promise.
            STRING => Rank::of_string(unsafe { std::slice::from_raw_parts(found.text, found.length) }),
            // SAFETY: likewise.
            _ => stack.scope(|stack| unsafe { lasting_rank_of(push_key(stack, table, place), stack.context) }),
        };
        visit(rank.at(place));
    }
}

/// Visits the places of the table's keys, in order. `visit` must not allocate, or it may be given places that are empty.
#[inline(always)]
fn for_each_in_order(stack: &mut Stack, table: Table, mut visit: impl FnMut(&mut Stack, usize)) {
    let mut ranks = SmallVec::<[_; FEW_KEYS]>::new();
    // SAFETY: only the sort reads the ranks' text.
    unsafe { for_each_rank(stack, table, |rank| ranks.push(rank)) };
    ranks.sort_unstable();
    ranks.iter().for_each(|rank| visit(stack, rank.place));
}

/// Pushes the least key of a table, if it has any.
pub fn push_least_key<'a>(stack: &mut Stack<'a>, table: Table) -> Option<Slot<'a>> {
    let mut least = None;
    let keep_least = |rank| {
        if least.as_ref().is_none_or(|least| rank < *least) {
            least = Some(rank);
        }
    };
    // SAFETY: only the search reads the ranks' text.
    unsafe { for_each_rank(stack, table, keep_least) };
    Some(push_key(stack, table, least?.place))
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
