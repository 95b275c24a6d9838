//! The snapshots that a run keeps of its past.
//!
//! Any tick is reached by restoring the snapshot before it and playing the record on from there. So snapshots are spaced
//! by how long the ticks between them took, and not by their number: a light game needs hardly any.

use std::time::Duration;

use super::{Session, Snapshot};
use crate::machine::TICK_RATE;
use crate::machine::limits::MIB;

/// How far from the present, or from the tick being looked at, a snapshot counts as near.
const NEAR_TICKS: u64 = 60 * TICK_RATE;
/// The most play that there should be between two snapshots, near and far.
const NEAR_GAP: Duration = Duration::from_millis(55);
const FAR_GAP: Duration = Duration::from_millis(1750);
/// Copying more than this can make a frame late, so during play it is done only as often as the far gap needs.
const QUICK_HEAP_BYTES: usize = 16 * MIB;
/// The most that taking snapshots may add to a tick, on average: 2% of a frame.
const COST_FOR_A_TICK: Duration = Duration::from_micros(333);

/// A snapshot from straight after a tick's `_update`, before any console line or edit.
struct Moment {
    snapshot: Snapshot,
    /// How long the play since the moment before took.
    gap: Duration,
}

#[derive(Default)]
pub struct History {
    budget_bytes: usize,
    /// Oldest first. The first is never dropped, so every tick stays in reach.
    moments: Vec<Moment>,
    /// How long the play since the latest moment up to the session's tick took.
    pub gap: Duration,
    /// How long taking the last two snapshots took. The lesser counts, as the machine may have paused during one.
    costs: [Duration; 2],
}

impl History {
    /// How many moments there are up to `tick`.
    fn count_until(&self, tick: u64) -> usize {
        self.moments.partition_point(|moment| moment.snapshot.tick() <= tick)
    }

    /// The latest snapshot that is not after `tick`.
    pub fn latest(&self, tick: u64) -> Option<&Snapshot> {
        self.moments[..self.count_until(tick)].last().map(|moment| &moment.snapshot)
    }

    /// Where the long gap starts that the next few steps back from `tick` would come to, if they would.
    pub fn long_gap_before(&self, tick: u64) -> Option<u64> {
        let mut pairs = self.moments[..self.count_until(tick)].windows(2).rev().take(3);
        pairs.find(|pair| pair[1].gap > NEAR_GAP * 3 / 2).map(|pair| pair[0].snapshot.tick())
    }

    /// Whether play from the moment at `from_tick` to `tick` has been short, and has come to no other.
    pub fn is_short_after(&self, from_tick: u64, tick: u64) -> bool {
        self.gap < NEAR_GAP * 3 / 2 && self.latest(tick).is_some_and(|latest| latest.tick() == from_tick)
    }

    /// Forgets what came after `tick`, which is a future that will not happen.
    pub fn keep_until(&mut self, tick: u64) {
        self.moments.truncate(self.count_until(tick));
    }

    fn insert(&mut self, snapshot: Snapshot) {
        let (index, gap) = (self.count_until(snapshot.tick()), std::mem::take(&mut self.gap));
        if let Some(next) = self.moments.get_mut(index) {
            next.gap = next.gap.saturating_sub(gap);
        }
        self.moments.insert(index, Moment { snapshot, gap });
    }

    /// The moment that would be missed least, and the gap that it would leave, as a share of what is allowed there.
    fn least_useful(&self, watched_ticks: [u64; 3]) -> Option<(usize, f64)> {
        let loss = |index: usize| {
            let (moment, next) = (&self.moments[index], self.moments.get(index + 1));
            let is_near = |tick: &u64| next.is_none_or(|next| next.snapshot.tick().abs_diff(*tick) <= NEAR_TICKS);
            let allowed = if watched_ticks.iter().any(is_near) { NEAR_GAP } else { FAR_GAP };
            // The newest moment goes last, since a fix after an error starts from it.
            let gap = next.map_or(Duration::MAX, |next| moment.gap + next.gap);
            (index, gap.div_duration_f64(allowed))
        };
        (1..self.moments.len()).map(loss).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn remove(&mut self, index: usize) {
        let gap = self.moments.remove(index).gap;
        *self.moments.get_mut(index).map_or(&mut self.gap, |next| &mut next.gap) += gap;
    }
}

impl Session {
    /// Keeps snapshots from here on, within `budget_bytes`. Call it before anything is played.
    pub(super) fn keep_history(&mut self, budget_bytes: usize) {
        (self.config.history_bytes, self.history.budget_bytes) = (budget_bytes, budget_bytes);
        if budget_bytes > 0 && self.started && self.history.moments.is_empty() {
            self.keep_moment();
        }
    }

    /// The memory that only the snapshots of the past take: copies of the heap, and pictures that have since changed.
    pub fn history_bytes(&self) -> usize {
        let copies: usize = self.history.moments.iter().map(|moment| moment.snapshot.bytes()).sum();
        if copies == 0 { 0 } else { copies + self.script.bytes_held_by_snapshots() }
    }

    /// Notes a tick that has just been played, and takes a snapshot if one is due.
    pub(super) fn add_to_history(&mut self, took: Duration) {
        self.history.gap += took;
        let latest = self.history.latest(self.tick()).filter(|_| !self.has_left_record());
        let Some(ticks) = latest.map(|latest| self.tick() - latest.tick()) else { return };
        let History { gap, costs, budget_bytes, .. } = self.history;
        if ticks == 0 {
            // A visit has come to a moment that is kept already, and has timed the way there afresh.
            let index = self.history.count_until(self.tick()) - 1;
            self.history.moments[index].gap = std::mem::take(&mut self.history.gap);
        } else if gap >= NEAR_GAP && COST_FOR_A_TICK.mul_f64(ticks as f64) >= costs[0].min(costs[1]) {
            let can_wait = self.lua_bytes() > QUICK_HEAP_BYTES && gap < FAR_GAP && !self.is_in_past();
            if !can_wait && self.lua_bytes() < budget_bytes / 2 {
                self.keep_moment();
            }
        }
    }

    fn keep_moment(&mut self) {
        let began = self.platform.clock.now();
        self.history.insert(self.snapshot());
        self.compress_history();
        let watched_ticks =
            [self.tick(), self.visit.as_ref().map_or(self.tick(), |visit| visit.goal), self.present_tick()];
        while let Some((index, loss)) = self.history.least_useful(watched_ticks)
            && (loss < 1.0 || self.history_bytes() > self.history.budget_bytes)
        {
            self.history.remove(index);
        }
        self.history.costs = [self.history.costs[1], self.platform.clock.now() - began];
    }

    /// Once the budget is nearly spent, the oldest snapshots are compressed.
    fn compress_history(&mut self) {
        // Each takes two turns, one to start and one to finish, so this keeps ahead of the new ones.
        const AT_ONCE: usize = 3;
        let workers = &*self.platform.workers;
        if workers.are_threads() && self.history_bytes() > self.history.budget_bytes / 4 * 3 {
            let heaps = self.history.moments.iter_mut().map(|moment| moment.snapshot.script.heap_mut());
            heaps.filter(|heap| !heap.is_compressed()).take(AT_ONCE).for_each(|heap| heap.compress(workers));
        }
    }
}
