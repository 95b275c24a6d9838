//! The parts of a Lua file that a live reload follows: its functions, and their branches that build a table.
//!
//! Each part has a number that it keeps from one version of the file to the next. That is how a closure finds its new
//! body, and how the host knows when the code that an edit touched last ran.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

use super::tokens::{Token, is_name};

/// A function, or a branch of an `if`. Indexes count tokens.
pub struct Part {
    pub is_function: bool,
    /// The part around it.
    pub parent: Option<usize>,
    /// From `function`, `then` or `else` to the token that closes it.
    pub whole: Range<usize>,
    /// Where its statements start.
    pub body: usize,
    /// What tells it from its siblings: a function's name, or else the tokens that lead up to it.
    pub label: Range<usize>,
    pub is_named: bool,
    /// Whether it has a table constructor of its own.
    pub builds: bool,
}

pub struct Outline<'a> {
    pub tokens: Vec<Token<'a>>,
    /// In the order that they start.
    pub parts: Vec<Part>,
}

impl<'a> Outline<'a> {
    /// Broken source gives some outline or other, and Lua reports it.
    pub fn new(tokens: Vec<Token<'a>>) -> Outline<'a> {
        let mut outline = Outline { tokens, parts: Vec::new() };
        // For each open block, its part or that of the block around it, and which of the two.
        let (mut open, mut condition): (Vec<(Option<usize>, bool)>, usize) = (Vec::new(), 0);
        for index in 0..outline.tokens.len() {
            let token = outline.token(index);
            if matches!(token, "end" | "until" | "else" | "elseif")
                && let Some((Some(part), true)) = open.pop()
            {
                outline.parts[part].whole.end = index + 1;
            }
            let around = open.last().and_then(|block| block.0);
            match (token, around) {
                ("if" | "elseif", _) => condition = index,
                ("function", _) | ("then" | "else", Some(_)) => {
                    open.push((Some(outline.parts.len()), true));
                    let part = outline.part_at(index, if token == "then" { condition } else { index }, around);
                    outline.parts.push(part);
                }
                ("do" | "repeat" | "then" | "else", _) => open.push((around, false)),
                ("{", Some(part)) => outline.parts[part].builds = true,
                _ => {}
            }
        }
        outline.drop_plain_branches();
        outline
    }

    /// The token at `index`, or nothing.
    pub fn token(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.1)
    }

    fn part_at(&self, start: usize, condition: usize, parent: Option<usize>) -> Part {
        let (count, is_function) = (self.tokens.len(), self.token(start) == "function");
        let mut part = Part {
            is_function,
            parent,
            whole: start..count,
            body: start + 1,
            label: condition..start + 1,
            is_named: false,
            builds: false,
        };
        if is_function {
            let after = |wanted| (start..count).find(|&index| self.token(index) == wanted).unwrap_or(count - 1);
            let is_in_path = |index: &usize| is_name(self.token(*index)) || matches!(self.token(*index), "." | ":");
            // Going back, a path ends where two names meet.
            let path_before = |end: usize| {
                let steps = (0..end).rev().take_while(is_in_path);
                let steps = steps.take_while(|&index| {
                    index + 1 == end || is_name(self.token(index)) != is_name(self.token(index + 1))
                });
                steps.last().unwrap_or(end)..end
            };
            (part.body, part.label, part.is_named) = (after(")") + 1, start + 1..after("(").max(start + 1), true);
            if part.label.is_empty() && start > 0 && self.token(start - 1) == "=" {
                part.label = path_before(start - 1);
            }
            if part.label.is_empty() {
                let lead = (start.saturating_sub(12)..start)
                    .rev()
                    .find(|&index| matches!(self.token(index), "(" | "{" | "return"));
                (part.label, part.is_named) = (lead.map_or(start, |index| path_before(index).start)..start, false);
            }
        }
        part
    }

    fn drop_plain_branches(&mut self) {
        let mut places: Vec<Option<usize>> = Vec::new();
        for mut part in std::mem::take(&mut self.parts) {
            part.parent = part.parent.and_then(|parent| places[parent]);
            let is_kept = part.is_function || part.builds;
            places.push(if is_kept { Some(self.parts.len()) } else { part.parent });
            self.parts.extend(is_kept.then_some(part));
        }
    }

    /// The indexes in `range`, without the insides of the parts there that `is_skipped` picks.
    pub fn indexes(&self, range: Range<usize>, is_skipped: impl Fn(&Part) -> bool) -> Vec<usize> {
        let first = self.parts.partition_point(|part| part.whole.start < range.start);
        let (mut indexes, mut at) = (Vec::new(), range.start);
        for part in self.parts[first..].iter().take_while(|part| part.whole.start < range.end) {
            if part.whole.start >= at && is_skipped(part) {
                indexes.extend(at..=part.whole.start);
                at = part.whole.end - 1;
            }
        }
        indexes.extend(at..range.end);
        indexes
    }

    pub fn hash(&self, indexes: impl IntoIterator<Item = usize>) -> i64 {
        let mut hasher = Xxh3Default::new();
        indexes.into_iter().for_each(|index| self.token(index).hash(&mut hasher));
        hasher.finish() as i64
    }

    /// The range from a part's parameters to its last statement.
    pub fn inside(&self, part: &Part) -> Range<usize> {
        let start = if part.is_function { part.label.end.max(part.whole.start + 1) } else { part.body };
        start..(part.whole.end - 1).max(start)
    }

    /// For each part, the one of `old` that it is a version of.
    ///
    /// Among the children of parts that match, those match that alone have the same label and code, then label, then
    /// code. Nameless ones match in order if as many are left on each side. At the end, moved code is followed.
    pub fn origins(&self, old: &Outline) -> Vec<Option<usize>> {
        let (mut origins, mut taken) = (vec![None; self.parts.len()], vec![false; old.parts.len()]);
        let [old_keys, new_keys] = [old, self].map(|outline| -> Vec<[i64; 2]> {
            outline
                .parts
                .iter()
                .map(|part| [outline.hash(part.label.clone()), outline.hash(outline.inside(part))])
                .collect()
        });
        let [old_children, new_children] = [old, self].map(|outline| {
            let mut children = FxHashMap::<Option<usize>, Vec<usize>>::default();
            outline
                .parts
                .iter()
                .zip(0..)
                .for_each(|(part, index)| children.entry(part.parent).or_default().push(index));
            children
        });
        type Key = fn(&Part, [i64; 2]) -> Option<[i64; 2]>;
        let by_code: Key = |_, [_, code]| Some([0, code]);
        let keys: [Key; 4] = [
            |_, both| Some(both),
            |_, [label, _]| Some([label, 0]),
            by_code,
            |part, _| (!part.is_named).then_some([0; 2]),
        ];
        let mut pair = |olds: &[usize], news: &[usize], key: Key, origins: &mut [Option<usize>]| {
            let mut groups = FxHashMap::<_, [Vec<usize>; 2]>::default();
            let olds = olds.iter().filter(|&&at| !taken[at]).map(|&at| (0, at, &old.parts[at], old_keys[at]));
            let news =
                news.iter().filter(|&&at| origins[at].is_none()).map(|&at| (1, at, &self.parts[at], new_keys[at]));
            for (side, index, part, hashes) in olds.chain(news) {
                if let Some(key) = key(part, hashes) {
                    groups.entry((key, part.is_function)).or_default()[side].push(index);
                }
            }
            // Parts that are written alike are interchangeable, so their numbers need not be equal.
            for (([_, code], _), [olds, news]) in groups {
                for (&old, &new) in olds.iter().zip(&news).filter(|_| code != 0 || olds.len() == news.len()) {
                    (origins[new], taken[old]) = (Some(old), true);
                }
            }
        };
        for parent in std::iter::once(None).chain((0..self.parts.len()).map(Some)) {
            let old_parent = parent.map_or(Some(None), |parent| origins[parent].map(Some));
            if let (Some(olds), Some(news)) =
                (old_parent.and_then(|it| old_children.get(&it)), new_children.get(&parent))
            {
                keys.into_iter().for_each(|key| pair(olds, news, key, &mut origins));
            }
        }
        let all = |count: usize| (0..count).collect::<Vec<_>>();
        pair(&all(old.parts.len()), &all(self.parts.len()), by_code, &mut origins);
        origins
    }
}
