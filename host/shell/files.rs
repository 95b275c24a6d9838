//! The files that a shell writes: replays, screenshots and GIFs.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::capture::{RecentGif, claim_name, write_file};
use crate::cart::picture::encode_png;
use crate::machine::gfx::Bitmap;
use crate::platform::{Job, Workers};
use crate::session::{Run, Session};

/// The file that was written, or why none was.
type Written = Result<PathBuf, String>;

pub struct Files {
    workers: Arc<dyn Workers>,
    data_folder: Option<PathBuf>,
    capture_folder: PathBuf,
    /// The file that `--record` named.
    record: Option<PathBuf>,
    gif: Option<RecentGif>,
    jobs: Vec<Arc<Job<Written>>>,
}

impl Files {
    pub fn new(
        workers: Arc<dyn Workers>,
        data_folder: Option<PathBuf>,
        capture_folder: PathBuf,
        record: Option<PathBuf>,
    ) -> Files {
        Files { workers, data_folder, capture_folder, record, gif: None, jobs: Vec::new() }
    }

    /// Writes the run to the file that `--record` named. The launcher's own run is of no use to anyone.
    pub fn write_record(&self, run: &Run) -> Result<(), String> {
        let path = self.record.as_deref().filter(|_| !run.is_launcher());
        path.map_or(Ok(()), |path| write_file(path, run.session().record().to_string().as_bytes()))
    }

    /// Keeps the run that led to an error, if there is a place for it, and returns a line that says where.
    pub fn keep_failed_run(&self, session: &Session) -> Option<String> {
        // The file of `--record` comes second, as a restart would put another run in it.
        let path = match &self.data_folder {
            Some(folder) => claim_name(&folder.join("replays"), session.cart().name(), "replay"),
            None => Ok(self.record.clone()?),
        };
        let written = path.and_then(|path| write_file(&path, session.record().to_string().as_bytes()).map(|()| path));
        Some(written.map_or_else(|problem| problem, |path| format!("the run is saved in {}", path.display())))
    }

    pub fn save_replay(&mut self, session: &Session) {
        let record = session.record();
        self.start(session, "replay", move |path| write_file(path, record.to_string().as_bytes()));
    }

    pub fn save_screenshot(&mut self, session: &Session, picture: Bitmap) {
        self.start(session, "png", move |path| write_file(path, &encode_png(&picture)));
    }

    /// Begins a GIF of the last seconds, unless one is being made.
    pub fn save_gif(&mut self, session: &mut Session) {
        self.gif.get_or_insert_with(|| RecentGif::begin(session));
    }

    /// Works a little on the GIF, or with `to_end` makes all of it. Says whether there is one, as that uses the screen.
    pub fn work_on_gif(&mut self, session: &mut Session, to_end: bool) -> bool {
        let Some(gif) = &mut self.gif else { return false };
        if to_end {
            gif.complete(session)
        } else {
            gif.advance(session, &*self.workers)
        }
        if let Some(bytes) = self.gif.take_if(|gif| gif.has_all_frames()).map(RecentGif::finish) {
            self.start(session, "gif", move |path| {
                bytes().inspect_err(|_| _ = std::fs::remove_file(path)).and_then(|bytes| write_file(path, &bytes))
            });
        }
        true
    }

    /// Has `write` fill a new file in the background. It goes in the data folder if the usual one is read-only.
    fn start(
        &mut self,
        session: &Session,
        extension: &'static str,
        write: impl FnOnce(&Path) -> Result<(), String> + Send + 'static,
    ) {
        let (name, folder, fallback) =
            (session.cart().name().to_owned(), self.capture_folder.clone(), self.data_folder.clone());
        let job = Job::new(move || {
            let elsewhere = |problem| claim_name(&fallback.ok_or(problem)?.join("captures"), &name, extension);
            let path = claim_name(&folder, &name, extension).or_else(elsewhere)?;
            write(&path).map(|()| path)
        });
        self.jobs.push(job.clone());
        self.workers.start("capture", Duration::ZERO, Box::new(move || job.run()));
    }

    pub fn is_busy(&self) -> bool {
        self.gif.is_some() || !self.jobs.is_empty()
    }

    /// The results of the files that are finished, or with `wait`, of all of them.
    pub fn take_written(&mut self, wait: bool) -> Vec<Written> {
        let finished = self.jobs.extract_if(.., |job| wait || job.is_finished());
        finished.map(|job| job.take().unwrap_or_else(|| Err("the file could not be made".into()))).collect()
    }
}
