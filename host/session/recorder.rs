//! Records a run as it is played.
//!
//! Entries are kept as the lines of a replay file, which is their most compact form: an hour in which the
//! mouse moves on every tick takes about 5 MB.

use std::collections::VecDeque;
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
    /// How the run started. For a game that is catching up, or has, it is the whole record of the one before.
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

/// What is left to play of a record. Its lines are read a page at a time, as they are needed.
#[derive(Default)]
pub struct Upcoming {
    pages: VecDeque<Arc<str>>,
    /// What each edited file holds after the entries that have been read.
    files: Files,
    entries: VecDeque<Entry>,
}

/// The tick that an entry's line starts with.
fn tick_of(line: &str) -> Option<u64> {
    line.split(' ').next()?.parse().ok()
}

impl RecordCopy {
    pub fn replay(&self) -> Replay {
        self.0.replay()
    }

    /// All of its entries.
    pub fn all(&self) -> Upcoming {
        let pages = self.0.pages.iter().cloned().chain([self.0.lines.as_str().into()]).collect();
        Upcoming { pages, files: self.0.first_files.clone(), entries: VecDeque::new() }
    }

    /// The entries after `earlier`, which is this record as it stood straight after one of its ticks.
    pub fn after(&self, earlier: &RecordCopy) -> Upcoming {
        let (mut upcoming, tick) = (self.all(), earlier.0.ticks);
        upcoming.files.extend(earlier.0.files.clone());
        let is_past = |line: &str| tick_of(line).is_none_or(|own| own < tick);
        let begun = upcoming.pages.partition_point(|page| !page.is_empty() && is_past(page));
        upcoming.pages.drain(..begun.saturating_sub(1));
        if let Some(page) = upcoming.pages.front_mut() {
            *page = page.split_inclusive('\n').skip_while(|line| is_past(line)).collect::<String>().into();
        }
        upcoming
    }
}

impl Upcoming {
    /// Before anything has been taken: what each file that is ever edited holds at this point.
    pub fn files(&self) -> Vec<Edit> {
        self.files.iter().map(|(path, bytes)| Edit { path: path.clone(), bytes: bytes.clone() }).collect()
    }

    fn take_if(&mut self, is_due: impl FnOnce(&Entry) -> bool) -> Option<Action> {
        while self.entries.is_empty() {
            self.entries = read_entries(&self.pages.pop_front()?, &mut self.files).into();
        }
        self.entries.pop_front_if(|entry| is_due(entry)).map(|entry| entry.action)
    }

    pub fn take_input(&mut self, tick: u64) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(Action::Input(event)) =
            self.take_if(|it| it.tick == tick && matches!(it.action, Action::Input(_)))
        {
            events.push(event);
        }
        events
    }

    /// The next thing that was done before the tick after `tick`.
    pub fn take_action(&mut self, tick: u64) -> Option<Action> {
        self.take_if(|entry| entry.tick <= tick)
    }
}

fn read_entries(lines: &str, files: &mut Files) -> Vec<Entry> {
    format::read_entries(lines, files).expect("we can read what we wrote")
}

impl Tape {
    /// The run as the player had it: up to a catch-up, that is the game that was then running.
    fn replay(&self) -> Replay {
        let lines = self.pages.iter().map(|page| &**page).collect::<String>() + &self.lines;
        let (mut entries, mut files) = (read_entries(&lines, &mut self.first_files.clone()), self.first_files.clone());
        let header = Replay::clone(&self.header);
        if let Some(index) = entries.iter().position(|entry| entry.action == Action::CatchUp) {
            entries.splice(..index, header.entries);
            files.extend(header.files);
        }
        Replay { files, entries, ticks: self.ticks, ..header }
    }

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
        Recorder::following(Replay {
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
        })
    }

    /// For a game that starts as the run in `header` did, and may come to take its place.
    pub fn following(header: Replay) -> Recorder {
        let (ticks, pages, lines, first_files, files) = Default::default();
        let tape = Tape { header: header.into(), ticks, pages, lines, first_files, files };
        Recorder { tape: Arc::new(Mutex::new(tape)), sounds: 0, pictured_tick: 0 }
    }

    /// A function that gives the run so far, from any thread.
    pub fn reader(&self) -> impl Fn() -> Replay + Send + use<> {
        let tape = self.tape.clone();
        move || lock(&tape).replay()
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

    pub fn caught_up(&mut self, tick: u64) {
        lock(&self.tape).push(tick, Action::CatchUp);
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
