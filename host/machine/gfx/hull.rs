//! Rectangles, ellipses and thick lines that have been turned or stretched.
//!
//! Each is what a round pen covers as it goes round a rectangle, which may have shrunk to a line or a point. A
//! transform makes the pen an ellipse and the rectangle a parallelogram, so the shape stays convex: a horizontal line is
//! inside it from the leftmost place where it meets any part, to the rightmost.

use super::Rect;
use super::scan::{Edge, Piece};
use super::transform::{Point, Transform, length};

pub struct Hull {
    /// Where the pen stops.
    corners: Vec<Point>,
    /// The straight parts of the outline.
    sides: Vec<Edge>,
    /// How far the pen reaches above and below its centre.
    reach: f64,
    /// The pen's half width at its centre, over `reach`.
    roundness: f64,
    /// How far the middle of the pen moves across, for each pixel down.
    slant: f64,
    /// 1 for a shape, and -1 for a hole in one.
    turn: i32,
}

impl Hull {
    /// `rect`, with corners of these radii, which are at most half its size.
    pub fn rounded(transform: &Transform, rect: Rect, radii: Point) -> Self {
        let Rect { x, y, w, h } = rect;
        let path = Rect::new(x + radii.0, y + radii.1, w - 2.0 * radii.0, h - 2.0 * radii.1);
        Self::new(transform, transform.corners(path).into(), radii)
    }

    /// A line with round ends.
    pub fn stroke(transform: &Transform, from: Point, to: Point, width: f64) -> Self {
        Self::new(transform, vec![transform.apply(from), transform.apply(to)], (width / 2.0, width / 2.0))
    }

    pub fn into_hole(self) -> Self {
        Self { turn: -1, ..self }
    }

    fn new(transform: &Transform, mut corners: Vec<Point>, radii: Point) -> Self {
        corners.dedup();
        let (one, other) = (transform.step((radii.0, 0.0)), transform.step((0.0, radii.1)));
        let mut sides = Vec::new();
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(from, to)| from.1 != to.1) {
            // The point of the pen that is furthest out from this side. A mirror would make it the furthest in.
            let outward = (to.1 - from.1, from.0 - to.0);
            let shares = (one.0 * outward.0 + one.1 * outward.1, other.0 * outward.0 + other.1 * outward.1);
            let whole = length(shares).max(f64::MIN_POSITIVE).copysign(transform.determinant());
            let (x, y) =
                ((one.0 * shares.0 + other.0 * shares.1) / whole, (one.1 * shares.0 + other.1 * shares.1) / whole);
            sides.push(Edge::new((from.0 + x, from.1 + y), (to.0 + x, to.1 + y)));
        }
        let square = one.1 * one.1 + other.1 * other.1;
        let roundness = (one.0 * other.1 - one.1 * other.0).abs() / square;
        let slant = (one.0 * one.1 + other.0 * other.1) / square;
        Self { corners, sides, reach: square.sqrt(), roundness, slant, turn: 1 }
    }
}

impl Piece for Hull {
    fn heights(&self) -> (f64, f64) {
        let spread = |(top, bottom): Point, corner: &Point| (top.min(corner.1), bottom.max(corner.1));
        let (top, bottom) = self.corners.iter().fold((f64::INFINITY, f64::NEG_INFINITY), spread);
        (top - self.reach, bottom + self.reach)
    }

    #[inline]
    fn cross(&self, y: f64, crossings: &mut Vec<(f64, i32)>) {
        let (mut left, mut right) = (f64::INFINITY, f64::NEG_INFINITY);
        for x in self.sides.iter().filter_map(|side| side.at(y)) {
            (left, right) = (left.min(x), right.max(x));
        }
        for corner in &self.corners {
            let below = y - corner.1;
            let square = (self.reach - below) * (self.reach + below);
            if square > 0.0 {
                let (middle, half) = (corner.0 + below * self.slant, square.sqrt() * self.roundness);
                (left, right) = (left.min(middle - half), right.max(middle + half));
            }
        }
        if left < right {
            crossings.extend([(left, self.turn), (right, -self.turn)]);
        }
    }
}
