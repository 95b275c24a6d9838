//! Saves as text: a Lua table constructor, which is parsed here and never run.

use std::fmt::{self, Write};

use xxhash_rust::xxh3::xxh3_64;

use crate::cart::atomic_file::Unusable;
use crate::cart::text::line_at;
use crate::machine::limits::{MIB, NESTING, SAVE_BYTES};
use crate::machine::value::Value;

const HEADER: &str = "-- hotcart save ";
const VERSION: u64 = 1;

/// Says why `value` cannot be saved, with the path of the key at fault.
pub fn check(value: &Value) -> Result<(), String> {
    if !matches!(value, Value::Table(_)) {
        return Err(format!("a save must be a table, not {}", value.type_name()));
    }
    let most_bytes = walk(value, &mut Vec::new())?;
    if most_bytes > SAVE_BYTES && write!(Room(SAVE_BYTES), "{value}").is_err() {
        return Err(format!("the save is larger than the limit of {} MiB", SAVE_BYTES / MIB));
    }
    Ok(())
}

/// Checks `value`, and gives a bound on the length of its text, which spares most saves from being formatted twice.
fn walk<'a>(value: &'a Value, keys: &mut Vec<&'a Value>) -> Result<usize, String> {
    const NUMBER_AND_PUNCTUATION_BYTES: usize = 32;
    const ESCAPE_BYTES: usize = 4;
    let inner_bytes = match value {
        Value::Str(bytes) => bytes.len() * ESCAPE_BYTES,
        Value::Opaque(what) if what == "cycle" => return Err(format!("cannot save {}: it is a cycle", path(keys))),
        Value::Opaque(what) => return Err(format!("cannot save the {what} at {}", path(keys))),
        Value::Table(_) if keys.len() == NESTING => {
            return Err(format!("{}... is nested deeper than the limit of {NESTING}", path(&keys[..3])));
        }
        Value::Table(entries) => entries.iter().try_fold(0, |total, (key, item)| {
            if matches!(key, Value::Table(_) | Value::Opaque(_) | Value::Null | Value::Nil) {
                let kinds = "keys must be strings, numbers or booleans";
                return Err(format!("cannot save {}: it has a {} as a key, and {kinds}", path(keys), key.type_name()));
            }
            keys.push(key);
            let bytes = walk(key, keys)? + walk(item, keys)?;
            keys.pop();
            Ok(total + bytes)
        })?,
        _ => 0,
    };
    Ok(NUMBER_AND_PUNCTUATION_BYTES + inner_bytes)
}

fn path(keys: &[&Value]) -> String {
    let step = |(index, key): (usize, &&Value)| match key.as_name() {
        Some(name) if index == 0 => name.to_string(),
        Some(name) => format!(".{name}"),
        None => format!("[{key}]"),
    };
    if keys.is_empty() { "the table".into() } else { keys.iter().enumerate().map(step).collect() }
}

/// Takes text until this many bytes are used up.
struct Room(usize);

impl Write for Room {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = self.0.checked_sub(text.len()).ok_or(fmt::Error)?;
        Ok(())
    }
}

/// A value that passes [`check`], on one line.
pub fn encode(value: &Value) -> String {
    value.to_string()
}

/// The value that [`encode`] wrote.
pub fn decode(text: &str) -> Result<Value, String> {
    Parser { text, rest: text }.whole()
}

/// A save file's text.
pub(super) fn to_file(value: &Value) -> String {
    let body = format!("return {}\n", encode(value));
    format!("{HEADER}{VERSION} checksum {}\n{body}", checksum(&body))
}

/// The value in a save file. Its checksum may be left out, so that people can edit a save.
pub(super) fn from_file(text: &str) -> Result<Value, Unusable> {
    let damaged = |why: &str| Unusable::Damaged(why.to_string());
    if text.is_empty() {
        return Err(damaged("it is empty"));
    }
    let (header, body) = text.split_once('\n').unwrap_or((text, ""));
    let words: Vec<_> = header.strip_prefix(HEADER).unwrap_or("").split_whitespace().collect();
    match (words.first().and_then(|word| word.parse().ok()), words.get(1..).unwrap_or(&[])) {
        (Some(later), _) if later > VERSION => return Err(Unusable::Later(later)),
        (Some(VERSION), []) => {}
        (Some(VERSION), ["checksum", sum]) if *sum == checksum(body) => {}
        (Some(VERSION), _) => return Err(damaged("its checksum is wrong; to edit a save, delete the checksum")),
        _ => return Err(damaged("its first line is not that of a save")),
    }
    let mut parser = Parser { text, rest: body };
    parser.take("return");
    let value = parser.whole().map_err(Unusable::Damaged)?;
    check(&value).map(|()| value).map_err(Unusable::Damaged)
}

fn checksum(body: &str) -> String {
    format!("{:016x}", xxh3_64(body.trim_end().as_bytes()))
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn whole(mut self) -> Result<Value, String> {
        let value = self.value(0)?;
        self.skip_blanks();
        if self.rest.is_empty() { Ok(value) } else { Err(self.expected("the end")) }
    }

    fn expected(&self, what: &str) -> String {
        format!("line {}: expected {what}", line_at(self.text, self.text.len() - self.rest.len()))
    }

    /// Passes over white space, and the comments of someone who has edited the save.
    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with("--") {
            self.rest = self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..].trim_start();
        }
    }

    fn take(&mut self, token: &str) -> bool {
        self.skip_blanks();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn need(&mut self, token: &str) -> Result<(), String> {
        if self.take(token) { Ok(()) } else { Err(self.expected(&format!("{token:?}"))) }
    }

    /// Takes a name or a number.
    fn word(&mut self) -> &'a str {
        self.skip_blanks();
        let end = self.rest.find(|letter: char| !letter.is_ascii_alphanumeric() && !"_.+-/".contains(letter));
        let end = end.unwrap_or(self.rest.len());
        let word;
        (word, self.rest) = self.rest.split_at(self.rest[..end].find("--").unwrap_or(end));
        word
    }

    fn value(&mut self, depth: usize) -> Result<Value, String> {
        if self.take("{") {
            return self.table(depth);
        }
        if self.take("\"") {
            return self.string();
        }
        Ok(match self.word() {
            "nil" => Value::Nil,
            "true" => Value::Bool(true),
            "false" => Value::Bool(false),
            "data.null" => Value::Null,
            "0/0" => Value::Float(f64::NAN),
            "1/0" => Value::Float(f64::INFINITY),
            "-1/0" => Value::Float(f64::NEG_INFINITY),
            word => (word.parse().map(Value::Int).ok())
                .or_else(|| word.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Float))
                .ok_or_else(|| self.expected("a value"))?,
        })
    }

    fn table(&mut self, depth: usize) -> Result<Value, String> {
        if depth == NESTING {
            return Err(self.expected(&format!("no more than {NESTING} tables inside each other")));
        }
        let (mut entries, mut items) = (Vec::new(), 0);
        while !self.take("}") {
            let key = self.key()?.unwrap_or_else(|| {
                items += 1;
                Value::Int(items)
            });
            entries.push((key, self.value(depth + 1)?));
            if !self.take(",") {
                self.need("}")?;
                break;
            }
        }
        Ok(Value::Table(entries))
    }

    /// Takes `name =` or `[key] =`, if the entry has either.
    fn key(&mut self) -> Result<Option<Value>, String> {
        if self.take("[") {
            let key = if self.take("{") { Value::Nil } else { self.value(0)? };
            if key == Value::Nil || key.as_number().is_some_and(f64::is_nan) {
                return Err(self.expected("a string, a number or a boolean as the key"));
            }
            self.need("]")?;
            return self.need("=").map(|()| Some(key));
        }
        let start = self.rest;
        let name = self.word();
        if !name.is_empty() && self.take("=") {
            return Ok(Some(name.into()));
        }
        self.rest = start;
        Ok(None)
    }

    fn string(&mut self) -> Result<Value, String> {
        let mut bytes = Vec::new();
        loop {
            let end = self.rest.find(['"', '\\']).ok_or_else(|| self.expected("the end of the string"))?;
            let (plain, rest) = self.rest.split_at(end);
            bytes.extend_from_slice(plain.as_bytes());
            let hex = rest.get(2..4).and_then(|digits| u8::from_str_radix(digits, 16).ok());
            let (byte, length) = match (rest.as_bytes(), hex) {
                ([b'"', ..], _) => {
                    self.rest = &rest[1..];
                    return Ok(Value::Str(bytes));
                }
                ([_, b'n', ..], _) => (b'\n', 2),
                ([_, b't', ..], _) => (b'\t', 2),
                ([_, same @ (b'"' | b'\\'), ..], _) => (*same, 2),
                ([_, b'x', ..], Some(byte)) => (byte, 4),
                _ => return Err(self.expected(r#"one of the escapes \n, \t, \", \\ and \xFF"#)),
            };
            bytes.push(byte);
            self.rest = &rest[length..];
        }
    }
}
