//! LDtk's entities, and the custom fields that they and levels have.

use crate::cart::map::node::{Node, inside};
use crate::cart::map::{color_value, file_value, object_fields, table};
use crate::machine::geom::Rect;
use crate::machine::value::Value;

/// `offset` is the layer's, and `path` the project's.
pub fn entity(node: Node, offset: (f64, f64), path: &str) -> Result<Value, String> {
    let name = node.text("__identifier")?;
    let read_entity = || {
        let ([x, y], [across, down]) = (node.numbers("px")?, node.numbers("__pivot")?);
        let (w, h) = (node.number("width")?, node.number("height")?);
        let rect = Rect::new(x - w * across + offset.0, y - h * down + offset.1, w, h);
        let mut fields = object_fields(name, name, rect, read(node, path)?);
        let tags = node.list("__tags")?.into_iter().map(|tag| tag.0.clone());
        fields.extend([("id", node.text("iid")?.into()), ("tags", Value::list(tags))]);
        Ok(Value::record(fields))
    };
    read_entity().map_err(inside("entity", name))
}

/// The fields of an entity or a level, by name. One with no value is left out.
pub fn read(owner: Node, path: &str) -> Result<Value, String> {
    let field = |node: Node| {
        let (name, kind) = (node.text("__identifier")?, node.text("__type")?);
        let value = node.get("__value").map_or(Ok(Value::Nil), |value| convert(value, kind, path));
        Ok((name.into(), value.map_err(inside("field", name))?))
    };
    Ok(table(owner.list("fieldInstances")?.into_iter().map(field).collect::<Result<Vec<_>, String>>()?))
}

fn convert(value: Node, kind: &str, path: &str) -> Result<Value, String> {
    let item_kind = kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
    if let (Some(kind), Some(items)) = (item_kind, value.as_list()) {
        return Ok(Value::list(items.map(|item| convert(item, kind, path)).collect::<Result<Vec<_>, _>>()?));
    }
    Ok(match (kind, value.0, value.0.as_str()) {
        ("Color", _, Some(text)) => color_value(text)?,
        ("FilePath", _, Some(name)) => file_value(path, name),
        ("Float", Value::Int(number), _) => Value::Float(*number as f64),
        ("Int", Value::Float(number), _) => crate::cart::map::number(*number),
        _ => value.0.clone(),
    })
}
