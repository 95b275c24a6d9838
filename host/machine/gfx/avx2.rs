//! The loops of [`blend`], eight pixels at a time.
//!
//! A row that is not a multiple of eight ends with a whole vector whose spare lanes are made transparent, which
//! leaves the pixels beyond the row as they were. Only at the very end of a buffer is there no room for that.

#[path = "avx2_modes.rs"]
mod modes;

use std::arch::x86_64::*;

use bytemuck::cast;
pub use modes::combine;

use crate::machine::gfx::blend::{self, Block, OPAQUE, Trace, Walk};

const LANES: usize = 8;
/// Up to this width, the cost of starting each row counts for more than that of its pixels.
const NARROW: usize = 4 * LANES;

/// Repeats `$body` for each `$run` below `$count`, which is at most 4. A build for size does not unroll loops.
macro_rules! each_run {
    ($run:ident < $count:expr, $body:block) => {
        each_run!($run < $count, $body, 0 1 2 3)
    };
    ($run:ident < $count:expr, $body:block, $($number:literal)*) => {$(
        let $run = $number;
        if $run < $count $body
    )*};
}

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

/// The `RUNS` runs of eight items from `start`, if there are so many.
#[inline(always)]
fn runs<T, const RUNS: usize>(items: &[T], start: usize) -> Option<&[[T; LANES]; RUNS]> {
    items.get(start..)?.get(..RUNS * LANES)?.as_chunks().0.first_chunk()
}

#[inline(always)]
fn runs_mut<const RUNS: usize>(pixels: &mut [u32], start: usize) -> Option<&mut [[u32; LANES]; RUNS]> {
    pixels.get_mut(start..)?.get_mut(..RUNS * LANES)?.as_chunks_mut().0.first_chunk_mut()
}

/// Each pixel `weights` 256ths of the way from `from` to `to`.
#[inline]
#[target_feature(enable = "avx2")]
fn between(from: Wide, to: Wide, weights: Wide) -> Wide {
    let half = |from, to, weight| {
        // from * 256 + (to - from) * weight fits 16 bits, so the wrapping in between cancels out.
        let start = _mm256_add_epi16(_mm256_slli_epi16::<8>(from), _mm256_set1_epi16(128));
        _mm256_srli_epi16::<8>(_mm256_add_epi16(start, _mm256_mullo_epi16(_mm256_sub_epi16(to, from), weight)))
    };
    (half(from.0, to.0, weights.0), half(from.1, to.1, weights.1))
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
    let pixels: [u32; LANES] = cast(_mm256_set1_epi32(pixel as i32));
    if block.width <= NARROW {
        return match block.width.div_ceil(LANES) {
            ..=2 => fill_narrow::<2>(target, block, pixels),
            3 => fill_narrow::<3>(target, block, pixels),
            _ => fill_narrow::<4>(target, block, pixels),
        };
    }
    for y in 0..block.height {
        let row = &mut target[y * block.stride..][..block.width];
        for runs in row.as_chunks_mut::<LANES>().0.as_chunks_mut().0 {
            *runs = [pixels, pixels, pixels, pixels];
        }
        let end = row.last_chunk_mut::<NARROW>().expect("the row is wide enough").as_chunks_mut().0;
        each_run!(run < 4, { end[run] = pixels });
    }
}

/// The last run ends with the row, and may overlap the one before.
#[inline]
#[target_feature(enable = "avx2")]
fn fill_narrow<const RUNS: usize>(target: &mut [u32], block: Block, pixels: [u32; LANES]) {
    for y in 0..block.height {
        let row = &mut target[y * block.stride..][..block.width];
        each_run!(run < RUNS - 1, {
            row.as_chunks_mut().0[run] = pixels;
        });
        *row.last_chunk_mut().expect("the row is wide enough") = pixels;
    }
}

#[target_feature(enable = "avx2")]
pub fn blend_fill(target: &mut [u32], block: Block, pixel: u32) {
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
                None => blend::blend_fill(end, one_row(rest), pixel),
            }
        }
    }
}

#[target_feature(enable = "avx2")]
pub fn stamp(target: &mut [u32], block: Block, mask: &[u8], mask_stride: usize, pixel: u32) {
    let mut x = 0;
    while x < block.width {
        let strip = Block { width: (block.width - x).min(NARROW), ..block };
        let (target, mask) = (&mut target[x..], &mask[x..]);
        match strip.width.div_ceil(LANES) {
            1 => stamp_narrow::<1>(target, strip, mask, mask_stride, pixel),
            2 => stamp_narrow::<2>(target, strip, mask, mask_stride, pixel),
            3 => stamp_narrow::<3>(target, strip, mask, mask_stride, pixel),
            _ => stamp_narrow::<4>(target, strip, mask, mask_stride, pixel),
        }
        x += NARROW;
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn stamp_narrow<const RUNS: usize>(target: &mut [u32], block: Block, mask: &[u8], mask_stride: usize, pixel: u32) {
    let color = widen(_mm256_set1_epi32(pixel as i32));
    let last_bytes = (u64::MAX >> (8 * (RUNS * LANES - block.width))) as i64;
    let (mut to, mut from, mut height) = (0, 0, block.height);
    while height > 0 {
        let (Some(row), Some(bytes)) = (runs_mut::<RUNS>(target, to), runs::<_, RUNS>(mask, from)) else {
            return blend::stamp(&mut target[to..], Block { height, ..block }, &mask[from..], mask_stride, pixel);
        };
        each_run!(run < RUNS, {
            let bytes = i64::from_le_bytes(bytes[run]) & if run == RUNS - 1 { last_bytes } else { -1 };
            lay_over(multiply(color, spread_bytes(bytes)), &mut row[run]);
        });
        (to, from, height) = (to.wrapping_add(block.stride), from.wrapping_add(mask_stride), height - 1);
    }
}

#[target_feature(enable = "avx2")]
pub fn blit(target: &mut [u32], block: Block, source: &[u32], source_stride: usize) {
    match block.width.div_ceil(LANES) {
        1 => blit_narrow::<1>(target, block, source, source_stride),
        2 => blit_narrow::<2>(target, block, source, source_stride),
        3 => blit_narrow::<3>(target, block, source, source_stride),
        4 => blit_narrow::<4>(target, block, source, source_stride),
        _ => blit_wide(target, block, source, source_stride),
    }
}

/// Copies the runs that are all opaque, skips those that are all transparent, and blends the rest.
#[target_feature(enable = "avx2")]
fn blit_wide(target: &mut [u32], block: Block, source: &[u32], source_stride: usize) {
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

/// Blends every run: in a small sprite, telling them apart costs more than it saves.
#[inline]
#[target_feature(enable = "avx2")]
fn blit_narrow<const RUNS: usize>(target: &mut [u32], block: Block, source: &[u32], source_stride: usize) {
    let last_lanes = first_lanes(block.width - (RUNS - 1) * LANES);
    let (mut to, mut from, mut height) = (0, 0, block.height);
    while height > 0 {
        let (Some(row), Some(pixels)) = (runs_mut::<RUNS>(target, to), runs::<_, RUNS>(source, from)) else {
            return blend::blit(&mut target[to..], Block { height, ..block }, &source[from..], source_stride);
        };
        each_run!(run < RUNS, {
            let pixels = cast(pixels[run]);
            lay_over(if run == RUNS - 1 { _mm256_and_si256(pixels, last_lanes) } else { pixels }, &mut row[run]);
        });
        (to, from, height) = (to.wrapping_add(block.stride), from.wrapping_add(source_stride), height - 1);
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
pub fn reverse(row: &mut [u32], pixels: &[u32]) {
    let ((runs, rest), (pixel_rest, pixel_runs)) = (row.as_chunks_mut::<LANES>(), pixels.as_rchunks::<LANES>());
    for (run, &pixels) in runs.iter_mut().zip(pixel_runs.iter().rev()) {
        *run = cast(_mm256_permutevar8x32_epi32(cast(pixels), _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0)));
    }
    blend::reverse(rest, pixel_rest);
}

#[target_feature(enable = "avx2")]
pub fn mix(row: &mut [u32], other: &[u32], weights: &[u8]) {
    let whole = row.len() / LANES * LANES;
    let (runs, rest) = row.as_chunks_mut::<LANES>();
    for ((run, &to), &bytes) in runs.iter_mut().zip(other.as_chunks::<LANES>().0).zip(weights.as_chunks().0) {
        let mixed = between(widen(cast(*run)), widen(cast(to)), spread_bytes(i64::from_le_bytes(bytes)));
        *run = cast(_mm256_packus_epi16(mixed.0, mixed.1));
    }
    blend::mix(rest, &other[whole..], &weights[whole..]);
}

#[target_feature(enable = "avx2")]
pub fn trace(target: &mut [u32], line: Trace, pixel: u32) {
    let color = widen(_mm256_set1_epi32(pixel as i32));
    let Trace { steps: (mut step, end), mut walk, strides: (along, across) } = line;
    // Each vector holds both pixels of four steps, and the near one's share is the complement of the far one's.
    let mut fractions = _mm256_setr_epi64x(walk.at, walk.after(1).at, walk.after(2).at, walk.after(3).at);
    let advance = _mm256_set1_epi64x(walk.step.wrapping_mul(4));
    let picks = |byte: i16| _mm256_set1_epi16(byte | i16::MIN);
    let complement = _mm256_setr_epi64x(0x00ff_00ff_00ff_00ff, 0, 0x00ff_00ff_00ff_00ff, 0);
    while step + 4 <= end {
        let near = |ahead: usize| {
            let row = walk.after(ahead as i64).whole() as usize;
            step.wrapping_add(ahead).wrapping_mul(along).wrapping_add(row.wrapping_mul(across))
        };
        let (a, b, c, d) = (near(0), near(1), near(2), near(3));
        let [e, f, g, h] =
            [a.wrapping_add(across), b.wrapping_add(across), c.wrapping_add(across), d.wrapping_add(across)];
        let mut pixels = [target[a], target[e], target[b], target[f], target[c], target[g], target[d], target[h]];
        // The fraction is the fifth byte of each position.
        let shares = |byte| _mm256_xor_si256(_mm256_shuffle_epi8(fractions, picks(byte)), complement);
        lay_over(multiply(color, (shares(4), shares(12))), &mut pixels);
        [target[a], target[e], target[b], target[f], target[c], target[g], target[d], target[h]] = pixels;
        (step, walk, fractions) = (step + 4, walk.after(4), _mm256_add_epi64(fractions, advance));
    }
    blend::trace(target, Trace { steps: (step, end), walk, ..line }, pixel);
}

/// The pixel at each place, and its right-hand neighbour.
#[inline(always)]
fn pairs_at(source: &[u32], [a, b, c, d]: [usize; 4]) -> [u64; 4] {
    let pair = |at: usize| cast(*source[at..].first_chunk::<2>().expect("the walk stays inside the source"));
    [pair(a), pair(b), pair(c), pair(d)]
}

#[target_feature(enable = "avx2")]
pub fn filter(row: &mut [u32], source: &[u32], stride: usize, mut x: Walk<32>, mut y: Walk<32>) {
    // Each vector holds a pixel and its right-hand neighbour for each of four steps.
    let four = |walk: Walk<32>| _mm256_setr_epi64x(walk.at, walk.after(1).at, walk.after(2).at, walk.after(3).at);
    let (mut across, mut down) = (four(x), four(y));
    let advance = (_mm256_set1_epi64x(x.step.wrapping_mul(4)), _mm256_set1_epi64x(y.step.wrapping_mul(4)));
    // The fraction is the fourth byte of each position.
    let (first, second) = (0x8003_8003_8003_8003_u64 as i64, 0x800b_800b_800b_800b_u64 as i64);
    let weights = |positions| _mm256_shuffle_epi8(positions, _mm256_setr_epi64x(first, second, first, second));
    let (runs, rest) = row.as_chunks_mut::<4>();
    for pixels in runs {
        let at = |ahead| {
            (y.after(ahead).whole() as usize).wrapping_mul(stride).wrapping_add(x.after(ahead).whole() as usize)
        };
        let places = [at(0), at(1), at(2), at(3)];
        let sides = |pairs| widen(_mm256_shuffle_epi32::<0b11_01_10_00>(cast(pairs)));
        let (upper_left, upper_right) = sides(pairs_at(source, places));
        let (lower_left, lower_right) = sides(pairs_at(&source[stride..], places));
        let (upper, lower) =
            between((upper_left, lower_left), (upper_right, lower_right), (weights(across), weights(across)));
        let mixed = between((upper, upper), (lower, lower), (weights(down), weights(down))).0;
        *pixels = cast(_mm256_castsi256_si128(_mm256_permute4x64_epi64::<0b10_00>(_mm256_packus_epi16(mixed, mixed))));
        (x, y) = (x.after(4), y.after(4));
        (across, down) = (_mm256_add_epi64(across, advance.0), _mm256_add_epi64(down, advance.1));
    }
    blend::filter(rest, source, stride, x, y);
}
