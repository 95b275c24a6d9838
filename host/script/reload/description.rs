//! What the merge's Lua is told of a file's parts. `parts.lua` has the types.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::constructor::{Constructor, Field, Object, expressions};
use super::outline::{Outline, Part};
use super::source::{Source, declarations};
use super::tokens::{declared_names, ends_value, is_name, is_string, nesting};
use crate::machine::value::Value;

pub fn describe(source: &Source) -> Value {
    let outline = &source.outline;
    let breaks: Vec<usize> = source.text.match_indices('\n').map(|(at, _)| at).collect();
    let line_of = |index| breaks.partition_point(|&at| at < source.start_of(index)) as i64 + 1;
    let locals = declarations(&outline.tokens);
    let parts = outline.parts.iter().zip(&source.ids).map(|(part, &id)| {
        let (inside, own) = (outline.inside(part), outline.indexes(outline.inside(part), |_| true));
        let name: String = part.label.clone().filter(|_| part.is_named).map(|index| outline.token(index)).collect();
        // A local that is declared ahead of the part, or as it, is captured after it.
        let is_in_scope = |place: usize| place == 0 || locals[place - 1].1 <= part.whole.start;
        let locals_before =
            (0..locals.len()).take_while(|&place| is_in_scope(place)).map(|place| locals[place].0.len());
        let constructor = part.is_function.then(|| Constructor::of(outline, part)).flatten();
        Value::record([
            ("id", id.into()),
            ("parent", part.parent.map_or(Value::Nil, |parent| source.ids[parent].into())),
            ("is_function", part.is_function.into()),
            ("name", if name.is_empty() { Value::Nil } else { name.into() }),
            ("line", line_of(part.whole.start).into()),
            ("builds", (part.builds || own.iter().any(|&index| outline.token(index) == "do")).into()),
            ("locals_before", (locals_before.sum::<usize>() as i64).into()),
            ("own", outline.hash(own.iter().copied()).into()),
            ("whole", outline.hash(inside).into()),
            ("names", names_read(outline, &own, Some(part))),
            ("sets", if part.is_function { names_set_in_branches(outline, part) } else { Value::EMPTY }),
            ("constructor", constructor.map_or(Value::Nil, |it| describe_constructor(source, part, &it, &line_of))),
        ])
    });
    let top_level = outline.indexes(0..outline.tokens.len(), |_| true);
    Value::record([("parts", Value::list(parts)), ("names", names_read(outline, &top_level, None))])
}

/// The names and strings by which these tokens can get at a value: all but those that only lead on to a field. Each
/// gives whether it is read, and is not only assigned or a parameter of the part that they are in.
fn names_read(outline: &Outline, indexes: &[usize], part: Option<&Part>) -> Value {
    let functions = with_parents(outline, part).filter(|part| part.is_function);
    let parameters: BTreeSet<&str> =
        functions.flat_map(|part| outline.inside(part).start..part.body).map(|index| outline.token(index)).collect();
    let (mut names, mut aliases) = (BTreeMap::<String, bool>::new(), BTreeSet::new());
    for &index in indexes {
        for (variable, module) in required_under_own_name(outline, index) {
            aliases.extend([variable, module]);
            names.insert(format!("require {}", outline.token(module).trim_matches(['"', '\''])), false);
        }
        let name = match outline.token(index) {
            _ if aliases.contains(&index) => None,
            token if is_string(token) => token.get(1..token.len() - 1),
            _ if outline.token(index + 1) == "." && is_name(outline.token(index + 2)) => None,
            token => is_name(token).then_some(token),
        };
        if let Some(name) = name {
            let is_field = matches!(outline.token(index.wrapping_sub(1)), "." | ":");
            let is_parameter = !is_field && parameters.contains(outline.token(index));
            *names.entry(name.into()).or_insert(false) |= outline.token(index + 1) != "=" && !is_parameter;
        }
    }
    Value::Table(names.into_iter().map(|(name, is_read)| (name.into(), is_read.into())).collect())
}

/// For `local tuning = require("tuning")` at `start`, the indexes of the variable and of the module's name. That uses
/// nothing inside the module, and code that goes on to use the variable has the same name in it.
fn required_under_own_name(outline: &Outline, start: usize) -> Vec<(usize, usize)> {
    let variables =
        if outline.token(start) == "local" { declared_names(&outline.tokens[start + 1..]) } else { Vec::new() };
    let equals = start + 2 * variables.len();
    if outline.token(equals) != "=" {
        return Vec::new();
    }
    let find = |(place, (variable, value)): (usize, (&str, Range<usize>))| {
        let module = value.start + if value.len() == 4 { 2 } else { 1 };
        let name = outline.token(module).strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
        let is_call = outline.token(value.start) == "require" && matches!(value.len(), 2 | 4);
        (is_call && name.rsplit(['.', '/']).next() == Some(variable)).then_some((start + 1 + 2 * place, module))
    };
    variables.into_iter().zip(expressions(outline, equals + 1)).enumerate().filter_map(find).collect()
}

/// The fields and outer variables that a function assigns inside an `if`.
fn names_set_in_branches(outline: &Outline, part: &Part) -> Value {
    let (own_variables, mut open, mut names) = (own_variables(outline, part), Vec::new(), BTreeSet::new());
    for index in outline.indexes(outline.inside(part), |part| part.is_function) {
        let token = outline.token(index);
        match nesting(token) {
            1 => open.push(token),
            -1 => _ = open.pop(),
            _ if outline.token(index + 1) != "=" || !open.contains(&"if") || open.last() == Some(&"{") => {}
            _ if is_name(token) && (outline.token(index - 1) == "." || !own_variables.contains(token)) => {
                _ = names.insert(token)
            }
            _ => {}
        }
    }
    Value::list(names)
}

/// A part, and then those around it.
fn with_parents<'p>(outline: &'p Outline, part: Option<&'p Part>) -> impl Iterator<Item = &'p Part> {
    std::iter::successors(part, |part| part.parent.map(|parent| &outline.parts[parent]))
}

/// The parameters and locals of a function and of those around it.
fn own_variables<'a>(outline: &Outline<'a>, part: &Part) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::from(["self"]);
    for part in with_parents(outline, Some(part)) {
        let inside = outline.inside(part);
        names.extend((inside.start..part.body).map(|index| outline.token(index)));
        for index in outline.indexes(inside, |part| part.is_function) {
            if matches!(outline.token(index), "local" | "for") {
                names.extend(declared_names(&outline.tokens[index + 1..]));
            }
        }
    }
    names
}

/// The variables that the tokens at `indexes` name.
fn variables<'a>(
    outline: &Outline<'a>,
    indexes: impl Iterator<Item = usize>,
) -> impl Iterator<Item = (usize, &'a str)> {
    indexes.map(|index| (index, outline.token(index))).filter(|&(index, token)| {
        let before = [index.wrapping_sub(2), index - 1].map(|at| outline.token(at));
        let is_field = before[1] == ":" || before[1] == "." && before[0] != ".";
        let is_key = outline.token(index + 1) == "=" && matches!(before[1], "{" | "," | ";");
        is_name(token) && !is_field && !is_key
    })
}

fn describe_constructor(
    source: &Source,
    part: &Part,
    constructor: &Constructor,
    line_of: &dyn Fn(usize) -> i64,
) -> Value {
    let (outline, object) = (&source.outline, constructor.object.name());
    let own_variables = own_variables(outline, part);
    let without_functions = |range: Range<usize>| outline.indexes(range, |part| part.is_function);
    let body = without_functions(outline.inside(part));
    let describe_field = |field: &Field| {
        let evaluated = without_functions(field.value.clone());
        // The object itself is at hand later, though not its fields as they were. A closure's parameters hide names.
        let is_lost = |&(index, name): &(usize, &str)| {
            let is_inside = |part: &&Part| {
                part.is_function && field.value.contains(&part.whole.start) && part.whole.contains(&index)
            };
            let mut closures = outline.parts.iter().filter(is_inside).peekable();
            let is_own = |part: &Part| {
                (outline.inside(part).start..part.body).any(|at| outline.token(at) == name)
                    || name == "self" && outline.token(part.label.end.wrapping_sub(2)) == ":"
            };
            let is_at_hand =
                name == object && (closures.peek().is_some() || !matches!(outline.token(index + 1), "." | ":" | "["));
            own_variables.contains(name) && !is_at_hand && !closures.any(is_own)
        };
        let has_varargs = evaluated.windows(3).any(|three| three.iter().all(|&index| outline.token(index) == "."));
        let opens_call = |&index: &usize| {
            let token = outline.token(index);
            index > field.value.start
                && (matches!(token, "(" | "{") || is_string(token))
                && ends_value(outline.token(index - 1))
        };
        let is_read_elsewhere = |&index: &usize| {
            (outline.token(index - 2), outline.token(index - 1), outline.token(index)) == (object, ".", field.name)
                && !field.target.contains(&index)
        };
        let names: BTreeSet<&str> = variables(outline, field.value.clone()).map(|(_, name)| name).collect();
        Value::record([
            ("name", field.name.into()),
            ("line", line_of(field.value.start).into()),
            ("code", outline.hash(evaluated.iter().copied()).into()),
            ("expression", expression_of(source, field).into()),
            ("variables", Value::list(names)),
            ("names", names_read(outline, &evaluated, Some(part))),
            ("needs_arguments", (has_varargs || variables(outline, field.value.clone()).any(|it| is_lost(&it))).into()),
            ("makes_calls", evaluated.iter().any(opens_call).into()),
            ("is_used_again", body.iter().any(is_read_elsewhere).into()),
        ])
    };
    let is_in_field =
        |index: &usize| constructor.fields.iter().any(|it| it.target.contains(index) || it.value.contains(index));
    let rest: Vec<usize> = body
        .iter()
        .copied()
        .filter(|index| !is_in_field(index) && !matches!(outline.token(*index), "," | ";"))
        .collect();
    Value::record([
        ("object", if object.is_empty() { "_" } else { object }.into()),
        ("may_be_old", matches!(constructor.object, Object::Variable { may_be_old: true, .. }).into()),
        ("fields", Value::list(constructor.fields.iter().map(describe_field))),
        ("rest", outline.hash(rest.iter().copied()).into()),
        ("rest_names", names_read(outline, &rest, Some(part))),
    ])
}

/// A field's value as an expression, which for `function object:name(a)` is `function(self, a)`.
fn expression_of(source: &Source, field: &Field) -> String {
    if !field.target.is_empty() {
        return source.instrumented_range(field.value.clone());
    }
    let (start, token) = (field.value.start, |offset| source.outline.token(field.value.start + offset));
    let receiver = match (token(2), token(5)) {
        (":", ")") => "self",
        (":", _) => "self,",
        _ => "",
    };
    format!("function({receiver}{}", source.instrumented_range(start + 5..field.value.end))
}
