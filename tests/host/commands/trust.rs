//! Files from strangers: their text stays text, and what they reach is said.

use super::{HOTCART, command, finish, hotcart};
use crate::cart::Folder;

#[test]
fn a_games_words_send_a_terminal_no_codes() {
    let folder = Folder::with(&[
        ("game/main.lua", r"print('\27[32mgreen\27[0m \27]0;title\7 \u{9b}2J \rover') error('\27[2J')"),
        ("game/game.toml", r#"title = "\u001b]52;c;x\u0007\nforged""#),
        ("game/a_spec.lua", r"it('\27[2J', function() print('\27[2J') error('\27[2J') end)"),
    ]);
    let said = ["game --headless --ticks 1", "list", "test game", "check game --runs 1 --ticks 1"].map(|args| {
        let ran = finish(command(HOTCART, &folder, args).env("CLICOLOR_FORCE", "1"));
        let styles = ["\x1b[0m", "\x1b[1m", "\x1b[2m", "\x1b[31m"];
        let plain = styles.iter().fold(ran.stdout + &ran.stderr, |text, style| text.replace(style, ""));
        assert!(!plain.contains(|letter: char| letter.is_control() && !"\n\t".contains(letter)), "{args}: {plain:?}");
        plain
    });
    assert!(said[0].starts_with("green \\u{1b}]0;title\\u{7} \\u{9b}2J \\rover\n"), "{}", said[0]);
    assert!(said[1].contains("\\u{7} forged"), "{}", said[1]);
}

#[test]
fn a_replay_names_each_folder_that_it_would_not_be_expected_to_read() {
    let outside = Folder::with(&[("letters/mod.lua", "")]);
    let folder = Folder::with(&[("game/main.lua", ""), ("fast/mod.lua", ""), ("private/key.txt", "")]);
    let letters = outside.path("letters").canonicalize().unwrap();
    let mut record =
        command(HOTCART, &folder, "game --headless --ticks 1 --record a.replay --mod fast --mod private --mod");
    finish(record.arg(&letters)).succeeds();
    let named = [folder.path("private").canonicalize().unwrap(), letters];
    let want: String =
        named.map(|place| format!("a.replay can read and show any file in {}\n", place.display())).concat();
    for args in ["replay a.replay --headless", "replay a.replay --to-test a_spec.lua"] {
        assert_eq!(hotcart(&folder, args).fails(0), want);
    }
}

#[test]
fn the_launcher_goes_on_without_a_picture_or_a_manifest_that_is_past_a_limit() {
    let clips: String = (0..9999).map(|at| format!("<clipPath id='c{at}' clip-path='url(#c{})'/>", at + 1)).collect();
    let folder = Folder::with(&[
        ("aa/main.lua", ""),
        ("aa/game.toml", "picture = 'p.svg'"),
        ("aa/p.svg", &format!("<svg width='9' height='9'>{clips}<circle r='9' clip-path='url(#c0)'/></svg>")),
        ("ab/main.lua", ""),
        ("ab/game.toml", &format!("a = [{}]", "1,".repeat(999_999))),
    ]);
    hotcart(&folder, "--headless --ticks 2").succeeds();
}
