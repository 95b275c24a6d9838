//! Live editing.

use hotcart::cart::{Cart, MAIN};
use hotcart::session::{Config, Session};

use crate::games::Played;
use crate::measure::{ms, percentile, report, start, timed};

const EDITS: usize = 11;

/// `main.lua` with a function whose body is different each time.
fn edited(source: &str, edit: usize) -> String {
    format!("function benchmark_edit() return {edit} end\n{source}")
}

/// The median seconds to merge a save of `path`, whose text is different each time.
fn merge(session: &mut Session, path: &str, edits: usize, text: impl Fn(usize) -> String) -> Result<f64, String> {
    let mut runs = Vec::new();
    for edit in 1..=edits {
        session.cart_mut().write(path, text(edit));
        let edits = session.cart().scan();
        runs.push(timed(|| session.reload(&edits))?);
    }
    Ok(percentile(&mut runs, 50.0))
}

/// The median seconds from saving a file to having drawn a frame with its new code, through the real watcher.
#[cfg(feature = "desktop")]
fn save_to_screen(played: &Played) -> Result<f64, String> {
    use std::time::Duration;

    // The edits go to a mod's copy of main.lua, which leaves the checkout alone.
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    let source = played.cart.clone().read(MAIN)?.text()?;
    let save =
        |edit| std::fs::write(folder.path().join(MAIN), edited(&source, edit)).map_err(|error| error.to_string());
    save(0)?;
    let mut session = played.live().halfway(played.cart.clone().with_mods(&[folder.path().into()])?)?;
    let (wake, woken) = std::sync::mpsc::channel();
    let mut watcher = hotcart::desktop::watcher::Watcher::new(move || _ = wake.send(()));
    let mut runs = Vec::new();
    for edit in 1..=EDITS {
        watcher.poll(session.cart());
        std::thread::sleep(Duration::from_millis(100));
        runs.push(crate::measure::waited(|| {
            save(edit)?;
            let edits = loop {
                woken.recv_timeout(Duration::from_secs(5)).map_err(|_| "the watcher missed the save".to_owned())?;
                if let Some(edits) = watcher.poll(session.cart()) {
                    break edits;
                }
            };
            session.reload(&edits).and_then(|_| session.draw()).map_err(|fault| fault.to_string())
        })?);
    }
    Ok(percentile(&mut runs, 50.0))
}

pub fn games() -> Result<(), String> {
    for played in Played::all()? {
        let name = played.cart.name();
        let mut session = played.live().halfway(played.cart.fresh())?;
        let source = session.cart_mut().read(MAIN)?.text()?;
        report(format_args!("{name}: the merge"), ms(merge(&mut session, MAIN, EDITS, |edit| edited(&source, edit))?));
        #[cfg(feature = "desktop")]
        report(format_args!("{name}: from the save to a new frame"), ms(save_to_screen(&played)?));
    }
    Ok(())
}

/// What a save costs in a large game. The target is 100 ms for each but the map, which only has to fit in the heap.
pub fn large() -> Result<(), String> {
    const START: &str = "local tuning, bodies, Body = require('tuning'), {}, {}
        Body.__index = Body
        function Body:move() self.x = self.x + tuning.speed end
        local function fill() for i = 1, 100000 do bodies[i] = setmetatable({ x = i, y = i }, Body) end end
        local function fill_map()
          for y = 1, 1000 do
            bodies[y] = {}
            for x = 1, 1000 do bodies[y][x] = { tile = x == y and tuning.tile or 0, light = 0 } end
          end
        end";
    const MODULES: &str = "function _update() for i = 1, 100 do require('module' .. i) end end";
    let cases = [
        ("100,000 tables made at file level", "fill()", "speed", EDITS),
        ("100,000 tables made in _init", "_init = fill", "speed", EDITS),
        ("100,000 tables made in play", "_update = fill", "speed", EDITS),
        ("100 modules required in play", MODULES, "speed", EDITS),
        ("a 1000 x 1000 map made at file level", "fill_map()", "speed", 3),
        ("that map made in _init", "_init = fill_map", "speed", 3),
        ("that map made in _init from the number", "_init = fill_map", "tile", 3),
    ];
    for (what, main, edited_name, edits) in cases {
        let tuning =
            |edit| format!("local tuning = {{ speed = 0, tile = 0 }} tuning.{edited_name} = {edit} return tuning");
        let module = |number| {
            let source = "local tuning, count = require('tuning'), 0 return { add = function() count = count + tuning.speed end }";
            (format!("module{number}.lua"), source.to_string())
        };
        let files = [(MAIN.to_string(), format!("{START}\n{main}")), ("tuning.lua".into(), tuning(0))];
        let cart = Cart::from_files(files.into_iter().chain((1..=100).map(module)));
        let mut session = start(cart, Config { live: true, ..Config::default() })?;
        session.step(&[]).map_err(|fault| fault.to_string())?;
        report(format_args!("a number, with {what}"), ms(merge(&mut session, "tuning.lua", edits, tuning)?));
    }
    Ok(())
}
