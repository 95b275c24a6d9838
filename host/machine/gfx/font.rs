//! Typefaces: their measurements, in ems, and the coverage of their glyphs.

use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::rc::Rc;

use ab_glyph::{Font as _, FontArc, GlyphId, point};

use super::area::Area;
use super::mask::Mask;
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
        Ok(Self(Rc::new(RefCell::new((Face::new(font, xxhash_rust::xxh3::xxh3_64(bytes)), lease)))))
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
pub struct BuiltIns([OnceCell<Face>; 3]);

impl BuiltIns {
    /// Runs `use_faces` with the face for `typeface`, and the one that fills its gaps.
    pub fn with<T>(&self, typeface: Typeface, use_faces: impl FnOnce([&Face; 2]) -> T) -> T {
        let built_in = |index: usize, bytes| {
            let read = || Face::new(FontArc::try_from_slice(bytes).expect("built-in fonts are valid"), index as u64);
            self.0[index].get_or_init(read)
        };
        let sans = built_in(0, dejavu::sans::regular());
        match typeface {
            Typeface::Sans => use_faces([sans, sans]),
            Typeface::Bold => use_faces([built_in(1, dejavu::sans::bold()), sans]),
            Typeface::Mono => use_faces([built_in(2, dejavu::sans_mono::regular()), sans]),
            Typeface::Loaded(font) => use_faces([&font.face(), sans]),
        }
    }
}

const ASCII: usize = 128;
const UNKNOWN_KERNING: i16 = i16::MIN;

/// One face, with the look-ups for ASCII remembered: the font's own tables are slow to search.
pub struct Face {
    font: FontArc,
    /// Tells this face's glyphs from another's in a cache.
    pub id: u64,
    /// The font's unit, in ems.
    unit: f64,
    glyphs: [(u16, f64); ASCII],
    kernings: Box<[Cell<i16>]>,
}

impl Face {
    fn new(font: FontArc, id: u64) -> Self {
        let unit = 1.0 / f64::from(font.units_per_em().unwrap_or(1000.0));
        let kernings = vec![Cell::new(UNKNOWN_KERNING); ASCII * ASCII].into();
        let mut face = Self { font, id, unit, glyphs: [(0, 0.0); ASCII], kernings };
        face.glyphs = std::array::from_fn(|code| face.look_up(char::from(code as u8)));
        face
    }

    /// The glyph for `character`, which is 0 if the face lacks it, and how far it moves the pen.
    #[inline]
    pub fn glyph(&self, character: char) -> (u16, f64) {
        self.glyphs.get(character as usize).copied().unwrap_or_else(|| self.look_up(character))
    }

    fn look_up(&self, character: char) -> (u16, f64) {
        let glyph = self.font.glyph_id(character);
        (glyph.0, f64::from(self.font.h_advance_unscaled(glyph)) * self.unit)
    }

    /// How much further apart two characters sit than their advances say.
    #[inline]
    pub fn kerning(&self, left: char, right: char) -> f64 {
        let look_up = || self.font.kern_unscaled(GlyphId(self.glyph(left).0), GlyphId(self.glyph(right).0)) as i16;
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
        let (ascent, descent) = (pixels(self.font.ascent_unscaled()), -pixels(self.font.descent_unscaled()));
        let height = ((ascent + descent + pixels(self.font.line_gap_unscaled())).max(1.2 * size) + 0.5) as i64;
        (height, ((height as f64 + ascent - descent) / 2.0 + 0.5) as i64)
    }

    /// The coverage of `glyph` at `size`, with the pen `shift` pixels to the right of the mask's origin.
    pub fn rasterise(&self, glyph: u16, size: f64, shift: f64) -> Mask {
        let scale = (size * self.unit) as f32 * self.font.height_unscaled();
        let placed = GlyphId(glyph).with_scale_and_position(scale, point(shift as f32, 0.0));
        let sane = |outline: &ab_glyph::OutlinedGlyph| {
            let bounds = outline.px_bounds();
            let edges = [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y];
            edges.iter().all(|edge| edge.abs() <= 2.0 * TEXT_SIZE_PIXELS as f32)
                && bounds.width().min(bounds.height()) > 0.0
        };
        let Some(outline) = self.font.outline_glyph(placed).filter(sane) else {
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
