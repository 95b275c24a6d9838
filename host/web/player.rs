//! Plays a game for the page, one turn for each of the display's frames.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::events::PageEvent;
use super::platform::{Browser, Changes};
use super::sounds::Sounds;
use super::touch_pad::TouchPad;
use crate::cart::Cart;
use crate::machine::audio::{Mixer, Output, SAMPLE_RATE};
use crate::machine::gfx::Bitmap;
use crate::machine::input::{self, Rumble};
use crate::session::{Run, RunOptions};
use crate::shell::seats::Seats;
use crate::shell::{Effect, Frame, Options, Shell};

/// The time in each turn for work such as rasterising pictures that have not been drawn yet.
const BACKGROUND_TIME: Duration = Duration::from_millis(4);

#[derive(Deserialize)]
pub struct Start {
    files: Changes,
    utc_offset_seconds: i32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Turn {
    events: Vec<PageEvent>,
    /// What other tabs have stored.
    files: Changes,
    /// In physical pixels, as the next is.
    window: (u32, u32),
    least_em: f64,
    ticks: u32,
    sound_frames: usize,
    /// The page is hidden, and may be closed with no further word.
    is_leaving: bool,
}

pub struct Player {
    pub sounds: Sounds,
    shell: Shell,
    browser: Arc<Browser>,
    seats: Seats,
    mixer: Mixer,
    output: Output,
    /// What the last reply gave the addresses of.
    rgba: Vec<u32>,
    samples: Vec<f32>,
}

impl Player {
    pub fn start(cart: Cart, Start { files, utc_offset_seconds }: Start) -> Player {
        let browser = Browser::new(utc_offset_seconds);
        browser.follow_files(files);
        let (platform, save_folder) = (browser.platform(), Some("saves".into()));
        let run = RunOptions { seed: None, start_time: None, save_folder, platform, ..RunOptions::default() };
        // Only a GIF would need the past.
        let run = Run::new(cart, RunOptions { history_bytes: 0, ..run });
        let options = Options { data_folder: Some(PathBuf::new()), developer_keys: false, ..Options::default() };
        let (mixer, output) = Mixer::new(SAMPLE_RATE);
        let (sounds, seats, rgba, samples) = Default::default();
        Player { shell: Shell::new(run, options), sounds, browser, seats, mixer, output, rgba, samples }
    }

    pub fn turn(&mut self, turn: Turn) -> Json {
        self.browser.follow_files(turn.files);
        self.shell.resize(turn.window);
        self.shell.set_least_em(turn.least_em);
        turn.events.into_iter().for_each(|event| event.deliver(&mut self.shell, &mut self.seats));
        (0..turn.ticks).for_each(|_| self.shell.tick());
        let frame = self.shell.has_new_frame().then(|| self.frame());
        if turn.is_leaving || self.shell.is_over() {
            self.shell.store_now();
        }
        let effects: Vec<_> =
            self.shell.take_effects().into_iter().filter_map(|effect| self.carry_out(effect)).collect();

        self.samples.resize(2 * turn.sound_frames, 0.0);
        self.output.render(&mut self.samples, 2);
        let waiting_jobs = self.browser.work_for(BACKGROUND_TIME);
        json!({
            "frame": frame,
            "samples": self.samples.as_ptr() as usize,
            "effects": effects,
            "orders": self.sounds.take_orders(),
            "files": self.browser.take_changes(),
            "touch_pad": TouchPad::of(self.shell.game().session().input()),
            "waiting_jobs": waiting_jobs,
            "is_over": self.shell.is_over(),
        })
    }

    fn frame(&mut self) -> Json {
        let Frame { picture, viewport } = self.shell.frame();
        to_rgba(picture, &mut self.rgba);
        let (size, place) = (viewport.source, [viewport.x, viewport.y, viewport.width, viewport.height]);
        let texts = self.shell.game().session().labels().iter().chain(self.shell.overlay_labels());
        json!({
            "address": self.rgba.as_ptr() as usize,
            "size": size,
            "place": place,
            "is_smooth": viewport.smooth,
            "text": texts.map(|label| label.text.as_str()).collect::<Vec<_>>().join("\n"),
        })
    }

    /// Gives what is left for the page to do.
    fn carry_out(&mut self, effect: Effect) -> Option<Json> {
        match effect {
            Effect::Audio(commands) => {
                self.sounds.follow(&commands);
                self.mixer.apply(&commands);
            }
            Effect::Silence => self.mixer.reset(),
            Effect::PauseAudio(is_paused) => self.mixer.set_paused(is_paused),
            Effect::Volumes { music, effects } => self.mixer.set_volumes(music, effects),
            Effect::Rumble(Rumble { strength, seconds, player }) => {
                let players = input::Player::all().filter(|each| player.is_none_or(|player| player == *each));
                let pads: Vec<_> = players.filter_map(|player| self.seats.pad_of(player)).collect();
                return Some(json!({ "rumble": { "pads": pads, "strength": strength, "seconds": seconds } }));
            }
            Effect::Fullscreen(is_on) => return Some(json!({ "fullscreen": is_on })),
            Effect::Cursor(is_visible) => return Some(json!({ "cursor": is_visible })),
            Effect::Print(line) => return Some(json!({ "print": line })),
            Effect::Warn(line) => return Some(json!({ "warn": line })),
            _ => {}
        }
        None
    }
}

/// Opaque pixels, with their bytes in the order of a canvas.
pub fn to_rgba(picture: &Bitmap, rgba: &mut Vec<u32>) {
    rgba.resize(picture.pixels().len(), 0);
    let (rgba, pixels) = (&mut rgba[..], picture.pixels());
    #[cfg(target_feature = "simd128")]
    let (rgba, pixels) = {
        use std::arch::wasm32::{u8x16_shuffle, u8x16_splat};
        let ((fours, rest), (pixel_fours, pixel_rest)) = (rgba.as_chunks_mut::<4>(), pixels.as_chunks::<4>());
        let reorder = u8x16_shuffle::<2, 1, 0, 16, 6, 5, 4, 16, 10, 9, 8, 16, 14, 13, 12, 16>;
        for (four, &pixels) in fours.iter_mut().zip(pixel_fours) {
            *four = bytemuck::cast(reorder(bytemuck::cast(pixels), u8x16_splat(0xff)));
        }
        (rest, pixel_rest)
    };
    rgba.iter_mut().zip(pixels).for_each(|(rgba, argb)| *rgba = argb.swap_bytes() >> 8 | 0xff << 24);
}
