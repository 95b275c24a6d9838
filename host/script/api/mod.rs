//! The functions that scripts call, with one file for each Lua table.
//!
//! A binding checks its arguments, makes one call and returns. It never runs Lua: where the API takes
//! a function, the binding of that name does the checking and the host's Lua wraps it.

mod art;
mod audio;
mod data;
mod game;
mod geom;
mod gfx;
mod input;
mod launcher;
mod math;
mod native;
mod os;
mod rng;
mod save;
mod sounds;
mod timer;

use std::any::Any;
use std::rc::Rc;

pub use self::art::Art;
pub use self::sounds::Sounds;
pub use super::host::Host;
use super::journal;
pub use super::raw::{Arg, Args};
use crate::machine::value::Value;

const TABLES: &[&[Function]] = &[
    data::FUNCTIONS,
    art::FUNCTIONS,
    audio::FUNCTIONS,
    game::FUNCTIONS,
    geom::FUNCTIONS,
    gfx::FUNCTIONS,
    input::FUNCTIONS,
    launcher::FUNCTIONS,
    math::FUNCTIONS,
    native::FUNCTIONS,
    os::FUNCTIONS,
    rng::FUNCTIONS,
    save::FUNCTIONS,
    timer::FUNCTIONS,
];

/// Every binding that this game is to have.
pub fn functions(is_launcher: bool) -> impl Iterator<Item = &'static Function> {
    TABLES.iter().copied().flatten().filter(move |function| is_launcher || !function.name.starts_with("launcher."))
}

/// What a binding returns. The script's position and the function's name are put before an error.
pub type Outcome = Result<Reply, String>;

/// One binding.
pub struct Function {
    /// `table.function`, or `kind:method` for a method of a [`Handle`].
    pub name: &'static str,
    run: fn(&mut Host, &Args) -> Outcome,
    pub is_method: bool,
    logged: bool,
    pub decodes: bool,
}

impl Function {
    pub const fn new(name: &'static str, run: fn(&mut Host, &Args) -> Outcome) -> Function {
        let mut index = 0;
        while index < name.len() && name.as_bytes()[index] != b':' {
            index += 1;
        }
        Function { name, run, is_method: index < name.len(), logged: false, decodes: false }
    }

    /// For a function that has an effect, or whose result changes during play. When a reload runs a file
    /// again, a call that it made before does nothing and returns what it did then. Reading files and
    /// drawing are not logged.
    pub const fn logged(self) -> Function {
        Function { logged: true, ..self }
    }

    /// For a function that makes a picture or a sound. Its time is not counted against the budget, and
    /// if the ledger refuses it, it is tried again once garbage has been freed.
    pub const fn decodes(self) -> Function {
        Function { decodes: true, ..self }
    }

    #[inline]
    pub fn call(&self, host: &mut Host, args: &Args) -> Outcome {
        if self.logged && host.journal.is_some() {
            return journal::call(host, self.name, args, self.run);
        }
        (self.run)(host, args)
    }
}

/// An object that scripts hold as userdata. The same `Rc` is always the same Lua value.
pub trait Handle: Any {
    /// Its type's name, which picks its methods: `image`.
    fn kind(&self) -> &'static str;

    /// For a handle that scripts can change, such as a canvas: a hash of its contents.
    ///
    /// A reload makes each such handle again. It keeps the old one, and `assign`s the new one to it only
    /// if their fingerprints differed as loading ended. A handle with none is replaced if it was edited.
    fn fingerprint(&self) -> Option<u64> {
        None
    }

    /// With a fingerprint: a separate handle with the same contents.
    fn duplicate(&self) -> Result<Rc<dyn Handle>, String> {
        Err("it cannot be copied".into())
    }

    /// With a fingerprint: takes on the contents of `other`, which has the same type.
    fn assign(&self, _other: &dyn Any) {}

    /// The logged call that returned it has been edited or deleted, so what that started should stop.
    fn retire(&self, _host: &mut Host) {}
}

/// The results of a binding.
#[derive(Clone)]
pub enum Reply {
    Nothing,
    One(Value),
    Many(Vec<Value>),
    Handle(Rc<dyn Handle>),
    /// One list of whole numbers.
    Integers(Vec<i64>),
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
