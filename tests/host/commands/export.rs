use std::fs;

use hotcart::cart::{Cart, built_in};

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

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A stand-in for a runtime, which is only ever copied.
fn runtime(version: &str, target: &str) -> String {
    format!("code\0hotcart runtime {version} for {target}\0more code")
}

fn with_runtimes(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder.write(".data/runtimes/hotcart-runtime-web.wasm", runtime(VERSION, "wasm32-wasip1"));
    folder.write(".data/runtimes/hotcart-runtime-windows.exe", runtime(VERSION, "x86_64-pc-windows-gnu"));
    folder
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    memchr::memmem::find(bytes, part).is_some()
}

#[test]
#[cfg(not(target_os = "macos"))]
fn an_export_holds_no_other_game() {
    let folder = Folder::with(&[("pong/main.lua", "print('pong')")]);
    hotcart(&folder, "export pong -o out.exe").succeeds();
    let (export, plain) = (fs::read(folder.path("out.exe")).unwrap(), fs::read(super::HOTCART).unwrap());
    let mut games_bytes = 0;
    for game in super::shipped_games() {
        let main = built_in::files_under(&format!("scripts/{game}")).find(|file| file.0 == "main.lua").unwrap().1;
        assert!(holds(&plain, main) && !holds(&export, main), "{game}");
        games_bytes += built_in::files_under(&format!("tests/{game}")).map(|file| file.1.len()).sum::<usize>();
    }
    assert!(cfg!(not(target_os = "linux")) || export.len() + games_bytes < plain.len());
    assert_eq!(play(&folder, "--headless --ticks 1").succeeds(), "pong\n");
}

#[test]
#[cfg(not(target_os = "macos"))]
fn an_export_plays_when_signed_and_says_when_it_is_damaged() {
    let folder = Folder::with(&[("pong/main.lua", "print('pong')"), ("ping/main.lua", "print('ping')")]);
    hotcart(&folder, "export pong -o out.exe").succeeds();
    let whole = fs::read(folder.path("out.exe")).unwrap();
    // Another process writes the file: one that this process has open could pass to a child, and then cannot be run.
    let play_as = |bytes: &[u8]| {
        folder.write("changed", bytes);
        let (program, from) = if cfg!(windows) { ("cmd", "/c copy changed") } else { ("cp", "changed") };
        finish(&mut command(program, &folder, &format!("{from} out.exe"))).succeeds();
        play(&folder, "--headless --ticks 1")
    };
    assert_eq!(play_as(&[&whole[..], &[7; 9000]].concat()).succeeds(), "pong\n");
    let mut flipped = whole.clone();
    flipped[whole.len() - 40] ^= 1;
    assert_has(play_as(&flipped).fails(1), "is damaged");
    assert_has(play_as(&whole[..whole.len() - 100]).fails(1), "is damaged");

    hotcart(&folder, "export ping -o game.hotcart").succeeds();
    assert_eq!(play(&folder, "--headless --ticks 1").succeeds(), "ping\n");
}

#[test]
fn an_export_replaces_one_from_the_first_release() {
    let folder = Folder::with(&[("pong/main.lua", ""), ("game.hotcart", "program\x07\0\0\0\0\0\0\0\0hotcart")]);
    hotcart(&folder, "export pong -o game.hotcart").succeeds();
    assert!(Cart::bundled_in(&folder.path("game.hotcart")).unwrap().is_some());
}

#[test]
fn a_windows_export_is_its_runtime_and_the_game_and_ends_in_exe() {
    let folder = with_runtimes(&[("pong/main.lua", "print('pong')")]);
    assert_has(hotcart(&folder, "export pong --windows -o pong-1.0").succeeds(), "pong-1.0.exe");
    let path = folder.path("pong-1.0.exe");
    assert!(fs::read(&path).unwrap().starts_with(runtime(VERSION, "x86_64-pc-windows-gnu").as_bytes()));
    assert!(Cart::bundled_in(&path).unwrap().unwrap().exists("main.lua"));
    assert_has(hotcart(&folder, "export pong --runtime pong-1.0.exe -o again").fails(2), "is an exported game");
}

#[test]
fn a_runtime_has_to_be_there_and_of_this_version_and_for_that_system() {
    let folder = Folder::with(&[("pong/main.lua", "")]);
    assert_has(hotcart(&folder, "export pong --web -o site").fails(1), "./dev runtimes web");
    folder.write(".data/runtimes/hotcart-runtime-web.wasm", runtime("0.0.1", "wasm32-wasip1"));
    assert_has(hotcart(&folder, "export pong --web -o site").fails(1), "is from hotcart 0.0.1");
    folder.write("mine", runtime(VERSION, "aarch64-apple-darwin"));
    assert_has(hotcart(&folder, "export pong --web --runtime mine -o site").fails(2), "for macOS, not for browsers");
    assert_has(hotcart(&folder, "export pong --runtime pong/main.lua -o site").fails(2), "is not a runtime");
    assert!(!folder.path("site").exists());

    let ran = hotcart(&folder, "export pong --runtime mine -o index.html");
    assert_has(&ran.stderr, "It runs only on macOS. For browsers, add --web.");
    ran.succeeds();
    assert_has(hotcart(&folder, "export pong --runtime mine -o pong.exe").stderr, "add --windows");
}

#[test]
fn a_web_export_keeps_the_title_as_text_and_replaces_only_its_own_kind() {
    let manifest = "title = '</title><b>{description}'\ndescription = '\"><i>'";
    let folder = with_runtimes(&[("main.lua", ""), ("game.toml", manifest), ("art/a.txt", ""), ("site/.nojekyll", "")]);
    for _ in 0..2 {
        hotcart(&folder, "export . --web -o site").succeeds();
    }
    let page = folder.read("site/index.html");
    assert_has(&page, "<title>&#60;/title&#62;&#60;b&#62;&#123;description}</title>");
    assert!(!page.contains("<i>"));
    let mut cart = Cart::bundled_in(&folder.path("site/game.hotcart")).unwrap().unwrap();
    assert_eq!(cart.list("").unwrap(), ["art", "game.toml", "main.lua"]);
    assert_has(hotcart(&folder, "export . --web -o art").fails(2), "is not an empty folder");
    assert_has(hotcart(&folder, "export . --web -o index.html").fails(2), "a folder or a .zip");
}

#[test]
fn a_zip_holds_what_would_have_been_written() {
    let folder = with_runtimes(&[("main.lua", "")]);
    let unzip = |name: &str| {
        let archive = rawzip::ZipArchive::from_slice(fs::read(folder.path(name)).unwrap()).unwrap();
        let mut files = Vec::new();
        for entry in archive.entries().map(Result::unwrap) {
            let (stored, mut bytes) = (archive.get_entry(entry.wayfinder()).unwrap(), Vec::new());
            let mut reader = stored.verifying_reader(flate2::bufread::DeflateDecoder::new(stored.data()));
            std::io::copy(&mut reader, &mut bytes).unwrap();
            files.push((String::from(entry.file_path().try_normalize().unwrap()), bytes));
        }
        files
    };
    for arguments in ["--web -o a.zip", "--web -o a.zip", "--web -o site", "--windows -o b.zip", "--windows -o b"] {
        hotcart(&folder, &format!("export . {arguments}")).succeeds();
    }
    let site = unzip("a.zip");
    assert!(site.iter().any(|(name, _)| name == "index.html"));
    for (name, bytes) in site {
        assert!(fs::read(folder.path("site").join(&name)).unwrap() == bytes, "{name}");
    }
    assert!(unzip("b.zip") == [("b.exe".into(), fs::read(folder.path("b.exe")).unwrap())]);
}

#[test]
#[cfg(unix)]
fn an_export_names_each_folder_outside_the_project() {
    let elsewhere = Folder::with(&[("art/a.txt", ""), ("library/b.lua", ""), ("fast/mod.lua", "")]);
    let folder = Folder::with(&[("scripts/pong/main.lua", ""), ("assets/.keep", ""), ("near/mod.lua", "")]);
    let export = |mods: &str| hotcart(&folder, &format!("export pong {mods} -o game.hotcart")).stderr;
    assert_eq!(export("--mod near"), "");
    for (link, target) in [("assets/pong", "art"), ("scripts/lib", "library"), ("fast", "fast")] {
        std::os::unix::fs::symlink(elsewhere.path(target), folder.path(link)).unwrap();
    }
    let said = export("--mod fast");
    for name in ["art", "library", "fast"] {
        assert_has(&said, &format!("Packing {}, which", elsewhere.path(name).canonicalize().unwrap().display()));
    }
}
