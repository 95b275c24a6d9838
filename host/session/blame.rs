//! Finds the line that changed something. `script/blame.lua` says how.

use std::sync::Arc;

use super::replay::{Action, Replay};
use super::{Fault, Session};
use crate::script::Subject;

/// How often one pass reads the value.
const READINGS: i64 = 128;
/// How many strides past the last change the next pass looks too, since a value may have gone back between two readings.
const SPARE_STRIDES: i64 = 12;

impl Session {
    /// The last line of `play` that changes `subject`, as a fault with no message. It leaves the game as it was.
    pub(super) fn blame(&mut self, subject: &Subject, play: impl Fn(&mut Session)) -> Option<Fault> {
        let before = self.snapshot();
        let (mut steps, mut stride) = (0..=i64::MAX, i64::MAX);
        loop {
            self.script.begin_trace(subject, &steps, stride);
            play(self);
            let change = self.script.finish_trace();
            let has_overrun = self.fault.as_ref().is_some_and(|fault| fault.overran);
            self.restore(&before).ok()?;
            let (between, line) = change.filter(|_| !has_overrun)?;
            if stride == 1 {
                return line;
            }
            let spare = stride.checked_mul(SPARE_STRIDES).unwrap_or(0);
            steps = *between.start()..=(between.end() + spare).min(*steps.end());
            stride = (steps.end() - steps.start() - 1) / READINGS + 1;
        }
    }

    /// Another session, which has played `record` up to `tick`.
    fn played_again(&self, record: Arc<Replay>, tick: u64) -> Option<Session> {
        let mut playback = self.play(record).unchecked();
        playback.seek(tick, u64::MAX).ok()?;
        Some(playback.into_session())
    }

    /// If `_invariant` has just failed, the line after which it last stopped holding. It plays the whole run again.
    pub(crate) fn blame_invariant(&self) -> Option<Fault> {
        let (record, tick) = (Arc::new(self.record()), self.tick());
        record.entries.last().filter(|entry| entry.action == Action::Invariant)?;
        let input = record.entries.iter().filter(|entry| entry.tick == tick).filter_map(|entry| match &entry.action {
            Action::Input(event) => Some(event.clone()),
            _ => None,
        });
        let input: Vec<_> = input.collect();
        let mut past = self.played_again(record, tick.checked_sub(1)?)?;
        past.config.check_invariant = false;
        Some(past.blame(&Subject::Invariant, |past| _ = past.step(&input))?.saying("this line broke _invariant"))
    }

    /// If `_draw` changes the game at this tick, the line that does. It plays the whole run again.
    pub(crate) fn blame_draw(&self) -> Option<Fault> {
        let mut past = self.played_again(self.record().into(), self.tick())?;
        let before = past.snapshot();
        let (name, number) = past.find_draw_change().ok()??;
        past.restore(&before).ok()?;
        let line = past.blame(&Subject::Drawing(number), |past| _ = past.sketch())?;
        Some(line.saying(&format!("this line changed {name}")))
    }
}
