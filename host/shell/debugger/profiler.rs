//! Profiles the game for the second page of F3, and for `--profile`.

use std::mem;

use crate::machine::TICK_RATE;
use crate::script::Profile;
use crate::shell::Shell;
use crate::shell::screens::profile;
use crate::shell::ui::{Area, Ui};

/// A profile, and how many ticks it is of.
#[derive(Default)]
struct Stretch {
    profile: Profile,
    ticks: u64,
}

#[derive(Default)]
pub struct Profiler {
    pub is_shown: bool,
    /// The last whole second, and the one that is under way.
    last: Stretch,
    current: Stretch,
}

impl Profiler {
    pub fn show(&mut self, is_shown: bool) {
        *self = Profiler { is_shown, ..Profiler::default() };
    }

    fn add(&mut self, profile: &Profile, ticks: u64) {
        if ticks > 0 && self.current.ticks >= TICK_RATE {
            self.last = mem::take(&mut self.current);
        }
        self.current.profile.add(profile);
        self.current.ticks += ticks;
    }

    pub fn draw(&self, ui: &mut Ui, area: Area) {
        let Stretch { profile, ticks } = if self.last.ticks > 0 { &self.last } else { &self.current };
        profile::draw(ui, area, "A frame in the last second", profile, *ticks);
    }
}

impl Shell {
    /// Runs `work`, which plays `ticks` or draws, under the profiler if anything wants that.
    pub(in crate::shell) fn profiled<T>(&mut self, ticks: u64, work: impl FnOnce(&mut Shell) -> T) -> T {
        if !self.debugger.profiler.is_shown && !self.outbox.captures.wants_profile() {
            return work(self);
        }
        self.run.session_mut().start_profile();
        let result = work(self);
        let profile = self.run.session_mut().finish_profile();
        self.outbox.captures.add_profile(&profile);
        if self.debugger.profiler.is_shown {
            self.debugger.profiler.add(&profile, ticks);
        }
        result
    }
}
