//! Drawing and plain Lua: the workloads in `workloads/`, through a whole session with its watchdog.

use std::process::Command;
use std::time::Duration;

use hotcart::cart::Cart;
use hotcart::session::{Config, Session};

use crate::measure::{ms, printed_seconds, report, start, typical};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/workloads");

fn session(work: &str, manifest: &str) -> Result<Session, String> {
    let cart = Cart::open(FOLDER, &[])?.with_files([("game.toml", manifest)]);
    start(
        cart,
        Config { options: [("work".into(), work.into())].into(), budget: Duration::from_secs(60), ..Config::default() },
    )
}

/// The seconds to update and draw.
pub fn frame(work: &str, manifest: &str) -> Result<f64, String> {
    let mut session = session(work, manifest)?;
    typical(|| session.step(&[]).and_then(|()| session.draw()))
}

/// The seconds to update.
fn tick(work: &str) -> Result<f64, String> {
    let mut session = session(work, "")?;
    typical(|| session.step(&[]))
}

/// Reports `work` beside stock Lua.
fn compare(what: &str, work: &str, show: impl Fn(f64) -> String) -> Result<(), String> {
    let own = tick(work)?;
    let stock = printed_seconds(Command::new("lua5.4").arg(format!("{FOLDER}/plain.lua")).arg(work))?;
    let stock = stock.ok_or("lua5.4 printed no time")?;
    report(what, format_args!("{} ({:.2}x the {} of lua5.4)", show(own), own / stock, show(stock)));
    Ok(())
}

pub fn sprites() -> Result<(), String> {
    frame("sprites", "").map(|seconds| report("5,000 moving 16 x 16 sprites", ms(seconds)))
}

pub fn shapes() -> Result<(), String> {
    frame("shapes", "").map(|seconds| report("2,000 rectangles, 500 circles, 500 lines", ms(seconds)))
}

pub fn text() -> Result<(), String> {
    frame("text", "").map(|seconds| report("200 lines of text", ms(seconds)))
}

pub fn images() -> Result<(), String> {
    let manifest = |scaling| format!("width = 1280\nheight = 720\nscaling = \"{scaling}\"");
    report("an opaque 1280 x 720 backdrop", ms(frame("backdrop", &manifest("pixel"))?));
    for work in ["mirrored", "scaled", "turned"] {
        let (pixel, smooth) = (frame(work, &manifest("pixel"))?, frame(work, &manifest("smooth"))?);
        report(format_args!("100 images of 96 x 96, {work}"), format_args!("{}, or {} smooth", ms(pixel), ms(smooth)));
    }
    Ok(())
}

pub fn lights() -> Result<(), String> {
    frame("lights", "").map(|seconds| report("200 added lights of 64 x 64, and a multiplied overlay", ms(seconds)))
}

pub fn spinning() -> Result<(), String> {
    frame("spinning", "").map(|seconds| report("1,000 turned and scaled 32 x 32 sprites", ms(seconds)))
}

pub fn rules() -> Result<(), String> {
    compare("300 bodies tested pair by pair in Lua", "rules", ms)
}

pub fn overlaps() -> Result<(), String> {
    let seconds = tick("overlaps")?;
    report("300 bodies through geom.each_overlap", format_args!("{:.3} ms", seconds * 1e3));
    Ok(())
}

pub fn calls() -> Result<(), String> {
    report("a call of gfx.translate, with its loop", format_args!("{:.0} ns", tick("calls")? / 1e4 * 1e9));
    Ok(())
}

/// What the profiler adds while it is on. Target: under 3x for plain Lua and for drawing.
pub fn profiler() -> Result<(), String> {
    for (what, work) in [("300 bodies tested pair by pair", "rules"), ("5,000 sprites", "sprites")] {
        let mut session = session(work, "")?;
        let on = typical(|| {
            session.start_profile();
            session.step(&[]).and_then(|()| session.draw()).map(|()| session.finish_profile())
        })?;
        let off = typical(|| session.step(&[]).and_then(|()| session.draw()))?;
        report(format_args!("{what}, profiled"), format_args!("{:.2}x the {} without", on / off, ms(off)));
    }
    Ok(())
}

pub fn pairs() -> Result<(), String> {
    for (what, work, keys) in [
        ("pairs over an array of 100", "array", 1e4),
        ("pairs over a record of 5", "record", 1e4),
        ("next over 1,000 string keys", "next_1000", 1e3),
        ("next over 100,000 string keys", "next_100000", 1e5),
        ("emptying a set of 10,000 by its first key", "drain", 1e4),
        ("emptying it in one loop with pairs", "drain_in_one_loop", 1e4),
    ] {
        compare(what, work, |seconds| format!("{:.0} ns a key", seconds / keys * 1e9))?;
    }
    Ok(())
}

/// The other standard functions that the host replaces. The targets are 2x for `next`, and 1.5x for the rest.
pub fn library() -> Result<(), String> {
    for (what, work, calls) in [
        ("next(t) == nil and not next(t), on 1,000 keys", "is_empty", 1e4),
        ("the first of 1,000 keys, by pairs", "first_key", 1e2),
        ("table.sort of 1,000 numbers", "sort_numbers", 1.0),
        ("table.sort of 1,000 strings", "sort_strings", 1.0),
        ("table.sort of 1,000 tables, with a comparator", "sort_tables", 1.0),
        ("coroutine.resume and yield", "resume", 1e4),
        ("a call of coroutine.wrap's function, and yield", "wrap", 1e4),
    ] {
        compare(what, work, |seconds| format!("{:.3} µs", seconds / calls * 1e6))?;
    }
    Ok(())
}
