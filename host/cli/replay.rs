//! `hotcart replay`: plays a recorded run again, and checks that the game still does the same.

use std::path::{Path, PathBuf};

use anstream::{eprintln, println};
use clap::Args;

use super::play::{self, BudgetArgs, CaptureArgs, WindowArgs};
use super::{Failure, Outcome};
use crate::machine::TICK_RATE;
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
    let options = RunOptions { budget, on_stuck, ..RunOptions::default() };

    if !args.headless {
        return play::in_window(&args.window, &format!("hotcart replay {name} --headless"), || {
            let (captures, data_folder) = (args.captures.create()?, cart::data_folder().ok());
            let game = Run::of_replay(replay, cart, options);
            let fullscreen = args.window.fullscreen;
            Ok(Shell::new(game, Options { data_folder, fullscreen, captures, ..Options::default() }))
        });
    }
    let is_checksum = |action: &Action| matches!(action, Action::Check { .. } | Action::Picture(_));
    let (ticks, checksums) = (replay.ticks, replay.entries.iter().filter(|entry| is_checksum(&entry.action)).count());
    let captures = args.captures.create()?;
    // A run of no ticks may still hold console lines and edits, which the first step plays.
    play::headless(&mut Run::of_replay(replay, cart, options), ticks.max(1), false, captures, None)?;
    println!("{name} matches: {ticks} ticks ({:.1} s), {checksums} checksums", ticks as f64 / TICK_RATE as f64);
    Ok(())
}

fn read(path: &Path) -> Result<Replay, Failure> {
    let name = path.display();
    let bytes = std::fs::read(path).map_err(|error| Failure::Usage(format!("cannot read {name}: {error}")))?;
    let text =
        String::from_utf8(bytes).map_err(|_| Failure::Usage(format!("{name} is not a replay: it is not text")))?;
    text.parse().map_err(|problem| Failure::Usage(format!("{name}: {problem}")))
}
