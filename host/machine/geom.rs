//! Upright rectangles, and finding the ones that overlap.

/// A rectangle with its top left at `x, y`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f64,
    /// The top edge.
    pub y: f64,
    /// The width.
    pub w: f64,
    /// The height.
    pub h: f64,
}

impl Rect {
    /// A rectangle from its top left and its size.
    pub const fn new(x: f64, y: f64, w: f64, h: f64) -> Self {
        Self { x, y, w, h }
    }

    /// Whether each reaches past the other's near edges, so rectangles that only touch do not overlap.
    pub fn overlaps(&self, other: &Rect) -> bool {
        // `&` rather than `&&`: the outcomes are as good as random, so branches would mostly be mispredicted.
        (self.x < other.x + other.w)
            & (other.x < self.x + self.w)
            & (self.y < other.y + other.h)
            & (other.y < self.y + self.h)
    }
}
