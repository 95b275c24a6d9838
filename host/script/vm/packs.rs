//! Packs: the slots of very many tables as one string, which is far smaller and quicker to make than a copy of each.
//! `native.lua` says what each function does.
//!
//! A pack has each table's slots in turn, and a zero after them. A slot is a key and a value, and each of those is a tag
//! and a number. The metatable is a slot with a key of its own.

use rustc_hash::FxHashMap;

use super::call::{Ending, Exit};
use super::slot::{Content, Slot, Table};
use super::stack::Stack;
use super::tables::tables;

const END: u8 = 0;
const METATABLE: u8 = 1;
const BOOLEAN: u8 = 2;
const INTEGER: u8 = 3;
const FLOAT: u8 = 4;
/// These three give a place in one of the pack's lists.
const STRING: u8 = 5;
const TABLE: u8 = 6;
const OTHER: u8 = 7;

type Item = (u8, u64);

struct Packer<'a> {
    bytes: Vec<u8>,
    /// The strings, the tables in the pack and the other objects, each with how many there are.
    lists: [(Table<'a>, u64); 3],
    /// Objects that stay outside the pack.
    outside: Table<'a>,
    items: FxHashMap<*const u8, Item>,
}

impl Packer<'_> {
    #[inline]
    fn write(&mut self, (tag, mut number): Item) {
        self.bytes.push(tag);
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    #[inline]
    fn add(&mut self, stack: &mut Stack, value: Slot) {
        let tag = match value.content() {
            Content::Integer(number) => return self.write((INTEGER, number as u64)),
            Content::Float(number) => return self.write((FLOAT, number.to_bits().swap_bytes())),
            Content::Boolean(value) => return self.write((BOOLEAN, value.into())),
            Content::String(_) => STRING,
            Content::Table(_) => TABLE,
            _ => OTHER,
        };
        let item = *self.items.entry(value.address()).or_insert_with(|| {
            let tag = if tag == TABLE && stack.get(self.outside, value).is_some() { OTHER } else { tag };
            let (list, count) = &mut self.lists[usize::from(tag - STRING)];
            *count += 1;
            stack.set_item(*list, *count as i64, value);
            (tag, *count)
        });
        self.write(item);
    }
}

pub fn pack(stack: &mut Stack) -> Ending {
    let [roots, outside] = tables(stack, [1, 2]);
    let lists = [(); 3].map(|()| (stack.new_table(0, 0), 0));
    let mut packer = Packer { bytes: Vec::new(), lists, outside, items: FxHashMap::default() };
    for place in 1..=roots.length() as u64 {
        stack.scope(|stack| {
            packer.items.extend(stack.item(roots, place as i64).map(|root| (root.address(), (TABLE, place))))
        });
        stack.move_item((roots, place as i64), (lists[1].0, place as i64));
        packer.lists[1].1 = place;
    }
    let mut done = 0;
    while done < packer.lists[1].1 {
        done += 1;
        stack.scope(|stack| {
            let Some(table) = stack.item(lists[1].0, done as i64).and_then(Slot::as_table) else { return };
            stack.for_each(table, |stack, key, value| {
                packer.add(stack, key.slot());
                packer.add(stack, value);
            });
            if let Some(metatable) = stack.metatable(table.slot()) {
                packer.write((METATABLE, 0));
                packer.add(stack, metatable.slot());
            }
        });
        packer.bytes.push(END);
    }
    stack.push_bytes(&packer.bytes);
    Ok(Exit::Return(4))
}

/// A pack as Lua holds it, and how far it has been read.
struct Pack<'a> {
    bytes: &'a [u8],
    lists: [Table<'a>; 3],
}

impl<'a> Pack<'a> {
    fn at(stack: &mut Stack<'a>, position: i32) -> Pack<'a> {
        let [pack] = tables(stack, [position]);
        let lists = [c"strings", c"tables", c"others"]
            .map(|name| stack.field(pack, name).and_then(Slot::as_table).expect("a list"));
        Pack { bytes: stack.field(pack, c"bytes").and_then(Slot::as_bytes).unwrap_or_default(), lists }
    }

    #[inline]
    fn byte(&mut self) -> u8 {
        self.bytes.split_off_first().copied().unwrap_or(END)
    }

    #[inline]
    fn item(&mut self) -> Option<Item> {
        let (tag, mut number) = (Some(self.byte()).filter(|&tag| tag != END)?, 0);
        for shift in (0..64).step_by(7) {
            let byte = self.byte();
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
        }
        Some((tag, number))
    }

    /// Reads the slots of the next table.
    fn read_table(&mut self, slots: &mut Vec<(Item, Item)>) {
        slots.clear();
        slots.extend(std::iter::from_fn(|| Some((self.item()?, self.item()?))));
    }

    fn push<'s>(&self, stack: &mut Stack<'s>, (tag, number): Item) -> Slot<'s> {
        match tag {
            BOOLEAN => stack.push_boolean(number != 0),
            INTEGER => stack.push_integer(number as i64).slot(),
            FLOAT => stack.push_float(f64::from_bits(number.swap_bytes())),
            _ => stack.item(self.lists[usize::from(tag - STRING)], number as i64).unwrap_or(stack.nil()),
        }
    }

    /// Numbers each string by its text, in step with other packs.
    fn number_strings(&self, stack: &mut Stack, known: &mut FxHashMap<Vec<u8>, u64>) -> Vec<u64> {
        let number = |place| {
            let text = stack.scope(|stack| self.push(stack, (STRING, place)).as_bytes().unwrap_or_default().to_vec());
            let next = known.len() as u64;
            *known.entry(text).or_insert(next)
        };
        (0..=self.lists[0].length() as u64).map(number).collect()
    }
}

pub fn unpack(stack: &mut Stack) -> Ending {
    let ([into, meta], mut pack, mut slots) = (tables(stack, [2, 3]), Pack::at(stack, 1), Vec::new());
    for place in 1..=pack.lists[1].length() as u64 {
        pack.read_table(&mut slots);
        stack.scope(|stack| {
            let (table, copy) = (pack.push(stack, (TABLE, place)), stack.new_table(0, slots.len()));
            for &(key, value) in &slots {
                stack.scope(|stack| {
                    let key = if key.0 == METATABLE { Some(meta.key()) } else { pack.push(stack, key).as_key() };
                    let value = pack.push(stack, value);
                    key.map(|key| stack.set(copy, key, value))
                });
            }
            table.as_key().map(|table| stack.set(into, table, copy.slot()))
        });
    }
    Ok(Exit::Return(0))
}

pub fn compare_packs(stack: &mut Stack) -> Ending {
    let (applies, mut known) = (stack.at(3).is_truthy(), FxHashMap::default());
    let mut packs = [Pack::at(stack, 1), Pack::at(stack, 2)];
    stack.reserve(12)?;
    if (1..3).any(|list| packs[0].lists[list].length() != packs[1].lists[list].length()) {
        return Ok(Exit::Return(0));
    }
    let strings = packs.each_ref().map(|pack| pack.number_strings(stack, &mut known));
    let by_text =
        |side: usize, item: Item| if item.0 == STRING { (STRING, strings[side][item.1 as usize]) } else { item };
    let is_identical = packs[0].bytes == packs[1].bytes && strings[0] == strings[1];
    let (mut slots, mut count) = ([Vec::new(), Vec::new()], 0);
    for place in (1..=packs[0].lists[1].length() as u64).take_while(|_| !is_identical) {
        (0..2).for_each(|side| packs[side].read_table(&mut slots[side]));
        let slots_of =
            |side: usize| slots[side].iter().map(move |&(key, value)| (by_text(side, key), by_text(side, value)));
        if slots_of(0).eq(slots_of(1)) {
            continue;
        }
        // For each key: its item and its value's on each side.
        let mut by_key = FxHashMap::<Item, [Option<(Item, Item)>; 2]>::default();
        for (side, slot) in (0..2).flat_map(|side| slots[side].iter().map(move |slot| (side, *slot))) {
            by_key.entry(by_text(side, slot.0)).or_default()[side] = Some(slot);
        }
        let value = |side: usize, both: &[Option<(Item, Item)>; 2]| both[side].map(|slot| by_text(side, slot.1));
        for (key, both) in by_key.iter().filter(|(_, both)| value(0, both) != value(1, both)) {
            if [Some(*key), value(0, both), value(1, both)].into_iter().flatten().any(|item| item.0 >= TABLE) {
                return Ok(Exit::Return(0));
            }
            count += 1;
            stack.scope(|stack| {
                let (side, table) = (usize::from(both[1].is_some()), packs[0].push(stack, (TABLE, place)).as_table()?);
                let key = packs[side].push(stack, both[side].filter(|_| applies)?.0).as_key()?;
                let value = both[1].map_or(stack.nil(), |slot| packs[1].push(stack, slot.1));
                stack.set(table, key, value);
                Some(())
            });
        }
    }
    stack.push_integer(count);
    Ok(Exit::Return(1))
}
