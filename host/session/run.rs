//! The one driver of a game, for the window, the harness and headless play: how it starts, keeps its save, restarts, and
//! takes a fix.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::mem;
use std::path::PathBuf;
use std::time::Duration;

use super::replay::{Playback, Replay, Stop};
use super::{Config, Effects, Fault, Line, OnStuck, Report, Request, Session, StartTime};
use crate::cart::save::Store;
use crate::cart::{self, Cart, Edit, GameEntry};
use crate::machine::input::Event;
use crate::machine::limits::BUDGET;
use crate::machine::value::Value;
use crate::platform::Platform;

/// How a [`Run`] starts and restarts. The default gives the same run each time, and touches no file.
#[derive(Clone)]
#[non_exhaustive]
pub struct RunOptions {
    /// Without one, each start and restart takes a fresh seed.
    pub seed: Option<u64>,
    /// What `game.option` reads.
    pub set: BTreeMap<String, String>,
    /// How long one callback may run.
    pub budget: Duration,
    /// Where the save is kept. Without one, it stays in memory.
    pub save_folder: Option<PathBuf>,
    /// What `save.load` gives at first, if there is no `save_folder`.
    pub save: Value,
    /// What `os.time` starts from. Without one, it is the time on the clock.
    pub start_time: Option<StartTime>,
    /// Whether to count the lines that run.
    pub coverage: bool,
    /// Whether to call `_invariant` after each tick.
    pub check_invariant: bool,
    /// Whether a save also reaches what `_init` and play have made. Every window is live.
    pub live: bool,
    /// Whether to follow a `game.restart` that a game makes as it restarts. A test does not, or it might never return.
    pub restarts_again: bool,
    /// What to do about a script that cannot be stopped.
    pub on_stuck: Option<OnStuck>,
    pub platform: Platform,
}

impl Default for RunOptions {
    fn default() -> RunOptions {
        RunOptions {
            seed: Some(0),
            set: BTreeMap::new(),
            budget: BUDGET,
            save_folder: None,
            save: Value::EMPTY,
            start_time: Some(StartTime::default()),
            coverage: false,
            check_invariant: false,
            live: false,
            restarts_again: true,
            on_stuck: None,
            platform: Platform::default(),
        }
    }
}

impl RunOptions {
    /// A fresh seed has at most nine digits, since people read it and type it after `--seed`.
    fn next_seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }

    fn next_start_time(&self) -> StartTime {
        self.start_time.unwrap_or_else(|| self.platform.clock.date())
    }

    fn config(&self) -> Config {
        Config {
            seed: self.next_seed(),
            options: self.set.clone(),
            budget: self.budget,
            save: self.save.clone(),
            start_time: self.next_start_time(),
            coverage: self.coverage,
            check_invariant: self.check_invariant,
            live: self.live,
            launcher: None,
            on_stuck: self.on_stuck.clone(),
        }
    }
}

/// Where the input comes from.
enum Source {
    Player(Session),
    Replay(Playback),
}

/// A game being played, by a player or by a replay, through any restarts.
pub struct Run {
    pub(crate) options: RunOptions,
    source: Source,
    /// The save on disk, and its name.
    store: Option<(Store, String)>,
    warnings: Vec<String>,
    /// What the game has asked for, until [`Run::follow_request`].
    request: Option<Request>,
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

/// What came of a game's request.
pub enum Followed {
    /// It has started again, and this is the session that ended.
    Restarted(Box<Session>),
    Quit,
    Pause,
    /// The launcher has chosen this game.
    Launch(String),
}

/// A reload that took effect.
pub struct Reloaded {
    pub report: Report,
    /// If the game went back to the tick before its error, the input of the tick that failed.
    pub retry: Option<Vec<Event>>,
}

impl Run {
    /// Loads the save and starts `cart`. The launcher is given the games that can be found now.
    pub fn new(cart: Cart, options: RunOptions) -> Run {
        let games = cart.is_launcher().then(cart::games);
        Run::with_games(cart, options, games)
    }

    pub(crate) fn with_games(cart: Cart, options: RunOptions, launcher: Option<Vec<GameEntry>>) -> Run {
        let (mut config, mut warnings) = (Config { launcher, ..options.config() }, Vec::new());
        let store = options.save_folder.as_ref().map(|folder| {
            let id = cart.save_id();
            let mut store = Store::on(&options.platform, folder, &id);
            config.save = store.load().map_err(|problem| warnings.push(problem)).unwrap_or(Value::EMPTY);
            (store, id)
        });
        let began = options.platform.clock.now();
        let source = Source::Player(Session::start_on(options.platform.clone(), cart, config));
        Run { store, warnings, work_time: options.platform.clock.now() - began, ..Run::of(source, options) }
    }

    /// Starts to play `replay` on `cart`. It has no save on disk, even if a player takes over.
    pub fn of_replay(replay: Replay, cart: Cart, options: RunOptions) -> Run {
        let playback = Playback::start_on(options.platform.clone(), replay.into(), cart, options.config());
        Run::of(Source::Replay(playback), options)
    }

    fn of(source: Source, options: RunOptions) -> Run {
        let (store, warnings, request, work_time, failed_input, difference) = Default::default();
        Run { options, source, store, warnings, request, work_time, failed_input, difference }
    }

    pub fn session(&self) -> &Session {
        match &self.source {
            Source::Player(session) => session,
            Source::Replay(playback) => playback.session(),
        }
    }

    pub fn session_mut(&mut self) -> &mut Session {
        match &mut self.source {
            Source::Player(session) => session,
            Source::Replay(playback) => playback.session_mut(),
        }
    }

    /// The replay that is playing, if one is.
    pub fn playback(&self) -> Option<&Playback> {
        match &self.source {
            Source::Player(_) => None,
            Source::Replay(playback) => Some(playback),
        }
    }

    /// Where the game first behaved otherwise than its replay says, if it has.
    pub fn difference(&self) -> Option<&Stop> {
        self.difference.as_ref()
    }

    pub(crate) fn is_launcher(&self) -> bool {
        self.session().config().launcher.is_some()
    }

    /// The last tick that was played and drawn without an error.
    pub fn last_whole_tick(&self) -> u64 {
        self.session().tick().saturating_sub(self.session().fault().is_some().into())
    }

    /// Plays a tick. A replay has its own input, and ignores `events`. An error stays with the session as its fault.
    pub fn step(&mut self, events: Vec<Event>) {
        match &mut self.source {
            Source::Player(session) if session.fault().is_some() => {}
            Source::Player(session) => {
                let began = self.options.platform.clock.now();
                match session.step(&events) {
                    Ok(()) => self.work_time += self.options.platform.clock.now() - began,
                    Err(_) => self.failed_input = Some(events),
                }
            }
            Source::Replay(playback) => {
                self.difference = playback.step().err().filter(|stop| matches!(stop, Stop::Differs { .. }));
            }
        }
    }

    /// The session's effects. What it stored is on its way to the disk, and any trouble there is among the warnings.
    /// A replay makes no requests: it ends when its record does.
    pub fn take_effects(&mut self) -> Effects {
        let mut effects = self.session_mut().take_effects();
        if let Some((store, _)) = &mut self.store {
            if let Some(value) = effects.stored.take() {
                store.store(value);
            }
            self.warnings.append(&mut store.take_warnings());
        }
        effects.output.extend(self.warnings.drain(..).map(|text| Line { text, warning: true }));
        effects.request.take_if(|_| self.playback().is_some());
        self.request = effects.request.clone().or(self.request.take());
        effects
    }

    /// Acts on the latest request among the effects that have been taken.
    pub fn follow_request(&mut self) -> Option<Followed> {
        Some(match self.request.take()? {
            Request::Restart => Followed::Restarted(self.start_again(Restarter::Game).into()),
            Request::Quit => Followed::Quit,
            Request::Pause => Followed::Pause,
            Request::Launch(name) => Followed::Launch(name),
        })
    }

    pub(crate) fn ignore_request(&mut self) {
        self.request = None;
    }

    /// Starts again from nothing but the files and the save, and returns the session that ended. A replay starts again
    /// from its beginning.
    pub fn start_again(&mut self, by: Restarter) -> Session {
        let (options, began) = (&self.options, self.options.platform.clock.now());
        let ended = match &mut self.source {
            Source::Player(session) => {
                let mut start_time = session.game_time();
                if by == Restarter::Player {
                    let edits = session.cart().scan();
                    session.cart_mut().apply(&edits);
                    start_time = options.next_start_time();
                }
                let successor = session.successor(options.next_seed(), start_time);
                mem::replace(session, successor)
            }
            Source::Replay(playback) => {
                let again = playback.session().play(playback.replay().clone());
                mem::replace(playback, again).into_session()
            }
        };
        (self.work_time, self.failed_input, self.request) = (options.platform.clock.now() - began, None, None);
        if !self.options.restarts_again {
            self.session_mut().script.host_mut().request.take_if(|request| *request == Request::Restart);
        }
        if by == Restarter::Player && self.playback().is_none() {
            self.open_named_save();
        }
        ended
    }

    /// For a game that has just started afresh: if its `game.toml` now names another save, starts on that one.
    pub(crate) fn open_named_save(&mut self) {
        let session = self.session();
        if self.store.as_ref().is_some_and(|(_, id)| *id != session.cart().save_id()) {
            *self = Run::with_games(session.cart().clone(), self.options.clone(), session.config().launcher.clone());
        }
    }

    /// Hands the game to the player as `session`, an earlier moment of this run. The save goes back with it.
    pub fn go_back_to(&mut self, session: Session) {
        let share = (session.tick() + 1) as f64 / (self.session().tick() + 1) as f64;
        (self.work_time, self.failed_input, self.request) = (self.work_time.mul_f64(share), None, None);
        let has_other_save = self.session().saved() != session.saved();
        if let Some((store, _)) = self.store.as_mut().filter(|_| has_other_save) {
            store.store(session.saved().clone());
        }
        self.source = Source::Player(session);
    }

    /// Takes on edited files.
    ///
    /// If a tick had failed, the game goes back to the tick before and takes them there, so that the half-finished
    /// tick leaves no trace. Where that would take longer than `rerun_limit`, it goes on from where it stopped.
    pub fn reload(&mut self, edits: &[Edit], rerun_limit: Duration) -> Result<Reloaded, Fault> {
        let (tick, had_started) = (self.last_whole_tick(), self.session().has_started());
        let report = self.session_mut().reload(edits);
        if !had_started {
            self.open_named_save();
        }
        let report = report?;
        let failed_input = self.failed_input.take().filter(|_| self.work_time < rerun_limit);
        let retry = failed_input.filter(|_| self.rerun(tick, rerun_limit));
        Ok(Reloaded { report, retry })
    }

    fn rerun(&mut self, tick: u64, limit: Duration) -> bool {
        let session = self.session();
        let mut playback = session.play(session.record().reworked(tick, tick, session.cart()).into()).unchecked();
        if playback.seek_for(tick, limit) != Ok(true) {
            return false;
        }
        self.go_back_to(playback.into_session());
        true
    }

    /// Waits until the save is on disk.
    pub fn flush(&mut self) {
        if let Some((store, _)) = &mut self.store {
            store.flush();
        }
    }
}
