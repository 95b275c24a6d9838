//! The frames that one voice plays, with its loop unrolled.
//!
//! A loop is the sum of its passes. If it ends where the sound does, what rings on past that end is heard over the
//! start of the next pass. If it ends sooner, the last moments before its end cross-fade into those before its start,
//! so that the seam never clicks, wherever it was put.

use std::ops::Range;

use crate::machine::audio::sound::RECORDING_SCALE;
use crate::machine::audio::{PlayOptions, Sound, Stream};

/// Earlier passes of a loop that may still be heard.
const MOST_OVERLAPS: i64 = 8;
/// A seam takes 4 ms.
const SEAMS_IN_A_SECOND: u32 = 250;

pub struct Source {
    sound: Sound,
    stream: Option<Box<dyn Stream>>,
    looping: Option<Loop>,
}

/// In frames of the sound.
#[derive(Clone, Copy)]
struct Loop {
    from: i64,
    to: i64,
    seam: i64,
    rings_on: bool,
}

impl Source {
    pub fn new(sound: &Sound, options: &PlayOptions) -> Source {
        let looping = options.looped.then(|| {
            let frames = sound.loop_between(options.loop_from, options.loop_to);
            let rings_on = !sound.is_recording() && frames.end >= sound.loop_frames();
            // A recording may be cut to loop exactly from its first frame, and then there is nothing to fade from.
            let room = if sound.is_recording() { frames.start } else { usize::MAX };
            let seam = ((sound.sample_rate() / SEAMS_IN_A_SECOND) as usize).min(frames.len() / 8).min(room);
            Loop { from: frames.start as i64, to: frames.end as i64, seam: seam as i64, rings_on }
        });
        Source { sound: sound.clone(), stream: sound.open_stream(), looping }
    }

    pub fn sound(&self) -> &Sound {
        &self.sound
    }

    /// The sound's frames, tail included, and what its samples are multiplied by. Nothing while it is not rendered.
    pub fn extent(&self) -> Option<(usize, f32)> {
        match self.sound.rendered() {
            Some(samples) => Some((samples.data.len() / self.sound.channels(), samples.scale)),
            None => self.sound.is_recording().then_some((self.sound.frames(), RECORDING_SCALE)),
        }
    }

    /// Adds the frames from `first` on into `window`.
    pub fn gather<const CHANNELS: usize>(&mut self, first: i64, window: &mut [[f32; CHANNELS]]) {
        let Some(Loop { from, to, seam, rings_on }) = self.looping else {
            return self.add(first, window, 0..i64::MAX, |_| 1.0);
        };
        let (period, end) = (to - from, first + window.len() as i64);
        let earliest = (first - from) / period - if rings_on { MOST_OVERLAPS } else { 0 };
        let rising = |frame: i64, until: i64| 1.0 - (until - frame) as f32 / (seam + 1) as f32;
        for pass in earliest.max(0)..=((end - from + seam) / period).max(0) {
            let (first, start) = (first - pass * period, if pass == 0 { 0 } else { from });
            if pass > 0 {
                self.add(first, window, from - seam..from, |frame| rising(frame, from));
            }
            self.add(first, window, start..if rings_on { i64::MAX } else { to - seam }, |_| 1.0);
            if !rings_on {
                self.add(first, window, to - seam..to, |frame| 1.0 - rising(frame, to));
            }
        }
    }

    /// Adds those of the sound's `frames` that fall in a `window` that begins at its frame `first`.
    #[inline]
    fn add<const CHANNELS: usize>(
        &mut self,
        first: i64,
        window: &mut [[f32; CHANNELS]],
        frames: Range<i64>,
        gain_at: impl Fn(i64) -> f32,
    ) {
        let (mut frame, end) = (frames.start.max(first).max(0), frames.end.min(first + window.len() as i64));
        while frame < end {
            let samples = match (&mut self.stream, self.sound.rendered()) {
                (Some(stream), _) => stream.samples_from(frame as usize),
                (None, samples) => samples.and_then(|it| it.data.get(frame as usize * CHANNELS..)).unwrap_or_default(),
            };
            if samples.len() < CHANNELS {
                return;
            }
            let sums = &mut window[(frame - first) as usize..(end - first) as usize];
            for (sums, samples) in sums.iter_mut().zip(samples.as_chunks::<CHANNELS>().0) {
                let gain = gain_at(frame);
                sums.iter_mut().zip(samples).for_each(|(sum, &sample)| *sum += f32::from(sample) * gain);
                frame += 1;
            }
        }
    }
}
