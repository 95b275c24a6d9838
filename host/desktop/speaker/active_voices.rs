//! What ought to be sounding by the wall clock, whether or not there is a device to hear it on.

use std::time::{Duration, Instant};

use crate::machine::audio::{Bus, Command, Play};

pub struct ActiveVoices {
    /// Each voice that has not been stopped, and when it was told to start.
    voices: Vec<(Play, Instant)>,
    levels: [f32; 3],
    paused_at: Option<Instant>,
}

impl ActiveVoices {
    pub fn new() -> ActiveVoices {
        ActiveVoices { voices: Vec::new(), levels: [1.0; 3], paused_at: None }
    }

    pub fn follow(&mut self, commands: &[Command]) {
        let now = self.now();
        self.voices.retain(|(play, start)| is_sounding(play, now - *start));
        for command in commands {
            match command {
                Command::Play(play) => self.voices.push((play.clone(), now)),
                Command::Stop { id, .. } => self.voices.retain(|(play, _)| play.id != *id),
                Command::VoiceVolume { id, volume } => {
                    let voices = self.voices.iter_mut().filter(|(play, _)| play.id == *id);
                    voices.for_each(|(play, _)| play.options.volume = *volume);
                }
                Command::VoiceTone { id, pitch, pan } => {
                    for (play, start) in self.voices.iter_mut().filter(|(play, _)| play.id == *id) {
                        play.change_pitch_after((now - *start).as_secs_f64(), *pitch);
                        (play.options.pan, *start) = (*pan, now);
                    }
                }
                Command::Volume { bus, level } => self.levels[*bus as usize] = *level,
                Command::Prepare(_) => {}
            }
        }
    }

    pub fn clear(&mut self) {
        *self = ActiveVoices { paused_at: self.paused_at, ..ActiveVoices::new() };
    }

    pub fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }

    pub fn set_paused(&mut self, paused: bool) {
        if paused {
            self.paused_at = Some(self.now());
        } else if let Some(pause) = self.paused_at.take().map(|start| start.elapsed()) {
            self.voices.iter_mut().for_each(|(_, start)| *start += pause);
        }
    }

    /// The commands that bring a silent mixer to the present.
    pub fn resume_commands(&self) -> Vec<Command> {
        let levels = Bus::NAMED.map(|(_, bus)| Command::Volume { bus, level: self.levels[bus as usize] });
        let aged = self.voices.iter().map(|(play, start)| (play, self.now() - *start));
        let plays = aged.filter(|(play, age)| is_sounding(play, *age)).map(|(play, age)| {
            Command::Play(Play { elapsed_seconds: play.elapsed_seconds + age.as_secs_f64(), ..play.clone() })
        });
        levels.into_iter().chain(plays).collect()
    }

    fn now(&self) -> Instant {
        self.paused_at.unwrap_or_else(Instant::now)
    }
}

fn is_sounding(play: &Play, age: Duration) -> bool {
    let seconds = play.sound.duration() / f64::from(play.options.pitch);
    play.options.looped || play.elapsed_seconds + age.as_secs_f64() < seconds
}
