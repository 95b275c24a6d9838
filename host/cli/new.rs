//! `hotcart new`.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{BOLD, Failure, Outcome};
use crate::cart::{Cart, File, Files, MAIN, MANIFEST, built_in};
use crate::platform::terminal::println;
use crate::session::replay::Replay;

const STARTER: [(&str, &str); 3] = [
    (MAIN, include_str!("starter/main.lua")),
    (MANIFEST, include_str!("starter/game.toml")),
    ("spec/game_spec.lua", include_str!("starter/spec/game_spec.lua")),
];
const SETTINGS: [(&str, &str); 2] =
    [(".luarc.json", include_str!("starter/luarc.json")), (".gitignore", "*.actual.png\n*.diff.png\n")];

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hotcart new pong\n  hotcart new mine --from GAME    See `hotcart list` for the games"
)]
pub struct NewArgs {
    /// The folder to make
    name: PathBuf,
    /// Copy this game or example, with its assets and specs
    #[arg(long, value_name = "GAME")]
    from: Option<String>,
}

/// Makes a game in a folder that is new or empty.
pub fn run(NewArgs { name: folder, from }: NewArgs) -> Outcome {
    let shown = folder.display();
    let is_visible = |entry: fs::DirEntry| entry.file_name() != ".git";
    if fs::read_dir(&folder).map_or(folder.exists(), |entries| entries.flatten().any(is_visible)) {
        return Err(Failure::Usage(format!("{shown} already exists; choose another name, or an empty folder")));
    }
    let mut files = match from {
        Some(game) => match super::open(&game, &[]) {
            Ok(cart) => copy_of(&cart, &folder)?,
            Err(failure) => example(&game, failure)?,
        },
        None => STARTER.iter().map(|(path, text)| (path.to_string(), text.as_bytes().into())).collect(),
    };
    files.extend(SETTINGS.iter().map(|(path, text)| (path.to_string(), text.as_bytes().into())));
    let stubs = built_in::files_under("scripts/types").filter(|(path, _)| *path != "launcher.lua");
    files.extend(stubs.map(|(path, bytes)| (format!("types/{path}"), bytes.into())));

    let manifest = files.remove(MANIFEST).map(|bytes| File { name: MANIFEST.into(), bytes }.text()).transpose();
    let manifest = with_id(&manifest.map_err(Failure::Failed)?.unwrap_or_default(), &fresh_id(&folder));
    files.insert(MANIFEST.into(), manifest.as_bytes().into());
    create_all(&folder, &files).map_err(Failure::Failed)?;

    let game = argument_for(&folder);
    println!("Made a game in {shown}. Next:\n");
    println!("  {BOLD}hotcart {game}{BOLD:#}         plays it; save {} and it changes", folder.join(MAIN).display());
    println!("  {BOLD}hotcart test {game}{BOLD:#}    runs its specs");
    Ok(())
}

/// The files of one of the examples in the binary. `failure` says that there is no game of that name.
fn example(name: &str, failure: Failure) -> Result<Files, Failure> {
    let names: Vec<_> = built_in::folders_with("examples", MAIN).collect();
    if !names.contains(&name) {
        return Err(match failure {
            Failure::Usage(problem) => Failure::Usage(format!("{problem}\nThe examples are: {}", names.join(", "))),
            other => other,
        });
    }
    let mut files = Cart::empty(None).library_files().map_err(Failure::Failed)?;
    files.extend(built_in::files_under(&format!("examples/{name}")).map(|(path, bytes)| (path.into(), bytes.into())));
    Ok(files)
}

/// A game's files, assets and specs, in one folder, with its own copy of the library to read and change.
fn copy_of(cart: &Cart, folder: &Path) -> Result<Files, Failure> {
    if let Some(file) = cart.lone_file() {
        return Err(Failure::Usage(format!("{file} is one file; copy it to the new folder as {MAIN}")));
    }
    let mut files = cart.library_files().map_err(Failure::Failed)?;
    let specs = cart.spec_files().map_err(Failure::Failed)?;
    files.extend(specs.into_iter().map(|(path, bytes)| (format!("spec/{path}"), bytes)));
    files.extend(cart.own_files().map_err(Failure::Failed)?);
    files.retain(|path, _| !path.ends_with(".actual.png") && !path.ends_with(".diff.png"));
    for (_, bytes) in files.iter_mut().filter(|(path, _)| path.ends_with(".replay")) {
        // A replay names its game, and has to play the copy from now on.
        let replay = String::from_utf8_lossy(bytes).parse::<Replay>().ok().filter(|replay| !replay.game.is_empty());
        if let Some(replay) = replay {
            *bytes = Replay { game: folder.to_string_lossy().into(), ..replay }.to_string().as_bytes().into();
        }
    }
    Ok(files)
}

/// The folder's name and a random ending, so that two people's games of one name keep separate saves.
fn fresh_id(folder: &Path) -> String {
    const NAME_LETTERS: usize = 20;
    let whole = std::path::absolute(folder).unwrap_or_default();
    let name = whole.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<_> = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String =
        if words.is_empty() { "game".into() } else { words.join("-").chars().take(NAME_LETTERS).collect() };
    format!("{name}-{:08x}", RandomState::new().hash_one(&whole) as u32)
}

fn with_id(manifest: &str, id: &str) -> String {
    let mut text = format!("id = \"{id}\" # names the save, so keep it once people play\n");
    let mut in_table = false;
    for line in manifest.lines() {
        in_table |= line.trim_start().starts_with('[');
        if in_table || line.split('=').next().map(str::trim) != Some("id") {
            text.extend([line, "\n"]);
        }
    }
    text
}

/// Writes all of the files, or removes all that it has made.
fn create_all(folder: &Path, files: &Files) -> Result<(), String> {
    let mut made = Vec::new();
    let written = files.iter().try_for_each(|(path, bytes)| {
        let place = folder.join(path);
        made.extend(place.ancestors().filter(|part| part.symlink_metadata().is_err()).map(PathBuf::from));
        create(&place, bytes).map_err(|error| format!("cannot write {}: {error}", place.display()))
    });
    if written.is_err() {
        made.sort();
        made.iter().rev().for_each(|place| _ = fs::remove_file(place).or_else(|_| fs::remove_dir(place)));
    }
    written
}

fn create(place: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(place.parent().unwrap_or(Path::new(".")))?;
    fs::File::create_new(place)?.write_all(bytes)
}

/// What to type for the game in `folder`, given that a bare name may be taken by a command or by another game.
fn argument_for(folder: &Path) -> String {
    let name = folder.display().to_string();
    let is_found = Cart::open(&name, &[]).is_ok_and(|cart| cart.folder() == folder.canonicalize().ok().as_deref());
    let name = if is_found && !super::command_names().contains(&name) { name } else { format!("./{name}") };
    if name.contains(char::is_whitespace) { format!("\"{name}\"") } else { name }
}
