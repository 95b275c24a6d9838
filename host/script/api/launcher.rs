//! `launcher`, which only the launcher is given. `library.lua` puts the pictures into the list.

use super::art::Picture;
use super::{Args, Function, Host, Outcome, Request, Table, game, nothing, one};
use crate::cart::picture::{self, Size};
use crate::machine::suggest;
use crate::machine::value::Value;

pub const TABLE: Table = Table::of(&[
    Function::new("launcher.games", games),
    Function::new("native.game_picture", picture).decodes(),
    Function::new("launcher.start", start).logged(),
]);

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

/// The picture of the game at an index. One that is damaged is left out, so that the game can still be started.
fn picture(host: &mut Host, args: &Args) -> Outcome {
    const LABEL: Size = Size { width: Some(336.0), height: None };
    let game = host.games.get((args.at(1, "index").integer()? as usize).wrapping_sub(1));
    let image = game.and_then(|game| picture::decode(&game.picture.as_ref()?.bytes, LABEL, false, &host.ledger).ok());
    image.map_or(nothing(), |image| host.give_new(args, Picture(image)))
}

fn start(host: &mut Host, args: &Args) -> Outcome {
    let (name, names) = (args.at(1, "name").string()?, || host.games.iter().map(|game| &game.name));
    if !names().any(|known| known == name) {
        return Err(format!("no game \"{name}\"{}", suggest::hint(name, names())));
    }
    game::request(host, Request::Launch(name.into()))
}
