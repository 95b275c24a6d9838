//! Tiled's tilesets: in the map or in files of their own, and cut from one picture or collected from many.

use std::collections::BTreeMap;

use super::{Reader, properties};
use crate::cart::linked::resolve;
use crate::cart::map::node::{Node, inside};
use crate::cart::map::{color, parse};
use crate::machine::gfx::{Bitmap, Image, check_size};
use crate::machine::tiles::{Layout, NUMBER, Part, Tile};

pub struct Tileset {
    /// If it has a file of its own.
    path: Option<String>,
    /// One past the number of its last tile.
    end: u32,
    /// The point of a tile object that its position gives, from 0, 0 at the top left to 1, 1.
    pub anchor: (f64, f64),
}

impl Reader<'_, '_> {
    pub(super) fn read_tilesets(&mut self, map: Node) -> Result<(), String> {
        let listed = map.list("tilesets")?.into_iter().map(|node| Ok((node.size("firstgid")?, node)));
        let listed = listed.collect::<Result<BTreeMap<_, _>, String>>()?;
        // A tileset whose picture has grown since the map was saved must not run into the next.
        let limits = listed.keys().skip(1).copied().chain([NUMBER]);
        for ((&first, &node), limit) in listed.iter().zip(limits) {
            match node.optional_text("source")? {
                Some(name) => self.read_tileset_file(resolve(self.path, name)?, first, limit)?,
                None => self.read_tileset(node, None, first, limit).map_err(inside("tileset", node.text("name")?))?,
            }
        }
        Ok(())
    }

    /// The number of the first tile in the tileset at `path`, which only a template may have named.
    pub(super) fn first_tile_of(&mut self, path: String) -> Result<u32, String> {
        if let Some((first, _)) = self.tilesets.iter().find(|(_, tileset)| tileset.path.as_ref() == Some(&path)) {
            return Ok(*first);
        }
        let first = self.tilesets.last_key_value().map_or(1, |(_, tileset)| tileset.end);
        self.read_tileset_file(path, first, NUMBER).map(|()| first)
    }

    fn read_tileset_file(&mut self, path: String, first: u32, limit: u32) -> Result<(), String> {
        let file = self.files.read(&path)?;
        let root = parse(&file)?;
        self.read_tileset(Node(&root), Some(path), first, limit).map_err(|problem| format!("{}: {problem}", file.name))
    }

    fn read_tileset(&mut self, node: Node, own_path: Option<String>, first: u32, limit: u32) -> Result<(), String> {
        let (path, mut tiles) = (own_path.as_deref().unwrap_or(self.path), BTreeMap::new());
        let (width, height) = (node.number("tilewidth")?, node.number("tileheight")?);
        if let Some(picture) = self.picture(node, path)? {
            let (w, h) = check_size(width, height)?;
            let [margin, spacing] =
                [node.number_or("margin", 0.0)?, node.number_or("spacing", 0.0)?].map(|gap| gap as u32);
            let fitting = |side: u32, tile: u32| (side + spacing).saturating_sub(margin) / (tile + spacing);
            let (columns, rows) = (fitting(picture.size().0, w), fitting(picture.size().1, h));
            // If the picture has been widened, the tiles keep their numbers until Tiled saves the tileset again.
            let numbered = node.optional_whole("columns")?.filter(|&count| count > 0).unwrap_or(columns);
            self.room.tiles(u64::from(columns * rows))?;
            for (column, row) in (0..rows).flat_map(|row| (0..columns.min(numbered)).map(move |column| (column, row))) {
                let part = Part { x: margin + column * (w + spacing), y: margin + row * (h + spacing), w, h };
                tiles.insert(row.saturating_mul(numbered).saturating_add(column), Tile::new(&picture, part));
            }
        }
        for listed in node.list("tiles")? {
            let id = listed.whole("id")?;
            self.read_tile(listed, path, first, id, &mut tiles).map_err(|problem| format!("tile {id}: {problem}"))?;
        }
        let offset =
            node.get("tileoffset").map(|at| Ok::<_, String>((at.number("x")?, at.number("y")?))).transpose()?;
        let (fills_cell, keeps_shape) =
            (node.text("tilerendersize")? == "grid", node.text("fillmode")? == "preserve-aspect-fit");
        let mut end = first + 1;
        for (id, mut tile) in tiles.into_iter().filter(|(id, _)| *id < limit.min(NUMBER).saturating_sub(first)) {
            (tile.offset, tile.fills_cell, tile.keeps_shape) = (offset.unwrap_or_default(), fills_cell, keeps_shape);
            self.tiles.insert(first + id, tile);
            end = first + id + 1;
        }
        let anchor = self.anchor(node.optional_text("objectalignment")?.unwrap_or("unspecified"))?;
        self.tilesets.insert(first, Tileset { path: own_path, end, anchor });
        Ok(())
    }

    fn read_tile(
        &mut self,
        node: Node,
        path: &str,
        first: u32,
        id: u32,
        tiles: &mut BTreeMap<u32, Tile>,
    ) -> Result<(), String> {
        if let Some(picture) = self.picture(node, path)? {
            let (x, y) = (node.number_or("x", 0.0)? as u32, node.number_or("y", 0.0)? as u32);
            let (width, height) = (picture.size().0.into(), picture.size().1.into());
            let (w, h) = check_size(node.number_or("width", width)?, node.number_or("height", height)?)?;
            self.room.tiles(1)?;
            tiles.insert(id, Tile::new(&picture, Part { x, y, w, h }));
        }
        let Some(tile) = tiles.get_mut(&id) else { return Ok(()) };
        tile.class = node.optional_text("class")?.unwrap_or(node.text("type")?).into();
        tile.properties = self.room.keep(properties::table(properties::read(node, path)?))?;
        let mut end_ms = 0;
        for frame in node.list("animation")? {
            end_ms += u64::from(frame.whole("duration")?);
            tile.animation.push((first.saturating_add(frame.whole("tileid")?), end_ms));
        }
        self.room.take(tile.class.len() + size_of_val(&tile.animation[..]))
    }

    fn anchor(&self, alignment: &str) -> Result<(f64, f64), String> {
        const GRID: [&str; 9] =
            ["topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"];
        let alignment = match (alignment, self.shape.layout) {
            ("unspecified", Layout::Orthogonal { .. }) => "bottomleft",
            ("unspecified", Layout::Isometric { .. }) => "bottom",
            _ => alignment,
        };
        let index = GRID.iter().position(|known| *known == alignment);
        let index = index.ok_or_else(|| format!("the object alignment {alignment:?} is not supported"))?;
        Ok(((index % 3) as f64 / 2.0, (index / 3) as f64 / 2.0))
    }

    /// The picture of a tileset, a tile or a layer in the file at `path`, if it has one.
    pub(super) fn picture(&mut self, owner: Node, path: &str) -> Result<Option<Image>, String> {
        let name = owner
            .text("image")
            .map_err(|_| "a picture inside the file is not supported; save it as a file of its own")?;
        if name.is_empty() {
            return Ok(None);
        }
        let picture = self.files.picture(&resolve(path, name)?)?;
        let Some(key) = color(owner.text("transparentcolor")?)? else { return Ok(Some(picture)) };
        let (width, height) = picture.size();
        let lease = Image::lease(width, height, &self.files.ledger)?;
        let pixels = picture
            .bitmap()
            .pixels()
            .iter()
            .map(|&pixel| if pixel == key.premultiplied() { 0 } else { pixel })
            .collect();
        Ok(Some(Image::new(Bitmap::from_pixels(width, height, pixels), lease)))
    }
}
