//! The synthesiser: layers are summed, given an echo and a room, and brought to a standard loudness.
//!
//! It uses only arithmetic and libm, so a description gives the same samples on every machine.

pub mod effects;
pub mod layer;
pub mod loudness;
mod oscillator;
mod render;

use self::effects::{Echo, Reverb};
use self::layer::Layer;
use super::fields::Field;
use super::{LOUDEST, Samples, frames_in};

const MOST_LAYERS: usize = 16;
const LONGEST_SECONDS: f32 = 30.0;
/// Bounds the time that rendering takes, which overlapping repeats would otherwise multiply.
const MOST_LAYER_SECONDS: f32 = 600.0;

/// A checked description of a sound, or of an instrument.
#[derive(Clone, Debug)]
pub struct Synth {
    pub layers: Vec<Layer>,
    pub echo: Option<Echo>,
    pub reverb: Reverb,
    pub volume: f32,
    pub normalize: bool,
}

/// What a song asks of an instrument.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub number: f32,
    pub held_seconds: f32,
}

/// How long a synth lasts, and how much there is to render.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    /// Until the last release begins.
    pub held_seconds: f32,
    /// Until the last release ends.
    pub released_seconds: f32,
    /// Until the echo and the room are silent.
    pub total_seconds: f32,
    /// The lengths of all layers and repeats, added up.
    pub layer_seconds: f32,
}

impl Synth {
    /// `layers` with no effects.
    pub fn of(layers: Vec<Layer>) -> Synth {
        Synth { layers, echo: None, reverb: Reverb(0.0), volume: 1.0, normalize: true }
    }

    pub fn parse(table: &Field) -> Result<Synth, String> {
        table.allow(&[Layer::FIELDS, &["name", "volume", "layers", "echo", "reverb", "normalize"]])?;
        let more = table.read("layers", |layers| {
            layers.list(MOST_LAYERS, |layer| {
                layer.allow(&[Layer::FIELDS, &["volume"]])?;
                Ok(Layer { volume: layer.number_or("volume", 0.0..=LOUDEST, 1.0)?, ..Layer::parse(layer)? })
            })
        })?;
        let mut layers = more.unwrap_or_default();
        if layers.is_empty() || Layer::FIELDS.iter().any(|name| table.value.get(name).is_some()) {
            layers.insert(0, Layer::parse(table)?);
        }
        let synth = Synth {
            layers,
            echo: table.read("echo", Echo::parse)?,
            reverb: Reverb(table.number_or("reverb", 0.0..=1.0, 0.0)?),
            volume: table.number_or("volume", 0.0..=LOUDEST, 1.0)?,
            normalize: table.read("normalize", |field| field.boolean())?.unwrap_or(true),
        };
        let Extent { released_seconds, layer_seconds, .. } = synth.extent(None);
        // A second's grace lets a sound of the full length have its release.
        if released_seconds > LONGEST_SECONDS + 1.0 {
            return Err(format!("the sound lasts {released_seconds:.0} s, and the limit is {LONGEST_SECONDS} s"));
        }
        if layer_seconds > MOST_LAYER_SECONDS {
            let limit = MOST_LAYER_SECONDS;
            return Err(format!("the layers and repeats add up to {layer_seconds:.0} s, and the limit is {limit} s"));
        }
        Ok(synth)
    }

    /// The lengths of the sound, or of one note of the instrument.
    pub fn extent(&self, note: Option<Note>) -> Extent {
        let mut extent = Extent::default();
        for layer in &self.layers {
            let held = layer.held_seconds(note);
            let released = held + layer.envelope.release_seconds;
            let last_start = layer.starts(held).last().unwrap_or_default();
            extent.held_seconds = extent.held_seconds.max(last_start + held);
            extent.released_seconds = extent.released_seconds.max(last_start + released);
            extent.layer_seconds += released * layer.repeats.count as f32;
        }
        let tails = self.echo.map_or(0.0, Echo::tail_seconds) + self.reverb.tail_seconds();
        Extent { total_seconds: extent.released_seconds + tails, ..extent }
    }

    /// About how much memory the description takes.
    pub fn bytes(&self) -> usize {
        (self.layers.len() + 1) * size_of::<Layer>()
    }

    /// The sound or note at the layers' own levels.
    pub fn signal(&self, note: Option<Note>) -> Vec<f32> {
        let mut signal = vec![0.0; frames_in(self.extent(note).total_seconds)];
        for (layer, seed) in self.layers.iter().zip(1..) {
            render::add_layer(layer, note, seed, &mut signal);
        }
        if let Some(echo) = self.echo {
            echo.apply(&mut signal);
        }
        self.reverb.apply(&mut signal, 1);
        signal
    }

    pub fn render(&self) -> Samples {
        let signal = self.signal(None);
        let gain = if self.normalize { loudness::EFFECT.gain(&signal, 1) } else { 1.0 };
        Samples::quantise(&signal, gain * self.volume)
    }
}
