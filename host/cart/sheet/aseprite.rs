//! Takes an Aseprite file apart. The pixels stay packed until `compose` wants them.
//!
//! The file is a header and then frames, and each frame is a list of chunks. Every number is little-endian.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::blend::{MODES, Rgba};
use crate::machine::limits::NESTING;
use crate::machine::tiles::{Direction, Tag};

pub struct Document<'a> {
    pub size: (u32, u32),
    /// 4 for RGBA, 2 for greyscale and 1 for indexed.
    pub pixel_bytes: usize,
    pub transparent_index: u8,
    /// Whether a group is blended as one picture, with its own opacity and mode.
    pub composes_groups: bool,
    /// From the bottom, with a group before what is in it.
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
}

pub struct Layer {
    pub name: String,
    pub is_visible: bool,
    pub is_background: bool,
    /// A picture to trace over, which is never exported.
    pub is_reference: bool,
    pub is_group: bool,
    /// How many groups it is in.
    pub depth: usize,
    pub mode: usize,
    pub opacity: u8,
    pub tileset: u32,
}

pub struct Frame<'a> {
    pub duration_ms: u16,
    pub palette: Rc<[Rgba; 256]>,
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub position: (i64, i64),
    pub opacity: u8,
    /// How many layers higher it is drawn than its own.
    pub z_index: i64,
    /// In pixels, or in tiles.
    pub size: (usize, usize),
    pub packing: Packing,
    pub data: &'a [u8],
}

#[derive(Clone, Copy)]
pub enum Packing {
    Raw,
    Zlib,
    /// The masks are of a tile's number, and of its flips in x, in y and on the diagonal.
    Tiles {
        masks: [u32; 4],
    },
}

pub struct Tileset<'a> {
    pub count: usize,
    pub size: (usize, usize),
    /// Nothing if the tiles are in another file.
    pub data: Option<&'a [u8]>,
}

pub fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

pub fn damaged(what: &str) -> String {
    format!("the Aseprite file is damaged: {what}")
}

/// What is left to read.
struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], String> {
        self.0.split_off(..count).ok_or_else(|| damaged("it is cut short"))
    }

    fn array<const COUNT: usize>(&mut self) -> Result<[u8; COUNT], String> {
        self.take(COUNT).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    fn byte(&mut self) -> Result<u8, String> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Result<u16, String> {
        self.array().map(u16::from_le_bytes)
    }

    fn short(&mut self) -> Result<i64, String> {
        self.array().map(i16::from_le_bytes).map(i64::from)
    }

    fn dword(&mut self) -> Result<u32, String> {
        self.array().map(u32::from_le_bytes)
    }

    fn size(&mut self) -> Result<(usize, usize), String> {
        Ok((self.word()?.into(), self.word()?.into()))
    }

    fn text(&mut self) -> Result<String, String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into())
    }

    /// A frame or a chunk, which starts with its own length.
    fn section(&mut self) -> Result<Input<'a>, String> {
        let length = self.dword()? as usize;
        self.take(length.saturating_sub(4)).map(Input)
    }
}

pub fn parse(bytes: &[u8]) -> Result<Document<'_>, String> {
    let mut input = Input(bytes);
    let mut header = Input(&input.take(128)?[6..]);
    let (frame_count, size) = (header.word()?, (header.word()?.into(), header.word()?.into()));
    let (depth, flags, speed_ms) = (header.word()?, header.dword()?, header.word()?);
    header.take(8)?;
    if ![8, 16, 32].contains(&depth) {
        return Err(format!("a colour depth of {depth} bits is not supported"));
    }
    let mut document = Document {
        size,
        pixel_bytes: usize::from(depth / 8),
        transparent_index: header.byte()?,
        composes_groups: flags & 2 != 0,
        layers: Vec::new(),
        frames: Vec::new(),
        tags: Vec::new(),
        tilesets: BTreeMap::new(),
    };
    let (mut palette, mut has_new_palette) = (Rc::new([[0; 4]; 256]), false);
    for _ in 0..frame_count {
        let mut frame = input.section()?;
        if frame.word()? != 0xf1fa {
            return Err(damaged("a frame does not start where it should"));
        }
        let (short_count, duration_ms, _, long_count) = (frame.word()?, frame.word()?, frame.word()?, frame.dword()?);
        let mut cels = BTreeMap::new();
        for _ in 0..if long_count == 0 { short_count.into() } else { long_count } {
            let mut chunk = frame.section()?;
            match chunk.word()? {
                kind @ (0x0004 | 0x0011) if !has_new_palette => {
                    old_palette(chunk, Rc::make_mut(&mut palette), kind == 0x0011)?
                }
                0x2019 => {
                    new_palette(chunk, Rc::make_mut(&mut palette))?;
                    has_new_palette = true;
                }
                0x2004 => document.layers.push(layer(chunk, flags & 1 != 0, &document.layers)?),
                0x2005 => cels.extend(cel(chunk, &document)?),
                0x2018 => document.tags = tags(chunk)?,
                0x2023 => document.tilesets.extend([tileset(chunk)?]),
                // Slices, users' notes and colour profiles change no pixel.
                _ => {}
            }
        }
        let duration_ms = if duration_ms == 0 { speed_ms.max(1) } else { duration_ms };
        document.frames.push(Frame { duration_ms, palette: palette.clone(), cels });
    }
    Ok(document)
}

fn old_palette(mut chunk: Input, palette: &mut [Rgba; 256], has_six_bits: bool) -> Result<(), String> {
    let mut index = 0;
    for _ in 0..chunk.word()? {
        index += usize::from(chunk.byte()?);
        // A count of 0 means 256.
        for _ in 0..=chunk.byte()?.wrapping_sub(1) {
            let [red, green, blue] =
                chunk.array()?.map(|part: u8| if has_six_bits { part << 2 | part >> 4 } else { part });
            *palette.get_mut(index).ok_or_else(|| damaged("its palette is too long"))? = [red, green, blue, 255];
            index += 1;
        }
    }
    Ok(())
}

fn new_palette(mut chunk: Input, palette: &mut [Rgba; 256]) -> Result<(), String> {
    let (_, first, last, _) = (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.take(8)?);
    for index in first..=last.min(255) {
        let has_name = chunk.word()? & 1 != 0;
        palette[index as usize] = chunk.array()?;
        if has_name {
            chunk.text()?;
        }
    }
    Ok(())
}

fn layer(mut chunk: Input, has_opacity: bool, below: &[Layer]) -> Result<Layer, String> {
    let (flags, kind, depth, _) = (chunk.word()?, chunk.word()?, usize::from(chunk.word()?), chunk.size()?);
    let (mode, opacity, _, name) = (usize::from(chunk.word()?), chunk.byte()?, chunk.take(3)?, chunk.text()?);
    if kind > 2 || mode >= MODES {
        return Err(format!("the layer {name:?} has a kind or a blend mode that is not supported"));
    } else if depth > below.last().map_or(0, |last| last.depth + usize::from(last.is_group)) {
        return Err(damaged(&format!("the layer {name:?} is in no group")));
    } else if depth > NESTING || below.len() > usize::from(u16::MAX) {
        return Err(format!("the layers are past the limit of {} in all, or {NESTING} deep", u16::MAX));
    }
    let (is_background, tileset) = (flags & 8 != 0, if kind == 2 { chunk.dword()? } else { 0 });
    let (is_visible, is_reference, is_group) = (flags & 1 != 0, flags & 64 != 0, kind == 1);
    let (mode, opacity) = if is_background { (0, 255) } else { (mode, if has_opacity { opacity } else { 255 }) };
    Ok(Layer { name, is_visible, is_background, is_reference, is_group, depth, mode, opacity, tileset })
}

fn cel<'a>(mut chunk: Input<'a>, document: &Document<'a>) -> Result<Option<(usize, Cel<'a>)>, String> {
    let (layer, position, opacity) = (usize::from(chunk.word()?), (chunk.short()?, chunk.short()?), chunk.byte()?);
    let (kind, z_index, _) = (chunk.word()?, chunk.short()?, chunk.take(5)?);
    if document.layers.get(layer).is_none_or(|layer| layer.is_group) {
        return Err(damaged("a cel is on no layer"));
    }
    if kind == 1 {
        let linked =
            document.frames.get(usize::from(chunk.word()?)).ok_or_else(|| damaged("a cel is linked to no frame"))?;
        return Ok(linked.cels.get(&layer).map(|cel| (layer, Cel { position, opacity, z_index, ..*cel })));
    }
    let size = chunk.size()?;
    let packing = match kind {
        0 => Packing::Raw,
        2 => Packing::Zlib,
        3 if chunk.word()? == 32 => {
            let masks = [chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?];
            chunk.take(10)?;
            Packing::Tiles { masks }
        }
        _ => {
            return Err(format!("the layer {:?} has a kind of cel that is not supported", document.layers[layer].name));
        }
    };
    Ok((size.0 > 0 && size.1 > 0).then_some((layer, Cel { position, opacity, z_index, size, packing, data: chunk.0 })))
}

fn tags(mut chunk: Input) -> Result<Vec<Tag>, String> {
    let (count, _) = (chunk.word()?, chunk.take(8)?);
    let tag = |_| {
        let ((first, last), direction, _, name) = (chunk.size()?, chunk.byte()?, chunk.take(12)?, chunk.text()?);
        let direction = Direction::ALL.get(usize::from(direction));
        let (_, direction) =
            *direction.ok_or_else(|| format!("the tag {name:?} has a direction that is not supported"))?;
        Ok(Tag { name, first, last, direction })
    };
    (0..count).map(tag).collect()
}

fn tileset(mut chunk: Input<'_>) -> Result<(u32, Tileset<'_>), String> {
    let (id, flags, count, size) = (chunk.dword()?, chunk.dword()?, chunk.dword()? as usize, chunk.size()?);
    chunk.take(16)?;
    chunk.text()?;
    chunk.take(if flags & 1 != 0 { 8 } else { 0 })?;
    let data = if flags & 2 != 0 { Some(chunk.dword().and_then(|length| chunk.take(length as usize))?) } else { None };
    Ok((id, Tileset { count, size, data }))
}
