//! One voice on the audio thread. This is a hot path: 64 of these run for every block.
//!
//! Each block first gathers the frames that it needs into a small buffer, which leaves the resampling loop with no ends
//! or seams to check for.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use kira::Frame;
use kira::info::Info;
use kira::sound::SoundData;

use super::source::Source;
use crate::machine::TICK_RATE;
use crate::machine::audio::{Play, PlayOptions, pan_gains};

/// The quickest change of level, which is too slow to click.
const SHORTEST_FADE_SECONDS: f32 = 0.008;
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
    /// The bits of its own `f32` volume, pitch and pan.
    volume: AtomicU32,
    pitch: AtomicU32,
    pan: AtomicU32,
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

    pub fn set_tone(&self, pitch: f32, pan: f32) {
        self.0.pitch.store(pitch.to_bits(), Ordering::Relaxed);
        self.0.pan.store(pan.to_bits(), Ordering::Relaxed);
    }

    pub fn is_dying_away(&self) -> bool {
        self.0.past_length.load(Ordering::Relaxed) || self.fade_rate() > 0.0
    }

    pub fn has_ended(&self) -> bool {
        self.0.ended.load(Ordering::Relaxed)
    }

    fn fade_rate(&self) -> f32 {
        read(&self.0.fade_rate)
    }
}

fn read(bits: &AtomicU32) -> f32 {
    f32::from_bits(bits.load(Ordering::Relaxed))
}

/// A value that takes a tick to reach each new goal, so that one which is set every tick moves in a smooth line.
#[derive(Clone, Copy)]
struct Glide {
    value: f32,
    goal: f32,
    speed: f32,
}

impl Glide {
    fn follow(&mut self, goal: f32, seconds: f32) {
        if goal != self.goal {
            (self.goal, self.speed) = (goal, (goal - self.value).abs() * TICK_RATE as f32);
        }
        let (left, step) = (goal - self.value, self.speed * seconds);
        self.value = if left.abs() <= step { goal } else { self.value + step.copysign(left) };
    }
}

pub struct Playback {
    source: Source,
    options: PlayOptions,
    controls: Arc<Controls>,
    remote: Remote,
    frame: i64,
    fraction: u64,
    fade_in: f32,
    fade_out: f32,
    /// Its bus's level, or 0 in a pause, followed without jumps.
    level: f32,
    /// Its volume, its pitch, and its pan as left and right gains. They start at whatever is set before it is heard.
    glides: Option<[Glide; 4]>,
}

impl Playback {
    pub fn new(play: &Play, controls: Arc<Controls>) -> Playback {
        let Play { sound, options, elapsed_seconds, .. } = play;
        let joins_late = *elapsed_seconds > 0.0;
        let fade_in = *elapsed_seconds as f32 / options.fade_in_seconds;
        let remote = Remote::default();
        remote.set_volume(options.volume);
        remote.set_tone(options.pitch, options.pan);
        Playback {
            source: Source::new(sound, options),
            options: *options,
            remote,
            frame: (elapsed_seconds * f64::from(options.pitch) * f64::from(sound.sample_rate())) as i64,
            fraction: 0,
            fade_in: if options.fade_in_seconds > 0.0 { fade_in.min(1.0) } else { 1.0 },
            fade_out: 1.0,
            level: if joins_late { 0.0 } else { read(&controls.levels[options.bus as usize]) },
            glides: None,
            controls,
        }
    }

    /// Follows the remote for `seconds`, and returns the pitch and the left and right gains.
    fn glide(&mut self, seconds: f32) -> (f32, [f32; 2]) {
        let [left, right] = pan_gains(read(&self.remote.0.pan));
        let goals = [read(&self.remote.0.volume), read(&self.remote.0.pitch), left, right];
        let glides = self.glides.get_or_insert(goals.map(|goal| Glide { value: goal, goal, speed: 0.0 }));
        glides.iter_mut().zip(goals).for_each(|(glide, goal)| glide.follow(goal, seconds));
        let [volume, pitch, left, right] = glides.map(|glide| glide.value);
        (pitch, [left, right].map(|side| side * volume * self.level * self.fade_in * self.fade_out))
    }

    /// Writes the next frames at full level, moving `step` through the source for each.
    fn resample<const CHANNELS: usize>(&mut self, step: u64, out: &mut [Frame]) {
        let (mut frame, mut fraction) = (self.frame, self.fraction);
        let most_frames = ((WINDOW_FRAMES as u64 - 5) * ONE_FRAME / step) as usize;
        for out in out.chunks_mut(most_frames) {
            let end = fraction + step * out.len() as u64;
            let mut window = [[0.0; CHANNELS]; WINDOW_FRAMES];
            self.source.gather(frame - 1, &mut window[..(end >> FRACTION_BITS) as usize + 4]);
            if step == ONE_FRAME && fraction == 0 {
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
        (self.frame, self.fraction) = (frame, fraction);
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
        let (_, first_gains) = self.glide(0.0);
        let fade_rate = self.remote.fade_rate();
        let extent = self.source.extent().filter(|_| !paused || self.level > 0.0);
        // A quick stop takes effect even in a pause, or the voice would be heard for a moment after it.
        if extent.is_some() || fade_rate >= SHORTEST_FADE_SECONDS.recip() {
            self.fade_out = (self.fade_out - fade_rate * block_seconds).max(0.0);
        }
        let goal = if paused { 0.0 } else { read(&self.controls.levels[self.options.bus as usize]) };
        let most_change = self.level.max(1.0) * block_seconds / SHORTEST_FADE_SECONDS;
        self.level += (goal - self.level).clamp(-most_change, most_change);
        let mut ended = self.fade_out == 0.0;

        if let Some((frames, scale)) = extent {
            self.fade_in = (self.fade_in + block_seconds / self.options.fade_in_seconds.max(1e-6)).min(1.0);
            let (pitch, last_gains) = self.glide(block_seconds);
            let speed = f64::from(self.source.sound().sample_rate()) * frame_seconds * f64::from(pitch);
            let step = (speed.clamp(1e-4, WINDOW_FRAMES as f64 / 2.0) * ONE_FRAME as f64).round() as u64;
            match self.source.sound().channels() {
                1 => self.resample::<1>(step, out),
                _ => self.resample::<2>(step, out),
            }
            let [left, right] = first_gains.map(|gain| gain * scale);
            let change = [0, 1].map(|side| (last_gains[side] - first_gains[side]) * scale / out.len() as f32);
            for (frame, index) in out.iter_mut().zip(1_i32..) {
                frame.left *= left + change[0] * index as f32;
                frame.right *= right + change[1] * index as f32;
            }
            if !self.options.looped {
                self.remote.0.past_length.store(self.frame >= self.source.sound().frames() as i64, Ordering::Relaxed);
                ended |= self.frame as usize > frames;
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
