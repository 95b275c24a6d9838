//! Golden pictures: comparing the screen with one, and showing how they differ.

use std::fs;
use std::path::Path;

use crate::cart::picture::{decode_png, encode_png};
use crate::machine::gfx::Bitmap;

const ACTUAL: &str = "actual.png";
const DIFFERENCE: &str = "diff.png";

pub(super) fn compare(screen: &Bitmap, file: &Path) -> Result<(), String> {
    let (actual_file, difference_file) = (file.with_extension(ACTUAL), file.with_extension(DIFFERENCE));
    let problem = match read(file) {
        Err(problem) => problem,
        Ok(golden) if is_same(screen, &golden) => {
            remove_leftovers(file);
            return Ok(());
        }
        Ok(golden) if size(&golden) != size(screen) => {
            let ((width, height), (golden_width, golden_height)) = (size(screen), size(&golden));
            format!("the screen is {width} x {height}, but {} is {golden_width} x {golden_height}", file.display())
        }
        Ok(golden) => {
            let (picture, summary) = difference(screen, &golden);
            super::write_file(&difference_file, &encode_png(&picture))?;
            format!(
                "the screen differs from {} in {summary}\ndifference: {}",
                file.display(),
                difference_file.display()
            )
        }
    };
    super::write_file(&actual_file, &encode_png(screen))?;
    Err(format!("{problem}\n    actual: {}\nIf that is right, run `hotcart test --update`.", actual_file.display()))
}

pub(super) fn update(screen: &Bitmap, file: &Path) -> Result<bool, String> {
    remove_leftovers(file);
    if read(file).is_ok_and(|golden| is_same(screen, &golden)) {
        return Ok(false);
    }
    super::write_file(file, &encode_png(screen)).map(|()| true)
}

fn remove_leftovers(file: &Path) {
    for ending in [ACTUAL, DIFFERENCE] {
        // They are seldom there.
        let _ = fs::remove_file(file.with_extension(ending));
    }
}

fn read(file: &Path) -> Result<Bitmap, String> {
    if !file.exists() {
        return Err(format!("there is no golden picture {}", file.display()));
    }
    let bytes = fs::read(file).map_err(|error| format!("cannot read {}: {error}", file.display()))?;
    decode_png(&bytes).map_err(|error| format!("{} is damaged: {error}", file.display()))
}

fn size(picture: &Bitmap) -> (u32, u32) {
    (picture.width(), picture.height())
}

fn is_same(screen: &Bitmap, golden: &Bitmap) -> bool {
    size(golden) == size(screen) && golden.pixels() == screen.pixels()
}

/// The golden picture greyed out, with the pixels that differ in magenta; and how many those are, and where.
fn difference(screen: &Bitmap, golden: &Bitmap) -> (Bitmap, String) {
    const MAGENTA: u32 = 0xffff00ff;
    let (mut count, mut first, mut last) = (0, (u32::MAX, u32::MAX), (0, 0));
    let mark = |(index, (&expected, &actual)): (u32, (&u32, &u32))| {
        if expected == actual {
            let grey = expected.to_be_bytes()[1..].iter().map(|channel| channel / 8).sum();
            return u32::from_be_bytes([u8::MAX, grey, grey, grey]);
        }
        let (x, y) = (index % golden.width(), index / golden.width());
        (count, first, last) = (count + 1, (first.0.min(x), first.1.min(y)), (last.0.max(x), last.1.max(y)));
        MAGENTA
    };
    let marked = (0..).zip(golden.pixels().iter().zip(screen.pixels())).map(mark).collect();
    let pixels = if count == 1 { "pixel" } else { "pixels" };
    let summary = format!("{count} {pixels}, from {}, {} to {}, {}", first.0, first.1, last.0, last.1);
    (Bitmap::from_pixels(golden.width(), golden.height(), marked), summary)
}
