//! `:when`, which takes the timeline to the tick at which a value last changed.

use crate::script::Expression;
use crate::session::{Change, Search};
use crate::shell::console::pretty;
use crate::shell::timeline::clock;
use crate::shell::ui::theme;
use crate::shell::{Mode, Shell};

/// What `:when` was last asked.
pub struct Question {
    expression: Expression,
    /// Until it has an answer, or is cancelled.
    search: Option<Search>,
    /// The tick of the change that it found.
    found_tick: Option<u64>,
}

impl Question {
    /// While it searches, a line that says how far it has come.
    pub fn progress(&self) -> Option<String> {
        self.search.as_ref().map(|search| format!("Searching back from {}; Esc cancels", clock(search.reached_tick())))
    }
}

impl Shell {
    /// With no code, it asks the last question again.
    pub(super) fn ask_when(&mut self, code: &str) -> Result<(), String> {
        let last = self.debugger.question.take();
        let expression = match &last {
            _ if !code.is_empty() => self.expression(code),
            Some(last) => last.expression.clone(),
            None => return Err("give :when an expression, as in :when player.hp".into()),
        };
        let tick = self.run.session().tick();
        if !self.run.session().has_started() {
            return Err("there is no past until the game has started".into());
        }
        let is_again = last.is_some_and(|last| last.expression == expression && last.found_tick == Some(tick));
        let Some(last_tick) = tick.checked_sub(is_again.into()) else { return Err("that was its first change".into()) };
        let search = Search::new(self.run.session_mut(), expression.clone(), last_tick)?;
        self.debugger.question = Some(Question { expression, search: Some(search), found_tick: None });
        Ok(())
    }

    /// While there is a search, the game and the open screen wait for it.
    pub(in crate::shell) fn is_searching(&self) -> bool {
        self.debugger.question.as_ref().is_some_and(|question| question.search.is_some())
    }

    /// Says whether there was one.
    pub(in crate::shell) fn cancel_search(&mut self) -> bool {
        let was_searching = self.debugger.question.take_if(|question| question.search.is_some()).is_some();
        if was_searching {
            self.messages.console.write("the search was cancelled", theme::DIM);
        }
        was_searching
    }

    pub(in crate::shell) fn advance_search(&mut self) {
        let Some(question) = &mut self.debugger.question else { return };
        let Some(search) = &mut question.search else { return };
        self.display.note_change();
        let Some(answer) = search.advance(self.run.session_mut(), self.policy.rerun_slice).transpose() else { return };
        let (code, console) = (question.expression.code.clone(), &mut self.messages.console);
        question.search = None;
        match answer {
            Err(problem) => console.write(&problem, theme::BAD),
            Ok(None) => console.write(&format!("{code} had not changed before this"), theme::DIM),
            Ok(Some(change)) => {
                question.found_tick = Some(change.tick);
                self.show_change(&code, &change);
            }
        }
        self.display.note_game_change();
    }

    fn show_change(&mut self, code: &str, Change { tick, from, to, cause }: &Change) {
        let console = &mut self.messages.console;
        let headline = format!("{} at tick {tick} ({})", pretty::difference(code, from, to), clock(*tick));
        // The log is read from its foot, where a small window has room for only a few lines.
        let calls = cause.traceback.lines().skip(1).map(|call| format!("  {}", call.trim()));
        calls.collect::<Vec<_>>().iter().rev().for_each(|call| console.write(call, theme::DIM));
        console.write(&cause.message, theme::BLUE);
        for (_, text) in cause.excerpt.iter().filter(|(line, _)| cause.place.as_ref().is_some_and(|it| it.1 == *line)) {
            console.write(&format!("  {}", text.trim()), theme::TEXT);
        }
        console.write(&headline, theme::GOOD);
        self.outbox.warn(format_args!("{headline}\n{cause}"));

        // A change in the tick that failed is best seen from the error screen.
        if *tick <= self.run.last_whole_tick() {
            if !matches!(self.mode, Mode::Timeline(_)) {
                self.open_timeline();
            }
            if let Mode::Timeline(timeline) = &mut self.mode {
                timeline.move_to(*tick);
            }
        }
    }
}
