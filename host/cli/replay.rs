//! `hotcart replay`: plays a recorded run again, and checks that the game still does the same.

use std::path::{Path, PathBuf};

use clap::Args;

use super::play::{self, BudgetArgs, CaptureArgs, WindowArgs};
use super::{Failure, Outcome};
use crate::machine::TICK_RATE;
use crate::platform::Platform;
use crate::platform::terminal::{eprintln, on_one_line, println};
use crate::session::replay::{Action, Replay};
use crate::session::{Config, Run, RunOptions};
use crate::shell::{Options, Shell};
use crate::{cart, harness};

/// The arguments of `hotcart replay`.
#[derive(Args)]
pub struct ReplayArgs {
    /// A replay, from --record, F7, an error in the window or `hotcart check`
    file: PathBuf,
    /// Play at full speed with no window or sound
    #[arg(long, conflicts_with = "fullscreen")]
    headless: bool,
    /// Write the run as a spec that ends by checking the final text and picture, and play nothing
    #[arg(long, value_name = "SPEC", conflicts_with_all = ["fullscreen", "screenshot", "wav", "gif", "profile"])]
    to_test: Option<PathBuf>,
    /// Go to the end of this tick, and open the timeline there; with --headless or --eval, stop there
    #[arg(long, value_name = "TICK", conflicts_with = "to_test")]
    at: Option<u64>,
    /// Print what this Lua gives at the end, or at --at, with no window; may be repeated
    #[arg(long, value_name = "CODE", conflicts_with_all = ["to_test", "fullscreen", "CaptureArgs"])]
    eval: Vec<String>,
    /// The module whose file-level locals --eval sees [default: main.lua]
    #[arg(long = "in", value_name = "MODULE", requires = "eval")]
    module: Option<String>,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    window: WindowArgs,
    #[command(flatten)]
    captures: CaptureArgs,
}

/// Runs the command.
pub fn run(args: ReplayArgs) -> Outcome {
    let replay = read(&args.file)?;
    let name = args.file.display();
    let cart = replay.cart().map_err(|problem| Failure::Usage(format!("{name} cannot be played here: {problem}")))?;
    for folder in cart.foreign_folders(Path::new(".")) {
        eprintln!("{name} can read and show any file in {}", on_one_line(&folder.to_string_lossy()));
    }
    let (budget, on_stuck) = (args.budget.budget, Some(play::last_resort(None, None)));
    if let Some(spec) = &args.to_test {
        if let Some(taken) = [spec.clone(), harness::golden_of(spec)].iter().find(|file| file.exists()) {
            return Err(Failure::Usage(format!(
                "{} exists; delete it, or give --to-test another name",
                taken.display()
            )));
        }
        let config = Config { budget, on_stuck, ..Config::default() };
        let error = harness::to_test(&replay, spec, &config).map_err(Failure::Failed)?;
        println!("wrote {0}; run it with: hotcart test {0}", spec.display());
        error.inspect(|error| eprintln!("the run ends in an error, so the spec fails until that is mended:\n{error}"));
        return Ok(());
    }
    let platform = Platform { has_window: !args.headless && args.eval.is_empty(), ..Platform::default() };
    let history_bytes = args.window.history_bytes();
    let options = RunOptions { budget, on_stuck, platform, history_bytes, ..RunOptions::default() };
    let ticks = args.at.unwrap_or(replay.ticks);
    if ticks > replay.ticks {
        return Err(Failure::Usage(format!("{name} has no tick {ticks}: it ends at tick {}", replay.ticks)));
    }
    if !args.eval.is_empty() {
        return evaluate(Run::of_replay(replay, cart, options), ticks, &args.eval, args.module.as_deref());
    }

    if !args.headless {
        return play::in_window(&args.window, &format!("hotcart replay {name} --headless"), || {
            let (captures, data_folder) = (args.captures.create()?, cart::data_folder().ok());
            let game = Run::of_replay(replay, cart, options);
            let fullscreen = args.window.fullscreen;
            let mut shell = Shell::new(game, Options { data_folder, fullscreen, captures, ..Options::default() });
            if let Some(tick) = args.at {
                shell.open_at(tick);
            }
            Ok(shell)
        });
    }
    let is_checksum = |action: &Action| matches!(action, Action::Check { .. } | Action::Picture(_));
    let checksums = replay.entries.iter().filter(|entry| entry.tick <= ticks && is_checksum(&entry.action)).count();
    let captures = args.captures.create()?;
    let mut game = Run::of_replay(replay, cart, options);
    // Console lines and edits may come before the first tick.
    game.play_replay_to(0);
    play::headless(&mut game, ticks, false, captures, None)?;
    println!("{name} matches: {ticks} ticks ({:.1} s), {checksums} checksums", ticks as f64 / TICK_RATE as f64);
    Ok(())
}

/// Plays up to `tick` in silence, and prints what each piece of `code` prints and gives there.
fn evaluate(mut game: Run, tick: u64, code: &[String], module: Option<&str>) -> Outcome {
    game.play_replay_to(tick);
    game.take_effects();
    game.difference().inspect(|difference| eprintln!("{difference}; its input played on"));
    match game.session().fault() {
        Some(fault) if game.session().tick() < tick => {
            return Err(Failure::Failed(format!("the game stopped at tick {}: {fault}", game.session().tick())));
        }
        Some(fault) => eprintln!("tick {tick} stopped part-way, on an error: {}", fault.message),
        None => {}
    }
    for code in code {
        let results = game.session_mut().eval(code, module);
        game.take_effects().output.iter().for_each(|line| println!("{}", line.text));
        results.map_err(Failure::Failed)?.iter().for_each(|value| println!("{value}"));
    }
    Ok(())
}

fn read(path: &Path) -> Result<Replay, Failure> {
    let name = path.display();
    let bytes = std::fs::read(path).map_err(|error| Failure::Usage(format!("cannot read {name}: {error}")))?;
    let text =
        String::from_utf8(bytes).map_err(|_| Failure::Usage(format!("{name} is not a replay: it is not text")))?;
    text.parse().map_err(|problem| Failure::Usage(format!("{name}: {problem}")))
}
