//! Lets the player hear a volume while setting it, though the game is paused.

use super::{Effect, Shell};
use crate::machine::TICK_RATE;
use crate::machine::audio::{PlayOptions, Sound};
use crate::machine::limits::Ledger;
use crate::machine::value::Value;

/// How long the mixer runs after the last change.
const AUDITION_TICKS: u64 = TICK_RATE;

impl Shell {
    /// Sets both volumes. A change lets the game's music play for a moment, and one of the effects' sounds a blip.
    pub(super) fn set_volumes(&mut self, music: f64, effects: f64) {
        if (music, effects) == (self.settings.music_volume, self.settings.effects_volume) {
            return;
        }
        let wants_blip = effects != self.settings.effects_volume;
        (self.settings.music_volume, self.settings.effects_volume) = (music, effects);
        self.send_volumes();
        self.audition_ticks = Some(AUDITION_TICKS);

        let envelope = Value::record([("decay", 0.15.into())]);
        let blip = Value::record([("name", "volume".into()), ("pitch", 660.0.into()), ("envelope", envelope)]);
        if let (true, Ok(blip)) = (wants_blip, Sound::synth(&blip, &Ledger::default())) {
            // It is played on a copy, so that the game and its record know nothing of it.
            let mut audio = self.game.session().audio().clone();
            audio.play(&blip, PlayOptions::default());
            self.effects.push(Effect::Audio(audio.take_commands()));
        }
    }

    pub(super) fn send_volumes(&mut self) {
        let (music, effects) = (self.settings.music_volume as f32, self.settings.effects_volume as f32);
        self.effects.push(Effect::Volumes { music, effects });
    }

    pub(super) fn is_auditioning(&self) -> bool {
        self.audition_ticks.is_some_and(|left| left > 0)
    }
}
