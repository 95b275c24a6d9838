//! Songs: tracks of notes, each played by a synth. Music repeats itself, so each different note is rendered once.

mod instruments;
mod notes;

use self::instruments::{DRUMS, INSTRUMENTS};
use self::notes::{Hit, MOST_NOTES, Pattern, Tone};
use super::fields::Field;
use super::synth::effects::{Echo, Reverb};
use super::synth::{Note, Synth, loudness};
use super::{LOUDEST, RATE, Samples, frames_in, pan_gains};
use crate::machine::value::Value;

const MOST_TRACKS: usize = 16;
const LONGEST_SECONDS: f64 = 600.0;
/// How long the last notes may ring on.
const LONGEST_TAIL_SECONDS: f32 = 10.0;
/// Bounds the time that rendering takes: the lengths of all layers of all notes, added up.
const MOST_LAYER_SECONDS: f64 = 50_000.0;
/// The length of the note by which an instrument's loudness is judged.
const TRIAL_SECONDS: f32 = 0.6;
/// Sums of thirds of a step do not come out exact.
const ROUNDING_STEPS: f64 = 1e-6;

/// A checked description of a song.
pub struct Song {
    tracks: Vec<Track>,
    step_seconds: f64,
    length_steps: f64,
    intro_steps: f64,
    swing: f64,
    tail_seconds: f32,
    volume: f32,
    reverb: Reverb,
}

struct Track {
    pattern: Pattern,
    instrument: Synth,
    volume: f32,
    pan: f32,
    transpose: f32,
    gate: f64,
    start_steps: f64,
    echo: Option<Echo>,
}

/// A hit in the time of the song.
struct Placed {
    tone: Tone,
    held_frames: usize,
    start_frame: usize,
    volume: f32,
}

impl Song {
    pub fn parse(table: &Field) -> Result<Song, String> {
        table.allow(&[&["name", "tempo", "steps", "swing", "intro", "tracks", "volume", "reverb"]])?;
        let tracks = table.require("tracks", |tracks| tracks.list(MOST_TRACKS, Track::parse))?;
        let beats_a_minute = table.number_or("tempo", 10.0..=1000.0, 120.0)?;
        let steps_in_a_beat = table.number_or("steps", 0.125..=48.0, 2.0)?;
        let mut song = Song {
            step_seconds: 60.0 / f64::from(beats_a_minute) / f64::from(steps_in_a_beat),
            length_steps: tracks.iter().map(|track| track.start_steps + track.pattern.length_steps).fold(0.0, f64::max),
            tracks,
            intro_steps: table.number_or("intro", 0.0..=100_000.0, 0.0)?.into(),
            swing: table.number_or("swing", 0.0..=0.5, 0.0)?.into(),
            tail_seconds: 0.0,
            volume: table.number_or("volume", 0.0..=LOUDEST, 1.0)?,
            reverb: Reverb(table.number_or("reverb", 0.0..=1.0, 0.15)?),
        };
        song.check_size()?;
        if song.intro_steps > 0.0 && song.intro_frames() >= song.frames() {
            let (intro, length) = (song.intro_steps, song.length_steps);
            return Err(format!("an intro of {intro} steps leaves nothing to loop in a song of {length}"));
        }
        let tails = song.tracks.iter().map(|track| track.ring_seconds());
        song.tail_seconds = tails.fold(0.0, f32::max).min(LONGEST_TAIL_SECONDS) + song.reverb.tail_seconds();
        Ok(song)
    }

    /// The length of the music itself.
    pub fn frames(&self) -> usize {
        frames_in(self.length_steps * self.step_seconds).max(1)
    }

    /// How much of the start a loop plays only once.
    pub fn intro_frames(&self) -> usize {
        frames_in(self.seconds_at(self.intro_steps))
    }

    /// The length with the last notes ringing on.
    pub fn total_frames(&self) -> usize {
        self.frames() + frames_in(self.tail_seconds)
    }

    /// About how much memory the description takes.
    pub fn bytes(&self) -> usize {
        self.tracks.iter().map(|track| track.instrument.bytes() + size_of_val(&track.pattern.hits[..])).sum()
    }

    pub fn render(&self) -> Samples {
        let mut frames = vec![[0.0; 2]; self.total_frames()];
        self.tracks.iter().for_each(|track| self.add_track(track, &mut frames));
        let signal = frames.as_flattened_mut();
        self.reverb.apply(signal, 2);
        Samples::quantise(signal, loudness::MUSIC.gain(signal, 2) * self.volume)
    }

    fn check_size(&self) -> Result<(), String> {
        let seconds = self.length_steps * self.step_seconds;
        if seconds > LONGEST_SECONDS {
            return Err(format!("the song lasts {seconds:.0} s, and the limit is {LONGEST_SECONDS} s"));
        }
        let (mut notes, mut layer_seconds) = (0.0, 0.0);
        for track in &self.tracks {
            // An instrument's repeats follow the length of its note, so they can make one outlast any song.
            let longest_steps = track.pattern.hits.iter().map(|hit| hit.length_steps).fold(0.0, f64::max);
            let longest = track.note(0, TRIAL_SECONDS.max((longest_steps * track.gate * self.step_seconds) as f32));
            let seconds = track.instrument.extent(Some(longest)).held_seconds;
            if f64::from(seconds) > LONGEST_SECONDS {
                return Err(format!("a note lasts {seconds:.0} s, and the limit is {LONGEST_SECONDS} s"));
            }
            let passes = self.passes(track) as f64;
            let hits = passes * track.pattern.hits.len() as f64;
            let held_steps = passes * track.pattern.hits.iter().map(|hit| hit.length_steps).sum::<f64>();
            let mean_seconds = (held_steps * track.gate * self.step_seconds / hits.max(1.0)) as f32;
            let mean = track.instrument.extent(Some(Note { number: 0.0, held_seconds: mean_seconds }));
            notes += hits;
            layer_seconds += hits * f64::from(mean.layer_seconds.max(mean.total_seconds));
        }
        if notes > MOST_NOTES as f64 {
            return Err(format!("the song has {notes} notes, and the limit is {MOST_NOTES}"));
        }
        if layer_seconds > MOST_LAYER_SECONDS {
            let limit = MOST_LAYER_SECONDS;
            return Err(format!("the notes' layers add up to {layer_seconds:.0} s, and the limit is {limit} s"));
        }
        Ok(())
    }

    /// How many times a track's pattern starts.
    fn passes(&self, track: &Track) -> usize {
        ((self.length_steps - track.start_steps - ROUNDING_STEPS) / track.pattern.length_steps).ceil() as usize
    }

    /// The time of a place in the song. Swing stretches the first step of each pair, and squeezes the second.
    fn seconds_at(&self, steps: f64) -> f64 {
        (steps + self.swing * (1.0 - (steps % 2.0 - 1.0).abs())) * self.step_seconds
    }

    fn place(&self, track: &Track) -> Vec<Placed> {
        let mut placed = Vec::new();
        let passes = if track.pattern.hits.is_empty() { 0 } else { self.passes(track) };
        for pass in 0..passes {
            for &Hit { tone, start_steps, length_steps, volume } in &track.pattern.hits {
                let start = track.start_steps + pass as f64 * track.pattern.length_steps + start_steps;
                if start < self.length_steps - ROUNDING_STEPS {
                    let end = (start + length_steps).min(self.length_steps);
                    let held_seconds = (self.seconds_at(end) - self.seconds_at(start)) * track.gate;
                    let held_frames = if matches!(tone, Tone::Note(_)) { frames_in(held_seconds) } else { 0 };
                    placed.push(Placed { tone, held_frames, start_frame: frames_in(self.seconds_at(start)), volume });
                }
            }
        }
        placed
    }

    fn add_track(&self, track: &Track, frames: &mut [[f32; 2]]) {
        let mut placed = self.place(track);
        placed.sort_by_key(|hit| (hit.tone, hit.held_frames));
        let instrument_gain = track.instrument_gain(&placed);
        let sides = pan_gains(track.pan);
        for alike in placed.chunk_by(|a, b| (a.tone, a.held_frames) == (b.tone, b.held_frames)) {
            let (signal, gain) = match alike[0].tone {
                Tone::Note(number) => {
                    let note = track.note(number, alike[0].held_frames as f32 / RATE);
                    (track.instrument.signal(Some(note)), instrument_gain)
                }
                Tone::Drum(index) => {
                    let drum = Synth { echo: track.echo, ..DRUMS[usize::from(index)].1() };
                    let signal = drum.signal(None);
                    let gain = loudness::EFFECT.gain(&signal, 1) * drum.volume;
                    (signal, gain)
                }
            };
            for hit in alike {
                let [left, right] = sides.map(|side| side * gain * track.volume * hit.volume);
                for (frame, sample) in frames.iter_mut().skip(hit.start_frame).zip(&signal) {
                    *frame = [frame[0] + sample * left, frame[1] + sample * right];
                }
            }
        }
    }
}

impl Track {
    fn parse(table: &Field) -> Result<Track, String> {
        let read_notes = |text: &Field| notes::parse(text.text()?).map_err(|why| format!("{}: {why}", text.path()));
        let pattern = if let Value::Str(_) = table.value {
            read_notes(table)?
        } else {
            table.allow(&[&["notes", "instrument", "volume", "pan", "transpose", "gate", "start", "echo"]])?;
            table.require("notes", read_notes)?
        };
        let instrument = table.read("instrument", |field| match field.value {
            Value::Table(_) => Synth::parse(field),
            _ => field.choice(INSTRUMENTS).map(|make| make()),
        })?;
        let instrument = instrument.unwrap_or_else(INSTRUMENTS[0].1);
        let echo = table.read("echo", Echo::parse)?;
        Ok(Track {
            pattern,
            instrument: Synth { echo: echo.or(instrument.echo), ..instrument },
            volume: table.number_or("volume", 0.0..=LOUDEST, 1.0)?,
            pan: table.number_or("pan", -1.0..=1.0, 0.0)?,
            transpose: table.number_or("transpose", -120.0..=120.0, 0.0)?,
            gate: table.number_or("gate", 0.01..=4.0, 0.9)?.into(),
            start_steps: table.number_or("start", 0.0..=100_000.0, 0.0)?.into(),
            echo,
        })
    }

    fn note(&self, number: u8, held_seconds: f32) -> Note {
        Note { number: f32::from(number) + self.transpose, held_seconds }
    }

    /// How long the track may sound after its last note is let go.
    fn ring_seconds(&self) -> f32 {
        const LONGEST_DRUM_SECONDS: f32 = 1.6;
        let drum = LONGEST_DRUM_SECONDS + self.echo.map_or(0.0, Echo::tail_seconds);
        self.instrument.extent(Some(self.note(0, 0.0))).total_seconds.max(drum)
    }

    /// What brings the middle one of the track's notes, which are sorted, to the standard loudness.
    fn instrument_gain(&self, placed: &[Placed]) -> f32 {
        let pitched = placed.partition_point(|hit| matches!(hit.tone, Tone::Note(_)));
        let gain = match placed.get(pitched / 2) {
            Some(&Placed { tone: Tone::Note(number), .. }) if self.instrument.normalize => {
                loudness::EFFECT.gain(&self.instrument.signal(Some(self.note(number, TRIAL_SECONDS))), 1)
            }
            _ => 1.0,
        };
        gain * self.instrument.volume
    }
}
