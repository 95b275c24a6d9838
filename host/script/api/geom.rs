//! `geom`. The binding of `each_overlap` finds the pairs, and `library.lua` calls the script's function with them.

use super::{Arg, Args, Function, Host, Outcome, Reply, Table, one};
use crate::machine::geom::{Rect, overlapping_pairs};

pub const TABLE: Table = Table::of(&[
    Function::new("geom.overlap", |_, args| one(rect(args.at(1, "a"))?.overlaps(&rect(args.at(2, "b"))?))),
    Function::new("geom.each_overlap", each_overlap),
]);

/// Reads `{ x =, y =, w =, h = }`.
#[inline]
pub fn rect(table: Arg) -> Result<Rect, String> {
    if !table.is_table() {
        return Err(table.expected("a table with x, y, w and h"));
    }
    let part = |key: &'static std::ffi::CStr| {
        let problem = || table.error(format_args!("its {} must be a finite number", key.to_string_lossy()));
        table.field(key, |value| value.number()).map_err(|_| problem())
    };
    Ok(Rect { x: part(c"x")?, y: part(c"y")?, w: part(c"w")?, h: part(c"h")? })
}

fn rects(list: Arg) -> Result<Vec<Rect>, String> {
    (1..=list.length()?).map(|index| list.item(index, rect)).collect()
}

fn each_overlap(_: &mut Host, args: &Args) -> Outcome {
    let (list, others) = (rects(args.at(1, "list"))?, args.at(2, "others"));
    let skips_others = args.at(3, "fn").is_nil() && !others.is_table();
    args.at(if skips_others { 2 } else { 3 }, "fn").check_function()?;
    let others = if skips_others { None } else { others.optional(rects)? };
    let pairs = overlapping_pairs(&list, others.as_deref())?;
    Ok(Reply::Integers(pairs.into_iter().flat_map(|(i, j)| [i64::from(i) + 1, i64::from(j) + 1]).collect()))
}
