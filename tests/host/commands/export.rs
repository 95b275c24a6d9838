use std::fs;

use hotcart::cart::Cart;

use super::{Ran, command, finish, hotcart};
use crate::cart::{Folder, assert_has};

/// Plays the export called `out.exe` in `folder` from an empty folder.
fn play(folder: &Folder, args: &str) -> Ran {
    finish(&mut command(folder.path("out.exe"), &Folder::with(&[]), args))
}

fn exported(folder: &Folder) -> Cart {
    Cart::bundled_in(&folder.path("out.exe")).unwrap().unwrap()
}

#[test]
fn an_export_holds_the_game_its_assets_its_library_and_its_mods() {
    let main =
        "function _update() if timer.tick() == 5 then print(data.text('a/b.txt'), require('lib.c'), word) end end";
    let folder = Folder::with(&[
        ("scripts/pong/main.lua", main),
        ("scripts/pong/game_spec.lua", ""),
        ("scripts/pong/.env", ""),
        ("scripts/lib/c.lua", "return 'library'"),
        ("assets/pong/a/b.txt", "asset"),
        ("one/mod.lua", "word = 'one'"),
        ("two/mod.lua", "word = word .. '-two'"),
    ]);
    hotcart(&folder, "export pong --mod one --mod two -o out.exe").succeeds();
    for source in ["scripts", "assets", "one", "two"] {
        fs::remove_dir_all(folder.path(source)).unwrap();
    }
    assert_eq!(play(&folder, "--headless --ticks 5").succeeds(), "asset\tlibrary\tone-two\n");
    let mut cart = exported(&folder);
    assert_eq!(cart.save_id(), "pong+one+two");
    assert!(!cart.exists("game_spec.lua") && !cart.exists(".env"));
    play(&folder, "list").fails(2);
}

#[test]
fn an_export_of_a_shipped_game_draws_what_the_game_draws() {
    let folder = Folder::with(&[]);
    hotcart(&folder, "export buttons -o out.exe").succeeds();
    hotcart(&folder, "buttons --headless --ticks 3 --screenshot plain.png").succeeds();
    finish(&mut command(folder.path("out.exe"), &folder, "--headless --ticks 3 --screenshot out.png")).succeeds();
    assert!(fs::read(folder.path("plain.png")).unwrap() == fs::read(folder.path("out.png")).unwrap());
}

#[test]
fn an_export_replaces_only_an_earlier_export_and_never_holds_one() {
    let folder = Folder::with(&[("main.lua", "print('first')")]);
    assert_has(hotcart(&folder, "export . -o main.lua").fails(2), "is not an exported game");
    hotcart(&folder, "export . -o out.exe").succeeds();
    folder.write("main.lua", "print('second')");
    hotcart(&folder, "export . -o out.exe").succeeds();
    assert_eq!(play(&folder, "--headless --ticks 1").succeeds(), "second\n");
    assert_eq!(exported(&folder).list("").unwrap(), ["main.lua"]);
}

#[test]
fn a_lone_file_takes_only_what_it_reads() {
    let folder = Folder::with(&[
        ("try.lua", "print(data.text('a/used'))"),
        ("a/used", "used"),
        ("a/diary", ""),
        ("main.lua", ""),
    ]);
    hotcart(&folder, "export try.lua -o out.exe").succeeds();
    assert_eq!(play(&folder, "--headless --ticks 1").succeeds(), "used\n");
    let mut cart = exported(&folder);
    assert_eq!([cart.list("").unwrap(), cart.list("a").unwrap()], [vec!["a", "try.lua"], vec!["used"]]);
}

#[test]
fn a_game_that_does_not_start_is_not_exported() {
    let folder = Folder::with(&[("pong/main.lua", "\nfunction _draw() gfx.image('gone.png') end")]);
    assert_has(hotcart(&folder, "export pong -o out.exe").fails(1), "pong/main.lua:2");
    assert!(!folder.path("out.exe").exists());
}
