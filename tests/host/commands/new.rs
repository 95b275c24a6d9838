use super::{hotcart, shipped_games};
use crate::cart::{Folder, assert_has};

#[test]
fn a_new_game_passes_its_specs_and_has_what_an_editor_needs() {
    let folder = Folder::with(&[]);
    assert_has(hotcart(&folder, "new Zoëのゲーム").succeeds(), "hotcart test Zoëのゲーム");
    assert_has(hotcart(&folder, "test Zoëのゲーム").succeeds(), "3 passed");
    hotcart(&folder, "check Zoëのゲーム --runs 2 --ticks 600").succeeds();
    assert_has(folder.read("Zoëのゲーム/types/gfx.lua"), "function gfx.text(");
    assert!(serde_json::from_str::<serde_json::Value>(&folder.read("Zoëのゲーム/.luarc.json")).is_ok());
}

#[test]
fn each_new_game_has_a_save_of_its_own() {
    let folder = Folder::with(&[]);
    for args in ["new a/pong", "new b/pong", "new c/pong --from a/pong"] {
        hotcart(&folder, args).succeeds();
    }
    let [a, b, c] = ["a/pong", "b/pong", "c/pong"].map(|game| folder.open(game, &[]).manifest().unwrap().id);
    assert!(a.starts_with("pong-") && a != b && a != c && b != c, "{a} {b} {c}");
}

#[test]
fn nothing_is_overwritten() {
    let folder = Folder::with(&[("pong/main.lua", "mine"), ("file", "mine")]);
    for args in ["new pong", "new pong --from whack", "new file", "new ."] {
        assert_has(hotcart(&folder, args).fails(2), "already exists");
    }
    assert_eq!([folder.read("pong/main.lua"), folder.read("file")], ["mine", "mine"]);
    hotcart(&folder, "new copy --from nothing").fails(2);
    assert!(!folder.path("copy").exists());
}

#[test]
fn a_copy_of_each_shipped_game_passes_its_specs() {
    let folder = Folder::with(&[]);
    for game in shipped_games() {
        hotcart(&folder, &format!("new my-{game} --from {game}")).succeeds();
        hotcart(&folder, &format!("test my-{game}")).succeeds();
    }
}

#[test]
fn a_copy_of_each_example_passes_its_specs() {
    let folder = Folder::with(&[]);
    let refusal = hotcart(&folder, "new copy --from nothing");
    for example in hotcart::cart::built_in::folders_with("examples", "main.lua") {
        assert_has(&refusal.stderr, example);
        hotcart(&folder, &format!("new my-{example} --from {example}")).succeeds();
        hotcart(&folder, &format!("test my-{example}")).succeeds();
    }
}

#[test]
fn the_specs_of_a_copy_test_the_copy() {
    let folder = Folder::with(&[]);
    hotcart(&folder, "new mine --from whack").succeeds();
    folder.write("mine/main.lua", "error('the copy is broken')");
    let ran = hotcart(&folder, "test mine");
    assert_has(&ran.stdout, "the copy is broken");
    ran.fails(1);
    assert_has(hotcart(&folder, "replay mine/spec/whole-game.replay --headless").fails(1), "the copy is broken");
}
