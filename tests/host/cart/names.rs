//! Files whose names are nearly right, and XML that names its encoding.

use hotcart::cart::{Cart, data};
use hotcart::harness::{Harness, Options};

use super::{Folder, file};

#[test]
fn a_file_that_is_passed_over_for_its_name_is_reported_once() {
    let main = "data.text('data.xml') data.text('art/a.txt') for _ = 1, 2 do data.exists('config.js') end
                data.exists('notes') data.exists('Main.lua')";
    let folder = Folder::with(&[
        ("game/main.lua", main),
        ("game/Game.toml", ""),
        ("game/data.xml", ""),
        ("game/art/a.txt", ""),
        ("game/notes.txt", ""),
        ("fast/Mod.lua", ""),
        ("fast/data.xml.xml", ""),
        ("fast/Art/a.txt", ""),
        ("fast/config.js.txt", ""),
    ]);
    let mut game = Harness::from_cart(folder.open("game", &["fast"]), &Options::default()).unwrap();
    let said = game.output();
    let named: Vec<_> = said.iter().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(named, ["fast/Mod.lua", "game/Game.toml", "fast/data.xml.xml", "fast/Art/a.txt", "fast/config.js.txt"]);
    assert_eq!(said[0], "fast/Mod.lua is not used, as the name looked for is exactly \"mod.lua\"; rename it");
}

#[test]
fn a_main_script_with_nearly_the_right_name_is_pointed_out() {
    let folder = Folder::with(&[("game/Main.lua.txt", "")]);
    let problem = Cart::open(folder.path("game").to_str().unwrap(), &[]).unwrap_err();
    assert!(problem.contains("rename its Main.lua.txt"), "{problem}");
}

#[test]
fn xml_is_read_in_the_encoding_that_it_declares() {
    let document = |label: &str, text: &str| format!("<?xml version='1.0' encoding='{label}'?><a>{text}</a>");
    let read = |bytes: &[u8]| data::xml(&file("d.xml", bytes)).map(|root| root.get("text").cloned());
    let samples = [("windows-1251", "Привет"), ("Shift_JIS", "猫と犬"), ("ISO-2022-JP", "猫"), ("ISO-8859-2", "Łódź")];
    for (label, text) in samples {
        let (encoding, whole) = (encoding_rs::Encoding::for_label(label.as_bytes()).unwrap(), document(label, text));
        assert_eq!(read(&encoding.encode(&whole).0), Ok(Some(text.into())), "{label}");
        assert_eq!(read(whole.as_bytes()), Ok(Some(text.into())), "{label}, since saved as UTF-8");
    }
    let with_byte =
        |label| document(label, "#").bytes().map(|byte| if byte == b'#' { 0x81 } else { byte }).collect::<Vec<_>>();
    assert!(read(&with_byte("IBM437")).unwrap_err().contains("an encoding that is not supported"));
    assert!(read(&with_byte("EUC-JP")).unwrap_err().contains("declares EUC-JP, but is damaged"));
}
