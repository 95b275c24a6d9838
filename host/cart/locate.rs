//! Finds games and mods by name or path, and stacks their layers.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layer::{Layer, Source, names_in};
use super::stack::Stack;
use super::{Cart, File, MAIN, MOD_SCRIPT, Manifest, built_in, lookalikes};
use crate::machine::suggest;

const SCRIPTS: &str = "scripts";
const MODS: &str = "scripts/mods";
pub(super) const LIBRARY: &str = "lib";
const LAUNCHER: &str = "launcher";

/// A game that can be started by name.
#[derive(Clone, Debug)]
pub struct GameEntry {
    pub name: String,
    pub title: String,
    pub description: String,
    /// Its picture, not yet decoded.
    pub picture: Option<File>,
    /// What is wrong with its `game.toml`.
    pub problem: Option<String>,
    /// Its folder, unless it is built in.
    pub folder: Option<PathBuf>,
}

/// The games in `./scripts`, in the present folder and in the binary, in order of name.
pub fn games() -> Vec<GameEntry> {
    let describe = |name: String| {
        let mut cart = Cart::open(&name, &[]).ok()?;
        let (manifest, problem) = match cart.manifest() {
            Ok(manifest) => (manifest, None),
            Err(problem) => (Manifest::named(&name), Some(problem)),
        };
        let picture = manifest.picture.and_then(|path| cart.read(&path).ok());
        let folder = cart.folder().map(PathBuf::from);
        Some(GameEntry { name, title: manifest.title, description: manifest.description, picture, problem, folder })
    };
    game_names().into_iter().filter_map(describe).collect()
}

fn game_names() -> BTreeSet<String> {
    let on_disk = [SCRIPTS, "."].into_iter().flat_map(|parent| {
        let names = names_in(Path::new(parent)).unwrap_or_default().into_iter();
        names.filter(move |name| !name.starts_with('.') && is_game(&Path::new(parent).join(name)))
    });
    on_disk.chain(built_in::folders_with(SCRIPTS, MAIN).map(String::from)).filter(|name| name != LAUNCHER).collect()
}

impl Cart {
    /// Finds `game`, which is a name, a folder or a `.lua` file, and puts `mods` over it.
    pub fn open(game: &str, mods: &[PathBuf]) -> Result<Cart, String> {
        let place = Path::new(game);
        let in_scripts = Path::new(SCRIPTS).join(game);
        let cart = if place.file_name() == Some(place.as_os_str()) && is_game(&in_scripts) {
            in_folder(&in_scripts)?
        } else if !game.is_empty() && is_game(place) {
            in_folder(place)?
        } else if place.is_file() && place.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("lua")) {
            in_file(place)?
        } else if built_in::folders_with(SCRIPTS, MAIN).any(|name| name == game) {
            in_binary(game)
        } else {
            return Err(not_found(game));
        };
        Cart { origin: game.to_string(), ..cart }.with_mods(mods)
    }

    /// No game yet: only the shared library of `project`, or else the one in the binary. See [`Cart::with_files`].
    pub fn empty(project: Option<&Path>) -> Cart {
        Cart { origin: String::new(), ..Cart::new("game", Stack::new("", vec![library(project)])) }
    }

    /// The game that lists and starts the others.
    pub fn launcher() -> Cart {
        let folder = Path::new(SCRIPTS).join(LAUNCHER);
        is_game(&folder).then(|| in_folder(&folder).ok()).flatten().unwrap_or_else(|| in_binary(LAUNCHER))
    }

    /// Whether this is that game, and not a user's of the same name.
    pub fn is_launcher(&self) -> bool {
        self.name == LAUNCHER && (self.built_in || self.folder().and_then(project_of).is_some())
    }

    /// The same game with `mods` over it, and nothing pinned. A mod is a folder, or the name of one in `scripts/mods`.
    pub fn with_mods(mut self, mods: &[PathBuf]) -> Result<Cart, String> {
        for given in mods {
            let explain = |problem| if given.is_file() { file_given_as_mod(given, &self) } else { problem };
            let (name, source) = find_mod(given, self.folder().and_then(project_of)).map_err(explain)?;
            let mut layer = Layer::new(&name, source);
            let others = &mut Arc::make_mut(&mut self.stack).mods;
            if others
                .iter()
                .any(|other| other.root() == layer.root() && (other.root().is_some() || other.label == name))
            {
                continue;
            }
            for number in 2.. {
                if others.iter().all(|other| other.label != layer.label) {
                    break;
                }
                layer.label = format!("{name}-{number}");
            }
            others.push(layer);
            self.mods.push(given.clone());
        }
        Ok(self.fresh())
    }

    /// The folders on disk that the game can read, and that someone working in `project` might not expect it to: those
    /// outside the project, and any that is given as a mod but has no script.
    pub(crate) fn foreign_folders(&self, project: &Path) -> Vec<&Path> {
        let project = project.canonicalize().unwrap_or_else(|_| project.into());
        let is_outside = |root: &&Path| root.is_dir() && !root.starts_with(&project);
        let mods = self.stack.mods.iter().filter_map(Layer::root);
        let mods = mods.filter(|root| is_outside(root) || !root.join(MOD_SCRIPT).is_file());
        self.stack.base.iter().filter_map(Layer::root).filter(is_outside).chain(mods).collect()
    }

    /// The folders on disk that hold the game's specs: its own, and `tests/NAME` for `scripts/NAME`.
    pub fn spec_folders(&self) -> Vec<PathBuf> {
        let beside = self.folder().and_then(project_of).map(|project| project.join("tests").join(&self.name));
        self.folder().map(PathBuf::from).into_iter().chain(beside).filter(|folder| folder.is_dir()).collect()
    }
}

/// The shared library: the one in `project` if it has one, and otherwise the one in the binary.
pub(super) fn library(project: Option<&Path>) -> Layer {
    let folder = project.map(|project| project.join(SCRIPTS).join(LIBRARY)).filter(|folder| folder.is_dir());
    let source = folder.map_or_else(|| Source::built_in(&format!("{SCRIPTS}/{LIBRARY}")), Source::folder);
    Layer { mount: LIBRARY, ..Layer::new(LIBRARY, source) }
}

fn is_game(folder: &Path) -> bool {
    folder.join(MAIN).is_file()
}

/// The folder that holds `scripts`, for a game that is `scripts/NAME`.
pub(super) fn project_of(folder: &Path) -> Option<&Path> {
    folder.parent().filter(|parent| parent.ends_with(SCRIPTS))?.parent()
}

fn canonical(place: &Path) -> Result<PathBuf, String> {
    place.canonicalize().map_err(|error| format!("cannot open {}: {error}", place.display()))
}

fn name_of(place: &Path) -> String {
    place.file_name().map_or("game".into(), |name| name.to_string_lossy().into())
}

fn in_folder(folder: &Path) -> Result<Cart, String> {
    let folder = canonical(folder)?;
    let (name, project) = (name_of(&folder), project_of(&folder));
    let mut base = vec![Layer::new(&name, Source::Folder(folder.clone()))];
    base.extend(project.map(|at| Layer::new(format!("assets/{name}"), Source::folder(at.join("assets").join(&name)))));
    base.push(library(project));
    Ok(Cart::new(&name, Stack::new(&name, base)))
}

fn in_file(file: &Path) -> Result<Cart, String> {
    let file = canonical(file)?;
    let folder = file.parent().unwrap_or(&file);
    if file.ends_with(MAIN) {
        return in_folder(folder);
    }
    let base = vec![Layer::new("", Source::Folder(folder.into())), library(None)];
    Ok(Cart::new(&name_of(&file.with_extension("")), Stack { lone_file: Some(name_of(&file)), ..Stack::new("", base) }))
}

fn in_binary(name: &str) -> Cart {
    let assets = format!("assets/{name}");
    let scripts = Layer::new(name, Source::built_in(&format!("{SCRIPTS}/{name}")));
    let base = vec![scripts, Layer::new(&assets, Source::built_in(&assets)), library(None)];
    Cart { built_in: true, ..Cart::new(name, Stack::new(name, base)) }
}

fn not_found(game: &str) -> String {
    let place = Path::new(game);
    if place.join(MOD_SCRIPT).is_file() {
        format!("{game} is a mod; name a game and add `--mod {game}`")
    } else if let Some(name) = lookalikes::among(names_in(place).unwrap_or_default(), MAIN) {
        format!("{game} has no {MAIN}, so it is not a game; rename its {name} to exactly that")
    } else if place.is_dir() {
        format!("{game} has no {MAIN}, so it is not a game; `hotcart new NAME` makes one")
    } else if place.is_file() {
        format!("{game} is not a game, which is a folder with a {MAIN} or one .lua file")
    } else {
        let names = game_names();
        let list = names.iter().map(String::as_str).collect::<Vec<_>>().join(", ");
        format!("no game, folder or file {game:?}{}\nThe games here are: {list}", suggest::hint(game, &names))
    }
}

/// Gives the flags to use instead.
fn file_given_as_mod(file: &Path, game: &Cart) -> String {
    let quoted = |word: String| if word.contains(' ') { format!("\"{word}\"") } else { word };
    let folder = mod_folder_of(file, &game.stack);
    let mut flags = format!("--mod {}", quoted(folder.display().to_string()));
    let option = game.fresh().manifest().ok().and_then(|manifest| manifest.file_option);
    if let Some(option) = option.filter(|_| !file.ends_with(MOD_SCRIPT)) {
        let inside = file.strip_prefix(folder).unwrap_or(file).to_string_lossy().replace('\\', "/");
        flags += &format!(" --set {}", quoted(format!("{option}={inside}")));
    }
    format!("{} is a file, and a mod is a folder: use `{flags}`", file.display())
}

/// The mod that a file most likely belongs to. A mod is laid out as its game is, so this is the nearest folder that has
/// a script of its own, or that leads to the file through one of the game's folders; or else the file's own.
fn mod_folder_of<'a>(file: &'a Path, game: &Stack) -> &'a Path {
    const MOST_LEVELS: usize = 3;
    let names = game.list("").unwrap_or_default();
    let holder =
        |path: &'a Path| path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let is_at_top = |path: &&'a Path| names.contains(&name_of(path)) || holder(path).join(MOD_SCRIPT).is_file();
    holder(file.ancestors().take(MOST_LEVELS).filter(|path| path.file_name().is_some()).find(is_at_top).unwrap_or(file))
}

fn find_mod(given: &Path, project: Option<&Path>) -> Result<(String, Source), String> {
    let short = given.strip_prefix(MODS).unwrap_or(given);
    let mut shelves = project.map(|project| project.join(MODS)).into_iter().chain([PathBuf::from(MODS)]);
    let shelved = || shelves.find_map(|shelf| Some(shelf.join(short.file_name()?)).filter(|folder| folder.is_dir()));
    let is_name = short.components().count() == 1;
    if let Some(folder) = given.is_dir().then(|| given.into()).or_else(|| is_name.then(shelved).flatten()) {
        let folder = canonical(&folder)?;
        return Ok((name_of(&folder), Source::Folder(folder)));
    }
    let mut known: BTreeSet<_> = built_in::folders_with(MODS, MOD_SCRIPT).map(String::from).collect();
    let name = name_of(short);
    if is_name && known.contains(&name) {
        return Ok((name.clone(), Source::built_in(&format!("{MODS}/{name}"))));
    }
    known.extend(names_in(Path::new(MODS)).unwrap_or_default());
    Err(format!("no mod folder {given:?}{}", suggest::hint(&name, known)))
}
