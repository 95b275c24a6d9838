//! The second page of F3: the slowest functions, lines and host calls.

use std::time::Duration;

use crate::script::{Cost, Profile};
use crate::shell::ui::{Align, Area, Style, Ui, theme};

const MOST_ROWS: usize = 8;

/// Draws at the top right of `area` what one of `frames` took on average.
pub fn draw(ui: &mut Ui, area: Area, title: &str, profile: &Profile, frames: u64) {
    let (pad, line, frames) = (ui.em(0.55), ui.line_height(Style::SMALL), frames.max(1) as f64);
    let counted = |(cost, count): (Cost, u64)| {
        let count = count as f64 / frames;
        Cost { name: format!("{}  ×{count:.*}", cost.name, if count < 1.0 { 2 } else { 0 }), ..cost }
    };
    let notable = |mut costs: Vec<Cost>| {
        costs.retain(|cost| cost.time >= profile.total() / 100);
        costs
    };
    let sections = [
        ("Functions", notable(profile.functions())),
        ("Lines", notable(profile.lines())),
        ("Host calls", profile.host_calls().into_iter().map(counted).collect()),
    ];
    let room = ((area.height - 4 * pad) / line - 1) / sections.len() as i32 - 1;
    let room = (room.max(1) as usize).min(MOST_ROWS);
    let rows: usize = sections.iter().map(|(_, costs)| 1 + costs.len().min(room)).sum();
    let (width, height) = (ui.em(23.0).min(area.width - 2 * pad), (rows as i32 + 1) * line + 2 * pad);
    let card = Area { x: area.right() - width - pad, y: area.y + pad, width, height };
    ui.panel(card);

    let millis = |time: Duration| {
        let millis = time.as_secs_f64() * 1000.0 / frames;
        format!("{millis:.*}", if millis < 0.995 { 2 } else { usize::from(millis < 9.95) })
    };
    let mut rest = card.inset(pad, pad);
    let (heading, style) = (rest.take_top(line), Style::SMALL.colored(theme::TEXT));
    ui.label(title, heading, style);
    ui.label(&format!("{} ms", millis(profile.total())), heading, style.aligned(Align::Right));
    for (name, costs) in sections {
        ui.label(name, rest.take_top(line), Style::SMALL.colored(theme::ACCENT));
        for cost in costs.iter().take(room) {
            let row = rest.take_top(line);
            let tenths = (10.0 * cost.time.div_duration_f64(profile.total())).round() as i32;
            ui.fill(row.split_left(row.width * tenths / 10).0.inset(0, ui.hairline()), theme::LINE, 0);
            let (name, time) = row.split_right(ui.em(3.0));
            ui.label(&cost.name, name.inset(pad / 2, 0), style);
            ui.label(&millis(cost.time), time, style.aligned(Align::Right));
        }
    }
}
