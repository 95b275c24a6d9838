//! Profiles the game for the second page of F3 and for `--profile`, and notes the frames that were slow.

use std::collections::BTreeSet;
use std::mem;
use std::time::Duration;

use crate::machine::TICK_RATE;
use crate::script::Profile;
use crate::shell::screens::notices::Tone;
use crate::shell::screens::profile;
use crate::shell::timeline::Timeline;
use crate::shell::ui::{Area, Style, Ui, theme};
use crate::shell::{Mode, Shell};

const FRAME_TIME: Duration = Duration::from_nanos(1_000_000_000 / TICK_RATE);
const MOST_SLOW_TICKS: usize = 4096;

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
    /// While the timeline is open, the profile of one tick.
    pub of_tick: Option<(u64, Profile)>,
    /// The ticks that took longer than a frame to update and draw, and what the latest tick has taken.
    slow_ticks: BTreeSet<u64>,
    tick_time: Duration,
}

impl Profiler {
    pub fn show(&mut self, is_shown: bool) {
        *self = Profiler { is_shown, slow_ticks: mem::take(&mut self.slow_ticks), ..Profiler::default() };
    }

    fn add(&mut self, profile: &Profile, ticks: u64) {
        if ticks > 0 && self.current.ticks >= TICK_RATE {
            self.last = mem::take(&mut self.current);
        }
        self.current.profile.add(profile);
        self.current.ticks += ticks;
    }

    /// Marks from `tick` on are of a future that will not happen.
    fn begin_tick(&mut self, tick: u64) {
        self.slow_ticks.split_off(&tick);
        self.tick_time = Duration::ZERO;
    }

    fn note_time(&mut self, tick: u64, time: Duration) {
        self.tick_time += time;
        if self.tick_time > FRAME_TIME && self.slow_ticks.insert(tick) && self.slow_ticks.len() > MOST_SLOW_TICKS {
            self.slow_ticks.pop_first();
        }
    }

    pub fn draw(&self, ui: &mut Ui, area: Area) {
        let Stretch { profile, ticks } = if self.last.ticks > 0 { &self.last } else { &self.current };
        match &self.of_tick {
            Some((tick, profile)) => profile::draw(ui, area, &format!("Tick {tick}"), profile, 1),
            None => profile::draw(ui, area, "A frame in the last second", profile, *ticks),
        }
    }

    /// Marks the slow frames on the timeline's strip, with a hint at the foot of `area`. Returns what is left of that.
    pub fn draw_slow_frames(&self, ui: &mut Ui, area: Area, timeline: &Timeline) -> Area {
        let (track, slow_ticks) = (timeline.track(), self.slow_ticks.range(..=timeline.end()));
        for tick in slow_ticks.clone() {
            let mark = Area { x: timeline.x_of(*tick) - ui.em(0.1), width: 2 * ui.em(0.1), ..track };
            ui.fill(mark.split_top(track.height / 2).0, theme::BAD, 0);
        }
        let (rest, row) = area.split_bottom(ui.em(1.8));
        ui.fill(row, theme::GLASS, 0);
        let row = Area { x: track.x, width: track.width, ..row };
        match slow_ticks.count() {
            0 => ui.label("No frame was slow", row, Style::SMALL),
            count => ui.hints(&[("S", &format!("previous slow frame ({count} in all)"))], row),
        }
        rest
    }
}

impl Shell {
    /// Runs `work`, which plays `ticks` or draws, under the profiler if anything wants that.
    pub(in crate::shell) fn profiled<T>(&mut self, ticks: u64, work: impl FnOnce(&mut Shell) -> T) -> T {
        let is_playing = ticks > 0 || matches!(self.mode, Mode::Playing);
        if ticks > 0 {
            self.debugger.profiler.begin_tick(self.run.session().present_tick() + 1);
        }
        if !is_playing {
            return work(self);
        }
        if !self.debugger.profiler.is_shown && !self.outbox.captures.wants_profile() {
            let clock = self.run.options.platform.clock.clone();
            let (began, result) = (clock.now(), work(self));
            self.debugger.profiler.note_time(self.run.session().tick(), clock.now() - began);
            return result;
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

    /// Takes the timeline to the slow frame before its cursor, or else to the last, and shows its profile.
    pub(in crate::shell) fn go_to_slow_frame(&mut self) {
        let (Mode::Timeline(timeline), profiler) = (&mut self.mode, &mut self.debugger.profiler) else { return };
        let latest_before = |tick: u64| profiler.slow_ticks.range(..tick).next_back().copied();
        let Some(tick) = latest_before(timeline.cursor()).or(latest_before(timeline.end() + 1)) else {
            return self.messages.notices.toast(Tone::Note, "No frame has taken over a sixtieth of a second".into());
        };
        timeline.move_to(tick);
        self.display.meter.get_or_insert_default();
        profiler.show(true);
    }
}
