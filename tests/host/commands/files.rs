//! Files as people save them, all the way through to a running game.

use hotcart::cart::built_in;

use super::hotcart;
use crate::cart::{Folder, as_people_save, assert_has};

#[test]
fn a_game_runs_the_same_with_the_same_line_numbers_however_it_is_saved() {
    let main = "#!/usr/bin/env hotcart\nprint([[é\n€]], require('more'), gfx.size())\n\
                print(data.json('a.json')[1], data.toml('a.toml').a, data.xml('a.xml').text, data.text('a.txt'))\n\
                error('here')\n";
    let files = [
        ("main.lua", main),
        ("more.lua", "-- ï\nreturn 'ü'\n"),
        ("game.toml", "title = 'Zoë'\nwidth = 99\n"),
        ("a.json", "[\n\"ä\"]\n"),
        ("a.toml", "\na = 'ö'\n"),
        ("a.xml", "<a>\nß</a>\n"),
        ("a.txt", "ñ\nç"),
    ];
    for form in 0..as_people_save("").len() {
        let folder = Folder::with(&[]);
        files.iter().for_each(|(path, text)| folder.write(path, &as_people_save(text)[form].1));
        let ran = hotcart(&folder, "main.lua --headless --ticks 1");
        assert_eq!(ran.stdout, "é\n€\tü\t99\t360\nä\tö\tß\tñ\nç\n", "{}: {}", as_people_save("")[form].0, ran.stderr);
        assert_has(ran.fails(1), "main.lua:5: here");
    }
}

#[test]
fn the_shipped_games_data_reads_the_same_however_it_is_saved() {
    let is_data = |path: &str| [".xml", ".js", ".json", ".toml"].iter().any(|ending| path.ends_with(ending));
    for game in ["buttons", "jaag"] {
        let files: Vec<_> = built_in::files_under(&format!("assets/{game}")).filter(|file| is_data(file.0)).collect();
        assert!(!files.is_empty(), "{game}");
        let folder = Folder::with(&[]);
        let picture = |mods: &str| {
            hotcart(&folder, &format!("{game} {mods} --headless --no-draw --ticks 2 --screenshot out.png")).succeeds();
            std::fs::read(folder.path("out.png")).unwrap()
        };
        let clean = picture("");
        for (index, (form, _)) in as_people_save("").iter().enumerate() {
            for (path, bytes) in &files {
                folder.write(&format!("saved/{path}"), &as_people_save(std::str::from_utf8(bytes).unwrap())[index].1);
            }
            assert!(picture("--mod saved") == clean, "{game}, {form}");
        }
    }
}
