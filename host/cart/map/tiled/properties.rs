//! Tiled's custom properties, as Lua values of their types.

use std::collections::BTreeMap;

use crate::cart::map::node::{Node, inside, wrong};
use crate::cart::map::{self, color_value, file_value};
use crate::machine::value::Value;

pub type Properties = BTreeMap<String, Value>;

pub fn table(properties: Properties) -> Value {
    map::table(properties.into_iter().map(|(name, value)| (name.into(), value)))
}

/// The properties of `owner`, which is in the file at `path`.
pub fn read(owner: Node, path: &str) -> Result<Properties, String> {
    let property = |node: Node| {
        let name = node.text("name")?;
        Ok((name.into(), typed(node, path).map_err(inside("property", name))?))
    };
    owner.list("properties")?.into_iter().map(property).collect()
}

fn typed(node: Node, path: &str) -> Result<Value, String> {
    let Some(value) = node.get("value") else { return Ok(Value::Nil) };
    let not = |wanted| wrong("value", value.0, wanted);
    Ok(match node.optional_text("type")?.unwrap_or("string") {
        "string" => node.text("value")?.into(),
        "bool" => value.as_flag().ok_or_else(|| not("true or false"))?.into(),
        "float" => value.as_number().ok_or_else(|| not("a number"))?.into(),
        kind @ ("int" | "object") => match value.as_number().filter(|number| number.fract() == 0.0) {
            Some(0.0) if kind == "object" => Value::Nil,
            number => Value::Int(number.ok_or_else(|| not("a whole number"))? as i64),
        },
        "color" => color_value(node.text("value")?)?,
        "file" => file_value(path, node.text("value")?),
        // JSON has a class's members with no types, and XML has them as properties.
        "class" if matches!(value.0, Value::Table(_)) => value.0.clone(),
        "class" => table(read(node, path)?),
        "list" => {
            let items = node.list(if matches!(value.0, Value::Table(_)) { "value" } else { "items" })?;
            Value::list(items.into_iter().map(|item| typed(item, path)).collect::<Result<Vec<_>, _>>()?)
        }
        other => return Err(format!("the type {other:?} is not supported")),
    })
}
