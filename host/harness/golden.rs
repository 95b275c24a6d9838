//! Golden pictures: comparing the screen with one, and showing how they differ.

use std::fs;
use std::path::Path;

use image::{Rgb, RgbImage};

use crate::cart::picture::encode_png;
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
        Ok(golden) if golden.dimensions() != size(screen) => {
            let ((width, height), (golden_width, golden_height)) = (size(screen), golden.dimensions());
            format!("the screen is {width} x {height}, but {} is {golden_width} x {golden_height}", file.display())
        }
        Ok(golden) => {
            let (picture, summary) = difference(screen, &golden);
            picture.save(&difference_file).map_err(|error| format!("{}: {error}", difference_file.display()))?;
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

fn read(file: &Path) -> Result<RgbImage, String> {
    if !file.exists() {
        return Err(format!("there is no golden picture {}", file.display()));
    }
    let bytes = fs::read(file).map_err(|error| format!("cannot read {}: {error}", file.display()))?;
    let picture = image::load_from_memory(&bytes).map_err(|error| format!("{} is damaged: {error}", file.display()))?;
    Ok(picture.into_rgb8())
}

fn size(screen: &Bitmap) -> (u32, u32) {
    (screen.width() as _, screen.height() as _)
}

fn channels(pixel: u32) -> [u8; 3] {
    [(pixel >> 16) as u8, (pixel >> 8) as u8, pixel as u8]
}

fn is_same(screen: &Bitmap, golden: &RgbImage) -> bool {
    let expected = golden.as_raw().as_chunks::<3>().0;
    golden.dimensions() == size(screen)
        && screen.pixels().iter().zip(expected).all(|(got, want)| channels(*got) == *want)
}

/// The golden picture greyed out, with the pixels that differ in magenta; and how many those are, and where.
fn difference(screen: &Bitmap, golden: &RgbImage) -> (RgbImage, String) {
    let mut picture = golden.clone();
    let (mut count, mut first, mut last) = (0, (u32::MAX, u32::MAX), (0, 0));
    for ((x, y, pixel), actual) in picture.enumerate_pixels_mut().zip(screen.pixels()) {
        if pixel.0 == channels(*actual) {
            *pixel = Rgb([pixel.0.iter().map(|channel| channel / 8).sum(); 3]);
        } else {
            *pixel = Rgb([255, 0, 255]);
            (count, first, last) = (count + 1, (first.0.min(x), first.1.min(y)), (last.0.max(x), last.1.max(y)));
        }
    }
    let pixels = if count == 1 { "pixel" } else { "pixels" };
    (picture, format!("{count} {pixels}, from {}, {} to {}, {}", first.0, first.1, last.0, last.1))
}
