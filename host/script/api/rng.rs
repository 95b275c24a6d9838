//! `rng`, the streams that `rng.new` makes, and `math.random`.

use super::{Arg, Args, Function, Host, Outcome, Resource, Table, many, one};
use crate::machine::rng::Rng;

pub const TABLE: Table = Table {
    kinds: &["stream"],
    functions: &[
        Function::new("rng.int", |host, args| int(host.rng(), args, 1)).logged(),
        Function::new("rng.float", |host, args| float(host.rng(), args, 1)).logged(),
        Function::new("rng.chance", |host, args| chance(host.rng(), args, 1)).logged(),
        Function::new("rng.noise", |host, args| noise(&Rng::new(host.seed), args, 1)),
        Function::new("rng.pick", |_, args| count_choices(args.at(1, "list"))),
        Function::new("rng.shuffle", |_, args| one(args.at(1, "list").length()? as i64)),
        Function::new("rng.new", new),
        Function::new("stream:int", |host, args| int(stream(host, args)?, args, 2)).logged(),
        Function::new("stream:float", |host, args| float(stream(host, args)?, args, 2)).logged(),
        Function::new("stream:chance", |host, args| chance(stream(host, args)?, args, 2)).logged(),
        Function::new("stream:noise", |host, args| noise(stream(host, args)?, args, 2)),
        Function::new("stream:pick", |host, args| stream(host, args).and_then(|_| count_choices(args.at(2, "list")))),
        Function::new("stream:shuffle", |host, args| {
            stream(host, args).and_then(|_| one(args.at(2, "list").length()? as i64))
        }),
        Function::new("math.random", random).logged(),
        Function::new("math.randomseed", randomseed).logged(),
    ],
};

impl Resource for Rng {
    fn kind(&self) -> &'static str {
        "stream"
    }

    fn fingerprint(&self) -> Option<u64> {
        Some(Rng::fingerprint(self))
    }
}

fn stream<'h>(host: &'h mut Host, args: &Args) -> Result<&'h mut Rng, String> {
    host.handles.get_mut(args.at(1, "self"), "a random stream")
}

fn seed(arg: Arg) -> Result<u64, String> {
    Ok(arg.as_integer().map_or(arg.number()?.to_bits(), |whole| whole as u64))
}

fn new(host: &mut Host, args: &Args) -> Outcome {
    host.give_new(args, Rng::new(seed(args.at(1, "seed"))?))
}

fn int(rng: &mut Rng, args: &Args, first: i32) -> Outcome {
    between(rng, args.at(first, "lo").integer()?, args.at(first + 1, "hi"))
}

fn between(rng: &mut Rng, low: i64, high: Arg) -> Outcome {
    match high.integer()? {
        top if top >= low => one(rng.int(low, top)),
        _ => Err(high.expected(&format!("at least {low}"))),
    }
}

fn float(rng: &mut Rng, args: &Args, first: i32) -> Outcome {
    let (low, high) = (args.at(first, "lo").optional(Arg::number)?, args.at(first + 1, "hi").optional(Arg::number)?);
    let (low, high) = match high {
        Some(high) => (low.unwrap_or(0.0), high),
        None => (0.0, low.unwrap_or(1.0)),
    };
    one(low + (high - low) * rng.float())
}

fn chance(rng: &mut Rng, args: &Args, first: i32) -> Outcome {
    let probability = args.at(first, "p").number()?;
    one(rng.float() < probability)
}

fn noise(rng: &Rng, args: &Args, first: i32) -> Outcome {
    one(rng.noise(args.at(first, "x").number()?, args.at(first + 1, "y").optional(Arg::number)?.unwrap_or(0.0)))
}

fn count_choices(list: Arg) -> Outcome {
    match list.length()? {
        0 => Err(list.error("the list is empty")),
        length => one(length as i64),
    }
}

fn random(host: &mut Host, args: &Args) -> Outcome {
    let first = args.at(1, "m");
    match args.count() {
        0 => one(host.rng().float()),
        1 if first.as_integer() == Some(0) => one(host.rng().int(i64::MIN, i64::MAX)),
        1 => between(host.rng(), 1, first),
        _ => between(host.rng(), first.integer()?, args.at(2, "n")),
    }
}

/// With no seed, stock Lua takes one from the clock. The game's stream has a fresh one already.
fn randomseed(host: &mut Host, args: &Args) -> Outcome {
    let given = args.at(1, "seed");
    let seed =
        given.optional(|given| Ok(given.as_integer().map_or(given.any_number()?.to_bits(), |whole| whole as u64)))?;
    if let Some(seed) = seed {
        *host.rng() = Rng::new(seed);
    }
    many([seed.unwrap_or(host.seed) as i64, args.at(2, "second").as_integer().unwrap_or(0)])
}
