//! Drawing and measuring text.

use super::area::{Area, ceil, floor};
use super::glyphs::{Pen, QUARTERS, REACH_EMS};
use super::shaping::{Role, SizedFaces};
use super::transform::{Kind, Transform};
use super::{Blend, Color, Gfx, Rect, Tools, Typeface};
use crate::machine::limits::{TEXT_BYTES, TEXT_SIZE_PIXELS};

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
            layout.set(text, &SizedFaces::new(faces, size), style.width.unwrap_or(f64::INFINITY));
            let widest = layout.lines.iter().map(|line| ceil(line.width)).max().unwrap_or(0);
            (widest, layout.lines.len() as i64 * faces[0].line(size).0)
        }))
    }

    /// Draws `text` with the top of its first line at `y`. What shows on the screen becomes a label.
    pub fn text(&mut self, text: &str, x: f64, y: f64, color: Color, style: &TextStyle) -> Result<(), String> {
        let pixel = color.premultiplied();
        let shows = pixel != 0 || self.state.blend == Blend::Replace;
        let Some(size) = style.checked_size(text)?.filter(|_| shows) else { return Ok(()) };
        let (left, top) = self.place(x, y);
        let transform = match self.transform() {
            moved @ Transform { kind: Kind::Moved, .. } => Transform { offset: (left as f64, top as f64), ..*moved },
            transform => transform.anchored((x, y)),
        };
        let Some(inverse) = transform.inverse() else { return Ok(()) };
        let on_screen = self.state.view.clip.intersect(self.screen.area());
        let shown = self.paint(|surface, Tools { faces, layout, glyphs, scanner, .. }| {
            faces.with(style.font, |faces| {
                let sized = SizedFaces::new(faces, size);
                let pen = Pen::new(sized, transform, pixel, scanner.antialias);
                if pen.is_too_small() {
                    return None;
                }
                layout.set(text, &sized, style.width.unwrap_or(f64::INFINITY));
                let (line_height, baseline) = faces[0].line(size);
                // Glyphs whose pens are outside this cannot reach the clip.
                let (clip, margin) = (inverse.bounds(surface.clip().to_rect()), REACH_EMS * size + 1.0);
                let near = Rect::new(clip.x - margin, clip.y - margin, clip.w + 2.0 * margin, clip.h + 2.0 * margin);
                let mut shown: Option<Area> = None;
                for (line, index) in layout.lines.iter().zip(0..) {
                    let area = Area::new(style.indent(line.width), index * line_height, ceil(line.width), line_height);
                    let start = (area.left, area.top + baseline);
                    if (near.y..near.y + near.h).contains(&(start.1 as f64)) && !surface.clip().is_empty() {
                        let near = near.x - start.0 as f64..near.x + near.w - start.0 as f64;
                        for item in &layout.items[line.items.clone()] {
                            if item.role == Role::Ink && near.contains(&item.x) {
                                glyphs.draw(surface, scanner, &pen, item, start);
                            }
                        }
                    }
                    let visible = transform.area(area.to_rect()).intersect(on_screen);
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
