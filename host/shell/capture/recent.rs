//! F9: a GIF of the last ten seconds.
//!
//! Keeping their frames would cost hundreds of megabytes, and a copy in every tick, for a key that is seldom pressed.
//! Instead they are played again from a snapshot, a frame between each two of the game's own, and a worker encodes them.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::gif::{GifWriter, TICKS_PER_FRAME};
use crate::machine::TICK_RATE;
use crate::platform::{Job, Workers};
use crate::session::{Bookmark, Session};

const RECENT_TICKS: u64 = 10 * TICK_RATE;
/// How long it may play between two of the game's own frames.
const SLICE: Duration = Duration::from_millis(4);

/// The GIF so far, which is nothing before its first frame.
type Encoded = io::Result<Option<GifWriter<Vec<u8>>>>;

/// A GIF that is being made.
pub(crate) struct RecentGif {
    bookmark: Bookmark,
    /// The tick of the next frame, and the last tick that may have one.
    ticks: (u64, u64),
    encoded: Arc<Job<Encoded>>,
}

impl RecentGif {
    pub fn begin(session: &mut Session) -> RecentGif {
        let last = session.present_tick();
        let (first, encoded) = (last.saturating_sub(RECENT_TICKS) + 1, Job::new(|| Ok(None)));
        encoded.run();
        RecentGif { bookmark: session.bookmark(first), ticks: (first, last), encoded }
    }

    pub fn has_all_frames(&self) -> bool {
        self.ticks.0 > self.ticks.1
    }

    /// Works on the next frame, unless the last is still being encoded. It leaves that frame on the session's screen.
    pub fn advance(&mut self, session: &mut Session, workers: &dyn Workers) {
        if !self.has_all_frames() && self.encoded.is_finished() && self.draw_frame(session, SLICE) {
            let job = self.encoded.clone();
            workers.start("capture", Duration::ZERO, Box::new(move || job.run()));
        }
    }

    /// Makes every frame that is left.
    pub fn complete(&mut self, session: &mut Session) {
        while !self.has_all_frames() {
            self.draw_frame(session, Duration::MAX);
        }
    }

    /// Says whether there is a new frame to encode. A run that ended on an error gives the frames before it.
    fn draw_frame(&mut self, session: &mut Session, time: Duration) -> bool {
        match session.draw_from(&mut self.bookmark, self.ticks.0, time) {
            Ok(false) => return false,
            Ok(true) => self.ticks.0 += TICKS_PER_FRAME,
            Err(_) => {
                self.ticks.1 = 0;
                return false;
            }
        }
        let (so_far, picture) = (take(&self.encoded), session.screen().clone());
        self.encoded = Job::new(move || {
            let new_writer = || GifWriter::new(Vec::new(), (picture.width(), picture.height()));
            let mut writer = so_far?.map_or_else(new_writer, Ok)?;
            writer.add(&picture).and(Ok(Some(writer)))
        });
        true
    }

    /// A function that gives the file's bytes, on any thread.
    pub fn finish(self) -> impl FnOnce() -> Result<Vec<u8>, String> + Send {
        let encoded = self.encoded;
        move || {
            let bytes = take(&encoded).and_then(|writer| writer.map(GifWriter::into_inner).transpose());
            let bytes = bytes.map_err(|error| format!("the GIF could not be made: {error}"))?;
            bytes.ok_or_else(|| "nothing has been played yet, so there is no GIF to make".into())
        }
    }
}

fn take(encoded: &Job<Encoded>) -> Encoded {
    encoded.take().unwrap_or_else(|| Err(io::Error::other("its encoder failed")))
}
