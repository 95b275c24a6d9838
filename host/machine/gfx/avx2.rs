//! The loops of [`blend`], eight pixels at a time.
//!
//! A row that is not a multiple of eight ends with a whole vector whose spare lanes are made transparent, which
//! leaves the pixels beyond the row as they were. Only at the very end of a buffer is there no room for that.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::machine::gfx::blend::{self, Block, OPAQUE};

const LANES: usize = 8;

/// Eight pixels as 16-bit channels, in the order that unpacking gives.
type Wide = (__m256i, __m256i);

#[inline]
#[target_feature(enable = "avx2")]
fn widen(pixels: __m256i) -> Wide {
    (_mm256_unpacklo_epi8(pixels, _mm256_setzero_si256()), _mm256_unpackhi_epi8(pixels, _mm256_setzero_si256()))
}

/// Each channel times the same channel of `amounts`, over 255.
#[inline]
#[target_feature(enable = "avx2")]
fn multiply(pixels: Wide, amounts: Wide) -> __m256i {
    let half = |pixels, amounts| {
        let product = _mm256_add_epi16(_mm256_mullo_epi16(pixels, amounts), _mm256_set1_epi16(128));
        _mm256_mulhi_epu16(product, _mm256_set1_epi16(257))
    };
    _mm256_packus_epi16(half(pixels.0, amounts.0), half(pixels.1, amounts.1))
}

/// The top byte of each pixel, in all four of its channels.
#[inline]
#[target_feature(enable = "avx2")]
fn spread_alpha(pixels: __m256i) -> Wide {
    // A shuffle index with its top bit set gives zero.
    let pick = |byte: i64| (byte | 0x8000).wrapping_mul(0x0001_0001_0001_0001);
    let shuffle = |first, second| _mm256_shuffle_epi8(pixels, _mm256_setr_epi64x(first, second, first, second));
    (shuffle(pick(3), pick(7)), shuffle(pick(11), pick(15)))
}

/// One byte for each pixel, in all four of its channels.
#[inline]
#[target_feature(enable = "avx2")]
fn spread_bytes(bytes: i64) -> Wide {
    let pick = |byte: i64| (byte | 0x8000).wrapping_mul(0x0001_0001_0001_0001);
    let shuffle = |first: i64| {
        let picks = _mm256_setr_epi64x(pick(first), pick(first + 1), pick(first + 4), pick(first + 5));
        _mm256_shuffle_epi8(_mm256_set1_epi64x(bytes), picks)
    };
    (shuffle(0), shuffle(2))
}

#[inline]
#[target_feature(enable = "avx2")]
fn lay_over(source: __m256i, below: &mut [u32; LANES]) {
    let remaining = spread_alpha(_mm256_xor_si256(source, _mm256_set1_epi8(-1)));
    *below = cast(_mm256_add_epi32(source, multiply(widen(cast(*below)), remaining)));
}

/// All ones in the first `count` lanes.
#[inline]
#[target_feature(enable = "avx2")]
fn first_lanes(count: usize) -> __m256i {
    _mm256_cmpgt_epi32(_mm256_set1_epi32(count as i32), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7))
}

#[inline]
fn one_row(width: usize) -> Block {
    Block { width, height: 1, stride: width }
}

#[target_feature(enable = "avx2")]
pub fn fill(target: &mut [u32], block: Block, pixel: u32) {
    if block.width < LANES {
        return blend::fill(target, block, pixel);
    }
    let pixels = cast(_mm256_set1_epi32(pixel as i32));
    for y in 0..block.height {
        let row = &mut target[y * block.stride..][..block.width];
        let mut x = 0;
        while x + LANES < row.len() {
            *row[x..].first_chunk_mut::<LANES>().expect("x is inside the row") = pixels;
            x += LANES;
        }
        *row.last_chunk_mut().expect("the row is wide enough") = pixels;
    }
}

#[target_feature(enable = "avx2")]
pub fn wash(target: &mut [u32], block: Block, pixel: u32) {
    let (whole, rest) = (block.width / LANES * LANES, block.width % LANES);
    let source = _mm256_set1_epi32(pixel as i32);
    let last_source = _mm256_and_si256(source, first_lanes(rest));
    for y in 0..block.height {
        let (row, end) = target[y * block.stride..].split_at_mut(whole);
        for below in row.as_chunks_mut().0 {
            lay_over(source, below);
        }
        if rest > 0 {
            match end.first_chunk_mut() {
                Some(below) => lay_over(last_source, below),
                None => blend::wash(end, one_row(rest), pixel),
            }
        }
    }
}

#[target_feature(enable = "avx2")]
pub fn stamp(target: &mut [u32], block: Block, mask: &[u8], mask_stride: usize, pixel: u32) {
    let color = widen(_mm256_set1_epi32(pixel as i32));
    // Masks are mostly small, so going down each strip of eight columns makes for the longer inner loop.
    const STRIP_ROWS: usize = 32;
    for top in (0..block.height).step_by(STRIP_ROWS) {
        for x in (0..block.width).step_by(LANES) {
            let count = (block.width - x).min(LANES);
            let wanted = (u64::MAX >> (64 - 8 * count)) as i64;
            for y in top..block.height.min(top + STRIP_ROWS) {
                let (row, mask) = (&mut target[y * block.stride + x..], &mask[y * mask_stride + x..]);
                if let (Some(below), Some(&bytes)) = (row.first_chunk_mut(), mask.first_chunk()) {
                    lay_over(multiply(color, spread_bytes(i64::from_le_bytes(bytes) & wanted)), below);
                } else {
                    blend::stamp(row, one_row(count), mask, count, pixel);
                }
            }
        }
    }
}

#[target_feature(enable = "avx2")]
pub fn blit(target: &mut [u32], block: Block, source: &[u32], source_stride: usize) {
    let (whole, rest) = (block.width / LANES * LANES, block.width % LANES);
    let (alphas, last_lanes) = (_mm256_set1_epi32(OPAQUE as i32), first_lanes(rest));
    for y in 0..block.height {
        let (row, end) = target[y * block.stride..].split_at_mut(whole);
        let (source, source_end) = source[y * source_stride..].split_at(whole);
        for (below, &run) in row.as_chunks_mut().0.iter_mut().zip(source.as_chunks::<LANES>().0) {
            if _mm256_testc_si256(cast(run), alphas) != 0 {
                *below = run;
            } else if _mm256_testz_si256(cast(run), alphas) == 0 {
                lay_over(cast(run), below);
            }
        }
        if rest > 0 {
            match (end.first_chunk_mut(), source_end.first_chunk::<LANES>()) {
                (Some(below), Some(&run)) => lay_over(_mm256_and_si256(cast(run), last_lanes), below),
                _ => blend::blit(end, one_row(rest), source_end, rest),
            }
        }
    }
}

#[target_feature(enable = "avx2")]
pub fn tint(row: &mut [u32], tint: u32) {
    let amounts = widen(_mm256_set1_epi32(tint as i32));
    let (runs, rest) = row.as_chunks_mut::<LANES>();
    for run in runs {
        *run = cast(multiply(widen(cast(*run)), amounts));
    }
    blend::tint(rest, tint);
}

#[target_feature(enable = "avx2")]
pub fn mix(row: &mut [u32], other: &[u32], weights: &[u8]) {
    let half = |from, to, weight| {
        // from * 256 + (to - from) * weight fits 16 bits, so the wrapping in between cancels out.
        let start = _mm256_add_epi16(_mm256_slli_epi16::<8>(from), _mm256_set1_epi16(128));
        _mm256_srli_epi16::<8>(_mm256_add_epi16(start, _mm256_mullo_epi16(_mm256_sub_epi16(to, from), weight)))
    };
    let whole = row.len() / LANES * LANES;
    let (runs, rest) = row.as_chunks_mut::<LANES>();
    for ((run, &to), &bytes) in runs.iter_mut().zip(other.as_chunks::<LANES>().0).zip(weights.as_chunks().0) {
        let (from, to, weight) = (widen(cast(*run)), widen(cast(to)), spread_bytes(i64::from_le_bytes(bytes)));
        *run = cast(_mm256_packus_epi16(half(from.0, to.0, weight.0), half(from.1, to.1, weight.1)));
    }
    blend::mix(rest, &other[whole..], &weights[whole..]);
}
