//! The methods of a game, as specs call them. Each reads its arguments and makes one call on the [`Harness`].

use std::path::{Component, Path, PathBuf};

use super::convert::Argument;
use super::state::Context;
use crate::harness::{Error, Harness, Result, ticks_of};
use crate::machine::value::Value;

/// How long `wait_for` waits unless it is told.
const PATIENCE_SECONDS: f64 = 10.0;

/// A call of a method.
pub(super) struct Call<'a> {
    pub context: &'a Context,
    pub arguments: &'a [Value],
}

impl Call<'_> {
    pub fn at<'a>(&'a self, position: usize, name: &'a str) -> Argument<'a> {
        Argument(self.arguments.get(position).unwrap_or(&Value::Nil), name)
    }

    /// The path of a file that the call is about to write.
    fn target(&self) -> Result<&Path> {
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
    fn advance(&self, game: &mut Harness, ticks: u64) -> Result {
        let mut played = 0;
        loop {
            let now = (ticks - played).min(crate::machine::TICK_RATE);
            game.step(now)?;
            played += now;
            if played == ticks || game.has_quit() {
                return Ok(());
            }
            self.context.clock.check_in_call(played)?;
        }
    }
}

type Method = fn(&mut Harness, &Call) -> Result<Vec<Value>>;

pub(super) const METHODS: &[(&str, Method)] = &[
    ("step", |game, call| none(call.advance(game, call.at(0, "ticks").optional(Argument::count)?.unwrap_or(1)))),
    ("wait", |game, call| none(call.advance(game, ticks_of(call.at(0, "seconds").number()?)?))),
    ("wait_for", wait_for),
    ("press", |game, call| none(game.press(call.at(0, "control").text()?, call.at(1, "player").player()?))),
    ("hold", |game, call| none(game.hold(call.at(0, "control").text()?, call.at(1, "player").player()?))),
    ("release", release),
    ("click", click),
    ("move", move_pointer),
    ("wheel", |game, call| none(game.wheel(call.at(0, "x").coordinate()?, call.at(1, "y").coordinate()?))),
    ("axis", |game, call| {
        none(game.axis(call.at(0, "name").text()?, call.at(1, "value").number()?, call.at(2, "player").player()?))
    }),
    ("type", |game, call| none(call.at(0, "text").text().map(|text| game.type_text(text)).map_err(Error::Test))),
    ("send", |game, call| none(call.at(0, "event").text()?.parse().map(|event| game.send(event)).map_err(Error::Test))),
    ("eval", |game, call| game.eval_in(call.at(0, "code").text()?, call.at(1, "module").optional(Argument::text)?)),
    ("when", when),
    ("locals", |game, call| {
        let level = call.at(0, "level").optional(Argument::count)?.unwrap_or(1);
        Ok(game.locals(level.try_into().unwrap_or(0))?.map_or(vec![Value::Nil], |both| vec![both.0, both.1]))
    }),
    ("sees", |game, call| one(game.sees(&call.at(0, "text").word()?)?)),
    ("labels", labels),
    ("draw", |game, _| match game.draw_changes()? {
        Some(variable) => Err(game.report_draw_change(&variable).into()),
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
    ("write", |game, call| match call.arguments {
        [Value::Table(_), ..] => reloaded(game.write_all(call.at(0, "files").files()?)),
        _ => reloaded(game.write(call.at(0, "path").text()?, call.at(1, "text").bytes()?)),
    }),
    ("reloaded", |game, _| one(game.last_reload().map_or(Value::Nil, |report| report.to_string().into()))),
    ("saved", |game, _| one(game.saved().clone())),
    ("tick", |game, _| one(game.tick() as i64)),
    ("rewind", |game, call| none(game.rewind(call.at(0, "tick").count()?))),
    ("catch_up", |game, _| none(game.catch_up())),
    ("restart", |game, _| none(game.restart())),
    ("has_quit", |game, _| one(game.has_quit())),
    ("paused", |game, _| one(game.paused())),
    ("launched", |game, _| one(game.launched().map_or(Value::Nil, Value::from))),
];

fn none(result: Result) -> Result<Vec<Value>> {
    result.map(|()| Vec::new())
}

fn one(value: impl Into<Value>) -> Result<Vec<Value>> {
    Ok(vec![value.into()])
}

pub(super) fn patience_seconds(argument: Argument) -> Result<f64> {
    Ok(argument.optional(Argument::number)?.unwrap_or(PATIENCE_SECONDS))
}

fn wait_for(game: &mut Harness, call: &Call) -> Result<Vec<Value>> {
    let condition = call.at(0, "condition");
    let expression = condition.text().map_err(|_| condition.expected("an expression in a string, or a function"))?;
    let (mut result, mut played) = (Value::Nil, 0);
    let waited = game.wait_until(patience_seconds(call.at(1, "seconds"))?, |game| {
        call.context.clock.check_in_call(played)?;
        played += 1;
        result = game.eval(expression)?;
        Ok(result.is_truthy())
    });
    match waited {
        Err(Error::Test(problem)) => Err(format!("{expression:?}: {problem}").into()),
        waited => waited.and(one(result)),
    }
}

fn when(game: &mut Harness, call: &Call) -> Result<Vec<Value>> {
    let change = game.when(call.at(0, "expr").text()?, call.at(1, "module").optional(Argument::text)?)?;
    one(change.map_or(Value::Nil, |change| {
        let place = change.cause.place.map(|(file, line)| [("file", file.into()), ("line", i64::from(line).into())]);
        let fields = [("tick", (change.tick as i64).into()), ("from", change.from), ("to", change.to)];
        Value::record(fields.into_iter().chain(place.into_iter().flatten()))
    }))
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
