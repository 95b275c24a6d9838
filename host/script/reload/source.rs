//! Prepares a Lua file for loading. All that is put in goes on lines that are already there.
//!
//! Lua's debug interface cannot say which variables are file-level locals, and forgets those that no function uses. So a
//! call that captures each one in a closure is put after its declaration. A declaration is known to have ended at the
//! next top-level keyword that can only start a statement.
//!
//! In a live run, each [part](super::outline) also notes when it runs, and each constructor marks what it makes.

use std::ops::Range;

use super::constructor::{Constructor, Object};
use super::emptiness::tests_of_emptiness;
use super::outline::Outline;
use super::tokens::{Token, declared_names, tokens};
use crate::script::vm::ANY_KEY;

/// One version of a file.
pub struct Source<'a> {
    pub text: &'a str,
    pub outline: Outline<'a>,
    /// The number of each part. There are none in a run that is not live.
    pub ids: Vec<i64>,
}

/// Text to put in, and the byte that it goes before.
type Insertion = (usize, String);

impl<'a> Source<'a> {
    pub fn new(text: &'a str, is_live: bool) -> Source<'a> {
        let outline =
            if is_live { Outline::new(tokens(text)) } else { Outline { tokens: tokens(text), parts: Vec::new() } };
        Source { text, outline, ids: Vec::new() }
    }

    /// Gives each part the number that it had in `old`, or else the next after `last_id`.
    pub fn number(&mut self, old: &Source, last_id: &mut i64) {
        let origins =
            if old.ids.is_empty() { vec![None; self.outline.parts.len()] } else { self.outline.origins(&old.outline) };
        let mut next = || {
            *last_id += 1;
            *last_id
        };
        self.ids = origins
            .into_iter()
            .map(|origin| origin.and_then(|at| old.ids.get(at).copied()).unwrap_or_else(&mut next))
            .collect();
    }

    /// The tokens alone, a space after each, so that comments and layout make no difference. With them, where each line
    /// starts there, and then where they end.
    pub fn code(&self) -> (String, Vec<usize>) {
        let (mut code, mut line_starts, mut scanned) = (String::new(), vec![0], 0);
        for &(start, token) in self.outline.tokens.iter().chain(&[(self.text.len(), "")]) {
            line_starts.extend(self.text[scanned..start].matches('\n').map(|_| code.len()));
            scanned = start;
            code.extend([token, if token.is_empty() { "" } else { " " }]);
        }
        line_starts.push(code.len());
        (code, line_starts)
    }

    /// The byte at which a token starts, and the byte after the one before it.
    pub fn start_of(&self, index: usize) -> usize {
        self.outline.tokens.get(index).map_or(self.text.len(), |token| token.0)
    }

    pub fn end_before(&self, index: usize) -> usize {
        self.start_of(index - 1) + self.outline.token(index - 1).len()
    }

    /// The whole file, as it is to be run.
    pub fn instrumented(&self) -> String {
        let mut insertions = self.part_insertions(0..self.outline.tokens.len());
        let keep = |names: &[&str]| -> String {
            names.iter().map(|name| format!(";__keep('{name}',function()return {name} end);")).collect()
        };
        let declarations = declarations(&self.outline.tokens);
        insertions.extend(declarations.iter().map(|(names, end)| match self.outline.tokens.get(*end) {
            Some(token) => (token.0, keep(names)),
            None => (self.text.len(), format!("\n{}", keep(names))),
        }));
        let tests = tests_of_emptiness(&self.outline.tokens).into_iter();
        insertions.extend(tests.map(|bracket| (self.start_of(bracket), format!(",nil,'{ANY_KEY}'"))));
        let start = if self.ids.is_empty() { "local __keep=__keep();" } else { "local __keep,__ran=__keep();" };
        start.to_owned() + &self.with_insertions(0..self.text.len(), insertions)
    }

    /// Some tokens of a function, as they are to be run.
    pub fn instrumented_range(&self, range: Range<usize>) -> String {
        self.with_insertions(self.start_of(range.start)..self.end_before(range.end), self.part_insertions(range))
    }

    fn with_insertions(&self, bytes: Range<usize>, mut insertions: Vec<Insertion>) -> String {
        insertions.sort_by_key(|insertion| insertion.0);
        let (mut out, mut copied) = (String::new(), bytes.start);
        for (at, text) in insertions.iter().filter(|(at, _)| (bytes.start..=bytes.end).contains(at)) {
            out.extend([&self.text[copied..*at], text]);
            copied = *at;
        }
        out + &self.text[copied..bytes.end]
    }

    /// For the parts whose statements start in `range`. `usage.lua` has the other half of this.
    fn part_insertions(&self, range: Range<usize>) -> Vec<Insertion> {
        let mut insertions = Vec::new();
        for (part, id) in self
            .outline
            .parts
            .iter()
            .zip(&self.ids)
            .filter(|(part, _)| range.start < part.body && part.body < range.end)
        {
            let entry = self.end_before(part.body);
            insertions.push((entry, format!(" __ran.now.__part{id}=__ran.tick;")));
            match part.is_function.then(|| Constructor::of(&self.outline, part)).flatten().map(|it| it.object) {
                None => {}
                Some(Object::Receiver) => insertions.push((entry, format!("__ran.mark(self,{id});"))),
                Some(Object::Literal(table)) => {
                    insertions.push((self.start_of(table.start), " __ran.mark(".into()));
                    insertions.push((self.end_before(table.end), format!(",{id})")));
                }
                Some(Object::Variable { name, at, may_be_old }) => {
                    insertions.extend(may_be_old.then(|| (entry, "local __since=__ran.serial();".into())));
                    let since = if may_be_old { ",__since" } else { "" };
                    insertions.push((self.start_of(at), format!(";__ran.mark({name},{id}{since});")));
                }
            }
        }
        insertions
    }
}

/// The names of each file-level `local`, and the index of the token before which they are captured.
pub fn declarations<'a>(tokens: &[Token<'a>]) -> Vec<(Vec<&'a str>, usize)> {
    let (mut depth, mut declarations) = (0, Vec::<(Vec<&str>, usize)>::new());
    for (index, &(_, token)) in tokens.iter().enumerate() {
        if depth == 0 && matches!(token, "local" | "return" | "if" | "do" | "for" | "while" | "repeat" | "goto" | "::")
        {
            if let Some((_, end)) = declarations.last_mut() {
                *end = index.min(*end);
            }
            declarations.extend((token == "local").then(|| (declared_names(&tokens[index + 1..]), tokens.len())));
        }
        match token {
            "function" | "if" | "do" | "repeat" => depth += 1,
            "end" | "until" => depth -= 1,
            _ => {}
        }
    }
    declarations
}
