//! Pixels, rectangles, gradients and round shapes.

use super::area::{Area, FAR, ceil, floor};
use super::hull::Hull;
use super::mask::Mask;
use super::resample::{Source, Turned};
use super::scan::Scanner;
use super::transform::{Kind, Point};
use super::{Bitmap, Color, Gfx, Rect};

/// Round shapes up to this size are kept as masks. Larger ones are mostly inside, which is quicker to fill.
const STAMP_SIDE: i64 = 96;
/// Those are kept as runs, unless they are so large that most of their work is clipped away.
const RUNS_SIDE: i64 = 1280;

impl Gfx {
    /// Draws one pixel.
    #[inline]
    pub fn pixel(&mut self, x: f64, y: f64, color: Color) {
        // However far it is scaled down, it does not vanish.
        if self.transform().kind != Kind::Moved && self.transform().determinant().abs() > 1.0 {
            return self.rect_fill(Rect::new(x, y, 1.0, 1.0), color, 0.0);
        }
        let middle = if self.transform().kind == Kind::Moved { 0.0 } else { 0.5 };
        if self.transform().determinant() != 0.0 {
            let (x, y) = self.place(x + middle, y + middle);
            self.paint(|surface, _| surface.plot(x, y, color.premultiplied(), u8::MAX));
        }
    }

    /// Fills a rectangle, with its corners rounded if `radius` is above 0.
    #[inline]
    pub fn rect_fill(&mut self, rect: Rect, color: Color, radius: f64) {
        if radius > 0.0 || self.transform().kind == Kind::Turned {
            self.rect(rect, color, radius, FAR);
        } else {
            let area = self.place_rect(rect);
            self.paint(|surface, _| surface.fill(area, color.premultiplied()));
        }
    }

    /// Draws the outermost `width` pixels of what [`rect_fill`](Self::rect_fill) covers.
    pub fn rect(&mut self, rect: Rect, color: Color, radius: f64, width: f64) {
        let Some(zoom) = self.upright_zoom() else {
            let radius = radius.max(0.0).min(rect.w / 2.0).min(rect.h / 2.0);
            return self.round_transformed(rect, (radius, radius), width, color);
        };
        let (area, radius, width) = (self.place_rect(rect), radius * zoom, width * zoom);
        let half = (area.width() as f64 / 2.0, area.height() as f64 / 2.0);
        let radius = radius.max(0.0).min(half.0).min(half.1);
        self.round((area.left, area.top), Round { centre: half, half, corner: (radius, radius) }, width, color);
    }

    /// Fills a circle that reaches from `x - radius` to `x + radius`.
    pub fn circle_fill(&mut self, x: f64, y: f64, radius: f64, color: Color) {
        self.ellipse(x, y, (radius, radius), color, FAR);
    }

    /// Draws the outermost `width` pixels of a circle.
    pub fn circle(&mut self, x: f64, y: f64, radius: f64, color: Color, width: f64) {
        self.ellipse(x, y, (radius, radius), color, width);
    }

    /// Fills an ellipse with these radii across and down.
    pub fn ellipse_fill(&mut self, x: f64, y: f64, radii: (f64, f64), color: Color) {
        self.ellipse(x, y, radii, color, FAR);
    }

    /// Draws the outermost `width` pixels of an ellipse.
    pub fn ellipse(&mut self, x: f64, y: f64, radii: (f64, f64), color: Color, width: f64) {
        let Some(zoom) = self.upright_zoom() else {
            let rect = Rect::new(x - radii.0, y - radii.1, 2.0 * radii.0, 2.0 * radii.1);
            return self.round_transformed(rect, radii, width, color);
        };
        let (radii, width) = ((radii.0 * zoom, radii.1 * zoom), width * zoom);
        // It reaches the centre of no pixel, but a spark should dwindle to a dot before it goes.
        if !self.state.antialias && [radii.0, radii.1].iter().all(|&radius| radius > 0.0 && radius < 0.75) {
            let (x, y) = self.place(x, y);
            return self.paint(|surface, _| surface.plot(x, y, color.premultiplied(), u8::MAX));
        }
        // Sixteenths look the same as any finer size, and let particles of random sizes share masks.
        let snap = |radius: f64| floor(radius * 16.0 + 0.5) as f64 / 16.0;
        let half = (snap(radii.0), snap(radii.1));
        self.round(self.place(x, y), Round { centre: (0.0, 0.0), half, corner: half }, width, color);
    }

    /// Fills a rectangle whose first row is `top` and whose last is `bottom`.
    pub fn gradient(&mut self, rect: Rect, top: Color, bottom: Color) {
        if self.transform().kind == Kind::Turned {
            return self.gradient_turned(rect, top, bottom);
        }
        let area = self.place_rect(rect);
        let (top, bottom) = if self.transform().down.1 < 0.0 { (bottom, top) } else { (top, bottom) };
        self.paint(|surface, _| {
            let visible = area.intersect(surface.clip());
            for y in visible.top..visible.bottom {
                let color = top.mix(bottom, (y - area.top) as f64 / (area.height() - 1).max(1) as f64);
                surface.fill(Area { top: y, bottom: y + 1, ..visible }, color.premultiplied());
            }
        });
    }

    /// It is drawn as an image one pixel wide.
    fn gradient_turned(&mut self, rect: Rect, top: Color, bottom: Color) {
        let Some(turned) = Turned::of(self.transform(), rect) else { return };
        let rows = turned.size().1.clamp(2, 256) as u32;
        let colors = (0..rows).map(|row| top.mix(bottom, f64::from(row) / f64::from(rows - 1)).premultiplied());
        let (strip, antialias) = (Bitmap::from_pixels(1, rows, colors.collect()), self.state.antialias);
        let source = Source::new(&strip, strip.area(), false, u32::MAX, (false, false));
        self.paint(|surface, tools| tools.rows.draw_turned(surface, &source, &turned, antialias));
    }

    /// What lengths are multiplied by, if shapes stay upright and keep their proportions.
    #[inline]
    fn upright_zoom(&self) -> Option<f64> {
        match self.transform().kind {
            Kind::Moved => Some(1.0),
            Kind::Scaled => self.transform().zoom(),
            Kind::Turned => None,
        }
    }

    /// Draws the outermost `width` of `rect` with its corners rounded, under any transform.
    fn round_transformed(&mut self, rect: Rect, radii: Point, width: f64, color: Color) {
        if !(rect.w > 0.0 && rect.h > 0.0 && width > 0.0) {
            return;
        }
        let (transform, Rect { w, h, .. }) = (self.transform().anchored((rect.x, rect.y)), rect);
        let mut hulls = vec![Hull::rounded(&transform, Rect::new(0.0, 0.0, w, h), radii)];
        if 2.0 * width < w.min(h) {
            let hole = Rect::new(width, width, w - 2.0 * width, h - 2.0 * width);
            let radii = ((radii.0 - width).max(0.0), (radii.1 - width).max(0.0));
            hulls.push(Hull::rounded(&transform, hole, radii).into_hole());
        }
        self.fill_pieces(&mut hulls, color);
    }

    /// Draws the outermost `width` pixels of `shape`, which is measured from `x, y`.
    fn round(&mut self, (x, y): (i64, i64), shape: Round, width: f64, color: Color) {
        let (area, pixel) = (shape.area(), color.premultiplied());
        self.paint(|surface, tools| {
            let visible = area.intersect(surface.clip().moved(-x, -y));
            if visible.is_empty() || width.is_nan() || width <= 0.0 {
                return;
            }
            let side = area.width().max(area.height());
            let antialias = f64::from(tools.scanner.antialias);
            let key = [shape.centre.0, shape.half.0, shape.half.1, shape.corner.0, width, antialias].map(f64::to_bits);
            if side > STAMP_SIDE {
                let fill = &mut |run: Area, coverage: u8| surface.cover(run.moved(x, y), pixel, coverage);
                if side > RUNS_SIDE {
                    return shape.scan(width, visible, &mut tools.scanner, fill);
                }
                let runs = tools.outlines.get(key, || {
                    let mut runs = Vec::new();
                    shape.scan(width, area, &mut tools.scanner, &mut |run, coverage| runs.push((run, coverage)));
                    runs
                });
                return runs.iter().for_each(|&(run, coverage)| fill(run, coverage));
            }
            let mask = tools.stamps.get(key, || {
                let mut mask = Mask::new(area);
                shape.scan(width, area, &mut tools.scanner, &mut |run, coverage| mask.set(run, coverage));
                mask
            });
            surface.stamp(mask, x, y, pixel);
        });
    }
}

/// A rectangle with elliptical corners. With corners as large as itself, it is an ellipse.
#[derive(Clone, Copy)]
struct Round {
    centre: (f64, f64),
    half: (f64, f64),
    corner: (f64, f64),
}

impl Round {
    fn area(&self) -> Area {
        let Self { centre: (x, y), half, .. } = *self;
        Area { left: floor(x - half.0), top: floor(y - half.1), right: ceil(x + half.0), bottom: ceil(y + half.1) }
    }

    fn shrunk(&self, by: f64) -> Self {
        let shrink = |(x, y): (f64, f64)| ((x - by).max(0.0), (y - by).max(0.0));
        Self { centre: self.centre, half: shrink(self.half), corner: shrink(self.corner) }
    }

    /// How far the shape reaches to each side of its centre at height `y`.
    #[inline]
    fn reach(&self, y: f64) -> f64 {
        let from_end = self.half.1 - (y - self.centre.1).abs();
        if from_end <= 0.0 {
            0.0
        } else if from_end >= self.corner.1 {
            self.half.0
        } else {
            let depth = from_end / self.corner.1;
            self.half.0 - self.corner.0 * (1.0 - (depth * (2.0 - depth)).sqrt())
        }
    }

    /// Reports the runs inside `clip` of the outermost `width` pixels.
    fn scan(&self, width: f64, clip: Area, scanner: &mut Scanner, run: &mut impl FnMut(Area, u8)) {
        // A hard thin outline is the pixels that have a neighbour outside, which leaves no gaps and no doubled corners.
        let is_thin = !scanner.antialias && width <= 1.0;
        let width = if is_thin { 1.0 } else { width };
        let hole = Some(self.shrunk(width)).filter(|hole| hole.half.0 > 0.0 && hole.half.1 > 0.0);
        let spans = |scanner: &mut Scanner, y: f64| {
            let (x, outer) = (self.centre.0, self.reach(y));
            let inside_neighbours = || (outer - 1.0).min(self.reach(y - 1.0)).min(self.reach(y + 1.0));
            match hole.map(|hole| if is_thin { inside_neighbours() } else { hole.reach(y) }) {
                Some(inner) if inner > 0.0 => {
                    scanner.span(x - outer, x - inner);
                    scanner.span(x + inner, x + outer);
                }
                _ => scanner.span(x - outer, x + outer),
            }
        };
        // Between the corners every row is the same.
        let straight = self.half.1 - if hole.is_some() { self.corner.1.max(width) } else { self.corner.1 };
        let straight = straight - f64::from(is_thin);
        let same = ceil(self.centre.1 - straight)..floor(self.centre.1 + straight);
        let mut top = clip.top;
        while top < clip.bottom {
            let bottom = if same.contains(&top) { same.end.min(clip.bottom) } else { top + 1 };
            scanner.scan(Area { top, bottom, ..clip }, spans, run);
            top = bottom;
        }
    }
}
