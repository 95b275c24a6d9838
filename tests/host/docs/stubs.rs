//! The LuaLS stubs against the live API.

use std::collections::BTreeSet;

use hotcart::cart::Cart;
use hotcart::session::{Config, Session};

use super::{TABLES, stub};

/// Lists every member of the API's tables, and through completion every method of each kind of handle.
const GAME: &str = "
Image, Sound, Stream, Timer = gfx.canvas(1, 1), audio.synth({ name = 'x' }), rng.new(1), timer.after(1, print)
Voice = audio.play(Sound)";

#[test]
fn the_stubs_and_the_live_api_have_the_same_names_and_each_stub_has_a_sentence() {
    let config = Config { launcher: Some(Vec::new()), ..Config::default() };
    let mut session = Session::start(Cart::from_files([("main.lua", GAME)]), config);
    let tables = || TABLES.into_iter().chain(["launcher"]);
    let owners = tables().map(|table| format!("{table}."));
    let owners = owners.chain(["Image", "Sound", "Stream", "Timer", "Voice"].map(|class| format!("{class}:")));
    let live: BTreeSet<String> = owners.flat_map(|owner| session.completions(&owner, None)).collect();

    let mut described = BTreeSet::new();
    for text in tables().map(stub) {
        for block in text.split("\n\n") {
            let code = block.lines().filter(|line| !line.starts_with("--")).collect::<String>();
            let name = code.trim_start_matches("function ").split(['(', ' ']).next().unwrap();
            if name.contains(['.', ':']) {
                let is_prose = |line: &str| line.starts_with("---") && !line.starts_with("---@") && line.contains('.');
                assert!(block.lines().any(is_prose), "{name} has no sentence");
                described.insert(name.to_string());
            }
        }
    }
    assert_eq!(live.symmetric_difference(&described).collect::<Vec<_>>(), Vec::<&String>::new());
    assert!(live.len() > 70, "{live:?}");
}
