//! F6: step, scrub back, play on from there, and loop a stretch.
//!
//! The game itself stays where it was paused. Earlier moments are other runs of its record, so closing the timeline,
//! or cancelling a long re-run, costs nothing and loses nothing.

mod bar;
mod looping;
mod thumbnails;

use std::sync::Arc;
use std::time::Duration;

pub use bar::clock;
use looping::{Looping, Turn};
pub use thumbnails::Thumbnails;

use super::Pace;
use super::ui::Area;
use crate::machine::TICK_RATE;
use crate::machine::audio::Command;
use crate::machine::gfx::Bitmap;
use crate::machine::input::Button;
use crate::session::replay::{Playback, Replay, Stop};
use crate::session::{Effects, Run, Session};

/// How long the cursor must rest before a re-run starts from the beginning, which first has to load the game.
const REST_TICKS: u32 = 8;

/// What the shell has to do about the timeline.
pub enum TimelineEvent {
    /// Go back to the game as it was paused.
    Close,
    /// Play on from this earlier moment.
    PlayOn(Box<Session>),
    /// Play one new tick.
    StepGame,
    /// A lap has begun, with these sounds playing.
    LapBegan(Vec<Command>),
    LapPlayed(Effects),
    /// Something for the player to know.
    Note(&'static str),
    /// A re-run or a lap has stopped on an error.
    Failed(Stop),
}

/// The open timeline.
pub struct Timeline {
    record: Arc<Replay>,
    /// The last whole tick of the game.
    end: u64,
    cursor: u64,
    marks: (Option<u64>, Option<u64>),
    /// A run that is at the cursor, or on its way there.
    rerun: Option<Playback>,
    /// The last frame that was really drawn, and its tick.
    picture: (u64, Bitmap),
    /// Whether `picture` is of the cursor, and there is a session there to play on from.
    has_arrived: bool,
    rest_ticks: u32,
    wants_to_play: bool,
    looping: Option<Looping>,
    /// Whether the marked stretch should be looping. It is not while a lap's error waits for a fix.
    wants_to_loop: bool,
    /// How far a re-run has got, from 0 to 1.
    progress: Option<f64>,
    /// As last drawn.
    track: Area,
    dragging: bool,
}

impl Timeline {
    /// Opens at the present moment of `game`.
    pub fn open(game: &Run) -> Timeline {
        let (session, end) = (game.session(), game.last_whole_tick());
        Timeline {
            record: Arc::new(session.record()),
            end,
            cursor: end,
            marks: (None, None),
            rerun: None,
            picture: (end, session.screen().clone()),
            has_arrived: session.fault().is_none(),
            rest_ticks: 0,
            wants_to_play: false,
            looping: None,
            wants_to_loop: false,
            progress: None,
            track: Area::default(),
            dragging: false,
        }
    }

    /// Takes on a game that has been edited or stepped. The marks stay, and a loop starts again with the edit.
    pub fn refresh(&mut self, game: &Run) {
        let cursor = if self.cursor == self.end { u64::MAX } else { self.cursor };
        let (marks, wants_to_loop) = (self.marks, self.wants_to_loop);
        let old = std::mem::replace(self, Timeline { marks, track: self.track, ..Timeline::open(game) });
        if cursor < self.end {
            self.move_to(cursor);
            self.picture = old.picture;
        }
        if wants_to_loop {
            self.start_loop(game.session());
        }
    }

    /// How soon it needs [`Timeline::tick`].
    pub fn pace(&self) -> Pace {
        match &self.looping {
            Some(looping) if looping.is_preparing() => Pace::Busy,
            Some(_) => Pace::Steady,
            None if self.has_arrived => Pace::Idle,
            None if self.rest_ticks > 0 => Pace::Steady,
            None => Pace::Busy,
        }
    }

    /// Whether a lap is playing, with its sound.
    pub fn is_audible(&self) -> bool {
        self.looping.as_ref().is_some_and(|looping| !looping.is_preparing())
    }

    /// The last frame that was really drawn.
    pub fn picture(&self) -> &Bitmap {
        &self.picture.1
    }

    fn stretch(&self) -> (u64, u64) {
        (self.marks.0.unwrap_or(0), self.marks.1.unwrap_or(self.end).min(self.end))
    }

    fn move_to(&mut self, tick: u64) {
        self.stop_loop();
        let tick = tick.min(self.end);
        if tick != self.cursor {
            (self.cursor, self.has_arrived, self.wants_to_play) = (tick, false, false);
            self.rerun.take_if(|rerun| rerun.session().tick() > tick);
            self.rest_ticks = if self.rerun.is_none() && tick < self.end { REST_TICKS } else { 0 };
            self.progress = (self.rest_ticks > 0).then_some(0.0);
        }
    }

    fn start_loop(&mut self, present: &Session) {
        self.looping = Some(Looping::new(&self.record, self.stretch(), present));
        (self.wants_to_loop, self.wants_to_play, self.rerun, self.progress) = (true, false, None, Some(0.0));
    }

    /// The cursor stays where the lap was, and the recorded moment there is fetched.
    fn stop_loop(&mut self) {
        self.wants_to_loop = false;
        if self.looping.take().is_some() {
            (self.has_arrived, self.rest_ticks) = (false, 0);
        }
    }

    /// Handles a press, with the pointer at `pointer`.
    pub fn press(&mut self, button: Button, shift: bool, pointer: (i32, i32), game: &Run) -> Option<TimelineEvent> {
        let stride = if shift { TICK_RATE } else { 1 };
        match button {
            Button::MOUSE_LEFT => {
                self.dragging = self.track.inset(-self.track.height / 2, -self.track.height / 2).contains(pointer);
                self.point(pointer);
            }
            Button::KEY_RIGHT | Button::PAD_RIGHT if self.cursor == self.end && self.looping.is_none() => {
                return Some(TimelineEvent::StepGame);
            }
            Button::KEY_RIGHT | Button::PAD_RIGHT | Button::MOUSE_WHEEL_DOWN => self.move_to(self.cursor + stride),
            Button::KEY_LEFT | Button::PAD_LEFT | Button::MOUSE_WHEEL_UP => {
                self.move_to(self.cursor.saturating_sub(stride))
            }
            Button::KEY_PAGE_DOWN | Button::PAD_RIGHT_SHOULDER => self.move_to(self.cursor + 10 * TICK_RATE),
            Button::KEY_PAGE_UP | Button::PAD_LEFT_SHOULDER => self.move_to(self.cursor.saturating_sub(10 * TICK_RATE)),
            Button::KEY_HOME => self.move_to(0),
            Button::KEY_END => self.move_to(self.end),
            Button::KEY_I => self.mark((Some(self.cursor), self.marks.1.filter(|end| *end > self.cursor))),
            Button::KEY_O => self.mark((self.marks.0.filter(|start| *start < self.cursor), Some(self.cursor))),
            Button::KEY_BACKSPACE => self.mark((None, None)),
            Button::KEY_L if self.wants_to_loop => self.stop_loop(),
            Button::KEY_L if self.marks == (None, None) || self.stretch().0 >= self.stretch().1 => {
                return Some(TimelineEvent::Note("Mark a stretch first: I at its start, and O at its end"));
            }
            Button::KEY_L => self.start_loop(game.session()),
            Button::KEY_ENTER | Button::KEY_NUMPAD_ENTER | Button::KEY_SPACE | Button::PAD_SOUTH => {
                if let Some(lap) = self.looping.as_mut().and_then(Looping::take_lap) {
                    return Some(TimelineEvent::PlayOn(Box::new(lap)));
                }
                self.stop_loop();
                self.wants_to_play = true;
                return self.play_on(game);
            }
            Button::KEY_ESCAPE | Button::PAD_EAST | Button::PAD_START
                if self.progress.is_some() || self.wants_to_loop =>
            {
                self.move_to(self.end);
            }
            Button::KEY_ESCAPE | Button::PAD_EAST | Button::PAD_START => return Some(TimelineEvent::Close),
            _ => {}
        }
        None
    }

    fn mark(&mut self, marks: (Option<u64>, Option<u64>)) {
        self.stop_loop();
        self.marks = marks;
    }

    /// Follows the pointer.
    pub fn point(&mut self, pointer: (i32, i32)) {
        if self.dragging {
            self.move_to((self.track.share_at(pointer.0) * self.end as f64).round() as u64);
        }
    }

    /// Lets go of the cursor.
    pub fn release(&mut self) {
        self.dragging = false;
    }

    /// Works for about `slice`.
    pub fn tick(&mut self, game: &Run, slice: Duration) -> Option<TimelineEvent> {
        let outcome = if self.looping.is_some() { self.play_lap(game, slice) } else { self.travel(game, slice) };
        outcome.unwrap_or_else(|stop| {
            (self.looping, self.rerun, self.progress) = (None, None, None);
            (self.has_arrived, self.wants_to_play) = (true, false);
            Some(TimelineEvent::Failed(stop))
        })
    }

    fn is_at_present(&self, game: &Run) -> bool {
        self.cursor == self.end && game.session().fault().is_none()
    }

    fn travel(&mut self, game: &Run, slice: Duration) -> Result<Option<TimelineEvent>, Stop> {
        if self.has_arrived || self.rest_ticks > 0 {
            self.rest_ticks = self.rest_ticks.saturating_sub(1);
            return Ok(None);
        }
        let screen = if self.is_at_present(game) {
            game.session().screen()
        } else {
            let rerun = self.rerun.get_or_insert_with(|| game.session().play(self.record.clone()).unchecked());
            if !rerun.seek_for(self.cursor, slice)? {
                self.progress = Some(rerun.session().tick() as f64 / self.cursor as f64);
                return Ok(None);
            }
            rerun.session_mut().draw().map_err(Stop::Fault)?;
            rerun.session().screen()
        };
        (self.picture, self.has_arrived, self.progress) = ((self.cursor, screen.clone()), true, None);
        Ok(self.play_on(game))
    }

    fn play_on(&mut self, game: &Run) -> Option<TimelineEvent> {
        if !(self.wants_to_play && self.has_arrived) {
            return None;
        }
        let past = self.rerun.take().filter(|_| !self.is_at_present(game));
        Some(past.map_or(TimelineEvent::Close, |rerun| TimelineEvent::PlayOn(Box::new(rerun.into_session()))))
    }

    fn play_lap(&mut self, game: &Run, slice: Duration) -> Result<Option<TimelineEvent>, Stop> {
        let start = self.stretch().0;
        let Some(looping) = &mut self.looping else { return Ok(None) };
        let turn = looping.tick(game.session(), slice)?;
        self.progress = if let Turn::Preparing(tick) = turn { Some(tick as f64 / start as f64) } else { None };
        let Some(lap) = looping.lap() else { return Ok(None) };
        lap.draw().map_err(Stop::Fault)?;
        (self.cursor, self.picture) = (lap.tick(), (lap.tick(), lap.screen().clone()));
        Ok(Some(match turn {
            Turn::Played(effects) => TimelineEvent::LapPlayed(effects),
            _ => TimelineEvent::LapBegan(lap.audio().resume_commands()),
        }))
    }
}
