//! Records a run as it is played.
//!
//! Entries are kept as the lines of a replay file, which is their most compact form: an hour in which the
//! mouse moves on every tick takes about 5 MB.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::Config;
use super::replay::{Action, Entry, Files, Replay, format};
use crate::cart::{Cart, Edit};
use crate::machine::TICK_RATE;
use crate::machine::gfx::Bitmap;
use crate::machine::input::Event;
use crate::machine::rng::Rng;

pub struct Recorder {
    /// The watchdog's thread reads this if the game's is stuck.
    tape: Arc<Mutex<Tape>>,
    /// A hash of each sound started so far, with its tick.
    sounds: u64,
    pictured_tick: u64,
}

struct Tape {
    /// All but the entries.
    header: Replay,
    lines: String,
    /// What each edited file holds now.
    files: Files,
}

/// Where the record stood before an edit.
pub struct Mark {
    line_bytes: usize,
    first_files: Files,
    files: Files,
}

impl Tape {
    fn push(&mut self, tick: u64, action: Action) {
        format::write_entry(&mut self.lines, &Entry { tick, action }, &mut self.files);
    }
}

fn lock(tape: &Mutex<Tape>) -> MutexGuard<'_, Tape> {
    tape.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn picture_checksum(screen: &Bitmap) -> u32 {
    xxh3_64(bytemuck::cast_slice(screen.pixels())) as u32
}

impl Recorder {
    pub fn new(cart: &Cart, config: &Config) -> Recorder {
        let header = Replay {
            game: cart.origin().into(),
            mods: cart.mods().into(),
            seed: config.seed,
            options: config.options.clone(),
            start_time: config.start_time,
            save: config.save.clone(),
            files: Files::new(),
            entries: Vec::new(),
            ticks: 0,
        };
        let tape = Tape { header, lines: String::new(), files: Files::new() };
        Recorder { tape: Arc::new(Mutex::new(tape)), sounds: 0, pictured_tick: 0 }
    }

    /// A function that gives the run so far, from any thread.
    pub fn reader(&self) -> impl Fn() -> Replay + Send + use<> {
        let tape = self.tape.clone();
        move || {
            let tape = lock(&tape);
            let entries = format::read_entries(&tape.lines, &tape.header.files).expect("we can read what we wrote");
            Replay { entries, ..tape.header.clone() }
        }
    }

    pub fn begin_tick(&mut self, tick: u64, events: &[Event]) {
        let mut tape = lock(&self.tape);
        tape.header.ticks = tick;
        events.iter().for_each(|event| tape.push(tick, Action::Input(event.clone())));
    }

    pub fn hear(&mut self, tick: u64, name: &str) {
        self.sounds = xxh3_64_with_seed(name.as_bytes(), self.sounds ^ tick);
    }

    /// The checksums of the random stream and of the sounds.
    pub fn checksums(&self, rng: &Rng) -> (u32, u32) {
        (rng.fingerprint() as u32, self.sounds as u32)
    }

    pub fn end_tick(&mut self, tick: u64, rng: &Rng) {
        if tick.is_multiple_of(TICK_RATE) {
            let (random, sounds) = self.checksums(rng);
            lock(&self.tape).push(tick, Action::Check { random, sounds });
        }
    }

    pub fn broke_invariant(&mut self, tick: u64) {
        lock(&self.tape).push(tick, Action::Invariant);
    }

    /// Notes a frame, or with no `screen` that `_draw` failed.
    pub fn drew(&mut self, tick: u64, screen: Option<&Bitmap>) {
        match screen {
            None => lock(&self.tape).push(tick, Action::Draw),
            Some(screen) if tick.is_multiple_of(TICK_RATE) && tick > self.pictured_tick => {
                self.keep_picture(tick, picture_checksum(screen));
            }
            Some(_) => {}
        }
    }

    pub fn keep_picture(&mut self, tick: u64, checksum: u32) {
        self.pictured_tick = tick;
        lock(&self.tape).push(tick, Action::Picture(checksum));
    }

    pub fn eval(&mut self, tick: u64, code: &str, module: Option<&str>) {
        lock(&self.tape).push(tick, Action::Eval { code: code.into(), module: module.map(Into::into) });
    }

    /// `before` has what the same paths held until now.
    pub fn edit(&mut self, tick: u64, before: &[Edit], edits: &[Edit]) -> Mark {
        let mut tape = lock(&self.tape);
        let mark =
            Mark { line_bytes: tape.lines.len(), first_files: tape.header.files.clone(), files: tape.files.clone() };
        for Edit { path, bytes } in before {
            tape.header.files.entry(path.clone()).or_insert_with(|| bytes.clone());
            tape.files.entry(path.clone()).or_insert_with(|| bytes.clone());
        }
        tape.push(tick, Action::Reload(edits.into()));
        mark
    }

    /// Forgets an edit that failed, and so changed nothing.
    pub fn withdraw(&mut self, mark: Mark) {
        let mut tape = lock(&self.tape);
        tape.lines.truncate(mark.line_bytes);
        (tape.header.files, tape.files) = (mark.first_files, mark.files);
    }
}
