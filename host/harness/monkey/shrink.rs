//! Makes a failing run as short and plain as it can, by trying simpler ones and keeping those that fail the same way.

use std::collections::BTreeSet;
use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::plan::{Act, Kind, Looks, Move, Plan, Problem};
use super::rehearsal::{Attempt, Rehearsal};
use crate::cart::Cart;
use crate::harness::Options;
use crate::machine::input::Event;

/// The effort to spend on one failure, in ticks played. It is not a time, so that the result can be repeated.
const EFFORT: u64 = 3_000_000;
/// What a checked draw and an overrun each count as.
const DRAW_COST: u64 = 50;
const OVERRUN_COST: u64 = 40_000;

struct Shrinker<'a> {
    rehearsal: Rehearsal<'a>,
    /// A hash of each list of moves that has been tried.
    tried: BTreeSet<u64>,
    signature: String,
    best: Plan,
    effort_left: u64,
}

pub(super) fn shrink(cart: &Cart, options: &Options, plan: Plan, problem: &Problem) -> Plan {
    let (rehearsal, tried) = (Rehearsal::new(cart, options), BTreeSet::new());
    let mut shrinker = Shrinker { rehearsal, tried, signature: problem.signature(), best: plan, effort_left: EFFORT };
    loop {
        let before = shrinker.best.clone();
        // Dropping moves with their time is the greater gain, but timers may need the time to stay.
        shrinker.remove_chunks(|moves, chunk| drop(moves.drain(chunk)));
        shrinker.remove_chunks(|moves, chunk| moves[chunk].iter_mut().for_each(|each| each.act = None));
        shrinker.turn_holds_to_taps();
        shrinker.shorten_pauses();
        if shrinker.best == before {
            return before;
        }
    }
}

impl Shrinker<'_> {
    /// Keeps the changed plan if it still fails in the same way.
    fn try_with(&mut self, change: impl FnOnce(&mut Vec<Move>)) -> bool {
        let mut plan = self.best.clone();
        change(&mut plan.moves);
        merge_pauses(&mut plan.moves);
        if plan == self.best
            || self.effort_left == 0
            || !self.tried.insert(xxh3_64(format!("{:?}", plan.moves).as_bytes()))
        {
            return false;
        }
        let Attempt { problem, ticks, played_ticks, overhead_ticks } = self.rehearsal.attempt(&plan, &self.best);
        let overran = problem.as_ref().is_some_and(|problem| problem.kind == Kind::Overrun);
        let cost = played_ticks * if plan.looks == Looks::Every { DRAW_COST } else { 1 };
        self.effort_left = self.effort_left.saturating_sub(cost + overhead_ticks + u64::from(overran) * OVERRUN_COST);
        let still_fails = problem.is_some_and(|problem| problem.signature() == self.signature);
        if still_fails {
            plan.cut(ticks);
            self.best = plan;
        }
        still_fails
    }

    /// Tries `remove` on all the moves, then on each half, each quarter, and so on.
    fn remove_chunks(&mut self, remove: impl Fn(&mut Vec<Move>, Range<usize>)) {
        let mut size = self.best.moves.len();
        while size > 0 {
            let mut start = 0;
            while start < self.best.moves.len() {
                let chunk = start..self.best.moves.len().min(start + size);
                if !self.try_with(|moves| remove(moves, chunk)) {
                    start += size;
                }
            }
            // Steps of 3, 2 and 1 at the end catch the pairs and triples that only go together.
            size = if size > 4 { size / 2 } else { size - 1 };
        }
    }

    fn turn_holds_to_taps(&mut self) {
        for position in (0..self.best.moves.len()).rev() {
            if let Some(Move { act: Some(Act::Send(Event::Down(control, player))), .. }) = self.best.moves.get(position)
            {
                let tap = Act::Tap(control.clone(), *player);
                self.try_with(|moves| moves[position].act = Some(tap));
            }
        }
    }

    fn shorten_pauses(&mut self) {
        // A pause that the timing needs is moved to the end, where it reads as one wait.
        let (total, count) = (self.best.ticks(), self.best.moves.len() as u64);
        let is_hurried = self.try_with(|moves| moves.iter_mut().for_each(|each| each.ticks = each.ticks.min(1)));
        if !is_hurried && count > 1 && total > count {
            self.try_with(|moves| {
                moves.iter_mut().for_each(|each| each.ticks = each.ticks.min(1));
                let kept: u64 = moves.iter().map(|each| each.ticks).sum();
                moves.push(Move { act: None, ticks: total - kept });
            });
        }
        for position in (0..self.best.moves.len()).rev() {
            let mut least = 1;
            while let Some(now) = self.best.moves.get(position).map(|each| each.ticks).filter(|&now| least < now) {
                let ticks = if least == 1 { 1 } else { (least + now) / 2 };
                if !self.try_with(|moves| moves[position].ticks = ticks) {
                    least = ticks + 1;
                }
            }
        }
    }
}

/// Adds each move that does nothing to the pause before it.
fn merge_pauses(moves: &mut Vec<Move>) {
    moves.dedup_by(|later, earlier| {
        if later.act.is_none() {
            earlier.ticks += later.ticks;
        }
        later.act.is_none()
    });
}
