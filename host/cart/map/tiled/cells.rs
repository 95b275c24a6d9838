//! The cells of Tiled's tile layers, in each encoding, whole or in chunks.

use std::ops::Range;

use base64::Engine;

use super::Reader;
use crate::cart::linked::decompress;
use crate::cart::map::node::{Node, missing, wrong};
use crate::machine::tiles::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, Grid, NUMBER};

/// Columns and rows.
type Extent = (Range<i64>, Range<i64>);

fn extent_of(chunk: Node) -> Result<Extent, String> {
    let (x, y) = (chunk.number("x")? as i64, chunk.number("y")? as i64);
    Ok((x..x + i64::from(chunk.size("width")?), y..y + i64::from(chunk.size("height")?)))
}

/// The cells that the chunks of an infinite map cover, in all the layers under `node`.
pub fn extent(node: Node) -> Result<Option<Extent>, String> {
    let chunks = node.list("chunks")?.into_iter().map(|chunk| extent_of(chunk).map(Some));
    let extents = chunks.chain(node.list("layers")?.into_iter().map(extent)).collect::<Result<Vec<_>, _>>()?;
    let join = |a: Range<i64>, b: Range<i64>| a.start.min(b.start)..a.end.max(b.end);
    Ok(extents.into_iter().flatten().reduce(|a, b| (join(a.0, b.0), join(a.1, b.1))))
}

impl Reader<'_, '_> {
    pub(super) fn grid(&mut self, layer: Node) -> Result<Grid, String> {
        let Grid { cell, layout, columns, rows, .. } = &self.shape;
        let count = self.room.cells(columns.end - columns.start, rows.end - rows.start)?;
        let mut grid = Grid {
            layout: *layout,
            columns: columns.clone(),
            rows: rows.clone(),
            ..Grid::new(*cell, (0, 0), Vec::new())
        };
        if self.is_infinite {
            grid.values = vec![0; count];
            // Chunks that overlap could otherwise each unpack a whole layer.
            let mut cells_left = count;
            for chunk in layer.list("chunks")? {
                let (columns, rows) = extent_of(chunk)?;
                let (width, height) = ((columns.end - columns.start) as usize, (rows.end - rows.start) as usize);
                cells_left = cells_left.checked_sub(width * height).ok_or("its chunks overlap")?;
                for (values, row) in decode(layer, chunk, width * height)?.chunks(width).zip(rows) {
                    let first = grid.index(columns.start, row).ok_or("a chunk lies outside the map")?;
                    grid.values[first..][..width].copy_from_slice(values);
                }
            }
        } else {
            grid.values = decode(layer, layer, count)?;
        }
        let width = grid.columns.end - grid.columns.start;
        for (value, index) in grid.values.iter_mut().zip(0..) {
            let at = |problem| {
                format!(
                    "column {}, row {}: {problem}",
                    grid.columns.start + index % width,
                    grid.rows.start + index / width
                )
            };
            *value = self.checked_tile(*value).map_err(at)?;
        }
        Ok(grid)
    }

    /// A tile's number and flips, without the bit that only hexagonal maps use.
    pub(super) fn checked_tile(&self, gid: u32) -> Result<u32, String> {
        match gid & NUMBER {
            0 => Ok(0),
            number if self.tiles.get(number).is_some() => Ok(gid & (NUMBER | FLIP_X | FLIP_Y | FLIP_DIAGONAL)),
            number => Err(format!("tile {number} is in no tileset (has a tileset's picture shrunk?)")),
        }
    }
}

/// The `count` cells in the data of `holder`, which is `layer` or a chunk of it.
fn decode(layer: Node, holder: Node, count: usize) -> Result<Vec<u32>, String> {
    let data = holder.get("data").ok_or_else(|| missing("data"))?;
    let values: Vec<u32> = match (data.as_list(), layer.text("encoding")?) {
        (Some(items), _) => items
            .map(|item| item.as_whole().ok_or_else(|| wrong("data", item.0, "a tile's number")))
            .collect::<Result<_, _>>()?,
        (None, "csv") => {
            let number =
                |item: &str| item.trim().parse().map_err(|_| wrong("data", &item.trim().into(), "a tile's number"));
            holder.text("data")?.trim_end_matches(',').split(',').map(number).collect::<Result<_, _>>()?
        }
        (None, "base64") => {
            let text: Vec<u8> = holder.text("data")?.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
            let packed = base64::prelude::BASE64_STANDARD
                .decode(text)
                .map_err(|error| format!("its base64 is damaged: {error}"))?;
            let bytes = match layer.text("compression")? {
                "" => packed,
                method => decompress(method, &packed, count * 4)?,
            };
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        (None, other) => return Err(format!("the encoding {other:?} is not supported; use CSV or base64")),
    };
    if values.len() == count {
        Ok(values)
    } else {
        Err(format!("it has {} cells, and its size calls for {count}", values.len()))
    }
}
