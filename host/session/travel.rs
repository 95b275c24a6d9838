//! What a [`Run`] does with time: visiting its past, playing on from there, and catching up.

use std::mem;
use std::time::Duration;

use super::replay::{Action, Stop};
use super::{CatchUp, Fault, Run, Session};
use crate::cart::save::Store;
use crate::machine::TICK_RATE;
use crate::machine::input::Event;

/// How long after catching up the game as it was is kept.
const GOING_BACK_TICKS: u64 = 10 * TICK_RATE;

impl Run {
    /// Keeps snapshots from here on, as a live run does from its start.
    pub(crate) fn show_in_window(&mut self) {
        let bytes = self.options.history_bytes;
        self.options.platform.has_window = true;
        self.session_mut().keep_history(bytes);
    }

    /// Visits the end of a recorded tick, in silence. Until the visit ends, [`Run::session`] is the game as it was then,
    /// and nothing that is done to it reaches the present or the save. Seeking again drops any such change.
    ///
    /// The present's own tick, or a later one, ends the visit. So do [`Run::step`] and [`Run::reload`].
    pub fn seek(&mut self, tick: u64) -> Result<(), Stop> {
        self.seek_for(tick, Duration::MAX).map(drop)
    }

    /// As [`Run::seek`], for about `time`. Until it is there, it gives the share of the way that it has come.
    pub(crate) fn seek_for(&mut self, tick: u64, time: Duration) -> Result<Option<f64>, Stop> {
        self.session_mut().seek_for(tick, time)
    }

    /// On a visit to where snapshots are far apart, works for about 50 ms so that the next steps back will be quick too.
    /// Call it while there is nothing else to do, until it returns false. The game stays as it is.
    pub fn prepare_step_back(&mut self) -> bool {
        self.session_mut().prepare_step_back()
    }

    /// On a visit, plays the next tick as it was recorded, with the console lines and edits that followed it, and leaves
    /// the effects to be taken. The visit goes on, even at the present's tick, where this then does nothing.
    pub fn play_recorded_tick(&mut self) -> Result<(), Stop> {
        self.session_mut().play_recorded_tick(|_| true)
    }

    /// As [`Run::play_recorded_tick`], with the input alone.
    pub(crate) fn play_recorded_input(&mut self) -> Result<(), Stop> {
        self.session_mut().note_alteration();
        self.session_mut().play_recorded_tick(|action| *action == Action::CatchUp)
    }

    /// On a visit, takes on every edit that has been made since.
    pub(crate) fn take_present_files(&mut self) -> Result<(), Fault> {
        self.session_mut().take_present_files()
    }

    /// Ends a visit, if there is one, and drops whatever was done on it.
    pub fn return_to_present(&mut self) {
        self.session_mut().return_to_present();
    }

    /// Ends a visit by playing on from there. What came after is dropped, and the save goes back too.
    ///
    /// Edits are not undone: the game takes the files as they are now. An error says that it could not.
    pub fn play_on(&mut self) -> Result<(), Fault> {
        let outcome = if self.session().is_in_past() { self.take_present_files() } else { Ok(()) };
        self.stay();
        outcome
    }

    /// If a tick has failed, goes back to the tick before, and gives the input to play it again with.
    pub(crate) fn undo_failed_tick(&mut self) -> Option<Vec<Event>> {
        let input = self.session().failed_input.clone()?;
        self.seek(self.last_whole_tick()).inspect_err(|_| self.return_to_present()).ok()?;
        self.stay();
        Some(input)
    }

    pub(super) fn stay(&mut self) {
        if let Some(old_save) = self.session_mut().stay() {
            self.before_catch_up = None;
            self.hand_over(&old_save);
        }
    }

    /// What saves have left waiting since the game started or caught up.
    pub fn waiting(&self) -> &[String] {
        self.session().waiting()
    }

    /// Whether the game has stopped on an error that catching up might mend, and that has not been tried.
    pub(crate) fn should_catch_up(&self) -> bool {
        let session = self.session();
        let may_help = session.fault().is_some() && !session.waiting().is_empty();
        may_help && !self.has_tried_catching_up && !session.is_in_past() && self.playback().is_none()
    }

    /// Loads the game again, to be brought to the present. Dropping that cancels it.
    pub(crate) fn begin_catch_up(&mut self) -> CatchUp {
        self.return_to_present();
        (self.has_tried_catching_up, self.before_catch_up) = (self.session().fault().is_some(), None);
        CatchUp::of(self.session())
    }

    /// Puts a game that has got to the present in the place of this one, which is kept for a while and returned.
    pub(crate) fn finish_catch_up(&mut self, catch_up: CatchUp) -> &Session {
        let (session, has_other_save) = catch_up.finish();
        let old = mem::replace(self.session_mut(), session);
        // A game that has gone another way may go on to store less than the player had.
        if let (true, Some(folder), Some((_, id))) = (has_other_save, &self.options.save_folder, &self.store) {
            let mut copy = Store::on(&self.options.platform, folder, &format!("{id}.before-catch-up"));
            copy.store(old.saved().clone());
            copy.flush();
            self.warnings.append(&mut copy.take_warnings());
        }
        self.hand_over(old.saved());
        self.before_catch_up.insert(old.into())
    }

    /// Whether it has only just caught up, and so still has the game as it was.
    pub(crate) fn can_undo_catch_up(&self) -> bool {
        self.before_catch_up.is_some()
    }

    /// Goes back to the game as it was before it caught up, if it can, and returns the one that had caught up.
    pub(crate) fn undo_catch_up(&mut self) -> Option<Session> {
        self.return_to_present();
        let before = self.before_catch_up.take()?;
        let caught_up = mem::replace(self.session_mut(), *before);
        self.hand_over(caught_up.saved());
        self.has_tried_catching_up = true;
        Some(caught_up)
    }

    pub(super) fn forget_stale_catch_up(&mut self) {
        let tick = self.session().tick();
        self.before_catch_up.take_if(|before| tick >= before.tick() + GOING_BACK_TICKS);
    }
}
