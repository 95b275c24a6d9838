//! Reads pads through gilrs, and shakes them.
//!
//! gilrs lives on a thread that sleeps until a pad reports. The window opens without waiting for it, and a paused
//! game has nothing to poll.

use std::collections::BTreeMap;
use std::thread;

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{EventType, GamepadId, Gilrs, GilrsBuilder};

use super::pad_axes::PadAxes;
use super::seats::{PadId, Report, Seats};
use crate::machine::input::{Axis, Button, Player, Rumble};
use crate::shell::Event;

/// The longest that one rumble lasts.
const RUMBLE_SECONDS: f64 = 60.0;
/// gilrs shakes a pad for two of its 50 ms steps longer than it is told to.
const RUMBLE_OVERRUN_MS: u32 = 100;

/// What the pads' thread sends.
pub enum PadMessage {
    Report(PadId, Report),
    /// The pad can rumble, through this.
    Motor(PadId, Effect),
    /// There will be no pads, for this reason.
    Unavailable(String),
}

/// Starts the thread, which ends when `send` returns false.
pub fn listen(send: impl Fn(PadMessage) -> bool + Send + 'static) {
    thread::spawn(move || {
        // `Seats` and the input layer do the filters' work, the same way for every pad.
        let mut gilrs = match GilrsBuilder::new().with_default_filters(false).build() {
            Ok(gilrs) => gilrs,
            Err(error) => {
                send(PadMessage::Unavailable(error.to_string()));
                return;
            }
        };
        let present: Vec<GamepadId> = gilrs.gamepads().map(|(id, _)| id).collect();
        let mut axes = BTreeMap::new();
        let mut messages: Vec<PadMessage> =
            present.into_iter().flat_map(|id| connect(&mut gilrs, id, &mut axes)).collect();
        while messages.drain(..).all(&send) {
            match gilrs.next_event_blocking(None) {
                Some(event) if event.event == EventType::Connected => {
                    messages = connect(&mut gilrs, event.id, &mut axes)
                }
                Some(event) => {
                    let pad = event.id.into();
                    let corrected = axes.get_mut(&pad).and_then(|axes| axes.correct(event.event));
                    let reports = corrected.unwrap_or_else(|| report(event.event).into_iter().collect());
                    messages.extend(reports.into_iter().map(|report| PadMessage::Report(pad, report)));
                }
                None => {}
            }
        }
    });
}

fn connect(gilrs: &mut Gilrs, id: GamepadId, axes: &mut BTreeMap<PadId, PadAxes>) -> Vec<PadMessage> {
    let model = gilrs.gamepad(id).uuid();
    axes.insert(id.into(), PadAxes::of(gilrs, model));
    let connected = PadMessage::Report(id.into(), Report::Connected(model));
    let mut motor = EffectBuilder::new();
    for kind in [BaseEffectType::Strong { magnitude: u16::MAX }, BaseEffectType::Weak { magnitude: u16::MAX }] {
        motor.add_effect(BaseEffect { kind, ..BaseEffect::default() });
    }
    let motor = motor.gamepads(&[id]).finish(gilrs).ok().map(|effect| PadMessage::Motor(id.into(), effect));
    [connected].into_iter().chain(motor).collect()
}

pub fn report(event: EventType) -> Option<Report> {
    use gilrs::{Axis as A, Button as B};
    Some(match event {
        EventType::Disconnected => Report::Disconnected,
        // gilrs gives triggers a value whether they are analogue or, as on an F310 in D mode, plain buttons.
        EventType::ButtonChanged(B::LeftTrigger2, value, _) => Report::Axis(Axis::LeftTrigger, value),
        EventType::ButtonChanged(B::RightTrigger2, value, _) => Report::Axis(Axis::RightTrigger, value),
        EventType::ButtonPressed(button, _) => Report::Button(button_of(button)?, true),
        EventType::ButtonReleased(button, _) => Report::Button(button_of(button)?, false),
        EventType::AxisChanged(axis, value, _) => match axis {
            A::LeftStickX => Report::Axis(Axis::LeftX, value),
            A::LeftStickY => Report::Axis(Axis::LeftY, -value),
            A::RightStickX => Report::Axis(Axis::RightX, value),
            A::RightStickY => Report::Axis(Axis::RightY, -value),
            A::LeftZ => Report::Axis(Axis::LeftTrigger, (value + 1.0) / 2.0),
            A::RightZ => Report::Axis(Axis::RightTrigger, (value + 1.0) / 2.0),
            A::DPadX => Report::HatX(value),
            A::DPadY => Report::HatY(-value),
            A::Unknown => return None,
        },
        _ => return None,
    })
}

pub fn button_of(button: gilrs::Button) -> Option<Button> {
    use gilrs::Button as B;
    Some(match button {
        B::South => Button::PAD_SOUTH,
        B::East => Button::PAD_EAST,
        B::West => Button::PAD_WEST,
        B::North => Button::PAD_NORTH,
        B::DPadLeft => Button::PAD_LEFT,
        B::DPadRight => Button::PAD_RIGHT,
        B::DPadUp => Button::PAD_UP,
        B::DPadDown => Button::PAD_DOWN,
        B::LeftTrigger => Button::PAD_LEFT_SHOULDER,
        B::RightTrigger => Button::PAD_RIGHT_SHOULDER,
        B::LeftThumb => Button::PAD_LEFT_STICK,
        B::RightThumb => Button::PAD_RIGHT_STICK,
        B::Select => Button::PAD_SELECT,
        B::Start => Button::PAD_START,
        B::Mode => Button::PAD_GUIDE,
        B::LeftTrigger2 | B::RightTrigger2 | B::C | B::Z | B::Unknown => return None,
    })
}

/// The window's side of the pads.
#[derive(Default)]
pub struct Pads {
    seats: Seats,
    motors: BTreeMap<PadId, Effect>,
}

impl Pads {
    /// The events that a message from the thread comes to.
    pub fn take(&mut self, message: PadMessage) -> Vec<Event> {
        match message {
            PadMessage::Report(pad, report) => {
                if report == Report::Disconnected {
                    self.motors.remove(&pad);
                }
                return self.seats.take(pad, report);
            }
            PadMessage::Motor(pad, effect) => drop(self.motors.insert(pad, effect)),
            PadMessage::Unavailable(reason) => {
                crate::platform::terminal::eprintln!("hotcart: playing without pads: {reason}")
            }
        }
        Vec::new()
    }

    /// Shakes the pads that `rumble` names, in place of whatever they were doing.
    pub fn rumble(&self, rumble: Rumble) {
        let players = Player::all().filter(|&player| rumble.player.is_none_or(|named| named == player));
        for motor in players.filter_map(|player| self.motors.get(&self.seats.pad_of(player)?)) {
            let length_ms = (rumble.seconds.min(RUMBLE_SECONDS) * 1000.0) as u32;
            // These fail only once the pad has gone, which its next report will say.
            let _ = motor.set_gain(rumble.strength as f32);
            let _ = motor.set_repeat(Repeat::For(Ticks::from_ms(length_ms.saturating_sub(RUMBLE_OVERRUN_MS))));
            let _ = if length_ms == 0 { motor.stop() } else { motor.play() };
        }
    }
}
