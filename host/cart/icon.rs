//! A game's icon, for its window and its page.

use super::Cart;
use super::picture::{self, Size};
use crate::machine::gfx::Bitmap;
use crate::machine::limits::Ledger;

const SIDE_PIXELS: u32 = 64;

impl Cart {
    /// A square from the middle of the game's `picture`, if it has one that loads.
    pub(crate) fn icon(&mut self) -> Option<Bitmap> {
        let manifest = self.manifest().ok()?;
        let file = self.read(&manifest.picture?).ok()?;
        let side = Some(SIDE_PIXELS.into());
        let decode = |size| picture::decode(&file.bytes, size, manifest.smooth, &Ledger::default()).ok();
        let wide = decode(Size { width: None, height: side }).filter(|image| image.size().0 >= SIDE_PIXELS);
        let image = wide.or_else(|| decode(Size { width: side, height: None }))?;

        let bitmap = image.bitmap();
        let [left, top] = [bitmap.width(), bitmap.height()].map(|length| ((length - SIDE_PIXELS) / 2) as usize);
        let rows = bitmap.pixels().chunks(bitmap.width() as usize).skip(top).take(SIDE_PIXELS as usize);
        let pixels = rows.flat_map(|row| &row[left..][..SIDE_PIXELS as usize]).copied().collect();
        Some(Bitmap::from_pixels(SIDE_PIXELS, SIDE_PIXELS, pixels))
    }
}
