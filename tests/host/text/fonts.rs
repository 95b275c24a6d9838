//! Small TrueType fonts, each of whose glyphs is one box.

/// A glyph's character, advance, and the width and height of its box.
pub type Glyph = (char, i32, i32, i32);

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_be_bytes()).collect()
}

fn longs(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u32).to_be_bytes()).collect()
}

/// A font of `glyphs`, in order of character and numbered from 1, whose lines are one and a quarter ems.
pub fn font(em: i32, glyphs: &[Glyph], more_tables: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let count = glyphs.len() as i32 + 1;
    let (mut outlines, mut starts, mut metrics, mut groups) = (Vec::new(), vec![0, 0], words(&[em / 2, 0]), Vec::new());
    for (&(character, advance, w, h), number) in glyphs.iter().zip(1..) {
        if w > 0 {
            outlines.extend(words(&[1, 0, 0, w, h, 3, 0, 0x0101, 0x0101, 0, 0, w, 0, 0, h, 0, -h]));
        }
        starts.push(outlines.len());
        metrics.extend(words(&[advance, 0]));
        groups.extend(longs(&[character as usize, character as usize, number]));
    }
    let characters = [words(&[0, 1, 3, 10, 0, 12, 12, 0]), longs(&[16 + groups.len(), 0, glyphs.len()]), groups];
    let head = [words(&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, em]), vec![0; 16], words(&[0, 0, em, em, 0, 8, 2, 1, 0])];
    let mut tables = vec![
        (b"cmap", characters.concat()),
        (b"glyf", outlines),
        (b"head", head.concat()),
        (b"hhea", [words(&[1, 0, em, -em / 4]), vec![0; 26], words(&[count])].concat()),
        (b"hmtx", metrics),
        (b"loca", longs(&starts)),
        (b"maxp", [words(&[1, 0, count, 4, 1]), vec![0; 22]].concat()),
    ];
    tables.extend_from_slice(more_tables);
    tables.sort();
    let (mut directory, mut contents) = (words(&[1, 0, tables.len() as i32, 0, 0, 0]), Vec::new());
    for (tag, bytes) in &tables {
        directory.extend([tag.to_vec(), longs(&[0, 12 + 16 * tables.len() + contents.len(), bytes.len()])].concat());
        contents.extend(bytes);
        contents.resize(contents.len().next_multiple_of(4), 0);
    }
    [directory, contents].concat()
}

/// A `GPOS` table that changes the advance of glyph `left` when `right` follows it.
pub fn kerning(left: i32, right: i32, change: i32) -> (&'static [u8; 4], Vec<u8>) {
    let scripts = [words(&[1]), b"DFLT".into(), words(&[8, 4, 0, 0, -1, 1, 0])];
    let features = [words(&[1]), b"kern".into(), words(&[8, 0, 1, 0])];
    let lookups = words(&[1, 4, 2, 0, 1, 8, 1, 12, 4, 0, 1, 18, 1, 1, left, 1, right, change]);
    (b"GPOS", [words(&[1, 0, 10, 30, 44]), scripts.concat(), features.concat(), lookups].concat())
}

/// The tables that give a font of one glyph a weight from 100, its default, to 900, where it is `wider`.
pub fn weights(wider: i32) -> [(&'static [u8; 4], Vec<u8>); 2] {
    let axes = [words(&[1, 0, 16, 2, 1, 20, 0, 8]), b"wght".into(), words(&[100, 0, 100, 0, 900, 0, 0, 256])];
    // All four corners and four phantom points: eight words across, and eight zeros down.
    let deltas = [vec![0, 0x47], words(&[0, 0, wider, wider, 0, wider, 0, 0]), vec![0x87, 0]].concat();
    let glyph = [words(&[1, 10, deltas.len() as i32, 0xa000, 0x4000]), deltas].concat();
    [
        (b"fvar", axes.concat()),
        (b"gvar", [words(&[1, 0, 1, 0, 0, 32, 2, 1, 0, 32]), longs(&[0, 0, glyph.len()]), glyph].concat()),
    ]
}
