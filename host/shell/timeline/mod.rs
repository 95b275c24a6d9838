//! F6: step, scrub back, play on from there, and loop a stretch.
//!
//! The run visits the tick at the cursor, and keeps its present meanwhile, so closing the timeline loses nothing.

mod bar;
mod thumbnails;

use std::time::Duration;

pub use bar::clock;
pub use thumbnails::Thumbnails;

use super::Pace;
use super::ui::Area;
use crate::machine::TICK_RATE;
use crate::machine::gfx::Bitmap;
use crate::machine::input::Button;
use crate::session::replay::Stop;
use crate::session::{Run, Session};

/// What the shell has to do about the timeline.
pub enum TimelineEvent {
    /// Go back to the game as it was paused.
    Close,
    /// Play on from the moment that the run is visiting.
    PlayOn,
    /// Play one new tick.
    StepGame,
    /// A lap has begun, with its sounds part-way through.
    LapBegan,
    /// Something for the player to know.
    Note(&'static str),
    /// A re-run or a lap has stopped on an error.
    Failed(Stop),
}

/// Where a loop is. Each lap goes back to the start of the stretch, takes the present files there, and plays the
/// recorded input alone.
#[derive(Clone, Copy, PartialEq)]
enum Lap {
    Preparing,
    Playing,
}

/// The open timeline.
pub struct Timeline {
    /// The last whole tick of the game.
    end: u64,
    cursor: u64,
    marks: (Option<u64>, Option<u64>),
    /// The last frame that was really drawn, and its tick.
    picture: (u64, Bitmap),
    /// Whether `picture` is of the cursor, and the run is there.
    has_arrived: bool,
    /// Whether idle time should go to making the next step back quick.
    is_preparing: bool,
    wants_to_play: bool,
    lap: Option<Lap>,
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
            end,
            cursor: end,
            marks: (None, None),
            picture: (end, session.screen().clone()),
            has_arrived: session.fault().is_none(),
            is_preparing: false,
            wants_to_play: false,
            lap: None,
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
        if wants_to_loop && self.stretch().0 < self.stretch().1 {
            self.start_loop();
        }
    }

    /// How soon it needs [`Timeline::tick`].
    pub fn pace(&self) -> Pace {
        match self.lap {
            Some(Lap::Playing) => Pace::Steady,
            None if self.has_arrived && !self.is_preparing => Pace::Idle,
            _ => Pace::Busy,
        }
    }

    /// Whether a lap is playing, with its sound.
    pub fn is_audible(&self) -> bool {
        self.lap == Some(Lap::Playing)
    }

    /// The last frame that was really drawn.
    pub fn picture(&self) -> &Bitmap {
        &self.picture.1
    }

    pub fn cursor(&self) -> u64 {
        self.cursor
    }

    /// The last whole tick of the game.
    pub fn end(&self) -> u64 {
        self.end
    }

    /// Shows the frame that a console line has changed.
    pub fn take_picture(&mut self, session: &Session) {
        if session.tick() == self.picture.0 {
            self.picture.1 = session.screen().clone();
        }
    }

    fn stretch(&self) -> (u64, u64) {
        (self.marks.0.unwrap_or(0), self.marks.1.unwrap_or(self.end).min(self.end))
    }

    /// Puts the cursor on `tick`. The run follows in the next calls of [`Timeline::tick`].
    pub fn move_to(&mut self, tick: u64) {
        self.stop_loop();
        let tick = tick.min(self.end);
        if tick != self.cursor {
            (self.cursor, self.has_arrived, self.wants_to_play, self.progress) = (tick, false, false, None);
        }
    }

    fn start_loop(&mut self) {
        (self.lap, self.wants_to_loop, self.wants_to_play) = (Some(Lap::Preparing), true, false);
    }

    /// The cursor stays where the lap was, and the recorded moment there is fetched.
    fn stop_loop(&mut self) {
        self.lap = None;
        self.has_arrived &= !std::mem::take(&mut self.wants_to_loop);
    }

    /// Handles a press, with the pointer at `pointer`.
    pub fn press(&mut self, button: Button, shift: bool, pointer: (i32, i32), game: &Run) -> Option<TimelineEvent> {
        let stride = if shift { TICK_RATE } else { 1 };
        match button {
            Button::MOUSE_LEFT => {
                self.dragging = self.track.inset(-self.track.height / 2, -self.track.height / 2).contains(pointer);
                self.point(pointer);
            }
            Button::KEY_RIGHT | Button::PAD_RIGHT if self.cursor == self.end && self.lap.is_none() => {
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
            Button::KEY_L => self.start_loop(),
            Button::KEY_ENTER | Button::KEY_NUMPAD_ENTER | Button::KEY_SPACE | Button::PAD_SOUTH => {
                if self.lap == Some(Lap::Playing) {
                    return Some(TimelineEvent::PlayOn);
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
    pub fn tick(&mut self, game: &mut Run, slice: Duration) -> Option<TimelineEvent> {
        let outcome = match self.lap {
            None => self.travel(game, slice),
            Some(Lap::Playing) if game.session().tick() < self.stretch().1 => self.play_lap(game),
            Some(_) => self.begin_lap(game, slice),
        };
        outcome.unwrap_or_else(|stop| {
            game.return_to_present();
            (self.lap, self.progress, self.has_arrived, self.wants_to_play) = (None, None, true, false);
            Some(TimelineEvent::Failed(stop))
        })
    }

    /// Goes towards `tick`, and says whether the run is there.
    fn seek(&mut self, game: &mut Run, tick: u64, slice: Duration) -> Result<bool, Stop> {
        self.progress = game.seek_for(tick, slice)?;
        Ok(self.progress.is_none())
    }

    /// Draws the tick that the run is at, and puts the cursor there.
    fn show(&mut self, game: &mut Run) -> Result<(), Stop> {
        game.session_mut().draw().map_err(Stop::Fault)?;
        self.cursor = game.session().tick();
        self.picture = (self.cursor, game.session().screen().clone());
        Ok(())
    }

    fn travel(&mut self, game: &mut Run, slice: Duration) -> Result<Option<TimelineEvent>, Stop> {
        if self.has_arrived {
            self.is_preparing = game.prepare_step_back();
        } else if self.seek(game, self.cursor, slice)? {
            self.show(game)?;
            // What `_draw` printed here has been printed before.
            game.session_mut().take_effects();
            (self.has_arrived, self.is_preparing) = (true, true);
        }
        Ok(self.play_on(game))
    }

    fn play_on(&self, game: &Run) -> Option<TimelineEvent> {
        let event = if game.session().is_in_past() { TimelineEvent::PlayOn } else { TimelineEvent::Close };
        (self.wants_to_play && self.has_arrived).then_some(event)
    }

    fn begin_lap(&mut self, game: &mut Run, slice: Duration) -> Result<Option<TimelineEvent>, Stop> {
        self.lap = Some(Lap::Preparing);
        if !self.seek(game, self.stretch().0, slice)? {
            return Ok(None);
        }
        game.take_present_files().map_err(Stop::Fault)?;
        self.show(game)?;
        game.session_mut().take_effects();
        self.lap = Some(Lap::Playing);
        Ok(Some(TimelineEvent::LapBegan))
    }

    fn play_lap(&mut self, game: &mut Run) -> Result<Option<TimelineEvent>, Stop> {
        game.play_recorded_input()?;
        self.show(game).and(Ok(None))
    }
}
