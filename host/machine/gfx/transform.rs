//! Where a position given to a drawing call falls on the target.

use super::Rect;
use super::area::{Area, FAR, ceil, floor};

pub type Point = (f64, f64);

/// Added before flooring, so that an edge which two shapes share falls in one pixel however their sums were rounded.
const NUDGE: f64 = 1.0 / (1 << 20) as f64;

/// What a transform does besides moving, which decides how things are drawn under it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Moved,
    /// Edges stay upright, and are put on whole pixels. It may mirror.
    Scaled,
    /// Positions keep their fractions.
    Turned,
}

/// An affine map.
#[derive(Clone, Copy)]
pub struct Transform {
    /// Where a step of 1 along x goes.
    pub across: Point,
    /// Where a step of 1 along y goes.
    pub down: Point,
    pub offset: Point,
    pub kind: Kind,
}

impl Transform {
    pub const IDENTITY: Self = Self { across: (1.0, 0.0), down: (0.0, 1.0), offset: (0.0, 0.0), kind: Kind::Moved };

    pub fn new(across: Point, down: Point, offset: Point) -> Self {
        // A quarter turn, or a step that undoes another, comes out exact.
        let snap = |part: f64| {
            let whole = floor(part + 0.5) as f64;
            if (part - whole).abs() < 1e-12 { whole } else { held(part) }
        };
        let [across, down] = [across, down].map(|(x, y)| (snap(x), snap(y)));
        let kind = match (across, down) {
            ((1.0, 0.0), (0.0, 1.0)) => Kind::Moved,
            ((_, 0.0), (0.0, _)) => Kind::Scaled,
            _ => Kind::Turned,
        };
        Self { across, down, offset, kind }
    }

    #[inline]
    pub fn translated(&self, x: f64, y: f64) -> Self {
        let (x, y) = if self.kind == Kind::Moved { (x, y) } else { self.step((x, y)) };
        Self { offset: (self.offset.0 + x, self.offset.1 + y), ..*self }
    }

    pub fn scaled(&self, x: f64, y: f64) -> Self {
        Self::new(self.step((x, 0.0)), self.step((0.0, y)), self.offset)
    }

    pub fn rotated(&self, angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        Self::new(self.step((cos, sin)), self.step((-sin, cos)), self.offset)
    }

    /// Where a step goes, wherever it starts.
    #[inline]
    pub fn step(&self, (x, y): Point) -> Point {
        (self.across.0 * x + self.down.0 * y, self.across.1 * x + self.down.1 * y)
    }

    #[inline]
    pub fn apply(&self, point: Point) -> Point {
        let (x, y) = self.step(point);
        (held(x + self.offset.0), held(y + self.offset.1))
    }

    /// The pixel that a position falls in.
    #[inline]
    pub fn pixel(&self, point: Point) -> (i64, i64) {
        let (x, y) = self.apply(point);
        (floor(x + NUDGE), floor(y + NUDGE))
    }

    /// The same map, with its origin at `point`. That is put on a whole pixel unless the map turns.
    pub fn anchored(&self, point: Point) -> Self {
        let (x, y) = self.pixel(point);
        Self { offset: if self.kind == Kind::Turned { self.apply(point) } else { (x as f64, y as f64) }, ..*self }
    }

    /// What areas are multiplied by, which is negative if it mirrors.
    pub fn determinant(&self) -> f64 {
        self.across.0 * self.down.1 - self.across.1 * self.down.0
    }

    /// What lengths are multiplied by, if that is the same in every direction.
    pub fn zoom(&self) -> Option<f64> {
        let (across, down) = (length(self.across), length(self.down));
        let slant = self.across.0 * self.down.0 + self.across.1 * self.down.1;
        ((across - down).abs() <= 1e-9 * across && slant.abs() <= 1e-9 * across * down).then_some(across)
    }

    /// The map that undoes this one, unless this flattens everything.
    pub fn inverse(&self) -> Option<Self> {
        let (determinant, Self { across, down, offset, kind }) = (self.determinant(), *self);
        let over = |x: f64, y: f64| (x / determinant, y / determinant);
        let linear = Self { across: over(down.1, -across.1), down: over(-down.0, across.0), offset: (0.0, 0.0), kind };
        determinant.is_normal().then(|| Self { offset: linear.step((-offset.0, -offset.1)), ..linear })
    }

    /// Where the corners of `rect` go, in order round it.
    pub fn corners(&self, Rect { x, y, w, h }: Rect) -> [Point; 4] {
        [(x, y), (x + w, y), (x + w, y + h), (x, y + h)].map(|corner| self.apply(corner))
    }

    /// The upright box around where `rect` goes.
    pub fn bounds(&self, rect: Rect) -> Rect {
        let corners = self.corners(rect);
        let [(left, top), (right, bottom)] = [f64::min, f64::max]
            .map(|pick| corners.iter().fold(corners[0], |(x, y), corner| (pick(x, corner.0), pick(y, corner.1))));
        Rect::new(left, top, right - left, bottom - top)
    }

    /// The pixels of that box. Unless it is turned, each edge is floored, so rectangles that touch still do.
    pub fn area(&self, rect: Rect) -> Area {
        if !(rect.w > 0.0 && rect.h > 0.0) {
            return Area::new(0, 0, 0, 0);
        }
        if self.kind == Kind::Turned {
            let Rect { x, y, w, h } = self.bounds(rect);
            let (right, bottom) = (ceil(x + w - NUDGE), ceil(y + h - NUDGE));
            return Area { left: floor(x + NUDGE), top: floor(y + NUDGE), right, bottom };
        }
        let (from, to) = (self.pixel((rect.x, rect.y)), self.pixel((rect.x + rect.w, rect.y + rect.h)));
        Area { left: from.0.min(to.0), top: from.1.min(to.1), right: from.0.max(to.0), bottom: from.1.max(to.1) }
    }
}

pub fn length((x, y): Point) -> f64 {
    (x * x + y * y).sqrt()
}

#[inline]
fn held(value: f64) -> f64 {
    if value.is_nan() { FAR } else { value.clamp(-FAR, FAR) }
}
