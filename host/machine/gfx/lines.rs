//! Lines and polygons.

use super::area::{Area, FAR, floor};
use super::blend::Walk;
use super::hull::Hull;
use super::scan::{Edge, Piece};
use super::surface::Surface;
use super::transform::{Kind, Point};
use super::{Blend, Color, Gfx};

type Pixel = (i64, i64);

impl Gfx {
    /// Draws a line that covers both end pixels. One wider than a pixel has round ends.
    #[inline]
    pub fn line(&mut self, from: (f64, f64), to: (f64, f64), color: Color, width: f64) {
        self.stroke([(from, to)].into_iter(), true, color, width);
    }

    /// Joins the points with lines, and the last to the first.
    pub fn polygon(&mut self, points: &[(f64, f64)], color: Color, width: f64) {
        self.stroke(sides(points), false, color, width);
    }

    /// Fills a polygon by the non-zero rule. Its points are at the top left corners of pixels.
    pub fn polygon_fill(&mut self, points: &[(f64, f64)], color: Color) {
        let corner = |point: Point| {
            let (x, y) = self.place(point.0, point.1);
            if self.transform().kind == Kind::Turned { self.transform().apply(point) } else { (x as f64, y as f64) }
        };
        let slanted = sides(points).map(|(from, to)| (corner(from), corner(to))).filter(|(from, to)| from.1 != to.1);
        let mut edges: Vec<_> = slanted.map(|(from, to)| Edge::new(from, to)).collect();
        self.fill_pieces(&mut edges, color);
    }

    /// Thick lines are one shape, so that a translucent colour is not laid twice where they meet.
    #[inline]
    fn stroke(&mut self, lines: impl Iterator<Item = (Point, Point)>, with_ends: bool, color: Color, width: f64) {
        let (transform, antialias) = (self.transform(), self.state.antialias);
        let (zoom, shift) = match transform.kind {
            Kind::Moved => (Some(1.0), 0.0),
            // The line lies where it would if it were drawn plainly, and the picture then transformed.
            _ => (transform.zoom(), if width < 1.0 { width / 2.0 } else { centre_of(width) }),
        };
        let lines = lines.map(|(from, to)| ((from.0 + shift, from.1 + shift), (to.0 + shift, to.1 + shift)));
        let place = |gfx: &Self, (from, to): (Point, Point)| (gfx.place(from.0, from.1), gfx.place(to.0, to.1));
        let is_turned = transform.kind == Kind::Turned;
        match zoom.map(|zoom| zoom * width) {
            _ if width.is_nan() || width <= 0.0 || zoom == Some(0.0) => {}
            Some(width) if width <= 1.0 && !(is_turned && antialias) => {
                let pixel = if antialias { color.fade(width) } else { color }.premultiplied();
                for line in lines {
                    let line = place(self, line);
                    self.paint(|surface, _| hairline(surface, line, with_ends, antialias, pixel));
                }
            }
            Some(width) if !is_turned => {
                let placed = lines.map(|line| place(self, line));
                let mut strokes: Vec<_> = placed.map(|(from, to)| Stroke::new(from, to, width)).collect();
                self.fill_pieces(&mut strokes, color);
            }
            _ => {
                let mut hulls: Vec<_> =
                    lines.map(|(from, to)| Hull::stroke(transform, from, to, width.min(FAR))).collect();
                self.fill_pieces(&mut hulls, color);
            }
        }
    }

    pub(super) fn fill_pieces(&mut self, pieces: &mut [impl Piece], color: Color) {
        let pixel = color.premultiplied();
        self.paint(|surface, tools| {
            tools.scanner.fill(pieces, surface.clip(), &mut |run, coverage| surface.cover(run, pixel, coverage));
        });
    }
}

fn sides(points: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// Odd widths are centred on pixels and even ones between them, so that upright lines are crisp.
fn centre_of(width: f64) -> f64 {
    (floor(width + 0.5) % 2) as f64 / 2.0
}

/// Wu's line: each step along the longer axis shares `pixel` between the two pixels that the line passes between.
/// With anti-aliasing off, the nearer takes it all.
fn hairline(surface: &mut Surface, (from, to): (Pixel, Pixel), with_end: bool, antialias: bool, pixel: u32) {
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
    if !antialias {
        let nearest = |x: i64| turn((x, walk(x).whole() + i64::from(walk(x).fraction() >> 7)));
        return (first..=last).map(nearest).for_each(|(x, y)| surface.plot(x, y, pixel, u8::MAX));
    }
    // Steps at either end may have one pixel or both outside the clip. Those between need no checks, and plain alpha
    // has a quicker loop for them.
    let is_quick = surface.mode() == Blend::Alpha;
    let mut plot_if_slow = |x: i64| {
        let (row, share) = (walk(x).whole(), walk(x).fraction());
        let is_slow = row < top || row + 1 >= bottom || !is_quick;
        if is_slow {
            let (near, far) = (turn((x, row)), turn((x, row + 1)));
            surface.plot(near.0, near.1, pixel, !share);
            surface.plot(far.0, far.1, pixel, share);
        }
        is_slow
    };
    let Some(begin) = (first..=last).find(|&x| !plot_if_slow(x)) else { return };
    let end = (begin..=last).rfind(|&x| !plot_if_slow(x)).unwrap_or(begin);
    surface.trace((begin as usize, end as usize + 1), walk(begin), steep, pixel);
}

/// A thick line: a disc at each end, and the two sides that join them.
struct Stroke {
    ends: [Point; 2],
    radius: f64,
    sides: [Edge; 2],
}

impl Stroke {
    fn new(from: Pixel, to: Pixel, width: f64) -> Self {
        let centre = centre_of(width);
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
