//! The game's Lua, in three folders whose imports point one way.
//!
//! `vm` is Lua behind safe types, `api` is what scripts call, and `reload` loads files and merges edits. What calls back
//! into scripts or rearranges their objects is itself Lua, beside the Rust of its folder. [`Script`] joins the three.

mod api;
mod coverage;
mod debugging;
mod fault;
mod profile;
mod reload;
mod vm;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::CStr;
use std::rc::Rc;
use std::time::Duration;

#[doc(hidden)]
pub use api::REGISTRY;
pub(crate) use api::stuck_cause;
pub use api::{Host, Line, Request};
pub use coverage::{FileCoverage, code_lines};
pub(crate) use debugging::{ErrorFrame, Expression, Fix, Subject};
pub use fault::Fault;
pub use profile::{Cost, Profile};
pub use reload::only_reads;
pub use vm::OnStuck;
pub(crate) use vm::trusted_lua;

use crate::machine::limits::LUA_HEAP_BYTES;
use crate::machine::rng::Rng;
use crate::machine::value::Value;
use crate::platform::Platform;
pub use crate::platform::StartTime;
use coverage::Hits;
use reload::Game;
use vm::Vm;

/// The Lua beside this file, by module name. The first has the entry points.
const MODULES: &[(&str, &str)] = &[
    ("runtime", include_str!("runtime.lua")),
    ("blame", include_str!("blame.lua")),
    ("inspect", include_str!("inspect.lua")),
    ("variables", include_str!("variables.lua")),
];

/// What a merge did, in words.
#[derive(Debug, Default)]
pub struct Merged {
    /// Such as `SPEED 2 -> 5`.
    pub changed: Vec<String>,
    /// What is still on old code, or otherwise waits for a restart.
    pub waiting: Vec<String>,
}

/// One game's Lua and the machine that it runs on.
pub struct Script {
    vm: Vm<Game>,
    game: Game,
    hits: Option<Rc<RefCell<Hits>>>,
}

/// A [`Script`] as it was between two calls.
pub(crate) struct Snapshot {
    vm: vm::Snapshot,
    game: Game,
}

impl Snapshot {
    pub fn host(&self) -> &Host {
        &self.game.host
    }

    /// The size of its copy of the Lua heap.
    pub fn bytes(&self) -> usize {
        self.vm.bytes()
    }

    pub fn heap_mut(&mut self) -> &mut vm::Snapshot {
        &mut self.vm
    }
}

impl Script {
    /// A sandbox in which none of the game has run yet.
    ///
    /// # Panics
    /// If the system has no thread for its watchdog.
    pub fn new(host: Host, is_launcher: bool, budget: Duration, coverage: bool, on_stuck: OnStuck) -> Script {
        Script::on(&Platform::default(), host, is_launcher, budget, coverage, on_stuck)
    }

    pub(crate) fn on(
        platform: &Platform,
        mut host: Host,
        is_launcher: bool,
        budget: Duration,
        coverage: bool,
        on_stuck: OnStuck,
    ) -> Script {
        host.gfx.use_platform(platform.clone());
        let (hits, ledger) = (coverage.then(Rc::<RefCell<Hits>>::default), host.ledger.clone());
        let options = vm::Options {
            heap_bytes: LUA_HEAP_BYTES,
            on_line: hits.clone().map(|hits| Box::new(move |file: &[u8], line| hits.borrow_mut().hit(file, line)) as _),
            interruptible_module: "api.library",
            stress: std::env::var("HOTCART_STRESS")
                .ok()
                .filter(|_| cfg!(debug_assertions))
                .and_then(|speed| speed.parse().ok()),
        };
        let is_host_busy = Box::new(move || ledger.is_decoding());
        let activity = host.activity.clone();
        let on_stuck = Box::new(move || {
            activity.blame();
            on_stuck();
        });
        // Under stress, and above all under valgrind, an ordinary callback can take seconds.
        let time = if options.stress.is_some() { budget.saturating_mul(30) } else { budget };
        let budget = vm::Budget { time, clock: platform.clock.clone(), is_host_busy, on_stuck };
        let (mut vm, mut game) = (Vm::new(options, budget, &*platform.workers), Game::new(host));
        for table in REGISTRY {
            table.kinds.iter().for_each(|kind| vm.declare_kind(kind));
            let functions =
                table.functions.iter().filter(|function| is_launcher || !function.name.starts_with("launcher."));
            functions.for_each(|function| vm.bind(function));
        }
        reload::bind(&mut vm);
        vm.load(&mut game, &[MODULES, api::MODULES, reload::MODULES].concat()).expect("the host's own Lua should load");
        Script { vm, game, hits }
    }

    pub fn host(&self) -> &Host {
        &self.game.host
    }

    pub fn host_mut(&mut self) -> &mut Host {
        &mut self.game.host
    }

    /// The size of the Lua heap.
    pub fn lua_bytes(&self) -> usize {
        self.vm.used_bytes()
    }

    /// What snapshots keep besides their copies of the heap.
    pub(crate) fn bytes_held_by_snapshots(&self) -> usize {
        self.vm.bytes_held_by_snapshots() + self.host().media_bytes_held_by_snapshots()
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot { vm: self.vm.snapshot(), game: self.game.snapshot() }
    }

    /// It does nothing, and returns false, if the snapshot is of another script.
    #[must_use]
    pub(crate) fn restore(&mut self, snapshot: &Snapshot) -> bool {
        let is_own = self.vm.restore(&snapshot.vm);
        if is_own {
            self.game.restore(&snapshot.game);
        }
        is_own
    }

    fn enter(&mut self, entry: &'static CStr, args: &[Value]) -> Result<Vec<Value>, Fault> {
        enter(&mut self.vm, &mut self.game, entry, args)
    }

    /// Runs `main.lua`, each mod's script and `_init`.
    pub fn start(&mut self) -> Result<(), Fault> {
        self.enter(c"load", &[first_files(self.host())])?;
        self.enter(c"init", &[]).map(drop)
    }

    /// Runs the timers that are due, and `_update`.
    pub fn tick(&mut self) -> Result<(), Fault> {
        self.enter(c"tick", &[]).map(drop)
    }

    pub fn check_invariant(&mut self) -> Result<(), Fault> {
        self.enter(c"check_invariant", &[]).map(drop)
    }

    fn while_drawing(&mut self, entry: &'static CStr, args: &[Value]) -> Result<Vec<Value>, Fault> {
        let host = self.host_mut();
        host.gfx.begin_frame();
        host.drawing_rng = Some(Rng::for_drawing(host.seed, host.tick));
        let results = self.enter(entry, args);
        self.host_mut().drawing_rng = None;
        results
    }

    pub fn draw(&mut self) -> Result<(), Fault> {
        self.while_drawing(c"draw", &[]).map(drop)
    }

    /// Draws, and names a variable that doing so changed.
    pub fn draw_changes(&mut self) -> Result<Option<String>, Fault> {
        Ok(self.find_draw_change()?.map(|(name, _)| name))
    }

    /// The same, with the number of the object that changed, for [`Subject::Drawing`].
    pub(crate) fn find_draw_change(&mut self) -> Result<Option<(String, Option<i64>)>, Fault> {
        let results = self.while_drawing(c"draw_changes", &[])?;
        Ok(texts(&results).pop().map(|name| (name, results.get(1).and_then(Value::as_number).map(|it| it as i64))))
    }

    /// Takes on the files that the cart has now, and merges what was edited. On a fault, nothing has changed.
    pub fn merge(&mut self, changed_paths: &[String]) -> Result<Merged, Fault> {
        let args = [first_files(self.host()), Value::list(changed_paths.iter().cloned())];
        let results = reload::transaction(&mut self.game, |game| enter(&mut self.vm, game, c"reload", &args))?;
        let list = |key| texts(results.first().and_then(|report| report.get(key)).into_iter().flat_map(Value::items));
        Ok(Merged { changed: list("changed"), waiting: list("waiting") })
    }

    /// Calls `_reload`.
    pub fn announce_reload(&mut self, changed_paths: &[String]) -> Result<(), Fault> {
        self.enter(c"announce_reload", &[Value::list(changed_paths.iter().cloned())]).map(drop)
    }

    /// What a live merge has left waiting, but for what `_reload` has then made again.
    pub(crate) fn waiting(&mut self) -> Vec<String> {
        texts(self.enter(c"waiting", &[]).iter().flatten().flat_map(Value::items))
    }

    /// Runs an expression or statements among the globals and the file-level locals of `module` or `main.lua`.
    pub fn eval(&mut self, code: &str, module: Option<&str>) -> Result<Vec<Value>, Fault> {
        self.enter(c"eval", &[code.into(), module.map_or(Value::Nil, Into::into)])
    }

    /// As [`Script::eval`], and whether that ran any of the game's own code. A metamethod does so with no call in sight.
    pub(crate) fn eval_watching_calls(
        &mut self,
        code: &str,
        module: Option<&str>,
    ) -> (Result<Vec<Value>, Fault>, bool) {
        let args = [code.into(), module.map_or(Value::Nil, Into::into)];
        self.vm.watching_calls(|vm| enter(vm, &mut self.game, c"eval", &args))
    }

    /// The ways to finish the name that `prefix` ends with, each with the whole prefix.
    pub fn completions(&mut self, prefix: &str, module: Option<&str>) -> Vec<String> {
        let results = self.enter(c"completions", &[prefix.into(), module.map_or(Value::Nil, Into::into)]);
        texts(results.iter().flatten().flat_map(Value::items))
    }

    /// The coverage of each Lua file that has been read, by name. It is empty unless it was asked for.
    pub fn coverage(&self) -> BTreeMap<String, FileCoverage> {
        let Some(hits) = self.hits.as_deref().map(RefCell::borrow) else { return BTreeMap::new() };
        self.game
            .sources
            .iter()
            .map(|(name, file)| (name.clone(), hits.of_file(name, &file.path, &file.text)))
            .collect()
    }
}

/// Calls a function of `runtime.lua`.
fn enter(vm: &mut Vm<Game>, game: &mut Game, entry: &'static CStr, args: &[Value]) -> Result<Vec<Value>, Fault> {
    game.host.output_bytes = 0;
    let results = vm.call(game, entry, args);
    game.host.gfx.reset_state();
    game.host.output.extend(game.host.cart.take_warnings().into_iter().map(|text| Line { text, warning: true }));
    vm.with_collector(|collector| game.host.free_collected(collector));
    let mut results = results?.into_iter();
    match results.next() {
        Some(fault @ Value::Table(_)) => Err(Fault::from_table(&fault)),
        _ => Ok(results.collect()),
    }
}

fn first_files(host: &Host) -> Value {
    Value::list(["main.lua".to_string()].into_iter().chain(host.cart.mod_scripts()))
}

fn texts<'a>(values: impl IntoIterator<Item = &'a Value>) -> Vec<String> {
    let text =
        |value: &Value| if let Value::Str(bytes) = value { Some(String::from_utf8_lossy(bytes).into()) } else { None };
    values.into_iter().filter_map(text).collect()
}
