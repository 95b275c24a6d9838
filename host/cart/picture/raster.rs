//! Pictures that are made of pixels: PNG, JPEG, GIF, WebP, BMP and TGA.

use std::io::Cursor;

use image::codecs::{bmp, gif, jpeg, png, tga, webp};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageResult, Limits, RgbaImage};

use crate::machine::gfx::check_size;
use crate::machine::limits::MEDIA_BYTES;

/// Formats that people try, by where their mark is, and the mark.
const OTHERS: [(usize, &[u8], &str); 12] = [
    (4, b"\xe0\xa5", "an Aseprite file; load it with gfx.sheet"),
    (0, b"\x1f\x8b", "compressed; save it as plain SVG"),
    (0, b"8BPS", "a Photoshop document; export it as a PNG"),
    (0, b"gimp xcf", "a GIMP document; export it as a PNG"),
    (0, b"PK\x03\x04", "a zip, as the documents of Krita and others are; export it as a PNG"),
    (0, b"%PDF", "a PDF or an Illustrator document; export it as an SVG"),
    (0, b"%!PS", "PostScript; export it as an SVG"),
    (4, b"ftyphei", "HEIC; convert it to a PNG or a JPEG"),
    (4, b"ftypmif1", "HEIF; convert it to a PNG or a JPEG"),
    (0, b"\xff\x0a", "JPEG XL; convert it to a PNG or a JPEG"),
    (4, b"JXL ", "JPEG XL; convert it to a PNG or a JPEG"),
    (0, b"version https://git-lfs", "a Git LFS pointer; fetch the picture with `git lfs pull`"),
];

/// The format of a file, or nothing if it may be an SVG. One that is known but not supported is an error.
pub fn format_of(bytes: &[u8]) -> Result<Option<ImageFormat>, String> {
    use ImageFormat::*;
    let other = OTHERS.iter().find(|(at, mark, _)| bytes.get(*at..).is_some_and(|rest| rest.starts_with(mark)));
    match (image::guess_format(bytes), other) {
        (Ok(format @ (Png | Jpeg | Gif | WebP | Bmp)), _) => Ok(Some(format)),
        (_, Some((_, _, what))) => Err(format!("the file is {what}")),
        _ if is_tga(bytes) => Ok(Some(Tga)),
        (Ok(format), _) => Err(format!("the file is {}; convert it to a PNG", name_of(format))),
        _ if bytes.is_empty() => Err("the file is empty".into()),
        _ => Ok(None),
    }
}

/// A TGA has no mark, but few other files start with a palette flag, a kind and a depth that go together.
fn is_tga(bytes: &[u8]) -> bool {
    matches!(bytes, [_, 1, 1 | 9, ..] | [_, 0 | 1, 2 | 3 | 10 | 11, ..])
        && matches!(bytes.get(16), Some(8 | 15 | 16 | 24 | 32))
}

fn name_of(format: ImageFormat) -> String {
    format!("{format:?}").to_uppercase()
}

/// A file whose header has been read.
pub struct Opened<'a> {
    /// The width and height, once it is upright. They are within the limit.
    pub size: (u32, u32),
    format: ImageFormat,
    decoder: Box<dyn ImageDecoder + 'a>,
    /// Cameras store a photograph as the sensor lay, and note which way is up.
    orientation: Orientation,
}

pub fn open(bytes: &[u8], format: ImageFormat) -> Result<Opened<'_>, String> {
    let explain = |error| match error {
        ImageError::Unsupported(_) | ImageError::Limits(_) => explain(format, error),
        _ => format!("the file is {}, but its start is damaged: {error}", name_of(format)),
    };
    let mut limits = Limits::default();
    // Room for the largest picture allowed at 16 bits a channel, which the default would refuse.
    limits.max_alloc = Some(MEDIA_BYTES as u64);
    let mut decoder = decoder_for(Cursor::new(bytes), format, limits).map_err(explain)?;
    let (width, height) = decoder.dimensions();
    check_size(width.into(), height.into())?;
    let orientation = decoder.orientation().map_err(explain)?;
    let mut shape = DynamicImage::new_luma8(2, 1);
    shape.apply_orientation(orientation);
    let size = if shape.width() == 2 { (width, height) } else { (height, width) };
    Ok(Opened { size, format, decoder, orientation })
}

/// `ImageReader` does the same, but links each format's encoder into every export.
fn decoder_for(file: Cursor<&[u8]>, format: ImageFormat, limits: Limits) -> ImageResult<Box<dyn ImageDecoder + '_>> {
    let mut decoder: Box<dyn ImageDecoder> = match format {
        ImageFormat::Png => Box::new(png::PngDecoder::with_limits(file, limits.clone())?),
        ImageFormat::Jpeg => Box::new(jpeg::JpegDecoder::new(file)?),
        ImageFormat::Gif => Box::new(gif::GifDecoder::new(file)?),
        ImageFormat::WebP => Box::new(webp::WebPDecoder::new(file)?),
        ImageFormat::Bmp => Box::new(bmp::BmpDecoder::new(file)?),
        _ => Box::new(tga::TgaDecoder::new(file)?),
    };
    decoder.set_limits(limits)?;
    Ok(decoder)
}

fn explain(format: ImageFormat, error: ImageError) -> String {
    let name = name_of(format);
    match error {
        ImageError::Unsupported(error) => format!("this kind of {name} is not supported; save it as a PNG ({error})"),
        ImageError::Limits(error) => format!("the {name} is too large to decode: {error}"),
        _ => format!("the {name} is damaged: {error}"),
    }
}

impl Opened<'_> {
    pub fn is_upright(&self) -> bool {
        self.orientation == Orientation::NoTransforms
    }

    /// The pixels, upright and not premultiplied. An animation gives its first frame.
    pub fn decode(self) -> Result<RgbaImage, String> {
        let mut picture = DynamicImage::from_decoder(self.decoder).map_err(|error| explain(self.format, error))?;
        picture.apply_orientation(self.orientation);
        Ok(picture.into_rgba8())
    }
}
