//! An error in a game.

use std::fmt;

use crate::cart::Cart;
use crate::machine::value::Value;

/// How many lines an excerpt has on each side of the line at fault.
const CONTEXT_LINES: u32 = 3;
/// A minified file is one line.
const LONGEST_LINE: usize = 240;

/// An error in a game, with where it happened. `Display` gives the whole report.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fault {
    /// What went wrong, after the file and line where they are known.
    pub message: String,
    /// The script's frames, innermost first, under a heading. It may be empty.
    pub traceback: String,
    /// The file's name and the line.
    pub place: Option<(String, u32)>,
    /// The numbered source lines around that one.
    pub excerpt: Vec<(u32, String)>,
    /// Whether the script was stopped for running past its budget.
    pub overran: bool,
    /// For a failed `_invariant` in a test, the line that broke it.
    pub cause: Option<Box<Fault>>,
}

impl Fault {
    /// Reads the table that `api/faults.lua` makes.
    pub(super) fn from_table(table: &Value) -> Fault {
        let text = |key| match table.get(key) {
            Some(Value::Str(bytes)) => String::from_utf8_lossy(bytes).into_owned(),
            _ => String::new(),
        };
        let line = table.get("line").and_then(Value::as_number).map(|line| line as u32);
        let traceback = text("traceback");
        let mut fault = Fault {
            message: text("message"),
            traceback: if traceback.lines().count() > 1 { traceback } else { String::new() },
            overran: table.get("overran").is_some_and(Value::is_truthy),
            ..Fault::default()
        };
        if let Some(line) = line {
            fault.place_at(text("file"), line, &text("text"));
        }
        fault
    }

    fn place_at(&mut self, name: String, line: u32, source: &str) {
        let near = (1..).zip(source.lines()).filter(|(number, _)| line.abs_diff(*number) <= CONTEXT_LINES);
        self.excerpt = near.map(|(number, text)| (number, text.chars().take(LONGEST_LINE).collect())).collect();
        self.place = Some((name, line));
    }

    /// The same place, with `words` as the message after its file and line.
    pub(crate) fn saying(self, words: &str) -> Fault {
        let start = self.place.as_ref().map(|(file, line)| format!("{file}:{line}: "));
        Fault { message: start.unwrap_or_default() + words, ..self }
    }

    /// Adds the place and its lines if the message starts with a line of one of the game's other files, such as
    /// `game.toml` or a level that the game has parsed.
    pub fn placed_in(mut self, cart: &Cart) -> Fault {
        let mut parts = self.message.split(':');
        let (Some(name), Some(Ok(line)), None) = (parts.next(), parts.next().map(str::parse), &self.place) else {
            return self;
        };
        let is_named = |path: &String| name == path || name.ends_with(&format!("/{path}"));
        let path = cart.read_paths().into_iter().filter(is_named).max_by_key(String::len);
        if let Some(Ok(source)) = path.map(|path| cart.clone().read(&path)?.text()) {
            self.place_at(name.to_string(), line, &source);
        }
        self
    }
}

impl From<String> for Fault {
    fn from(message: String) -> Fault {
        Fault { message, ..Fault::default() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)?;
        for (number, text) in &self.excerpt {
            let marker = if self.place.as_ref().is_some_and(|(_, line)| line == number) { '>' } else { ' ' };
            write!(out, "\n{}", format!("{marker} {number:>4} | {text}").trim_end())?;
        }
        if !self.traceback.is_empty() {
            write!(out, "\n{}", self.traceback)?;
        }
        self.cause.iter().try_for_each(|cause| write!(out, "\n{cause}"))
    }
}

impl std::error::Error for Fault {}
