//! F3: how long the last two seconds of frames took, and Lua's memory.

use std::collections::VecDeque;
use std::time::Duration;

use crate::machine::TICK_RATE;
use crate::machine::gfx::Color;
use crate::machine::limits::MIB;
use crate::shell::ui::{Align, Area, Style, Ui, theme};

const FRAMES: usize = 2 * TICK_RATE as usize;
const TICK_MILLIS: f32 = 1000.0 / TICK_RATE as f32;
const PHASES: [(&str, Color); 3] = [("update", theme::BLUE), ("draw", theme::ACCENT), ("present", theme::GOOD)];

/// A part of a frame's work.
#[derive(Clone, Copy, Debug)]
pub enum Phase {
    Update,
    Draw,
    Present,
}

/// The times of recent frames, in milliseconds.
#[derive(Default)]
pub struct Meter {
    frames: VecDeque<[f32; 3]>,
    current: [f32; 3],
}

impl Meter {
    /// Counts `time` towards the present frame. The first tick after a draw begins the next.
    pub fn add(&mut self, phase: Phase, time: Duration) {
        if matches!(phase, Phase::Update) && self.current[Phase::Draw as usize] > 0.0 {
            self.end_frame();
        }
        self.current[phase as usize] += time.as_secs_f32() * 1000.0;
    }

    fn end_frame(&mut self) {
        if self.frames.len() == FRAMES {
            self.frames.pop_front();
        }
        self.frames.push_back(std::mem::take(&mut self.current));
    }

    /// Draws the graph at the top right of `area`.
    pub fn draw(&self, ui: &mut Ui, area: Area, lua_bytes: usize) {
        let (pad, line) = (ui.em(0.55), ui.line_height(Style::SMALL));
        let bar_width = ((ui.em(14.0) + FRAMES as i32 / 2) / FRAMES as i32).max(1);
        let (width, graph_height) = (bar_width * FRAMES as i32 + 2 * pad, ui.em(3.5));
        let height = graph_height + 7 * line + 5 * pad / 2;
        let card = Area { x: area.right() - width - pad, y: area.y + pad, width, height };
        ui.panel(card);
        let mut rest = card.inset(pad, pad);

        // The scale halves down from one tick, so that a quick game's graph is more than a flat line.
        let slowest = self.frames.iter().map(|frame| frame.iter().sum()).fold(TICK_MILLIS / 8.0, f32::max);
        let top_millis = TICK_MILLIS * (slowest / TICK_MILLIS).log2().ceil().exp2();
        ui.label("Shift+F3: profile", rest.split_bottom(line).1, Style::SMALL.colored(theme::FAINT));
        let heading = rest.take_top(line);
        ui.label("Frame times", heading, Style::SMALL.colored(theme::TEXT));
        ui.label(&format!("{top_millis:.1} ms"), heading, Style::SMALL.aligned(Align::Right));
        let graph = rest.take_top(graph_height);
        ui.fill(graph, theme::WELL, 0);
        let y_of = |millis: f32| graph.bottom() - (millis / top_millis * graph_height as f32).round() as i32;
        for (frame, age) in self.frames.iter().rev().zip(1..) {
            let mut below = 0.0;
            for (millis, (_, color)) in frame.iter().zip(PHASES) {
                let (bottom, y) = (y_of(below), y_of(below + millis));
                ui.fill(Area { x: graph.right() - age * bar_width, y, width: bar_width, height: bottom - y }, color, 0);
                below += millis;
            }
        }
        if top_millis > TICK_MILLIS {
            ui.fill(Area { y: y_of(TICK_MILLIS), height: ui.hairline(), ..graph }, theme::BAD, 0);
        }

        rest.take_top(pad / 2);
        let mut row = |ui: &mut Ui, cells: [&str; 3], color: Color| {
            let (name, figures) = rest.take_top(line).split_left(rest.width * 2 / 5);
            let (mean, worst) = figures.split_left(figures.width / 2);
            ui.label(cells[0], name, Style::SMALL.colored(color));
            for (text, cell) in [(cells[1], mean), (cells[2], worst)] {
                ui.label(text, cell, Style::SMALL.colored(color).aligned(Align::Right));
            }
        };
        row(ui, ["ms", "mean", "worst"], theme::DIM);
        for (index, (name, color)) in PHASES.into_iter().enumerate() {
            let times = self.frames.iter().map(|frame| frame[index]);
            let mean = times.clone().sum::<f32>() / self.frames.len().max(1) as f32;
            row(ui, [name, &format!("{:.2}", mean.abs()), &format!("{:.2}", times.fold(0.0, f32::max))], color);
        }
        let memory = rest.take_top(line);
        let style = Style::SMALL.colored(theme::TEXT);
        ui.label("Lua memory", memory, style);
        ui.label(&format!("{:.2} MiB", lua_bytes as f64 / MIB as f64), memory, style.aligned(Align::Right));
    }
}
