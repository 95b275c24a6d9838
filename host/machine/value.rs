//! Plain data, as it passes between Lua and the host: saves, data files and the results of `eval`.

use std::fmt::{self, Write};

/// A Lua value, copied out of Lua or on its way in.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// Lua strings are bytes, and need not be UTF-8.
    Str(Vec<u8>),
    /// Keys and values. One copied out of Lua is in `pairs` order.
    Table(Vec<(Value, Value)>),
    /// `data.null`.
    Null,
    /// What cannot be copied, by description: `function`, `thread`, `image`, `cycle`.
    Opaque(String),
}

impl Value {
    /// A table with no entries.
    pub const EMPTY: Value = Value::Table(Vec::new());

    /// A table of `items` at 1, 2, 3...
    pub fn list(items: impl IntoIterator<Item = impl Into<Value>>) -> Value {
        Value::Table((1..).map(Value::Int).zip(items.into_iter().map(Into::into)).collect())
    }

    /// A table with string keys.
    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
        Value::Table(fields.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    /// A table's entries; none for any other value.
    pub fn entries(&self) -> &[(Value, Value)] {
        match self {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    /// The value under a string key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.entries().iter().find(|(name, _)| name.as_str() == Some(key)).map(|(_, value)| value)
    }

    /// The values at 1, 2, 3... up to the first gap.
    pub fn items(&self) -> impl Iterator<Item = &Value> {
        let numbered = self.entries().iter().filter(|(key, _)| matches!(key, Value::Int(1..)));
        numbered.zip(1..).map_while(|((key, value), index)| (*key == Value::Int(index)).then_some(value))
    }

    /// The text of a string that is valid UTF-8.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Value::Str(bytes) => std::str::from_utf8(bytes).ok(),
            _ => None,
        }
    }

    /// A number of either kind.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Value::Int(number) => Some(number as f64),
            Value::Float(number) => Some(number),
            _ => None,
        }
    }

    /// Whether Lua's `if` would take it.
    pub fn is_truthy(&self) -> bool {
        !matches!(self, Value::Nil | Value::Bool(false))
    }

    /// The name of its type, for messages.
    pub fn type_name(&self) -> &str {
        match self {
            Value::Nil => "nil",
            Value::Bool(_) => "boolean",
            Value::Int(_) | Value::Float(_) => "number",
            Value::Str(_) => "string",
            Value::Table(_) => "table",
            Value::Null => "data.null",
            Value::Opaque(what) => what,
        }
    }

    /// The text of a string that could be written as a bare key.
    pub fn as_name(&self) -> Option<&str> {
        const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not or repeat \
                                return then true until while";
        self.as_str().filter(|text| {
            text.starts_with(|first: char| !first.is_ascii_digit())
                && text.bytes().all(|byte| byte == b'_' || byte.is_ascii_alphanumeric())
                && !KEYWORDS.split(' ').any(|keyword| keyword == *text)
        })
    }
}

/// Writes the value on one line, as Lua source wherever it has any.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Nil | Value::Null => out.write_str(self.type_name()),
            Value::Bool(value) => write!(out, "{value}"),
            Value::Int(number) => write!(out, "{number}"),
            Value::Float(number) if number.is_nan() => out.write_str("0/0"),
            Value::Float(number) if number.is_infinite() => out.write_str(if *number > 0.0 { "1/0" } else { "-1/0" }),
            Value::Float(number) => write!(out, "{number:?}"),
            Value::Str(bytes) => write_quoted(out, bytes),
            Value::Opaque(what) => write!(out, "<{what}>"),
            Value::Table(entries) if entries.is_empty() => out.write_str("{}"),
            Value::Table(entries) => {
                let mut next_index = 1;
                for (position, (key, value)) in entries.iter().enumerate() {
                    out.write_str(if position == 0 { "{ " } else { ", " })?;
                    if *key == Value::Int(next_index) {
                        next_index += 1;
                    } else if let Some(name) = key.as_name() {
                        write!(out, "{name} = ")?;
                    } else {
                        write!(out, "[{key}] = ")?;
                    }
                    value.fmt(out)?;
                }
                out.write_str(" }")
            }
        }
    }
}

fn write_quoted(out: &mut fmt::Formatter, bytes: &[u8]) -> fmt::Result {
    out.write_char('"')?;
    for chunk in bytes.utf8_chunks() {
        for letter in chunk.valid().chars() {
            match letter {
                '"' | '\\' => write!(out, "\\{letter}")?,
                '\n' => out.write_str("\\n")?,
                '\t' => out.write_str("\\t")?,
                _ if letter.is_ascii_control() => write!(out, "\\x{:02x}", letter as u32)?,
                _ => out.write_char(letter)?,
            }
        }
        chunk.invalid().iter().try_for_each(|byte| write!(out, "\\x{byte:02x}"))?;
    }
    out.write_char('"')
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Value::Bool(value)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Value::Int(number)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Value::Float(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Value::Str(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Value::Str(text.into())
    }
}
