//! The instruments and drums that a song can name.

use crate::machine::audio::pitch::note_at;
use crate::machine::audio::synth::Synth;
use crate::machine::audio::synth::layer::{Envelope, Filter, Layer, Modulation, Pass, Repeats, Wave, Wobble};

type Named = (&'static str, fn() -> Synth);

/// The first is the default.
pub const INSTRUMENTS: &[Named] = &[
    ("piano", || {
        let body = vec![1.0, 0.5, 0.22, 0.14, 0.06];
        let hammer = Layer { fm: fm(1.0, 2.2, 0.5), volume: 0.6, ..shaped(Wave::Sine, [0.002, 0.7, 0.0, 0.1]) };
        Synth::of(vec![Layer { harmonics: body, detune: 0.02, ..shaped(Wave::Sine, [0.003, 3.5, 0.0, 0.15]) }, hammer])
    }),
    ("keys", || {
        let tine = Layer { fm: fm(14.0, 0.7, 0.2), volume: 0.3, ..shaped(Wave::Sine, [0.002, 0.5, 0.0, 0.1]) };
        let body = shaped(Wave::Sine, [0.003, 3.0, 0.0, 0.2]);
        Synth::of(vec![Layer { fm: fm(1.0, 1.5, 2.0), tremolo: wobble(4.5, 0.2), ..body }, tine])
    }),
    ("organ", || {
        let harmonics = vec![1.0, 0.8, 0.55, 0.35, 0.0, 0.2, 0.0, 0.15];
        Synth::of(vec![Layer { harmonics, tremolo: wobble(6.2, 0.2), ..shaped(Wave::Sine, [0.01, 0.0, 0.0, 0.06]) }])
    }),
    ("bell", || Synth::of(vec![Layer { fm: fm(3.5, 1.6, 1.6), ..struck(Wave::Sine, 2.2) }, partial(12.05, 0.3, 1.2)])),
    ("marimba", || Synth::of(vec![struck(Wave::Sine, 0.65), partial(24.0, 0.35, 0.16), partial(39.9, 0.1, 0.05)])),
    ("music_box", || Synth::of(vec![struck(Wave::Sine, 1.5), partial(12.0, 0.2, 0.7), partial(31.8, 0.18, 0.22)])),
    ("pluck", || {
        let string = shaped(Wave::Pluck, [0.001, 2.0, 0.0, 0.15]);
        Synth::of(vec![Layer { filter: filter(Pass::Low, &[5000.0, 1500.0], 0.4, 0.0), ..string }])
    }),
    ("bass", || {
        let harmonics = vec![1.0, 0.55, 0.25, 0.1];
        Synth::of(vec![Layer { harmonics, fm: fm(1.0, 0.8, 0.25), ..shaped(Wave::Sine, [0.005, 0.9, 0.4, 0.06]) }])
    }),
    ("synth_bass", || {
        let saw = shaped(Wave::Saw, [0.003, 0.4, 0.6, 0.04]);
        Synth::of(vec![Layer { filter: filter(Pass::Low, &[2200.0, 380.0], 0.16, 0.45), ..saw }])
    }),
    ("lead", || {
        let saw = Layer { detune: 0.08, vibrato: wobble(5.5, 0.1), ..shaped(Wave::Saw, [0.008, 0.4, 0.7, 0.08]) };
        Synth::of(vec![Layer { filter: filter(Pass::Low, &[4500.0, 2400.0], 0.25, 0.2), ..saw }])
    }),
    ("chip", || {
        let pulse = Layer { duty: 0.25, ..shaped(Wave::Square, [0.002, 0.25, 0.55, 0.03]) };
        Synth::of(vec![Layer { filter: filter(Pass::Low, &[8000.0], 1.0, 0.0), ..pulse }])
    }),
    ("flute", || {
        let tone = Layer { harmonics: vec![1.0, 0.25, 0.1], ..shaped(Wave::Sine, [0.04, 0.3, 0.8, 0.09]) };
        let filter = filter(Pass::Low, &[4000.0], 1.0, 0.0);
        Synth::of(vec![Layer { noise: 0.04, vibrato: wobble(5.0, 0.12), filter, ..tone }])
    }),
    ("brass", || {
        let saw = Layer { detune: 0.05, vibrato: wobble(5.2, 0.05), ..shaped(Wave::Saw, [0.025, 0.3, 0.75, 0.07]) };
        Synth::of(vec![Layer { filter: filter(Pass::Low, &[500.0, 3200.0, 2200.0, 1800.0], 0.2, 0.15), ..saw }])
    }),
    ("strings", || {
        let saw = Layer { detune: 0.11, vibrato: wobble(5.4, 0.07), ..shaped(Wave::Saw, [0.12, 0.0, 0.0, 0.3]) };
        Synth::of(vec![Layer { filter: filter(Pass::Low, &[2800.0], 1.0, 0.0), ..saw }])
    }),
    ("pad", || {
        let envelope = [0.3, 0.0, 0.0, 0.6];
        let filter = filter(Pass::Low, &[500.0, 1300.0, 900.0], 1.6, 0.1);
        let saw = Layer { detune: 0.09, volume: 0.6, filter, ..shaped(Wave::Saw, envelope) };
        Synth::of(vec![shaped(Wave::Triangle, envelope), saw])
    }),
];

/// Each with its level in the kit.
pub const DRUMS: &[Named] = &[
    ("kick", || {
        let thump = Layer { notes: notes(&[170.0, 62.0, 50.0, 46.0, 44.0]), drive: 0.2, ..struck(Wave::Sine, 0.28) };
        drum(0.9, vec![thump, Layer { volume: 0.25, ..hiss(Pass::Low, 3000.0, 0.015) }])
    }),
    ("snare", || {
        let skin = Layer { notes: notes(&[230.0, 170.0]), volume: 0.8, ..struck(Wave::Triangle, 0.11) };
        drum(0.75, vec![skin, hiss(Pass::Band, 3200.0, 0.22)])
    }),
    ("hat", || drum(0.22, cymbal(7500.0, 0.06))),
    ("open", || drum(0.28, cymbal(7000.0, 0.4))),
    ("clap", || {
        let repeats = Repeats { count: 3, every_seconds: Some(0.011), ..Repeats::ONCE };
        let room = Layer { delay_seconds: 0.03, ..hiss(Pass::Band, 1400.0, 0.2) };
        drum(0.65, vec![Layer { repeats, ..hiss(Pass::Band, 1200.0, 0.02) }, room])
    }),
    ("tom", || {
        let skin = Layer { notes: notes(&[190.0, 120.0, 100.0]), ..struck(Wave::Sine, 0.38) };
        drum(0.8, vec![skin, Layer { volume: 0.3, ..hiss(Pass::Low, 2000.0, 0.04) }])
    }),
    ("rim", || {
        let wood = Layer { notes: notes(&[820.0]), fm: fm(2.1, 1.5, 0.03), ..struck(Wave::Triangle, 0.045) };
        drum(0.4, vec![wood, Layer { volume: 0.4, ..hiss(Pass::High, 3000.0, 0.012) }])
    }),
    ("shaker", || {
        let seeds = Layer { duration_seconds: Some(0.1), ..shaped(Wave::Noise, [0.018, 0.08, 0.0, 0.01]) };
        drum(0.2, vec![Layer { filter: filter(Pass::Band, &[7000.0], 1.0, 0.3), ..seeds }])
    }),
    ("crash", || drum(0.5, cymbal(3800.0, 1.5))),
];

/// A wave with an attack, decay, sustain and release.
fn shaped(wave: Wave, [attack_seconds, decay_seconds, sustain, release_seconds]: [f32; 4]) -> Layer {
    Layer { wave, envelope: Envelope { attack_seconds, decay_seconds, sustain, release_seconds }, ..Layer::PLAIN }
}

/// A wave that rings for its own time, however long the note is.
fn struck(wave: Wave, seconds: f32) -> Layer {
    Layer { duration_seconds: Some(seconds), ..shaped(wave, [0.001, seconds, 0.0, 0.002]) }
}

fn partial(transpose: f32, volume: f32, seconds: f32) -> Layer {
    Layer { transpose, volume, ..struck(Wave::Sine, seconds) }
}

fn hiss(pass: Pass, cutoff_hertz: f64, seconds: f32) -> Layer {
    Layer { filter: filter(pass, &[cutoff_hertz], seconds, 0.1), ..struck(Wave::Noise, seconds) }
}

fn cymbal(lowest_hertz: f64, seconds: f32) -> Vec<Layer> {
    let air = hiss(Pass::High, lowest_hertz, seconds);
    vec![Layer { wave: Wave::Metal, notes: notes(&[410.0]), volume: 2.0, ..air.clone() }, air]
}

fn drum(volume: f32, layers: Vec<Layer>) -> Synth {
    Synth { volume, ..Synth::of(layers) }
}

fn notes(hertz: &[f64]) -> Vec<f32> {
    hertz.iter().copied().map(note_at).collect()
}

fn filter(pass: Pass, cutoffs_hertz: &[f64], sweep_seconds: f32, resonance: f32) -> Option<Filter> {
    Some(Filter { pass, cutoff_notes: notes(cutoffs_hertz), sweep_seconds: Some(sweep_seconds), resonance })
}

fn fm(ratio: f32, depth: f32, decay_seconds: f32) -> Modulation {
    Modulation { ratio, depth, decay_seconds }
}

fn wobble(rate_hertz: f32, depth: f32) -> Wobble {
    Wobble { rate_hertz, depth }
}
