//! The pictures, sounds and other resources of one game. A script's handle is an index into this table.
//!
//! A resource is shared until it is changed, so a clone of the table is cheap, and keeps each as it was.

use std::any::Any;
use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::{Key, KeyData, SlotMap};
use xxhash_rust::xxh3::Xxh3Default;

use super::decoded::Decoded;
use super::files::Source;
use super::{Arg, Args, Host, Outcome, Reply};
use crate::script::vm::Collector;

slotmap::new_key_type! {
    /// Names a resource. No other ever gets the same one.
    pub struct Handle;
}

impl Handle {
    pub fn from_index(index: u64) -> Handle {
        KeyData::from_ffi(index).into()
    }
}

/// What a handle stands for.
pub trait Resource: Any {
    /// Its type's name, which picks its methods: `image`. Its file's `TABLE` declares it.
    fn kind(&self) -> &'static str;

    /// What it has leased from the ledger.
    fn bytes(&self) -> usize {
        0
    }

    /// For one that scripts can change, such as a canvas: a hash of its contents.
    ///
    /// A reload makes each such resource again. It keeps the old handle, and gives it the new contents only if their
    /// fingerprints differed as loading ended. A handle with no fingerprint is replaced if it was edited.
    fn fingerprint(&self) -> Option<u64> {
        None
    }

    /// For one with a fingerprint, when it is to give its contents to the handle of `old`: those contents together with
    /// what play has done to `old`, if that can be kept.
    fn with_play_of(&self, _old: &dyn Any) -> Option<Rc<dyn Resource>> {
        None
    }

    /// The other handles that must last as long as this does.
    fn handles(&self) -> &[Handle] {
        &[]
    }

    /// Whether the machine is using it, though no script may hold it.
    fn is_in_use(&self, _host: &Host) -> bool {
        false
    }

    /// It has come from a file and is about to be given a handle, so the handles of its parts must follow. This is also
    /// called on the old one when a reload is rolled back.
    fn install(&self, _host: &mut Host) {}

    /// It has been loaded from an edited file, and has taken the place of `old`.
    fn take_over(&self, _old: &dyn Any, _host: &mut Host) {}

    /// The logged call that returned it has been edited or deleted, so what that started should stop.
    fn retire(&self, _host: &mut Host) {}
}

#[derive(Clone, Default)]
pub struct Handles {
    entries: SlotMap<Handle, Entry>,
    /// By a hash of the arguments that made each, so that the same arguments give the same handle.
    cached: FxHashMap<u128, Handle>,
    cached_after_eviction: usize,
    /// Those that the log of a load under way names.
    pub pinned: Vec<Handle>,
    /// What has been made since the collector was last told.
    new_bytes: usize,
    /// Shared with each clone.
    pub(super) decoded: Rc<Decoded>,
}

#[derive(Clone)]
struct Entry {
    resource: Rc<dyn Resource>,
    is_cached: bool,
    source: Option<Rc<Source>>,
}

/// Which cached resources to let go of, if nothing holds them.
#[derive(Clone, Copy, PartialEq)]
enum Eviction {
    None,
    Described,
    All,
}

/// A key for [`Handles::cached`].
pub fn key_of(arguments: impl Hash) -> u128 {
    let mut hasher = Xxh3Default::new();
    arguments.hash(&mut hasher);
    hasher.digest128()
}

impl Handles {
    pub fn insert(&mut self, resource: Rc<dyn Resource>) -> Handle {
        self.new_bytes += resource.bytes();
        self.entries.insert(Entry { resource, is_cached: false, source: None })
    }

    /// Adds a resource that stays to be found by `key`, though no script holds it.
    pub fn insert_cached(&mut self, key: u128, resource: Rc<dyn Resource>) -> Handle {
        self.decoded.add(key, &resource, None);
        let handle = self.insert(resource);
        self.entries[handle].is_cached = true;
        self.cached.insert(key, handle);
        handle
    }

    pub fn cached(&mut self, key: u128) -> Option<Handle> {
        self.cached.get(&key).copied().or_else(|| Some(self.insert_cached(key, self.decoded.described(key)?)))
    }

    pub fn resource(&self, handle: Handle) -> Option<&Rc<dyn Resource>> {
        self.entries.get(handle).map(|entry| &entry.resource)
    }

    /// Gives a handle another resource, for all who hold it, and returns the old one.
    pub fn replace(&mut self, handle: Handle, resource: Rc<dyn Resource>) -> Option<Rc<dyn Resource>> {
        self.entries.get_mut(handle).map(|entry| std::mem::replace(&mut entry.resource, resource))
    }

    /// The files that a resource was loaded from, if it was.
    pub(super) fn source_mut(&mut self, handle: Handle) -> Option<&mut Option<Rc<Source>>> {
        self.entries.get_mut(handle).map(|entry| &mut entry.source)
    }

    pub(super) fn sources(&self) -> impl Iterator<Item = (Handle, Rc<Source>)> {
        self.entries.iter().filter_map(|(handle, entry)| Some((handle, entry.source.clone()?)))
    }

    #[inline]
    pub fn find<T: Resource>(&self, handle: Handle) -> Option<&T> {
        (&**self.resource(handle)? as &dyn Any).downcast_ref()
    }

    /// The resource of type `T` that an argument stands for. `what` is for the message: "an image".
    #[inline]
    pub fn get<T: Resource>(&self, arg: Arg, what: &str) -> Result<&T, String> {
        arg.as_handle().and_then(|index| self.find(Handle::from_index(index))).ok_or_else(|| arg.expected(what))
    }

    /// As [`Handles::get`], to change it. One that is shared is cloned first.
    #[inline]
    pub fn get_mut<T: Resource + Clone>(&mut self, arg: Arg, what: &str) -> Result<&mut T, String> {
        let entry = arg.as_handle().and_then(|index| self.entries.get_mut(Handle::from_index(index)));
        let resource = entry.and_then(|Entry { resource, .. }| {
            if Rc::get_mut(resource).is_none() {
                *resource = Rc::new((&**resource as &dyn Any).downcast_ref::<T>()?.clone());
            }
            (Rc::get_mut(resource)? as &mut dyn Any).downcast_mut()
        });
        resource.ok_or_else(|| arg.expected(what))
    }

    /// What the resources have leased.
    pub fn bytes(&self) -> usize {
        self.entries.values().map(|entry| entry.resource.bytes()).sum()
    }
}

impl Host {
    /// Returns a new resource to the script.
    pub(in crate::script) fn give_new(&mut self, args: &Args, resource: impl Resource) -> Outcome {
        let handle = self.handles.insert(Rc::new(resource));
        self.give(args, handle)
    }

    /// Returns a handle to the script. Handles are made only on the way here, so this is where the unused ones go.
    pub(in crate::script) fn give(&mut self, args: &Args, handle: Handle) -> Outcome {
        // A game that describes new sprites or sounds all the time would otherwise keep each until the ledger was full.
        const SPARE_CACHED: usize = 1024;
        args.with_collector(|collector| {
            // Without this a canvas counts as a few bytes, and dropped ones would pile up.
            collector.count(std::mem::take(&mut self.handles.new_bytes));
            if self.handles.cached.len() > 2 * self.handles.cached_after_eviction + SPARE_CACHED {
                self.sweep(collector, Eviction::Described, Some(handle));
            } else if collector.has_run() {
                self.sweep(collector, Eviction::None, Some(handle));
            }
        })?;
        let kind = self.handles.resource(handle).ok_or("the handle has gone")?.kind();
        Ok(Reply::Handle { index: handle.data().as_ffi(), kind })
    }

    /// Frees the resources whose handles the collector has found to be garbage.
    pub(in crate::script) fn free_collected(&mut self, collector: &mut Collector) {
        if collector.has_run() {
            self.sweep(collector, Eviction::None, None);
        }
    }

    /// Frees all that is not in use, cached or not. Returns how much of the ledger only snapshots are holding.
    pub(super) fn free_all_unused(&mut self, collector: &mut Collector) -> usize {
        collector.run();
        self.sweep(collector, Eviction::All, None);
        self.media_bytes_held_by_snapshots()
    }

    pub(in crate::script) fn media_bytes_held_by_snapshots(&self) -> usize {
        let has_snapshots = Rc::strong_count(&self.handles.decoded) > 1;
        if has_snapshots { self.ledger.used().saturating_sub(self.handles.bytes()) } else { 0 }
    }

    fn sweep(&mut self, collector: &mut Collector, eviction: Eviction, in_hand: Option<Handle>) {
        let stays_cached = |entry: &Entry| match eviction {
            Eviction::None => true,
            Eviction::Described if entry.source.is_some() => true,
            _ => entry.resource.is_in_use(self),
        };
        let entries = &self.handles.entries;
        let is_held = |(handle, entry): &(Handle, &Entry)| {
            entry.is_cached && stays_cached(entry) || collector.holds(handle.data().as_ffi())
        };
        let mut pending: Vec<Handle> = entries.iter().filter(is_held).map(|(handle, _)| handle).collect();
        pending.extend(self.handles.pinned.iter().chain(&in_hand));
        let mut kept = FxHashSet::default();
        while let Some(handle) = pending.pop() {
            if kept.insert(handle) {
                pending.extend(self.handles.resource(handle).into_iter().flat_map(|resource| resource.handles()));
            }
        }
        self.handles.entries.retain(|handle, _| kept.contains(&handle));
        if eviction != Eviction::None {
            self.handles.cached.retain(|_, handle| kept.contains(handle));
            self.handles.cached_after_eviction = self.handles.cached.len();
        }
    }
}
