//! Which device each player is using, and so which control to name for an action.

use super::{Button, Device, Input, Player, Slot, names};
use crate::machine::limits::PLAYERS;

/// The keyboard and the mouse count as one device, since a player uses them together.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LastUsed {
    is_pad: [bool; PLAYERS],
    /// Whoever pressed something last.
    player: Player,
}

impl LastUsed {
    pub fn note(&mut self, player: Player, is_pad: bool) {
        (self.is_pad[player.index()], self.player) = (is_pad, player);
    }

    pub fn unplug(&mut self, player: Player) {
        self.is_pad[player.index()] = false;
        if self.player == player {
            self.player = Player::ONE;
        }
    }
}

impl Input {
    /// Notes a key or a mouse button, which is player 1's unless only others have an action on it.
    pub(super) fn note_desk_button(&mut self, button: Button) {
        let is_theirs =
            |player: &Player| self.layout.actions.iter().any(|sets| sets[player.index()].has(button.index()));
        let player = Player::all().find(is_theirs).unwrap_or_default();
        self.last_used.note(player, false);
    }

    /// What to call a control on screen. For an action that is its first button on the device last used, or else its
    /// first on any, or else nothing. No `player` means whoever pressed something last, or else anyone who has a button.
    pub fn hint(&self, Slot(slot): Slot, player: Option<Player>) -> String {
        let of_action = |action| {
            let others = Player::all().filter(|_| player.is_none());
            [player.unwrap_or(self.last_used.player)].into_iter().chain(others).find_map(|player| {
                let is_pad = self.last_used.is_pad[player.index()];
                self.buttons(action, player).into_iter().min_by_key(|button| (button.device() == Device::Pad) != is_pad)
            })
        };
        let button =
            Button::all().nth(slot).or_else(|| of_action(self.bindings().actions().nth(slot - Button::COUNT)?));
        button.map(names::of_button).unwrap_or_default()
    }
}
