//! Recolouring an image as it is drawn, and choosing its origin.

use super::area::Area;
use super::blend::{self, OPAQUE, scale};
use super::{Bitmap, Color};

/// What may be done to an image besides its [`DrawOptions`](super::DrawOptions). The default does nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Effects {
    /// The point that lands on the position, and that the image is turned and mirrored about. It is in the image's
    /// own pixels, from the top left of the part drawn.
    pub origin: Option<(f64, f64)>,
    /// Fills the image's shape, as strongly as this is opaque.
    pub flash: Option<Color>,
    /// Exact colours, and what each becomes.
    pub swap: Vec<(Color, Color)>,
}

impl Effects {
    pub(super) fn recolors(&self) -> bool {
        self.flash.is_some_and(|flash| flash.premultiplied() != 0) || !self.swap.is_empty()
    }

    /// A copy of `part`, with its colours swapped, then multiplied by `tint`, and then flashed.
    pub(super) fn recolored(&self, bitmap: &Bitmap, part: Area, tint: Color) -> Bitmap {
        let swaps = self.swap.iter().map(|(from, to)| (from.premultiplied(), to.premultiplied()));
        let mut swaps: Vec<_> = swaps.collect();
        swaps.sort_unstable();
        swaps.dedup_by_key(|swap| swap.0);
        let (tint, flash) = (tint.premultiplied(), self.flash.map_or(0, Color::premultiplied));
        let recolor = |pixel: u32| {
            let mut pixel = [swaps.binary_search_by_key(&pixel, |swap| swap.0).map_or(pixel, |at| swaps[at].1)];
            if tint != u32::MAX {
                blend::tint(&mut pixel, tint);
            }
            let [alpha, ..] = pixel[0].to_be_bytes();
            let flashed = scale(flash & !OPAQUE, alpha.into()) + scale(pixel[0] & !OPAQUE, !flash >> 24);
            // Rounding twice could leave a channel above the alpha.
            u32::from_be_bytes((flashed | OPAQUE).to_be_bytes().map(|channel| channel.min(alpha)))
        };
        // Pixel art has long runs of one colour.
        let mut last = (0, recolor(0));
        let mut pixels = Vec::with_capacity((part.width() * part.height()) as usize);
        for row in bitmap.pixels().chunks(bitmap.width() as usize).take(part.bottom as usize).skip(part.top as usize) {
            pixels.extend(row[part.left as usize..part.right as usize].iter().map(|&pixel| {
                if pixel != last.0 {
                    last = (pixel, recolor(pixel));
                }
                last.1
            }));
        }
        Bitmap::from_pixels(part.width() as u32, part.height() as u32, pixels)
    }
}
