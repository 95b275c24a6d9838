//! The built-in font `"pixel"`, whose glyphs are drawn in `pixel_font.txt`.
//!
//! That file has blocks of a line of characters, and then their pictures side by side: seven rows above the baseline
//! and two below. A letter with an accent is put together from the two, and a capital loses its second row to make room.

use rustc_hash::FxHashMap;

/// The size at which one of its pixels is one of the screen's.
pub const EM_PIXELS: f64 = 8.0;
/// The rows of a line.
pub const ROWS: usize = 11;
/// The rows of a line that are above the baseline.
pub const ASCENT: usize = 9;
const SPACE_PIXELS: u8 = 4;

/// Each accent's two rows, the letters that have it, and those letters without it.
const ACCENTS: [([&str; 2], &str, &str); 10] = [
    (["#..", ".#."], "ÀÈÌÒÙàèìòù", "AEIOUaeıou"),
    (["..#", ".#."], "ÁÉÍÓÚÝĆŃŚŹáéíóúýćńśź", "AEIOUYCNSZaeıouycnsz"),
    ([".#.", "#.#"], "ÂÊÎÔÛâêîôû", "AEIOUaeıou"),
    ([".##.#", "#..#."], "ÃÑÕãñõ", "ANOano"),
    (["...", "#.#"], "ÄËÏÖÜŸäëïöüÿ", "AEIOUYaeıouy"),
    (["#.#", ".#."], "ČĎĚŇŘŠŤŽčěňřšž", "CDENRSTZcenrsz"),
    (["...", ".#."], "İŻż", "IZz"),
    ([".#..#", "#..#."], "ŐŰőű", "OUou"),
    (["#...#", ".###."], "ĂĞăğ", "AGag"),
    (["###", "###"], "Ůů", "Uu"),
];

/// One picture. Bit `x` of a row is its pixel `x`.
#[derive(Clone, Copy, Default)]
pub struct Glyph {
    pub rows: [u16; ROWS],
    /// How far it moves the pen, which includes a gap of one pixel.
    pub advance: u8,
}

pub struct PixelFont {
    /// The first is blank, and stands for the characters that the font lacks.
    glyphs: Vec<Glyph>,
    numbers: FxHashMap<char, u16>,
}

impl PixelFont {
    pub fn new() -> Self {
        let mut font = Self { glyphs: vec![Glyph::default()], numbers: FxHashMap::default() };
        for space in [' ', '\u{a0}'] {
            font.add(space, Glyph { advance: SPACE_PIXELS, ..Glyph::default() });
        }
        let lines: Vec<_> = include_str!("pixel_font.txt").lines().filter(|line| !line.is_empty()).collect();
        for block in lines.chunks(ROWS - 1) {
            for (column, name) in block[0].split_whitespace().enumerate() {
                let mut glyph = Glyph::default();
                for (row, line) in glyph.rows[2..].iter_mut().zip(&block[1..]) {
                    let picture = line.split_whitespace().nth(column).expect("each row has every glyph");
                    (*row, glyph.advance) = (bits(picture), picture.len() as u8 + 1);
                }
                font.add(name.parse().expect("each glyph is named by one character"), glyph);
            }
        }
        for (accent, letters, bases) in ACCENTS {
            for (letter, base) in letters.chars().zip(bases.chars()) {
                font.add(letter, accented(*font.glyph(font.number(base)), accent, base.is_uppercase()));
            }
        }
        // A ring is too tall to stand clear of its letter.
        let mut ringed = accented(*font.glyph(font.number('A')), [".#.", "#.#"], true);
        ringed.rows[2] = ringed.rows[0];
        font.add('Å', ringed);
        font
    }

    fn add(&mut self, character: char, glyph: Glyph) {
        self.numbers.insert(character, self.glyphs.len() as u16);
        self.glyphs.push(glyph);
    }

    /// The number of a character's glyph, or 0.
    pub fn number(&self, character: char) -> u16 {
        self.numbers.get(&character).copied().unwrap_or(0)
    }

    pub fn glyph(&self, number: u16) -> &Glyph {
        &self.glyphs[usize::from(number)]
    }
}

fn bits(picture: &str) -> u16 {
    picture.bytes().rev().fold(0, |bits, pixel| bits << 1 | u16::from(pixel == b'#'))
}

fn accented(mut glyph: Glyph, accent: [&str; 2], is_capital: bool) -> Glyph {
    if is_capital {
        glyph.rows[3] = std::mem::take(&mut glyph.rows[2]);
    }
    let indent = (usize::from(glyph.advance) - accent[0].len()) / 2;
    glyph.rows[usize::from(!is_capital)..][..2].copy_from_slice(&accent.map(|row| bits(row) << indent));
    glyph
}
