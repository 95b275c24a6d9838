//! Going back, and catching up.

use hotcart::cart::{Cart, MAIN};
use hotcart::harness::{Harness, Options};
use hotcart::machine::TICK_RATE;
use hotcart::machine::input::Event;
use hotcart::machine::limits::MIB;
use hotcart::session::replay::Playback;
use hotcart::session::{Config, Run, RunOptions};

use crate::measure::{ms, percentile, report, timed};

const MINUTE: u64 = 60 * TICK_RATE;

/// 2,000 bodies, of which a few are replaced at each tick. The option `moves` sets how long a tick takes.
const GAME: &str = "local MOVES, bodies, turn = game.option('moves', 1000), {}, 0
local function new_body() return { x = rng.float() * 320, y = rng.float() * 180, dx = rng.float(), dy = rng.float() } end
for index = 1, 2000 do bodies[index] = new_body() end
function _update()
  local pull = input.mouse() / 1000
  for _ = 1, MOVES do
    turn = turn % #bodies + 1
    local body = bodies[turn]
    body.x, body.y = (body.x + body.dx + pull) % 320, (body.y + body.dy) % 180
  end
  for _ = 1, 10 do bodies[rng.int(1, #bodies)] = new_body() end
end
function _draw() for _, body in ipairs(bodies) do gfx.rect_fill(body.x, body.y, 2, 2, 'white') end end";

fn start(moves: u64, live: bool) -> Run {
    let mut options = RunOptions::default();
    (options.live, options.set) = (live, [("moves".into(), moves.to_string())].into());
    Run::new(Cart::from_files([(MAIN, GAME)]), options)
}

/// Plays up to `goal` with the mouse always moving, and gives the seconds that each tick took.
fn play(run: &mut Run, goal: u64) -> Result<Vec<f64>, String> {
    let ticks = run.session().tick()..goal;
    let mut step = |tick: u64| {
        run.step(vec![Event::Mouse((tick % 320) as i32, 0)]);
        run.take_effects();
        run.session().fault().map_or(Ok(()), |fault| Err(fault.to_string()))
    };
    ticks.map(|tick| timed(|| step(tick))).collect()
}

/// The seconds from the present to a picture of `tick`, and then to one of the tick before.
fn seek_and_step_back(run: &mut Run, tick: u64) -> Result<[f64; 2], String> {
    let show = |run: &mut Run, tick| {
        timed(|| {
            run.seek(tick).map_err(|stop| stop.to_string())?;
            run.session_mut().draw().map_err(|fault| fault.to_string())
        })
    };
    let seek = show(run, tick)?;
    // The timeline does this while it waits for a key.
    while run.prepare_step_back() {}
    let times = [seek, show(run, tick - 1)?];
    run.return_to_present();
    Ok(times)
}

/// A game that takes 2 ms a tick, after 1, 10 and 60 minutes of play. It takes about ten minutes.
///
/// The targets: a step back, and any seek in the last minute, in 100 ms; any seek at all in 2 s; at most 256 MiB;
/// snapshots that add under 3% of a frame (0.5 ms) to the mean tick, and no tick over 16.7 ms.
pub fn rewind() -> Result<(), String> {
    const TRIAL_MOVES: u64 = 20_000;
    let trial = percentile(&mut play(&mut start(TRIAL_MOVES, false), 500)?, 50.0);
    let moves = (TRIAL_MOVES as f64 * 0.002 / trial) as u64;
    let mut run = start(moves, true);
    for minutes in [1, 10, 60] {
        let (end, mut ticks) = (minutes * MINUTE, play(&mut run, minutes * MINUTE)?);
        let (mean, median) = (ticks.iter().sum::<f64>() / ticks.len() as f64, percentile(&mut ticks, 50.0));
        let label = |what: &str| format!("{minutes} min: {what}");
        let longest = percentile(&mut ticks, 100.0);
        report(label("the median, mean and longest tick"), [median, mean, longest].map(ms).join(", "));
        report(label("the snapshots"), format_args!("{} MiB", run.session().history_bytes() / MIB));
        let mut step_back = 0.0f64;
        for (what, span) in
            [("the slowest of 23 seeks in the last minute", MINUTE), ("the slowest of 23 anywhere", end)]
        {
            let mut slowest = 0.0f64;
            for share in 0..23 {
                let [seek, step] = seek_and_step_back(&mut run, end - 1 - (span - 2) * share / 23)?;
                (slowest, step_back) = (slowest.max(seek), step_back.max(step));
            }
            report(label(what), ms(slowest));
        }
        report(label("the slowest step back from any of those"), ms(step_back));
    }
    Ok(())
}

/// Catching up with five minutes of play. The target is the time of an undrawn replay, a ratio of 1.
pub fn catch_up() -> Result<(), String> {
    let options = Options { live: true, ..Options::default() };
    let mut game = Harness::from_source(GAME, &options).map_err(|error| error.to_string())?;
    game.step(5 * MINUTE).map_err(|error| error.to_string())?;
    let (record, cart) = (game.record(), game.session().cart().clone());
    let config = Config { history_bytes: 0, ..game.session().config().clone() };
    let replay = timed(|| Playback::start(record, cart, config).unchecked().seek(u64::MAX, u64::MAX))?;
    let catch_up = timed(|| game.catch_up())?;
    report(
        "catching up, and an undrawn replay",
        format_args!("{}, {} ({:.2}x)", ms(catch_up), ms(replay), catch_up / replay),
    );
    Ok(())
}
