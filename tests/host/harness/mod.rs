//! The spec runner and the monkey, through the library and through their commands.

mod check;
mod commands;
mod runner;
mod to_test;

use std::process::Command;

use crate::cart::Folder;

/// Runs hotcart in a folder. Returns its exit status, and its stdout and stderr together.
fn hotcart(folder: &Folder, arguments: &str) -> (i32, String) {
    let output = command(folder, arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn command(folder: &Folder, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hotcart"));
    command.args(arguments.split_whitespace()).current_dir(folder.path("")).env("NO_COLOR", "1");
    command
}

/// Runs hotcart, requires an exit status, and returns what it said.
#[track_caller]
fn expect(status: i32, folder: &Folder, arguments: &str) -> String {
    let (actual, output) = hotcart(folder, arguments);
    assert_eq!(actual, status, "hotcart {arguments}:\n{output}");
    output
}
