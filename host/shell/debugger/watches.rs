//! `:watch`: values that stay on the screen, and their plots along the timeline.

use std::time::Duration;

use crate::script::Expression;
use crate::session::{Session, Survey};
use crate::shell::Shell;
use crate::shell::ui::{Align, Area, Style, Ui, theme};

const MOST_WATCHES: usize = 4;
/// A plot has the least and the greatest value in each of this many parts of the run, so a spike of one tick shows.
const PARTS: u64 = 512;

struct Watch {
    expression: Expression,
    /// The value as last read, or `None` after an error, as from a table that is not there yet.
    text: Option<String>,
    plot: Vec<Option<(f64, f64)>>,
}

#[derive(Default)]
pub struct Watches {
    list: Vec<Watch>,
    /// While the timeline is open, what fills the plots, and the last tick of those.
    survey: Option<(Survey, u64)>,
}

fn part_of(tick: u64, end: u64) -> usize {
    (tick.min(end) * PARTS.min(end + 1) / (end + 1)) as usize
}

impl Shell {
    pub(super) fn watch(&mut self, code: &str) -> Result<(), String> {
        if code.is_empty() {
            return Err("give :watch an expression, as in :watch player.y".into());
        }
        let (expression, watches) = (self.expression(code), &mut self.debugger.watches);
        self.run.session_mut().script_mut().brief_of(&expression).map_err(|fault| fault.message)?;
        watches.list.retain(|watch| watch.expression != expression);
        if watches.list.len() == MOST_WATCHES {
            return Err(format!("there is room for {MOST_WATCHES} watches; take one away with :unwatch"));
        }
        watches.list.push(Watch { expression, text: None, plot: Vec::new() });
        watches.forget_plots();
        Ok(())
    }

    /// With no code, it takes all away.
    pub(super) fn unwatch(&mut self, code: &str) -> Result<(), String> {
        let watches = &mut self.debugger.watches;
        let count = watches.list.extract_if(.., |watch| code.is_empty() || watch.expression.code == code).count();
        watches.forget_plots();
        if count == 0 && !code.is_empty() { Err(format!("{code} is not being watched")) } else { Ok(()) }
    }
}

impl Watches {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn forget_plots(&mut self) {
        self.survey = None;
    }

    pub fn has_plots_to_fill(&self) -> bool {
        !self.is_empty() && self.survey.as_ref().is_none_or(|(survey, _)| !survey.is_done())
    }

    /// Works for about `time` on the plots of the ticks up to `end`.
    pub fn fill_plots(&mut self, session: &mut Session, end: u64, time: Duration) {
        let list = &mut self.list;
        let (survey, end) = self.survey.get_or_insert_with(|| {
            list.iter_mut().for_each(|watch| watch.plot = vec![None; part_of(end, end) + 1]);
            (Survey::new(session, list.iter().map(|watch| watch.expression.clone()).collect(), end), end)
        });
        survey.advance(session, time, |index, tick, number| {
            if number.is_finite() {
                let (least, most) = list[index].plot[part_of(tick, *end)].get_or_insert((number, number));
                (*least, *most) = (least.min(number), most.max(number));
            }
        });
    }

    /// Reads each value. One that runs out of time is taken away, or it would hold up every frame; its error is returned.
    pub fn read(&mut self, session: &mut Session) -> Option<String> {
        for index in 0..self.list.len() {
            match session.script_mut().brief_of(&self.list[index].expression) {
                Err(fault) if fault.overran => {
                    self.forget_plots();
                    return Some(format!(
                        "{} is no longer watched: {}",
                        self.list.remove(index).expression.code,
                        fault.message
                    ));
                }
                outcome => self.list[index].text = outcome.ok().map(|(text, _)| text),
            }
        }
        None
    }

    /// Draws the values at the top left of `area`.
    pub fn draw(&self, ui: &mut Ui, area: Area) {
        let (pad, line) = (ui.em(0.4), ui.line_height(Style::CODE));
        let Some(widest) = self.list.iter().map(|watch| ui.width_of(&watch.label(), Style::CODE)).max() else { return };
        let (width, height) = ((widest + 3 * pad).min(area.width * 3 / 5), line * self.list.len() as i32 + 2 * pad);
        let card = Area { x: area.x + pad, y: area.y + pad, width, height };
        ui.panel(card);
        let mut rows = card.inset(pad * 3 / 2, pad);
        self.list.iter().for_each(|watch| ui.label(&watch.label(), rows.take_top(line), Style::CODE));
    }

    /// Draws a lane for each value along the foot of `area`, in line with the timeline's `track`, and returns what is left.
    pub fn draw_plots(&self, ui: &mut Ui, mut area: Area, track: Area, cursor_x: i32) -> Area {
        let line = ui.line_height(Style::CODE);
        for watch in self.list.iter().rev() {
            let range = watch.plot.iter().flatten().copied().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
            let range = range.filter(|_| self.survey.is_some());
            let lane;
            (area, lane) = area.split_bottom(line + if range.is_some() { ui.em(1.8) } else { 0 });
            ui.fill(lane, theme::GLASS, 0);
            let (heading, graph) = Area { x: track.x, width: track.width, ..lane }.split_top(line);
            let limits =
                range.map(|(least, most)| format!("{} to {}", rounded(least), rounded(most))).unwrap_or_default();
            let (name, note) = heading.split_right(ui.width_of(&limits, Style::SMALL) + ui.em(0.5));
            ui.label(&watch.label(), name, Style::CODE);
            if let Some(range) = range {
                ui.label(&limits, note, Style::SMALL.aligned(Align::Right));
                watch.draw_plot(ui, graph.inset(0, ui.em(0.2)), range);
                ui.fill(Area { x: cursor_x, width: ui.hairline(), ..graph }, theme::ACCENT, 0);
            }
        }
        area
    }
}

fn rounded(number: f64) -> String {
    if number.abs() < 1e9 { ((number * 1000.0).round() / 1000.0).to_string() } else { format!("{number:.2e}") }
}

impl Watch {
    fn label(&self) -> String {
        format!("{} = {}", self.expression.code, self.text.as_deref().unwrap_or("?"))
    }

    /// Each part reaches to the one before, so that the line is unbroken.
    fn draw_plot(&self, ui: &mut Ui, area: Area, (least, most): (f64, f64)) {
        let (parts, thickness) = (self.plot.len() as i32, ui.hairline());
        let y_of = |number: f64| {
            let share = if most > least { (most - number) / (most - least) } else { 0.5 };
            area.y + (share * f64::from(area.height - thickness)) as i32
        };
        let mut before: Option<(f64, f64)> = None;
        for (part, &range) in (0..).zip(&self.plot) {
            if let Some((low, high)) = range {
                let (left, right) = (area.width * part / parts, area.width * (part + 1) / parts);
                let joined = before.map_or((low, high), |before| (low.min(before.1), high.max(before.0)));
                for (width, (low, high)) in [(right - left, (low, high)), (thickness, joined)] {
                    let (y, height) = (y_of(high), y_of(low) - y_of(high) + thickness);
                    ui.fill(Area { x: area.x + left, y, width, height }, theme::BLUE, 0);
                }
            }
            before = range;
        }
    }
}
