//! `game`.

use super::{Args, Function, Host, Outcome, Request, Table, nothing, one};
use crate::machine::value::Value;

pub const TABLE: Table = Table::of(&[
    Function::new("game.option", option),
    Function::new("game.mods", mods),
    Function::new("game.restart", |host, _| request(host, Request::Restart)).logged(),
    Function::new("game.quit", |host, _| request(host, Request::Quit)).logged(),
    Function::new("game.pause", pause).logged(),
]);

pub fn request(host: &mut Host, request: Request) -> Outcome {
    host.request = Some(request);
    nothing()
}

/// A restart or a quit in the same tick matters more.
fn pause(host: &mut Host, _: &Args) -> Outcome {
    host.request.get_or_insert(Request::Pause);
    nothing()
}

fn mods(host: &mut Host, _: &Args) -> Outcome {
    one(Value::list(host.cart.mods().iter().map(|given| given.to_string_lossy().into_owned())))
}

fn option(host: &mut Host, args: &Args) -> Outcome {
    let (key, default) = (args.at(1, "key").string()?, args.at(2, "default"));
    if !default.is_nil() && (default.is_table() || matches!(default.value()?, Value::Opaque(_) | Value::Null)) {
        return Err(default.expected("a string, a number or a boolean"));
    }
    let default = default.value()?;
    let Some(text) = host.options.get(key) else { return one(default) };
    let number = || text.trim().parse::<f64>().ok().filter(|number| number.is_finite()).map(Value::Float);
    let (converted, wanted) = match default {
        Value::Int(_) => (text.trim().parse().ok().map(Value::Int).or_else(number), "a number"),
        Value::Float(_) => (number(), "a number"),
        Value::Bool(_) => (boolean(text).map(Value::Bool), "true or false"),
        _ => return one(text.as_str()),
    };
    one(converted.ok_or_else(|| format!("--set {key}={text} should be {wanted}"))?)
}

fn boolean(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}
