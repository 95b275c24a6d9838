//! What a test can ask about a bug.

use super::{Drawn, Harness, Result};
use crate::machine::value::Value;
use crate::session::Change;

impl Harness {
    /// The latest change of an expression's value, with the line that made it. The game stays where it is.
    pub fn when(&mut self, expression: &str, module: Option<&str>) -> Result<Option<Change>> {
        self.drawn = Drawn::Nothing;
        Ok(self.run.session_mut().when(expression, module)?)
    }

    /// The locals and the upvalues of a frame of the error that has stopped the game. The innermost is 1.
    pub fn locals(&mut self, level: u32) -> Result<Option<(Value, Value)>> {
        let mut tables = self.run.session_mut().script_mut().locals(level)?.into_iter();
        Ok(tables.next().zip(tables.next()))
    }

    /// The report for a `_draw` that has just changed `variable`, with the line that did it.
    pub(super) fn report_draw_change(&self, variable: &str) -> String {
        const ADVICE: &str = "_draw may run any number of times between ticks, so change it in _update.\n\
            If it is only a cache, keep it in a table made by setmetatable({}, { __cache = true }).";
        let line = self.blames.then(|| self.session().blame_draw()).flatten();
        format!("_draw changed {variable}\n{}{ADVICE}", line.map(|line| format!("{line}\n")).unwrap_or_default())
    }
}
