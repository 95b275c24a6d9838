//! A game's layers in order, and what a path finds in them at this moment.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layer::{Files, Layer, Source, names_in};
use super::{MAIN, MOD_SCRIPT, path};
use crate::machine::suggest;

/// What a path led to.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Bytes(Arc<[u8]>),
    Missing,
    /// There is a file, and this is the end of a sentence that says why it cannot be had.
    Refused(String),
}

impl Content {
    pub fn bytes(&self) -> Option<&Arc<[u8]>> {
        match self {
            Content::Bytes(bytes) => Some(bytes),
            _ => None,
        }
    }
}

/// A path's content, and its name in messages.
#[derive(Clone, Debug)]
pub struct Found {
    pub name: String,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub struct Stack {
    /// Files in memory that hide all others.
    pub top: Layer,
    /// In the order given, so the last hides the rest.
    pub mods: Vec<Layer>,
    /// The game's folder, its assets and the shared library.
    pub base: Vec<Layer>,
    /// The file that stands for `main.lua` in a game that is one file.
    pub lone_file: Option<String>,
}

impl Stack {
    pub fn new(label: &str, base: Vec<Layer>) -> Stack {
        Stack { top: Layer::new(label, Source::Memory(Files::new())), mods: Vec::new(), base, lone_file: None }
    }

    fn layers(&self) -> impl Iterator<Item = &Layer> {
        std::iter::once(&self.top).chain(self.mods.iter().rev()).chain(&self.base)
    }

    pub fn holds(&self, place: &Path) -> bool {
        self.layers().filter_map(Layer::root).any(|root| place.starts_with(root))
    }

    /// The path at which each mod's script is read. `mod.lua` alone would find only the last mod's.
    pub fn mod_scripts(&self) -> impl Iterator<Item = String> {
        self.mods.iter().map(|layer| path::join(&layer.label, MOD_SCRIPT))
    }

    /// Where `path` may be, first choice first: a layer and a path from its root.
    pub fn candidates<'a>(&'a self, path: &'a str) -> Vec<(&'a Layer, &'a str)> {
        if let Some(index) = self.mod_scripts().position(|script| script == path) {
            return vec![(&self.top, path), (&self.mods[index], MOD_SCRIPT)];
        }
        let within = |layer: &'a Layer| match &self.lone_file {
            Some(file) if path == MAIN && std::ptr::eq(layer, &self.base[0]) => Some((layer, file.as_str())),
            _ => Some((layer, path::inside(path, layer.mount)?)),
        };
        self.layers().filter_map(within).collect()
    }

    /// Looks `path` up. One that ends in `/` is a folder, whose content is its names, each ending a line.
    pub fn find(&self, path: &str) -> Found {
        if let Some(folder) = path.strip_suffix('/') {
            let text = self.list(folder).map(|names| names.into_iter().map(|name| name + "\n").collect::<String>());
            let content = text.map_or(Content::Missing, |text| Content::Bytes(text.into_bytes().into()));
            return Found { name: path::join(&self.top.label, path), content };
        }
        let mut hits = self.candidates(path).into_iter().filter_map(|(layer, inner)| {
            let content = layer.read(inner, |place| self.holds(place))?.map_or_else(Content::Refused, Content::Bytes);
            Some((std::ptr::eq(layer, &self.top), Found { name: path::join(&layer.label, inner), content }))
        });
        match hits.next() {
            // A file that is replaced in memory is still the same file to a reload and to someone reading an error.
            Some((true, top)) => Found { name: hits.next().map_or(top.name, |(_, hidden)| hidden.name), ..top },
            Some((false, found)) => found,
            None => Found { name: path::join(&self.top.label, path), content: Content::Missing },
        }
    }

    /// The names in `folder` across all layers, or nothing if none has such a folder.
    pub fn list(&self, folder: &str) -> Option<BTreeSet<String>> {
        let lists: Vec<_> = self.layers().filter_map(|layer| layer.list(folder, |place| self.holds(place))).collect();
        let shown = |name: &String| !path::is_litter(name) && !name.contains(char::is_control);
        (!lists.is_empty()).then(|| lists.into_iter().flatten().filter(shown).collect())
    }

    /// Every file in `layer` that is `wanted`, with the folders above it, apart from litter and exported games.
    pub fn files_of(&self, layer: &Layer, wanted: &dyn Fn(&str) -> bool) -> Result<Files, String> {
        let root = match &layer.source {
            Source::Folder(root) => root,
            Source::Memory(files) => {
                let is_wanted = |file: &str| wanted(&path::join(layer.mount, file));
                return Ok(files.clone().into_iter().filter(|(file, _)| is_wanted(file)).collect());
            }
        };
        // Each folder comes with the real places of those above it, since a link back up would never end.
        let (mut files, mut folders) = (Files::new(), vec![(String::new(), vec![root.clone()])]);
        while let Some((folder, above)) = folders.pop() {
            for name in names_in(&root.join(&folder)).unwrap_or_default() {
                let (inner, place) = (path::join(&folder, &name), root.join(&folder).join(&name));
                if path::is_litter(&name) || !wanted(&path::join(layer.mount, &inner)) || super::is_export(&place) {
                    continue;
                }
                if let Some(real) = place.canonicalize().ok().filter(|real| real.is_dir()) {
                    if self.holds(&real) && !above.contains(&real) {
                        folders.push((inner, [above.as_slice(), &[real]].concat()));
                    }
                } else if place.is_file() {
                    let content = layer.read(&inner, |place| self.holds(place)).transpose();
                    let content = content.map_err(|why| format!("{} {why}", path::join(&layer.label, &inner)))?;
                    files.extend(content.map(|bytes| (inner, bytes)));
                }
            }
        }
        Ok(files)
    }

    /// The existing path that a missing one most likely stands for.
    pub fn nearest(&self, wrong: &str) -> Option<String> {
        let mut mended = String::new();
        for part in path::parts(wrong) {
            let mut names = self.list(&mended).unwrap_or_default();
            if mended.is_empty() {
                names.extend(self.layers().map(|layer| layer.mount.to_string()).filter(|mount| !mount.is_empty()));
            }
            let stem = |name: &str| name.split('.').next().map(str::to_lowercase);
            let name = (names.get(part))
                .or_else(|| suggest::nearest(part, &names))
                .or_else(|| names.iter().find(|name| stem(name) == stem(part)))?;
            mended = path::join(&mended, name);
        }
        (mended != wrong).then_some(mended)
    }

    /// The folders on disk in which a change could alter what `path` finds.
    pub fn folders_for(&self, path: &str) -> Vec<PathBuf> {
        let nearest_folder = |(layer, inner): (&Layer, &str)| {
            let root = layer.root()?;
            let place = root.join(inner);
            let place = place.canonicalize().unwrap_or(place);
            place.ancestors().take_while(|folder| self.holds(folder)).find(|folder| folder.is_dir()).map(PathBuf::from)
        };
        self.candidates(path.trim_end_matches('/')).into_iter().filter_map(nearest_folder).collect()
    }
}
