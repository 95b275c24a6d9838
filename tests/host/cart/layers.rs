use std::fs;

use hotcart::cart::{Cart, Edit, built_in};
use hotcart::machine::limits::FILE_BYTES;

use super::{Folder, assert_has};

fn name_and_text(cart: &mut Cart, path: &str) -> String {
    let file = cart.read(path).unwrap();
    format!("{}: {}", file.name, file.text().unwrap())
}

#[test]
fn the_first_layer_with_a_file_wins() {
    let folder = Folder::with(&[
        ("late/a", "late"),
        ("early/a", "early"),
        ("early/b", "early"),
        ("scripts/pong/main.lua", ""),
        ("scripts/pong/b", "game"),
        ("scripts/pong/c", "game"),
        ("assets/pong/c", "assets"),
        ("assets/pong/d", "assets"),
        ("scripts/lib/e.lua", "library"),
    ]);
    let mut cart = folder.open("scripts/pong", &["early", "late"]);
    let found = ["a", "b", "./c", "d", "lib//e.lua"].map(|path| name_and_text(&mut cart, path));
    assert_eq!(
        found,
        ["late/a: late", "early/b: early", "pong/c: game", "assets/pong/d: assets", "lib/e.lua: library"]
    );
    assert_eq!(cart.list("").unwrap(), ["a", "b", "c", "d", "main.lua"]);
    assert_eq!(name_and_text(&mut cart.with_files([("a", "memory")]), "a"), "late/a: memory");
}

#[test]
fn a_game_anywhere_has_the_built_in_library() {
    let (path, bytes) = built_in::files_under("scripts/lib").next().unwrap();
    let folder = Folder::with(&[("pong/main.lua", "")]);
    for mut cart in [folder.open("pong", &[]), Cart::from_files([("main.lua", "")])] {
        assert_eq!(*cart.read(&format!("lib/{path}")).unwrap().bytes, *bytes);
    }
}

#[test]
fn each_mod_has_one_script_and_a_modded_game_its_own_save() {
    let files = [("pong/main.lua", ""), ("a/fast/mod.lua", "a"), ("b/fast/mod.lua", "b"), ("art/ball.svg", "")];
    let folder = Folder::with(&files);
    let mut cart = folder.open("pong", &["a/fast", "art", "b/fast", "a/fast/."]);
    let scripts: Vec<_> = cart.mod_scripts().iter().map(|path| name_and_text(&mut cart, path)).collect();
    assert_eq!(scripts, ["fast/mod.lua: a", "fast-2/mod.lua: b"]);
    assert_eq!(cart.save_id(), "pong+fast+art+fast-2");
    assert_eq!(folder.open("pong", &[]).save_id(), "pong");
    assert_has(cart.with_mods(&[folder.path("slow")]).unwrap_err(), "no mod folder");
}

#[test]
fn a_lone_file_is_a_game_and_main_lua_is_its_folder() {
    let folder = Folder::with(&[("pong/main.lua", "main"), ("pong/try.lua", "try"), ("pong/game.toml", "id = 'ours'")]);
    let mut lone = folder.open("pong/try.lua", &[]);
    assert_eq!((lone.save_id(), name_and_text(&mut lone, "main.lua")), ("try".into(), "try.lua: try".into()));
    assert_eq!(folder.open("pong/main.lua", &[]).save_id(), "ours");
    std::fs::remove_file(folder.path("pong/main.lua")).unwrap();
    assert_eq!(folder.open("pong/try.lua", &[]).save_id(), "ours");
}

#[test]
fn a_read_pins_a_file_a_miss_or_a_list_until_an_edit_is_applied() {
    let folder = Folder::with(&[("main.lua", "old"), ("levels/1", ""), ("unread", "")]);
    let mut cart = folder.open("", &[]);
    let look = |cart: &mut Cart| {
        (cart.read("main.lua").unwrap().text().unwrap(), cart.exists("new"), cart.list("levels").unwrap().join(" "))
    };
    let before = look(&mut cart);
    for path in ["main.lua", "new", "levels/2", "levels/2~", "levels/.2.swp", "unread"] {
        folder.write(path, "new");
    }
    assert_eq!(look(&mut cart), before);
    let edits = cart.scan();
    assert_eq!(edits.iter().map(|edit| &edit.path).collect::<Vec<_>>(), ["levels/", "main.lua", "new"]);
    assert_eq!(look(&mut cart.fresh()), ("new".into(), true, "1 2".into()));
    cart.apply(&edits);
    assert_eq!(look(&mut cart), ("new".into(), true, "1 2".into()));
    assert_eq!(cart.scan(), []);
    fs::remove_file(folder.path("new")).unwrap();
    assert_eq!(cart.scan(), [Edit { path: "new".into(), bytes: None }]);
}

#[test]
fn a_wrong_name_is_an_error_with_the_real_one() {
    let mut cart = Folder::with(&[("main.lua", "")]).open("", &[]).with_files([("art/hero.png", "")]);
    assert_eq!(cart.read("art/hero.jpeg").unwrap_err(), r#"no file "art/hero.jpeg" (did you mean "art/hero.png"?)"#);

    let folder = Folder::with(&[("main.lua", ""), ("art/hero.png", "")]);
    let mut cart = folder.open("", &[]);
    for wrong in ["art/Hero.png", "ART/hero.png", "art/hreo.png"] {
        assert_eq!(cart.read(wrong).unwrap_err(), format!("no file {wrong:?} (did you mean \"art/hero.png\"?)"));
        assert!(!cart.exists(wrong));
    }
    assert_has(cart.read("art").unwrap_err(), "is a folder");
    assert!(cart.exists("art"));
}

#[test]
fn every_spelling_of_a_path_inside_the_game_is_one_file() {
    let folder = Folder::with(&[("main.lua", ""), ("art/hero.png", "")]);
    let mut cart = folder.open("", &[]);
    let (file, pinned) = (cart.read("art/hero.png").unwrap(), cart.read_paths());
    for path in ["art\\hero.png", "./art//hero.png", "maps/../art/hero.png", "lib\\..\\art/x/../hero.png"] {
        assert_eq!(cart.read(path).unwrap(), file);
    }
    assert_eq!(cart.read_paths(), pinned);
}

#[test]
fn no_path_leaves_the_layers() {
    let folder = Folder::with(&[("pong/main.lua", ""), ("pong/art/a", ""), ("secret", "")]);
    let mut cart = folder.open("pong", &[]);
    let absolute = folder.path("secret");
    for path in
        ["../secret", "art/../../secret", "..\\secret", "lib/../../secret", "C:secret", absolute.to_str().unwrap()]
    {
        let error = cart.read(path).unwrap_err();
        assert!(error.contains("\"..\"") || error.contains("absolute"), "{error}");
        assert!(!cart.exists(path));
    }
    assert!(cart.list("..").is_err());
}

#[cfg(unix)]
#[test]
fn a_link_works_inside_the_layers_and_not_out_of_them() {
    let folder = Folder::with(&[("pong/main.lua", "main"), ("private/secret", "")]);
    for (link, target) in [("in", "main.lua"), ("out", "../private/secret"), ("door", "../private")] {
        std::os::unix::fs::symlink(target, folder.path("pong").join(link)).unwrap();
    }
    let mut cart = folder.open("pong", &[]);
    assert_eq!(name_and_text(&mut cart, "in"), "pong/in: main");
    assert_has(cart.read("out").unwrap_err(), "pong/out is a link to a file outside");
    assert_has(cart.read("door/secret").unwrap_err(), "outside");
    assert!(cart.list("door").unwrap().is_empty());
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let folder = Folder::with(&[("pong/main.lua", "")]);
    fs::File::create(folder.path("pong/huge")).unwrap().set_len(FILE_BYTES as u64 + 1).unwrap();
    assert_has(folder.open("pong", &[]).read("huge").unwrap_err(), "pong/huge is larger than the limit of 64 MiB");
}

#[test]
fn a_file_given_as_a_mod_names_the_folder_to_give() {
    let files = ["a/mod.lua", "a/extra/x.lua", "b/art/big/hero.png", "c d/level.json"];
    let folder = Folder::with(&[("pong/main.lua", ""), ("pong/art/ball.png", "")]);
    for file in files {
        folder.write(file, "");
    }
    for file in files {
        let problem = folder.open("pong", &[]).with_mods(&[folder.path(file)]).err().unwrap();
        let wanted = folder.path(file.split('/').next().unwrap()).display().to_string();
        assert_has(problem.replace('"', ""), &format!("use `--mod {wanted}`"));
    }
    folder.write("pong/game.toml", "file_option = 'hero'");
    let problem = folder.open("pong", &[]).with_mods(&[folder.path(files[2])]).err().unwrap();
    assert_has(problem, "b --set hero=art/big/hero.png`");
}
