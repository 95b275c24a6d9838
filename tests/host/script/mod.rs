//! The game's Lua, through `Session`. What a spec can express is under tests/engine.

mod budget;
mod comment_saves;
pub mod history;
mod hostile;
mod memory;
mod programs;
mod replays;
mod reports;
mod snapshots;

use std::collections::BTreeSet;

use hotcart::cart::Cart;
use hotcart::machine::value::Value;
use hotcart::script::REGISTRY;
use hotcart::session::{Config, Fault, Report, Session};

/// A way to make each kind of handle. Timers are not in the registry, as they are all Lua.
const HANDLES: &[(&str, &str)] = &[
    ("font", "gfx.font('a.ttf')"),
    ("image", "gfx.canvas(8, 8)"),
    ("sheet", "gfx.sheet('dot.svg', { w = 1 })"),
    ("sound", "audio.synth({ name = 'beep' })"),
    ("stream", "rng.new(1)"),
    ("tilemap", "gfx.tilemap({ '12', '.1' }, sheet_handle)"),
    ("timer", "timer.after(1, type)"),
    ("timerGroup", "timer.group()"),
    ("voice", "audio.play(audio.synth({ name = 'beep' }))"),
];

/// Starts a launcher, which has all of the API, with one handle of each kind as the global `KIND_handle`.
pub fn start_with_handles(main: &str, config: Config) -> Session {
    for kind in REGISTRY.iter().flat_map(|table| table.kinds) {
        assert!(HANDLES.iter().any(|(known, _)| known == kind), "add a way to make a {kind} to HANDLES");
    }
    let handles: String = HANDLES.iter().map(|(kind, code)| format!("{kind}_handle = {code} ")).collect();
    let files: [(&str, &[u8]); 4] = [
        ("main.lua", &(handles + main).into_bytes()),
        ("game.toml", b"width = 64\nheight = 48"),
        ("a.ttf", dejavu::sans::regular()),
        ("dot.svg", br#"<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"><circle r="1"/></svg>"#),
    ];
    let session = Session::start(Cart::from_files(files), Config { launcher: Some(Vec::new()), ..config });
    assert!(session.fault().is_none(), "{}", session.fault().unwrap());
    session
}

/// Each table of the API as `gfx.`, and each kind of handle as `image_handle:`.
pub fn owners() -> BTreeSet<String> {
    let names = REGISTRY.iter().flat_map(|table| table.functions).map(|function| function.name);
    let tables =
        names.filter_map(|name| Some(format!("{}.", name.split_once('.')?.0))).filter(|name| name != "native.");
    tables.chain(HANDLES.iter().map(|(kind, _)| format!("{kind}_handle:"))).collect()
}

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
