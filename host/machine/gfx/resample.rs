//! Scaled, mirrored, tinted and turned images, which are gathered into a buffer a row at a time and then blended.

use super::area::{Area, FAR, ceil, floor};
use super::bitmap::Bitmap;
use super::blend::{Walk, between, scale};
use super::quad;
use super::simd::Blender;
use super::surface::Surface;
use super::transform::{Point, Transform, length};
use super::{Blend, Rect};

/// Positions in a source are fixed-point numbers, with this many bits after the point.
const FRACTION_BITS: u32 = 32;
const ONE: f64 = (1u64 << FRACTION_BITS) as f64;
/// From a pixel's corner to its centre, less the half of a 256th that rounds a weight.
const TO_CENTRE: i64 = (1 << (FRACTION_BITS - 1)) - (1 << (FRACTION_BITS - 9));

/// The pixels being drawn, from the top left of the part wanted.
pub struct Source<'a> {
    pub pixels: &'a [u32],
    pub stride: usize,
    width: i64,
    height: i64,
    smooth: bool,
    tint: u32,
    flip: (bool, bool),
}

/// A parallelogram that they go to.
pub struct Turned {
    centre: Point,
    /// The distances from the centre to the sides that are the source's left and right, and its top and bottom.
    half: (f64, f64),
    /// The directions in which those are measured.
    across: Point,
    down: Point,
    /// How far it reaches from the centre along the target's axes.
    reach: (f64, f64),
}

impl Turned {
    /// `area`, turned about `pivot`, and moved so that this is at `lands`.
    pub fn about(area: Area, pivot: Point, lands: Point, angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        let half = (area.width() as f64 / 2.0, area.height() as f64 / 2.0);
        let off = (area.left as f64 + half.0 - pivot.0, area.top as f64 + half.1 - pivot.1);
        let centre = (lands.0 + off.0 * cos - off.1 * sin, lands.1 + off.0 * sin + off.1 * cos);
        let reach = (half.0 * cos.abs() + half.1 * sin.abs(), half.0 * sin.abs() + half.1 * cos.abs());
        Self { centre, half, across: (cos, sin), down: (-sin, cos), reach }
    }

    /// Where `rect` goes, unless that is too thin to see.
    pub fn of(transform: &Transform, rect: Rect) -> Option<Self> {
        // Any thinner, and a step through the source could overflow.
        const LEAST_HALF: f64 = 1.0 / 16.0;
        let inverse = transform.inverse()?;
        let [(across, half_across), (down, half_down)] =
            [((inverse.across.0, inverse.down.0), rect.w), ((inverse.across.1, inverse.down.1), rect.h)]
                .map(|(way, side)| ((way.0 / length(way), way.1 / length(way)), side / 2.0 / length(way)));
        let (centre, bounds) =
            (transform.apply((rect.x + rect.w / 2.0, rect.y + rect.h / 2.0)), transform.bounds(rect));
        let (half, reach) = ((half_across, half_down), (bounds.w / 2.0, bounds.h / 2.0));
        [half.0, half.1].iter().all(|half| (LEAST_HALF..FAR).contains(half)).then_some(Self {
            centre,
            half,
            across,
            down,
            reach,
        })
    }

    /// The pixels that it may touch.
    pub fn area(&self) -> Area {
        let ((x, y), reach) = (self.centre, (self.reach.0 + 1.0, self.reach.1 + 1.0));
        Area { left: floor(x - reach.0), top: floor(y - reach.1), right: ceil(x + reach.0), bottom: ceil(y + reach.1) }
    }

    /// About how many pixels it is along the source's width and height.
    pub fn size(&self) -> (i64, i64) {
        (floor(2.0 * self.half.0 + 0.5).max(1), floor(2.0 * self.half.1 + 0.5).max(1))
    }
}

/// A place between two pixels of a row or column: `weight` 256ths of the way from `near` to `far`.
#[derive(Clone, Copy, PartialEq)]
struct Sample {
    near: u32,
    far: u32,
    weight: u8,
}

impl<'a> Source<'a> {
    pub fn new(bitmap: &'a Bitmap, part: Area, smooth: bool, tint: u32, flip: (bool, bool)) -> Self {
        let stride = bitmap.width() as usize;
        let pixels = &bitmap.pixels()[part.top as usize * stride + part.left as usize..];
        Self { pixels, stride, width: part.width(), height: part.height(), smooth, tint, flip }
    }

    /// The sample at a fixed-point position along a side of `length` pixels. The edges reach outwards for ever.
    #[inline(always)]
    fn sample(&self, position: i64, length: i64) -> Sample {
        let last = length - 1;
        if !self.smooth {
            let near = (position >> FRACTION_BITS).max(0).min(last) as u32;
            return Sample { near, far: near, weight: 0 };
        }
        let position = position.wrapping_sub(TO_CENTRE).max(0).min(last << FRACTION_BITS);
        let near = position >> FRACTION_BITS;
        Sample { near: near as u32, far: (near + 1).min(last) as u32, weight: (position >> (FRACTION_BITS - 8)) as u8 }
    }

    /// The sample for pixel `index` of `count`, when those span a side of `length` pixels.
    #[inline]
    fn stretched(&self, index: i64, count: i64, length: i64, flip: bool) -> Sample {
        let index = if flip { count - 1 - index } else { index };
        self.sample(((index as f64 + 0.5) * length as f64 / count as f64 * ONE) as i64, length)
    }

    /// Fills `row` with the colour at each step of a straight walk.
    #[inline]
    fn gather(&self, row: &mut [u32], x: Walk<FRACTION_BITS>, y: Walk<FRACTION_BITS>, blender: Blender) {
        let at = |x: u32, y: u32| self.pixels[y as usize * self.stride + x as usize];
        let (shift, spare) = if self.smooth { (TO_CENTRE, 1) } else { (0, 0) };
        let [left, top] = [x, y].map(|walk| Walk::<FRACTION_BITS> { at: walk.at.wrapping_sub(shift), ..walk });
        let count = row.len();
        // Only steps at either end can be so near an edge that they need holding inside it.
        let inside = Area::new(0, 0, self.width - spare, self.height - spare);
        let is_inside =
            |index: usize| inside.contains(left.after(index as i64).whole(), top.after(index as i64).whole());
        let first = (0..count).find(|&index| is_inside(index)).unwrap_or(count);
        let end = (first..count).rfind(|&index| is_inside(index)).map_or(count, |last| last + 1);
        for index in (0..first).chain(end..count) {
            let step = index as i64;
            let (x, y) = (self.sample(x.after(step).at, self.width), self.sample(y.after(step).at, self.height));
            let across = |y| between(at(x.near, y), at(x.far, y), x.weight);
            row[index] = between(across(y.near), across(y.far), y.weight);
        }
        let (mut x, mut y) = (left.after(first as i64), top.after(first as i64));
        if self.smooth {
            return blender.filter(&mut row[first..end], self.pixels, self.stride, x, y);
        }
        for pixel in &mut row[first..end] {
            *pixel = at(x.whole() as u32, y.whole() as u32);
            (x, y) = (x.after(1), y.after(1));
        }
    }

    fn apply_tint(&self, row: &mut [u32], blender: Blender) {
        if self.tint != u32::MAX {
            blender.tint(row, self.tint);
        }
    }
}

/// The buffers, kept from one call to the next.
#[derive(Default)]
pub struct Rows {
    columns: Vec<Sample>,
    across: Vec<u8>,
    down: Vec<u8>,
    row: Vec<u32>,
    upper: Vec<u32>,
    lower: Vec<u32>,
    spare: Vec<u32>,
}

impl Rows {
    /// Draws with no turning, so that every row has the same columns and a source row is stretched only once.
    pub fn draw_upright(&mut self, surface: &mut Surface, source: &Source, area: Area) {
        let blender = surface.blender;
        let visible = area.intersect(surface.clip());
        if visible.is_empty() {
            return;
        }
        let Self { columns, across, down, row, upper, lower, spare } = self;
        let column = |x| source.stretched(x - area.left, area.width(), source.width, source.flip.0);
        refill(columns, (visible.left..visible.right).map(column));
        refill(across, columns.iter().map(|column| column.weight));
        [&mut *row, upper, lower, spare].into_iter().for_each(|buffer| buffer.resize(columns.len(), 0));
        down.resize(columns.len(), 0);
        let mut stretch = |y: u32, into: &mut Vec<u32>| {
            let pixels = &source.pixels[y as usize * source.stride..];
            if area.width() == source.width {
                let first = columns[0].near.min(columns[columns.len() - 1].near) as usize;
                let pixels = &pixels[first..][..columns.len()];
                if source.flip.0 { blender.reverse(into, pixels) } else { into.copy_from_slice(pixels) }
            } else if source.smooth {
                for ((near, far), column) in into.iter_mut().zip(&mut *spare).zip(&*columns) {
                    (*near, *far) = (pixels[column.near as usize], pixels[column.far as usize]);
                }
                blender.mix(into, spare, across);
            } else {
                let at = |column: Sample| pixels[column.near as usize];
                quad::update(
                    into,
                    columns,
                    #[inline(always)]
                    |_, [a, b, c, d]| [at(a), at(b), at(c), at(d)].into(),
                );
            }
            source.apply_tint(into, blender);
        };
        // The source rows that `upper` and `lower` hold.
        let mut held = (None, None);
        for y in visible.top..visible.bottom {
            let sample = source.stretched(y - area.top, area.height(), source.height, source.flip.1);
            if held.0 != Some(sample.near) && (held.1 == Some(sample.near) || held.0 == Some(sample.far)) {
                std::mem::swap(upper, lower);
                held = (held.1, held.0);
            }
            if held.0.replace(sample.near) != Some(sample.near) {
                stretch(sample.near, upper);
            }
            if sample.weight == 0 {
                surface.blit_row(visible.left, y, upper);
                continue;
            }
            if held.1.replace(sample.far) != Some(sample.far) {
                stretch(sample.far, lower);
            }
            row.clone_from(upper);
            down.fill(sample.weight);
            blender.mix(row, lower, down);
            surface.blit_row(visible.left, y, row);
        }
    }

    /// Draws at an angle, by turning each target pixel back to see where in the source it falls.
    pub fn draw_turned(&mut self, surface: &mut Surface, source: &Source, turned: &Turned, antialias: bool) {
        let (&Turned { centre, half, .. }, flip) = (turned, source.flip);
        // A smooth edge fades over the pixel that it passes through. Faded pixels would replace whole ones.
        let fringe = if antialias && surface.mode() != Blend::Replace { 0.5 } else { 0.0 };
        let clip = surface.clip().intersect(turned.area());
        // Lets the end of a row be read a whole vector at a time.
        const PADDING: usize = 8;
        self.row.resize(clip.width().max(0) as usize + PADDING, 0);
        for y in clip.top..clip.bottom {
            let (right, below) = (0.5 - centre.0, y as f64 + 0.5 - centre.1);
            let axis = |way: Point, half| Axis { start: right * way.0 + below * way.1, step: way.0, half };
            let (across, down) = (axis(turned.across, half.0), axis(turned.down, half.1));
            let within = |margin: f64| {
                let (across, down) = (across.within(margin), down.within(margin));
                across.0.max(down.0).max(clip.left)..across.1.min(down.1).min(clip.right)
            };
            let columns = within(fringe);
            if columns.is_empty() {
                continue;
            }
            let (u, v) = (across.in_source(source.width, flip.0), down.in_source(source.height, flip.1));
            let row = &mut self.row[..(columns.end - columns.start) as usize];
            source.gather(row, u.after(columns.start), v.after(columns.start), surface.blender);
            let solid = if fringe > 0.0 { within(-fringe) } else { columns.clone() };
            let solid = if solid.is_empty() { columns.end..columns.end } else { solid };
            for x in (columns.start..solid.start).chain(solid.end..columns.end) {
                let pixel = &mut row[(x - columns.start) as usize];
                *pixel = scale(*pixel, (across.coverage(x) * down.coverage(x) * 255.0 + 0.5) as u32);
            }
            source.apply_tint(row, surface.blender);
            let area = Area { left: columns.start, top: y, right: columns.end, bottom: y + 1 };
            surface.blit(area, &self.row, self.row.len());
        }
    }
}

/// One axis of a turned image along one row of the target: pixel `x` is `start + x * step` from the centre.
struct Axis {
    start: f64,
    step: f64,
    half: f64,
}

impl Axis {
    /// The first pixel that is inside the image grown by `margin`, and the one after the last.
    #[inline(always)]
    fn within(&self, margin: f64) -> (i64, i64) {
        let half = self.half + margin;
        if self.step.abs() < 1e-12 {
            return if self.start.abs() <= half { (i64::MIN, i64::MAX) } else { (0, 0) };
        }
        let (one, other) = ((-half - self.start) / self.step, (half - self.start) / self.step);
        (ceil(one.min(other)), ceil(one.max(other)))
    }

    fn coverage(&self, x: i64) -> f64 {
        (self.half + 0.5 - (self.start + x as f64 * self.step).abs()).clamp(0.0, 1.0)
    }

    /// Where the target's row passes along a source side of `length` pixels.
    fn in_source(&self, length: i64, flip: bool) -> Walk<FRACTION_BITS> {
        let middle = length as f64 / 2.0 * ONE;
        let zoom = if flip { -middle / self.half } else { middle / self.half };
        // More than a row of steps can lose by rounding, so that a pixel exactly on a boundary never flickers.
        const NUDGE: f64 = (1 << 14) as f64;
        Walk { at: (middle + self.start * zoom + NUDGE) as i64, step: (self.step * zoom) as i64 }
    }
}

#[inline(always)]
fn refill<T>(buffer: &mut Vec<T>, items: impl Iterator<Item = T>) {
    buffer.clear();
    buffer.extend(items);
}
