//! Renders sounds in the background. There are three queues, so that a click never waits behind a song, nor a song
//! that is wanted now behind one that may be wanted later.

use std::sync::mpsc::{self, Sender};
use std::thread;

use crate::machine::audio::{Command, Sound};

const LONGEST_EFFECT_SECONDS: f64 = 4.0;

pub struct RenderQueues {
    effects: Sender<Sound>,
    songs: Sender<Sound>,
    later: Sender<Sound>,
}

impl RenderQueues {
    pub fn new() -> RenderQueues {
        RenderQueues { effects: queue(), songs: queue(), later: queue() }
    }

    /// Starts on the sounds that `commands` name.
    pub fn order(&self, commands: &[Command]) {
        for command in commands {
            let (queue, sound) = match command {
                Command::Play(play) if play.sound.duration() > LONGEST_EFFECT_SECONDS => (&self.songs, &play.sound),
                Command::Play(play) => (&self.effects, &play.sound),
                Command::Prepare(sound) => (&self.later, sound),
                Command::Stop { .. }
                | Command::VoiceVolume { .. }
                | Command::VoiceTone { .. }
                | Command::Volume { .. } => continue,
            };
            if sound.needs_rendering() {
                // A queue whose thread has died costs its sounds, and nothing more.
                let _ = queue.send(sound.clone());
            }
        }
    }
}

fn queue() -> Sender<Sound> {
    let (sender, sounds) = mpsc::channel::<Sound>();
    thread::spawn(move || {
        // What only the queue still holds will never be played.
        for sound in sounds.into_iter().filter(Sound::is_shared) {
            sound.samples();
        }
    });
    sender
}
