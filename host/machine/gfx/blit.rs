//! Drawing images: what the options mean, and which loop they call for.

use super::area::{Area, floor};
use super::resample::{Source, Turned};
use super::transform::{Kind, Transform};
use super::{Blend, Color, Effects, Gfx, Image, Rect};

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

/// Where the pixels of an image go, before any mirroring.
enum Placement {
    Upright(Area),
    Turned(Turned),
}

impl Gfx {
    /// Draws all of an image as it is, with its top left at `x, y`.
    #[inline]
    pub fn draw(&mut self, image: &Image, x: f64, y: f64) {
        if self.skips_pixels() {
            return;
        } else if self.target() == Some(image) || self.transform().kind != Kind::Moved {
            return self.draw_with(image, x, y, &DrawOptions::default());
        }
        let ((x, y), bitmap) = (self.place(x, y), image.bitmap());
        self.paint(|surface, _| surface.blit(bitmap.area().moved(x, y), bitmap.pixels(), bitmap.width() as usize));
    }

    /// Draws an image with its top left, before any turning, at `x, y`.
    pub fn draw_with(&mut self, image: &Image, x: f64, y: f64, options: &DrawOptions) {
        self.draw_with_effects(image, x, y, options, &Effects::default());
    }

    /// Draws an image with its origin, or else its top left before any turning, at `x, y`.
    pub fn draw_with_effects(&mut self, image: &Image, x: f64, y: f64, options: &DrawOptions, effects: &Effects) {
        let (width, height) = image.size();
        let whole = Area::new(0, 0, width.into(), height.into());
        let asked = options.source.map_or(whole, |s| Area::new(floor(s.x), floor(s.y), floor(s.w), floor(s.h)));
        let part = asked.intersect(whole);
        if self.skips_pixels() || part.is_empty() {
            return;
        }
        let (transform, mut flip) = (self.transform(), (options.flip_x, options.flip_y));
        let request = Request { asked, part, options, origin: effects.origin };
        let placement = match transform.kind {
            Kind::Moved => request.moved(self.place(x, y)),
            _ => request.transformed(transform, x, y),
        };
        let Some(placement) = placement else { return };
        let reach = match &placement {
            Placement::Upright(area) => {
                flip = (flip.0 != (transform.across.0 < 0.0), flip.1 != (transform.down.1 < 0.0));
                *area
            }
            Placement::Turned(turned) => turned.area(),
        };
        if reach.intersect(self.clip_area()).is_empty() {
            return;
        }
        if effects.recolors() || self.target() == Some(image) {
            let tint = if effects.recolors() { [options.tint, Color::WHITE] } else { [Color::WHITE, options.tint] };
            let copy = effects.recolored(&image.bitmap(), part, tint[0]);
            let (part, copy) = (copy.area(), Image::new(copy, Default::default()));
            self.draw_placed(&copy, part, &placement, flip, tint[1].fade(options.alpha));
        } else {
            self.draw_placed(image, part, &placement, flip, options.tint.fade(options.alpha));
        }
    }

    fn draw_placed(&mut self, image: &Image, part: Area, placement: &Placement, flip: (bool, bool), tint: Color) {
        let (bitmap, tint) = (image.bitmap(), tint.premultiplied());
        if tint == 0 && self.state.blend != Blend::Replace {
            return;
        }
        let (size, resampled) = match placement {
            Placement::Upright(area) => {
                let size = (area.width(), area.height());
                (size, size != (part.width(), part.height()))
            }
            Placement::Turned(turned) => (turned.size(), true),
        };
        let (smooth, antialias) = (self.smooth && resampled, self.state.antialias);
        // Blending four neighbours skips pixels below half size, which sparkles; so those are averaged first.
        let factors = if smooth { ((part.width() / size.0).max(1), (part.height() / size.1).max(1)) } else { (1, 1) };
        let reduced = (factors != (1, 1)).then(|| image.reduced(part, factors));
        let source = match &reduced {
            Some(reduced) => Source::new(reduced, reduced.area(), smooth, tint, flip),
            None => Source::new(&bitmap, part, smooth, tint, flip),
        };
        self.paint(|surface, tools| match placement {
            Placement::Turned(turned) => tools.rows.draw_turned(surface, &source, turned, smooth && antialias),
            Placement::Upright(area) if resampled || flip != (false, false) || tint != u32::MAX => {
                tools.rows.draw_upright(surface, &source, *area);
            }
            Placement::Upright(area) => surface.blit(*area, source.pixels, source.stride),
        });
    }
}

/// What a call asks for. Whatever of `asked` hangs outside the image keeps its room, and only `part` is drawn.
struct Request<'a> {
    asked: Area,
    part: Area,
    options: &'a DrawOptions,
    origin: Option<(f64, f64)>,
}

impl Request<'_> {
    fn angle(&self) -> f64 {
        if self.options.angle.is_finite() { self.options.angle } else { 0.0 }
    }

    /// The room to the left of `part` and to its right, and that above and below, as drawn at this `zoom`.
    fn margins(&self, zoom: (f64, f64)) -> ([f64; 2], [f64; 2]) {
        let Self { asked, part, options, .. } = *self;
        let pair = |before: i64, after: i64, flip: bool, zoom: f64| {
            (if flip { [after, before] } else { [before, after] }).map(|margin| margin as f64 * zoom)
        };
        (
            pair(part.left - asked.left, asked.right - part.right, options.flip_x, zoom.0),
            pair(part.top - asked.top, asked.bottom - part.bottom, options.flip_y, zoom.1),
        )
    }

    /// How far the origin is from the top left of the image, as drawn at this `size`.
    fn drawn_origin(&self, size: (f64, f64)) -> Option<(f64, f64)> {
        let along = |at: f64, side: i64, drawn: f64, flip: bool| {
            (if flip { side as f64 - at } else { at }) * drawn / side as f64
        };
        let (x, y) = self.origin?;
        Some((
            along(x, self.asked.width(), size.0, self.options.flip_x),
            along(y, self.asked.height(), size.1, self.options.flip_y),
        ))
    }

    /// With no scale or rotation in force, the size is floored on its own.
    fn moved(&self, (x, y): (i64, i64)) -> Option<Placement> {
        let asked = self.asked;
        let in_proportion =
            |side: i64, new: f64, old: i64| floor(side as f64 * floor(new) as f64 / old as f64 + 0.5).max(1);
        let (width, height) = match (self.options.width, self.options.height) {
            (Some(width), Some(height)) => (floor(width), floor(height)),
            (Some(width), None) => (floor(width), in_proportion(asked.height(), width, asked.width())),
            (None, Some(height)) => (in_proportion(asked.width(), height, asked.height()), floor(height)),
            (None, None) => (asked.width(), asked.height()),
        };
        let (size, mut area) = ((width as f64, height as f64), Area::new(x, y, width, height));
        if self.part != asked {
            let (across, down) = self.margins((size.0 / asked.width() as f64, size.1 / asked.height() as f64));
            let [[left, right], [top, bottom]] = [across, down].map(|pair| pair.map(|margin| floor(margin + 0.5)));
            area = Area { left: x + left, top: y + top, right: area.right - right, bottom: area.bottom - bottom };
        }
        if width <= 0 || height <= 0 || area.is_empty() {
            return None;
        }
        let origin = self.drawn_origin(size);
        if self.angle() == 0.0 {
            return Some(Placement::Upright(origin.map_or(area, |(x, y)| area.moved(floor(-x), floor(-y)))));
        }
        let centre = (x as f64 + size.0 / 2.0, y as f64 + size.1 / 2.0);
        let (pivot, lands) =
            origin.map_or((centre, centre), |at| ((x as f64 + at.0, y as f64 + at.1), (x as f64, y as f64)));
        Some(Placement::Turned(Turned::about(area, pivot, lands, self.angle())))
    }

    /// Under a scale or a rotation, sizes keep their fractions until they have been transformed.
    fn transformed(&self, transform: &Transform, x: f64, y: f64) -> Option<Placement> {
        let own = (self.asked.width() as f64, self.asked.height() as f64);
        let (width, height) = (self.options.width, self.options.height);
        let size = (
            width.or(height.map(|height| own.0 * height / own.1)).unwrap_or(own.0),
            height.or(width.map(|width| own.1 * width / own.0)).unwrap_or(own.1),
        );
        let ([left, right], [top, bottom]) = self.margins((size.0 / own.0, size.1 / own.1));
        let (w, h) = (size.0 - left - right, size.1 - top - bottom);
        let origin = self.drawn_origin(size);
        if !(w > 0.0 && h > 0.0) {
            return None;
        } else if self.angle() == 0.0 && transform.kind == Kind::Scaled {
            let origin = origin.unwrap_or_default();
            let area = transform.area(Rect::new(x + left - origin.0, y + top - origin.1, w, h));
            return (!area.is_empty()).then_some(Placement::Upright(area));
        }
        let centre = (size.0 / 2.0, size.1 / 2.0);
        let (pivot, lands) = origin.map_or((centre, centre), |origin| (origin, (0.0, 0.0)));
        let turning = transform.anchored((x, y)).translated(lands.0, lands.1).rotated(self.angle());
        Turned::of(&turning, Rect::new(left - pivot.0, top - pivot.1, w, h)).map(Placement::Turned)
    }
}
