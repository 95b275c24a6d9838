//! Visits to the past of a run.
//!
//! A snapshot fits only the session that it came from, so the session itself goes back, and can be drawn and looked into
//! like any other. The present waits in a snapshot until the visit ends.

use std::mem;
use std::rc::Rc;
use std::time::Duration;

use super::recorder::Upcoming;
use super::replay::{Action, Stop};
use super::{Fault, Session, Snapshot};
use crate::cart::{Cart, Edit};
use crate::machine::value::Value;

pub struct Visit {
    pub present: Snapshot,
    present_gap: Duration,
    /// The rest of the record.
    upcoming: Upcoming,
    /// The tick of the snapshot that was restored last, and the tick that was sought from there.
    from_tick: u64,
    pub goal: u64,
    /// The first tick at which something was done that is not in the record.
    altered_tick: Option<u64>,
}

/// A place in the past that is played on from a little at a time, while the game itself goes on.
pub(crate) struct Bookmark {
    pub(super) snapshot: Snapshot,
    pub(super) upcoming: Upcoming,
}

impl Session {
    /// Whether it is on a visit.
    pub(crate) fn is_in_past(&self) -> bool {
        self.visit.is_some()
    }

    /// As [`Session::tick`], of the present.
    pub(crate) fn present_tick(&self) -> u64 {
        self.visit.as_ref().map_or(self.tick(), |visit| visit.present.tick())
    }

    /// As [`Session::fault`], of the present.
    pub(crate) fn present_fault(&self) -> Option<&Fault> {
        self.visit.as_ref().map_or(self.fault(), |visit| visit.present.fault.as_ref())
    }

    /// As [`Session::cart`], of the present.
    pub(crate) fn present_cart(&self) -> &Cart {
        self.visit.as_ref().map_or(self.cart(), |visit| visit.present.cart())
    }

    /// Whether a visit has made the game other than it was at this tick.
    pub(crate) fn has_left_record(&self) -> bool {
        self.visit.as_ref().is_some_and(|visit| visit.altered_tick.is_some())
    }

    pub(super) fn note_alteration(&mut self) {
        let tick = self.tick();
        self.visit.iter_mut().for_each(|visit| _ = visit.altered_tick.get_or_insert(tick));
    }

    /// Works for about `time` towards the end of `goal`, as it was recorded, and drops the effects. Until it is there, it
    /// gives the share of the way that it has come.
    pub(super) fn seek_for(&mut self, goal: u64, time: Duration) -> Result<Option<f64>, Stop> {
        const TICKS_BETWEEN_LOOKS: u64 = 8;
        if goal >= self.present_tick() {
            self.return_to_present();
            return Ok(None);
        }
        let began = self.platform.clock.now();
        let from_tick = self.set_out_for(goal)?;
        while self.tick() < goal {
            for _ in 0..TICKS_BETWEEN_LOOKS.min(goal - self.tick()) {
                self.play_recorded_tick(|_| true)?;
                self.take_effects();
            }
            if self.tick() < goal && self.platform.clock.now() - began >= time {
                return Ok(Some((self.tick() - from_tick) as f64 / (goal - from_tick) as f64));
            }
        }
        Ok(None)
    }

    /// Restores the latest snapshot before `goal`, unless the session is nearer already. Returns where it set out from.
    fn set_out_for(&mut self, goal: u64) -> Result<u64, Stop> {
        let no_history = || Stop::Fault("this run keeps no history to go back in".to_string().into());
        let from_tick = self.history.latest(goal).ok_or_else(no_history)?.tick();
        let is_on_the_way =
            (from_tick..=goal).contains(&self.tick()) && self.fault.is_none() && !self.has_left_record();
        if let Some(visit) = self.visit.as_mut().filter(|_| is_on_the_way) {
            visit.goal = goal;
            return Ok(visit.from_tick);
        }
        let visit = self.visit.take().map(|visit| (visit.present, visit.present_gap));
        let (present, present_gap) = visit.unwrap_or_else(|| (self.snapshot(), self.history.gap));
        let mut upcoming = self.restore_latest(goal, &present);
        self.history.gap = Duration::ZERO;
        let outcome = self.play_actions(&mut upcoming, |_| true);
        self.take_effects();
        self.visit = Some(Visit { present, present_gap, upcoming, from_tick, goal, altered_tick: None });
        outcome.and(Ok(from_tick))
    }

    /// On a visit, adds a snapshot to a long gap that lies just behind, if there is one, and says whether to go on.
    pub(super) fn prepare_step_back(&mut self) -> bool {
        let Some(from_tick) = self.history.long_gap_before(self.tick()) else { return false };
        let Some(mut visit) = self.visit.take() else { return false };
        let (here, gap, altered_tick) = (self.snapshot(), mem::take(&mut self.history.gap), visit.altered_tick.take());
        let mut upcoming = self.restore_latest(from_tick, &visit.present);
        self.visit = Some(visit);
        let mut outcome = Ok(());
        // A heap that is slow to copy may never make a snapshot worth taking.
        while outcome.is_ok() && self.history.is_short_after(from_tick, self.tick()) {
            outcome = self.play_actions(&mut upcoming, |_| true);
            self.visit.iter_mut().for_each(|visit| visit.altered_tick = None);
            let events = upcoming.take_input(self.tick() + 1);
            _ = self.step_as_recorded(&events);
            self.take_effects();
        }
        self.restore_own(&here);
        self.history.gap = gap;
        self.visit.iter_mut().for_each(|visit| visit.altered_tick = altered_tick);
        self.history.long_gap_before(self.tick()).is_some_and(|next| next > from_tick)
    }

    /// Restores the latest snapshot before `tick`, if there is one, and gives what was recorded after it.
    fn restore_latest(&mut self, tick: u64, present: &Snapshot) -> Upcoming {
        let history = mem::take(&mut self.history);
        let snapshot = history.latest(tick).unwrap_or(present);
        self.restore_own(snapshot);
        let upcoming = present.record.after(&snapshot.record);
        // A file that the game has yet to read must be as it was then, whatever is on the disk now.
        *self.cart_mut() = present.cart().clone();
        self.cart_mut().apply(&upcoming.files());
        self.history = history;
        upcoming
    }

    fn restore_own(&mut self, snapshot: &Snapshot) {
        self.put_back(snapshot).expect("a session keeps only snapshots of itself");
    }

    /// On a visit, plays the next tick with its recorded input, and then those of its other actions that `is_wanted`
    /// picks. At the present's tick it does nothing.
    pub(super) fn play_recorded_tick(&mut self, is_wanted: fn(&Action) -> bool) -> Result<(), Stop> {
        let is_before_present = self.tick() < self.present_tick();
        let Some(visit) = self.visit.as_mut().filter(|_| is_before_present) else { return Ok(()) };
        let (mut upcoming, altered_tick) = (mem::take(&mut visit.upcoming), visit.altered_tick);
        let outcome = self.play_tick(&mut upcoming, is_wanted);
        if let Some(visit) = &mut self.visit {
            (visit.upcoming, visit.altered_tick) = (upcoming, altered_tick);
        }
        outcome
    }

    pub(super) fn play_tick(&mut self, upcoming: &mut Upcoming, is_wanted: fn(&Action) -> bool) -> Result<(), Stop> {
        self.check_running().map_err(Stop::Fault)?;
        // A fault stays with the session, where a recorded edit may yet mend it.
        _ = self.step_as_recorded(&upcoming.take_input(self.tick() + 1));
        self.play_actions(upcoming, is_wanted)
    }

    pub(super) fn play_actions(&mut self, upcoming: &mut Upcoming, is_wanted: fn(&Action) -> bool) -> Result<(), Stop> {
        while let Some(action) = upcoming.take_action(self.tick()) {
            if is_wanted(&action) {
                self.perform(&action)?;
            }
        }
        self.check_running().map_err(Stop::Fault)
    }

    /// Ends a visit, and drops whatever was done on it.
    pub(super) fn return_to_present(&mut self) {
        if let Some(visit) = self.visit.take() {
            self.restore_own(&visit.present);
            self.history.gap = visit.present_gap;
        }
    }

    /// On a visit, takes on every edit that has been made since.
    pub(super) fn take_present_files(&mut self) -> Result<(), Fault> {
        self.note_alteration();
        let (past, present) = (self.cart(), self.present_cart());
        let paths = present.read_paths().into_iter().filter(|path| past.pinned(path) != present.pinned(path));
        let edits: Vec<Edit> = paths.map(|path| Edit { bytes: present.pinned(&path), path }).collect();
        if edits.is_empty() { Ok(()) } else { self.reload(&edits).map(drop) }
    }

    /// Ends a visit by making this moment the present. It forgets what came after, and returns the save from there.
    pub(super) fn stay(&mut self) -> Option<Rc<Value>> {
        let visit = self.visit.take()?;
        self.history.keep_until(visit.altered_tick.unwrap_or(self.tick()));
        Some(visit.present.script.host().save.clone())
    }

    /// A place at or before `tick`.
    pub(crate) fn bookmark(&mut self, tick: u64) -> Bookmark {
        let (here, visit) = (self.snapshot(), self.visit.take());
        let upcoming = self.restore_latest(tick, visit.as_ref().map_or(&here, |visit| &visit.present));
        let bookmark = Bookmark { snapshot: self.snapshot(), upcoming };
        self.restore_own(&here);
        self.visit = visit;
        bookmark
    }

    /// Plays on from `bookmark` for about `time`, but not past `goal`, and draws if it gets there. Only the screen and
    /// the bookmark are left changed. Says whether it drew.
    pub(crate) fn draw_from(&mut self, bookmark: &mut Bookmark, goal: u64, time: Duration) -> Result<bool, Stop> {
        let began = self.platform.clock.now();
        self.aside(|session| {
            session.put_back(&bookmark.snapshot).map_err(|error| Stop::Fault(error.to_string().into()))?;
            session.play_actions(&mut bookmark.upcoming, |_| true)?;
            while session.tick() < goal {
                session.play_tick(&mut bookmark.upcoming, |_| true)?;
                session.take_effects();
                if session.tick() + 1 < goal && session.platform.clock.now() - began >= time {
                    break;
                }
            }
            let has_arrived = session.tick() >= goal;
            if has_arrived {
                session.draw().map_err(Stop::Fault)?;
            }
            bookmark.snapshot = session.snapshot();
            Ok(has_arrived)
        })
    }

    /// Runs `work`, and then puts everything back but the screen.
    pub(super) fn aside<T>(&mut self, work: impl FnOnce(&mut Session) -> T) -> T {
        let (here, set_aside) = (self.snapshot(), (self.visit.take(), mem::take(&mut self.history)));
        let outcome = work(self);
        self.restore_own(&here);
        (self.visit, self.history) = set_aside;
        outcome
    }
}
