//! Makes docs/api.md from the stubs.

use super::{TABLES, in_project, stub};

const HEAD: &str = "# Lua API

<!-- Made from scripts/types by `UPDATE=1 cargo test --test host docs`. Edit the stubs, not this page. -->

A game is a folder with `main.lua`: see [Formats](formats.md) for its other files, and [the library](lib.md) for shared
buttons and scenes. A bad argument gives a Lua error that names the function, the argument and your line.

## Callbacks

Each is an optional global function.

| Callback | Runs |
|---|---|
| `_init()` | Once, after `main.lua` and each mod's `mod.lua` |
| `_update(dt)` | Each tick, after input is latched and due timers have run. `dt` is always 1/60 |
| `_draw()` | Any number of times between ticks, on a black screen with no transform, blend mode, clip or target. It must not change the game |
| `_reload(paths)` | After each [live edit](live-editing.md), with the paths that changed |
| `_invariant()` | After each tick, in [specs and `hotcart check`](testing.md) only. It fails by an error or by returning `false, message` |

## Standard library

Lua 5.4's, without `io`, native modules or bytecode, and with only parts of `os` and `debug`.
[The standard library](standard-library.md) lists each difference.
";

/// Splits `Type the rest` after the type, which has spaces only inside brackets or after `:` and `,`.
fn split_type(text: &str) -> (&str, &str) {
    let mut depth = 0;
    for (at, letter) in text.char_indices() {
        depth += i32::from("({<".contains(letter)) - i32::from(")}>".contains(letter));
        if letter == ' ' && depth == 0 && !text[..at].ends_with([':', ',']) {
            return (&text[..at], text[at..].trim_start_matches([' ', '#']));
        }
    }
    (text, "")
}

fn row(name: &str, kind: &str, meaning: &str) -> String {
    format!("| {name} | `{}` | {} |\n", kind.replace('|', "\\|"), meaning.replace('|', "\\|"))
}

/// One run of annotations and the line of code under it, as Markdown.
fn section(block: &str) -> String {
    let (mut heading, mut prose, mut rows, mut choices) = (String::new(), String::new(), String::new(), Vec::new());
    for line in block.lines() {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (name, after_name) = rest.split_once(' ').unwrap_or((rest, ""));
        match word {
            "---@class" => heading = format!("### {}", rest.replace(": ", ", which is also a ")),
            "---@alias" => {
                heading = format!("### {name}");
                choices.extend((!after_name.is_empty()).then(|| format!("`{after_name}`")));
            }
            "---|" if heading.starts_with("###") => choices.push(format!("`{rest}`")),
            "---@param" | "---@field" => {
                rows += &row(&format!("`{name}`"), split_type(after_name).0, split_type(after_name).1)
            }
            "---@return" => rows += &row("returns", split_type(rest).0, split_type(rest).1),
            "function" => heading = format!("### `{}`", rest.trim_end_matches(" end")),
            _ if word.starts_with("---@") || word == "local" => {}
            _ if word.starts_with("---") => {
                prose += &format!("{}\n", line[3..].strip_prefix(' ').unwrap_or(&line[3..]))
            }
            _ if word.contains('.') => heading = format!("### `{word}`"),
            _ => heading = format!("## {word}"),
        }
    }
    let table = if rows.is_empty() { rows } else { format!("| | Type | |\n|---|---|---|\n{rows}") };
    let parts = [heading, prose, choices.join(", "), table];
    parts.iter().filter(|part| !part.is_empty()).map(|part| format!("\n{}\n", part.trim_end())).collect()
}

#[test]
fn the_reference_is_made_from_the_present_stubs() {
    let sections = TABLES.map(|table| stub(table).split("\n\n").map(section).collect::<String>());
    let (page, path) = (HEAD.to_string() + &sections.concat(), in_project("docs/api.md"));
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap_or_default();
    assert!(committed == page, "docs/api.md is stale: run `UPDATE=1 cargo test --test host docs`");
}
