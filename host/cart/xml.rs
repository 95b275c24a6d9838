//! XML, bounded before the parser gets it. A small file can otherwise ask for any amount of memory or time.

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::{Document, ParsingOptions};

use super::data::advice;
use crate::machine::limits::{DATA_VALUES, FILE_BYTES, MIB, XML_NODES};

const MOST_ENTITIES: usize = 1024;
const MOST_ENTITY_USES: usize = 200_000;
/// The parser refuses entities that are nested deeper than this by itself.
const DEEPEST_ENTITY: usize = 10;
const MOST_ATTRIBUTES: usize = 256;
const MOST_PREFIXES: usize = 100;

/// Why a text was not read.
pub enum Refusal {
    /// It is past a limit, which this names.
    TooLarge(String),
    Invalid(roxmltree::Error),
}

pub fn parse(text: &str) -> Result<Document<'_>, Refusal> {
    check_entities(text).and_then(|()| check_attributes(text)).map_err(Refusal::TooLarge)?;
    let options = ParsingOptions { allow_dtd: true, nodes_limit: XML_NODES as u32, ..Default::default() };
    Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => {
            Refusal::TooLarge(format!("more than the limit of {XML_NODES} nodes in one file"))
        }
        error => Refusal::Invalid(error),
    })
}

/// The line of a mistake in `text`, and what it is.
pub fn explain(error: &roxmltree::Error, text: &str) -> (usize, String) {
    use roxmltree::Error::*;
    let place = error.pos();
    let message = error.to_string().replace(&format!(" at {place}"), "");
    let line = text.lines().nth(place.row as usize - 1).unwrap_or("");
    let rest: String = line.chars().skip(place.col as usize - 1).collect();
    match error {
        UnclosedRootNode | UnexpectedEndOfStream | NoRootNode => (text.lines().count().max(1), message),
        MalformedEntityReference(_) => (place.row as usize, "a bare \"&\"; write it as \"&amp;\"".into()),
        _ => (place.row as usize, format!("{message} at column {}{}", place.col, advice(&rest))),
    }
}

/// Adds up what the entities would expand to. Whatever looks like one counts, even in a comment.
fn check_entities(text: &str) -> Result<(), String> {
    let mut entities = Entities::default();
    for (count, (at, keyword)) in text.match_indices("<!ENTITY").enumerate() {
        if count == MOST_ENTITIES {
            return Err(format!("more than the limit of {MOST_ENTITIES} entities"));
        }
        let declaration = text[at + keyword.len()..].trim_start().trim_start_matches('%').trim_start();
        let (name, rest) = declaration.split_once(char::is_whitespace).unwrap_or_default();
        let mut rest = rest.trim_start().chars();
        if let Some(quote @ ('"' | '\'')) = rest.next() {
            entities.values.entry(name).or_default().extend(rest.as_str().split(quote).next());
        }
    }
    if entities.values.is_empty() { Ok(()) } else { entities.expand(text, 0) }
}

#[derive(Default)]
struct Entities<'a> {
    values: BTreeMap<&'a str, Vec<&'a str>>,
    uses: usize,
    bytes: usize,
}

impl<'a> Entities<'a> {
    fn expand(&mut self, text: &'a str, depth: usize) -> Result<(), String> {
        let names = text.split('&').skip(1).filter_map(|rest| Some(rest.split_once(';')?.0));
        for name in names.take_while(|_| depth < DEEPEST_ENTITY) {
            for value in self.values.get(name).cloned().unwrap_or_default() {
                (self.uses, self.bytes) = (self.uses + 1, self.bytes + value.len());
                if self.uses > MOST_ENTITY_USES {
                    return Err(format!("its entities are used more than the limit of {MOST_ENTITY_USES} times"));
                } else if self.bytes > FILE_BYTES {
                    return Err(format!("its entities expand past the limit of {} MiB", FILE_BYTES / MIB));
                }
                self.expand(value, depth + 1)?;
            }
        }
        Ok(())
    }
}

/// The parser compares each attribute of a tag with all the others, and each namespace likewise.
fn check_attributes(text: &str) -> Result<(), String> {
    let (mut total, mut prefixes) = (0, BTreeSet::new());
    for mut rest in text.split('<').skip(1).filter(|tag| !tag.starts_with(['!', '?', '/'])) {
        let mut count = 0;
        while let Some((name, value)) = rest.find(['"', '\'', '>']).map(|at| rest.split_at(at)) {
            let Some(name) = name.trim_end().strip_suffix('=').filter(|_| !value.starts_with('>')) else { break };
            prefixes.extend(name.split_whitespace().next_back().filter(|name| name.starts_with("xmlns:")));
            rest = value[1..].split_once(&value[..1]).map_or("", |(_, after)| after);
            (count, total) = (count + 1, total + 1);
            if count > MOST_ATTRIBUTES {
                return Err(format!("an element has more than the limit of {MOST_ATTRIBUTES} attributes"));
            } else if total > DATA_VALUES {
                return Err(format!("more than the limit of {DATA_VALUES} attributes in one file"));
            } else if prefixes.len() > MOST_PREFIXES {
                return Err(format!("more than the limit of {MOST_PREFIXES} namespace prefixes"));
            }
        }
    }
    Ok(())
}
