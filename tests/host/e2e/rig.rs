//! Private displays, processes and folders for tests of the real binary.
//!
//! Every wait is for a condition, with a patience that only a failure uses up. A missing tool fails the test.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use hotcart::cart::picture::decode_png;
use hotcart::machine::gfx::Bitmap;
use tempfile::TempDir;

pub const HOTCART: &str = env!("CARGO_BIN_EXE_hotcart");
const PATIENCE: Duration = Duration::from_secs(120);

/// Tries `probe` until it gives something, or returns nothing once patience has run out.
pub fn eventually<T>(mut probe: impl FnMut() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        if let Some(found) = probe() {
            return Some(found);
        }
        std::thread::sleep(Duration::from_millis(40));
    }
    None
}

/// A process that ends with the test, and whose output goes to files.
pub struct Process {
    child: Child,
    logs: TempDir,
}

impl Process {
    pub fn start(command: &mut Command) -> Process {
        let logs = TempDir::new().unwrap();
        command.stdout(File::create(logs.path().join("stdout")).unwrap());
        Process::start_with_logs(command, logs)
    }

    fn start_with_logs(command: &mut Command, logs: TempDir) -> Process {
        let child = command.stdin(Stdio::null()).stderr(File::create(logs.path().join("stderr")).unwrap()).spawn();
        let program = command.get_program().display();
        Process {
            child: child.unwrap_or_else(|error| panic!("cannot run {program} (`./dev test` installs it): {error}")),
            logs,
        }
    }

    pub fn stdout(&self) -> String {
        fs::read_to_string(self.logs.path().join("stdout")).unwrap_or_default()
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(self.logs.path().join("stderr")).unwrap_or_default()
    }

    /// Waits for `probe`, and fails with the process's output if that ends first.
    #[track_caller]
    pub fn until<T>(&mut self, what: &str, mut probe: impl FnMut(&Process) -> Option<T>) -> T {
        let found = eventually(|| {
            let has_ended = self.child.try_wait().unwrap().is_some();
            probe(self).map(Some).or(has_ended.then_some(None))
        });
        found
            .flatten()
            .unwrap_or_else(|| panic!("no sign of {what}\nstdout:\n{}\nstderr:\n{}", self.stdout(), self.stderr()))
    }

    /// Waits until stdout or stderr has `text`.
    #[track_caller]
    pub fn until_said(&mut self, text: &str) {
        self.until(&format!("{text:?}"), |process| (process.stdout() + &process.stderr()).contains(text).then_some(()));
    }

    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        eventually(|| self.child.try_wait().unwrap()).unwrap_or_else(|| panic!("still running\n{}", self.stderr()))
    }

    pub fn signal(&self, name: &str) {
        Command::new("sh").args(["-c", &format!("kill -{name} {}", self.child.id())]).status().ok();
    }

    /// Waits for exit status `code`.
    #[track_caller]
    pub fn ends_with(mut self, code: i32) -> Process {
        assert_eq!(self.wait().code(), Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout(), self.stderr());
        self
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // SIGTERM lets Xvfb remove its socket, and umockdev-run end the program that it started.
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            self.signal("TERM");
            if eventually(|| self.child.try_wait().ok().flatten()).is_none() {
                self.child.kill().ok();
            }
        }
    }
}

/// A home folder and a working folder in one, so that nothing of the user's is read or written.
pub struct Home(TempDir);

impl Home {
    pub fn with(files: &[(&str, &str)]) -> Home {
        let home = Home(TempDir::new().unwrap());
        files.iter().for_each(|(path, text)| home.write(path, text));
        home
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// Saves as a careful editor does, by renaming.
    pub fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path("saving"), text).unwrap();
        fs::rename(self.path("saving"), self.path(path)).unwrap();
    }

    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.path(path)).unwrap();
        assert!(text.contains(old), "{path} has no {old:?}");
        self.write(path, &text.replacen(old, new, 1));
    }

    /// Copies one of the project's folders to the same place here.
    pub fn copy(&self, folder: &str) {
        fs::create_dir_all(self.path(folder)).unwrap();
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap().map(Result::unwrap) {
            let path = format!("{folder}/{}", entry.file_name().display());
            if entry.path().is_dir() {
                self.copy(&path)
            } else {
                fs::copy(entry.path(), self.path(&path)).unwrap();
            }
        }
    }

    /// `program`, with no display and with this folder for all of the user's.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command
            .env("HOME", self.0.path())
            .env("XDG_RUNTIME_DIR", self.0.path())
            .env("HOTCART_DATA_DIR", self.path("data"));
        command
    }

    /// Starts the binary with no display. `arguments` are split at spaces.
    pub fn hotcart(&self, arguments: &str) -> Process {
        Process::start(self.command(HOTCART).args(arguments.split_whitespace()))
    }
}

/// An X server of the test's own. It has no window manager, so a window sits at the top left.
pub struct Display {
    pub name: String,
    _server: Process,
}

impl Display {
    pub fn start() -> Display {
        let mut command = Command::new("Xvfb");
        command.args("-displayfd 1 -screen 0 1200x700x24 -nolisten tcp -noreset".split(' ')).stdout(Stdio::piped());
        let mut server = Process::start_with_logs(&mut command, TempDir::new().unwrap());
        let mut number = String::new();
        BufReader::new(server.child.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start:\n{}", server.stderr());
        Display { name: format!(":{}", number.trim()), _server: server }
    }

    /// Starts the binary here, and gives the focus to its window once that is called `title`.
    pub fn play(&self, home: &Home, arguments: &str, title: &str) -> Process {
        let mut command = home.command(HOTCART);
        let mut game = Process::start(command.args(arguments.split_whitespace()).env("DISPLAY", &self.name));
        self.focus(&mut game, title);
        game
    }

    pub fn focus(&self, game: &mut Process, title: &str) {
        let arguments = ["search", "--onlyvisible", "--name", title, "windowfocus", "--sync"];
        game.until("its window", |_| self.tool("xdotool", &arguments).ok());
    }

    /// Runs xdotool's `commands`, split at spaces.
    #[track_caller]
    pub fn act(&self, commands: &str) {
        self.tool("xdotool", &commands.split(' ').collect::<Vec<_>>()).unwrap();
    }

    #[track_caller]
    pub fn type_line(&self, text: &str) {
        self.tool("xdotool", &["type", "--delay", "2", &format!("{text}\r")]).unwrap();
    }

    pub fn screenshot(&self) -> Bitmap {
        decode_png(&self.tool("import", &["-silent", "-window", "root", "-quality", "10", "png24:-"]).unwrap()).unwrap()
    }

    /// Waits until the pixel at `x, y` is `color`, and returns the screen.
    #[track_caller]
    pub fn until_pixel(&self, game: &mut Process, (x, y): (u32, u32), color: u32) -> Bitmap {
        game.until(&format!("{color:06x} at {x}, {y}"), |_| {
            Some(self.screenshot()).filter(|screen| screen.rgb(x, y) == color)
        })
    }

    pub fn tool(&self, program: &str, arguments: &[&str]) -> Result<Vec<u8>, String> {
        let output = Command::new(program).args(arguments).env("DISPLAY", &self.name).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program} (`./dev test` installs it): {error}"));
        if output.status.success() { Ok(output.stdout) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
    }
}
