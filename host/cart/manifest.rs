//! `game.toml`.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::text::line_at;
use super::{File, data, path};
use crate::machine::input::Player;
use crate::machine::limits::{ACTIONS, MANIFEST_BYTES, PLAYERS, SIDE_PIXELS};
use crate::machine::suggest;

const KEYS: [&str; 11] = [
    "title",
    "description",
    "picture",
    "id",
    "width",
    "height",
    "scaling",
    "antialias",
    "first_pad",
    "file_option",
    "actions",
];
const ID_BYTES: usize = 100;

/// What `game.toml` says about a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Manifest {
    pub title: String,
    pub description: String,
    /// The path of the launcher's picture.
    pub picture: Option<String>,
    /// Names the save.
    pub id: String,
    pub width: u32,
    pub height: u32,
    /// Whether `scaling` is `smooth`.
    pub smooth: bool,
    /// Who gets the first pad.
    pub first_pad: Player,
    /// Whether each frame starts with anti-aliasing on.
    pub antialias: bool,
    /// The option that chooses a file in a mod, for the advice to someone who gives that file as the mod.
    pub file_option: Option<String>,
    /// In the order of the file.
    pub actions: Vec<Action>,
}

/// An entry of `[actions]` or `[playerN.actions]`. The controls' names have not been checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    /// From 1, or nothing for every player.
    pub player: Option<usize>,
    pub name: String,
    pub controls: Vec<String>,
    /// The file and line, for messages.
    pub place: String,
}

impl Manifest {
    /// The defaults for a game called `name`.
    pub fn named(name: &str) -> Manifest {
        Manifest {
            title: name.to_string(),
            description: String::new(),
            picture: None,
            id: name.to_string(),
            width: 640,
            height: 360,
            smooth: false,
            first_pad: Player::ONE,
            antialias: true,
            file_option: None,
            actions: Vec::new(),
        }
    }

    /// Reads the `game.toml` of a game called `name`.
    pub fn parse(file: &File, name: &str) -> Result<Manifest, String> {
        let text = text_of(file)?;
        let table = data::toml_table(&file.name, &text)?;
        let mut manifest = Manifest::named(name);
        for entry in (Reader { name: &file.name, text: &text }).entries(&table) {
            match entry.key {
                "title" => manifest.title = entry.string()?,
                "description" => manifest.description = entry.string()?,
                "picture" => {
                    manifest.picture = Some(path::normalise(&entry.string()?).map_err(|why| entry.error(why))?)
                }
                "id" => manifest.id = entry.id()?,
                "width" => manifest.width = entry.count(SIDE_PIXELS)?,
                "height" => manifest.height = entry.count(SIDE_PIXELS)?,
                "scaling" => manifest.smooth = entry.is_smooth()?,
                "first_pad" => manifest.first_pad = Player::new(entry.count(PLAYERS as u32)?.into())?,
                "antialias" => {
                    manifest.antialias = entry.value.as_bool().ok_or_else(|| entry.wrong("true or false"))?
                }
                "file_option" => manifest.file_option = Some(entry.string()?),
                "actions" => manifest.actions.extend(entry.actions(None)?),
                _ => manifest.actions.extend(entry.player_actions()?),
            }
        }
        Ok(manifest)
    }
}

fn text_of(file: &File) -> Result<String, String> {
    if file.bytes.len() > MANIFEST_BYTES {
        let limit = MANIFEST_BYTES >> 10;
        return Err(format!(
            "{} is larger than the limit of {limit} KiB; keep a game's data in other files",
            file.name
        ));
    }
    file.text()
}

/// The valid `id` in a `game.toml` that may have mistakes elsewhere, which should not move a player to another save.
pub(super) fn id_in(file: &File) -> Option<String> {
    let text = text_of(file).ok()?;
    let (table, _) = DeTable::parse_recoverable(&text);
    let entries = Reader { name: &file.name, text: &text }.entries(table.get_ref());
    entries.iter().find(|entry| entry.key == "id")?.id().ok()
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    name: &'a str,
    text: &'a str,
}

impl<'a> Reader<'a> {
    fn entries(self, table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
        let entry = |(key, value): (&'a Spanned<_>, &'a Spanned<_>)| {
            let name: &toml::de::DeString = key.get_ref();
            Entry { reader: self, key: name, offset: key.span().start, value: value.get_ref() }
        };
        let mut entries: Vec<_> = table.iter().map(entry).collect();
        entries.sort_by_key(|entry| entry.offset);
        entries
    }
}

struct Entry<'a> {
    reader: Reader<'a>,
    key: &'a str,
    offset: usize,
    value: &'a DeValue<'a>,
}

impl<'a> Entry<'a> {
    fn place(&self) -> String {
        format!("{}:{}", self.reader.name, line_at(self.reader.text, self.offset))
    }

    fn error(&self, problem: impl std::fmt::Display) -> String {
        format!("{}: {problem}", self.place())
    }

    fn wrong(&self, wanted: &str) -> String {
        let found = match self.value {
            DeValue::String(text) => format!("the string {text:?}"),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(value) => value.to_string(),
            DeValue::Datetime(_) => "a date".into(),
            DeValue::Array(_) => "this list".into(),
            DeValue::Table(_) => "a table".into(),
        };
        self.error(format!("{} must be {wanted}, not {found}", self.key))
    }

    fn string(&self) -> Result<String, String> {
        self.value.as_str().map(String::from).ok_or_else(|| self.wrong("a string in quotes"))
    }

    fn id(&self) -> Result<String, String> {
        let id = self.string()?;
        let is_plain = id.chars().all(|letter| letter.is_alphanumeric() || "-_. ".contains(letter));
        if !is_plain || !id.starts_with(char::is_alphanumeric) || id.len() > ID_BYTES {
            return Err(self.wrong(&format!("a name of up to {ID_BYTES} letters, digits, spaces, \"-\", \"_\" and \".\" that starts with a letter or digit")));
        }
        Ok(id)
    }

    fn count(&self, most: u32) -> Result<u32, String> {
        let number =
            self.value.as_integer().and_then(|number| u32::from_str_radix(number.as_str(), number.radix()).ok());
        let wanted = format!("a whole number from 1 to {most}");
        number.filter(|number| (1..=most).contains(number)).ok_or_else(|| self.wrong(&wanted))
    }

    fn is_smooth(&self) -> Result<bool, String> {
        match self.value.as_str() {
            Some("pixel") => Ok(false),
            Some("smooth") => Ok(true),
            other => {
                Err(self.wrong("\"pixel\" or \"smooth\"") + &suggest::hint(other.unwrap_or(""), ["pixel", "smooth"]))
            }
        }
    }

    fn table(&self, header: &str) -> Result<Vec<Entry<'a>>, String> {
        let table = self.value.as_table().ok_or_else(|| self.wrong(&format!("a table, begun by {header}")))?;
        Ok(self.reader.entries(table))
    }

    fn actions(&self, player: Option<usize>) -> Result<Vec<Action>, String> {
        // One more than the limit is enough for the error that names it.
        self.table("[actions]")?.iter().take(ACTIONS + 1).map(|entry| entry.action(player)).collect()
    }

    fn action(&self, player: Option<usize>) -> Result<Action, String> {
        let controls = match self.value {
            DeValue::String(control) if control.contains(':') => Some(vec![control.to_string()]),
            DeValue::Array(list) => list.iter().map(|item| item.get_ref().as_str().map(String::from)).collect(),
            _ if KEYS.contains(&self.key) => {
                return Err(self.error(format!("{} is under an [actions] header; move it above the first", self.key)));
            }
            _ => None,
        };
        let controls =
            controls.ok_or_else(|| self.wrong("a list of controls such as [\"key:space\", \"pad:south\"]"))?;
        Ok(Action { player, name: self.key.to_string(), controls, place: self.place() })
    }

    fn player_actions(&self) -> Result<Vec<Action>, String> {
        let players: Vec<_> = (1..=PLAYERS).map(|number| format!("player{number}")).collect();
        let Some(index) = players.iter().position(|key| key == self.key) else {
            return Err(self.unknown(KEYS.into_iter().chain(players.iter().map(String::as_str)).collect()));
        };
        match self.table(&format!("[{}.actions]", self.key))?.as_slice() {
            [] => Ok(Vec::new()),
            entries => match entries.iter().find(|entry| entry.key != "actions") {
                Some(stray) => Err(stray.unknown(vec!["actions"])),
                None => entries[0].actions(Some(index + 1)),
            },
        }
    }

    fn unknown(&self, known: Vec<&str>) -> String {
        let hint = suggest::hint(self.key, &known);
        let help = if hint.is_empty() { format!("; the keys here are {}", known.join(", ")) } else { hint };
        self.error(format!("unknown key {:?}{help}", self.key))
    }
}
