//! Echo and reverb, applied in place to a signal that has room for their tails.

use crate::machine::audio::fields::Field;
use crate::machine::audio::{RATE, frames_in};

/// Added to feedback paths, which would otherwise die away into subnormal numbers that are very slow to multiply.
pub const ALMOST_NOTHING: f32 = 1e-18;

#[derive(Clone, Copy, Debug)]
pub struct Echo {
    delay_seconds: f32,
    feedback: f32,
}

impl Echo {
    pub fn parse(table: &Field) -> Result<Echo, String> {
        table.allow(&[&["delay", "feedback"]])?;
        Ok(Echo {
            delay_seconds: table.number_or("delay", 0.001..=2.0, 0.2)?,
            feedback: table.number_or("feedback", 0.0..=0.9, 0.35)?,
        })
    }

    /// How long until the echoes are 50 dB down, within reason.
    pub fn tail_seconds(self) -> f32 {
        const LONGEST_SECONDS: f32 = 6.0;
        let echoes = (-2.5 / libm::log10f(self.feedback)).ceil();
        (echoes * self.delay_seconds).min(LONGEST_SECONDS)
    }

    pub fn apply(self, signal: &mut [f32]) {
        let delay = frames_in(self.delay_seconds);
        for frame in delay..signal.len() {
            signal[frame] += signal[frame - delay] * self.feedback + ALMOST_NOTHING;
        }
        fade_end(signal, frames_in(self.tail_seconds() / 4.0));
    }
}

/// A room, from 0 (none) to 1 (a hall).
#[derive(Clone, Copy, Debug)]
pub struct Reverb(pub f32);

impl Reverb {
    /// How long the room takes to fall by 60 dB.
    pub fn tail_seconds(self) -> f32 {
        if self.0 > 0.0 { 0.7 + 1.8 * self.0 } else { 0.0 }
    }

    /// Schroeder's design: damped combs side by side, then all-passes that thicken their echoes.
    pub fn apply(self, signal: &mut [f32], channels: usize) {
        const COMB_FRAMES: [usize; 6] = [1213, 1361, 1499, 1637, 1777, 1913];
        const ALL_PASS_FRAMES: [usize; 3] = [601, 433, 241];
        /// Each channel's delays differ by this much, which makes the room wide.
        const SPREAD_FRAMES: usize = 29;
        if self.0 <= 0.0 {
            return;
        }
        let wet = 0.25 * self.0;
        for channel in 0..channels {
            let line = |frames: usize| Delay { line: vec![0.0; frames + channel * SPREAD_FRAMES], next: 0 };
            let feedback = |frames: usize| libm::exp10f(-3.0 * frames as f32 / RATE / self.tail_seconds());
            let mut combs = COMB_FRAMES.map(|frames| (line(frames), feedback(frames), 0.0));
            let mut all_passes = ALL_PASS_FRAMES.map(line);
            for sample in signal.iter_mut().skip(channel).step_by(channels) {
                let mut room = 0.0;
                for (delay, feedback, dulled) in &mut combs {
                    let slot = delay.turn();
                    room += *slot;
                    *dulled += 0.6 * (*slot - *dulled);
                    *slot = *sample + *dulled * *feedback + ALMOST_NOTHING;
                }
                for delay in &mut all_passes {
                    let slot = delay.turn();
                    let fed = room + 0.5 * *slot;
                    room = *slot - 0.5 * fed;
                    *slot = fed;
                }
                *sample += wet * room;
            }
        }
        fade_end(signal, frames_in(self.tail_seconds() / 4.0) * channels);
    }
}

struct Delay {
    line: Vec<f32>,
    next: usize,
}

impl Delay {
    /// The oldest sample, to be read and then replaced with the newest.
    #[inline(always)]
    fn turn(&mut self) -> &mut f32 {
        self.next = if self.next + 1 < self.line.len() { self.next + 1 } else { 0 };
        &mut self.line[self.next]
    }
}

fn fade_end(signal: &mut [f32], samples: usize) {
    signal.iter_mut().rev().zip(0..samples).for_each(|(sample, left)| *sample *= left as f32 / samples as f32);
}
