//! One voice on the audio thread. This is a hot path: 64 of these run for every block.
//!
//! A loop is the sum of the sound started again every `loop_frames`, so what rings on past the end of one pass is heard
//! over the start of the next. Each block first gathers the frames that it needs into a small buffer, which leaves the
//! resampling loop with no ends or seams to check for.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use kira::Frame;
use kira::info::Info;
use kira::sound::SoundData;

use crate::machine::audio::{Play, PlayOptions, Samples, Sound, pan_gains};

/// The quickest change of level, which is too slow to click.
const SHORTEST_FADE_SECONDS: f32 = 0.008;
/// Earlier passes of a loop that may still be heard.
const MOST_OVERLAPS: i64 = 8;
/// Source frames gathered at once.
const WINDOW_FRAMES: usize = 256;
/// Positions count in source frames, with this many bits of fraction.
const FRACTION_BITS: u32 = 32;
const ONE_FRAME: u64 = 1 << FRACTION_BITS;

/// What all voices of a mixer follow.
#[derive(Default)]
pub struct Controls {
    /// The bits of an `f32` for each bus.
    pub levels: [AtomicU32; 3],
    pub paused: AtomicBool,
}

/// The mixer's hold on a [`Playback`].
#[derive(Clone, Default)]
pub struct Remote(Arc<Signals>);

#[derive(Default)]
struct Signals {
    /// The bits of the `f32` share of its level that the voice loses in a second. Positive floats sort as their bits.
    fade_rate: AtomicU32,
    /// The bits of its own `f32` volume.
    volume: AtomicU32,
    past_length: AtomicBool,
    ended: AtomicBool,
}

impl Remote {
    pub fn stop(&self, fade_seconds: f32) {
        self.0.fade_rate.fetch_max(fade_seconds.max(SHORTEST_FADE_SECONDS).recip().to_bits(), Ordering::Relaxed);
    }

    pub fn set_volume(&self, volume: f32) {
        self.0.volume.store(volume.to_bits(), Ordering::Relaxed);
    }

    pub fn is_dying_away(&self) -> bool {
        self.0.past_length.load(Ordering::Relaxed) || self.fade_rate() > 0.0
    }

    pub fn has_ended(&self) -> bool {
        self.0.ended.load(Ordering::Relaxed)
    }

    fn fade_rate(&self) -> f32 {
        f32::from_bits(self.0.fade_rate.load(Ordering::Relaxed))
    }
}

pub struct Playback {
    sound: Sound,
    options: PlayOptions,
    controls: Arc<Controls>,
    remote: Remote,
    frame: i64,
    fraction: u64,
    fade_in: f32,
    fade_out: f32,
    /// Its volume times its bus's level, or 0 in a pause, followed without jumps.
    level: f32,
}

impl Playback {
    pub fn new(play: &Play, controls: Arc<Controls>) -> Playback {
        let Play { sound, options, elapsed_seconds, .. } = play;
        let joins_late = *elapsed_seconds > 0.0;
        let fade_in = *elapsed_seconds as f32 / options.fade_in_seconds;
        let mut playback = Playback {
            sound: sound.clone(),
            options: *options,
            controls,
            remote: Remote::default(),
            frame: (elapsed_seconds * f64::from(options.pitch) * f64::from(sound.sample_rate())) as i64,
            fraction: 0,
            fade_in: if options.fade_in_seconds > 0.0 { fade_in.min(1.0) } else { 1.0 },
            fade_out: 1.0,
            level: 0.0,
        };
        playback.remote.set_volume(options.volume);
        if !joins_late {
            playback.level = playback.wanted_level();
        }
        playback
    }

    fn wanted_level(&self) -> f32 {
        let read = |bits: &AtomicU32| f32::from_bits(bits.load(Ordering::Relaxed));
        read(&self.remote.0.volume) * read(&self.controls.levels[self.options.bus as usize])
    }

    fn gain(&self) -> f32 {
        self.level * self.fade_in * self.fade_out
    }

    /// Adds the source frames from `first` on into `window`.
    fn gather<const CHANNELS: usize>(&self, samples: &Samples, first: i64, window: &mut [[f32; CHANNELS]]) {
        let source = samples.data.as_chunks::<CHANNELS>().0;
        let end = first + window.len() as i64;
        let period = self.sound.loop_frames() as i64;
        let passes = if self.options.looped { (first / period - MOST_OVERLAPS).max(0)..=end / period } else { 0..=0 };
        for start in passes.map(|pass| pass * period) {
            let (from, to) = (first.max(start), end.min(start + source.len() as i64));
            if from < to {
                let heard = source[(from - start) as usize..(to - start) as usize].as_flattened();
                let sums = window[(from - first) as usize..].as_flattened_mut();
                sums.iter_mut().zip(heard).for_each(|(sum, &sample)| *sum += f32::from(sample));
            }
        }
    }

    /// Writes the next frames at full level, moving `step` through the source for each.
    fn resample<const CHANNELS: usize>(&self, samples: &Samples, step: u64, out: &mut [Frame]) -> (i64, u64) {
        let (mut frame, mut fraction) = (self.frame, self.fraction);
        let most_frames = ((WINDOW_FRAMES as u64 - 5) * ONE_FRAME / step) as usize;
        for out in out.chunks_mut(most_frames) {
            let end = fraction + step * out.len() as u64;
            let mut window = [[0.0; CHANNELS]; WINDOW_FRAMES];
            self.gather(samples, frame - 1, &mut window[..(end >> FRACTION_BITS) as usize + 4]);
            if step == ONE_FRAME {
                for (out, source) in out.iter_mut().zip(&window[1..]) {
                    *out = Frame { left: source[0], right: source[CHANNELS - 1] };
                }
            } else {
                for out in out {
                    let near = &window[(fraction >> FRACTION_BITS) as usize..][..4];
                    let between = (fraction as u32 >> 8) as f32 / (1 << 24) as f32;
                    let at = |side: usize| cubic([near[0][side], near[1][side], near[2][side], near[3][side]], between);
                    *out = Frame { left: at(0), right: at(CHANNELS - 1) };
                    fraction += step;
                }
            }
            frame += (end >> FRACTION_BITS) as i64;
            fraction = end % ONE_FRAME;
        }
        (frame, fraction)
    }
}

/// The Catmull-Rom curve, a share `between` of the way from the second point to the third.
#[inline(always)]
fn cubic([a, b, c, d]: [f32; 4], between: f32) -> f32 {
    b + 0.5 * between * (c - a + between * (2.0 * a - 5.0 * b + 4.0 * c - d + between * (3.0 * (b - c) + d - a)))
}

impl kira::sound::Sound for Playback {
    fn process(&mut self, out: &mut [Frame], frame_seconds: f64, _info: &Info) {
        let block_seconds = frame_seconds as f32 * out.len() as f32;
        let paused = self.controls.paused.load(Ordering::Relaxed);
        let first_gain = self.gain();
        let fade_rate = self.remote.fade_rate();
        let waiting = self.sound.rendered().is_none() || (paused && self.level == 0.0);
        // A quick stop takes effect even in a pause, or the voice would be heard for a moment after it.
        if !waiting || fade_rate >= SHORTEST_FADE_SECONDS.recip() {
            self.fade_out = (self.fade_out - fade_rate * block_seconds).max(0.0);
        }
        let goal = if paused { 0.0 } else { self.wanted_level() };
        let most_change = self.level.max(1.0) * block_seconds / SHORTEST_FADE_SECONDS;
        self.level += (goal - self.level).clamp(-most_change, most_change);
        let mut ended = self.fade_out == 0.0;

        if let Some(samples) = self.sound.rendered().filter(|_| !waiting) {
            self.fade_in = (self.fade_in + block_seconds / self.options.fade_in_seconds.max(1e-6)).min(1.0);
            let speed = f64::from(self.sound.sample_rate()) * frame_seconds * f64::from(self.options.pitch);
            let step = (speed.clamp(1e-4, WINDOW_FRAMES as f64 / 2.0) * ONE_FRAME as f64).round() as u64;
            (self.frame, self.fraction) = match self.sound.channels() {
                1 => self.resample::<1>(samples, step, out),
                _ => self.resample::<2>(samples, step, out),
            };
            let [left, right] = pan_gains(self.options.pan).map(|side| side * samples.scale);
            let change = (self.gain() - first_gain) / out.len() as f32;
            for (frame, index) in out.iter_mut().zip(1_i32..) {
                let gain = first_gain + change * index as f32;
                *frame = Frame { left: frame.left * left * gain, right: frame.right * right * gain };
            }
            if !self.options.looped {
                self.remote.0.past_length.store(self.frame >= self.sound.frames() as i64, Ordering::Relaxed);
                ended |= self.frame as usize > samples.data.len() / self.sound.channels();
            }
        } else {
            out.fill(Frame::ZERO);
        }
        self.remote.0.ended.store(ended, Ordering::Relaxed);
    }

    fn finished(&self) -> bool {
        self.remote.has_ended()
    }
}

impl SoundData for Playback {
    type Error = Infallible;
    type Handle = Remote;

    fn into_sound(self) -> Result<(Box<dyn kira::sound::Sound>, Remote), Infallible> {
        let remote = self.remote.clone();
        Ok((Box::new(self), remote))
    }
}
