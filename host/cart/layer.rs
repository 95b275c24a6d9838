//! One place that a game's files come from: a folder on disk, or files in memory.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{built_in, path};
use crate::machine::limits::{FILE_BYTES, MIB};

/// Files by their paths.
pub type Files = BTreeMap<String, Arc<[u8]>>;

#[derive(Clone, Debug)]
pub enum Source {
    /// A canonical path, which need not exist.
    Folder(PathBuf),
    Memory(Files),
}

#[derive(Clone, Debug)]
pub struct Layer {
    /// What messages put before the paths of its files.
    pub label: String,
    /// The folder that scripts see it as. Empty for all but the shared library.
    pub mount: &'static str,
    pub source: Source,
}

impl Source {
    pub fn folder(path: PathBuf) -> Source {
        Source::Folder(path.canonicalize().unwrap_or(path))
    }

    pub fn built_in(folder: &str) -> Source {
        Source::Memory(built_in::files_under(folder).map(|(path, bytes)| (path.to_string(), bytes.into())).collect())
    }
}

impl Layer {
    pub fn new(label: impl Into<String>, source: Source) -> Layer {
        Layer { label: label.into(), mount: "", source }
    }

    pub fn root(&self) -> Option<&Path> {
        match &self.source {
            Source::Folder(root) => Some(root),
            Source::Memory(_) => None,
        }
    }

    /// The file at `path` from the layer's root, if it has one. A link may lead only where `allowed` says.
    pub fn read(&self, path: &str, allowed: impl Fn(&Path) -> bool) -> Option<Result<Arc<[u8]>, String>> {
        let root = match &self.source {
            Source::Memory(files) => {
                return files.get(path).map(|bytes| fits(bytes.len() as u64).map(|()| bytes.clone()));
            }
            Source::Folder(root) => root,
        };
        let place = root.join(path);
        // Asking for a plain file also keeps out pipes and devices, which could block for ever.
        let metadata = fs::metadata(&place).ok().filter(|metadata| metadata.is_file() && is_spelt(root, path))?;
        let has_link = place.ancestors().take_while(|part| part != root).any(Path::is_symlink);
        if has_link && !allowed(&place.canonicalize().ok()?) {
            return Some(Err("is a link to a file outside the game's folders; copy the file in".into()));
        }
        match fits(metadata.len()).map(|()| read_bounded(&place, metadata.len())) {
            Ok(Err(error)) if error.kind() == io::ErrorKind::NotFound => None,
            Ok(Err(error)) => Some(Err(format!("cannot be read: {error}"))),
            Ok(Ok(bytes)) => Some(fits(bytes.len() as u64).map(|()| bytes.into())),
            Err(problem) => Some(Err(problem)),
        }
    }

    /// The names in `folder`, as scripts see it, or nothing if the layer has no such folder.
    pub fn list(&self, folder: &str, allowed: impl Fn(&Path) -> bool) -> Option<Vec<String>> {
        let folder = path::inside(folder, self.mount)?;
        match &self.source {
            Source::Memory(files) => {
                let names = files.keys().filter_map(|file| path::parts(path::inside(file, folder)?).next());
                Some(names.map(String::from).collect::<Vec<_>>()).filter(|names| !names.is_empty())
            }
            Source::Folder(root) => {
                let place = root.join(folder).canonicalize().ok()?;
                names_in(&place).filter(|_| allowed(&place) && is_spelt(root, folder))
            }
        }
    }
}

/// The names in a folder on disk, in no order.
pub fn names_in(folder: &Path) -> Option<Vec<String>> {
    Some(fs::read_dir(folder).ok()?.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect())
}

/// Whether each part of `path` is on disk with exactly that spelling. Windows and macOS open `Hero.png` for `hero.png`,
/// and a game that leant on that would break when it reached Linux.
fn is_spelt(root: &Path, path: &str) -> bool {
    let mut folder = root.to_path_buf();
    path::parts(path).all(|part| {
        // The watcher asks this of every file at every save, and listing a folder is slow.
        let flip = |letter: char| {
            if letter.is_ascii_lowercase() { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() }
        };
        let minds_case = !folder.join(part.chars().map(flip).collect::<String>()).exists();
        let found = minds_case
            || fs::read_dir(&folder).is_ok_and(|entries| entries.flatten().any(|entry| entry.file_name() == part));
        folder.push(part);
        found
    })
}

fn fits(bytes: u64) -> Result<(), String> {
    if bytes > FILE_BYTES as u64 {
        return Err(format!("is larger than the limit of {} MiB for one file", FILE_BYTES / MIB));
    }
    Ok(())
}

fn read_bounded(place: &Path, expected_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected_bytes as usize);
    fs::File::open(place)?.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
