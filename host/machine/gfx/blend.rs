//! The arithmetic of premultiplied pixels, and the loops over them that any CPU can run.
//!
//! Every product of two bytes is divided by 255 and rounded to the nearest. `simd` has the same loops eight
//! pixels at a time, and must give the same bits.

use bytemuck::cast;

pub use super::modes::combine;
use super::quad::{self, NO_ITEMS, splat, update};

/// The alpha byte of a pixel that hides what is under it.
pub const OPAQUE: u32 = 0xff00_0000;
const OPAQUE_PAIR: u64 = 0xff00_0000_ff00_0000;

/// Two channels of a pixel, each with room to be multiplied by a byte.
const PAIR: u32 = 0x00ff_00ff;

/// Multiplies each channel by `amount / 255`.
#[inline(always)]
pub fn scale(pixel: u32, amount: u32) -> u32 {
    let pair = |pair: u32| {
        let product = (pair & PAIR).wrapping_mul(amount).wrapping_add(0x0080_0080);
        product.wrapping_add((product >> 8) & PAIR)
    };
    ((pair(pixel) >> 8) & PAIR) | (pair(pixel >> 8) & !PAIR)
}

/// `source` laid over `below`.
#[inline(always)]
pub fn over(source: u32, below: u32) -> u32 {
    source.wrapping_add(scale(below, !source >> 24))
}

/// The shape of a block of pixels inside the slices that a loop is given, which start at its top left.
#[derive(Clone, Copy)]
pub struct Block {
    pub width: usize,
    pub height: usize,
    /// From one row of the target to the next.
    pub stride: usize,
}

impl Block {
    #[inline(always)]
    pub(super) fn rows(self, target: &mut [u32]) -> impl Iterator<Item = &mut [u32]> {
        target.chunks_mut(self.stride).take(self.height).map(move |row| &mut row[..self.width])
    }
}

/// Sets a block to `pixel`.
pub fn fill(target: &mut [u32], block: Block, pixel: u32) {
    let four: [u32; 4] = cast(splat(pixel));
    for row in block.rows(target) {
        let (fours, rest) = row.as_chunks_mut();
        let (sixteens, fours) = fours.as_chunks_mut();
        sixteens.iter_mut().for_each(|sixteen| *sixteen = [four, four, four, four]);
        fours.fill(four);
        rest.fill(pixel);
    }
}

/// Lays `pixel` over a block.
pub fn blend_fill(target: &mut [u32], block: Block, pixel: u32) {
    for row in block.rows(target) {
        update(
            row,
            NO_ITEMS,
            #[inline(always)]
            |below, _| quad::over(splat(pixel), below),
        );
    }
}

/// Lays `pixel` over a block, as strongly as each byte of `mask` says.
pub fn stamp(target: &mut [u32], block: Block, mask: &[u8], mask_stride: usize, pixel: u32) {
    for (row, mask) in block.rows(target).zip(mask.chunks(mask_stride)) {
        update(
            row,
            mask,
            #[inline(always)]
            |below, coverage| match u32::from_ne_bytes(coverage) {
                0 => below,
                _ => quad::over(quad::scale(splat(pixel), quad::widen(coverage)), below),
            },
        );
    }
}

/// Lays `source` over a block. Runs that are all opaque are copied, and those all transparent are skipped.
pub fn blit(target: &mut [u32], block: Block, source: &[u32], source_stride: usize) {
    for (row, source) in block.rows(target).zip(source.chunks(source_stride)) {
        update(
            row,
            source,
            #[inline(always)]
            |below, pixels| match cast::<_, [u64; 2]>(pixels) {
                [0, 0] => below,
                [one, other] if !(one & other) & OPAQUE_PAIR == 0 => cast(pixels),
                _ => quad::over(cast(pixels), below),
            },
        );
    }
}

/// Multiplies each channel of each pixel by the same channel of `tint`.
pub fn tint(row: &mut [u32], tint: u32) {
    update(
        row,
        NO_ITEMS,
        #[inline(always)]
        |pixels, _| quad::multiply(pixels, splat(tint)),
    );
}

/// Sets `row` to `pixels` backwards.
pub fn reverse(row: &mut [u32], pixels: &[u32]) {
    let ((fours, rest), (pixel_rest, pixel_fours)) = (row.as_chunks_mut::<4>(), pixels.as_rchunks::<4>());
    fours.iter_mut().zip(pixel_fours.iter().rev()).for_each(|(four, &[a, b, c, d])| *four = [d, c, b, a]);
    rest.iter_mut().zip(pixel_rest.iter().rev()).for_each(|(to, from)| *to = *from);
}

/// The pixel `weight` 256ths of the way from `from` to `to`.
#[inline(always)]
pub fn between(from: u32, to: u32, weight: u8) -> u32 {
    let weight = u32::from(weight);
    let pair = |from: u32, to: u32| (from & PAIR) * (256 - weight) + (to & PAIR) * weight + 0x0080_0080;
    ((pair(from, to) >> 8) & PAIR) | (pair(from >> 8, to >> 8) & !PAIR)
}

/// Moves each pixel of `row` towards that of `other`, by its weight in 256ths.
pub fn mix(row: &mut [u32], other: &[u32], weights: &[u8]) {
    let whole = row.len() / 4 * 4;
    let (fours, rest) = row.as_chunks_mut::<4>();
    for ((four, &other), &weights) in fours.iter_mut().zip(other.as_chunks::<4>().0).zip(weights.as_chunks().0) {
        *four = cast(quad::between(cast(*four), cast(other), quad::widen(weights), 128));
    }
    for ((pixel, &other), &weight) in rest.iter_mut().zip(&other[whole..]).zip(&weights[whole..]) {
        *pixel = between(*pixel, other, weight);
    }
}

/// A fixed-point position that moves by equal steps, with `BITS` bits after the point.
#[derive(Clone, Copy)]
pub struct Walk<const BITS: u32> {
    pub at: i64,
    pub step: i64,
}

impl<const BITS: u32> Walk<BITS> {
    /// The same walk, `steps` further on.
    #[inline(always)]
    pub fn after(self, steps: i64) -> Self {
        Self { at: self.at.wrapping_add(self.step.wrapping_mul(steps)), ..self }
    }

    /// The pixel that it is in.
    #[inline(always)]
    pub fn whole(self) -> i64 {
        self.at >> BITS
    }

    /// How far it is towards the next pixel, in 256ths.
    #[inline(always)]
    pub fn fraction(self) -> u8 {
        (self.at >> (BITS - 8)) as u8
    }
}

/// A thin line, which moves one pixel at a time along one axis and by `walk` across it.
#[derive(Clone, Copy)]
pub struct Trace {
    /// Counted from the target's edge.
    pub steps: (usize, usize),
    pub walk: Walk<40>,
    /// How far apart neighbouring pixels are in the target: along the line, and across it.
    pub strides: (usize, usize),
}

/// Shares `pixel` between the two pixels that each step of `line` passes between.
pub fn trace(target: &mut [u32], line: Trace, pixel: u32) {
    let mut walk = line.walk;
    for step in line.steps.0..line.steps.1 {
        let near = step * line.strides.0 + walk.whole() as usize * line.strides.1;
        for (index, share) in [(near, !walk.fraction()), (near + line.strides.1, walk.fraction())] {
            target[index] = over(scale(pixel, share.into()), target[index]);
        }
        walk = walk.after(1);
    }
}

/// Fills `row` from a walk through `source`, blending each pixel passed with those to its right and below.
pub fn filter(row: &mut [u32], source: &[u32], stride: usize, mut x: Walk<32>, mut y: Walk<32>) {
    for pixel in row {
        let first = y.whole() as usize * stride + x.whole() as usize;
        let [upper, lower] = [first, first + stride].map(|at| between(source[at], source[at + 1], x.fraction()));
        *pixel = between(upper, lower, y.fraction());
        (x, y) = (x.after(1), y.after(1));
    }
}
