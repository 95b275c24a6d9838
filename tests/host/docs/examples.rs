//! Runs the Lua in the manual, and follows its links.
//!
//! A block whose first line is a comment with a file's name is that file of the page's game; a later one
//! replaces it. Any other block is a whole game, unless it has cases, or a line such as `<!-- mod: whack easy -->`
//! above it has said that from there on the blocks add up to the script of a mod, `easy`, for that game. There, an XML or
//! JavaScript block that starts with a comment holding a path is that file of the mod.

use std::path::Path;
use std::process::Command;

use super::in_project;
use crate::cart::Folder;

fn pages() -> Vec<(String, String)> {
    let list = |folder: &'static str| {
        let names = std::fs::read_dir(in_project(folder)).unwrap().map(|entry| entry.unwrap().file_name());
        names.map(move |name| format!("{folder}/{}", name.to_string_lossy())).filter(|name| name.ends_with(".md"))
    };
    let names = list("docs").chain(list("docs/games")).chain(["README.md".into()]);
    names
        .map(|name| (std::fs::read_to_string(in_project(&name)).unwrap(), name))
        .map(|(text, name)| (name, text))
        .collect()
}

fn hotcart(folder: &Folder, page: &str, arguments: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hotcart"));
    let output = command.args(arguments.split(' ')).current_dir(folder.path("")).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{page}: hotcart {arguments}\n{said}");
}

/// Runs a page's blocks, and returns how many there were and the folder with its files.
fn run_examples(page: &str, text: &str) -> (usize, Folder) {
    const PLAY: &str = "--headless --ticks 30";
    let (folder, mut count, mut has_specs) = (Folder::with(&[]), 0, false);
    let (mut lines, mut modded, mut mod_script) = (text.lines().map(str::trim_start), None, String::new());
    while let Some(line) = lines.next() {
        if let Some(names) = line.strip_prefix("<!-- mod: ") {
            modded = names.trim_end_matches(" -->").split_once(' ');
        }
        let is_for_mod = modded.is_some() && (line == "```xml" || line == "```js");
        if line != "```lua" && line != "```toml" && !is_for_mod {
            continue;
        }
        let code: String = lines.by_ref().take_while(|line| *line != "```").map(|line| format!("{line}\n")).collect();
        let (first, rest) = code.split_once('\n').unwrap();
        let named = first.split_once(' ').filter(|(mark, name)| {
            ["--", "#"].contains(mark) && !name.contains(' ') && (name.ends_with(".lua") || name.ends_with(".toml"))
        });
        count += usize::from(line == "```lua");
        if let Some((_, name)) = modded.filter(|_| is_for_mod) {
            let path = first.strip_prefix("// ").or_else(|| first.strip_prefix("<!-- ")?.strip_suffix(" -->"));
            if let Some(path) = path {
                folder.write(&format!("{name}/{path}"), &code);
            }
        } else if let Some((_, name)) = named {
            folder.write(&format!("game/{name}"), rest);
            has_specs |= name.ends_with("_spec.lua");
            if name == "main.lua" {
                hotcart(&folder, page, &format!("run game {PLAY}"));
            }
        } else if line == "```toml" && !code.contains("title = ") {
            // Some other file than game.toml.
        } else if line == "```toml" {
            folder.write("lone/main.lua", "");
            folder.write("lone/game.toml", &code);
            hotcart(&folder, page, &format!("run lone {PLAY}"));
        } else if code.contains("it(\"") {
            folder.write("example_spec.lua", &code);
            hotcart(&folder, page, "test example_spec.lua --update");
        } else if let Some((game, name)) = modded {
            mod_script += &code;
            folder.write(&format!("{name}/mod.lua"), &mod_script);
            hotcart(&folder, page, &format!("run {game} --mod {name} {PLAY}"));
        } else {
            folder.write("example.lua", &code);
            hotcart(&folder, page, &format!("run example.lua {PLAY}"));
        }
    }
    if has_specs {
        hotcart(&folder, page, "test game --update");
    }
    (count, folder)
}

#[test]
fn every_lua_example_runs() {
    let count: usize = pages().iter().map(|(name, text)| run_examples(name, text).0).sum();
    assert!(count >= 15, "only {count} examples were found");
}

#[test]
fn the_tutorial_ends_with_the_example_game() {
    let (_, folder) = run_examples("tutorial", &std::fs::read_to_string(in_project("docs/tutorial.md")).unwrap());
    let code =
        |path: &Path| std::fs::read_to_string(path).unwrap().lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let files = hotcart::harness::spec::files_under(&folder.path("game"));
    assert!(files.len() >= 3, "{files:?}");
    for path in files.iter().filter(|path| path.extension().is_some_and(|ending| ending != "png")) {
        let example = in_project("examples/snake").join(path.strip_prefix(folder.path("game")).unwrap());
        assert_eq!(code(path), code(&example), "{}", example.display());
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for (name, text) in pages() {
        for target in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let is_there = in_project(&name).with_file_name(target).exists();
            assert!(is_there || target.is_empty() || target.contains("://"), "{name} links to {target}");
        }
    }
}
