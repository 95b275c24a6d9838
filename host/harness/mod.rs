//! Tests a game as a player meets it, with no window and at thousands of times real speed.
//!
//! [`Harness`] is the Rust API. The Lua specs that [`spec`] runs drive the same object.
//!
//! ```
//! use hotcart::harness::{Harness, Options};
//!
//! let game = r#"
//!     score = 0
//!     function _update() if input.pressed("confirm") then score = score + 10 end end
//!     function _draw() gfx.text("Score " .. score, 8, 8, "white") end
//! "#;
//! let mut game = Harness::from_source(game, &Options::default())?;
//! game.press("key:space", None)?;
//! game.wait(1.0)?;
//! assert!(game.sees("Score 10")?);
//!
//! game.edit("main.lua", "score + 10", "score + 25")?;
//! game.press("pad:south", None)?;
//! assert_eq!(game.eval("score")?, 35.into());
//! # Ok::<(), hotcart::harness::Error>(())
//! ```

mod controls;
pub mod coverage;
mod debugging;
mod golden;
mod looks;
pub mod monkey;
mod options;
mod record;
pub mod spec;
mod system;
mod to_test;
mod travel;

use std::collections::{BTreeSet, VecDeque};
use std::mem::take;
use std::time::Duration;

pub use options::Options;
pub use system::cores;
use system::on_threads;
pub(crate) use system::shorten;
pub use to_test::{golden_of, to_test};

use crate::cart::{self, Cart, Edit};
use crate::machine::input::{Control, Event, Player, Rumble};
use crate::machine::value::Value;
use crate::machine::{TICK_RATE, ticks_in};
use crate::session::{Fault, Followed, Reloaded, Report, Restarter, Run, RunOptions, Session};
use crate::shell::capture::write_file;

/// How many sounds, lines or rumbles are kept for a test that never asks for them.
const LOG_ENTRIES: usize = 100_000;

/// Why a call on a [`Harness`] failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The game raised an error, overran its budget, broke its `_invariant` or could not be reloaded.
    #[error("{0}")]
    Game(Box<Fault>),
    /// Anything else: a time-out, a label that is not on the screen, a picture that differs, a wrong argument.
    #[error("{0}")]
    Test(String),
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Error::Game(Box::new(fault))
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Error::Test(message)
    }
}

/// The result of a call on a [`Harness`].
pub type Result<T = ()> = std::result::Result<T, Error>;

/// How much of the present state the screen shows.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Drawn {
    Nothing,
    Labels,
    Pixels,
}

/// One game under test, with its own Lua and its own save. Its `_invariant` is called after each tick.
pub struct Harness {
    run: Run,
    /// Input for the next tick.
    queued: Vec<Event>,
    held: Vec<(Control, Player)>,
    /// The paths of the files that are not on disk.
    in_memory: BTreeSet<String>,
    drawn: Drawn,
    has_quit: bool,
    has_paused: bool,
    launched: Option<String>,
    last_reload: Option<Report>,
    heard: VecDeque<String>,
    output: VecDeque<String>,
    rumbles: VecDeque<Rumble>,
    coverage: Option<coverage::Collector>,
    /// Whether to find the line that broke `_invariant`, which takes as long as the run did.
    blames: bool,
}

impl Harness {
    /// Loads a game by name, folder or file, and runs its `_init`.
    pub fn start(game: &str, options: &Options) -> Result<Harness> {
        Harness::from_cart(Cart::open(game, &[])?, options)
    }

    /// Starts a game whose `main.lua` is `source`.
    pub fn from_source(source: &str, options: &Options) -> Result<Harness> {
        Harness::from_cart(Cart::from_files([(cart::MAIN, source)]), options)
    }

    /// Starts a game that has been opened already.
    pub fn from_cart(cart: Cart, options: &Options) -> Result<Harness> {
        let harness = Harness::load(cart.with_mods(&options.mods)?, options);
        harness.standing_fault().and(Ok(harness))
    }

    /// Starts a game that has its mods, and keeps it even if it fails to load.
    fn load(cart: Cart, options: &Options) -> Harness {
        let run = Run::new(cart.with_files(&options.files), RunOptions::from(options));
        let ((queued, held, heard, output, rumbles), coverage) = (Default::default(), options.coverage.clone());
        let mut harness = Harness {
            run,
            queued,
            held,
            in_memory: options.files.keys().cloned().collect(),
            drawn: Drawn::Nothing,
            has_quit: false,
            has_paused: false,
            launched: None,
            last_reload: None,
            heard,
            output,
            rumbles,
            coverage,
            blames: true,
        };
        // A restart that fails leaves its fault standing, where the caller finds it.
        let _ = harness.handle_request();
        harness
    }

    /// The session underneath.
    pub fn session(&self) -> &Session {
        self.run.session()
    }

    /// Ticks since the game started or restarted.
    pub fn tick(&self) -> u64 {
        self.session().tick()
    }

    /// Advances by `ticks`, or until the game quits.
    pub fn step(&mut self, ticks: u64) -> Result {
        if self.has_quit {
            return Err(format!("the game quit at tick {}", self.tick()).into());
        }
        for _ in 0..ticks {
            let events = take(&mut self.queued);
            self.play_tick(events)?;
            if self.has_quit {
                break;
            }
        }
        Ok(())
    }

    fn play_tick(&mut self, events: Vec<Event>) -> Result {
        self.run.step(events);
        self.drawn = Drawn::Nothing;
        self.handle_request()?;
        self.catch_up_past_error();
        self.standing_fault()
    }

    /// Advances by the nearest whole number of ticks, and at least one.
    pub fn wait(&mut self, seconds: f64) -> Result {
        self.step(ticks_of(seconds)?)
    }

    /// Advances until `done` says so, which it is asked before the first tick and after each.
    pub fn wait_until(&mut self, seconds: f64, mut done: impl FnMut(&mut Harness) -> Result<bool>) -> Result {
        let ticks = ticks_of(seconds)?;
        for waited in 0..=ticks {
            if done(self)? {
                return Ok(());
            } else if waited < ticks {
                self.step(1)?;
            }
        }
        Err(format!("timed out: the condition was still false after {} s", ticks as f64 / TICK_RATE as f64).into())
    }

    /// Advances until a Lua expression is true in the game.
    pub fn wait_for(&mut self, expression: &str, seconds: f64) -> Result {
        self.wait_until(seconds, |game| Ok(game.eval(expression)?.is_truthy()))
    }

    /// Runs an expression or statements in the game, and copies out the first result.
    pub fn eval(&mut self, code: &str) -> Result<Value> {
        Ok(self.eval_in(code, None)?.into_iter().next().unwrap_or_default())
    }

    /// As [`Harness::eval`], with every result, and seeing the file-level locals of `module` in place of `main.lua`'s.
    pub fn eval_in(&mut self, code: &str, module: Option<&str>) -> Result<Vec<Value>> {
        self.drawn = Drawn::Nothing;
        let results = self.run.session_mut().eval(code, module);
        self.handle_request()?;
        Ok(results?)
    }

    /// Replaces the first `old` in a file, in memory, and reloads. [`Error::Game`] means that nothing changed.
    pub fn edit(&mut self, path: &str, old: &str, new: &str) -> Result<String> {
        let path = &self.path_as_read(path);
        // A clone, so that looking does not count as the game's having read the file.
        let file = self.session().cart().clone().read(path)?;
        // An earlier edit may have failed to load, and then the text as written is not the text that is running.
        let written = self.in_memory.contains(path).then(|| self.session().cart().fresh().read(path)?.text());
        let text = written.transpose()?.filter(|text| text.contains(old)).map_or_else(|| file.text(), Ok)?;
        if old.is_empty() || !text.contains(old) {
            return Err(format!("{old:?} does not occur in {}", file.name).into());
        }
        self.write(path, text.replacen(old, new, 1))
    }

    /// Replaces or adds a file, in memory, and reloads. Returns the reload's report.
    ///
    /// After an error, a [live](Options::live) game takes it at the tick before, and plays the failed tick again.
    pub fn write(&mut self, path: &str, content: impl AsRef<[u8]>) -> Result<String> {
        self.write_all([(path, content)])
    }

    /// As [`Harness::write`], for several files that are saved at once.
    pub fn write_all<P: AsRef<str>, B: AsRef<[u8]>>(
        &mut self,
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Result<String> {
        let known = self.session().cart().scan();
        for (path, content) in files {
            let path = self.path_as_read(path.as_ref());
            self.run.session_mut().cart_mut().write(&path, content);
            self.in_memory.insert(path);
        }
        // Only what the test has written, earlier failures included: an editor's save meanwhile must not get in.
        let is_written = |edit: &Edit| !known.contains(edit) || self.in_memory.contains(&edit.path);
        let edits: Vec<Edit> = self.session().cart().scan().into_iter().filter(is_written).collect();
        self.drawn = Drawn::Nothing;
        let rerun_limit = if self.session().config().live { Duration::MAX } else { Duration::ZERO };
        let reloaded = self.run.reload(&edits, rerun_limit);
        self.handle_request()?;
        let Reloaded { report, retry } = reloaded?;
        if let Some(events) = retry {
            // If the tick fails again, its fault stands, and the next call meets it.
            _ = self.play_tick(events);
        }
        self.catch_up_past_error();
        Ok(self.last_reload.insert(report).to_string())
    }

    /// What the last reload that succeeded did.
    pub fn last_reload(&self) -> Option<&Report> {
        self.last_reload.as_ref()
    }

    /// Starts the game again from cold, with the same seed and the present files and save, as `game.restart` does.
    pub fn restart(&mut self) -> Result {
        let ended = self.run.start_again(Restarter::Game);
        self.note_restart(&ended)
    }

    /// Pads and rebindings outlast a restart, as a player's would.
    fn note_restart(&mut self, ended: &Session) -> Result {
        self.add_coverage(ended);
        let mut events = ended.input().lasting_events();
        events.append(&mut self.queued);
        (self.queued, self.held, self.drawn, self.has_quit) = (events, Vec::new(), Drawn::Nothing, false);
        self.handle_request()?;
        self.standing_fault()
    }

    /// Whether the game has called `game.quit`. It can still be looked at, but not advanced.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Whether the game has called `game.pause` since the last call. A test has no pause menu, so play goes on.
    pub fn paused(&mut self) -> bool {
        take(&mut self.has_paused)
    }

    /// The game that a launcher last asked to start.
    pub fn launched(&self) -> Option<&str> {
        self.launched.as_deref()
    }

    /// The names of the sounds started since the last call.
    pub fn heard(&mut self) -> Vec<String> {
        take(&mut self.heard).into()
    }

    /// The lines printed or warned since the last call.
    pub fn output(&mut self) -> Vec<String> {
        take(&mut self.output).into()
    }

    /// The rumbles since the last call.
    pub fn rumbled(&mut self) -> Vec<Rumble> {
        take(&mut self.rumbles).into()
    }

    /// The names of the sounds that are playing now.
    pub fn playing(&self) -> Vec<String> {
        self.session().playing()
    }

    /// The save.
    pub fn saved(&self) -> &Value {
        self.session().saved()
    }

    /// The game reads each mod's script as `NAME/mod.lua`. Plain `mod.lua` is the last one's, as the layers have it.
    fn path_as_read(&self, path: &str) -> String {
        let last_mods = (path == cart::MOD_SCRIPT).then(|| self.session().cart().mod_scripts().pop());
        last_mods.flatten().unwrap_or_else(|| path.into())
    }

    fn standing_fault(&self) -> Result {
        let Some(fault) = self.session().fault() else { return Ok(()) };
        let cause = self.blames.then(|| self.session().blame_invariant()).flatten();
        Err(Fault { cause: cause.map(Box::new), ..fault.clone() }.into())
    }

    /// Takes in what a call into the game did, and does what it asked for.
    fn handle_request(&mut self) -> Result {
        self.take_effects();
        match self.run.follow_request() {
            Some(Followed::Restarted(ended)) => return self.note_restart(&ended),
            Some(Followed::Quit) => self.has_quit = true,
            Some(Followed::Pause) => self.has_paused = true,
            Some(Followed::Launch(name)) => self.launched = Some(name),
            None => {}
        }
        Ok(())
    }

    fn take_effects(&mut self) {
        fn log<T>(log: &mut VecDeque<T>, entries: impl IntoIterator<Item = T>) {
            for entry in entries {
                if log.len() == LOG_ENTRIES {
                    log.pop_front();
                }
                log.push_back(entry);
            }
        }
        let effects = self.run.take_effects();
        log(&mut self.heard, effects.heard);
        log(&mut self.output, effects.output.into_iter().map(|line| line.text));
        log(&mut self.rumbles, effects.rumbles);
    }

    fn add_coverage(&self, session: &Session) {
        if let Some(collector) = &self.coverage {
            collector.add_session(session);
        }
    }
}

impl Drop for Harness {
    fn drop(&mut self) {
        self.add_coverage(self.session());
    }
}

fn ticks_of(seconds: f64) -> Result<u64> {
    if seconds.is_finite() && seconds >= 0.0 {
        Ok(ticks_in(seconds))
    } else {
        Err(format!("cannot wait for {seconds} seconds").into())
    }
}
