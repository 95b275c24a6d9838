//! Plays a replay.

use std::sync::Arc;

use super::{Action, Replay};
use crate::cart::{Cart, Edit};
use crate::machine::TICK_RATE;
use crate::machine::input::Event;
use crate::platform::Platform;
use crate::session::recorder::picture_checksum;
use crate::session::{Config, Fault, Session};

/// Why a replay did not get to its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// The game failed, and no recorded edit mends it.
    #[error("{0}")]
    Fault(Fault),
    /// The game now behaves otherwise. `what` is such as "the picture".
    #[error("second {} (tick {tick}) differs from the replay in {what}", tick.div_ceil(TICK_RATE))]
    Differs { tick: u64, what: String },
}

/// A session that is driven by a replay.
pub struct Playback {
    replay: Arc<Replay>,
    session: Session,
    /// How many entries have been played.
    played: usize,
    checking: bool,
}

impl Playback {
    /// Starts the game. `cart` is from [`Replay::cart`], or to go back in a run, a clone of its session's.
    /// `config` gives what a replay does not hold, such as the budget.
    pub fn start(replay: impl Into<Arc<Replay>>, cart: Cart, config: Config) -> Playback {
        Playback::start_on(Platform::default(), replay.into(), cart, config)
    }

    pub(crate) fn start_on(platform: Platform, replay: Arc<Replay>, mut cart: Cart, config: Config) -> Playback {
        let files = replay.files.iter().map(|(path, bytes)| Edit { path: path.clone(), bytes: bytes.clone() });
        cart.apply(&files.collect::<Vec<_>>());
        Playback {
            session: Session::start_on(platform, cart, replay.config(config)),
            replay,
            played: 0,
            checking: true,
        }
    }

    /// Compares no checksums, and so never draws for one.
    pub fn unchecked(self) -> Playback {
        Playback { checking: false, ..self }
    }

    pub(crate) fn stop_checking(&mut self) {
        self.checking = false;
    }

    /// Whether the last step put a game that had caught up in the place of the one that was playing.
    pub(crate) fn has_just_caught_up(&self) -> bool {
        let mut this_tick =
            self.replay.entries[..self.played].iter().rev().take_while(|entry| entry.tick == self.session.tick());
        this_tick.any(|entry| entry.action == Action::CatchUp)
    }

    pub fn replay(&self) -> &Arc<Replay> {
        &self.replay
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// For drawing, and for taking effects.
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// The game as it stands, to play on from. Its record is the replay up to here.
    pub fn into_session(self) -> Session {
        self.session
    }

    pub fn is_finished(&self) -> bool {
        self.session.tick() >= self.replay.ticks && self.played == self.replay.entries.len()
    }

    /// Plays the next tick, if there is one, and what was done after it.
    pub fn step(&mut self) -> Result<(), Stop> {
        self.between_ticks()?;
        let tick = self.session.tick() + 1;
        if tick > self.replay.ticks {
            return Ok(());
        }
        let input = self.replay.entries[self.played..].iter().map_while(|entry| match &entry.action {
            Action::Input(event) if entry.tick == tick => Some(event.clone()),
            _ => None,
        });
        let events: Vec<Event> = input.collect();
        self.played += events.len();
        // A fault stays with the session, where an edit may yet mend it.
        _ = self.session.step(&events);
        self.between_ticks()
    }

    /// Plays at most `most_ticks` towards `goal_tick`, dropping the effects, and says whether it is there.
    pub fn seek(&mut self, goal_tick: u64, most_ticks: u64) -> Result<bool, Stop> {
        let goal_tick = goal_tick.min(self.replay.ticks);
        self.between_ticks()?;
        self.session.take_effects();
        for _ in 0..goal_tick.saturating_sub(self.session.tick()).min(most_ticks) {
            self.step()?;
            self.session.take_effects();
        }
        Ok(self.session.tick() >= goal_tick)
    }

    /// Does what was done after the present tick, as far as the first difference.
    pub(in crate::session) fn between_ticks(&mut self) -> Result<(), Stop> {
        let (tick, session) = (self.session.tick(), &mut self.session);
        let differs = |what: String| Err(Stop::Differs { tick, what });
        while let Some(entry) = self.replay.entries.get(self.played).filter(|entry| entry.tick <= tick) {
            self.played += 1;
            match &entry.action {
                Action::CatchUp => session.catch_up()?,
                Action::Check { random, sounds } if self.checking && session.fault.is_none() => {
                    let now = session.recorder.checksums(&session.script.host().game_rng);
                    let parts = [(now.0 != *random, "the random numbers"), (now.1 != *sounds, "the sounds")];
                    let what: Vec<&str> =
                        parts.into_iter().filter_map(|(differs, what)| differs.then_some(what)).collect();
                    if !what.is_empty() {
                        return differs(what.join(" and "));
                    }
                }
                Action::Picture(checksum) if self.checking => {
                    if session.draw().is_ok() && picture_checksum(session.screen()) != *checksum {
                        return differs("the picture".into());
                    }
                }
                action => session.perform(action)?,
            }
        }
        session.check_running().map_err(Stop::Fault)
    }
}

impl Session {
    /// Does again what its own record says was done between two ticks. It compares no checksums.
    pub(in crate::session) fn perform(&mut self, action: &Action) -> Result<(), Stop> {
        match action {
            Action::Eval { code, module } => _ = self.eval(code, module.as_deref()),
            Action::Reload(edits) => {
                if let Err(fault) = self.reload(edits) {
                    let what = format!("a live edit, which now fails: {}", fault.message);
                    return Err(Stop::Differs { tick: self.tick(), what });
                }
            }
            Action::CatchUp => self.note_caught_up(),
            Action::Draw => _ = self.draw(),
            Action::Invariant => _ = self.check_invariant(),
            // The new record keeps the picture that this run is too hurried to draw.
            Action::Picture(checksum) => self.recorder.keep_picture(self.tick(), *checksum),
            Action::Input(_) | Action::Check { .. } => {}
        }
        Ok(())
    }
}
