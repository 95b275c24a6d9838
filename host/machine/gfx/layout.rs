//! Breaks text into lines, and places each glyph along its line.

use std::ops::Range;

use unicode_bidi::{Level, ParagraphBidiInfo};

use super::shaping::{Item, Role, Shaper, SizedFaces};

const TAB_SPACES: f64 = 4.0;
/// Accents take no room, so without a bound any number of them could be drawn on one spot.
const STACKED_MARKS: usize = 8;

pub struct Line {
    pub items: Range<usize>,
    pub width: f64,
}

/// The last text that was laid out.
#[derive(Default)]
pub struct Layout {
    pub items: Vec<Item>,
    pub lines: Vec<Line>,
    /// For each byte of the paragraph being wrapped.
    chances: Vec<Chance>,
    shaper: Shaper,
}

/// Whether a line may end before a character that does not follow a space.
#[derive(Clone, Copy, PartialEq)]
enum Chance {
    None,
    /// Only if the word is too long for a line of its own.
    Spare,
    Good,
}

/// A place where a line may end: before item `end` and after `width` pixels. The next starts with item `next`, which
/// is `resume` along.
#[derive(Clone, Copy)]
struct Break {
    end: usize,
    next: usize,
    width: f64,
    resume: f64,
}

impl Break {
    /// The same place on the line that follows `cut`, if it is on that line.
    fn after(self, cut: Break) -> Option<Break> {
        (self.end > cut.next).then_some(Break {
            width: self.width - cut.resume,
            resume: self.resume - cut.resume,
            ..self
        })
    }
}

impl Layout {
    /// Lays `text` out, wrapping lines that would be wider than `limit`.
    pub fn set(&mut self, text: &str, faces: &SizedFaces, limit: f64) {
        self.items.clear();
        self.lines.clear();
        for paragraph in text.split('\n') {
            if paragraph.is_ascii() {
                self.add_paragraph(paragraph, faces, limit);
            } else {
                paragraph.split(['\u{2028}', '\u{2029}']).for_each(|part| self.add_paragraph(part, faces, limit));
            }
        }
    }

    fn add_paragraph(&mut self, text: &str, faces: &SizedFaces, limit: f64) {
        let (first, first_line) = (self.items.len(), self.lines.len());
        let levels = self.shaper.add(text, faces, &mut self.items);
        let width = self.items[first..].iter_mut().fold(0.0, place);
        if width > limit {
            self.find_chances(text);
            self.wrap(first, limit);
        } else {
            self.lines.push(Line { items: first..self.items.len(), width });
        }
        if let Some(levels) = levels {
            self.lines[first_line..].iter().for_each(|line| reorder(&mut self.items[line.items.clone()], &levels));
        }
        if !text.is_ascii() {
            let mut marks = 0;
            for item in &mut self.items[first..] {
                marks = if item.advance == 0.0 { marks + 1 } else { 0 };
                item.role = if marks > STACKED_MARKS { Role::Space } else { item.role };
            }
        }
    }

    /// Unicode's rules, but a word in a European alphabet is kept whole where it can be, except after a hyphen.
    fn find_chances(&mut self, text: &str) {
        let is_european = |letter| matches!(letter, '\0'..'\u{590}' | '\u{1e00}'..'\u{2000}' | '\u{2011}'..'\u{2c00}');
        self.chances.clear();
        self.chances.resize(text.len() + 1, Chance::None);
        for (byte, _) in unicode_linebreak::linebreaks(text) {
            let mut neighbours = text[..byte].chars().next_back().into_iter().chain(text[byte..].chars().next());
            self.chances[byte] = if neighbours.all(is_european) { Chance::Spare } else { Chance::Good };
        }
        for (byte, hyphen) in text.match_indices(['-', '\u{2013}', '\u{2014}']) {
            if text[..byte].ends_with(char::is_alphabetic) {
                self.chances[byte + hyphen.len()] = Chance::Good;
            }
        }
    }

    /// Makes lines of the items from `first` on.
    fn wrap(&mut self, first: usize, limit: f64) {
        // The last glyph ended before item `ink_end`, at `ink`, which is short of the pen after a space.
        let (mut start, mut pen, mut ink, mut ink_end) = (first, 0.0, 0.0, first);
        let (mut good, mut spare, mut before_cluster) = (None, None::<Break>, None);
        for index in first..self.items.len() {
            let item = self.items[index];
            let here = |end, width, resume| Break { end, next: index, width, resume };
            if item.role != Role::Ink {
                pen = place(pen, &mut self.items[index]);
                let hyphenated = pen + item.advance;
                if ink_end > start && item.role != Role::SoftHyphen {
                    (good, spare) = (Some(Break { next: index + 1, ..here(ink_end, ink, pen) }), None);
                } else if ink_end > start && ink_end == index && hyphenated <= limit {
                    (good, spare) = (Some(Break { next: index + 1, ..here(index + 1, hyphenated, pen) }), None);
                }
                continue;
            }
            let starts_cluster = index > start && self.items[index - 1].byte != item.byte;
            match self.chances[item.byte as usize] {
                Chance::Good if starts_cluster && ink_end == index => {
                    (good, spare) = (Some(here(index, ink, pen)), None)
                }
                Chance::Spare if starts_cluster && ink_end == index => spare = Some(here(index, ink, pen)),
                _ => {}
            }
            pen += item.kerning;
            if starts_cluster {
                before_cluster = (ink_end > start).then_some(here(ink_end, ink, pen));
            }
            // A word that is too long for a line of its own goes round again, and is cut.
            while pen + item.advance > limit && item.advance > 0.0 {
                let Some(cut) = good.take().or(spare).or(before_cluster) else { break };
                self.items[cut.end - 1].role = Role::Ink;
                self.lines.push(Line { items: start..cut.end, width: cut.width });
                self.items[cut.next..index].iter_mut().for_each(|item| item.x -= cut.resume);
                [spare, before_cluster] = [spare, before_cluster].map(|later| later?.after(cut));
                (start, pen, ink) = (cut.next, pen - cut.resume, ink - cut.resume);
            }
            self.items[index].x = pen;
            pen += item.advance;
            (ink, ink_end) = (pen, index + 1);
        }
        let (end, width) = if pen > limit { (ink_end.max(start), ink) } else { (self.items.len(), pen) };
        self.lines.push(Line { items: start..end, width });
    }
}

/// Puts an item at `pen`, and returns where the pen goes.
#[inline]
fn place(pen: f64, item: &mut Item) -> f64 {
    item.x = pen + item.kerning;
    match item.role {
        Role::Ink | Role::Space => item.x + item.advance,
        Role::SoftHyphen => pen,
        Role::Tab => {
            let stop = (item.advance * TAB_SPACES).max(1.0);
            ((pen / stop + 1e-6).floor() + 1.0) * stop
        }
    }
}

/// Moves the items of a line to where they are seen, by the `levels` of their paragraph's bytes.
fn reorder(items: &mut [Item], levels: &[Level]) {
    let levels: Vec<_> = items.iter().map(|item| levels[item.byte as usize]).collect();
    let mut pen = 0.0;
    for index in ParagraphBidiInfo::reorder_visual(&levels) {
        let mut item = items[index];
        // A tab keeps the room that it had, so that the line keeps its width.
        let room = place(item.x - item.kerning, &mut item) - (item.x - item.kerning);
        items[index].x = pen + item.kerning;
        pen += room;
    }
}
