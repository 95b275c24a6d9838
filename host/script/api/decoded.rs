//! Finds a resource again for as long as anything holds it, so that going back in a run decodes nothing twice.
//!
//! A snapshot from before a picture was loaded does not have that picture, but the present does. This list is shared by
//! a game, its snapshots and the game that catches up with it, and keeps nothing alive itself.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::Resource;
use super::files::Source;

/// A resource, and the files that it came from, if any.
type Version = (Weak<dyn Resource>, Option<Weak<Source>>);

#[derive(Default)]
pub struct Decoded {
    /// By a hash of the arguments that made them. Each edit of a file adds a version.
    versions: RefCell<FxHashMap<u128, Vec<Version>>>,
    keys_after_pruning: Cell<usize>,
}

impl Decoded {
    pub fn add(&self, key: u128, resource: &Rc<dyn Resource>, source: Option<&Rc<Source>>) {
        const SPARE_KEYS: usize = 1024;
        // Handles mean nothing outside the table that they were made for, and what scripts change must start afresh.
        if !resource.handles().is_empty() || resource.fingerprint().is_some() {
            return;
        }
        let (mut all, is_held) = (self.versions.borrow_mut(), |version: &Version| version.0.strong_count() > 0);
        if all.len() > 2 * self.keys_after_pruning.get() + SPARE_KEYS {
            all.retain(|_, versions| versions.iter().any(is_held));
            self.keys_after_pruning.set(all.len());
        }
        let versions = all.entry(key).or_default();
        versions.retain(is_held);
        let resource = Rc::downgrade(resource);
        if !versions.iter().any(|(known, _)| known.ptr_eq(&resource)) {
            versions.push((resource, source.map(Rc::downgrade)));
        }
    }

    /// The resource that `key` describes in full.
    pub fn described(&self, key: u128) -> Option<Rc<dyn Resource>> {
        self.versions.borrow().get(&key)?.iter().filter(|(_, source)| source.is_none()).find_map(|it| it.0.upgrade())
    }

    /// Each version that has been loaded from files for `key`.
    pub fn loaded(&self, key: u128) -> Vec<(Rc<dyn Resource>, Rc<Source>)> {
        let whole = |(resource, source): &Version| resource.upgrade().zip(source.as_ref()?.upgrade());
        self.versions.borrow().get(&key).into_iter().flatten().filter_map(whole).collect()
    }
}
