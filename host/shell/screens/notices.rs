//! Toasts, which say what just happened and go, and the banner, which stays while the files on disk do not load.

use crate::machine::TICK_RATE;
use crate::machine::gfx::Color;
use crate::shell::ui::{Area, Style, Ui, theme};

const TOASTS_SHOWN: usize = 3;
const TOAST_LINES: usize = 3;
/// A toast stays this long, and a tick more for each character that there is to read.
const TOAST_TICKS: usize = 2 * TICK_RATE as usize;
const LONGEST_TOAST_TICKS: usize = 6 * TICK_RATE as usize;

/// What a toast is about. Each kind has a sign as well as a colour.
#[derive(Clone, Copy, Debug)]
pub enum Tone {
    Done,
    Note,
    Failed,
}

impl Tone {
    fn look(self) -> (&'static str, Color) {
        match self {
            Tone::Done => ("✓", theme::GOOD),
            Tone::Note => ("●", theme::BLUE),
            Tone::Failed => ("✕", theme::BAD),
        }
    }
}

struct Toast {
    text: String,
    tone: Tone,
    ticks_left: usize,
}

/// The toasts and the banner on show.
#[derive(Default)]
pub struct Notices {
    toasts: Vec<Toast>,
    /// Why the last save was not taken.
    pub banner: Option<String>,
}

impl Notices {
    /// Shows `text` for a few seconds.
    pub fn toast(&mut self, tone: Tone, text: String) {
        self.toasts.retain(|toast| toast.text != text);
        if self.toasts.len() == TOASTS_SHOWN {
            self.toasts.remove(0);
        }
        self.toasts.push(Toast { ticks_left: (TOAST_TICKS + text.len()).min(LONGEST_TOAST_TICKS), text, tone });
    }

    /// Ages the toasts by a tick, and says whether any went.
    pub fn tick(&mut self) -> bool {
        let before = self.toasts.len();
        self.toasts.iter_mut().for_each(|toast| toast.ticks_left -= 1);
        self.toasts.retain(|toast| toast.ticks_left > 0);
        self.toasts.len() != before
    }

    /// Takes away the toasts, when what they say is out of date.
    pub fn clear_toasts(&mut self) {
        self.toasts.clear();
    }

    /// Whether a toast is on show.
    pub fn has_toasts(&self) -> bool {
        !self.toasts.is_empty()
    }

    /// Draws the banner along the top of `area`, and returns what is left below it.
    pub fn draw_banner(&self, ui: &mut Ui, area: Area) -> Area {
        let Some(message) = &self.banner else { return area };
        let (pad, line) = (ui.em(0.5), ui.line_height(Style::CODE));
        let width = area.width - 4 * pad;
        let lines = ui.wrap(message, Style::CODE, width, TOAST_LINES);
        let (bar, rest) = area.split_top(2 * pad + line * (lines.len() as i32 + 1));
        ui.fill(bar, theme::BAD_PANEL, 0);
        ui.fill(bar.split_bottom(ui.hairline()).1, theme::BAD, 0);
        let mut row = Area { x: bar.x + 2 * pad, y: bar.y + pad, width, height: line };
        ui.label("✕ Not reloaded: the game plays on as it was", row, Style::BOLD.colored(theme::BAD));
        for text in lines {
            row.y += line;
            ui.label(&text, row, Style::CODE);
        }
        rest
    }

    /// Draws the toasts upwards from the bottom left of `area`.
    pub fn draw_toasts(&self, ui: &mut Ui, area: Area) {
        let (pad, line, sign_width) = (ui.em(0.55), ui.line_height(Style::BODY), ui.em(1.4));
        let area = area.inset(pad, pad);
        let mut bottom = area.bottom();
        for toast in self.toasts.iter().rev() {
            let lines = ui.wrap(&toast.text, Style::BODY, area.width - sign_width - 3 * pad, TOAST_LINES);
            let text_width = lines.iter().map(|text| ui.width_of(text, Style::BODY)).max().unwrap_or(0);
            let height = line * lines.len() as i32 + 2 * pad;
            let card = Area { x: area.x, y: bottom - height, width: text_width + sign_width + 3 * pad, height };
            ui.panel(card);
            let (sign, color) = toast.tone.look();
            let (sign_area, mut row) = card.inset(pad * 3 / 2, pad).split_top(line).0.split_left(sign_width);
            ui.label(sign, sign_area, Style::BOLD.colored(color));
            for text in lines {
                ui.label(&text, row, Style::BODY);
                row.y += line;
            }
            bottom = card.y - pad / 2;
        }
    }
}
