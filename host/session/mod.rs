//! Playing one game. A [`Session`] lasts from a start to the next, and a [`Run`] drives sessions.

mod blame;
mod catch_up;
mod history;
mod past;
mod recorder;
mod reload;
pub mod replay;
mod run;
mod snapshot;
mod travel;
mod walk;
mod when;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use catch_up::CatchUp;
pub(crate) use past::Bookmark;
pub use reload::Report;
pub use run::{Followed, Reloaded, Restarter, Run, RunOptions};
pub use snapshot::{OtherRun, Snapshot};
pub(crate) use walk::Survey;
pub use when::Change;
pub(crate) use when::Search;

use crate::cart::{Cart, GameEntry, Manifest};
use crate::machine::audio::{Audio, Command};
use crate::machine::gfx::{Bitmap, Label};
use crate::machine::input::{Bindings, Event, Input, Rumble};
use crate::machine::limits::BUDGET;
use crate::machine::value::Value;
use crate::platform::Platform;
pub use crate::script::{Fault, FileCoverage, Line, Profile, Request, StartTime};
use crate::script::{Host, Script, only_reads};
use history::History;
use past::Visit;
use recorder::Recorder;
use replay::{Playback, Replay};

/// Called on another thread, with the run so far, when a script has not stopped 5 s after its budget.
pub type OnStuck = Arc<dyn Fn(Replay) + Send + Sync>;

/// What a session starts from.
#[derive(Clone)]
pub struct Config {
    pub seed: u64,
    /// What `game.option` reads.
    pub options: BTreeMap<String, String>,
    /// How long one callback may run.
    pub budget: Duration,
    /// What `save.load` gives at first.
    pub save: Value,
    pub start_time: StartTime,
    /// Whether to count the lines that run.
    pub coverage: bool,
    /// Whether to call `_invariant` after each tick.
    pub check_invariant: bool,
    /// Whether a save also reaches what `_init` and play have made. Every window is live.
    pub live: bool,
    /// The most memory for snapshots of the past. With 0 it keeps none.
    pub history_bytes: usize,
    /// Makes this game the launcher, with these games to show.
    pub launcher: Option<Vec<GameEntry>>,
    pub on_stuck: Option<OnStuck>,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            seed: 0,
            options: BTreeMap::new(),
            budget: BUDGET,
            save: Value::EMPTY,
            start_time: StartTime::default(),
            coverage: false,
            check_invariant: false,
            live: false,
            history_bytes: 0,
            launcher: None,
            on_stuck: None,
        }
    }
}

/// What a game has done to the world outside since this was last asked.
#[derive(Default)]
pub struct Effects {
    /// For a mixer.
    pub audio: Vec<Command>,
    /// The names of the sounds started.
    pub heard: Vec<String>,
    pub output: Vec<Line>,
    pub rumbles: Vec<Rumble>,
    /// The latest save, if the game stored one.
    pub stored: Option<Value>,
    pub request: Option<Request>,
}

/// A running game. It stays on the thread that started it, and shares nothing with other sessions.
pub struct Session {
    script: Script,
    config: Config,
    platform: Platform,
    fault: Option<Fault>,
    /// Whether loading and `_init` succeeded.
    started: bool,
    heard: Vec<String>,
    recorder: Recorder,
    /// The input of the tick that failed, while its fault stands.
    failed_input: Option<Vec<Event>>,
    /// What saves have left waiting.
    waiting: Vec<String>,
    history: History,
    visit: Option<Visit>,
    /// If this game has caught up with another, the save that it took over.
    players_save: Option<Rc<Value>>,
}

impl Session {
    /// Loads a game and runs its `_init`. If that fails, the session has a [`fault`](Self::fault).
    pub fn start(cart: Cart, config: Config) -> Session {
        Session::start_on(Platform::default(), cart, config)
    }

    pub(crate) fn start_on(platform: Platform, cart: Cart, config: Config) -> Session {
        Session::start_with(platform, Recorder::new(&cart, &config), Host::new(cart, config.seed), config)
    }

    /// Starts the run of `other` again, on the files that it has now.
    fn start_beside(other: &Session) -> Session {
        let mut host = Host::new(other.cart().clone(), other.seed());
        host.share_media_with(other.script.host());
        Session::start_with(other.platform.clone(), Recorder::following(other.record()), host, other.config.clone())
    }

    fn start_with(platform: Platform, recorder: Recorder, mut host: Host, config: Config) -> Session {
        host.options = config.options.clone();
        host.start_time = config.start_time;
        host.is_live = config.live;
        host.save = Rc::new(config.save.clone());
        host.games = config.launcher.clone().unwrap_or_default();
        host.configure_screen();
        let (on_stuck, replay) = (config.on_stuck.clone(), recorder.reader());
        let on_stuck = Box::new(move || on_stuck.iter().for_each(|report| report(replay())));
        let script = Script::on(&platform, host, config.launcher.is_some(), config.budget, config.coverage, on_stuck);
        let (fault, started, heard, failed_input, waiting, history, visit, players_save) = Default::default();
        let mut session = Session {
            script,
            config,
            platform,
            fault,
            started,
            heard,
            recorder,
            failed_input,
            waiting,
            history,
            visit,
            players_save,
        };
        let outcome = session.script.host_mut().configure().map_err(Fault::from).and_then(|()| session.script.start());
        session.started = session.record_outcome(outcome).is_ok();
        session.keep_history(session.config.history_bytes);
        session
    }

    /// Starts again from nothing, with the present files and save. This is a new run, with a new record.
    pub fn restart(&mut self, seed: u64) {
        self.restart_at(seed, self.game_time());
    }

    /// As [`restart`](Self::restart), with `os.time` at `start_time` and not where play has brought it.
    pub fn restart_at(&mut self, seed: u64, start_time: StartTime) {
        *self = self.successor(seed, start_time);
    }

    /// Where play has brought `os.time`.
    fn game_time(&self) -> StartTime {
        let unix_seconds = self.config.start_time.unix_seconds.saturating_add(self.script.host().seconds() as i64);
        StartTime { unix_seconds, ..self.config.start_time }
    }

    fn successor(&self, seed: u64, start_time: StartTime) -> Session {
        let config = Config { seed, start_time, save: self.saved().clone(), ..self.config.clone() };
        let mut session = Session::start_on(self.platform.clone(), self.cart().clone(), config);
        session.script.host_mut().stored |= self.script.host().stored;
        session
    }

    /// Starts to play `replay` on this game's files.
    pub(crate) fn play(&self, replay: Arc<Replay>) -> Playback {
        Playback::start_on(self.platform.clone(), replay, self.cart().clone(), self.config.clone())
    }

    /// Notes what a call into the game started, and keeps its fault.
    fn record_outcome<T>(&mut self, outcome: Result<T, Fault>) -> Result<T, Fault> {
        self.note_sounds();
        // A restart or a quit that was asked for on the way to an error would hide it.
        self.script.host_mut().request.take_if(|_| outcome.is_err());
        outcome.map_err(|fault| self.fault.insert(fault.placed_in(&self.script.host().cart)).clone())
    }

    fn note_sounds(&mut self) {
        for name in self.script.host_mut().audio.take_started() {
            self.recorder.hear(self.tick(), &name);
            self.heard.push(name);
        }
    }

    fn check_running(&self) -> Result<(), Fault> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// Plays one tick, with the input that has changed since the last. After a fault, it only returns that
    /// fault until a reload mends the game.
    pub fn step(&mut self, events: &[Event]) -> Result<(), Fault> {
        self.note_alteration();
        self.step_as_recorded(events)
    }

    fn step_as_recorded(&mut self, events: &[Event]) -> Result<(), Fault> {
        self.check_running()?;
        let began = self.platform.clock.now();
        self.update(events).inspect_err(|_| self.failed_input = Some(events.into()))?;
        self.add_to_history(self.platform.clock.now() - began);
        Ok(())
    }

    fn update(&mut self, events: &[Event]) -> Result<(), Fault> {
        let host = self.script.host_mut();
        host.tick += 1;
        host.input.latch(events);
        host.audio.advance();
        self.recorder.begin_tick(host.tick, events);
        let outcome = self.script.tick();
        self.record_outcome(outcome)?;
        if self.config.check_invariant {
            self.check_invariant()?;
        }
        self.recorder.end_tick(self.tick(), &self.script.host().game_rng);
        Ok(())
    }

    /// Calls `_invariant`. A failure is recorded, so that a replay meets it too.
    fn check_invariant(&mut self) -> Result<(), Fault> {
        self.check_running()?;
        let outcome = self.script.check_invariant().inspect_err(|_| self.recorder.broke_invariant(self.tick()));
        self.record_outcome(outcome)
    }

    /// Runs `_draw`, which fills [`screen`](Self::screen) and [`labels`](Self::labels).
    pub fn draw(&mut self) -> Result<(), Fault> {
        self.check_running()?;
        let outcome = self.script.draw();
        self.recorder.drew(self.tick(), outcome.is_ok().then(|| self.script.host().gfx.screen()));
        self.record_outcome(outcome)
    }

    /// As [`draw`](Self::draw), but it fills only the labels, and so is many times quicker.
    pub fn sketch(&mut self) -> Result<(), Fault> {
        self.check_running()?;
        let outcome = self.sketching(Script::draw);
        self.record_outcome(outcome)
    }

    fn sketching<T>(&mut self, draw: impl FnOnce(&mut Script) -> Result<T, Fault>) -> Result<T, Fault> {
        self.script.host_mut().gfx.set_sketching(true);
        let outcome = draw(&mut self.script);
        self.script.host_mut().gfx.set_sketching(false);
        outcome.inspect_err(|_| self.recorder.drew(self.tick(), None))
    }

    /// Sketches, and names something that doing so changed, which `_draw` must not. It is as slow as the heap is large.
    pub fn draw_changes(&mut self) -> Result<Option<String>, Fault> {
        Ok(self.find_draw_change()?.map(|(name, _)| name))
    }

    fn find_draw_change(&mut self) -> Result<Option<(String, Option<i64>)>, Fault> {
        self.check_running()?;
        let before = self.script.host().effects();
        let outcome = self.sketching(Script::find_draw_change);
        let other = self.script.host().effects().into_iter().find(|effect| !before.contains(effect));
        Ok(self.record_outcome(outcome)?.or(other.map(|(what, _)| (what.into(), None))))
    }

    /// Runs an expression or statements in the game, and copies the results out. The code sees and sets
    /// globals, and the file-level locals of `main.lua` or of `module`. An error here does not stop the game.
    pub fn eval(&mut self, code: &str, module: Option<&str>) -> Result<Vec<Value>, String> {
        let record = |session: &mut Session| {
            session.note_alteration();
            session.recorder.eval(session.tick(), code, module);
        };
        let outcome = if only_reads(code) {
            let (outcome, has_called) = self.script.eval_watching_calls(code, module);
            if has_called {
                record(self);
            }
            outcome
        } else {
            // The record must have the line even if it never finishes running.
            record(self);
            self.script.eval(code, module)
        };
        self.note_sounds();
        outcome.map_err(|fault| fault.message)
    }

    /// The ways to finish the name that `prefix` ends with, each with the whole prefix. `module` is as for `eval`.
    pub fn completions(&mut self, prefix: &str, module: Option<&str>) -> Vec<String> {
        self.script.completions(prefix, module)
    }

    /// For a debugger. Nothing that is done through it is recorded, so it must only look.
    pub(crate) fn script_mut(&mut self) -> &mut Script {
        &mut self.script
    }

    /// Samples where the game spends its time, until [`finish_profile`](Self::finish_profile).
    pub fn start_profile(&mut self) {
        self.script.start_profile(self.platform.clock.clone());
    }

    pub fn finish_profile(&mut self) -> Profile {
        self.script.finish_profile()
    }

    /// Takes what the game has done to the world outside. Call it every tick or so, or it piles up.
    pub fn take_effects(&mut self) -> Effects {
        let host = self.script.host_mut();
        Effects {
            audio: host.audio.take_commands(),
            heard: std::mem::take(&mut self.heard),
            output: std::mem::take(&mut host.output),
            rumbles: host.input.take_rumbles(),
            stored: std::mem::take(&mut host.stored).then(|| Value::clone(&host.save)),
            request: host.request.take(),
        }
    }

    /// The run so far.
    pub fn record(&self) -> Replay {
        self.visit.as_ref().map_or_else(self.recorder.reader(), |visit| visit.present.record.replay())
    }

    /// The error that has stopped the game, if one has.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// What saves have left waiting since the game started or caught up, newest first.
    pub fn waiting(&self) -> &[String] {
        &self.waiting
    }

    /// Whether loading and `_init` succeeded. If not, a reload starts the game afresh.
    pub fn has_started(&self) -> bool {
        self.started
    }

    /// How many ticks have been played, one that failed included.
    pub fn tick(&self) -> u64 {
        self.script.host().tick
    }

    pub fn seed(&self) -> u64 {
        self.config.seed
    }

    /// What the run started with.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The last frame drawn.
    pub fn screen(&self) -> &Bitmap {
        self.script.host().gfx.screen()
    }

    /// The text in the last frame drawn.
    pub fn labels(&self) -> &[Label] {
        self.script.host().gfx.labels()
    }

    pub fn manifest(&self) -> &Manifest {
        &self.script.host().manifest
    }

    pub fn cart(&self) -> &Cart {
        &self.script.host().cart
    }

    /// To change what the game has read, use [`reload`](Self::reload).
    pub fn cart_mut(&mut self) -> &mut Cart {
        &mut self.script.host_mut().cart
    }

    pub fn input(&self) -> &Input {
        &self.script.host().input
    }

    /// The game's actions.
    /// The name under which the player's rebinding is kept.
    pub(crate) fn controls_id(&self) -> &str {
        self.input().profile.as_deref().unwrap_or(&self.manifest().id)
    }

    pub fn bindings(&self) -> &Bindings {
        self.input().bindings()
    }

    pub fn audio(&self) -> &Audio {
        &self.script.host().audio
    }

    /// The names of the sounds that are playing.
    pub fn playing(&self) -> Vec<String> {
        self.audio().playing()
    }

    /// What `save.load` would give.
    pub fn saved(&self) -> &Value {
        &self.script.host().save
    }

    /// The size of the Lua heap.
    pub fn lua_bytes(&self) -> usize {
        self.script.lua_bytes()
    }

    /// The coverage of each Lua file that has been loaded, by its name in messages. See [`Config::coverage`].
    pub fn coverage(&self) -> BTreeMap<String, FileCoverage> {
        self.script.coverage()
    }
}
