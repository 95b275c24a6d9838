//! A golden picture of each screen, in the smallest window that it is made for and in a usual one.

use std::fs;
use std::path::Path;
use std::time::Duration;

use hotcart::cart::picture::{decode_png, encode_png};

use super::{Desk, GAME, Options, catch_up, patient};

fn played() -> Desk {
    let mut desk = Desk::new(GAME);
    desk.run(200);
    desk
}

#[track_caller]
fn check(mut desk: Desk, name: &str) {
    for (width, height) in [(320, 180), (1280, 720)] {
        desk.shell.resize((width, height));
        let picture = desk.picture();
        for label in desk.shell.overlay_labels() {
            let is_inside =
                label.x > 0 && label.x + label.width < width as i32 && label.y + label.height <= height as i32;
            assert!(is_inside, "{label:?} reaches the edge of {name} at {width}");
        }
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/host/shell/goldens/{name}-{width}.png"));
        if std::env::var_os("HOTCART_UPDATE").is_some() {
            fs::write(&path, encode_png(&picture)).unwrap();
        } else if decode_png(&fs::read(&path).unwrap()).unwrap() != picture {
            let actual = path.with_extension("actual.png");
            fs::write(&actual, encode_png(&picture)).unwrap();
            panic!("{} differs from its golden; if it is right, run again with HOTCART_UPDATE=1", actual.display());
        }
    }
}

#[test]
fn the_pause_menu() {
    let mut desk = played();
    desk.tap("escape down down left left left");
    check(desk, "menu");
}

#[test]
fn the_controls_page() {
    let mut desk = played();
    desk.tap("escape up up enter down down right enter");
    check(desk, "controls");
}

#[test]
fn the_list_of_keys() {
    let mut desk = played();
    desk.tap("f1");
    check(desk, "keys");
}

#[test]
fn the_console() {
    let mut desk = played();
    desk.tap("f2");
    desk.enter("{ x = x, name = 'ball', trail = { 1, 2, 3 } }");
    desk.enter("print('hello')");
    desk.enter("error('oops', 0)");
    desk.send(super::Event::Text("JUMP = 6".into()));
    check(desk, "console");
}

#[test]
fn the_error_screen() {
    let mut desk = Desk::new(&GAME.replace("audio.play(beep)", "audio.play(beep, { volum = 2 })"));
    desk.tap("space");
    desk.run(1);
    check(desk, "error");
}

#[test]
fn the_frames_of_an_error() {
    let mut desk = super::errors::broken_shop();
    desk.tap("down");
    check(desk, "frames");
}

#[test]
fn the_console_in_a_frame() {
    let mut desk = super::errors::broken_shop();
    desk.tap("f2");
    desk.enter("item.price * count");
    check(desk, "frame-console");
}

#[test]
fn the_profile() {
    let mut desk = super::profiler::busy();
    desk.run(3);
    check(desk, "profile");
}

#[test]
fn the_answer_of_when() {
    let mut desk = super::past::bats();
    desk.ask(":when speed");
    check(desk, "when");
}

#[test]
fn watches_on_the_timeline() {
    let mut desk = super::past::bats();
    desk.ask(":watch speed");
    desk.ask(":watch hero.x");
    desk.tap("f6 left left left left left left");
    desk.rest();
    check(desk, "watches");
}

#[test]
fn a_slow_frame() {
    check(super::past::stutter(), "slow-frame");
}

#[test]
fn the_banner_and_a_toast() {
    let mut desk = played();
    desk.tap("f6 l f6");
    desk.edit("JUMP = 40", "JUMP = = 40");
    check(desk, "notices");
}

#[test]
fn catching_up() {
    let mut desk = catch_up::in_cave(Options { rerun_slice: Duration::ZERO, ..patient() });
    catch_up::shift_f5(&mut desk);
    desk.run(60);
    check(desk, "catching-up");
}

#[test]
fn the_timeline() {
    let mut desk = played();
    desk.tap("f6");
    desk.hold("left_shift");
    desk.tap("left o left i");
    desk.release("left_shift");
    desk.tap(&["right"; 25].join(" "));
    desk.rest();
    check(desk, "timeline");
}
