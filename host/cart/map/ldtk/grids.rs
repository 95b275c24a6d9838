//! LDtk's tile, auto and IntGrid layers, and their tilesets.

use std::collections::BTreeMap;

use super::Reader;
use crate::cart::linked::resolve;
use crate::cart::map::node::{Node, inside, wrong};
use crate::machine::gfx::check_size;
use crate::machine::tiles::{FLIP_X, FLIP_Y, Grid, NUMBER, Part, Piece, Tile};
use crate::machine::value::Value;

impl Reader<'_, '_> {
    /// An IntGrid's cells hold its values. The others' hold their top tile's id in its tileset, plus 1.
    pub(super) fn grid(&mut self, instance: Node, definition: Node, kind: &str) -> Result<Grid, String> {
        let (cell, is_int_grid) = (f64::from(instance.size("__gridSize")?), kind == "IntGrid");
        let size = (instance.size("__cWid")?.into(), instance.size("__cHei")?.into());
        let mut grid = Grid::new((cell, cell), size, vec![0; self.room.cells(size.0, size.1)?]);
        if is_int_grid {
            grid.values = int_grid(instance, grid.values.len())?;
        }
        let listed = instance.list(if kind == "Tiles" { "gridTiles" } else { "autoLayerTiles" })?;
        let uid = instance.optional_whole("__tilesetDefUid")?;
        let Some(tileset) = uid.and_then(|uid| self.tileset_definitions.get(&uid).copied()) else {
            grid.tile_base = None;
            return if listed.is_empty() { Ok(grid) } else { Err("it has tiles, but no tileset".into()) };
        };
        let base = self.tileset(tileset).map_err(inside("tileset", tileset.text("identifier")?))?;
        let count = tileset.size("__cWid")? * tileset.size("__cHei")?;
        grid.tile_base = (!is_int_grid).then_some(base);
        // A tile that is not the size of its cell is placed by the layer's pivot. The rules have done that for theirs.
        let spare = if kind == "Tiles" { cell - tileset.number("tileGridSize")? } else { 0.0 };
        let shift =
            (spare * definition.number_or("tilePivotX", 0.0)?, spare * definition.number_or("tilePivotY", 0.0)?);
        self.room.take(listed.len() * size_of::<Piece>())?;
        for (node, order) in listed.into_iter().zip(0..) {
            let ([x, y], id, flips) = (node.numbers("px")?, node.whole("t")?, node.whole("f")?);
            if id >= count {
                return Err(format!("it has tile {id}, and its tileset has only {count}"));
            }
            let nearest = |at: f64, cells: i64| ((at / cell).round() as i64).clamp(0, cells - 1);
            let (column, row, position) = (nearest(x, size.0), nearest(y, size.1), (x + shift.0, y + shift.1));
            let flips = if flips & 1 == 0 { 0 } else { FLIP_X } | if flips & 2 == 0 { 0 } else { FLIP_Y };
            let (tile, opacity) = ((base + id + 1) | flips, node.number_or("a", 1.0)?);
            let distance = (position.0 - column as f64 * cell).abs().max((position.1 - row as f64 * cell).abs());
            grid.piece_reach = grid.piece_reach.max(distance);
            grid.pieces.push(Piece { row, column, order, position, tile, opacity });
            if !is_int_grid {
                grid.values[(row * size.0 + column) as usize] = (id + 1) | flips;
            }
        }
        grid.pieces.sort_by_key(|piece| (piece.row, piece.column));
        Ok(grid)
    }

    /// Loads a tileset if it is new, and returns what to add to the numbers of its tiles.
    fn tileset(&mut self, node: Node) -> Result<u32, String> {
        let (uid, base) = (node.whole("uid")?, self.tiles.count() as u32);
        if let Some(base) = self.tile_bases.get(&uid) {
            return Ok(*base);
        }
        let name =
            node.optional_text("relPath")?.ok_or("it has no picture file, and LDtk's own icons are not supported")?;
        let picture = self.files.picture(&resolve(self.path, name)?)?;
        let (columns, rows, side) = (node.size("__cWid")?, node.size("__cHei")?, node.number("tileGridSize")?);
        let ((w, h), padding, spacing) = (check_size(side, side)?, node.whole("padding")?, node.whole("spacing")?);
        self.room.tiles(u64::from(columns) * u64::from(rows))?;
        let mut properties = self.tile_properties(node)?;
        for id in 0..columns * rows {
            let [x, y] = [id % columns, id / columns]
                .map(|at| padding.saturating_add(at.saturating_mul(w.saturating_add(spacing))));
            let mut tile = Tile::new(&picture, Part { x, y, w, h });
            tile.properties = Value::Table(properties.remove(&id).unwrap_or_default());
            self.tiles.insert(base + id + 1, tile);
        }
        self.tile_bases.insert(uid, base);
        Ok(base)
    }

    /// By id: `true` under each enum tag of a tile, and its custom data as `data`.
    fn tile_properties(&mut self, tileset: Node) -> Result<BTreeMap<u32, Vec<(Value, Value)>>, String> {
        let mut properties: BTreeMap<u32, Vec<_>> = BTreeMap::new();
        for tag in tileset.list("enumTags")? {
            let name = tag.text("enumValueId")?;
            for id in tag.list("tileIds")?.into_iter().filter_map(Node::as_whole) {
                properties.entry(id).or_default().push((self.room.keep(name.into())?, true.into()));
            }
        }
        for custom in tileset.list("customData")? {
            let data = self.room.keep(custom.text("data")?.into())?;
            properties.entry(custom.whole("tileId")?).or_default().push(("data".into(), data));
        }
        Ok(properties)
    }
}

fn int_grid(instance: Node, count: usize) -> Result<Vec<u32>, String> {
    let listed = instance.list("intGridCsv")?;
    if listed.len() != count {
        return Err(format!("\"intGridCsv\" has {} values, and the layer has {count} cells", listed.len()));
    }
    let value = |item: Node| {
        item.as_whole().filter(|&value| value <= NUMBER).ok_or_else(|| wrong("intGridCsv", item.0, "a cell's value"))
    };
    listed.into_iter().map(value).collect()
}
