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
    chosen().save_changes(&Settings::default(), &folder.path("new")).unwrap();
    assert_eq!(Settings::load(&folder.path("new")), (chosen(), vec![]));
}

#[test]
fn two_windows_keep_each_others_changes() {
    let (folder, at_start) = (Folder::with(&[]), Settings::default());
    chosen().save_changes(&at_start, &folder.path("")).unwrap();
    Settings { music_volume: 0.1, ..at_start.clone() }.save_changes(&at_start, &folder.path("")).unwrap();
    assert_eq!(Settings::load(&folder.path("")).0, Settings { music_volume: 0.1, ..chosen() });
    Settings { bindings: [].into(), ..chosen() }.save_changes(&chosen(), &folder.path("")).unwrap();
    assert!(Settings::load(&folder.path("")).0.bindings.is_empty());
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
    assert!(chosen().save_changes(&Settings::default(), &folder.path("later")).is_err());
    assert_eq!(folder.read("later/settings.toml"), later);

    assert_has(&Settings::load(&folder.path("damaged")).1[0], "is damaged (line 2");
    assert_eq!(folder.read("damaged/settings.toml.damaged-1"), "version = 1\nfull");
}
