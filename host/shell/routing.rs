//! Decides whom each event is for: the window's own keys, the screen that is open, or the game.

use super::menu::{Facts, Menu};
use super::screens::help::Shortcut;
use super::screens::meter::Meter;
use super::screens::notices::Tone;
use super::timeline::Timeline;
use super::{Event, Mode, Shell};
use crate::machine::input::{Button, Device, Player};

impl Shell {
    /// Takes something that the player did.
    pub fn handle(&mut self, event: Event) {
        // A pointer can move a thousand times a second, and a running game's next tick brings a new frame anyway.
        self.frame_is_stale |= !self.is_running() || !matches!(event, Event::Pointer(..) | Event::Axis(..));
        match event {
            Event::Down(button, player) => self.press(button, player),
            Event::Repeat(button) => {
                let is_for_moving = ["key:up", "key:down", "key:left", "key:right", "key:page_up", "key:page_down"];
                if is_for_moving.contains(&button.name()) || matches!(self.mode, Mode::Console) {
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
            Event::Pointer(x, y) => self.point(x, y),
            Event::Axis(axis, value, player) => {
                let pushed = self.feed.push(axis, value, player);
                pushed.into_iter().for_each(|button| self.press_on_screen(button));
            }
            Event::Pad(present, player) => self.feed.plug(present, player),
            Event::FocusLost => {
                // Pads report whichever window has the focus, so one hand can play while the other edits.
                self.feed.release_all(|device, _| device != Device::Pad);
                self.end_drag();
            }
        }
        self.settle();
    }

    fn press(&mut self, button: Button, player: Player) {
        let shortcut = Shortcut::of(button, self.options.developer_keys).filter(|&shortcut| match &self.mode {
            Mode::Menu(menu) => shortcut != Shortcut::Pause && !menu.is_listening(),
            Mode::Timeline(_) => shortcut != Shortcut::Pause,
            _ => true,
        });
        let is_for_console = button.device() == Device::Keyboard || button.name().starts_with("mouse:wheel");
        let is_for_game = self.is_running() && !(matches!(self.mode, Mode::Console) && is_for_console);
        self.feed.press(button, player, is_for_game && shortcut.is_none());
        match shortcut {
            Some(shortcut) => self.run_shortcut(shortcut),
            None if !is_for_game => self.press_on_screen(button),
            None => {}
        }
    }

    fn run_shortcut(&mut self, shortcut: Shortcut) {
        match (shortcut, &self.mode) {
            (Shortcut::Pause, Mode::Playing) => self.set_mode(Mode::Menu(Menu::new(self.was_launched))),
            (Shortcut::Pause, _)
            | (Shortcut::Help, Mode::Help)
            | (Shortcut::Console, Mode::Console)
            | (Shortcut::Timeline, Mode::Timeline(_)) => self.set_mode(Mode::Playing),
            (Shortcut::Help, _) => self.set_mode(Mode::Help),
            (Shortcut::Console, _) => {
                self.feed.release_all(|device, _| device == Device::Keyboard);
                self.set_mode(Mode::Console);
            }
            (Shortcut::Timeline, _) if !self.game.session().has_started() => {
                self.notices.toast(Tone::Note, "There is no timeline until the game has started".into());
            }
            (Shortcut::Timeline, _) => {
                self.draw_game();
                self.set_mode(Mode::Timeline(Box::new(Timeline::open(&self.game))));
            }
            (Shortcut::FrameTimes, _) => self.meter = self.meter.is_none().then(Meter::default),
            (Shortcut::Restart, _) => self.restart(super::game::Restarter::Player),
            (Shortcut::SaveReplay, _) => self.save_replay(),
            (Shortcut::Screenshot, _) => self.save_screenshot(),
            (Shortcut::Gif, _) => self.save_gif(),
            (Shortcut::Fullscreen, _) => self.toggle_fullscreen(),
        }
        self.frame_is_stale = true;
    }

    fn press_on_screen(&mut self, button: Button) {
        let pointer = self.pointer.map_or((-1, -1), |pointer| self.ui.point(pointer));
        let input = matches!(self.mode, Mode::Menu(_)).then(|| self.rebound_input());
        match (&mut self.mode, input) {
            (Mode::Menu(menu), Some(input)) => {
                let facts = Facts { settings: &self.settings, fullscreen: self.fullscreen, input: &input };
                menu.press(button, pointer, &facts).into_iter().for_each(|choice| self.choose(choice));
            }
            (Mode::Timeline(timeline), _) => {
                let news = timeline.press(button, self.feed.has_modifier("shift"), pointer, &self.game);
                news.into_iter().for_each(|news| self.follow_timeline(news));
            }
            (Mode::Console, _) => {
                let code = self.console.press(button.name(), self.feed.has_modifier("ctrl"), self.game.session_mut());
                code.into_iter().for_each(|code| self.run_code(&code));
            }
            (Mode::Help, _)
                if matches!(button.name(), "key:enter" | "key:space" | "mouse:left" | "pad:south" | "pad:east") =>
            {
                self.set_mode(Mode::Playing);
            }
            _ => {}
        }
    }

    fn type_text(&mut self, text: String) {
        // Ctrl with Alt is how some systems report AltGr, which does type.
        let is_command =
            self.feed.has_modifier("meta") || self.feed.has_modifier("ctrl") && !self.feed.has_modifier("alt");
        match self.mode {
            _ if is_command => {}
            Mode::Console => self.console.type_text(&text),
            // The Space that chose Resume is still down, but the game was not given it.
            Mode::Playing if text != " " || !self.feed.withholds("key:space") => self.feed.type_text(text),
            _ => {}
        }
    }

    fn point(&mut self, x: f64, y: f64) {
        self.pointer = Some((x, y));
        self.feed.point(self.game_viewport().pixel_at(x, y));
        let pointer = self.ui.point((x, y));
        match &mut self.mode {
            Mode::Menu(menu) => menu.point(pointer).into_iter().for_each(|choice| self.choose(choice)),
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
