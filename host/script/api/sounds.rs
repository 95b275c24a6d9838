//! Remembers a game's sounds, so that the same arguments give the same handle and an edit reaches what is playing.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::Handle;
use crate::cart::{Cart, sound};
use crate::machine::audio::{Audio, Sound};
use crate::machine::limits::Ledger;
use crate::machine::value::Value;

/// A sound as a script holds it. One from a file changes with the file.
pub struct SoundHandle(RefCell<Sound>);

impl SoundHandle {
    pub fn sound(&self) -> Sound {
        self.0.borrow().clone()
    }
}

impl Handle for SoundHandle {
    fn kind(&self) -> &'static str {
        "sound"
    }
}

/// The sounds that a game has made.
#[derive(Default)]
pub struct Sounds {
    files: BTreeMap<String, Loaded>,
    /// By a hash of the description.
    described: BTreeMap<u128, Described>,
    count_after_pruning: usize,
}

struct Loaded {
    handle: Rc<SoundHandle>,
    bytes: Arc<[u8]>,
}

struct Described {
    handle: Rc<SoundHandle>,
    /// Whether the files asked for it as they loaded, before the present reload.
    was_in_source: bool,
    /// Whether they have done so since.
    is_in_source: bool,
}

/// The path, sound and bytes of each file as it was before a reload.
#[must_use]
pub struct Swapped(Vec<(String, Sound, Arc<[u8]>)>);

impl Sounds {
    /// The sound in a file.
    pub fn file(&mut self, path: &str, cart: &mut Cart, ledger: &Ledger) -> Result<Rc<SoundHandle>, String> {
        let bytes = cart.read(path)?.bytes;
        if let Some(loaded) = self.files.get(path).filter(|loaded| loaded.holds(&bytes)) {
            return Ok(loaded.handle.clone());
        }
        let handle = Rc::new(SoundHandle(sound::decode(path, &bytes, ledger)?.into()));
        self.files.insert(path.into(), Loaded { handle: handle.clone(), bytes });
        Ok(handle)
    }

    /// The sound for a description, which is made if this is the first time. `loading` is whether a file is.
    pub fn described(
        &mut self,
        kind: &str,
        description: &Value,
        loading: bool,
        make: impl FnOnce() -> Result<Sound, String>,
    ) -> Result<Rc<SoundHandle>, String> {
        // A game that describes new sounds all the time would otherwise keep every one until the ledger was full.
        const SPARE_SOUNDS: usize = 256;
        let key = xxhash_rust::xxh3::xxh3_128(format!("{kind}{description}").as_bytes());
        if let Some(known) = self.described.get_mut(&key) {
            known.is_in_source |= loading;
            return Ok(known.handle.clone());
        }
        if self.described.len() > 2 * self.count_after_pruning + SPARE_SOUNDS {
            self.forget_unused();
        }
        let handle = Rc::new(SoundHandle(make()?.into()));
        self.described.insert(key, Described { handle: handle.clone(), was_in_source: false, is_in_source: loading });
        Ok(handle)
    }

    /// Lets go of everything that no script holds and no voice plays.
    pub fn forget_unused(&mut self) {
        let is_used = |handle: &Rc<SoundHandle>| Rc::strong_count(handle) > 1 || handle.0.borrow().is_shared();
        self.files.retain(|_, loaded| is_used(&loaded.handle));
        self.described.retain(|_, described| is_used(&described.handle));
        self.count_after_pruning = self.described.len();
    }

    /// Begins a reload by loading again, in place, each file that has changed. After an error nothing has.
    pub fn reload(&mut self, cart: &mut Cart, ledger: &Ledger) -> Result<Swapped, String> {
        let mut fresh = Vec::new();
        for (path, loaded) in &self.files {
            if let Some(file) = cart.read(path).ok().filter(|file| !loaded.holds(&file.bytes)) {
                fresh.push((path.clone(), sound::decode(path, &file.bytes, ledger)?, file.bytes));
            }
        }
        for described in self.described.values_mut() {
            described.was_in_source |= std::mem::take(&mut described.is_in_source);
        }
        Ok(self.exchange(Swapped(fresh)))
    }

    /// Ends a reload that failed.
    pub fn undo(&mut self, swapped: Swapped) {
        drop(self.exchange(swapped));
        self.described.values_mut().for_each(|described| described.is_in_source = false);
    }

    /// Ends a reload that succeeded, and moves each loop on to the edited form of its sound. For a description that
    /// has left the source, that is the one new description with its name.
    pub fn commit(&mut self, swapped: Swapped, audio: &mut Audio) {
        for (path, old, _) in swapped.0 {
            if let Some(loaded) = self.files.get(&path) {
                audio.replace(&old, &loaded.handle.sound());
            }
        }
        let sounds = |was: bool| {
            let changed = self.described.values().filter(move |it| (it.was_in_source, it.is_in_source) == (was, !was));
            changed.map(|described| described.handle.sound())
        };
        for old in sounds(true).filter(|old| audio.is_looping(old)).collect::<Vec<_>>() {
            if let [new] = &sounds(false).filter(|new| new.name() == old.name()).collect::<Vec<_>>()[..] {
                audio.replace(&old, new);
            }
        }
        self.described.values_mut().for_each(|described| described.was_in_source = false);
    }

    fn exchange(&mut self, mut others: Swapped) -> Swapped {
        for (path, sound, bytes) in &mut others.0 {
            if let Some(loaded) = self.files.get_mut(path) {
                std::mem::swap(&mut *loaded.handle.0.borrow_mut(), sound);
                std::mem::swap(&mut loaded.bytes, bytes);
            }
        }
        others
    }
}

impl Loaded {
    fn holds(&self, bytes: &Arc<[u8]>) -> bool {
        Arc::ptr_eq(&self.bytes, bytes) || self.bytes == *bytes
    }
}
