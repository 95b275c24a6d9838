//! The one driver of a game, for the window, the harness and headless play: how it starts, keeps its save, restarts, and
//! takes a fix. `travel.rs` has the rest: going back, and catching up.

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
use crate::machine::limits::{BUDGET, HISTORY_BYTES};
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
    /// The most memory for snapshots of the past, which a live run or one in a window keeps.
    pub history_bytes: usize,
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
            history_bytes: HISTORY_BYTES,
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
            history_bytes: if self.live || self.platform.has_window { self.history_bytes } else { 0 },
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
    /// A replay's session stays where it is when the player takes over.
    is_replaying: bool,
    /// The save on disk, and its name.
    pub(super) store: Option<(Store, String)>,
    pub(super) warnings: Vec<String>,
    /// What the game has asked for, until [`Run::follow_request`].
    request: Option<Request>,
    /// The game as it was before a catch-up, for as long as the player can go back to it.
    pub(super) before_catch_up: Option<Box<Session>>,
    /// Whether catching up has been tried against the present error.
    pub(super) has_tried_catching_up: bool,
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
        let source = Source::Player(Session::start_on(options.platform.clone(), cart, config));
        Run { store, warnings, ..Run::of(source, options) }
    }

    /// Starts to play `replay` on `cart`. It has no save on disk, even if a player takes over.
    pub fn of_replay(replay: Replay, cart: Cart, options: RunOptions) -> Run {
        let playback = Playback::start_on(options.platform.clone(), replay.into(), cart, options.config());
        Run::of(Source::Replay(playback), options)
    }

    fn of(source: Source, options: RunOptions) -> Run {
        let (store, warnings, request, before_catch_up, has_tried_catching_up, difference) = Default::default();
        Run {
            options,
            is_replaying: matches!(source, Source::Replay(_)),
            source,
            store,
            warnings,
            request,
            before_catch_up,
            has_tried_catching_up,
            difference,
        }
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
            Source::Replay(playback) => self.is_replaying.then_some(playback),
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
        self.session().present_tick().saturating_sub(self.session().present_fault().is_some().into())
    }

    /// Plays a tick. A replay has its own input, and ignores `events`; it goes on past a [difference](Self::difference).
    /// An error stays with the session as its fault.
    pub fn step(&mut self, events: Vec<Event>) {
        self.return_to_present();
        self.forget_stale_catch_up();
        if self.is_replaying { self.drive_replay(Playback::step) } else { _ = self.session_mut().step(&events) }
    }

    fn drive_replay(&mut self, play: fn(&mut Playback) -> Result<(), Stop>) {
        let Source::Replay(playback) = &mut self.source else { return };
        let mut outcome = play(playback);
        while let Err(difference @ Stop::Differs { .. }) = outcome {
            self.difference.get_or_insert(difference);
            playback.stop_checking();
            outcome = playback.between_ticks();
        }
    }

    /// Plays a replay to the end of `tick`, or to an error. It drops the effects of each tick that it plays.
    pub(crate) fn play_replay_to(&mut self, tick: u64) {
        self.drive_replay(Playback::between_ticks);
        let goal = self.playback().map_or(0, |playback| playback.replay().ticks.min(tick));
        while self.session().tick() < goal && self.session().fault().is_none() {
            self.drive_replay(Playback::step);
            self.take_effects();
        }
    }

    /// The session's effects. What it stored is on its way to the disk, and any trouble there is among the warnings.
    /// A replay makes no requests: it ends when its record does. The past gives only its sound and what it prints.
    pub fn take_effects(&mut self) -> Effects {
        let mut effects = self.session_mut().take_effects();
        if self.session().is_in_past() {
            effects = Effects { audio: effects.audio, output: effects.output, ..Effects::default() };
        }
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
        self.return_to_present();
        let ended = match &mut self.source {
            Source::Replay(playback) if self.is_replaying => {
                let again = playback.session().play(playback.replay().clone());
                mem::replace(playback, again).into_session()
            }
            _ => {
                let (seed, mut start_time) = (self.options.next_seed(), self.session().game_time());
                if by == Restarter::Player {
                    let edits = self.session().cart().scan();
                    self.session_mut().cart_mut().apply(&edits);
                    start_time = self.options.next_start_time();
                }
                let successor = self.session().successor(seed, start_time);
                mem::replace(self.session_mut(), successor)
            }
        };
        (self.request, self.before_catch_up) = (None, None);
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

    /// Gives the player the game as it now stands, in place of one whose save was `old_save`.
    pub(crate) fn hand_over(&mut self, old_save: &Value) {
        (self.request, self.has_tried_catching_up) = (None, false);
        self.is_replaying = false;
        let save = Some(self.session().saved()).filter(|save| *save != old_save).cloned();
        if let (Some((store, _)), Some(save)) = (&mut self.store, save) {
            store.store(save);
        }
    }

    /// Takes on edited files.
    ///
    /// If a tick had failed, the game goes back to the tick before and takes them there, so that the half-finished tick
    /// leaves no trace. It goes on from where it stopped only if it keeps no history, or `rerun_limit` is zero.
    pub fn reload(&mut self, edits: &[Edit], rerun_limit: Duration) -> Result<Reloaded, Fault> {
        self.return_to_present();
        let had_started = self.session().has_started();
        let failed_input = self.session().failed_input.clone().filter(|_| !rerun_limit.is_zero());
        let retry = failed_input.filter(|_| self.seek(self.last_whole_tick()).is_ok());
        if retry.is_none() {
            self.return_to_present();
        }
        let report = self.session_mut().reload(edits);
        if !had_started {
            self.open_named_save();
        }
        let report = report.inspect_err(|_| self.return_to_present())?;
        self.stay();
        (self.before_catch_up, self.has_tried_catching_up) = (None, false);
        Ok(Reloaded { report, retry })
    }

    /// Waits until the save is on disk.
    pub fn flush(&mut self) {
        if let Some((store, _)) = &mut self.store {
            store.flush();
        }
    }
}
