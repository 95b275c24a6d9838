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

use super::stored::Stores;
use super::{Game, LuaFile};
use crate::machine::value::Value;
use crate::script::api::{Function, Handle, Host, Resource};
use crate::script::vm::{Args, Outcome, Reply};

/// What one load asked of the host.
#[derive(Clone, Default)]
pub struct Log {
    /// By file, function and arguments.
    calls: BTreeMap<String, Calls>,
    /// Those among the arguments and results. A cached one that went would come back as another, and match no call.
    handles: Vec<Handle>,
    /// The save as the load left it.
    save: Rc<Value>,
}

#[derive(Clone, Default)]
struct Calls {
    /// For each line that made the call, in the order that they first did.
    lines: Vec<(Line, Vec<Reply>)>,
    /// Each call in order, as its places in `lines` and among that line's replies.
    order: Vec<(usize, usize)>,
}

/// A hash of the tokens on a line.
type Line = u64;

impl Resource for Log {
    fn kind(&self) -> &'static str {
        "log"
    }

    fn handles(&self) -> &[Handle] {
        &self.handles
    }
}

fn handle_in(reply: &Reply) -> Option<Handle> {
    if let Reply::Handle { index, .. } = reply { Some(Handle::from_index(*index)) } else { None }
}

impl Log {
    fn returned_handles(&self) -> impl Iterator<Item = Handle> {
        self.calls.values().flat_map(|calls| &calls.lines).flat_map(|(_, replies)| replies).filter_map(handle_in)
    }

    /// The handles returned by calls that `new` no longer makes.
    pub fn handles_missing_from(&self, new: &Log) -> Vec<Handle> {
        let kept: FxHashSet<_> = new.returned_handles().collect();
        self.returned_handles().filter(|handle| !kept.contains(handle)).collect()
    }
}

/// A log that is being written.
#[derive(Clone)]
pub struct Journal {
    /// The logs of the load that is being repeated, and then of the later ones, whose modules it may now require.
    previous: Vec<Rc<Log>>,
    is_same_code: bool,
    calls: BTreeMap<String, Calls>,
    stores: Stores,
    /// For each call, the replies of lines that have gone, still to be taken over.
    orphans: FxHashMap<String, VecDeque<Reply>>,
    /// The file that is loading.
    pub file: String,
}

impl Journal {
    pub fn open(previous: Vec<Rc<Log>>, is_same_code: bool, host: &mut Host) -> Journal {
        host.is_loading = true;
        let stores = Stores::new(host, previous.first().map(|log| log.save.clone()));
        let (calls, orphans, file) = Default::default();
        Journal { previous, is_same_code, calls, stores, orphans, file }
    }

    pub fn close(mut self, host: &mut Host) -> Log {
        host.is_loading = false;
        let handles = std::mem::take(&mut host.handles.pinned);
        Log { calls: self.calls, handles, save: self.stores.follow(host).clone() }
    }

    /// What this call gave the last time that the files ran.
    fn recall(&mut self, key: &str, line: Line, sources: &BTreeMap<String, Rc<LuaFile>>) -> Option<Reply> {
        let (old, new) = (self.previous.iter().find_map(|log| log.calls.get(key))?, self.calls.get(key));
        if self.is_same_code {
            let &(line, place) = old.order.get(new.map_or(0, |calls| calls.order.len()))?;
            return Some(old.lines[line].1[place].clone());
        }
        if let Some(replies) = old.of_line(line) {
            return replies.get(new.and_then(|calls| calls.of_line(line)).map_or(0, Vec::len)).cloned();
        }
        let has_gone = |line| !sources.values().any(|source| source.lines.contains(line));
        let gone = old.lines.iter().filter(|(line, _)| has_gone(line)).flat_map(|(_, replies)| replies);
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

/// Makes a logged call while a file is loading.
#[cold]
pub fn call(Game { host, journal, sources }: &mut Game, function: &Function, args: &Args) -> Outcome {
    let Some(journal) = journal else { return function.run(host, args) };
    journal.stores.follow(host);
    let (arguments, handles) = args.identity();
    let key = format!("{} {}({arguments})", journal.file, function.name);
    let line = args.caller().and_then(|(file, line)| sources.get(&file)?.lines.get(line - 1).copied()).unwrap_or(0);
    let reply = journal.recall(&key, line, sources).map_or_else(|| function.run(host, args), Ok)?;
    host.handles.pinned.extend(handles.into_iter().map(Handle::from_index).chain(handle_in(&reply)));
    journal.calls.entry(key).or_default().push(line, reply.clone());
    Ok(reply)
}
