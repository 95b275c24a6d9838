//! The player's settings, which all games share.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::kept::{Kept, Unusable};
use super::text::line_at;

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
        let mut warnings = Vec::new();
        let settings = file_in(folder).load(parse, &mut warnings).unwrap_or_else(|problem| {
            warnings.push(problem);
            None
        });
        (settings.unwrap_or_default(), warnings)
    }

    /// Writes the settings to `folder`, unless a later release's are there.
    pub fn save(&self, folder: &Path) -> Result<(), String> {
        let file = file_in(folder);
        file.load(parse, &mut Vec::new())?;
        let fields = toml::to_string(self).map_err(|error| format!("cannot write the settings: {error}"))?;
        file.write(format!("version = {VERSION}\n{fields}").as_bytes())
    }
}

fn file_in(folder: &Path) -> Kept {
    Kept::at(folder.join("settings.toml"))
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
