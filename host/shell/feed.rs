//! Stands between the devices and the game.
//!
//! The game does not see what the player does in a menu, and may be swapped for another or rewound. So the feed keeps
//! the true state of the devices, and whenever the game takes input again, tells it what differs.

use std::collections::{BTreeSet, VecDeque};

use crate::cart::settings::Rebinding;
use crate::machine::input::{Axis, Button, Control, Device, Event, Input, Player};
use crate::machine::limits::PLAYERS;

/// A stick moves through a menu past the first value, and again only after falling below the second.
const PUSH_AT: i16 = 600;
const REST_BELOW: i16 = 350;

/// The left and right keys of Shift, Ctrl, Alt or Meta.
pub struct Modifier([Button; 2]);

impl Modifier {
    pub const SHIFT: Modifier = Modifier([Button::named("key:left_shift"), Button::named("key:right_shift")]);
    pub const CTRL: Modifier = Modifier([Button::named("key:left_ctrl"), Button::named("key:right_ctrl")]);
    pub const ALT: Modifier = Modifier([Button::named("key:left_alt"), Button::named("key:right_alt")]);
    pub const META: Modifier = Modifier([Button::named("key:left_meta"), Button::named("key:right_meta")]);
}

/// The devices' state, and the events that are waiting for the game's next tick.
#[derive(Default)]
pub struct Feed {
    queue: VecDeque<Event>,
    held: BTreeSet<(Button, Player)>,
    /// Those of `held` that the game has been told of.
    given: BTreeSet<(Button, Player)>,
    axes: [[i16; Axis::ALL.len()]; PLAYERS],
    pads: [bool; PLAYERS],
    /// Who has the first pad. The later pads follow round from there.
    first_pad: Player,
    mouse: Option<(i32, i32)>,
    /// The input of a tick that failed, which the mended game plays first.
    retry: Option<Vec<Event>>,
    is_game_listening: bool,
    /// The profile whose rebindings the game was last given.
    profile: Option<String>,
}

impl Feed {
    /// Whether either key of a modifier is down.
    pub fn holds(&self, modifier: Modifier) -> bool {
        self.held.iter().any(|(button, _)| modifier.0.contains(button))
    }

    /// Whether a button is down without the game having been told.
    pub fn withholds(&self, button: Button) -> bool {
        self.held.difference(&self.given).any(|(withheld, _)| *withheld == button)
    }

    /// Notes a press, and passes it on if it is `for_game`.
    pub fn press(&mut self, button: Button, player: Player, for_game: bool) {
        self.held.insert((button, player));
        if for_game && self.given.insert((button, player)) {
            self.queue.push_back(Event::Down(button.into(), player));
        }
    }

    /// Notes a release, and passes it on if the press was.
    pub fn release(&mut self, button: Button, player: Player) {
        self.held.remove(&(button, player));
        if self.given.remove(&(button, player)) {
            self.queue.push_back(Event::Up(button.into(), player));
        }
    }

    /// Lets go of every button that `is_lost` picks.
    pub fn release_all(&mut self, is_lost: impl Fn(Device, Player) -> bool) {
        let lost: Vec<_> =
            self.held.iter().copied().filter(|(button, player)| is_lost(button.device(), *player)).collect();
        lost.into_iter().for_each(|(button, player)| self.release(button, player));
    }

    /// Passes on typed text.
    pub fn type_text(&mut self, text: String) {
        self.queue.push_back(Event::Text(text));
    }

    /// Moves the pointer to a pixel of the game. The first report only says where it was when the window opened.
    pub fn point(&mut self, (x, y): (i32, i32)) {
        match self.mouse.replace((x, y)) {
            None => self.queue.push_back(Event::Rest(x, y)),
            Some(old) if old == (x, y) => {}
            Some(_) => {
                self.queue.pop_back_if(|last| matches!(last, Event::Mouse(..)));
                self.queue.push_back(Event::Mouse(x, y));
            }
        }
    }

    /// Moves a stick or trigger, and returns the direction that this pushes, for menus.
    pub fn push(&mut self, axis: Axis, value: i16, player: Player) -> Option<Button> {
        self.axes[player.index()][axis as usize] = value;
        self.queue.pop_back_if(|last| matches!(*last, Event::Axis(old, was, whose) if (old, whose) == (axis, player) && (was == 0) == (value == 0)));
        self.queue.push_back(Event::Axis(axis, value, player));
        let mut pushed = None;
        for button in Button::all() {
            match button.axis().filter(|(own, _)| *own == axis).map(|(_, sign)| value.saturating_mul(sign)) {
                Some(PUSH_AT..) if self.held.insert((button, player)) => pushed = Some(button),
                Some(..REST_BELOW) => drop(self.held.remove(&(button, player))),
                _ => {}
            }
        }
        pushed
    }

    /// Gives a player a pad, or takes it away along with all that was held on it.
    pub fn plug(&mut self, present: bool, player: Player) {
        self.pads[player.index()] = present;
        if !present {
            self.release_all(|device, owner| device == Device::Pad && owner == player);
            self.axes[player.index()] = Default::default();
        }
        self.queue.push_back(Event::Pad(present, player));
    }

    /// The player who has the pad that the devices call `pad`.
    pub fn player_of(&self, pad: Player) -> Player {
        pad.after(self.first_pad.index())
    }

    /// What the devices call the pad of `player`.
    pub fn pad_of(&self, player: Player) -> Player {
        player.after(PLAYERS - self.first_pad.index())
    }

    /// Hands the pads round, with all that is held on them, until the first is `player`'s.
    pub fn give_first_pad(&mut self, player: Player) {
        let steps = self.pad_of(player).index();
        if steps > 0 {
            self.pads.rotate_right(steps);
            self.axes.rotate_right(steps);
            let is_on_pad = |button: Button| button.device() == Device::Pad;
            let moved =
                |&(button, old): &(Button, Player)| (button, if is_on_pad(button) { old.after(steps) } else { old });
            self.held = self.held.iter().map(moved).collect();
            self.given.retain(|(button, _)| !is_on_pad(*button));
            (self.first_pad, self.is_game_listening) = (player, false);
        }
    }

    /// Notes that the game is another one, or at another moment, and knows of nothing that is held.
    pub fn forget_game(&mut self) {
        self.given.clear();
        (self.retry, self.is_game_listening) = (None, false);
    }

    /// Makes `events` the next tick's.
    pub fn retry(&mut self, events: Vec<Event>) {
        self.retry = Some(events);
    }

    /// Drops the events that a stopped game is not going to take, and brings one that goes on again up to date.
    pub fn follow_game(&mut self, is_listening: bool, input: &Input, rebindings: &[Rebinding]) {
        if !is_listening {
            self.queue.clear();
        } else if !self.is_game_listening {
            let mut input = input.clone();
            input.latch(self.retry.as_deref().unwrap_or_default());
            self.queue_differences(&input, rebindings);
        } else if self.profile != input.profile {
            self.queue.extend(rebinding_changes(input, rebindings));
        }
        self.profile.clone_from(&input.profile);
        self.is_game_listening = is_listening;
    }

    /// Replaces the waiting events with those that bring a game's `input` into line with the devices.
    fn queue_differences(&mut self, input: &Input, rebindings: &[Rebinding]) {
        self.queue = rebinding_changes(input, rebindings).into();
        let lasting = input.lasting_events();
        for player in Player::all() {
            let present = self.pads[player.index()];
            if lasting.contains(&Event::Pad(true, player)) != present {
                self.queue.push_back(Event::Pad(present, player));
            }
            for (axis, value) in Axis::ALL.into_iter().zip(self.axes[player.index()]) {
                if input.axis(axis, Some(player)) != f64::from(value) / f64::from(Axis::FULL) {
                    self.queue.push_back(Event::Axis(axis, value, player));
                }
            }
        }
        self.queue.extend(self.mouse.filter(|mouse| *mouse != input.mouse()).map(|(x, y)| Event::Rest(x, y)));
        self.queue.extend(input.release_events().into_iter().filter(|event| match event {
            Event::Up(Control::Button(button), player) => !self.given.contains(&(*button, *player)),
            other => matches!(other, Event::Up(..)),
        }));
    }

    /// The events for one tick.
    ///
    /// After a stall they may hold two presses of one button, or a click and then a move. A tick has room for one
    /// press and one position, so the rest wait for the next.
    pub fn take_tick(&mut self) -> Vec<Event> {
        if let Some(events) = self.retry.take() {
            return events;
        }
        let mut events: Vec<Event> = Vec::new();
        let mut has_click = false;
        while let Some(event) = self.queue.pop_front_if(|event| match event {
            Event::Mouse(..) | Event::Rest(..) => !has_click,
            Event::Down(..) => !events.contains(event),
            _ => true,
        }) {
            has_click |= matches!(&event, Event::Down(Control::Button(button), _) if button.device() == Device::Mouse);
            events.push(event);
        }
        events
    }
}

/// The events that give `input` exactly the player's `rebindings`. One that names an unknown button is passed over.
pub fn rebinding_changes(input: &Input, rebindings: &[Rebinding]) -> Vec<Event> {
    let mut wanted = Vec::new();
    for Rebinding { player, action, controls } in rebindings {
        let Ok(Control::Action(action)) = action.parse() else { continue };
        let Ok(buttons) = controls.iter().map(|name| name.parse()).collect::<Result<Vec<Button>, _>>() else {
            continue;
        };
        let players = Player::all().filter(|each| player.is_none_or(|number| number == each.number()));
        wanted.extend(players.map(|player| Event::Rebind(action.clone(), Some(buttons.clone()), player)));
    }
    let present = input.lasting_events();
    let mut changes = Vec::new();
    for event in present.iter().filter(|event| !wanted.contains(event)) {
        if let Event::Rebind(action, _, player) = event {
            changes.push(Event::Rebind(action.clone(), None, *player));
        }
    }
    changes.extend(wanted.into_iter().filter(|event| !present.contains(event)));
    changes
}
