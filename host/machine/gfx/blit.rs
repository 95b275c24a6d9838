//! Drawing images: what the options mean, and which loop they call for.

use super::area::{Area, floor};
use super::resample::{Placement, Source};
use super::{Color, Gfx, Image, Rect};

/// How to draw an image. The default draws all of it as it is.
#[derive(Clone, Copy, Debug)]
pub struct DrawOptions {
    /// The width to draw at. Given alone, the height keeps the proportions.
    pub width: Option<f64>,
    /// The height to draw at. Given alone, the width keeps the proportions.
    pub height: Option<f64>,
    /// The part of the image to draw. Whatever of it is outside the image is transparent.
    pub source: Option<Rect>,
    /// Mirrors left and right.
    pub flip_x: bool,
    /// Mirrors top and bottom.
    pub flip_y: bool,
    /// Radians clockwise about the centre.
    pub angle: f64,
    /// Opacity from 0 to 1.
    pub alpha: f64,
    /// Multiplies each pixel.
    pub tint: Color,
}

impl Default for DrawOptions {
    fn default() -> Self {
        let (width, height, source) = (None, None, None);
        Self { width, height, source, flip_x: false, flip_y: false, angle: 0.0, alpha: 1.0, tint: Color::WHITE }
    }
}

impl Gfx {
    /// Draws all of an image as it is, with its top left at `x, y`.
    #[inline]
    pub fn draw(&mut self, image: &Image, x: f64, y: f64) {
        if self.skips_pixels() {
            return;
        } else if self.target() == Some(image) {
            return self.draw_with(image, x, y, &DrawOptions::default());
        }
        let ((x, y), bitmap) = (self.place(x, y), image.bitmap());
        self.paint(|surface, _| surface.blit(bitmap.area().moved(x, y), bitmap.pixels(), bitmap.width() as usize));
    }

    /// Draws an image with its top left, before any turning, at `x, y`.
    pub fn draw_with(&mut self, image: &Image, x: f64, y: f64, options: &DrawOptions) {
        if self.skips_pixels() {
            return;
        } else if self.target() == Some(image) {
            let copy = Image::new(image.bitmap().clone(), Default::default());
            return self.draw_with(&copy, x, y, options);
        }
        let bitmap = image.bitmap();
        let Some((part, placement)) = place(self.place(x, y), bitmap.area(), options) else { return };
        let tint = options.tint.fade(options.alpha).premultiplied();
        if tint == 0 {
            return;
        }
        let size = (placement.area.width(), placement.area.height());
        let resized = size != (part.width(), part.height());
        let smooth = self.smooth && (resized || placement.angle != 0.0);
        // Blending four neighbours skips pixels below half size, which sparkles; so those are averaged first.
        let factors = ((part.width() / size.0).max(1), (part.height() / size.1).max(1));
        let reduced = (smooth && factors != (1, 1)).then(|| image.reduced(part, factors));
        let source = match &reduced {
            Some(reduced) => Source::new(reduced, reduced.area(), smooth, tint),
            None => Source::new(&bitmap, part, smooth, tint),
        };
        self.paint(|surface, tools| {
            if placement.angle != 0.0 {
                tools.rows.draw_turned(surface, &source, &placement);
            } else if resized || options.flip_x || options.flip_y || tint != u32::MAX {
                tools.rows.draw_upright(surface, &source, &placement);
            } else {
                surface.blit(placement.area, source.pixels, source.stride);
            }
        });
    }
}

/// The part of `image` that is drawn, and where it goes; or nothing if either is empty.
fn place((x, y): (i64, i64), image: Area, options: &DrawOptions) -> Option<(Area, Placement)> {
    let asked = options.source.map_or(image, |s| Area::new(floor(s.x), floor(s.y), floor(s.w), floor(s.h)));
    let part = asked.intersect(image);
    if part.is_empty() {
        return None;
    }
    let in_proportion =
        |side: i64, new: f64, old: i64| floor(side as f64 * floor(new) as f64 / old as f64 + 0.5).max(1);
    let (width, height) = match (options.width, options.height) {
        (Some(width), Some(height)) => (floor(width), floor(height)),
        (Some(width), None) => (floor(width), in_proportion(asked.height(), width, asked.width())),
        (None, Some(height)) => (in_proportion(asked.width(), height, asked.height()), floor(height)),
        (None, None) => (asked.width(), asked.height()),
    };
    let mut area = Area::new(x, y, width, height);
    let pivot = (x as f64 + width as f64 / 2.0, y as f64 + height as f64 / 2.0);
    if part != asked {
        // The margins that hang outside the image keep their room, and are left undrawn.
        let margins = |before: i64, after: i64, flip: bool, zoom: f64| {
            (if flip { [after, before] } else { [before, after] }).map(|margin| floor(margin as f64 * zoom + 0.5))
        };
        let zoom = (width as f64 / asked.width() as f64, height as f64 / asked.height() as f64);
        let [left, right] = margins(part.left - asked.left, asked.right - part.right, options.flip_x, zoom.0);
        let [top, bottom] = margins(part.top - asked.top, asked.bottom - part.bottom, options.flip_y, zoom.1);
        area = Area { left: x + left, top: y + top, right: area.right - right, bottom: area.bottom - bottom };
    }
    let angle = if options.angle.is_finite() { options.angle } else { 0.0 };
    let placement = Placement { area, pivot, angle, flip: (options.flip_x, options.flip_y) };
    (width > 0 && height > 0 && !area.is_empty()).then_some((part, placement))
}
