//! The log of host calls that files make as they load.
//!
//! A reload runs every file again. A call that matches a logged one by file, function, arguments and
//! occurrence does nothing and returns the logged result, so that `rng.int(1, 6)` is the same number
//! and `audio.play(jingle)` is not heard twice.
//!
//! Occurrences are counted for each line of code, so that one more star drawn from `rng` does not hand its
//! neighbour's number to everything below. A new or edited line takes over the calls of lines that have gone.
//! In a live run the lines that led to the call count too, so that each caller of a helper keeps its own numbers.
//! When no code has changed, calls are matched in plain order, since a comment can split a line or join two.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_128;

use super::stored::Stores;
use super::{Game, LuaFile};
use crate::machine::value::Value;
use crate::script::api::{Function, Handle, Host, Resource};
use crate::script::vm::{Args, Outcome, Reply};

/// What one load asked of the host.
#[derive(Clone, Default)]
pub struct Log {
    calls: FxHashMap<Key, Calls>,
    /// Those among the arguments and results. A cached one that went would come back as another, and match no call.
    handles: Vec<Handle>,
    /// The save as the load left it.
    save: Rc<Value>,
}

#[derive(Clone, Default)]
struct Calls {
    /// For each site that made the call, in the order that they first did.
    sites: Vec<(Site, Vec<Reply>)>,
    places: FxHashMap<Site, usize>,
    /// Each call in order, as its places in `sites` and among that site's replies.
    order: Vec<(u32, u32)>,
}

/// A hash of a call's file, function and arguments.
type Key = u128;

/// Hashes of the tokens on the line that made a call, and on those that led to it. The rest are 0.
type Site = [u64; 6];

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
        self.calls.values().flat_map(|calls| &calls.sites).flat_map(|(_, replies)| replies).filter_map(handle_in)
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
    calls: FxHashMap<Key, Calls>,
    stores: Stores,
    /// For each call, the replies of its old sites that new ones have not taken over.
    orphans: FxHashMap<Key, Vec<Orphans>>,
    /// The file that is loading.
    pub file: String,
}

#[derive(Clone)]
struct Orphans {
    site: Site,
    has_lost_line: bool,
    replies: VecDeque<Reply>,
}

fn shared_lines(a: &Site, b: &Site) -> usize {
    a.iter().filter(|&line| *line != 0 && b.contains(line)).count()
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
    fn recall(&mut self, key: Key, site: Site, sources: &BTreeMap<String, Rc<LuaFile>>) -> Option<Reply> {
        let (old, new) = (self.previous.iter().find_map(|log| log.calls.get(&key))?, self.calls.get(&key));
        if self.is_same_code {
            let &(site, place) = old.order.get(new.map_or(0, |calls| calls.order.len()))?;
            return Some(old.sites[site as usize].1[place as usize].clone());
        }
        if let Some(replies) = old.of_site(&site) {
            return replies.get(new.and_then(|calls| calls.of_site(&site)).map_or(0, Vec::len)).cloned();
        }
        let has_gone = |line: &u64| *line != 0 && !sources.values().any(|source| source.lines.contains(line));
        let orphans_of = |(site, replies): &(Site, Vec<Reply>)| Orphans {
            site: *site,
            has_lost_line: site[0] == 0 || site.iter().any(has_gone),
            replies: replies.clone().into(),
        };
        // Code that has been moved into a function, or out of one, has the same lines with one more or one less.
        let is_within = |a: &Site, b: &Site| shared_lines(a, b) == shared_lines(a, a);
        let is_free = |old: &&mut Orphans| {
            let has_moved = old.site[0] == site[0] && (is_within(&old.site, &site) || is_within(&site, &old.site));
            (old.has_lost_line || has_moved) && !old.replies.is_empty()
        };
        let orphans = self.orphans.entry(key).or_insert_with(|| old.sites.iter().map(orphans_of).collect());
        orphans
            .iter_mut()
            .filter(is_free)
            .min_by_key(|old| Reverse(shared_lines(&old.site, &site)))?
            .replies
            .pop_front()
    }
}

impl Calls {
    fn of_site(&self, site: &Site) -> Option<&Vec<Reply>> {
        self.places.get(site).map(|&place| &self.sites[place].1)
    }

    fn push(&mut self, site: Site, reply: Reply) {
        let place = *self.places.entry(site).or_insert_with(|| {
            self.sites.push((site, Vec::new()));
            self.sites.len() - 1
        });
        self.order.push((place as u32, self.sites[place].1.len() as u32));
        self.sites[place].1.push(reply);
    }
}

/// Collects what is hashed, since one hash of a few bytes is far quicker than a running one.
struct Bytes(Vec<u8>);

impl std::hash::Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
    }

    fn finish(&self) -> u64 {
        xxh3_128(&self.0) as u64
    }
}

/// Makes a logged call while a file is loading.
#[cold]
pub fn call(Game { host, journal, sources }: &mut Game, function: &Function, args: &Args) -> Outcome {
    let Some(journal) = journal else { return function.run(host, args) };
    journal.stores.follow(host);
    let (mut bytes, mut site, mut depth) = (Bytes(Vec::with_capacity(128)), Site::default(), 0);
    (&journal.file, function.name).hash(&mut bytes);
    let (handles, key) = (args.hash(&mut bytes), xxh3_128(&bytes.0));
    args.callers(|file, line| {
        let source = str::from_utf8(file).ok().and_then(|file| sources.get(file));
        site[depth] = source.and_then(|source| source.lines.get(line - 1)).copied().unwrap_or(0);
        depth += 1;
        host.is_live && depth < site.len()
    });
    let reply = journal.recall(key, site, sources).map_or_else(|| function.run(host, args), Ok)?;
    host.handles.pinned.extend(handles.into_iter().map(Handle::from_index).chain(handle_in(&reply)));
    journal.calls.entry(key).or_default().push(site, reply.clone());
    Ok(reply)
}
