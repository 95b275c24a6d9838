//! Maps from Tiled, from LDtk and from rows of text.

mod ldtk;
mod node;
mod rows;
mod tiled;

pub use ldtk::Choice;
pub use rows::{Symbol, from_rows};

use super::linked::{Linked, resolve};
use super::{File, data};
use crate::machine::geom::Rect;
use crate::machine::gfx::Color;
use crate::machine::limits::{Lease, Ledger, MAP_BYTES, MIB};
use crate::machine::tiles::{Layer, Level, Tile};
use crate::machine::value::Value;
use node::Node;

/// The kinds of file are told apart by content.
pub fn load(files: &mut Linked, path: &str, level: Option<&Choice>) -> Result<Level, String> {
    let file = files.read(path)?;
    let root = parse(&file)?;
    let root = Node(&root);
    let loaded = if root.get("defs").is_some() || root.get("levels").is_some() {
        ldtk::load(files, path, root, level)
    } else if root.get("layerInstances").is_some() {
        Err("this is one level of an LDtk project; load the .ldtk file, with { level = NAME }".into())
    } else if root.get("orientation").is_none() {
        Err(match root.0.get("type").and_then(Value::as_str) {
            Some(kind @ ("tileset" | "template" | "world")) => format!("this is a Tiled {kind}, not a map"),
            _ => "the file is not a map from Tiled or a project from LDtk".into(),
        })
    } else if level.is_some() {
        Err("a Tiled map has no levels to choose from".into())
    } else {
        tiled::load(files, path, root)
    };
    let mut level = loaded.map_err(|problem| format!("{}: {problem}", file.name))?;
    level.separate_names();
    Ok(level)
}

/// JSON, or Tiled's XML in the shape of its JSON.
fn parse(file: &File) -> Result<Value, String> {
    let text = file.text().unwrap_or_default();
    let is_xml =
        text.trim_start().starts_with('<') || [".tmx", ".tsx", ".tx"].iter().any(|end| file.name.ends_with(end));
    if is_xml { data::xml(file).map(|root| tiled::from_xml(&root)) } else { data::json(file) }
}

/// Counts what a map takes against [`MAP_BYTES`], before it is made wherever a small file could ask for much.
#[derive(Default)]
struct Room(usize);

impl Room {
    fn take(&mut self, bytes: usize) -> Result<(), String> {
        self.0 = self.0.saturating_add(bytes);
        if self.0 > MAP_BYTES { Err(format!("the map is past the limit of {} MiB", MAP_BYTES / MIB)) } else { Ok(()) }
    }

    /// Returns how many cells that is.
    fn cells(&mut self, columns: i64, rows: i64) -> Result<usize, String> {
        let count = usize::try_from(columns.saturating_mul(rows)).unwrap_or(usize::MAX);
        self.take(count.saturating_mul(size_of::<u32>())).map(|()| count)
    }

    fn tiles(&mut self, count: u64) -> Result<(), String> {
        self.take(usize::try_from(count).unwrap_or(usize::MAX).saturating_mul(2 * size_of::<Tile>()))
    }

    fn layer(&mut self, layer: &Layer) -> Result<(), String> {
        self.take(size_of::<Layer>() + layer.name.len() + 2 * layer.groups.len() + bytes_in(&layer.properties))
    }

    fn keep(&mut self, value: Value) -> Result<Value, String> {
        self.take(bytes_in(&value)).map(|()| value)
    }

    fn lease(&self, ledger: &Ledger) -> Result<Lease, String> {
        ledger.lease(self.0)
    }
}

fn bytes_in(value: &Value) -> usize {
    let inner = match value {
        Value::Str(text) => text.len(),
        _ => value.entries().iter().map(|(key, item)| bytes_in(key) + bytes_in(item)).sum(),
    };
    size_of::<Value>() + inner
}

/// An integer if it is whole, so that it prints as the editor shows it.
pub fn number(number: f64) -> Value {
    if f64::from(number as i32) == number { Value::Int(number as i64) } else { Value::Float(number) }
}

/// The fields that every object has.
fn object_fields(name: &str, class: &str, rect: Rect, properties: Value) -> Vec<(&'static str, Value)> {
    let mut fields = vec![("name", name.into()), ("class", class.into())];
    fields
        .extend([("x", rect.x), ("y", rect.y), ("w", rect.w), ("h", rect.h)].map(|(key, value)| (key, number(value))));
    fields.push(("properties", properties));
    fields
}

/// `#RRGGBB`, or `#AARRGGBB` with the alpha first, unlike CSS. Empty text is no colour.
fn color(text: &str) -> Result<Option<Color>, String> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    match (digits.len(), u32::from_str_radix(digits, 16)) {
        (0, _) => Ok(None),
        (6, Ok(bits)) => Ok(Some(Color(bits))),
        (8, Ok(bits)) => Ok(Some(Color(bits ^ Color::TRANSPARENT.0))),
        _ => Err(format!("{text:?} is not a colour")),
    }
}

/// A property that is a colour, as scripts hold one.
fn color_value(text: &str) -> Result<Value, String> {
    Ok(color(text)?.map_or(Value::Nil, |color| i64::from(color.0).into()))
}

/// A property that is a file, as scripts name one. One outside the game stays as it was written.
fn file_value(from: &str, name: &str) -> Value {
    if name.is_empty() { Value::Nil } else { resolve(from, name).unwrap_or_else(|_| name.into()).into() }
}

/// A table without the entries that are nil.
fn table(entries: impl IntoIterator<Item = (Value, Value)>) -> Value {
    Value::Table(entries.into_iter().filter(|(_, value)| !matches!(value, Value::Nil | Value::Null)).collect())
}
