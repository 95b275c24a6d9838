//! F9: a GIF of the last ten seconds.
//!
//! Keeping their frames would cost hundreds of megabytes, and a copy in every tick, for a key that is seldom pressed.
//! Instead the record is run again on another thread, and only its end is drawn.

use std::fs::File;
use std::path::Path;

use super::gif::TICKS_PER_FRAME;
use super::{cannot_write, write_gif};
use crate::cart::Cart;
use crate::machine::TICK_RATE;
use crate::session::Config;
use crate::session::replay::{Playback, Replay};

const RECENT_TICKS: u64 = 10 * TICK_RATE;

/// Plays `record` and writes its last ten seconds to `path`. A run that ended on an error gives the frames before it.
pub fn write_recent_gif(record: Replay, cart: Cart, config: Config, path: &Path) -> Result<(), String> {
    let end = record.ticks;
    let mut playback = Playback::start(record, cart, config).unchecked();
    let ticks = (end.saturating_sub(RECENT_TICKS) + 1..=end).step_by(TICKS_PER_FRAME as usize);
    let frames = ticks.map_while(|tick| {
        playback.seek(tick, u64::MAX).ok()?;
        playback.session_mut().draw().ok()?;
        Some(playback.session().screen().clone())
    });
    let mut frames = frames.peekable();
    if frames.peek().is_none() {
        std::fs::remove_file(path).ok();
        return Err("nothing has been played yet, so there is no GIF to make".into());
    }
    File::create(path).and_then(|file| write_gif(file, frames)).map_err(|error| cannot_write(path, error))
}
