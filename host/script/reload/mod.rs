//! Loading a game's files so that they can be edited, and taking an edit into the running game.
//!
//! The merge itself is Lua: start at `reload.lua`. The Rust here prepares source, logs host calls, and makes a reload
//! all or nothing.

mod bytecode;
mod constructor;
mod description;
mod emptiness;
mod journal;
mod natives;
mod outline;
mod source;
mod stored;
mod tokens;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use bytecode::prototypes;
pub use tokens::only_reads;

use super::api::{self, Function, Host};
use super::vm::{Args, Binding, Outcome, Vm};
use journal::Journal;

/// The Lua of this folder, by module name.
pub const MODULES: &[(&str, &str)] = &[
    ("reload.align", include_str!("align.lua")),
    ("reload.closures", include_str!("closures.lua")),
    ("reload.constructors", include_str!("constructors.lua")),
    ("reload.doubts", include_str!("doubts.lua")),
    ("reload.lazy", include_str!("lazy.lua")),
    ("reload.loads", include_str!("loads.lua")),
    ("reload.merge", include_str!("merge.lua")),
    ("reload.modules", include_str!("modules.lua")),
    ("reload.moves", include_str!("moves.lua")),
    ("reload.packs", include_str!("packs.lua")),
    ("reload.pairing", include_str!("pairing.lua")),
    ("reload.parts", include_str!("parts.lua")),
    ("reload.patch", include_str!("patch.lua")),
    ("reload.queue", include_str!("queue.lua")),
    ("reload.records", include_str!("records.lua")),
    ("reload.reload", include_str!("reload.lua")),
    ("reload.replace", include_str!("replace.lua")),
    ("reload.report", include_str!("report.lua")),
    ("reload.reruns", include_str!("reruns.lua")),
    ("reload.searchers", include_str!("searchers.lua")),
    ("reload.signatures", include_str!("signatures.lua")),
    ("reload.tombstones", include_str!("tombstones.lua")),
    ("reload.touched", include_str!("touched.lua")),
    ("reload.usage", include_str!("usage.lua")),
    ("reload.waits", include_str!("waits.lua")),
    ("reload.world", include_str!("world.lua")),
];

/// All of a game that is not in its Lua heap.
pub struct Game {
    pub host: Host,
    /// Open while a file is loading.
    journal: Option<Journal>,
    /// Each Lua file as it was last read, by name.
    pub sources: BTreeMap<String, Rc<LuaFile>>,
}

/// What the host keeps of a Lua file.
pub struct LuaFile {
    pub path: String,
    pub text: String,
    /// A hash of the tokens on each line.
    lines: Vec<u64>,
}

impl Game {
    pub fn new(host: Host) -> Game {
        Game { host, journal: None, sources: BTreeMap::new() }
    }

    pub fn snapshot(&self) -> Game {
        Game { host: self.host.snapshot(), journal: self.journal.clone(), sources: self.sources.clone() }
    }

    pub fn restore(&mut self, snapshot: &Game) {
        self.host.restore_snapshot(&snapshot.host);
        (self.journal, self.sources) = (snapshot.journal.clone(), snapshot.sources.clone());
    }
}

/// The API is called through the journal.
impl Binding<Game> for Function {
    fn name(&self) -> &str {
        self.name
    }

    fn is_method(&self) -> bool {
        self.is_method
    }

    #[inline]
    fn call(&self, game: &mut Game, args: &Args) -> Outcome {
        if self.is_logged && game.journal.is_some() {
            return journal::call(game, self, args);
        }
        self.run(&mut game.host, args)
    }
}

/// Gives a VM what this folder's Lua calls.
pub fn bind(vm: &mut Vm<Game>) {
    vm.declare_kind("log");
    natives::NATIVES.iter().for_each(|native| vm.bind(native));
}

/// Takes on the files that the cart has now: first all that is not Lua, and then the Lua, by `merge`. If any part fails,
/// nothing has changed.
pub fn transaction<T, E: From<String>>(game: &mut Game, merge: impl FnOnce(&mut Game) -> Result<T, E>) -> Result<T, E> {
    let (mut parts, mut begun) = (api::reloadables(&game.host), 0);
    let prepared = parts.iter_mut().try_for_each(|part| {
        begun += 1;
        part.prepare(&mut game.host)
    });
    let merged = prepared.map_err(E::from).and_then(|()| merge(game));
    match merged {
        Ok(_) => parts.iter_mut().for_each(|part| part.commit(&mut game.host)),
        Err(_) => parts[..begun].iter_mut().rev().for_each(|part| part.roll_back(&mut game.host)),
    }
    merged
}
