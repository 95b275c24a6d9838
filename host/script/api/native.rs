//! Bindings that only the host's own Lua can call. `lua/native.lua` says what each does.

use std::any::Any;
use std::rc::Rc;

use xxhash_rust::xxh3::xxh3_64;

use super::{Arg, Args, Function, Handle, Host, Outcome, Reply, many, nothing, one};
use crate::machine::suggest;
use crate::machine::value::Value;
use crate::script::host::LuaFile;
use crate::script::journal::{Journal, Log};
use crate::script::source::Source;

pub const FUNCTIONS: &[Function] = &[
    Function::new("native.output", output).logged(),
    Function::new("native.next_label", next_label).logged(),
    Function::new("native.is_drawing", |host, _| one(host.drawing_rng.is_some())),
    Function::new("native.read_source", read_source),
    Function::new("native.hint", hint),
    Function::new("native.show", |_, args| one(args.at(1, "value").value().unwrap_or_default().to_string())),
    Function::new("native.open_log", open_log),
    Function::new("native.log_file", log_file),
    Function::new("native.close_log", |host, _| {
        Ok(Reply::Handle(Rc::new(host.journal.take().ok_or("no log is open")?.close(host))))
    }),
    Function::new("native.retire", retire),
    Function::new("native.kind", |_, args| one(handle(args.at(1, "handle"))?.kind())),
    Function::new("native.fingerprint", fingerprint),
    Function::new("native.duplicate", |_, args| Ok(Reply::Handle(handle(args.at(1, "handle"))?.duplicate()?)))
        .decodes(),
    Function::new("native.assign", assign),
];

fn output(host: &mut Host, args: &Args) -> Outcome {
    host.print(args.at(1, "text").text()?.into(), args.at(2, "warning").is_truthy())?;
    nothing()
}

fn next_label(host: &mut Host, _: &Args) -> Outcome {
    host.labelled_objects += 1;
    one(host.labelled_objects)
}

fn read_source(host: &mut Host, args: &Args) -> Outcome {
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
    let source = Source::new(&text);
    let lines = source.line_starts.windows(2).map(|ends| xxh3_64(&source.code.as_bytes()[ends[0]..ends[1]])).collect();
    host.sources.insert(file.name.clone(), LuaFile { path: path.into(), text: source.text.clone(), lines });
    one(Value::record([
        ("name", file.name.as_str().into()),
        ("path", path.into()),
        ("text", source.text.into()),
        ("keeping", source.keeping.into()),
        ("code", source.code.into()),
        ("starts", Value::list(source.line_starts.into_iter().map(|start| start as i64 + 1))),
    ]))
}

fn hint(_: &mut Host, args: &Args) -> Outcome {
    let known = args.at(2, "known").value()?;
    one(suggest::hint(&args.at(1, "wrong").text()?, known.items().filter_map(Value::as_str)))
}

fn open_log(host: &mut Host, args: &Args) -> Outcome {
    let list = args.at(1, "previous");
    let logs = (1..=list.length()?).map(|number| list.item(number, |log| log.shared::<Log>("a log")));
    host.journal = Some(Journal::new(logs.collect::<Result<_, _>>()?, args.at(2, "is_same_code").is_truthy(), host));
    nothing()
}

fn log_file(host: &mut Host, args: &Args) -> Outcome {
    if let Some(journal) = &mut host.journal {
        journal.file = args.at(1, "path").string()?.into();
    }
    nothing()
}

fn retire(host: &mut Host, args: &Args) -> Outcome {
    let (old, new) = (args.at(1, "old").handle::<Log>("a log")?, args.at(2, "new").handle::<Log>("a log")?);
    old.handles_missing_from(new).iter().for_each(|handle| handle.retire(host));
    nothing()
}

fn handle<'a>(arg: Arg<'a>) -> Result<&'a Rc<dyn Handle>, String> {
    arg.any_handle().ok_or_else(|| arg.expected("a handle"))
}

fn fingerprint(_: &mut Host, args: &Args) -> Outcome {
    let bits = args.at(1, "handle").any_handle().and_then(|handle| handle.fingerprint());
    one(bits.map_or(Value::Nil, |bits| Value::Int(bits as i64)))
}

fn assign(_: &mut Host, args: &Args) -> Outcome {
    handle(args.at(1, "handle"))?.assign(&**handle(args.at(2, "other"))? as &dyn Any);
    nothing()
}
