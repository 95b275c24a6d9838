//! The LuaLS stubs against the live API.

use std::collections::BTreeSet;

use hotcart::session::Config;

use super::{TABLES, stub};
use crate::script::{owners, start_with_handles};

#[test]
fn the_stubs_and_the_live_api_have_the_same_names_and_each_stub_has_a_sentence() {
    let mut session = start_with_handles("", Config::default());
    let tables = || TABLES.into_iter().chain(["launcher"]);
    // Editors know the standard tables already, and the stubs name a kind of handle as a class: `Image:size`.
    let owners = owners().into_iter().filter(|owner| !["math.", "os."].contains(&owner.as_str()));
    let as_in_stub = |name: String| match name.split_once("_handle") {
        Some((kind, method)) => format!("{}{}{method}", kind[..1].to_uppercase(), &kind[1..]),
        None => name,
    };
    let live: BTreeSet<String> = owners.flat_map(|owner| session.completions(&owner, None)).map(as_in_stub).collect();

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
