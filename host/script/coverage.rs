//! Line coverage: which lines have run, and which could have.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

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
    const HEADER_BYTES: usize = 32;
    let lua = mlua::Lua::new_with(mlua::StdLib::NONE, mlua::LuaOptions::new());
    let chunk = lua.and_then(|lua| Ok(lua.load(text).into_function()?.dump(false))).unwrap_or_default();
    let mut lines = Vec::new();
    Bytecode(chunk.get(HEADER_BYTES..).unwrap_or_default()).function(&mut lines);
    lines.sort_unstable();
    lines.dedup();
    lines
}

/// What is left to read of a Lua 5.4 dump.
struct Bytecode<'a>(&'a [u8]);

impl<'a> Bytecode<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn number(&mut self) -> Option<usize> {
        let digits = self.bytes(self.0.iter().position(|byte| byte & 0x80 != 0)? + 1)?;
        Some(digits.iter().fold(0, |number, byte| number << 7 | usize::from(byte & 0x7f)))
    }

    fn array(&mut self, item_bytes: usize) -> Option<&'a [u8]> {
        self.number().and_then(|count| self.bytes(count * item_bytes))
    }

    fn string(&mut self) -> Option<&'a [u8]> {
        self.number().and_then(|size| self.bytes(size.saturating_sub(1)))
    }

    fn function(&mut self, lines: &mut Vec<u32>) -> Option<()> {
        const INTEGER: u8 = 3;
        const FLOAT: u8 = 19;
        const STRINGS: [u8; 2] = [4, 20];
        self.string()?;
        let (mut line, _last_line) = (self.number()? as u32, self.number()?);
        let is_vararg = self.bytes(3)?[1] != 0;
        self.array(4)?;
        for _ in 0..self.number()? {
            match self.bytes(1)?[0] {
                INTEGER | FLOAT => _ = self.bytes(8)?,
                tag if STRINGS.contains(&tag) => _ = self.string()?,
                _ => {}
            }
        }
        self.array(3)?;
        (0..self.number()?).try_for_each(|_| self.function(lines))?;
        let steps = self.array(1)?;
        let jumps =
            (0..self.number()?).map(|_| self.number().zip(self.number())).collect::<Option<BTreeMap<_, _>>>()?;
        for (index, &step) in steps.iter().enumerate() {
            line = jumps.get(&index).map_or(line.wrapping_add_signed((step as i8).into()), |&line| line as u32);
            // The hook never sees a vararg preamble, nor the closing return after an explicit one.
            if !(is_vararg && index == 0) && index + 1 < steps.len() {
                lines.push(line);
            }
        }
        (0..self.number()?).try_for_each(|_| self.string().and(self.number()).and(self.number()).map(drop))?;
        (0..self.number()?).try_for_each(|_| self.string().map(drop))
    }
}
