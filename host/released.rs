//! What remains only so that programs written for 0.1.0 keep compiling. Nothing in hotcart uses it.

/// `shell::game`, which is now [`Run`](crate::session::Run).
pub mod game {
    pub use crate::session::{Reloaded, Restarter};
    pub use crate::shell::Setup;

    #[deprecated = "use `session::Run`"]
    pub type Game = crate::session::Run;
}

use std::path::Path;

use crate::cart::{Cart, Edit, GameEntry};
use crate::script::Host;
use crate::session::replay::{Action, Entry, Playback, Replay};
use crate::session::{Config, Restarter, Run, RunOptions, Session};
use crate::shell::Setup;
use crate::shell::capture::write_gif_file;

impl Run {
    #[doc(hidden)]
    #[deprecated = "use `Run::new`"]
    pub fn start(cart: Cart, setup: &Setup, games: Option<Vec<GameEntry>>) -> Run {
        Run::with_games(cart, setup.clone().into(), games)
    }

    #[doc(hidden)]
    #[deprecated = "use `Run::new`, with `Cart::launcher`"]
    pub fn launcher(setup: &Setup) -> Run {
        Run::new(Cart::launcher(), setup.clone().into())
    }

    #[doc(hidden)]
    #[deprecated = "use `Run::of_replay`"]
    pub fn replay(replay: Replay, cart: Cart, setup: &Setup) -> Run {
        Run::of_replay(replay, cart, setup.clone().into())
    }

    #[doc(hidden)]
    #[deprecated = "use `Run::start_again`"]
    pub fn restart(&mut self, setup: &Setup, by: Restarter) {
        self.options = RunOptions::from(setup.clone());
        self.start_again(by);
    }

    #[doc(hidden)]
    #[deprecated = "use `Run::seek` and `Run::play_on`"]
    pub fn go_back_to(&mut self, session: Session) {
        self.return_to_present();
        let ended = std::mem::replace(self.session_mut(), session);
        self.hand_over(ended.saved());
        self.show_in_window();
    }

    #[doc(hidden)]
    #[deprecated = "a run does this by itself"]
    pub fn follow_save_id(&mut self, setup: &Setup) {
        self.options = RunOptions::from(setup.clone());
        self.open_named_save();
    }
}

impl Replay {
    /// The run as it was up to the tick `start`; there it takes on the files that `present` has, and goes on
    /// to `end` with the recorded input alone.
    #[doc(hidden)]
    #[deprecated = "use `Run::seek` and `Run::play_on`"]
    pub fn reworked(&self, start: u64, end: u64, present: &Cart) -> Replay {
        let (past, future) = self.entries.split_at(self.entries.partition_point(|entry| entry.tick <= start));
        let mut files = self.files.clone();
        for entry in past {
            if let Action::Reload(edits) = &entry.action {
                files.extend(edits.iter().map(|edit| (edit.path.clone(), edit.bytes.clone())));
            }
        }
        let edited = files.into_iter().filter(|(path, bytes)| *bytes != present.pinned(path));
        let edits: Vec<Edit> = edited.map(|(path, _)| Edit { bytes: present.pinned(&path), path }).collect();
        let reload = (!edits.is_empty()).then_some(Entry { tick: start, action: Action::Reload(edits) });
        let input = future.iter().filter(|entry| entry.tick <= end && matches!(entry.action, Action::Input(_)));
        let entries = past.iter().cloned().chain(reload).chain(input.cloned()).collect();
        Replay { entries, ticks: end.max(start), ..self.clone() }
    }
}

/// Plays `record` and writes its last ten seconds to `path`.
pub fn write_recent_gif(record: Replay, cart: Cart, config: Config, path: &Path) -> Result<(), String> {
    let ticks = (record.ticks.saturating_sub(600) + 1..=record.ticks).step_by(2);
    let mut playback = Playback::start(record, cart, config).unchecked();
    let frames = ticks.map_while(|tick| {
        playback.seek(tick, u64::MAX).ok()?;
        playback.session_mut().draw().ok().map(|()| playback.session().screen().clone())
    });
    write_gif_file(path, frames)
}

impl Host {
    #[doc(hidden)]
    #[deprecated = "unused pictures and sounds go by themselves when their room is needed"]
    pub fn forget_unused_media(&mut self) {}
}

#[cfg(feature = "desktop")]
impl crate::desktop::Display {
    #[doc(hidden)]
    #[deprecated = "use `Display::run`"]
    pub fn play(
        self,
        shell: &mut crate::shell::Shell,
        renderer: crate::desktop::Renderer,
        mute: bool,
    ) -> Result<(), String> {
        let stand_in = crate::shell::Shell::play(Cart::from_files([("main.lua", "")]), Default::default());
        let outcome;
        (*shell, outcome) = self.run(std::mem::replace(shell, stand_in), renderer, mute);
        outcome
    }
}
