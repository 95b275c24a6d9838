//! Writes frames as an animated GIF.
//!
//! Each frame holds only the rectangle that changed, with a palette of its own, and leaves unchanged pixels
//! transparent. Games mostly stand still, so that keeps both the file and the colour loss small.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::palette::Palette;
use crate::machine::TICK_RATE;
use crate::machine::gfx::Bitmap;
use crate::shell::scale::fitted;
use crate::shell::viewport::Size;

/// Ticks from one frame to the next. GIF counts hundredths of a second and players slow down anything under two, so
/// 60 frames a second cannot be had.
pub const TICKS_PER_FRAME: u64 = 2;

/// A GIF being written.
pub struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    size: Size,
    shown: Vec<u32>,
    /// The last frame, held back because its delay grows for as long as nothing changes.
    held: Option<Frame<'static>>,
    frames: u64,
}

impl<W: Write> GifWriter<W> {
    /// Starts a looping GIF of `size`. A side is at most 8192 pixels, as the screen's is.
    pub fn new(out: W, size: Size) -> io::Result<Self> {
        let mut encoder = Encoder::new(out, size.0 as u16, size.1 as u16, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        Ok(GifWriter { encoder, size, shown: Vec::new(), held: None, frames: 0 })
    }

    /// Adds a frame that lasts [`TICKS_PER_FRAME`]. One of another size, after an edit to `game.toml`, is fitted in.
    pub fn add(&mut self, picture: &Bitmap) -> io::Result<()> {
        if (picture.width(), picture.height()) != self.size {
            return self.add(&fitted(picture, self.size, true));
        }
        let pixels = picture.pixels();
        let hundredths = |frames: u64| frames * TICKS_PER_FRAME * 100 / TICK_RATE;
        let delay = (hundredths(self.frames + 1) - hundredths(self.frames)) as u16;
        self.frames += 1;
        match &mut self.held {
            Some(held) if self.shown == pixels && held.delay < u16::MAX - delay => held.delay += delay,
            _ => {
                let frame = Frame { delay, ..self.difference(pixels) };
                self.write_held()?;
                self.held = Some(frame);
                pixels.clone_into(&mut self.shown);
            }
        }
        Ok(())
    }

    /// Ends the file.
    pub fn finish(self) -> io::Result<()> {
        self.into_inner()?.flush()
    }

    pub(super) fn into_inner(mut self) -> io::Result<W> {
        self.write_held()?;
        self.encoder.into_inner().map_err(io::Error::other)
    }

    fn write_held(&mut self) -> io::Result<()> {
        self.held.take().map_or(Ok(()), |frame| self.encoder.write_frame(&frame).map_err(io::Error::other))
    }

    fn difference(&self, pixels: &[u32]) -> Frame<'static> {
        let stride = self.size.0 as usize;
        let has_changed = |index: &usize| self.shown.get(*index) != Some(&pixels[*index]);
        let changed: Vec<usize> = (0..pixels.len()).filter(has_changed).collect();
        let (top, bottom) =
            (changed.first().map_or(0, |first| first / stride), changed.last().map_or(0, |last| last / stride));
        let columns = changed.iter().map(|index| index % stride);
        let (left, right) = (columns.clone().min().unwrap_or(0), columns.max().unwrap_or(0));
        let (width, height) = (right - left + 1, bottom - top + 1);

        let palette = Palette::of(changed.iter().map(|&index| pixels[index]));
        let transparent = palette.colors().len() as u8;
        let mut buffer = vec![transparent; width * height];
        for index in changed {
            buffer[(index / stride - top) * width + index % stride - left] = palette.index_of(pixels[index]);
        }
        Frame {
            left: left as u16,
            top: top as u16,
            width: width as u16,
            height: height as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(transparent),
            palette: Some(palette.colors().iter().chain([&[0; 3]]).flatten().copied().collect()),
            buffer: buffer.into(),
            ..Frame::default()
        }
    }
}
