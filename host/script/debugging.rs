//! Looks into a game for a debugger: the frames of an error, the value of an expression, and traces.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Fault, Script, profile};
use crate::machine::rng::Rng;
use crate::machine::value::Value;

/// One call that was under way when an error stopped the game.
#[derive(Clone, Debug)]
pub struct ErrorFrame {
    pub function: String,
    /// The path of its file, unless it has none.
    pub module: Option<String>,
    /// Its place and the source around that, with no message.
    pub source: Fault,
    /// Its locals, and then its upvalues.
    pub variables: Vec<Variable>,
}

impl fmt::Display for ErrorFrame {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.function)?;
        self.source.place.iter().try_for_each(|(file, line)| write!(out, " {file}:{line}"))
    }
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// The start of its value, on one line.
    pub text: String,
    pub is_upvalue: bool,
}

/// Code that only reads, among the globals and the file-level locals of `main.lua` or of `module`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expression {
    pub code: String,
    pub module: Option<String>,
}

/// What a trace follows.
pub enum Subject<'a> {
    Expression(&'a Expression),
    /// Whether `_invariant` holds.
    Invariant,
    /// The object that [`Script::draw_changes`] gave this number, or with none, the timers, sounds and save.
    Drawing(Option<i64>),
}

/// A console line that was typed at an error, in a form that can be run in the tick before.
#[derive(Clone, Debug)]
pub struct Fix {
    code: String,
    module: Option<String>,
    /// The frame's variables that it uses. See `variables.lua`.
    captures: Vec<Value>,
}

fn text(value: Option<&Value>) -> String {
    super::texts(value).pop().unwrap_or_default()
}

fn optional(text: Option<&str>) -> Value {
    text.map_or(Value::Nil, Value::from)
}

impl Script {
    /// The frames of the last error, innermost first.
    pub(crate) fn error_frames(&mut self) -> Vec<ErrorFrame> {
        let variable = |variable: &Value| Variable {
            name: text(variable.get("name")),
            text: text(variable.get("text")),
            is_upvalue: variable.get("is_upvalue").is_some(),
        };
        let frame = |frame: &Value| {
            let line = frame.get("function_line").and_then(Value::as_number).unwrap_or_default() as u32;
            ErrorFrame {
                function: profile::function_name(&text(frame.get("text")), line),
                module: frame.get("module").and_then(Value::as_str).map(Into::into),
                source: Fault::from_table(frame),
                variables: frame.get("variables").into_iter().flat_map(Value::items).map(variable).collect(),
            }
        };
        self.enter(c"frames", &[]).iter().flatten().flat_map(Value::items).map(frame).collect()
    }

    /// Copies of the locals of one of those frames, counting from 1, and of its upvalues.
    pub(crate) fn locals(&mut self, level: u32) -> Result<Vec<Value>, Fault> {
        self.enter(c"locals", &[i64::from(level).into()])
    }

    /// Notes what `code` uses of the frame that `module` names, if it names one.
    pub(crate) fn prepare_fix(&mut self, code: &str, module: Option<&str>) -> Fix {
        let Some(Ok(level)) = module.and_then(|module| module.strip_prefix('#')).map(str::parse::<i64>) else {
            return Fix { code: code.into(), module: module.map(Into::into), captures: Vec::new() };
        };
        let results = self.enter(c"captures", &[code.into(), level.into()]).unwrap_or_default();
        let captures = results.get(1).into_iter().flat_map(Value::items).cloned().collect();
        Fix { code: code.into(), module: results.first().and_then(Value::as_str).map(Into::into), captures }
    }

    /// The code that makes `fix` in the game as it is now, and its module.
    pub(crate) fn code_of_fix(&mut self, fix: &Fix) -> Result<(String, Option<String>), String> {
        let (mut names, mut values) = (Vec::new(), Vec::new());
        for capture in &fix.captures {
            let (name, serial) = (text(capture.get("name")), capture.get("serial").cloned());
            let found =
                serial.and_then(|serial| self.enter(c"path_to", &[serial, optional(fix.module.as_deref())]).ok());
            let value = found.iter().flatten().chain(capture.get("source")).find_map(Value::as_str);
            let missing = || format!("not run again, since nothing leads to `{name}` before this tick: {}", fix.code);
            values.push(value.ok_or_else(missing)?.to_string());
            names.push(name);
        }
        let locals = format!("local {} = {}; ", names.join(", "), values.join(", "));
        Ok((if names.is_empty() { fix.code.clone() } else { locals + &fix.code }, fix.module.clone()))
    }

    /// As with `_draw`, random numbers come from the stream for looks.
    fn read(&mut self, expression: &Expression, how: &str) -> Result<Vec<Value>, Fault> {
        let host = self.host_mut();
        host.drawing_rng = Some(Rng::for_drawing(host.seed, host.tick));
        let results =
            self.enter(c"read", &[(*expression.code).into(), optional(expression.module.as_deref()), how.into()]);
        self.host_mut().drawing_rng = None;
        results
    }

    pub(crate) fn value_of(&mut self, expression: &Expression) -> Result<Value, Fault> {
        Ok(self.read(expression, "value")?.pop().unwrap_or_default())
    }

    /// Something that is equal for two values only if they hold the same.
    pub(crate) fn digest_of(&mut self, expression: &Expression) -> Result<Value, Fault> {
        Ok(self.read(expression, "digest")?.pop().unwrap_or_default())
    }

    /// The start of the value as text, and the value if it is a number.
    pub(crate) fn brief_of(&mut self, expression: &Expression) -> Result<(String, Option<f64>), Fault> {
        let results = self.read(expression, "brief")?;
        Ok((text(results.first()), results.get(1).and_then(Value::as_number)))
    }

    /// Starts to read `subject` at each `stride` of `steps`, in whatever runs next.
    pub(crate) fn begin_trace(&mut self, subject: &Subject, steps: &RangeInclusive<i64>, stride: i64) {
        let mut args = [*steps.start(), *steps.end(), stride].map(Value::Int).to_vec();
        args.extend(match subject {
            Subject::Expression(it) => vec!["expression".into(), (*it.code).into(), optional(it.module.as_deref())],
            Subject::Invariant => vec!["invariant".into()],
            Subject::Drawing(number) => vec!["drawing".into(), number.map_or(Value::Nil, Value::Int)],
        });
        // A trace that cannot begin finds nothing.
        _ = self.enter(c"begin_trace", &args);
    }

    /// The steps between which the subject last changed, and if the stride was 1, the line that ran between them.
    pub(crate) fn finish_trace(&mut self) -> Option<(RangeInclusive<i64>, Option<Fault>)> {
        let change = self.enter(c"finish_trace", &[]).ok()?.pop()?;
        let step = |key| Some(change.get(key)?.as_number()? as i64);
        Some((step("first")?..=step("last")?, change.get("at").map(Fault::from_table)))
    }
}
