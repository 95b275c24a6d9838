//! The pause menu's page for rebinding: a row for each action, with a cell for the keyboard and one for the pad.

use super::{Choice, Move, draw_focus, draw_heading};
use crate::machine::input::{Button, Device, Input, Player, names};
use crate::machine::limits::PLAYERS;
use crate::shell::screens::help::Shortcut;
use crate::shell::ui::{Align, Area, Style, Ui, theme};

/// A row and a column. Row 0 chooses the player, the actions follow, and the last row is Reset and Back.
type Cell = (usize, usize);

const KEYBOARD: usize = 0;
const PAD: usize = 1;

/// The open page.
pub struct ControlsPage {
    player: Player,
    focus: Cell,
    /// The first action in sight.
    scroll: usize,
    listening: bool,
    closed: bool,
    /// Something to know about the last button pressed.
    remark: Option<String>,
    /// The cells, as last drawn.
    places: Vec<(Area, Cell)>,
}

impl Default for ControlsPage {
    fn default() -> Self {
        let (player, focus) = (Player::ONE, (1, KEYBOARD));
        ControlsPage { player, focus, scroll: 0, listening: false, closed: false, remark: None, places: Vec::new() }
    }
}

fn column_of(button: Button) -> usize {
    if button.device() == Device::Pad { PAD } else { KEYBOARD }
}

impl ControlsPage {
    pub fn is_listening(&self) -> bool {
        self.listening
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub fn point(&mut self, pointer: (i32, i32)) -> Option<Cell> {
        let (_, cell) = self.places.iter().find(|(area, _)| !self.listening && area.contains(pointer))?;
        self.focus = *cell;
        Some(*cell)
    }

    pub fn press(&mut self, button: Button, pointer: (i32, i32), input: &Input) -> Option<Choice> {
        self.remark = None;
        if self.listening {
            return self.hear(button, input);
        }
        if matches!(button, Button::KEY_DELETE | Button::PAD_WEST | Button::MOUSE_RIGHT) {
            return self.rebind(None, input);
        }
        let step =
            if button == Button::MOUSE_LEFT { self.point(pointer).and(Some(Move::Confirm)) } else { Move::of(button) }?;
        let last_row = input.bindings().actions().count() + 1;
        self.focus.0 = step.row_from(self.focus.0.min(last_row), last_row + 1);
        match (step, self.focus) {
            (Move::Back, _) => self.closed = true,
            (Move::Left, (0, _)) => self.turn_player(PLAYERS - 1),
            (Move::Confirm, (0, KEYBOARD)) if button == Button::MOUSE_LEFT => self.turn_player(PLAYERS - 1),
            (Move::Right | Move::Confirm, (0, _)) => self.turn_player(1),
            (Move::Left, _) => self.focus.1 = KEYBOARD,
            (Move::Right, _) => self.focus.1 = PAD,
            (Move::Confirm, (row, KEYBOARD)) if row == last_row => return Some(Choice::ResetControls(self.player)),
            (Move::Confirm, (row, _)) if row == last_row => self.closed = true,
            (Move::Confirm, _) => self.listening = true,
            (Move::Up | Move::Down, _) => {}
        }
        None
    }

    fn turn_player(&mut self, steps: usize) {
        self.player = Player::all().nth((self.player.index() + steps) % PLAYERS).unwrap_or_default();
    }

    /// Takes the button for the cell in focus. One on the other device cancels, so that no device is ever stuck here.
    fn hear(&mut self, button: Button, input: &Input) -> Option<Choice> {
        match Shortcut::of(button, true) {
            Some(Shortcut::Pause) => self.listening = false,
            Some(_) => self.remark = Some(format!("{} belongs to the window", names::of_button(button))),
            None if column_of(button) != self.focus.1 => self.listening = false,
            None => {
                self.listening = false;
                return self.rebind(Some(button), input);
            }
        }
        None
    }

    /// Puts `button`, or nothing, in the cell in focus.
    fn rebind(&mut self, button: Option<Button>, input: &Input) -> Option<Choice> {
        let action = input.bindings().actions().nth(self.focus.0.checked_sub(1)?)?;
        let mut buttons = input.buttons(action, self.player);
        buttons.retain(|old| column_of(*old) != self.focus.1);
        buttons.extend(button);
        self.remark = button.and_then(|button| {
            let mut others = input.bindings().actions().filter(|other| *other != action);
            let other = others.find(|other| input.buttons(other, self.player).contains(&button))?;
            Some(format!("{} is also {}", names::of_button(button), names::of_words(other)))
        });
        Some(Choice::Rebind(action.into(), self.player, buttons))
    }

    pub fn draw(&mut self, ui: &mut Ui, area: Area, input: &Input) {
        let actions: Vec<&str> = input.bindings().actions().collect();
        let (pad, title_height, row_height, small) = (ui.em(0.8), ui.em(2.6), ui.em(1.9), ui.em(1.6));
        let frame_height = 2 * pad + title_height + row_height + 2 * small + pad;
        let in_sight = ((area.height - pad - frame_height) / row_height).clamp(1, actions.len().max(1) as i32);
        let card = area.inset(pad / 2, 0).centred(ui.em(40.0), frame_height + in_sight * row_height);
        let in_sight = in_sight as usize;
        if let Some(index) = self.focus.0.checked_sub(1).filter(|index| *index < actions.len()) {
            self.scroll = self.scroll.clamp((index + 1).saturating_sub(in_sight), index);
        }
        self.scroll = self.scroll.min(actions.len().saturating_sub(in_sight));
        self.places.clear();

        ui.panel(card);
        let mut rest = card.inset(pad, pad);
        let chooser = draw_heading(ui, rest.take_top(title_height), "Controls").split_right(ui.em(9.0)).1;
        let style = draw_focus(ui, chooser, self.focus.0 == 0).aligned(Align::Center);
        ui.label(&format!("◂  Player {}  ▸", self.player.number()), chooser, style);
        let (previous, next) = chooser.split_left(chooser.width / 3);
        self.places.extend([(previous, (0, KEYBOARD)), (next, (0, PAD))]);

        let cells = |row: Area| {
            let (name, both) = row.split_left(row.width * 23 / 100);
            let (keyboard, on_pad) = both.split_left(both.width * 55 / 100);
            (name.split_left(pad).1, [keyboard, on_pad])
        };
        for (text, cell) in ["Keyboard and mouse", "Pad"].into_iter().zip(cells(rest.take_top(small)).1) {
            ui.label(text, cell.inset(pad, 0), Style::SMALL);
        }
        self.draw_scroll_bar(
            ui,
            Area { x: rest.right(), width: pad, height: in_sight as i32 * row_height, ..rest },
            in_sight,
            actions.len(),
        );
        for (index, action) in actions.iter().enumerate().skip(self.scroll).take(in_sight) {
            let (name, places) = cells(rest.take_top(row_height));
            ui.label(&names::of_words(action), name, Style::BODY);
            for (column, place) in places.into_iter().enumerate() {
                let buttons =
                    input.buttons(action, self.player).into_iter().filter(|button| column_of(*button) == column);
                let text = buttons.map(names::of_button).collect::<Vec<_>>().join(", ");
                self.draw_cell(ui, place, (index + 1, column), &text, Align::Left);
            }
        }
        rest.take_top(pad / 2);
        let (_, [reset, back]) = cells(rest.take_top(row_height));
        self.draw_cell(ui, reset, (actions.len() + 1, KEYBOARD), "Reset to defaults", Align::Center);
        self.draw_cell(ui, back, (actions.len() + 1, PAD), "Back", Align::Center);

        let footer = rest.split_bottom(small).1.inset(pad, 0);
        match &self.remark {
            Some(remark) => ui.label(remark, footer, Style::SMALL.colored(theme::ACCENT)),
            None if self.listening => ui.hints(&[("Esc / Start", "cancel")], footer),
            None => ui.hints(&[("Enter / A", "change"), ("Del / X", "clear"), ("Esc / B", "back")], footer),
        }
    }

    fn draw_cell(&mut self, ui: &mut Ui, place: Area, cell: Cell, text: &str, align: Align) {
        self.places.push((place, cell));
        let place = place.inset(ui.em(0.15), ui.em(0.1));
        ui.fill(place, if align == Align::Center { theme::LINE } else { theme::WELL }, ui.em(0.35));
        let style = draw_focus(ui, place, self.focus == cell).aligned(align);
        let (text, style) = match text {
            _ if self.listening && self.focus == cell => {
                (if cell.1 == PAD { "Press a button…" } else { "Press a key…" }, Style::BOLD)
            }
            "" => ("None", style.colored(theme::FAINT)),
            _ => (text, style),
        };
        ui.label(text, place.inset(ui.em(0.65), 0), style);
    }

    fn draw_scroll_bar(&self, ui: &mut Ui, beside: Area, in_sight: usize, count: usize) {
        if in_sight < count {
            let track = beside.centred(ui.em(0.25), beside.height);
            let length = |rows: usize| track.height * rows as i32 / count as i32;
            ui.fill(track, theme::WELL, track.width / 2);
            ui.fill(
                Area { y: track.y + length(self.scroll), height: length(in_sight), ..track },
                theme::DIM,
                track.width / 2,
            );
        }
    }
}
