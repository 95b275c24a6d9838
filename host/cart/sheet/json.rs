//! The JSON that Aseprite exports beside a sheet's picture.

use std::fmt;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{DEFAULT_MS, Frames};
use crate::cart::linked::{Linked, resolve};
use crate::cart::{File, data};
use crate::machine::gfx::Bitmap;
use crate::machine::tiles::{Direction, Tag};

#[derive(Deserialize)]
#[serde(expecting = "the JSON of an Aseprite sheet")]
struct Document {
    frames: FrameList,
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: String,
    #[serde(default)]
    frame_tags: Vec<FrameTag>,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: u16,
    to: u16,
    direction: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    frame: Part,
    #[serde(default)]
    rotated: bool,
    /// Where the part lies in the whole frame, if that was trimmed.
    sprite_source_size: Option<Part>,
    source_size: Option<Size>,
    duration: Option<f64>,
}

#[derive(Clone, Copy, Deserialize)]
struct Part {
    x: u16,
    y: u16,
    w: u16,
    h: u16,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    w: u16,
    h: u16,
}

/// An array, or a hash whose order matters.
struct FrameList(Vec<Frame>);

impl<'de> Deserialize<'de> for FrameList {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<FrameList, D::Error> {
        parser.deserialize_any(FrameList(Vec::new()))
    }
}

impl<'de> Visitor<'de> for FrameList {
    type Value = FrameList;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an array or a hash of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<FrameList, A::Error> {
        while let Some(frame) = list.next_element()? {
            self.0.push(frame);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<FrameList, A::Error> {
        let mut frames: Vec<(String, Frame)> = Vec::new();
        while let Some(entry) = hash.next_entry()? {
            frames.push(entry);
        }
        // Tools that sort a hash put "hero 10" before "hero 2", so names that differ only in a number go by that.
        if frames.windows(2).all(|pair| around_number(&pair[0].0).0 == around_number(&pair[1].0).0) {
            frames.sort_by_key(|(name, _)| around_number(name).1);
        }
        Ok(FrameList(frames.into_iter().map(|(_, frame)| frame).collect()))
    }
}

/// What is before and after a name's last number, and that number.
fn around_number(name: &str) -> ((&str, &str), Option<u64>) {
    let end = name.trim_end_matches(|letter: char| !letter.is_ascii_digit()).len();
    let before = name[..end].trim_end_matches(|letter: char| letter.is_ascii_digit());
    ((before, &name[end..]), name[before.len()..end].parse().ok())
}

pub fn frames(files: &mut Linked, path: &str, file: &File) -> Result<Frames, String> {
    // This holds the file to the limits on data, and explains a slip in it.
    data::json(file)?;
    let document = serde_json::from_str(&file.text()?).map_err(|error| {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
        format!("{}:{}: {message} (is it the JSON from Aseprite's Export Sprite Sheet?)", file.name, error.line())
    })?;
    cut_out(files, path, document).map_err(|problem| format!("{}: {problem}", file.name))
}

fn cut_out(files: &mut Linked, path: &str, Document { frames: list, meta }: Document) -> Result<Frames, String> {
    // Some versions write the picture's whole path on the artist's disk. It is then looked for beside the JSON.
    let file_name = meta.image.rsplit(['/', '\\']).next().unwrap_or_default();
    let is_absolute = crate::cart::path::is_absolute(&meta.image);
    let picture = files.picture(&resolve(path, if is_absolute { file_name } else { &meta.image })?)?;
    let (mut frames, bitmap) = (Frames::new(&files.ledger), picture.bitmap());
    for (frame, number) in list.0.iter().zip(1..) {
        let Part { x, y, w, h } = frame.frame;
        let (left, top) = frame.sprite_source_size.map_or((0, 0), |part| (part.x, part.y));
        let size = frame.source_size.unwrap_or(Size { w, h });
        let [x, y, w, h, left, top, width, height] = [x, y, w, h, left, top, size.w, size.h].map(usize::from);
        // Inner padding makes the part larger than the frame that it holds.
        let (width, height) = (width.max(left + w), height.max(top + h));
        let duration_ms = frame.duration.unwrap_or(DEFAULT_MS);
        if frame.rotated {
            return Err(format!("frame {number} is rotated, which is not supported; pack the sheet without rotation"));
        } else if x + w > bitmap.width() as usize || y + h > bitmap.height() as usize {
            return Err(format!("frame {number} lies outside {file_name}; export the sheet again"));
        } else if !(duration_ms > 0.0 && duration_ms < 1e9) {
            return Err(format!("frame {number} has a duration of {duration_ms} ms"));
        }
        frames.reserve(1, (width as u32, height as u32))?;
        let mut pixels = vec![0; width * height];
        for row in 0..h {
            let source = &bitmap.pixels()[(y + row) * bitmap.width() as usize + x..][..w];
            pixels[(top + row) * width + left..][..w].copy_from_slice(source);
        }
        frames.push(Bitmap::from_pixels(width as u32, height as u32, pixels), duration_ms)?;
    }
    for FrameTag { name, from, to, direction } in meta.frame_tags {
        let direction = Direction::named(direction.as_deref().unwrap_or("forward"))?;
        frames.tags.push(Tag { name, first: from.into(), last: to.into(), direction });
    }
    Ok(frames)
}
