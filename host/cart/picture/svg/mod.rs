//! SVG, drawn with the built-in fonts and without reading any other file.
//!
//! usvg and resvg trust their input, and running out of stack or memory inside them ends the process. So each stage is
//! measured before it is run: the XML, what its references expand to, and what drawing that would take.

mod colors;
mod cost;
mod expansion;
mod fonts;
mod losses;

use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, ImageHrefResolver, ImageKind, Resolvers};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::{Size, packed, raster};
use crate::cart::xml::{self, Refusal};
use crate::machine::gfx::{Bitmap, Image};
use crate::machine::limits::{Ledger, NESTING, SIDE_PIXELS};

/// SVGs inside SVGs.
const DEEPEST_EMBEDDING: usize = 4;
/// The pictures embedded in one SVG together, each as often as it is used.
const EMBEDDED_PIXELS: u64 = 2 * (SIDE_PIXELS as u64).pow(2);

/// The text of a file that looks like XML.
pub fn text(bytes: &[u8]) -> Option<String> {
    let text = crate::cart::text::decode(bytes).ok()?;
    let rest = text.trim_start();
    // XML forbids anything before its declaration, but a pasted file often starts with an empty line.
    if rest.starts_with("<?xml") { Some(rest.into()) } else { rest.starts_with('<').then_some(text) }
}

/// Reads an SVG, to be rasterised at `size` when its pixels are first needed. It comes with what it will lack.
pub fn render(text: &str, size: Size, ledger: &Ledger) -> Result<(Image, Vec<String>), String> {
    let (tree, losses) = parse_once(text)?;
    let own = tree.size();
    let (width, height) = size.resolve(own.width().into(), own.height().into())?;
    let stretch = Transform::from_scale(width as f32 / own.width(), height as f32 / own.height());
    cost::check(&tree, stretch, width, height)?;
    let lease = Image::lease(width, height, ledger)?;
    Ok((Image::lazy((width, height), lease, move || rasterise(&tree, stretch, width, height)), losses))
}

/// A game often loads one file at several sizes. Those that are still waiting to be rasterised share its tree.
fn parse_once(text: &str) -> Result<(Arc<usvg::Tree>, Vec<String>), String> {
    type TreeAndLosses = (Weak<usvg::Tree>, Vec<String>);
    thread_local! {
        /// By the hash of their text.
        static TREES: RefCell<FxHashMap<u128, TreeAndLosses>> = RefCell::default();
    }
    let hash = xxh3_128(text.as_bytes());
    let known = TREES.with_borrow(|trees| trees.get(&hash).cloned());
    if let Some((tree, losses)) = known.and_then(|(tree, losses)| Some((tree.upgrade()?, losses))) {
        return Ok((tree, losses));
    }
    let (tree, losses) = losses::collect(|| Reader::default().parse(text, 0));
    let tree = Arc::new(tree?);
    TREES.with_borrow_mut(|trees| {
        trees.retain(|_, (tree, _)| tree.strong_count() > 0);
        trees.insert(hash, (Arc::downgrade(&tree), losses.clone()));
    });
    Ok((tree, losses))
}

fn rasterise(tree: &usvg::Tree, stretch: Transform, width: u32, height: u32) -> Bitmap {
    let mut pixmap = Pixmap::new(width, height).expect("the size was checked");
    // resvg can panic on an extreme filter or path. That costs the rest of the picture, and not the game.
    let draw = std::panic::AssertUnwindSafe(|| resvg::render(tree, stretch, &mut pixmap.as_mut()));
    let _ = std::panic::catch_unwind(draw);
    let pixels = pixmap.pixels().iter().map(|pixel| packed([pixel.alpha(), pixel.red(), pixel.green(), pixel.blue()]));
    Bitmap::from_pixels(width, height, pixels.collect())
}

/// Reads one file, with all that is embedded in it. usvg asks that its callbacks can be shared between threads.
#[derive(Default)]
struct Reader(Mutex<Tally>);

#[derive(Default)]
struct Tally {
    expansion: expansion::Totals,
    embedded_pixels: u64,
    /// The limit that something embedded has passed.
    refusal: Option<String>,
}

impl Reader {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn refuse(&self, problem: String) -> String {
        self.tally().refusal.get_or_insert(problem).clone()
    }

    fn parse(&self, text: &str, depth: usize) -> Result<usvg::Tree, String> {
        let too_large = |limit| self.refuse(format!("the SVG is too large: {limit}"));
        let explain = |refusal| match refusal {
            Refusal::TooLarge(limit) => too_large(limit),
            Refusal::Invalid(error) => format!("the SVG is not valid: {error}"),
        };
        let mut document = xml::parse(text).map_err(explain)?;
        losses::note_unsupported(&document);
        let recolored = colors::rewrite(&document);
        if let Some(text) = &recolored {
            document = xml::parse(text).map_err(explain)?;
        }
        let too_deep = || format!("the SVG is not valid: it is nested deeper than the limit of {NESTING}");
        let expanded = expansion::check(&document, &mut self.tally().expansion);
        expanded.map_err(|excess| match excess {
            expansion::Excess::Nesting => self.refuse(too_deep()),
            expansion::Excess::Other(limit) => too_large(limit),
        })?;

        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, bytes, _, _| {
                let lose = |problem: &String| losses::note(format!("a picture inside it is not drawn: {problem}"));
                self.embedded(bytes, depth + 1).inspect_err(lose).ok()
            }),
            resolve_string: Box::new(|link, _, _| {
                losses::note(format!("the linked picture \"{link:.80}\" is not drawn; embed it in the SVG"));
                None
            }),
        };
        let options = usvg::Options { max_depth: NESTING as u32, ..Default::default() };
        let tree = usvg::Tree::from_xmltree(&document, &options, &Resolvers { image_href, font: &fonts::BuiltInFonts });
        self.tally().refusal.clone().map_or(Ok(()), Err)?;
        tree.map_err(|error| match error {
            usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => too_deep(),
            usvg::Error::ParsingFailed(roxmltree::Error::NoRootNode) => "the file is XML, but not an SVG".into(),
            usvg::Error::InvalidSize => "the SVG has no size; give it a viewBox, or a width and height above 0".into(),
            other => format!("the SVG is not valid: {other}"),
        })
    }

    /// A picture from a `data:` address, whatever type that claims.
    fn embedded(&self, bytes: Arc<Vec<u8>>, depth: usize) -> Result<ImageKind, String> {
        self.tally().refusal.clone().map_or(Ok(()), Err)?;
        let Some(format) = raster::format_of(&bytes)? else {
            let text = text(&bytes).ok_or(super::NOT_A_PICTURE)?;
            if depth > DEEPEST_EMBEDDING {
                return Err(self.refuse(format!("SVGs are embedded deeper than the limit of {DEEPEST_EMBEDDING}")));
            }
            return self.parse(&text, depth).map(ImageKind::SVG);
        };
        let file = raster::open(&bytes, format)?;
        self.tally().embedded_pixels += u64::from(file.size.0) * u64::from(file.size.1);
        if self.tally().embedded_pixels > EMBEDDED_PIXELS {
            return Err(self.refuse(format!("the pictures inside the SVG pass the limit of {EMBEDDED_PIXELS} pixels")));
        }
        // resvg would skip a damaged picture with no word, so it is decoded here first.
        let (is_upright, pixels) = (file.is_upright(), file.decode()?);
        Ok(match format {
            image::ImageFormat::Png if is_upright => ImageKind::PNG(bytes),
            image::ImageFormat::Jpeg if is_upright => ImageKind::JPEG(bytes),
            image::ImageFormat::Gif => ImageKind::GIF(bytes),
            _ => ImageKind::PNG(super::encode_png(&Bitmap::from_rgba(pixels.width(), pixels.height(), &pixels)).into()),
        })
    }
}
