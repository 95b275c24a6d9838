//! The real program in a real window. These rows need Linux and an X display, such as `xvfb-run` gives.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::measure::{ms, percentile, report, waited};

const HOTCART: &str = env!("CARGO_BIN_EXE_hotcart");
const GNU_TIME: &str = "/usr/bin/time";

fn can_run() -> bool {
    let can = cfg!(all(target_os = "linux", feature = "desktop")) && std::env::var_os("DISPLAY").is_some();
    if !can {
        println!("  not measured: it needs Linux and an X display (see docs/performance.md)");
    }
    can
}

/// Runs `command` to its end, and returns what it printed on stdout and then stderr.
fn run(command: &mut Command) -> Result<String, String> {
    let name = command.get_program().display().to_string();
    let output = command.output().map_err(|error| format!("cannot run {name}: {error}"))?;
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).trim().to_owned();
    if output.status.success() { Ok(printed) } else { Err(format!("{name} failed: {printed}")) }
}

pub fn start() -> Result<(), String> {
    if !can_run() {
        return Ok(());
    }
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    let tiny = folder.path().join("tiny.lua");
    std::fs::write(&tiny, "function _draw() gfx.clear('navy') end").map_err(|error| error.to_string())?;
    let games = crate::games::names().into_iter().map(|name| (name.clone(), name));
    for (what, game) in [("an empty game".into(), tiny.display().to_string())].into_iter().chain(games) {
        let arguments = ["run", &game, "--renderer", "cpu", "--ticks", "1"];
        let once = |command: &mut Command| run(command.args(arguments).env("HOTCART_DATA_DIR", folder.path()));
        let mut runs = (0..9).map(|_| waited(|| once(&mut Command::new(HOTCART)))).collect::<Result<Vec<_>, _>>()?;
        let memory = if Path::new(GNU_TIME).exists() {
            let printed = once(Command::new(GNU_TIME).args(["-f", "%M", HOTCART]))?;
            let kibibytes: f64 = printed.lines().last().and_then(|line| line.parse().ok()).ok_or(printed)?;
            format!("{:.0} MiB", kibibytes / 1024.0)
        } else {
            "install GNU time for the memory".into()
        };
        report(
            format_args!("start, first frame and exit: {what}"),
            format_args!("{}, {memory}", ms(percentile(&mut runs, 50.0))),
        );
    }
    Ok(())
}

/// A game that is stopped when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Running {
    /// The seconds that its threads have spent on a CPU.
    fn cpu_seconds(&self) -> f64 {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.0.id())).into_iter().flatten().flatten();
        let counts = threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("schedstat")).ok());
        counts.filter_map(|counts| counts.split(' ').next()?.parse::<f64>().ok()).sum::<f64>() / 1e9
    }

    fn report_load(&self, what: &str) {
        const WATCHED: Duration = Duration::from_secs(3);
        sleep(Duration::from_secs(1));
        let before = self.cpu_seconds();
        sleep(WATCHED);
        report(what, format_args!("{:.2}% of a core", (self.cpu_seconds() - before) / WATCHED.as_secs_f64() * 100.0));
    }
}

pub fn idle() -> Result<(), String> {
    if !can_run() {
        return Ok(());
    }
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    let mut command = Command::new(HOTCART);
    command.args(["run", "whack", "--renderer", "cpu"]).env("HOTCART_DATA_DIR", folder.path()).stderr(Stdio::null());
    let game = Running(command.spawn().map_err(|error| error.to_string())?);
    game.report_load("whack on its title screen");
    let xdotool = |arguments: &[&str]| run(Command::new("xdotool").args(arguments));
    let window = xdotool(&["search", "--onlyvisible", "--limit", "1", "--pid", &game.0.id().to_string()])?;
    xdotool(&["windowfocus", "--sync", &window, "key", "Escape"])?;
    game.report_load("paused");
    xdotool(&["key", "Escape", "sleep", "0.2", "windowunmap", &window])?;
    // What a window manager does on minimising, since a virtual display has none.
    let state = ["-id", &window, "-f", "_NET_WM_STATE", "32a", "-set", "_NET_WM_STATE", "_NET_WM_STATE_HIDDEN"];
    run(Command::new("xprop").args(state))?;
    game.report_load("minimised while playing");
    Ok(())
}
