//! What the players hold and press, latched once a tick from a list of [`Event`]s.
//!
//! Events are applied one at a time and their edges are kept for the tick, so a tap between two ticks is exactly one
//! press, however short it was.

mod bindings;
mod buttons;
mod control;
mod event;
mod hints;
mod interest;
mod key_codes;
mod layout;
pub(crate) mod names;

use std::sync::Arc;

pub use bindings::Bindings;
pub use control::{Axis, Button, Control, Device, Player};
pub use event::Event;
use hints::LastUsed;
pub use interest::Interest;
use layout::{Layout, Slots};

use super::limits::{PLAYERS, RUMBLES};
use super::suggest::hint;

/// A stick's direction goes down at one value and up at a lower one, so that a wobble is one press.
const PRESS_AT: i16 = 500;
const RELEASE_BELOW: i16 = 350;
/// A held control first repeats after 0.4 s, and then 20 times a second.
const REPEAT_DELAY_TICKS: u64 = 24;
const REPEAT_EVERY_TICKS: u64 = 3;

/// A control as [`Input::find`] found it. It is good until the bindings change.
#[derive(Clone, Copy, Debug)]
pub struct Slot(usize);

/// A request to shake a pad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    /// From 0 to 1.
    pub strength: f64,
    pub seconds: f64,
    /// `None` is every pad.
    pub player: Option<Player>,
}

#[derive(Clone, Debug, Default)]
struct Seat {
    down: Slots,
    pressed: Slots,
    released: Slots,
    /// Actions that an event holds by name.
    direct: Slots,
    /// How many ticks ago each slot that is down was pressed.
    ages: Vec<(usize, u64)>,
    axes: [i16; Axis::ALL.len()],
    has_pad: bool,
}

impl Seat {
    fn set(&mut self, slot: usize, down: bool) {
        if self.down.has(slot) != down {
            self.down.put(slot, down);
            if down { &mut self.pressed } else { &mut self.released }.put(slot, true);
            self.ages.retain(|(other, _)| *other != slot);
            self.ages.extend(down.then_some((slot, 0)));
        }
    }

    fn repeats(&self, slot: usize) -> bool {
        let is_due = |age: u64| age >= REPEAT_DELAY_TICKS && age.is_multiple_of(REPEAT_EVERY_TICKS);
        self.down.has(slot) && self.ages.iter().any(|&(other, age)| other == slot && is_due(age))
    }

    fn push(&mut self, axis: Axis, value: i16) {
        let value = axis.clamp_value(value);
        self.axes[axis as usize] = value;
        self.has_pad |= value != 0;
        for (button, sign) in axis.buttons() {
            let threshold = if self.down.has(button.index()) { RELEASE_BELOW } else { PRESS_AT };
            self.set(button.index(), value * sign >= threshold);
        }
    }
}

/// The state of every control in this tick. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Input {
    pub interest: Interest,
    /// Whether the game wants the system's pointer shown.
    pub(crate) shows_cursor: bool,
    /// Whether the game has asked, in this tick, to be given Esc.
    pub(crate) captures_escape: bool,
    /// Where the player's rebinding is kept, if the game has asked for a place other than its id.
    pub(crate) profile: Option<String>,
    /// Whether the game has asked for typed text in this tick.
    pub(crate) reads_text: bool,
    layout: Arc<Layout>,
    seats: [Seat; PLAYERS],
    /// Whether the last tick had events, and so may have left edges to clear.
    had_events: bool,
    mouse: (i32, i32),
    has_mouse_moved: bool,
    wheel: [i32; 2],
    typed: String,
    last_used: LastUsed,
    rumbles: Vec<Rumble>,
}

impl Default for Input {
    fn default() -> Self {
        Input::new(Bindings::default())
    }
}

impl Input {
    /// Nothing held, and the mouse at the top left.
    pub fn new(bindings: Bindings) -> Input {
        let mut layout = Layout { manifest: bindings, ..Layout::default() };
        layout.resolve();
        Input {
            interest: Interest::default(),
            shows_cursor: true,
            captures_escape: false,
            profile: None,
            reads_text: false,
            layout: Arc::new(layout),
            seats: Default::default(),
            had_events: false,
            mouse: (0, 0),
            has_mouse_moved: false,
            wheel: [0; 2],
            typed: String::new(),
            last_used: LastUsed::default(),
            rumbles: Vec::new(),
        }
    }

    /// Begins a tick, with what has happened since the last one. An action that the game lacks is passed over.
    pub fn latch(&mut self, events: &[Event]) {
        (self.captures_escape, self.reads_text) = (false, false);
        self.seats.iter_mut().flat_map(|seat| &mut seat.ages).for_each(|(_, age)| *age += 1);
        if self.had_events {
            self.typed.clear();
            (self.has_mouse_moved, self.wheel) = (false, [0; 2]);
            self.seats.iter_mut().for_each(|seat| (seat.pressed, seat.released) = Default::default());
        }
        self.had_events = !events.is_empty();
        for event in events {
            self.apply(event);
        }
    }

    fn apply(&mut self, event: &Event) {
        self.note_use(event);
        match event {
            Event::Mouse(x, y) | Event::Rest(x, y) => return self.mouse = (*x, *y),
            Event::Text(text) => return self.typed.push_str(text),
            Event::Down(control, player) => self.set(control, *player, true),
            Event::Up(control, player) => self.set(control, *player, false),
            Event::Axis(axis, value, player) => self.seats[player.index()].push(*axis, *value),
            Event::Pad(true, player) => self.seats[player.index()].has_pad = true,
            Event::Pad(false, player) => {
                let seat = &mut self.seats[player.index()];
                Button::all()
                    .filter(|button| button.device() == Device::Pad)
                    .for_each(|pad| seat.set(pad.index(), false));
                (seat.axes, seat.has_pad) = Default::default();
            }
            Event::Rebind(action, buttons, player) => self.relayout(|layout| {
                let key = (action.clone(), *player);
                match buttons {
                    Some(buttons) => layout.rebound.insert(key, buttons.clone()),
                    None => layout.rebound.remove(&key),
                };
            }),
        }
        self.follow_buttons(Seat::set);
    }

    /// Follows the mouse's moves, the wheel's notches and which device is in use.
    fn note_use(&mut self, event: &Event) {
        match *event {
            Event::Mouse(x, y) => self.has_mouse_moved |= self.mouse != (x, y),
            Event::Down(Control::Button(button), _) if button.device() != Device::Pad => {
                for (notches, [back, forward]) in self.wheel.iter_mut().zip(Button::WHEEL) {
                    *notches += i32::from(button == forward) - i32::from(button == back);
                }
                self.note_desk_button(button);
            }
            Event::Down(Control::Button(_), player) | Event::Pad(true, player) => self.last_used.note(player, true),
            Event::Axis(_, value, player) if value.saturating_abs() >= PRESS_AT => self.last_used.note(player, true),
            Event::Pad(false, player) => self.last_used.unplug(player),
            _ => {}
        }
    }

    fn set(&mut self, control: &Control, player: Player, down: bool) {
        let seat = &mut self.seats[player.index()];
        match control {
            Control::Action(name) => {
                if let Some(&slot) = self.layout.slots.get(name.as_bytes()) {
                    seat.direct.put(slot, down);
                }
            }
            Control::Button(button) => match (button.device(), button.axis()) {
                // Some pads report their triggers as buttons: the axis is then all or nothing.
                (_, Some((axis, sign))) if down => seat.push(axis, sign * Axis::FULL),
                (_, Some((axis, _))) if seat.down.has(button.index()) => seat.push(axis, 0),
                (Device::Pad, _) => {
                    seat.has_pad |= down;
                    seat.set(button.index(), down);
                }
                _ => self.seats[0].set(button.index(), down),
            },
        }
    }

    /// Brings each action into line with its buttons.
    fn follow_buttons(&mut self, set: impl Fn(&mut Seat, usize, bool)) {
        let mut desk = self.seats[0].down;
        Button::all().take_while(|button| button.device() == Device::Pad).for_each(|pad| desk.put(pad.index(), false));
        for (index, seat) in self.seats.iter_mut().enumerate() {
            for (buttons, slot) in self.layout.actions.iter().zip(Button::COUNT..) {
                let down = seat.direct.has(slot) || buttons[index].meets(&seat.down) || buttons[index].meets(&desk);
                set(seat, slot, down);
            }
        }
    }

    /// Changes the bindings. Each action keeps its state, though its slot may move, and none is pressed by the change.
    fn relayout(&mut self, change: impl FnOnce(&mut Layout)) {
        let old_names: Vec<String> = self.bindings().actions().map(String::from).collect();
        let layout = Arc::make_mut(&mut self.layout);
        change(layout);
        layout.resolve();
        for set in self.seats.iter_mut().flat_map(|seat| [&mut seat.pressed, &mut seat.released, &mut seat.direct]) {
            let old = *set;
            for (name, slot) in layout.game.actions().zip(Button::COUNT..) {
                let old_index = old_names.iter().position(|old_name| old_name == name);
                set.put(slot, old_index.is_some_and(|index| old.has(Button::COUNT + index)));
            }
        }
        self.follow_buttons(|seat, slot, down| seat.down.put(slot, down));
    }

    /// Takes the actions of an edited game.toml. What `input.bind` and the player chose stays.
    pub fn set_bindings(&mut self, bindings: Bindings) {
        self.relayout(|layout| layout.manifest = bindings);
    }

    /// `input.bind`: makes an action or replaces its buttons.
    pub fn bind(&mut self, action: &str, buttons: &[Button], player: Option<Player>) -> Result<(), String> {
        let mut changed = self.bindings().clone();
        changed.set_buttons(action, buttons, player)?;
        let entry = (action.to_owned(), player, buttons.to_vec());
        if !self.layout.bound.contains(&entry) {
            self.relayout(|layout| match layout.bound.iter_mut().find(|old| old.0 == action && old.1 == player) {
                Some(old) => *old = entry,
                None => layout.bound.push(entry),
            });
        }
        Ok(())
    }

    /// The game's own actions: game.toml and `input.bind`, without the player's choices.
    pub fn bindings(&self) -> &Bindings {
        &self.layout.game
    }

    /// The buttons that make `action` now, the player's choices included.
    pub fn buttons(&self, action: &str, player: Player) -> Vec<Button> {
        self.layout.buttons(action, player)
    }

    /// Looks up an action or a raw control.
    #[inline]
    pub fn find(&self, name: &[u8]) -> Result<Slot, String> {
        match self.layout.slots.get(name) {
            Some(&slot) => Ok(Slot(slot)),
            None => Err(self.unknown(&String::from_utf8_lossy(name))),
        }
    }

    #[cold]
    fn unknown(&self, name: &str) -> String {
        if let (true, Err(message)) = (name.contains(':'), name.parse::<Button>()) {
            return message;
        }
        let actions: Vec<&str> = self.bindings().actions().collect();
        let hints = [hint(name, &actions), control::button_hint(name)];
        match hints.iter().find(|hint| !hint.is_empty()) {
            Some(hint) => format!("no action \"{name}\"{hint}"),
            None => format!("no action \"{name}\": add it to [actions] in game.toml, or use {}", actions.join(", ")),
        }
    }

    #[inline]
    fn seats(&self, player: Option<Player>) -> &[Seat] {
        player.map_or(&self.seats, |player| std::slice::from_ref(&self.seats[player.index()]))
    }

    /// Whether it is down, or was tapped in this tick. No `player` means any.
    #[inline]
    pub fn held(&self, Slot(slot): Slot, player: Option<Player>) -> bool {
        self.seats(player).iter().any(|seat| seat.down.has(slot) || seat.pressed.has(slot))
    }

    /// Whether it went down in this tick.
    #[inline]
    pub fn pressed(&self, Slot(slot): Slot, player: Option<Player>) -> bool {
        self.had_events && self.seats(player).iter().any(|seat| seat.pressed.has(slot))
    }

    /// Whether it went down in this tick, or has been held until a key would repeat.
    pub fn repeated(&self, slot: Slot, player: Option<Player>) -> bool {
        self.pressed(slot, player) || self.seats(player).iter().any(|seat| seat.repeats(slot.0))
    }

    /// Whether it came up in this tick.
    #[inline]
    pub fn released(&self, Slot(slot): Slot, player: Option<Player>) -> bool {
        self.had_events && self.seats(player).iter().any(|seat| seat.released.has(slot))
    }

    /// From -1 to 1. With no `player`, the one that is pushed furthest.
    pub fn axis(&self, axis: Axis, player: Option<Player>) -> f64 {
        let values = self.seats(player).iter().rev().map(|seat| seat.axes[axis as usize]);
        f64::from(values.max_by_key(|value| value.abs()).unwrap_or(0)) / f64::from(Axis::FULL)
    }

    /// The pointer, in the game's pixels.
    pub fn mouse(&self) -> (i32, i32) {
        self.mouse
    }

    /// Whether the player has moved the pointer in this tick.
    pub fn has_mouse_moved(&self) -> bool {
        self.has_mouse_moved
    }

    /// The notches that the wheel has turned in this tick: to the right, and up.
    pub fn wheel(&self) -> [i32; 2] {
        self.wheel
    }

    /// The text typed in this tick.
    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// How many players have a pad.
    pub fn pads(&self) -> usize {
        self.seats.iter().filter(|seat| seat.has_pad).count()
    }

    /// Queues a rumble for the driver. Past [`RUMBLES`] the newest replaces the one before it.
    pub fn rumble(&mut self, rumble: Rumble) {
        self.rumbles.truncate(RUMBLES - 1);
        self.rumbles.push(rumble);
    }

    /// The rumbles asked for since the last call.
    pub fn take_rumbles(&mut self) -> Vec<Rumble> {
        std::mem::take(&mut self.rumbles)
    }

    /// The events that let go of everything, as when the window loses focus.
    pub fn release_events(&self) -> Vec<Event> {
        let mut events = Vec::new();
        for (player, seat) in Player::all().zip(&self.seats) {
            let buttons = Button::all().filter(|button| button.axis().is_none() && seat.down.has(button.index()));
            events.extend(buttons.map(|button| Event::Up(button.into(), player)));
            let actions = self.bindings().actions().zip(Button::COUNT..).filter(|(_, slot)| seat.direct.has(*slot));
            events.extend(actions.map(|(name, _)| Event::Up(Control::Action(name.into()), player)));
            let axes = Axis::ALL.into_iter().filter(|axis| seat.axes[*axis as usize] != 0);
            events.extend(axes.map(|axis| Event::Axis(axis, 0, player)));
        }
        events
    }

    /// The events that tell a fresh `Input` what outlasts a restart: the player's bindings, the pads and the pointer.
    pub fn lasting_events(&self) -> Vec<Event> {
        let rebound = self.layout.rebound.iter();
        let rebinds = rebound.map(|((action, player), to)| Event::Rebind(action.clone(), Some(to.clone()), *player));
        let pads = Player::all().filter(|player| self.seats[player.index()].has_pad);
        let mouse = (self.mouse != (0, 0)).then_some(Event::Mouse(self.mouse.0, self.mouse.1));
        rebinds.chain(pads.map(|player| Event::Pad(true, player))).chain(mouse).collect()
    }
}
