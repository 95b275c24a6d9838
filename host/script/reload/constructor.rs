//! Finds the fields that a constructor sets.
//!
//! A constructor is a function that returns a table which it has built, or a method named `new`, `init`, `initialize` or
//! `enter`. Only its statements that always run count: those outside any `if` or loop.

use std::ops::Range;

use super::outline::{Outline, Part};
use super::tokens::{declared_names, expression_end, is_name, nesting};

/// Indexes count tokens.
pub struct Constructor<'a> {
    pub object: Object<'a>,
    pub fields: Vec<Field<'a>>,
}

/// The table that a constructor works on.
pub enum Object<'a> {
    /// The method's `self`.
    Receiver,
    /// A table constructor in its `return`.
    Literal(Range<usize>),
    /// A variable that it returns at `at`. One that came from a call may not be new.
    Variable { name: &'a str, at: usize, may_be_old: bool },
}

pub struct Field<'a> {
    pub name: &'a str,
    /// The tokens that name it.
    pub target: Range<usize>,
    /// An expression, or all of a `function` statement.
    pub value: Range<usize>,
}

impl<'a> Object<'a> {
    pub fn name(&self) -> &'a str {
        match self {
            Object::Receiver => "self",
            Object::Literal(_) => "",
            Object::Variable { name, .. } => name,
        }
    }
}

/// The indexes in `range` that are outside all brackets and blocks.
fn outermost(outline: &Outline, range: Range<usize>) -> Vec<usize> {
    let mut depth = 0;
    let is_outermost = |&index: &usize| {
        let before = depth;
        depth += nesting(outline.token(index));
        before == 0
    };
    range.filter(is_outermost).collect()
}

/// The ranges of the expressions in the list that starts at `start`.
pub fn expressions(outline: &Outline, start: usize) -> Vec<Range<usize>> {
    let range_at = |start| start..expression_end(&outline.tokens, start);
    let next = |last: &Range<usize>| (outline.token(last.end) == ",").then(|| range_at(last.end + 1));
    std::iter::successors(Some(range_at(start)), next).collect()
}

/// The table constructor that an expression is, alone or in `setmetatable`.
fn literal_in(outline: &Outline, expression: &Range<usize>) -> Option<Range<usize>> {
    let is_wrapped = (outline.token(expression.start), outline.token(expression.start + 1)) == ("setmetatable", "(");
    let start = expression.start + if is_wrapped { 2 } else { 0 };
    let literal = start..expression_end(&outline.tokens, start);
    (outline.token(start) == "{" && outermost(outline, literal.clone()).len() == 1).then_some(literal)
}

fn fields_of_literal<'a>(outline: &Outline<'a>, literal: &Range<usize>) -> Vec<Field<'a>> {
    let starts_field = |&index: &usize| {
        matches!(outline.token(index - 1), "{" | "," | ";")
            && is_name(outline.token(index))
            && outline.token(index + 1) == "="
    };
    let field = |index| Field {
        name: outline.token(index),
        target: index..index + 2,
        value: index + 2..expression_end(&outline.tokens, index + 2),
    };
    outermost(outline, literal.start + 1..literal.end - 1).into_iter().filter(starts_field).map(field).collect()
}

/// The fields of `object.a, object.b = 1, 2` or of `function object:a() end`, if that starts at `start`.
fn fields_of_statement<'a>(outline: &Outline<'a>, object: &str, start: usize) -> Vec<Field<'a>> {
    let token = |offset: usize| outline.token(start + offset);
    if (token(0), token(1), token(4)) == ("function", object, "(") {
        let whole = outline.parts.iter().find(|part| part.whole.start == start).map(|part| part.whole.clone());
        return Vec::from_iter(whole.map(|value| Field { name: token(3), target: start..start, value }));
    }
    let is_target = |at: &usize| (token(*at), token(at + 1)) == (object, ".") && matches!(token(at + 3), "," | "=");
    let mut targets = Vec::new();
    for at in (0..).step_by(4).take_while(is_target).filter(|_| !matches!(outline.token(start - 1), "," | "." | "=")) {
        targets.push(start + at);
        if token(at + 3) == "=" {
            let values = expressions(outline, start + at + 4);
            let field = |(&at, value): (&usize, &Range<usize>)| Field {
                name: outline.token(at + 2),
                target: at..at + 4,
                value: value.clone(),
            };
            return targets.iter().zip(&values).filter(|_| targets.len() == values.len()).map(field).collect();
        }
    }
    Vec::new()
}

impl<'a> Constructor<'a> {
    pub fn of(outline: &Outline<'a>, part: &Part) -> Option<Constructor<'a>> {
        let has_its_name =
            part.is_named && matches!(outline.token(part.label.end - 1), "new" | "init" | "initialize" | "enter");
        let statements = outermost(outline, part.body..part.whole.end - 1);
        let assigned = |object: &str| -> Vec<Field<'a>> {
            statements.iter().flat_map(|&start| fields_of_statement(outline, object, start)).collect()
        };
        if let Some(&at) = statements.iter().find(|&&index| outline.token(index) == "return") {
            let (result, name) = (at + 1..expression_end(&outline.tokens, at + 1), outline.token(at + 1));
            if let Some(literal) = literal_in(outline, &result) {
                return Some(Constructor {
                    fields: fields_of_literal(outline, &literal),
                    object: Object::Literal(literal),
                });
            }
            let name =
                if name == "setmetatable" && outline.token(at + 4) == "," { outline.token(at + 3) } else { name };
            let is_variable = is_name(name) && (result.len() == 1 || outline.token(at + 1) == "setmetatable");
            let declared =
                statements.iter().filter(|&&index| is_variable && outline.token(index) == "local").find_map(|&index| {
                    let names = declared_names(&outline.tokens[index + 1..]);
                    let place = names.iter().position(|declared| *declared == name)?;
                    let equals = index + 2 * names.len();
                    expressions(outline, equals + 1).get(place).cloned().filter(|_| outline.token(equals) == "=")
                });
            let literal = declared.as_ref().and_then(|value| literal_in(outline, value));
            let mut fields = literal.as_ref().map_or(Vec::new(), |literal| fields_of_literal(outline, literal));
            fields.extend(assigned(name));
            let is_built =
                literal.is_some() || !fields.is_empty() && (declared.is_some() || has_its_name && name != "self");
            if is_variable && is_built {
                let may_be_old = literal.is_none() && !has_its_name;
                return Some(Constructor { object: Object::Variable { name, at, may_be_old }, fields });
            }
        }
        let parameters = outline.inside(part).start;
        let is_method = outline.token(part.label.end.wrapping_sub(2)) == ":" || outline.token(parameters + 1) == "self";
        (has_its_name && is_method).then(|| Constructor { object: Object::Receiver, fields: assigned("self") })
    }
}
