//! Turns a paragraph into glyphs, in the order of its text.
//!
//! It is cut into runs: the parts of a word that have one face, script and direction. A run goes through the shaper,
//! whose results are kept, unless its face is built in and its characters need only a glyph each and kerning.

use std::ops::Range;

use harfrust::unicode::{combining_class, compose, script};
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShapePlanKey, ShaperFont};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_linebreak::{BreakClass, break_property};

use super::face::{Curves, Face};
use super::mask::{MaskCache, Weighed};

const SOFT_HYPHEN: char = '\u{ad}';

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Ink,
    Space,
    Tab,
    /// Shows only if the line is broken at it.
    SoftHyphen,
}

/// A glyph, or a gap. Lengths are in pixels.
#[derive(Clone, Copy)]
pub struct Item {
    /// Where its pen is on its line, once that is known.
    pub x: f64,
    /// How far it moves the pen before it is drawn, and after.
    pub kerning: f64,
    pub advance: f64,
    /// From its pen to where it is drawn.
    pub offset: (f32, f32),
    /// Where its characters start in the paragraph.
    pub byte: u32,
    pub glyph: u16,
    /// 0 for the face asked for, and 1 for the one that fills its gaps.
    pub face: u8,
    pub role: Role,
}

/// The face asked for and the one that fills its gaps, at one size.
#[derive(Clone, Copy)]
pub struct SizedFaces<'a> {
    pub faces: [&'a Face; 2],
    pub size: f64,
    /// Whether the first is a pixel font whose pixels are whole ones at this size.
    pub is_on_grid: bool,
}

impl<'a> SizedFaces<'a> {
    pub fn new(faces: [&'a Face; 2], size: f64) -> Self {
        Self { faces, size, is_on_grid: faces[0].is_on_grid(size) }
    }

    /// A font's units cannot hold a pixel exactly, and the errors would add up along a line.
    #[inline]
    fn pixels(&self, face: u8, ems: f64) -> f64 {
        if self.is_on_grid && face == 0 { (ems * self.size).round() } else { ems * self.size }
    }

    /// The face for a character that comes after `before`, which is in that face.
    fn face_for(&self, character: char, before: Option<(char, u8)>) -> u8 {
        let has = |face: u8, character| self.faces[usize::from(face)].glyph(character).0 != 0;
        if let Some((base, face)) = before.filter(|_| attaches(character)) {
            let composed = compose(base.into(), character.into()).and_then(char::from_u32);
            let is_accent = combining_class(character.into()) != 0;
            let can_draw = !is_accent || has(face, character) || composed.is_some_and(|letter| has(face, letter));
            if can_draw && self.faces[usize::from(face)].curves().is_some() {
                return face;
            }
        }
        u8::from(!has(0, character))
    }
}

/// A glyph as the shaper gives it, in the font's units.
struct Shaped {
    glyph: u16,
    byte: u32,
    advance: i32,
    offset: (i32, i32),
}

impl Weighed for Vec<Shaped> {
    fn weight_bytes(&self) -> usize {
        self.capacity() * size_of::<Shaped>()
    }
}

struct Run {
    bytes: Range<usize>,
    face: u8,
    script: Option<Script>,
    level: Level,
}

#[derive(Default)]
pub struct Shaper {
    buffer: Buffer,
    /// By face, direction and a hash of the text.
    runs: MaskCache<(u64, bool, u128), Vec<Shaped>>,
}

impl Shaper {
    /// Adds the paragraph's items. If any of it runs right to left, returns the level of each of its bytes.
    pub fn add(&mut self, text: &str, faces: &SizedFaces, items: &mut Vec<Item>) -> Option<Vec<Level>> {
        let is_plain = text.is_ascii() || !text.chars().any(needs_shaping);
        if is_plain && faces.faces[0].is_built_in {
            add_plain(text, 0, faces, items);
            return None;
        }
        let levels =
            (!is_plain && text.chars().any(is_right_to_left)).then(|| ParagraphBidiInfo::new(text, None).levels);
        let (mut run, mut before) = (None::<Run>, None);
        for (byte, character) in text.char_indices() {
            let end = byte + character.len_utf8();
            if character == ' ' || character == SOFT_HYPHEN || character.is_control() {
                self.add_run(text, run.take(), faces, items);
                add_plain(&text[byte..end], byte, faces, items);
                before = None;
                continue;
            }
            let (face, level) =
                (faces.face_for(character, before), levels.as_ref().map_or(Level::ltr(), |all| all[byte]));
            let script = Some(script(character.into()));
            let script = script.filter(|script| ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(script));
            match &mut run {
                Some(run)
                    if (run.face, run.level) == (face, level) && run.script.or(script) == script.or(run.script) =>
                {
                    (run.bytes.end, run.script) = (end, run.script.or(script));
                }
                _ => self.add_run(text, run.replace(Run { bytes: byte..end, face, script, level }), faces, items),
            }
            before = Some((character, face));
        }
        self.add_run(text, run, faces, items);
        levels
    }

    fn add_run(&mut self, paragraph: &str, run: Option<Run>, faces: &SizedFaces, items: &mut Vec<Item>) {
        let Some(run) = run else { return };
        let (text, face) = (&paragraph[run.bytes.clone()], faces.faces[usize::from(run.face)]);
        let is_plain = face.is_built_in && run.level.is_ltr() && !text.chars().any(needs_shaping);
        let Some(font) = face.curves().filter(|_| !is_plain) else {
            return add_plain(text, run.bytes.start, faces, items);
        };
        let key = (face.id, run.level.is_rtl(), xxhash_rust::xxh3::xxh3_128(text.as_bytes()));
        let pixels = |units: i32| faces.pixels(run.face, f64::from(units) * face.unit);
        items.extend(self.runs.get(key, || shape(font, text, &run, &mut self.buffer)).iter().map(|shaped| Item {
            x: 0.0,
            kerning: 0.0,
            advance: pixels(shaped.advance),
            offset: (pixels(shaped.offset.0) as f32, -pixels(shaped.offset.1) as f32),
            byte: run.bytes.start as u32 + shaped.byte,
            glyph: shaped.glyph,
            face: run.face,
            role: Role::Ink,
        }));
    }
}

/// Adds one item for each character of `text`, which is at `start` in its paragraph.
#[inline]
fn add_plain(text: &str, start: usize, sized: &SizedFaces, items: &mut Vec<Item>) {
    let (faces, mut before) = (sized.faces, None);
    for (byte, character) in text.char_indices() {
        let (role, drawn) = match character {
            '!'..='~' => (Role::Ink, character),
            ' ' => (Role::Space, ' '),
            '\t' => (Role::Tab, ' '),
            SOFT_HYPHEN => (Role::SoftHyphen, '-'),
            _ if character.is_control() => continue,
            _ => (Role::Ink, character),
        };
        let (face, (glyph, advance)) = match faces[0].glyph(drawn) {
            (0, _) if drawn != ' ' => (1, faces[1].glyph(drawn)),
            found => (0, found),
        };
        let own = (face == 0 && role == Role::Ink).then_some(character);
        let kerning = before.zip(own).map_or(0.0, |(left, right)| faces[0].kerning(left, right) * sized.size);
        let (advance, byte) = (sized.pixels(face, advance), (start + byte) as u32);
        items.push(Item { x: 0.0, kerning, advance, offset: (0.0, 0.0), byte, glyph, face, role });
        before = own;
    }
}

fn shape(font: &Curves, text: &str, run: &Run, buffer: &mut Buffer) -> Vec<Shaped> {
    let direction = if run.level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight };
    let mut plans = font.plans.borrow_mut();
    let key = ShapePlanKey::new(&font.shaper, run.script, direction).features(&font.features);
    let plan = plans.iter().position(|plan| key.matches(plan)).unwrap_or_else(|| {
        plans.push(ShapePlan::new(&font.shaper, direction, run.script, None, &font.features));
        plans.len() - 1
    });
    buffer.reset();
    buffer.push_str(text);
    buffer.set_direction(direction);
    buffer.set_script(run.script);
    let options = ShapeOptions::new().features(&font.features).plan(Some(&plans[plan]));
    // The shaper gives up on a font whose rules multiply glyphs without end.
    if harfrust::shape(&ShaperFont::new(&font.shaper), buffer, options).is_err() {
        return Vec::new();
    }
    if run.level.is_rtl() {
        buffer.reverse();
    }
    let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
    let shaped = glyphs.map(|(info, at)| Shaped {
        glyph: info.glyph_id as u16,
        byte: info.cluster,
        advance: at.x_advance,
        offset: (at.x_offset, at.y_offset),
    });
    shaped.collect()
}

/// Whether it is a mark, or an invisible character that steers those around it.
fn attaches(character: char) -> bool {
    use BreakClass::{CombiningMark, WordJoiner, ZeroWidthJoiner, ZeroWidthSpace};
    matches!(break_property(character.into()), CombiningMark | WordJoiner | ZeroWidthJoiner | ZeroWidthSpace)
}

fn is_right_to_left(character: char) -> bool {
    use BidiClass::{AL, AN, R, RLE, RLI, RLO};
    character >= '\u{590}' && matches!(bidi_class(character), R | AL | AN | RLE | RLI | RLO)
}

fn needs_shaping(character: char) -> bool {
    character >= '\u{300}'
        && (attaches(character)
            || is_right_to_left(character)
            || break_property(character.into()) == BreakClass::ComplexContext)
}
