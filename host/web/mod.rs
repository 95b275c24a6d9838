//! The player in a browser. This half joins a [`Shell`](crate::shell::Shell) to the scripts in `page/`, which own the
//! devices.
//!
//! The runtime is a WASI program. Its `main` only prints where [`answer`] is in the module's table of functions, and the
//! page calls that for each request. A request is a line of JSON on stdin, and then any bytes that go with it. The reply
//! is JSON on stdout, in which pixels and samples are given by their addresses.

mod events;
mod platform;
mod player;
mod replay;
mod sounds;
mod touch_pad;

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use self::player::{Player, Start, Turn};
use crate::cart::Cart;
use crate::machine::audio::Sound;

/// The page, with blanks in braces for an export to fill.
pub(crate) const PAGE: &str = include_str!("page/index.html");

macro_rules! page_files {
    ($($name:literal)*) => { &[$((concat!("hotcart/", $name), include_str!(concat!("page/", $name)))),*] };
}

/// The files that the page loads, with their paths from it.
pub(crate) const PAGE_FILES: &[(&str, &str)] = page_files! {
    "elements.js" "keyboard.js" "main.js" "pacer.js" "pads.js" "pointer.js" "renderer.js" "runtime.js" "screen.js" "speaker.js"
    "storage.js" "style.css" "touch_pad.js"
};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    /// Starts the game whose bundle follows.
    Start(Start),
    Turn(Turn),
    /// Takes the samples that follow, from the worker of a lane.
    Rendered {
        lane: usize,
        scale: f32,
    },
    /// For a worker: makes the samples of the sound whose description follows.
    Render {},
    /// Checks a replay against the game whose bundle follows.
    Replay {
        text: String,
        draws: bool,
    },
}

#[derive(Default)]
struct State {
    player: Option<Player>,
    /// In a worker, the sound that it has just rendered, until the page has copied its samples.
    rendered: Option<Sound>,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

pub fn main() -> ExitCode {
    println!("{}", answer as *const () as usize);
    ExitCode::SUCCESS
}

extern "C" fn answer() {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input).expect("the page gives stdin");
    let reply = STATE.with_borrow_mut(|state| state.reply_to(&input)).unwrap_or_else(|error| json!({ "error": error }));
    io::stdout().write_all(format!("{reply}\n").as_bytes()).expect("the page takes stdout");
}

impl State {
    fn reply_to(&mut self, input: &[u8]) -> Result<Json, String> {
        let (line, bytes) = input.split_at(memchr::memchr(b'\n', input).ok_or("a request is a line")? + 1);
        match (serde_json::from_slice(line).map_err(|error| error.to_string())?, &mut self.player) {
            (Request::Start(start), player) => {
                *player = Some(Player::start(open(bytes)?, start));
                Ok(json!({}))
            }
            (Request::Turn(turn), Some(player)) => Ok(player.turn(turn)),
            (Request::Rendered { lane, scale }, Some(player)) => {
                player.sounds.take_samples(lane, bytes, scale);
                Ok(json!({ "orders": player.sounds.take_orders() }))
            }
            (Request::Render {}, _) => {
                let samples = self.rendered.insert(sounds::described(bytes)?).samples();
                Ok(
                    json!({ "address": samples.data.as_ptr() as usize, "count": samples.data.len(), "scale": samples.scale }),
                )
            }
            (Request::Replay { text, draws }, _) => replay::check(&text, open(bytes)?, draws),
            (Request::Turn(_) | Request::Rendered { .. }, None) => Err("no game has been started".into()),
        }
    }
}

fn open(bundle: &[u8]) -> Result<Cart, String> {
    let cart = Cart::from_bundle(bundle).map_err(|why| format!("The game's file {why}."))?;
    cart.ok_or_else(|| "The game's file is damaged; copy it again.".into())
}
