//! The frames of an animation, and which of them shows at a time.

use super::{Part, Tile, Tiles, no_such};
use crate::machine::gfx::Image;

/// A time this near the end of a frame is in the next, so that three frames of 0.1 s are over at 0.3 s.
const ROUNDING_MS: f64 = 1e-6;

#[derive(Clone, Copy, Hash)]
pub enum Direction {
    Forward,
    Reverse,
    PingPong,
    PingPongReverse,
}

impl Direction {
    /// In the order that Aseprite numbers them, by the names that its JSON has.
    pub const ALL: [(&str, Direction); 4] = [
        ("forward", Direction::Forward),
        ("reverse", Direction::Reverse),
        ("pingpong", Direction::PingPong),
        ("pingpong_reverse", Direction::PingPongReverse),
    ];

    pub fn named(name: &str) -> Result<Direction, String> {
        let found = Direction::ALL.iter().find(|(known, _)| *known == name).map(|(_, direction)| *direction);
        found.ok_or_else(|| no_such("direction", name, Direction::ALL.iter().map(|(name, _)| *name)))
    }
}

/// A named run of frames, which count from 0.
#[derive(Clone, Hash)]
pub struct Tag {
    pub name: String,
    pub first: usize,
    pub last: usize,
    pub direction: Direction,
}

pub struct Sheet {
    /// The frames, numbered from 1, so that a map can use them.
    pub tiles: Tiles,
    pub tags: Vec<Tag>,
    /// When each frame starts, and then when the last ends.
    starts_ms: Vec<f64>,
    all: Tag,
}

impl Sheet {
    /// `frames` are images, each with its milliseconds.
    pub fn new(frames: Vec<(Image, f64)>, tags: Vec<Tag>) -> Result<Sheet, String> {
        let last = frames.len().checked_sub(1).ok_or("the file has no frames")?;
        if let Some(Tag { name, first, last: end, .. }) =
            tags.iter().find(|tag| tag.first > tag.last || tag.last > last)
        {
            return Err(format!("the tag {name:?} is frames {} to {}, and there are {}", first + 1, end + 1, last + 1));
        }
        let (mut tiles, mut starts_ms) = (Tiles::default(), vec![0.0]);
        for (index, (image, duration_ms)) in frames.iter().enumerate() {
            tiles.insert(index as u32 + 1, Tile::new(image, Part::whole(image)));
            starts_ms.push(starts_ms[index] + duration_ms);
        }
        Ok(Sheet {
            tiles,
            tags,
            starts_ms,
            all: Tag { name: String::new(), first: 0, last, direction: Direction::Forward },
        })
    }

    pub fn count(&self) -> usize {
        self.tiles.count()
    }

    /// The frame with this number, from 1.
    pub fn frame(&self, number: u32) -> Option<&Image> {
        self.tiles.get(number).map(|tile| &tile.picture)
    }

    pub fn frames(&self) -> impl Iterator<Item = (u32, &Image)> {
        (1..).map_while(|number| Some((number, self.frame(number)?)))
    }

    /// With no name, all the frames.
    pub fn tag(&self, name: Option<&str>) -> Result<&Tag, String> {
        let Some(name) = name else { return Ok(&self.all) };
        let found = self.tags.iter().find(|tag| tag.name == name);
        found.ok_or_else(|| no_such("tag", name, self.tags.iter().map(|tag| tag.name.as_str())))
    }

    /// The time of the way out, and of the way back, which leaves out both ends.
    fn passes_ms(&self, tag: &Tag) -> (f64, f64) {
        let comes_back = matches!(tag.direction, Direction::PingPong | Direction::PingPongReverse);
        let back = if comes_back { self.starts_ms[tag.last] - self.starts_ms[tag.first + 1] } else { 0.0 };
        (self.starts_ms[tag.last + 1] - self.starts_ms[tag.first], back.max(0.0))
    }

    /// The seconds of one loop.
    pub fn duration(&self, tag: &Tag) -> f64 {
        let (out, back) = self.passes_ms(tag);
        (out + back) / 1000.0
    }

    /// The number of the frame that shows at a time. Unless it `loops`, it stops at the last.
    pub fn at(&self, tag: &Tag, seconds: f64, loops: bool) -> u32 {
        let ((out, back), time) = (self.passes_ms(tag), seconds * 1000.0 + ROUNDING_MS);
        let time =
            if loops { time.rem_euclid(out + back) } else { time.max(ROUNDING_MS).min(out + back - ROUNDING_MS) };
        let starts_forward = matches!(tag.direction, Direction::Forward | Direction::PingPong);
        let place = match (starts_forward, time < out) {
            (true, true) => self.starts_ms[tag.first] + time,
            (true, false) => self.starts_ms[tag.last] - (time - out),
            (false, true) => self.starts_ms[tag.last + 1] - time,
            (false, false) => self.starts_ms[tag.first + 1] + (time - out),
        };
        self.starts_ms.partition_point(|&start| start <= place).clamp(tag.first + 1, tag.last + 1) as u32
    }
}
