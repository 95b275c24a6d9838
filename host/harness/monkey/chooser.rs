//! Picks the monkey's next move.
//!
//! It mostly presses what the game has asked about, and clicks what is written on the screen. Each run has its own
//! temperament, because a monkey that does everything equally often never holds one direction for long, and never
//! leaves the Cancel button alone.

use super::plan::{Act, Move};
use crate::harness::{Harness, looks};
use crate::machine::input::{Axis, Button, Control, Event, Player};
use crate::machine::rng::Rng;

const TEXTS: &[&str] = &["a", "e", "Z", "0", "7", " ", "-", "%", "\"", "\\", "é", "ß", "ゲ", "🙂", "hello"];

#[derive(Clone, Copy)]
enum Habit {
    Tap,
    Hold,
    ClickLabel,
    ClickAnywhere,
    Point,
    Stick,
    Type,
}

pub(super) struct Chooser {
    rng: Rng,
    weights: [(Habit, f64); 7],
    /// The longest of its usual pauses, in ticks.
    pace: i64,
    held: Vec<(Control, Player)>,
    last_act: Option<Act>,
}

impl Chooser {
    pub fn new(seed: u64) -> Chooser {
        use Habit::*;
        // Not the game's own stream, or its choices would follow the game's.
        let mut rng = Rng::new(!seed);
        let usual =
            [(Tap, 6.0), (Hold, 4.0), (ClickLabel, 3.0), (ClickAnywhere, 2.0), (Point, 1.0), (Stick, 2.0), (Type, 2.0)];
        let weights = usual.map(|(habit, weight)| (habit, weight * [0.05, 1.0, 1.0, 3.0][rng.int(0, 3) as usize]));
        let pace = [4, 10, 20, 40][rng.int(0, 3) as usize];
        Chooser { rng, weights, pace, held: Vec::new(), last_act: None }
    }

    /// A move that lasts no longer than `most_ticks`.
    pub fn choose(&mut self, game: &Harness, most_ticks: u64) -> Move {
        let act = match &self.last_act {
            // People press the same thing again and again.
            Some(act @ (Act::Tap(..) | Act::Click(..))) if self.rng.float() < 0.15 => act.clone(),
            _ => self.act(game),
        };
        self.last_act = Some(act.clone());
        let ticks = match self.rng.int(0, 99) {
            0..5 => 0,
            5..7 => self.rng.int(30, 6 * self.pace + 30),
            _ => self.rng.int(1, self.pace),
        };
        Move { act: Some(act), ticks: (ticks as u64).min(most_ticks) }
    }

    fn act(&mut self, game: &Harness) -> Act {
        let input = game.session().input();
        let (asked, axes, labels) = (input.asked_controls(), input.interest.axes(), game.session().labels());
        let clicks = asked.iter().any(|control| match control {
            Control::Button(button) => *button == Button::MOUSE_LEFT,
            Control::Action(name) => input.buttons(name, Player::ONE).contains(&Button::MOUSE_LEFT),
        });
        let weights = self.weights.map(|(habit, weight)| {
            let is_useful = match habit {
                Habit::Tap | Habit::Hold => true,
                Habit::ClickLabel => clicks && !labels.is_empty(),
                Habit::ClickAnywhere => clicks,
                Habit::Point => input.interest.mouse,
                Habit::Stick => !axes.is_empty(),
                Habit::Type => input.interest.text,
            };
            // A game may look at one input only while another is down, so none is ruled out.
            (habit, if is_useful { weight } else { weight / 50.0 })
        });
        let mut roll = self.rng.float() * weights.iter().map(|(_, weight)| weight).sum::<f64>();
        let chosen = weights.iter().find(|(_, weight)| {
            roll -= weight;
            roll < 0.0
        });

        let player = Player::new(self.rng.int(1, input.interest.last_player.number() as i64)).unwrap_or_default();
        let actions: Vec<_> = input.bindings().actions().map(|name| Control::Action(name.into())).collect();
        let controls = if asked.is_empty() || self.rng.float() < 0.05 { &actions } else { &asked };
        let control = self.pick(controls).clone();
        match chosen.map_or(Habit::Tap, |(habit, _)| *habit) {
            Habit::Tap => Act::Tap(control, player),
            Habit::Hold => Act::Send(self.hold_or_release(control, player)),
            Habit::ClickLabel if !labels.is_empty() => {
                let (x, y) = looks::centre(self.pick(labels));
                Act::Click(x, y)
            }
            Habit::ClickLabel | Habit::ClickAnywhere => {
                let (x, y) = self.point(game);
                Act::Click(x, y)
            }
            Habit::Point => {
                let (x, y) = self.point(game);
                Act::Send(Event::Mouse(x, y))
            }
            Habit::Stick => {
                let axis = *self.pick(if axes.is_empty() { &Axis::ALL } else { &axes });
                let anywhere = self.rng.int(-100, 100) as f64 / 100.0;
                Act::Send(Event::Axis(axis, axis.quantise(*self.pick(&[-1.0, 0.0, 1.0, anywhere])), player))
            }
            Habit::Type => Act::Send(Event::Text((*self.pick(TEXTS)).into())),
        }
    }

    /// Few fingers stay down at once, as on a real pad.
    fn hold_or_release(&mut self, control: Control, player: Player) -> Event {
        let already = self.held.iter().position(|held| held.0 == control && held.1 == player);
        let tired = (self.rng.int(0, 2) < self.held.len() as i64).then(|| self.rng.int(0, self.held.len() as i64 - 1));
        if let Some(position) = already.or(tired.map(|position| position as usize)) {
            let (control, player) = self.held.remove(position);
            return Event::Up(control, player);
        }
        self.held.push((control.clone(), player));
        Event::Down(control, player)
    }

    /// Somewhere on the screen, and now and then on or just past its edge.
    fn point(&mut self, game: &Harness) -> (i32, i32) {
        let screen = game.session().screen();
        let mut along = |length: i64| match self.rng.int(0, 19) {
            0 => *self.pick(&[-20, -1, 0, length - 1, length, length + 20]) as i32,
            _ => self.rng.int(0, length - 1) as i32,
        };
        (along(screen.width() as i64), along(screen.height() as i64))
    }

    fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.rng.int(0, choices.len() as i64 - 1) as usize]
    }
}
