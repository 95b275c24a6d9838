//! Catching up: a second session starts on the present files, and plays the recorded input up to the present.
//!
//! The first session is not touched, so giving up at any point loses nothing.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use super::recorder::Upcoming;
use super::replay::{Action, Stop};
use super::{Fault, Session};
use crate::machine::value::Value;

/// A game on its way to the present.
pub(crate) struct CatchUp {
    session: Box<Session>,
    upcoming: Upcoming,
    goal: u64,
    /// What the player has saved.
    save: Value,
    /// Whether the game had failed outside a tick, so that only drawing can show the error to be gone.
    must_draw: bool,
}

/// Edits are in the files already, and checksums are of the game as it was.
fn is_played_again(action: &Action) -> bool {
    matches!(action, Action::Eval { .. })
}

impl CatchUp {
    /// Loads the game again. `present` must not be on a visit.
    pub(super) fn of(present: &Session) -> CatchUp {
        let session = Session::start_beside(present).into();
        CatchUp {
            session,
            upcoming: present.recorder.copy().all(),
            goal: present.tick(),
            save: present.saved().clone(),
            must_draw: present.fault.is_some() && present.failed_input.is_none(),
        }
    }

    /// The tick that it has come to, and the one that it is going to.
    pub(crate) fn progress(&self) -> (u64, u64) {
        (self.session.tick(), self.goal)
    }

    /// Plays for about `time`, in silence, and says whether it has got to the present.
    pub(crate) fn advance(&mut self, time: Duration) -> Result<bool, Fault> {
        let (session, upcoming) = (&mut self.session, &mut self.upcoming);
        let began = session.platform.clock.now();
        let mut outcome = session.play_actions(upcoming, is_played_again);
        while outcome.is_ok() && session.tick() < self.goal {
            outcome = session.play_tick(upcoming, is_played_again);
            session.take_effects();
            if session.platform.clock.now() - began >= time {
                break;
            }
        }
        session.check_running()?;
        let has_arrived = session.tick() >= self.goal;
        if has_arrived && self.must_draw {
            session.sketch()?;
        }
        Ok(has_arrived)
    }

    /// The game that has caught up, and whether the player's save has anything that this game did not store itself.
    pub(super) fn finish(mut self) -> (Session, bool) {
        self.session.take_effects();
        let has_other_save = add_missing_fields(&mut self.save, self.session.saved());
        self.session.players_save = Some(Rc::new(self.save));
        self.session.note_caught_up();
        (*self.session, has_other_save)
    }
}

impl Session {
    /// Marks the tick at which this game took another's place, and takes on the player's save.
    pub(super) fn note_caught_up(&mut self) {
        self.recorder.caught_up(self.tick());
        if let Some(save) = &self.players_save {
            self.script.host_mut().save = save.clone();
        }
    }

    /// Does a recorded catch-up again.
    pub(super) fn catch_up(&mut self) -> Result<(), Stop> {
        let (mut catch_up, tick) = (CatchUp::of(self), self.tick());
        let differs =
            |fault: Fault| Stop::Differs { tick, what: format!("catching up, which now fails: {}", fault.message) };
        catch_up.advance(Duration::MAX).map_err(differs)?;
        let output = std::mem::take(&mut self.script.host_mut().output);
        *self = catch_up.finish().0;
        self.script.host_mut().output = output;
        Ok(())
    }
}

/// Gives `save` each named field that only `other` has, at any depth, and says whether the two still differ.
fn add_missing_fields(save: &mut Value, other: &Value) -> bool {
    let (Value::Table(entries), Value::Table(others)) = (&mut *save, other) else { return save != other };
    let is_unnamed = |entry: &&(Value, Value)| entry.0.as_str().is_none();
    let mut differs = !entries.iter().filter(is_unnamed).eq(others.iter().filter(is_unnamed));
    let mut fields: BTreeMap<&str, &Value> =
        others.iter().filter_map(|(key, value)| Some((key.as_str()?, value))).collect();
    for (key, value) in entries.iter_mut() {
        if let Some(name) = key.as_str() {
            differs |= fields.remove(name).is_none_or(|other| add_missing_fields(value, other));
        }
    }
    entries.extend(fields.into_iter().map(|(name, value)| (name.into(), value.clone())));
    differs
}
