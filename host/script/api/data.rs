//! `data`.

use super::{Args, Function, Host, Outcome, Table, one};
use crate::cart::{File, data};
use crate::machine::value::Value;

pub const TABLE: Table = Table::of(&[
    Function::new("data.text", |host, args| one(file(host, args)?.text()?)),
    Function::new("data.json", |host, args| one(data::json(&file(host, args)?)?)),
    Function::new("data.toml", |host, args| one(data::toml(&file(host, args)?)?)),
    Function::new("data.xml", |host, args| one(data::xml(&file(host, args)?)?)),
    Function::new("data.exists", exists),
    Function::new("data.list", list),
]);

fn file(host: &mut Host, args: &Args) -> Result<File, String> {
    let path = args.at(1, "path").string()?;
    host.note_read(path);
    host.cart.read(path)
}

fn exists(host: &mut Host, args: &Args) -> Outcome {
    let path = args.at(1, "path").string()?;
    host.note_read(path);
    one(host.cart.try_exists(path)?)
}

fn list(host: &mut Host, args: &Args) -> Outcome {
    let folder = args.at(1, "folder").optional(|folder| folder.string())?;
    host.note_read(&format!("{}/", folder.unwrap_or("")));
    one(Value::list(host.cart.list(folder.unwrap_or(""))?))
}
