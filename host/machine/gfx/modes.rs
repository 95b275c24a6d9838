//! The blend modes, and the loop for them that any CPU can run. Plain alpha has quicker loops of its own in `blend`.

use super::blend::{Block, scale};

/// How what is drawn combines with what is there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    /// Covers it, as far as it is opaque.
    #[default]
    Alpha,
    /// Adds to each channel, up to white.
    Add,
    /// Darkens it, and leaves its alpha. White changes nothing.
    Multiply,
    /// Lightens it, ever less as it nears white. Black changes nothing on the screen.
    Screen,
    /// Makes it transparent, as far as what is drawn is opaque.
    Erase,
    /// Takes its place, alpha and all.
    Replace,
}

/// A mode, on a particular target.
#[derive(Clone, Copy)]
pub struct Mixer {
    pub mode: Blend,
    /// Set in every result, which keeps the screen opaque.
    pub forced_bits: u32,
}

/// What is drawn on a block. Slices start at its top left.
#[derive(Clone, Copy)]
pub enum Paint<'a> {
    Flat { pixel: u32, coverage: u8 },
    Masked { pixel: u32, mask: &'a [u8], stride: usize },
    Pixels { pixels: &'a [u32], stride: usize },
}

impl Mixer {
    /// What `below` becomes where `pixel` covers `coverage` 255ths of it.
    #[inline(always)]
    pub fn mix(self, pixel: u32, coverage: u8, below: u32) -> u32 {
        let source = if coverage == u8::MAX { pixel } else { scale(pixel, coverage.into()) };
        let remaining = !source >> 24;
        self.forced_bits
            | match self.mode {
                Blend::Alpha => source.wrapping_add(scale(below, remaining)),
                Blend::Add => each_channel(source, below, u8::saturating_add),
                Blend::Multiply => each_channel(source.wrapping_add(remaining * 0x0101_0101), below, product),
                Blend::Screen => source.wrapping_add(each_channel(!source, below, product)),
                Blend::Erase => scale(below, remaining),
                Blend::Replace => source.wrapping_add(scale(below, (!coverage).into())),
            }
    }
}

#[inline(always)]
fn each_channel(one: u32, other: u32, join: impl Fn(u8, u8) -> u8) -> u32 {
    let (one, other) = (one.to_le_bytes(), other.to_le_bytes());
    u32::from_le_bytes([join(one[0], other[0]), join(one[1], other[1]), join(one[2], other[2]), join(one[3], other[3])])
}

#[inline(always)]
fn product(one: u8, other: u8) -> u8 {
    let product = u16::from(one) * u16::from(other) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

impl Paint<'_> {
    /// The same paint, from `x, y` of the block on.
    #[inline(always)]
    pub fn starting_at(self, x: usize, y: usize) -> Self {
        match self {
            Self::Flat { .. } => self,
            Self::Masked { pixel, mask, stride } => Self::Masked { pixel, mask: &mask[y * stride + x..], stride },
            Self::Pixels { pixels, stride } => Self::Pixels { pixels: &pixels[y * stride + x..], stride },
        }
    }
}

/// Expands `$body` once for each mode, with `$mode` as a constant, so that no loop asks which it is.
macro_rules! for_mode {
    ($chosen:expr, $mode:ident => $body:expr) => {
        for_mode!($chosen, $mode, $body, Alpha Add Multiply Screen Erase Replace)
    };
    ($chosen:expr, $mode:ident, $body:expr, $($name:ident)*) => {
        match $chosen {$(Blend::$name => {
            const $mode: Blend = Blend::$name;
            $body
        })*}
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use for_mode;

/// Combines `paint` with a block.
pub fn combine(target: &mut [u32], block: Block, paint: Paint, mixer: Mixer) {
    for y in 0..block.height {
        let (row, paint) = (&mut target[y * block.stride..][..block.width], paint.starting_at(0, y));
        for_mode!(mixer.mode, MODE => combine_row(row, paint, Mixer { mode: MODE, ..mixer }));
    }
}

#[inline(always)]
fn combine_row(row: &mut [u32], paint: Paint, mixer: Mixer) {
    let row = row.iter_mut();
    match paint {
        Paint::Flat { pixel, coverage } => {
            for below in row {
                *below = mixer.mix(pixel, coverage, *below);
            }
        }
        Paint::Masked { pixel, mask, .. } => {
            for (below, &coverage) in row.zip(mask) {
                *below = mixer.mix(pixel, coverage, *below);
            }
        }
        Paint::Pixels { pixels, .. } => {
            for (below, &pixel) in row.zip(pixels) {
                *below = mixer.mix(pixel, u8::MAX, *below);
            }
        }
    }
}
