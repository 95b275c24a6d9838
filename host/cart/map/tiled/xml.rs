//! Gives Tiled's XML the shape of its JSON, so that one reader serves both.

use std::collections::BTreeMap;

use crate::machine::value::Value;

fn text<'a>(element: &'a Value, key: &str) -> &'a str {
    element.get(key).and_then(Value::as_str).unwrap_or_default()
}

fn attribute(element: &Value, name: &str) -> Option<Value> {
    element.get("attrs")?.get(name).cloned()
}

fn children(element: &Value) -> impl Iterator<Item = &Value> {
    element.get("children").into_iter().flat_map(Value::items)
}

/// `root` is from `data::xml`.
pub fn from_xml(root: &Value) -> Value {
    // A tileset's root is told from a map's by its tag, and JSON has that as its type.
    with_type(root, text(root, "tag"))
}

fn with_type(element: &Value, kind: &str) -> Value {
    let mut fields = fields(element);
    fields.insert("type", kind.into());
    Value::record(fields)
}

fn convert(element: &Value) -> Value {
    Value::record(fields(element))
}

fn fields(element: &Value) -> BTreeMap<&str, Value> {
    let attributes = element.get("attrs").map_or(&[][..], Value::entries).iter();
    let mut fields: BTreeMap<_, _> =
        attributes.filter_map(|(key, value)| Some((key.as_str()?, value.clone()))).collect();
    let mut lists: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
    let mut add = |list, item| lists.entry(list).or_default().push(item);
    let is_template = text(element, "tag") == "template";
    for child in children(element) {
        match text(child, "tag") {
            tag @ ("tileset" | "object") if is_template => fields.extend([(tag, convert(child))]),
            "tileset" => add("tilesets", convert(child)),
            "object" => add("objects", convert(child)),
            "tile" => add("tiles", convert(child)),
            "item" => add("items", convert(child)),
            "layer" => add("layers", with_type(child, "tilelayer")),
            tag @ ("objectgroup" | "imagelayer" | "group") => add("layers", with_type(child, tag)),
            tag @ ("properties" | "animation") => children(child).for_each(|item| add(tag, convert(item))),
            tag @ ("ellipse" | "point" | "capsule") => fields.extend([(tag, true.into())]),
            tag @ ("polygon" | "polyline") => fields.extend([(tag, points(child))]),
            tag @ ("tileoffset" | "text") => fields.extend([(tag, convert(child))]),
            "image" => {
                // A picture that is inside the file has no source, and is refused for that.
                fields.insert(
                    "image",
                    attribute(child, "source")
                        .unwrap_or_else(|| children(child).next().map_or("".into(), |_| Value::EMPTY)),
                );
                fields.extend(attribute(child, "trans").map(|color| ("transparentcolor", color)));
            }
            "data" => {
                fields.extend(
                    ["encoding", "compression"].into_iter().filter_map(|key| Some((key, attribute(child, key)?))),
                );
                fields.insert("data", cells(child));
                children(child)
                    .filter(|chunk| text(chunk, "tag") == "chunk")
                    .for_each(|chunk| add("chunks", convert(chunk)));
            }
            _ => {}
        }
    }
    match text(element, "tag") {
        "chunk" => fields.extend([("data", cells(element))]),
        "text" => fields.extend([("text", text(element, "text").into())]),
        // A value of several lines is the element's text.
        "property" | "item" => _ = fields.entry("value").or_insert_with(|| text(element, "text").into()),
        _ => {}
    }
    fields.extend(lists.into_iter().map(|(key, items)| (key, Value::list(items))));
    fields
}

/// The text of CSV or base64, or else the list that has an element for each cell.
fn cells(element: &Value) -> Value {
    let tiles = children(element).filter(|child| text(child, "tag") == "tile");
    match text(element, "text") {
        "" => Value::list(tiles.map(|tile| attribute(tile, "gid").unwrap_or(Value::Int(0)))),
        encoded => encoded.into(),
    }
}

/// The points stay as text, which takes far less room than a table for each.
fn points(element: &Value) -> Value {
    attribute(element, "points").unwrap_or_else(|| "".into())
}
