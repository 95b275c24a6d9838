//! What surrounds a game in the window: the pause menu, the console, the error screen, the timeline and captures.
//!
//! A [`Shell`] takes [`Event`]s and ticks, and gives a [`Frame`] and [`Effect`]s. It uses no devices, so all of it is
//! tested headlessly. Each of its parts owns its own state, and the shell passes news between them.

pub mod capture;
mod catch_up;
mod commands;
pub mod console;
mod debugger;
mod display;
mod event;
mod feed;
mod files;
mod menu;
mod messages;
mod options;
mod outbox;
mod preferences;
mod routing;
pub mod scale;
mod screens;
pub mod seats;
mod timeline;
mod ui;
mod view;
pub mod viewport;

use debugger::Debugger;
use display::Display;
pub use event::{Effect, Event, Frame, Pace};
use feed::Feed;
use files::Files;
use menu::Menu;
use messages::Messages;
use options::{Ending, Policy};
pub use options::{Options, Setup};
use outbox::Outbox;
use preferences::Preferences;
use screens::meter::Phase;
use screens::notices::Tone;
use timeline::Timeline;

use crate::cart::Cart;
use crate::machine::limits::EXPORTED_HISTORY_BYTES;
use crate::machine::{TICK_RATE, input};
#[doc(hidden)]
pub use crate::released::game;
use crate::session::{CatchUp, Followed, Run, RunOptions};

enum Mode {
    Playing,
    Menu(Menu),
    Help,
    Timeline(Box<Timeline>),
}

/// A game, and all that the window adds to it.
pub struct Shell {
    run: Run,
    policy: Policy,
    ending: Ending,
    mode: Mode,
    /// While there is one, the game and the open screen wait for it.
    catch_up: Option<CatchUp>,
    feed: Feed,
    preferences: Preferences,
    messages: Messages,
    debugger: Debugger,
    display: Display,
    files: Files,
    outbox: Outbox,
}

impl Shell {
    /// Starts the game in `cart`.
    pub fn play(cart: Cart, options: Options) -> Shell {
        Shell::new(Run::new(cart, options.setup.clone().into()), options)
    }

    /// Starts the launcher.
    pub fn launcher(options: Options) -> Shell {
        Shell::play(Cart::launcher(), options)
    }

    /// Takes a game that has just been started. It restarts as `options.setup` says.
    pub fn around(mut game: Run, options: Options) -> Shell {
        game.options = RunOptions { platform: game.options.platform.clone(), ..options.setup.clone().into() };
        Shell::new(game, options)
    }

    /// Takes a game that has just been started. Its own options stand in for `options.setup`.
    pub fn new(mut run: Run, options: Options) -> Shell {
        if !options.developer_keys {
            run.options.history_bytes = run.options.history_bytes.min(EXPORTED_HISTORY_BYTES);
        }
        run.show_in_window();
        let Options { data_folder, capture_folder, developer_keys, rerun_limit, rerun_slice, .. } = options;
        let (platform, mut outbox) = (run.options.platform.clone(), Outbox::new(options.captures));
        let preferences = Preferences::load(platform.clone(), data_folder.clone(), options.fullscreen, &mut outbox);
        let mut shell = Shell {
            policy: Policy { developer_keys, rerun_limit, rerun_slice },
            ending: Ending::after(options.ticks),
            mode: Mode::Playing,
            catch_up: None,
            feed: Feed::default(),
            preferences,
            messages: Messages::default(),
            debugger: Debugger::default(),
            display: Display::new(run.session().screen()),
            files: Files::new(platform.workers, data_folder, capture_folder, options.record),
            outbox,
            run,
        };
        shell.mention_copying();
        shell.sync_with_game();
        shell
    }

    /// The game that is being played.
    pub fn game(&self) -> &Run {
        &self.run
    }

    /// The cart whose files to watch, and to give the edits of to [`Shell::reload`].
    pub fn watched_cart(&self) -> Option<&Cart> {
        (self.policy.developer_keys && self.run.playback().is_none()).then(|| self.run.session().present_cart())
    }

    /// The window's title.
    pub fn title(&self) -> &str {
        &self.run.session().manifest().title
    }

    pub fn is_fullscreen(&self) -> bool {
        self.preferences.is_fullscreen()
    }

    /// Takes the window's true state, which a window manager or a browser can change.
    pub fn note_fullscreen(&mut self, is_on: bool) {
        self.preferences.note_fullscreen(is_on);
        self.display.note_change();
    }

    /// Whether typed text would be read now, by the console or by the game.
    pub fn takes_text(&self) -> bool {
        self.messages.console.is_open || self.is_running() && self.run.session().input().reads_text
    }

    /// Whether the window should close.
    pub fn is_over(&self) -> bool {
        self.ending.has_come()
    }

    /// What the devices have to do, since this was last asked.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        self.outbox.take_effects()
    }

    /// How soon it needs [`Shell::tick`].
    pub fn pace(&self) -> Pace {
        match &self.mode {
            _ if self.catch_up.is_some() || self.is_searching() || self.has_past_to_study() => Pace::Busy,
            Mode::Timeline(timeline) if timeline.pace() != Pace::Idle => timeline.pace(),
            _ if self.is_running() || self.outbox.is_auditioning() => Pace::Steady,
            _ if self.messages.notices.has_toasts() || self.files.is_busy() => Pace::Steady,
            _ => Pace::Idle,
        }
    }

    fn is_running(&self) -> bool {
        let is_held_up =
            self.run.session().fault().is_some() || self.catch_up.is_some() || self.is_searching() || self.is_over();
        matches!(self.mode, Mode::Playing) && !is_held_up
    }

    /// Lets a sixtieth of a second pass.
    pub fn tick(&mut self) {
        if self.messages.notices.tick() {
            self.display.note_change();
        }
        self.outbox.tick();
        if self.files.work_on_gif(self.run.session_mut(), false) {
            self.display.note_game_change();
        }
        self.report_files(false);
        if let Some(catch_up) = self.catch_up.take() {
            self.advance_catch_up(catch_up);
        } else if self.is_searching() {
            self.advance_search();
        } else if self.has_past_to_study() {
            self.study_past();
        } else if self.is_running() {
            let events = self.feed.take_tick();
            self.step_game(events);
        } else if let Mode::Timeline(timeline) = &mut self.mode
            && timeline.pace() != Pace::Idle
        {
            let event = timeline.tick(&mut self.run, self.policy.rerun_slice);
            self.display.note_change();
            if let Some(event) = event {
                self.follow_timeline(event);
            }
        }
        self.sync_with_game();
    }

    fn step_game(&mut self, events: Vec<input::Event>) {
        let clock = self.run.options.platform.clock.clone();
        let had_differed = self.run.difference().is_some();
        self.profiled(1, |shell| shell.display.measure(Phase::Update, &*clock, || shell.run.step(events)));
        self.display.note_game_change();
        // The record has a checksum of each second's picture, but only if that very tick is drawn.
        if self.outbox.captures.wants_frame() || self.run.session().tick().is_multiple_of(TICK_RATE) {
            self.draw_game();
        }
        self.pass_on_effects();
        self.outbox.captures.add_tick(self.run.session().screen());
        self.ending.count_tick();
        self.follow_replay(had_differed);
    }

    fn follow_replay(&mut self, had_differed: bool) {
        let (Some(playback), session) = (self.run.playback(), self.run.session()) else { return };
        if playback.has_just_caught_up() {
            self.outbox.replace_sound(session.audio().resume_commands());
        }
        if let Some(difference) = self.run.difference().filter(|_| !had_differed) {
            self.messages.notices.toast(Tone::Failed, format!("{difference}; its input plays on"));
        }
        if playback.is_finished() && session.fault().is_none() && !matches!(self.mode, Mode::Timeline(_)) {
            self.ending.end();
        }
    }

    /// Plays a replay up to the end of `tick` at once and in silence, and opens the timeline there.
    pub fn open_at(&mut self, tick: u64) {
        // Each second is drawn, for the strip.
        for second in (0..tick).step_by(TICK_RATE as usize).chain([tick]) {
            self.run.play_replay_to(second);
            self.display.note_game_change();
            self.draw_game();
            self.run.take_effects();
        }
        self.open_timeline();
        self.follow_replay(false);
        self.sync_with_game();
    }

    /// Passes on what the game has done to the world.
    fn pass_on_effects(&mut self) {
        let effects = self.run.take_effects();
        self.outbox.send_audio(effects.audio);
        for rumble in effects.rumbles {
            let player = rumble.player.map(|player| self.feed.pad_of(player));
            self.outbox.push(Effect::Rumble(input::Rumble { player, ..rumble }));
        }
        self.messages.print(effects.output, &mut self.outbox);
    }

    /// Brings everything that follows from the game's state up to date. Each public method ends with it.
    fn sync_with_game(&mut self) {
        self.pass_on_effects();
        match if self.is_over() { None } else { self.run.follow_request() } {
            Some(Followed::Restarted(mut ended)) => {
                self.complete_gif(Some(&mut ended));
                self.note_restart();
            }
            Some(Followed::Launch(name)) => self.launch(&name),
            Some(Followed::Quit) if self.ending.returns_to_launcher => self.leave(),
            Some(Followed::Quit) => self.ending.end(),
            Some(Followed::Pause) if !self.ending.has_set_length() => self.pause(),
            Some(Followed::Pause) | None => {}
        }
        if self.run.should_catch_up() && !self.is_over() {
            self.begin_catch_up();
        }
        let fault = self.run.session().present_fault();
        let is_new_error = self.catch_up.is_none() && self.messages.follow_fault(fault, &mut self.outbox);
        if is_new_error {
            self.note_fault();
        }
        self.follow_frames(is_new_error);

        let (session, is_running) = (self.run.session(), self.is_running());
        self.outbox.show_cursor(session.input().shows_cursor || !is_running || !matches!(self.mode, Mode::Playing));
        self.feed.give_first_pad(session.manifest().first_pad);
        self.feed.follow_game(is_running, session.input(), self.preferences.rebindings(session.controls_id()));
        let is_looping = matches!(&self.mode, Mode::Timeline(timeline) if timeline.is_audible());
        self.outbox.follow_game(is_running || is_looping, &session.manifest().title);
    }

    /// Writes the save and the settings, for a page that may be closed at any moment.
    pub(crate) fn store_now(&mut self) {
        self.save_settings();
        self.run.flush();
    }

    /// Ends the run, and writes all that is owed. Take the effects once more afterwards.
    pub fn finish(&mut self) -> Result<(), String> {
        self.ending.end();
        self.save_settings();
        self.complete_gif(None);
        self.catch_up = None;
        self.run.return_to_present();
        self.display.note_game_change();
        if self.outbox.captures.wants_last_frame() {
            self.draw_game();
        }
        self.run.flush();
        self.sync_with_game();
        self.report_files(true);
        let captured = std::mem::take(&mut self.outbox.captures).finish(self.run.session().screen());
        self.files.write_record(&self.run).and(captured)
    }
}
