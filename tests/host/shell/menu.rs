//! The pause menu and the launcher.

use hotcart::cart::GameEntry;
use hotcart::cart::settings::Settings;
use hotcart::machine::audio::Command;
use hotcart::machine::input::{Axis, Player};
use tempfile::TempDir;

use super::{Cart, Desk, Effect, Event, GAME, Options, Pace, Shell, patient};

fn kept_in(folder: &TempDir) -> Desk {
    Desk::with(GAME, Options { data_folder: Some(folder.path().into()), ..patient() })
}

fn effects(desk: &mut Desk) -> String {
    format!("{:?}", desk.shell.take_effects())
}

#[test]
fn pausing_stops_the_ticks_and_the_sound_and_resuming_starts_them() {
    let mut desk = Desk::new(GAME);
    desk.run(5);
    effects(&mut desk);
    desk.tap("escape");
    desk.run(5);
    assert_eq!((desk.tick(), effects(&mut desk)), (5, "[PauseAudio(true)]".into()));
    assert!(desk.shell.pace() == Pace::Idle && !desk.shell.has_new_frame());
    desk.click("Resume");
    desk.run(5);
    assert_eq!((desk.tick(), effects(&mut desk)), (10, "[PauseAudio(false)]".into()));
}

#[test]
fn a_stick_moves_one_row_for_each_push() {
    let mut desk = Desk::new(GAME);
    desk.run(5);
    desk.tap("pad:start");
    for value in [700, 590, 900, 0] {
        desk.send(Event::Axis(Axis::LeftY, value, Player::ONE));
    }
    desk.tap("pad:south");
    assert_eq!((desk.tick(), desk.text()), (0, "".into()), "Restart is the second row");
}

#[test]
fn quit_ends_the_shell() {
    let mut desk = Desk::new(GAME);
    desk.tap("escape up");
    assert!(!desk.shell.is_over());
    desk.tap("enter");
    assert!(desk.shell.is_over());
}

#[test]
fn volumes_and_fullscreen_are_set_by_keys_or_mouse_and_outlast_the_window() {
    let folder = TempDir::new().unwrap();
    let mut desk = kept_in(&folder);
    desk.tap("escape down down left left left right");
    let (x, y) = desk.point_at("Effects");
    desk.send(Event::Pointer(x + 100.0, y));
    desk.hold("mouse:left");
    desk.send(Event::Pointer(-50.0, 0.0));
    desk.release("mouse:left");
    desk.click("Fullscreen");
    let said = effects(&mut desk);
    assert!(said.contains("Volumes { music: 0.8, effects: 0.0 }") && said.contains("Fullscreen(true)"), "{said}");
    desk.shell.finish().unwrap();

    let mut desk = kept_in(&folder);
    assert!(desk.shell.is_fullscreen() && effects(&mut desk).contains("Volumes { music: 0.8, effects: 0.0 }"));
    desk.tap("f11");
    assert!(!Settings::load(folder.path()).0.fullscreen);
}

#[test]
fn a_new_volume_is_heard_for_a_moment_without_the_game_knowing() {
    let mut desk = Desk::new(GAME);
    desk.tap("escape down down down");
    effects(&mut desk);
    desk.tap("left");
    let said = desk.shell.take_effects();
    assert!(
        said.iter()
            .any(|effect| matches!(effect, Effect::Audio(commands) if matches!(commands[..], [.., Command::Play(_)])))
    );
    assert!(matches!(said.last(), Some(Effect::PauseAudio(false))));
    desk.rest();
    assert_eq!(effects(&mut desk), "[PauseAudio(true)]");
    assert!(desk.shell.game().session().playing().is_empty());
}

fn jumps_after(desk: &mut Desk, button: &str) -> bool {
    let jumps = |desk: &Desk| desk.game_text().split(' ').next_back().unwrap().to_owned();
    let before = jumps(desk);
    desk.tap(button);
    desk.run(1);
    jumps(desk) != before
}

#[test]
fn an_action_is_rebound_for_each_device_and_stays_so_until_it_is_reset() {
    let folder = TempDir::new().unwrap();
    let mut desk = kept_in(&folder);
    desk.tap("escape");
    desk.click("Controls");
    desk.click("Space, Enter, Numpad enter");
    desk.sees("Press a key…");
    desk.tap("f5");
    desk.sees("F5 belongs to the window");
    desk.tap("j pad:right pad:south pad:east");
    desk.sees("B is also Cancel");
    desk.tap("escape escape");
    assert_eq!(
        ["j", "pad:east", "space", "pad:south"].map(|name| jumps_after(&mut desk, name)),
        [true, true, false, false]
    );
    desk.tap("f5");
    assert!(jumps_after(&mut desk, "j"));
    assert!(desk.shell.game().session().record().to_string().contains("bind confirm key:j,pad:east"));

    let mut desk = kept_in(&folder);
    assert!(jumps_after(&mut desk, "j"));
    desk.tap("escape");
    desk.click("Controls");
    desk.click("Reset to defaults");
    desk.click("Back");
    desk.click("Resume");
    assert_eq!(["j", "space"].map(|name| jumps_after(&mut desk, name)), [false, true]);
    assert_eq!(Settings::load(folder.path()).0, Settings::default());
}

#[test]
fn each_profile_has_rebinding_of_its_own() {
    let folder = TempDir::new().unwrap();
    let switch = |desk: &mut Desk, name: &str| {
        desk.tap("f2");
        desk.enter(&format!("input.profile({name})"));
        desk.tap("f2");
        ["j", "space"].map(|name| jumps_after(desk, name))
    };
    let mut desk = kept_in(&folder);
    switch(&mut desk, "'one'");
    desk.tap("escape");
    desk.click("Controls");
    desk.click("Space, Enter, Numpad enter");
    desk.tap("j escape escape");
    let mut desk = kept_in(&folder);
    let jumps = ["'two'", "'one'", ""].map(|name| switch(&mut desk, name));
    assert_eq!(jumps, [[false, true], [true, false], [false, true]]);
}

#[test]
fn listening_is_cancelled_from_either_device_and_a_cell_can_be_cleared() {
    let mut desk = Desk::new(GAME);
    desk.tap("escape up up enter down down down down");
    let before = desk.text();
    for keys in ["enter escape", "pad:south pad:east"] {
        desk.tap(keys);
        assert_eq!(desk.text(), before);
    }
    desk.tap("delete escape escape");
    assert_eq!(["space", "pad:south"].map(|name| jumps_after(&mut desk, name)), [false, true]);
}

#[test]
fn a_second_player_can_be_given_a_key() {
    let mut desk = Desk::new(&GAME.replace(r#"pressed("confirm")"#, r#"pressed("confirm", 2)"#));
    desk.tap("escape up up enter up right");
    desk.sees("Player 2");
    desk.tap("down down down down down enter k escape escape");
    assert_eq!(["space", "k"].map(|name| jumps_after(&mut desk, name)), [false, true]);
}

#[test]
fn the_last_of_many_actions_scrolls_into_sight() {
    let mut desk = Desk::new("for n = 1, 40 do input.bind('spell_' .. n, { 'key:a' }) end");
    desk.tap("escape up up enter");
    assert!(!desk.text().contains("Spell 40"));
    desk.tap("up up up");
    desk.sees("Spell 40");
}

#[test]
fn a_game_that_quits_ends_the_shell_and_one_that_restarts_begins_again() {
    let mut desk = Desk::new(
        "function _update() if input.pressed('up') then game.restart() elseif input.pressed('down') then game.quit() end end",
    );
    desk.run(9);
    desk.tap("up");
    desk.run(3);
    assert_eq!(desk.tick(), 2);
    desk.tap("down");
    desk.run(1);
    assert!(desk.shell.is_over());
}

/// A launcher that offers one game, and starts it on `confirm`.
fn launcher_of(folder: &TempDir, source: &str) -> Desk {
    let path = folder.path().join("chosen.lua");
    std::fs::write(&path, source).unwrap();
    let (name, text) = (path.to_str().unwrap().to_owned(), String::new());
    let entry = GameEntry { name, title: text.clone(), description: text, picture: None, problem: None, folder: None };
    let main = "function _update() if input.pressed('confirm') then launcher.start(launcher.games()[1].name) end end";
    // Only the released way to start a game takes a list of games.
    #[allow(deprecated)]
    let game =
        hotcart::shell::game::Game::start(Cart::from_files([("main.lua", main)]), &patient().setup, Some(vec![entry]));
    let mut desk = Desk::around(Shell::around(game, patient()));
    desk.tap("space");
    desk.run(1);
    desk
}

fn is_launcher(desk: &Desk) -> bool {
    desk.shell.game().session().config().launcher.is_some() && !desk.shell.is_over()
}

#[test]
fn a_game_that_does_not_load_leaves_the_launcher_running() {
    let mut desk = launcher_of(&TempDir::new().unwrap(), "error('no good')");
    desk.run(1);
    desk.sees("good");
    assert!(is_launcher(&desk) && desk.tick() == 2 && desk.warned()[0].contains("no good"));
}

#[test]
fn leaving_a_game_by_the_menu_or_by_its_own_quit_returns_to_the_launcher() {
    let folder = TempDir::new().unwrap();
    let mut desk = launcher_of(&folder, "");
    assert!(!is_launcher(&desk) && effects(&mut desk).contains("Title(\"chosen\")"));
    desk.tap("escape");
    desk.click("Choose another game");
    assert!(is_launcher(&desk));

    let mut desk = launcher_of(&folder, "function _update() game.quit() end");
    assert!(!is_launcher(&desk));
    desk.run(1);
    assert!(is_launcher(&desk));
}

#[test]
fn a_game_from_disk_has_no_note_about_copies() {
    let mut desk = Desk::around(Shell::play(Cart::from_files([("main.lua", "")]), patient()));
    desk.tap("escape");
    assert!(desk.warned().is_empty() && !desk.text().contains("--from"));
}
