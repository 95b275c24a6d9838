//! A game's files: layers, `game.toml`, decoders and the save store.
//!
//! The first read of a path *pins* what it found, a miss included, and later reads give the same. So the disk never
//! changes a running game by itself: [`Cart::scan`] finds what has changed, and [`Cart::apply`] lets it in.

mod atomic_file;
pub mod built_in;
mod bundle;
pub mod data;
mod icon;
mod layer;
pub(crate) mod linked;
mod locate;
mod lookalikes;
mod manifest;
pub(crate) mod map;
mod path;
pub mod picture;
pub mod save;
pub mod settings;
pub(crate) mod sheet;
pub mod sound;
mod stack;
pub mod text;
mod xml;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use atomic_file::data_folder;
pub use bundle::is_export;
pub(crate) use bundle::{EXPORT_MARK, GAME_FILE};
pub use layer::Files;
use layer::Source;
pub use locate::{GameEntry, games};
use lookalikes::Lookalikes;
pub use manifest::{Action, Manifest};
use stack::{Content, Found, Stack};

use crate::machine::limits::PATHS;

/// The script that a game starts from.
pub const MAIN: &str = "main.lua";
/// The file that describes a game.
pub const MANIFEST: &str = "game.toml";
/// The script of a mod.
pub const MOD_SCRIPT: &str = "mod.lua";

/// One of a game's files.
#[derive(Clone, Debug, PartialEq)]
pub struct File {
    /// Its name in messages, which says where it came from: `golden/mod.lua`, `lib/menu.lua`.
    pub name: String,
    pub bytes: Arc<[u8]>,
}

/// A new content for a path, or its removal.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// A path that ends in `/` stands for the list of names in a folder.
    pub path: String,
    pub bytes: Option<Arc<[u8]>>,
}

/// A game and its mods. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Cart {
    name: String,
    origin: String,
    mods: Vec<PathBuf>,
    built_in: bool,
    stack: Arc<Stack>,
    pins: Arc<BTreeMap<String, Found>>,
    /// How many paths the game has asked for.
    path_count: usize,
    lookalikes: Arc<Mutex<Lookalikes>>,
}

impl Cart {
    fn new(name: &str, stack: Stack) -> Cart {
        let (name, stack) = (name.to_string(), Arc::new(stack));
        let (mods, pins, lookalikes) = Default::default();
        Cart { origin: name.clone(), name, mods, built_in: false, stack, pins, path_count: 0, lookalikes }.fresh()
    }

    /// A game that is only in memory, with the built-in library under it.
    pub fn from_files<P: AsRef<str>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (P, B)>) -> Cart {
        Cart::empty(None).with_files(files)
    }

    /// The same game with `files` on top of all its layers, and nothing pinned.
    pub fn with_files<P: AsRef<str>, B: AsRef<[u8]>>(mut self, files: impl IntoIterator<Item = (P, B)>) -> Cart {
        for (path, bytes) in files {
            self.write(path.as_ref(), bytes.as_ref());
        }
        self.fresh()
    }

    /// Puts a file in memory on top of all layers. Like a change on disk, it leaves a pinned path as it is.
    pub fn write(&mut self, path: &str, bytes: impl AsRef<[u8]>) {
        if let Source::Memory(files) = &mut Arc::make_mut(&mut self.stack).top.source {
            files.insert(pin_path(path), bytes.as_ref().into());
        }
    }

    /// The same game as its files are now. Only `game.toml` and the mods' scripts are pinned, as they always are.
    pub fn fresh(&self) -> Cart {
        let pin = |path: String| (path.clone(), self.stack.find(&path));
        let pins: BTreeMap<_, _> = self.stack.mod_scripts().chain([MANIFEST.into()]).map(pin).collect();
        let mut lookalikes = Lookalikes::default();
        pins.keys().for_each(|path| lookalikes.check(&self.stack, path));
        Cart { path_count: pins.len(), pins: Arc::new(pins), lookalikes: Arc::new(lookalikes.into()), ..self.clone() }
    }

    /// The name of the game's folder, or the stem of its one file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What was given to [`Cart::open`] to find the game. It is empty for one that is only in memory.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// The mods, as they were given to [`Cart::open`].
    pub fn mods(&self) -> &[PathBuf] {
        &self.mods
    }

    /// Whether the game is one of those inside the binary.
    pub fn is_built_in(&self) -> bool {
        self.built_in
    }

    /// The game's own folder, if it is on disk.
    pub fn folder(&self) -> Option<&Path> {
        self.stack.base.first().filter(|layer| layer.mount.is_empty())?.root()
    }

    /// The name of the one file that is the game, unless it is a folder.
    pub fn lone_file(&self) -> Option<&str> {
        self.stack.lone_file.as_deref()
    }

    /// What `game.toml` says, or the defaults if there is none.
    pub fn manifest(&self) -> Result<Manifest, String> {
        match self.pins.get(MANIFEST) {
            None | Some(Found { content: Content::Missing, .. }) => Ok(Manifest::named(&self.name)),
            Some(found) => Manifest::parse(&self.file(MANIFEST, found)?, &self.name),
        }
    }

    /// The name of the game's save: its id, and then its mods' names, so that a mod cannot spoil the plain game's.
    pub fn save_id(&self) -> String {
        // The `game.toml` beside a lone file may be that of a whole game, whose save is its own.
        let is_guest = self.lone_file().is_some() && self.folder().is_some_and(|folder| folder.join(MAIN).is_file());
        let file = self.pins.get(MANIFEST).filter(|_| !is_guest).and_then(|found| self.file(MANIFEST, found).ok());
        let id = file.and_then(|file| manifest::id_in(&file)).unwrap_or_else(|| self.name.clone());
        self.stack.mods.iter().fold(id, |id, layer| format!("{id}+{}", layer.label))
    }

    /// A path to read for each mod that has a `mod.lua`, in the order that they run.
    pub fn mod_scripts(&self) -> Vec<String> {
        let present = |path: &String| self.pins.get(path).is_some_and(|found| found.content != Content::Missing);
        self.stack.mod_scripts().filter(present).collect()
    }

    /// Reads a file through the layers.
    pub fn read(&mut self, path: &str) -> Result<File, String> {
        let path = path::normalise(path)?;
        let found = self.pin(&path)?;
        // The error for a missing file names the nearest by itself.
        self.file(&path, &found).inspect(|_| self.lookalikes().check(&self.stack, &path))
    }

    /// Whether there is a file or a folder at `path`. Nothing exists outside the layers.
    pub fn exists(&mut self, path: &str) -> bool {
        self.try_exists(path).unwrap_or(false)
    }

    /// As [`Cart::exists`], but with an error once the game has asked about too many paths.
    pub(crate) fn try_exists(&mut self, path: &str) -> Result<bool, String> {
        let Ok(path) = path::normalise(path) else { return Ok(false) };
        let mut present = |path: &str| self.pin(path).map(|found| found.content != Content::Missing);
        let exists = present(&path)? || present(&format!("{path}/"))?;
        self.lookalikes().check(&self.stack, &path);
        Ok(exists)
    }

    /// The sorted names of the files and folders in `folder`, from all layers.
    pub fn list(&mut self, folder: &str) -> Result<Vec<String>, String> {
        let found = self.pin(&format!("{}/", path::normalise(folder)?))?;
        let names = found.content.bytes().map(|bytes| String::from_utf8_lossy(bytes)).unwrap_or_default();
        Ok(names.lines().map(String::from).collect())
    }

    /// What `path` is pinned to. Nothing if it was missing, or has not been read.
    pub fn pinned(&self, path: &str) -> Option<Arc<[u8]>> {
        self.pins.get(&pin_path(path))?.content.bytes().cloned()
    }

    /// Every pinned path, sorted.
    pub fn read_paths(&self) -> Vec<String> {
        self.pins.keys().cloned().collect()
    }

    /// The pinned paths whose content is now different.
    pub fn scan(&self) -> Vec<Edit> {
        let changed = |(path, pinned): (&String, &Found)| {
            let now = self.stack.find(path).content;
            (now.bytes() != pinned.content.bytes()).then(|| Edit { path: path.clone(), bytes: now.bytes().cloned() })
        };
        self.pins.iter().filter_map(changed).collect()
    }

    /// Pins each path to its new content.
    pub fn apply(&mut self, edits: &[Edit]) {
        for edit in edits {
            let path = pin_path(&edit.path);
            let now = self.stack.find(&path);
            let content = match (&edit.bytes, now.content) {
                (Some(bytes), _) => Content::Bytes(bytes.clone()),
                (None, refused @ Content::Refused(_)) => refused,
                (None, _) => Content::Missing,
            };
            Arc::make_mut(&mut self.pins).insert(path, Found { name: now.name, content });
        }
    }

    /// The folders on disk in which a change could alter a pinned path. Each is watched without its subfolders.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        self.pins.keys().flat_map(|path| self.stack.folders_for(path)).collect()
    }

    /// Whether `other` is a clone of this cart, and neither has changed since.
    pub fn is_same(&self, other: &Cart) -> bool {
        Arc::ptr_eq(&self.pins, &other.pins) && self.has_layers_of(other)
    }

    /// Whether the two come from one [`Cart::open`] and have the same layers, whatever each has pinned.
    pub fn has_layers_of(&self, other: &Cart) -> bool {
        Arc::ptr_eq(&self.stack, &other.stack)
    }

    fn lookalikes(&self) -> MutexGuard<'_, Lookalikes> {
        self.lookalikes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn pin(&mut self, path: &str) -> Result<Found, String> {
        if let Some(found) = self.pins.get(path) {
            return Ok(found.clone());
        }
        // A missing path is pinned both as a file and as a folder, and counts once.
        let is_counted = path.strip_suffix('/').is_some_and(|file| self.pins.contains_key(file));
        if !is_counted && self.path_count >= PATHS {
            return Err(format!("the game has passed the limit of {PATHS} different paths"));
        }
        self.path_count += usize::from(!is_counted);
        let found = self.stack.find(path);
        Arc::make_mut(&mut self.pins).insert(path.to_string(), found.clone());
        Ok(found)
    }

    fn file(&self, path: &str, found: &Found) -> Result<File, String> {
        match &found.content {
            Content::Bytes(bytes) => Ok(File { name: found.name.clone(), bytes: bytes.clone() }),
            Content::Refused(reason) => Err(format!("{} {reason}", found.name)),
            Content::Missing if self.stack.list(path).is_some() => Err(format!("{path:?} is a folder, not a file")),
            Content::Missing => Err(match self.stack.nearest(path) {
                Some(near) => format!("no file {path:?} (did you mean {near:?}?)"),
                None => format!("no file {path:?}"),
            }),
        }
    }
}

/// The one spelling under which a file's or a folder's path is pinned.
pub(crate) fn pin_path(path: &str) -> String {
    let ending = if path.ends_with('/') { "/" } else { "" };
    path::normalise(path).map_or_else(|_| path.to_string(), |path| path + ending)
}
