//! Scales a picture into a [`Viewport`] on the CPU.
//!
//! Both filters work a row at a time. Each source row is stretched once, however many window rows it feeds, which
//! leaves a plain copy or a blend of two rows for the loop that runs most.

use bytemuck::cast;

use super::viewport::{Size, Viewport};
use crate::machine::gfx::{Bitmap, quad};

const BLACK: u32 = 0xff00_0000;

/// Fills `window`, whose rows are `window_width` long, with `source` in its viewport and black bars around it.
///
/// The viewport must lie inside the window.
pub fn scale_into(source: &[u32], viewport: Viewport, window: &mut [u32], window_width: u32) {
    let stride = window_width as usize;
    let (left, right) = (viewport.x as usize, (viewport.x + viewport.width) as usize);
    let (above, rest) = window.split_at_mut(viewport.y as usize * stride);
    let (middle, below) = rest.split_at_mut(viewport.height as usize * stride);
    above.fill(BLACK);
    below.fill(BLACK);
    let rows = middle.chunks_exact_mut(stride).map(|row| {
        row[..left].fill(BLACK);
        row[right..].fill(BLACK);
        &mut row[left..right]
    });
    if viewport.smooth && viewport.source != (viewport.width, viewport.height) {
        bilinear(source, viewport, rows);
    } else {
        nearest(source, viewport, rows);
    }
}

/// `picture`, as large as it goes in `size`, which has an area. It is always shrunk smoothly, and grown so if `smooth`.
pub fn fitted(picture: &Bitmap, size: Size, smooth: bool) -> Bitmap {
    let mut viewport = Viewport::fit((picture.width(), picture.height()), size, true);
    viewport.smooth = smooth || viewport.width < picture.width();
    let mut pixels = vec![0; size.0 as usize * size.1 as usize];
    scale_into(picture.pixels(), viewport, &mut pixels, size.0);
    Bitmap::from_pixels(size.0, size.1, pixels)
}

fn nearest<'a>(source: &[u32], viewport: Viewport, rows: impl Iterator<Item = &'a mut [u32]>) {
    let (source_width, source_height) = viewport.source;
    let under_centre =
        |index: u32, from: u32, to: u32| (u64::from(2 * index + 1) * u64::from(from) / u64::from(2 * to)) as usize;
    let columns: Vec<usize> = (0..viewport.width).map(|x| under_centre(x, source_width, viewport.width)).collect();
    let mut previous: Option<(usize, &[u32])> = None;
    for (y, row) in (0..).zip(rows) {
        let source_y = under_centre(y, source_height, viewport.height);
        let line = source_row(source, source_width, source_y);
        match previous {
            Some((above, stretched)) if above == source_y => row.copy_from_slice(stretched),
            _ if line.len() == row.len() => row.copy_from_slice(line),
            _ => row.iter_mut().zip(&columns).for_each(|(pixel, &x)| *pixel = line[x]),
        }
        previous = Some((source_y, row));
    }
}

/// The two source pixels on either side of a window pixel's centre, and the share of the second in 256ths.
struct Tap {
    first: usize,
    second: usize,
    share: u32,
}

fn taps(from: u32, to: u32) -> impl Iterator<Item = Tap> {
    let last = from as usize - 1;
    (0..u64::from(to)).map(move |index| {
        let position = ((2 * index + 1) * u64::from(from) * 128 / u64::from(to)).saturating_sub(128);
        let first = (position >> 8) as usize;
        Tap { first, second: (first + 1).min(last), share: (position & 255) as u32 }
    })
}

fn bilinear<'a>(source: &[u32], viewport: Viewport, rows: impl Iterator<Item = &'a mut [u32]>) {
    let columns: Vec<Tap> = taps(viewport.source.0, viewport.width).collect();
    let stretch = |(held, pixels): &mut (usize, Vec<u32>), y: usize| {
        if *held != y {
            let line = source_row(source, viewport.source.0, y);
            for (pixel, tap) in pixels.iter_mut().zip(&columns) {
                *pixel = mix(line[tap.first], line[tap.second], tap.share);
            }
            *held = y;
        }
    };
    let mut upper = (usize::MAX, vec![0; columns.len()]);
    let mut lower = upper.clone();
    for (tap, row) in taps(viewport.source.1, viewport.height).zip(rows) {
        if lower.0 == tap.first {
            std::mem::swap(&mut upper, &mut lower);
        }
        stretch(&mut upper, tap.first);
        stretch(&mut lower, tap.second);
        row.copy_from_slice(&upper.1);
        quad::update(
            row,
            &lower.1,
            #[inline(always)]
            |above, below| quad::between(above, cast(below), quad::splat(tap.share), 0),
        );
    }
}

fn source_row(source: &[u32], width: u32, y: usize) -> &[u32] {
    &source[y * width as usize..][..width as usize]
}

/// Blends red and blue in one multiplication, since each has eight spare bits above it.
#[inline(always)]
fn mix(first: u32, second: u32, share: u32) -> u32 {
    let blend = |mask: u32| {
        let sum =
            (first & mask).wrapping_mul(256u32.wrapping_sub(share)).wrapping_add((second & mask).wrapping_mul(share));
        (sum >> 8) & mask
    };
    BLACK | blend(0x00ff_00ff) | blend(0x0000_ff00)
}
