//! What differs between renderers and displays, and what happens when a display goes.

use super::rig::{Display, HOTCART, Home, Process};

const COUNTER: &str = r#"
notches = 0
function _update()
  notches = notches + select(2, input.wheel())
  save.store({ ticks = timer.tick() })
  if timer.tick() == 5 then print("playing") end
  if input.pressed("key:n") then print(notches .. " notches") end
end
function _draw() gfx.clear(timer.tick()) end
"#;

fn counter(home: &Home, display: &Display, arguments: &str) -> Process {
    home.write("main.lua", COUNTER);
    home.write("game.toml", "title = 'Counter'");
    let mut game = display.play(home, &format!("main.lua --mute {arguments}"), "Counter");
    game.until_said("playing");
    game
}

#[test]
fn smooth_scaling_and_every_grey_are_the_same_on_the_cpu_on_vulkan_and_on_gl() {
    let source = "function _draw()
        for x = 0, 255 do gfx.rect_fill(x, 0, 1, 9, gfx.rgba(x, x, 255 - x, 255)) end
        gfx.rect_fill(100, 50, 50, 50, 'white')
      end";
    let home = Home::with(&[
        ("main.lua", source),
        ("game.toml", "title = 'Greys'\nwidth = 256\nheight = 200\nscaling = 'smooth'"),
    ]);
    let [cpu, vulkan, gl] = [("cpu", "vulkan"), ("gpu", "vulkan"), ("gpu", "gl")].map(|(renderer, backend)| {
        let (display, mut command) = (Display::start(), home.command(HOTCART));
        command.args([".", "--mute", "--renderer", renderer]).env("DISPLAY", &display.name);
        let mut game = Process::start(command.env("WGPU_BACKEND", backend));
        let screen = display.until_pixel(&mut game, (375, 225), 0xffffff);
        assert_eq!(game.stderr(), "");
        (0..768).flat_map(|x| [screen.rgb(x, 10), screen.rgb(x, 225)]).flat_map(u32::to_le_bytes).collect::<Vec<_>>()
    });
    for gpu in [vulkan, gl] {
        assert!(gpu.iter().zip(&cpu).all(|(gpu, cpu)| gpu.abs_diff(*cpu) <= 2), "{gpu:?}\n{cpu:?}");
    }
}

#[test]
fn a_wheel_that_is_two_buttons_counts_each_notch_once() {
    let (home, display) = (Home::with(&[]), Display::start());
    let mut game = counter(&home, &display, "");
    display.act("mousemove 50 50 click 4 click 4 click 4 click 5 key n");
    game.until_said(" notches");
    assert!(game.stdout().contains("\n2 notches"), "{}", game.stdout());
}

#[test]
fn f11_undoes_a_fullscreen_that_the_window_manager_set_and_the_reverse() {
    let keys = r#"<openbox_config xmlns="http://openbox.org/3.4/rc"><keyboard>
        <keybind key="F12"><action name="ToggleFullscreen"/></keybind></keyboard></openbox_config>"#;
    let (home, display) = (Home::with(&[("keys.xml", keys)]), Display::start());
    let mut command = home.command("openbox");
    command.args(["--sm-disable", "--config-file", "keys.xml", "--startup", "touch managed"]);
    let mut manager = Process::start(command.env("DISPLAY", &display.name));
    manager.until("the window manager", |_| home.path("managed").exists().then_some(()));
    let mut game = counter(&home, &display, "");
    for (key, size) in
        [("F12", "1200x700"), ("F11", "640x360"), ("F11", "1200x700"), ("F12", "640x360"), ("F11", "1200x700")]
    {
        display.act(&format!("key {key}"));
        let geometry = || display.tool("xdotool", &["getwindowfocus", "getwindowgeometry"]).ok();
        game.until(size, |_| String::from_utf8_lossy(&geometry()?).contains(size).then_some(()));
    }
}

#[test]
fn the_record_and_the_save_are_written_when_the_window_or_the_whole_display_goes() {
    for (renderer, ends_server) in [("cpu", false), ("cpu", true), ("gpu", false), ("gpu", true)] {
        let (home, display) = (Home::with(&[]), Display::start());
        let mut game = counter(
            &home,
            &display,
            &format!("--renderer {renderer} --record run.replay --screenshot last.png --save-dir saves"),
        );
        if ends_server {
            drop(display);
            game.wait();
        } else {
            display.act("getwindowfocus windowclose");
            game.wait();
        }
        assert!(home.path("last.png").exists(), "{renderer}, {ends_server}: {}", game.stderr());
        let record = std::fs::read_to_string(home.path("run.replay")).unwrap();
        home.hotcart("replay run.replay --headless").ends_with(0);
        home.write("main.lua", "print(save.load().ticks)");
        let saved = home.hotcart("main.lua --headless --ticks 1 --save-dir saves").ends_with(0).stdout();
        assert!(record.contains(&format!("\nend {}\n", saved.trim())), "{saved} is not in {record}");
    }
}
