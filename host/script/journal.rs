//! The log of host calls that files make as they load.
//!
//! A reload runs every file again. A call that matches a logged one by file, function, arguments and
//! occurrence does nothing and returns the logged result, so that `rng.int(1, 6)` is the same number
//! and `audio.play(jingle)` is not heard twice.
//!
//! Occurrences are counted for each line of code, so that one more star drawn from `rng` does not hand its
//! neighbour's number to everything below. A new or edited line takes over the calls of lines that have gone.
//! When no code has changed, calls are matched in plain order, since a comment can split a line or join two.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::api::{Args, Handle, Host, Outcome, Reply};
use super::stored::Stores;
use crate::machine::value::Value;

/// The calls of one load, by file, function and arguments.
#[derive(Default)]
pub struct Log(BTreeMap<String, Calls>, Rc<Value>);

#[derive(Default)]
struct Calls {
    /// For each line that made the call, in the order that they first did.
    lines: Vec<(Line, Vec<Reply>)>,
    /// Each call in order, as its places in `lines` and among that line's replies.
    order: Vec<(usize, usize)>,
    /// The key names these by address, which must not be given to another handle meanwhile.
    _arguments: Vec<Rc<dyn Handle>>,
}

/// A hash of the tokens on a line.
type Line = u64;

impl Handle for Log {
    fn kind(&self) -> &'static str {
        "log"
    }
}

impl Log {
    fn handles(&self) -> impl Iterator<Item = &Rc<dyn Handle>> {
        let replies = self.0.values().flat_map(|calls| &calls.lines).flat_map(|(_, replies)| replies);
        replies.filter_map(|reply| if let Reply::Handle(handle) = reply { Some(handle) } else { None })
    }

    /// The handles returned by calls that `newer` no longer makes.
    pub fn handles_missing_from(&self, newer: &Log) -> Vec<Rc<dyn Handle>> {
        let address = |handle: &Rc<dyn Handle>| Rc::as_ptr(handle).cast::<()>();
        let kept: FxHashSet<_> = newer.handles().map(address).collect();
        self.handles().filter(|handle| !kept.contains(&address(handle))).cloned().collect()
    }
}

/// A log that is being written.
pub struct Journal {
    /// The logs of the load that is being repeated, and then of the later ones, whose modules it may now require.
    previous: Vec<Rc<Log>>,
    is_same_code: bool,
    log: Log,
    stores: Stores,
    /// For each call, the replies of lines that have gone, still to be taken over.
    orphans: FxHashMap<String, VecDeque<Reply>>,
    /// The file that is loading.
    pub file: String,
}

impl Journal {
    pub fn new(previous: Vec<Rc<Log>>, is_same_code: bool, host: &Host) -> Journal {
        let stores = Stores::new(host, previous.first().map(|log| log.1.clone()));
        let (log, orphans, file) = Default::default();
        Journal { previous, is_same_code, log, stores, orphans, file }
    }

    pub fn close(mut self, host: &mut Host) -> Log {
        Log(self.log.0, self.stores.follow(host).clone())
    }

    /// What this call gave the last time that the files ran.
    fn recall(&mut self, key: &str, line: Line, host: &Host) -> Option<Reply> {
        let before = self.previous.iter().find_map(|log| log.0.get(key))?;
        if self.is_same_code {
            let &(line, place) = before.order.get(self.log.0.get(key).map_or(0, |calls| calls.order.len()))?;
            return Some(before.lines[line].1[place].clone());
        }
        if let Some(replies) = before.of_line(line) {
            return replies.get(self.log.0.get(key).and_then(|calls| calls.of_line(line)).map_or(0, Vec::len)).cloned();
        }
        let has_gone = |line| !host.sources.values().any(|source| source.lines.contains(line));
        let gone = before.lines.iter().filter(|(line, _)| has_gone(line)).flat_map(|(_, replies)| replies);
        self.orphans.entry(key.into()).or_insert_with(|| gone.cloned().collect()).pop_front()
    }
}

impl Calls {
    fn of_line(&self, line: Line) -> Option<&Vec<Reply>> {
        self.lines.iter().rev().find(|(other, _)| *other == line).map(|(_, replies)| replies)
    }

    fn push(&mut self, line: Line, reply: Reply) {
        let index = self.lines.iter().rposition(|(other, _)| *other == line).unwrap_or(self.lines.len());
        if index == self.lines.len() {
            self.lines.push((line, Vec::new()));
        }
        self.order.push((index, self.lines[index].1.len()));
        self.lines[index].1.push(reply);
    }
}

/// Makes a call while a file is loading.
#[cold]
pub fn call(host: &mut Host, name: &str, args: &Args, run: fn(&mut Host, &Args) -> Outcome) -> Outcome {
    let Some(mut journal) = host.journal.take() else { return run(host, args) };
    journal.stores.follow(host);
    let (arguments, handles) = args.identity();
    let key = format!("{} {name}({arguments})", journal.file);
    let line =
        args.caller().and_then(|(file, line)| host.sources.get(&file)?.lines.get(line - 1).copied()).unwrap_or(0);
    let outcome = journal.recall(&key, line, host).map_or_else(|| run(host, args), Ok);
    if let Ok(reply) = &outcome {
        let calls = journal.log.0.entry(key).or_insert_with(|| Calls { _arguments: handles, ..Calls::default() });
        calls.push(line, reply.clone());
    }
    host.journal = Some(journal);
    outcome
}
