//! What a game tells a mixer.

use super::Sound;

/// A group of voices with one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    Master,
    Music,
    Effects,
}

impl Bus {
    /// Each bus, by the name that scripts use.
    pub const NAMED: [(&str, Bus); 3] = [("master", Bus::Master), ("music", Bus::Music), ("effects", Bus::Effects)];
}

/// Names one playing of a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VoiceId(pub(super) u64);

/// How to play a sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayOptions {
    pub volume: f32,
    /// Speed: 2 is an octave up.
    pub pitch: f32,
    /// From -1, left, to 1.
    pub pan: f32,
    pub looped: bool,
    /// Where a loop goes back to, and from where, in seconds of the sound. By default, at the sound's own marks.
    pub loop_from: Option<f64>,
    pub loop_to: Option<f64>,
    pub bus: Bus,
    pub fade_in_seconds: f32,
}

impl Default for PlayOptions {
    fn default() -> Self {
        PlayOptions {
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            looped: false,
            loop_from: None,
            loop_to: None,
            bus: Bus::Effects,
            fade_in_seconds: 0.0,
        }
    }
}

/// New values for a voice that is playing. `None` leaves one as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Change {
    pub volume: Option<f32>,
    pub pitch: Option<f32>,
    pub pan: Option<f32>,
    /// How long it takes to get there.
    pub fade_seconds: f32,
}

/// A voice to start.
#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    pub id: VoiceId,
    pub sound: Sound,
    pub options: PlayOptions,
    /// How long ago it began, if a mixer is joining late.
    pub elapsed_seconds: f64,
}

impl Play {
    /// Moves on by `seconds`, and then changes pitch. The times become what they would be had it always had the new
    /// pitch, so that they still give its place in the sound.
    pub(crate) fn change_pitch_after(&mut self, seconds: f64, pitch: f32) {
        let stretch = f64::from(self.options.pitch) / f64::from(pitch);
        self.elapsed_seconds = (self.elapsed_seconds + seconds) * stretch;
        self.options.fade_in_seconds *= stretch as f32;
        self.options.pitch = pitch;
    }
}

/// Something for a mixer to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// A hint that the sound may be played soon.
    Prepare(Sound),
    Play(Play),
    Stop {
        id: VoiceId,
        fade_seconds: f32,
    },
    /// A new `volume` option for a voice that is playing.
    VoiceVolume {
        id: VoiceId,
        volume: f32,
    },
    /// A new `pitch` and `pan` for a voice that is playing.
    VoiceTone {
        id: VoiceId,
        pitch: f32,
        pan: f32,
    },
    Volume {
        bus: Bus,
        level: f32,
    },
}
