//! The shipped games, played by their committed replays.

use std::sync::Arc;

use hotcart::cart::Cart;
use hotcart::machine::TICK_RATE;
use hotcart::machine::input::Event;
use hotcart::machine::limits::MIB;
use hotcart::machine::rng::Rng;
use hotcart::session::replay::{Action, Entry, Playback, Replay};
use hotcart::session::{Config, Session};

use crate::measure::{ms, percentile, report, start, timed, typical};

const HOUR_TICKS: u64 = 3600 * TICK_RATE;
/// How often a replay is played for its speed.
const PLAYS: usize = 21;

/// Every shipped game, or those that `GAMES` lists.
pub fn names() -> Vec<String> {
    match std::env::var("GAMES") {
        Ok(names) => names.split(',').map(String::from).collect(),
        Err(_) => hotcart::cart::games().into_iter().map(|game| game.name).collect(),
    }
}

/// A game, and a run of it.
pub struct Played {
    pub cart: Cart,
    replay: Arc<Replay>,
    /// Where the input comes from.
    source: String,
}

impl Played {
    /// Each game with its longest replay in `tests/`, or with two minutes of random input if it has none.
    pub fn all() -> Result<Vec<Played>, String> {
        names().iter().map(|name| Played::find(name)).collect()
    }

    fn find(name: &str) -> Result<Played, String> {
        let folders = [format!("tests/{name}"), format!("tests/{name}/replays")];
        let files = folders.iter().flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let mut found = Vec::new();
        for path in files.filter(|path| path.extension().is_some_and(|extension| extension == "replay")) {
            let text = std::fs::read_to_string(&path).map_err(|error| error.to_string())?;
            let replay: Replay = text.parse().map_err(|problem| format!("{}: {problem}", path.display()))?;
            found.push(Played { cart: replay.cart()?, replay: replay.into(), source: path.display().to_string() });
        }
        let longest = found.into_iter().max_by_key(|played| played.replay.ticks);
        longest.map_or_else(|| Played::at_random(name, 120 * TICK_RATE), Ok)
    }

    /// A restless player: the mouse moves in every tick, and a button or key goes down three times a second.
    fn at_random(name: &str, ticks: u64) -> Result<Played, String> {
        const CONTROLS: [&str; 8] =
            ["mouse:left", "mouse:left", "mouse:left", "key:space", "key:left", "key:right", "key:up", "key:down"];
        let cart = Cart::open(name, &[])?;
        let session = start(cart.clone(), Config::default())?;
        let (mut replay, mut rng, mut control) = (session.record(), Rng::new(1), CONTROLS[0]);
        for tick in 1..=ticks {
            let [x, y] = [session.manifest().width, session.manifest().height].map(|side| rng.int(0, side.into()));
            let mut events = vec![Event::Mouse(x as i32, y as i32)];
            if tick % 20 == 1 {
                control = CONTROLS[rng.int(0, CONTROLS.len() as i64 - 1) as usize];
                events.push(format!("down {control}").parse()?);
            } else if tick % 20 == 15 {
                events.push(format!("up {control}").parse()?);
            }
            replay.entries.extend(events.into_iter().map(|event| Entry { tick, action: Action::Input(event) }));
        }
        Ok(Played { cart, replay: Arc::new(Replay { ticks, ..replay }), source: "random input".into() })
    }

    /// The same run, with saves taken as the window takes them.
    pub fn live(&self) -> Played {
        let replay = Replay { live: true, ..Replay::clone(&self.replay) };
        Played { cart: self.cart.clone(), replay: replay.into(), source: self.source.clone() }
    }

    fn playback(&self, cart: Cart) -> Playback {
        Playback::start(self.replay.clone(), cart, Config::default()).unchecked()
    }

    /// The game in the middle of the run, drawn once, with its files from `cart`.
    pub fn halfway(&self, cart: Cart) -> Result<Session, String> {
        let mut playback = self.playback(cart);
        playback.seek(self.replay.ticks / 2, u64::MAX).map_err(|stop| stop.to_string())?;
        playback.session_mut().draw().map_err(|fault| fault.to_string())?;
        Ok(playback.into_session())
    }

    /// The seconds to update and draw each tick of the run. Each is the lesser of two runs: the game does the
    /// same work in both, its garbage collection included, and whatever else interrupts it does not.
    fn frame_times(&self) -> Result<Vec<f64>, String> {
        let mut times = vec![f64::INFINITY; self.replay.ticks as usize];
        for _ in 0..2 {
            let mut playback = self.playback(self.cart.clone());
            // The first frame is counted with loading.
            playback.session_mut().draw().map_err(|fault| fault.to_string())?;
            for time in &mut times {
                *time = time.min(timed(|| {
                    playback.step().map_err(|stop| stop.to_string())?;
                    playback.session_mut().take_effects();
                    playback.session_mut().draw().map_err(|fault| fault.to_string())
                })?);
            }
        }
        Ok(times)
    }
}

pub fn speed() -> Result<(), String> {
    for played in Played::all()? {
        let (name, ticks) = (played.cart.name(), played.replay.ticks);
        println!("  {name}: {ticks} ticks from {}", played.source);
        let load = || start(played.cart.clone(), Config::default())?.draw().map_err(|fault| fault.to_string());
        report("  loading, and the first frame", ms(timed(load)?));
        let play = |_| {
            let mut playback = played.playback(played.cart.clone());
            timed(|| playback.seek(ticks, ticks))
        };
        let rate = ticks as f64 / percentile(&mut (0..PLAYS).map(play).collect::<Result<Vec<_>, _>>()?, 50.0);
        report(
            "  without drawing",
            format_args!("{rate:.0} ticks a second ({:.0}x real time)", rate / TICK_RATE as f64),
        );
        let mut frames = played.frame_times()?;
        let figures = [50.0, 99.0, 99.9].map(|percent| ms(percentile(&mut frames, percent)));
        report("  update and draw: median, 99th, 99.9th percentile", figures.join(", "));
    }
    Ok(())
}

pub fn memory() -> Result<(), String> {
    const STAGES: u64 = 4;
    for name in names() {
        let played = Played::at_random(&name, HOUR_TICKS)?;
        let (mut playback, mut sizes) = (played.playback(played.cart.clone()), Vec::new());
        for stage in 1..=STAGES {
            while !playback.seek(HOUR_TICKS * stage / STAGES, TICK_RATE).map_err(|stop| stop.to_string())? {
                playback.session_mut().draw().map_err(|fault| fault.to_string())?;
            }
            playback.session_mut().eval("collectgarbage()", None)?;
            sizes.push(format!("{:.2}", playback.session().lua_bytes() as f64 / MIB as f64));
        }
        report(format_args!("{name}: Lua heap at each quarter of an hour"), format_args!("{} MiB", sizes.join(", ")));
        let record_bytes = playback.session().record().to_string().len();
        report(format_args!("{name}: the hour's replay file"), format_args!("{:.1} MB", record_bytes as f64 / 1e6));
    }
    Ok(())
}

pub fn snapshots() -> Result<(), String> {
    for played in Played::all()? {
        let mut session = played.halfway(played.cart.fresh())?;
        // They are kept, as a timeline would keep them, so that each is copied to memory that is new.
        let mut kept = Vec::new();
        let mut take = || {
            kept.push(session.snapshot());
            Ok::<(), String>(())
        };
        let mut takes: Vec<f64> = (0..51).map(|_| timed(&mut take)).collect::<Result<_, _>>()?;
        let restore = typical(|| session.restore(&kept[0]))?;
        report(
            format_args!("{}: taking and restoring {:.1} MiB", played.cart.name(), kept[0].bytes() as f64 / MIB as f64),
            format_args!("{}, {}", ms(percentile(&mut takes, 50.0)), ms(restore)),
        );
    }
    Ok(())
}
