//! What `run` and `replay` share: their flags, the window, and the headless loop.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use super::{ERROR, Failure, Outcome};
use crate::machine::limits::{HISTORY_BYTES, LAST_RESORT, MIB};
use crate::platform::terminal::{self, eprintln, println};
use crate::session::{Followed, OnStuck, Run};
use crate::shell::Shell;
use crate::shell::capture::{CapturePaths, Captures, claim_name, write_file};

/// A run that is over sooner than this shows no progress bar.
const QUIET_TIME: Duration = Duration::from_millis(500);

/// How long a callback may run.
#[derive(Args)]
pub struct BudgetArgs {
    /// Stop a callback that runs for this long
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    pub budget: Duration,
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|seconds| !seconds.is_zero()).ok_or("give a number of seconds above 0, such as 0.5")
}

/// Reads the argument of `--set`.
pub fn parse_option(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or("write it as KEY=VALUE")?;
    Ok((key.into(), value.into()))
}

/// The flags of the window.
#[derive(Args)]
#[command(next_help_heading = "Window")]
#[cfg_attr(not(feature = "desktop"), allow(dead_code))]
pub struct WindowArgs {
    /// What to draw the window with
    #[arg(long, value_enum, default_value = "auto")]
    renderer: Renderer,
    /// Start in fullscreen
    #[arg(long)]
    pub fullscreen: bool,
    /// Play no sound
    #[arg(long)]
    mute: bool,
    /// The most memory for the snapshots that make going back quick
    #[arg(long, value_name = "MIB", default_value_t = (HISTORY_BYTES / MIB) as u32, value_parser = clap::value_parser!(u32).range(1..))]
    history: u32,
}

impl WindowArgs {
    pub fn history_bytes(&self) -> usize {
        (self.history as usize).saturating_mul(MIB)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Renderer {
    Auto,
    Gpu,
    Cpu,
}

/// The flags that capture a run.
#[derive(Args)]
#[command(next_help_heading = "Captures")]
pub struct CaptureArgs {
    /// Write the last frame
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
    /// Write all the sound
    #[arg(long, value_name = "WAV")]
    wav: Option<PathBuf>,
    /// Write all the frames, at 30 a second
    #[arg(long, value_name = "GIF")]
    gif: Option<PathBuf>,
    /// Write where the game's time went, as a file that speedscope opens
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
}

impl CaptureArgs {
    /// Starts the files.
    pub fn create(self) -> Result<Captures, Failure> {
        let CaptureArgs { screenshot, wav, gif, profile } = self;
        Captures::create(&CapturePaths { screenshot, wav, gif })
            .and_then(|it| it.with_profile(profile))
            .map_err(Failure::Usage)
    }
}

/// Ends the process when a script cannot be stopped. The run goes to `record`, or else under `data_folder`.
pub fn last_resort(record: Option<PathBuf>, data_folder: Option<PathBuf>) -> OnStuck {
    Arc::new(move |replay| {
        let name = Path::new(&replay.game).file_stem().map_or("game".into(), |stem| stem.to_string_lossy());
        eprintln!(
            "{ERROR}error:{ERROR:#} {name} (seed {}) is still running {} s after its budget, at tick {}, {}",
            replay.seed,
            LAST_RESORT.as_secs(),
            replay.ticks,
            crate::script::stuck_cause(),
        );
        let numbered = || data_folder.as_ref().map(|folder| claim_name(&folder.join("replays"), &name, "replay"));
        if let Some(path) = record.clone().map(Ok).or_else(numbered) {
            match path.and_then(|path| write_file(&path, replay.to_string().as_bytes()).map(|()| path)) {
                Ok(path) => eprintln!("the run is saved in {}", path.display()),
                Err(problem) => eprintln!("{problem}"),
            }
        }
        std::process::exit(1);
    })
}

/// Calls `stop` at the first Ctrl+C or SIGTERM, so that the run's files get written. A second ends the process.
fn on_interrupt(stop: impl Fn() + Send + 'static) {
    const INTERRUPTED_STATUS: i32 = 130;
    let mut is_stopping = false;
    terminal::write_on_threads();
    // If no handler can be set, the signal ends the process as it always did.
    let _ = ctrlc::set_handler(move || {
        if std::mem::replace(&mut is_stopping, true) {
            std::process::exit(INTERRUPTED_STATUS);
        }
        terminal::stop_waiting();
        stop();
    });
}

/// Plays up to `ticks` of `game` at full speed. It fails if the game does, or differs from its replay.
pub fn headless(game: &mut Run, ticks: u64, draws: bool, mut captures: Captures, record: Option<&Path>) -> Outcome {
    let is_interrupted = Arc::new(AtomicBool::new(false));
    let flag = is_interrupted.clone();
    on_interrupt(move || flag.store(true, Ordering::Relaxed));
    let mut progress = Progress { began: Instant::now(), ticks, bar: None };
    pass_on(game, &mut captures, &progress);
    // A replay draws only for its checksums, which would leave most of `_draw` out of a profile.
    let draws = draws || captures.wants_profile() && game.playback().is_some();
    let (mut is_drawn, mut interruption) = (false, None);
    for tick in 0..ticks {
        if is_interrupted.load(Ordering::Relaxed) {
            interruption = Some(format!("interrupted after {tick} of {ticks} ticks"));
            break;
        }
        match game.follow_request() {
            Some(Followed::Restarted(_)) => captures.silence(),
            Some(Followed::Quit | Followed::Launch(_)) => break,
            Some(Followed::Pause) | None => {}
        }
        // A replay may go on to mend an error with a live edit, so it decides for itself.
        if game.session().fault().is_some() && (tick > 0 || game.playback().is_none()) || game.difference().is_some() {
            break;
        }
        if captures.wants_profile() {
            game.session_mut().start_profile();
        }
        game.step(Vec::new());
        is_drawn = (draws || captures.wants_frame()) && game.session_mut().draw().is_ok();
        if captures.wants_profile() {
            captures.add_profile(&game.session_mut().finish_profile());
        }
        pass_on(game, &mut captures, &progress);
        if game.playback().is_some_and(|playback| playback.has_just_caught_up()) {
            captures.silence();
            captures.add_sound(&game.session().audio().resume_commands());
        }
        captures.add_tick(game.session().screen());
        progress.reach(tick);
    }
    if !is_drawn && captures.wants_last_frame() {
        game.session_mut().draw().ok();
    }
    game.flush();
    pass_on(game, &mut captures, &progress);

    let session = game.session();
    let recorded = record.map_or(Ok(()), |path| write_file(path, session.record().to_string().as_bytes()));
    let written = captures.finish(session.screen()).and(recorded);
    progress.bar.inspect(ProgressBar::finish_and_clear);
    let failure = game.difference().map(ToString::to_string).or(session.fault().map(ToString::to_string));
    let problems: Vec<String> = failure.into_iter().chain(interruption).chain(written.err()).collect();
    if problems.is_empty() { Ok(()) } else { Err(Failure::Failed(problems.join("\n"))) }
}

fn pass_on(game: &mut Run, captures: &mut Captures, progress: &Progress) {
    let effects = game.take_effects();
    captures.add_sound(&effects.audio);
    for lines in effects.output.chunk_by(|a, b| a.warning == b.warning) {
        let text = lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
        let print = || if lines[0].warning { eprintln!("{text}") } else { println!("{text}") };
        progress.bar.as_ref().map_or_else(print, |bar| bar.suspend(print));
    }
}

/// A bar on stderr, if that is a terminal, once the run has gone on for a while.
struct Progress {
    began: Instant,
    ticks: u64,
    bar: Option<ProgressBar>,
}

impl Progress {
    fn reach(&mut self, tick: u64) {
        const TICKS_BETWEEN_LOOKS: u64 = 16;
        if tick.is_multiple_of(TICKS_BETWEEN_LOOKS) && self.began.elapsed() > QUIET_TIME {
            let new_bar = || {
                let style = ProgressStyle::with_template("{bar:30} tick {pos} of {len}, {eta} left");
                ProgressBar::new(self.ticks).with_style(style.expect("the template is valid")).with_position(tick)
            };
            self.bar.get_or_insert_with(new_bar).set_position(tick);
        }
    }
}

/// Shows the shell that `start` makes. With no display, the error offers `headless_form`.
#[cfg(feature = "desktop")]
pub fn in_window(args: &WindowArgs, headless_form: &str, start: impl FnOnce() -> Result<Shell, Failure>) -> Outcome {
    use crate::desktop::{self, Display};

    let display = Display::open().map_err(|reason| {
        Failure::Failed(format!(
            "there is no display to open a window on ({reason})\nTo run without one: {headless_form}"
        ))
    })?;
    let renderer = match args.renderer {
        Renderer::Auto => desktop::Renderer::Auto,
        Renderer::Gpu => desktop::Renderer::Gpu,
        Renderer::Cpu => desktop::Renderer::Cpu,
    };
    let shell = start()?;
    on_interrupt(display.closer());
    let (shell, outcome) = display.run(shell, renderer, args.mute);
    outcome.map_err(Failure::Failed)?;
    match (shell.game().difference(), shell.game().session().fault()) {
        (Some(difference), _) => Err(Failure::Failed(difference.to_string())),
        (None, Some(_)) => Err(Failure::Reported),
        (None, None) => Ok(()),
    }
}

/// Says that this build has no window, and offers `headless_form`.
#[cfg(not(feature = "desktop"))]
pub fn in_window(_: &WindowArgs, headless_form: &str, _: impl FnOnce() -> Result<Shell, Failure>) -> Outcome {
    Err(Failure::Failed(format!(
        "this hotcart was built without the `desktop` feature, so it has no window\nTo run without one: {headless_form}"
    )))
}
