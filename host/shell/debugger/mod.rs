//! What the console and the error screen do to find a bug, and the profiler.

mod errors;
mod profiler;

pub use profiler::Profiler;

use super::screens::error::Details;
use super::screens::notices::Tone;
use super::ui::theme;
use super::{Effect, Shell};
use crate::script::Fix;

#[derive(Default)]
pub struct Debugger {
    pub error: Details,
    /// The lines that have changed the game since its error.
    fixes: Vec<Fix>,
    pub profiler: Profiler,
}

impl Shell {
    /// Runs a line of the console.
    pub(super) fn run_line(&mut self, line: &str) {
        let (command, argument) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let outcome = match (command, argument.trim()) {
            (":frame", number) => self.choose_frame_by_number(number),
            (":locals", "") => self.list_variables(),
            (":copy", "") => {
                self.copy(self.messages.console.whole_log());
                Ok(())
            }
            _ if command.starts_with(':') && !command.starts_with("::") => {
                self.messages.console.write_help();
                Ok(())
            }
            _ => return self.run_code(line),
        };
        if let Err(problem) = outcome {
            self.messages.console.write(&problem, theme::BAD);
        }
    }

    fn run_code(&mut self, code: &str) {
        let fix = self.prepare_fix(code);
        let (lines, color) = self.messages.console.run(code, self.run.session_mut());
        self.debugger.fixes.extend(fix.filter(|_| color != theme::BAD));
        self.read_frames();
        // What the code printed belongs before its results.
        self.sync_with_game();
        lines.iter().for_each(|line| self.messages.console.write(line, color));
        self.display.note_game_change();
    }

    pub(super) fn copy(&mut self, text: String) {
        let note = match text.lines().count() {
            0 => return self.messages.notices.toast(Tone::Note, "There is nothing to copy".into()),
            1 => "Copied 1 line".into(),
            lines => format!("Copied {lines} lines"),
        };
        self.messages.notices.toast(Tone::Done, note);
        self.outbox.push(Effect::Copy(text));
    }
}
