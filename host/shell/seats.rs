//! Which pad is which player's, and what each of its reports means.

use std::collections::BTreeMap;

use crate::machine::input::{Axis, Button, Player};
use crate::machine::limits::PLAYERS;
use crate::shell::Event;

/// The system's number for a connected pad. It may differ the next time that the pad is plugged in.
pub type PadId = usize;
/// A pad's make and model, which is as near as systems come to telling one pad from another.
pub type Model = [u8; 16];

/// What a pad reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Report {
    Connected(Model),
    Disconnected,
    Button(Button, bool),
    /// A stick from -1 to 1 with down positive, or a trigger from 0 to 1.
    Axis(Axis, f32),
    /// A d-pad that is reported as two axes: left to right, from -1 to 1.
    HatX(f32),
    /// Up to down.
    HatY(f32),
}

#[derive(Clone, Debug)]
struct Seat {
    /// `None` once it has been unplugged. The seat remembers its model, for when it comes back.
    pad: Option<PadId>,
    model: Model,
    axes: [i16; Axis::ALL.len()],
    hat: [i8; 2],
}

/// The four players' pads.
///
/// Keyboards, mice and tablets often pass for pads, with sticks that are stuck in a corner. So a pad is seated only
/// when one of its buttons is pressed, and nothing that it reported before then counts.
#[derive(Debug, Default)]
pub struct Seats {
    connected: BTreeMap<PadId, Model>,
    seats: [Option<Seat>; PLAYERS],
}

impl Seats {
    /// The pad that `player` holds.
    pub fn pad_of(&self, player: Player) -> Option<PadId> {
        self.seats[player.index()].as_ref()?.pad
    }

    /// The events that one report comes to.
    pub fn take(&mut self, pad: PadId, report: Report) -> Vec<Event> {
        let mut events = Vec::new();
        if let Report::Connected(model) = report {
            self.connected.insert(pad, model);
        }
        let seated = Player::all().find(|&player| self.pad_of(player) == Some(pad));
        let player = seated.or_else(|| {
            let player = self.find_seat(pad, report)?;
            events.push(Event::Pad(true, player));
            Some(player)
        });
        if report == Report::Disconnected {
            self.connected.remove(&pad);
        }
        let Some((player, Some(seat))) = player.map(|player| (player, &mut self.seats[player.index()])) else {
            return events;
        };
        match report {
            Report::Connected(_) => {}
            Report::Disconnected => {
                seat.pad = None;
                events.push(Event::Pad(false, player));
            }
            Report::Button(button, true) => events.push(Event::Down(button, player)),
            Report::Button(button, false) => events.push(Event::Up(button, player)),
            Report::Axis(axis, position) => {
                let value = axis.quantise(position.into());
                let old = &mut seat.axes[axis as usize];
                // A stick in a steady hand trembles, and each change would be a line of the record.
                const TREMBLE: i16 = 10;
                if value != *old && ((value - *old).abs() >= TREMBLE || value.abs() == Axis::FULL) {
                    *old = value;
                    events.push(Event::Axis(axis, value, player));
                }
            }
            Report::HatX(position) => {
                move_hat(&mut seat.hat[0], position, [Button::PAD_LEFT, Button::PAD_RIGHT], player, &mut events)
            }
            Report::HatY(position) => {
                move_hat(&mut seat.hat[1], position, [Button::PAD_UP, Button::PAD_DOWN], player, &mut events)
            }
        }
        events
    }

    fn find_seat(&mut self, pad: PadId, report: Report) -> Option<Player> {
        let model = *self.connected.get(&pad)?;
        let mut vacant = Player::all().filter(|&player| self.pad_of(player).is_none());
        let player = match report {
            Report::Connected(_) => {
                vacant.find(|player| self.seats[player.index()].as_ref().is_some_and(|seat| seat.model == model))
            }
            Report::Button(_, true) => vacant.next(),
            _ => None,
        }?;
        self.seats[player.index()] = Some(Seat { pad: Some(pad), model, axes: Default::default(), hat: [0; 2] });
        Some(player)
    }
}

fn move_hat(side: &mut i8, position: f32, buttons: [Button; 2], player: Player, events: &mut Vec<Event>) {
    let button = |side: i8| (side != 0).then(|| buttons[usize::from(side > 0)]);
    let new = position.round().clamp(-1.0, 1.0) as i8;
    if new != *side {
        events.extend(button(*side).map(|button| Event::Up(button, player)));
        events.extend(button(new).map(|button| Event::Down(button, player)));
        *side = new;
    }
}
