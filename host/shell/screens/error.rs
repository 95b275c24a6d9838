//! The screen that an error stops the game on: the message, the source around it, and each frame with its variables.

use crate::script::ErrorFrame;
use crate::session::Fault;
use crate::shell::console::Console;
use crate::shell::ui::{Area, Style, Ui, theme};

/// What the screen shows besides the fault.
#[derive(Default)]
pub struct Details {
    /// Innermost first. Without any, the screen has the traceback.
    pub frames: Vec<ErrorFrame>,
    pub chosen: usize,
}

/// Draws `fault` in `area`, and returns the part above the hints. An edit that is `waiting` may be its cause.
///
/// Where room is short, the frames and the source share what the message leaves.
pub fn draw(
    ui: &mut Ui,
    area: Area,
    fault: &Fault,
    details: &Details,
    waiting: &[String],
    hints: &[(&str, &str)],
) -> Area {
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
    if !waiting.is_empty() {
        let note = format!("A save left this waiting: {}", waiting.join("; "));
        for text in ui.wrap(&note, Style::BODY, rest.width, 2) {
            ui.label(&text, rest.take_top(line), Style::BODY.colored(theme::ACCENT));
        }
    }
    rest.take_top(ui.em(0.6));
    match details.frames.get(details.chosen) {
        Some(frame) => {
            // `error(message, 2)` blames a caller's line, and a game may blame a line of its data.
            let source = if details.chosen == 0 && !fault.excerpt.is_empty() { fault } else { &frame.source };
            let mut above = Area { height: rest.height / 2 + ui.em(0.6), ..rest };
            draw_excerpt(ui, &mut above, source);
            draw_frames(ui, rest.split_top(above.y - rest.y).1, details);
        }
        None => {
            draw_excerpt(ui, &mut rest, fault);
            draw_traceback(ui, rest, fault);
        }
    }
    area.split_top(footer.y - area.y).0
}

/// Draws only the frames and their variables, in what the console will leave of `area`.
pub fn draw_below_console(ui: &mut Ui, area: Area, details: &Details) {
    if !details.frames.is_empty() {
        ui.fill(area, theme::SHEET, 0);
        draw_frames(ui, Console::split(area).1.inset(ui.em(0.6), ui.em(0.6)), details);
    }
}

fn draw_traceback(ui: &mut Ui, mut area: Area, fault: &Fault) {
    let calls = fault.traceback.lines().map(str::trim).filter(|call| !call.is_empty() && *call != "stack traceback:");
    let calls: Vec<&str> = calls.collect();
    let (style, line) = (Style::CODE.colored(theme::DIM), ui.line_height(Style::CODE));
    let room = (area.height / line).max(0) as usize;
    for (index, call) in calls.iter().enumerate().take(room) {
        let is_cut = index > 0 && index + 1 == room && calls.len() > room;
        let more = format!("… and {} more on stderr", calls.len() - index);
        ui.label(if is_cut { &more } else { call }, area.take_top(line), style);
    }
}

/// The frames at the left, and the chosen one's variables at the right.
fn draw_frames(ui: &mut Ui, area: Area, Details { frames, chosen, .. }: &Details) {
    let (line, pad) = (ui.line_height(Style::CODE), ui.em(0.4));
    let room = (area.height / line).max(0) as usize;
    let names: Vec<String> = frames.iter().map(ErrorFrame::to_string).collect();
    let widest = names.iter().map(|name| ui.width_of(name, Style::CODE)).max().unwrap_or(0);
    let mark_width = ui.width_of("00", Style::CODE);
    let (mut left, right) = area.split_left((widest + mark_width + 2 * pad).min(area.width * 9 / 20));
    let first = chosen.saturating_sub(room / 2).min(frames.len().saturating_sub(room));
    for (index, name) in names.iter().enumerate().skip(first).take(room) {
        let row = left.take_top(line);
        let (mark, text) = row.inset(pad, 0).split_left(mark_width);
        if index == *chosen {
            ui.fill(row, theme::ACCENT_PANEL, ui.em(0.2));
            ui.label("▶", mark, Style::CODE.colored(theme::ACCENT));
        }
        ui.label(name, text, Style::CODE.colored(if index == *chosen { theme::TEXT } else { theme::DIM }));
    }

    let (mut right, variables) = (right.split_left(2 * pad).1, &frames[*chosen].variables);
    if variables.is_empty() && room > 0 {
        ui.label("no variables", right.take_top(line), Style::CODE.colored(theme::FAINT));
    }
    for (index, variable) in variables.iter().enumerate().take(room) {
        let row = right.take_top(line);
        if index + 1 == room && variables.len() > room {
            let more = format!("… {} more: F2, :locals", variables.len() - index);
            return ui.label(&more, row, Style::CODE.colored(theme::FAINT));
        }
        let name = format!("{}{} ", if variable.is_upvalue { "↑" } else { "" }, variable.name);
        let (name_area, value) = row.split_left(ui.width_of(&name, Style::CODE).min(row.width / 2));
        ui.label(&name, name_area, Style::CODE.colored(theme::BLUE));
        ui.label(&format!("= {}", variable.text), value, Style::CODE);
    }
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
