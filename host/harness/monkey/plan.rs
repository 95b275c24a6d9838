//! A run as a list of moves, and what happens when they are made.

use crate::cart::Cart;
use crate::harness::{Error, Harness, Options};
use crate::machine::input::{self, Button, Control, Event};

/// The kinds of thing that a check finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A Lua error, or a failed `_invariant`.
    Error,
    /// A callback that ran past its budget.
    Overrun,
    /// A `_draw` that changed the game.
    DrawChange,
}

/// What ended a run.
#[derive(Clone, Debug)]
pub struct Problem {
    pub kind: Kind,
    /// One line, which starts with the file and line where there are any.
    pub message: String,
    /// The message with the source around it and the traceback.
    pub report: String,
    /// Whether it came while drawing.
    pub in_draw: bool,
    place: Option<(String, u32)>,
}

impl Problem {
    fn new(error: Error, in_draw: bool) -> Problem {
        let report = error.to_string();
        let (overran, message, place) = match error {
            Error::Game(fault) => (fault.overran, fault.message, fault.place),
            Error::Test(message) => (false, message, None),
        };
        let message = message.lines().next().unwrap_or_default().into();
        Problem { kind: if overran { Kind::Overrun } else { Kind::Error }, message, report, in_draw, place }
    }

    fn of_draw_change(game: &Harness, variable: &str) -> Problem {
        let (message, report) = (format!("_draw changed {variable}"), game.report_draw_change(variable));
        Problem { kind: Kind::DrawChange, message, report, in_draw: true, place: None }
    }

    /// A few characters that stand for it, the same each time it is found.
    pub fn short_name(&self) -> String {
        format!("{:06x}", xxhash_rust::xxh3::xxh3_64(self.signature().as_bytes()) >> 40)
    }

    /// What two sightings of one bug have in common: the place and the wording, but not the values in it.
    pub(super) fn signature(&self) -> String {
        if self.kind == Kind::Overrun {
            // A loop may be stopped on any of its lines.
            return format!("overrun {:?}", self.place.as_ref().map(|(file, _)| file));
        }
        let unquoted = self.message.split('"').step_by(2).flat_map(str::chars);
        format!("{:?} {}", self.place, unquoted.filter(|letter| letter.is_alphabetic()).collect::<String>())
    }
}

/// One thing that a player does.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Act {
    Tap(Control, input::Player),
    Click(i32, i32),
    /// Anything that is one event: a hold, a release, a move of the pointer or a stick, some text.
    Send(Event),
}

/// An act, and the ticks that then pass. With none, the next act comes in the same tick.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Move {
    pub act: Option<Act>,
    pub ticks: u64,
}

/// When a run draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Looks {
    Never,
    /// After the last tick, checking that it changes nothing.
    Last,
    /// The same, with its pixels too: they can only matter to the time that it takes.
    LastInFull,
    /// After each tick, checking each time.
    Every,
    /// Drawing takes as long as 30 ticks and checking it as long as 300, so a search takes samples, in one of four ways.
    Sampled(u64),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Plan {
    pub seed: u64,
    pub moves: Vec<Move>,
    pub looks: Looks,
}

impl Plan {
    pub fn ticks(&self) -> u64 {
        self.moves.iter().map(|each| each.ticks).sum()
    }

    /// Drops whatever comes after the first `ticks`.
    pub fn cut(&mut self, mut ticks: u64) {
        self.moves.retain_mut(|each| {
            let is_reached = ticks > 0;
            each.ticks = each.ticks.min(ticks);
            ticks -= each.ticks;
            is_reached
        });
    }

    /// Plays the moves up to the first problem.
    pub fn attempt(&self, cart: &Cart, options: &Options) -> (Player, Option<Problem>) {
        self.play(Player::new(cart, options, self))
    }

    fn play(&self, mut player: Player) -> (Player, Option<Problem>) {
        let played = player.begin().and_then(|()| self.moves.iter().try_for_each(|each| player.play(each)));
        let problem = played.and_then(|()| player.take_last_look()).err();
        (player, problem)
    }

    /// As [`Plan::attempt`], for the game as it was left, and with the line at fault in the problem's report.
    pub fn perform(&self, cart: &Cart, options: &Options) -> (Harness, Option<Problem>) {
        let mut player = Player::new(cart, options, self);
        player.game.blames = true;
        let (player, problem) = self.play(player);
        (player.game, problem)
    }
}

/// Makes moves in a game.
pub(super) struct Player {
    pub game: Harness,
    /// The ticks played, through any restarts.
    pub ticks: u64,
    looks: Looks,
}

impl Player {
    pub fn new(cart: &Cart, options: &Options, plan: &Plan) -> Player {
        let mut game = Harness::load(cart.clone(), &Options { seed: plan.seed, ..options.clone() });
        game.blames = false;
        Player { game, ticks: 0, looks: plan.looks }
    }

    pub fn begin(&mut self) -> Result<(), Problem> {
        self.game.standing_fault().map_err(|error| Problem::new(error, false))?;
        self.look(true)
    }

    pub fn play(&mut self, each: &Move) -> Result<(), Problem> {
        let fail = |error| Problem::new(error, false);
        if self.game.has_quit() {
            self.game.restart().map_err(fail)?;
        }
        // Through the harness's own hands, so that the spec that is written of this does the same.
        match each.act.clone() {
            None => {}
            Some(Act::Send(Event::Down(control, player))) => self.game.put_down((control, player)),
            Some(Act::Send(Event::Up(control, player))) => self.game.let_go(&(control, player)),
            Some(Act::Send(event)) => self.game.send(event),
            Some(Act::Tap(control, player)) => self.game.queue_tap((control, player)),
            Some(Act::Click(x, y)) => {
                self.game.move_to(x, y);
                self.game.queue_tap((Button::MOUSE_LEFT.into(), input::Player::ONE));
            }
        }
        for tick in 0..each.ticks {
            self.ticks += 1;
            if !self.game.has_quit() {
                self.game.step(1).map_err(fail)?;
                self.look(tick == 0)?;
            }
        }
        Ok(())
    }

    pub fn take_last_look(&mut self) -> Result<(), Problem> {
        match self.looks {
            Looks::Last => self.draw(true),
            Looks::LastInFull => self.paint(),
            _ => Ok(()),
        }
    }

    fn look(&mut self, after_act: bool) -> Result<(), Problem> {
        // The periods are primes, so that the samples do not keep step with a game's own rhythms.
        let every = |period| self.ticks.is_multiple_of(period);
        match self.looks {
            Looks::Every => self.draw(true),
            // A cache that `_draw` fills shows only in the frame that fills it, so here no frame goes unchecked.
            Looks::Sampled(0) if every(29) => self.draw(true),
            Looks::Sampled(0) => Ok(()),
            Looks::Sampled(_) if every(97) => self.draw(true),
            Looks::Sampled(1) if every(211) => self.paint(),
            Looks::Sampled(way) if way == 1 || after_act || every(7) => self.draw(false),
            _ => Ok(()),
        }
    }

    fn paint(&mut self) -> Result<(), Problem> {
        self.game.screen().map(drop).map_err(|error| Problem::new(error, true))
    }

    fn draw(&mut self, is_checked: bool) -> Result<(), Problem> {
        let changed = if is_checked { self.game.draw_changes() } else { self.game.labels().map(|_| None) };
        match changed {
            Ok(None) => Ok(()),
            Ok(Some(variable)) => Err(Problem::of_draw_change(&self.game, &variable)),
            Err(error) => Err(Problem::new(error, true)),
        }
    }
}
