//! Takes the noise out of a person's input: the pointer's path, and the tenth of a second that each click lasts.
//!
//! Each simplification is kept only if the run still has the same random numbers and sounds at every second, and
//! ends with the same picture and save. A game that follows the pointer keeps its moves.

use std::collections::BTreeSet;

use crate::cart::Cart;
use crate::harness::looks;
use crate::machine::input::{Button, Control, Device, Event};
use crate::machine::value::Value;
use crate::session::Config;
use crate::session::replay::{Action, Entry, Playback, Replay, Stop};

/// How many clicks are tried on their labels one at a time, since each try plays the whole run.
const MOST_SINGLE_TRIES: usize = 40;

struct Simplifier<'a> {
    cart: &'a Cart,
    config: &'a Config,
    best: Replay,
    ending: (Vec<u32>, Value),
}

pub(super) fn simplify(cart: &Cart, replay: &Replay, config: &Config) -> Replay {
    let mut best = replay.clone();
    best.entries.retain(|entry| !matches!(entry.action, Action::Picture(_)));
    let Ok(ending) = ending(cart, &best, config) else { return best };
    let mut simplifier = Simplifier { cart, config, best, ending };

    simplifier.try_with(|entries| entries.retain(|entry| !matches!(event(entry), Some(Event::Text(_)))));
    simplifier.try_with(|entries| entries.retain(|entry| !matches!(event(entry), Some(Event::Pad(..)))));
    let pressed = replay.entries.iter().filter_map(|entry| match event(entry) {
        Some(Event::Down(control, _)) => Some(control),
        _ => None,
    });
    for control in pressed.collect::<BTreeSet<_>>() {
        // Some games act as a button goes down, and some as it comes up.
        if !simplifier.try_with(|entries| make_taps(entries, control, true)) {
            simplifier.try_with(|entries| make_taps(entries, control, false));
        }
    }
    // A menu may show where the pointer came to rest.
    if !simplifier.try_with(|entries| drop_moves(entries, false)) {
        simplifier.try_with(|entries| drop_moves(entries, true));
    }
    let aims = label_aims(cart, &simplifier.best, config);
    let aim = |entries: &mut Vec<Entry>, (index, centre): &(usize, Event)| {
        entries[*index].action = Action::Input(centre.clone());
    };
    if !simplifier.try_with(|entries| aims.iter().for_each(|each| aim(entries, each))) {
        for each in aims.iter().take(MOST_SINGLE_TRIES) {
            simplifier.try_with(|entries| aim(entries, each));
        }
    }
    simplifier.best
}

impl Simplifier<'_> {
    fn try_with(&mut self, change: impl FnOnce(&mut Vec<Entry>)) -> bool {
        let mut replay = self.best.clone();
        change(&mut replay.entries);
        let is_same =
            replay == self.best || ending(self.cart, &replay, self.config).is_ok_and(|ending| ending == self.ending);
        if is_same {
            self.best = replay;
        }
        is_same
    }
}

/// The last picture and the save, if the run gets there with its checksums.
pub(super) fn ending(cart: &Cart, replay: &Replay, config: &Config) -> Result<(Vec<u32>, Value), Stop> {
    let mut playback = Playback::start(replay.clone(), cart.clone(), config.clone());
    playback.seek(replay.ticks, u64::MAX)?;
    let mut session = playback.into_session();
    session.draw().map_err(Stop::Fault)?;
    Ok((session.screen().pixels().to_vec(), session.saved().clone()))
}

fn event(entry: &Entry) -> Option<&Event> {
    if let Action::Input(event) = &entry.action { Some(event) } else { None }
}

/// Brings the two ends of each press of `control` together.
fn make_taps(entries: &mut Vec<Entry>, control: &Control, at_down: bool) {
    // Backwards, so that a move leaves the entries that are still to be looked at where they are.
    for index in (0..entries.len()).rev() {
        let up = match event(&entries[index]) {
            Some(Event::Down(down, player)) if down == control => Event::Up(control.clone(), *player),
            _ => continue,
        };
        let Some(end) = (index..entries.len()).find(|&end| event(&entries[end]) == Some(&up)) else { continue };
        let (from, to, tick) =
            if at_down { (end, index + 1, entries[index].tick) } else { (index, end - 1, entries[end].tick) };
        let moved = Entry { tick, ..entries.remove(from) };
        entries.insert(to, moved);
    }
}

/// Moves the pointer only as a mouse button is used, and if asked for the last time.
fn drop_moves(entries: &mut Vec<Entry>, keeps_last: bool) {
    let last = entries.iter().rposition(|entry| matches!(event(entry), Some(Event::Mouse(..)))).filter(|_| keeps_last);
    let is_mouse = |control: &Control| matches!(control, Control::Button(button) if button.device() == Device::Mouse);
    let (mut pointer, mut sent) = (None, None);
    for (index, entry) in std::mem::take(entries).into_iter().enumerate() {
        let needs_pointer = match event(&entry) {
            Some(moved @ Event::Mouse(..)) => {
                pointer = Some(moved.clone());
                if Some(index) != last {
                    continue;
                }
                sent = pointer.clone();
                false
            }
            Some(Event::Down(control, _)) => is_mouse(control),
            Some(Event::Up(control, _)) => is_mouse(control) && pointer != sent,
            _ => false,
        };
        if needs_pointer {
            sent = pointer.clone();
            entries.extend(pointer.clone().map(|moved| Entry { tick: entry.tick, action: Action::Input(moved) }));
        }
        entries.push(entry);
    }
}

/// For each click on a label: the index of the move before it, and a move to the middle of that label.
fn label_aims(cart: &Cart, replay: &Replay, config: &Config) -> Vec<(usize, Event)> {
    let mut playback = Playback::start(replay.clone(), cart.clone(), config.clone()).unchecked();
    let mut aims = Vec::new();
    for (index, pair) in replay.entries.windows(2).enumerate() {
        let (Some(&Event::Mouse(x, y)), Some(Event::Down(Control::Button(Button::MOUSE_LEFT), _))) =
            (event(&pair[0]), event(&pair[1]))
        else {
            continue;
        };
        if playback.seek(pair[0].tick - 1, u64::MAX).is_err() || playback.session_mut().sketch().is_err() {
            break;
        }
        // A button is larger than its text.
        let is_near = |from: i32, length: i32, to: i32, margin: i32| {
            (from.saturating_sub(margin)..from.saturating_add(length).saturating_add(margin)).contains(&to)
        };
        let mut labels = playback.session().labels().iter();
        let near =
            labels.rfind(|at| is_near(at.x, at.width, x, 2 * at.height) && is_near(at.y, at.height, y, at.height / 2));
        aims.extend(near.map(looks::centre).map(|(x, y)| (index, Event::Mouse(x, y))));
    }
    aims
}
