//! Sound, in three parts that only meet through [`Command`]s and [`Sound`]s.
//!
//! A [`Sound`] is samples, or a recipe for them. [`Audio`] is what a script sees: it counts ticks and never touches a
//! sample, so a game plays the same with or without a speaker. A [`Mixer`] turns its commands into samples.

mod commands;
mod fields;
mod mixer;
mod pitch;
mod song;
mod sound;
mod synth;
mod voices;

pub use commands::{Bus, Change, Command, Play, PlayOptions, VoiceId};
pub use mixer::{Mixer, Output, Recorder};
pub use sound::{Samples, Sound};
pub(crate) use sound::{Stream, StreamSource};
pub use voices::Audio;

/// Frames in a second of a synthesised sound or of a recording.
pub const SAMPLE_RATE: u32 = 48_000;

/// The highest `volume` of anything.
pub const LOUDEST: f32 = 4.0;

const RATE: f32 = SAMPLE_RATE as f32;

fn frames_in(seconds: impl Into<f64>) -> usize {
    (seconds.into() * f64::from(SAMPLE_RATE)).round() as usize
}

/// The left and right gains for a pan of -1 to 1: equal in power, and both 1 in the middle.
fn pan_gains(pan: f32) -> [f32; 2] {
    [(1.0 - pan).sqrt(), (1.0 + pan).sqrt()]
}
