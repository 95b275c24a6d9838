//! Drawing and measuring text.

use super::area::{Area, ceil, floor};
use super::{Color, Gfx, Tools, Typeface};
use crate::machine::limits::{TEXT_BYTES, TEXT_SIZE_PIXELS};

/// Sizes, and the places of small glyphs, are rounded to this fraction of a pixel.
const QUARTERS: f64 = 4.0;
/// Above this size a glyph sits on a whole pixel, since nobody could tell and its masks are large.
const FINELY_PLACED_SIZE: f64 = 40.0;

/// Where lines sit between `x` and `x + width`, or around `x` when there is no width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Lines start at the left.
    #[default]
    Left,
    /// Lines are centred.
    Center,
    /// Lines end at the right.
    Right,
}

/// How text looks. The default is 16 pixels, left-aligned, unwrapped and in the built-in face.
#[derive(Clone, Copy)]
pub struct TextStyle<'a> {
    /// The em, in pixels.
    pub size: f64,
    /// Where lines sit.
    pub align: Align,
    /// The width to wrap lines at.
    pub width: Option<f64>,
    /// The face.
    pub font: Typeface<'a>,
}

impl Default for TextStyle<'_> {
    fn default() -> Self {
        Self { size: 16.0, align: Align::Left, width: None, font: Typeface::Sans }
    }
}

impl TextStyle<'_> {
    /// The size to use for `text`, or nothing if it is too small to see, as text that grows from nothing is.
    fn checked_size(&self, text: &str) -> Result<Option<f64>, String> {
        if text.len() > TEXT_BYTES {
            return Err(format!("{} bytes of text is past the limit of {TEXT_BYTES}", text.len()));
        }
        if self.size > TEXT_SIZE_PIXELS.into() {
            return Err(format!("the size is past the limit of {TEXT_SIZE_PIXELS} pixels"));
        }
        Ok((self.size >= 1.0).then(|| floor(self.size * QUARTERS + 0.5) as f64 / QUARTERS))
    }

    /// How far to the right of `x` a line of `width` starts.
    fn indent(&self, width: f64) -> i64 {
        let spare = self.width.unwrap_or(0.0) - ceil(width) as f64;
        match self.align {
            Align::Left => 0,
            Align::Center => floor(spare / 2.0),
            Align::Right => floor(spare),
        }
    }
}

impl Gfx {
    /// The width of the widest line of `text`, and the height of all its lines.
    pub fn measure(&mut self, text: &str, style: &TextStyle) -> Result<(i64, i64), String> {
        let Some(size) = style.checked_size(text)? else { return Ok((0, 0)) };
        let Tools { faces, layout, .. } = &mut self.tools;
        Ok(faces.with(style.font, |faces| {
            layout.set(text, faces, size, style.width.unwrap_or(f64::INFINITY));
            let widest = layout.lines.iter().map(|line| ceil(line.width)).max().unwrap_or(0);
            (widest, layout.lines.len() as i64 * faces[0].line(size).0)
        }))
    }

    /// Draws `text` with the top of its first line at `y`. What shows on the screen becomes a label.
    pub fn text(&mut self, text: &str, x: f64, y: f64, color: Color, style: &TextStyle) -> Result<(), String> {
        let pixel = color.premultiplied();
        let Some(size) = style.checked_size(text)?.filter(|_| pixel != 0) else { return Ok(()) };
        let (x, y) = self.place(x, y);
        let places = if size <= FINELY_PLACED_SIZE { QUARTERS } else { 1.0 };
        let on_screen = self.state.view.clip.intersect(self.screen.area());
        let shown = self.paint(|surface, Tools { faces, layout, glyphs, .. }| {
            faces.with(style.font, |faces| {
                layout.set(text, faces, size, style.width.unwrap_or(f64::INFINITY));
                let (clip, (line_height, baseline)) = (surface.clip(), faces[0].line(size));
                // No glyph strays further than this from its pen, so those further outside the clip are skipped.
                let margin = ceil(2.0 * size);
                let near = Area::new(
                    clip.left - margin,
                    clip.top - margin,
                    clip.width() + 2 * margin,
                    clip.height() + 2 * margin,
                );
                let mut shown: Option<Area> = None;
                for (line, index) in layout.lines.iter().zip(0..) {
                    let area =
                        Area::new(x + style.indent(line.width), y + index * line_height, ceil(line.width), line_height);
                    for placed in &layout.glyphs[line.glyphs.clone()] {
                        let quarters = floor(placed.x * places + 0.5) * (QUARTERS / places) as i64;
                        let (pen, shift) = ((area.left + (quarters >> 2), area.top + baseline), quarters & 3);
                        if near.contains(pen.0, pen.1) {
                            let face = faces[usize::from(placed.face)];
                            let key = ((size * QUARTERS) as u64) << 32 | u64::from(placed.glyph) << 2 | shift as u64;
                            let rasterise = || face.rasterise(placed.glyph, size, shift as f64 / QUARTERS);
                            surface.stamp(glyphs.get((face.id, key), rasterise), pen.0, pen.1, pixel);
                        }
                    }
                    let visible = area.intersect(on_screen);
                    if !visible.is_empty() {
                        shown = Some(shown.map_or(visible, |above| above.union(visible)));
                    }
                }
                shown
            })
        });
        if let Some(area) = shown.filter(|_| self.target().is_none()) {
            self.labels.add(text, area);
        }
        Ok(())
    }
}
