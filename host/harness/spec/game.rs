//! `harness.start` and the methods of a game, for specs.

use std::cell::RefCell;
use std::hash::Hasher;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use mlua::{AnyUserData, IntoLuaMulti, Lua, MultiValue, Table};
use xxhash_rust::xxh3::Xxh3Default;

use super::SpecFile;
use super::convert::{Argument, NULL, from_lua, to_lua};
use super::state::{Context, define};
use crate::cart::{Cart, MAIN};
use crate::harness::{Drawn, Error, Harness, Result, looks, ticks_of};
use crate::machine::value::Value;

/// How long `wait_for` waits unless it is told.
const PATIENCE_SECONDS: f64 = 10.0;

pub(super) struct Played {
    harness: Harness,
    /// Every call so far. Games are repeatable, so two with one history are in one state.
    history: Xxh3Default,
}

pub(super) type Game = Rc<RefCell<Played>>;

/// A call of a method.
struct Call<'a> {
    context: &'a Context,
    arguments: &'a [Value],
}

impl Call<'_> {
    fn at<'a>(&'a self, position: usize, name: &'a str) -> Argument<'a> {
        Argument(self.arguments.get(position).unwrap_or(&Value::Nil), name)
    }

    /// The path of a file that the call is about to write.
    fn target(&self) -> Result<&Path> {
        self.context.before_effect()?;
        Ok(Path::new(self.at(0, "path").text()?))
    }

    /// The file in `folder`, beside the spec, that holds the golden of this name.
    fn golden(&self, folder: &str, ending: &str) -> Result<PathBuf> {
        let name = self.at(0, "name").text()?;
        if name.is_empty() || !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(format!("{name:?} cannot name a golden: use a word, such as \"title\"").into());
        }
        Ok(self.context.file.folder().join(folder).join(format!("{}{ending}", name.trim_end_matches(ending))))
    }

    /// Advances a second at a time, so that the clock can stop a very long wait.
    fn advance(&self, game: &mut Harness, mut ticks: u64) -> Result {
        loop {
            let now = ticks.min(crate::machine::TICK_RATE);
            game.step(now)?;
            ticks -= now;
            if ticks == 0 || game.has_quit() {
                return Ok(());
            }
            self.context.clock.note_call(0);
            self.context.clock.check()?;
        }
    }
}

type Method = fn(&mut Harness, &Call) -> Result<Vec<Value>>;

const METHODS: &[(&str, Method)] = &[
    ("step", |game, call| none(call.advance(game, call.at(0, "ticks").optional(Argument::count)?.unwrap_or(1)))),
    ("wait", |game, call| none(call.advance(game, ticks_of(call.at(0, "seconds").number()?)?))),
    ("wait_for", wait_for),
    ("press", |game, call| none(game.press(call.at(0, "control").text()?, call.at(1, "player").player()?))),
    ("hold", |game, call| none(game.hold(call.at(0, "control").text()?, call.at(1, "player").player()?))),
    ("release", release),
    ("click", click),
    ("move", move_pointer),
    ("axis", |game, call| {
        none(game.axis(call.at(0, "name").text()?, call.at(1, "value").number()?, call.at(2, "player").player()?))
    }),
    ("type", |game, call| none(call.at(0, "text").text().map(|text| game.type_text(text)).map_err(Error::Test))),
    ("send", |game, call| none(call.at(0, "event").text()?.parse().map(|event| game.send(event)).map_err(Error::Test))),
    ("eval", |game, call| game.eval_in(call.at(0, "code").text()?, call.at(1, "module").optional(Argument::text)?)),
    ("sees", |game, call| one(game.sees(&call.at(0, "text").word()?)?)),
    ("labels", labels),
    ("draw", |game, _| match game.draw_changes()? {
        Some(variable) => Err(format!("_draw changed {variable}").into()),
        None => none(game.screen().map(drop)),
    }),
    ("pixel", |game, call| one(i64::from(game.pixel(call.at(0, "x").coordinate()?, call.at(1, "y").coordinate()?)?))),
    ("matches", matches),
    ("screenshot", |game, call| none(game.screenshot(call.target()?).map(drop))),
    ("record", |game, call| none(game.write_replay(call.target()?).map(drop))),
    ("matches_replay", matches_replay),
    ("heard", |game, _| one(Value::list(game.heard()))),
    ("output", |game, _| one(Value::list(game.output()))),
    ("playing", |game, _| one(Value::list(game.playing()))),
    ("rumbled", rumbled),
    ("edit", |game, call| {
        reloaded(game.edit(call.at(0, "path").text()?, call.at(1, "old").text()?, call.at(2, "new").text()?))
    }),
    ("write", |game, call| reloaded(game.write(call.at(0, "path").text()?, call.at(1, "text").bytes()?))),
    ("saved", |game, _| one(game.saved().clone())),
    ("tick", |game, _| one(game.tick() as i64)),
    ("restart", |game, _| none(game.restart())),
    ("has_quit", |game, _| one(game.has_quit())),
    ("launched", |game, _| one(game.launched().map_or(Value::Nil, Value::from))),
];

fn none(result: Result) -> Result<Vec<Value>> {
    result.map(|()| Vec::new())
}

fn one(value: impl Into<Value>) -> Result<Vec<Value>> {
    Ok(vec![value.into()])
}

fn patience_seconds(argument: Argument) -> Result<f64> {
    Ok(argument.optional(Argument::number)?.unwrap_or(PATIENCE_SECONDS))
}

fn wait_for(game: &mut Harness, call: &Call) -> Result<Vec<Value>> {
    let condition = call.at(0, "condition");
    let expression = condition.text().map_err(|_| condition.expected("an expression in a string, or a function"))?;
    let mut result = Value::Nil;
    let waited = game.wait_until(patience_seconds(call.at(1, "seconds"))?, |game| {
        call.context.clock.note_call(1);
        call.context.clock.check()?;
        result = game.eval(expression)?;
        Ok(result.is_truthy())
    });
    match waited {
        Err(Error::Test(problem)) => Err(format!("{expression:?}: {problem}").into()),
        waited => waited.and(one(result)),
    }
}

fn release(game: &mut Harness, call: &Call) -> Result<Vec<Value>> {
    match call.at(0, "control").optional(Argument::text)? {
        Some(control) => game.release(control, call.at(1, "player").player()?)?,
        None => game.release_all(),
    }
    Ok(Vec::new())
}

/// The point that a call names, by a label or by its coordinates.
fn point(game: &mut Harness, call: &Call) -> Result<(i32, i32)> {
    match call.arguments {
        [Value::Str(_), ..] => game.locate(call.at(0, "label").text()?),
        _ => Ok((call.at(0, "x").coordinate()?, call.at(1, "y").coordinate()?)),
    }
}

fn click(game: &mut Harness, call: &Call) -> Result<Vec<Value>> {
    let (x, y) = point(game, call)?;
    none(game.click(x, y))
}

fn move_pointer(game: &mut Harness, call: &Call) -> Result<Vec<Value>> {
    let (x, y) = point(game, call)?;
    game.move_to(x, y);
    Ok(Vec::new())
}

fn labels(game: &mut Harness, _: &Call) -> Result<Vec<Value>> {
    one(Value::list(game.labels()?.iter().map(|label| {
        let sides =
            [("x", label.x as i64), ("y", label.y as i64), ("w", label.width as i64), ("h", label.height as i64)];
        Value::record(sides.map(|(name, side)| (name, side.into())).into_iter().chain([("text", (*label.text).into())]))
    })))
}

fn matches(game: &mut Harness, call: &Call) -> Result<Vec<Value>> {
    let file = call.golden("goldens", ".png")?;
    if !call.context.settings.update {
        game.matches(&file)?;
    } else if game.screenshot(&file)? {
        call.context.print(format!("wrote {}", file.display()));
    }
    one(true)
}

fn matches_replay(game: &mut Harness, call: &Call) -> Result<Vec<Value>> {
    let file = call.golden("", ".replay")?;
    if !call.context.settings.update {
        game.matches_replay(&file)?;
    } else if game.write_replay(&file)? {
        call.context.print(format!("wrote {}", file.display()));
    }
    one(true)
}

fn rumbled(game: &mut Harness, _: &Call) -> Result<Vec<Value>> {
    one(Value::list(game.rumbled().into_iter().map(|rumble| {
        let player = rumble.player.map_or(Value::Nil, |player| Value::Int(player.number() as i64));
        Value::record([("strength", rumble.strength.into()), ("seconds", rumble.seconds.into()), ("player", player)])
    })))
}

fn reloaded(report: Result<String>) -> Result<Vec<Value>> {
    match report {
        Err(Error::Game(fault)) => Ok(vec![false.into(), fault.message.into()]),
        report => report.and(one(true)),
    }
}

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
    let harness = &game.borrow().harness;
    let session = &harness.session;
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

fn remember(history: &mut Xxh3Default, method: &str, arguments: &[Value]) {
    history.write(method.as_bytes());
    for argument in arguments {
        match argument {
            Value::Str(bytes) => {
                history.write_usize(bytes.len());
                history.write(bytes);
            }
            Value::Int(number) => history.write_i64(*number),
            other => history.write(other.to_string().as_bytes()),
        }
        history.write_u8(0xff);
    }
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
            let Played { harness, history } = &mut *game.borrow_mut();
            let tick = harness.tick();
            let results = read_arguments(&arguments).and_then(|arguments| {
                remember(history, name, &arguments);
                method(harness, &Call { context, arguments: &arguments })
            });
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
        let mut history = Xxh3Default::new();
        let started = read_arguments(&arguments).and_then(|arguments| {
            remember(&mut history, "start", &arguments);
            start(&Call { context, arguments: &arguments })
        });
        context.clock.note_call(1);
        match started {
            Ok(harness) => {
                let game = Rc::new(RefCell::new(Played { harness, history }));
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
    define(to, "last_game", |_, context, ()| Ok(context.last_game.borrow().as_ref().map(describe)))?;
    define(to, "history", |_, _, game: AnyUserData| {
        Ok(game.borrow::<Game>().ok().map(|game| game.borrow().history.digest128().to_string()))
    })
}
