//! The window, under Xvfb.

use std::fs;

use super::rig::{Display, HOTCART, Home, Process};

/// Added to Whack-Emoji, so that the test can follow it.
const COMMENTARY: &str = r#"
local update, said = _update, nil
function _update()
  update()
  local line = ("%s score %d emoji %s;"):format(round.phase, round.score, round.emoji)
  if line ~= said then print(line) end
  said = line
end
"#;

/// Where a pixel of the 960 x 540 game is in a window of 1000 x 432: four fifths the size, with bars at the sides.
fn in_window(x: u32, y: u32) -> (u32, u32) {
    (116 + x * 4 / 5, y * 4 / 5)
}

fn plays_and_reloads(renderer: &str) {
    let home = Home::with(&[]);
    ["scripts/whack", "scripts/lib", "assets/whack"].into_iter().for_each(|folder| home.copy(folder));
    // However slow the machine, the emoji must wait for the test.
    home.edit("scripts/whack/tuning.lua", "show_seconds = ", "show_seconds = 600 + ");
    home.edit("scripts/whack/tuning.lua", "game_seconds = ", "game_seconds = 600 + ");
    home.write(
        "scripts/whack/main.lua",
        &(fs::read_to_string(home.path("scripts/whack/main.lua")).unwrap() + COMMENTARY),
    );

    let display = Display::start();
    let mut command = home.command(HOTCART);
    command.args(["whack", "--mute", "--renderer", renderer]).env("DISPLAY", &display.name);
    let mut game = Process::start(command.env("WINIT_X11_SCALE_FACTOR", "1.25"));
    display.focus(&mut game, "Whack");
    display.act("getwindowfocus windowsize --sync 1 1 windowsize --sync 1000 432 windowmove 0 0");
    let sign = in_window(740, 300);
    game.until("the game between its bars", |_| {
        let screen = display.screenshot();
        (screen.rgb(sign.0, sign.1) == 0x24103f
            && [115, 116, 883, 884].map(|x| screen.rgb(x, 200) == 0) == [true, false, false, true])
        .then_some(())
    });

    let click = |(x, y)| display.act(&format!("mousemove {x} {y} click 1"));
    let emoji_at_score = |game: &mut Process, score: i32, not_at: (u32, u32)| {
        game.until(&format!("a score of {score}"), |game| {
            let line = game.stdout().lines().last()?.to_owned();
            let square: u32 =
                line.strip_prefix(&format!("playing score {score} emoji "))?.strip_suffix(';')?.parse().ok()?;
            Some(in_window(344 + (square - 1) % 3 * 136, 168 + (square - 1) / 3 * 136)).filter(|place| *place != not_at)
        })
    };
    click(in_window(832, 455));
    let first = emoji_at_score(&mut game, 0, (0, 0));
    click(first);
    let second = emoji_at_score(&mut game, 10, first);
    home.edit("scripts/whack/view/style.lua", "sign = 0x24103f", "sign = 0x106030");
    display.until_pixel(&mut game, sign, 0x106030);
    click(second);
    emoji_at_score(&mut game, 20, second);

    display.act("key Escape Up Return");
    assert!(game.ends_with(0).stderr().contains("reloaded view/style.lua"));
}

#[test]
fn on_the_cpu_a_click_scores_and_an_edit_shows_with_the_score_kept() {
    plays_and_reloads("cpu");
}

#[test]
fn on_a_gpu_a_click_scores_and_an_edit_shows_with_the_score_kept() {
    plays_and_reloads("gpu");
}

const PAINT: &str = r#"local color, dots = 0x204060, {}
local pop = audio.synth({ name = "pop" })
function _update()
  if input.pressed("mouse:left") then
    dots[#dots + 1] = { rng.int(5, 30), input.mouse() }
    audio.play(pop)
  end
  if timer.tick() % 60 == 0 then print("second with " .. #dots .. " dots in " .. color) end
end
function _draw()
  gfx.clear(color)
  for _, dot in ipairs(dots) do gfx.circle_fill(dot[2], dot[3], dot[1], "white") end
end
"#;

fn paint_home(source: &str) -> Home {
    Home::with(&[
        ("Zoë ゲーム/main.lua", source),
        ("Zoë ゲーム/game.toml", "title = 'Paint'\nwidth = 320\nheight = 180\nscaling = 'pixel'"),
    ])
}

fn paint(home: &Home, display: &Display, arguments: &str) -> Process {
    let mut command = home.command(HOTCART);
    command.args(["Zoë ゲーム", "--mute"]).args(arguments.split_whitespace()).env("DISPLAY", &display.name);
    let mut game = Process::start(&mut command);
    display.focus(&mut game, "Paint");
    game
}

#[test]
fn a_run_with_a_live_edit_and_a_console_line_replays_to_the_same_checksums() {
    let (home, display) = (paint_home(PAINT), Display::start());
    let mut game = paint(&home, &display, "--record run.replay --screenshot played.png");
    display.act("mousemove 300 200 click 1");
    game.until_said(&format!("1 dots in {}", 0x204060));
    home.edit("Zoë ゲーム/main.lua", "0x204060", "0x802020");
    display.act("mousemove 600 400 click 1");
    game.until_said(&format!("2 dots in {}", 0x802020));
    display.act("key F2");
    display.type_line("color = 255");
    game.until_said("2 dots in 255");
    display.act("key F2 Escape Up Return");
    game.ends_with(0);

    assert!(fs::read_to_string(home.path("run.replay")).unwrap().matches("picture").count() >= 3);
    assert!(
        home.hotcart("replay run.replay --headless --screenshot replayed.png")
            .ends_with(0)
            .stdout()
            .contains("matches")
    );
    assert_eq!(fs::read(home.path("played.png")).unwrap(), fs::read(home.path("replayed.png")).unwrap());
    Process::start(home.command(HOTCART).args(["replay", "run.replay", "--mute"]).env("DISPLAY", &display.name))
        .ends_with(0);
}

#[test]
fn a_game_that_cannot_load_keeps_its_window_and_starts_when_its_file_appears() {
    let (home, display) = (paint_home(&format!("require('later') {PAINT}")), Display::start());
    let mut game = paint(&home, &display, "");
    game.until_said("the run is saved in");
    home.write("Zoë ゲーム/later.lua", "return {}");
    display.until_pixel(&mut game, (10, 10), 0x204060);
}

#[test]
fn fullscreen_comes_and_goes_with_each_renderer() {
    for renderer in ["cpu", "gpu"] {
        let (home, display) = (paint_home(PAINT), Display::start());
        let mut manager = Process::start(
            home.command("openbox").args(["--sm-disable", "--startup", "touch managed"]).env("DISPLAY", &display.name),
        );
        manager.until("the window manager", |_| home.path("managed").exists().then_some(()));
        let mut game = paint(&home, &display, &format!("--renderer {renderer}"));
        for size in ["1200x700", "960x540", "1200x700"] {
            display.act("key F11");
            let geometry = || display.tool("xdotool", &["getwindowfocus", "getwindowgeometry"]).ok();
            game.until(size, |_| String::from_utf8_lossy(&geometry()?).contains(size).then_some(()));
        }
        // Three times 320 x 180, in the middle of 1200 x 700.
        display.act("mousemove 1070 610 click 1");
        let screen = display.until_pixel(&mut game, (1070, 610), 0xffffff);
        assert_eq!([(119, 80), (120, 79), (120, 80)].map(|(x, y)| screen.rgb(x, y)), [0, 0, 0x204060]);
    }
}

#[test]
fn a_tick_limit_closes_the_window_and_the_save_is_on_disk() {
    let source =
        "function _init() print(save.load().ticks) end function _update() save.store({ ticks = timer.tick() }) end";
    let (home, display) = (Home::with(&[("main.lua", source)]), Display::start());
    let run = || {
        Process::start(
            home.command(HOTCART).args(["main.lua", "--mute", "--ticks", "20"]).env("DISPLAY", &display.name),
        )
    };
    assert_eq!([(); 2].map(|()| run().ends_with(0).stdout()), ["nil\n", "20\n"]);
}

#[test]
fn the_launcher_starts_a_built_in_game_which_says_how_to_get_a_copy() {
    let (home, display) = (Home::with(&[]), Display::start());
    let mut game = display.play(&home, "--mute", "hotcart");
    display.act("mousemove 200 160 click 1");
    game.until_said("hotcart new NAME --from ");
    display.act("key Escape Up Up Return");
    display.focus(&mut game, "hotcart");
    display.act("key Escape Up Return");
    game.ends_with(0);
}

#[test]
fn a_gpu_window_that_is_resized_while_it_renders_goes_on_drawing() {
    let (home, display) = (paint_home(PAINT), Display::start());
    let mut game = paint(&home, &display, "--renderer gpu");
    game.until_said("second");
    let resizes: String =
        (0..300).map(|step| format!("windowsize {} {} sleep 0.005 ", 200 + step * 3, 600 - step)).collect();
    display.act(&format!("getwindowfocus {resizes}windowsize --sync 640 360 mousemove 320 180 click 1"));
    let screen = display.until_pixel(&mut game, (320, 180), 0xffffff);
    assert_eq!([screen.rgb(0, 0), screen.rgb(639, 359)], [0x204060; 2]);
}

#[test]
fn a_signal_closes_the_window_with_its_files_written() {
    let (home, display) = (paint_home(PAINT), Display::start());
    let mut game = paint(&home, &display, "--record run.replay");
    game.until_said("second");
    display.act("key Escape");
    game.signal("TERM");
    game.ends_with(0);
    home.hotcart("replay run.replay --headless").ends_with(0);
}
