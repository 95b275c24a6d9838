//! Everything that bindings act on.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::api::{Art, Sounds};
use super::journal::Journal;
use crate::cart::{Cart, GameEntry};
use crate::machine::TICK_RATE;
use crate::machine::audio::Audio;
use crate::machine::gfx::Gfx;
use crate::machine::input::{Bindings, Input};
use crate::machine::limits::{Ledger, MIB, OUTPUT_BYTES};
use crate::machine::rng::Rng;
use crate::machine::timers::Timers;
use crate::machine::value::Value;

/// When a run started, which `os.time` and `os.date` count from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StartTime {
    pub unix_seconds: i64,
    pub utc_offset_seconds: i32,
}

impl StartTime {
    /// The present, in the local time zone.
    pub fn now() -> StartTime {
        let now = chrono::Local::now();
        StartTime { unix_seconds: now.timestamp(), utc_offset_seconds: now.offset().local_minus_utc() }
    }
}

/// The start of 2000 in UTC, so that headless runs agree.
impl Default for StartTime {
    fn default() -> StartTime {
        StartTime { unix_seconds: 946_684_800, utc_offset_seconds: 0 }
    }
}

/// What a game asks of whatever is running it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Quit,
    Restart,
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
    pub ledger: Ledger,
    pub gfx: Gfx,
    pub art: Art,
    pub audio: Audio,
    pub sounds: Sounds,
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
    /// Open while a file is loading.
    pub journal: Option<Journal>,
    /// How many objects `tostring` has numbered.
    pub labelled_objects: i64,
    /// Each Lua file as it was last read, by name.
    pub sources: BTreeMap<String, LuaFile>,
}

/// What the host keeps of a Lua file.
pub struct LuaFile {
    pub path: String,
    pub text: String,
    /// A hash of the tokens on each line.
    pub lines: Vec<u64>,
}

/// What a failed reload puts back, beyond what the host's Lua does.
pub struct Checkpoint {
    audio: Audio,
    input: Input,
    game_rng: Rng,
    save: Rc<Value>,
    stored: bool,
    request: Option<Request>,
    output_lines: usize,
    labelled_objects: i64,
}

impl Host {
    /// A machine at tick 0, with a screen of one pixel and the default actions.
    pub fn new(cart: Cart, seed: u64) -> Host {
        let ledger = Ledger::default();
        Host {
            cart,
            gfx: Gfx::new(1, 1, false, ledger.clone()),
            art: Art::default(),
            ledger,
            audio: Audio::new(),
            sounds: Sounds::default(),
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
            journal: None,
            labelled_objects: 0,
            sources: BTreeMap::new(),
        }
    }

    /// The stream that `rng` and `math.random` use now.
    #[inline]
    pub fn rng(&mut self) -> &mut Rng {
        self.drawing_rng.as_mut().unwrap_or(&mut self.game_rng)
    }

    /// Game time.
    pub fn seconds(&self) -> f64 {
        self.tick as f64 / TICK_RATE as f64
    }

    pub fn print(&mut self, text: String, warning: bool) -> Result<(), String> {
        self.output_bytes = self.output_bytes.saturating_add(text.len() + size_of::<Line>());
        if self.output_bytes > OUTPUT_BYTES {
            return Err(format!("the output of one tick would pass the limit of {} MiB", OUTPUT_BYTES / MIB));
        }
        self.output.push(Line { text, warning });
        Ok(())
    }

    /// Drops the cached pictures and sounds that nothing else holds.
    pub fn forget_unused_media(&mut self) {
        self.art.forget_unused();
        self.sounds.forget_unused();
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            audio: self.audio.clone(),
            input: self.input.clone(),
            game_rng: self.game_rng.clone(),
            save: self.save.clone(),
            stored: self.stored,
            request: self.request.clone(),
            output_lines: self.output.len(),
            labelled_objects: self.labelled_objects,
        }
    }

    pub fn restore(&mut self, checkpoint: Checkpoint) {
        self.output.truncate(checkpoint.output_lines);
        Checkpoint {
            audio: self.audio,
            input: self.input,
            game_rng: self.game_rng,
            save: self.save,
            stored: self.stored,
            request: self.request,
            labelled_objects: self.labelled_objects,
            ..
        } = checkpoint;
    }
}
