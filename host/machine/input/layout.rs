//! The bindings in force, laid out so that a query is one lookup and one bit.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::bindings::Bindings;
use super::control::{Button, Player};
use crate::machine::limits::{ACTIONS, PLAYERS};

const WORDS: usize = (Button::COUNT + ACTIONS).div_ceil(64);

/// A set of slots. Buttons have the first slots, and actions follow them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Slots([u64; WORDS]);

impl Slots {
    #[inline]
    pub fn has(&self, slot: usize) -> bool {
        self.0[slot / 64] >> (slot % 64) & 1 == 1
    }

    #[inline]
    pub fn add(&mut self, slot: usize) {
        self.0[slot / 64] |= 1 << (slot % 64);
    }

    pub fn put(&mut self, slot: usize, present: bool) {
        self.0[slot / 64] = self.0[slot / 64] & !(1 << (slot % 64)) | u64::from(present) << (slot % 64);
    }

    pub fn meets(&self, other: &Slots) -> bool {
        self.0.iter().zip(other.0).any(|(ours, theirs)| ours & theirs != 0)
    }
}

/// The three sources of bindings, each outranking the one before, and what they come to.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    pub manifest: Bindings,
    /// The calls to `input.bind`, one for each action and player.
    pub bound: Vec<(String, Option<Player>, Vec<Button>)>,
    pub rebound: BTreeMap<(String, Player), Vec<Button>>,
    /// `manifest` and `bound` together.
    pub game: Bindings,
    pub slots: FxHashMap<Box<[u8]>, usize>,
    /// The buttons of each action, for each player.
    pub actions: Vec<[Slots; PLAYERS]>,
}

impl Layout {
    /// Works out the last three fields from the first three.
    pub fn resolve(&mut self) {
        self.game = self.manifest.clone();
        for (action, player, buttons) in &self.bound {
            // Each was checked as it was bound. Only an edited game.toml with too many actions can crowd one out.
            let _ = self.game.set_buttons(action, buttons, *player);
        }
        if self.slots.is_empty() {
            self.slots.extend(Button::all().map(|button| (button.name().as_bytes().into(), button.index())));
        }
        self.slots.retain(|_, slot| *slot < Button::COUNT);
        self.slots.extend(self.game.actions().map(|name| name.as_bytes().into()).zip(Button::COUNT..));
        let of_action = |action| {
            let mut sets = [Slots::default(); PLAYERS];
            for player in Player::all() {
                self.buttons(action, player).iter().for_each(|button| sets[player.index()].put(button.index(), true));
            }
            sets
        };
        self.actions = self.game.actions().map(of_action).collect();
    }

    pub fn buttons(&self, action: &str, player: Player) -> Vec<Button> {
        self.rebound.get(&(action.into(), player)).cloned().unwrap_or_else(|| self.game.buttons(action, player))
    }
}
