//! Turns commands into samples. kira carries voices to the audio thread and back, so that nothing is allocated, freed
//! or locked there; each voice is a [`Playback`], and their sum goes through a [`Limiter`].

mod limiter;
mod playback;
mod source;

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use kira::backend::{Backend, Renderer};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Capacities};

use self::limiter::Limiter;
use self::playback::{Controls, Playback, Remote};
use super::{Bus, Command, SAMPLE_RATE, VoiceId};
use crate::machine::TICK_RATE;
use crate::machine::limits::VOICES;

/// The most frames that kira asks a voice for at once.
const BLOCK_FRAMES: usize = 128;
/// A game's voices, and as many again that only ring on as echoes. Past this the oldest echo is cut.
const MOST_RINGING: usize = 2 * VOICES;

/// The end of a mixer that takes commands. A voice is silent until something has rendered its sound.
pub struct Mixer {
    manager: AudioManager<Unattached>,
    controls: Arc<Controls>,
    voices: Vec<(VoiceId, Remote)>,
    game_levels: [f32; 3],
    player_levels: [f32; 3],
}

/// The end of a mixer that gives samples, safe to call from an audio callback.
pub struct Output(Renderer);

impl Mixer {
    /// Both ends of a silent mixer.
    pub fn new(sample_rate: u32) -> (Mixer, Output) {
        let main_track = MainTrackBuilder::new().sound_capacity(4 * MOST_RINGING);
        let Ok(mut manager) = AudioManager::<Unattached>::new(AudioManagerSettings {
            capacities: Capacities { sub_track_capacity: 1, send_track_capacity: 1, ..Capacities::default() },
            main_track_builder: main_track.with_built_effect(Box::new(Limiter::new(sample_rate))),
            internal_buffer_size: BLOCK_FRAMES,
            backend_settings: sample_rate,
        });
        let output = Output(manager.backend_mut().0.take().expect("kira starts its backend as it is made"));
        let (controls, voices) = Default::default();
        let mixer = Mixer { manager, controls, voices, game_levels: [1.0; 3], player_levels: [1.0; 3] };
        mixer.publish_levels();
        (mixer, output)
    }

    /// Carries out one tick's commands.
    pub fn apply(&mut self, commands: &[Command]) {
        // Levels go first, so that a voice never starts at one that the same tick changed.
        for command in commands {
            if let Command::Volume { bus, level } = command {
                self.game_levels[*bus as usize] = *level;
                self.publish_levels();
            }
        }
        self.voices.retain(|(_, remote)| !remote.has_ended());
        for command in commands {
            match command {
                Command::Play(play) => {
                    self.make_room();
                    // Full only if the device has stopped asking for samples.
                    if let Ok(remote) = self.manager.play(Playback::new(play, self.controls.clone())) {
                        self.voices.push((play.id, remote));
                    }
                }
                Command::Stop { id, fade_seconds } => {
                    let voices = self.voices.iter().filter(|(voice, _)| voice == id);
                    voices.for_each(|(_, remote)| remote.stop(*fade_seconds));
                }
                Command::VoiceVolume { id, volume } => {
                    let voices = self.voices.iter().filter(|(voice, _)| voice == id);
                    voices.for_each(|(_, remote)| remote.set_volume(*volume));
                }
                Command::VoiceTone { id, pitch, pan } => {
                    let voices = self.voices.iter().filter(|(voice, _)| voice == id);
                    voices.for_each(|(_, remote)| remote.set_tone(*pitch, *pan));
                }
                Command::Prepare(_) | Command::Volume { .. } => {}
            }
        }
    }

    /// Stops every voice and forgets the game's levels, for a game that starts again.
    pub fn reset(&mut self) {
        self.voices.drain(..).for_each(|(_, remote)| remote.stop(0.0));
        self.game_levels = [1.0; 3];
        self.publish_levels();
    }

    /// Holds every voice where it is, or lets them go on.
    pub fn set_paused(&mut self, paused: bool) {
        self.controls.paused.store(paused, Ordering::Relaxed);
    }

    /// Sets the player's own levels, which multiply the game's.
    pub fn set_volumes(&mut self, music: f32, effects: f32) {
        self.player_levels = [effects, music, effects];
        self.publish_levels();
    }

    fn make_room(&mut self) {
        if self.voices.len() >= MOST_RINGING
            && let Some(index) = self.voices.iter().position(|(_, remote)| remote.is_dying_away())
        {
            self.voices.remove(index).1.stop(0.0);
        }
    }

    fn publish_levels(&self) {
        for (_, bus) in Bus::NAMED {
            let own = if bus == Bus::Master { 1.0 } else { self.game_levels[bus as usize] };
            let level = own * self.game_levels[Bus::Master as usize] * self.player_levels[bus as usize];
            self.controls.levels[bus as usize].store(level.to_bits(), Ordering::Relaxed);
        }
    }
}

impl Output {
    /// Fills `out` with the next interleaved frames. Channels past the second are silent.
    pub fn render(&mut self, out: &mut [f32], channels: u16) {
        self.0.on_start_processing();
        self.0.process(out, channels);
    }
}

/// Mixes a run in step with its ticks instead of a device, in stereo at [`SAMPLE_RATE`].
pub struct Recorder {
    mixer: Mixer,
    output: Output,
    samples: Vec<f32>,
}

impl Default for Recorder {
    fn default() -> Self {
        Recorder::new()
    }
}

impl Recorder {
    /// A recorder of silence so far.
    pub fn new() -> Recorder {
        let (mixer, output) = Mixer::new(SAMPLE_RATE);
        Recorder { mixer, output, samples: vec![0.0; 2 * SAMPLE_RATE as usize / TICK_RATE as usize] }
    }

    /// Carries out a tick's commands, waiting for any sound to render, and gives that tick's interleaved samples.
    pub fn tick(&mut self, commands: &[Command]) -> &[f32] {
        for command in commands {
            if let Command::Play(play) = command
                && play.sound.needs_rendering()
            {
                play.sound.samples();
            }
        }
        self.mixer.apply(commands);
        self.output.render(&mut self.samples, 2);
        &self.samples
    }

    /// As [`Mixer::reset`].
    pub fn reset(&mut self) {
        self.mixer.reset();
    }
}

/// A kira backend that only hands over its renderer.
struct Unattached(Option<Renderer>);

impl Backend for Unattached {
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _block_frames: usize) -> Result<(Self, u32), Infallible> {
        Ok((Unattached(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
