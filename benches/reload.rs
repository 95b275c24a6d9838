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

/// The median seconds to merge an edit of `main.lua`.
fn merge(session: &mut Session) -> Result<f64, String> {
    let source = session.cart_mut().read(MAIN)?.text()?;
    let mut runs = Vec::new();
    for edit in 0..EDITS {
        session.cart_mut().write(MAIN, edited(&source, edit));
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
    let mut session = played.halfway(played.cart.clone().with_mods(&[folder.path().into()])?)?;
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
        report(format_args!("{name}: the merge"), ms(merge(&mut played.halfway(played.cart.fresh())?)?));
        #[cfg(feature = "desktop")]
        report(format_args!("{name}: from the save to a new frame"), ms(save_to_screen(&played)?));
    }
    Ok(())
}

pub fn tables() -> Result<(), String> {
    for count in [25_000, 50_000, 100_000, 200_000] {
        let source = format!(
            "local Body = {{}}
             Body.__index = Body
             function Body:move() self.x = self.x + 1 end
             local bodies = {{}}
             function _init() for i = 1, {count} do bodies[i] = setmetatable({{ x = i, y = i }}, Body) end end"
        );
        let seconds = merge(&mut start(Cart::from_files([(MAIN, source)]), Config::default())?)?;
        let each = seconds / f64::from(count) * 1e9;
        report(
            format_args!("the merge with {count} live tables"),
            format_args!("{} ({each:.0} ns a table)", ms(seconds)),
        );
    }
    Ok(())
}
