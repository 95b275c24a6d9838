//! The real binary, with no display, in folders outside the checkout.

mod export;
mod files;
mod general;
mod new;
#[cfg(target_os = "linux")]
mod output;
mod saves;
mod trust;

use std::path::Path;
use std::process::{Command, Stdio};

use crate::cart::Folder;

const HOTCART: &str = env!("CARGO_BIN_EXE_hotcart");

/// What a command left behind.
struct Ran {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

/// `program` in `folder`, which also stands in for the player's data folder.
fn command(program: impl AsRef<Path>, folder: &Folder, args: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(args.split_whitespace()).current_dir(folder.path("")).stdin(Stdio::null());
    command.env("HOTCART_DATA_DIR", folder.path(".data"));
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
        command.env_remove(name);
    }
    command
}

fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn hotcart(folder: &Folder, args: &str) -> Ran {
    finish(&mut command(HOTCART, folder, args))
}

impl Ran {
    /// The standard output of a command that has to succeed.
    #[track_caller]
    fn succeeds(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// The standard error of a command that has to end with `status`.
    #[track_caller]
    fn fails(self, status: i32) -> String {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self.stderr
    }
}

fn shipped_games() -> Vec<&'static str> {
    let games = hotcart::cart::built_in::folders_with("scripts", "main.lua");
    games.filter(|name| *name != "launcher").collect()
}
