//! Rectangles, which screens lay themselves out by cutting up.

/// A rectangle of the overlay's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    /// The first column past it.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first row past it.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// Whether the point is inside.
    pub fn contains(self, (x, y): (i32, i32)) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// Without `across` at the left and right, and `down` at the top and bottom.
    pub fn inset(self, across: i32, down: i32) -> Area {
        Area { x: self.x + across, y: self.y + down, width: self.width - 2 * across, height: self.height - 2 * down }
    }

    /// A rectangle in the middle, which is no larger than this one.
    pub fn centred(self, width: i32, height: i32) -> Area {
        let (width, height) = (width.min(self.width), height.min(self.height));
        Area { x: self.x + (self.width - width) / 2, y: self.y + (self.height - height) / 2, width, height }
    }

    /// The top `height` rows, and the rest.
    pub fn split_top(self, height: i32) -> (Area, Area) {
        (Area { height, ..self }, Area { y: self.y + height, height: self.height - height, ..self })
    }

    /// The rest, and the bottom `height` rows.
    pub fn split_bottom(self, height: i32) -> (Area, Area) {
        self.split_top(self.height - height)
    }

    /// The left `width` columns, and the rest.
    pub fn split_left(self, width: i32) -> (Area, Area) {
        (Area { width, ..self }, Area { x: self.x + width, width: self.width - width, ..self })
    }

    /// The rest, and the right `width` columns.
    pub fn split_right(self, width: i32) -> (Area, Area) {
        self.split_left(self.width - width)
    }

    /// Cuts the top `height` rows off, and returns them.
    pub fn take_top(&mut self, height: i32) -> Area {
        let top;
        (top, *self) = self.split_top(height);
        top
    }

    /// How far across `x` is, from 0 to 1.
    pub fn share_at(self, x: i32) -> f64 {
        ((f64::from(x) - f64::from(self.x)) / f64::from(self.width.max(1))).clamp(0.0, 1.0)
    }
}
