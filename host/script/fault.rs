//! An error in a game.

use std::fmt;

use crate::machine::value::Value;

/// How many lines an excerpt has on each side of the line at fault.
const CONTEXT_LINES: u32 = 3;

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
}

impl Fault {
    /// Reads the table that `lua/faults.lua` makes.
    pub(super) fn from_table(table: &Value) -> Fault {
        let text = |key| match table.get(key) {
            Some(Value::Str(bytes)) => String::from_utf8_lossy(bytes).into_owned(),
            _ => String::new(),
        };
        let line = table.get("line").and_then(Value::as_number).map(|line| line as u32);
        let is_near = |number: u32| line.is_some_and(|line| line.abs_diff(number) <= CONTEXT_LINES);
        let source = text("text");
        let traceback = text("traceback");
        Fault {
            message: text("message"),
            traceback: if traceback.lines().count() > 1 { traceback } else { String::new() },
            place: line.map(|line| (text("file"), line)),
            excerpt: (1..)
                .zip(source.lines())
                .filter(|(number, _)| is_near(*number))
                .map(|(n, line)| (n, line.into()))
                .collect(),
            overran: table.get("overran").is_some_and(Value::is_truthy),
        }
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
        if self.traceback.is_empty() { Ok(()) } else { write!(out, "\n{}", self.traceback) }
    }
}

impl std::error::Error for Fault {}
