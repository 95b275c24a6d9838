//! What a script sees of sound: which voices play, counted in ticks, and the commands that a mixer is owed.

use super::Sound;
use crate::machine::TICK_RATE;
use crate::machine::limits::VOICES;

/// Names kept for [`Audio::take_started`], so that a script that plays in a loop cannot fill the memory.
const MOST_STARTED: usize = 10_000;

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
pub struct VoiceId(u64);

/// How to play a sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayOptions {
    pub volume: f32,
    /// Speed: 2 is an octave up.
    pub pitch: f32,
    /// From -1, left, to 1.
    pub pan: f32,
    pub looped: bool,
    pub bus: Bus,
    pub fade_in_seconds: f32,
}

impl Default for PlayOptions {
    fn default() -> Self {
        PlayOptions { volume: 1.0, pitch: 1.0, pan: 0.0, looped: false, bus: Bus::Effects, fade_in_seconds: 0.0 }
    }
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
    Volume {
        bus: Bus,
        level: f32,
    },
}

#[derive(Clone, Debug)]
struct Voice {
    play: Play,
    start_tick: u64,
    end_tick: u64,
    stopping: bool,
}

/// The voices of one game.
#[derive(Clone, Debug)]
pub struct Audio {
    tick: u64,
    next_id: u64,
    /// Oldest first.
    voices: Vec<Voice>,
    music: Option<VoiceId>,
    levels: [f64; 3],
    commands: Vec<Command>,
    /// Where this tick's commands begin. They can still be taken back.
    tick_commands: usize,
    started: Vec<Sound>,
}

impl Default for Audio {
    fn default() -> Self {
        Audio::new()
    }
}

impl Audio {
    /// Silence, with every bus at 1.
    pub fn new() -> Audio {
        let (voices, commands, started) = Default::default();
        Audio { tick: 0, next_id: 0, voices, music: None, levels: [1.0; 3], commands, tick_commands: 0, started }
    }

    /// Moves on one tick.
    pub fn advance(&mut self) {
        self.tick += 1;
        self.tick_commands = self.commands.len();
        self.voices.retain(|voice| voice.end_tick > self.tick);
    }

    /// Lets a speaker render `sound` before it is needed.
    pub fn prepare(&mut self, sound: &Sound) {
        // Sounds in the queue stay on the ledger, so a script that makes them in a loop must not fill it.
        const MOST_QUEUED: usize = 512;
        if self.commands.len() < MOST_QUEUED {
            self.commands.push(Command::Prepare(sound.clone()));
        }
    }

    /// Starts a voice. If all are in use, the oldest effect gives way.
    pub fn play(&mut self, sound: &Sound, options: PlayOptions) -> VoiceId {
        if self.voices.len() >= VOICES {
            let importance = |play: &&Play| (Some(play.id) == self.music, play.options.bus == Bus::Music);
            if let Some(oldest) = self.voices.iter().map(|voice| &voice.play).min_by_key(importance) {
                self.stop(oldest.id, 0.0);
            }
        }
        let id = VoiceId(self.next_id);
        self.next_id += 1;
        let play = Play { id, sound: sound.clone(), options, elapsed_seconds: 0.0 };
        let end_tick = if options.looped { u64::MAX } else { self.after(sound.duration() / f64::from(options.pitch)) };
        self.commands.push(Command::Play(play.clone()));
        self.voices.push(Voice { play, start_tick: self.tick, end_tick, stopping: false });
        if self.started.len() < MOST_STARTED {
            self.started.push(sound.clone());
        }
        id
    }

    /// Ends a voice, now or after a fade. A second stop can only bring the end nearer.
    pub fn stop(&mut self, id: VoiceId, fade_seconds: f32) {
        let Some(index) = self.voices.iter().position(|voice| voice.play.id == id) else { return };
        let end_tick = self.after(fade_seconds.into());
        let voice = &mut self.voices[index];
        if fade_seconds <= 0.0 {
            self.voices.remove(index);
            if self.withdraw(|command| matches!(command, Command::Play(play) if play.id == id)) {
                self.withdraw(|command| matches!(command, Command::Stop { id: stopped, .. } if *stopped == id));
                return;
            }
        } else if voice.stopping && end_tick >= voice.end_tick {
            return;
        } else {
            voice.stopping = true;
            voice.end_tick = voice.end_tick.min(end_tick);
        }
        self.withdraw(|command| matches!(command, Command::Stop { id: stopped, .. } if *stopped == id));
        self.commands.push(Command::Stop { id, fade_seconds });
    }

    /// Makes `sound` the music, fading the last out as it fades in. The present music plays on, at the new volume.
    pub fn music(&mut self, sound: Option<&Sound>, options: PlayOptions) {
        let present = self.voices.iter_mut().map(|voice| &mut voice.play).find(|play| Some(play.id) == self.music);
        if let Some(present) = present {
            let (id, volume) = (present.id, options.volume);
            if sound == Some(&present.sound) && present.options.looped == options.looped {
                if std::mem::replace(&mut present.options.volume, volume) != volume {
                    self.withdraw(|command| matches!(command, Command::VoiceVolume { id: set, .. } if *set == id));
                    self.commands.push(Command::VoiceVolume { id, volume });
                }
                return;
            }
            self.withdraw(|command| matches!(command, Command::VoiceVolume { id: set, .. } if *set == id));
            self.stop(id, options.fade_in_seconds);
        }
        self.music = sound.map(|sound| self.play(sound, PlayOptions { bus: Bus::Music, ..options }));
    }

    /// Carries on with `new` in each loop that is playing `old`, which has been edited.
    pub fn replace(&mut self, old: &Sound, new: &Sound) {
        let loops = self.voices.iter_mut().filter(|voice| voice.play.options.looped && !voice.stopping);
        for voice in loops.filter(|voice| voice.play.sound == *old) {
            voice.play.sound = new.clone();
            let elapsed_seconds = seconds_in(self.tick - voice.start_tick);
            self.commands.push(Command::Stop { id: voice.play.id, fade_seconds: 0.0 });
            self.commands.push(Command::Play(Play { elapsed_seconds, ..voice.play.clone() }));
        }
        self.tick_commands = self.commands.len();
    }

    /// Sets a bus's level.
    pub fn set_volume(&mut self, bus: Bus, level: f64) {
        self.levels[bus as usize] = level;
        self.withdraw(|command| matches!(command, Command::Volume { bus: set, .. } if *set == bus));
        self.commands.push(Command::Volume { bus, level: level as f32 });
    }

    /// A bus's level.
    pub fn volume(&self, bus: Bus) -> f64 {
        self.levels[bus as usize]
    }

    /// Whether a voice has yet to end.
    pub fn is_playing(&self, id: VoiceId) -> bool {
        self.voices.iter().any(|voice| voice.play.id == id)
    }

    /// Whether any voice is playing `sound`.
    pub(crate) fn is_sounding(&self, sound: &Sound) -> bool {
        self.voices.iter().any(|voice| voice.play.sound == *sound)
    }

    /// Whether any voice is looping `sound`.
    pub fn is_looping(&self, sound: &Sound) -> bool {
        self.voices.iter().any(|voice| voice.play.options.looped && voice.play.sound == *sound)
    }

    /// The names of the sounds that are playing, oldest first.
    pub fn playing(&self) -> Vec<String> {
        self.voices.iter().map(|voice| voice.play.sound.name().into()).collect()
    }

    /// The commands since the last call.
    pub fn take_commands(&mut self) -> Vec<Command> {
        self.tick_commands = 0;
        std::mem::take(&mut self.commands)
    }

    /// The names of the sounds started since the last call.
    pub fn take_started(&mut self) -> Vec<String> {
        self.started.drain(..).map(|sound| sound.name().into()).collect()
    }

    /// The commands that bring a silent mixer to the present.
    pub fn resume_commands(&self) -> Vec<Command> {
        let mut commands = Bus::NAMED.map(|(_, bus)| Command::Volume { bus, level: self.volume(bus) as f32 }).to_vec();
        for voice in &self.voices {
            let elapsed_seconds = seconds_in(self.tick - voice.start_tick);
            commands.push(Command::Play(Play { elapsed_seconds, ..voice.play.clone() }));
            if voice.stopping {
                let fade_seconds = seconds_in(voice.end_tick - self.tick) as f32;
                commands.push(Command::Stop { id: voice.play.id, fade_seconds });
            }
        }
        commands
    }

    /// The first tick by which `seconds` have passed, allowing for rounding in them.
    fn after(&self, seconds: f64) -> u64 {
        self.tick.saturating_add(((seconds * TICK_RATE as f64 - 0.01).ceil() as u64).max(1))
    }

    /// Takes back a command of this tick, which keeps the queue short whatever a script does.
    fn withdraw(&mut self, is_it: impl Fn(&Command) -> bool) -> bool {
        let found = self.commands[self.tick_commands..].iter().position(is_it);
        found.map(|index| self.commands.remove(self.tick_commands + index)).is_some()
    }
}

fn seconds_in(ticks: u64) -> f64 {
    ticks as f64 / TICK_RATE as f64
}
