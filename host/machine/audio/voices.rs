//! What a script sees of sound: which voices play, counted in ticks, and the commands that a mixer is owed.

use super::{Bus, Change, Command, Play, PlayOptions, Sound, VoiceId};
use crate::machine::TICK_RATE;
use crate::machine::limits::VOICES;

/// Names kept for [`Audio::take_started`], so that a script that plays in a loop cannot fill the memory.
const MOST_STARTED: usize = 10_000;

#[derive(Clone, Debug)]
struct Voice {
    play: Play,
    /// The tick at which `play` was true.
    start_tick: u64,
    end_tick: u64,
    stopping: bool,
    /// Where its volume, pitch and pan are each going, and the tick at which they arrive.
    fades: [Option<(f32, u64)>; 3],
}

impl Voice {
    fn play_at(&self, tick: u64) -> Play {
        Play { elapsed_seconds: self.play.elapsed_seconds + seconds_in(tick - self.start_tick), ..self.play.clone() }
    }

    /// Takes each fade to where it is at `tick`, if it ends then or a tick `has_passed`. Returns what a mixer is owed.
    fn follow_fades(&mut self, tick: u64, has_passed: bool) -> [Option<Command>; 2] {
        let (id, old) = (self.play.id, self.play.options);
        let mut values = [old.volume, old.pitch, old.pan];
        for (value, fade) in values.iter_mut().zip(&mut self.fades) {
            match *fade {
                Some((goal, end_tick)) if end_tick <= tick => (*value, *fade) = (goal, None),
                Some((goal, end_tick)) if has_passed => *value += (goal - *value) / (end_tick - tick + 1) as f32,
                _ => {}
            }
        }
        let [volume, pitch, pan] = values;
        (self.play.options.volume, self.play.options.pan) = (volume, pan);
        if pitch != old.pitch {
            self.play.change_pitch_after(seconds_in(tick - self.start_tick), pitch);
            self.start_tick = tick;
            let end_tick = natural_end(&self.play, tick);
            self.end_tick = if self.stopping { end_tick.min(self.end_tick) } else { end_tick };
        }
        [
            (volume != old.volume).then_some(Command::VoiceVolume { id, volume }),
            ((pitch, pan) != (old.pitch, old.pan)).then_some(Command::VoiceTone { id, pitch, pan }),
        ]
    }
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
        for voice in self.voices.iter_mut().filter(|voice| voice.fades != [None; 3]) {
            self.commands.extend(voice.follow_fades(self.tick, true).into_iter().flatten());
        }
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
        let end_tick = natural_end(&play, self.tick);
        self.commands.push(Command::Play(play.clone()));
        self.voices.push(Voice { play, start_tick: self.tick, end_tick, stopping: false, fades: [None; 3] });
        if self.started.len() < MOST_STARTED {
            self.started.push(sound.clone());
        }
        id
    }

    /// Ends a voice, now or after a fade. A second stop can only bring the end nearer.
    pub fn stop(&mut self, id: VoiceId, fade_seconds: f32) {
        let Some(index) = self.voices.iter().position(|voice| voice.play.id == id) else { return };
        let end_tick = tick_after(self.tick, fade_seconds.into());
        let voice = &mut self.voices[index];
        if fade_seconds <= 0.0 {
            self.voices.remove(index);
            self.withdraw(|command| matches!(command, Command::VoiceVolume { id: set, .. } if *set == id));
            self.withdraw(|command| matches!(command, Command::VoiceTone { id: set, .. } if *set == id));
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

    /// Changes a voice, if it is still playing. A fade moves a step each tick, and replaces any other of that value.
    pub fn change(&mut self, id: VoiceId, change: Change) {
        let Some(voice) = self.voices.iter_mut().find(|voice| voice.play.id == id) else { return };
        let end_tick =
            if change.fade_seconds > 0.0 { tick_after(self.tick, change.fade_seconds.into()) } else { self.tick };
        for (fade, goal) in voice.fades.iter_mut().zip([change.volume, change.pitch, change.pan]) {
            *fade = goal.map(|goal| (goal, end_tick)).or(*fade);
        }
        for command in voice.follow_fades(self.tick, false).into_iter().flatten() {
            self.withdraw(|old| match (old, &command) {
                (Command::VoiceVolume { id: set, .. }, Command::VoiceVolume { .. })
                | (Command::VoiceTone { id: set, .. }, Command::VoiceTone { .. }) => *set == id,
                _ => false,
            });
            self.commands.push(command);
        }
    }

    /// Makes `sound` the music, fading the last out as it fades in. The present music plays on, at the new volume.
    pub fn music(&mut self, sound: Option<&Sound>, options: PlayOptions) {
        if let Some(present) = self.voices.iter().find(|voice| Some(voice.play.id) == self.music) {
            let (id, looping) = (present.play.id, |of: PlayOptions| (of.looped, of.loop_from, of.loop_to));
            if sound == Some(&present.play.sound)
                && looping(present.play.options) == looping(options)
                && !present.stopping
            {
                return self.change(id, Change { volume: Some(options.volume), ..Change::default() });
            }
            self.stop(id, options.fade_in_seconds);
        }
        self.music = sound.map(|sound| self.play(sound, PlayOptions { bus: Bus::Music, ..options }));
    }

    /// The voice that was last made the music.
    pub fn music_voice(&self) -> Option<VoiceId> {
        self.music
    }

    /// Carries on with `new` in each loop that is playing `old`, which has been edited.
    pub fn replace(&mut self, old: &Sound, new: &Sound) {
        let loops = self.voices.iter_mut().filter(|voice| voice.play.options.looped && !voice.stopping);
        for voice in loops.filter(|voice| voice.play.sound == *old) {
            voice.play.sound = new.clone();
            self.commands.push(Command::Stop { id: voice.play.id, fade_seconds: 0.0 });
            self.commands.push(Command::Play(voice.play_at(self.tick)));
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
            commands.push(Command::Play(voice.play_at(self.tick)));
            if voice.stopping {
                let fade_seconds = seconds_in(voice.end_tick - self.tick) as f32;
                commands.push(Command::Stop { id: voice.play.id, fade_seconds });
            }
        }
        commands
    }

    /// Takes back a command of this tick, which keeps the queue short whatever a script does.
    fn withdraw(&mut self, is_it: impl Fn(&Command) -> bool) -> bool {
        let found = self.commands[self.tick_commands..].iter().position(is_it);
        found.map(|index| self.commands.remove(self.tick_commands + index)).is_some()
    }
}

/// The first tick by which `seconds` have passed since `tick`, allowing for rounding in them.
fn tick_after(tick: u64, seconds: f64) -> u64 {
    tick.saturating_add(((seconds * TICK_RATE as f64 - 0.01).ceil() as u64).max(1))
}

/// When a voice that is as `play` says at `tick` runs out.
fn natural_end(play: &Play, tick: u64) -> u64 {
    let seconds_left = play.sound.duration() / f64::from(play.options.pitch) - play.elapsed_seconds;
    if play.options.looped { u64::MAX } else { tick_after(tick, seconds_left) }
}

fn seconds_in(ticks: u64) -> f64 {
    ticks as f64 / TICK_RATE as f64
}
