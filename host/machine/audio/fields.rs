//! Reads the tables that describe synths and songs, and names the field in every complaint.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::pitch;
use crate::machine::suggest::hint;
use crate::machine::value::Value;

/// A value in a description, and the way to it.
pub struct Field<'a> {
    pub value: &'a Value,
    parent: Option<&'a Field<'a>>,
    key: Key<'a>,
}

enum Key<'a> {
    Root,
    Name(&'a str),
    Index(usize),
}

impl<'a> Field<'a> {
    /// The description itself.
    pub fn root(value: &'a Value) -> Self {
        Field { value, parent: None, key: Key::Root }
    }

    /// As in `layers[2].envelope`.
    pub fn path(&self) -> String {
        let above = self.parent.filter(|parent| parent.parent.is_some()).map(Field::path);
        match (&self.key, above) {
            (Key::Root, _) => "the description".into(),
            (Key::Name(name), None) => (*name).into(),
            (Key::Name(name), Some(above)) => format!("{above}.{name}"),
            (Key::Index(index), above) => format!("{}[{index}]", above.unwrap_or_default()),
        }
    }

    /// The complaint that this is not what was `wanted`.
    pub fn expected(&self, wanted: impl Display) -> String {
        let found = match self.value {
            Value::Table(entries) if !entries.is_empty() => "a table".into(),
            other => shortened(&other.to_string()),
        };
        format!("{} must be {wanted}, not {found}", self.path())
    }

    /// Checks that this is a table with no keys but those in the lists.
    pub fn allow(&self, lists: &[&[&str]]) -> Result<(), String> {
        let known = || lists.iter().flat_map(|list| list.iter().copied());
        let choices = || known().collect::<Vec<_>>().join(", ");
        let Value::Table(entries) = self.value else {
            return Err(self.expected(format_args!("a table (with {})", choices())));
        };
        let is_known = |key: &Value| matches!(key, Value::Str(key) if known().any(|name| name.as_bytes() == key));
        let Some((key, _)) = entries.iter().find(|(key, _)| !is_known(key)) else { return Ok(()) };
        let near = key.as_str().map(|key| hint(key, known())).filter(|near| !near.is_empty());
        let advice = near.unwrap_or_else(|| format!(" (its fields are {})", choices()));
        Err(format!("{} has no field {}{advice}", self.path(), shortened(&key.to_string())))
    }

    /// Reads the field `name`, if it is there.
    pub fn read<T>(&self, name: &str, read: impl FnOnce(&Field) -> Result<T, String>) -> Result<Option<T>, String> {
        let found =
            self.value.entries().iter().find(|(key, _)| matches!(key, Value::Str(key) if key == name.as_bytes()));
        found.map(|(_, value)| read(&Field { value, parent: Some(self), key: Key::Name(name) })).transpose()
    }

    /// Reads the field `name`, which must be there.
    pub fn require<T>(&self, name: &str, read: impl FnOnce(&Field) -> Result<T, String>) -> Result<T, String> {
        self.read(name, read)?.ok_or_else(|| format!("{} needs the field \"{name}\"", self.path()))
    }

    /// The number in the field `name`, or `default`.
    pub fn number_or(&self, name: &str, range: RangeInclusive<f32>, default: f32) -> Result<f32, String> {
        Ok(self.read(name, |field| field.number(range))?.unwrap_or(default))
    }

    /// Reads each item of a list of 1 to `most`.
    pub fn list<T>(&self, most: usize, read: impl Fn(&Field) -> Result<T, String>) -> Result<Vec<T>, String> {
        let count = self.value.entries().len();
        if count > most {
            return Err(format!("{} has {count} items, and the limit is {most}", self.path()));
        }
        if count == 0 || self.value.items().count() != count {
            return Err(self.expected(format_args!("a list of 1 to {most} items")));
        }
        let items = self.value.items().zip(1..);
        items.map(|(value, index)| read(&Field { value, parent: Some(self), key: Key::Index(index) })).collect()
    }

    pub fn number(&self, range: RangeInclusive<f32>) -> Result<f32, String> {
        let number = self.value.as_number().map(|number| number as f32).filter(|number| range.contains(number));
        number.ok_or_else(|| self.expected(format_args!("a number from {} to {}", range.start(), range.end())))
    }

    pub fn text(&self) -> Result<&'a str, String> {
        self.value.as_str().ok_or_else(|| self.expected("text"))
    }

    pub fn boolean(&self) -> Result<bool, String> {
        match self.value {
            Value::Bool(value) => Ok(*value),
            _ => Err(self.expected("true or false")),
        }
    }

    /// What this string stands for among `choices`.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, String> {
        let given = self.value.as_str().unwrap_or_default();
        choices.iter().find(|(name, _)| *name == given).map(|(_, choice)| *choice).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
            self.expected(format_args!("one of {}", names.join(", "))) + &hint(given, names)
        })
    }

    /// A pitch or a list of them, as note numbers.
    pub fn pitches(&self) -> Result<Vec<f32>, String> {
        const MOST_PITCHES: usize = 64;
        let one = |field: &Field| {
            let hertz = field.value.as_number().filter(|hertz| (1.0..=20_000.0).contains(hertz));
            let named = || field.value.as_str().and_then(pitch::parse_note).map(f32::from);
            let note = hertz.map(pitch::note_at).or_else(named);
            note.ok_or_else(|| field.expected("hertz from 1 to 20000 or a note such as \"c#4\""))
        };
        match self.value {
            Value::Table(_) => self.list(MOST_PITCHES, one),
            _ => Ok(vec![one(self)?]),
        }
    }
}

/// As much of a script's text as belongs in a message.
pub fn shortened(text: &str) -> String {
    const LONGEST: usize = 40;
    text.char_indices().nth(LONGEST).map_or_else(|| text.into(), |(end, _)| format!("{}...", &text[..end]))
}
