//! The screen that an error stops the game on: the message, the source around it, and the traceback.

use crate::session::Fault;
use crate::shell::ui::{Area, Style, Ui, theme};

/// Draws `fault` in `area`, and returns the part above the hints.
///
/// Where room is short, the traceback gives way first, and then the outer source lines.
pub fn draw(ui: &mut Ui, area: Area, fault: &Fault, hints: &[(&str, &str)]) -> Area {
    ui.fill(area, theme::SHEET, 0);
    ui.fill(area.split_top(ui.em(0.25)).0, theme::BAD, 0);
    let (page, footer) = area.inset(ui.em(1.5), ui.em(0.9)).split_bottom(ui.em(1.7));
    ui.hints(hints, footer);

    let heading = if fault.overran { "The game took too long" } else { "The game stopped on an error" };
    let (title, mut rest) = page.split_top(ui.em(2.2));
    ui.label(heading, title, Style::TITLE.colored(theme::BAD));

    let line = ui.line_height(Style::CODE);
    let room = (rest.height / line / 2).max(1) as usize;
    for text in ui.wrap(&fault.message, Style::BOLD, rest.width, room) {
        ui.label(&text, rest.take_top(line), Style::BOLD);
    }
    rest.take_top(ui.em(0.6));
    draw_excerpt(ui, &mut rest, fault);

    let calls = fault.traceback.lines().map(str::trim).filter(|call| !call.is_empty() && *call != "stack traceback:");
    let calls: Vec<&str> = calls.collect();
    let style = Style::CODE.colored(theme::DIM);
    let room = (rest.height / line).max(0) as usize;
    for (index, call) in calls.iter().enumerate().take(room) {
        let is_cut = index > 0 && index + 1 == room && calls.len() > room;
        let more = format!("… and {} more on stderr", calls.len() - index);
        ui.label(if is_cut { &more } else { call }, rest.take_top(line), style);
    }
    area.split_top(footer.y - area.y).0
}

fn draw_excerpt(ui: &mut Ui, rest: &mut Area, fault: &Fault) {
    let (line, pad) = (ui.line_height(Style::CODE), ui.em(0.4));
    let failing = fault.place.as_ref().map_or(0, |(_, number)| *number);
    let room = ((rest.height - 3 * pad) / line).max(0) as usize;
    let middle = fault.excerpt.iter().position(|(number, _)| *number == failing).unwrap_or(0);
    let first = middle.saturating_sub(room / 2).min(fault.excerpt.len().saturating_sub(room));
    let shown = &fault.excerpt[first..fault.excerpt.len().min(first + room)];
    let Some((last_number, _)) = shown.last() else { return };

    let card = rest.take_top(line * shown.len() as i32 + 2 * pad);
    rest.take_top(pad);
    ui.panel(card);
    let digits = last_number.to_string().len();
    let gutter_width = ui.width_of(&"0".repeat(digits + 4), Style::CODE);
    let mut rows = card.inset(ui.hairline(), pad);
    for (number, source) in shown {
        let row = rows.take_top(line);
        let (mark, color) = if *number == failing { ('▶', theme::BAD) } else { (' ', theme::DIM) };
        if *number == failing {
            ui.fill(row, theme::BAD_PANEL, 0);
        }
        let (gutter, code) = row.inset(pad, 0).split_left(gutter_width);
        ui.label(&format!("{mark} {number:digits$}"), gutter, Style::CODE.colored(color));
        ui.label(source, code, Style::CODE);
    }
}
