//! Everything that bindings act on.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::rc::Rc;

use super::activity::Activity;
use super::blanks::Blanks;
use super::handles::Handles;
use super::{Handle, Reloadable, Resource};
use crate::cart::{Cart, GameEntry, Manifest, pin_path};
use crate::machine::TICK_RATE;
use crate::machine::audio::Audio;
use crate::machine::gfx::{ColorCache, Gfx};
use crate::machine::input::{Bindings, Input, Player};
use crate::machine::limits::{Ledger, MIB, OUTPUT_BYTES, PATHS};
use crate::machine::rng::Rng;
use crate::machine::timers::Timers;
use crate::machine::value::Value;
use crate::platform::StartTime;

/// What a game asks of whatever is running it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Quit,
    Restart,
    /// Open the pause menu.
    Pause,
    /// The launcher has chosen this game.
    Launch(String),
}

/// One call of `print` or `warn`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    pub warning: bool,
}

/// The machine that one game runs on, and its files.
pub struct Host {
    pub cart: Cart,
    pub(crate) manifest: Rc<Manifest>,
    pub ledger: Ledger,
    pub(in crate::script) activity: Activity,
    pub gfx: Gfx,
    pub(super) colors: ColorCache,
    pub(super) blanks: Blanks,
    pub(in crate::script) handles: Handles,
    pub audio: Audio,
    /// The sounds that files have described as they loaded, since the last reload began.
    pub(super) sounds_in_source: BTreeMap<u128, Handle>,
    pub input: Input,
    pub timers: Timers,
    /// How many ticks have begun.
    pub tick: u64,
    pub seed: u64,
    pub game_rng: Rng,
    /// The stream for looks, while `_draw` runs.
    pub drawing_rng: Option<Rng>,
    pub options: BTreeMap<String, String>,
    pub start_time: StartTime,
    pub save: Rc<Value>,
    /// Whether the game has stored a save that has not been passed on yet.
    pub stored: bool,
    pub request: Option<Request>,
    pub output: Vec<Line>,
    /// What has been printed in this tick.
    pub output_bytes: usize,
    /// The games that the launcher shows.
    pub games: Vec<GameEntry>,
    /// Whether saves follow the live rule, and not the one that format 1 replays were recorded under.
    pub(crate) is_live: bool,
    /// Whether a file is loading.
    pub(in crate::script) is_loading: bool,
    /// The paths that a script has read, since the merge last asked.
    pub(in crate::script) reads: Rc<BTreeSet<String>>,
    /// Each level whose objects play has asked for, as it was then.
    pub(super) copied_levels: Rc<BTreeMap<Handle, Rc<dyn Resource>>>,
    /// How many objects `tostring` has numbered.
    pub labelled_objects: i64,
}

impl Host {
    /// A machine at tick 0, with a screen of one pixel and the default actions.
    pub fn new(cart: Cart, seed: u64) -> Host {
        let ledger = Ledger::default();
        Host {
            manifest: Manifest::named(cart.name()).into(),
            cart,
            gfx: Gfx::new(1, 1, false, ledger.clone()),
            ledger,
            activity: Activity::default(),
            colors: ColorCache::default(),
            blanks: Blanks::default(),
            handles: Handles::default(),
            audio: Audio::new(),
            sounds_in_source: BTreeMap::new(),
            input: Input::new(Bindings::default()),
            timers: Timers::default(),
            tick: 0,
            seed,
            game_rng: Rng::new(seed),
            drawing_rng: None,
            options: BTreeMap::new(),
            start_time: StartTime::default(),
            save: Rc::new(Value::EMPTY),
            stored: false,
            request: None,
            output: Vec::new(),
            output_bytes: 0,
            games: Vec::new(),
            is_live: false,
            is_loading: false,
            reads: Rc::default(),
            copied_levels: Rc::default(),
            labelled_objects: 0,
        }
    }

    /// For a new machine: makes it use the pictures and sounds that `other` has decoded, under one limit.
    pub(crate) fn share_media_with(&mut self, other: &Host) {
        (self.ledger, self.handles.decoded) = (other.ledger.clone(), other.handles.decoded.clone());
        self.gfx = Gfx::new(1, 1, false, self.ledger.clone());
    }

    /// A copy of all that the game's future depends on. That leaves out the screen and the caches of drawing.
    pub(in crate::script) fn snapshot(&self) -> Host {
        Host {
            cart: self.cart.clone(),
            manifest: self.manifest.clone(),
            ledger: self.ledger.clone(),
            activity: self.activity.clone(),
            gfx: Gfx::new(1, 1, false, self.ledger.clone()),
            colors: ColorCache::default(),
            blanks: Blanks::default(),
            handles: self.handles.clone(),
            audio: self.audio.clone(),
            sounds_in_source: self.sounds_in_source.clone(),
            input: self.input.clone(),
            timers: self.timers.clone(),
            game_rng: self.game_rng.clone(),
            drawing_rng: self.drawing_rng.clone(),
            options: self.options.clone(),
            save: self.save.clone(),
            request: self.request.clone(),
            output: self.output.clone(),
            games: self.games.clone(),
            reads: self.reads.clone(),
            copied_levels: self.copied_levels.clone(),
            ..*self
        }
    }

    pub(in crate::script) fn restore_snapshot(&mut self, snapshot: &Host) {
        let present = mem::replace(self, snapshot.snapshot());
        (self.gfx, self.colors, self.blanks) = (present.gfx, present.colors, present.blanks);
        self.configure_screen();
    }

    /// Sets up the screen and the actions as `game.toml` says.
    pub(crate) fn configure(&mut self) -> Result<(), String> {
        let (manifest, mut bindings) = (self.cart.manifest()?, Bindings::default());
        for action in &manifest.actions {
            let player = action.player.and_then(|number| Player::new(number as i64).ok());
            bindings
                .set(&action.name, &action.controls, player)
                .map_err(|problem| format!("{}: {problem}", action.place))?;
        }
        if manifest.actions != self.manifest.actions {
            self.input.set_bindings(bindings);
        }
        self.manifest = manifest.into();
        self.configure_screen();
        Ok(())
    }

    pub(crate) fn configure_screen(&mut self) {
        self.gfx.configure(self.manifest.width, self.manifest.height, self.manifest.smooth);
        self.gfx.set_default_antialias(self.manifest.antialias);
    }

    /// The stream that `rng` and `math.random` use now.
    #[inline]
    pub fn rng(&mut self) -> &mut Rng {
        self.drawing_rng.as_mut().unwrap_or(&mut self.game_rng)
    }

    /// Notes that the game may now hold something that it made from a file. Drawing keeps nothing.
    pub(super) fn note_read(&mut self, path: &str) {
        let is_kept = self.is_loading || self.drawing_rng.is_none();
        if is_kept && self.reads.len() < PATHS && !self.reads.contains(path) {
            Rc::make_mut(&mut self.reads).insert(pin_path(path));
        }
    }

    /// Game time.
    pub fn seconds(&self) -> f64 {
        self.tick as f64 / TICK_RATE as f64
    }

    /// What `_draw` must not change besides the game's variables: each thing in words, and its state.
    pub(crate) fn effects(&self) -> [(&'static str, String); 4] {
        [
            ("the timers", self.timers.count().to_string()),
            ("the sounds playing", format!("{:?}", self.audio.playing())),
            ("the save", format!("{:p}", self.save)),
            ("whether the game goes on", format!("{:?}", self.request)),
        ]
    }

    pub fn print(&mut self, text: String, warning: bool) -> Result<(), String> {
        self.output_bytes = self.output_bytes.saturating_add(text.len() + size_of::<Line>());
        if self.output_bytes > OUTPUT_BYTES {
            return Err(format!("the output of one tick would pass the limit of {} MiB", OUTPUT_BYTES / MIB));
        }
        self.output.push(Line { text, warning });
        Ok(())
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.snapshot())
    }

    /// Puts back what running the game's files can change, beyond what the host's Lua puts back itself.
    pub fn restore(&mut self, mut checkpoint: Checkpoint) {
        self.take_from(&mut checkpoint.0);
    }

    fn take_from(&mut self, old: &mut Host) {
        mem::swap(&mut self.audio, &mut old.audio);
        mem::swap(&mut self.input, &mut old.input);
        mem::swap(&mut self.game_rng, &mut old.game_rng);
        (self.save, self.stored, self.request) = (old.save.clone(), old.stored, old.request.take());
        self.output.truncate(old.output.len());
        self.labelled_objects = old.labelled_objects;
    }
}

/// The machine as it was before a reload.
pub struct Checkpoint(Host);

impl Reloadable for Checkpoint {
    fn prepare(&mut self, host: &mut Host) -> Result<(), String> {
        host.blanks.forget_warnings();
        host.configure()
    }

    fn roll_back(&mut self, host: &mut Host) {
        host.take_from(&mut self.0);
        host.manifest = self.0.manifest.clone();
        host.configure_screen();
    }
}
