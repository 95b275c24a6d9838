//! Brings sounds to a like loudness, so that nobody has to balance a sine against a saw by ear.

use super::effects::ALMOST_NOTHING;
use crate::machine::audio::frames_in;

/// A loudness to aim for: the weighted RMS level of the loudest stretch of a given length.
pub struct Standard {
    level: f32,
    stretch_seconds: f32,
}

/// For sound effects. The ear sums over about a tenth of a second.
pub const EFFECT: Standard = Standard { level: 0.15, stretch_seconds: 0.12 };
/// For songs, which leave room for effects.
pub const MUSIC: Standard = Standard { level: 0.08, stretch_seconds: 1.0 };

const HIGHEST_PEAK: f32 = 0.9;
const SLICE_SECONDS: f32 = 0.02;

impl Standard {
    /// What to multiply an interleaved signal by to meet the standard, or to come as near as its peak allows.
    pub fn gain(&self, signal: &[f32], channels: usize) -> f32 {
        const SILENCE: f32 = 1e-6;
        let peak = signal.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
        if peak < SILENCE { 0.0 } else { (self.level / self.measure(signal, channels)).min(HIGHEST_PEAK / peak) }
    }

    fn measure(&self, signal: &[f32], channels: usize) -> f32 {
        let slice_samples = frames_in(SLICE_SECONDS) * channels;
        let mut ears = [Ear::default(); 2];
        let energy_of = |slice: &[f32]| {
            let mut energy = 0.0;
            for frame in slice.chunks_exact(channels) {
                energy += frame.iter().zip(&mut ears).map(|(&sample, ear)| ear.energy(sample)).sum::<f32>();
            }
            energy
        };
        let energies: Vec<f32> = signal.chunks(slice_samples).map(energy_of).collect();
        let slices = (self.stretch_seconds / SLICE_SECONDS).round() as usize;
        let stretches = energies.windows(slices.min(energies.len())).map(|stretch| stretch.iter().sum::<f32>());
        (stretches.fold(0.0, f32::max) / (slices * slice_samples) as f32).sqrt()
    }
}

/// Weights a signal roughly as broadcast meters do: less below 80 Hz, and 4 dB more above 1.5 kHz.
#[derive(Clone, Copy, Default)]
struct Ear {
    rumble: f32,
    body: f32,
}

impl Ear {
    #[inline(always)]
    fn energy(&mut self, sample: f32) -> f32 {
        self.rumble += 0.0104 * (sample + ALMOST_NOTHING - self.rumble);
        self.body += 0.178 * (sample + ALMOST_NOTHING - self.body);
        let weighted = sample - self.rumble + 0.6 * (sample - self.body);
        weighted * weighted
    }
}
