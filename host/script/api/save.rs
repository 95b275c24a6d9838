//! `save`.

use std::rc::Rc;

use super::{Args, Function, Host, Outcome, Table, nothing, one};
use crate::cart::save;
use crate::machine::value::Value;

pub const TABLE: Table = Table::of(&[
    Function::new("save.load", |host, _| one(Value::clone(&host.save))).logged(),
    Function::new("save.store", store),
]);

fn store(host: &mut Host, args: &Args) -> Outcome {
    let table = args.at(1, "value");
    if !table.is_table() {
        return Err(table.expected("a table"));
    }
    let value = table.value()?;
    save::check(&value)?;
    (host.save, host.stored) = (Rc::new(value), true);
    nothing()
}
