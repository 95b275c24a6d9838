//! One face: its measurements, in ems, and the shapes of its glyphs.

use std::cell::{Cell, RefCell};

use ab_glyph::{Font as _, FontArc, GlyphId, OutlineCurve, point};
use harfrust::{Feature, ShapePlan};

use super::area::Area;
use super::mask::Mask;
use super::pixel_font::{self, PixelFont};
use super::transform::Point;
use crate::machine::limits::TEXT_SIZE_PIXELS;

/// A TrueType or OpenType font, as the rasteriser and the shaper each see it.
pub struct Curves {
    glyphs: FontArc,
    pub shaper: harfrust::Font,
    pub features: Vec<Feature>,
    /// One for each script and direction that has been shaped.
    pub plans: RefCell<Vec<ShapePlan>>,
}

impl Curves {
    pub fn new(glyphs: FontArc, shaper: harfrust::Font, features: Vec<Feature>) -> Self {
        Self { glyphs, shaper, features, plans: RefCell::default() }
    }
}

/// The furthest that an edge of a pixel font is moved to reach a whole pixel.
pub const GRID_SLACK_PIXELS: f64 = 0.24;
const ASCII: usize = 128;
const UNKNOWN_KERNING: i16 = i16::MIN;

pub enum Outlines {
    Curves(Curves),
    Pixels(PixelFont),
}

/// One face, with the look-ups for ASCII remembered: the font's own tables are slow to search.
pub struct Face {
    outlines: Outlines,
    /// Tells this face's glyphs from another's in a cache.
    pub id: u64,
    /// The font's unit, in ems.
    pub unit: f64,
    pub is_built_in: bool,
    /// For a pixel font: the distances, in ems, at which its letters have edges.
    grid: Vec<f64>,
    glyphs: [(u16, f64); ASCII],
    kernings: Box<[Cell<i16>]>,
}

impl Face {
    pub fn loaded(curves: Curves, id: u64) -> Self {
        let face = Self::built_in(Outlines::Curves(curves), id);
        Self { is_built_in: false, grid: face.find_grid().unwrap_or_default(), ..face }
    }

    pub fn built_in(outlines: Outlines, id: u64) -> Self {
        let unit = 1.0
            / match &outlines {
                Outlines::Curves(Curves { glyphs: font, .. }) => f64::from(font.units_per_em().unwrap_or(1000.0)),
                Outlines::Pixels(_) => pixel_font::EM_PIXELS,
            };
        let kernings = vec![Cell::new(UNKNOWN_KERNING); ASCII * ASCII].into();
        let mut face =
            Self { outlines, id, unit, is_built_in: true, grid: Vec::new(), glyphs: [(0, 0.0); ASCII], kernings };
        face.glyphs = std::array::from_fn(|code| face.look_up(char::from(code as u8)));
        face
    }

    /// Where the letters and digits have edges, if those are all level or upright.
    fn find_grid(&self) -> Option<Vec<f64>> {
        let (mut grid, mut is_square) = (Vec::new(), true);
        for (glyph, advance) in ('0'..='z').filter(char::is_ascii_alphanumeric).map(|letter| self.glyph(letter)) {
            if glyph != 0 && is_square {
                grid.push(advance);
                self.trace(glyph, &mut |controls| match *controls {
                    [from, to] if from.0 == to.0 || from.1 == to.1 => grid.extend([to.0.abs(), to.1.abs()]),
                    _ => is_square = false,
                });
            }
        }
        grid.sort_by(f64::total_cmp);
        grid.dedup();
        is_square.then_some(grid)
    }

    /// Whether it is a loaded pixel font, whose edges miss whole pixels at `size` only because its units were rounded.
    pub fn is_on_grid(&self, size: f64) -> bool {
        let is_whole = |ems: &f64| {
            let pixels = ems * size;
            (pixels - pixels.round()).abs() <= (self.unit * size + pixels / 200.0).min(GRID_SLACK_PIXELS)
        };
        !self.grid.is_empty() && self.grid.iter().all(is_whole)
    }

    pub fn curves(&self) -> Option<&Curves> {
        match &self.outlines {
            Outlines::Curves(curves) => Some(curves),
            Outlines::Pixels(_) => None,
        }
    }

    /// The glyph for `character`, which is 0 if the face lacks it, and how far it moves the pen.
    #[inline]
    pub fn glyph(&self, character: char) -> (u16, f64) {
        self.glyphs.get(character as usize).copied().unwrap_or_else(|| self.look_up(character))
    }

    fn look_up(&self, character: char) -> (u16, f64) {
        let (glyph, units) = match &self.outlines {
            Outlines::Curves(Curves { glyphs: font, .. }) => {
                (font.glyph_id(character).0, font.h_advance_unscaled(font.glyph_id(character)))
            }
            Outlines::Pixels(font) => (font.number(character), font.glyph(font.number(character)).advance.into()),
        };
        (glyph, f64::from(units) * self.unit)
    }

    /// How much further apart two characters sit than their advances say.
    #[inline]
    pub fn kerning(&self, left: char, right: char) -> f64 {
        let Outlines::Curves(Curves { glyphs: font, .. }) = &self.outlines else { return 0.0 };
        let look_up = || font.kern_unscaled(GlyphId(self.glyph(left).0), GlyphId(self.glyph(right).0)) as i16;
        if !(left.is_ascii() && right.is_ascii()) {
            return f64::from(look_up()) * self.unit;
        }
        let known = &self.kernings[left as usize * ASCII + right as usize];
        if known.get() == UNKNOWN_KERNING {
            known.set(look_up());
        }
        f64::from(known.get()) * self.unit
    }

    /// At `size`, the pixels from one line to the next, and from the top of a line to its baseline.
    pub fn line(&self, size: f64) -> (i64, i64) {
        let pixels = |units: f32| f64::from(units) * self.unit * size;
        let Outlines::Curves(Curves { glyphs: font, .. }) = &self.outlines else {
            return [pixel_font::ROWS, pixel_font::ASCENT].map(|rows| (pixels(rows as f32) + 0.5) as i64).into();
        };
        let (ascent, descent) = (pixels(font.ascent_unscaled()), -pixels(font.descent_unscaled()));
        let height = ((ascent + descent + pixels(font.line_gap_unscaled())).max(1.2 * size) + 0.5) as i64;
        (height, ((height as f64 + ascent - descent) / 2.0 + 0.5) as i64)
    }

    /// Gives `curve` the control points of each line and Bézier curve of `glyph`, in ems from its pen, with y downwards.
    pub fn trace(&self, glyph: u16, curve: &mut impl FnMut(&[Point])) {
        let ems = |at: ab_glyph::Point| (f64::from(at.x) * self.unit, -f64::from(at.y) * self.unit);
        match &self.outlines {
            Outlines::Curves(Curves { glyphs: font, .. }) => {
                for part in font.outline(GlyphId(glyph)).map(|outline| outline.curves).unwrap_or_default() {
                    match part {
                        OutlineCurve::Line(a, b) => curve(&[a, b].map(ems)),
                        OutlineCurve::Quad(a, b, c) => curve(&[a, b, c].map(ems)),
                        OutlineCurve::Cubic(a, b, c, d) => curve(&[a, b, c, d].map(ems)),
                    }
                }
            }
            Outlines::Pixels(font) => {
                for (row, top) in font.glyph(glyph).rows.iter().zip((-2..=pixel_font::ASCENT as i32).rev()) {
                    for left in (0..u16::BITS as i32).filter(|x| row >> x & 1 == 1) {
                        let corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)];
                        let corners = corners.map(|(x, y)| ems(point((left + x) as f32, (top - y) as f32)));
                        corners.windows(2).for_each(&mut *curve);
                    }
                }
            }
        }
    }

    /// The coverage of `glyph` at `size`, with the pen `shift` pixels to the right of the mask's origin.
    pub fn rasterise(&self, glyph: u16, size: f64, shift: f64) -> Mask {
        let Outlines::Curves(Curves { glyphs: font, .. }) = &self.outlines else { unreachable!("pixels are traced") };
        let scale = (size * self.unit) as f32 * font.height_unscaled();
        let placed = GlyphId(glyph).with_scale_and_position(scale, point(shift as f32, 0.0));
        let sane = |outline: &ab_glyph::OutlinedGlyph| {
            let bounds = outline.px_bounds();
            let edges = [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y];
            edges.iter().all(|edge| edge.abs() <= 2.0 * TEXT_SIZE_PIXELS as f32)
                && bounds.width().min(bounds.height()) > 0.0
        };
        let Some(outline) = font.outline_glyph(placed).filter(sane) else {
            return Mask::new(Area::new(0, 0, 0, 0));
        };
        let bounds = outline.px_bounds();
        let area = Area::new(bounds.min.x as i64, bounds.min.y as i64, bounds.width() as i64, bounds.height() as i64);
        let mut mask = Mask::new(area);
        let bytes = mask.bytes_mut();
        outline.draw(|x, y, coverage| {
            bytes[y as usize * area.width() as usize + x as usize] = (coverage * 255.0 + 0.5) as u8;
        });
        mask
    }
}
