//! The stubs and the manual, held to what the host does.

mod examples;
mod reference;
mod stubs;

use std::path::PathBuf;

fn in_project(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The tables of the API, in the order of the reference. Each has a file in scripts/types.
const TABLES: [&str; 11] =
    ["gfx", "sheet", "tilemap", "audio", "input", "timer", "rng", "geom", "save", "data", "game"];

fn stub(table: &str) -> String {
    std::fs::read_to_string(in_project(&format!("scripts/types/{table}.lua"))).unwrap()
}
