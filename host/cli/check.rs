//! `hotcart check`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::{BOLD, DIM, ERROR, Failure, Outcome, open, play};
use crate::harness::monkey::{self, Finding, Progress, Settings};
use crate::harness::{Options, cores};
use crate::platform::terminal::{eprintln, println};
use crate::shell::capture::write_file;

const SECONDS_BETWEEN_LINES: u64 = 5;

/// The arguments of `hotcart check`.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hotcart check pong\n  hotcart check pong --runs 500 --ticks 20000 --out tests/pong"
)]
pub struct CheckArgs {
    /// A name, a folder or a .lua file
    game: String,
    /// How many runs to play
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The length of each run; 60 ticks are a second
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = clap::value_parser!(u32).range(1..))]
    ticks: u32,
    /// The first run's seed; the others follow it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Where to write a replay and a spec for each failure
    #[arg(long, value_name = "DIR", default_value = "failures")]
    out: PathBuf,
    /// An option for game.option; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = play::parse_option)]
    set: Vec<(String, String)>,
    /// A mod's folder; may be repeated
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
    #[command(flatten)]
    budget: play::BudgetArgs,
    /// How many runs to play at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

/// Plays the game at random, and reports each distinct failure.
pub fn run(args: CheckArgs) -> Outcome {
    let cart = open(&args.game, &args.mods)?;
    let (set, budget) = (args.set.into_iter().collect(), args.budget.budget);
    let on_stuck = Some(play::last_resort(Some(args.out.join(format!("{}-stuck.replay", cart.name()))), None));
    let settings = Settings {
        options: Options { seed: args.seed, set, budget, on_stuck, ..Options::default() },
        runs: args.runs.into(),
        ticks: args.ticks.into(),
        spec_folder: args.out.clone(),
        threads: args.jobs.map_or_else(cores, usize::from),
    };
    let style = ProgressStyle::with_template("{spinner} {msg} {wide_bar} {percent}%").expect("the template is valid");
    let bar = ProgressBar::new(settings.runs * settings.ticks).with_style(style).with_message("playing");
    bar.enable_steady_tick(Duration::from_millis(200));
    let started = Instant::now();
    let lines_printed = AtomicU64::new(0);
    let findings = monkey::check(&cart, &settings, |progress| {
        match progress {
            Progress::Played(ticks) => bar.inc(ticks),
            Progress::Shrinking(0) => return,
            Progress::Shrinking(found) => bar.set_message(format!("shrinking {}", count(found as u64, "failure"))),
        }
        // Where there is no terminal for the bar, as in CI, a line now and then shows that it is alive.
        let due = started.elapsed().as_secs() / SECONDS_BETWEEN_LINES;
        let is_news = matches!(progress, Progress::Shrinking(_)) && due > 0;
        if bar.is_hidden() && (lines_printed.fetch_max(due, Ordering::Relaxed) < due || is_news) {
            let percent = bar.position() as f64 / (settings.runs * settings.ticks) as f64 * 100.0;
            eprintln!("{}: {} ({percent:.0}% played)", cart.name(), bar.message());
        }
    });
    bar.finish_and_clear();
    let findings = findings.map_err(Failure::Failed)?;

    for finding in &findings {
        report(finding, &args.out, cart.name()).map_err(Failure::Failed)?;
    }
    let played = format!("{} of {}", count(settings.runs, "run"), count(settings.ticks, "tick"));
    let time = format!("{DIM}({:.1} s){DIM:#}", started.elapsed().as_secs_f64());
    if findings.is_empty() {
        println!("{}: no failures in {played} {time}", cart.name());
        return Ok(());
    }
    println!(
        "{}: {ERROR}{}{ERROR:#} in {played} {time}",
        cart.name(),
        count(findings.len() as u64, "distinct failure")
    );
    Err(Failure::Reported)
}

fn report(finding: &Finding, out: &Path, game: &str) -> Result<(), String> {
    // Named for the failure, so that finding it again replaces its files and no other's.
    let stem = format!("{game}-{}", finding.problem.short_name());
    let (replay, spec) = (out.join(format!("{stem}.replay")), out.join(format!("{stem}_spec.lua")));
    let (headline, rest) = finding.problem.report.split_once('\n').unwrap_or((&finding.problem.report, ""));
    println!("{ERROR}FAILED{ERROR:#} {BOLD}{headline}{BOLD:#}");
    rest.lines().for_each(|line| println!("  {line}"));
    let size = |(moves, ticks): (usize, u64)| format!("{} in {}", count(moves as u64, "input"), count(ticks, "tick"));
    let (found, shrunk) = (size(finding.found_after), size(finding.shrunk_to));
    println!("  It ended {}. With seed {}, {found} shrank to {shrunk}.", count(finding.runs, "run"), finding.seed);
    write_file(&replay, finding.replay.to_string().as_bytes())?;
    write_file(&spec, finding.spec.as_bytes())?;
    println!("  To watch it: hotcart replay {}\n  To test it:  hotcart test {}\n", replay.display(), spec.display());
    Ok(())
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
