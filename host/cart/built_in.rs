//! The files that the binary carries: `scripts/`, `assets/`, `examples/`, and the games' specs under `tests/`.

use std::sync::LazyLock;

use super::bundle::Pieces;

/// A path and then its content, for each file. An empty path ends them, so an archive of zeroes has no files.
static ARCHIVE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/built_in"));

static FILES: LazyLock<Vec<(&str, &[u8])>> = LazyLock::new(|| {
    let mut pieces = Pieces(archive());
    std::iter::from_fn(|| Some((pieces.text().filter(|path| !path.is_empty())?, pieces.bytes()?))).collect()
});

/// The files as they lie in the binary. An export blanks them in its copy, so the compiler must not count on them.
pub(crate) fn archive() -> &'static [u8] {
    std::hint::black_box(ARCHIVE)
}

/// Whether this binary is only a player: a runtime, or an exported game.
pub(crate) fn is_empty() -> bool {
    FILES.is_empty()
}

/// The files under `folder` at any depth, with their paths from there.
pub fn files_under(folder: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().filter_map(move |(path, bytes)| Some((path.strip_prefix(folder)?.strip_prefix('/')?, *bytes)))
}

/// The names of the folders directly inside `folder` that hold `file`.
pub fn folders_with(folder: &str, file: &str) -> impl Iterator<Item = &'static str> {
    files_under(folder)
        .filter_map(move |(path, _)| path.split_once('/').filter(|(_, rest)| *rest == file).map(|at| at.0))
}
