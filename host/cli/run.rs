//! `hotcart run`: plays a game, in a window or without one.

use std::path::PathBuf;

use clap::{Args, Parser};

use super::play::{self, CaptureArgs, WindowArgs};
use super::{Failure, Outcome};
use crate::cart::{self, Cart};
use crate::platform::Platform;
use crate::session::{Run, RunOptions, StartTime};
use crate::shell::capture::check_writable;
use crate::shell::{Options, Shell};

/// The arguments of `hotcart run`.
#[derive(Args)]
pub struct RunArgs {
    /// A name, a folder or a .lua file; without one, the launcher
    game: Option<String>,
    /// Lay a mod's folder over the game; later ones win
    #[arg(long = "mod", value_name = "DIR", requires = "game")]
    mods: Vec<PathBuf>,
    #[command(flatten)]
    play: PlayArgs,
}

/// The flags that an exported game has too.
#[derive(Args)]
struct PlayArgs {
    /// The random seed [default: a fresh one in a window, and 0 without]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Set an option that the game reads with game.option
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = play::parse_option)]
    options: Vec<(String, String)>,
    /// Keep saves and settings in this folder
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
    /// Write the run as a replay when it ends
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Stop after this many ticks; there are 60 in a second
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Play at full speed with no window, sound or input; saves stay in memory unless --save-dir is given
    #[arg(long, requires = "ticks", conflicts_with = "fullscreen")]
    headless: bool,
    /// With --headless, draw only the frames that a capture needs
    #[arg(long, requires = "headless")]
    no_draw: bool,
    #[command(flatten)]
    budget: play::BudgetArgs,
    #[command(flatten)]
    window: WindowArgs,
    #[command(flatten)]
    captures: CaptureArgs,
}

/// Runs the command.
pub fn run(args: RunArgs) -> Outcome {
    let cart = args.game.as_deref().map(|game| super::open(game, &args.mods)).transpose()?;
    let command = args.game.map_or("hotcart".into(), |game| format!("hotcart run {game}"));
    start(cart, args.play, &command, true)
}

/// Plays the game that an exported binary carries. It takes the process's arguments, and has no developer keys.
pub fn play_exported(cart: Cart) -> Outcome {
    /// A game made with hotcart. Esc pauses it, and F1 lists the window's keys.
    #[derive(Parser)]
    struct Exported {
        #[command(flatten)]
        play: PlayArgs,
    }
    let command = std::env::args_os().next().unwrap_or_default();
    start(Some(cart), Exported::parse().play, &command.to_string_lossy(), false)
}

fn start(cart: Option<Cart>, args: PlayArgs, command: &str, developer_keys: bool) -> Outcome {
    let data_folder = match &args.save_dir {
        Some(folder) => Some(folder.clone()),
        None => cart::data_folder().inspect_err(|problem| crate::platform::terminal::eprintln!("{problem}")).ok(),
    };
    let mut run_options = RunOptions {
        seed: args.seed,
        set: args.options.into_iter().collect(),
        budget: args.budget.budget,
        save_folder: args.save_dir,
        start_time: None,
        live: !args.headless,
        platform: Platform { has_window: !args.headless, ..Platform::default() },
        history_bytes: args.window.history_bytes(),
        on_stuck: Some(play::last_resort(args.record.clone(), data_folder.clone())),
        ..RunOptions::default()
    };
    args.record.as_deref().map_or(Ok(()), check_writable).map_err(Failure::Usage)?;

    if let (true, Some(ticks)) = (args.headless, args.ticks) {
        // With the seed and the time fixed, the same command gives the same run.
        (run_options.seed, run_options.start_time) = (run_options.seed.or(Some(0)), Some(StartTime::default()));
        let captures = args.captures.create()?;
        if cart.is_none() && args.record.is_some() {
            return Err(Failure::Usage("the launcher has no replay; name a game".into()));
        }
        let mut run = Run::new(cart.unwrap_or_else(Cart::launcher), run_options);
        return play::headless(&mut run, ticks, !args.no_draw, captures, args.record.as_deref());
    }

    run_options.save_folder = run_options.save_folder.or_else(|| Some(data_folder.as_ref()?.join("saves")));
    let headless_form = format!("{command} --headless --ticks 60 --screenshot frame.png");
    play::in_window(&args.window, &headless_form, || {
        let (captures, ticks, record) = (args.captures.create()?, args.ticks, args.record);
        let fullscreen = args.window.fullscreen;
        let options =
            Options { data_folder, developer_keys, fullscreen, ticks, record, captures, ..Options::default() };
        Ok(Shell::new(Run::new(cart.unwrap_or_else(Cart::launcher), run_options), options))
    })
}
