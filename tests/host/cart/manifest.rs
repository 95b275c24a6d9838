use hotcart::cart::{Cart, Manifest};

use super::{as_people_save, assert_has, file};

fn parse(bytes: impl AsRef<[u8]>) -> Result<Manifest, String> {
    Manifest::parse(&file("game.toml", bytes), "pong")
}

#[test]
fn game_toml_reads_the_same_however_it_is_saved() {
    let text = "title = \"Zoë\"\nwidth = 320\nscaling = \"smooth\"\n[actions]\nup = []\njump = [\"key:space\"]\n\
                [player2.actions]\njump = \"key:w\"\n";
    let clean = parse(text).unwrap();
    assert_eq!((&*clean.title, &*clean.id, clean.width, clean.height, clean.smooth), ("Zoë", "pong", 320, 360, true));
    let actions = clean.actions.iter().map(|it| format!("{} {:?} {} {:?}", it.place, it.player, it.name, it.controls));
    let expected =
        ["game.toml:5 None up []", "game.toml:6 None jump [\"key:space\"]", "game.toml:8 Some(2) jump [\"key:w\"]"];
    assert_eq!(actions.collect::<Vec<_>>(), expected);
    for (form, bytes) in as_people_save(text) {
        assert_eq!(parse(bytes).unwrap(), clean, "{form}");
    }
}

#[test]
fn a_mistake_gives_its_line_and_what_would_mend_it() {
    for (text, expected) in [
        ("\ntitel = 'a'", "game.toml:2: unknown key \"titel\" (did you mean \"title\"?)"),
        ("author = 'a'", "game.toml:1: unknown key \"author\"; the keys here are title, "),
        ("\n[player2.action]", "game.toml:2: unknown key \"action\" (did you mean \"actions\"?)"),
        ("width = '640'", "game.toml:1: width must be a whole number from 1 to 8192, not the string \"640\""),
        ("height = 8193", "not 8193"),
        ("height = 0", "not 0"),
        ("scaling = 'pixels'", "(did you mean \"pixel\"?)"),
        ("[actions]\njump = [1]", "game.toml:2: jump must be a list of controls"),
        ("[actions]\nwidth = 320", "game.toml:2: width is under an [actions] header"),
        ("picture = '../a.png'", "game.toml:1: \"../a.png\" has \"..\""),
        ("\ntitle = Pong", "game.toml:2: "),
    ] {
        assert_has(parse(text).unwrap_err(), expected);
    }
}

#[test]
fn an_id_cannot_name_a_file_outside_the_saves() {
    for id in ["../x", "a/b", "a\\b", "..", "", "C:x", "a+mod"] {
        let cart = Cart::from_files([("game.toml", format!("id = '{id}'"))]);
        assert_has(cart.manifest().unwrap_err(), "game.toml:1: id must be a name");
        assert_eq!(cart.save_id(), "game");
    }
}

#[test]
fn a_mistake_elsewhere_does_not_change_the_save() {
    let cart = Cart::from_files([("game.toml", "title = Pong\nid = 'mine'\n")]);
    assert!(cart.manifest().is_err());
    assert_eq!(cart.save_id(), "mine");
}
