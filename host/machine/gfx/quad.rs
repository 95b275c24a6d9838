//! Four pixels at once, in the vectors that every CPU and browser has. hotcart is built for size, so the compiler does
//! not vectorise a loop by itself.

use bytemuck::cast;
use wide::{u16x8, u32x4};

pub type Quad = u32x4;

/// The blue and red of each pixel, and its green and alpha, each in 16 bits.
type Channels = (u16x8, u16x8);

/// The items for a loop that has nothing to read.
pub const NO_ITEMS: &[()] = &[(); usize::MAX];

/// The same in each lane. `Quad::splat` would be built as a loop.
#[inline(always)]
pub fn splat(value: u32) -> Quad {
    cast([value, value, value, value])
}

#[inline(always)]
fn each_channel(value: u32) -> u16x8 {
    cast(splat(value * 0x0001_0001))
}

#[inline(always)]
fn channels(pixels: Quad) -> Channels {
    (cast::<_, u16x8>(pixels) & each_channel(0xff), cast::<_, u16x8>(pixels) >> 8)
}

/// An amount up to 256 for each pixel, in all of its channels.
#[inline(always)]
fn spread(amounts: Quad) -> u16x8 {
    cast(amounts | amounts << 16)
}

/// Joins the high bytes of the channels.
#[inline(always)]
fn high_bytes((even, odd): Channels) -> Quad {
    cast(even >> 8 | odd & each_channel(0xff00))
}

/// The product over 255, in the high byte.
#[inline(always)]
fn product(one: u16x8, other: u16x8) -> u16x8 {
    let product = one * other + each_channel(0x80);
    product + (product >> 8)
}

#[inline(always)]
pub fn widen([a, b, c, d]: [u8; 4]) -> Quad {
    cast([u32::from(a), u32::from(b), u32::from(c), u32::from(d)])
}

/// Multiplies each pixel by its `amount / 255`.
#[inline(always)]
pub fn scale(pixels: Quad, amounts: Quad) -> Quad {
    let ((even, odd), amounts) = (channels(pixels), spread(amounts));
    high_bytes((product(even, amounts), product(odd, amounts)))
}

/// Multiplies each channel by the same channel of `amounts`, over 255.
#[inline(always)]
pub fn multiply(pixels: Quad, amounts: Quad) -> Quad {
    let (pixels, amounts) = (channels(pixels), channels(amounts));
    high_bytes((product(pixels.0, amounts.0), product(pixels.1, amounts.1)))
}

/// Each channel taken from 255.
#[inline(always)]
pub fn invert(pixels: Quad) -> Quad {
    pixels ^ splat(u32::MAX)
}

/// `source` laid over `below`.
#[inline(always)]
pub fn over(source: Quad, below: Quad) -> Quad {
    source + scale(below, invert(source) >> 24)
}

/// Each pixel `weights` 256ths of the way from `from` to `to`. `rounding` is 128 for the nearest, or 0 to round down.
#[inline(always)]
pub fn between(from: Quad, to: Quad, weights: Quad, rounding: u32) -> Quad {
    let (from, to, weights) = (channels(from), channels(to), spread(weights));
    let (rest, rounding) = (each_channel(256) - weights, each_channel(rounding));
    high_bytes((from.0 * rest + to.0 * weights + rounding, from.1 * rest + to.1 * weights + rounding))
}

/// Replaces each four pixels of `row` with what `change` makes of them and of the four `items` at the same place.
#[inline(always)]
pub fn update<T: Copy>(row: &mut [u32], items: &[T], change: impl Fn(Quad, [T; 4]) -> Quad) {
    let ((item_fours, item_rest), (fours, rest)) = (items[..row.len()].as_chunks(), row.as_chunks_mut::<4>());
    for (four, &items) in fours.iter_mut().zip(item_fours) {
        *four = cast(change(cast(*four), items));
    }
    // One to three are left, so the first, the middle and the last are all of them.
    if let Some(last) = rest.len().checked_sub(1) {
        let (below, items) = ([rest[0], rest[last / 2], rest[last], 0], &item_rest[..=last]);
        let changed = change(cast(below), [items[0], items[last / 2], items[last], items[0]]);
        [rest[0], rest[last / 2], rest[last], _] = cast::<_, [u32; 4]>(changed);
    }
}
