//! Copies values between a spec's Lua and the host, and reads the arguments of its calls.

use std::collections::BTreeMap;
use std::time::Duration;

use mlua::{LightUserData, Lua};

use crate::harness::Options;
use crate::machine::input::Player;
use crate::machine::limits::NESTING;
use crate::machine::suggest::hint;
use crate::machine::value::Value;

/// `harness.null`, which stands for a game's `data.null`.
pub(super) const NULL: mlua::Value = mlua::Value::LightUserData(LightUserData(std::ptr::null_mut()));

pub(super) fn to_lua(lua: &Lua, value: &Value) -> mlua::Result<mlua::Value> {
    Ok(match value {
        Value::Nil => mlua::Nil,
        Value::Null => NULL,
        Value::Bool(value) => mlua::Value::Boolean(*value),
        Value::Int(number) => mlua::Value::Integer(*number),
        Value::Float(number) => mlua::Value::Number(*number),
        Value::Str(bytes) => mlua::Value::String(lua.create_string(bytes)?),
        Value::Opaque(_) => mlua::Value::String(lua.create_string(value.to_string())?),
        Value::Table(entries) => {
            let table = lua.create_table()?;
            for (key, value) in entries {
                table.raw_set(to_lua(lua, key)?, to_lua(lua, value)?)?;
            }
            mlua::Value::Table(table)
        }
    })
}

pub(super) fn from_lua(value: &mlua::Value, depth: usize) -> Result<Value, String> {
    Ok(match value {
        mlua::Value::Nil => Value::Nil,
        mlua::Value::Boolean(value) => Value::Bool(*value),
        mlua::Value::Integer(number) => Value::Int(*number),
        mlua::Value::Number(number) => Value::Float(*number),
        mlua::Value::String(text) => Value::Str(text.as_bytes().to_vec()),
        mlua::Value::Table(_) if depth > NESTING => {
            return Err(format!("a table holds itself, or nests more than {NESTING} deep"));
        }
        mlua::Value::Table(table) => {
            let mut entries = Vec::new();
            for (key, value) in table.pairs::<mlua::Value, mlua::Value>().flatten() {
                entries.push((from_lua(&key, depth + 1)?, from_lua(&value, depth + 1)?));
            }
            // This Lua's order differs from one process to the next.
            entries.sort_by(|(a, _), (b, _)| match (a.as_number(), b.as_number()) {
                (Some(a), Some(b)) => a.total_cmp(&b),
                (None, None) => a.to_string().cmp(&b.to_string()),
                (a, b) => b.is_some().cmp(&a.is_some()),
            });
            Value::Table(entries)
        }
        other if *other == NULL => Value::Null,
        other => Value::Opaque(other.type_name().into()),
    })
}

/// One argument or option, with its name for messages.
#[derive(Clone, Copy)]
pub(super) struct Argument<'a>(pub &'a Value, pub &'a str);

impl<'a> Argument<'a> {
    pub fn expected(self, what: &str) -> String {
        let got = if let Value::Table(_) = self.0 { "a table".into() } else { self.0.to_string() };
        format!("{} must be {what}, not {got}", self.1)
    }

    pub fn optional<T>(self, read: impl FnOnce(Self) -> Result<T, String>) -> Result<Option<T>, String> {
        (*self.0 != Value::Nil).then(|| read(self)).transpose()
    }

    pub fn text(self) -> Result<&'a str, String> {
        self.0.as_str().ok_or_else(|| self.expected("a string of UTF-8"))
    }

    pub fn bytes(self) -> Result<&'a [u8], String> {
        if let Value::Str(bytes) = self.0 { Ok(bytes) } else { Err(self.expected("a string")) }
    }

    /// A string, or a number or boolean as `tostring` would give it.
    pub fn word(self) -> Result<String, String> {
        match self.0 {
            Value::Int(_) | Value::Float(_) | Value::Bool(_) => Ok(self.0.to_string()),
            _ => self.text().map(String::from),
        }
    }

    fn boolean(self) -> Result<bool, String> {
        if let Value::Bool(value) = self.0 { Ok(*value) } else { Err(self.expected("true or false")) }
    }

    pub fn number(self) -> Result<f64, String> {
        self.0.as_number().filter(|number| number.is_finite()).ok_or_else(|| self.expected("a finite number"))
    }

    pub fn coordinate(self) -> Result<i32, String> {
        Ok(self.number()?.floor() as i32)
    }

    pub fn integer(self) -> Result<i64, String> {
        match *self.0 {
            Value::Int(number) => Ok(number),
            Value::Float(number) if number.fract() == 0.0 => Ok(number as i64),
            _ => Err(self.expected("a whole number")),
        }
    }

    pub fn count(self) -> Result<u64, String> {
        u64::try_from(self.integer()?).map_err(|_| self.expected("0 or more"))
    }

    pub fn player(self) -> Result<Option<Player>, String> {
        self.optional(|number| Player::new(number.integer()?))
    }

    fn entries(self) -> Result<&'a [(Value, Value)], String> {
        if let Value::Table(entries) = self.0 { Ok(entries) } else { Err(self.expected("a table")) }
    }

    fn map<T>(self, read: impl Fn(Argument) -> Result<T, String>) -> Result<impl Iterator<Item = (String, T)>, String> {
        let entry = |(key, value): &(Value, Value)| {
            let key = Argument(key, &format!("a key of {}", self.1)).text()?.to_string();
            let value = read(Argument(value, &format!("{}[{key:?}]", self.1)))?;
            Ok((key, value))
        };
        Ok(self.entries()?.iter().map(entry).collect::<Result<Vec<_>, String>>()?.into_iter())
    }

    /// A table of paths and their contents.
    pub fn files(self) -> Result<BTreeMap<String, Vec<u8>>, String> {
        Ok(self.map(|content| content.bytes().map(Vec::from))?.collect())
    }

    /// The options of `harness.start`.
    pub fn options(self) -> Result<Options, String> {
        const NAMES: [&str; 9] = ["seed", "set", "mods", "save", "budget", "files", "time", "utc_offset", "live"];
        const DAY: i64 = 24 * 60 * 60;
        let mut options = Options::default();
        for (key, value) in self.optional(Self::entries)?.unwrap_or_default() {
            let option = Argument(value, key.as_str().unwrap_or_default());
            match option.1 {
                "seed" => options.seed = option.integer()? as u64,
                "live" => options.live = option.boolean()?,
                "time" => options.start_time.unix_seconds = option.integer()?,
                "utc_offset" => options.start_time.utc_offset_seconds = option.integer()?.clamp(-DAY, DAY) as _,
                "set" => options.set = option.map(|value| value.word())?.collect(),
                "files" => options.files = option.files()?,
                "mods" => {
                    let folders = option.entries()?.iter().map(|(_, folder)| Argument(folder, "a mod").text());
                    options.mods = folders.map(|folder| folder.map(Into::into)).collect::<Result<_, _>>()?;
                }
                "save" => {
                    option.entries()?;
                    crate::cart::save::check(value)?;
                    options.save = value.clone();
                }
                "budget" => {
                    let budget = Duration::try_from_secs_f64(option.number()?).ok().filter(|time| !time.is_zero());
                    options.budget = budget.ok_or_else(|| option.expected("a time in seconds, above 0"))?;
                }
                name => return Err(format!("no option {key}{}; there are {}", hint(name, NAMES), NAMES.join(", "))),
            }
        }
        Ok(options)
    }
}
