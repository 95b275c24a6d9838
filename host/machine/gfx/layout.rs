//! Breaks text into lines, and places each glyph along its line.

use std::ops::Range;

use super::font::Face;

const TAB_SPACES: f64 = 4.0;
/// Accents take no room, so without a bound any number of them could be drawn on one spot.
const STACKED_MARKS: usize = 8;

/// A glyph, `x` pixels from the start of its line.
#[derive(Clone, Copy)]
pub struct Placed {
    pub x: f64,
    pub glyph: u16,
    /// 0 for the face asked for, and 1 for the one that fills its gaps.
    pub face: u8,
}

pub struct Line {
    pub glyphs: Range<usize>,
    pub width: f64,
}

/// The last text that was laid out.
#[derive(Default)]
pub struct Layout {
    pub glyphs: Vec<Placed>,
    pub lines: Vec<Line>,
}

/// A place where a line may end: after `glyphs` glyphs and `width` pixels, with the next starting `resume` along.
#[derive(Clone, Copy)]
struct Break {
    glyphs: usize,
    width: f64,
    resume: f64,
}

impl Layout {
    /// Lays `text` out at `size`, wrapping lines that would be wider than `limit`.
    pub fn set(&mut self, text: &str, faces: [&Face; 2], size: f64, limit: f64) {
        self.glyphs.clear();
        self.lines.clear();
        for paragraph in text.split('\n') {
            self.add_paragraph(paragraph, faces, size, limit);
        }
    }

    fn add_paragraph(&mut self, text: &str, faces: [&Face; 2], size: f64, limit: f64) {
        let (mut start, mut pen, mut marks) = (self.glyphs.len(), 0.0, 0);
        // Where the last glyph ended, which is short of the pen after a space.
        let mut ink = 0.0;
        let (mut previous, mut last_break) = (None, None);
        for character in text.chars().filter(|&character| character == '\t' || !character.is_control()) {
            if character == ' ' || character == '\t' {
                let space = faces[0].glyph(' ').1 * size;
                let stop = (space * TAB_SPACES).max(1.0);
                pen = if character == ' ' { pen + space } else { ((pen / stop + 1e-6).floor() + 1.0) * stop };
                last_break =
                    (self.glyphs.len() > start).then_some(Break { glyphs: self.glyphs.len(), width: ink, resume: pen });
                previous = None;
                continue;
            }
            let (face, (glyph, advance)) = match faces[0].glyph(character) {
                (0, _) => (1, faces[1].glyph(character)),
                found => (0, found),
            };
            marks = if advance == 0.0 { marks + 1 } else { 0 };
            if marks > STACKED_MARKS {
                continue;
            }
            pen += previous.filter(|_| face == 0).map_or(0.0, |left| faces[0].kerning(left, character) * size);
            // A word that is too long for a line of its own goes round twice, and is cut the second time.
            while pen + advance * size > limit && advance > 0.0 && self.glyphs.len() > start {
                let cut = last_break.take().unwrap_or(Break { glyphs: self.glyphs.len(), width: ink, resume: pen });
                self.lines.push(Line { glyphs: start..cut.glyphs, width: cut.width });
                self.glyphs[cut.glyphs..].iter_mut().for_each(|placed| placed.x -= cut.resume);
                (start, pen, ink) = (cut.glyphs, pen - cut.resume, ink - cut.resume);
            }
            self.glyphs.push(Placed { x: pen, glyph, face });
            pen += advance * size;
            ink = pen;
            if matches!(character, '-' | '\u{2013}' | '\u{2014}') && previous.is_some_and(char::is_alphabetic) {
                last_break = Some(Break { glyphs: self.glyphs.len(), width: pen, resume: pen });
            }
            previous = (face == 0).then_some(character);
        }
        self.lines.push(Line { glyphs: start..self.glyphs.len(), width: if pen > limit { ink } else { pen } });
    }
}
