//! What the console, the error screen and the timeline do to find a bug, and the profiler.

mod errors;
mod profiler;
mod watches;
mod when;

use std::time::Duration;

use profiler::Profiler;
use watches::Watches;
use when::Question;

use super::screens::error::Details;
use super::screens::notices::Tone;
use super::ui::theme;
use super::{Effect, Mode, Pace, Shell};
use crate::script::{Expression, Fix, only_reads};

#[derive(Default)]
pub struct Debugger {
    pub error: Details,
    /// The lines that have changed the game since its error.
    fixes: Vec<Fix>,
    pub question: Option<Question>,
    pub watches: Watches,
    pub profiler: Profiler,
}

impl Debugger {
    /// Drops what it has worked out about the past, which is no longer on show or no longer the same.
    pub fn forget_past(&mut self) {
        self.watches.forget_plots();
        self.profiler.of_tick = None;
    }
}

impl Shell {
    /// Runs a line of the console.
    pub(super) fn run_line(&mut self, line: &str) {
        self.cancel_search();
        self.arrive_at_cursor();
        let (command, argument) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let outcome = match (command, argument.trim()) {
            (":when", code) => self.ask_when(code),
            (":watch", code) => self.watch(code),
            (":unwatch", code) => self.unwatch(code),
            (":frame", number) => self.choose_frame_by_number(number),
            (":locals", "") => self.list_variables(),
            (":retry", "") => self.retry(),
            (":copy", "") => return self.copy(self.messages.console.whole_log()),
            _ if command.starts_with(':') && !command.starts_with("::") => return self.messages.console.write_help(),
            _ => return self.run_code(line),
        };
        if let Err(problem) = outcome {
            self.messages.console.write(&problem, theme::BAD);
        }
    }

    /// A line must see the tick that the timeline shows, even if the run is still on its way there.
    fn arrive_at_cursor(&mut self) {
        if let Mode::Timeline(timeline) = &mut self.mode
            && timeline.pace() == Pace::Busy
            && let Some(event) = timeline.tick(&mut self.run, Duration::MAX)
        {
            self.follow_timeline(event);
        }
        self.follow_frames(false);
    }

    fn run_code(&mut self, code: &str) {
        let (fix, had_left_record) = (self.prepare_fix(code), self.run.session().has_left_record());
        let (lines, color) = self.messages.console.run(code, self.run.session_mut());
        self.debugger.fixes.extend(fix.filter(|_| color != theme::BAD));
        self.read_frames();
        // What the code printed belongs before its results.
        self.sync_with_game();
        lines.iter().for_each(|line| self.messages.console.write(line, color));
        if lines.is_empty() && self.run.session().has_left_record() && !had_left_record {
            self.messages.console.write("this holds only if you play on from here: Esc, then Enter", theme::DIM);
        }
        self.display.note_game_change();
        if matches!(self.mode, Mode::Timeline(_)) && !only_reads(code) {
            self.draw_game();
        }
        if let Mode::Timeline(timeline) = &mut self.mode {
            timeline.take_picture(self.run.session());
        }
    }

    /// `code` among the locals of the console's module. At an error, that is the file of the chosen frame.
    fn expression(&self, code: &str) -> Expression {
        let console = &self.messages.console;
        let frame = console.frame_number().and_then(|number| self.debugger.error.frames.get(number - 1));
        Expression { code: code.into(), module: frame.map_or(console.scope(), |frame| frame.module.clone()) }
    }

    /// Whether the timeline is at rest, and has plots or a profile still to work out.
    pub(super) fn has_past_to_study(&self) -> bool {
        let (Mode::Timeline(timeline), Debugger { watches, profiler, .. }) = (&self.mode, &self.debugger) else {
            return false;
        };
        let lacks_profile = profiler.is_shown && profiler.of_tick.as_ref().is_none_or(|it| it.0 != timeline.cursor());
        timeline.pace() == Pace::Idle && (lacks_profile || watches.has_plots_to_fill())
    }

    pub(super) fn study_past(&mut self) {
        let (Mode::Timeline(timeline), Debugger { watches, profiler, .. }) = (&self.mode, &mut self.debugger) else {
            return;
        };
        let (session, tick) = (self.run.session_mut(), timeline.cursor());
        if profiler.is_shown && profiler.of_tick.as_ref().is_none_or(|it| it.0 != tick) {
            profiler.of_tick = Some((tick, session.profile_tick(tick)));
        } else {
            watches.fill_plots(session, timeline.end(), self.policy.rerun_slice);
        }
        self.display.note_change();
    }

    pub(super) fn read_watches(&mut self) {
        if let Some(problem) = self.debugger.watches.read(self.run.session_mut()) {
            self.announce(Tone::Failed, problem);
        }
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
