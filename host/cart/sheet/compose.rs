//! Lays the layers of an Aseprite file over each other, as Aseprite does when it exports a frame.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::Frames;
use super::aseprite::{self, Cel, Document, Frame, Layer, Packing, damaged};
use super::blend::{Rgba, blend, multiply};
use crate::cart::linked::decompress;
use crate::machine::gfx::Bitmap;
use crate::machine::limits::{ASEPRITE_PIXELS, Ledger, SHEET_PIXELS};
use crate::machine::tiles::no_such;

/// The first `count` frames, of the visible layers or of the `chosen` ones.
pub fn frames(bytes: &[u8], chosen: Option<&[String]>, count: usize, ledger: &Ledger) -> Result<Frames, String> {
    let (document, mut frames) = (aseprite::parse(bytes)?, Frames::new(ledger));
    let (count, (width, height)) = (count.min(document.frames.len()), document.size);
    frames.reserve(count, document.size)?;
    let (is_shown, parents) = (shown_layers(&document.layers, chosen)?, parents(&document));
    let mut composer = Composer { document: &document, parents, tilesets: BTreeMap::new(), pixels: 0 };
    for frame in &document.frames[..count] {
        let cels: Vec<_> =
            frame.cels.iter().filter(|(layer, _)| is_shown[**layer]).map(|(layer, cel)| (*layer, cel)).collect();
        let pixels = composer.group(frame, &cels, None)?;
        frames.push(Bitmap::from_rgba(width, height, pixels.as_flattened()), frame.duration_ms.into())?;
    }
    // Deleting the last frames can leave a tag that runs past the end.
    frames.tags = document.tags.iter().filter(|tag| tag.first < count).cloned().collect();
    frames.tags.iter_mut().for_each(|tag| tag.last = tag.last.min(count - 1));
    Ok(frames)
}

/// A chosen layer shows even if it is hidden, and a chosen group shows its visible layers.
fn shown_layers(layers: &[Layer], chosen: Option<&[String]>) -> Result<Vec<bool>, String> {
    let names = layers.iter().map(|layer| layer.name.as_str());
    if let Some(name) = chosen.unwrap_or_default().iter().find(|name| !names.clone().any(|known| known == *name)) {
        return Err(no_such("layer", name, names));
    }
    let mut groups_shown = vec![chosen.is_none()];
    let is_shown = |layer: &Layer| {
        groups_shown.truncate(layer.depth + 1);
        let is_chosen = chosen.is_some_and(|names| names.contains(&layer.name));
        groups_shown.push(is_chosen || groups_shown[layer.depth] && layer.is_visible && !layer.is_reference);
        groups_shown[layer.depth + 1]
    };
    Ok(layers.iter().map(is_shown).collect())
}

/// For each layer, the group that it is blended into, if it is not blended straight into the frame.
fn parents(document: &Document) -> Vec<Option<usize>> {
    let mut groups = Vec::new();
    let parent = |(index, layer): (usize, &Layer)| {
        groups.truncate(layer.depth);
        let parent = groups.last().copied().filter(|_| document.composes_groups);
        groups.push(index);
        parent
    };
    document.layers.iter().enumerate().map(parent).collect()
}

/// A cel's size in pixels, and those pixels as the file has them.
type Unpacked<'c> = ((usize, usize), Cow<'c, [u8]>);

struct Composer<'a> {
    document: &'a Document<'a>,
    parents: Vec<Option<usize>>,
    /// Unpacked.
    tilesets: BTreeMap<u32, Vec<u8>>,
    /// How many have been unpacked or blended.
    pixels: u64,
}

impl Composer<'_> {
    /// Counts pixels against the limits before they are made.
    fn count(&mut self, sides: &[usize]) -> Result<usize, String> {
        let pixels = sides.iter().fold(1, |pixels: u64, &side| pixels.saturating_mul(side as u64));
        self.pixels = self.pixels.saturating_add(pixels);
        if pixels > SHEET_PIXELS || self.pixels > ASEPRITE_PIXELS {
            return Err(format!(
                "the layers are past the limit of {SHEET_PIXELS} pixels in a cel, or {ASEPRITE_PIXELS} in all"
            ));
        }
        Ok(pixels as usize)
    }

    /// The picture of `cels`, which are all those inside `group`, in the order of their layers.
    fn group(&mut self, frame: &Frame, cels: &[(usize, &Cel)], group: Option<usize>) -> Result<Vec<Rgba>, String> {
        let (width, height) = (self.document.size.0 as usize, self.document.size.1 as usize);
        // A group's picture is held while those inside it are made, so deep groups count for more.
        let depth = group.map_or(0, |group| self.document.layers[group].depth + 1);
        self.count(&[width, height, depth])?;
        let mut picture = vec![[0; 4]; width * height];
        let child_with = |layer: usize| {
            let mut ancestors = std::iter::successors(Some(layer), |&layer| self.parents[layer]);
            ancestors.find(|&layer| self.parents[layer] == group).unwrap_or(layer)
        };
        let runs = cels.chunk_by(|a, b| child_with(a.0) == child_with(b.0));
        let mut children: Vec<_> = runs.map(|run| (child_with(run[0].0), run)).collect();
        children.sort_by_key(|&(child, run)| {
            let z_index = if run[0].0 == child { run[0].1.z_index } else { 0 };
            (child as i64 + z_index, z_index)
        });
        for (child, run) in children {
            let layer = &self.document.layers[child];
            if layer.is_group {
                for (below, above) in picture.iter_mut().zip(self.group(frame, run, Some(child))?) {
                    *below = blend(layer.mode, *below, above, layer.opacity);
                }
            } else {
                self.cel(&mut picture, frame, layer, run[0].1)?;
            }
        }
        Ok(picture)
    }

    fn cel(&mut self, picture: &mut [Rgba], frame: &Frame, layer: &Layer, cel: &Cel) -> Result<(), String> {
        let (document, opacity) = (self.document, multiply(cel.opacity.into(), layer.opacity.into()) as u8);
        let ((columns, rows), bytes) = self.unpack(layer, cel)?;
        let ((left, top), (width, height)) = (cel.position, (i64::from(document.size.0), i64::from(document.size.1)));
        for y in top.max(0)..(top + rows as i64).min(height) {
            for x in left.max(0)..(left + columns as i64).min(width) {
                let index = (y - top) as usize * columns + (x - left) as usize;
                let above = match bytes[index * document.pixel_bytes..][..document.pixel_bytes] {
                    [red, green, blue, alpha] => [red, green, blue, alpha],
                    [grey, alpha] => [grey, grey, grey, alpha],
                    [index] if index != document.transparent_index || layer.is_background => {
                        frame.palette[usize::from(index)]
                    }
                    _ => continue,
                };
                let below = &mut picture[(y * width + x) as usize];
                *below = blend(layer.mode, *below, above, opacity);
            }
        }
        Ok(())
    }

    fn unpack<'c>(&mut self, layer: &Layer, cel: &Cel<'c>) -> Result<Unpacked<'c>, String> {
        let (count, pixel_bytes) = (self.count(&[cel.size.0, cel.size.1])?, self.document.pixel_bytes);
        let inflate = |data, length| {
            decompress("zlib", data, length).map_err(|problem| format!("the layer {:?}: {problem}", layer.name))
        };
        let [number_mask, flip_x, flip_y, flip_diagonal] = match cel.packing {
            Packing::Raw => {
                let bytes = cel.data.get(..count * pixel_bytes).ok_or_else(|| damaged("a cel is cut short"))?;
                return Ok((cel.size, bytes.into()));
            }
            Packing::Zlib => return Ok((cel.size, inflate(cel.data, count * pixel_bytes)?.into())),
            Packing::Tiles { masks } => masks,
        };
        let tileset = self.document.tilesets.get(&layer.tileset).ok_or_else(|| damaged("a tileset is missing"))?;
        let (tile_w, tile_h) = tileset.size;
        if !self.tilesets.contains_key(&layer.tileset) {
            let outside =
                || format!("the layer {:?} has its tileset in another file, which is not supported", layer.name);
            let length = self.count(&[tile_w, tile_h, tileset.count])? * pixel_bytes;
            self.tilesets.insert(layer.tileset, inflate(tileset.data.ok_or_else(outside)?, length)?);
        }
        let (cells, width) = (inflate(cel.data, count * 4)?, cel.size.0 * tile_w);
        let blank = if pixel_bytes == 1 { self.document.transparent_index } else { 0 };
        let mut bytes = vec![blank; self.count(&[count, tile_w, tile_h])? * pixel_bytes];
        let tiles = &self.tilesets[&layer.tileset];
        for (index, pixel) in bytes.chunks_mut(pixel_bytes).enumerate() {
            let (x, y) = (index % width, index / width);
            let cell = u32::from_le_bytes(cells.as_chunks().0[y / tile_h * cel.size.0 + x / tile_w]);
            let x = if cell & flip_x == 0 { x % tile_w } else { tile_w - 1 - x % tile_w };
            let y = if cell & flip_y == 0 { y % tile_h } else { tile_h - 1 - y % tile_h };
            let ((x, y), number) =
                (if cell & flip_diagonal == 0 { (x, y) } else { (y, x) }, (cell & number_mask) as usize);
            if number < tileset.count && x < tile_w && y < tile_h {
                pixel.copy_from_slice(&tiles[((number * tile_h + y) * tile_w + x) * pixel_bytes..][..pixel_bytes]);
            }
        }
        Ok(((width, cel.size.1 * tile_h), bytes.into()))
    }
}
