//! The parts of an SDL controller mapping that gilrs reads and then drops: half axes (`dpleft:-a0`) and inverted ones
//! (`lefty:a1~`).
//!
//! gilrs reports an axis whole, under the last name that the mapping gives it. That is enough to recover its position,
//! and to hand that to each control which the mapping puts on it.

use gilrs::{EventType, Gilrs};

use super::seats::{Model, Report};
use crate::machine::input::{Axis, Button};

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Button(Button),
    Axis(Axis),
}

/// One entry of a mapping that reads an axis.
struct Entry {
    target: Target,
    axis_number: u8,
    /// 1 or -1 for half of the axis.
    half: Option<f32>,
    is_inverted: bool,
    is_down: bool,
}

/// A pad's axes that gilrs would get wrong.
pub struct PadAxes(Vec<Entry>);

impl PadAxes {
    /// Finds the mapping that gilrs uses for `model`. Its `Debug` text is the only place where gilrs shows that.
    pub fn of(gilrs: &Gilrs, model: Model) -> PadAxes {
        let start = format!("\"{:032x},", u128::from_be_bytes(model));
        let text = format!("{gilrs:?}").to_lowercase();
        let after_name =
            text.split_once(&start).and_then(|(_, line)| line.split_once(',')).map_or("", |(_, rest)| rest);
        PadAxes(after_name.split('"').next().unwrap_or_default().split(',').filter_map(Entry::parse).collect())
    }

    /// What `event` really means, or `None` if gilrs has it right.
    pub fn correct(&mut self, event: EventType) -> Option<Vec<Report>> {
        let (target, position) = match event {
            EventType::ButtonChanged(button, value, _) => (target_of(button)?, Some(value * 2.0 - 1.0)),
            EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => (target_of(button)?, None),
            _ => match super::pads::report(event)? {
                Report::Axis(axis, position) => (Target::Axis(axis), Some(position)),
                _ => return None,
            },
        };
        let number = self.0.iter().find(|entry| entry.target == target)?.axis_number;
        let entries: Vec<&mut Entry> = self.0.iter_mut().filter(|entry| entry.axis_number == number).collect();
        let is_misread = entries.iter().any(|entry| entry.half.is_some() || entry.is_inverted);
        is_misread.then(|| entries.into_iter().filter_map(|entry| entry.follow(position?)).collect())
    }
}

fn target_of(button: gilrs::Button) -> Option<Target> {
    match button {
        gilrs::Button::LeftTrigger2 => Some(Target::Axis(Axis::LeftTrigger)),
        gilrs::Button::RightTrigger2 => Some(Target::Axis(Axis::RightTrigger)),
        other => super::pads::button_of(other).map(Target::Button),
    }
}

impl Entry {
    fn parse(text: &str) -> Option<Entry> {
        let (name, source) = text.split_once(':')?;
        let target = match name {
            "leftx" => Target::Axis(Axis::LeftX),
            "lefty" => Target::Axis(Axis::LeftY),
            "rightx" => Target::Axis(Axis::RightX),
            "righty" => Target::Axis(Axis::RightY),
            "lefttrigger" => Target::Axis(Axis::LeftTrigger),
            "righttrigger" => Target::Axis(Axis::RightTrigger),
            "dpleft" => Target::Button(Button::PAD_LEFT),
            "dpright" => Target::Button(Button::PAD_RIGHT),
            "dpup" => Target::Button(Button::PAD_UP),
            "dpdown" => Target::Button(Button::PAD_DOWN),
            "leftshoulder" => Target::Button(Button::PAD_LEFT_SHOULDER),
            "rightshoulder" => Target::Button(Button::PAD_RIGHT_SHOULDER),
            "leftstick" => Target::Button(Button::PAD_LEFT_STICK),
            "rightstick" => Target::Button(Button::PAD_RIGHT_STICK),
            _ => return None,
        };
        let half =
            [('+', 1.0), ('-', -1.0)].into_iter().find(|(sign, _)| source.starts_with(*sign)).map(|(_, half)| half);
        let axis_number = source.trim_matches(['+', '-', '~']).strip_prefix('a')?.parse().ok()?;
        Some(Entry { target, axis_number, half, is_inverted: source.ends_with('~'), is_down: false })
    }

    /// The report for an axis at `position`, from -1 to 1, if there is news.
    fn follow(&mut self, position: f32) -> Option<Report> {
        let share = self.half.map_or((position + 1.0) / 2.0, |half| (position * half).max(0.0));
        let share = if self.is_inverted { 1.0 - share } else { share };
        match self.target {
            Target::Axis(axis @ (Axis::LeftTrigger | Axis::RightTrigger)) => Some(Report::Axis(axis, share)),
            Target::Axis(axis) => Some(Report::Axis(axis, share * 2.0 - 1.0)),
            Target::Button(button) => {
                let is_down = share > 0.5;
                (std::mem::replace(&mut self.is_down, is_down) != is_down).then_some(Report::Button(button, is_down))
            }
        }
    }
}
