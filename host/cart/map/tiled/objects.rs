//! Tiled's objects, and the templates that they start from.

use std::rc::Rc;

use super::Reader;
use super::properties::{self, Properties};
use crate::cart::linked::resolve;
use crate::cart::map::node::{Node, missing, wrong};
use crate::cart::map::{number, object_fields, parse};
use crate::machine::geom::Rect;
use crate::machine::tiles::{Content, Layout, NUMBER, Sprite};
use crate::machine::value::Value;

type Point = (f64, f64);

/// What an object has of its own or from its template.
#[derive(Clone, Default)]
pub struct Fields {
    name: String,
    class: String,
    size: Point,
    degrees: f64,
    is_hidden: bool,
    opacity: Option<f64>,
    tile: u32,
    shape: Option<&'static str>,
    points: Vec<Point>,
    text: Option<String>,
    properties: Properties,
}

impl Fields {
    /// Takes on what `node`, which is in the file at `path`, gives.
    fn override_with(&mut self, node: Node, path: &str) -> Result<(), String> {
        let class = node.optional_text("class")?.or(node.optional_text("type")?).filter(|class| !class.is_empty());
        self.class = class.unwrap_or(&self.class).into();
        self.name = node.optional_text("name")?.unwrap_or(&self.name).into();
        self.size = (node.number_or("width", self.size.0)?, node.number_or("height", self.size.1)?);
        self.degrees = node.number_or("rotation", self.degrees)?;
        self.is_hidden = !node.flag_or("visible", !self.is_hidden)?;
        self.opacity = node.optional_number("opacity")?.or(self.opacity);
        self.tile = node.optional_whole("gid")?.unwrap_or(self.tile);
        self.properties.extend(properties::read(node, path)?);
        for shape in ["ellipse", "point", "capsule", "polygon", "polyline", "text"] {
            let Some(detail) = node.get(shape).filter(|detail| detail.as_flag() != Some(false)) else { continue };
            self.shape = Some(shape);
            match shape {
                "polygon" | "polyline" => {
                    self.points = points(detail).ok_or_else(|| wrong(shape, detail.0, "a list of points"))?
                }
                "text" => self.text = Some(detail.text("text")?.into()),
                _ => {}
            }
        }
        Ok(())
    }
}

/// JSON has a list of tables, and XML has text such as `0,0 8,4`.
fn points(list: Node) -> Option<Vec<Point>> {
    let coordinate = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    let from_text = |pair: &str| pair.split_once(',').and_then(|(x, y)| coordinate(x).zip(coordinate(y)));
    match list.as_list() {
        Some(points) => points.map(|point| point.number("x").ok().zip(point.number("y").ok())).collect(),
        None => list.0.as_str()?.split_whitespace().map(from_text).collect(),
    }
}

impl Reader<'_, '_> {
    /// `offset` is the layer's. Scripts get places with it added.
    pub(super) fn objects(&mut self, layer: Node, offset: Point) -> Result<Content, String> {
        let (mut objects, mut sprites) = (Vec::new(), Vec::new());
        for node in layer.list("objects")? {
            let id = node.optional_whole("id")?.unwrap_or(0);
            let (object, sprite) =
                self.object(node, id, offset).map_err(|problem| format!("object {id}: {problem}"))?;
            objects.push(self.room.keep(object)?);
            sprites.extend(sprite);
        }
        if layer.text("draworder")? != "index" {
            sprites.sort_by(|a: &Sprite, b| a.pivot.1.total_cmp(&b.pivot.1));
        }
        Ok(Content::Objects(objects, sprites))
    }

    fn template(&mut self, name: &str) -> Result<Rc<Fields>, String> {
        let path = resolve(self.path, name)?;
        if let Some(fields) = self.templates.get(&path) {
            return Ok(fields.clone());
        }
        let file = self.files.read(&path)?;
        let root = parse(&file)?;
        let fields = self.read_template(Node(&root), &path).map_err(|problem| format!("{}: {problem}", file.name))?;
        Ok(self.templates.entry(path).or_insert(Rc::new(fields)).clone())
    }

    fn read_template(&mut self, root: Node, path: &str) -> Result<Fields, String> {
        let mut fields = Fields::default();
        fields.override_with(root.get("object").ok_or_else(|| missing("object"))?, path)?;
        if fields.tile != 0 {
            // The template numbers its tileset's tiles in its own way.
            let tileset = root.get("tileset").ok_or_else(|| missing("tileset"))?;
            let id =
                (fields.tile & NUMBER).checked_sub(tileset.size("firstgid")?).ok_or("its tile is in no tileset")?;
            let first = self.first_tile_of(resolve(path, tileset.text("source")?)?)?;
            fields.tile = fields.tile & !NUMBER | (first + id).min(NUMBER);
        }
        Ok(fields)
    }

    /// An isometric map measures places along its two axes, a tile's height to a cell. This gives one as a distance on
    /// the screen.
    fn projected(&self, (x, y): Point) -> Point {
        match self.shape.layout {
            Layout::Orthogonal { .. } => (x, y),
            Layout::Isometric { .. } => ((x - y) * self.shape.cell.0 / self.shape.cell.1 / 2.0, (x + y) / 2.0),
        }
    }

    fn object(&mut self, node: Node, id: u32, offset: Point) -> Result<(Value, Option<Sprite>), String> {
        let template = node.optional_text("template")?.map(|name| self.template(name)).transpose()?;
        let mut fields = template.as_deref().cloned().unwrap_or_default();
        fields.override_with(node, self.path)?;
        let mut pivot = self.projected((node.number_or("x", 0.0)?, node.number_or("y", 0.0)?));
        if let Layout::Isometric { origin_x } = self.shape.layout {
            pivot.0 += origin_x;
        }
        let (angle, (mut w, mut h)) = (fields.degrees.to_radians(), fields.size);
        let (sine, cosine) = libm::sincos(angle);
        let placed =
            |(x, y): Point| (offset.0 + pivot.0 + x * cosine - y * sine, offset.1 + pivot.1 + x * sine + y * cosine);

        let (mut corner, mut sprite, mut extra) = (placed((0.0, 0.0)), None, Vec::new());
        let cell = self.checked_tile(fields.tile)?;
        if let Some(tile) = self.tiles.get(cell & NUMBER) {
            (w, h) = if w > 0.0 && h > 0.0 { (w, h) } else { (tile.part.w.into(), tile.part.h.into()) };
            let anchor =
                self.tilesets.range(..=cell & NUMBER).next_back().map_or((0.0, 1.0), |(_, tileset)| tileset.anchor);
            let (left, top, opacity) = (-w * anchor.0, -h * anchor.1, fields.opacity.unwrap_or(1.0));
            let rect = Rect::new(pivot.0 + left, pivot.1 + top, w, h);
            (corner, sprite) = (placed((left, top)), Some(Sprite { tile: cell, rect, pivot, angle, opacity }));
            // An object has its tile's class and properties, unless it has its own.
            if fields.class.is_empty() {
                fields.class.clone_from(&tile.class);
            }
            for (key, value) in tile.properties.entries() {
                fields.properties.entry(key.as_str().unwrap_or_default().into()).or_insert_with(|| value.clone());
            }
            fields.shape = Some("tile");
            extra.push(("tile", i64::from(cell & NUMBER).into()));
        }
        let points: Vec<Point> = fields.points.iter().map(|&point| placed(self.projected(point))).collect();
        if let Some(&first) = points.first() {
            corner = points.iter().fold(first, |least, point| (least.0.min(point.0), least.1.min(point.1)));
            (w, h) = points
                .iter()
                .fold((0.0, 0.0), |(w, h): Point, point| (w.max(point.0 - corner.0), h.max(point.1 - corner.1)));
            extra.push(("points", Value::list(points.iter().flat_map(|&(x, y)| [number(x), number(y)]))));
        }
        extra.extend(fields.text.map(|text| ("text", text.into())));
        extra.extend([("id", i64::from(id).into()), ("shape", fields.shape.unwrap_or("rectangle").into())]);
        extra.extend([
            ("angle", number(if points.is_empty() { angle } else { 0.0 })),
            ("visible", (!fields.is_hidden).into()),
        ]);
        let common = object_fields(
            &fields.name,
            &fields.class,
            Rect::new(corner.0, corner.1, w, h),
            properties::table(fields.properties),
        );
        Ok((Value::record(common.into_iter().chain(extra)), sprite.filter(|_| !fields.is_hidden)))
    }
}
