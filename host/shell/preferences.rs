//! The player's settings, as the pause menu changes them.

use std::path::PathBuf;

use super::Effect;
use super::feed::rebinding_changes;
use super::menu::MenuContext;
use super::outbox::Outbox;
use crate::cart::settings::{Rebinding, Settings};
use crate::machine::input::Player;
use crate::platform::Platform;
use crate::session::Session;

pub struct Preferences {
    settings: Settings,
    /// The settings as they were last read or written.
    stored: Settings,
    /// This differs from the setting after `--fullscreen`.
    is_fullscreen: bool,
    platform: Platform,
    folder: Option<PathBuf>,
}

impl Preferences {
    pub fn load(platform: Platform, folder: Option<PathBuf>, fullscreen: bool, outbox: &mut Outbox) -> Preferences {
        let (settings, warnings) =
            folder.as_ref().map(|folder| Settings::load_on(&platform, folder)).unwrap_or_default();
        warnings.iter().for_each(|warning| outbox.warn(warning));
        outbox.push(volumes_of(&settings));
        let is_fullscreen = fullscreen || settings.fullscreen;
        Preferences { stored: settings.clone(), settings, is_fullscreen, platform, folder }
    }

    /// Writes what has changed.
    pub fn save(&mut self) -> Result<(), String> {
        let before = std::mem::replace(&mut self.stored, self.settings.clone());
        let folder = self.folder.as_ref().filter(|_| before != self.settings);
        folder.map_or(Ok(()), |folder| self.settings.save_changes_on(&self.platform, &before, folder))
    }

    pub fn is_fullscreen(&self) -> bool {
        self.is_fullscreen
    }

    /// Follows a change that was made outside the game, which is not a setting to keep.
    pub fn note_fullscreen(&mut self, is_on: bool) {
        self.is_fullscreen = is_on;
    }

    pub fn toggle_fullscreen(&mut self, outbox: &mut Outbox) {
        self.is_fullscreen = !self.is_fullscreen;
        self.settings.fullscreen = self.is_fullscreen;
        outbox.push(Effect::Fullscreen(self.is_fullscreen));
    }

    /// Sets either volume, and returns whether that changed it.
    pub fn set_volumes(&mut self, music: Option<f64>, effects: Option<f64>, outbox: &mut Outbox) -> bool {
        let old = (self.settings.music_volume, self.settings.effects_volume);
        let new = (music.unwrap_or(old.0), effects.unwrap_or(old.1));
        (self.settings.music_volume, self.settings.effects_volume) = new;
        if new != old {
            outbox.push(volumes_of(&self.settings));
        }
        new != old
    }

    pub fn rebindings(&self, game_id: &str) -> &[Rebinding] {
        self.settings.bindings.get(game_id).map_or(&[], Vec::as_slice)
    }

    /// Replaces the player's rebinding of `action`, or with none, of every action.
    pub fn rebind(&mut self, game_id: &str, player: Player, action: Option<&str>, new: Option<Rebinding>) {
        let rebindings = self.settings.bindings.entry(game_id.into()).or_default();
        rebindings.retain(|old| {
            old.player.is_some_and(|number| number != player.number()) || action.is_some_and(|name| name != old.action)
        });
        rebindings.extend(new);
        self.settings.bindings.retain(|_, rebindings| !rebindings.is_empty());
    }

    /// Runs `work` with what the menu shows. Its input has the player's choices, which a paused game has not been told of.
    pub fn with_menu_context<T>(&self, session: &Session, work: impl FnOnce(&MenuContext) -> T) -> T {
        let mut input = session.input().clone();
        input.latch(&rebinding_changes(&input, self.rebindings(session.controls_id())));
        work(&MenuContext { settings: &self.settings, fullscreen: self.is_fullscreen, input: &input })
    }
}

fn volumes_of(settings: &Settings) -> Effect {
    Effect::Volumes { music: settings.music_volume as f32, effects: settings.effects_volume as f32 }
}
