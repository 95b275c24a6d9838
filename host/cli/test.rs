//! `hotcart test`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressStyle};

use super::{BOLD, DIM, ERROR, Failure, Outcome, play};
use crate::cart::Cart;
use crate::harness::coverage::Collector;
use crate::harness::spec::{self, Progress, Selection, Settings, SpecFile, Verdict, junit::junit};
use crate::platform::terminal::{Style, eprintln, println};
use crate::shell::capture::write_file;

const PASSED: Style = Style(AnsiColor::Green.on_default());
const PENDING: Style = Style(AnsiColor::Yellow.on_default());
/// How often `--watch` looks at the files. A change must also last this long, so that half a save starts nothing.
const POLL: Duration = Duration::from_millis(150);

/// The arguments of `hotcart test`.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hotcart test\n  hotcart test pong --filter serve --watch\n  \
                        hotcart test pong --coverage --junit results.xml")]
pub struct TestArgs {
    /// Games, folders or spec files; without any, every *_spec.lua under this folder
    #[arg(value_name = "GAME|PATH")]
    targets: Vec<String>,
    /// Run only the cases whose names contain TEXT; may be repeated
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Write golden pictures and replays in place of comparing with them
    #[arg(long)]
    update: bool,
    /// Run again each time a file is saved
    #[arg(long)]
    watch: bool,
    /// Show each file's line coverage and missed lines, and write them as lcov
    #[arg(long)]
    coverage: bool,
    /// Where --coverage writes lcov
    #[arg(long, value_name = "FILE", default_value = "lcov.info", requires = "coverage")]
    lcov: PathBuf,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Leave out the line for each case that passes
    #[arg(long, short)]
    quiet: bool,
    /// How many spec files to run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Stop a case that takes longer than this
    #[arg(long, value_name = "SECONDS", value_parser = play::parse_seconds)]
    timeout: Option<Duration>,
}

/// Runs the specs, once or at each save.
pub fn run(args: TestArgs) -> Outcome {
    let find = || spec::find(&args.targets).map_err(Failure::Usage);
    if !args.watch {
        return run_once(&args, &find()?);
    }
    let mut folders = watched_folders(&args, &find()?);
    loop {
        let before = stamps(&args, &folders);
        let outcome = find().and_then(|files| {
            folders = watched_folders(&args, &files);
            run_once(&args, &files)
        });
        if let Err(Failure::Failed(message) | Failure::Usage(message)) = outcome {
            eprintln!("{ERROR}error:{ERROR:#} {message}");
        }
        eprintln!("{DIM}Watching for changes. Ctrl+C stops.{DIM:#}");
        let mut seen = before.clone();
        loop {
            std::thread::sleep(POLL);
            let last = std::mem::replace(&mut seen, stamps(&args, &folders));
            if seen != before && seen == last {
                break;
            }
        }
        println!();
    }
}

fn watched_folders(args: &TestArgs, files: &[SpecFile]) -> Vec<PathBuf> {
    let named = args.targets.iter().filter_map(|target| Some(Cart::open(target, &[]).ok()?.folder()?.into()));
    let mut folders: Vec<PathBuf> = named.chain(files.iter().filter_map(|file| file.game.clone())).collect();
    folders.extend(files.iter().map(|file| Path::new(".").join(file.folder())));
    folders.extend(args.targets.iter().map(PathBuf::from).chain(args.targets.is_empty().then(|| ".".into())));
    // A spec may start any game of its project, with the library and the mods.
    let projects: Vec<PathBuf> = folders.iter().filter_map(|folder| project_of(folder)).chain([".".into()]).collect();
    folders.extend(projects.iter().flat_map(|project| [project.join("scripts"), project.join("assets")]));
    let mut folders: Vec<_> = folders.iter().filter_map(|folder| folder.canonicalize().ok()).collect();
    folders.sort();
    folders.dedup_by(|inner, outer| inner.starts_with(outer));
    folders
}

fn project_of(folder: &Path) -> Option<PathBuf> {
    folder.parent().filter(|parent| parent.ends_with("scripts"))?.parent().map(PathBuf::from)
}

/// The time and length of each file that a person might edit, leaving out what a run writes.
fn stamps(args: &TestArgs, folders: &[PathBuf]) -> BTreeMap<PathBuf, (Option<SystemTime>, u64)> {
    const WRITTEN: [&str; 7] = [".actual.png", ".diff.png", ".replay", ".log", ".swp", ".tmp", "~"];
    // The command's own output may have been sent to a file.
    let streams = ["/dev/stdout", "/dev/stderr"].map(PathBuf::from);
    let reports: Vec<_> =
        args.junit.iter().chain([&args.lcov]).chain(&streams).filter_map(|file| file.canonicalize().ok()).collect();
    let is_written = |path: &PathBuf| {
        let is_golden = path.parent().is_some_and(|folder| folder.ends_with("goldens"));
        reports.contains(path)
            || args.update && is_golden
            || WRITTEN.iter().any(|end| path.to_string_lossy().ends_with(end))
    };
    let files = folders.iter().flat_map(|folder| spec::files_under(folder)).filter(|path| !is_written(path));
    files.filter_map(|path| path.metadata().ok().map(|data| (path, (data.modified().ok(), data.len())))).collect()
}

fn run_once(args: &TestArgs, files: &[SpecFile]) -> Outcome {
    if files.is_empty() {
        let place = if args.targets.is_empty() {
            "under this folder".into()
        } else {
            format!("for {}", args.targets.join(", "))
        };
        let advice = "Specs are files named *_spec.lua, in a game's folder or under tests/NAME.";
        return Err(Failure::Failed(format!("no specs found {place}\n{advice}")));
    }
    let defaults = Settings::default();
    let settings = Settings {
        selection: if args.filter.is_empty() { Selection::All } else { Selection::Containing(args.filter.clone()) },
        update: args.update,
        coverage: args.coverage.then(Collector::default),
        threads: args.jobs.map_or(defaults.threads, usize::from),
        timeout: args.timeout,
        on_stuck: Some(play::last_resort(Some("failures/stuck.replay".into()), None)),
    };
    let started = Instant::now();
    let results = run_files(files, &settings, args.quiet);
    let elapsed = started.elapsed();

    let (mut passed, mut pending, mut failed) = (0, 0, 0);
    for (file, outcome) in results.iter().flat_map(|(file, outcomes)| outcomes.iter().map(move |each| (file, each))) {
        match &outcome.verdict {
            Verdict::Passed => passed += 1,
            Verdict::Pending => pending += 1,
            Verdict::Failed(failure) => {
                failed += 1;
                let line = if outcome.case.line > 0 { format!(":{}", outcome.case.line) } else { String::new() };
                println!(
                    "\n{ERROR}FAILED{ERROR:#} {BOLD}{}{BOLD:#} ({}{line})",
                    outcome.case.name,
                    file.path.display()
                );
                failure.to_string().lines().for_each(|line| println!("  {line}"));
            }
        }
    }
    if let Some(file) = &args.junit {
        write_file(file, junit(&results).as_bytes()).map_err(Failure::Failed)?;
    }
    if let Some(collector) = &settings.coverage {
        let coverage = collector.report();
        write_file(&args.lcov, coverage.lcov().as_bytes()).map_err(Failure::Failed)?;
        println!("\n{coverage}{DIM}wrote {}{DIM:#}", args.lcov.display());
    }
    if passed + pending + failed == 0 {
        return Err(Failure::Failed(match args.filter.as_slice() {
            [] => "no specs found: the spec files hold no cases".into(),
            filters => format!("no specs found whose names contain \"{}\"", filters.join("\" or \"")),
        }));
    }
    let style = if failed > 0 { ERROR } else { Style(PASSED.0.bold()) };
    let pending = if pending > 0 { format!(", {pending} pending") } else { String::new() };
    println!("\n{style}{passed} passed, {failed} failed{pending}{style:#} in {:.2} s", elapsed.as_secs_f64());
    if failed > 0 { Err(Failure::Reported) } else { Ok(()) }
}

/// Runs the files, and prints their cases in order as they finish.
fn run_files(files: &[SpecFile], settings: &Settings, quiet: bool) -> Vec<(SpecFile, Vec<spec::Outcome>)> {
    let mut results: Vec<_> = files.iter().map(|file| (file.clone(), Vec::new())).collect();
    let mut finished = vec![false; files.len()];
    let (mut showing, mut shown) = (0, 0);
    let style = ProgressStyle::with_template("{spinner} {pos} cases run, {elapsed}").expect("the template is valid");
    let spinner = ProgressBar::new_spinner().with_style(style);
    spinner.enable_steady_tick(Duration::from_millis(200));
    spec::run(files, settings, |progress| {
        match progress {
            Progress::Finished(index) => finished[index] = true,
            Progress::Ran(index, outcome) => {
                results[index].1.push(outcome);
                spinner.inc(1);
            }
        }
        while let Some((file, outcomes)) = results.get(showing) {
            for (position, outcome) in outcomes.iter().enumerate().skip(shown) {
                spinner.suspend(|| {
                    if position == 0 && !quiet {
                        println!("{BOLD}{}{BOLD:#}", file.path.display());
                    }
                    print_case(outcome, quiet);
                });
            }
            shown = outcomes.len();
            if !finished[showing] {
                break;
            }
            (showing, shown) = (showing + 1, 0);
        }
    });
    spinner.finish_and_clear();
    results
}

fn print_case(outcome: &spec::Outcome, quiet: bool) {
    const SLOW: Duration = Duration::from_millis(500);
    let (style, word) = match outcome.verdict {
        _ if quiet && outcome.output.is_empty() => return,
        Verdict::Passed => (PASSED, "ok"),
        Verdict::Pending => (PENDING, "pending"),
        Verdict::Failed(_) => (ERROR, "FAILED"),
    };
    let time =
        if outcome.duration > SLOW { format!(" ({:.1} s)", outcome.duration.as_secs_f64()) } else { String::new() };
    println!("  {style}{word}{style:#} {}{DIM}{time}{DIM:#}", outcome.case.name);
    outcome.output.iter().flat_map(|text| text.lines()).for_each(|line| println!("     {line}"));
}
