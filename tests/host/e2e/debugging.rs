//! Finding a bug in the window, under Xvfb.

use super::rig::{Display, Home};

const MAIN: &str = r#"score = 0
local function chase()
  score = -1
end
function _update()
  if input.pressed("confirm") then score = score + 10 end
  if input.pressed("cancel") then chase() end
  if timer.tick() % 10 == 0 then print("score " .. score .. ";") end
end
function _draw() gfx.clear(score < 0 and 0x802020 or 0x204060) end
"#;

#[test]
fn when_finds_a_missing_local_and_play_goes_on_from_before_it() {
    let home = Home::with(&[("hunt/main.lua", MAIN), ("hunt/game.toml", "title = 'Hunt'\nwidth = 320\nheight = 180")]);
    let display = Display::start();
    let mut game = display.play(&home, "hunt --mute", "Hunt");
    game.until_said("score 0;");
    display.act("key space");
    game.until_said("score 10;");
    display.act("key BackSpace");
    game.until_said("score -1;");

    // The expression goes by way of the system's clipboard.
    display.act("key F2 type score");
    display.act("key ctrl+c ctrl+u type :when");
    display.act("key space ctrl+v");
    display.act("key Return");
    game.until_said("hunt/main.lua:3: this line changed it");
    assert!(game.stderr().contains("score 10 -> -1 at tick"), "{}", game.stderr());

    home.edit("hunt/main.lua", "  score = -1", "  local score = -1");
    game.until_said("reloaded main.lua");
    display.act("key Escape Left Return BackSpace space");
    game.until_said("score 20;");
}
