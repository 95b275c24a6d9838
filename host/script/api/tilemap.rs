//! `gfx.tilemap`, and the methods of what it returns.
//!
//! Each call gives a map of its own, which is the cells that have been set on it and a handle to its level. The level is
//! loaded once and follows its files, so a save changes what is under every map's cells.

use std::any::Any;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::gfx::unknown_option;
use super::handles::{Handles, key_of};
use super::sheet::{Frames, sheet_of};
use super::{Arg, Args, Function, Handle, Host, Outcome, Resource, Table, files, geom, many, nothing, one};
use crate::cart::map::{self, Choice, Symbol};
use crate::machine::TICK_RATE;
use crate::machine::gfx::sprite_rows;
use crate::machine::limits::{MAP_BYTES, MIB};
use crate::machine::tiles::{self, Content, Edits, Grid, Layer, Layout, Level, NUMBER, Passable, Scene, Tiles};
use crate::machine::value::Value;

pub const TABLE: Table = Table {
    kinds: &["tilemap"],
    functions: &[
        Function::new("gfx.tilemap", tilemap).decodes(),
        Function::new("tilemap:size", size),
        Function::new("tilemap:bounds", bounds),
        Function::new("tilemap:tile_size", tile_size),
        Function::new("tilemap:layers", layers),
        Function::new("tilemap:levels", |host, args| one(open(&host.handles, args)?.level.siblings.clone())),
        Function::new("tilemap:background", background),
        Function::new("tilemap:properties", properties),
        Function::new("tilemap:draw", draw),
        Function::new("tilemap:get", get),
        Function::new("tilemap:set", set),
        Function::new("tilemap:cell", cell),
        Function::new("tilemap:tile", tile),
        Function::new("tilemap:objects", objects),
        Function::new("tilemap:move", slide),
    ],
};

const A_MAP: &str = "a map (from gfx.tilemap)";

#[derive(Clone)]
struct Tilemap {
    /// The level, and then the sheet if it was made from rows.
    parts: Vec<Handle>,
    /// A hash of the arguments that made it.
    key: u128,
    edits: Edits,
}

impl Resource for Level {
    fn kind(&self) -> &'static str {
        "level"
    }

    fn bytes(&self) -> usize {
        self.lease.bytes()
    }
}

impl Resource for Tilemap {
    fn kind(&self) -> &'static str {
        "tilemap"
    }

    fn bytes(&self) -> usize {
        self.edits.bytes()
    }

    fn handles(&self) -> &[Handle] {
        &self.parts
    }

    fn fingerprint(&self) -> Option<u64> {
        Some(self.key as u64 ^ self.edits.fingerprint())
    }

    /// Edited rows are the same map, but another file or level is not.
    fn with_play_of(&self, old: &dyn Any) -> Option<Rc<dyn Resource>> {
        let old = old.downcast_ref::<Tilemap>()?;
        let is_same_map = self.key == old.key || self.parts.len() > 1 && old.parts.len() > 1;
        is_same_map.then(|| Rc::new(Tilemap { edits: self.edits.with_play_of(&old.edits), ..self.clone() }) as _)
    }
}

/// The map that a method was called on.
struct Open<'h> {
    level: &'h Level,
    tiles: &'h Tiles,
    edits: &'h Edits,
}

fn open<'h>(handles: &'h Handles, args: &Args) -> Result<Open<'h>, String> {
    let map: &Tilemap = handles.get(args.at(1, "self"), A_MAP)?;
    let level: &Level = handles.find(map.parts[0]).ok_or("the map's level has gone")?;
    let frames = map.parts.get(1).and_then(|&sheet| handles.find::<Frames>(sheet));
    Ok(Open { level, tiles: frames.map_or(&level.tiles, |frames| &frames.sheet.tiles), edits: &map.edits })
}

impl<'h> Open<'h> {
    fn layer(&self, name: Arg) -> Result<&'h Layer, String> {
        self.level.layer(name.string()?).map_err(|problem| name.error(problem))
    }

    fn layers(&self, name: Arg) -> Result<Vec<&'h Layer>, String> {
        self.level.select(name.optional(Arg::string)?).map_err(|problem| name.error(problem))
    }

    fn grid(&self, name: Arg) -> Result<(&'h Layer, &'h Grid), String> {
        let layer = self.layer(name)?;
        Ok((layer, layer.grid().map_err(|problem| name.error(problem))?))
    }
}

fn tilemap(host: &mut Host, args: &Args) -> Outcome {
    let (source, options) = (args.at(1, "path"), args.at(2, "options"));
    if source.is_table() || options.as_handle().is_some() || source.bytes().is_ok_and(|text| text.contains(&b'\n')) {
        return from_rows(host, args);
    }
    let (path, mut choice) = (source.string()?.to_owned(), None);
    if !options.is_nil() {
        options.fields(|key, value| {
            choice = Some(match key {
                b"level" if value.is_string() => Choice::Name(value.string()?.into()),
                b"level" => {
                    Choice::Number(value.as_integer().ok_or_else(|| value.expected("a level's name or number"))?)
                }
                _ => return Err(unknown_option(options, key, &["level"])),
            });
            Ok(())
        })?;
    }
    let key = key_of(("tilemap", &path, &choice));
    let level =
        files::find(host, key, move |reader| reader.with_linked(|files| map::load(files, &path, choice.as_ref())))?;
    host.give_new(args, Tilemap { parts: vec![level], key, edits: Edits::default() })
}

fn from_rows(host: &mut Host, args: &Args) -> Outcome {
    let (rows, sheet) = (rows(args.at(1, "rows"))?, args.at(2, "sheet"));
    let (frames, legend) = (sheet_of(host, sheet)?, args.at(3, "legend").optional(legend)?.unwrap_or_default());
    let level = map::from_rows(&rows, &legend, &frames.sheet, &host.ledger)?;
    let key = key_of((&rows, &legend, frames.key, frames.sheet.frame(1).map(|frame| frame.size())));
    let parts = [host.handles.insert(Rc::new(level))].into_iter().chain(sheet.as_handle().map(Handle::from_index));
    host.give_new(args, Tilemap { parts: parts.collect(), key, edits: Edits::default() })
}

fn rows(arg: Arg) -> Result<Vec<String>, String> {
    let mut bytes = 0;
    let mut copy = |row: &str| {
        bytes += size_of::<String>() + row.len();
        if bytes > MAP_BYTES {
            Err(format!("the map is past the limit of {} MiB", MAP_BYTES / MIB))
        } else {
            Ok(row.into())
        }
    };
    if arg.is_string() {
        return sprite_rows(arg.string()?).map(copy).collect();
    }
    (1..=arg.length()?).map(|index| arg.item(index, |row| copy(row.string()?))).collect()
}

fn tile_number(arg: Arg) -> Result<u32, String> {
    let number = arg.as_integer().and_then(|number| u32::try_from(number).ok());
    number.filter(|&number| number <= NUMBER).ok_or_else(|| arg.expected("a tile's number, or 0"))
}

fn legend(table: Arg) -> Result<BTreeMap<char, Symbol>, String> {
    let mut legend = BTreeMap::new();
    table.fields(|key, value| {
        let name = String::from_utf8_lossy(key);
        let letter = name
            .parse()
            .map_err(|_| table.error(format_args!("the key {} is not one character", Value::from(&*name))))?;
        legend.insert(
            letter,
            if value.is_string() { Symbol::Object(value.string()?.into()) } else { Symbol::Tile(tile_number(value)?) },
        );
        Ok(())
    })?;
    Ok(legend)
}

fn size(host: &mut Host, args: &Args) -> Outcome {
    let bounds = open(&host.handles, args)?.level.bounds;
    many([bounds.w, bounds.h].map(map::number))
}

fn bounds(host: &mut Host, args: &Args) -> Outcome {
    let bounds = open(&host.handles, args)?.level.bounds;
    let fields = [("x", bounds.x), ("y", bounds.y), ("w", bounds.w), ("h", bounds.h)];
    one(Value::record(fields.map(|(key, value)| (key, map::number(value)))))
}

fn tile_size(host: &mut Host, args: &Args) -> Outcome {
    let map = open(&host.handles, args)?;
    let (w, h) =
        args.at(2, "layer").optional(|name| map.grid(name))?.map_or(map.level.tile_size, |(_, grid)| grid.cell);
    many([w, h].map(map::number))
}

fn layers(host: &mut Host, args: &Args) -> Outcome {
    one(Value::list(open(&host.handles, args)?.level.layers.iter().map(|layer| layer.name.as_str())))
}

fn background(host: &mut Host, args: &Args) -> Outcome {
    one(open(&host.handles, args)?.level.background.map_or(Value::Nil, |color| i64::from(color.0).into()))
}

fn properties(host: &mut Host, args: &Args) -> Outcome {
    let map = open(&host.handles, args)?;
    let layer = args.at(2, "layer").optional(|name| map.layer(name))?;
    one(layer.map_or(&map.level.properties, |layer| &layer.properties).clone())
}

fn draw(host: &mut Host, args: &Args) -> Outcome {
    let (map, x, y) = (open(&host.handles, args)?, args.at(2, "x").number()?, args.at(3, "y").number()?);
    let (layers, options) = (map.layers(args.at(4, "layer"))?, args.at(5, "options"));
    let mut scene =
        Scene { tiles: map.tiles, edits: map.edits, time_ms: host.tick * 1000 / TICK_RATE, has_parallax: false };
    if !options.is_nil() {
        options.fields(|key, value| {
            scene.has_parallax = value.is_truthy();
            if key == b"parallax" { Ok(()) } else { Err(unknown_option(options, key, &["parallax"])) }
        })?;
    }
    scene.draw(&mut host.gfx, &layers, x, y).and_then(|()| nothing())
}

/// A fraction is floored, so that `x / 16` will do.
fn column_and_row(args: &Args) -> Result<(i64, i64), String> {
    Ok((args.at(3, "column").number()?.floor() as i64, args.at(4, "row").number()?.floor() as i64))
}

fn get(host: &mut Host, args: &Args) -> Outcome {
    let map = open(&host.handles, args)?;
    let ((layer, grid), (column, row)) = (map.grid(args.at(2, "layer"))?, column_and_row(args)?);
    one(i64::from(map.edits.cells(layer, grid).get(column, row) & NUMBER))
}

fn set(host: &mut Host, args: &Args) -> Outcome {
    let map = open(&host.handles, args)?;
    let ((layer, grid), (column, row), tile) =
        (map.grid(args.at(2, "layer"))?, column_and_row(args)?, args.at(5, "tile"));
    let (name, number, Grid { columns, rows, .. }) = (layer.name.clone(), tile_number(tile)?, grid);
    if grid.index(column, row).is_none() {
        let has =
            format!("columns {} to {} and rows {} to {}", columns.start, columns.end - 1, rows.start, rows.end - 1);
        return Err(format!("column {column}, row {row} is outside the layer {name:?}, which has {has}"));
    } else if number != 0 && grid.tile_base.is_some_and(|base| map.tiles.get(base + number).is_none()) {
        return Err(tile.error(format_args!("the map has no tile {number}")));
    }
    let map: &mut Tilemap = host.handles.get_mut(args.at(1, "self"), A_MAP)?;
    map.edits.set(&name, (column, row), number, host.is_loading, &host.ledger).and_then(|()| nothing())
}

fn cell(host: &mut Host, args: &Args) -> Outcome {
    let (layer, grid) = open(&host.handles, args)?.grid(args.at(2, "layer"))?;
    let (x, y) = (args.at(3, "x").number()?, args.at(4, "y").number()?);
    many(<[i64; 2]>::from(grid.cell_at(x - layer.offset.0, y - layer.offset.1)))
}

fn tile(host: &mut Host, args: &Args) -> Outcome {
    let map = open(&host.handles, args)?;
    let ((layer, grid), (column, row)) = (map.grid(args.at(2, "layer"))?, column_and_row(args)?);
    let number = map.edits.cells(layer, grid).get(column, row) & NUMBER;
    let Some(tile) = grid.tile_base.filter(|_| number != 0).and_then(|base| map.tiles.get(base + number)) else {
        return one(Value::Nil);
    };
    one(Value::record([("class", tile.class.as_str().into()), ("properties", tile.properties.clone())]))
}

fn objects(host: &mut Host, args: &Args) -> Outcome {
    let layers = open(&host.handles, args)?.layers(args.at(2, "layer"))?;
    let objects = Value::list(objects_in(layers).cloned());
    let level = host.handles.get::<Tilemap>(args.at(1, "self"), A_MAP)?.parts[0];
    if host.is_live
        && !host.is_loading
        && host.drawing_rng.is_none()
        && host.handles.source_mut(level).is_some_and(|it| it.is_some())
    {
        Rc::make_mut(&mut host.copied_levels).extend(host.handles.resource(level).map(|it| (level, it.clone())));
    }
    one(objects)
}

fn objects_in<'l>(layers: impl IntoIterator<Item = &'l Layer>) -> impl Iterator<Item = &'l Value> {
    layers.into_iter().flat_map(|layer| match &layer.content {
        Content::Objects(objects, _) => objects.as_slice(),
        _ => &[],
    })
}

/// The files of the maps whose objects have changed since play asked for them. Each change is given once.
pub fn take_outdated_maps(host: &mut Host) -> Vec<String> {
    let mut paths = Vec::new();
    for (handle, old) in Rc::unwrap_or_clone(std::mem::take(&mut host.copied_levels)) {
        let Some(new) = host.handles.resource(handle).cloned() else { continue };
        let [old_layers, new_layers] =
            [&old, &new].map(|level| (&**level as &dyn Any).downcast_ref::<Level>().map_or(&[][..], |it| &it.layers));
        if !objects_in(old_layers).eq(objects_in(new_layers)) {
            paths.extend(host.handles.source_mut(handle).and_then(|source| source.as_ref()?.first_path()));
        }
        Rc::make_mut(&mut host.copied_levels).insert(handle, new);
    }
    paths
}

fn passable(options: Arg) -> Result<Passable, String> {
    let mut passable = Passable::default();
    options.fields(|key, list| {
        let tiles = match key {
            b"ignore" => &mut passable.always,
            b"one_way" => &mut passable.one_way,
            _ => return Err(unknown_option(options, key, &["ignore", "one_way"])),
        };
        *tiles = (1..=list.length()?).map(|index| list.item(index, tile_number)).collect::<Result<_, _>>()?;
        Ok(())
    })?;
    Ok(passable)
}

fn slide(host: &mut Host, args: &Args) -> Outcome {
    let map = open(&host.handles, args)?;
    let ((layer, grid), mut rect) = (map.grid(args.at(2, "layer"))?, geom::rect(args.at(3, "box"))?);
    let (dx, dy) = (args.at(4, "dx").number()?, args.at(5, "dy").number()?);
    let passable = args.at(6, "options").optional(passable)?.unwrap_or_default();
    if matches!(grid.layout, Layout::Isometric { .. }) {
        return Err("a box cannot slide on an isometric map; look at its cells with cell and get".into());
    } else if rect.w < 0.0 || rect.h < 0.0 {
        return Err(args.at(3, "box").error("its w and h must not be negative"));
    }
    (rect.x, rect.y) = (rect.x - layer.offset.0, rect.y - layer.offset.1);
    let [(x, meets_wall), (y, meets_floor)] = tiles::slide(map.edits.cells(layer, grid), &passable, rect, (dx, dy));
    let sides = [
        ("left", meets_wall && dx < 0.0),
        ("right", meets_wall && dx > 0.0),
        ("up", meets_floor && dy < 0.0),
        ("down", meets_floor && dy > 0.0),
    ];
    many([
        (x + layer.offset.0).into(),
        (y + layer.offset.1).into(),
        Value::record(sides.map(|(side, meets)| (side, meets.into()))),
    ])
}
