//! Runs cases in parallel, with the results that running each file from top to bottom would give.
//!
//! Cases of one file may share variables, so a file starts as one run on one thread. A thread with nothing to do takes
//! the later half of what a run has left: it loads the file in a new Lua state, skips to that case, notes a
//! *fingerprint* of everything that the spec can reach, and carries on. When the earlier run arrives at that case it
//! takes its own fingerprint. If they are equal it hands over, since it would only do the same again. If not, the
//! skipped cases mattered: the later run is thrown away, and the earlier one goes on.
//!
//! A run that is not yet confirmed waits before it touches a file or a process, so a thrown-away run leaves no trace.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::state::{self, Role};
use super::{Outcome, Settings, SpecFile};
use crate::harness::on_threads;

/// How many runs of one file may be thrown away before it is left to one thread.
const PATIENCE: usize = 2;

/// News of a file, by its index in the list. Its cases come in order, and then `Finished`.
#[derive(Debug)]
pub enum Progress {
    Ran(usize, Outcome),
    Finished(usize),
}

/// Runs the files, calling `report` on this thread.
pub fn run(files: &[SpecFile], settings: &Settings, report: impl FnMut(Progress)) {
    // An update writes at every turn, so there would be nothing to gain.
    let patience = if settings.update { 0 } else { PATIENCE };
    let plans = files.iter().map(|_| Plan { patience, ..Plan::default() }).collect();
    let board = Arc::new(Board { plans: Mutex::new(plans), changed: Condvar::new() });
    let (sender, receiver) = mpsc::channel();
    on_threads(
        settings.threads,
        move || work(&board, files, settings, &sender),
        || receiver.into_iter().for_each(report),
    );
}

fn work(board: &Arc<Board>, files: &[SpecFile], settings: &Settings, sender: &Sender<Progress>) {
    while let Some((file, first, cancelled)) = board.next_job() {
        let Some(first) = first else {
            let cases = state::run(&files[file], settings, Role::Scout, cancelled);
            let wanted = cases.iter().filter(|case| !case.pending && settings.selection.wants(case.number, &case.name));
            board.lock()[file].wanted = Wanted::Known(wanted.map(|case| case.number).collect());
            board.changed.notify_all();
            continue;
        };
        let ticket = Ticket { board: board.clone(), file, first, cancelled: cancelled.clone(), sender: sender.clone() };
        state::run(&files[file], settings, Role::Runner(ticket), cancelled);
    }
}

/// One thread's run through a file.
#[derive(Default)]
struct Run {
    /// The number of its first case, or 0 for the run that began the file.
    first: usize,
    reached: usize,
    fingerprint: Option<u128>,
    outcomes: Vec<Outcome>,
    finished: bool,
    cancelled: Arc<AtomicBool>,
}

impl Drop for Run {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

#[derive(Default)]
enum Wanted {
    #[default]
    Unknown,
    Scouting(Arc<AtomicBool>),
    Known(Vec<usize>),
}

#[derive(Default)]
struct Plan {
    begun: bool,
    /// In order of first case. Only the one at the front is confirmed.
    runs: VecDeque<Run>,
    wanted: Wanted,
    patience: usize,
}

impl Plan {
    fn can_split(&self) -> bool {
        self.patience > 0 && !self.runs.is_empty()
    }

    /// The best split: how many cases it divides, the new run's place in the list, and its first case.
    fn split(&self) -> Option<(usize, usize, usize)> {
        let Wanted::Known(wanted) = &self.wanted else { return None };
        let splits = self.runs.iter().enumerate().filter(|(_, run)| !run.finished).filter_map(|(place, run)| {
            let end = self.runs.get(place + 1).map_or(usize::MAX, |next| next.first);
            let mine = &wanted[wanted.partition_point(|&at| at < run.reached)..wanted.partition_point(|&at| at < end)];
            (mine.len() > 1).then(|| (mine.len(), place + 1, mine[mine.len() / 2]))
        });
        splits.max().filter(|_| self.can_split())
    }

    fn begin(&mut self, place: usize, first: usize) -> Arc<AtomicBool> {
        let mut run = Run::default();
        (run.first, run.reached, self.begun) = (first, first, true);
        self.runs.insert(place, run);
        self.runs[place].cancelled.clone()
    }
}

struct Board {
    plans: Mutex<Vec<Plan>>,
    changed: Condvar,
}

impl Board {
    fn lock(&self) -> MutexGuard<'_, Vec<Plan>> {
        self.plans.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A file, and the first case to run in it, or `None` to list its cases.
    fn next_job(&self) -> Option<(usize, Option<usize>, Arc<AtomicBool>)> {
        let mut plans = self.lock();
        loop {
            if let Some(file) = plans.iter().position(|plan| !plan.begun) {
                return Some((file, Some(0), plans[file].begin(0, 0)));
            }
            if let Some(file) = plans.iter().position(|plan| plan.can_split() && matches!(plan.wanted, Wanted::Unknown))
            {
                let cancelled = Arc::<AtomicBool>::default();
                plans[file].wanted = Wanted::Scouting(cancelled.clone());
                return Some((file, None, cancelled));
            }
            if let Some(((_, place, first), file)) =
                plans.iter().zip(0..).filter_map(|(plan, file)| Some((plan.split()?, file))).max()
            {
                return Some((file, Some(first), plans[file].begin(place, first)));
            }
            if !plans.iter().any(|plan| matches!(plan.wanted, Wanted::Scouting(_))) {
                return None;
            }
            plans = self.changed.wait(plans).unwrap_or_else(PoisonError::into_inner);
        }
    }
}

/// A run's hold on its place in the plan. Dropping it ends the run.
pub(super) struct Ticket {
    board: Arc<Board>,
    file: usize,
    pub first: usize,
    cancelled: Arc<AtomicBool>,
    sender: Sender<Progress>,
}

impl Ticket {
    fn place(&self, plan: &Plan) -> Option<usize> {
        plan.runs.iter().position(|run| Arc::ptr_eq(&run.cancelled, &self.cancelled) && !run.finished)
    }

    /// Changes the plan, unless this run is over, and passes on whatever that confirms.
    fn change<T>(&self, change: impl FnOnce(&mut Plan, usize) -> T) -> Option<T> {
        let mut plans = self.board.lock();
        let plan = &mut plans[self.file];
        let result = change(plan, self.place(plan)?);
        // Sending fails only if the reporting thread has panicked.
        while let Some(front) = plan.runs.front_mut() {
            front.outcomes.drain(..).for_each(|outcome| drop(self.sender.send(Progress::Ran(self.file, outcome))));
            if !front.finished {
                break;
            }
            plan.runs.pop_front();
        }
        if plan.runs.is_empty() {
            drop(self.sender.send(Progress::Finished(self.file)));
            if let Wanted::Scouting(cancelled) = &plan.wanted {
                cancelled.store(true, Ordering::Relaxed);
            }
        }
        self.board.changed.notify_all();
        Some(result)
    }

    /// Whether this run should go into the body of case `number`.
    pub fn may_go_on(&self, number: usize, fingerprint: impl FnOnce() -> Option<u128>) -> bool {
        let next_starts_here = self.change(|plan, place| {
            plan.runs[place].reached = number;
            // One that has not got going by now is no help.
            let is_late = |next: &Run| next.first < number || next.first == number && next.fingerprint.is_none();
            while plan.runs.get(place + 1).is_some_and(is_late) {
                plan.runs.remove(place + 1);
            }
            plan.runs.get(place + 1).is_some_and(|next| next.first == number)
        });
        if number != self.first && next_starts_here != Some(true) {
            return next_starts_here.is_some();
        }
        let fingerprint = fingerprint();
        let go_on = self.change(|plan, place| {
            if number == self.first {
                plan.runs[place].fingerprint = fingerprint;
                return fingerprint.is_some();
            }
            let Some(next) = plan.runs.get(place + 1).filter(|next| next.first == number) else { return true };
            if next.fingerprint == fingerprint {
                plan.runs[place].finished = true;
                return false;
            }
            plan.runs.remove(place + 1);
            plan.patience = plan.patience.saturating_sub(1);
            true
        });
        go_on.unwrap_or(false)
    }

    pub fn report(&self, outcome: Outcome) {
        self.change(|plan, place| {
            // What comes before its first case is the earlier run's to report.
            if self.first == 0 || plan.runs[place].fingerprint.is_some() {
                plan.runs[place].outcomes.push(outcome);
            }
        });
    }

    /// Waits until this run is confirmed or thrown away, and says which.
    pub fn await_confirmation(&self) -> bool {
        let mut plans = self.board.lock();
        loop {
            let plan = &plans[self.file];
            match self.place(plan) {
                Some(0) => return true,
                Some(place) if plan.runs[place].fingerprint.is_some() => {}
                _ => return false,
            }
            plans = self.board.changed.wait(plans).unwrap_or_else(PoisonError::into_inner);
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.change(|plan, place| {
            if self.first != 0 && plan.runs[place].fingerprint.is_none() {
                plan.runs.remove(place);
                plan.patience = plan.patience.saturating_sub(1);
            } else {
                // It came to the end of the file, so it has run whatever later runs were given.
                plan.runs[place].finished = true;
                plan.runs.truncate(place + 1);
            }
        });
    }
}
