//! Picture files: PNG, JPEG, GIF and SVG, told apart by content and not by name.

mod svg;

use std::io::Cursor;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader, imageops};

use crate::machine::gfx::{Bitmap, Color, Image, check_size};
use crate::machine::limits::{Ledger, MEDIA_BYTES};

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

/// Decodes a picture at `size`; a GIF gives its first frame. `smooth` says how any but an SVG is resized.
/// Sizes are checked, and the room taken from `ledger`, before any pixels are made.
pub fn decode(bytes: &[u8], size: Size, smooth: bool, ledger: &Ledger) -> Result<Image, String> {
    const WANTED: &str = "a PNG, JPEG, GIF or SVG picture";
    match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif)) => {
            decode_raster(bytes, format, size, smooth, ledger)
        }
        _ if bytes.is_empty() => Err(format!("the file is empty, not {WANTED}")),
        Ok(other) => Err(format!("the file is {}, not {WANTED}; convert it", format_name(other))),
        Err(_) if bytes.starts_with(&[0x1f, 0x8b]) => Err("the file is compressed; save it as plain SVG".into()),
        Err(_) => svg::render(&svg::text(bytes).ok_or(format!("the file is not {WANTED}"))?, size, ledger),
    }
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

fn format_name(format: ImageFormat) -> String {
    format!("{format:?}").to_uppercase()
}

fn decode_raster(
    bytes: &[u8],
    format: ImageFormat,
    size: Size,
    smooth: bool,
    ledger: &Ledger,
) -> Result<Image, String> {
    let damaged = |error| format!("the {} is damaged: {error}", format_name(format));
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::default();
    // Room for the largest picture allowed at 16 bits a channel, which the default would refuse.
    limits.max_alloc = Some(MEDIA_BYTES as u64);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (own_width, own_height) = decoder.dimensions();
    check_size(own_width.into(), own_height.into())?;
    // Cameras store a photograph as the sensor lay, and note which way is up.
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut shape = DynamicImage::new_luma8(2, 1);
    shape.apply_orientation(orientation);
    let own = if shape.width() == 2 { (own_width, own_height) } else { (own_height, own_width) };
    let (width, height) = size.resolve(own.0.into(), own.1.into())?;
    let lease = Image::lease(width, height, ledger)?;

    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    let mut picture = picture.into_rgba8();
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
