//! Plays many plans that begin alike, each from a snapshot of the last moves that it shares with the best so far.

use super::plan::{Move, Plan, Player, Problem};
use crate::cart::Cart;
use crate::harness::{Drawn, Options};
use crate::machine::input::{self, Control, Event};
use crate::machine::limits::MIB;
use crate::session::Snapshot;

/// Taking or restoring a snapshot costs about as much as playing this many ticks.
const SNAPSHOT_TICKS: u64 = 50;
/// What starting a game costs, in the same way.
const START_TICKS: u64 = 2000;
const MOST_BYTES: usize = 64 * MIB;

/// A game after some moves.
struct Checkpoint {
    moves: Vec<Move>,
    ticks: u64,
    snapshot: Snapshot,
    queued: Vec<Event>,
    held: Vec<(Control, input::Player)>,
    has_quit: bool,
}

pub(super) struct Rehearsal<'a> {
    cart: &'a Cart,
    options: &'a Options,
    player: Option<Player>,
    /// Shortest first.
    checkpoints: Vec<Checkpoint>,
}

/// What came of playing a plan.
pub(super) struct Attempt {
    pub problem: Option<Problem>,
    /// The tick of the plan that it came to.
    pub ticks: u64,
    /// How many of those it played, and what getting ready cost, counted in ticks.
    pub played_ticks: u64,
    pub overhead_ticks: u64,
}

impl Checkpoint {
    fn of(Player { game, ticks, .. }: &Player, moves: &[Move]) -> Checkpoint {
        let (snapshot, queued, held) = (game.session().snapshot(), game.queued.clone(), game.held.clone());
        Checkpoint { moves: moves.into(), ticks: *ticks, snapshot, queued, held, has_quit: game.has_quit }
    }

    /// It fails if the game has restarted since.
    fn restore(&self, mut player: Player) -> Option<Player> {
        let game = &mut player.game;
        game.run.session_mut().restore(&self.snapshot).ok()?;
        (game.queued, game.held) = (self.queued.clone(), self.held.clone());
        (game.has_quit, game.drawn, player.ticks) = (self.has_quit, Drawn::Nothing, self.ticks);
        Some(player)
    }
}

impl<'a> Rehearsal<'a> {
    pub fn new(cart: &'a Cart, options: &'a Options) -> Rehearsal<'a> {
        Rehearsal { cart, options, player: None, checkpoints: Vec::new() }
    }

    /// Plays `plan` up to its first problem, as [`Plan::attempt`] would. It must differ from `best` only in its moves.
    pub fn attempt(&mut self, plan: &Plan, best: &Plan) -> Attempt {
        self.checkpoints.retain(|checkpoint| best.moves.starts_with(&checkpoint.moves));
        let latest = self.checkpoints.iter().rfind(|checkpoint| plan.moves.starts_with(&checkpoint.moves));
        let restored =
            latest.zip(self.player.take()).and_then(|(it, player)| Some((it.restore(player)?, it.moves.len())));
        let (mut player, first, mut outcome, mut overhead_ticks) = match restored {
            Some((player, first)) => (player, first, Ok(()), SNAPSHOT_TICKS),
            None => {
                self.checkpoints.clear();
                let mut player = Player::new(self.cart, self.options, plan);
                let begun = player.begin();
                (player, 0, begun, START_TICKS)
            }
        };
        let first_tick = player.ticks;
        let shared = plan.moves.iter().zip(&best.moves).take_while(|(own, other)| own == other).count();
        for index in first..plan.moves.len() {
            if outcome.is_ok() && index <= shared && self.keep(&player, &plan.moves[..index]) {
                overhead_ticks += SNAPSHOT_TICKS;
            }
            outcome = outcome.and_then(|()| player.play(&plan.moves[index]));
        }
        let problem = outcome.and_then(|()| player.take_last_look()).err();
        let ticks = self.player.insert(player).ticks;
        Attempt { problem, ticks, played_ticks: ticks - first_tick, overhead_ticks }
    }

    /// Takes a snapshot after `moves` if it would save enough time, and says whether it did.
    fn keep(&mut self, player: &Player, moves: &[Move]) -> bool {
        let index = self.checkpoints.partition_point(|checkpoint| checkpoint.moves.len() <= moves.len());
        let is_useful = self.checkpoints[..index].last().is_none_or(|last| player.ticks >= last.ticks + SNAPSHOT_TICKS);
        let is_kept = is_useful && self.checkpoints.iter().map(|it| it.snapshot.bytes()).sum::<usize>() < MOST_BYTES;
        if is_kept {
            self.checkpoints.insert(index, Checkpoint::of(player, moves));
        }
        is_kept
    }
}
