//! What the window's keys, the menu, the timeline and a saved file do to the game.

use super::feed::rebinding_changes;
use super::game::{Game, Reloaded, Restarter};
use super::menu::Choice;
use super::screens::notices::Tone;
use super::timeline::{News, Thumbnails};
use super::ui::theme;
use super::{Effect, Mode, Shell};
use crate::cart::settings::Rebinding;
use crate::cart::{Cart, Edit};
use crate::machine::audio::Command;
use crate::machine::input::{Input, Player};
use crate::session::Session;

impl Shell {
    /// Takes edits that a watcher has found. None at all means that those which failed have been undone.
    pub fn reload(&mut self, edits: &[Edit]) {
        (self.notices.banner, self.game_is_stale) = (None, true);
        if edits.is_empty() {
            return;
        }
        let had_started = self.game.session().has_started();
        let reloaded = self.game.reload(edits, self.options.rerun_limit);
        if !had_started {
            self.game.follow_save_id(&self.options.setup);
        }
        match reloaded {
            Ok(Reloaded { report, retry }) => {
                // The error is news again if it comes back.
                self.told.fault = None;
                self.notices.clear_toasts();
                self.announce(Tone::Done, report.to_string());
                if report.restarted {
                    self.note_new_run();
                } else if retry.is_some() {
                    self.note_rewind();
                    self.retry = retry;
                }
                self.refresh_timeline();
            }
            Err(fault) if had_started => {
                self.effects.push(Effect::Warn(format!("not reloaded: {}", fault.message)));
                self.console.write(&fault.message, theme::BAD);
                self.notices.banner = Some(fault.message);
            }
            // The new reason is the session's fault now, and goes on the error screen.
            Err(_) => self.told.fault = None,
        }
        self.settle();
    }

    pub(super) fn set_mode(&mut self, mode: Mode) {
        let was_timeline = matches!(std::mem::replace(&mut self.mode, mode), Mode::Timeline(_));
        // A loop or an audition takes the mixer away from where the game is.
        if self.audition_ticks.take().is_some() || was_timeline {
            self.replace_sound(self.game.session().audio().resume_commands());
        }
        self.save_settings();
        self.frame_is_stale = true;
    }

    fn replace_sound(&mut self, commands: Vec<Command>) {
        self.options.captures.silence();
        self.effects.push(Effect::Silence);
        self.send_audio(commands);
    }

    /// Follows a game that has jumped to an earlier moment, where sounds are part-way through.
    fn note_rewind(&mut self) {
        let effects = self.game.take_effects();
        self.print(effects.output);
        self.replace_sound(self.game.session().audio().resume_commands());
        self.thumbnails.keep_until(self.game.session().tick());
        self.note_other_session();
    }

    /// Follows a game that has started afresh.
    fn note_new_run(&mut self) {
        self.replace_sound(Vec::new());
        (self.thumbnails, self.notices.banner) = (Thumbnails::default(), None);
        self.note_other_session();
    }

    fn note_other_session(&mut self) {
        self.feed.forget_given();
        self.request = None;
        (self.retry, self.told.takes_input, self.told.fault, self.game_is_stale) = (None, false, None, true);
        self.follow_pointer();
    }

    pub(super) fn restart(&mut self, by: Restarter) {
        if !matches!(self.mode, Mode::Console) {
            self.set_mode(Mode::Playing);
        }
        let banner = self.notices.banner.take().filter(|_| by == Restarter::Game);
        self.game.restart(&self.options.setup, by);
        self.note_new_run();
        self.notices.banner = banner;
    }

    /// Starts a game that was chosen in the launcher. If it does not load, the launcher goes on.
    pub(super) fn launch(&mut self, name: &str) {
        let game = Cart::open(name, &[]).map(|cart| Game::start(cart, &self.options.setup, None));
        match game.as_ref().map(|game| game.session().fault()) {
            Ok(None) => {}
            Ok(Some(fault)) => {
                self.effects.push(Effect::Warn(fault.to_string()));
                return self.notices.toast(Tone::Failed, format!("{name} did not start: {}", fault.message));
            }
            Err(problem) => return self.announce(Tone::Failed, problem.clone()),
        }
        game.into_iter().for_each(|game| self.switch_to(game, true));
        self.effects.extend(self.copy_note().map(Effect::Warn));
    }

    /// Goes back to the launcher.
    pub(super) fn leave(&mut self) {
        if let Err(problem) = self.write_record() {
            self.announce(Tone::Failed, problem);
        }
        self.switch_to(Game::launcher(&self.options.setup), false);
    }

    fn switch_to(&mut self, game: Game, was_launched: bool) {
        self.set_mode(Mode::Playing);
        self.game.flush();
        self.drain_game();
        (self.game, self.was_launched) = (game, was_launched);
        self.note_new_run();
    }

    /// How to get a built-in game's source, which is the first thing that a curious player wants.
    pub(super) fn copy_note(&self) -> Option<String> {
        let session = self.game.session();
        let is_useful = self.options.developer_keys && session.cart().is_built_in() && !self.is_launcher();
        is_useful.then(|| format!("Built in. For a copy to edit: hotcart new NAME --from {}", session.cart().name()))
    }

    pub(super) fn is_launcher(&self) -> bool {
        self.game.session().config().launcher.is_some()
    }

    pub(super) fn run_code(&mut self, code: &str) {
        let (lines, color) = self.console.run(code, self.game.session_mut());
        // What the code printed belongs before its results.
        self.settle();
        lines.iter().for_each(|line| self.console.write(line, color));
        self.game_is_stale = true;
    }

    pub(super) fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Resume => self.set_mode(Mode::Playing),
            Choice::Restart => self.restart(Restarter::Player),
            Choice::Leave => self.leave(),
            Choice::Quit => self.is_over = true,
            Choice::Fullscreen => self.toggle_fullscreen(),
            Choice::MusicVolume(level) => self.set_volumes(level, self.settings.effects_volume),
            Choice::EffectsVolume(level) => self.set_volumes(self.settings.music_volume, level),
            Choice::ResetControls(player) => self.change_rebindings(player, None, None),
            Choice::Rebind(action, player, buttons) => {
                let controls = buttons.iter().map(ToString::to_string).collect();
                let rebinding = Rebinding { player: Some(player.number()), action: action.clone(), controls };
                self.change_rebindings(player, Some(&action), Some(rebinding));
            }
        }
    }

    /// Replaces the player's rebinding of `action`, or with none, of every action.
    fn change_rebindings(&mut self, player: Player, action: Option<&str>, new: Option<Rebinding>) {
        let kept = self.settings.bindings.entry(self.game.session().manifest().id.clone()).or_default();
        kept.retain(|old| {
            old.player.is_some_and(|number| number != player.number()) || action.is_some_and(|name| name != old.action)
        });
        kept.extend(new);
        self.settings.bindings.retain(|_, rebindings| !rebindings.is_empty());
    }

    pub(super) fn rebindings(&self) -> Vec<Rebinding> {
        self.settings.bindings.get(&self.game.session().manifest().id).cloned().unwrap_or_default()
    }

    /// The game's input with the player's choices, which a paused game has not yet been told of.
    pub(super) fn rebound_input(&self) -> Input {
        let mut input = self.game.session().input().clone();
        input.latch(&rebinding_changes(&input, &self.rebindings()));
        input
    }

    pub(super) fn toggle_fullscreen(&mut self) {
        self.fullscreen = !self.fullscreen;
        self.settings.fullscreen = self.fullscreen;
        self.effects.push(Effect::Fullscreen(self.fullscreen));
        self.save_settings();
    }

    pub(super) fn follow_timeline(&mut self, news: News) {
        match news {
            News::Close => self.set_mode(Mode::Playing),
            News::PlayOn(past) => self.play_on(*past),
            News::StepGame if self.game.session().fault().is_some() => {}
            News::StepGame => {
                let events = self.retry.take().unwrap_or_default();
                self.step_game(events);
                self.refresh_timeline();
            }
            News::LapBegan(commands) => self.replace_sound(commands),
            News::LapPlayed(effects) => {
                self.send_audio(effects.audio);
                self.print(effects.output);
            }
            News::Note(note) => self.notices.toast(Tone::Note, note.into()),
            News::Failed(stop) => {
                let report = stop.to_string();
                self.notices.toast(Tone::Failed, report.lines().next().unwrap_or_default().into());
                self.effects.push(Effect::Warn(report));
            }
        }
    }

    fn refresh_timeline(&mut self) {
        if matches!(self.mode, Mode::Timeline(_)) {
            self.draw_game();
        }
        if let Mode::Timeline(timeline) = &mut self.mode {
            timeline.refresh(&self.game);
        }
    }

    /// Going back in the game does not undo edits: the earlier moment takes the files as they are now.
    fn play_on(&mut self, mut past: Session) {
        let present = self.game.session().cart();
        let differing =
            past.cart().read_paths().into_iter().filter(|path| past.cart().pinned(path) != present.pinned(path));
        let edits: Vec<Edit> = differing.map(|path| Edit { bytes: present.pinned(&path), path }).collect();
        let outcome = if edits.is_empty() { Ok(()) } else { past.reload(&edits).map(drop) };
        self.notices.banner = outcome.err().map(|fault| fault.message).or(self.notices.banner.take());
        self.game.go_back_to(past);
        self.mode = Mode::Playing;
        self.note_rewind();
    }
}
