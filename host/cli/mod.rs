//! The command line, with one file for each command.

mod check;
mod export;
mod list;
mod new;
mod play;
mod player;
mod replay;
mod run;
mod test;

use std::path::PathBuf;
use std::process::ExitCode;

use anstyle::AnsiColor;
use clap::{CommandFactory, Parser, Subcommand};

use crate::cart::Cart;
use crate::machine::suggest;
use crate::platform::terminal::{self, Style, eprintln, println};

const BOLD: Style = Style(anstyle::Style::new().bold());
const DIM: Style = Style(anstyle::Style::new().dimmed());
const ERROR: Style = Style(AnsiColor::Red.on_default().bold());

const EXAMPLES: &str = "\
Examples:
  hotcart                            Choose a game in the launcher
  hotcart new pong                   Make a game of your own in ./pong
  hotcart pong                       Play it; save a file and the game changes as you play
  hotcart pong --mod fast --seed 7   Play it with the mod in ./fast, and the same luck each time
  hotcart test pong                  Run its specs
  hotcart check pong                 Let a monkey look for crashes
  hotcart export pong -o pong-game   Make one executable to give away
  hotcart pong --headless --ticks 60 --screenshot pong.png

GAME is a name, a folder or a .lua file. A name is looked for in ./scripts, then here, then among the built-in games.
The exit status is 0 if all went well, 1 if the game or a test failed, and 2 for wrong use.";

/// Plays small Lua games. Edit them while they run, replay any run, and test their rules headlessly.
#[derive(Parser)]
#[command(name = "hotcart", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::RunArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game; the word `run` may be left out
    Run(run::RunArgs),
    /// List the games that can be started by name
    List,
    /// Make a small game of your own, or a copy of another
    New(new::NewArgs),
    /// Run the Lua specs of games, without a window
    Test(test::TestArgs),
    /// Play a recorded run again, and check that the game still does the same
    Replay(replay::ReplayArgs),
    /// Play a game at random to find its errors, and shrink each to a replay and a spec
    Check(check::CheckArgs),
    /// Make a game into an executable or a web page, for others to play
    Export(export::ExportArgs),
    /// Print a script that completes hotcart's commands in a shell
    #[command(after_help = "Example:\n  hotcart completions bash > ~/.local/share/bash-completion/completions/hotcart")]
    Completions { shell: clap_complete::Shell },
}

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Failure {
    /// The command was used wrongly: exit status 2.
    Usage(String),
    /// The game or a test failed: exit status 1.
    Failed(String),
    /// As `Failed`, and the command has already said why.
    Reported,
}

/// What a command returns.
pub type Outcome = Result<(), Failure>;

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    conclude(if player::is_this_program() {
        player::run()
    } else {
        parse().and_then(|cli| cli.map_or(Ok(()), dispatch))
    })
}

/// Plays the game that the process carries. A runtime calls only this, so the linker leaves the commands out of it.
#[doc(hidden)]
pub fn player_main() -> ExitCode {
    conclude(player::run())
}

fn conclude(outcome: Outcome) -> ExitCode {
    let outcome = match (outcome, terminal::failure()) {
        (Ok(()) | Err(Failure::Reported), Some(problem)) => Err(Failure::Failed(problem)),
        (outcome, _) => outcome,
    };
    let (status, message) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Reported) => return ExitCode::FAILURE,
        Err(Failure::Failed(message)) => (1, message),
        Err(Failure::Usage(message)) => (2, message),
    };
    eprintln!("{ERROR}error:{ERROR:#} {message}");
    ExitCode::from(status)
}

/// The arguments, or nothing if they only asked for help. clap itself would not say that it could not print that.
fn parse() -> Result<Option<Cli>, Failure> {
    match Cli::try_parse() {
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        Err(help) => match help.print() {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
                Err(Failure::Failed(format!("cannot write to the standard output: {error}")))
            }
            _ => Ok(None),
        },
        Ok(cli) => Ok(Some(cli)),
    }
}

fn dispatch(cli: Cli) -> Outcome {
    match cli.command.unwrap_or(Command::Run(cli.run)) {
        Command::Run(args) => run::run(args),
        Command::Replay(args) => replay::run(args),
        Command::List => list::run(),
        Command::New(args) => new::run(args),
        Command::Test(args) => test::run(args),
        Command::Check(args) => check::run(args),
        Command::Export(args) => export::run(args),
        Command::Completions { shell } => completions(shell),
    }
}

/// Opens the GAME of a command line.
pub fn open(game: &str, mods: &[PathBuf]) -> Result<Cart, Failure> {
    let cart = Cart::open(game, &[]).map_err(|problem| match suggest::nearest(game, command_names()) {
        Some(command) => Failure::Usage(format!("{problem}\nOr did you mean the command `hotcart {command}`?")),
        None => Failure::Usage(problem),
    })?;
    cart.with_mods(mods).map_err(Failure::Usage)
}

fn command_names() -> Vec<String> {
    Cli::command().get_subcommands().map(|command| command.get_name().to_string()).collect()
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    // The generator panics if its writer fails, as a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "hotcart", &mut script);
    println!("{}", String::from_utf8_lossy(&script).trim_end());
    Ok(())
}
