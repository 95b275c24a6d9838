//! The waves. Phases and steps are in cycles.

use std::f32::consts::TAU;

use super::layer::{Layer, Wave};

/// The longest period of a plucked string, in frames: 12 Hz.
const STRING_FRAMES: usize = 4096;
/// Square waves at these ratios share no harmonics, like the modes of a cymbal.
const METAL_RATIOS: [f32; 6] = [1.0, 1.447, 1.617, 1.927, 2.503, 2.664];

/// White noise from a fixed seed.
pub struct Noise(u32);

impl Noise {
    pub fn new(seed: u32) -> Noise {
        Noise(seed.wrapping_mul(0x9E37_79B9) | 1)
    }

    pub fn sample(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 as i32 as f32 / i32::MAX as f32
    }
}

/// The part of `cycles` after the point. `floor` would be a call on CPUs that Rust must assume.
#[inline(always)]
pub fn wrap(cycles: f32) -> f32 {
    let part = cycles - cycles as i32 as f32;
    if part < 0.0 { part + 1.0 } else { part }
}

#[inline(always)]
fn triangle(phase: f32) -> f32 {
    1.0 - (4.0 * wrap(phase + 0.25) - 2.0).abs()
}

/// A sine within 0.0001, at several times the speed of libm's.
#[inline(always)]
pub fn sine(phase: f32) -> f32 {
    let quarter = triangle(phase);
    let squared = quarter * quarter;
    quarter * (1.570_32 + squared * (-0.642_113 + squared * 0.071_861))
}

/// A falling saw, its jump rounded over two frames so that it does not alias.
#[inline(always)]
fn saw(phase: f32, step: f32) -> f32 {
    let rounding = if phase < step {
        -(1.0 - phase / step) * (1.0 - phase / step)
    } else if phase > 1.0 - step {
        (1.0 + (phase - 1.0) / step) * (1.0 + (phase - 1.0) / step)
    } else {
        0.0
    };
    1.0 - 2.0 * phase + rounding
}

#[inline(always)]
fn pulse(phase: f32, step: f32, duty: f32) -> f32 {
    saw(phase, step) - saw(wrap(phase - duty), step)
}

pub struct Oscillator<'a> {
    layer: &'a Layer,
    noise: Noise,
    phases: [f32; METAL_RATIOS.len()],
    modulator_phase: f32,
    /// The two random levels that pitched noise is moving between.
    noise_levels: [f32; 2],
    string: Vec<f32>,
    frame: usize,
}

impl<'a> Oscillator<'a> {
    pub fn new(layer: &'a Layer, seed: u32) -> Self {
        Oscillator {
            layer,
            noise: Noise::new(seed),
            phases: Default::default(),
            modulator_phase: 0.0,
            noise_levels: [0.0; 2],
            string: vec![0.0; if layer.wave == Wave::Pluck { STRING_FRAMES } else { 0 }],
            frame: 0,
        }
    }

    /// Adds the next frames to `out`, at `step` cycles a frame and `fm_depth` radians of modulation.
    pub fn add_to(&mut self, out: &mut [f32], step: f32, fm_depth: f32) {
        let Layer { wave, duty, harmonics, .. } = self.layer;
        match wave {
            Wave::Sine if harmonics.is_empty() => self.periodic(out, step, fm_depth, sine),
            Wave::Sine => {
                let audible = &harmonics[..harmonics.len().min((0.45 / step) as usize)];
                let harmonic = |phase: f32, level: &f32, number: u8| level * sine(phase * f32::from(number));
                let sum = |phase| audible.iter().zip(1..).map(|(level, number)| harmonic(phase, level, number)).sum();
                self.periodic(out, step, fm_depth, sum);
            }
            Wave::Triangle => self.periodic(out, step, fm_depth, triangle),
            Wave::Square => self.periodic(out, step, fm_depth, |phase| pulse(phase, step, *duty)),
            Wave::Saw => self.periodic(out, step, fm_depth, |phase| saw(phase, step)),
            Wave::Noise => self.pitched_noise(out, step),
            Wave::Pluck => self.pluck(out, step),
            Wave::Metal => self.metal(out, step),
        }
    }

    fn periodic(&mut self, out: &mut [f32], step: f32, fm_depth: f32, shape: impl Fn(f32) -> f32) {
        let (phase, modulator_step) = (self.phases[0], step * self.layer.fm.ratio);
        for (sample, frame) in out.iter_mut().zip(0_i32..) {
            let modulator = self.modulator_phase + modulator_step * frame as f32;
            let bend = if fm_depth > 0.0 { fm_depth / TAU * sine(modulator) } else { 0.0 };
            *sample += shape(wrap(phase + step * frame as f32 + bend));
        }
        self.phases[0] = wrap(phase + step * out.len() as f32);
        self.modulator_phase = wrap(self.modulator_phase + modulator_step * out.len() as f32);
    }

    fn pitched_noise(&mut self, out: &mut [f32], step: f32) {
        const LEVELS_IN_A_CYCLE: f32 = 8.0;
        let step = (step * LEVELS_IN_A_CYCLE).min(1.0);
        for sample in out {
            self.phases[0] += step;
            if self.phases[0] >= 1.0 {
                self.phases[0] -= 1.0;
                self.noise_levels = [self.noise_levels[1], self.noise.sample()];
            }
            let [from, to] = self.noise_levels;
            *sample += from + (to - from) * self.phases[0];
        }
    }

    /// Karplus and Strong's string: one period of noise goes round a delay, a little duller each time.
    fn pluck(&mut self, out: &mut [f32], step: f32) {
        let period = step.recip().clamp(3.0, STRING_FRAMES as f32 - 3.0);
        let (whole, part) = (period as usize, wrap(period));
        for sample in out {
            let ago = |frames: usize| self.string[self.frame.wrapping_sub(frames) % STRING_FRAMES];
            let smoothed = |frames: usize| 0.6 * ago(frames) + 0.2 * (ago(frames - 1) + ago(frames + 1));
            let mut level = 0.997 * (smoothed(whole) * (1.0 - part) + smoothed(whole + 1) * part);
            if self.frame < whole {
                // The saw makes sure of the fundamental, which noise alone leaves to chance.
                level += 0.3 * self.noise.sample() + 0.7 * (1.0 - 2.0 * (self.frame as f32 + 0.5) / whole as f32);
            }
            self.string[self.frame % STRING_FRAMES] = level;
            self.frame += 1;
            *sample += level;
        }
    }

    fn metal(&mut self, out: &mut [f32], step: f32) {
        for (phase, ratio) in self.phases.iter_mut().zip(METAL_RATIOS) {
            let step = (step * ratio).min(0.45);
            for sample in out.iter_mut() {
                *phase = wrap(*phase + step);
                *sample += 0.3 * pulse(*phase, step, 0.5);
            }
        }
    }
}
