//! Outlines that have been fitted to the pixels, for text with no anti-aliasing. Otherwise a thin stem that passes
//! between the centres of two pixels would vanish.

use harfrust::font::Source;
use skrifa::instance::Size;
use skrifa::outline::{DrawSettings, HintingInstance, OutlinePen, Target};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::face::Curves;
use super::transform::Point;

/// Collects the control points of each line and curve, in ems, with y downwards.
struct Collector {
    size: f64,
    curves: Vec<Vec<Point>>,
    start: (f32, f32),
    at: (f32, f32),
}

impl Collector {
    fn add(&mut self, controls: &[(f32, f32)]) {
        let ems = |&(x, y): &(f32, f32)| (f64::from(x) / self.size, -f64::from(y) / self.size);
        self.curves.push([self.at].iter().chain(controls).map(ems).collect());
        self.at = controls[controls.len() - 1];
    }
}

impl OutlinePen for Collector {
    fn move_to(&mut self, x: f32, y: f32) {
        (self.start, self.at) = ((x, y), (x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(&[(x, y)]);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.add(&[(cx, cy), (x, y)]);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.add(&[(cx0, cy0), (cx1, cy1), (x, y)]);
    }

    fn close(&mut self) {
        self.add(&[self.start]);
    }
}

/// The curves of `glyph` as [`Face::trace`](super::face::Face::trace) gives them, fitted to pixels at `size`.
pub fn fitted(font: &Curves, glyph: u16, size: f64) -> Option<Vec<Vec<Point>>> {
    let Source::Blob(bytes) = font.shaper.source() else { return None };
    let outlines = FontRef::from_index(bytes, 0).ok()?.outline_glyphs();
    let hints = HintingInstance::new(&outlines, Size::new(size as f32), font.shaper.normalized_coords(), Target::Mono);
    let mut collector = Collector { size, curves: Vec::new(), start: (0.0, 0.0), at: (0.0, 0.0) };
    outlines.get(GlyphId::from(glyph))?.draw(DrawSettings::hinted(&hints.ok()?, false), &mut collector).ok()?;
    Some(collector.curves)
}
