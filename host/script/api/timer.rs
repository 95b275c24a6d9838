//! `timer`. Those that take a function only check their arguments here; `timers.lua` does the rest.

use super::gfx::unknown_option;
use super::{Arg, Args, Function, Host, Outcome, Table, many, nothing, one};
use crate::machine::value::Value;
use crate::machine::{TICK_RATE, suggest, ticks_in};

pub const TABLE: Table = Table::of(&[
    Function::new("timer.after", delay),
    Function::new("timer.every", every),
    Function::new("timer.tween", tween),
    Function::new("timer.spawn", spawn),
    Function::new("timer.wait", |_, args| ticks(args.at(1, "seconds"))),
    Function::new("timer.now", |host, _| one(host.seconds())).logged(),
    Function::new("timer.tick", |host, _| one(host.tick as i64)).logged(),
    Function::new("native.schedule", schedule),
    Function::new("native.unschedule", unschedule),
    Function::new("native.pop_due", |host, _| {
        one(host.timers.pop_due(host.tick).map_or(Value::Nil, |id| Value::Int(id as i64)))
    }),
]);

/// So far off that it never comes, yet safe to add to.
const NEVER_TICKS: u64 = 1 << 60;

fn ticks(seconds: Arg) -> Outcome {
    match seconds.any_number()? {
        number if number.is_nan() => Err(seconds.expected("a number")),
        number => one(ticks_in(number).min(NEVER_TICKS) as i64),
    }
}

fn delay(host: &mut Host, args: &Args) -> Outcome {
    let reply = ticks(args.at(1, "seconds"))?;
    args.at(2, "fn").check_function()?;
    host.timers.check_room()?;
    Ok(reply)
}

/// Gives the period in ticks, and for an exact timer `true` as well.
fn every(host: &mut Host, args: &Args) -> Outcome {
    const SHORTEST_EXACT_SECONDS: f64 = 0.001;
    let (rounded, options, mut is_exact) = (delay(host, args)?, args.at(3, "options"), false);
    if options.is_table() {
        options.fields(|key, value| {
            is_exact = value.is_truthy();
            if key == b"exact" { Ok(()) } else { Err(unknown_option(options, key, &["exact"])) }
        })?;
    }
    let seconds = args.at(1, "seconds");
    match seconds.any_number()? {
        _ if !is_exact => Ok(rounded),
        ..SHORTEST_EXACT_SECONDS => {
            Err(seconds.expected(&format!("at least {SHORTEST_EXACT_SECONDS} for an exact timer")))
        }
        period => many([Value::from(period * TICK_RATE as f64), true.into()]),
    }
}

fn spawn(host: &mut Host, args: &Args) -> Outcome {
    args.at(1, "fn").check_function()?;
    host.timers.check_room()?;
    nothing()
}

fn tween(host: &mut Host, args: &Args) -> Outcome {
    args.at(1, "target").length()?;
    let reply = ticks(args.at(2, "seconds"))?;
    args.at(3, "goals").length()?;
    let ease = args.at(4, "ease");
    if !ease.is_nil() && !ease.is_function() {
        let name = ease.string().map_err(|_| ease.expected("a function or a name"))?;
        if !ease_names().any(|known| known == name) {
            return Err(ease.error(format_args!("no ease \"{name}\"{}", suggest::hint(name, ease_names()))));
        }
    }
    host.timers.check_room()?;
    Ok(reply)
}

fn ease_names() -> impl Iterator<Item = String> {
    let curves = ["quad", "cubic", "sine", "back", "bounce", "elastic"].into_iter();
    let shaped = curves.flat_map(|curve| ["in", "out", "in_out"].map(|way| format!("{curve}_{way}")));
    std::iter::once("linear".into()).chain(shaped)
}

fn schedule(host: &mut Host, args: &Args) -> Outcome {
    let due_tick = host.tick + args.at(2, "ticks").integer()? as u64;
    host.timers.schedule(args.at(1, "id").integer()? as u64, due_tick);
    one(due_tick as i64)
}

fn unschedule(host: &mut Host, args: &Args) -> Outcome {
    host.timers.cancel(args.at(1, "id").integer()? as u64, args.at(2, "due_tick").integer()? as u64);
    nothing()
}
