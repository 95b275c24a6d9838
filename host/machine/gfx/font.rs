//! Typefaces: their measurements, in ems, and the coverage of their glyphs.

use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::rc::Rc;

use ab_glyph::{Font as _, FontArc, GlyphId, OutlineCurve, point};

use super::area::Area;
use super::mask::Mask;
use super::pixel_font::{self, PixelFont};
use super::transform::Point;
use crate::machine::limits::{Lease, Ledger, TEXT_SIZE_PIXELS};

/// Which face text is drawn in.
#[derive(Clone, Copy, Default)]
pub enum Typeface<'a> {
    /// DejaVu Sans, which also supplies the characters that another face lacks.
    #[default]
    Sans,
    /// DejaVu Sans Bold.
    Bold,
    /// DejaVu Sans Mono.
    Mono,
    /// A game's own.
    Loaded(&'a Font),
    /// Hard pixels, at a size of 8 and its multiples.
    Pixel,
}

impl Typeface<'_> {
    /// The size of text for which none is given.
    pub fn default_size(self) -> f64 {
        if matches!(self, Self::Pixel) { pixel_font::EM_PIXELS } else { 16.0 }
    }
}

/// A shared TrueType or OpenType font. Clones are the same font.
#[derive(Clone)]
pub struct Font(Rc<RefCell<(Face, Lease)>>);

impl Font {
    /// Reads a font file.
    pub fn parse(bytes: &[u8], ledger: &Ledger) -> Result<Self, String> {
        let lease = ledger.lease(bytes.len())?;
        let font = FontArc::try_from_vec(bytes.to_vec()).map_err(|_| match bytes {
            [b'w', b'O', b'F', ..] => "the file is a web font (WOFF); convert it to TrueType or OpenType",
            _ => "the file is not a TrueType or OpenType font",
        })?;
        Ok(Self(Rc::new(RefCell::new((Face::new(Outlines::Curves(font), xxhash_rust::xxh3::xxh3_64(bytes)), lease)))))
    }

    /// Exchanges faces with `other`, for every holder of either.
    pub fn swap(&self, other: &Font) {
        if !Rc::ptr_eq(&self.0, &other.0) {
            self.0.swap(&other.0);
        }
    }

    pub(crate) fn leased_bytes(&self) -> usize {
        self.0.borrow().1.bytes()
    }

    pub(super) fn face(&self) -> Ref<'_, Face> {
        Ref::map(self.0.borrow(), |(face, _)| face)
    }
}

/// The built-in faces, each read when it is first used.
#[derive(Default)]
pub struct BuiltIns([OnceCell<Face>; 4]);

impl BuiltIns {
    /// Runs `use_faces` with the face for `typeface`, and the one that fills its gaps.
    pub fn with<T>(&self, typeface: Typeface, use_faces: impl FnOnce([&Face; 2]) -> T) -> T {
        let built_in = |index: usize, bytes| {
            let read = || Outlines::Curves(FontArc::try_from_slice(bytes).expect("built-in fonts are valid"));
            self.0[index].get_or_init(|| Face::new(read(), index as u64))
        };
        let sans = built_in(0, dejavu::sans::regular());
        match typeface {
            Typeface::Sans => use_faces([sans, sans]),
            Typeface::Bold => use_faces([built_in(1, dejavu::sans::bold()), sans]),
            Typeface::Mono => use_faces([built_in(2, dejavu::sans_mono::regular()), sans]),
            Typeface::Pixel => {
                use_faces([self.0[3].get_or_init(|| Face::new(Outlines::Pixels(PixelFont::new()), 3)), sans])
            }
            Typeface::Loaded(font) => use_faces([&font.face(), sans]),
        }
    }
}

const ASCII: usize = 128;
const UNKNOWN_KERNING: i16 = i16::MIN;

enum Outlines {
    Curves(FontArc),
    Pixels(PixelFont),
}

/// One face, with the look-ups for ASCII remembered: the font's own tables are slow to search.
pub struct Face {
    outlines: Outlines,
    /// Tells this face's glyphs from another's in a cache.
    pub id: u64,
    /// The font's unit, in ems.
    unit: f64,
    glyphs: [(u16, f64); ASCII],
    kernings: Box<[Cell<i16>]>,
}

impl Face {
    fn new(outlines: Outlines, id: u64) -> Self {
        let unit = 1.0
            / match &outlines {
                Outlines::Curves(font) => f64::from(font.units_per_em().unwrap_or(1000.0)),
                Outlines::Pixels(_) => pixel_font::EM_PIXELS,
            };
        let kernings = vec![Cell::new(UNKNOWN_KERNING); ASCII * ASCII].into();
        let mut face = Self { outlines, id, unit, glyphs: [(0, 0.0); ASCII], kernings };
        face.glyphs = std::array::from_fn(|code| face.look_up(char::from(code as u8)));
        face
    }

    /// The glyph for `character`, which is 0 if the face lacks it, and how far it moves the pen.
    #[inline]
    pub fn glyph(&self, character: char) -> (u16, f64) {
        self.glyphs.get(character as usize).copied().unwrap_or_else(|| self.look_up(character))
    }

    fn look_up(&self, character: char) -> (u16, f64) {
        let (glyph, units) = match &self.outlines {
            Outlines::Curves(font) => (font.glyph_id(character).0, font.h_advance_unscaled(font.glyph_id(character))),
            Outlines::Pixels(font) => (font.number(character), font.glyph(font.number(character)).advance.into()),
        };
        (glyph, f64::from(units) * self.unit)
    }

    /// Whether its glyphs belong on whole pixels.
    #[inline]
    pub fn is_made_of_pixels(&self) -> bool {
        matches!(self.outlines, Outlines::Pixels(_))
    }

    /// How much further apart two characters sit than their advances say.
    #[inline]
    pub fn kerning(&self, left: char, right: char) -> f64 {
        let Outlines::Curves(font) = &self.outlines else { return 0.0 };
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
        let Outlines::Curves(font) = &self.outlines else {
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
            Outlines::Curves(font) => {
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
        let Outlines::Curves(font) = &self.outlines else { unreachable!("pixels are traced") };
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
