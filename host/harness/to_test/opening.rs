//! The `harness.start` of a generated spec.

use std::path::{Component, Path, PathBuf};

use super::quote;
use crate::cart::Cart;
use crate::harness::Options;
use crate::harness::spec::SpecFile;
use crate::machine::value::Value;
use crate::session::replay::Replay;

/// How a replay's run started, apart from the mods, which its cart has.
pub(super) fn options_of(replay: &Replay) -> Options {
    let files = replay.files.iter().filter(|(path, _)| !path.ends_with('/'));
    Options {
        seed: replay.seed,
        live: replay.live,
        set: replay.options.clone(),
        save: replay.save.clone(),
        start_time: replay.start_time,
        files: files.filter_map(|(path, bytes)| Some((path.clone(), bytes.as_ref()?.to_vec()))).collect(),
        ..Options::default()
    }
}

/// The call that starts the game from a spec in `folder`. `cart` has been played, so it knows which files were read.
pub(super) fn opening(cart: &Cart, replay: &Replay, options: &Options, folder: &Path) -> String {
    let folder = absolute(folder);
    let usual = Options::default();
    let mut fields = vec![format!("seed = {}", options.seed as i64)];
    if options.live {
        fields.push("live = true".into());
    }
    if !options.set.is_empty() {
        let set = options.set.iter().map(|(key, value)| (key.as_str(), value.as_str().into()));
        fields.push(format!("set = {}", Value::record(set)));
    }
    if !replay.mods.is_empty() {
        fields.push(format!("mods = {}", Value::list(replay.mods.iter().map(|path| seen_from(&folder, path)))));
    }
    if options.save != usual.save {
        fields.push(format!("save = {}", options.save));
    }
    if options.budget != usual.budget {
        fields.push(format!("budget = {}", options.budget.as_secs_f64()));
    }
    let mentions_time = |path: &String| {
        let text = cart.pinned(path).filter(|_| path.ends_with(".lua")).unwrap_or_default();
        ["os.time", "os.date"].iter().any(|call| String::from_utf8_lossy(&text).contains(call))
    };
    if options.start_time != usual.start_time && cart.read_paths().iter().any(mentions_time) {
        let time = options.start_time;
        fields.push(format!("time = {}, utc_offset = {}", time.unix_seconds, time.utc_offset_seconds));
    }
    if !options.files.is_empty() {
        let files = options.files.iter().map(|(path, bytes)| format!("[{}] = {}", quote(path), literal(bytes)));
        fields.push(format!("files = {{ {} }}", files.collect::<Vec<_>>().join(", ")));
    }
    let own_game = SpecFile::new(&folder.join("spec")).game.filter(|_| cart.lone_file().is_none());
    let is_unnamed = replay.game.is_empty() || own_game.is_some() && own_game.as_deref() == cart.folder();
    let game = match cart.folder() {
        _ if is_unnamed => return format!("harness.start({{ {} }})", fields.join(", ")),
        Some(place) if !Path::new(&replay.game).is_file() => seen_from(&folder, place),
        _ => seen_from(&folder, Path::new(&replay.game)),
    };
    format!("harness.start({}, {{ {} }})", quote(&game), fields.join(", "))
}

/// Bytes as a Lua string: in long brackets if they are lines of text.
pub(super) fn literal(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) if text.contains('\n') && !text.contains(['\r', '\0']) => {
            let mut marks = String::new();
            while format!("{text}]").contains(&format!("]{marks}]")) {
                marks.push('=');
            }
            format!("[{marks}[\n{text}]{marks}]")
        }
        _ => Value::Str(bytes.into()).to_string(),
    }
}

/// A path with its links resolved, as far as it exists yet.
fn absolute(path: &Path) -> PathBuf {
    let whole = Path::new(".").join(path);
    let resolve = |part: &Path| Some(part.canonicalize().ok()?.join(whole.strip_prefix(part).ok()?));
    whole.ancestors().find_map(resolve).unwrap_or(whole.clone())
}

/// How a spec in `folder` names a game or a mod: by its bare name if that finds it, and otherwise by the way there.
fn seen_from(folder: &Path, place: &Path) -> String {
    let Ok(place) = place.canonicalize() else { return place.to_string_lossy().into() };
    let name = place.file_name().unwrap_or_default();
    let project = folder.ancestors().find(|folder| folder.join("scripts").is_dir());
    if project.is_some_and(|at| ["scripts", "scripts/mods"].iter().any(|shelf| at.join(shelf).join(name) == place)) {
        return name.to_string_lossy().into();
    }
    let shared = folder.components().zip(place.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts: Vec<_> =
        up.chain(place.components().skip(shared)).map(|part| part.as_os_str().to_string_lossy()).collect();
    if parts.is_empty() { ".".into() } else { parts.join("/") }
}
