//! An order for Lua's values that is the same in every process: numbers ascending, then strings by bytes, then booleans,
//! then objects as they were created.

use std::cmp::Ordering;

use super::context::Context;
use super::slot::{Content, Slot};

/// Where a value comes in the order. Of two that are equal, that with the lower `place` comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rank<'a> {
    /// Its kind, and then enough of its value to settle every comparison but that of two strings that start alike.
    head: u128,
    text: &'a [u8],
    /// Where it was found.
    pub place: usize,
}

enum Kind {
    Number,
    String,
    Boolean,
    /// `data.null` and the standard functions, which have no block of their own.
    BuiltIn,
    Object,
}

impl<'a> Rank<'a> {
    #[inline(always)]
    fn new(kind: Kind, value: u64, tie: u32) -> Rank<'a> {
        Rank { head: (kind as u128) << 96 | u128::from(value) << 32 | u128::from(tie), text: &[], place: 0 }
    }

    /// `excess` is how far an integer lies above `float`, the nearest that a float comes to it.
    #[inline(always)]
    fn of_number(float: f64, excess: i32) -> Rank<'a> {
        let bits = if float < 0.0 { !float.to_bits() } else { float.to_bits() | 1 << 63 };
        Rank::new(Kind::Number, bits, excess.abs_diff(i32::MIN))
    }

    #[inline(always)]
    pub fn of_integer(integer: i64) -> Rank<'a> {
        // The largest integers round up to 2^63, which converts back to one less.
        let (float, shortfall) = (integer as f64, i64::from(integer as f64 == i64::MAX as f64));
        Rank::of_number(float, (integer - float as i64 - shortfall) as i32)
    }

    #[inline(always)]
    pub fn of_string(text: &'a [u8]) -> Rank<'a> {
        // Its first eight bytes, with zeroes after its end. A shorter one is read in pieces that may overlap.
        let length = text.len();
        let byte = |index: usize| u64::from(text[index]) << (56 - 8 * index);
        let word = |bytes: &[u8; 4], index: usize| u64::from(u32::from_be_bytes(*bytes)) << (32 - 8 * index);
        let start = match (text.first_chunk(), text.first_chunk().zip(text.last_chunk())) {
            (Some(eight), _) => u64::from_be_bytes(*eight),
            (None, Some((first, last))) => word(first, 0) | word(last, length - 4),
            _ if length > 0 => byte(0) | byte(length / 2) | byte(length - 1),
            _ => 0,
        };
        Rank { text, ..Rank::new(Kind::String, start, 0) }
    }

    #[inline(always)]
    pub fn at(self, place: usize) -> Rank<'a> {
        Rank { place, ..self }
    }
}

impl Ord for Rank<'_> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        match self.head.cmp(&other.head) {
            Ordering::Equal => self.text.cmp(other.text).then(self.place.cmp(&other.place)),
            unequal => unequal,
        }
    }
}

impl PartialOrd for Rank<'_> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[inline(always)]
pub fn rank_of<'a>(key: Slot<'a>, context: &Context) -> Rank<'a> {
    let built_in = || context.built_in_ranks.borrow().get(&key.address().addr()).copied().unwrap_or(0);
    match key.content() {
        Content::String(text) => Rank::of_string(text),
        Content::Integer(number) => Rank::of_integer(number),
        Content::Float(number) => Rank::of_number(number, 0),
        Content::Boolean(value) => Rank::new(Kind::Boolean, value.into(), 0),
        _ => match key.serial() {
            Some(serial) => Rank::new(Kind::Object, serial, 0),
            None => Rank::new(Kind::BuiltIn, built_in().into(), 0),
        },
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
