//! Moves a box until it meets a tile.

use std::ops::Range;

use super::{Cells, NUMBER};
use crate::machine::geom::Rect;

/// An edge this little inside a cell only touches it, so that rounding cannot snag a box or let it through.
const ROUNDING_PIXELS: f64 = 1e-6;

/// The tiles that do not always stop a box.
#[derive(Default)]
pub struct Passable {
    pub always: Vec<u32>,
    /// These stop only a box that comes down on them.
    pub one_way: Vec<u32>,
}

/// One direction of a grid, and a box's extent along it.
struct Axis<'a> {
    start: f64,
    length: f64,
    cell: f64,
    cells: &'a Range<i64>,
}

impl Axis<'_> {
    /// The cells that the box is in, after it has gone `distance`. They may be outside the grid.
    fn covered(&self, distance: f64) -> Range<i64> {
        let first = ((self.start + distance + ROUNDING_PIXELS) / self.cell).floor();
        let end = ((self.start + distance + self.length - ROUNDING_PIXELS) / self.cell).ceil();
        first as i64..end as i64
    }

    fn inside(&self, cells: Range<i64>) -> Range<i64> {
        cells.start.max(self.cells.start)..cells.end.min(self.cells.end)
    }

    /// The cells that the box runs along. One with no thickness is in the cell that starts where it is.
    fn beside(&self) -> Range<i64> {
        let cells = self.covered(0.0);
        self.inside(cells.start..cells.end.max(cells.start.saturating_add(1)))
    }

    /// Where the box starts once a line of cells has stopped it, if one does. Those that it is in already never do.
    fn stop(&self, distance: f64, is_blocked: impl Fn(i64) -> bool) -> Option<f64> {
        let (before, after) = (self.covered(0.0), self.covered(distance));
        if distance > 0.0 {
            let line = self.inside(before.end..after.end).find(|&line| is_blocked(line))?;
            Some(line as f64 * self.cell - self.length)
        } else if distance < 0.0 {
            let line = self.inside(after.start..before.start).rfind(|&line| is_blocked(line))?;
            Some((line + 1) as f64 * self.cell)
        } else {
            None
        }
    }
}

/// Slides `rect` along x and then y. For each, gives where it ends and whether it was stopped.
pub fn slide(cells: Cells, passable: &Passable, rect: Rect, (dx, dy): (f64, f64)) -> [(f64, bool); 2] {
    let stops = |column: i64, row: i64, is_falling: bool| {
        let tile = cells.get(column, row) & NUMBER;
        tile != 0 && !passable.always.contains(&tile) && (is_falling || !passable.one_way.contains(&tile))
    };
    let grid = cells.grid;
    let mut across = Axis { start: rect.x, length: rect.w, cell: grid.cell.0, cells: &grid.columns };
    let down = Axis { start: rect.y, length: rect.h, cell: grid.cell.1, cells: &grid.rows };
    let wall = across.stop(dx, |column| down.beside().any(|row| stops(column, row, false)));
    across.start = wall.unwrap_or(rect.x + dx);
    let floor = down.stop(dy, |row| across.beside().any(|column| stops(column, row, dy > 0.0)));
    [(across.start, wall.is_some()), (floor.unwrap_or(rect.y + dy), floor.is_some())]
}
