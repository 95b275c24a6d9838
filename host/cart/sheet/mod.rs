//! Sheets of frames: Aseprite's own files and its JSON, animated GIFs and PNGs, and pictures cut to a grid.

mod aseprite;
mod blend;
mod compose;
mod json;

use std::io::Cursor;

use image::codecs::{gif::GifDecoder, png::PngDecoder};
use image::{AnimationDecoder, ImageDecoder, ImageError, ImageFormat};

pub use aseprite::is_aseprite;

use super::linked::Linked;
use super::picture::{self, Size};
use super::{File, text};
use crate::machine::gfx::{Bitmap, Image, check_size};
use crate::machine::limits::{Ledger, SHEET_FRAMES, SHEET_PIXELS};
use crate::machine::tiles::{Part, Sheet, Tag, cut};

const DEFAULT_MS: f64 = 100.0;
const NO_LAYERS: &str = "only an Aseprite file has layers to choose from";

#[derive(Clone, Default, Hash)]
pub struct Options {
    /// With either of these, the picture is cut to a grid.
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub margin: u32,
    pub spacing: u32,
    /// The bits of the `f64` that is every frame's time.
    pub seconds_bits: Option<u64>,
    /// The layers of an Aseprite file to show, in place of its visible ones.
    pub layers: Option<Vec<String>>,
    /// These come before the file's own.
    pub tags: Vec<Tag>,
}

/// A sheet that is being read.
struct Frames {
    /// Each with its milliseconds.
    images: Vec<(Image, f64)>,
    tags: Vec<Tag>,
    pixels: u64,
    ledger: Ledger,
}

impl Frames {
    fn new(ledger: &Ledger) -> Frames {
        Frames { images: Vec::new(), tags: Vec::new(), pixels: 0, ledger: ledger.clone() }
    }

    /// Counts frames against the limits, before they are made.
    fn reserve(&mut self, count: usize, (width, height): (u32, u32)) -> Result<(), String> {
        check_size(width.into(), height.into())?;
        if self.images.len() + count > SHEET_FRAMES {
            return Err(format!("the sheet is past the limit of {SHEET_FRAMES} frames"));
        }
        self.pixels += count as u64 * u64::from(width * height);
        if self.pixels > SHEET_PIXELS {
            return Err(format!("the frames are past the limit of {SHEET_PIXELS} pixels in one sheet"));
        }
        Ok(())
    }

    fn push(&mut self, bitmap: Bitmap, duration_ms: f64) -> Result<(), String> {
        let lease = Image::lease(bitmap.width(), bitmap.height(), &self.ledger)?;
        self.images.push((Image::new(bitmap, lease), duration_ms));
        Ok(())
    }

    fn finish(mut self, options: &Options) -> Result<Sheet, String> {
        if let Some(seconds) = options.seconds_bits.map(f64::from_bits) {
            self.images.iter_mut().for_each(|(_, duration_ms)| *duration_ms = seconds * 1000.0);
        }
        self.tags.retain(|tag| options.tags.iter().all(|own| own.name != tag.name));
        Sheet::new(self.images, [&options.tags[..], &self.tags].concat())
    }
}

/// The kinds of file are told apart by content.
pub fn load(files: &mut Linked, path: &str, options: &Options) -> Result<Sheet, String> {
    let (file, ledger) = (files.read(path)?, files.ledger.clone());
    let named = |problem: String| format!("{}: {problem}", file.name);
    let is_grid = options.width.or(options.height).is_some();
    let mut frames = if is_aseprite(&file.bytes) {
        let count = if is_grid { 1 } else { usize::MAX };
        compose::frames(&file.bytes, options.layers.as_deref(), count, &ledger).map_err(named)?
    } else if options.layers.is_some() {
        return Err(named(NO_LAYERS.into()));
    } else if is_json(&file) && is_grid {
        return Err(named("the file gives its own frames, so leave out w and h".into()));
    } else if is_json(&file) {
        json::frames(files, path, &file)?
    } else {
        picture_frames(&file.bytes, is_grid, &ledger).map_err(named)?
    };
    if let Some((picture, _)) = frames.images.first().filter(|_| is_grid) {
        frames = grid(picture, options, &ledger).map_err(named)?;
    }
    frames.finish(options).map_err(named)
}

/// Cuts an image that a script has made.
pub fn from_image(image: &Image, options: &Options, ledger: &Ledger) -> Result<Sheet, String> {
    if options.layers.is_some() {
        return Err(NO_LAYERS.into());
    }
    // A canvas can change, and the sheet must not.
    let copy = Image::new(image.bitmap().clone(), Image::lease(image.size().0, image.size().1, ledger)?);
    grid(&copy, options, ledger)?.finish(options)
}

/// The first frame of an Aseprite file.
pub fn first_frame(bytes: &[u8], ledger: &Ledger) -> Result<Image, String> {
    Ok(compose::frames(bytes, None, 1, ledger)?.images.pop().ok_or("the file has no frames")?.0)
}

fn is_json(file: &File) -> bool {
    image::guess_format(&file.bytes).is_err()
        && (file.name.ends_with(".json")
            || text::decode(&file.bytes).is_ok_and(|text| text.trim_start().starts_with('{')))
}

fn picture_frames(bytes: &[u8], wants_first_only: bool, ledger: &Ledger) -> Result<Frames, String> {
    let (mut frames, first) = (Frames::new(ledger), picture::decode(bytes, Size::default(), false, ledger)?);
    let damaged = |error: ImageError| format!("the animation is damaged: {error}");
    let animation = match image::guess_format(bytes) {
        _ if wants_first_only => None,
        Ok(ImageFormat::Gif) => {
            let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
            decoder.set_limits(image::Limits::default()).map_err(damaged)?;
            Some(decoder.into_frames())
        }
        Ok(ImageFormat::Png) => {
            let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
            if decoder.is_apng().map_err(damaged)? {
                Some(decoder.apng().map_err(damaged)?.into_frames())
            } else {
                None
            }
        }
        _ => None,
    };
    let Some(animation) = animation else { return Ok(Frames { images: vec![(first, DEFAULT_MS)], ..frames }) };
    for frame in animation {
        let frame = frame.map_err(damaged)?;
        let ((milliseconds, divisor), (width, height)) = (frame.delay().numer_denom_ms(), frame.buffer().dimensions());
        let duration_ms = f64::from(milliseconds) / f64::from(divisor);
        frames.reserve(1, (width, height))?;
        // Browsers slow down frames of next to no time, and files are made to look right there.
        frames.push(
            Bitmap::from_rgba(width, height, frame.buffer()),
            if duration_ms > 10.0 { duration_ms } else { DEFAULT_MS },
        )?;
    }
    Ok(frames)
}

/// Row by row. What is left at the right and the bottom is no frame.
fn grid(picture: &Image, options: &Options, ledger: &Ledger) -> Result<Frames, String> {
    let ((width, height), margin, spacing) = (picture.size(), options.margin, options.spacing);
    let inner = |side: u32| side.saturating_sub(2 * margin).max(1);
    let (w, h) = (options.width.unwrap_or(inner(width)), options.height.unwrap_or(inner(height)));
    let fitting = |side: u32, cell: u32| (side + spacing).saturating_sub(margin) / (cell + spacing);
    let (columns, rows, mut frames) = (fitting(width, w), fitting(height, h), Frames::new(ledger));
    if columns * rows == 0 {
        return Err(format!("no frame of {w} x {h} fits in its {width} x {height} pixels"));
    }
    frames.reserve((columns * rows) as usize, (w, h))?;
    for index in 0..columns * rows {
        let (x, y) = (margin + index % columns * (w + spacing), margin + index / columns * (h + spacing));
        frames.images.push((cut(picture, Part { x, y, w, h }, 0, ledger)?, DEFAULT_MS));
    }
    Ok(frames)
}
