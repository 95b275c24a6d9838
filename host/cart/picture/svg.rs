//! SVG, drawn with the built-in fonts and without reading any other file.

use std::io::Cursor;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontData, FontFamily, FontKey, FontResolver, ImageHrefResolver, Resolvers};

use super::{Size, packed};
use crate::machine::gfx::{Bitmap, Image, check_size};
use crate::machine::limits::{Ledger, NESTING, SIDE_PIXELS};

/// The text of a file that looks like XML.
pub fn text(bytes: &[u8]) -> Option<String> {
    let text = crate::cart::text::decode(bytes).ok()?;
    let rest = text.trim_start();
    // XML forbids anything before its declaration, but a pasted file often starts with an empty line.
    if rest.starts_with("<?xml") { Some(rest.into()) } else { rest.starts_with('<').then_some(text) }
}

/// Reads an SVG, to be rasterised at `size` when its pixels are first needed.
pub fn render(text: &str, size: Size, ledger: &Ledger) -> Result<Image, String> {
    let embedded = ImageHrefResolver::default_data_resolver();
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(move |mime, data, options, resolvers| {
            within_limits(&data).then(|| embedded(mime, data, options, resolvers)).flatten()
        }),
        resolve_string: Box::new(|_, _, _| None),
    };
    let options = usvg::Options { max_depth: NESTING as u32, ..Default::default() };
    let tree =
        usvg::Tree::from_str(text, &options, &Resolvers { image_href, font: &BuiltInFonts }).map_err(|error| {
            match error {
                usvg::Error::ParsingFailed(error) => format!("the SVG is not valid: {error}"),
                usvg::Error::InvalidSize => {
                    "the SVG has no size; give it a viewBox, or a width and height above 0".into()
                }
                other => format!("the SVG is not valid: {other}"),
            }
        })?;
    let own = tree.size();
    let (width, height) = size.resolve(own.width().into(), own.height().into())?;
    let stretch = Transform::from_scale(width as f32 / own.width(), height as f32 / own.height());
    if !tree.patterns().is_empty() && has_huge_tile(tree.root(), stretch) {
        return Err(format!("a pattern in the SVG has a tile past the limit of {SIDE_PIXELS} x {SIDE_PIXELS} pixels"));
    }
    let lease = Image::lease(width, height, ledger)?;
    Ok(Image::lazy((width, height), lease, move || rasterise(&tree, stretch, width, height)))
}

/// resvg makes the whole of a pattern's tile, however little of it shows, and aborts if there is no memory for that.
fn has_huge_tile(group: &usvg::Group, outer: Transform) -> bool {
    group.children().iter().any(|node| {
        let transform = outer.pre_concat(node.abs_transform());
        let is_huge = |paint: &usvg::Paint| {
            let usvg::Paint::Pattern(pattern) = paint else { return false };
            let (across, down) = transform.pre_concat(pattern.transform()).get_scale();
            pattern.rect().width() * across * pattern.rect().height() * down > SIDE_PIXELS.pow(2) as f32
        };
        let mut found = match node {
            usvg::Node::Group(inner) => has_huge_tile(inner, outer),
            usvg::Node::Path(path) => {
                path.fill().is_some_and(|fill| is_huge(fill.paint()))
                    || path.stroke().is_some_and(|stroke| is_huge(stroke.paint()))
            }
            _ => false,
        };
        node.subroots(|root| found = found || has_huge_tile(root, transform));
        found
    })
}

fn rasterise(tree: &usvg::Tree, stretch: Transform, width: u32, height: u32) -> Bitmap {
    let mut pixmap = Pixmap::new(width, height).expect("the size was checked");
    // resvg can panic on an extreme filter or path. That costs the rest of the picture, and not the game.
    let draw = std::panic::AssertUnwindSafe(|| resvg::render(tree, stretch, &mut pixmap.as_mut()));
    let _ = std::panic::catch_unwind(draw);
    let pixels = pixmap.pixels().iter().map(|pixel| packed([pixel.alpha(), pixel.red(), pixel.green(), pixel.blue()]));
    Bitmap::from_pixels(width, height, pixels.collect())
}

/// Whether a picture embedded in an SVG may be decoded: another SVG, or one whose size can be checked and passes.
fn within_limits(bytes: &[u8]) -> bool {
    match image::guess_format(bytes) {
        Ok(format) => image::ImageReader::with_format(Cursor::new(bytes), format)
            .into_dimensions()
            .is_ok_and(|(width, height)| check_size(width.into(), height.into()).is_ok()),
        Err(_) => true,
    }
}

/// Stands in for every font that an SVG names, so that it looks the same on every machine.
struct BuiltInFonts;

const SANS: FontKey = FontKey(0);
const BOLD: FontKey = FontKey(1);
const MONO: FontKey = FontKey(2);

impl FontResolver for BuiltInFonts {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        let mono = font.families().iter().any(|family| match family {
            FontFamily::Named(name) => name.contains("Mono") || name.contains("Courier"),
            other => *other == FontFamily::Monospace,
        });
        Some(match (mono, font.weight()) {
            (true, _) => MONO,
            (false, 600..) => BOLD,
            (false, _) => SANS,
        })
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, used: &[FontKey]) -> Option<FontKey> {
        (!used.contains(&SANS)).then_some(SANS)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let bytes = match key {
            BOLD => dejavu::sans::bold(),
            MONO => dejavu::sans_mono::regular(),
            _ => dejavu::sans::regular(),
        };
        Some(FontData::new(bytes, 0))
    }
}
