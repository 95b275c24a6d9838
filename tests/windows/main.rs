//! Windows exports, under Wine. `./dev test-windows` builds the runtime, and gives its path as `HOTCART_RUNTIME`.

#[allow(dead_code)]
#[path = "../host/e2e/rig.rs"]
mod rig;

use std::fs;
use std::process::Command;

use hotcart::cart::built_in;
use rig::{Display, HOTCART, Home, Process};

const GAME: &str = r#"
local score = save.load().score or 0
print("score " .. score)
function _update()
  if input.pressed("mouse:left") then
    score = score + 1
    save.store({ score = score })
    print("score " .. score)
  end
  if input.pressed("key:q") then game.quit() end
  if game.option("spin") then
    while true do end
  end
end
function _draw()
  gfx.clear(0x106030)
  gfx.text(score + rng.float(0, 9) ^ 1.37 + math.sin(timer.tick()), 10, 10, "white")
end
"#;
const COVER: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' width='3' height='2'><path d='M0 0h3v2H0z' fill='#123456'/></svg>";

/// A Windows of the test's own, and the game above as `game.exe`.
struct Wine(Home);

impl Wine {
    fn start() -> Wine {
        let wine = Wine(exported());
        Process::start(wine.command("wine").args(["wineboot", "--init"])).ends_with(0);
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/windows/bcryptprimitives.c");
        let library = "wine/drive_c/windows/system32/bcryptprimitives.dll";
        let arguments = ["-shared", source, "-ladvapi32", "-o", library];
        Process::start(wine.command("x86_64-w64-mingw32-gcc").args(arguments)).ends_with(0);
        // Its desktop has started with no display, and would keep to that.
        Process::start(wine.command("wineserver").arg("--wait")).ends_with(0);
        wine
    }

    fn command(&self, program: &str) -> Command {
        let mut command = self.0.command(program);
        command.env("WINEPREFIX", self.0.path("wine")).env("WINEDEBUG", "-all");
        // Without this, Wine offers to download .NET and a browser.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml=");
        command
    }

    fn run(&self, arguments: &str) -> Process {
        Process::start(self.command("wine").args(arguments.split(' ')))
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        self.command("wineserver").arg("--kill").status().ok();
    }
}

fn export(home: &Home, game: &str) {
    let runtime = std::env::var("HOTCART_RUNTIME").expect("`./dev test-windows` sets it");
    Process::start(home.command(HOTCART).args([
        "export",
        game,
        "--windows",
        "--runtime",
        &runtime,
        "-o",
        &format!("{game}.exe"),
    ]))
    .ends_with(0);
}

fn exported() -> Home {
    let manifest = "title = 'Clicker'\npicture = 'cover.svg'";
    let home = Home::with(&[("game/main.lua", GAME), ("game/game.toml", manifest), ("game/cover.svg", COVER)]);
    export(&home, "game");
    home
}

#[test]
fn an_export_is_small_opens_no_console_and_needs_only_what_windows_has() {
    const SYSTEM_LIBRARIES: &str = "advapi32 bcryptprimitives combase dwmapi dxgi gdi32 imm32 kernel32 mmdevapi msvcrt \
        ntdll ole32 oleaut32 opengl32 propsys setupapi shell32 user32 userenv uxtheme winmm ws2_32";
    let home = exported();
    assert!(fs::metadata(home.path("game.exe")).unwrap().len() <= 16 << 20);
    let headers = Process::start(home.command("x86_64-w64-mingw32-objdump").args(["-p", "game.exe"])).ends_with(0);
    let headers = headers.stdout().to_lowercase();
    assert!(headers.contains("(windows gui)"));
    let libraries: Vec<_> = headers.lines().filter_map(|line| line.trim().strip_prefix("dll name: ")).collect();
    assert!(libraries.contains(&"kernel32.dll"));
    for name in libraries.iter().map(|name| name.trim_end_matches(".dll")) {
        assert!(name.starts_with("api-ms-win-") || SYSTEM_LIBRARIES.split(' ').any(|known| known == name), "{name}");
    }
}

#[test]
fn what_is_recorded_on_windows_replays_here() {
    let wine = Wine::start();
    for game in built_in::folders_with("scripts", "main.lua").filter(|name| *name != "launcher") {
        export(&wine.0, game);
        wine.run(&format!("{game}.exe --headless --ticks 240 --record {game}.replay")).ends_with(0);
        wine.0.hotcart(&format!("replay {game}.replay --headless")).ends_with(0);
    }
    let stopped = wine.run("game.exe --headless --ticks 1 --set spin=yes --budget 0.5").ends_with(1);
    assert!(stopped.stderr().contains("main.lua:"), "{}", stopped.stderr());
}

#[test]
fn its_window_has_the_games_icon_and_takes_a_click_that_is_saved_and_recorded() {
    let (display, wine) = (Display::start(), Wine::start());
    let arguments = "game.exe --renderer cpu --mute --save-dir saves --record run.replay".split(' ');
    let mut game = Process::start(wine.command("wine").args(arguments).env("DISPLAY", &display.name));
    display.focus(&mut game, "Clicker");
    display.until_pixel(&mut game, (300, 200), 0x106030);
    game.until("its icon", |_| {
        let icon = display.tool("xprop", &["-name", "Clicker", "32x", "_NET_WM_ICON"]).ok()?;
        String::from_utf8(icon).ok()?.contains("0xff123456").then_some(())
    });
    display.act("mousemove 300 200 click 1");
    game.until_said("score 1");
    display.act("key q");
    game.ends_with(0);

    assert!(wine.0.hotcart("replay run.replay --headless").ends_with(0).stdout().contains("score 1"));
    assert_eq!(wine.run("game.exe --headless --ticks 1 --save-dir saves").ends_with(0).stdout().trim(), "score 1");
}
