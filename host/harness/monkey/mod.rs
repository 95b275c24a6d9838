//! Plays a game at random to find what breaks it, and shrinks each failure to a few moves.

mod chooser;
mod plan;
mod rehearsal;
mod shrink;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use chooser::Chooser;
pub use plan::{Kind, Problem};
use plan::{Looks, Plan, Player};

use super::{Harness, Options, on_threads, to_test};
use crate::cart::Cart;
use crate::session::replay::Replay;

/// A game that fails in more ways than this has enough to be going on with.
const MOST_FINDINGS: usize = 10;
/// The budget while an overrun is being shrunk, since each attempt that overruns takes all of it.
const SHRINKING_BUDGET: Duration = Duration::from_millis(200);

/// How much to play.
#[derive(Clone)]
pub struct Settings {
    /// How each run starts. The first has this seed, and the others follow it.
    pub options: Options,
    pub runs: u64,
    /// The length of each run.
    pub ticks: u64,
    pub threads: usize,
    /// Where the specs are to be put, since they find their game from there.
    pub spec_folder: PathBuf,
}

/// One distinct failure.
#[derive(Debug)]
pub struct Finding {
    pub problem: Problem,
    /// How many runs ended in it.
    pub runs: u64,
    pub seed: u64,
    /// The moves and ticks that led to it, as it was found and after shrinking.
    pub found_after: (usize, u64),
    pub shrunk_to: (usize, u64),
    pub replay: Replay,
    /// The source of a spec that fails until this is mended.
    pub spec: String,
}

/// What a check is doing.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// A run has played this many more of its ticks, or passed over them by failing.
    Played(u64),
    /// Playing is over, and this many failures are being shrunk.
    Shrinking(usize),
}

/// Plays the runs and returns what they found. The result does not depend on the number of threads.
pub fn check(cart: &Cart, settings: &Settings, progress: impl Fn(Progress) + Sync) -> Result<Vec<Finding>, String> {
    let cart = &cart.clone().with_mods(&settings.options.mods)?;
    // By signature: how many runs ended in it, and the shortest of them.
    let found = Mutex::new(BTreeMap::<String, (u64, Plan, Problem)>::new());
    share_out(settings.runs, settings.threads, |number| {
        let Some((plan, problem)) = explore(cart, settings, number, &progress) else { return };
        let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = found.entry(problem.signature()).or_insert_with(|| (0, plan.clone(), problem.clone()));
        entry.0 += 1;
        if (plan.ticks(), plan.seed) < (entry.1.ticks(), entry.1.seed) {
            (entry.1, entry.2) = (plan, problem);
        }
    });

    let mut found: Vec<_> = found.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().collect();
    found.sort_by_key(|(_, plan, _)| (plan.ticks(), plan.seed));
    found.truncate(MOST_FINDINGS);
    progress(Progress::Shrinking(found.len()));
    let findings = Mutex::new(BTreeMap::new());
    share_out(found.len() as u64, settings.threads, |number| {
        let (runs, plan, problem) = &found[number as usize];
        let finding = conclude(cart, settings, *runs, plan, problem);
        findings.lock().unwrap_or_else(PoisonError::into_inner).insert(number, finding);
    });

    // Shrinking may show that two failures have one cause.
    let mut distinct: Vec<Finding> = Vec::new();
    for finding in findings.into_inner().unwrap_or_else(PoisonError::into_inner).into_values() {
        match distinct.iter_mut().find(|other| other.problem.signature() == finding.problem.signature()) {
            Some(other) => other.runs += finding.runs,
            None => distinct.push(finding),
        }
    }
    Ok(distinct)
}

fn share_out(count: u64, threads: usize, job: impl Fn(u64) + Sync) {
    let next = AtomicU64::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&number| number < count);
    on_threads(threads, || std::iter::from_fn(take).for_each(&job), || ());
}

/// Plays one run. Returns its moves, if they end in a problem.
fn explore(cart: &Cart, settings: &Settings, number: u64, progress: &impl Fn(Progress)) -> Option<(Plan, Problem)> {
    let seed = settings.options.seed.wrapping_add(number);
    let mut plan = Plan { seed, moves: Vec::new(), looks: Looks::Sampled(seed.wrapping_add(1) % 4) };
    let mut player = Player::new(cart, &settings.options, &plan);
    let mut chooser = Chooser::new(seed);
    let mut result = player.begin();
    while result.is_ok() && player.ticks < settings.ticks {
        let before = player.ticks;
        plan.moves.push(chooser.choose(&player.game, settings.ticks - player.ticks));
        result = player.play(&plan.moves[plan.moves.len() - 1]);
        progress(Progress::Played(player.ticks - before));
    }
    progress(Progress::Played(settings.ticks.saturating_sub(player.ticks)));
    plan.cut(player.ticks);
    Some((plan, result.err()?))
}

/// Shrinks a failure, and writes it up.
fn conclude(cart: &Cart, settings: &Settings, runs: u64, found: &Plan, problem: &Problem) -> Finding {
    let options = &settings.options;
    let budget = if problem.kind == Kind::Overrun { options.budget.min(SHRINKING_BUDGET) } else { options.budget };
    let hasty = Options { budget, ..options.clone() };
    // A problem that needs earlier frames to have been drawn points to a `_draw` that changes the game.
    let looks = match problem.kind {
        _ if !problem.in_draw => Looks::Never,
        Kind::Overrun => Looks::LastInFull,
        _ => Looks::Last,
    };
    let simple = Plan { looks, ..found.clone() };
    let careful = Plan { looks: Looks::Every, ..found.clone() };
    let reproduced = |plan: &Plan| plan.attempt(cart, &hasty).1;
    let same = reproduced(&simple).filter(|other| other.signature() == problem.signature());
    let shrunk = match same {
        Some(problem) => Some(shrink::shrink(cart, &hasty, simple, &problem)),
        None => reproduced(&careful).map(|problem| shrink::shrink(cart, &hasty, careful, &problem)),
    };
    let confirm = |plan: Plan| {
        let (game, problem) = plan.perform(cart, options);
        Some((plan, game, problem?))
    };
    let (plan, game, problem): (Plan, Harness, Problem) = shrunk.and_then(confirm).unwrap_or_else(|| {
        let (game, again) = found.perform(cart, options);
        (found.clone(), game, again.unwrap_or_else(|| problem.clone()))
    });
    let replay = game.record();
    let spec = to_test::for_problem(
        cart,
        &replay,
        &problem,
        (options.budget, &settings.spec_folder),
        plan.looks == Looks::Every,
    );
    let size = |plan: &Plan| (plan.moves.iter().filter(|each| each.act.is_some()).count(), plan.ticks());
    Finding { problem, runs, seed: plan.seed, found_after: size(found), shrunk_to: size(&plan), replay, spec }
}
