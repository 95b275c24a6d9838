//! Picture files: PNG, JPEG, GIF, WebP, BMP, TGA and SVG, told apart by content and not by name.

mod raster;
mod svg;

use std::panic::{AssertUnwindSafe, catch_unwind};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, imageops};

use crate::machine::gfx::{Bitmap, Color, Image, check_size};
use crate::machine::limits::Ledger;

const NOT_A_PICTURE: &str = "the file is not a PNG, JPEG, GIF or SVG picture, nor a WebP, BMP or TGA";

/// The size to load a picture at. A side that is not given keeps the picture's proportions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    /// The width in pixels.
    pub width: Option<f64>,
    /// The height in pixels.
    pub height: Option<f64>,
}

impl Size {
    /// The pixels for a picture whose own size is `width` by `height`.
    fn resolve(self, width: f64, height: f64) -> Result<(u32, u32), String> {
        let rounded = |side: f64| side.round().max(1.0);
        match (self.width, self.height) {
            (Some(wanted_width), Some(wanted_height)) => check_size(wanted_width, wanted_height),
            (Some(wanted), None) => check_size(wanted, rounded(height * wanted.floor() / width)),
            (None, Some(wanted)) => check_size(rounded(width * wanted.floor() / height), wanted),
            (None, None) => check_size(rounded(width), rounded(height)),
        }
    }
}

/// Decodes a picture at `size`; an animation gives its first frame. `smooth` says how any but an SVG is resized.
/// Sizes are checked, and the room taken from `ledger`, before any pixels are made.
pub fn decode(bytes: &[u8], size: Size, smooth: bool, ledger: &Ledger) -> Result<Image, String> {
    decode_with_losses(bytes, size, smooth, ledger).map(|(image, _)| image)
}

/// As [`decode`], with a sentence for each thing in the file that is not drawn.
pub fn decode_with_losses(
    bytes: &[u8],
    size: Size,
    smooth: bool,
    ledger: &Ledger,
) -> Result<(Image, Vec<String>), String> {
    let decode = || match raster::format_of(bytes)? {
        Some(format) => Ok((resize(raster::open(bytes, format)?, size, smooth, ledger)?, Vec::new())),
        None => svg::render(&svg::text(bytes).ok_or(NOT_A_PICTURE)?, size, ledger),
    };
    // A panic in a decoder is the file's failure, and not the game's or the launcher's.
    catch_unwind(AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err("the picture is damaged, and its decoder gave up".into()))
}

/// Decodes a picture at its own size, outside any game: the reverse of [`encode_png`].
pub fn decode_png(bytes: &[u8]) -> Result<Bitmap, String> {
    decode(bytes, Size::default(), false, &Ledger::default()).map(|image| image.bitmap().clone())
}

/// A PNG file of `bitmap`, with an alpha channel only if it needs one.
pub fn encode_png(bitmap: &Bitmap) -> Vec<u8> {
    let (mut bytes, mut kind) = (bitmap.to_rgba(), ExtendedColorType::Rgba8);
    if bitmap.pixels().iter().all(|pixel| pixel >> 24 == 0xff) {
        bytes = bytes.as_chunks().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
        kind = ExtendedColorType::Rgb8;
    }
    let mut file = Vec::new();
    PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::Adaptive)
        .write_image(&bytes, bitmap.width(), bitmap.height(), kind)
        .expect("a bitmap has pixels, and memory takes every write");
    file
}

fn resize(file: raster::Opened, size: Size, smooth: bool, ledger: &Ledger) -> Result<Image, String> {
    let own = file.size;
    let (width, height) = size.resolve(own.0.into(), own.1.into())?;
    let lease = Image::lease(width, height, ledger)?;

    let mut picture = file.decode()?;
    // Before resizing, so that the hidden colour of transparent pixels does not bleed into their neighbours.
    for pixel in picture.pixels_mut() {
        let [red, green, blue, alpha] = pixel.0;
        pixel.0 = Color::rgba(red, green, blue, alpha).premultiplied().to_be_bytes();
    }
    if (width, height) != own {
        let blend = smooth || width < own.0 || height < own.1;
        let filter = if blend { imageops::FilterType::Triangle } else { imageops::FilterType::Nearest };
        picture = imageops::resize(&picture, width, height, filter);
    }
    Ok(Image::new(Bitmap::from_pixels(width, height, picture.pixels().map(|pixel| packed(pixel.0)).collect()), lease))
}

/// A pixel from premultiplied parts. Blending would overflow if rounding had left one above its alpha.
fn packed([alpha, red, green, blue]: [u8; 4]) -> u32 {
    u32::from_be_bytes([alpha, red.min(alpha), green.min(alpha), blue.min(alpha)])
}
