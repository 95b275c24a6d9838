//! Finds the calls of `next` that only ask whether a table is empty, such as `next(t) == nil` and `not next(t)`.
//!
//! The ordered `next` reads every key to find the first. These calls are given an argument that lets it return any.

use super::tokens::{Token, expression_end, is_name};

/// The index of the closing bracket of each such call. A file that gives `next` another meaning has none.
pub fn tests_of_emptiness(tokens: &[Token]) -> Vec<usize> {
    let mut found = Vec::new();
    for index in (0..tokens.len()).filter(|&index| tokens[index].1 == "next") {
        let at = |offset: isize| index.checked_add_signed(offset).and_then(|at| tokens.get(at)).map_or("", |it| it.1);
        match (at(-2), at(-1), at(1), at(2)) {
            (_, "." | ":" | "in", _, _) | (_, "local", "=", "next") => {}
            ("next", "=", after, _) if !matches!(after, "(" | "." | "[" | ":" | "and" | "or") => {}
            (earlier, before, "(", _) if before != "function" && earlier != "next" => {
                let end = expression_end(tokens, index + 2);
                let at = |offset: usize| tokens.get(end - 1 + offset).map_or("", |it| it.1);
                // The argument is not a call or `...`, which could give several values.
                let has_one_argument = (is_name(at(0)) || at(0) == "]") && at(1) == ")";
                found.extend((has_one_argument && is_test(before, at(2), at(3))).then_some(end));
            }
            _ => return Vec::new(),
        }
    }
    found
}

/// Whether a call between these tokens is only compared with nil, or taken as true or false.
fn is_test(before: &str, after: &str, operand: &str) -> bool {
    let starts_condition = matches!(before, "if" | "elseif" | "while" | "until" | "and" | "or");
    match after {
        "==" | "~=" => operand == "nil" && (starts_condition || matches!(before, "return" | "=" | "(" | "," | "{")),
        "then" => starts_condition || before == "not",
        "do" => matches!(before, "while" | "not"),
        "and" | "or" | "end" | ")" | "," | "}" => before == "not",
        _ => false,
    }
}
