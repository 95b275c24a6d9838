//! Makes the window's frame: the game's own picture where it can, and an overlay when there is more to show.

use std::time::Duration;

use super::screens::meter::Phase;
use super::screens::{error, help};
use super::timeline::clock;
use super::ui::{Align, Area, Style};
use super::viewport::Size;
use super::{Frame, Mode, Shell, catch_up};
use crate::machine::gfx::Label;

impl Shell {
    /// The size of the game's own screen.
    pub fn game_size(&self) -> Size {
        let screen = self.run.session().screen();
        (screen.width(), screen.height())
    }

    /// Takes the window's size, in physical pixels. It may have no area.
    pub fn resize(&mut self, window: Size) {
        if self.display.resize(window) {
            self.follow_pointer();
        }
    }

    /// Keeps the shell's own text at least this large, in physical pixels. A phone has many of those, and they are small.
    pub(crate) fn set_least_em(&mut self, pixels: f64) {
        self.display.ui.least_em = pixels;
    }

    /// Whether [`Shell::frame`] would give anything new.
    pub fn has_new_frame(&self) -> bool {
        self.display.has_new_frame()
    }

    /// What the window should show. Only what has changed is drawn again.
    pub fn frame(&mut self) -> Frame<'_> {
        self.draw_game();
        self.sync_with_game();
        let has_changed = self.display.take_change();
        if !self.has_overlay() {
            let session = self.run.session();
            return Frame { picture: session.screen(), viewport: self.display.game_viewport(session) };
        }
        if has_changed {
            self.draw_overlay();
        }
        self.display.ui.frame(self.display.window())
    }

    /// The text that the shell added to the last frame, in that frame's pixels.
    pub fn overlay_labels(&self) -> &[Label] {
        if self.has_overlay() { self.display.ui.labels() } else { &[] }
    }

    /// Notes how long showing the last frame took, for F3.
    pub fn note_present_time(&mut self, time: Duration) {
        self.display.note_time(Phase::Present, time);
    }

    /// Tells the game which of its pixels is now under the pointer.
    pub(super) fn follow_pointer(&mut self) {
        if let Some(pixel) = self.display.game_pointer(self.run.session()) {
            self.feed.point(pixel);
        }
    }

    pub(super) fn draw_game(&mut self) {
        let clock = self.run.options.platform.clock.clone();
        if self.profiled(0, |shell| shell.display.draw_game(shell.run.session_mut(), &*clock))
            && self.policy.developer_keys
        {
            self.display.thumbnails.offer(self.run.session().tick(), self.run.session().screen());
        }
    }

    fn has_overlay(&self) -> bool {
        !matches!(self.mode, Mode::Playing)
            || self.messages.console.is_open
            || !self.debugger.watches.is_empty()
            || self.run.session().fault().is_some()
            || self.run.playback().is_some()
            || self.catch_up.is_some()
            || self.messages.notices.has_toasts()
            || self.messages.notices.banner.is_some()
            || self.display.meter.is_some()
    }

    fn draw_overlay(&mut self) {
        self.read_watches();
        let (note, hints) = (self.copy_note(), self.error_hints());
        let (session, window) = (self.run.session(), self.display.window());
        let game = Frame { picture: session.screen(), viewport: self.display.game_viewport(session) };
        let ui = &mut self.display.ui;
        let is_timeline = matches!(self.mode, Mode::Timeline(_));
        let whole = ui.begin(window, (!is_timeline).then_some(game));

        let below_banner = self.messages.notices.draw_banner(ui, whole);
        let mut free = match (session.fault(), self.run.playback()) {
            _ if is_timeline || self.catch_up.is_some() => below_banner,
            (Some(fault), _) => error::draw(ui, below_banner, fault, &self.debugger.error, session.waiting(), &hints),
            (None, Some(playback)) => {
                let text = format!("▶ Replay  {} of {}", clock(session.tick()), clock(playback.replay().ticks));
                let (width, pad) = (ui.width_of(&text, Style::SMALL) + ui.em(1.4), ui.em(0.55));
                let badge = below_banner.inset(pad, pad).split_bottom(ui.em(1.8)).1.split_right(width).1;
                ui.panel(badge);
                ui.label(&text, badge, Style::SMALL.aligned(Align::Center));
                below_banner
            }
            (None, None) => below_banner,
        };
        match &mut self.mode {
            Mode::Menu(menu) => self.preferences.with_menu_context(session, |context| {
                menu.draw(ui, whole, context, &session.manifest().title, note.as_deref());
            }),
            Mode::Help => help::draw(ui, whole, self.policy.developer_keys, note.as_deref()),
            Mode::Timeline(timeline) => {
                free = timeline.draw(ui, below_banner, &self.display.thumbnails, session.manifest().smooth);
                if self.display.meter.is_some() {
                    free = self.debugger.profiler.draw_slow_frames(ui, free, timeline);
                }
                free = self.debugger.watches.draw_plots(ui, free, timeline.track(), timeline.x_of(timeline.cursor()));
            }
            _ => {}
        }
        if self.messages.console.is_open {
            if matches!(self.mode, Mode::Playing) {
                error::draw_below_console(ui, below_banner, &self.debugger.error);
            }
            let status = self.debugger.question.as_ref().and_then(|question| question.progress());
            let below = self.messages.console.draw(ui, below_banner, status);
            free = Area { height: free.bottom() - below.y, ..below };
        }
        if matches!(self.mode, Mode::Playing | Mode::Menu(_)) && session.fault().is_none() {
            self.debugger.watches.draw(ui, free);
        }
        if let Some(catch_up) = &self.catch_up {
            catch_up::draw(ui, whole, catch_up);
        }
        if self.debugger.profiler.is_shown {
            self.debugger.profiler.draw(ui, below_banner);
        } else if let Some(meter) = &self.display.meter {
            meter.draw(ui, below_banner, session.lua_bytes());
        }
        self.messages.notices.draw_toasts(ui, free);
    }

    fn error_hints(&self) -> Vec<(&'static str, &'static str)> {
        let session = self.run.session();
        let (is_developer, can_edit) = (self.policy.developer_keys, self.watched_cart().is_some());
        let fix = if session.has_started() { "Save a fix to play on." } else { "Save a fix to start." };
        let hints = [
            (can_edit && !session.cart().is_built_in(), "", fix),
            (is_developer, "F2", "console"),
            (is_developer && session.has_started(), "R", "retry"),
            (can_edit && !session.waiting().is_empty(), "Shift F5", "catch up"),
            (is_developer, "F5", "restart"),
            (true, "Esc", "menu"),
            (is_developer && session.has_started(), "F6", "timeline"),
            (self.debugger.error.frames.len() > 1, "↑ ↓", "frame"),
            (true, "Ctrl C", "copy"),
        ];
        hints.into_iter().filter(|(applies, ..)| *applies).map(|(_, key, meaning)| (key, meaning)).collect()
    }
}
