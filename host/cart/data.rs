//! JSON, TOML and XML files as plain data. Errors begin with the file and the line.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::File;
use super::text::line_at;
use super::xml::Refusal;
use crate::machine::limits::{DATA_VALUES, MIB, NESTING, TOML_BYTES, TOML_ITEMS};
use crate::machine::value::Value;

fn too_deep() -> String {
    format!("nested deeper than the limit of {NESTING}")
}

fn too_many() -> String {
    format!("more than the limit of {DATA_VALUES} values in one file")
}

/// What to write instead, if `rest` begins with something that people type or paste by mistake.
pub(super) fn advice(rest: &str) -> &'static str {
    match rest.chars().next() {
        Some('“' | '”' | '„' | '‘' | '’') => " (that is a curly quote; use straight ones)",
        Some('\u{a0}' | '\u{200b}' | '\u{202f}' | '\u{feff}') => " (there is an invisible character here; retype it)",
        Some('`') => " (remove the ``` lines that Markdown puts around code)",
        _ => "",
    }
}

/// Reads JSON. Of two equal keys, the later wins.
pub fn json(file: &File) -> Result<Value, String> {
    let text = file.text()?;
    if text.trim().is_empty() {
        return Err(format!("{} is empty, and JSON needs a value such as {{}}", file.name));
    }
    let mut parser = serde_json::Deserializer::from_str(&text);
    parser.disable_recursion_limit();
    let value = Json { depth: 0, values: &Cell::new(0) }.deserialize(&mut parser);
    value.and_then(|value| parser.end().map(|()| value)).map_err(|error| {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or("");
        let (before, rest) = line.split_at(line.floor_char_boundary(error.column().saturating_sub(1)));
        let advice = match rest.chars().next() {
            Some('/' | '#') => " (JSON has no comments)",
            Some('\'') => " (JSON's strings take double quotes)",
            _ if rest.starts_with("NaN") || rest.starts_with("Infinity") => " (JSON has no NaN or Infinity)",
            _ => advice(rest),
        };
        format!("{}:{}: {message} at column {}{advice}", file.name, error.line(), before.chars().count() + 1)
    })
}

#[derive(Clone, Copy)]
struct Json<'a> {
    depth: usize,
    values: &'a Cell<usize>,
}

impl Json<'_> {
    fn inside<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == NESTING { Err(E::custom(too_deep())) } else { Ok(Json { depth: self.depth + 1, ..self }) }
    }
}

impl<'de> DeserializeSeed<'de> for Json<'_> {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Value, D::Error> {
        if self.values.replace(self.values.get() + 1) == DATA_VALUES {
            return Err(de::Error::custom(too_many()));
        }
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Json<'_> {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(i64::try_from(number).map_or(Value::Float(number as f64), Value::Int))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let (inside, mut items) = (self.inside()?, Vec::new());
        while let Some(item) = list.next_element_seed(inside)? {
            items.push(item);
        }
        Ok(Value::list(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        let (inside, mut fields) = (self.inside()?, BTreeMap::new());
        while let Some(key) = object.next_key::<String>()? {
            fields.insert(key, object.next_value_seed(inside)?);
        }
        Ok(Value::Table(fields.into_iter().map(|(key, value)| (key.into(), value)).collect()))
    }
}

/// Reads TOML. Dates and times become strings.
pub fn toml(file: &File) -> Result<Value, String> {
    let text = file.text()?;
    let root = Spanned::new(0..0, DeValue::Table(toml_table(&file.name, &text)?));
    from_toml(&root, 0).map_err(|(offset, problem)| format!("{}:{}: {problem}", file.name, line_at(&text, offset)))
}

/// Refuses TOML that its parser would need too much memory for.
pub(super) fn check_toml_size(text: &str) -> Result<(), String> {
    if text.len() > TOML_BYTES {
        return Err(format!("it is larger than the limit of {} MiB for TOML", TOML_BYTES / MIB));
    }
    let items = toml_parser::Source::new(text).lex().filter(|token| {
        use TokenKind::*;
        let is_text = matches!(token.kind(), LiteralString | BasicString | MlLiteralString | MlBasicString);
        is_text || matches!(token.kind(), Atom | LeftSquareBracket | LeftCurlyBracket)
    });
    if items.count() > TOML_ITEMS {
        return Err(format!("more than the limit of {TOML_ITEMS} keys and values in one TOML file"));
    }
    Ok(())
}

pub(super) fn toml_table<'a>(name: &str, text: &'a str) -> Result<DeTable<'a>, String> {
    check_toml_size(text).map_err(|problem| format!("{name}: {problem}"))?;
    DeTable::parse(text).map(Spanned::into_inner).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let advice = advice(if text.starts_with("```") { text } else { text.get(offset..).unwrap_or("") });
        // The parser has a limit of its own, and does not say what it is.
        let is_too_deep = error.message().contains("recursion");
        let message = if is_too_deep { "nested deeper than TOML's limit of 80" } else { error.message() };
        format!("{name}:{}: {message}{advice}", line_at(text, offset))
    })
}

fn from_toml(value: &Spanned<DeValue>, depth: usize) -> Result<Value, (usize, String)> {
    let at = |problem: String| (value.span().start, problem);
    Ok(match value.get_ref() {
        DeValue::Array(_) | DeValue::Table(_) if depth == NESTING => return Err(at(too_deep())),
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Boolean(value) => (*value).into(),
        DeValue::Datetime(time) => time.to_string().into(),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map_err(|_| at(format!("{number} is too large for an integer; put it in quotes")))?
            .into(),
        DeValue::Float(number) => {
            Value::Float(number.as_str().parse().map_err(|_| at(format!("{number} is not a number")))?)
        }
        DeValue::Array(items) => {
            Value::list(items.iter().map(|item| from_toml(item, depth + 1)).collect::<Result<Vec<_>, _>>()?)
        }
        DeValue::Table(table) => {
            let fields =
                table.iter().map(|(key, item)| Ok((key.get_ref().as_ref().into(), from_toml(item, depth + 1)?)));
            Value::Table(fields.collect::<Result<_, _>>()?)
        }
    })
}

/// Reads XML, as nodes with `tag`, `attrs`, `children` and `text`.
pub fn xml(file: &File) -> Result<Value, String> {
    let whole = file.text()?;
    // XML forbids anything before its declaration, but a pasted file often starts with an empty line.
    let text = whole.trim_start();
    let lines_before = line_at(&whole, whole.len() - text.len()) - 1;
    let at = |line: usize, problem: &str| format!("{}:{}: {problem}", file.name, lines_before + line);

    let document = super::xml::parse(text).map_err(|refusal| match refusal {
        Refusal::TooLarge(limit) => format!("{}: {limit}", file.name),
        Refusal::Invalid(error) => {
            let (line, problem) = super::xml::explain(&error, text);
            at(line, &problem)
        }
    })?;
    from_xml(document.root_element(), 0).map_err(|offset| at(line_at(text, offset), &too_deep()))
}

/// An error is the offset of an element that is too deep.
fn from_xml(node: roxmltree::Node, depth: usize) -> Result<Value, usize> {
    if depth == NESTING {
        return Err(node.range().start);
    }
    let attrs: BTreeMap<_, _> = node.attributes().map(|attr| (attr.name(), attr.value().into())).collect();
    let children = node.children().filter(|child| child.is_element()).map(|child| from_xml(child, depth + 1));
    let text: String = node.children().filter(|child| child.is_text()).filter_map(|child| child.text()).collect();
    Ok(Value::record([
        ("attrs", Value::record(attrs)),
        ("children", Value::list(children.collect::<Result<Vec<_>, _>>()?)),
        ("tag", node.tag_name().name().into()),
        ("text", text.trim().into()),
    ]))
}
