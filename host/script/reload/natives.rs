//! The bindings that this folder's Lua calls. `native.lua` says what each does.

use std::any::Any;
use std::rc::Rc;

use xxhash_rust::xxh3::xxh3_64;

use super::bytecode::prototypes;
use super::description::describe;
use super::journal::{Journal, Log};
use super::source::Source;
use super::{Game, LuaFile};
use crate::cart::pin_path;
use crate::machine::value::Value;
use crate::script::api::{Handle, Resource, many, nothing, one, take_outdated_maps};
use crate::script::vm::{Arg, Args, Binding, Outcome};

pub struct Native(&'static str, fn(&mut Game, &Args) -> Outcome);

impl Binding<Game> for Native {
    fn name(&self) -> &str {
        self.0
    }

    fn call(&self, game: &mut Game, args: &Args) -> Outcome {
        self.1(game, args)
    }
}

pub const NATIVES: &[Native] = &[
    Native("native.read_source", read_source),
    Native("native.is_live", |game, _| one(game.host.is_live)),
    Native("native.instrument", instrument),
    Native("native.describe", |_, args| one(describe(&numbered(args, 1)?))),
    Native("native.closure_makers", closure_makers),
    Native("native.take_reads", take_reads),
    Native("native.take_outdated_maps", |game, _| one(Value::list(take_outdated_maps(&mut game.host)))),
    Native("native.open_log", open_log),
    Native("native.log_file", log_file),
    Native("native.close_log", close_log),
    Native("native.retire", retire),
    Native("native.kind", |game, args| one(resource(game, args.at(1, "handle"))?.kind())),
    Native("native.fingerprint", fingerprint),
    Native("native.duplicate", duplicate),
    Native("native.assign", assign),
    Native("native.repaint", repaint),
];

fn read_source(Game { host, sources, .. }: &mut Game, args: &Args) -> Outcome {
    let path = args.at(1, "path").string()?;
    let file = match host.cart.read(path) {
        Ok(file) => file,
        Err(problem) => return many([Value::Nil, problem.into(), host.cart.exists(path).into()]),
    };
    let text = match file.lua() {
        Ok(text) => text,
        Err(problem) => return many([Value::Nil, problem.into(), true.into()]),
    };
    if args.at(2, "known_name").string() == Ok(&file.name) && args.at(3, "known_text").bytes() == Ok(text.as_bytes()) {
        return one(true);
    }
    let (code, starts) = Source::new(&text, false).code();
    let lines = starts.windows(2).map(|ends| xxh3_64(&code.as_bytes()[ends[0]..ends[1]])).collect();
    sources.insert(file.name.clone(), LuaFile { path: path.into(), text: text.to_string(), lines }.into());
    one(Value::record([
        ("name", file.name.as_str().into()),
        ("path", pin_path(path).into()),
        ("text", text.to_string().into()),
        ("code", code.into()),
        ("starts", Value::list(starts.into_iter().map(|start| start as i64 + 1))),
    ]))
}

/// The source whose text and parts' numbers are two arguments, from `first`.
fn numbered<'a>(args: &'a Args, first: i32) -> Result<Source<'a>, String> {
    let (mut source, ids) = (Source::new(args.at(first, "text").string()?, true), args.at(first + 1, "ids"));
    source.ids = (1..=ids.length()?).map(|number| ids.item(number, |id| id.integer())).collect::<Result<_, _>>()?;
    Ok(source)
}

fn instrument(game: &mut Game, args: &Args) -> Outcome {
    let mut source = Source::new(args.at(1, "text").string()?, game.host.is_live);
    let mut last_id = args.at(2, "last_id").integer()?;
    source.number(&numbered(args, 3)?, &mut last_id);
    many([source.instrumented().into(), Value::list(source.ids), last_id.into()])
}

fn closure_makers(_: &mut Game, args: &Args) -> Outcome {
    let (chunk, name) = (args.at(1, "compiled").bytes()?, args.at(2, "name").bytes()?);
    let prototypes = prototypes(chunk).ok_or("the bytecode cannot be read")?;
    let makers = prototypes.iter().skip(1).filter_map(|prototype| {
        let upvalues = prototype.upvalues.iter().map(|&(name, is_chunks)| (Value::Str(name.into()), is_chunks.into()));
        let maker =
            [("chunk", Value::Str(prototype.maker(chunk, name))), ("upvalues", Value::Table(upvalues.collect()))];
        Some((Value::Int(str::from_utf8(prototype.part?).ok()?.parse().ok()?), Value::record(maker)))
    });
    one(Value::Table(makers.collect()))
}

fn take_reads(game: &mut Game, _: &Args) -> Outcome {
    let reads = std::mem::take(&mut game.host.reads);
    one(Value::Table(reads.iter().map(|path| (path.as_str().into(), true.into())).collect()))
}

fn resource(game: &Game, arg: Arg) -> Result<Rc<dyn Resource>, String> {
    let resource = arg.as_handle().and_then(|index| game.host.handles.resource(Handle::from_index(index)));
    resource.cloned().ok_or_else(|| arg.expected("a handle"))
}

fn log(game: &Game, arg: Arg) -> Result<Rc<Log>, String> {
    (resource(game, arg)? as Rc<dyn Any>).downcast().map_err(|_| arg.expected("a log"))
}

fn open_log(game: &mut Game, args: &Args) -> Outcome {
    let list = args.at(1, "previous");
    let logs =
        (1..=list.length()?).map(|number| list.item(number, |item| log(game, item))).collect::<Result<_, _>>()?;
    game.journal = Some(Journal::open(logs, args.at(2, "is_same_code").is_truthy(), &mut game.host));
    nothing()
}

fn log_file(game: &mut Game, args: &Args) -> Outcome {
    if let Some(journal) = &mut game.journal {
        journal.file = args.at(1, "path").string()?.into();
    }
    nothing()
}

fn close_log(game: &mut Game, args: &Args) -> Outcome {
    let log = game.journal.take().ok_or("no log is open")?.close(&mut game.host);
    game.host.give_new(args, log)
}

fn retire(game: &mut Game, args: &Args) -> Outcome {
    for handle in log(game, args.at(1, "old"))?.handles_missing_from(&*log(game, args.at(2, "new"))?) {
        if let Some(resource) = game.host.handles.resource(handle).cloned() {
            resource.retire(&mut game.host);
        }
    }
    nothing()
}

fn fingerprint(game: &mut Game, args: &Args) -> Outcome {
    one(resource(game, args.at(1, "handle"))?.fingerprint().map_or(Value::Nil, |bits| Value::Int(bits as i64)))
}

fn duplicate(game: &mut Game, args: &Args) -> Outcome {
    // A canvas that is still the target would be drawn on without being copied first.
    game.host.gfx.reset_state();
    let handle = game.host.handles.insert(resource(game, args.at(1, "handle"))?);
    game.host.give(args, handle)
}

fn assign(game: &mut Game, args: &Args) -> Outcome {
    let (handle, other) = (args.at(1, "handle").as_handle().ok_or("expected a handle")?, args.at(2, "other"));
    game.host.handles.replace(Handle::from_index(handle), resource(game, other)?);
    nothing()
}

fn repaint(game: &mut Game, args: &Args) -> Outcome {
    let (handle, new) = (args.at(1, "handle"), resource(game, args.at(2, "other"))?);
    let new = new.with_play_of(&*resource(game, handle)? as &dyn Any).unwrap_or(new);
    game.host.handles.replace(Handle::from_index(handle.as_handle().ok_or("expected a handle")?), new);
    nothing()
}
