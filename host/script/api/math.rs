//! The transcendental functions of `math`, from libm so that every platform gives the same bits.

use super::{Arg, Args, Function, Host, Outcome, Table, one};
use crate::script::vm::pow;

pub const TABLE: Table = Table::of(&[
    Function::new("math.sin", |_, args| unary(libm::sin, args)),
    Function::new("math.cos", |_, args| unary(libm::cos, args)),
    Function::new("math.tan", |_, args| unary(libm::tan, args)),
    Function::new("math.asin", |_, args| unary(libm::asin, args)),
    Function::new("math.acos", |_, args| unary(libm::acos, args)),
    Function::new("math.sinh", |_, args| unary(libm::sinh, args)),
    Function::new("math.cosh", |_, args| unary(libm::cosh, args)),
    Function::new("math.tanh", |_, args| unary(libm::tanh, args)),
    Function::new("math.exp", |_, args| unary(libm::exp, args)),
    Function::new("math.log10", |_, args| unary(libm::log10, args)),
    Function::new("math.pow", |_, args| one(pow(args.at(1, "x").any_number()?, args.at(2, "y").any_number()?))),
    Function::new("math.atan", atan),
    Function::new("math.atan2", atan),
    Function::new("math.log", log),
]);

#[inline]
fn unary(function: fn(f64) -> f64, args: &Args) -> Outcome {
    one(function(args.at(1, "x").any_number()?))
}

fn atan(_: &mut Host, args: &Args) -> Outcome {
    one(libm::atan2(args.at(1, "y").any_number()?, args.at(2, "x").optional(Arg::any_number)?.unwrap_or(1.0)))
}

fn log(_: &mut Host, args: &Args) -> Outcome {
    let x = args.at(1, "x").any_number()?;
    one(match args.at(2, "base").optional(Arg::any_number)? {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    })
}
