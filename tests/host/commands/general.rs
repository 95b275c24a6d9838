use std::process::Stdio;

use super::{HOTCART, command, finish, hotcart, shipped_games};
use crate::cart::{Folder, assert_has};

#[test]
fn there_is_help_with_examples_a_version_and_completions() {
    let folder = Folder::with(&[]);
    assert_has(hotcart(&folder, "--help").succeeds(), "Examples:\n  hotcart");
    assert_eq!(hotcart(&folder, "--version").succeeds(), concat!("hotcart ", env!("CARGO_PKG_VERSION"), "\n"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(hotcart(&folder, &format!("completions {shell}")).succeeds(), "headless");
    }
}

#[test]
fn every_shipped_game_is_listed_and_plays_from_an_empty_folder() {
    let folder = Folder::with(&[]);
    let list = hotcart(&folder, "list").succeeds();
    assert_eq!(list.lines().map(|line| line.split(' ').next().unwrap()).collect::<Vec<_>>(), shipped_games());
    for game in shipped_games() {
        hotcart(&folder, &format!("{game} --headless --ticks 2")).succeeds();
    }
}

#[test]
fn a_name_is_looked_for_in_scripts_then_here_then_in_the_binary() {
    let folder =
        Folder::with(&[("whack/main.lua", "print('here')"), ("broken/main.lua", ""), ("broken/game.toml", "a")]);
    assert_eq!(hotcart(&folder, "run whack --headless --ticks 1").succeeds(), "here\n");
    folder.write("scripts/whack/main.lua", "print('scripts')");
    assert_eq!(hotcart(&folder, "whack --headless --ticks 1").succeeds(), "scripts\n");
    assert_eq!(hotcart(&folder, "./whack --headless --ticks 1").succeeds(), "here\n");
    assert_has(hotcart(&folder, "list").succeeds(), "broken/game.toml:1: ");
}

#[test]
fn wrong_use_is_status_2_and_says_what_was_meant() {
    let folder = Folder::with(&[("notes/a.txt", "")]);
    for (args, expected) in [
        ("wack --headless --ticks 1", "(did you mean \"whack\"?)\nThe games here are: "),
        ("lsit", "the command `hotcart list`"),
        ("notes --headless --ticks 1", "notes has no main.lua"),
        ("whack --mod goldn --headless --ticks 1", "(did you mean \"golden\"?)"),
        ("whack --tikcs 1", "--ticks"),
    ] {
        assert_has(hotcart(&folder, args).fails(2), expected);
    }
}

#[test]
fn a_shipped_mod_works_by_name_from_anywhere() {
    hotcart(&Folder::with(&[]), "whack --mod golden --headless --ticks 2").succeeds();
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let folder = Folder::with(&[]);
    let has_colour = |variables: &[&str]| {
        let variables = variables.iter().map(|name| (name, "1"));
        finish(command(HOTCART, &folder, "list").envs(variables)).succeeds().contains('\x1b')
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_is_not_a_panic() {
    let spec = "it('passes', function() assert(true) end)";
    let folder = Folder::with(&[("main.lua", "function _update() print('tick') end"), ("a_spec.lua", spec)]);
    for args in
        ["list", "--help", "completions bash", ". --headless --ticks 100", "test .", "check . --runs 1 --ticks 9"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = finish(command(HOTCART, &folder, args).stdout(writer).stderr(Stdio::piped()));
        assert!(ran.status == Some(0) && !ran.stderr.contains("panic"), "{args}: {}", ran.stderr);
    }
}
