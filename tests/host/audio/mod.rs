//! Sound, measured rather than heard.

mod files;
mod loops;
mod mixer;
mod pool;
mod script;
mod song;
#[cfg(feature = "desktop")]
mod speaker;
mod synth;
mod voices;

use std::f64::consts::TAU;

use hotcart::machine::audio::{Audio, Recorder, SAMPLE_RATE, Sound};
use hotcart::machine::limits::Ledger;
use hotcart::machine::value::Value;

/// The value of a Lua expression.
fn lua(expression: &str) -> Value {
    fn copy(value: mlua::Value) -> Value {
        match value {
            mlua::Value::Boolean(value) => value.into(),
            mlua::Value::Integer(number) => number.into(),
            mlua::Value::Number(number) => number.into(),
            mlua::Value::String(text) => Value::Str(text.as_bytes().to_vec()),
            mlua::Value::Table(table) => {
                Value::Table(table.pairs().map(Result::unwrap).map(|(key, value)| (copy(key), copy(value))).collect())
            }
            _ => Value::Nil,
        }
    }
    let lua = mlua::Lua::new();
    copy(lua.load(expression).eval().unwrap())
}

fn synth(description: &str) -> Sound {
    Sound::synth(&lua(description), &Ledger::default()).unwrap()
}

fn song(description: &str) -> Sound {
    Sound::song(&lua(description), &Ledger::default()).unwrap()
}

/// One channel of something heard.
struct Signal {
    samples: Vec<f32>,
    rate: u32,
}

impl Signal {
    fn channel(interleaved: &[f32], channel: usize, channels: usize, rate: u32) -> Signal {
        Signal { samples: interleaved.iter().skip(channel).step_by(channels).copied().collect(), rate }
    }

    /// The left and right of a sound, which are the same if it is mono.
    fn sides(sound: &Sound) -> [Signal; 2] {
        let (samples, channels) = (sound.samples().to_signal(), sound.channels());
        [0, channels - 1].map(|channel| Signal::channel(&samples, channel, channels, sound.sample_rate()))
    }

    fn of(sound: &Sound) -> Signal {
        let [left, _] = Signal::sides(sound);
        left
    }

    /// The left and right of `ticks` of mixing, with `each_tick` playing the script's part.
    fn mixed(ticks: usize, mut each_tick: impl FnMut(usize, &mut Audio)) -> [Signal; 2] {
        let (mut audio, mut recorder, mut samples) = (Audio::new(), Recorder::new(), Vec::new());
        for tick in 0..ticks {
            each_tick(tick, &mut audio);
            samples.extend(recorder.tick(&audio.take_commands()));
            audio.advance();
        }
        [0, 1].map(|channel| Signal::channel(&samples, channel, 2, SAMPLE_RATE))
    }

    fn between(&self, from_seconds: f64, to_seconds: f64) -> Signal {
        let index = |seconds: f64| ((seconds * f64::from(self.rate)) as usize).min(self.samples.len());
        Signal { samples: self.samples[index(from_seconds)..index(to_seconds)].to_vec(), rate: self.rate }
    }

    fn peak(&self) -> f64 {
        self.samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs())).into()
    }

    fn rms(&self) -> f64 {
        (self.samples.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>() / self.samples.len() as f64).sqrt()
    }

    /// The largest change from one sample to the next. A click is one far above a tone's.
    fn largest_jump(&self) -> f64 {
        self.samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max).into()
    }

    /// The time from the first audible sample to the last.
    fn audible_seconds(&self) -> f64 {
        let audible = |sample: &f32| sample.abs() > 0.02;
        let span = self.samples.iter().rposition(audible).zip(self.samples.iter().position(audible));
        span.map_or(0, |(last, first)| last - first) as f64 / f64::from(self.rate)
    }

    /// The pitch of a plain tone, from the times at which it rises through zero.
    fn hertz(&self) -> f64 {
        let rises = self.samples.windows(2).zip(0..).filter(|(pair, _)| pair[0] < 0.0 && pair[1] >= 0.0);
        let times: Vec<f64> =
            rises.map(|(pair, at)| f64::from(at) + f64::from(pair[0] / (pair[0] - pair[1]))).collect();
        (times.len() - 1) as f64 * f64::from(self.rate) / (times[times.len() - 1] - times[0])
    }

    /// The amplitude of the part that is at `hertz`.
    fn level_at(&self, hertz: f64) -> f64 {
        let count = self.samples.len() as f64;
        let (mut along, mut across) = (0.0, 0.0);
        for (&sample, index) in self.samples.iter().zip(0..) {
            let weighted = f64::from(sample) * (1.0 - (TAU * f64::from(index) / count).cos());
            let (sine, cosine) = (TAU * hertz * f64::from(index) / f64::from(self.rate)).sin_cos();
            along += weighted * cosine;
            across += weighted * sine;
        }
        2.0 * along.hypot(across) / count
    }
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, within: f64) {
    assert!((actual - expected).abs() <= within, "expected {expected} within {within}, got {actual}");
}
