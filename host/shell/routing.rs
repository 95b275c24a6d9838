//! Decides whom each event is for: the window's own keys, the screen that is open, or the game.

use super::feed::Modifier;
use super::menu::Menu;
use super::screens::help::Shortcut;
use super::screens::notices::Tone;
use super::{Effect, Event, Mode, Shell};
use crate::machine::input::{Button, Device, Player};

impl Shell {
    /// Takes something that the player did.
    pub fn handle(&mut self, mut event: Event) {
        match &mut event {
            Event::Down(button, _) | Event::Up(button, _) if button.device() != Device::Pad => {}
            Event::Down(_, pad) | Event::Up(_, pad) | Event::Axis(.., pad) | Event::Pad(_, pad) => {
                *pad = self.feed.player_of(*pad);
            }
            _ => {}
        }
        // A pointer can move a thousand times a second, and a running game's next tick brings a new frame anyway.
        if !self.is_running() || !matches!(event, Event::Pointer(..) | Event::Axis(..)) {
            self.display.note_change();
        }
        match event {
            Event::Down(button, player) => self.press(button, player),
            Event::Repeat(button) => {
                let is_for_moving = [
                    Button::KEY_UP,
                    Button::KEY_DOWN,
                    Button::KEY_LEFT,
                    Button::KEY_RIGHT,
                    Button::KEY_PAGE_UP,
                    Button::KEY_PAGE_DOWN,
                ];
                if is_for_moving.contains(&button) || self.messages.console.is_open {
                    self.press_on_screen(button);
                }
            }
            Event::Up(button, player) => {
                self.feed.release(button, player);
                if button == Button::MOUSE_LEFT {
                    self.end_drag();
                }
            }
            Event::Text(text) => self.type_text(text),
            Event::Paste(text) if self.messages.console.is_open => self.messages.console.paste(&text),
            Event::Paste(_) => {}
            Event::Pointer(x, y) => self.point(x, y),
            Event::Axis(axis, value, player) => {
                if let Some(button) = self.feed.push(axis, value, player) {
                    self.press_on_screen(button);
                }
            }
            Event::Pad(present, player) => self.feed.plug(present, player),
            Event::FocusLost => {
                // Pads report whichever window has the focus, so one hand can play while the other edits.
                self.feed.release_all(|device, _| device != Device::Pad);
                self.end_drag();
                if self.pauses_unattended() {
                    self.pause();
                }
            }
        }
        self.sync_with_game();
    }

    /// Whether the game is in a player's hands. An author watches it from an editor, and a script waits for it to end.
    fn pauses_unattended(&self) -> bool {
        let is_for_playing = !self.policy.developer_keys || self.ending.returns_to_launcher;
        is_for_playing && !self.ending.has_set_length() && !self.run.is_launcher() && self.run.playback().is_none()
    }

    /// Opens the pause menu over a game that is running.
    pub(super) fn pause(&mut self) {
        if self.is_running() {
            self.set_mode(Mode::Menu(Menu::new(self.ending.returns_to_launcher)));
        }
    }

    fn press(&mut self, button: Button, player: Player) {
        if self.catch_up.is_some() {
            self.feed.press(button, player, false);
            return self.press_while_catching_up(button);
        }
        let shortcut = Shortcut::of(button, self.policy.developer_keys).filter(|&shortcut| match &self.mode {
            _ if self.messages.console.is_open => true,
            Mode::Menu(menu) => shortcut != Shortcut::Pause && !menu.is_listening(),
            Mode::Timeline(_) => shortcut != Shortcut::Pause,
            Mode::Playing if button == Button::KEY_ESCAPE => {
                !(self.is_running() && self.run.playback().is_none() && self.run.session().input().captures_escape)
            }
            _ => true,
        });
        let is_for_game = self.is_running() && !self.is_for_console(button);
        self.feed.press(button, player, is_for_game && shortcut.is_none());
        match shortcut {
            Some(shortcut) => self.run_shortcut(shortcut),
            None if !is_for_game => self.press_on_screen(button),
            None => {}
        }
    }

    fn is_for_console(&self, button: Button) -> bool {
        let is_wheel = matches!(button, Button::MOUSE_WHEEL_UP | Button::MOUSE_WHEEL_DOWN);
        self.messages.console.is_open && (button.device() == Device::Keyboard || is_wheel)
    }

    fn run_shortcut(&mut self, shortcut: Shortcut) {
        if self.cancel_search() && shortcut == Shortcut::Pause {
            return;
        }
        let had_console = self.messages.console.is_open;
        if matches!(shortcut, Shortcut::Pause | Shortcut::Help | Shortcut::Console | Shortcut::Timeline) {
            self.messages.console.is_open = false;
        }
        match (shortcut, &self.mode) {
            (Shortcut::Pause | Shortcut::Console, _) | (Shortcut::Timeline, Mode::Timeline(_)) if had_console => {}
            (Shortcut::Pause, Mode::Playing) => self.set_mode(Mode::Menu(Menu::new(self.ending.returns_to_launcher))),
            (Shortcut::Pause, _) | (Shortcut::Help, Mode::Help) | (Shortcut::Timeline, Mode::Timeline(_)) => {
                self.set_mode(Mode::Playing)
            }
            (Shortcut::Help, _) => self.set_mode(Mode::Help),
            (Shortcut::Console, _) => {
                self.feed.release_all(|device, _| device == Device::Keyboard);
                self.messages.console.is_open = true;
            }
            (Shortcut::Timeline, _) => self.open_timeline(),
            (Shortcut::FrameTimes, _) if self.feed.holds(Modifier::SHIFT) => {
                self.display.meter.get_or_insert_default();
                self.debugger.profiler.show(!self.debugger.profiler.is_shown);
            }
            (Shortcut::FrameTimes, _) => {
                self.display.toggle_meter();
                self.debugger.profiler.show(false);
            }
            (Shortcut::Restart, _) if self.feed.holds(Modifier::SHIFT) => self.catch_up_or_go_back(),
            (Shortcut::Restart, _) => self.restart(),
            (Shortcut::SaveReplay, _) if self.run.is_launcher() => {
                self.messages.notices.toast(Tone::Note, "Start a game first: the launcher has no replay".into());
            }
            (Shortcut::SaveReplay, _) => self.files.save_replay(self.run.session()),
            (Shortcut::Screenshot, Mode::Timeline(timeline)) => {
                self.files.save_screenshot(self.run.session(), timeline.picture().clone());
            }
            (Shortcut::Screenshot, _) => {
                self.draw_game();
                self.files.save_screenshot(self.run.session(), self.run.session().screen().clone());
            }
            (Shortcut::Gif, _) => {
                self.messages.notices.toast(Tone::Note, "Making a GIF of the last 10 s…".into());
                self.files.save_gif(self.run.session_mut());
            }
            (Shortcut::Fullscreen, _) => self.toggle_fullscreen(),
        }
        self.display.note_change();
    }

    fn press_in_console(&mut self, button: Button, ctrl: bool) {
        let (console, shift) = (&mut self.messages.console, self.feed.holds(Modifier::SHIFT));
        match button {
            Button::KEY_V if ctrl => self.outbox.push(Effect::Paste),
            Button::KEY_INSERT if shift => self.outbox.push(Effect::Paste),
            Button::KEY_C if ctrl => {
                let text = console.line_or_answer();
                self.copy(text);
            }
            _ => {
                if let Some(line) =
                    console.press_button(button, self.feed.holds(Modifier::CTRL), self.run.session_mut())
                {
                    self.run_line(&line);
                }
            }
        }
    }

    fn press_on_screen(&mut self, button: Button) {
        if self.catch_up.is_some() {
            return;
        }
        let ctrl = self.holds_command_key();
        if self.is_for_console(button) {
            return self.press_in_console(button, ctrl);
        }
        let pointer = self.display.overlay_pointer();
        match &mut self.mode {
            Mode::Menu(menu) => {
                let session = self.run.session();
                if let Some(choice) = self.preferences.with_menu_context(session, |it| menu.press(button, pointer, it))
                {
                    self.choose(choice);
                }
            }
            Mode::Timeline(_) if button == Button::KEY_S => self.go_to_slow_frame(),
            Mode::Timeline(timeline) => {
                if let Some(event) = timeline.press(button, self.feed.holds(Modifier::SHIFT), pointer, &self.run) {
                    self.follow_timeline(event);
                }
            }
            Mode::Playing => self.press_at_error(button, ctrl),
            Mode::Help
                if matches!(
                    button,
                    Button::KEY_ENTER | Button::KEY_SPACE | Button::MOUSE_LEFT | Button::PAD_SOUTH | Button::PAD_EAST
                ) =>
            {
                self.set_mode(Mode::Playing);
            }
            _ => {}
        }
    }

    /// Ctrl with Alt is how some systems report AltGr, which types.
    fn holds_command_key(&self) -> bool {
        self.feed.holds(Modifier::META) || self.feed.holds(Modifier::CTRL) && !self.feed.holds(Modifier::ALT)
    }

    fn type_text(&mut self, text: String) {
        match self.mode {
            _ if self.holds_command_key() => {}
            _ if self.messages.console.is_open => self.messages.console.type_text(&text),
            // The Space that chose Resume is still down, but the game was not given it.
            Mode::Playing if text != " " || !self.feed.withholds(Button::KEY_SPACE) => self.feed.type_text(text),
            _ => {}
        }
    }

    fn point(&mut self, x: f64, y: f64) {
        self.display.point(x, y);
        self.follow_pointer();
        let pointer = self.display.overlay_pointer();
        match &mut self.mode {
            Mode::Menu(menu) => {
                if let Some(choice) = menu.point(pointer) {
                    self.choose(choice);
                }
            }
            Mode::Timeline(timeline) => timeline.point(pointer),
            _ => {}
        }
    }

    fn end_drag(&mut self) {
        match &mut self.mode {
            Mode::Menu(menu) => menu.release(),
            Mode::Timeline(timeline) => timeline.release(),
            _ => {}
        }
    }
}
