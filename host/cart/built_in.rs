//! The files that the binary carries: `scripts/`, `assets/`, and the games' specs under `tests/`.

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The files under `folder` at any depth, with their paths from there.
pub fn files_under(folder: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().filter_map(move |(path, bytes)| Some((path.strip_prefix(folder)?.strip_prefix('/')?, *bytes)))
}

/// The names of the folders directly inside `folder` that hold `file`.
pub fn folders_with(folder: &str, file: &str) -> impl Iterator<Item = &'static str> {
    files_under(folder)
        .filter_map(move |(path, _)| path.split_once('/').filter(|(_, rest)| *rest == file).map(|at| at.0))
}
