//! Renders a layer: oscillator, noise, drive, filter, then level.

use std::f32::consts::PI;

use super::Note;
use super::layer::{Envelope, Filter, Layer, Pass, Wave, Wobble};
use super::oscillator::{Noise, Oscillator, sine};
use crate::machine::audio::pitch::{A4, glide, hertz_of};
use crate::machine::audio::{RATE, frames_in};

/// Pitch and cutoff cost an exponential each, so they move once in this many frames.
const BLOCK_FRAMES: usize = 16;
/// Noise is white from about here up.
const WHITE_NOTE: f32 = 130.0;

/// Adds `layer` and its repeats to `signal`.
pub fn add_layer(layer: &Layer, note: Option<Note>, seed: u32, signal: &mut [f32]) {
    const LOUDEST_REPEAT: f32 = 1000.0;
    let held_seconds = layer.held_seconds(note);
    let unpitched = if layer.wave == Wave::Noise { WHITE_NOTE } else { A4 };
    let own_note = [note.map_or(unpitched, |note| note.number)];
    let notes = if layer.notes.is_empty() { &own_note[..] } else { &layer.notes };
    let mut strike = Strike { layer, notes, held_seconds, transpose: layer.transpose, volume: layer.volume };
    for (start_seconds, repeat) in layer.starts(held_seconds).zip(0..) {
        if let Some(rest) = signal.get_mut(frames_in(start_seconds)..) {
            strike.add_to(rest, seed * 1000 + repeat);
        }
        strike.transpose += layer.repeats.transpose;
        strike.volume = (strike.volume * layer.repeats.volume).min(LOUDEST_REPEAT);
    }
}

/// One sounding of a layer.
struct Strike<'a> {
    layer: &'a Layer,
    notes: &'a [f32],
    held_seconds: f32,
    transpose: f32,
    volume: f32,
}

impl Strike<'_> {
    fn add_to(&self, signal: &mut [f32], seed: u32) {
        let layer = self.layer;
        let frames = frames_in(self.audible_seconds()).min(signal.len());
        let mut oscillator = Oscillator::new(layer, seed);
        let mut detuned = (layer.detune != 0.0).then(|| Oscillator::new(layer, !seed));
        let mut noise = Noise::new(seed + 500);
        let mut filter = FilterState::default();
        for (out, index) in signal[..frames].chunks_mut(BLOCK_FRAMES).zip(0..) {
            let seconds = (index * BLOCK_FRAMES) as f32 / RATE;
            let block = &mut [0.0; BLOCK_FRAMES][..out.len()];
            let note = self.note_at(seconds);
            let fm_depth = layer.fm.depth * remaining(seconds, layer.fm.decay_seconds);
            oscillator.add_to(block, step_of(note), fm_depth);
            if let Some(detuned) = &mut detuned {
                detuned.add_to(block, step_of(note + layer.detune), fm_depth);
                block.iter_mut().for_each(|sample| *sample *= 0.6);
            }
            if layer.noise > 0.0 {
                block.iter_mut().for_each(|sample| *sample += (noise.sample() - *sample) * layer.noise);
            }
            if layer.drive > 0.0 {
                let push = 30.0 * layer.drive * layer.drive;
                block.iter_mut().for_each(|sample| *sample *= (1.0 + push) / (1.0 + push * sample.abs()));
            }
            if let Some(settings) = &layer.filter {
                filter.apply(settings, seconds / settings.sweep_seconds.unwrap_or(self.held_seconds), block);
            }
            let level = self.level_at(seconds);
            let change = (self.level_at(seconds + out.len() as f32 / RATE) - level) / out.len() as f32;
            for ((out, sample), frame) in out.iter_mut().zip(block).zip(0_i32..) {
                *out += *sample * (level + change * frame as f32);
            }
        }
    }

    fn audible_seconds(&self) -> f32 {
        let Envelope { attack_seconds, decay_seconds, sustain, release_seconds } = self.layer.envelope;
        let released = self.held_seconds + release_seconds;
        if decay_seconds > 0.0 && sustain == 0.0 { released.min(attack_seconds + decay_seconds) } else { released }
    }

    fn note_at(&self, seconds: f32) -> f32 {
        let Layer { slide, steps, vibrato, .. } = self.layer;
        let along = (seconds / self.held_seconds).min(1.0);
        let step = steps.get((along * steps.len() as f32) as usize).or(steps.last()).unwrap_or(&0.0);
        let wobble = vibrato.depth * sine(seconds * vibrato.rate_hertz);
        glide(self.notes, along) + self.transpose + slide * along + step + wobble
    }

    fn level_at(&self, seconds: f32) -> f32 {
        let Envelope { attack_seconds, decay_seconds, sustain, release_seconds } = self.layer.envelope;
        let Wobble { rate_hertz, depth } = self.layer.tremolo;
        let attack = (seconds / attack_seconds).min(1.0);
        let decay = sustain + (1.0 - sustain) * remaining((seconds - attack_seconds).max(0.0), decay_seconds);
        let release = (1.0 - (seconds - self.held_seconds) / release_seconds).clamp(0.0, 1.0);
        let tremolo = 1.0 - depth * 0.5 * (1.0 - sine(seconds * rate_hertz + 0.25));
        self.volume * attack * decay * release * tremolo
    }
}

/// What is left after `seconds` of a decay, if there is one. A cube sounds like an exponential, but reaches 0.
fn remaining(seconds: f32, decay_seconds: f32) -> f32 {
    let left = if decay_seconds > 0.0 { (1.0 - seconds / decay_seconds).max(0.0) } else { 1.0 };
    left * left * left
}

/// The cycles in a frame at a pitch, kept between 0.5 Hz and what the sample rate can carry.
fn step_of(note: f32) -> f32 {
    (hertz_of(note) / RATE).clamp(1e-5, 0.45)
}

/// A state-variable filter with trapezoidal integrators, which stays stable however fast it is swept.
#[derive(Default)]
struct FilterState {
    band: f32,
    low: f32,
    cutoff_note: Option<f32>,
    tuning: f32,
}

impl FilterState {
    fn apply(&mut self, settings: &Filter, along: f32, block: &mut [f32]) {
        let cutoff_note = glide(&settings.cutoff_notes, along);
        if self.cutoff_note.replace(cutoff_note) != Some(cutoff_note) {
            self.tuning = libm::tanf(PI * step_of(cutoff_note));
        }
        let damping = 1.414 - 1.34 * settings.resonance;
        let scale = 1.0 / (1.0 + self.tuning * (self.tuning + damping));
        for sample in block {
            let band = scale * (self.band + self.tuning * (*sample - self.low));
            let low = self.low + self.tuning * band;
            (self.band, self.low) = (2.0 * band - self.band, 2.0 * low - self.low);
            *sample = match settings.pass {
                Pass::Low => low,
                Pass::High => *sample - damping * band - low,
                Pass::Band => band,
            };
        }
    }
}
