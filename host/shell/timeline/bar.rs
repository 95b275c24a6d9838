//! Draws the timeline: the moment at the cursor, over a strip of the whole run.

use super::{Thumbnails, Timeline};
use crate::machine::TICK_RATE;
use crate::machine::gfx::Bitmap;
use crate::shell::ui::{Align, Area, Style, Ui, theme};

/// `tick` as minutes, seconds and hundredths.
pub fn clock(tick: u64) -> String {
    let (seconds, hundredths) = (tick / TICK_RATE, tick % TICK_RATE * 100 / TICK_RATE);
    format!("{}:{:02}.{hundredths:02}", seconds / 60, seconds % 60)
}

impl Timeline {
    /// Draws over all of `area`, and returns the part above the bar.
    pub fn draw(&mut self, ui: &mut Ui, area: Area, thumbnails: &Thumbnails, smooth: bool) -> Area {
        let (pad, line, strip_height) = (ui.em(0.5), ui.em(1.6), ui.em(2.6));
        let (stage, bar) = area.split_bottom(2 * line + strip_height + 3 * pad);
        ui.show(self.nearest_picture(thumbnails), stage, smooth);
        ui.fill(bar, theme::PANEL, 0);
        ui.fill(bar.split_top(ui.hairline()).0, theme::LINE, 0);

        let mut rest = bar.inset(2 * pad, pad / 2);
        self.draw_status(ui, rest.take_top(line));
        self.track = rest.take_top(strip_height + 2 * pad).inset(0, pad);
        self.draw_strip(ui, thumbnails);
        ui.hints(self.hints(), rest);
        stage
    }

    /// The strip, as last drawn.
    pub fn track(&self) -> Area {
        self.track
    }

    pub fn x_of(&self, tick: u64) -> i32 {
        self.track.x + (i64::from(self.track.width) * tick.min(self.end) as i64 / self.end.max(1) as i64) as i32
    }

    fn nearest_picture<'a>(&'a self, thumbnails: &'a Thumbnails) -> &'a Bitmap {
        // A few ticks out but sharp is better than a blur that flashes at each step.
        const SHARPNESS_TICKS: u64 = 10;
        let error = |tick: u64| tick.abs_diff(self.cursor);
        let is_nearer = |(tick, _): &&(u64, Bitmap)| error(*tick) + SHARPNESS_TICKS < error(self.picture.0);
        &thumbnails.nearest(self.cursor).filter(is_nearer).unwrap_or(&self.picture).1
    }

    fn hints(&self) -> &'static [(&'static str, &'static str)] {
        if self.wants_to_loop {
            &[("L", "stop"), ("Enter", "play on"), ("", "Saved edits apply from the start of the stretch")]
        } else if self.progress.is_some() {
            &[("Esc", "cancel"), ("Enter", "play on from here")]
        } else {
            &[
                ("← →", "step"),
                ("Enter", "play on"),
                ("I O", "mark"),
                ("L", "loop"),
                ("Esc", "close"),
                ("Shift ← →", "a second"),
            ]
        }
    }

    fn draw_status(&self, ui: &mut Ui, row: Area) {
        let (time, rest) = row.split_left(ui.width_of(&clock(self.end), Style::BOLD) + ui.em(0.8));
        ui.label(&clock(self.cursor), time, Style::BOLD.colored(theme::ACCENT));
        ui.label(&format!("tick {} of {}", self.cursor, self.end), rest, Style::SMALL);
        let (start, end) = self.stretch();
        let stretch = format!("{} to {}", clock(start), clock(end));
        let (state, color) = match self.progress {
            Some(share) => (format!("Re-running {:.0}%", share * 100.0), theme::ACCENT),
            None if self.lap.is_some() => (format!("↻ Looping {stretch}"), theme::BLUE),
            None if self.wants_to_loop => ("The loop waits for a fix".into(), theme::BAD),
            None if self.marks != (None, None) => (format!("Marked {stretch}"), theme::BLUE),
            None => ("Paused".into(), theme::DIM),
        };
        ui.label(&state, rest, Style::BODY.colored(color).aligned(Align::Right));
    }

    fn draw_strip(&self, ui: &mut Ui, thumbnails: &Thumbnails) {
        let track = self.track;
        ui.fill(track, theme::WELL, 0);
        let picture = self.picture();
        let cell_width = (track.height * picture.width() as i32 / picture.height() as i32).max(track.height / 2).max(1);
        let cells = (track.width + cell_width - 1) / cell_width;
        for cell in 0..cells {
            let (left, right) = (track.width * cell / cells, track.width * (cell + 1) / cells);
            let tick = self.end * (2 * cell as u64 + 1) / (2 * cells as u64);
            if let Some((_, picture)) = thumbnails.nearest(tick) {
                ui.show(picture, Area { x: track.x + left, width: right - left - ui.hairline(), ..track }, true);
            }
        }

        let x_of = |tick| self.x_of(tick);
        let between = |from: i32, to: i32| Area { x: from, width: to - from, ..track };
        let (edge, cursor_x) = (ui.em(0.2), if self.end == 0 { track.right() } else { x_of(self.cursor) });
        // What playing on from here would give up is dimmed; in a loop, all that is outside it.
        let (start, end) = self.stretch();
        let (lit_from, lit_to) = if self.wants_to_loop { (x_of(start), x_of(end)) } else { (track.x, cursor_x) };
        ui.fill(between(track.x, lit_from), theme::VEIL, 0);
        ui.fill(between(lit_to, track.right()), theme::VEIL, 0);
        if self.marks != (None, None) {
            let span = between(x_of(start), x_of(end)).inset(0, -edge);
            for side in
                [span.split_top(edge).0, span.split_bottom(edge).1, span.split_left(edge).0, span.split_right(edge).1]
            {
                ui.fill(side, theme::BLUE, 0);
            }
        }
        if let Some(share) = self.progress {
            let reached = x_of((share * if self.wants_to_loop { start } else { self.cursor } as f64) as u64);
            ui.fill(between(track.x, reached).split_bottom(2 * edge).1, theme::ACCENT, 0);
        }
        let cursor = Area { x: cursor_x - edge / 2, width: edge, ..track }.inset(0, -2 * edge);
        ui.fill(cursor.inset(-ui.hairline(), 0), theme::WELL, 0);
        ui.fill(cursor, theme::ACCENT, edge / 2);
    }
}
