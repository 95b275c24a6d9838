//! What `print`, `tostring` and the error messages in this folder's Lua need. `native.lua` says what each does.

use super::{Args, Function, Host, Outcome, Table, nothing, one};
use crate::machine::suggest;
use crate::machine::value::Value;

pub const TABLE: Table = Table::of(&[
    Function::new("native.output", output).logged(),
    Function::new("native.next_label", next_label).logged(),
    Function::new("native.is_drawing", |host, _| one(host.drawing_rng.is_some())),
    Function::new("native.effects", |host, _| one(format!("{:?}", host.effects()))),
    Function::new("native.hint", hint),
    Function::new("native.show", |_, args| one(args.at(1, "value").value().unwrap_or_default().to_string())),
]);

fn output(host: &mut Host, args: &Args) -> Outcome {
    host.print(args.at(1, "text").text()?.into(), args.at(2, "warning").is_truthy())?;
    nothing()
}

fn next_label(host: &mut Host, _: &Args) -> Outcome {
    host.labelled_objects += 1;
    one(host.labelled_objects)
}

fn hint(_: &mut Host, args: &Args) -> Outcome {
    let known = args.at(2, "known").value()?;
    one(suggest::hint(&args.at(1, "wrong").text()?, known.items().filter_map(Value::as_str)))
}
