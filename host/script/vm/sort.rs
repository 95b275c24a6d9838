//! The quick case of `table.sort`: a plain list of numbers or of strings, with no comparator.

use super::call::{Ending, Exit};
use super::rank::lasting_rank_of;
use super::slot::{Content, Slot, Table};
use super::stack::Stack;

/// Nothing can interrupt this sort, so a list with more or longer items than these is left to the one in Lua.
const MOST_ITEMS: usize = 1 << 20;
const LONGEST_STRING_BYTES: usize = 256;

/// See `native.sort_plain`.
pub fn sort_plain(stack: &mut Stack) -> Ending {
    let list = stack.at(1).as_table().filter(|list| list.length() <= MOST_ITEMS);
    let is_sorted = list.is_some_and(|list| stack.metatable(list.slot()).is_none() && sort(stack, list).is_some());
    stack.push_boolean(is_sorted);
    Ok(Exit::Return(1))
}

#[allow(unsafe_code)]
fn sort(stack: &mut Stack, list: Table) -> Option<()> {
    let length = list.length();
    let (copy, tag, mut ranks) = (stack.new_table(length, 0), stack.item(list, 1)?.tag(), Vec::with_capacity(length));
    for place in 1..=length as i64 {
        stack.scope(|stack| {
            let item = stack.item(list, place).filter(|&item| item.tag() == tag && is_plain(item))?;
            stack.set_item(copy, place, item);
            // SAFETY: `copy` holds the item, and outlives `ranks`.
            ranks.push(unsafe { lasting_rank_of(item, stack.context) }.at(place as usize));
            Some(())
        })?;
    }
    ranks.sort_unstable();
    (1..).zip(ranks).for_each(|(place, rank)| stack.move_item((copy, rank.place as i64), (list, place)));
    Some(())
}

fn is_plain(item: Slot) -> bool {
    match item.content() {
        Content::Integer(_) => true,
        Content::Float(number) => !number.is_nan(),
        Content::String(bytes) => bytes.len() <= LONGEST_STRING_BYTES,
        _ => false,
    }
}
