//! Tiles, and the numbers that stand for them.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use crate::machine::gfx::{Bitmap, Image};
use crate::machine::limits::Ledger;
use crate::machine::value::Value;

/// The top bits of a cell mirror its tile, as in Tiled's files. The diagonal flip is done first.
pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const FLIP_DIAGONAL: u32 = 1 << 29;
/// The bits of a cell that are its tile's number.
pub const NUMBER: u32 = (1 << 28) - 1;

/// A block of a picture's pixels.
#[derive(Clone, Copy, PartialEq)]
pub struct Part {
    pub x: u32,
    pub y: u32,
    pub w: u32,
    pub h: u32,
}

impl Part {
    pub fn whole(image: &Image) -> Part {
        Part { x: 0, y: 0, w: image.size().0, h: image.size().1 }
    }
}

/// `part` of `picture` as an image of its own, mirrored by the flip bits of `flips`. Outside the picture it is transparent.
pub fn cut(picture: &Image, part: Part, flips: u32, ledger: &Ledger) -> Result<Image, String> {
    if flips == 0 && part == Part::whole(picture) {
        return Ok(picture.clone());
    }
    let is_diagonal = flips & FLIP_DIAGONAL != 0;
    let (width, height) = if is_diagonal { (part.h, part.w) } else { (part.w, part.h) };
    let (lease, bitmap) = (Image::lease(width, height, ledger)?, picture.bitmap());
    let pixel = |x: u32, y: u32| {
        let x = if flips & FLIP_X == 0 { x } else { width - 1 - x };
        let y = if flips & FLIP_Y == 0 { y } else { height - 1 - y };
        let (x, y) = if is_diagonal { (y, x) } else { (x, y) };
        let (x, y) = (part.x.saturating_add(x), part.y.saturating_add(y));
        let is_inside = x < bitmap.width() && y < bitmap.height();
        if is_inside { bitmap.pixels()[(y * bitmap.width() + x) as usize] } else { 0 }
    };
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| pixel(x, y));
    Ok(Image::new(Bitmap::from_pixels(width, height, pixels.collect()), lease))
}

pub struct Tile {
    pub picture: Image,
    pub part: Part,
    /// How far it is drawn from its place.
    pub offset: (f64, f64),
    /// Whether it is scaled to its cell.
    pub fills_cell: bool,
    /// Whether it keeps its proportions when it is scaled.
    pub keeps_shape: bool,
    /// The tiles that are shown in its place, each with the millisecond of the loop at which it ends.
    pub animation: Vec<(u32, u64)>,
    pub class: String,
    pub properties: Value,
    /// Each way of mirroring it, made when it is first drawn, so that every tile is then a plain copy.
    images: [OnceCell<Image>; 8],
}

impl Tile {
    pub fn new(picture: &Image, part: Part) -> Tile {
        Tile {
            picture: picture.clone(),
            part,
            offset: (0.0, 0.0),
            fills_cell: false,
            keeps_shape: false,
            animation: Vec::new(),
            class: String::new(),
            properties: Value::EMPTY,
            images: Default::default(),
        }
    }

    /// Its pixels, mirrored as `cell` says.
    #[inline]
    pub fn image(&self, cell: u32, ledger: &Ledger) -> Result<&Image, String> {
        let slot = &self.images[(cell >> 29) as usize];
        match slot.get() {
            Some(image) => Ok(image),
            None => cut(&self.picture, self.part, cell & !NUMBER, ledger).map(|image| slot.get_or_init(|| image)),
        }
    }
}

/// Tiles by number.
#[derive(Default)]
pub struct Tiles {
    by_number: FxHashMap<u32, Tile>,
    reach: f64,
}

impl Tiles {
    pub fn insert(&mut self, number: u32, tile: Tile) {
        let side = f64::from(tile.part.w.max(tile.part.h));
        self.reach = self.reach.max(side + tile.offset.0.abs().max(tile.offset.1.abs()));
        self.by_number.insert(number, tile);
    }

    #[inline]
    pub fn get(&self, number: u32) -> Option<&Tile> {
        self.by_number.get(&number)
    }

    pub fn count(&self) -> usize {
        self.by_number.len()
    }

    /// The tile to draw for `number` at a time, which for an animated one is another.
    #[inline]
    pub fn shown(&self, number: u32, time_ms: u64) -> Option<&Tile> {
        let tile = self.get(number)?;
        let Some(&(_, loop_ms @ 1..)) = tile.animation.last() else { return Some(tile) };
        self.get(tile.animation[tile.animation.partition_point(|&(_, end_ms)| end_ms <= time_ms % loop_ms)].0)
    }

    /// No tile is drawn farther than this from its cell.
    pub fn reach(&self) -> f64 {
        self.reach
    }
}
