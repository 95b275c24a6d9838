//! The blend modes, and the loop for them that any CPU can run. Plain alpha has quicker loops of its own in `blend`.

use bytemuck::cast;
use wide::u8x16;

use super::blend::{Block, scale};
use super::quad::{self, NO_ITEMS, Quad, invert, multiply, splat, update};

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
        self.mix_quad(splat(source), splat(coverage.into()), splat(below)).to_array()[0]
    }

    /// As [`Mixer::mix`], where `source` has been multiplied by the coverage.
    #[inline(always)]
    fn mix_quad(self, source: Quad, coverage: Quad, below: Quad) -> Quad {
        let remaining = invert(source) >> 24;
        let mixed = match self.mode {
            Blend::Alpha => quad::over(source, below),
            Blend::Add => cast(cast::<_, u8x16>(source).saturating_add(cast(below))),
            Blend::Multiply => {
                let twice = remaining | remaining << 8;
                multiply(source + (twice | twice << 16), below)
            }
            Blend::Screen => source + multiply(invert(source), below),
            Blend::Erase => quad::scale(below, remaining),
            Blend::Replace => source + quad::scale(below, splat(u8::MAX.into()) - coverage),
        };
        mixed | splat(self.forced_bits)
    }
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
    let whole = splat(u8::MAX.into());
    match paint {
        Paint::Flat { pixel, coverage } => {
            let (source, coverage) = (splat(scale(pixel, coverage.into())), splat(coverage.into()));
            update(
                row,
                NO_ITEMS,
                #[inline(always)]
                |below, _| mixer.mix_quad(source, coverage, below),
            );
        }
        Paint::Masked { pixel, mask, .. } => update(
            row,
            mask,
            #[inline(always)]
            |below, coverage| {
                let coverage = quad::widen(coverage);
                mixer.mix_quad(quad::scale(splat(pixel), coverage), coverage, below)
            },
        ),
        Paint::Pixels { pixels, .. } => {
            update(
                row,
                pixels,
                #[inline(always)]
                |below, pixels| mixer.mix_quad(cast(pixels), whole, below),
            );
        }
    }
}
