//! Pitches as MIDI note numbers, in which a semitone is 1 and 69 is 440 Hz. Glides are even on this scale.

/// The note at 440 Hz.
pub const A4: f32 = 69.0;

/// The number of a note written like `c4`, `F#3` or `bb5`.
pub fn parse_note(text: &str) -> Option<u8> {
    let (letter, shift, octave) = match *text.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone = b"c d ef g a b".iter().position(|&name| name != b' ' && name == letter.to_ascii_lowercase())?;
    let octave = char::from(octave).to_digit(10)? as u8;
    (12 * (octave + 1) + semitone as u8).checked_add_signed(shift)
}

pub fn note_at(hertz: f64) -> f32 {
    A4 + 12.0 * libm::log2(hertz / 440.0) as f32
}

pub fn hertz_of(note: f32) -> f32 {
    440.0 * libm::exp2f((note - A4) / 12.0)
}

/// The point a share `along` of the way through `notes`, which are evenly spaced and not empty.
pub fn glide(notes: &[f32], along: f32) -> f32 {
    let last = notes.len() - 1;
    let place = along.min(1.0) * last as f32;
    let before = place as usize;
    notes[before] + (notes[last.min(before + 1)] - notes[before]) * (place - before as f32)
}
