//! Going back in a game under test, and catching up.

use std::time::Duration;

use super::{Drawn, Harness, Result};
use crate::machine::input::Event;
use crate::session::replay::Stop;

impl Harness {
    /// Goes back to the end of `tick`, and drops what came after. The controls and the save go back too, and edits stay.
    /// The game must be [live](super::Options::live).
    pub fn rewind(&mut self, tick: u64) -> Result {
        if !self.session().config().live {
            return Err("only a live game keeps its past: start it with `live = true`".to_string().into());
        }
        let last = self.run.last_whole_tick();
        if tick > last {
            return Err(format!("cannot go back to tick {tick}: the last whole tick is {last}").into());
        }
        match self.run.seek(tick).inspect_err(|_| self.run.return_to_present()) {
            Err(Stop::Fault(fault)) => return Err(fault.into()),
            outcome => outcome.map_err(|stop| stop.to_string())?,
        }
        self.has_quit &= !self.session().is_in_past();
        let outcome = self.run.play_on();
        self.follow_controls();
        self.handle_request()?;
        Ok(outcome?)
    }

    /// Does what Shift+F5 does: starts again on the present files, and plays the same input up to the present. Straight
    /// after that, it goes back to the game as it was. On an error, nothing has changed.
    pub fn catch_up(&mut self) -> Result {
        let Some(caught_up) = self.run.undo_catch_up() else { return self.play_again() };
        self.add_coverage(&caught_up);
        self.follow_controls();
        Ok(())
    }

    /// Catches up if the game has stopped on an error that this might mend, and says whether it did.
    pub(super) fn catch_up_past_error(&mut self) -> bool {
        self.run.should_catch_up() && self.play_again().is_ok()
    }

    fn play_again(&mut self) -> Result {
        let mut catch_up = self.run.begin_catch_up();
        catch_up.advance(Duration::MAX)?;
        let ended = self.run.finish_catch_up(catch_up);
        self.coverage.iter().for_each(|collector| collector.add_session(ended));
        self.drawn = Drawn::Nothing;
        self.handle_request()
    }

    /// Holds what the game, at another moment, has held.
    fn follow_controls(&mut self) {
        let held = self.session().input().release_events().into_iter().filter_map(|event| match event {
            Event::Up(control, player) => Some((control, player)),
            _ => None,
        });
        (self.held, self.queued, self.drawn) = (held.collect(), Vec::new(), Drawn::Nothing);
    }
}
