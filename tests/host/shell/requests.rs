//! What a game asks of the window: a pause, Esc, a hidden pointer, and who gets the first pad.

use hotcart::cart::{Cart, Edit};
use hotcart::machine::input::{Axis, Player};

use super::{Desk, Effect, Event, Options, Pace, Shell, patient};

#[test]
fn a_button_of_the_games_opens_the_pause_menu() {
    let mut desk = Desk::new("function _update() if input.pressed('mouse:left') then game.pause() end end");
    desk.hold("mouse:left");
    desk.run(3);
    desk.release("mouse:left");
    assert_eq!((desk.tick(), desk.shell.pace()), (1, Pace::Idle));
    desk.click("Resume");
    desk.run(3);
    assert_eq!(desk.tick(), 4);
}

#[test]
fn a_pointer_that_is_only_found_somewhere_has_not_moved() {
    let mut desk = Desk::new("function _update() print(input.mouse_moved(), (input.mouse())) end");
    for x in [10.0, 20.0] {
        desk.send(Event::Pointer(x, 0.0));
        desk.run(1);
    }
    desk.tap("escape");
    desk.send(Event::Pointer(30.0, 0.0));
    for key in ["escape", "f5"] {
        desk.tap(key);
        desk.run(1);
    }
    assert_eq!(desk.printed(), ["false\t5", "true\t10", "false\t15", "false\t15"]);
    assert!(desk.shell.game().session().record().to_string().contains("1 rest 15 0"));
}

#[test]
fn a_run_of_a_set_length_is_never_left_paused() {
    let options = Options { ticks: Some(5), developer_keys: false, ..patient() };
    let mut desk = Desk::with("function _update() game.pause() end", options);
    desk.send(Event::FocusLost);
    desk.run(5);
    assert!(desk.shell.is_over());
}

#[test]
fn losing_the_focus_pauses_an_exported_game_and_one_from_the_launcher_but_not_the_launcher() {
    let mut desk = Desk::with("", Options { developer_keys: false, ..patient() });
    desk.send(Event::FocusLost);
    desk.sees("Resume");

    let mut desk = Desk::around(Shell::launcher(patient()));
    desk.shell.resize((640, 360));
    desk.send(Event::FocusLost);
    assert_eq!(desk.shell.pace(), Pace::Steady);
    desk.tap("f2");
    desk.enter("launcher.start('whack')");
    desk.send(Event::FocusLost);
    desk.sees("Choose another game");
}

#[test]
fn a_game_that_captures_escape_gets_it_and_can_be_paused_once_it_lets_go() {
    let mut desk = Desk::new(
        "open = true
        function _update()
          if input.pressed('key:escape') then open = print('closed') end
          if open then input.capture_escape() end
        end",
    );
    desk.run(1);
    desk.tap("escape");
    desk.run(1);
    assert_eq!((desk.printed(), desk.text()), (vec!["closed".into()], "".into()));
    desk.tap("escape");
    desk.sees("Resume");
}

#[test]
fn a_hidden_pointer_comes_back_for_the_menu_and_for_an_error() {
    let mut desk = Desk::new("input.cursor(false) function _update() assert(timer.tick() < 2) end");
    desk.tap("escape escape");
    desk.run(2);
    let effects = desk.shell.take_effects().into_iter();
    let shown = effects.filter_map(|effect| if let Effect::Cursor(shown) = effect { Some(shown) } else { None });
    assert_eq!(shown.collect::<Vec<_>>(), [false, true, false, true]);
}

#[test]
fn the_first_pad_can_be_the_second_players_and_changes_hands_at_a_save() {
    let main = "function _update()
          for player = 1, 4 do
            if input.pressed('confirm', player) then print(player) input.rumble(1, 1, player) end
          end
        end
        function _draw() gfx.text(input.axis('left_x', 2) .. ' ' .. input.axis('left_x', 3), 0, 0, 'white') end";
    let cart = Cart::from_files([("main.lua", main), ("game.toml", "first_pad = 2")]);
    let mut desk = Desk::around(Shell::play(cart, patient()));
    desk.shell.resize((640, 360));
    desk.tap("space pad:south");
    desk.send(Event::Axis(Axis::LeftX, 1000, Player::ONE));
    desk.run(1);
    assert_eq!((desk.printed(), desk.game_text()), (vec!["1".into(), "2".into()], "1.0 0.0".into()));

    desk.shell.reload(&[Edit { path: "game.toml".into(), bytes: Some(b"first_pad = 3"[..].into()) }]);
    desk.tap("pad:south");
    desk.run(1);
    assert_eq!(desk.game_text(), "0.0 1.0");
    let is_first_pads =
        |effect: &Effect| matches!(effect, Effect::Rumble(rumble) if rumble.player == Some(Player::ONE));
    assert!(desk.shell.take_effects().iter().any(is_first_pads));
}
