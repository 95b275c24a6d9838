//! `input`.

use super::{Arg, Args, Function, Host, Outcome, Table, many, nothing, one};
use crate::machine::input::{Button, Input, Player, Rumble, Slot};
use crate::machine::limits::PROFILE_BYTES;

pub const TABLE: Table = Table::of(&[
    Function::new("input.held", |host, args| query(host, args, Input::held)).logged(),
    Function::new("input.pressed", |host, args| query(host, args, Input::pressed)).logged(),
    Function::new("input.released", |host, args| query(host, args, Input::released)).logged(),
    Function::new("input.repeated", |host, args| query(host, args, Input::repeated)).logged(),
    Function::new("input.hint", hint).logged(),
    Function::new("input.axis", axis).logged(),
    Function::new("input.mouse", mouse).logged(),
    Function::new("input.mouse_moved", mouse_moved).logged(),
    Function::new("input.wheel", wheel).logged(),
    Function::new("input.cursor", cursor).logged(),
    Function::new("input.capture_escape", capture_escape).logged(),
    Function::new("input.typed", typed).logged(),
    Function::new("input.pads", |host, _| one(host.input.pads() as i64)).logged(),
    Function::new("input.rumble", rumble).logged(),
    Function::new("input.bind", bind).logged(),
    Function::new("input.profile", profile).logged(),
]);

#[inline]
fn player(arg: Arg) -> Result<Option<Player>, String> {
    arg.optional(|number| Player::new(number.integer()?).map_err(|problem| number.error(problem)))
}

#[inline]
fn query(host: &mut Host, args: &Args, ask: impl Fn(&Input, Slot, Option<Player>) -> bool) -> Outcome {
    let (slot, player) = (host.input.find(args.at(1, "control").bytes()?)?, player(args.at(2, "player"))?);
    host.input.interest.note_control(slot, player);
    one(ask(&host.input, slot, player))
}

fn hint(host: &mut Host, args: &Args) -> Outcome {
    let slot = host.input.find(args.at(1, "control").bytes()?)?;
    one(host.input.hint(slot, player(args.at(2, "player"))?))
}

fn axis(host: &mut Host, args: &Args) -> Outcome {
    let (axis, player) = (args.at(1, "name").string()?.parse()?, player(args.at(2, "player"))?);
    host.input.interest.note_axis(axis, player);
    one(host.input.axis(axis, player))
}

fn mouse(host: &mut Host, _: &Args) -> Outcome {
    host.input.interest.mouse = true;
    let (x, y) = host.input.mouse();
    many([i64::from(x), i64::from(y)])
}

fn mouse_moved(host: &mut Host, _: &Args) -> Outcome {
    host.input.interest.mouse = true;
    one(host.input.has_mouse_moved())
}

fn wheel(host: &mut Host, _: &Args) -> Outcome {
    host.input.interest.note_wheel();
    many(host.input.wheel().map(i64::from))
}

fn cursor(host: &mut Host, args: &Args) -> Outcome {
    let visible = args.at(1, "visible");
    if !visible.is_nil() {
        host.input.shows_cursor = visible.is_truthy();
    }
    one(host.input.shows_cursor)
}

fn capture_escape(host: &mut Host, _: &Args) -> Outcome {
    host.input.captures_escape = true;
    nothing()
}

fn profile(host: &mut Host, args: &Args) -> Outcome {
    let name = args.at(1, "name").optional(|name| name.string())?;
    if name.is_some_and(|name| name.len() > PROFILE_BYTES) {
        return Err(args.at(1, "name").expected(&format!("at most {PROFILE_BYTES} bytes")));
    }
    host.input.profile = name.map(|name| format!("{}:{name}", host.cart.save_id()));
    nothing()
}

fn typed(host: &mut Host, _: &Args) -> Outcome {
    (host.input.interest.text, host.input.reads_text) = (true, true);
    one(host.input.typed())
}

fn rumble(host: &mut Host, args: &Args) -> Outcome {
    let (strength, seconds) = (args.at(1, "strength").number()?.clamp(0.0, 1.0), args.at(2, "seconds"));
    if seconds.number()? < 0.0 {
        return Err(seconds.expected("0 or more"));
    }
    host.input.rumble(Rumble { strength, seconds: seconds.number()?, player: player(args.at(3, "player"))? });
    nothing()
}

fn bind(host: &mut Host, args: &Args) -> Outcome {
    let (action, controls) = (args.at(1, "action").string()?, args.at(2, "controls"));
    let button = |name: Arg| name.string()?.parse::<Button>();
    let buttons = if controls.is_string() {
        vec![button(controls)?]
    } else {
        (1..=controls.length()?).map(|number| controls.item(number, button)).collect::<Result<_, _>>()?
    };
    host.input.bind(action, &buttons, player(args.at(3, "player"))?)?;
    nothing()
}
