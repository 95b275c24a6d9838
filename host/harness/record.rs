//! A run under test as a replay, and replays that are kept as goldens.

use std::fs;
use std::path::Path;

use super::{Harness, Result, shorten, write_file};
use crate::cart::Cart;
use crate::machine::TICK_RATE;
use crate::session::replay::{Action, Playback, Replay, Stop};
use crate::session::{Config, Session};

impl Harness {
    /// The run since the game started or restarted. It names the game as briefly as it can from the present folder,
    /// and holds the files that are only in memory.
    pub fn record(&self) -> Replay {
        let (mut replay, cart) = (self.session().record(), self.session().cart());
        let is_all_in_memory = cart.folder().is_none() && !cart.is_built_in();
        let is_own = |path: &String| self.in_memory.contains(path) || is_all_in_memory && !path.starts_with("lib/");
        for path in cart.read_paths().into_iter().filter(is_own) {
            if let Some(bytes) = cart.pinned(&path) {
                replay.files.entry(path).or_insert(Some(bytes));
            }
        }
        let is_found_by = |name: &str| Cart::open(name, &[]).is_ok_and(|other| other.folder() == cart.folder());
        if is_all_in_memory {
            replay.game.clear();
        } else if is_found_by(cart.name()) {
            replay.game = cart.name().into();
        } else if let Some(short) = shorten(Path::new(cart.origin())).to_str().filter(|short| is_found_by(short)) {
            replay.game = short.into();
        }
        replay.mods.iter_mut().for_each(|folder| *folder = shorten(folder));
        replay
    }

    /// Writes the run as a replay, with a checksum of the picture at each second, whether or not the test looked then.
    /// Returns whether that changed the file.
    pub fn write_replay(&self, file: &Path) -> Result<bool> {
        let mut replay = self.record();
        if let Ok(pictured) = self.play(replay.clone(), true) {
            replay.entries = pictured.record().entries;
        }
        // A test looks into the game with `eval` all the time, and that is no part of the run.
        let is_eval = |action: &Action| matches!(action, Action::Eval { .. });
        if replay.entries.iter().any(|entry| is_eval(&entry.action)) {
            let mut plain = replay.clone();
            plain.entries.retain(|entry| !is_eval(&entry.action));
            let ending = |replay: &Replay| {
                let mut session = self.play(replay.clone(), false).ok()?;
                session.draw().ok().map(|()| (session.screen().pixels().to_vec(), session.saved().clone()))
            };
            if ending(&plain).is_some_and(|plain| Some(plain) == ending(&replay)) {
                replay = plain;
            }
        }
        let text = replay.to_string();
        if fs::read_to_string(file).is_ok_and(|old| old == text) {
            return Ok(false);
        }
        Ok(write_file(file, text.as_bytes()).map(|()| true)?)
    }

    /// Requires that a replay holds this very run, and that the game still plays it to the same checksums.
    pub fn matches_replay(&self, file: &Path) -> Result {
        let stale =
            |problem: &str| format!("{}: {problem}\nIf that is right, run `hotcart test --update`.", file.display());
        let text = fs::read_to_string(file).map_err(|error| stale(&error.to_string()))?;
        let (kept, now) = (text.parse::<Replay>().map_err(|problem| stale(&problem))?, self.record());
        let input = |replay: &Replay| {
            let input = replay.entries.iter().filter(|entry| matches!(entry.action, Action::Input(_)));
            (replay.seed, replay.options.clone(), replay.ticks, input.cloned().collect::<Vec<_>>())
        };
        if input(&kept) != input(&now) {
            return Err(stale("it holds another run: the seed, options, input or length differ").into());
        }
        Ok(self.play(kept, false).map(drop).map_err(|stop| stale(&stop.to_string()))?)
    }

    /// Plays a replay to its end on this game's files.
    fn play(&self, replay: Replay, draws_each_second: bool) -> std::result::Result<Session, Stop> {
        let config = Config { coverage: false, history_bytes: 0, ..self.session().config().clone() };
        let mut playback = Playback::start(replay, self.session().cart().clone(), config);
        while !playback.is_finished() {
            playback.step()?;
            let session = playback.session_mut();
            session.take_effects();
            if draws_each_second && session.tick().is_multiple_of(TICK_RATE) {
                session.draw().map_err(Stop::Fault)?;
            }
        }
        Ok(playback.into_session())
    }
}
