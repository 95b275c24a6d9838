//! Sheets of frames and maps of tiles, whichever editor made them. The readers are in `cart`.

mod draw;
mod edits;
mod level;
mod sheet;
mod slide;
mod tile;

pub use draw::Scene;
pub use edits::{Cells, Edits};
pub use level::{Backdrop, Content, Grid, Layer, Layout, Level, Piece, Sprite};
pub use sheet::{Direction, Sheet, Tag};
pub use slide::{Passable, slide};
pub use tile::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, NUMBER, Part, Tile, Tiles, cut};

use super::suggest::hint;

/// The message for a name that is not among the `known`: `no tag "rnu" (did you mean "run"?)`.
pub fn no_such<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    const MOST_LISTED: usize = 12;
    let near = hint(name, known.clone());
    let listed: Vec<_> = known.clone().take(MOST_LISTED).map(|name| format!("{name:?}")).collect();
    let more = if known.count() > MOST_LISTED { " and more" } else { "" };
    match listed.len() {
        _ if !near.is_empty() => format!("no {what} {name:?}{near}"),
        0 => format!("no {what} {name:?} (there are none)"),
        _ => format!("no {what} {name:?} (there are {}{more})", listed.join(", ")),
    }
}
