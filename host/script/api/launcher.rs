//! `launcher`, which only the launcher is given. `lua/library.lua` puts the pictures into the list.

use super::{Args, Function, Host, Outcome, game, one};
use crate::machine::suggest;
use crate::machine::value::Value;
use crate::script::Request;

pub const FUNCTIONS: &[Function] =
    &[Function::new("launcher.games", games), Function::new("launcher.start", start).logged()];

fn games(host: &mut Host, _: &Args) -> Outcome {
    one(Value::list(host.games.iter().map(|game| {
        Value::record([
            ("name", game.name.as_str().into()),
            ("title", game.title.as_str().into()),
            ("description", game.description.as_str().into()),
            ("problem", game.problem.as_deref().map_or(Value::Nil, Into::into)),
        ])
    })))
}

fn start(host: &mut Host, args: &Args) -> Outcome {
    let (name, names) = (args.at(1, "name").string()?, || host.games.iter().map(|game| &game.name));
    if !names().any(|known| known == name) {
        return Err(format!("no game \"{name}\"{}", suggest::hint(name, names())));
    }
    game::request(host, Request::Launch(name.into()))
}
