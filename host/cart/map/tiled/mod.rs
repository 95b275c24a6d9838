//! Tiled's maps, as XML or JSON.

mod cells;
mod objects;
mod properties;
mod tilesets;
mod xml;

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

pub use xml::from_xml;

use super::node::{Node, inside, missing};
use super::{Room, color};
use crate::cart::linked::Linked;
use crate::machine::geom::Rect;
use crate::machine::gfx::Color;
use crate::machine::tiles::{Backdrop, Content, Grid, Layer, Layout, Level, Tiles};
use crate::machine::value::Value;

struct Reader<'a, 'f> {
    files: &'a mut Linked<'f>,
    path: &'a str,
    /// A grid with the shape of every tile layer, and no values.
    shape: Grid,
    is_infinite: bool,
    tiles: Tiles,
    /// By first tile.
    tilesets: BTreeMap<u32, tilesets::Tileset>,
    /// By path.
    templates: BTreeMap<String, Rc<objects::Fields>>,
    layers: Vec<Layer>,
    room: Room,
}

pub fn load(files: &mut Linked, path: &str, root: Node) -> Result<Level, String> {
    let (shape, is_infinite) = (shape(root)?, root.flag_or("infinite", false)?);
    let (tiles, tilesets, templates, layers, room) = Default::default();
    let mut reader = Reader { files, path, shape, is_infinite, tiles, tilesets, templates, layers, room };
    if is_infinite && let Some(extent) = cells::extent(root)? {
        (reader.shape.columns, reader.shape.rows) = extent;
    }
    reader.read_tilesets(root)?;
    let parallax_origin = (root.number_or("parallaxoriginx", 0.0)?, root.number_or("parallaxoriginy", 0.0)?);
    reader.read_layers(root, &Layer { parallax_origin, ..group() })?;
    Ok(Level {
        bounds: bounds(&reader.shape),
        tile_size: reader.shape.cell,
        background: color(root.text("backgroundcolor")?)?,
        properties: reader.room.keep(properties::table(properties::read(root, path)?))?,
        siblings: Value::EMPTY,
        layers: reader.layers,
        tiles: reader.tiles,
        lease: reader.room.lease(&reader.files.ledger)?,
    })
}

/// What a group hands down to its layers is kept as a layer with nothing in it.
fn group() -> Layer {
    Layer::new("", Content::Objects(Vec::new(), Vec::new()))
}

fn shape(root: Node) -> Result<Grid, String> {
    let cell = (f64::from(root.size("tilewidth")?), f64::from(root.size("tileheight")?));
    let size = (root.size("width")?.into(), root.size("height")?.into());
    let layout = match (root.text("orientation")?, root.optional_text("renderorder")?.unwrap_or("right-down")) {
        ("isometric", _) => Layout::Isometric { origin_x: size.1 as f64 * cell.0 / 2.0 },
        ("orthogonal", order @ ("right-down" | "right-up" | "left-down" | "left-up")) => {
            Layout::Orthogonal { from_right: order.starts_with("left"), from_bottom: order.ends_with("up") }
        }
        ("orthogonal", order) => return Err(format!("the render order {order:?} is not supported")),
        (other, _) => return Err(format!("the orientation {other:?} is not supported; use orthogonal or isometric")),
    };
    Ok(Grid { layout, ..Grid::new(cell, size, Vec::new()) })
}

fn bounds(shape: &Grid) -> Rect {
    let (Range { start: left, end: right }, Range { start: top, end: bottom }) = (&shape.columns, &shape.rows);
    let (x, y) = (shape.corner(*left, bottom - 1).0, shape.corner(*left, *top).1);
    let (far_x, far_y) = (shape.corner(right - 1, *top).0, shape.corner(right - 1, bottom - 1).1);
    Rect::new(x, y, far_x + shape.cell.0 - x, far_y + shape.cell.1 - y)
}

fn multiplied(a: Color, b: Color) -> Color {
    let [red, green, blue, alpha] =
        std::array::from_fn(|part| ((u32::from(a.parts()[part]) * u32::from(b.parts()[part]) + 127) / 255) as u8);
    Color::rgba(red, green, blue, alpha)
}

impl Reader<'_, '_> {
    fn read_layers(&mut self, parent: Node, inherited: &Layer) -> Result<(), String> {
        for node in parent.list("layers")? {
            let name = node.text("name")?;
            self.read_layer(node, name, inherited).map_err(inside("layer", name))?;
        }
        Ok(())
    }

    fn read_layer(&mut self, node: Node, name: &str, inherited: &Layer) -> Result<(), String> {
        if let Some(mode) = node.optional_text("mode")?.filter(|mode| *mode != "normal") {
            return Err(format!(
                "the blend mode {mode:?} is not supported; make it normal, and draw the layer after gfx.blend"
            ));
        }
        // Tiled gives the share of the camera's motion that a layer follows, and the rest is what it lags by.
        let lag = |key, outer: f64| node.number_or(key, 1.0).map(|share| 1.0 - (1.0 - outer) * share);
        let mut layer = Layer {
            name: name.into(),
            groups: inherited.groups.clone(),
            is_visible: inherited.is_visible && node.flag_or("visible", true)?,
            offset: (
                inherited.offset.0 + node.number_or("offsetx", 0.0)?,
                inherited.offset.1 + node.number_or("offsety", 0.0)?,
            ),
            opacity: inherited.opacity * node.number_or("opacity", 1.0)?,
            tint: multiplied(inherited.tint, color(node.text("tintcolor")?)?.unwrap_or(Color::WHITE)),
            parallax: (lag("parallaxx", inherited.parallax.0)?, lag("parallaxy", inherited.parallax.1)?),
            parallax_origin: inherited.parallax_origin,
            properties: properties::table(properties::read(node, self.path)?),
            ..group()
        };
        self.room.layer(&layer)?;
        match node.optional_text("type")?.ok_or_else(|| missing("type"))? {
            "tilelayer" => layer.content = Content::Cells(self.grid(node)?),
            "objectgroup" => layer.content = self.objects(node, layer.offset)?,
            "imagelayer" => {
                if let Some(image) = self.picture(node, self.path)? {
                    // Early versions placed a picture by x and y, and not by an offset.
                    let (x, y, (w, h)) = (node.number_or("x", 0.0)?, node.number_or("y", 0.0)?, image.size());
                    let repeats = (node.flag_or("repeatx", false)?, node.flag_or("repeaty", false)?);
                    let rect = Rect::new(x, y, w.into(), h.into());
                    layer.content = Content::Backdrop(Backdrop { image, rect, repeats, clip: None });
                }
            }
            "group" => {
                layer.groups += &format!("{name}/");
                return self.read_layers(node, &layer);
            }
            other => return Err(format!("a layer of the type {other:?} is not supported")),
        }
        self.layers.push(layer);
        Ok(())
    }
}
