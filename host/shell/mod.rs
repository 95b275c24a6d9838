//! What surrounds a game in the window: the pause menu, the console, the error screen, the timeline and captures.
//!
//! A [`Shell`] takes [`Event`]s and ticks, and gives a [`Frame`] and [`Effect`]s. It uses no devices, so all of it is
//! tested headlessly.

mod audition;
pub mod capture;
mod commands;
pub mod console;
mod event;
mod feed;
mod files;
pub mod game;
mod menu;
mod routing;
pub mod scale;
mod screens;
mod timeline;
mod ui;
mod view;
pub mod viewport;

use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use capture::Captures;
use console::Console;
pub use event::{Effect, Event, Frame, Pace};
use feed::Feed;
use game::{Game, Setup};
use menu::Menu;
use screens::meter::{Meter, Phase};
use screens::notices::{Notices, Tone};
use timeline::{Thumbnails, Timeline};
use ui::{Ui, theme};
use viewport::Size;

use crate::cart::Cart;
use crate::cart::settings::Settings;
use crate::machine::audio::Command;
use crate::machine::{TICK_RATE, input};
use crate::session::{Fault, Line, Request};

/// How a [`Shell`] behaves. The default reads and writes no file until a key asks for one.
pub struct Options {
    pub setup: Setup,
    /// Where the settings, and the replays of errors, are kept.
    pub data_folder: Option<PathBuf>,
    /// Where F7, F8 and F9 write.
    pub capture_folder: PathBuf,
    /// Whether F2, F3, F5, F6 and F7 work and files are watched. An exported game has this off.
    pub developer_keys: bool,
    /// Starts in fullscreen, whatever the settings say.
    pub fullscreen: bool,
    /// Ends after this many ticks, or at the first error.
    pub ticks: Option<u64>,
    /// Where to write the run when it ends.
    pub record: Option<PathBuf>,
    pub captures: Captures,
    /// The longest that going back to the tick before an error may take.
    pub rerun_limit: Duration,
    /// How long the timeline re-runs the game between two frames.
    pub rerun_slice: Duration,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            setup: Setup::default(),
            data_folder: None,
            capture_folder: PathBuf::new(),
            developer_keys: true,
            fullscreen: false,
            ticks: None,
            record: None,
            captures: Captures::default(),
            rerun_limit: Duration::from_secs(2),
            rerun_slice: Duration::from_millis(12),
        }
    }
}

enum Mode {
    Playing,
    Console,
    Menu(Menu),
    Help,
    Timeline(Box<Timeline>),
}

/// A game, and all that the window adds to it.
pub struct Shell {
    options: Options,
    game: Game,
    /// Whether the game was chosen in the launcher, and so is left for it.
    was_launched: bool,
    mode: Mode,
    feed: Feed,
    /// The input of a tick that failed, which the mended game plays first.
    retry: Option<Vec<input::Event>>,
    request: Option<Request>,
    settings: Settings,
    /// The settings as they were last read or written.
    kept_settings: Settings,
    /// Once a volume has been changed in the open menu, how much longer the mixer runs.
    audition_ticks: Option<u64>,
    fullscreen: bool,
    console: Console,
    notices: Notices,
    meter: Option<Meter>,
    thumbnails: Thumbnails,
    /// Files being written on other threads.
    jobs: Vec<JoinHandle<Result<PathBuf, String>>>,
    ui: Ui,
    window: Size,
    pointer: Option<(f64, f64)>,
    /// Whether the game has changed since it was drawn, and whether anything has since the last frame.
    game_is_stale: bool,
    frame_is_stale: bool,
    told: Told,
    effects: Vec<Effect>,
    is_over: bool,
}

/// The state that the game, the devices and the player have last been told of.
#[derive(Default)]
struct Told {
    takes_input: bool,
    audio_paused: bool,
    title: String,
    fault: Option<Fault>,
}

impl Shell {
    /// Starts the game in `cart`.
    pub fn play(cart: Cart, options: Options) -> Shell {
        Shell::around(Game::start(cart, &options.setup, None), options)
    }

    /// Starts the launcher.
    pub fn launcher(options: Options) -> Shell {
        Shell::around(Game::launcher(&options.setup), options)
    }

    /// Takes a game that has just been started.
    pub fn around(game: Game, options: Options) -> Shell {
        let (settings, warnings) = options.data_folder.as_deref().map(Settings::load).unwrap_or_default();
        let screen = game.session().screen();
        let mut shell = Shell {
            window: (screen.width(), screen.height()),
            fullscreen: options.fullscreen || settings.fullscreen,
            is_over: options.ticks == Some(0),
            options,
            game,
            was_launched: false,
            mode: Mode::Playing,
            feed: Feed::default(),
            retry: None,
            request: None,
            kept_settings: settings.clone(),
            settings,
            audition_ticks: None,
            console: Console::default(),
            notices: Notices::default(),
            meter: None,
            thumbnails: Thumbnails::default(),
            jobs: Vec::new(),
            ui: Ui::default(),
            pointer: None,
            game_is_stale: true,
            frame_is_stale: true,
            told: Told::default(),
            effects: warnings.into_iter().map(Effect::Warn).collect(),
        };
        shell.send_volumes();
        shell.effects.extend(shell.copy_note().map(Effect::Warn));
        shell.settle();
        shell
    }

    /// The game that is being played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The cart whose files to watch, and to give the edits of to [`Shell::reload`].
    pub fn watched_cart(&self) -> Option<&Cart> {
        (self.options.developer_keys && self.game.playback().is_none()).then(|| self.game.session().cart())
    }

    /// The window's title.
    pub fn title(&self) -> &str {
        &self.game.session().manifest().title
    }

    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    /// Whether the window should close.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// What the devices have to do, since this was last asked.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// How soon it needs [`Shell::tick`].
    pub fn pace(&self) -> Pace {
        match &self.mode {
            Mode::Timeline(timeline) if timeline.pace() != Pace::Idle => timeline.pace(),
            _ if self.is_running() || self.is_auditioning() => Pace::Steady,
            _ if self.notices.has_toasts() || !self.jobs.is_empty() => Pace::Steady,
            _ => Pace::Idle,
        }
    }

    fn is_running(&self) -> bool {
        matches!(self.mode, Mode::Playing | Mode::Console) && self.game.session().fault().is_none() && !self.is_over
    }

    /// Lets a sixtieth of a second pass.
    pub fn tick(&mut self) {
        self.frame_is_stale |= self.notices.tick();
        self.audition_ticks = self.audition_ticks.map(|left| left.saturating_sub(1));
        self.collect_jobs(false);
        if self.is_running() {
            let events = self.retry.take().unwrap_or_else(|| self.feed.take_tick());
            self.step_game(events);
        } else if let Mode::Timeline(timeline) = &mut self.mode
            && timeline.pace() != Pace::Idle
        {
            let news = timeline.tick(&mut self.game, self.options.rerun_slice);
            self.frame_is_stale = true;
            news.into_iter().for_each(|news| self.follow_timeline(news));
        }
        self.settle();
    }

    fn step_game(&mut self, events: Vec<input::Event>) {
        let began = Instant::now();
        self.game.step(events);
        if let Some(meter) = &mut self.meter {
            meter.add(Phase::Update, began.elapsed());
        }
        self.game_is_stale = true;
        // The record has a checksum of each second's picture, but only if that very tick is drawn.
        if self.options.captures.wants_frame() || self.game.session().tick().is_multiple_of(TICK_RATE) {
            self.draw_game();
        }
        self.drain_game();
        self.options.captures.add_tick(self.game.session().screen());
        self.options.ticks = self.options.ticks.map(|left| left.saturating_sub(1));
        let has_ended = self.game.playback().is_some_and(|playback| playback.is_finished());
        self.is_over |= self.options.ticks == Some(0) || self.game.difference().is_some();
        self.is_over |= has_ended && self.game.session().fault().is_none();
    }

    /// Passes on what the game has done to the world.
    fn drain_game(&mut self) {
        let effects = self.game.take_effects();
        self.send_audio(effects.audio);
        self.effects.extend(effects.rumbles.into_iter().map(Effect::Rumble));
        self.print(effects.output);
        self.request = effects.request.or(self.request.take());
    }

    fn send_audio(&mut self, commands: Vec<Command>) {
        if !commands.is_empty() {
            self.options.captures.add_sound(&commands);
            self.effects.push(Effect::Audio(commands));
        }
    }

    fn print(&mut self, lines: Vec<Line>) {
        for Line { text, warning } in lines {
            self.console.write(&text, if warning { theme::ACCENT } else { theme::TEXT });
            self.effects.push(if warning { Effect::Warn(text) } else { Effect::Print(text) });
        }
    }

    /// Shows a toast, and the same line on stderr.
    fn announce(&mut self, tone: Tone, line: String) {
        self.effects.push(Effect::Warn(line.clone()));
        self.notices.toast(tone, line);
        self.frame_is_stale = true;
    }

    /// Brings everything that follows from the game's state up to date. Each public method ends with it.
    fn settle(&mut self) {
        self.drain_game();
        match self.request.take().filter(|_| !self.is_over) {
            Some(Request::Restart) => self.restart(game::Restarter::Game),
            Some(Request::Launch(name)) => self.launch(&name),
            Some(Request::Quit) if self.was_launched => self.leave(),
            Some(Request::Quit) => self.is_over = true,
            None => {}
        }
        if self.told.fault.as_ref() != self.game.session().fault() {
            self.told.fault = self.game.session().fault().cloned();
            self.report_fault();
        }

        let takes_input = self.is_running();
        if !takes_input {
            self.feed.discard();
        } else if !self.told.takes_input {
            let mut input = self.game.session().input().clone();
            input.latch(self.retry.as_deref().unwrap_or_default());
            self.feed.catch_up(&input, &self.rebindings());
        }
        self.told.takes_input = takes_input;

        let is_looping = matches!(&self.mode, Mode::Timeline(timeline) if timeline.is_audible());
        let audio_paused = !(takes_input || is_looping || self.is_auditioning());
        if std::mem::replace(&mut self.told.audio_paused, audio_paused) != audio_paused {
            self.effects.push(Effect::PauseAudio(audio_paused));
        }
        if self.told.title != self.title() {
            self.told.title = self.title().into();
            self.effects.push(Effect::Title(self.title().into()));
        }
    }
}
