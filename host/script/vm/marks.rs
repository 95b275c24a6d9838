//! Marks on objects, which cost no memory: an object's header has room for the number of its list of marks.
//! `native.lua` says what each function does.

use rustc_hash::FxHashMap;

use super::call::{Ending, Exit};
use super::stack::Stack;

/// The low bits of a header are the serial, and last for weeks of allocating at full speed.
pub const SERIAL_BITS: u32 = 44;

/// Every list of marks that an object has had. The list numbered 0 is empty. It only grows, so snapshots can share it.
#[derive(Default)]
pub struct MarkLists {
    lists: Vec<Vec<i64>>,
    /// The list that adding a mark to a list gives.
    longer: FxHashMap<(u64, i64), u64>,
}

impl MarkLists {
    fn get(&self, number: u64) -> &[i64] {
        self.lists.get((number as usize).wrapping_sub(1)).map_or(&[], Vec::as_slice)
    }

    fn with(&mut self, number: u64, mark: i64) -> u64 {
        if let Some(&longer) = self.longer.get(&(number, mark)) {
            return longer;
        }
        let is_full = self.lists.len() as u64 >= u64::MAX >> SERIAL_BITS;
        let longer = if is_full || self.get(number).contains(&mark) {
            number
        } else {
            self.lists.push([self.get(number), &[mark]].concat());
            self.lists.len() as u64
        };
        self.longer.insert((number, mark), longer);
        longer
    }
}

pub fn mark(stack: &mut Stack) -> Ending {
    let object = stack.at(1);
    let is_new = stack.top() < 3 || object.serial() > stack.at(3).to_integer().map(|serial| serial as u64);
    if let (Some(mark), true) = (stack.at(2).to_integer(), is_new) {
        object.change_marks(|number| stack.context.marks.borrow_mut().with(number, mark));
    }
    stack.push(object);
    Ok(Exit::Return(1))
}

pub fn marks(stack: &mut Stack) -> Ending {
    let number = stack.at(1).change_marks(|number| number);
    stack.push_integer(number as i64);
    Ok(Exit::Return(1))
}

pub fn list_marks(stack: &mut Stack) -> Ending {
    let marks = stack.context.marks.borrow().get(stack.at(1).to_integer().unwrap_or(0) as u64).to_vec();
    let list = stack.new_table(marks.len(), 0);
    marks.into_iter().zip(1..).for_each(|(mark, number)| stack.set_integer_item(list, number, mark));
    Ok(Exit::Return(1))
}

pub fn serial(stack: &mut Stack) -> Ending {
    let serial = if stack.top() == 0 { Some(stack.context.heap.borrow().serial) } else { stack.at(1).serial() };
    match serial {
        Some(serial) => _ = stack.push_integer(serial as i64),
        None => _ = stack.push_nil(),
    }
    Ok(Exit::Return(1))
}
