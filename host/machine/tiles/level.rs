//! A map as its file has it. It never changes: what a script sets is in [`Edits`](super::Edits).

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Tiles, no_such};
use crate::machine::geom::Rect;
use crate::machine::gfx::{Color, Image};
use crate::machine::limits::Lease;
use crate::machine::value::Value;

pub struct Level {
    pub bounds: Rect,
    pub tile_size: (f64, f64),
    pub background: Option<Color>,
    pub properties: Value,
    /// A record for each level of the same file.
    pub siblings: Value,
    /// Back to front.
    pub layers: Vec<Layer>,
    pub tiles: Tiles,
    /// For all of it but the pictures.
    pub lease: Lease,
}

pub struct Layer {
    pub name: String,
    /// The names of the groups that it is in, each with a `/` after it.
    pub groups: String,
    pub is_visible: bool,
    pub offset: (f64, f64),
    pub opacity: f64,
    pub tint: Color,
    /// How much of the view's distance from `parallax_origin` it moves by.
    pub parallax: (f64, f64),
    pub parallax_origin: (f64, f64),
    pub properties: Value,
    pub content: Content,
}

pub enum Content {
    Cells(Grid),
    /// The tables that scripts get, and those objects that are tiles, in the order that they are drawn.
    Objects(Vec<Value>, Vec<Sprite>),
    Backdrop(Backdrop),
}

pub struct Grid {
    pub cell: (f64, f64),
    pub columns: Range<i64>,
    pub rows: Range<i64>,
    /// Row by row.
    pub values: Vec<u32>,
    pub layout: Layout,
    /// What to add to a value to get the number of its tile. Nothing if the values are not tiles.
    pub tile_base: Option<u32>,
    /// If there are any, these are drawn and not the values. They are sorted by cell.
    pub pieces: Vec<Piece>,
    /// No piece starts farther than this from its cell.
    pub piece_reach: f64,
}

#[derive(Clone, Copy)]
pub enum Layout {
    /// The flags say from which sides the cells are drawn, which shows where tiles overlap.
    Orthogonal { from_right: bool, from_bottom: bool },
    /// `origin_x` is where the top corner of cell 0, 0 is.
    Isometric { origin_x: f64 },
}

/// One of several tiles that a cell may have, each with a place of its own.
pub struct Piece {
    pub row: i64,
    pub column: i64,
    /// Higher ones are drawn later.
    pub order: u32,
    pub position: (f64, f64),
    /// The tile's number and flips.
    pub tile: u32,
    pub opacity: f64,
}

/// A tile that is placed freely.
pub struct Sprite {
    /// The tile's number and flips.
    pub tile: u32,
    /// Before it is turned.
    pub rect: Rect,
    pub pivot: (f64, f64),
    pub angle: f64,
    pub opacity: f64,
}

pub struct Backdrop {
    pub image: Image,
    pub rect: Rect,
    pub repeats: (bool, bool),
    /// Nothing is drawn outside this.
    pub clip: Option<Rect>,
}

impl Layout {
    pub const PLAIN: Layout = Layout::Orthogonal { from_right: false, from_bottom: false };
}

impl Level {
    /// Gives each layer a name of its own: with its groups if others share its name, and then with `#2`, `#3` and so on.
    pub fn separate_names(&mut self) {
        let mut counts: FxHashMap<String, usize> = FxHashMap::default();
        self.layers.iter().for_each(|layer| *counts.entry(layer.name.clone()).or_default() += 1);
        let mut taken: FxHashMap<String, usize> = FxHashMap::default();
        for layer in self.layers.iter_mut().filter(|layer| counts[&layer.name] > 1) {
            layer.name.insert_str(0, &layer.groups);
            let count = taken.entry(layer.name.clone()).or_default();
            *count += 1;
            if *count > 1 {
                layer.name += &format!("#{count}");
            }
        }
    }

    pub fn layer(&self, name: &str) -> Result<&Layer, String> {
        self.layers.iter().find(|layer| layer.is_called(name)).ok_or_else(|| self.no_layer(name))
    }

    /// The layer of that name, or else the layers in the group of that name. With no name, all.
    pub fn select(&self, name: Option<&str>) -> Result<Vec<&Layer>, String> {
        let Some(name) = name else { return Ok(self.layers.iter().collect()) };
        if let Some(layer) = self.layers.iter().find(|layer| layer.is_called(name)) {
            return Ok(vec![layer]);
        }
        let group = format!("/{name}/");
        let inside: Vec<_> = self.layers.iter().filter(|layer| format!("/{}", layer.groups).contains(&group)).collect();
        if inside.is_empty() { Err(self.no_layer(name)) } else { Ok(inside) }
    }

    fn no_layer(&self, name: &str) -> String {
        no_such("layer", name, self.layers.iter().map(|layer| layer.name.as_str()))
    }
}

impl Layer {
    /// A visible one, with no offset, tint or properties.
    pub fn new(name: &str, content: Content) -> Layer {
        Layer {
            name: name.into(),
            groups: String::new(),
            is_visible: true,
            offset: (0.0, 0.0),
            opacity: 1.0,
            tint: Color::WHITE,
            parallax: (0.0, 0.0),
            parallax_origin: (0.0, 0.0),
            properties: Value::EMPTY,
            content,
        }
    }

    fn is_called(&self, name: &str) -> bool {
        name == self.name || name.strip_prefix(&self.groups) == Some(&self.name)
    }

    pub fn grid(&self) -> Result<&Grid, String> {
        match &self.content {
            Content::Cells(grid) => Ok(grid),
            Content::Objects(..) => Err(format!("the layer {:?} has objects, not tiles", self.name)),
            Content::Backdrop(_) => Err(format!("the layer {:?} is a picture, not tiles", self.name)),
        }
    }
}

impl Grid {
    /// An orthogonal grid of tiles that starts at 0, 0.
    pub fn new(cell: (f64, f64), (columns, rows): (i64, i64), values: Vec<u32>) -> Grid {
        let (layout, tile_base, pieces) = (Layout::PLAIN, Some(0), Vec::new());
        Grid { cell, columns: 0..columns, rows: 0..rows, values, layout, tile_base, pieces, piece_reach: 0.0 }
    }

    /// The place of a cell in `values`.
    #[inline]
    pub fn index(&self, column: i64, row: i64) -> Option<usize> {
        let (columns, rows) = (&self.columns, &self.rows);
        (columns.contains(&column) && rows.contains(&row))
            .then(|| ((row - rows.start) * (columns.end - columns.start) + column - columns.start) as usize)
    }

    /// The column and row at a point of the layer.
    pub fn cell_at(&self, x: f64, y: f64) -> (i64, i64) {
        let (column, row) = match self.layout {
            Layout::Orthogonal { .. } => (x / self.cell.0, y / self.cell.1),
            Layout::Isometric { origin_x } => {
                let (across, down) = ((x - origin_x) / self.cell.0, y / self.cell.1);
                (down + across, down - across)
            }
        };
        (column.floor() as i64, row.floor() as i64)
    }

    /// The top left of the box around a cell.
    #[inline]
    pub fn corner(&self, column: i64, row: i64) -> (f64, f64) {
        let (column, row, (width, height)) = (column as f64, row as f64, self.cell);
        match self.layout {
            Layout::Orthogonal { .. } => (column * width, row * height),
            Layout::Isometric { origin_x } => {
                (origin_x + (column - row - 1.0) * width / 2.0, (column + row) * height / 2.0)
            }
        }
    }
}
