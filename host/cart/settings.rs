//! The player's settings, which all games share.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::atomic_file::{AtomicFile, Unusable};
use super::text::line_at;
use crate::platform::Platform;

const VERSION: u64 = 1;

/// What the pause menu sets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// From 0 to 1.
    pub music_volume: f64,
    /// From 0 to 1.
    pub effects_volume: f64,
    pub fullscreen: bool,
    /// The actions that the player has rebound, by the game's id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub bindings: BTreeMap<String, Vec<Rebinding>>,
}

/// The controls that a player has chosen for an action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rebinding {
    /// From 1, or nothing for every player.
    pub player: Option<usize>,
    pub action: String,
    pub controls: Vec<String>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { music_volume: 1.0, effects_volume: 1.0, fullscreen: false, bindings: BTreeMap::new() }
    }
}

impl Settings {
    /// The settings kept in `folder`, or the defaults, with a line for each thing that the player should be told.
    pub fn load(folder: &Path) -> (Settings, Vec<String>) {
        Settings::load_on(&Platform::default(), folder)
    }

    pub(crate) fn load_on(platform: &Platform, folder: &Path) -> (Settings, Vec<String>) {
        let mut warnings = Vec::new();
        let settings = file_in(platform, folder).load(parse, &mut warnings).unwrap_or_else(|problem| {
            warnings.push(problem);
            None
        });
        (settings.unwrap_or_default(), warnings)
    }

    /// Writes what has changed since `before` to `folder`, unless a later release's settings are there. The rest stays
    /// as it is in the file, where another window may have changed it.
    pub fn save_changes(&self, before: &Settings, folder: &Path) -> Result<(), String> {
        self.save_changes_on(&Platform::default(), before, folder)
    }

    pub(crate) fn save_changes_on(&self, platform: &Platform, before: &Settings, folder: &Path) -> Result<(), String> {
        fn merge<T: PartialEq>(before: T, now: T, stored: T) -> T {
            if now == before { stored } else { now }
        }
        let file = file_in(platform, folder);
        let stored = file.load(parse, &mut Vec::new())?.unwrap_or_else(|| before.clone());
        let bindings_of = |game: &String| {
            let [before, now, stored] = [before, self, &stored].map(|settings| settings.bindings.get(game));
            Some((game.clone(), merge(before, now, stored)?.clone()))
        };
        let merged = Settings {
            music_volume: merge(before.music_volume, self.music_volume, stored.music_volume),
            effects_volume: merge(before.effects_volume, self.effects_volume, stored.effects_volume),
            fullscreen: merge(before.fullscreen, self.fullscreen, stored.fullscreen),
            bindings: self.bindings.keys().chain(stored.bindings.keys()).filter_map(bindings_of).collect(),
        };
        let fields = toml::to_string(&merged).map_err(|error| format!("cannot write the settings: {error}"))?;
        file.write(format!("version = {VERSION}\n{fields}").as_bytes())
    }
}

fn file_in(platform: &Platform, folder: &Path) -> AtomicFile {
    AtomicFile::at(&platform.storage, folder.join("settings.toml"))
}

fn parse(text: &str) -> Result<Settings, Unusable> {
    #[derive(Deserialize)]
    struct Header {
        version: u64,
    }
    let damaged = |error: toml::de::Error| {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        Unusable::Damaged(format!("line {line}: {}", error.message()))
    };
    super::data::check_toml_size(text).map_err(Unusable::Damaged)?;
    let Header { version } = toml::from_str(text).map_err(damaged)?;
    if version > VERSION {
        return Err(Unusable::Later(version));
    }
    let mut settings: Settings = toml::from_str(text).map_err(damaged)?;
    for volume in [&mut settings.music_volume, &mut settings.effects_volume] {
        *volume = if volume.is_nan() { 1.0 } else { volume.clamp(0.0, 1.0) };
    }
    Ok(settings)
}
