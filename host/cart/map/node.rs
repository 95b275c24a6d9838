//! Reads the fields of a parsed file, with errors that name them.

use crate::machine::value::Value;

/// No position or size in a map is this large, and sums of them stay exact.
const LARGEST: f64 = 1e9;

#[derive(Clone, Copy)]
pub struct Node<'a>(pub &'a Value);

/// The message for a field whose value is not `wanted`.
pub fn wrong(key: &str, value: &Value, wanted: &str) -> String {
    const LONGEST_QUOTED: usize = 40;
    let shown = match value {
        Value::Table(_) => "a table".into(),
        Value::Null => "null".into(),
        Value::Str(text) if text.len() > LONGEST_QUOTED => "a long string".into(),
        _ => value.to_string(),
    };
    format!("{key:?} is {shown}, not {wanted}")
}

pub fn missing(key: &str) -> String {
    format!("{key:?} is missing")
}

/// Puts the part of a file that a problem is in before it.
pub fn inside<'a>(kind: &'a str, name: &'a str) -> impl Fn(String) -> String + 'a {
    move |problem| format!("{kind} {name:?}: {problem}")
}

impl<'a> Node<'a> {
    /// A null counts as missing.
    pub fn get(self, key: &str) -> Option<Node<'a>> {
        self.0.get(key).filter(|value| **value != Value::Null).map(Node)
    }

    /// A finite number. XML has them as text.
    pub fn as_number(self) -> Option<f64> {
        self.0.as_number().or_else(|| self.0.as_str()?.trim().parse().ok()).filter(|number| number.is_finite())
    }

    pub fn as_whole(self) -> Option<u32> {
        self.as_number().filter(|number| f64::from(*number as u32) == *number).map(|number| number as u32)
    }

    pub fn as_flag(self) -> Option<bool> {
        match (self.0, self.0.as_str()) {
            (Value::Bool(flag), _) => Some(*flag),
            (_, Some("true" | "1")) => Some(true),
            (_, Some("false" | "0")) => Some(false),
            _ => None,
        }
    }

    pub fn as_list(self) -> Option<impl ExactSizeIterator<Item = Node<'a>> + DoubleEndedIterator + use<'a>> {
        let Value::Table(entries) = self.0 else { return None };
        let is_list = entries.first().is_none_or(|(key, _)| *key == Value::Int(1));
        is_list.then(|| entries.iter().map(|(_, item)| Node(item)))
    }

    fn read<T>(self, key: &str, wanted: &str, read: impl Fn(Node<'a>) -> Option<T>) -> Result<Option<T>, String> {
        self.get(key).map(|field| read(field).ok_or_else(|| wrong(key, field.0, wanted))).transpose()
    }

    pub fn optional_number(self, key: &str) -> Result<Option<f64>, String> {
        self.read(key, "a number within 1e9 of 0", |field| field.as_number().filter(|number| number.abs() <= LARGEST))
    }

    pub fn number(self, key: &str) -> Result<f64, String> {
        self.optional_number(key)?.ok_or_else(|| missing(key))
    }

    pub fn number_or(self, key: &str, default: f64) -> Result<f64, String> {
        Ok(self.optional_number(key)?.unwrap_or(default))
    }

    pub fn optional_whole(self, key: &str) -> Result<Option<u32>, String> {
        self.read(key, "a whole number from 0", Node::as_whole)
    }

    pub fn whole(self, key: &str) -> Result<u32, String> {
        self.optional_whole(key)?.ok_or_else(|| missing(key))
    }

    /// A whole number from 1.
    pub fn size(self, key: &str) -> Result<u32, String> {
        let size = |field: Node| field.as_whole().filter(|&size| size >= 1 && f64::from(size) <= LARGEST);
        self.read(key, "a whole number from 1 to 1e9", size)?.ok_or_else(|| missing(key))
    }

    pub fn optional_flag(self, key: &str) -> Result<Option<bool>, String> {
        self.read(key, "true or false", Node::as_flag)
    }

    pub fn flag_or(self, key: &str, default: bool) -> Result<bool, String> {
        Ok(self.optional_flag(key)?.unwrap_or(default))
    }

    pub fn optional_text(self, key: &str) -> Result<Option<&'a str>, String> {
        self.read(key, "text", |field| field.0.as_str())
    }

    /// Empty if it is missing.
    pub fn text(self, key: &str) -> Result<&'a str, String> {
        Ok(self.optional_text(key)?.unwrap_or_default())
    }

    /// Empty if it is missing.
    pub fn list(self, key: &str) -> Result<Vec<Node<'a>>, String> {
        Ok(self.read(key, "a list", Node::as_list)?.into_iter().flatten().collect())
    }

    /// A list of exactly `COUNT` numbers.
    pub fn numbers<const COUNT: usize>(self, key: &str) -> Result<[f64; COUNT], String> {
        let numbers = |field: Node| {
            let numbers = field.as_list()?.map(|item| item.as_number().filter(|number| number.abs() <= LARGEST));
            numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
        };
        self.read(key, "a list of the right count of numbers", numbers)?.ok_or_else(|| missing(key))
    }
}
