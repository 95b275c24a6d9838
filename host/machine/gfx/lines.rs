//! Lines and polygons.

use super::area::{Area, FAR, floor};
use super::blend::{Walk, scale};
use super::scan::Piece;
use super::surface::Surface;
use super::{Color, Gfx};

type Pixel = (i64, i64);
type Point = (f64, f64);

impl Gfx {
    /// Draws a line that covers both end pixels. One wider than a pixel has round ends.
    #[inline]
    pub fn line(&mut self, from: (f64, f64), to: (f64, f64), color: Color, width: f64) {
        let (from, to) = (self.place(from.0, from.1), self.place(to.0, to.1));
        if width > 1.0 {
            self.fill_pieces(&mut [Stroke::new(from, to, width)], color);
        } else {
            self.paint(|surface, _| hairline(surface, from, to, true, color.fade(width).premultiplied()));
        }
    }

    /// Joins the points with lines, and the last to the first.
    pub fn polygon(&mut self, points: &[(f64, f64)], color: Color, width: f64) {
        let sides = self.sides(points);
        if width > 1.0 {
            // One shape, so that a translucent colour is not laid twice where the strokes meet.
            let mut strokes: Vec<_> = sides.into_iter().map(|(from, to)| Stroke::new(from, to, width)).collect();
            self.fill_pieces(&mut strokes, color);
        } else {
            let pixel = color.fade(width).premultiplied();
            self.paint(|surface, _| sides.into_iter().for_each(|(from, to)| hairline(surface, from, to, false, pixel)));
        }
    }

    /// Fills a polygon by the non-zero rule. Its points are at the top left corners of pixels.
    pub fn polygon_fill(&mut self, points: &[(f64, f64)], color: Color) {
        let point = |(x, y): Pixel| (x as f64, y as f64);
        let slanted = self.sides(points).into_iter().filter(|(from, to)| from.1 != to.1);
        let mut edges: Vec<_> = slanted.map(|(from, to)| Edge::new(point(from), point(to))).collect();
        self.fill_pieces(&mut edges, color);
    }

    fn sides(&self, points: &[Point]) -> Vec<(Pixel, Pixel)> {
        let placed = points.iter().map(|&(x, y)| self.place(x, y));
        placed.clone().zip(placed.cycle().skip(1)).collect()
    }

    fn fill_pieces(&mut self, pieces: &mut [impl Piece], color: Color) {
        let pixel = color.premultiplied();
        self.paint(|surface, tools| {
            tools.scanner.fill(pieces, surface.clip(), &mut |run, cover| surface.fill(run, scale(pixel, cover.into())));
        });
    }
}

/// Wu's line: each step along the longer axis shares `pixel` between the two pixels that the line passes between.
fn hairline(surface: &mut Surface, from: Pixel, to: Pixel, with_end: bool, pixel: u32) {
    const FRACTION_BITS: u32 = 40;
    let steep = (to.1 - from.1).abs() > (to.0 - from.0).abs();
    // From here on, x is the longer axis.
    let turn = |(x, y): Pixel| if steep { (y, x) } else { (x, y) };
    let (from, to, clip) = (turn(from), turn(to), surface.clip());
    let ((left, top), (right, bottom)) = (turn((clip.left, clip.top)), turn((clip.right, clip.bottom)));
    let spared = i64::from(!with_end);
    let (start, end, first, last) =
        if from.0 <= to.0 { (from, to, from.0, to.0 - spared) } else { (to, from, to.0 + spared, from.0) };
    let (first, last) = (first.max(left), last.min(right - 1));
    if first > last {
        return;
    }
    if start.1 == end.1 {
        let ((left, top), (right, bottom)) = (turn((first, start.1)), turn((last + 1, start.1 + 1)));
        return surface.fill(Area { left, top, right, bottom }, pixel);
    }
    let slope = ((end.1 - start.1) as f64 / (end.0 - start.0) as f64 * (1u64 << FRACTION_BITS) as f64) as i64;
    // Half of the last bit of coverage rounds it, so that the far end lands on its pixel.
    let y = (i128::from(start.1) << FRACTION_BITS) + i128::from(slope) * i128::from(first - start.0);
    let y = y + (1 << (FRACTION_BITS - 9));
    let reach = last - first + 1;
    if !(i128::from(top - reach)..i128::from(bottom + reach)).contains(&(y >> FRACTION_BITS)) {
        return;
    }
    let start = Walk { at: y as i64, step: slope };
    let walk = |x: i64| start.after(x - first);
    // Steps at either end may have one pixel or both outside the clip. Those between need no checks.
    let mut plot_if_clipped = |x: i64| {
        let (row, share) = (walk(x).whole(), walk(x).fraction());
        let clipped = row < top || row + 1 >= bottom;
        if clipped {
            let (near, far) = (turn((x, row)), turn((x, row + 1)));
            surface.plot(near.0, near.1, scale(pixel, (!share).into()));
            surface.plot(far.0, far.1, scale(pixel, share.into()));
        }
        clipped
    };
    let Some(begin) = (first..=last).find(|&x| !plot_if_clipped(x)) else { return };
    let end = (begin..=last).rfind(|&x| !plot_if_clipped(x)).unwrap_or(begin);
    surface.trace((begin as usize, end as usize + 1), walk(begin), steep, pixel);
}

/// One side of a polygon.
struct Edge {
    top: Point,
    bottom: f64,
    slope: f64,
    turn: i32,
}

impl Edge {
    fn new(from: Point, to: Point) -> Self {
        let (top, bottom, turn) = if from.1 < to.1 { (from, to, 1) } else { (to, from, -1) };
        Self { top, bottom: bottom.1, slope: (bottom.0 - top.0) / (bottom.1 - top.1), turn }
    }

    #[inline]
    fn at(&self, y: f64) -> Option<f64> {
        (self.top.1 <= y && y < self.bottom).then_some(self.top.0 + (y - self.top.1) * self.slope)
    }
}

impl Piece for Edge {
    fn heights(&self) -> (f64, f64) {
        (self.top.1, self.bottom)
    }

    #[inline]
    fn cross(&self, y: f64, crossings: &mut Vec<(f64, i32)>) {
        crossings.extend(self.at(y).map(|x| (x, self.turn)));
    }
}

/// A thick line: a disc at each end, and the two sides that join them.
struct Stroke {
    ends: [Point; 2],
    radius: f64,
    sides: [Edge; 2],
}

impl Stroke {
    fn new(from: Pixel, to: Pixel, width: f64) -> Self {
        // Odd widths are centred on pixels and even ones between them, so that upright lines are crisp.
        let centre = (floor(width + 0.5) % 2) as f64 / 2.0;
        let [from, to] = [from, to].map(|(x, y)| (x as f64 + centre, y as f64 + centre));
        let (radius, along) = (width.min(FAR) / 2.0, (to.0 - from.0, to.1 - from.1));
        let length = (along.0 * along.0 + along.1 * along.1).sqrt().max(1.0);
        let sides = [radius, -radius].map(|offset| {
            let (x, y) = (along.1 / length * offset, -along.0 / length * offset);
            Edge::new((from.0 + x, from.1 + y), (to.0 + x, to.1 + y))
        });
        Self { ends: [from, to], radius, sides }
    }
}

impl Piece for Stroke {
    fn heights(&self) -> (f64, f64) {
        let [from, to] = self.ends;
        (from.1.min(to.1) - self.radius, from.1.max(to.1) + self.radius)
    }

    #[inline]
    fn cross(&self, y: f64, crossings: &mut Vec<(f64, i32)>) {
        let (mut left, mut right) = (f64::INFINITY, f64::NEG_INFINITY);
        for x in self.sides.iter().filter_map(|side| side.at(y)) {
            (left, right) = (left.min(x), right.max(x));
        }
        for end in self.ends {
            let square = (self.radius - (y - end.1)) * (self.radius + (y - end.1));
            if square > 0.0 {
                (left, right) = (left.min(end.0 - square.sqrt()), right.max(end.0 + square.sqrt()));
            }
        }
        if left < right {
            crossings.extend([(left, 1), (right, -1)]);
        }
    }
}
