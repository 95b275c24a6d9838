//! The game's Lua, through `Session`. What a spec can express is under tests/engine.

mod comment_saves;
mod hostile;
mod memory;
mod programs;
mod replays;
mod reports;

use hotcart::cart::Cart;
use hotcart::machine::value::Value;
use hotcart::session::{Config, Fault, Report, Session};

/// Starts a game that is one file, and requires that it loads.
pub fn start(source: &str) -> Session {
    start_files(&[("main.lua", source)], Config::default())
}

pub fn start_files(files: &[(&str, &str)], config: Config) -> Session {
    let session = Session::start(Cart::from_files(files.iter().copied()), config);
    assert!(session.fault().is_none(), "{}", session.fault().unwrap());
    session
}

pub fn step(session: &mut Session, ticks: u64) {
    (0..ticks).for_each(|_| session.step(&[]).unwrap_or_else(|fault| panic!("{fault}")));
}

/// Saves a file, as an editor would.
pub fn write(session: &mut Session, path: &str, text: &str) -> Result<Report, Fault> {
    session.cart_mut().write(path, text);
    let edits = session.cart().scan();
    session.reload(&edits)
}

pub fn eval(session: &mut Session, code: &str) -> Value {
    session.eval(code, None).unwrap_or_else(|problem| panic!("{problem}")).into_iter().next().unwrap_or_default()
}
