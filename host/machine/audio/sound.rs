//! A sound: its length at once, and its samples only when something is to be heard.
//!
//! Games describe all their sounds as they load, and most runs (specs, replays, the monkey) never listen. So making a
//! sound only checks the description and books the memory.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::fields::Field;
use super::song::Song;
use super::synth::Synth;
use super::{SAMPLE_RATE, frames_in};
use crate::machine::limits::{Lease, Ledger};
use crate::machine::value::Value;

/// Something to play. Clones share it, and are equal.
#[derive(Clone)]
pub struct Sound(Arc<Shared>);

struct Shared {
    name: String,
    sample_rate: u32,
    channels: usize,
    frames: usize,
    loop_frames: usize,
    /// The frames that a loop repeats, unless a script says otherwise.
    loop_marks: Option<Range<usize>>,
    recipe: Option<Recipe>,
    description: Option<Value>,
    samples: OnceLock<Samples>,
    leases: Vec<Lease>,
}

enum Recipe {
    Synth(Synth),
    Song(Song),
    Stream(Box<dyn StreamSource>),
}

/// A long recording that is kept compressed.
pub(crate) trait StreamSource: Send + Sync {
    /// Starts a decoder for one voice.
    fn open(&self) -> Option<Box<dyn Stream>>;
}

/// Gives a recording's samples as they are needed.
pub(crate) trait Stream: Send {
    /// Some interleaved samples from `frame` on, or none past the end. It is quickest when read in order.
    fn samples_from(&mut self, frame: usize) -> &[i16];
}

/// What the samples of a recording are multiplied by.
pub(super) const RECORDING_SCALE: f32 = 1.0 / 32768.0;

/// A sound's interleaved samples, with any tail that rings on past its length.
pub struct Samples {
    /// Sixteen bits halve the memory that music takes.
    pub data: Vec<i16>,
    /// What each is multiplied by, for a signal whose full scale is 1.
    pub scale: f32,
}

impl Samples {
    /// Stores `signal` times `gain`, using all sixteen bits however loud it is.
    pub(super) fn quantise(signal: &[f32], gain: f32) -> Samples {
        let peak = signal.iter().fold(1e-6, |peak: f32, sample| peak.max(sample.abs()));
        let stretch = f32::from(i16::MAX) / peak;
        Samples { data: signal.iter().map(|sample| (sample * stretch) as i16).collect(), scale: gain / stretch }
    }

    /// The samples as a signal whose full scale is 1.
    pub fn to_signal(&self) -> Vec<f32> {
        self.data.iter().map(|&sample| f32::from(sample) * self.scale).collect()
    }
}

impl Sound {
    /// A sound from the table that `audio.synth` takes.
    pub fn synth(description: &Value, ledger: &Ledger) -> Result<Sound, String> {
        let root = Field::root(description);
        let synth = Synth::parse(&root)?;
        let extent = synth.extent(None);
        let frames = frames_in(extent.released_seconds);
        Ok(Sound(Arc::new(Shared {
            name: name_in(&root, "synth")?,
            sample_rate: SAMPLE_RATE,
            channels: 1,
            frames,
            loop_frames: frames_in(extent.held_seconds).max(1),
            loop_marks: None,
            leases: vec![ledger.lease(frames_in(extent.total_seconds) * size_of::<i16>() + synth.bytes())?],
            recipe: Some(Recipe::Synth(synth)),
            description: kept("synth", description),
            samples: OnceLock::new(),
        })))
    }

    /// A sound from the table that `audio.song` takes.
    pub fn song(description: &Value, ledger: &Ledger) -> Result<Sound, String> {
        let root = Field::root(description);
        let song = Song::parse(&root)?;
        Ok(Sound(Arc::new(Shared {
            name: name_in(&root, "song")?,
            sample_rate: SAMPLE_RATE,
            channels: 2,
            frames: song.frames(),
            loop_frames: song.frames(),
            loop_marks: Some(song.intro_frames()..song.frames()),
            leases: vec![ledger.lease(song.total_frames() * 2 * size_of::<i16>() + song.bytes())?],
            recipe: Some(Recipe::Song(song)),
            description: kept("song", description),
            samples: OnceLock::new(),
        })))
    }

    /// A sound from interleaved samples, which `leases` have paid for.
    pub fn recorded(name: &str, sample_rate: u32, stereo: bool, data: Vec<i16>, leases: Vec<Lease>) -> Sound {
        let channels = 1 + usize::from(stereo);
        let frames = data.len() / channels;
        Sound(Arc::new(Shared {
            name: name.into(),
            sample_rate: sample_rate.max(1),
            channels,
            frames,
            loop_frames: frames.max(1),
            loop_marks: None,
            recipe: None,
            description: None,
            samples: OnceLock::from(Samples { data, scale: RECORDING_SCALE }),
            leases,
        }))
    }

    /// A sound that `source` decodes as it plays.
    pub(crate) fn streamed(
        name: &str,
        sample_rate: u32,
        channels: usize,
        frames: usize,
        source: Box<dyn StreamSource>,
        lease: Lease,
    ) -> Sound {
        Sound(Arc::new(Shared {
            name: name.into(),
            sample_rate,
            channels,
            frames,
            loop_frames: frames,
            loop_marks: None,
            recipe: Some(Recipe::Stream(source)),
            description: None,
            samples: OnceLock::new(),
            leases: vec![lease],
        }))
    }

    /// Gives a sound that has just been made the loop that its file marks.
    pub(crate) fn with_loop_marks(mut self, marks: Option<Range<usize>>) -> Sound {
        Arc::get_mut(&mut self.0).expect("a new sound has no clone").loop_marks = marks;
        self
    }

    /// The frames that a loop repeats. Each end is the one asked for in seconds, or else the sound's own mark, or else
    /// the sound's end: whichever first leaves something to play.
    pub(super) fn loop_between(&self, from: Option<f64>, to: Option<f64>) -> Range<usize> {
        let frame_at = |seconds: f64| (seconds * f64::from(self.0.sample_rate)).round() as usize;
        let (from, to, whole) = (from.map(frame_at), to.map(frame_at), 0..self.0.loop_frames);
        let last = self.0.frames.max(whole.end);
        let with_ends = |own: Range<usize>| from.unwrap_or(own.start)..to.unwrap_or(own.end).min(last);
        let mut choices = self.0.loop_marks.clone().into_iter().chain([whole.clone(), 0..last]).map(with_ends);
        choices.find(|frames| !frames.is_empty()).unwrap_or(whole)
    }

    /// Whether it came from a file, and not from a description.
    pub(super) fn is_recording(&self) -> bool {
        matches!(self.0.recipe, None | Some(Recipe::Stream(_)))
    }

    pub(super) fn open_stream(&self) -> Option<Box<dyn Stream>> {
        if let Some(Recipe::Stream(source)) = &self.0.recipe { source.open() } else { None }
    }

    /// Whether a voice of it is silent until something has called [`Sound::samples`].
    pub fn needs_rendering(&self) -> bool {
        !self.is_recording() && self.rendered().is_none()
    }

    /// What a test that hears it calls it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Frames in a second.
    pub fn sample_rate(&self) -> u32 {
        self.0.sample_rate
    }

    /// 1 or 2.
    pub fn channels(&self) -> usize {
        self.0.channels
    }

    /// The length, without the tail of an echo or a room.
    pub fn frames(&self) -> usize {
        self.0.frames
    }

    /// The frame at which a loop of the whole sound starts again, over whatever follows it.
    pub fn loop_frames(&self) -> usize {
        self.0.loop_frames
    }

    /// The length in seconds.
    pub fn duration(&self) -> f64 {
        self.0.frames as f64 / f64::from(self.0.sample_rate)
    }

    /// The samples. The first call renders them, which for a song takes longer than a frame.
    pub fn samples(&self) -> &Samples {
        self.0.samples.get_or_init(|| match &self.0.recipe {
            Some(Recipe::Synth(synth)) => synth.render(),
            Some(Recipe::Song(song)) => song.render(),
            Some(Recipe::Stream(source)) => {
                let (mut stream, mut data) = (source.open(), Vec::new());
                while let Some(more @ [_, ..]) = stream.as_mut().map(|it| it.samples_from(data.len() / self.0.channels))
                {
                    data.extend_from_slice(more);
                }
                Samples { data, scale: RECORDING_SCALE }
            }
            None => unreachable!("a sound with no recipe is made with its samples"),
        })
    }

    /// The samples if they have been rendered. Never waits.
    pub fn rendered(&self) -> Option<&Samples> {
        self.0.samples.get()
    }

    /// In a browser, what a worker needs to make the same sound with [`Sound::described`].
    pub(crate) fn description(&self) -> Option<&Value> {
        self.0.description.as_ref()
    }

    pub(crate) fn described(description: &Value, ledger: &Ledger) -> Result<Sound, String> {
        match description.get("song") {
            Some(song) => Sound::song(song, ledger),
            None => Sound::synth(description.get("synth").unwrap_or(&Value::Nil), ledger),
        }
    }

    /// Takes the samples that a worker has rendered.
    pub(crate) fn set_samples(&self, samples: Samples) {
        self.0.samples.get_or_init(|| samples);
    }

    pub(crate) fn leased_bytes(&self) -> usize {
        self.0.leases.iter().map(Lease::bytes).sum()
    }

    /// Whether anything else holds this sound.
    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

/// Only a browser renders sounds outside the game's memory.
fn kept(kind: &str, description: &Value) -> Option<Value> {
    cfg!(target_family = "wasm").then(|| Value::record([(kind, description.clone())]))
}

fn name_in(description: &Field, default: &str) -> Result<String, String> {
    const LONGEST_BYTES: usize = 256;
    let read = |field: &Field| match field.text()? {
        name if name.len() <= LONGEST_BYTES => Ok(name.into()),
        _ => Err(field.expected(format_args!("at most {LONGEST_BYTES} bytes long"))),
    };
    Ok(description.read("name", read)?.unwrap_or_else(|| default.into()))
}

impl PartialEq for Sound {
    fn eq(&self, other: &Sound) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Sound({:?}, {:.3} s)", self.name(), self.duration())
    }
}
