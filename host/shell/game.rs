//! A session with its save on disk, or a replay of one: what both the window and a headless run play.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::timeline::rerun;
use crate::cart::save::Store;
use crate::cart::{Cart, Edit, GameEntry};
use crate::machine::input::Event;
use crate::machine::limits::BUDGET;
use crate::machine::value::Value;
use crate::session::replay::{Playback, Replay, Stop};
use crate::session::{Config, Effects, Fault, Line, OnStuck, Report, Session, StartTime};

/// How games are started.
#[derive(Clone)]
pub struct Setup {
    /// Without one, each start and restart takes a fresh seed.
    pub seed: Option<u64>,
    /// What `game.option` reads.
    pub options: BTreeMap<String, String>,
    pub budget: Duration,
    /// Without one, saves stay in memory.
    pub save_folder: Option<PathBuf>,
    /// What `os.time` starts from. Without one, it is the time on the clock.
    pub start_time: Option<StartTime>,
    /// What to do about a script that cannot be stopped.
    pub on_stuck: Option<OnStuck>,
}

impl Default for Setup {
    fn default() -> Setup {
        let (options, start_time) = (BTreeMap::new(), Some(StartTime::default()));
        Setup { seed: Some(0), options, budget: BUDGET, save_folder: None, start_time, on_stuck: None }
    }
}

impl Setup {
    /// A fresh seed has at most nine digits, since people read it and type it after `--seed`.
    fn next_seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }
}

enum Driver {
    Player(Session),
    Replay(Playback),
}

impl Driver {
    fn session(&self) -> &Session {
        match self {
            Driver::Player(session) => session,
            Driver::Replay(playback) => playback.session(),
        }
    }
}

/// A game being played, by a player or by a replay.
pub struct Game {
    driver: Driver,
    store: Option<Store>,
    /// The name of the save that was loaded.
    save_id: String,
    warnings: Vec<String>,
    /// What loading and every tick so far took, and so about what running them again would.
    work_time: Duration,
    /// The input of the tick that failed, while its fault stands.
    failed_input: Option<Vec<Event>>,
    difference: Option<Stop>,
}

/// Who restarts a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Restarter {
    /// A cold start: it takes the clock and the files as they are now, even those that did not reload.
    Player,
    /// `game.restart`, which keeps to the files that are running.
    Game,
}

/// A reload that took effect.
pub struct Reloaded {
    pub report: Report,
    /// If the game went back to the tick before its error, the input of the tick that failed.
    pub retry: Option<Vec<Event>>,
}

impl Game {
    /// Loads the save and starts `cart`. `games` makes it a launcher.
    pub fn start(cart: Cart, setup: &Setup, games: Option<Vec<GameEntry>>) -> Game {
        let save_id = cart.save_id();
        let mut store = setup.save_folder.as_ref().map(|folder| Store::new(folder, &save_id));
        let mut warnings = Vec::new();
        let save = store.as_mut().map_or(Ok(Value::EMPTY), Store::load).unwrap_or_else(|problem| {
            warnings.push(problem);
            Value::EMPTY
        });
        let config = Config {
            seed: setup.next_seed(),
            options: setup.options.clone(),
            budget: setup.budget,
            save,
            start_time: setup.start_time.unwrap_or_else(StartTime::now),
            launcher: games,
            on_stuck: setup.on_stuck.clone(),
            ..Config::default()
        };
        let began = Instant::now();
        let driver = Driver::Player(Session::start(cart, config));
        Game { store, save_id, warnings, work_time: began.elapsed(), ..Game::driven_by(driver) }
    }

    /// Starts the launcher, with the games that can be found now.
    pub fn launcher(setup: &Setup) -> Game {
        Game::start(Cart::launcher(), setup, Some(crate::cart::games()))
    }

    /// Starts to play `replay` on `cart`. It has no save on disk, even if a player takes over.
    pub fn replay(replay: Replay, cart: Cart, setup: &Setup) -> Game {
        let config = Config { budget: setup.budget, on_stuck: setup.on_stuck.clone(), ..Config::default() };
        Game::driven_by(Driver::Replay(Playback::start(replay, cart, config)))
    }

    fn driven_by(driver: Driver) -> Game {
        let (store, save_id, warnings, work_time, failed_input, difference) = Default::default();
        Game { driver, store, save_id, warnings, work_time, failed_input, difference }
    }

    pub fn session(&self) -> &Session {
        self.driver.session()
    }

    pub fn session_mut(&mut self) -> &mut Session {
        match &mut self.driver {
            Driver::Player(session) => session,
            Driver::Replay(playback) => playback.session_mut(),
        }
    }

    /// The replay that is playing, if one is.
    pub fn playback(&self) -> Option<&Playback> {
        match &self.driver {
            Driver::Player(_) => None,
            Driver::Replay(playback) => Some(playback),
        }
    }

    /// Where the game first behaved otherwise than its replay says, if it has.
    pub fn difference(&self) -> Option<&Stop> {
        self.difference.as_ref()
    }

    /// The last tick that was played and drawn without an error.
    pub fn last_whole_tick(&self) -> u64 {
        self.session().tick().saturating_sub(self.session().fault().is_some().into())
    }

    /// Plays a tick. A replay has its own input, and ignores `events`. An error stays with the session as its fault.
    pub fn step(&mut self, events: Vec<Event>) {
        match &mut self.driver {
            Driver::Player(session) if session.fault().is_some() => {}
            Driver::Player(session) => {
                let began = Instant::now();
                match session.step(&events) {
                    Ok(()) => self.work_time += began.elapsed(),
                    Err(_) => self.failed_input = Some(events),
                }
            }
            Driver::Replay(playback) => {
                self.difference = playback.step().err().filter(|stop| matches!(stop, Stop::Differs { .. }));
            }
        }
    }

    /// Starts again from nothing but the files and the save. A replay starts again from its beginning.
    pub fn restart(&mut self, setup: &Setup, by: Restarter) {
        let began = Instant::now();
        match &mut self.driver {
            Driver::Player(session) if by == Restarter::Game => session.restart(setup.next_seed()),
            Driver::Player(session) => {
                let edits = session.cart().scan();
                session.cart_mut().apply(&edits);
                session.restart_at(setup.next_seed(), setup.start_time.unwrap_or_else(StartTime::now));
                self.follow_save_id(setup);
            }
            Driver::Replay(playback) => {
                let session = playback.session();
                *playback =
                    Playback::start(playback.replay().clone(), session.cart().clone(), session.config().clone());
            }
        }
        (self.work_time, self.failed_input) = (began.elapsed(), None);
    }

    /// For a game that has just started afresh: if its `game.toml` now names another save, starts on that one.
    pub fn follow_save_id(&mut self, setup: &Setup) {
        let session = self.session();
        if self.store.is_some() && session.cart().save_id() != self.save_id {
            *self = Game::start(session.cart().clone(), setup, session.config().launcher.clone());
        }
    }

    /// Hands the game to the player as `session`, an earlier moment of this run. The save goes back with it.
    pub fn go_back_to(&mut self, session: Session) {
        let share = (session.tick() + 1) as f64 / (self.session().tick() + 1) as f64;
        (self.work_time, self.failed_input) = (self.work_time.mul_f64(share), None);
        if let Some(store) = self.store.as_mut().filter(|_| self.driver.session().saved() != session.saved()) {
            store.store(session.saved().clone());
        }
        self.driver = Driver::Player(session);
    }

    /// Takes on edited files.
    ///
    /// If a tick had failed, the game goes back to the tick before and takes them there, so that the half-finished
    /// tick leaves no trace. Where that would take longer than `rerun_limit`, it goes on from where it stopped.
    pub fn reload(&mut self, edits: &[Edit], rerun_limit: Duration) -> Result<Reloaded, Fault> {
        let tick = self.last_whole_tick();
        let report = self.session_mut().reload(edits)?;
        let failed_input = self.failed_input.take().filter(|_| self.work_time < rerun_limit);
        let retry = failed_input.filter(|_| self.rerun(tick, rerun_limit));
        Ok(Reloaded { report, retry })
    }

    fn rerun(&mut self, tick: u64, limit: Duration) -> bool {
        let session = self.session();
        let mended = session.record().reworked(tick, tick, session.cart());
        let mut playback = rerun::start(&mended.into(), session);
        if rerun::advance(&mut playback, tick, limit) != Ok(true) {
            return false;
        }
        self.go_back_to(playback.into_session());
        true
    }

    /// The session's effects. What it stored is on its way to the disk, and any trouble there is among the warnings.
    /// A replay makes no requests: it ends when its record does.
    pub fn take_effects(&mut self) -> Effects {
        let mut effects = self.session_mut().take_effects();
        if let Some(store) = &mut self.store {
            effects.stored.take().into_iter().for_each(|value| store.store(value));
            self.warnings.append(&mut store.take_warnings());
        }
        effects.output.extend(self.warnings.drain(..).map(|text| Line { text, warning: true }));
        effects.request.take_if(|_| self.playback().is_some());
        effects
    }

    /// Waits until the save is on disk.
    pub fn flush(&mut self) {
        self.store.iter_mut().for_each(Store::flush);
    }
}
