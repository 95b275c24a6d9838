//! The game's Lua.
//!
//! `raw` holds the VM and `api` the bindings. The parts that call back into scripts or rearrange their
//! objects (the sandbox, `require`, timers and reload) are themselves Lua, under `lua/`.

mod api;
mod coverage;
mod fault;
mod host;
mod journal;
mod raw;
mod source;
mod stored;
mod watchdog;

use std::collections::BTreeMap;
use std::ffi::CStr;
use std::time::Duration;

pub use coverage::{FileCoverage, code_lines};
pub use fault::Fault;
pub use host::{Host, Line, Request, StartTime};
pub(crate) use raw::trusted_lua;
pub use source::only_reads;
pub use watchdog::OnStuck;

use crate::machine::rng::Rng;
use crate::machine::value::Value;
use raw::Vm;
use watchdog::Watchdog;

/// The host's own Lua, by module name. The first has the entry points.
const MODULES: &[(&str, &str)] = &[
    ("runtime", include_str!("lua/runtime.lua")),
    ("coroutines", include_str!("lua/coroutines.lua")),
    ("eases", include_str!("lua/eases.lua")),
    ("faults", include_str!("lua/faults.lua")),
    ("inspect", include_str!("lua/inspect.lua")),
    ("labels", include_str!("lua/labels.lua")),
    ("library", include_str!("lua/library.lua")),
    ("modules", include_str!("lua/modules.lua")),
    ("sandbox", include_str!("lua/sandbox.lua")),
    ("sources", include_str!("lua/sources.lua")),
    ("suggestions", include_str!("lua/suggestions.lua")),
    ("timers", include_str!("lua/timers.lua")),
    ("reload.align", include_str!("lua/reload/align.lua")),
    ("reload.attic", include_str!("lua/reload/attic.lua")),
    ("reload.lazy", include_str!("lua/reload/lazy.lua")),
    ("reload.loads", include_str!("lua/reload/loads.lua")),
    ("reload.merge", include_str!("lua/reload/merge.lua")),
    ("reload.moves", include_str!("lua/reload/moves.lua")),
    ("reload.pairing", include_str!("lua/reload/pairing.lua")),
    ("reload.patch", include_str!("lua/reload/patch.lua")),
    ("reload.queue", include_str!("lua/reload/queue.lua")),
    ("reload.records", include_str!("lua/reload/records.lua")),
    ("reload.reload", include_str!("lua/reload/reload.lua")),
    ("reload.replace", include_str!("lua/reload/replace.lua")),
    ("reload.report", include_str!("lua/reload/report.lua")),
    ("reload.signatures", include_str!("lua/reload/signatures.lua")),
    ("reload.world", include_str!("lua/reload/world.lua")),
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
    vm: Vm,
    _watchdog: Watchdog,
}

impl Script {
    /// A sandbox in which none of the game has run yet.
    ///
    /// # Panics
    /// If the system has no memory for a VM, or no thread for its watchdog.
    pub fn new(host: Host, is_launcher: bool, budget: Duration, coverage: bool, on_stuck: OnStuck) -> Script {
        let mut vm = Vm::new(host, budget, coverage);
        vm.boot(MODULES, api::functions(is_launcher)).expect("the host's own Lua should load");
        let watchdog = Watchdog::start(vm.watch(), vm.host().ledger.clone(), budget, on_stuck);
        Script { _watchdog: watchdog.expect("a thread should start"), vm }
    }

    pub fn host(&self) -> &Host {
        self.vm.host()
    }

    pub fn host_mut(&mut self) -> &mut Host {
        self.vm.host_mut()
    }

    /// The size of the Lua heap.
    pub fn lua_bytes(&self) -> usize {
        self.vm.used_bytes()
    }

    fn enter(&mut self, entry: &CStr, args: &[Value]) -> Result<Vec<Value>, Fault> {
        self.host_mut().output_bytes = 0;
        let results = self.vm.call(entry, args);
        self.host_mut().gfx.reset_state();
        let mut results = results?.into_iter();
        match results.next() {
            Some(fault @ Value::Table(_)) => Err(Fault::from_table(&fault)),
            _ => Ok(results.collect()),
        }
    }

    fn first_files(&self) -> Value {
        Value::list(["main.lua".to_string()].into_iter().chain(self.host().cart.mod_scripts()))
    }

    /// Runs `main.lua`, each mod's script and `_init`.
    pub fn start(&mut self) -> Result<(), Fault> {
        self.enter(c"load", &[self.first_files()])?;
        self.enter(c"callback", &["_init".into()]).map(drop)
    }

    /// Runs the timers that are due, and `_update`.
    pub fn tick(&mut self) -> Result<(), Fault> {
        self.enter(c"tick", &[]).map(drop)
    }

    pub fn check_invariant(&mut self) -> Result<(), Fault> {
        self.enter(c"check_invariant", &[]).map(drop)
    }

    fn while_drawing(&mut self, entry: &CStr, args: &[Value]) -> Result<Vec<Value>, Fault> {
        let host = self.host_mut();
        host.gfx.begin_frame();
        host.drawing_rng = Some(Rng::for_drawing(host.seed, host.tick));
        let results = self.enter(entry, args);
        self.host_mut().drawing_rng = None;
        results
    }

    pub fn draw(&mut self) -> Result<(), Fault> {
        self.while_drawing(c"callback", &["_draw".into()]).map(drop)
    }

    /// Draws, and names a variable that doing so changed.
    pub fn draw_changes(&mut self) -> Result<Option<String>, Fault> {
        Ok(texts(&self.while_drawing(c"draw_changes", &[])?).pop())
    }

    /// Runs the game's files again and merges what was edited. On a fault, no Lua value has changed.
    pub fn merge(&mut self, changed_paths: &[String]) -> Result<Merged, Fault> {
        let results = self.enter(c"reload", &[self.first_files(), Value::list(changed_paths.iter().cloned())])?;
        let list = |key| texts(results.first().and_then(|report| report.get(key)).into_iter().flat_map(Value::items));
        Ok(Merged { changed: list("changed"), waiting: list("waiting") })
    }

    /// Calls `_reload`.
    pub fn announce_reload(&mut self, changed_paths: &[String]) -> Result<(), Fault> {
        self.enter(c"callback", &["_reload".into(), Value::list(changed_paths.iter().cloned())]).map(drop)
    }

    /// Runs an expression or statements among the globals and the file-level locals of `module` or `main.lua`.
    pub fn eval(&mut self, code: &str, module: Option<&str>) -> Result<Vec<Value>, Fault> {
        self.enter(c"eval", &[code.into(), module.map_or(Value::Nil, Into::into)])
    }

    /// The ways to finish the name that `prefix` ends with, each with the whole prefix.
    pub fn completions(&mut self, prefix: &str, module: Option<&str>) -> Vec<String> {
        texts(
            self.enter(c"completions", &[prefix.into(), module.map_or(Value::Nil, Into::into)])
                .iter()
                .flatten()
                .flat_map(Value::items),
        )
    }

    /// The coverage of each Lua file that has been read, by name. It is empty unless it was asked for.
    pub fn coverage(&self) -> BTreeMap<String, FileCoverage> {
        let Some(hits) = self.vm.hits() else { return BTreeMap::new() };
        self.host()
            .sources
            .iter()
            .map(|(name, file)| (name.clone(), hits.of_file(name, &file.path, &file.text)))
            .collect()
    }
}

fn texts<'a>(values: impl IntoIterator<Item = &'a Value>) -> Vec<String> {
    let text =
        |value: &Value| if let Value::Str(bytes) = value { Some(String::from_utf8_lossy(bytes).into()) } else { None };
    values.into_iter().filter_map(text).collect()
}
