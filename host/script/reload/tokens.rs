//! Lua's tokens. Outside words and strings, most characters are a token each, so `1.5` is three.

/// Where a token starts in its text, and the token.
pub type Token<'a> = (usize, &'a str);

pub fn is_name(token: &str) -> bool {
    const KEYWORDS: [&str; 22] = [
        "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in", "local", "nil",
        "not", "or", "repeat", "return", "then", "true", "until", "while",
    ];
    token.starts_with(|first: char| is_word(first) && !first.is_ascii_digit()) && !KEYWORDS.contains(&token)
}

pub fn is_string(token: &str) -> bool {
    token.starts_with(['"', '\'']) || token.starts_with('[') && token.len() > 1
}

/// How a token changes the depth of brackets and blocks.
pub fn nesting(token: &str) -> i32 {
    match token {
        "(" | "[" | "{" | "function" | "if" | "do" | "repeat" => 1,
        ")" | "]" | "}" | "end" | "until" => -1,
        _ => 0,
    }
}

/// Whether an expression can end with this token.
pub fn ends_value(token: &str) -> bool {
    let is_literal = is_string(token) || token.starts_with(|first: char| first.is_ascii_digit());
    is_literal || is_name(token) || matches!(token, ")" | "]" | "}" | "end" | "nil" | "true" | "false")
}

/// The index after the expression that starts at `start`.
pub fn expression_end(tokens: &[Token], start: usize) -> usize {
    let mut depth = 0;
    for (index, &(_, token)) in tokens.iter().enumerate().skip(start) {
        let is_next_statement = token.starts_with(is_word) && !matches!(token, "and" | "or") || token == "::";
        let has_ended = matches!(token, "," | ";" | ")" | "]" | "}")
            || is_next_statement && index > start && ends_value(tokens[index - 1].1);
        if depth == 0 && has_ended {
            return index;
        }
        depth += nesting(token);
    }
    tokens.len()
}

/// The names that the tokens after `local` declare.
pub fn declared_names<'a>(mut rest: &[Token<'a>]) -> Vec<&'a str> {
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

pub fn is_word(letter: char) -> bool {
    letter == '_' || letter.is_ascii_alphanumeric()
}

/// Each token, with where it starts. Broken source gives some list or other, and Lua reports it.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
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
