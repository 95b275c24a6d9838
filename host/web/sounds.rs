//! Has sounds rendered by the page's workers, since a song takes up to a second.
//!
//! Each worker runs a runtime of its own, and is sent a sound as the text of its description. There are two lanes, so
//! that a click never waits behind a song.

use std::collections::VecDeque;

use serde::Serialize;

use crate::cart::save;
use crate::machine::audio::{Command, Samples, Sound};
use crate::machine::limits::Ledger;

const LONGEST_EFFECT_SECONDS: f64 = 4.0;

#[derive(Default)]
pub struct Sounds([Lane; 2]);

#[derive(Default)]
struct Lane {
    /// Those that have been played come before those that may be.
    played: VecDeque<Sound>,
    prepared: VecDeque<Sound>,
    with_worker: Option<Sound>,
}

/// A sound for the worker of a lane.
#[derive(Serialize)]
pub struct Order {
    lane: usize,
    description: String,
}

impl Sounds {
    /// Queues the sounds that `commands` name.
    pub fn follow(&mut self, commands: &[Command]) {
        for command in commands {
            let (sound, is_played) = match command {
                Command::Play(play) => (&play.sound, true),
                Command::Prepare(sound) => (sound, false),
                _ => continue,
            };
            let lane = &mut self.0[usize::from(sound.duration() > LONGEST_EFFECT_SECONDS)];
            if sound.needs_rendering() {
                if is_played { &mut lane.played } else { &mut lane.prepared }.push_back(sound.clone());
            }
        }
    }

    /// The next sound for each worker that is free.
    pub fn take_orders(&mut self) -> Vec<Order> {
        let free = self.0.iter_mut().enumerate().filter(|(_, lane)| lane.with_worker.is_none());
        let order = |(index, lane): (usize, &mut Lane)| {
            let mut waiting = std::iter::from_fn(|| lane.played.pop_front().or_else(|| lane.prepared.pop_front()));
            // What only the queue still holds will never be played.
            let sound = waiting.find(|sound| sound.is_shared() && sound.needs_rendering())?;
            let description = save::encode(lane.with_worker.insert(sound).description()?);
            Some(Order { lane: index, description })
        };
        free.filter_map(order).collect()
    }

    pub fn take_samples(&mut self, lane: usize, bytes: &[u8], scale: f32) {
        if let Some(sound) = self.0.get_mut(lane).and_then(|lane| lane.with_worker.take()) {
            let data = bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
            sound.set_samples(Samples { data, scale });
        }
    }
}

/// The sound of an [`Order`].
pub fn described(text: &[u8]) -> Result<Sound, String> {
    Sound::described(&save::decode(&String::from_utf8_lossy(text))?, &Ledger::default())
}
