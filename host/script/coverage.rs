//! Line coverage: which lines have run, and which could have.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::reload::prototypes;

/// How often each line has run, by file name.
#[derive(Default)]
pub struct Hits(FxHashMap<Vec<u8>, Vec<u64>>);

/// The coverage of one file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileCoverage {
    /// Its path in the game's layers.
    pub path: String,
    /// Each line that has code, and how often it has run.
    pub lines: BTreeMap<u32, u64>,
}

impl Hits {
    pub fn hit(&mut self, name: &[u8], line: u32) {
        let counts = match self.0.get_mut(name) {
            Some(counts) => counts,
            None => self.0.entry(name.into()).or_default(),
        };
        counts.resize(counts.len().max(line as usize + 1), 0);
        counts[line as usize] += 1;
    }

    pub fn of_file(&self, name: &str, path: &str, text: &str) -> FileCoverage {
        let count = |line: u32| self.0.get(name.as_bytes()).and_then(|counts| counts.get(line as usize).copied());
        let lines = code_lines(text).into_iter().map(|line| (line, count(line).unwrap_or(0))).collect();
        FileCoverage { path: path.into(), lines }
    }
}

/// The lines of a Lua file that have code, or none if it does not compile.
///
/// Lua tells these only for functions that have been created, so they are read from its bytecode.
pub fn code_lines(text: &str) -> Vec<u32> {
    let lua = mlua::Lua::new_with(mlua::StdLib::NONE, mlua::LuaOptions::new());
    let chunk = lua.and_then(|lua| Ok(lua.load(text).into_function()?.dump(false))).unwrap_or_default();
    let mut lines: Vec<u32> = prototypes(&chunk).into_iter().flatten().flat_map(|function| function.lines).collect();
    lines.sort_unstable();
    lines.dedup();
    lines
}
