//! Adds up line coverage over many games, by file on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, fs};

use super::shorten;
use super::spec::files_under;
use crate::cart::{Cart, File, MAIN};
use crate::platform::terminal::on_one_line;
use crate::script::code_lines;
use crate::session::Session;

type Lines = BTreeMap<u32, u64>;

/// Where games on any thread add the lines that they ran. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Collector(Arc<Mutex<Collected>>);

#[derive(Debug, Default)]
struct Collected {
    hits: BTreeMap<PathBuf, Lines>,
    games: BTreeSet<PathBuf>,
    /// The modules that specs have required for themselves, by their name in Lua's messages.
    modules: BTreeMap<String, PathBuf>,
}

/// Each line that has code and how often it ran, by file. `Display` gives a table with the missed lines.
#[derive(Clone, Debug, Default)]
pub struct Coverage(pub BTreeMap<PathBuf, Lines>);

/// The file on disk that a game read as `path`. There is none if it came from memory or from the binary.
pub(super) fn on_disk(cart: &Cart, path: &str) -> Option<PathBuf> {
    let real_path = cart.lone_file().filter(|_| path == MAIN).unwrap_or(path);
    let (pinned, name) = (cart.pinned(path)?, Path::new(real_path).file_name()?);
    let mut places = cart.folders().into_iter().map(|folder| folder.join(name));
    places.find(|place| fs::read(place).is_ok_and(|bytes| *bytes == *pinned))?.canonicalize().ok()
}

impl Collector {
    fn lock(&self) -> MutexGuard<'_, Collected> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn add_session(&self, session: &Session) {
        // The other files beside a lone one are no part of its game.
        let folder = session.cart().folder().filter(|_| session.cart().lone_file().is_none());
        self.lock().games.extend(folder.map(PathBuf::from));
        for file in session.coverage().into_values() {
            let Some(path) = on_disk(session.cart(), &file.path) else { continue };
            let mut collected = self.lock();
            let lines = collected.hits.entry(path).or_default();
            file.lines.into_iter().for_each(|(line, count)| *lines.entry(line).or_default() += count);
        }
    }

    pub(super) fn add_module(&self, name: &str, path: Option<PathBuf>) {
        self.lock().modules.extend(path.map(|path| (name.into(), path)));
    }

    pub(super) fn add_line(&self, module: &str, line: u32) {
        let Collected { hits, modules, .. } = &mut *self.lock();
        if let Some(path) = modules.get(module) {
            *hits.entry(path.clone()).or_default().entry(line).or_default() += 1;
        }
    }

    /// The coverage so far. A file in a game's folder that was never loaded counts as wholly missed.
    pub fn report(&self) -> Coverage {
        let collected = self.lock();
        let is_script = |path: &PathBuf| {
            path.extension().is_some_and(|ending| ending == "lua") && !path.to_string_lossy().ends_with("_spec.lua")
        };
        let of_games = collected.games.iter().flat_map(|folder| files_under(folder)).filter(is_script);
        let of_file = |path: PathBuf| {
            let text = File { name: String::new(), bytes: fs::read(&path).ok()?.into() }.lua().ok()?;
            let count = |line| collected.hits.get(&path).and_then(|hits| hits.get(&line).copied()).unwrap_or(0);
            let lines: Lines = code_lines(&text).into_iter().map(|line| (line, count(line))).collect();
            (!lines.is_empty() && !text.starts_with("---@meta")).then(|| (shorten(&path), lines))
        };
        Coverage(of_games.chain(collected.hits.keys().cloned()).filter_map(of_file).collect())
    }
}

impl Coverage {
    /// The lines that ran and the lines that have code, in the files that `counts` takes.
    pub fn tally(&self, counts: impl Fn(&Path) -> bool) -> (usize, usize) {
        let lines = || self.0.iter().filter(|(path, _)| counts(path)).flat_map(|(_, lines)| lines.values());
        (lines().filter(|count| **count > 0).count(), lines().count())
    }

    /// The coverage as an lcov tracefile.
    pub fn lcov(&self) -> String {
        let mut text = String::new();
        for (path, lines) in &self.0 {
            let (ran, all) = self.tally(|other| other == path);
            text += &format!("TN:\nSF:{}\n", on_one_line(&path.to_string_lossy()));
            lines.iter().for_each(|(line, count)| text += &format!("DA:{line},{count}\n"));
            text += &format!("LF:{all}\nLH:{ran}\nend_of_record\n");
        }
        text
    }
}

/// `3, 10-14`. Lines without code do not break a range.
fn missed_ranges(lines: &Lines) -> String {
    let lines: Vec<_> = lines.iter().collect();
    let runs = lines.chunk_by(|a, b| (*a.1 == 0) == (*b.1 == 0)).filter(|run| *run[0].1 == 0);
    let range = |run: &[(&u32, &u64)]| match run {
        [(first, _), .., (last, _)] => format!("{first}-{last}"),
        _ => run[0].0.to_string(),
    };
    runs.map(range).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Coverage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let width = self.0.keys().map(|path| path.to_string_lossy().chars().count()).max().unwrap_or(0).max(5);
        let row = |name: &str, (ran, all): (usize, usize), missed: &str| {
            // Rounded down, so that 100% means every line.
            let percent = (ran * 1000).checked_div(all).unwrap_or(0) as f64 / 10.0;
            format!("{name:width$}  {:>9}  {percent:>5.1}%  {missed}", format!("{ran}/{all}"))
        };
        writeln!(out, "{:width$}  {:>9}  {:>6}  Missed", "File", "Lines", "Cover")?;
        for (path, lines) in &self.0 {
            let row =
                row(&on_one_line(&path.to_string_lossy()), self.tally(|other| other == path), &missed_ranges(lines));
            writeln!(out, "{}", row.trim_end())?;
        }
        writeln!(out, "{}", row("Total", self.tally(|_| true), "").trim_end())
    }
}
