//! The files that a shell writes: settings, replays, screenshots and GIFs.

use std::path::PathBuf;
use std::thread;

use super::capture::{claim_name, write_file, write_recent_gif};
use super::screens::notices::Tone;
use super::ui::theme;
use super::{Effect, Mode, Shell};
use crate::cart::picture::encode_png;
use crate::session::Config;

/// As much as a main thread has, since Lua's limit on nested C calls counts on it.
const JOB_STACK_BYTES: usize = 8 << 20;

impl Shell {
    /// Ends the run, and writes all that is owed. Take the effects once more afterwards.
    pub fn finish(&mut self) -> Result<(), String> {
        self.is_over = true;
        self.save_settings();
        if self.options.captures.wants_last_frame() {
            self.draw_game();
        }
        self.game.flush();
        self.settle();
        self.collect_jobs(true);
        let captured = std::mem::take(&mut self.options.captures).finish(self.game.session().screen());
        self.write_record().and(captured)
    }

    pub(super) fn save_settings(&mut self) {
        let before = std::mem::replace(&mut self.kept_settings, self.settings.clone());
        if before != self.settings
            && let Some(folder) = &self.options.data_folder
            && let Err(problem) = self.settings.save_changes(&before, folder)
        {
            self.announce(Tone::Failed, problem);
        }
    }

    /// Writes the run to the file that `--record` named. The launcher's own run is of no use to anyone.
    pub(super) fn write_record(&self) -> Result<(), String> {
        let path = self.options.record.as_deref().filter(|_| !self.is_launcher());
        path.map_or(Ok(()), |path| write_file(path, self.game.session().record().to_string().as_bytes()))
    }

    /// Prints the error that has just stopped the game, and keeps the run that led to it.
    pub(super) fn report_fault(&mut self) {
        self.frame_is_stale = true;
        let Some(fault) = self.game.session().fault() else { return };
        self.effects.push(Effect::Warn(fault.to_string()));
        self.console.write(&fault.message, theme::BAD);
        self.notices.clear_toasts();
        self.is_over |= self.options.ticks.is_some();
        if self.is_launcher() || self.game.playback().is_some() {
            return;
        }
        let session = self.game.session();
        // The file of `--record` comes second, as a restart would put another run in it.
        let path = match (&self.options.data_folder, &self.options.record) {
            (Some(folder), _) => claim_name(&folder.join("replays"), session.cart().name(), "replay"),
            (None, Some(path)) => Ok(path.clone()),
            (None, None) => return,
        };
        let written = path.and_then(|path| write_file(&path, session.record().to_string().as_bytes()).map(|()| path));
        let line = written.map_or_else(|problem| problem, |path| format!("the run is saved in {}", path.display()));
        self.console.write(&line, theme::DIM);
        self.effects.push(Effect::Warn(line));
    }

    pub(super) fn save_replay(&mut self) {
        if self.is_launcher() {
            return self.notices.toast(Tone::Note, "Start a game first: the launcher has no replay".into());
        }
        let record = self.game.session().record();
        self.start_job("replay", move |path| write_file(path, record.to_string().as_bytes()));
    }

    /// The game's own picture, at its own size and without overlays.
    pub(super) fn save_screenshot(&mut self) {
        self.draw_game();
        let picture = match &self.mode {
            Mode::Timeline(timeline) => timeline.picture().clone(),
            _ => self.game.session().screen().clone(),
        };
        self.start_job("png", move |path| write_file(path, &encode_png(&picture)));
    }

    pub(super) fn save_gif(&mut self) {
        let session = self.game.session();
        let (record, cart) = (session.record(), session.cart().clone());
        let config = Config { on_stuck: None, ..session.config().clone() };
        self.notices.toast(Tone::Note, "Making a GIF of the last 10 s…".into());
        self.start_job("gif", move |path| write_recent_gif(record, cart, config, path));
    }

    /// Has `write` fill a new file on another thread. It goes in the data folder if the usual one is read-only.
    fn start_job(
        &mut self,
        extension: &'static str,
        write: impl FnOnce(&PathBuf) -> Result<(), String> + Send + 'static,
    ) {
        let name = self.game.session().cart().name().to_owned();
        let (folder, fallback) = (self.options.capture_folder.clone(), self.options.data_folder.clone());
        let job = thread::Builder::new().stack_size(JOB_STACK_BYTES).spawn(move || {
            let elsewhere = |problem| claim_name(&fallback.ok_or(problem)?.join("captures"), &name, extension);
            let path = claim_name(&folder, &name, extension).or_else(elsewhere)?;
            write(&path).map(|()| path)
        });
        match job {
            Ok(job) => self.jobs.push(job),
            Err(error) => self.announce(Tone::Failed, format!("cannot start to write the file: {error}")),
        }
    }

    /// Reports the jobs that have ended, or with `wait`, all of them.
    pub(super) fn collect_jobs(&mut self, wait: bool) {
        while let Some(index) = self.jobs.iter().position(|job| wait || job.is_finished()) {
            match self.jobs.remove(index).join().unwrap_or_else(|_| Err("the file could not be made".into())) {
                Ok(path) => self.announce(Tone::Done, format!("saved {}", path.display())),
                Err(problem) => self.announce(Tone::Failed, problem),
            }
        }
    }
}
