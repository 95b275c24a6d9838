//! The figures in docs/performance.md. `./dev bench` measures them all, and `./dev bench ROW...` picks rows.

mod games;
mod maps;
mod measure;
mod peers;
mod reload;
mod scripts;
mod sound;
mod travel;
mod window;

use std::process::ExitCode;

/// Measures one subject and prints its figures.
type Row = fn() -> Result<(), String>;

const ROWS: &[(&str, Row)] = &[
    ("sprites", scripts::sprites),
    ("shapes", scripts::shapes),
    ("text", scripts::text),
    ("images", scripts::images),
    ("lights", scripts::lights),
    ("spinning", scripts::spinning),
    ("maps", maps::layers),
    ("rules", scripts::rules),
    ("overlaps", scripts::overlaps),
    ("calls", scripts::calls),
    ("profiler", scripts::profiler),
    ("pairs", scripts::pairs),
    ("library", scripts::library),
    ("voices", sound::voices),
    ("songs", sound::songs),
    ("games", games::speed),
    ("memory", games::memory),
    ("reload", reload::games),
    ("merge", reload::large),
    ("snapshots", games::snapshots),
    ("rewind", travel::rewind),
    ("catch-up", travel::catch_up),
    ("start", window::start),
    ("idle", window::idle),
    ("peers", peers::table),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let wanted: Vec<&str> = arguments.iter().map(String::as_str).filter(|&name| name != "--bench").collect();
    let names: Vec<&str> = ROWS.iter().map(|row| row.0).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(name)) {
        eprintln!("no row {unknown:?}; the rows are {}", names.join(", "));
        return ExitCode::from(2);
    }
    let mut status = ExitCode::SUCCESS;
    for (name, row) in ROWS.iter().filter(|(name, _)| wanted.is_empty() || wanted.contains(name)) {
        println!("{name}");
        if let Err(problem) = row() {
            eprintln!("  failed: {problem}");
            status = ExitCode::FAILURE;
        }
    }
    status
}
