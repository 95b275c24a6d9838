//! One level of an LDtk project.

mod fields;
mod grids;

use std::collections::BTreeMap;

use super::node::{Node, inside, missing};
use super::{Room, color, number, parse};
use crate::cart::linked::{Linked, resolve};
use crate::machine::geom::Rect;
use crate::machine::gfx::check_size;
use crate::machine::tiles::{Backdrop, Content, Layer, Level, Part, Tiles, cut, no_such};
use crate::machine::value::Value;

/// Which level to load.
#[derive(Clone, Hash)]
pub enum Choice {
    /// Its identifier, that with its world's and a `/` before it, or its iid.
    Name(String),
    /// From 1, through all the worlds.
    Number(i64),
}

struct Reader<'a, 'f> {
    files: &'a mut Linked<'f>,
    /// The project's. Even a level in a file of its own names files from here.
    path: &'a str,
    /// By uid.
    layer_definitions: BTreeMap<u32, Node<'a>>,
    tileset_definitions: BTreeMap<u32, Node<'a>>,
    /// By uid, what to add to a tile's number in a tileset that has been loaded.
    tile_bases: BTreeMap<u32, u32>,
    tiles: Tiles,
    room: Room,
}

/// A level as the project lists it.
struct Entry<'a> {
    world: &'a str,
    name: &'a str,
    iid: &'a str,
    node: Node<'a>,
}

fn entries(root: Node<'_>) -> Result<Vec<Entry<'_>>, String> {
    let mut entries = Vec::new();
    for world in [root].into_iter().chain(root.list("worlds")?) {
        let world_name = world.text("identifier")?;
        for node in world.list("levels")? {
            entries.push(Entry { world: world_name, name: node.text("identifier")?, iid: node.text("iid")?, node });
        }
    }
    Ok(entries)
}

fn choose<'e, 'a>(entries: &'e [Entry<'a>], choice: Option<&Choice>) -> Result<&'e Entry<'a>, String> {
    match choice.unwrap_or(&Choice::Number(1)) {
        Choice::Number(number) => {
            let entry = usize::try_from(*number).ok().and_then(|number| entries.get(number.checked_sub(1)?));
            entry.ok_or_else(|| format!("no level {number} (the project has {})", entries.len()))
        }
        Choice::Name(name) => {
            let is_it = |entry: &&Entry| {
                [entry.name, entry.iid].contains(&name.as_str())
                    || name.split_once('/') == Some((entry.world, entry.name))
            };
            entries.iter().find(is_it).ok_or_else(|| no_such("level", name, entries.iter().map(|entry| entry.name)))
        }
    }
}

fn describe(entry: &Entry) -> Result<Value, String> {
    let mut fields = vec![("name", entry.name.into()), ("id", entry.iid.into()), ("world", entry.world.into())];
    for (key, field) in [("x", "worldX"), ("y", "worldY"), ("w", "pxWid"), ("h", "pxHei")] {
        fields.push((key, number(entry.node.number_or(field, 0.0)?)));
    }
    Ok(Value::record(fields))
}

pub fn load(files: &mut Linked, path: &str, root: Node, choice: Option<&Choice>) -> Result<Level, String> {
    let (entries, definitions) = (entries(root)?, root.get("defs").ok_or_else(|| missing("defs"))?);
    let entry = choose(&entries, choice)?;
    let by_uid = |key: &str| -> Result<BTreeMap<_, _>, String> {
        definitions.list(key)?.into_iter().map(|node| Ok((node.whole("uid")?, node))).collect()
    };
    let (layer_definitions, tileset_definitions) = (by_uid("layers")?, by_uid("tilesets")?);
    let (tile_bases, tiles, room) = Default::default();
    let mut reader = Reader { files, path, layer_definitions, tileset_definitions, tile_bases, tiles, room };
    let siblings = entries.iter().map(|entry| reader.room.keep(describe(entry)?)).collect::<Result<Vec<_>, _>>()?;
    let cell = root.number_or("defaultGridSize", 16.0)?;
    reader.level(entry.node, Value::list(siblings), cell).map_err(inside("level", entry.name))
}

impl Reader<'_, '_> {
    fn level(mut self, listed: Node, siblings: Value, default_cell: f64) -> Result<Level, String> {
        let own_file = match listed.optional_text("externalRelPath")? {
            Some(name) => Some(parse(&self.files.read(&resolve(self.path, name)?)?)?),
            None => None,
        };
        let node = own_file.as_ref().map_or(listed, Node);
        let bounds = Rect::new(0.0, 0.0, node.size("pxWid")?.into(), node.size("pxHei")?.into());
        let mut layers = Vec::from_iter(self.background(node, bounds)?);
        node.get("layerInstances").ok_or_else(|| missing("layerInstances"))?;
        for instance in node.list("layerInstances")?.into_iter().rev() {
            let name = instance.text("__identifier")?;
            layers.push(self.layer(instance, name, bounds).map_err(inside("layer", name))?);
        }
        let first_cell = layers.iter().find_map(|layer| Some(layer.grid().ok()?.cell));
        Ok(Level {
            bounds,
            tile_size: first_cell.unwrap_or((default_cell, default_cell)),
            background: color(node.text("__bgColor")?)?,
            properties: self.room.keep(fields::read(node, self.path)?)?,
            siblings,
            layers,
            tiles: self.tiles,
            lease: self.room.lease(&self.files.ledger)?,
        })
    }

    fn background(&mut self, level: Node, bounds: Rect) -> Result<Option<Layer>, String> {
        let Some(name) = level.optional_text("bgRelPath")? else { return Ok(None) };
        let mut image = self.files.picture(&resolve(self.path, name)?)?;
        let repeats = level.text("bgPos")? == "Repeat";
        let rect = if repeats {
            let (w, h) = (f64::from(image.size().0), f64::from(image.size().1));
            let pivot = (level.number_or("bgPivotX", 0.5)?, level.number_or("bgPivotY", 0.5)?);
            Rect::new((bounds.w - w) * pivot.0, (bounds.h - h) * pivot.1, w, h)
        } else {
            let place = level.get("__bgPos").ok_or_else(|| missing("__bgPos"))?;
            let ([left, top], [across, down]) = (place.numbers("topLeftPx")?, place.numbers("scale")?);
            let [x, y, width, height] = place.numbers("cropRect")?;
            let (w, h) = check_size(width.round(), height.round())?;
            image = cut(&image, Part { x: x.round() as u32, y: y.round() as u32, w, h }, 0, &self.files.ledger)?;
            Rect::new(left, top, width * across, height * down)
        };
        let backdrop = Backdrop { image, rect, repeats: (repeats, repeats), clip: Some(bounds) };
        Ok(Some(Layer::new("background", Content::Backdrop(backdrop))))
    }

    fn layer(&mut self, instance: Node, name: &str, bounds: Rect) -> Result<Layer, String> {
        let definition = self.layer_definitions.get(&instance.whole("layerDefUid")?).copied();
        let definition = definition.ok_or("the project does not define it")?;
        let offset = (instance.number_or("__pxTotalOffsetX", 0.0)?, instance.number_or("__pxTotalOffsetY", 0.0)?);
        let content = match instance.text("__type")? {
            "Entities" => {
                let entity = |node| self.room.keep(fields::entity(node, offset, self.path)?);
                Content::Objects(
                    instance.list("entityInstances")?.into_iter().map(entity).collect::<Result<_, _>>()?,
                    Vec::new(),
                )
            }
            kind @ ("Tiles" | "AutoLayer" | "IntGrid") => Content::Cells(self.grid(instance, definition, kind)?),
            kind => return Err(format!("a layer of the type {kind:?} is not supported")),
        };
        let layer = Layer {
            is_visible: instance.flag_or("visible", true)?,
            offset,
            opacity: instance.number_or("__opacity", 1.0)?,
            parallax: (definition.number_or("parallaxFactorX", 0.0)?, definition.number_or("parallaxFactorY", 0.0)?),
            parallax_origin: (bounds.w / 2.0, bounds.h / 2.0),
            ..Layer::new(name, content)
        };
        self.room.layer(&layer).map(|()| layer)
    }
}
