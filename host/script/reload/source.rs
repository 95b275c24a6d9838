//! Prepares a Lua file for loading, with no more than a tokeniser.
//!
//! Lua's debug interface cannot say which variables are file-level locals, and forgets those that no
//! function uses. So a call that captures each one in a closure is put after its declaration, on a line
//! that is already there. A declaration is known to have ended at the next top-level keyword that can
//! only start a statement.

/// The forms of one file that the host's Lua needs.
pub struct Source {
    /// As written, with a `#!` line blanked.
    pub text: String,
    /// With the calls of `__keep(name, closure)` put in.
    pub instrumented: String,
    /// The tokens alone, a space after each, so that comments and layout make no difference.
    pub code: String,
    /// Where each line starts in `code`, and then where `code` ends.
    pub line_starts: Vec<usize>,
}

impl Source {
    pub fn new(text: &str) -> Source {
        let tokens = tokens(text);
        let (mut code, mut line_starts, mut scanned) = (String::new(), vec![0], 0);
        for &(start, token) in tokens.iter().chain(&[(text.len(), "")]) {
            line_starts.extend(text[scanned..start].matches('\n').map(|_| code.len()));
            scanned = start;
            code.extend([token, if token.is_empty() { "" } else { " " }]);
        }
        line_starts.push(code.len());
        Source { text: text.into(), instrumented: instrument(text, &tokens), code, line_starts }
    }
}

fn instrument(text: &str, tokens: &[(usize, &str)]) -> String {
    let keep = |names: Vec<&str>| -> String {
        names.iter().map(|name| format!(";__keep('{name}',function()return {name} end);")).collect()
    };
    let mut out = String::from("local __keep=__keep();");
    let (mut depth, mut copied, mut declared) = (0, 0, Vec::new());
    for (index, &(start, token)) in tokens.iter().enumerate() {
        if depth == 0 && matches!(token, "local" | "return" | "if" | "do" | "for" | "while" | "repeat" | "goto" | "::")
        {
            out += &text[copied..start];
            out += &keep(std::mem::take(&mut declared));
            copied = start;
            if token == "local" {
                declared = declared_names(&tokens[index + 1..]);
            }
        }
        match token {
            "function" | "if" | "do" | "repeat" => depth += 1,
            "end" | "until" => depth -= 1,
            _ => {}
        }
    }
    format!("{out}{}\n{}", &text[copied..], keep(declared))
}

/// The names that the tokens after `local` declare.
fn declared_names<'a>(mut rest: &[(usize, &'a str)]) -> Vec<&'a str> {
    if let [(_, "function"), (_, name), ..] = rest {
        return vec![name];
    }
    let mut names = Vec::new();
    while let [(_, name), after @ ..] = rest {
        names.push(*name);
        match after {
            [(_, ","), more @ ..] | [(_, "<"), _, (_, ">"), (_, ","), more @ ..] => rest = more,
            _ => break,
        }
    }
    names
}

/// Whether `code` is sure to change nothing, metamethods aside: it has no call and no assignment.
pub fn only_reads(code: &str) -> bool {
    const OPERATORS: [&str; 4] = ["and", "or", "not", "return"];
    let tokens: Vec<&str> = tokens(code).into_iter().map(|(_, token)| token).collect();
    let mut braces = 0;
    tokens.iter().enumerate().all(|(index, &token)| {
        let before = index.checked_sub(1).map_or("", |before| tokens[before]);
        let follows_value =
            before.ends_with(|last: char| is_word(last) || ")]}".contains(last)) && !OPERATORS.contains(&before);
        let opens_call = token.starts_with(['(', '{', '"', '\'']) || (token.starts_with('[') && token.len() > 1);
        braces += i32::from(token == "{") - i32::from(token == "}");
        !(token == "function" || (follows_value && opens_call) || (token == "=" && braces == 0))
    })
}

fn is_word(letter: char) -> bool {
    letter == '_' || letter.is_ascii_alphanumeric()
}

/// Each token, with where it starts. Broken source gives some list or other, and Lua reports it.
fn tokens(text: &str) -> Vec<(usize, &str)> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let comment = rest.strip_prefix("--");
        let length = if let Some(comment) = comment {
            2 + long_bracket(comment).or(comment.find('\n')).unwrap_or(comment.len())
        } else if is_word(first) {
            rest.find(|letter| !is_word(letter)).unwrap_or(rest.len())
        } else if first == '"' || first == '\'' {
            quoted(rest)
        } else if ["::", "==", "~=", "<=", ">="].iter().any(|pair| rest.starts_with(pair)) {
            2
        } else {
            long_bracket(rest).unwrap_or(first.len_utf8())
        };
        if comment.is_none() && !first.is_whitespace() {
            tokens.push((start, &rest[..length]));
        }
        start += length;
    }
    tokens
}

/// The length of the `[==[ ]==]` that `text` starts with, if it does.
fn long_bracket(text: &str) -> Option<usize> {
    let after = text.strip_prefix('[')?;
    let level = after.len() - after.trim_start_matches('=').len();
    after[level..].starts_with('[').then(|| {
        let close = format!("]{}]", "=".repeat(level));
        text.find(&close).map_or(text.len(), |at| at + close.len())
    })
}

/// The length of the quoted string that `text` starts with.
fn quoted(text: &str) -> usize {
    let (bytes, mut at) = (text.as_bytes(), 1);
    while at < bytes.len() && bytes[at] != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    (at + 1).min(bytes.len())
}
