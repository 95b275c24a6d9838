//! Colours as scripts hold them.

use rustc_hash::FxHashMap;

use super::blend::{OPAQUE, scale};
use crate::machine::suggest::hint;

/// `0xTTRRGGBB`, where `TT` is transparency, so that a plain `0xRRGGBB` is opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub u32);

impl Color {
    /// Opaque black.
    pub const BLACK: Self = Self(0);
    /// Opaque white.
    pub const WHITE: Self = Self(0xff_ffff);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self(0xff00_0000);

    /// A colour from its parts; an `alpha` of 255 is opaque.
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self(u32::from_be_bytes([!alpha, red, green, blue]))
    }

    /// Reads any CSS colour.
    pub fn parse(text: &str) -> Result<Self, String> {
        const LONGEST_BYTES: usize = 200;
        if text.len() > LONGEST_BYTES {
            return Err(format!("a string of {} bytes is not a colour", text.len()));
        }
        let [red, green, blue, alpha] = csscolorparser::parse(text).map(|color| color.to_rgba8()).map_err(|_| {
            let near = hint(text, csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str()));
            let advice = if near.is_empty() { " (try 0xff8000, \"#ff8000\" or \"orange\")" } else { &near };
            format!("{text:?} is not a colour{advice}")
        })?;
        Ok(Self::rgba(red, green, blue, alpha))
    }

    /// Red, green, blue and alpha.
    pub const fn parts(self) -> [u8; 4] {
        let [transparency, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue, !transparency]
    }

    /// This colour with its opacity multiplied by `alpha`, from 0 to 1.
    pub fn fade(self, alpha: f64) -> Self {
        let [red, green, blue, own] = self.parts();
        Self::rgba(red, green, blue, (f64::from(own) * alpha.clamp(0.0, 1.0) + 0.5) as u8)
    }

    /// The colour `amount` of the way to `other`. As in CSS, a transparent end lends none of its hue.
    pub fn mix(self, other: Self, amount: f64) -> Self {
        let amount = amount.clamp(0.0, 1.0);
        let (from, to) = (self.parts().map(f64::from), other.parts().map(f64::from));
        let weights = (from[3] * (1.0 - amount), to[3] * amount);
        let alpha = weights.0 + weights.1;
        let part = |index: usize| ((from[index] * weights.0 + to[index] * weights.1) / alpha + 0.5) as u8;
        Self::rgba(part(0), part(1), part(2), (alpha + 0.5) as u8)
    }

    /// This colour as a pixel of a [`Bitmap`](super::Bitmap).
    #[inline]
    pub fn premultiplied(self) -> u32 {
        match self.0 >> 24 {
            0 => self.0 | OPAQUE,
            transparency => scale(self.0 | OPAQUE, 255 - transparency),
        }
    }

    /// The colour of a pixel of a [`Bitmap`](super::Bitmap).
    #[inline]
    pub fn from_premultiplied(pixel: u32) -> Self {
        let [alpha, red, green, blue] = pixel.to_be_bytes();
        let part = |part: u8| ((u32::from(part) * 255 + u32::from(alpha) / 2) / u32::from(alpha)).min(255) as u8;
        match alpha {
            0 => Self::TRANSPARENT,
            255 => Self(pixel & !OPAQUE),
            _ => Self::rgba(part(red), part(green), part(blue), alpha),
        }
    }
}

/// Remembers colour strings, since a game names the same few in every frame.
#[derive(Default)]
pub struct ColorCache(FxHashMap<Box<[u8]>, Color>);

impl ColorCache {
    /// [`Color::parse`], done once for each string.
    pub fn parse(&mut self, text: &[u8]) -> Result<Color, String> {
        const MOST_STRINGS: usize = 4096;
        if let Some(&color) = self.0.get(text) {
            return Ok(color);
        }
        let color = Color::parse(&String::from_utf8_lossy(text))?;
        if self.0.len() >= MOST_STRINGS {
            self.0.clear();
        }
        self.0.insert(text.into(), color);
        Ok(color)
    }
}
