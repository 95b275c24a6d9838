//! Makes the window's frame: the game's own picture where it can, and an overlay when there is more to show.

use std::time::{Duration, Instant};

use super::menu::Facts;
use super::screens::meter::Phase;
use super::screens::{error, help};
use super::timeline::clock;
use super::ui::{Align, Area, Style};
use super::viewport::{Size, Viewport};
use super::{Frame, Mode, Shell};
use crate::machine::gfx::Label;

impl Shell {
    /// The size of the game's own screen.
    pub fn game_size(&self) -> Size {
        let screen = self.game.session().screen();
        (screen.width(), screen.height())
    }

    /// Takes the window's size, in physical pixels. It may have no area.
    pub fn resize(&mut self, window: Size) {
        if window != self.window {
            (self.window, self.frame_is_stale) = (window, true);
            self.follow_pointer();
        }
    }

    /// Whether [`Shell::frame`] would give anything new.
    pub fn has_new_frame(&self) -> bool {
        self.game_is_stale || self.frame_is_stale
    }

    /// What the window should show. Only what has changed is drawn again.
    pub fn frame(&mut self) -> Frame<'_> {
        self.draw_game();
        self.settle();
        let is_stale = std::mem::take(&mut self.frame_is_stale);
        if !self.has_overlay() {
            return Frame { picture: self.game.session().screen(), viewport: self.game_viewport() };
        }
        if is_stale {
            self.draw_overlay();
        }
        self.ui.frame(self.window)
    }

    /// The text that the shell added to the last frame, in that frame's pixels.
    pub fn overlay_labels(&self) -> &[Label] {
        if self.has_overlay() { self.ui.labels() } else { &[] }
    }

    /// Notes how long showing the last frame took, for F3.
    pub fn note_present_time(&mut self, time: Duration) {
        self.meter.iter_mut().for_each(|meter| meter.add(Phase::Present, time));
    }

    pub(super) fn game_viewport(&self) -> Viewport {
        Viewport::fit(self.game_size(), self.window, self.game.session().manifest().smooth)
    }

    /// Tells the game which of its pixels is now under a pointer that has not moved.
    pub(super) fn follow_pointer(&mut self) {
        if let Some((x, y)) = self.pointer {
            self.feed.point(self.game_viewport().pixel_at(x, y));
        }
    }

    pub(super) fn draw_game(&mut self) {
        if !std::mem::take(&mut self.game_is_stale) {
            return;
        }
        self.frame_is_stale = true;
        let began = Instant::now();
        let session = self.game.session_mut();
        let has_drawn = session.draw().is_ok();
        self.meter.iter_mut().for_each(|meter| meter.add(Phase::Draw, began.elapsed()));
        if has_drawn && self.options.developer_keys {
            self.thumbnails.offer(session.tick(), session.screen());
        }
    }

    fn has_overlay(&self) -> bool {
        !matches!(self.mode, Mode::Playing)
            || self.game.session().fault().is_some()
            || self.game.playback().is_some()
            || self.notices.has_toasts()
            || self.notices.banner.is_some()
            || self.meter.is_some()
    }

    fn draw_overlay(&mut self) {
        let (note, hints) = (self.copy_note(), self.error_hints());
        let input = matches!(self.mode, Mode::Menu(_)).then(|| self.rebound_input());
        let game = Frame { picture: self.game.session().screen(), viewport: self.game_viewport() };
        let (session, ui) = (self.game.session(), &mut self.ui);
        let is_timeline = matches!(self.mode, Mode::Timeline(_));
        let whole = ui.begin(self.window, (!is_timeline).then_some(game));

        let below_banner = self.notices.draw_banner(ui, whole);
        let mut free = match (session.fault(), self.game.playback()) {
            _ if is_timeline => below_banner,
            (Some(fault), _) => error::draw(ui, below_banner, fault, &hints),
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
        match (&mut self.mode, input) {
            (Mode::Menu(menu), Some(input)) => {
                let facts = Facts { settings: &self.settings, fullscreen: self.fullscreen, input: &input };
                menu.draw(ui, whole, &facts, &session.manifest().title, note.as_deref());
            }
            (Mode::Help, _) => help::draw(ui, whole, self.options.developer_keys, note.as_deref()),
            (Mode::Console, _) => {
                let below = self.console.draw(ui, below_banner);
                free = Area { height: free.bottom() - below.y, ..below };
            }
            (Mode::Timeline(timeline), _) => {
                free = timeline.draw(ui, below_banner, &self.thumbnails, session.manifest().smooth)
            }
            _ => {}
        }
        if let Some(meter) = &self.meter {
            meter.draw(ui, below_banner, session.lua_bytes());
        }
        self.notices.draw_toasts(ui, free);
    }

    fn error_hints(&self) -> Vec<(&'static str, &'static str)> {
        let session = self.game.session();
        let (is_developer, can_edit) = (self.options.developer_keys, self.watched_cart().is_some());
        let fix = if session.has_started() { "Save a fix to play on." } else { "Save a fix to start." };
        let hints = [
            (can_edit && !session.cart().is_built_in(), "", fix),
            (is_developer, "F5", "restart"),
            (true, "Esc", "menu"),
            (is_developer && session.has_started(), "F6", "timeline"),
            (is_developer, "F2", "console"),
        ];
        hints.into_iter().filter(|(applies, ..)| *applies).map(|(_, key, meaning)| (key, meaning)).collect()
    }
}
