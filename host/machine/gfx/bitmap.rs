//! Plain pixels.

use super::Color;
use super::area::Area;
use crate::machine::limits::SIDE_PIXELS;

/// Rows of `0xAARRGGBB` pixels from the top, with the colour premultiplied by alpha.
#[derive(Clone, PartialEq, Eq)]
pub struct Bitmap {
    width: u32,
    height: u32,
    pixels: Vec<u32>,
}

/// Floors a size, and checks it against [`SIDE_PIXELS`].
pub fn check_size(width: f64, height: f64) -> Result<(u32, u32), String> {
    let shown = |side: f64| if side.abs() < 1e15 { format!("{}", side.floor()) } else { format!("{side:e}") };
    let problem = if !(width >= 1.0 && height >= 1.0) {
        "is empty: each side must be at least 1".to_owned()
    } else if width.max(height).floor() > SIDE_PIXELS.into() {
        format!("is past the limit of {SIDE_PIXELS} a side")
    } else {
        return Ok((width as u32, height as u32));
    };
    Err(format!("{} x {} pixels {problem}", shown(width), shown(height)))
}

impl Bitmap {
    /// A bitmap of one colour.
    pub fn filled(width: u32, height: u32, color: Color) -> Self {
        Self { width, height, pixels: vec![color.premultiplied(); width as usize * height as usize] }
    }

    /// Wraps premultiplied pixels.
    ///
    /// # Panics
    /// If there are not `width * height` of them.
    pub fn from_pixels(width: u32, height: u32, pixels: Vec<u32>) -> Self {
        assert_eq!(pixels.len(), width as usize * height as usize, "pixels do not match the size");
        Self { width, height, pixels }
    }

    /// Converts R, G, B, A bytes that are not premultiplied.
    ///
    /// # Panics
    /// If there are not `width * height * 4` of them.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Self {
        let pixels = bytes.as_chunks().0.iter().map(|&[r, g, b, a]| Color::rgba(r, g, b, a).premultiplied());
        Self::from_pixels(width, height, pixels.collect())
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// All the pixels, row by row.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// The pixel at `x, y` over black, as `0xRRGGBB`. Outside the bitmap it is black.
    pub fn rgb(&self, x: u32, y: u32) -> u32 {
        self.pixel(x, y) & 0xff_ffff
    }

    /// The pixel at `x, y`. Outside the bitmap it is transparent.
    pub fn color(&self, x: u32, y: u32) -> Color {
        Color::from_premultiplied(self.pixel(x, y))
    }

    /// R, G, B, A bytes that are not premultiplied, as picture files hold them.
    pub fn to_rgba(&self) -> Vec<u8> {
        let parts: Vec<_> = self.pixels.iter().map(|&pixel| Color::from_premultiplied(pixel).parts()).collect();
        parts.into_flattened()
    }

    fn pixel(&self, x: u32, y: u32) -> u32 {
        if x < self.width && y < self.height { self.pixels[y as usize * self.width as usize + x as usize] } else { 0 }
    }

    pub(super) fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    pub(super) fn area(&self) -> Area {
        Area::new(0, 0, self.width.into(), self.height.into())
    }
}

impl std::fmt::Debug for Bitmap {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Bitmap({} x {})", self.width, self.height)
    }
}
