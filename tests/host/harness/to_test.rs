//! Replays as specs.

use hotcart::harness::{Harness, Options, to_test};
use hotcart::session::StartTime;

use super::expect;
use crate::cart::{Folder, assert_has};

const GAME: &str = r#"
local STEP = 1
local score, x, trail = save.load().score or 0, 0, 0
function _update()
  local mouse_x, mouse_y = input.mouse()
  if input.pressed("mouse:left") and mouse_x < 200 and mouse_y > 90 then score = score + STEP end
  if input.pressed("confirm") then score = score + rng.int(10, 99) end
  if input.held("right") then x = x + 1 end
  if game.option("follow", false) then trail = trail + mouse_x end
  if input.pressed("cancel") then error("ouch") end
end
function _draw()
  gfx.text("More", 20, 100, "white")
  gfx.text(("Score %d at %d, %d on %s"):format(score, x, trail, os.date("%F %H")), 20, 20, "white")
end
"#;

/// Plays as a person does, and returns the spec of that, which has been seen to pass.
fn spec_of(options: &Options, more: impl FnOnce(&mut Harness)) -> String {
    let folder = Folder::with(&[("pong/main.lua", GAME)]);
    let mut game = Harness::start(folder.path("pong").to_str().unwrap(), options).unwrap();
    for step in 1..=30 {
        game.move_to(step, 3 * step + 14);
        game.step(1).unwrap();
    }
    for control in ["mouse:left", "key:space", "key:right"] {
        game.hold(control, None).and_then(|()| game.step(6)).unwrap();
        game.release(control, None).and_then(|()| game.step(25)).unwrap();
    }
    more(&mut game);
    assert!(to_test(&game.record(), &folder.path("specs/run_spec.lua")).unwrap().is_none());
    assert_has(expect(0, &folder, "test specs"), "1 passed");
    folder.write("pong/main.lua", GAME.replace("x = x + 1", "x = x + 2"));
    if !folder.read("specs/run_spec.lua").contains("files") {
        expect(1, &folder, "test specs");
    }
    folder.read("specs/run_spec.lua")
}

#[test]
fn a_persons_input_becomes_waits_clicks_and_presses() {
    let spec = spec_of(&Options { seed: u64::MAX, ..Options::default() }, |_| ());
    let steps: Vec<_> = spec.lines().map(str::trim).filter(|line| line.starts_with("g:")).collect();
    let expected = r#"g:wait(0.5) g:click("More") g:wait(0.5) g:press("key:space") g:wait(0.5) g:hold("key:right")"#;
    assert_eq!(steps.join(" "), format!(r#"{expected} g:wait(0.1) g:release("key:right") g:step(25)"#));
    [r#"harness.start("../pong", { seed = -1 })"#, "g:sees(\"Score ", "g:matches(\"run\")"]
        .iter()
        .for_each(|part| assert_has(&spec, part));
}

#[test]
fn whatever_the_run_depended_on_is_kept() {
    let options = Options {
        set: [("follow".into(), "true".into())].into(),
        save: hotcart::machine::value::Value::record([("score", 7.into())]),
        start_time: StartTime { unix_seconds: 1_000_000_000, utc_offset_seconds: 7200 },
        ..Options::default()
    };
    let spec = spec_of(&options, |game| {
        game.eval("score = 500").unwrap();
        game.press("cancel", None).unwrap_err();
        game.edit("main.lua", "STEP = 1", "STEP = 1000").unwrap();
        game.click(5, 300).unwrap();
    });
    let edit = r#"g:edit("main.lua", "local STEP = 1", "local STEP = 1000")"#;
    for part in ["g:move(7, 35)", "score = 500", "assert.has_error", edit, "Score 1500", "2001-09-09 03"] {
        assert_has(&spec, part);
    }
}
