//! What a game has asked about, which tells `hotcart check` what is worth pressing.

use super::layout::Slots;
use super::{Axis, Button, Control, Input, Player, Slot};

/// The input that a game has looked at so far. It has no effect on the game.
#[derive(Clone, Debug, Default)]
pub struct Interest {
    controls: Slots,
    axes: [bool; Axis::ALL.len()],
    /// The highest player that it has named.
    pub last_player: Player,
    pub mouse: bool,
    pub text: bool,
}

impl Interest {
    #[inline]
    pub fn note_control(&mut self, Slot(slot): Slot, player: Option<Player>) {
        self.controls.add(slot);
        self.note_player(player);
    }

    pub(crate) fn note_wheel(&mut self) {
        Button::WHEEL.as_flattened().iter().for_each(|button| self.controls.add(button.index()));
    }

    pub fn note_axis(&mut self, axis: Axis, player: Option<Player>) {
        self.axes[axis as usize] = true;
        self.note_player(player);
    }

    #[inline]
    fn note_player(&mut self, player: Option<Player>) {
        if let Some(player) = player {
            self.last_player = self.last_player.max(player);
        }
    }

    /// The axes that it has read.
    pub fn axes(&self) -> Vec<Axis> {
        Axis::ALL.into_iter().filter(|axis| self.axes[*axis as usize]).collect()
    }
}

impl Input {
    /// The buttons and actions that the game has asked about.
    pub fn asked_controls(&self) -> Vec<Control> {
        let asked = &self.interest.controls;
        let buttons = Button::all().filter(|button| asked.has(button.index())).map(Control::Button);
        let actions = self.bindings().actions().zip(Button::COUNT..).filter(|(_, slot)| asked.has(*slot));
        buttons.chain(actions.map(|(name, _)| Control::Action(name.into()))).collect()
    }
}
