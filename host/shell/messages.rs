//! What the player is told in words: in the console, in toasts and the banner, and on stdout and stderr.

use super::Effect;
use super::console::Console;
use super::outbox::Outbox;
use super::screens::notices::{Notices, Tone};
use super::ui::theme;
use crate::session::{Fault, Line};

#[derive(Default)]
pub struct Messages {
    pub console: Console,
    pub notices: Notices,
    last_reported: Option<Fault>,
}

impl Messages {
    /// Passes on what the game has printed.
    pub fn print(&mut self, lines: Vec<Line>, outbox: &mut Outbox) {
        for Line { text, warning } in lines {
            self.console.write(&text, if warning { theme::ACCENT } else { theme::TEXT });
            outbox.push(if warning { Effect::Warn(text) } else { Effect::Print(text) });
        }
    }

    /// Shows a toast, and the same line on stderr.
    pub fn announce(&mut self, tone: Tone, line: String, outbox: &mut Outbox) {
        outbox.warn(&line);
        self.notices.toast(tone, line);
    }

    /// Says that a save was not taken, until the next one.
    pub fn refuse_save(&mut self, fault: Fault, outbox: &mut Outbox) {
        outbox.warn(format_args!("not reloaded: {}", fault.message));
        self.console.write(&fault.message, theme::BAD);
        self.notices.banner = Some(fault.message);
    }

    /// Prints the game's error if it has not been printed yet, and says whether it did.
    pub fn follow_fault(&mut self, fault: Option<&Fault>, outbox: &mut Outbox) -> bool {
        if self.last_reported.as_ref() == fault {
            return false;
        }
        self.last_reported = fault.cloned();
        let Some(fault) = fault else { return false };
        outbox.warn(fault);
        self.console.write(&fault.message, theme::BAD);
        self.notices.clear_toasts();
        true
    }

    /// The last error is news again if it comes back.
    pub fn forget_fault(&mut self) {
        self.last_reported = None;
    }
}
