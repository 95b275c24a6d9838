//! Checks that a game does in this browser what it did where a replay was recorded, and times its frames.

use serde_json::{Value as Json, json};

use super::platform::Browser;
use super::player::to_rgba;
use crate::cart::Cart;
use crate::platform::Clock;
use crate::session::replay::Replay;
use crate::session::{Run, RunOptions};

/// Gives the milliseconds that each tick took, with its picture if `draws`.
pub fn check(text: &str, cart: Cart, draws: bool) -> Result<Json, String> {
    let (replay, browser) = (text.parse::<Replay>().map_err(|problem| problem.to_string())?, Browser::new(0));
    let ticks = replay.ticks;
    let mut run = Run::of_replay(replay, cart, RunOptions { platform: browser.platform(), ..RunOptions::default() });
    let (mut times_ms, mut rgba) = (Vec::new(), Vec::new());
    for _ in 0..ticks {
        let began = browser.now();
        run.step(Vec::new());
        if draws && run.session_mut().draw().is_ok() {
            to_rgba(run.session().screen(), &mut rgba);
        }
        run.take_effects();
        times_ms.push((browser.now() - began).as_secs_f64() * 1000.0);
        if let Some(difference) = run.difference() {
            return Err(difference.to_string());
        }
    }
    run.session().fault().map_or_else(|| Ok(json!({ "times_ms": times_ms })), |fault| Err(fault.to_string()))
}
