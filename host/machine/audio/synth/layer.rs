//! The description of one layer. `scripts/types/audio.lua` says what each field means.

use std::ops::RangeInclusive;

use super::Note;
use crate::machine::audio::fields::Field;

const SECONDS: RangeInclusive<f32> = 0.0..=super::LONGEST_SECONDS;
const SEMITONES: RangeInclusive<f32> = -120.0..=120.0;
const SHARE: RangeInclusive<f32> = 0.0..=1.0;
/// Edges any sharper are heard as clicks.
const SHORTEST_SECONDS: f32 = 0.001;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Wave {
    #[default]
    Sine,
    Triangle,
    Square,
    Saw,
    Noise,
    Pluck,
    Metal,
}

#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    pub attack_seconds: f32,
    /// 0 for none.
    pub decay_seconds: f32,
    pub sustain: f32,
    pub release_seconds: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Wobble {
    pub rate_hertz: f32,
    pub depth: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Modulation {
    pub ratio: f32,
    pub depth: f32,
    /// 0 for none.
    pub decay_seconds: f32,
}

#[derive(Clone, Copy, Debug)]
pub enum Pass {
    Low,
    High,
    Band,
}

#[derive(Clone, Debug)]
pub struct Filter {
    pub pass: Pass,
    pub cutoff_notes: Vec<f32>,
    pub sweep_seconds: Option<f32>,
    pub resonance: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Repeats {
    pub count: usize,
    pub every_seconds: Option<f32>,
    pub transpose: f32,
    pub volume: f32,
    pub spacing: f32,
}

/// One oscillator and what shapes it. Pitches are note numbers, and changes of pitch are semitones.
#[derive(Clone, Debug)]
pub struct Layer {
    pub wave: Wave,
    /// Empty for the song's note.
    pub notes: Vec<f32>,
    pub slide: f32,
    pub steps: Vec<f32>,
    pub transpose: f32,
    pub duration_seconds: Option<f32>,
    pub delay_seconds: f32,
    pub volume: f32,
    pub envelope: Envelope,
    pub duty: f32,
    pub harmonics: Vec<f32>,
    pub detune: f32,
    pub noise: f32,
    pub fm: Modulation,
    pub vibrato: Wobble,
    pub tremolo: Wobble,
    pub drive: f32,
    pub filter: Option<Filter>,
    pub repeats: Repeats,
}

impl Layer {
    /// A sine with nothing done to it.
    pub const PLAIN: Layer = Layer {
        wave: Wave::Sine,
        notes: Vec::new(),
        slide: 0.0,
        steps: Vec::new(),
        transpose: 0.0,
        duration_seconds: None,
        delay_seconds: 0.0,
        volume: 1.0,
        envelope: Envelope::PLAIN,
        duty: 0.5,
        harmonics: Vec::new(),
        detune: 0.0,
        noise: 0.0,
        fm: Modulation { ratio: 0.0, depth: 0.0, decay_seconds: 0.0 },
        vibrato: Wobble { rate_hertz: 0.0, depth: 0.0 },
        tremolo: Wobble { rate_hertz: 0.0, depth: 0.0 },
        drive: 0.0,
        filter: None,
        repeats: Repeats::ONCE,
    };

    /// All but `volume`, which at the top of a description is the whole sound's.
    #[rustfmt::skip]
    pub const FIELDS: &[&str] = &[
        "wave", "pitch", "slide", "steps", "transpose", "duration", "delay", "envelope", "duty", "harmonics", "detune",
        "noise", "fm", "vibrato", "tremolo", "drive", "filter", "repeats",
    ];

    pub fn parse(table: &Field) -> Result<Layer, String> {
        const WAVES: &[(&str, Wave)] = &[
            ("sine", Wave::Sine),
            ("triangle", Wave::Triangle),
            ("square", Wave::Square),
            ("saw", Wave::Saw),
            ("noise", Wave::Noise),
            ("pluck", Wave::Pluck),
            ("metal", Wave::Metal),
        ];
        let numbers = |name, most, range: RangeInclusive<f32>| {
            table.read(name, |list| list.list(most, |item| item.number(range.clone()))).map(Option::unwrap_or_default)
        };
        Ok(Layer {
            wave: table.read("wave", |field| field.choice(WAVES))?.unwrap_or_default(),
            notes: table.read("pitch", |field| field.pitches())?.unwrap_or_default(),
            slide: table.number_or("slide", SEMITONES, 0.0)?,
            steps: numbers("steps", 64, SEMITONES)?,
            transpose: table.number_or("transpose", SEMITONES, 0.0)?,
            duration_seconds: table.read("duration", |field| field.number(SECONDS))?,
            delay_seconds: table.number_or("delay", SECONDS, 0.0)?,
            volume: 1.0,
            envelope: table.read("envelope", Envelope::parse)?.unwrap_or(Envelope::PLAIN),
            duty: table.number_or("duty", 0.02..=0.98, 0.5)?,
            harmonics: numbers("harmonics", 16, -16.0..=16.0)?,
            detune: table.number_or("detune", SEMITONES, 0.0)?,
            noise: table.number_or("noise", SHARE, 0.0)?,
            fm: table.read("fm", Modulation::parse)?.unwrap_or_default(),
            vibrato: table.read("vibrato", |field| Wobble::parse(field, 48.0))?.unwrap_or_default(),
            tremolo: table.read("tremolo", |field| Wobble::parse(field, 1.0))?.unwrap_or_default(),
            drive: table.number_or("drive", SHARE, 0.0)?,
            filter: table.read("filter", Filter::parse)?,
            repeats: table.read("repeats", Repeats::parse)?.unwrap_or(Repeats::ONCE),
        })
    }

    /// The time from the start of the layer to its release.
    pub fn held_seconds(&self, note: Option<Note>) -> f32 {
        let Envelope { attack_seconds, decay_seconds, .. } = self.envelope;
        let own = if decay_seconds > 0.0 { attack_seconds + decay_seconds } else { 0.25 };
        self.duration_seconds.or(note.map(|note| note.held_seconds)).unwrap_or(own).max(SHORTEST_SECONDS)
    }

    /// When each repeat starts, in seconds.
    pub fn starts(&self, held_seconds: f32) -> impl Iterator<Item = f32> {
        let Repeats { count, every_seconds, spacing, .. } = self.repeats;
        let first = (self.delay_seconds, every_seconds.unwrap_or(held_seconds));
        let starts = std::iter::successors(Some(first), move |(start, gap)| Some((start + gap, gap * spacing)));
        starts.take(count).map(|(start, _)| start)
    }
}

impl Envelope {
    pub const PLAIN: Envelope =
        Envelope { attack_seconds: 0.004, decay_seconds: 0.0, sustain: 0.0, release_seconds: 0.03 };

    fn parse(table: &Field) -> Result<Envelope, String> {
        table.allow(&[&["attack", "decay", "sustain", "release"]])?;
        let Envelope { attack_seconds, release_seconds, .. } = Envelope::PLAIN;
        Ok(Envelope {
            attack_seconds: table.number_or("attack", SECONDS, attack_seconds)?.max(SHORTEST_SECONDS),
            decay_seconds: table.number_or("decay", SECONDS, 0.0)?,
            sustain: table.number_or("sustain", SHARE, 0.0)?,
            release_seconds: table.number_or("release", SECONDS, release_seconds)?.max(SHORTEST_SECONDS),
        })
    }
}

impl Wobble {
    fn parse(table: &Field, deepest: f32) -> Result<Wobble, String> {
        table.allow(&[&["rate", "depth"]])?;
        let rate_hertz = table.number_or("rate", 0.0..=500.0, 6.0)?;
        Ok(Wobble { rate_hertz, depth: table.number_or("depth", 0.0..=deepest, 0.5)? })
    }
}

impl Modulation {
    fn parse(table: &Field) -> Result<Modulation, String> {
        table.allow(&[&["ratio", "depth", "decay"]])?;
        Ok(Modulation {
            ratio: table.number_or("ratio", 0.0..=64.0, 2.0)?,
            depth: table.number_or("depth", 0.0..=100.0, 2.0)?,
            decay_seconds: table.number_or("decay", SECONDS, 0.0)?,
        })
    }
}

impl Filter {
    fn parse(table: &Field) -> Result<Filter, String> {
        const PASSES: &[(&str, Pass)] = &[("lowpass", Pass::Low), ("highpass", Pass::High), ("bandpass", Pass::Band)];
        table.allow(&[&["type", "cutoff", "time", "resonance"]])?;
        Ok(Filter {
            pass: table.read("type", |field| field.choice(PASSES))?.unwrap_or(Pass::Low),
            cutoff_notes: table.require("cutoff", |field| field.pitches())?,
            sweep_seconds: table.read("time", |field| Ok(field.number(SECONDS)?.max(SHORTEST_SECONDS)))?,
            resonance: table.number_or("resonance", SHARE, 0.0)?,
        })
    }
}

impl Repeats {
    pub const ONCE: Repeats = Repeats { count: 1, every_seconds: None, transpose: 0.0, volume: 1.0, spacing: 1.0 };

    fn parse(table: &Field) -> Result<Repeats, String> {
        table.allow(&[&["count", "every", "transpose", "volume", "spacing"]])?;
        Ok(Repeats {
            count: table.require("count", |field| field.number(1.0..=256.0))? as usize,
            every_seconds: table.read("every", |field| field.number(SECONDS))?,
            transpose: table.number_or("transpose", SEMITONES, 0.0)?,
            volume: table.number_or("volume", 0.0..=4.0, 1.0)?,
            spacing: table.number_or("spacing", 0.1..=4.0, 1.0)?,
        })
    }
}
