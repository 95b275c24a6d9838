//! F2: a Lua prompt over the game or any of the shell's screens, under the game's own output.

mod line;
pub mod pretty;

use std::collections::VecDeque;

use line::LineEditor;

use super::ui::{Align, Area, Style, Ui, theme};
use crate::machine::gfx::Color;
use crate::machine::input::Button;
use crate::session::Session;

const LINES_KEPT: usize = 1000;
/// Characters kept of one line. The whole of what a game prints is on stdout.
const LONGEST_LINE: usize = 2000;
const LONGEST_PASTE_BYTES: usize = 64 << 10;
const COMPLETIONS_SHOWN: usize = 60;
const HELP: &str = "\
Type an expression or statements. Globals and the locals of main.lua are in reach.
:in MODULE   use that module's locals instead (:in alone goes back)
:when EXPR   go to where the value last changed (:when alone goes on back)
:watch EXPR  pin the value, and plot it on the timeline; :unwatch undoes that
:frame N     at an error, use the variables of that frame; :locals lists them
:retry       play the failed tick again, with what you have typed since
:copy        copy the whole log; :clear empties it
Tab completes, Up and Down recall, Page Up and Page Down scroll.
Ctrl+V pastes. Ctrl+C copies the line, or if that is empty, the last answer.";

/// The console's log and prompt. It collects output while it is closed too.
pub struct Console {
    pub(super) is_open: bool,
    log: VecDeque<(String, Color)>,
    editor: LineEditor,
    /// The module whose locals are in reach, in place of `main.lua`'s.
    module: Option<String>,
    /// The frame of an error whose variables are in reach, which outranks that: its number, and its function.
    frame: Option<(usize, String)>,
    /// How many lines have been written since the last one was entered.
    answer_lines: usize,
    /// Rows scrolled back from the newest.
    scroll: usize,
    /// The size of the log in characters, as last drawn.
    columns: usize,
    rows: usize,
}

impl Default for Console {
    fn default() -> Self {
        let (is_open, log, editor, module, frame, answer_lines, scroll) = Default::default();
        Console { is_open, log, editor, module, frame, answer_lines, scroll, columns: 80, rows: 10 }
    }
}

impl Console {
    /// Adds `text` to the log.
    pub fn write(&mut self, text: &str, color: Color) {
        for line in text.split('\n') {
            if self.log.len() == LINES_KEPT {
                self.log.pop_front();
            }
            let line: String = line.chars().take(LONGEST_LINE).collect();
            let line = line.replace('\t', "  ");
            if self.scroll > 0 {
                self.scroll += rows_of(&line, self.columns).len();
            }
            self.log.push_back((line, color));
            self.answer_lines += 1;
        }
    }

    /// Types `text` at the cursor.
    pub fn type_text(&mut self, text: &str) {
        self.editor.insert(text);
    }

    /// Types `text` with its line breaks, which a comment in it needs, and with no other control character.
    pub(super) fn paste(&mut self, text: &str) {
        if text.len() > LONGEST_PASTE_BYTES {
            return self.write(&format!("not pasted: it is over {} KiB", LONGEST_PASTE_BYTES >> 10), theme::BAD);
        }
        let text = text.trim_end_matches(['\r', '\n']).replace('\t', "  ");
        self.editor.insert(&text.replace(|letter: char| letter.is_control() && letter != '\n', ""));
    }

    pub(super) fn write_help(&mut self) {
        self.write(HELP, theme::DIM);
    }

    /// The line being typed, or if that is empty, what has been written since the last.
    pub(super) fn line_or_answer(&self) -> String {
        let (before, after) = self.editor.halves();
        if self.editor.end() > 0 { format!("{before}{after}") } else { self.last_lines(self.answer_lines) }
    }

    pub(super) fn whole_log(&self) -> String {
        self.last_lines(self.log.len())
    }

    fn last_lines(&self, count: usize) -> String {
        let lines = self.log.iter().skip(self.log.len().saturating_sub(count));
        lines.map(|(line, _)| line.as_str()).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn enter_frame(&mut self, frame: Option<(usize, String)>) {
        self.frame = frame;
    }

    pub(super) fn frame_number(&self) -> Option<usize> {
        self.frame.as_ref().map(|(number, _)| *number)
    }

    /// The module to give to [`Session::eval`].
    pub(super) fn scope(&self) -> Option<String> {
        self.frame_number().map(|number| format!("#{number}")).or(self.module.clone())
    }

    /// As [`Console::press_button`], by the button's name.
    pub fn press(&mut self, control: &str, ctrl: bool, session: &mut Session) -> Option<String> {
        self.press_button(control.parse().ok()?, ctrl, session)
    }

    /// Handles a key or the wheel, and returns the code or the command to run if Enter gave any.
    pub(super) fn press_button(&mut self, button: Button, ctrl: bool, session: &mut Session) -> Option<String> {
        let editor = &mut self.editor;
        match (button, ctrl) {
            (Button::KEY_ENTER | Button::KEY_NUMPAD_ENTER, _) => return self.submit(),
            (Button::KEY_TAB, _) => self.complete(session),
            (Button::KEY_LEFT, _) => editor.move_to(editor.before(ctrl)),
            (Button::KEY_RIGHT, _) => editor.move_to(editor.after(ctrl)),
            (Button::KEY_HOME, _) | (Button::KEY_A, true) => editor.move_to(0),
            (Button::KEY_END, _) | (Button::KEY_E, true) => editor.move_to(editor.end()),
            (Button::KEY_BACKSPACE, _) | (Button::KEY_W, true) => editor.delete_to(editor.before(ctrl)),
            (Button::KEY_DELETE, _) => editor.delete_to(editor.after(ctrl)),
            (Button::KEY_U, true) => editor.delete_to(0),
            (Button::KEY_K, true) => editor.delete_to(editor.end()),
            (Button::KEY_L, true) => self.log.clear(),
            (Button::KEY_UP, _) => editor.recall_older(),
            (Button::KEY_DOWN, _) => editor.recall_newer(),
            (Button::KEY_PAGE_UP, _) => self.scroll += self.rows,
            (Button::KEY_PAGE_DOWN, _) => self.scroll = self.scroll.saturating_sub(self.rows),
            (Button::MOUSE_WHEEL_UP, _) => self.scroll += 3,
            (Button::MOUSE_WHEEL_DOWN, _) => self.scroll = self.scroll.saturating_sub(3),
            _ => {}
        }
        None
    }

    /// Runs `code` in the game, and returns the lines that show its results, for the log.
    pub fn run(&self, code: &str, session: &mut Session) -> (Vec<String>, Color) {
        match session.eval(code, self.scope().as_deref()) {
            Ok(values) => (values.iter().flat_map(|value| pretty::lines(value, self.columns)).collect(), theme::GOOD),
            Err(message) => (vec![message], theme::BAD),
        }
    }

    fn prompt(&self) -> String {
        format!("{}> ", self.frame.as_ref().map(|(_, function)| function).or(self.module.as_ref()).map_or("", |it| it))
    }

    fn submit(&mut self) -> Option<String> {
        let code = self.editor.submit();
        self.scroll = 0;
        self.write(&format!("{}{code}", self.prompt()), theme::ACCENT);
        self.answer_lines = 0;
        match code.split_whitespace().collect::<Vec<_>>().as_slice() {
            [] => {}
            [":clear"] => self.log.clear(),
            [":in"] => (self.module, self.frame) = (None, None),
            [":in", module] => (self.module, self.frame) = (Some((*module).into()), None),
            _ => return Some(code),
        }
        None
    }

    /// Types as much as every completion shares, and lists them when that is nothing.
    fn complete(&mut self, session: &mut Session) {
        let typed = self.editor.name_at_cursor().to_owned();
        let names = session.completions(&typed, self.scope().as_deref());
        let endings: Vec<&str> = names.iter().filter_map(|name| name.strip_prefix(&typed)).collect();
        let Some(first) = endings.first() else { return };
        let shared = (0..=first.len()).rev().filter_map(|length| first.get(..length));
        match shared.into_iter().find(|start| endings.iter().all(|ending| ending.starts_with(start))) {
            Some("") if names.len() > 1 => {
                let fields = names.iter().filter_map(|name| name.rsplit(['.', ':']).next());
                let mut lines = vec![String::new()];
                for field in fields.take(COMPLETIONS_SHOWN).chain((names.len() > COMPLETIONS_SHOWN).then_some("…")) {
                    match lines.last_mut().filter(|line| line.len() + field.len() + 2 <= self.columns) {
                        Some(line) => line.push_str(&format!("{field}  ")),
                        None => lines.push(format!("{field}  ")),
                    }
                }
                self.scroll = 0;
                self.write(&lines.join("\n"), theme::BLUE);
            }
            shared => self.editor.insert(shared.unwrap_or("")),
        }
    }

    /// The part of `area` that the console covers, and the rest.
    pub(super) fn split(area: Area) -> (Area, Area) {
        area.split_top(area.height * 3 / 5)
    }

    /// Draws the console over the top of `area`, and returns what is left below it. An empty line shows `status`.
    pub(super) fn draw(&mut self, ui: &mut Ui, area: Area, status: Option<String>) -> Area {
        let (line, pad) = (ui.line_height(Style::CODE), ui.em(0.6));
        let (sheet, rest) = Console::split(area);
        let (log, entry) = sheet.split_bottom(line + pad);
        ui.fill(log, theme::GLASS, 0);
        ui.fill(entry, theme::PANEL, 0);
        ui.fill(rest.split_top(ui.hairline()).0, theme::ACCENT, 0);

        let log = log.inset(pad, pad / 2);
        let hundred_columns = ui.width_of(&"0".repeat(100), Style::CODE).max(1);
        self.columns = (log.width * 100 / hundred_columns - 1).max(8) as usize;
        self.rows = (log.height / line).max(1) as usize;
        self.draw_log(ui, log);

        // A long line slides left, so that the cursor stays in sight.
        let prompt = self.prompt();
        let (prompt_area, field) = entry.inset(pad, 0).split_left(ui.width_of(&prompt, Style::CODE));
        ui.label(&prompt, prompt_area, Style::CODE.colored(theme::ACCENT));
        let (before, after) = self.editor.halves();
        let (before, after) = (before.replace('\n', "↵"), after.replace('\n', "↵"));
        let hidden = (before.chars().count() + prompt.chars().count() + 2).saturating_sub(self.columns);
        let before: String = before.chars().skip(hidden).collect();
        if before.is_empty() && after.is_empty() {
            let color = if status.is_some() { theme::ACCENT } else { theme::FAINT };
            ui.label(&format!(" {}", status.as_deref().unwrap_or("Lua, or :help")), field, Style::CODE.colored(color));
        }
        ui.label(&format!("{before}{after}"), field, Style::CODE);
        let cursor = Area { x: field.x + ui.width_of(&before, Style::CODE), width: ui.em(0.1), ..field };
        ui.fill(cursor.inset(0, pad * 2 / 3), theme::TEXT, 0);
        rest
    }

    fn draw_log(&mut self, ui: &mut Ui, area: Area) {
        let columns = self.columns;
        let newest_first = self.log.iter().rev();
        let rows =
            newest_first.flat_map(|(text, color)| rows_of(text, columns).into_iter().rev().map(|row| (row, *color)));
        let rows: Vec<_> = rows.take(self.scroll + self.rows).collect();
        self.scroll = rows.len().saturating_sub(self.rows);
        let mut row = area.split_bottom(ui.line_height(Style::CODE)).1;
        if self.scroll > 0 {
            ui.label(&format!("▼ {} more", self.scroll), row, Style::SMALL.aligned(Align::Right));
        }
        for (text, color) in &rows[self.scroll..] {
            ui.label(text, row, Style::CODE.colored(*color));
            row.y -= row.height;
        }
    }
}

/// `text` in rows of `columns` characters.
fn rows_of(mut text: &str, columns: usize) -> Vec<&str> {
    let mut rows = Vec::new();
    while let Some((offset, _)) = text.char_indices().nth(columns) {
        rows.push(&text[..offset]);
        text = &text[offset..];
    }
    rows.push(text);
    rows
}
