//! Loops a stretch of the run, preparing each lap in slices so that the window goes on answering.

use std::sync::Arc;
use std::time::Duration;

use crate::session::replay::{Playback, Replay, Stop};
use crate::session::{Effects, Session};

/// A stretch of the run that plays over and over, with every edit made at its start.
///
/// Each lap is a run of its own from the first tick. The next one is brought to the start of the stretch in the
/// spare time of this one, so that it is usually ready when this one ends.
pub struct Looping {
    record: Arc<Replay>,
    start: u64,
    lap: Option<Playback>,
    next: Option<Playback>,
}

/// What a tick of a loop did.
pub enum Turn {
    /// The next lap has got to this tick, on its way to the start of the stretch.
    Preparing(u64),
    /// A lap has begun.
    Began,
    Played(Effects),
}

impl Looping {
    /// Loops the ticks after `start`, up to `end`, on the files of `present`.
    pub fn new(record: &Replay, (start, end): (u64, u64), present: &Session) -> Looping {
        Looping { record: Arc::new(record.reworked(start, end, present.cart())), start, lap: None, next: None }
    }

    /// The lap that is playing.
    pub fn lap(&mut self) -> Option<&mut Session> {
        self.lap.as_mut().map(Playback::session_mut)
    }

    /// Ends the lap that is playing, and gives it as it stands.
    pub fn take_lap(&mut self) -> Option<Session> {
        self.lap.take().map(Playback::into_session)
    }

    /// Whether it is waiting for a lap to be ready.
    pub fn is_preparing(&self) -> bool {
        self.lap.is_none()
    }

    /// Plays a tick of the lap, or works on the next one for `slice`.
    pub fn tick(&mut self, present: &Session, slice: Duration) -> Result<Turn, Stop> {
        let next = self.next.get_or_insert_with(|| present.play(self.record.clone()).unchecked());
        self.lap.take_if(|lap| lap.is_finished());
        if let Some(lap) = &mut self.lap {
            lap.step()?;
            next.seek_for(self.start, slice / 3)?;
            return Ok(Turn::Played(lap.session_mut().take_effects()));
        }
        if !next.seek_for(self.start, slice)? {
            return Ok(Turn::Preparing(next.session().tick()));
        }
        // Loading cannot be sliced, and is least noticed here, between two laps.
        self.lap = self.next.replace(present.play(self.record.clone()).unchecked());
        Ok(Turn::Began)
    }
}
