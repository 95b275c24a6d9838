//! Shift+F5: catching up in the window, a slice at a time, under a bar that shows how far it has come.

use super::screens::notices::Tone;
use super::timeline::{Thumbnails, clock};
use super::ui::{Align, Area, Style, Ui, theme};
use super::{Mode, Shell};
use crate::machine::input::Button;
use crate::session::{CatchUp, Fault};

impl Shell {
    /// Catches up, or straight after that, goes back to the game as it was.
    pub(super) fn catch_up_or_go_back(&mut self) {
        if self.run.playback().is_some() {
            return self.messages.notices.toast(Tone::Note, "A replay cannot catch up: take over from it first".into());
        }
        if matches!(self.mode, Mode::Timeline(_)) {
            self.set_mode(Mode::Playing);
        }
        self.complete_gif(None);
        if self.run.undo_catch_up().is_none() {
            return self.begin_catch_up();
        }
        self.feed.forget_game();
        self.note_other_course();
        self.announce(Tone::Note, "went back to the game as it was before catching up".into());
    }

    pub(super) fn begin_catch_up(&mut self) {
        self.complete_gif(None);
        self.messages.notices.clear_toasts();
        self.catch_up = Some(self.run.begin_catch_up());
        self.display.note_change();
    }

    pub(super) fn advance_catch_up(&mut self, mut catch_up: CatchUp) {
        self.display.note_change();
        match catch_up.advance(self.policy.rerun_slice) {
            Ok(false) => self.catch_up = Some(catch_up),
            Ok(true) => self.finish_catch_up(catch_up),
            Err(fault) => self.give_up_catching_up(catch_up.progress().0, fault),
        }
    }

    fn finish_catch_up(&mut self, catch_up: CatchUp) {
        let error = self.run.finish_catch_up(catch_up).fault().map(|fault| fault.message.clone());
        self.note_other_course();
        let (time, undo) = (clock(self.run.session().tick()), "Shift+F5 now goes back to the game as it was");
        let line = match error.as_deref().and_then(|message| message.lines().next()) {
            Some(error) => format!("caught up to {time}, which got past an error; {undo}. The error was {error}"),
            None => format!("caught up to {time}; {undo}"),
        };
        self.announce(if error.is_some() { Tone::Note } else { Tone::Done }, line);
    }

    /// The game stays as it was. If it has an error of its own, that is reported first.
    fn give_up_catching_up(&mut self, tick: u64, fault: Fault) {
        self.sync_with_game();
        let line = match self.run.session().fault() {
            Some(own) if own.message == fault.message => "catching up meets the same error".into(),
            _ => format!("catching up stopped at {}, so the game stays as it was: {}", clock(tick), fault.message),
        };
        self.announce(Tone::Failed, line);
    }

    /// Follows a game that is at much the same tick, but may have come there another way.
    fn note_other_course(&mut self) {
        self.messages.notices.clear_toasts();
        self.outbox.replace_sound(self.run.session().audio().resume_commands());
        self.display.thumbnails = Thumbnails::default();
        self.display.note_game_change();
        self.refresh_timeline();
    }

    /// While the game catches up, the only thing that a button can do is to cancel that.
    pub(super) fn press_while_catching_up(&mut self, button: Button) {
        if matches!(button, Button::KEY_ESCAPE | Button::PAD_EAST | Button::PAD_START) {
            self.catch_up = None;
            self.sync_with_game();
            self.messages.notices.toast(Tone::Note, "Catching up was cancelled".into());
        }
    }
}

/// Draws the bar in the middle of `area`.
pub fn draw(ui: &mut Ui, area: Area, catch_up: &CatchUp) {
    let ((tick, goal), pad, line) = (catch_up.progress(), ui.em(0.9), ui.em(1.8));
    let card = area.centred(ui.em(22.0), 2 * line + 3 * pad);
    ui.fill(area, theme::VEIL, 0);
    ui.panel(card);
    let mut rest = card.inset(pad, pad * 2 / 3);
    let heading = rest.take_top(line);
    ui.label("Catching up", heading, Style::BOLD);
    ui.label(&format!("{} of {}", clock(tick), clock(goal)), heading, Style::SMALL.aligned(Align::Right));
    let track = rest.take_top(pad * 5 / 3).inset(0, pad / 2);
    ui.fill(track, theme::WELL, 0);
    let width = (f64::from(track.width) * tick as f64 / goal.max(1) as f64) as i32;
    ui.fill(track.split_left(width).0, theme::ACCENT, 0);
    ui.hints(&[("Esc", "cancel")], rest);
}
