//! The pause menu that every game gets. It changes nothing itself: it returns the player's [`Choice`].

mod controls;

use controls::ControlsPage;

use super::ui::{Align, Area, Style, Ui, theme};
use crate::cart::settings::Settings;
use crate::machine::input::{Button, Input, Player};

const VOLUME_STEPS: f64 = 10.0;

/// What the player asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Resume,
    Restart,
    MusicVolume(f64),
    EffectsVolume(f64),
    Fullscreen,
    /// New buttons for one action.
    Rebind(String, Player, Vec<Button>),
    /// The game's own buttons for all of a player's actions.
    ResetControls(Player),
    /// Back to the launcher.
    Leave,
    Quit,
}

/// What the menu shows.
pub struct MenuContext<'a> {
    pub settings: &'a Settings,
    pub fullscreen: bool,
    pub input: &'a Input,
}

/// A move through a menu. These buttons are fixed, so that no rebinding can lock the player out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Move {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
}

impl Move {
    fn of(button: Button) -> Option<Move> {
        Some(match button {
            Button::KEY_UP | Button::PAD_UP | Button::PAD_LEFT_STICK_UP | Button::MOUSE_WHEEL_UP => Move::Up,
            Button::KEY_DOWN
            | Button::KEY_TAB
            | Button::PAD_DOWN
            | Button::PAD_LEFT_STICK_DOWN
            | Button::MOUSE_WHEEL_DOWN => Move::Down,
            Button::KEY_LEFT | Button::PAD_LEFT | Button::PAD_LEFT_STICK_LEFT => Move::Left,
            Button::KEY_RIGHT | Button::PAD_RIGHT | Button::PAD_LEFT_STICK_RIGHT => Move::Right,
            Button::KEY_ENTER | Button::KEY_NUMPAD_ENTER | Button::KEY_SPACE | Button::PAD_SOUTH => Move::Confirm,
            Button::KEY_ESCAPE | Button::KEY_BACKSPACE | Button::PAD_EAST | Button::PAD_START => Move::Back,
            _ => return None,
        })
    }

    /// The row that this move leads to from `row`, going round at the ends.
    fn row_from(self, row: usize, rows: usize) -> usize {
        match self {
            Move::Up => (row + rows - 1) % rows,
            Move::Down => (row + 1) % rows,
            _ => row,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Resume,
    Restart,
    Music,
    Effects,
    Fullscreen,
    Controls,
    Leave,
    Quit,
}

impl Item {
    fn label(self) -> &'static str {
        match self {
            Item::Resume => "Resume",
            Item::Restart => "Restart",
            Item::Music => "Music",
            Item::Effects => "Effects",
            Item::Fullscreen => "Fullscreen",
            Item::Controls => "Controls",
            Item::Leave => "Choose another game",
            Item::Quit => "Quit",
        }
    }

    fn volume(self, settings: &Settings) -> Option<f64> {
        match self {
            Item::Music => Some(settings.music_volume),
            Item::Effects => Some(settings.effects_volume),
            _ => None,
        }
    }

    fn set_volume(self, level: f64) -> Choice {
        let level = (level * VOLUME_STEPS).round().clamp(0.0, VOLUME_STEPS) / VOLUME_STEPS;
        if self == Item::Music { Choice::MusicVolume(level) } else { Choice::EffectsVolume(level) }
    }
}

/// The open menu.
pub struct Menu {
    items: Vec<Item>,
    focus: usize,
    /// Each item's row and the track of its slider, as last drawn.
    places: Vec<(Area, Area)>,
    dragging: bool,
    controls: Option<ControlsPage>,
}

impl Menu {
    /// A menu with Resume in focus. `can_leave` says that there is a launcher to go back to.
    pub fn new(can_leave: bool) -> Menu {
        use Item::*;
        let mut items = vec![Resume, Restart, Music, Effects, Fullscreen, Controls, Leave, Quit];
        items.retain(|item| can_leave || *item != Leave);
        Menu { items, focus: 0, places: Vec::new(), dragging: false, controls: None }
    }

    /// Whether the next button pressed will be bound to an action.
    pub fn is_listening(&self) -> bool {
        self.controls.as_ref().is_some_and(ControlsPage::is_listening)
    }

    /// Handles a press, with the pointer at `pointer`.
    pub fn press(&mut self, button: Button, pointer: (i32, i32), context: &MenuContext) -> Option<Choice> {
        if let Some(page) = &mut self.controls {
            let choice = page.press(button, pointer, context.input);
            self.controls.take_if(|page| page.is_closed());
            return choice;
        }
        let step = if button == Button::MOUSE_LEFT {
            self.focus = self.places.iter().position(|(row, _)| row.contains(pointer))?;
            let (row, track) = self.places[self.focus];
            self.dragging = track.width > 0 && track.inset(-row.height / 2, -row.height).contains(pointer);
            if self.dragging {
                return self.point(pointer);
            }
            Move::Confirm
        } else {
            Move::of(button)?
        };
        self.dragging = false;
        self.focus = step.row_from(self.focus, self.items.len());
        let item = self.items[self.focus];
        match (step, item, item.volume(context.settings)) {
            (Move::Left, _, Some(level)) => Some(item.set_volume(level - 1.0 / VOLUME_STEPS)),
            (Move::Right, _, Some(level)) => Some(item.set_volume(level + 1.0 / VOLUME_STEPS)),
            (Move::Back, ..) | (Move::Confirm, Item::Resume, _) => Some(Choice::Resume),
            (Move::Confirm | Move::Left | Move::Right, Item::Fullscreen, _) => Some(Choice::Fullscreen),
            (Move::Confirm, Item::Restart, _) => Some(Choice::Restart),
            (Move::Confirm, Item::Leave, _) => Some(Choice::Leave),
            (Move::Confirm, Item::Quit, _) => Some(Choice::Quit),
            (Move::Confirm | Move::Right, Item::Controls, _) => {
                self.controls = Some(ControlsPage::default());
                None
            }
            _ => None,
        }
    }

    /// Lets go of the slider that is being dragged.
    pub fn release(&mut self) {
        self.dragging = false;
    }

    /// Follows the pointer.
    pub fn point(&mut self, pointer: (i32, i32)) -> Option<Choice> {
        if let Some(page) = &mut self.controls {
            page.point(pointer);
        } else if self.dragging {
            return Some(self.items[self.focus].set_volume(self.places[self.focus].1.share_at(pointer.0)));
        } else if let Some(index) = self.places.iter().position(|(row, _)| row.contains(pointer)) {
            self.focus = index;
        }
        None
    }

    /// Draws the menu of the game called `title` in the middle of `area`, with `note` under it.
    pub fn draw(&mut self, ui: &mut Ui, area: Area, context: &MenuContext, title: &str, note: Option<&str>) {
        ui.fill(area, theme::VEIL, 0);
        if let Some(page) = &mut self.controls {
            return page.draw(ui, area, context.input);
        }
        let (area, footer) = area.split_bottom(if note.is_some() { ui.em(1.7) } else { 0 });
        if let Some(note) = note {
            ui.fill(footer, theme::GLASS, 0);
            ui.label(note, footer.inset(ui.em(0.5), 0), Style::SMALL.aligned(Align::Center));
        }
        let (pad, title_height, count) = (ui.em(0.8), ui.em(2.6), self.items.len() as i32);
        let row_height = ui.em(2.1).min((area.height - title_height - 3 * pad) / count).max(1);
        let card = area.centred(ui.em(22.0), title_height + row_height * count + 2 * pad);
        ui.panel(card);
        let mut rest = card.inset(pad, pad);
        let heading = draw_heading(ui, rest.take_top(title_height), "Paused");
        let style = if ui.width_of(title, Style::BODY) > heading.width { Style::SMALL } else { Style::BODY };
        ui.label(title, heading, style.colored(theme::DIM).aligned(Align::Right));

        self.places.clear();
        for (index, &item) in self.items.iter().enumerate() {
            let row = rest.take_top(row_height);
            let style = draw_focus(ui, row, index == self.focus);
            let inner = row.inset(pad, 0);
            ui.label(item.label(), inner, style);
            let track = item.volume(context.settings).map(|level| draw_slider(ui, inner, level));
            match item {
                Item::Fullscreen => draw_switch(ui, inner, context.fullscreen),
                Item::Controls => ui.label("▸", inner, Style::BODY.colored(theme::DIM).aligned(Align::Right)),
                _ => {}
            }
            self.places.push((row, track.unwrap_or_default()));
        }
    }
}

/// Draws a page's title over a rule, and returns the room beside it.
fn draw_heading(ui: &mut Ui, area: Area, title: &str) -> Area {
    let (words, gap) = area.split_bottom(ui.em(0.6));
    let words = words.inset(ui.em(0.8), 0);
    ui.label(title, words, Style::TITLE);
    ui.fill(gap.centred(gap.width, ui.hairline()), theme::LINE, 0);
    words.split_left(ui.width_of(title, Style::TITLE) + ui.em(1.0)).1
}

/// Marks `area` if it has the focus, and returns the style for its text.
fn draw_focus(ui: &mut Ui, area: Area, focused: bool) -> Style {
    if !focused {
        return Style::BODY;
    }
    ui.fill(area, theme::ACCENT_PANEL, ui.em(0.35));
    ui.outline(area, theme::ACCENT, ui.em(0.35));
    Style::BODY.colored(theme::ACCENT)
}

/// Returns the track.
fn draw_slider(ui: &mut Ui, row: Area, level: f64) -> Area {
    let (rest, figure) = row.split_right(ui.em(3.8));
    ui.label(&format!("{:.0}%", level * 100.0), figure, Style::SMALL.aligned(Align::Right));
    let track = rest.split_right(ui.em(8.5)).1.centred(i32::MAX, ui.em(0.3));
    let filled = track.split_left((level * f64::from(track.width)).round() as i32).0;
    ui.fill(track, theme::LINE, track.height / 2);
    ui.fill(filled, theme::ACCENT, track.height / 2);
    let reach = ui.em(0.3);
    let knob = Area { x: filled.right() - track.height / 2, width: track.height, ..track }.inset(-reach, -reach);
    ui.fill(knob, theme::TEXT, knob.height / 2);
    track
}

fn draw_switch(ui: &mut Ui, row: Area, on: bool) {
    let (rest, word) = row.split_right(ui.em(3.8));
    ui.label(if on { "On" } else { "Off" }, word, Style::SMALL.aligned(Align::Right));
    let track = rest.split_right(ui.em(2.2)).1.centred(i32::MAX, ui.em(1.15));
    ui.fill(track, if on { theme::ACCENT } else { theme::LINE }, track.height / 2);
    let end = if on { track.split_right(track.height).1 } else { track.split_left(track.height).0 };
    ui.fill(end.inset(ui.em(0.12), ui.em(0.12)), theme::TEXT, track.height / 2);
}
