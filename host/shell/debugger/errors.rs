//! The error screen's frames, and trying the failed tick again.

use crate::cart::{Edit, MAIN};
use crate::machine::input::{self, Button};
use crate::script::{Fix, only_reads};
use crate::shell::screens::notices::Tone;
use crate::shell::ui::theme;
use crate::shell::{Mode, Shell};

/// So that one long list does not push the other variables out of sight.
const LONGEST_VALUE_BYTES: usize = 100;
const NO_FRAMES: &str = "there are frames only while an error has stopped the game";

impl Shell {
    /// Handles a key on the error screen.
    pub(in crate::shell) fn press_at_error(&mut self, button: Button, ctrl: bool) {
        let chosen = self.debugger.error.chosen;
        match (button, self.run.session().fault()) {
            (Button::KEY_C, Some(fault)) if ctrl => self.copy(fault.to_string()),
            (Button::KEY_R, Some(_)) if self.policy.developer_keys => _ = self.retry(),
            (Button::KEY_UP | Button::MOUSE_WHEEL_UP, _) => self.choose_frame(chosen.saturating_sub(1)),
            (Button::KEY_DOWN | Button::MOUSE_WHEEL_DOWN, _) => self.choose_frame(chosen + 1),
            _ => {}
        }
    }

    /// Plays the failed tick again, with the lines that have been typed since.
    pub(super) fn retry(&mut self) -> Result<(), String> {
        if self.run.session().present_fault().is_none() {
            return Err("no error has stopped the game".into());
        }
        self.set_mode(Mode::Playing);
        match self.run.undo_failed_tick() {
            Some(events) => self.retry_with(events),
            // Any other error is outside a tick, and a save that changes nothing is how a record says that it was cleared.
            None => self.reload(&[Edit { path: MAIN.into(), bytes: self.run.session().cart().pinned(MAIN) }]),
        }
        Ok(())
    }

    /// Follows a game that has gone back to the tick before its error.
    pub(in crate::shell) fn retry_with(&mut self, events: Vec<input::Event>) {
        self.note_rewind();
        for fix in std::mem::take(&mut self.debugger.fixes) {
            let (session, console) = (self.run.session_mut(), &mut self.messages.console);
            let outcome = session.script_mut().code_of_fix(&fix).and_then(|(code, module)| {
                console.write(&format!("again: {code}"), theme::DIM);
                session.eval(&code, module.as_deref())
            });
            if let Err(problem) = outcome {
                console.write(&problem, theme::BAD);
                self.announce(Tone::Failed, problem);
            }
        }
        self.feed.retry(events);
    }

    /// Keeps the frames only while the game that is on show has an error.
    pub(in crate::shell) fn follow_frames(&mut self, is_new_error: bool) {
        if is_new_error {
            self.debugger.fixes.clear();
        }
        let has_error = self.run.session().fault().is_some();
        if is_new_error || has_error == self.debugger.error.frames.is_empty() {
            self.read_frames();
            self.choose_frame(0);
        }
    }

    pub(super) fn read_frames(&mut self) {
        let session = self.run.session_mut();
        let is_wanted = session.fault().is_some() && self.policy.developer_keys;
        self.debugger.error.frames = if is_wanted { session.script_mut().error_frames() } else { Vec::new() };
        if self.debugger.error.chosen >= self.debugger.error.frames.len() {
            self.choose_frame(0);
        }
    }

    fn choose_frame(&mut self, index: usize) {
        let details = &mut self.debugger.error;
        details.chosen = index.min(details.frames.len().saturating_sub(1));
        let frame = details.frames.get(details.chosen);
        self.messages.console.enter_frame(frame.map(|frame| (details.chosen + 1, frame.function.clone())));
    }

    pub(super) fn choose_frame_by_number(&mut self, number: &str) -> Result<(), String> {
        let count = Some(self.debugger.error.frames.len()).filter(|count| *count > 0).ok_or(NO_FRAMES)?;
        let number = number.parse().ok().filter(|number| (1..=count).contains(number));
        self.choose_frame(number.ok_or(format!("give :frame a number from 1, the innermost, to {count}"))? - 1);
        Ok(())
    }

    pub(super) fn list_variables(&mut self) -> Result<(), String> {
        let details = &self.debugger.error;
        for variable in &details.frames.get(details.chosen).ok_or(NO_FRAMES)?.variables {
            let kind = if variable.is_upvalue { "upvalue" } else { "local" };
            let end = variable.text.floor_char_boundary(LONGEST_VALUE_BYTES);
            let (start, mark) = (&variable.text[..end], if end < variable.text.len() { " …" } else { "" });
            self.messages.console.write(&format!("{kind} {} = {start}{mark}", variable.name), theme::GOOD);
        }
        Ok(())
    }

    /// If `code` is about to change a game that has an error, what is needed to run it again in the tick before.
    pub(super) fn prepare_fix(&mut self, code: &str) -> Option<Fix> {
        let (session, scope) = (self.run.session_mut(), self.messages.console.scope());
        let is_fix = session.fault().is_some() && !session.is_in_past() && !only_reads(code);
        is_fix.then(|| session.script_mut().prepare_fix(code, scope.as_deref()))
    }
}
