//! Which buttons make each action, for each player.

use super::control::{Button, Device, Player, check_action_name};
use crate::machine::limits::{ACTIONS, PLAYERS};

const DEFAULTS: &[(&str, &[&str])] = &[
    ("left", &["key:left", "pad:left", "pad:left_stick_left"]),
    ("right", &["key:right", "pad:right", "pad:left_stick_right"]),
    ("up", &["key:up", "pad:up", "pad:left_stick_up"]),
    ("down", &["key:down", "pad:down", "pad:left_stick_down"]),
    ("confirm", &["key:space", "key:enter", "key:numpad_enter", "pad:south"]),
    ("cancel", &["key:backspace", "pad:east"]),
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Action {
    name: String,
    /// From `[actions]`: the keys are player 1's, and the pad's buttons everyone's.
    shared: Vec<Button>,
    /// From `[playerN.actions]`.
    own: [Option<Vec<Button>>; PLAYERS],
}

/// A game's actions. The default has `left`, `right`, `up`, `down`, `confirm` and `cancel`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    actions: Vec<Action>,
}

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Bindings { actions: Vec::new() };
        for (action, controls) in DEFAULTS {
            bindings.set(action, controls, None).expect("the default actions are valid");
        }
        bindings
    }
}

impl Bindings {
    /// Adds an action or replaces its controls: an entry of `[actions]`, or with `player` of `[playerN.actions]`.
    pub fn set(&mut self, action: &str, controls: &[impl AsRef<str>], player: Option<Player>) -> Result<(), String> {
        let buttons = controls.iter().map(|name| name.as_ref().parse()).collect::<Result<Vec<_>, _>>()?;
        self.set_buttons(action, &buttons, player)
    }

    /// [`Bindings::set`], with the names already parsed.
    pub fn set_buttons(&mut self, name: &str, buttons: &[Button], player: Option<Player>) -> Result<(), String> {
        check_action_name(name)?;
        let index = self.actions().position(|known| known == name).unwrap_or(self.actions.len());
        if index == ACTIONS {
            return Err(format!("action \"{name}\" would pass the limit of {ACTIONS} actions"));
        } else if index == self.actions.len() {
            self.actions.push(Action { name: name.into(), ..Action::default() });
        }
        let mut distinct = Vec::new();
        for button in buttons {
            if !distinct.contains(button) {
                distinct.push(*button);
            }
        }
        match player {
            Some(player) => self.actions[index].own[player.index()] = Some(distinct),
            None => self.actions[index].shared = distinct,
        }
        Ok(())
    }

    /// The actions' names, in the order that they were first set.
    pub fn actions(&self) -> impl Iterator<Item = &str> {
        self.actions.iter().map(|action| action.name.as_str())
    }

    /// The buttons that make `action` for `player`.
    ///
    /// A player's own list replaces the shared one, but keeps its pad buttons if it names none. A key that is given to
    /// another player leaves player 1's shared actions, so that the two do not move together.
    pub fn buttons(&self, action: &str, player: Player) -> Vec<Button> {
        let Some(action) = self.actions.iter().find(|known| known.name == action) else { return Vec::new() };
        let on_pad = |button: &Button| button.device() == Device::Pad;
        let shared = action.shared.iter().copied();
        match &action.own[player.index()] {
            Some(own) if own.is_empty() || own.iter().any(on_pad) => own.clone(),
            Some(own) => own.iter().copied().chain(shared.filter(on_pad)).collect(),
            None => shared.filter(|button| on_pad(button) || player == Player::ONE && !self.given(button)).collect(),
        }
    }

    fn given(&self, button: &Button) -> bool {
        self.actions.iter().flat_map(|action| &action.own[1..]).flatten().any(|own| own.contains(button))
    }
}
