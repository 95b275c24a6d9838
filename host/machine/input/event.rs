//! One change of input, and its line in a replay.

use std::fmt;
use std::str::FromStr;

use super::control::{Axis, Button, Control, Player, check_action_name};

/// One small change of input. A run's events are all that its player contributes to it.
///
/// As text, a player's number comes last, and is left out for player 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// `down key:space`. Keys and the mouse ignore the player. A repeat changes nothing.
    Down(Control, Player),
    /// `up pad:south 2`.
    Up(Control, Player),
    /// `mouse 320 180`, in the game's pixels.
    Mouse(i32, i32),
    /// `rest 320 180`: where the pointer is found to be, though the player has not just moved it there.
    Rest(i32, i32),
    /// `axis left_x -500`, from [`Axis::quantise`].
    Axis(Axis, i16, Player),
    /// `type "é"`.
    Text(String),
    /// `pad on 2`, `pad off 2`. A pad that goes lets go of everything; any input from a pad connects it.
    Pad(bool, Player),
    /// `bind jump key:x,pad:west`: the player's own choice of every control for an action, which outranks the game's.
    /// `bind jump none` leaves it without any, and `bind jump default` (`None`) withdraws the choice.
    Rebind(String, Option<Vec<Button>>, Player),
}

impl fmt::Display for Event {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let player = match self {
            Event::Mouse(x, y) => return write!(out, "mouse {x} {y}"),
            Event::Rest(x, y) => return write!(out, "rest {x} {y}"),
            Event::Text(text) => return write!(out, "type {}", serde_json::Value::from(text.as_str())),
            Event::Down(control, player) => write!(out, "down {control}").and(Ok(player)),
            Event::Up(control, player) => write!(out, "up {control}").and(Ok(player)),
            Event::Axis(axis, value, player) => write!(out, "axis {} {value}", axis.name()).and(Ok(player)),
            Event::Pad(on, player) => write!(out, "pad {}", if *on { "on" } else { "off" }).and(Ok(player)),
            Event::Rebind(action, buttons, player) => {
                let list = match buttons.as_deref() {
                    None => "default".into(),
                    Some([]) => "none".into(),
                    Some(buttons) => buttons.iter().map(|button| button.name()).collect::<Vec<_>>().join(","),
                };
                write!(out, "bind {action} {list}").and(Ok(player))
            }
        }?;
        if *player == Player::ONE { Ok(()) } else { write!(out, " {}", player.number()) }
    }
}

impl FromStr for Event {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        if let Some(quoted) = line.trim_start().strip_prefix("type ") {
            return serde_json::from_str(quoted).map(Event::Text).map_err(|_| format!("{quoted} is not quoted text"));
        }
        let player = |rest: &[&str]| match rest {
            [] => Ok(Player::ONE),
            [word] => Player::new(number(word)?),
            _ => Err(format!("too many words in \"{line}\"")),
        };
        Ok(match line.split_whitespace().collect::<Vec<_>>().as_slice() {
            ["down", control, rest @ ..] => Event::Down(control.parse()?, player(rest)?),
            ["up", control, rest @ ..] => Event::Up(control.parse()?, player(rest)?),
            ["mouse", x, y] => Event::Mouse(number(x)?, number(y)?),
            ["rest", x, y] => Event::Rest(number(x)?, number(y)?),
            ["axis", axis, value, rest @ ..] => Event::Axis(axis.parse()?, number(value)?, player(rest)?),
            ["pad", state @ ("on" | "off"), rest @ ..] => Event::Pad(*state == "on", player(rest)?),
            ["bind", action, list, rest @ ..] => {
                check_action_name(action)?;
                let buttons = match *list {
                    "default" => None,
                    "none" => Some(Vec::new()),
                    list => Some(list.split(',').map(str::parse).collect::<Result<_, _>>()?),
                };
                Event::Rebind((*action).into(), buttons, player(rest)?)
            }
            _ => return Err(format!("\"{line}\" is not an input event")),
        })
    }
}

fn number<N: FromStr>(word: &str) -> Result<N, String> {
    word.parse().map_err(|_| format!("\"{word}\" is not a whole number in range"))
}
