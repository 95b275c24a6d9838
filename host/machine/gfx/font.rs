//! Typefaces: the built-in ones, and reading a game's own.

use std::cell::{OnceCell, Ref, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;

use ab_glyph::{FontArc, FontVec, VariableFont, VariationAxis};
use harfrust::{Feature, Tag};

use super::dejavu;
use super::face::{Curves, Face, Outlines};
use super::pixel_font::{self, PixelFont};
use crate::machine::limits::{Lease, Ledger};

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

/// Which of a font's designs to use. Tags are OpenType's.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FontOptions {
    /// Places on a variable font's axes, such as 700 on `wght`.
    pub axes: Vec<([u8; 4], f32)>,
    /// Features to turn on or off, such as 0 for `liga`.
    pub features: Vec<([u8; 4], u32)>,
}

/// A shared TrueType or OpenType font. Clones are the same font.
#[derive(Clone)]
pub struct Font(Rc<RefCell<(Face, Lease)>>);

impl Font {
    /// Reads a font file.
    pub fn parse(bytes: &[u8], ledger: &Ledger) -> Result<Self, String> {
        Self::parse_with(bytes, &FontOptions::default(), ledger)
    }

    /// Reads one design from a font file.
    pub fn parse_with(bytes: &[u8], options: &FontOptions, ledger: &Ledger) -> Result<Self, String> {
        // The rasteriser and the shaper each keep a copy.
        let lease = ledger.lease(2 * bytes.len())?;
        let refusal = || match bytes {
            [b'w', b'O', b'F', ..] => "the file is a web font (WOFF); convert it to TrueType or OpenType",
            _ => "the file is not a TrueType or OpenType font",
        };
        let mut glyphs = FontVec::try_from_vec(bytes.to_vec()).map_err(|_| refusal())?;
        let shaper = harfrust::Font::new(bytes.to_vec(), 0).ok_or_else(refusal)?;
        let axes = choose_axes(&glyphs.variations(), options)?;
        for (tag, value) in &axes {
            glyphs.set_variation(tag, *value);
        }
        let shaper = shaper.instance_builder().variations(axes.iter().map(|(tag, at)| (Tag::new(tag), *at))).build();
        let features = options.features.iter().map(|(tag, value)| Feature::new(Tag::new(tag), *value, ..));
        let curves = Curves::new(FontArc::new(glyphs), shaper, features.collect());
        let design = xxhash_rust::xxh3::xxh3_64(format!("{options:?}").as_bytes());
        let face = Face::loaded(curves, xxhash_rust::xxh3::xxh3_64_with_seed(bytes, design));
        Ok(Self(Rc::new(RefCell::new((face, lease)))))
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

/// The places asked for, checked against the font's `own` axes. A font that starts out thin is given a regular weight.
fn choose_axes(own: &[VariationAxis], options: &FontOptions) -> Result<Vec<([u8; 4], f32)>, String> {
    const REGULAR: f32 = 400.0;
    let mut chosen = options.axes.clone();
    for (tag, value) in &chosen {
        let name = if tag == b"wght" { "weight".into() } else { format!("{:?} axis", String::from_utf8_lossy(tag)) };
        match own.iter().find(|axis| axis.tag == *tag) {
            Some(axis) if (axis.min_value..=axis.max_value).contains(value) => {}
            Some(VariationAxis { min_value, max_value, .. }) => {
                return Err(format!("the font's {name} goes from {min_value} to {max_value}, so it cannot be {value}"));
            }
            None if own.is_empty() => return Err(format!("the font is not variable, so its {name} cannot be set")),
            None => {
                let tags: Vec<_> = own.iter().map(|axis| axis.tag.escape_ascii().to_string()).collect();
                return Err(format!("the font's {name} cannot be set (its axes are {})", tags.join(", ")));
            }
        }
    }
    let is_thin =
        own.iter().any(|axis| &axis.tag == b"wght" && axis.default_value < REGULAR && axis.max_value >= REGULAR);
    if is_thin && chosen.iter().all(|(tag, _)| tag != b"wght") {
        chosen.push((*b"wght", REGULAR));
    }
    Ok(chosen)
}

/// The built-in faces, each read when it is first used.
#[derive(Default)]
pub struct BuiltIns([OnceCell<Face>; 4]);

impl BuiltIns {
    /// Runs `use_faces` with the face for `typeface`, and the one that fills its gaps.
    pub fn with<T>(&self, typeface: Typeface, use_faces: impl FnOnce([&Face; 2]) -> T) -> T {
        let sans = self.dejavu(0, &dejavu::SANS);
        match typeface {
            Typeface::Sans => use_faces([sans, sans]),
            Typeface::Bold => use_faces([self.dejavu(1, &dejavu::BOLD), sans]),
            Typeface::Mono => use_faces([self.dejavu(2, &dejavu::MONO), sans]),
            Typeface::Pixel => use_faces([self.face(3, || Outlines::Pixels(PixelFont::new())), sans]),
            Typeface::Loaded(font) => use_faces([&font.face(), sans]),
        }
    }

    fn face(&self, index: usize, read: impl FnOnce() -> Outlines) -> &Face {
        self.0[index].get_or_init(|| Face::built_in(read(), index as u64))
    }

    fn dejavu(&self, index: usize, file: &'static LazyLock<Vec<u8>>) -> &Face {
        self.face(index, || {
            let bytes = &file[..];
            let read = FontArc::try_from_slice(bytes).ok().zip(harfrust::Font::new(bytes, 0));
            let (glyphs, shaper) = read.expect("built-in fonts are valid");
            Outlines::Curves(Curves::new(glyphs, shaper, Vec::new()))
        })
    }
}
