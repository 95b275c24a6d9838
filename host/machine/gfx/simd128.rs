//! The busiest loops of [`blend`] for browsers, four pixels at a time and with the same bits.
//!
//! The web runtime is built for size, so the compiler does not do this by itself.

use std::arch::wasm32::*;

use bytemuck::cast;

use crate::machine::gfx::blend::{self, Block, OPAQUE};
pub use crate::machine::gfx::blend::{combine, filter, mix, tint, trace};

/// Multiplies each byte by that of `amounts`, over 255.
#[inline(always)]
fn scale(pixels: v128, amounts: v128) -> v128 {
    let divide = |product: v128| {
        let product = u16x8_add(product, u16x8_splat(0x80));
        u16x8_shr(u16x8_add(product, u16x8_shr(product, 8)), 8)
    };
    let (low, high) = (u16x8_extmul_low_u8x16(pixels, amounts), u16x8_extmul_high_u8x16(pixels, amounts));
    u8x16_narrow_i16x8(divide(low), divide(high))
}

#[inline(always)]
fn over(source: v128, below: [u32; 4]) -> [u32; 4] {
    let alphas = u8x16_shuffle::<3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15>(source, source);
    cast(u32x4_add(source, scale(cast(below), v128_not(alphas))))
}

pub fn fill(target: &mut [u32], block: Block, pixel: u32) {
    let pixels = cast::<_, [u32; 8]>([u32x4_splat(pixel); 2]);
    for row in block.rows(target) {
        let (eights, rest) = row.as_chunks_mut();
        eights.fill(pixels);
        rest.fill(pixel);
    }
}

pub fn blend_fill(target: &mut [u32], block: Block, pixel: u32) {
    for row in block.rows(target) {
        let (fours, rest) = row.as_chunks_mut();
        fours.iter_mut().for_each(|below| *below = over(u32x4_splat(pixel), *below));
        rest.iter_mut().for_each(|below| *below = blend::over(pixel, *below));
    }
}

pub fn stamp(target: &mut [u32], block: Block, mask: &[u8], mask_stride: usize, pixel: u32) {
    for (row, mask) in block.rows(target).zip(mask.chunks(mask_stride)) {
        let ((fours, rest), (mask_fours, mask_rest)) = (row.as_chunks_mut(), mask[..block.width].as_chunks());
        for (below, &coverage) in fours.iter_mut().zip(mask_fours).filter(|(_, coverage)| **coverage != [0; 4]) {
            let coverage = u32x4_splat(u32::from_le_bytes(coverage));
            let amounts = u8x16_shuffle::<0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3>(coverage, coverage);
            *below = over(scale(u32x4_splat(pixel), amounts), *below);
        }
        for (below, &coverage) in rest.iter_mut().zip(mask_rest) {
            *below = blend::over(blend::scale(pixel, coverage.into()), *below);
        }
    }
}

pub fn blit(target: &mut [u32], block: Block, source: &[u32], source_stride: usize) {
    for (row, source) in block.rows(target).zip(source.chunks(source_stride)) {
        let ((fours, rest), (source_fours, source_rest)) = (row.as_chunks_mut(), source[..block.width].as_chunks());
        for (below, &pixels) in fours.iter_mut().zip(source_fours) {
            let pixels = cast::<[u32; 4], v128>(pixels);
            if u32x4_all_true(u32x4_ge(pixels, u32x4_splat(OPAQUE))) {
                *below = cast(pixels);
            } else if v128_any_true(pixels) {
                *below = over(pixels, *below);
            }
        }
        rest.iter_mut().zip(source_rest).for_each(|(below, &pixel)| *below = blend::over(pixel, *below));
    }
}
