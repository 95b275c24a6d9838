//! What the window's keys, the menu, the timeline and a saved file do to the game.

use super::menu::Choice;
use super::screens::notices::Tone;
use super::timeline::{Thumbnails, Timeline, TimelineEvent};
use super::ui::theme;
use super::{Mode, Shell};
use crate::cart::settings::Rebinding;
use crate::cart::{Cart, Edit};
use crate::session::{Reloaded, Report, Restarter, Run, Session};

impl Shell {
    /// Takes edits that a watcher has found. None at all means that those which failed have been undone.
    pub fn reload(&mut self, edits: &[Edit]) {
        self.messages.notices.banner = None;
        self.display.note_game_change();
        if edits.is_empty() {
            return;
        }
        self.cancel_search();
        let had_started = self.run.session().has_started();
        let was_catching_up = self.catch_up.take().is_some();
        match self.run.reload(edits, self.policy.rerun_limit) {
            Ok(Reloaded { report, retry }) => {
                self.messages.forget_fault();
                self.messages.notices.clear_toasts();
                if report.restarted {
                    self.note_new_run();
                } else if let Some(events) = retry {
                    self.retry_with(events);
                }
                self.announce_reload(&report);
            }
            Err(fault) if had_started => self.messages.refuse_save(fault, &mut self.outbox),
            // The new reason is the session's fault now, and goes on the error screen.
            Err(_) => self.messages.forget_fault(),
        }
        self.refresh_timeline();
        if was_catching_up {
            self.begin_catch_up();
        }
        self.sync_with_game();
    }

    /// What waits has a toast of its own, so that a long list of changes cannot push it out of sight.
    fn announce_reload(&mut self, report: &Report) {
        self.outbox.warn(report);
        let notices = &mut self.messages.notices;
        if report.can_catch_up {
            notices
                .toast(Tone::Done, Report { waiting: Vec::new(), can_catch_up: false, ..report.clone() }.to_string());
            notices.toast(Tone::Note, format!("{}: {}", Report::OFFER, report.waiting.join("; ")));
        } else {
            notices.toast(if report.waiting.is_empty() { Tone::Done } else { Tone::Note }, report.to_string());
        }
    }

    /// A GIF can be made only from its own session, so it is completed before that goes. `ended` is one that has gone.
    pub(super) fn complete_gif(&mut self, ended: Option<&mut Session>) {
        if self.files.work_on_gif(ended.unwrap_or(self.run.session_mut()), true) {
            self.display.note_game_change();
        }
    }

    pub(super) fn announce(&mut self, tone: Tone, line: String) {
        self.messages.announce(tone, line, &mut self.outbox);
        self.display.note_change();
    }

    pub(super) fn set_mode(&mut self, mode: Mode) {
        self.cancel_search();
        self.debugger.forget_past();
        let was_timeline = matches!(std::mem::replace(&mut self.mode, mode), Mode::Timeline(_));
        if was_timeline {
            self.run.return_to_present();
            self.display.note_game_change();
        }
        // A loop or an audition takes the mixer away from where the game is.
        if self.outbox.end_audition() || was_timeline {
            self.outbox.replace_sound(self.run.session().audio().resume_commands());
        }
        self.save_settings();
        self.display.note_change();
    }

    pub(super) fn save_settings(&mut self) {
        if let Err(problem) = self.preferences.save() {
            self.announce(Tone::Failed, problem);
        }
    }

    /// Reports the files that have been written, or with `wait`, all that have been begun.
    pub(super) fn report_files(&mut self, wait: bool) {
        for written in self.files.take_written(wait) {
            match written {
                Ok(path) => self.announce(Tone::Done, format!("saved {}", path.display())),
                Err(problem) => self.announce(Tone::Failed, problem),
            }
        }
    }

    /// Follows a game that an error has just stopped.
    pub(super) fn note_fault(&mut self) {
        self.display.note_change();
        self.ending.note_fault();
        let is_worth_keeping = !self.run.is_launcher() && self.run.playback().is_none();
        if let Some(line) = is_worth_keeping.then(|| self.files.keep_failed_run(self.run.session())).flatten() {
            self.messages.console.write(&line, theme::DIM);
            self.outbox.warn(line);
        }
    }

    /// Follows a game that has jumped to an earlier moment, where sounds are part-way through.
    pub(super) fn note_rewind(&mut self) {
        self.messages.print(self.run.take_effects().output, &mut self.outbox);
        self.run.ignore_request();
        self.outbox.replace_sound(self.run.session().audio().resume_commands());
        self.display.thumbnails.keep_until(self.run.session().tick());
        self.note_other_session();
    }

    /// Follows a game that has started afresh.
    fn note_new_run(&mut self) {
        self.outbox.replace_sound(Vec::new());
        self.display.thumbnails = Thumbnails::default();
        self.note_other_session();
    }

    fn note_other_session(&mut self) {
        self.cancel_search();
        self.debugger.forget_past();
        self.feed.forget_game();
        self.messages.forget_fault();
        self.display.note_game_change();
        self.follow_pointer();
    }

    pub(super) fn note_restart(&mut self) {
        self.set_mode(Mode::Playing);
        self.note_new_run();
    }

    pub(super) fn restart(&mut self) {
        self.complete_gif(None);
        self.run.start_again(Restarter::Player);
        self.messages.notices.clear_toasts();
        self.messages.notices.banner = None;
        self.note_restart();
    }

    /// Starts a game that was chosen in the launcher. If it does not load, the launcher goes on.
    pub(super) fn launch(&mut self, name: &str) {
        let run = match Cart::open(name, &[]) {
            Ok(cart) => Run::new(cart, self.run.options.clone()),
            Err(problem) => return self.announce(Tone::Failed, problem),
        };
        if let Some(fault) = run.session().fault() {
            self.outbox.warn(fault);
            return self.messages.notices.toast(Tone::Failed, format!("{name} did not start: {}", fault.message));
        }
        self.switch_to(run, true);
        self.mention_copying();
    }

    /// Goes back to the launcher.
    pub(super) fn leave(&mut self) {
        if let Err(problem) = self.files.write_record(&self.run) {
            self.announce(Tone::Failed, problem);
        }
        self.switch_to(Run::new(Cart::launcher(), self.run.options.clone()), false);
    }

    fn switch_to(&mut self, run: Run, returns_to_launcher: bool) {
        self.set_mode(Mode::Playing);
        self.complete_gif(None);
        self.run.flush();
        self.pass_on_effects();
        (self.run, self.ending.returns_to_launcher, self.messages.notices.banner) = (run, returns_to_launcher, None);
        self.note_new_run();
    }

    /// How to get a built-in game's source, which is the first thing that a curious player wants.
    pub(super) fn copy_note(&self) -> Option<String> {
        let cart = self.run.session().cart();
        let is_useful = self.policy.developer_keys && cart.is_built_in() && !self.run.is_launcher();
        is_useful.then(|| format!("Built in. For a copy to edit: hotcart new NAME --from {}", cart.name()))
    }

    pub(super) fn mention_copying(&mut self) {
        if let Some(note) = self.copy_note() {
            self.outbox.warn(note);
        }
    }

    pub(super) fn choose(&mut self, choice: Choice) {
        let (session, preferences, outbox) = (self.run.session(), &mut self.preferences, &mut self.outbox);
        match choice {
            Choice::Resume => self.set_mode(Mode::Playing),
            Choice::Restart => self.restart(),
            Choice::Leave => self.leave(),
            Choice::Quit => self.ending.end(),
            Choice::Fullscreen => self.toggle_fullscreen(),
            Choice::MusicVolume(level) => {
                if preferences.set_volumes(Some(level), None, outbox) {
                    outbox.audition(None);
                }
            }
            Choice::EffectsVolume(level) => {
                if preferences.set_volumes(None, Some(level), outbox) {
                    outbox.audition(Some(session.audio()));
                }
            }
            Choice::ResetControls(player) => preferences.rebind(session.controls_id(), player, None, None),
            Choice::Rebind(action, player, buttons) => {
                let controls = buttons.iter().map(ToString::to_string).collect();
                let rebinding = Rebinding { player: Some(player.number()), action: action.clone(), controls };
                preferences.rebind(session.controls_id(), player, Some(&action), Some(rebinding));
            }
        }
    }

    pub(crate) fn toggle_fullscreen(&mut self) {
        self.preferences.toggle_fullscreen(&mut self.outbox);
        self.save_settings();
        self.display.note_change();
    }

    pub(super) fn follow_timeline(&mut self, event: TimelineEvent) {
        match event {
            TimelineEvent::Close => self.set_mode(Mode::Playing),
            TimelineEvent::PlayOn => self.play_on(),
            TimelineEvent::StepGame if self.run.session().present_fault().is_some() => {}
            TimelineEvent::StepGame => {
                let events = self.feed.take_tick();
                self.step_game(events);
                self.refresh_timeline();
            }
            TimelineEvent::LapBegan => self.outbox.replace_sound(self.run.session().audio().resume_commands()),
            TimelineEvent::Note(note) => self.messages.notices.toast(Tone::Note, note.into()),
            TimelineEvent::Failed(stop) => {
                let report = stop.to_string();
                self.messages.notices.toast(Tone::Failed, report.lines().next().unwrap_or_default().into());
                self.outbox.warn(report);
            }
        }
    }

    pub(super) fn open_timeline(&mut self) {
        if self.run.session().has_started() {
            self.draw_game();
            self.set_mode(Mode::Timeline(Box::new(Timeline::open(&self.run))));
        } else {
            self.messages.notices.toast(Tone::Note, "There is no timeline until the game has started".into());
        }
    }

    /// Follows a present that has changed.
    pub(super) fn refresh_timeline(&mut self) {
        self.debugger.forget_past();
        if matches!(self.mode, Mode::Timeline(_)) {
            self.draw_game();
        }
        if let Mode::Timeline(timeline) = &mut self.mode {
            timeline.refresh(&self.run);
        }
    }

    fn play_on(&mut self) {
        if let Err(fault) = self.run.play_on() {
            self.messages.notices.banner = Some(fault.message);
        }
        self.mode = Mode::Playing;
        self.note_rewind();
    }
}
