//! Plays a stretch of the record again to look at it, a slice at a time, and leaves the game where it is.

use std::time::Duration;

use super::Session;
use super::past::Bookmark;
use super::replay::Action;
use crate::machine::input::Event;
use crate::script::{Expression, Profile};

/// The parts of a tick, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The timers and `_update`.
    Update,
    /// Console lines and saved edits.
    Changes,
    Draw,
}

/// A stretch from one of the history's snapshots.
pub(super) struct Walk {
    pub bookmark: Bookmark,
    pub first_tick: u64,
    /// The tick and the phase to play next, and the first that is not to be played.
    next: (u64, Phase),
    end: (u64, Phase),
    draws: bool,
}

impl Walk {
    /// The stretch that leads up to `end`, from the nearest snapshot before `tick`.
    pub fn new(session: &mut Session, tick: u64, end: (u64, Phase), draws: bool) -> Walk {
        let bookmark = session.bookmark(tick.saturating_sub(1));
        let first_tick = bookmark.snapshot.tick();
        Walk { bookmark, first_tick, next: (first_tick, Phase::Changes), end, draws }
    }

    /// Plays for about `time`, and says whether it is at the end. It calls `look` after each phase that did anything, and
    /// at the start with `None`.
    pub fn go(
        &mut self,
        session: &mut Session,
        time: Duration,
        mut look: impl FnMut(&mut Session, Option<Phase>),
    ) -> bool {
        let began = session.platform.clock.now();
        session.aside(|session| {
            // The snapshot is of another session only if the game has been restarted, and then nothing is left to play.
            if session.put_back(&self.bookmark.snapshot).is_err() {
                return true;
            }
            if self.next == (self.first_tick, Phase::Changes) {
                look(session, None);
            }
            while self.next != self.end {
                let phase = self.next.1;
                if self.play_phase(session) {
                    look(session, Some(phase));
                }
                session.take_effects();
                if phase == Phase::Draw && session.platform.clock.now() - began >= time {
                    break;
                }
            }
            self.bookmark.snapshot = session.snapshot();
            self.next == self.end
        })
    }

    fn play_phase(&mut self, session: &mut Session) -> bool {
        let ((tick, phase), upcoming) = (self.next, &mut self.bookmark.upcoming);
        let (next, has_acted) = match phase {
            Phase::Update => {
                _ = session.step(&upcoming.take_input(tick));
                ((tick, Phase::Changes), true)
            }
            Phase::Changes => {
                let mut has_acted = false;
                while let Some(action) = upcoming.take_action(tick) {
                    has_acted |= matches!(action, Action::Eval { .. } | Action::Reload(_) | Action::CatchUp);
                    _ = session.perform(&action);
                }
                ((tick, Phase::Draw), has_acted)
            }
            Phase::Draw => ((tick + 1, Phase::Update), self.draws && session.sketch().is_ok()),
        };
        self.next = next;
        has_acted
    }
}

/// Reads some numbers at each tick of the run, from the latest back.
pub(crate) struct Survey {
    expressions: Vec<Expression>,
    walk: Option<Walk>,
}

impl Survey {
    pub fn new(session: &mut Session, expressions: Vec<Expression>, last_tick: u64) -> Survey {
        Survey { expressions, walk: Some(Walk::new(session, last_tick, (last_tick + 1, Phase::Update), false)) }
    }

    pub fn is_done(&self) -> bool {
        self.walk.is_none()
    }

    /// Works for about `time`, and gives `note` each number with its expression's index and its tick.
    pub fn advance(&mut self, session: &mut Session, time: Duration, mut note: impl FnMut(usize, u64, f64)) {
        let Some(walk) = &mut self.walk else { return };
        let mut has_overrun = false;
        let is_at_end = walk.go(session, time, |session, _| {
            for (index, expression) in
                self.expressions.iter().enumerate().take(if has_overrun { 0 } else { usize::MAX })
            {
                match session.script.brief_of(expression) {
                    Ok((_, number)) => number.into_iter().for_each(|number| note(index, session.tick(), number)),
                    Err(fault) => has_overrun |= fault.overran,
                }
            }
        });
        let tick = walk.first_tick;
        if has_overrun || is_at_end {
            self.walk = (tick > 0 && !has_overrun).then(|| Walk::new(session, tick, (tick, Phase::Changes), false));
        }
    }
}

impl Session {
    /// Runs `work` on the game as it was just before a phase of a recorded tick. It is given the tick's input, if it is
    /// still to come.
    pub(super) fn just_before<T>(
        &mut self,
        (tick, phase): (u64, Phase),
        draws: bool,
        work: impl FnOnce(&mut Session, &[Event]) -> T,
    ) -> Option<T> {
        let mut walk = Walk::new(self, tick, (tick, phase), draws);
        walk.go(self, Duration::MAX, |_, _| {});
        let input = if phase == Phase::Update { walk.bookmark.upcoming.take_input(tick) } else { Vec::new() };
        self.aside(|session| session.put_back(&walk.bookmark.snapshot).ok().map(|()| work(session, &input)))
    }

    /// Plays a recorded tick again and draws it, under the profiler.
    pub(crate) fn profile_tick(&mut self, tick: u64) -> Profile {
        let phase = if tick == 0 { Phase::Draw } else { Phase::Update };
        let profile = self.just_before((tick, phase), false, |session, input| {
            session.start_profile();
            if phase == Phase::Update {
                _ = session.step(input);
            }
            _ = session.draw();
            session.finish_profile()
        });
        profile.unwrap_or_default()
    }
}
