//! What scripts call, with one file for each Lua table, and the machine that those calls act on.
//!
//! A binding checks its arguments, makes one call and returns. It never runs Lua: where the API takes a function, the
//! binding of that name does the checking, and the Lua in this folder wraps it.

mod activity;
mod art;
mod audio;
mod blanks;
mod data;
mod decoded;
mod files;
mod game;
mod geom;
mod gfx;
mod handles;
mod host;
mod input;
mod launcher;
mod math;
mod os;
mod output;
mod rng;
mod save;
mod sheet;
mod tilemap;
mod timer;

pub use activity::stuck_cause;
pub use handles::{Handle, Resource};
pub use host::{Host, Line, Request};
pub use tilemap::take_outdated_maps;

use super::vm::{Arg, Args, Outcome, Reply};
use crate::machine::value::Value;

/// The whole API.
pub static REGISTRY: &[Table] = &[
    art::TABLE,
    audio::TABLE,
    data::TABLE,
    game::TABLE,
    geom::TABLE,
    gfx::TABLE,
    input::TABLE,
    launcher::TABLE,
    math::TABLE,
    os::TABLE,
    output::TABLE,
    rng::TABLE,
    save::TABLE,
    sheet::TABLE,
    tilemap::TABLE,
    timer::TABLE,
];

/// The Lua of this folder, by module name.
pub const MODULES: &[(&str, &str)] = &[
    ("api.coroutines", include_str!("coroutines.lua")),
    ("api.debug", include_str!("debug.lua")),
    ("api.eases", include_str!("eases.lua")),
    ("api.faults", include_str!("faults.lua")),
    ("api.frames", include_str!("frames.lua")),
    ("api.labels", include_str!("labels.lua")),
    ("api.library", include_str!("library.lua")),
    ("api.sandbox", include_str!("sandbox.lua")),
    ("api.sources", include_str!("sources.lua")),
    ("api.stock", include_str!("stock.lua")),
    ("api.suggestions", include_str!("suggestions.lua")),
    ("api.timers", include_str!("timers.lua")),
];

/// One file's part of the API.
pub struct Table {
    pub functions: &'static [Function],
    /// The kinds of handle that they make.
    pub kinds: &'static [&'static str],
}

impl Table {
    const fn of(functions: &'static [Function]) -> Table {
        Table { functions, kinds: &[] }
    }
}

/// Something besides Lua that follows a game's files. A reload prepares each, and then commits all or rolls all back.
pub trait Reloadable {
    /// Takes on the files as they are now.
    fn prepare(&mut self, host: &mut Host) -> Result<(), String>;

    /// Does what could not be taken back.
    fn commit(&mut self, _host: &mut Host) {}

    /// Takes back all that `prepare` did, whether or not that succeeded.
    fn roll_back(&mut self, host: &mut Host);
}

/// All that follows a game's files, in the order that it is prepared.
pub fn reloadables(host: &Host) -> [Box<dyn Reloadable>; 3] {
    [Box::new(host.checkpoint()), Box::<files::Changes>::default(), Box::<audio::DescribedInSource>::default()]
}

/// One binding.
pub struct Function {
    /// `table.function`, or `kind:method` for a method of a handle. Only the host's Lua gets those of `native`.
    pub name: &'static str,
    run: fn(&mut Host, &Args) -> Outcome,
    pub(super) is_method: bool,
    pub(super) is_logged: bool,
    decodes: bool,
}

impl Function {
    const fn new(name: &'static str, run: fn(&mut Host, &Args) -> Outcome) -> Function {
        let mut index = 0;
        while index < name.len() && name.as_bytes()[index] != b':' {
            index += 1;
        }
        Function { name, run, is_method: index < name.len(), is_logged: false, decodes: false }
    }

    /// For a function that has an effect, or whose result changes during play. When a reload runs a file
    /// again, a call that it made before does nothing and returns what it did then. Reading files and
    /// drawing are not logged.
    const fn logged(self) -> Function {
        Function { is_logged: true, ..self }
    }

    /// For a function that makes a picture or a sound. Its time is not counted against the budget, and
    /// if the ledger refuses it, it is tried again once garbage has been freed.
    const fn decodes(self) -> Function {
        Function { decodes: true, ..self }
    }

    #[inline]
    pub(super) fn run(&self, host: &mut Host, args: &Args) -> Outcome {
        host.activity.set(Some(self));
        let outcome = if self.decodes { self.decode(host, args) } else { (self.run)(host, args) };
        host.activity.set(None);
        outcome
    }

    fn decode(&self, host: &mut Host, args: &Args) -> Outcome {
        let was_paused = args.pause_budget(true);
        let mut outcome = (self.run)(host, args);
        if host.ledger.take_refusal() {
            outcome = args
                .with_collector(|collector| host.free_all_unused(collector))
                .and_then(|spare_bytes| host.ledger.clone().with_spare_bytes(spare_bytes, || (self.run)(host, args)));
            host.ledger.take_refusal();
        }
        args.pause_budget(was_paused);
        outcome
    }
}

/// Returns one value: a boolean, an `i64`, an `f64`, a string or a [`Value`].
#[inline]
pub fn one(value: impl Into<Value>) -> Outcome {
    Ok(Reply::One(value.into()))
}

/// Returns several values.
pub fn many(values: impl IntoIterator<Item = impl Into<Value>>) -> Outcome {
    Ok(Reply::Many(values.into_iter().map(Into::into).collect()))
}

/// Returns nothing.
#[inline]
pub fn nothing() -> Outcome {
    Ok(Reply::Nothing)
}
