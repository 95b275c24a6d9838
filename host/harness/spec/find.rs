//! Finds spec files, and the game that each belongs to.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::cart::{Cart, MAIN};
use crate::harness::shorten;

const ENDING: &str = "_spec.lua";

/// A file of specs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SpecFile {
    pub path: PathBuf,
    /// The folder of its own game: the one that it is in, or `scripts/NAME` for a spec under `tests/NAME`.
    pub game: Option<PathBuf>,
}

impl SpecFile {
    /// The spec file at `path`.
    pub fn new(path: &Path) -> SpecFile {
        let whole = path.canonicalize().unwrap_or_else(|_| path.into());
        let game_of = |folder: &Path| {
            let project = folder.parent().filter(|parent| parent.ends_with("tests")).and_then(Path::parent);
            let named = project.zip(folder.file_name());
            let beside = named.into_iter().flat_map(|(at, name)| [at.join("scripts").join(name), at.join(name)]);
            [folder.into()].into_iter().chain(beside).find(|folder| folder.join(MAIN).is_file())
        };
        SpecFile { game: whole.ancestors().skip(1).find_map(game_of), path: shorten(&whole) }
    }

    /// The nearest folder above it that has a `scripts` folder.
    pub fn project(&self) -> Option<PathBuf> {
        let whole = self.path.canonicalize().ok()?;
        whole.ancestors().find(|folder| folder.join("scripts").is_dir()).map(PathBuf::from)
    }

    /// The folder that it is in.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}

/// The specs of each target, in order of path: a game, a folder, a file, or the name of a folder in `tests`.
/// With no targets, all the specs under the present folder.
pub fn find(targets: &[String]) -> Result<Vec<SpecFile>, String> {
    let mut files = BTreeSet::new();
    if targets.is_empty() {
        return find(&[".".into()]);
    }
    for target in targets {
        let (place, game) = (Path::new(target), Cart::open(target, &[]));
        if place.is_file() && !place.ends_with(MAIN) {
            if place.extension().is_none_or(|ending| ending != "lua") {
                return Err(format!("{target} is not a spec: specs are Lua files named like rules{ENDING}"));
            }
            files.insert(SpecFile::new(place));
            continue;
        }
        let mut folders = game.as_ref().map(Cart::spec_folders).unwrap_or_default();
        folders.extend([place.into(), Path::new("tests").join(target)].into_iter().take(if target == "." {
            1
        } else {
            2
        }));
        folders.retain(|folder| folder.is_dir());
        if let (Err(problem), true) = (game, folders.is_empty()) {
            return Err(problem);
        }
        for folder in folders {
            files.extend(files_under(&folder).iter().filter(|path| is_spec(path)).map(|path| SpecFile::new(path)));
        }
    }
    Ok(files.into_iter().collect())
}

fn is_spec(path: &Path) -> bool {
    path.to_string_lossy().ends_with(ENDING)
}

/// Every file under a folder, leaving out hidden and built ones. Links to folders are not followed.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), entry.file_name());
        let is_built = name == "node_modules" || name == "target" && folder.join("Cargo.toml").is_file();
        if name.to_string_lossy().starts_with('.') || is_built {
            continue;
        } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            files.extend(files_under(&path));
        } else if path.is_file() {
            files.push(path);
        }
    }
    files
}
