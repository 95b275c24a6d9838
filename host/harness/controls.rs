//! The harness's hands. A `player` of `None` is player 1, or for a pad whoever has the first.

use super::{Harness, Result};
use crate::machine::input::{Axis, Button, Control, Device, Event, Player};

impl Harness {
    /// Taps an action or a raw control within one tick, and advances that tick.
    pub fn press(&mut self, control: &str, player: Option<Player>) -> Result {
        let pressed = self.control(control, player)?;
        self.tap(pressed)
    }

    /// Moves the pointer, taps the left button within one tick, and advances that tick.
    pub fn click(&mut self, x: i32, y: i32) -> Result {
        self.move_to(x, y);
        self.tap((Button::MOUSE_LEFT.into(), Player::ONE))
    }

    /// Clicks the middle of some text on the screen: an exact match first, then the last drawn that contains it.
    pub fn click_label(&mut self, text: &str) -> Result {
        let (x, y) = self.locate(text)?;
        self.click(x, y)
    }

    /// Puts a control down from the next tick on.
    pub fn hold(&mut self, control: &str, player: Option<Player>) -> Result {
        let held = self.control(control, player)?;
        self.put_down(held);
        Ok(())
    }

    /// Lets go of a control from the next tick on. It is no error if it was not held.
    pub fn release(&mut self, control: &str, player: Option<Player>) -> Result {
        let held = self.control(control, player)?;
        self.let_go(&held);
        Ok(())
    }

    /// Lets go of every control and centres every axis, from the next tick on.
    pub fn release_all(&mut self) {
        let mut input = self.session().input().clone();
        input.latch(&self.queued);
        self.queued.extend(input.release_events());
        self.held.clear();
    }

    /// Moves the pointer for the next tick.
    pub fn move_to(&mut self, x: i32, y: i32) {
        self.send(Event::Mouse(x, y));
    }

    /// Turns the wheel by whole notches to the right and up, and advances that tick.
    pub fn wheel(&mut self, x: i32, y: i32) -> Result {
        const MOST_NOTCHES: u32 = 1000;
        if x.unsigned_abs().max(y.unsigned_abs()) > MOST_NOTCHES {
            return Err(format!("the wheel turns at most {MOST_NOTCHES} notches in a tick").into());
        }
        for (notches, buttons) in [x, y].into_iter().zip(Button::WHEEL) {
            (0..notches.abs()).for_each(|_| self.queue_tap((buttons[usize::from(notches > 0)].into(), Player::ONE)));
        }
        self.step(1)
    }

    /// Sets a stick or a trigger from the next tick on. As on a real pad, a value in the dead zone reads as 0.
    pub fn axis(&mut self, name: &str, value: f64, player: Option<Player>) -> Result {
        let axis: Axis = name.parse()?;
        if !(-1.0..=1.0).contains(&value) {
            return Err(format!("an axis goes from -1 to 1, not to {value}").into());
        }
        self.send(Event::Axis(axis, axis.quantise(value), player.unwrap_or(self.session().manifest().first_pad)));
        Ok(())
    }

    /// Types text for the next tick's `input.typed`. It presses no keys.
    pub fn type_text(&mut self, text: &str) {
        self.send(Event::Text(text.into()));
    }

    /// Queues any event for the next tick, such as a pad's being unplugged.
    pub fn send(&mut self, event: Event) {
        self.queued.push(event);
    }

    fn control(&self, name: &str, player: Option<Player>) -> Result<(Control, Player)> {
        self.session().input().find(name.as_bytes())?;
        let control = name.parse()?;
        let is_on_pad = matches!(control, Control::Button(button) if button.device() == Device::Pad);
        Ok((control, player.unwrap_or(if is_on_pad { self.session().manifest().first_pad } else { Player::ONE })))
    }

    pub(super) fn put_down(&mut self, held: (Control, Player)) {
        if !self.held.contains(&held) {
            self.held.push(held.clone());
            self.send(Event::Down(held.0, held.1));
        }
    }

    pub(super) fn let_go(&mut self, held: &(Control, Player)) {
        if let Some(position) = self.held.iter().position(|other| other == held) {
            let (control, player) = self.held.remove(position);
            self.send(Event::Up(control, player));
        }
    }

    pub(super) fn queue_tap(&mut self, pressed: (Control, Player)) {
        self.let_go(&pressed);
        let (control, player) = pressed;
        self.queued.extend([Event::Down(control.clone(), player), Event::Up(control, player)]);
    }

    fn tap(&mut self, pressed: (Control, Player)) -> Result {
        self.queue_tap(pressed);
        self.step(1)
    }
}
