//! Pixel art written as text.

use rustc_hash::FxHashMap;

use super::{Bitmap, Color, Image, check_size};
use crate::machine::limits::Ledger;

/// The rows of art written as one long string: its lines, without indentation or the blank ones.
pub fn sprite_rows(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|row| !row.is_empty())
}

/// Makes an image with a pixel for each character. `.` and space are transparent unless `palette` names them.
pub fn parse_sprite(rows: &[impl AsRef<str>], palette: &[(char, Color)], ledger: &Ledger) -> Result<Image, String> {
    let first = rows.first().ok_or("a sprite needs at least one row")?;
    let (width, height) = check_size(first.as_ref().chars().count() as f64, rows.len() as f64)?;
    let lease = Image::lease(width, height, ledger)?;
    let blanks = [('.', Color::TRANSPARENT), (' ', Color::TRANSPARENT)];
    let palette: FxHashMap<_, _> =
        blanks.iter().chain(palette).map(|&(key, color)| (key, color.premultiplied())).collect();
    let mut pixels = Vec::with_capacity(width as usize * height as usize);
    for (row, number) in rows.iter().map(AsRef::as_ref).zip(1..) {
        let length = row.chars().count();
        if length != width as usize {
            return Err(format!("row {number} has {length} characters, but row 1 has {width} (pad with \".\")"));
        }
        for (key, column) in row.chars().zip(1..) {
            let missing = || format!("row {number}, column {column}: {:?} is not in the palette", key.to_string());
            pixels.push(*palette.get(&key).ok_or_else(missing)?);
        }
    }
    Ok(Image::new(Bitmap::from_pixels(width, height, pixels), lease))
}
