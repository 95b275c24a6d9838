//! A map written as text, one character a cell.

use std::collections::BTreeMap;

use super::{Room, object_fields};
use crate::machine::geom::Rect;
use crate::machine::limits::Ledger;
use crate::machine::tiles::{Content, Grid, Layer, Level, Sheet, Tiles};
use crate::machine::value::Value;

/// What a character stands for.
#[derive(Hash)]
pub enum Symbol {
    /// A frame of the sheet, or 0.
    Tile(u32),
    /// An object of this name, in an empty cell.
    Object(String),
}

/// The level has the layers `tiles` and `objects`. It has no tiles of its own: they are the frames of `sheet`.
pub fn from_rows(
    rows: &[String],
    legend: &BTreeMap<char, Symbol>,
    sheet: &Sheet,
    ledger: &Ledger,
) -> Result<Level, String> {
    let columns = rows
        .first()
        .map(|row| row.chars().count())
        .filter(|&count| count > 0)
        .ok_or("a map needs at least one cell")?;
    let (width, height) = sheet.frame(1).map_or((1, 1), |frame| frame.size());
    let (cell, size, mut room) =
        ((f64::from(width), f64::from(height)), (columns as i64, rows.len() as i64), Room::default());
    let (mut values, mut objects) = (Vec::with_capacity(room.cells(size.0, size.1)?), Vec::new());
    for (row, text) in rows.iter().enumerate() {
        let length = text.chars().count();
        if length != columns {
            return Err(format!("row {} has {length} characters, but row 1 has {columns} (pad with \".\")", row + 1));
        }
        for (column, letter) in text.chars().enumerate() {
            let at =
                |problem: &str| format!("row {}, column {}: {:?} {problem}", row + 1, column + 1, letter.to_string());
            let tile = match legend.get(&letter) {
                Some(Symbol::Tile(tile)) => *tile,
                Some(Symbol::Object(name)) => {
                    let rect = Rect::new(column as f64 * cell.0, row as f64 * cell.1, cell.0, cell.1);
                    objects.push(room.keep(Value::record(object_fields(name, name, rect, Value::EMPTY)))?);
                    0
                }
                None if matches!(letter, '.' | ' ') => 0,
                None => letter.to_digit(10).ok_or_else(|| at("is not in the legend"))?,
            };
            if tile as usize > sheet.count() {
                return Err(at(&format!("is frame {tile}, and the sheet has {}", sheet.count())));
            }
            values.push(tile);
        }
    }
    let layers = vec![
        Layer::new("tiles", Content::Cells(Grid::new(cell, size, values))),
        Layer::new("objects", Content::Objects(objects, Vec::new())),
    ];
    Ok(Level {
        bounds: Rect::new(0.0, 0.0, size.0 as f64 * cell.0, size.1 as f64 * cell.1),
        tile_size: cell,
        background: None,
        properties: Value::EMPTY,
        siblings: Value::EMPTY,
        layers,
        tiles: Tiles::default(),
        lease: room.lease(ledger)?,
    })
}
