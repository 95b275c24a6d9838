//! The window's picture: its size, the pointer on it, and what has to be drawn again.

use std::mem;
use std::time::Duration;

use super::screens::meter::{Meter, Phase};
use super::timeline::Thumbnails;
use super::ui::Ui;
use super::viewport::{Size, Viewport};
use crate::machine::gfx::Bitmap;
use crate::platform::Clock;
use crate::session::Session;

pub struct Display {
    pub ui: Ui,
    pub thumbnails: Thumbnails,
    pub meter: Option<Meter>,
    window: Size,
    /// In the window's pixels.
    pointer: Option<(f64, f64)>,
    /// Whether the game has changed since it was drawn, and whether anything has since the last frame.
    is_game_stale: bool,
    is_frame_stale: bool,
}

impl Display {
    pub fn new(screen: &Bitmap) -> Display {
        let (ui, thumbnails, meter, pointer) = Default::default();
        let window = (screen.width(), screen.height());
        Display { ui, thumbnails, meter, window, pointer, is_game_stale: true, is_frame_stale: true }
    }

    pub fn window(&self) -> Size {
        self.window
    }

    /// Returns whether the size is new.
    pub fn resize(&mut self, window: Size) -> bool {
        let is_new = mem::replace(&mut self.window, window) != window;
        self.is_frame_stale |= is_new;
        is_new
    }

    pub fn point(&mut self, x: f64, y: f64) {
        self.pointer = Some((x, y));
    }

    /// The overlay's pixel under the pointer.
    pub fn overlay_pointer(&self) -> (i32, i32) {
        self.pointer.map_or((-1, -1), |pointer| self.ui.point(pointer))
    }

    /// The game's pixel under the pointer.
    pub fn game_pointer(&self, session: &Session) -> Option<(i32, i32)> {
        self.pointer.map(|(x, y)| self.game_viewport(session).pixel_at(x, y))
    }

    pub fn game_viewport(&self, session: &Session) -> Viewport {
        Viewport::fit((session.screen().width(), session.screen().height()), self.window, session.manifest().smooth)
    }

    pub fn note_change(&mut self) {
        self.is_frame_stale = true;
    }

    pub fn note_game_change(&mut self) {
        self.is_game_stale = true;
    }

    pub fn has_new_frame(&self) -> bool {
        self.is_game_stale || self.is_frame_stale
    }

    /// Whether anything has changed since this was last asked.
    pub fn take_change(&mut self) -> bool {
        mem::take(&mut self.is_frame_stale)
    }

    /// Draws the game if it has changed, and says whether that gave a new picture.
    pub fn draw_game(&mut self, session: &mut Session, clock: &dyn Clock) -> bool {
        let is_stale = mem::take(&mut self.is_game_stale);
        self.is_frame_stale |= is_stale;
        is_stale && self.measure(Phase::Draw, clock, || session.draw().is_ok())
    }

    pub fn toggle_meter(&mut self) {
        self.meter = self.meter.is_none().then(Meter::default);
    }

    /// Runs `work`, and times it for F3.
    pub fn measure<T>(&mut self, phase: Phase, clock: &dyn Clock, work: impl FnOnce() -> T) -> T {
        let (began, result) = (clock.now(), work());
        self.note_time(phase, clock.now() - began);
        result
    }

    pub fn note_time(&mut self, phase: Phase, time: Duration) {
        if let Some(meter) = &mut self.meter {
            meter.add(phase, time);
        }
    }
}
