//! What is on its way to the devices and the captures, and what they were last told.

use std::mem;

use super::Effect;
use super::capture::Captures;
use crate::machine::TICK_RATE;
use crate::machine::audio::{Audio, Command, PlayOptions, Sound};
use crate::machine::limits::Ledger;
use crate::machine::value::Value;

/// How long the mixer runs after a volume was last changed.
const AUDITION_TICKS: u64 = TICK_RATE;

#[derive(Default)]
pub struct Outbox {
    effects: Vec<Effect>,
    pub captures: Captures,
    /// Once a volume has been changed in the open menu, how much longer the mixer runs.
    audition_ticks: Option<u64>,
    is_audio_paused: bool,
    is_cursor_hidden: bool,
    title: String,
}

impl Outbox {
    pub fn new(captures: Captures) -> Outbox {
        Outbox { captures, ..Outbox::default() }
    }

    pub fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    /// Sends a line to stderr.
    pub fn warn(&mut self, line: impl ToString) {
        self.push(Effect::Warn(line.to_string()));
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        mem::take(&mut self.effects)
    }

    pub fn send_audio(&mut self, commands: Vec<Command>) {
        if !commands.is_empty() {
            self.captures.add_sound(&commands);
            self.push(Effect::Audio(commands));
        }
    }

    /// Stops every sound, and starts those of `commands`.
    pub fn replace_sound(&mut self, commands: Vec<Command>) {
        self.captures.silence();
        self.push(Effect::Silence);
        self.send_audio(commands);
    }

    /// Lets the player hear a volume while setting it, though the game is paused: its music plays for a moment, and
    /// with `blip_over` a blip does too.
    pub fn audition(&mut self, blip_over: Option<&Audio>) {
        self.audition_ticks = Some(AUDITION_TICKS);
        let envelope = Value::record([("decay", 0.15.into())]);
        let blip = Value::record([("name", "volume".into()), ("pitch", 660.0.into()), ("envelope", envelope)]);
        // It is played on a copy, so that the game and its record know nothing of it.
        if let (Some(mut audio), Ok(blip)) = (blip_over.cloned(), Sound::synth(&blip, &Ledger::default())) {
            audio.play(&blip, PlayOptions::default());
            self.push(Effect::Audio(audio.take_commands()));
        }
    }

    pub fn is_auditioning(&self) -> bool {
        self.audition_ticks.is_some_and(|left| left > 0)
    }

    /// Returns whether there has been an audition, which takes the mixer away from where the game is.
    pub fn end_audition(&mut self) -> bool {
        self.audition_ticks.take().is_some()
    }

    pub fn tick(&mut self) {
        self.audition_ticks = self.audition_ticks.map(|left| left.saturating_sub(1));
    }

    pub fn show_cursor(&mut self, is_visible: bool) {
        if mem::replace(&mut self.is_cursor_hidden, !is_visible) == is_visible {
            self.push(Effect::Cursor(is_visible));
        }
    }

    /// Tells the devices whatever of this they do not know yet.
    pub fn follow_game(&mut self, is_audible: bool, title: &str) {
        let is_paused = !is_audible && !self.is_auditioning();
        if mem::replace(&mut self.is_audio_paused, is_paused) != is_paused {
            self.push(Effect::PauseAudio(is_paused));
        }
        if self.title != title {
            self.title = title.into();
            self.push(Effect::Title(title.into()));
        }
    }
}
