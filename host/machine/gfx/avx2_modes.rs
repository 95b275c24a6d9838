//! The loop of [`modes`], eight pixels at a time.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{LANES, Wide, first_lanes, multiply, one_row, spread_alpha, spread_bytes, widen};
use crate::machine::gfx::blend::{Block, scale};
use crate::machine::gfx::modes::{self, Blend, Mixer, Paint, for_mode};

/// [`Mixer::mix`], where `source` has been multiplied by the coverage, and `uncovered` is the rest of 255.
#[inline]
#[target_feature(enable = "avx2")]
fn mix(mixer: Mixer, source: __m256i, uncovered: Wide, below: __m256i) -> __m256i {
    let inverse = _mm256_xor_si256(source, _mm256_set1_epi8(-1));
    let (wide, remaining) = (widen(below), spread_alpha(inverse));
    let mixed = match mixer.mode {
        Blend::Alpha => _mm256_add_epi32(source, multiply(wide, remaining)),
        Blend::Add => _mm256_adds_epu8(source, below),
        Blend::Multiply => {
            let source = widen(source);
            multiply(wide, (_mm256_add_epi16(source.0, remaining.0), _mm256_add_epi16(source.1, remaining.1)))
        }
        Blend::Screen => _mm256_add_epi32(source, multiply(wide, widen(inverse))),
        Blend::Erase => multiply(wide, remaining),
        Blend::Replace => _mm256_add_epi32(source, multiply(wide, uncovered)),
    };
    _mm256_or_si256(mixed, _mm256_set1_epi32(mixer.forced_bits as i32))
}

#[target_feature(enable = "avx2")]
pub fn combine(target: &mut [u32], block: Block, paint: Paint, mixer: Mixer) {
    for_mode!(mixer.mode, MODE => {
        let mix = |source, uncovered, below| mix(Mixer { mode: MODE, ..mixer }, source, uncovered, below);
        let job = (block, paint, mixer);
        match paint {
            Paint::Flat { pixel, coverage } => {
                let source = _mm256_set1_epi32(scale(pixel, coverage.into()) as i32);
                let uncovered = widen(_mm256_set1_epi8(!coverage as i8));
                // There is nothing to read, so the items are an endless row of nothing.
                each_run(target, job, &[(); usize::MAX], 0, |_, below| mix(source, uncovered, below));
            }
            Paint::Masked { pixel, mask, stride } => {
                let color = widen(_mm256_set1_epi32(pixel as i32));
                each_run(target, job, mask, stride, |bytes, below| {
                    let bytes = i64::from_le_bytes(bytes);
                    mix(multiply(color, spread_bytes(bytes)), spread_bytes(!bytes), below)
                });
            }
            Paint::Pixels { pixels, stride } => {
                let uncovered = widen(_mm256_setzero_si256());
                each_run(target, job, pixels, stride, |run, below| mix(cast(run), uncovered, below));
            }
        }
    })
}

/// Replaces each eight pixels of the block with what `mix` makes of them and of the eight `items` at the same place.
#[inline]
#[target_feature(enable = "avx2")]
fn each_run<T: Copy>(
    target: &mut [u32],
    (block, paint, mixer): (Block, Paint, Mixer),
    items: &[T],
    stride: usize,
    mix: impl Fn([T; LANES], __m256i) -> __m256i,
) {
    let (whole, rest) = (block.width / LANES * LANES, block.width % LANES);
    let last_lanes = first_lanes(rest);
    for y in 0..block.height {
        let (row, end) = target[y * block.stride..].split_at_mut(whole);
        let (items, items_end) = items[y * stride..].split_at(whole);
        for (below, &run) in row.as_chunks_mut::<LANES>().0.iter_mut().zip(items.as_chunks().0) {
            *below = cast(mix(run, cast(*below)));
        }
        if rest > 0 {
            match (end.first_chunk_mut::<LANES>(), items_end.first_chunk()) {
                (Some(below), Some(&run)) => {
                    *below = cast(_mm256_blendv_epi8(cast(*below), mix(run, cast(*below)), last_lanes));
                }
                _ => modes::combine(end, one_row(rest), paint.starting_at(whole, y), mixer),
            }
        }
    }
}
