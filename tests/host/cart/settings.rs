use hotcart::cart::settings::{Rebinding, Settings};

use super::{Folder, assert_has};

fn chosen() -> Settings {
    let jump = |player, control: &str| Rebinding { player, action: "jump".into(), controls: vec![control.into()] };
    let bindings = [("Zoë's game".to_string(), vec![jump(None, "key:z"), jump(Some(2), "pad:north")])].into();
    Settings { music_volume: 0.5, effects_volume: 0.8, fullscreen: true, bindings }
}

#[test]
fn settings_come_back() {
    let folder = Folder::with(&[]);
    assert_eq!(Settings::load(&folder.path("new")), (Settings::default(), vec![]));
    chosen().save(&folder.path("new")).unwrap();
    assert_eq!(Settings::load(&folder.path("new")), (chosen(), vec![]));
}

#[test]
fn version_1_settings_open() {
    let folder = Folder::with(&[("settings.toml", include_str!("../fixtures/version1-settings.toml"))]);
    assert_eq!(Settings::load(&folder.path("")), (chosen(), vec![]));
}

#[test]
fn later_settings_are_left_alone_and_damaged_ones_set_aside() {
    let later = "version = 2\nmusic_volume = 'loud'\n";
    let folder = Folder::with(&[("later/settings.toml", later), ("damaged/settings.toml", "version = 1\nfull")]);
    assert_has(&Settings::load(&folder.path("later")).1[0], "format version 2");
    assert!(chosen().save(&folder.path("later")).is_err());
    assert_eq!(folder.read("later/settings.toml"), later);

    assert_has(&Settings::load(&folder.path("damaged")).1[0], "is damaged (line 2");
    assert_eq!(folder.read("damaged/settings.toml.damaged-1"), "version = 1\nfull");
}
