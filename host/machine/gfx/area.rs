//! Whole-pixel geometry.

/// Positions and sizes are held within this many pixels of zero, so that sums of them cannot overflow.
pub const FAR: f64 = (1u64 << 40) as f64;

/// The whole number at or below `value`, held within [`FAR`]. NaN gives 0.
#[inline]
pub fn floor(value: f64) -> i64 {
    // `f64::floor` is a library call on baseline x86-64.
    let value = value.clamp(-FAR, FAR);
    let whole = value as i64;
    whole - i64::from(whole as f64 > value)
}

/// The whole number at or above `value`, held within [`FAR`].
#[inline]
pub fn ceil(value: f64) -> i64 {
    -floor(-value)
}

/// A block of pixels. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Area {
    #[inline]
    pub fn new(x: i64, y: i64, width: i64, height: i64) -> Self {
        Self { left: x, top: y, right: x + width, bottom: y + height }
    }

    #[inline]
    pub fn width(self) -> i64 {
        self.right - self.left
    }

    #[inline]
    pub fn height(self) -> i64 {
        self.bottom - self.top
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    #[inline]
    pub fn contains(self, x: i64, y: i64) -> bool {
        self.left <= x && x < self.right && self.top <= y && y < self.bottom
    }

    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The smallest area that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn to_rect(self) -> super::Rect {
        super::Rect::new(self.left as f64, self.top as f64, self.width() as f64, self.height() as f64)
    }

    #[inline]
    pub fn moved(self, x: i64, y: i64) -> Self {
        Self { left: self.left + x, top: self.top + y, right: self.right + x, bottom: self.bottom + y }
    }
}
