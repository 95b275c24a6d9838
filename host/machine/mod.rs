//! The console that games run on, in plain Rust: no Lua, devices, files or wall clock.

pub mod audio;
pub mod geom;
pub mod gfx;
pub mod input;
pub mod limits;
pub mod rng;
pub mod suggest;
pub(crate) mod tiles;
pub mod timers;
pub mod value;

/// Ticks in a second of game time.
pub const TICK_RATE: u64 = 60;

/// The whole number of ticks nearest to `seconds`, and at least one.
pub fn ticks_in(seconds: f64) -> u64 {
    ((seconds * TICK_RATE as f64).round() as u64).max(1)
}
