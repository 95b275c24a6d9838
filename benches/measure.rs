//! Timing, and the sessions that are timed.

use std::fmt::Display;
use std::process::Command;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use hotcart::cart::Cart;
use hotcart::session::{Config, Session};

/// Prints one figure.
pub fn report(what: impl Display, figure: impl Display) {
    println!("  {:<58} {figure}", what.to_string());
}

/// A session that has loaded without a fault.
pub fn start(cart: Cart, config: Config) -> Result<Session, String> {
    let session = Session::start(cart, config);
    match session.fault() {
        Some(fault) => Err(fault.to_string()),
        None => Ok(session),
    }
}

/// The seconds that this thread spends on a CPU in `work`, which leaves out the turns of other programs.
pub fn timed<T, E: Display>(work: impl FnOnce() -> Result<T, E>) -> Result<f64, String> {
    let start = ThreadTime::now();
    work().map_err(|problem| problem.to_string())?;
    Ok(start.elapsed().as_secs_f64())
}

/// The seconds that pass in `work`, for what involves waiting or other processes.
pub fn waited<T, E: Display>(work: impl FnOnce() -> Result<T, E>) -> Result<f64, String> {
    let start = Instant::now();
    work().map_err(|problem| problem.to_string())?;
    Ok(start.elapsed().as_secs_f64())
}

/// The median seconds of `work`, run over and over for a second.
pub fn typical<T, E: Display>(mut work: impl FnMut() -> Result<T, E>) -> Result<f64, String> {
    let (stop, mut runs) = (Instant::now() + Duration::from_secs(1), Vec::new());
    while runs.len() < 5 || Instant::now() < stop {
        runs.push(timed(&mut work)?);
    }
    Ok(percentile(&mut runs, 50.0))
}

/// The seconds that another program has measured and printed, if it printed anything.
pub fn printed_seconds(command: &mut Command) -> Result<Option<f64>, String> {
    let name = command.get_program().display().to_string();
    let output = command.output().map_err(|error| format!("cannot run {name}, which ./dev bench installs: {error}"))?;
    if !output.status.success() {
        return Err(format!("{name} failed: {}", String::from_utf8_lossy(&output.stderr)));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().parse().ok())
}

/// The value that `percent` of `values` do not exceed.
pub fn percentile(values: &mut [f64], percent: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() as f64 * percent / 100.0).ceil() as usize).max(1) - 1]
}

/// Seconds as milliseconds.
pub fn ms(seconds: f64) -> String {
    format!("{:.*} ms", if seconds < 0.01 { 2 } else { 0 }, seconds * 1e3)
}
