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

#[derive(Clone)]
struct Tape {
    /// All but the files, the entries and the length.
    header: Arc<Replay>,
    ticks: u64,
    /// The lines so far, in full pages that copies share, and then the rest.
    pages: Vec<Arc<str>>,
    lines: String,
    /// What each edited file held at the start, and what it holds now.
    first_files: Files,
    files: Files,
}

/// A record as it stood at one moment.
pub struct RecordCopy(Tape, u64, u64);

impl Tape {
    fn push(&mut self, tick: u64, action: Action) {
        const PAGE_BYTES: usize = 16 << 10;
        format::write_entry(&mut self.lines, &Entry { tick, action }, &mut self.files);
        if self.lines.len() > PAGE_BYTES {
            self.pages.push(std::mem::take(&mut self.lines).into());
        }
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
            live: config.live,
            seed: config.seed,
            options: config.options.clone(),
            start_time: config.start_time,
            save: config.save.clone(),
            files: Files::new(),
            entries: Vec::new(),
            ticks: 0,
        };
        let (ticks, pages, lines, first_files, files) = Default::default();
        let tape = Tape { header: header.into(), ticks, pages, lines, first_files, files };
        Recorder { tape: Arc::new(Mutex::new(tape)), sounds: 0, pictured_tick: 0 }
    }

    /// A function that gives the run so far, from any thread.
    pub fn reader(&self) -> impl Fn() -> Replay + Send + use<> {
        let tape = self.tape.clone();
        move || {
            let tape = lock(&tape);
            let (lines, files) =
                (tape.pages.iter().map(|page| &**page).collect::<String>() + &tape.lines, tape.first_files.clone());
            let entries = format::read_entries(&lines, &files).expect("we can read what we wrote");
            Replay { files, entries, ticks: tape.ticks, ..Replay::clone(&tape.header) }
        }
    }

    pub fn begin_tick(&mut self, tick: u64, events: &[Event]) {
        let mut tape = lock(&self.tape);
        tape.ticks = tick;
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
    pub fn edit(&mut self, tick: u64, before: &[Edit], edits: &[Edit]) {
        let mut tape = lock(&self.tape);
        for Edit { path, bytes } in before {
            tape.first_files.entry(path.clone()).or_insert_with(|| bytes.clone());
            tape.files.entry(path.clone()).or_insert_with(|| bytes.clone());
        }
        tape.push(tick, Action::Reload(edits.into()));
    }

    pub fn copy(&self) -> RecordCopy {
        RecordCopy(lock(&self.tape).clone(), self.sounds, self.pictured_tick)
    }

    pub fn restore(&mut self, RecordCopy(tape, sounds, pictured_tick): &RecordCopy) {
        (*lock(&self.tape), self.sounds, self.pictured_tick) = (tape.clone(), *sounds, *pictured_tick);
    }
}
