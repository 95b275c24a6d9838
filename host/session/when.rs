//! Finds the latest tick at which a value changed, and the line that changed it.
//!
//! It plays the record again one stretch at a time, from the latest back, and reads the value after each tick. So it
//! also finds a change that was undone before the next snapshot.

use std::time::Duration;

use super::replay::Playback;
use super::walk::{Phase, Walk};
use super::{Config, Fault, Session};
use crate::machine::limits::HISTORY_BYTES;
use crate::machine::value::Value;
use crate::script::{Expression, Subject};

/// A change of a value.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub tick: u64,
    pub from: Value,
    pub to: Value,
    /// What made it, in words, with the line and the traceback if it was the game's own code.
    pub cause: Fault,
}

/// A search that is under way.
pub(crate) struct Search {
    expression: Expression,
    /// The tick at which the stretch ends.
    last_tick: u64,
    walk: Walk,
    /// Whether each tick is drawn too. That is slow, and so is done only once the value proves to depend on it.
    draws: bool,
    /// What the value really was at the end of the stretch, if that is known.
    expected: Option<String>,
    /// The value at the start of the stretch, and its digest as last read. An error, as from a nil table, is `None`.
    first_brief: Option<String>,
    digest: Option<Value>,
    found: Option<(u64, Phase)>,
}

fn brief(session: &mut Session, expression: &Expression) -> Option<String> {
    session.script.brief_of(expression).ok().map(|(text, _)| text)
}

impl Search {
    /// Looks at `last_tick` and those before it. The expression must have a value now.
    pub fn new(session: &mut Session, expression: Expression, last_tick: u64) -> Result<Search, String> {
        let (now, _) = session.aside(|session| session.script.brief_of(&expression)).map_err(|fault| fault.message)?;
        let (expected, walk) = ((last_tick == session.tick()).then_some(now), Search::walk(session, last_tick, false));
        Ok(Search { expression, last_tick, walk, draws: false, expected, first_brief: None, digest: None, found: None })
    }

    fn walk(session: &mut Session, last_tick: u64, draws: bool) -> Walk {
        Walk::new(session, last_tick, (last_tick + 1, Phase::Update), draws)
    }

    /// The value has not changed after this tick.
    pub fn reached_tick(&self) -> u64 {
        self.last_tick
    }

    /// Works for about `time`. Once it is done, it gives the change, if there has been one.
    pub fn advance(&mut self, session: &mut Session, time: Duration) -> Result<Option<Option<Change>>, String> {
        let (expression, first_tick, mut overrun) = (&self.expression, self.walk.first_tick, None);
        let is_at_end = self.walk.go(session, time, |session, phase| {
            if overrun.is_some() {
                return;
            }
            let digest = session.script.digest_of(expression).map_err(|fault| overrun = fault.overran.then_some(fault));
            let has_changed = std::mem::replace(&mut self.digest, digest.ok()) != self.digest;
            self.found = phase.filter(|_| has_changed).map(|phase| (session.tick(), phase)).or(self.found);
            if session.tick() == first_tick && phase != Some(Phase::Draw) && overrun.is_none() {
                self.first_brief = brief(session, expression);
            }
        });
        if let Some(fault) = overrun {
            return Err(fault.message);
        } else if !is_at_end {
            return Ok(None);
        }
        let end = &self.walk.bookmark.snapshot;
        let replayed = session.aside(|session| session.put_back(end).ok().and_then(|()| brief(session, expression)));
        if !self.draws && self.expected.is_some() && self.expected != replayed {
            (self.draws, self.found) = (true, None);
        } else if let Some(moment) = self.found {
            return Ok(Some(session.explain(expression, moment, self.draws)));
        } else if first_tick == 0 {
            return Ok(Some(None));
        } else {
            (self.last_tick, self.expected) = (first_tick, self.first_brief.take());
        }
        self.walk = Search::walk(session, self.last_tick, self.draws);
        Ok(None)
    }
}

impl Session {
    /// The latest change of an expression, up to the present tick. `module` is as for [`eval`](Self::eval).
    pub fn when(&mut self, code: &str, module: Option<&str>) -> Result<Option<Change>, String> {
        if self.config.history_bytes == 0 {
            let config = Config { history_bytes: HISTORY_BYTES, ..self.config.clone() };
            let mut playback =
                Playback::start_on(self.platform.clone(), self.record().into(), self.cart().clone(), config)
                    .unchecked();
            // A run that ended in an error stops there again.
            _ = playback.seek(u64::MAX, u64::MAX);
            return playback.session_mut().when(code, module);
        }
        let mut search =
            Search::new(self, Expression { code: code.into(), module: module.map(Into::into) }, self.tick())?;
        loop {
            if let Some(change) = search.advance(self, Duration::MAX)? {
                return Ok(change);
            }
        }
    }

    fn explain(&mut self, expression: &Expression, (tick, phase): (u64, Phase), draws: bool) -> Option<Change> {
        let value = |session: &mut Session| session.script.value_of(expression).unwrap_or_default();
        let (from, to, line) = self.just_before((tick, phase), draws, |session, input| {
            let play = |session: &mut Session| match phase {
                Phase::Update => _ = session.step(input),
                Phase::Changes => {}
                Phase::Draw => _ = session.sketch(),
            };
            let (from, line) = (value(session), session.blame(&Subject::Expression(expression), play));
            play(session);
            (from, value(session), line)
        })?;
        let words = match phase {
            Phase::Changes => "a console line or a saved edit changed it",
            Phase::Draw => "_draw changed it",
            Phase::Update if line.is_some() => "this line changed it",
            Phase::Update => "no line of the game was found to change it, so it may be a tween, the input or the time",
        };
        let to =
            if phase == Phase::Changes { self.just_before((tick, Phase::Draw), draws, |it, _| value(it))? } else { to };
        Some(Change { tick, from, to, cause: line.unwrap_or_default().saying(words) })
    }
}
