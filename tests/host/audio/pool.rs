//! Henry's pool of sounds: alike in loudness, and no two alike in anything else.

use hotcart::cart::Cart;
use hotcart::machine::audio::Sound;
use hotcart::machine::limits::Ledger;
use hotcart::machine::value::Value;
use hotcart::session::{Config, Session};

use super::{Signal, synth};

const BANDS: usize = 32;
const SLICE_SECONDS: f64 = 0.025;
const SLICES: usize = 72;
/// How far below a sound's loudest moment its spectrogram goes.
const DEPTH_DECIBELS: f64 = 24.0;
const MOST_LIKENESS: f64 = 0.8;

fn pool() -> Vec<Sound> {
    let cart = Cart::open(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/henry"), &[]).unwrap();
    let descriptions = Session::start(cart, Config::default()).eval("require('pool').descriptions", None).unwrap();
    let make = |description: &Value| Sound::synth(description, &Ledger::default()).unwrap();
    descriptions[0].items().map(make).collect()
}

/// A second-order filter section.
fn biquad([b0, b1, b2]: [f64; 3], [a0, a1, a2]: [f64; 3], signal: &Signal) -> Signal {
    let (mut first, mut second) = (0.0, 0.0);
    let filter = |&sample: &f32| {
        let sample = f64::from(sample);
        let out = (b0 * sample + first) / a0;
        (first, second) = (b1 * sample - a1 * out + second, b2 * sample - a2 * out);
        out as f32
    };
    Signal { samples: signal.samples.iter().map(filter).collect(), rate: signal.rate }
}

/// The level of the loudest 0.2 s, in decibels, through the weighting of ITU-R BS.1770 rather than the synth's own.
fn loudness(sound: &Sound) -> f64 {
    loudness_of(&Signal::of(sound), sound.duration())
}

/// The same through a laptop's speaker, which loses 24 dB an octave below 400 Hz.
fn loudness_on_a_small_speaker(sound: &Sound) -> f64 {
    let high_pass = |signal: &Signal| biquad([0.963_653, -1.927_306, 0.963_653], [1.0, -1.925_984, 0.928_627], signal);
    loudness_of(&high_pass(&high_pass(&Signal::of(sound))), sound.duration())
}

fn loudness_of(signal: &Signal, seconds: f64) -> f64 {
    let shelved = biquad([1.535_125, -2.691_696, 1.198_393], [1.0, -1.690_659, 0.732_481], signal);
    let weighted = biquad([1.0, -2.0, 1.0], [1.0, -1.990_047, 0.990_072], &shelved);
    let starts = (0..100).map(|index| f64::from(index) * 0.02).filter(|start| start + 0.2 < seconds);
    20.0 * starts.map(|start| weighted.between(start, start + 0.2).rms()).fold(0.0, f64::max).log10()
}

/// The standardised decibels in each quarter of an octave from 60 Hz, for each slice of time.
fn spectrogram(sound: &Sound) -> Vec<f64> {
    let signal = Signal::of(sound);
    let mut levels = Vec::new();
    for band in 0..BANDS {
        let angle = std::f64::consts::TAU * 60.0 * (band as f64 / 4.0).exp2() / f64::from(signal.rate);
        let width = angle.sin() / 8.0;
        let pass =
            |signal: &Signal| biquad([width, 0.0, -width], [1.0 + width, -2.0 * angle.cos(), 1.0 - width], signal);
        let passed = pass(&pass(&signal.between(0.0, SLICES as f64 * SLICE_SECONDS)));
        let slice = |index: usize| passed.between(index as f64 * SLICE_SECONDS, (index + 1) as f64 * SLICE_SECONDS);
        levels.extend((0..SLICES).map(|index| slice(index).rms().max(1e-9)));
    }
    let loudest = levels.iter().copied().fold(0.0, f64::max);
    standardised(levels.iter().map(|level| (DEPTH_DECIBELS + 20.0 * (level / loudest).log10()).max(0.0)).collect())
}

/// Moved to a mean of 0, and scaled to a length of 1.
fn standardised(levels: Vec<f64>) -> Vec<f64> {
    let mean = levels.iter().sum::<f64>() / levels.len() as f64;
    let length = levels.iter().map(|level| (level - mean).powi(2)).sum::<f64>().sqrt();
    levels.iter().map(|level| (level - mean) / length).collect()
}

/// The correlation of two spectrograms: 0 if they are unrelated, and 1 if they are the same.
fn likeness(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The greatest likeness that moving one of them up or down in pitch can give.
fn likeness_at_any_pitch(a: &[f64], b: &[f64]) -> f64 {
    let moved = |bands: usize| [&a[bands * SLICES..], &a[..bands * SLICES]].concat();
    (0..BANDS).map(|bands| likeness(&moved(bands), b)).fold(0.0, f64::max)
}

#[test]
fn the_sounds_are_short_and_of_like_loudness() {
    let pool = pool();
    assert!(pool.len() >= 48);
    assert!(pool.iter().all(|sound| (0.4..=1.8).contains(&sound.duration())), "{pool:?}");
    let mut levels: Vec<(f64, &str)> = pool.iter().map(|sound| (loudness(sound), sound.name())).collect();
    levels.sort_by(|a, b| a.0.total_cmp(&b.0));
    println!("decibels: {levels:.1?}");
    assert!(levels[levels.len() - 1].0 - levels[0].0 < 4.0);
}

#[test]
fn none_is_lost_on_a_small_speaker() {
    let pool = pool();
    let mut levels: Vec<_> = pool.iter().map(|sound| (loudness_on_a_small_speaker(sound), sound.name())).collect();
    levels.sort_by(|a, b| a.0.total_cmp(&b.0));
    let median = levels[levels.len() / 2].0;
    for (level, name) in &levels {
        let most_decibels = if ["heart", "drum", "spring"].contains(name) { 5.0 } else { 9.0 };
        assert!(median - level < most_decibels, "{name} is {:.1} dB below the median", median - level);
    }
}

#[test]
fn no_two_sounds_have_near_spectrograms_even_at_another_pitch() {
    const MOST_LIKENESS_AT_ANY_PITCH: f64 = 0.9;
    let beep = |pitch: &str| spectrogram(&synth(&format!("{{ wave = 'square', pitch = '{pitch}', duration = 1 }}")));
    assert!(likeness(&beep("c4"), &beep("d4")) > MOST_LIKENESS, "the measure must catch neighbouring beeps");
    assert!(likeness_at_any_pitch(&beep("c4"), &beep("g5")) > MOST_LIKENESS_AT_ANY_PITCH, "and distant ones");

    let pool = pool();
    let spectrograms: Vec<Vec<f64>> = pool.iter().map(spectrogram).collect();
    for (measure, most) in
        [(likeness as fn(&[f64], &[f64]) -> f64, MOST_LIKENESS), (likeness_at_any_pitch, MOST_LIKENESS_AT_ANY_PITCH)]
    {
        let pairs = (0..pool.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let score =
            |(a, b): (usize, usize)| (measure(&spectrograms[a], &spectrograms[b]), pool[a].name(), pool[b].name());
        let mut scores: Vec<_> = pairs.map(score).collect();
        scores.sort_by(|a, b| b.0.total_cmp(&a.0));
        println!("nearest: {:.2?}", &scores[..12]);
        assert!(scores[0].0 < most);
    }
}
