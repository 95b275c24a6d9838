//! `harness.start`, and the games that it gives to specs.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use mlua::{AnyUserData, IntoLuaMulti, Lua, MultiValue, Table};

use super::SpecFile;
use super::convert::{Argument, NULL, from_lua, to_lua};
use super::methods::{Call, METHODS, patience_seconds};
use super::state::{Context, define};
use crate::cart::{Cart, MAIN};
use crate::harness::{Drawn, Error, Harness, Result, looks, ticks_of};
use crate::machine::value::Value;

pub(super) type Game = Rc<RefCell<Harness>>;

/// The game that a spec belongs to.
pub(super) fn own_cart(file: &SpecFile) -> std::result::Result<Option<Cart>, String> {
    file.game.as_ref().map(|folder| Cart::open(&folder.to_string_lossy(), &[])).transpose()
}

fn start(call: &Call) -> Result<Harness> {
    let spec = &call.context.file;
    let mut options = call.at(1, "options").options()?;
    options.coverage = call.context.settings.coverage.clone();
    options.on_stuck = call.context.settings.on_stuck.clone();
    // So that a spec means the same wherever it is run from, what is near it comes before the present folder.
    let project = spec.project();
    let project = project.as_deref();
    let near = |name: &Path, marker: &str| {
        let shelves = project.into_iter().flat_map(|at| [at.join("scripts"), at.join("scripts/mods"), at.into()]);
        [spec.folder().into()].into_iter().chain(shelves).map(|at| at.join(name)).find(|at| at.join(marker).exists())
    };
    for folder in &mut options.mods {
        *folder = near(folder, crate::cart::MOD_SCRIPT).or_else(|| near(folder, "")).unwrap_or_else(|| folder.clone());
    }
    let cart = match call.at(0, "game").optional(Argument::text)? {
        Some(name) => {
            let lone_file = || Some(spec.folder().join(name)).filter(|file| file.is_file());
            let found = near(Path::new(name), MAIN).or_else(lone_file);
            Cart::open(&found.map_or(name.into(), |place| place.to_string_lossy().into_owned()), &[])?
        }
        None => match own_cart(spec)? {
            Some(cart) => cart,
            None if options.files.contains_key(MAIN) => Cart::empty(project),
            None => {
                let path = spec.path.display();
                return Err(format!(
                    "{path} is not in a game's folder or under tests/NAME, so name a game, or give a {MAIN} in `files`"
                )
                .into());
            }
        },
    };
    Harness::from_cart(cart, &options)
}

/// What a failure says of the game that was last used.
fn describe(game: &Game) -> String {
    const LINES: usize = 5;
    let harness = game.borrow();
    let session = harness.session();
    let mut text = format!("{}: seed {}, tick {}", session.cart().name(), session.seed() as i64, session.tick());
    if harness.drawn != Drawn::Nothing && !session.labels().is_empty() {
        text += &format!("\non the screen: {}", looks::list_labels(session.labels()));
    }
    for line in harness.output.iter().skip(harness.output.len().saturating_sub(LINES)) {
        text += &format!("\nit printed: {line}");
    }
    text
}

fn read_arguments(arguments: &MultiValue) -> Result<Vec<Value>> {
    Ok(arguments.iter().map(|argument| from_lua(argument, 0)).collect::<std::result::Result<_, _>>()?)
}

fn refuse(lua: &Lua, function: &str, error: &Error) -> mlua::Result<MultiValue> {
    (false, format!("{function}: {error}")).into_lua_multi(lua)
}

pub(super) fn add_natives(lua: &Lua, native: &Table, context: &Rc<Context>) -> mlua::Result<()> {
    let methods = lua.create_table()?;
    for &(name, method) in METHODS {
        define((lua, &methods, context), name, move |lua, context, (game, arguments): (AnyUserData, MultiValue)| {
            let game = game.borrow::<Game>()?.clone();
            context.last_game.replace(Some(game.clone()));
            let harness = &mut *game.borrow_mut();
            let tick = harness.tick();
            let results = read_arguments(&arguments)
                .and_then(|arguments| method(harness, &Call { context, arguments: &arguments }));
            context.clock.note_call(harness.tick().saturating_sub(tick));
            match results {
                Ok(results) => [Value::Bool(true)].iter().chain(&results).map(|value| to_lua(lua, value)).collect(),
                Err(error) => refuse(lua, &format!("g:{name}"), &error),
            }
        })?;
    }
    native.set("methods", methods)?;
    native.set("null", NULL)?;

    let to = (lua, native, context);
    define(to, "start", |lua, context, arguments: MultiValue| {
        let started = read_arguments(&arguments).and_then(|arguments| start(&Call { context, arguments: &arguments }));
        context.clock.note_call(1);
        match started {
            Ok(harness) => {
                let game = Rc::new(RefCell::new(harness));
                context.last_game.replace(Some(game.clone()));
                (true, lua.create_any_userdata(game)?).into_lua_multi(lua)
            }
            Err(error) => refuse(lua, "harness.start", &error),
        }
    })?;
    define(to, "patience_ticks", |lua, _, seconds: mlua::Value| {
        let seconds = from_lua(&seconds, 0).unwrap_or(Value::EMPTY);
        match patience_seconds(Argument(&seconds, "seconds")).and_then(ticks_of) {
            Ok(ticks) => (true, ticks.min(i64::MAX as u64)).into_lua_multi(lua),
            Err(error) => refuse(lua, "g:wait_for", &error),
        }
    })?;
    define(to, "last_game", |_, context, ()| Ok(context.last_game.borrow().as_ref().map(describe)))
}
