//! The window's own keys, and the F1 card that lists them.

use crate::machine::input::Button;
use crate::shell::ui::{Align, Area, Style, Ui, theme};

/// What one of the window's own keys does. Games never see these keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Pause,
    Help,
    Console,
    FrameTimes,
    Restart,
    Timeline,
    SaveReplay,
    Screenshot,
    Gif,
    Fullscreen,
}

const SHORTCUTS: [(Button, &str, Shortcut, &str); 11] = [
    (Button::KEY_ESCAPE, "Esc", Shortcut::Pause, "Pause menu"),
    (Button::KEY_F1, "F1", Shortcut::Help, "These keys"),
    (Button::KEY_F2, "F2", Shortcut::Console, "Console"),
    (Button::KEY_F3, "F3", Shortcut::FrameTimes, "Frame times"),
    (Button::KEY_F5, "F5", Shortcut::Restart, "Restart"),
    (Button::KEY_F5, "Shift F5", Shortcut::Restart, "Catch up with edits"),
    (Button::KEY_F6, "F6", Shortcut::Timeline, "Timeline"),
    (Button::KEY_F7, "F7", Shortcut::SaveReplay, "Save the replay"),
    (Button::KEY_F8, "F8", Shortcut::Screenshot, "Screenshot"),
    (Button::KEY_F9, "F9", Shortcut::Gif, "GIF of the last 10 s"),
    (Button::KEY_F11, "F11", Shortcut::Fullscreen, "Fullscreen"),
];

impl Shortcut {
    /// The shortcut on `button`, if any.
    pub fn of(button: Button, developer_keys: bool) -> Option<Shortcut> {
        let button = if button == Button::PAD_START { Button::KEY_ESCAPE } else { button };
        let shortcut = SHORTCUTS.iter().find(|(key, ..)| *key == button)?.2;
        (developer_keys || !shortcut.is_for_developers()).then_some(shortcut)
    }

    fn is_for_developers(self) -> bool {
        use Shortcut::*;
        matches!(self, Console | FrameTimes | Restart | Timeline | SaveReplay)
    }
}

/// Draws the card in the middle of `area`, with `note` under the keys.
pub fn draw(ui: &mut Ui, area: Area, developer_keys: bool, note: Option<&str>) {
    let listed: Vec<_> = SHORTCUTS.iter().filter(|entry| developer_keys || !entry.2.is_for_developers()).collect();
    let rows = listed.len().div_ceil(2);
    let (row_height, title_height, pad) = (ui.em(2.0), ui.em(2.6), ui.em(1.2));
    let note_height = if note.is_some() { ui.em(2.2) } else { 0 };
    let card = area.centred(ui.em(35.0), title_height + row_height * rows as i32 + note_height + 2 * pad);
    ui.fill(area, theme::VEIL, 0);
    ui.panel(card);

    let mut rest = card.inset(pad, pad);
    ui.label("Keys", rest.take_top(title_height).split_top(ui.em(1.8)).0, Style::TITLE);
    let (body, footer) = rest.split_bottom(note_height);
    let columns = body.split_left(body.width / 2);
    for (mut column, entries) in [columns.0, columns.1].into_iter().zip(listed.chunks(rows)) {
        for (_, cap, _, meaning) in entries {
            let (key, text) = column.take_top(row_height).split_left(ui.em(5.2));
            ui.key_cap(cap, key.split_left(ui.em(4.5)).0.inset(0, ui.em(0.22)));
            ui.label(meaning, text, Style::BODY);
        }
    }
    if let Some(note) = note {
        ui.label(note, footer.split_bottom(ui.em(1.4)).1, Style::SMALL.aligned(Align::Center));
    }
}
