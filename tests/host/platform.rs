//! A whole shell on a system with no threads, no disk and a clock that the test moves.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use hotcart::cart::Cart;
use hotcart::machine::input::Player;
use hotcart::platform::{Clock, Platform, StartTime, Storage, Workers};
use hotcart::session::{Run, RunOptions};
use hotcart::shell::{Effect, Event, Options, Shell};

type Work = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub struct System {
    now: Mutex<Duration>,
    /// How far the clock moves each time that it is read.
    pub step: Mutex<Duration>,
    queue: Mutex<Vec<(Duration, Work)>>,
    files: Mutex<BTreeMap<PathBuf, Vec<u8>>>,
    writes: Mutex<usize>,
    is_full: Mutex<bool>,
}

impl Clock for System {
    fn now(&self) -> Duration {
        let mut now = self.now.lock().unwrap();
        *now += *self.step.lock().unwrap();
        *now
    }

    fn date(&self) -> StartTime {
        StartTime { unix_seconds: 1234, utc_offset_seconds: 0 }
    }
}

impl Workers for System {
    fn start(&self, _: &str, delay: Duration, work: Work) {
        self.queue.lock().unwrap().push((self.now() + delay, work));
    }

    fn are_threads(&self) -> bool {
        false
    }
}

impl Storage for System {
    fn read(&self, path: &Path, _: usize) -> io::Result<Vec<u8>> {
        self.files.lock().unwrap().get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn replace(&self, path: &Path, bytes: &[u8], backup: &Path) -> io::Result<()> {
        if *self.is_full.lock().unwrap() {
            return Err(io::ErrorKind::StorageFull.into());
        }
        *self.writes.lock().unwrap() += 1;
        let mut files = self.files.lock().unwrap();
        let old = files.insert(path.into(), bytes.into());
        files.extend(old.map(|old| (backup.into(), old)));
        Ok(())
    }

    fn set_aside(&self, damaged: &Path, aside: &Path, backup: Option<&Path>) -> io::Result<()> {
        if *self.is_full.lock().unwrap() {
            return Err(io::ErrorKind::StorageFull.into());
        }
        let mut files = self.files.lock().unwrap();
        let (bytes, spare) = (files.remove(damaged).unwrap(), backup.map(|backup| files[backup].clone()));
        files.extend([(aside.into(), bytes)].into_iter().chain(spare.map(|spare| (damaged.into(), spare))));
        Ok(())
    }
}

impl System {
    pub fn platform(self: &Arc<Self>) -> Platform {
        Platform { clock: self.clone(), storage: self.clone(), workers: self.clone(), has_window: false }
    }

    /// Lets a sixtieth of a second pass, and runs the work that is due.
    fn pass_tick(&self) {
        *self.now.lock().unwrap() += Duration::from_secs(1) / 60;
        let due: Vec<_> = self.queue.lock().unwrap().extract_if(.., |(at, _)| *at <= self.now()).collect();
        due.into_iter().for_each(|(_, work)| work());
    }

    fn text(&self, path: &str) -> String {
        String::from_utf8(self.read(Path::new(path), usize::MAX).unwrap()).unwrap()
    }
}

const COUNTER: &str = "local n = save.load().n or 0 function _update() n = n + 1 save.store({ n = n }) end";

fn start(system: &Arc<System>, main: &str) -> Shell {
    let mut options = RunOptions::default();
    (options.platform, options.save_folder, options.start_time) = (system.platform(), Some("nowhere".into()), None);
    let run = Run::new(Cart::from_files([("main.lua", main), ("game.toml", "id = 'it'")]), options);
    Shell::new(run, Options { data_folder: Some("nowhere".into()), ..Options::default() })
}

/// Plays, and returns the warnings.
fn play(shell: &mut Shell, system: &System, ticks: u64) -> Vec<String> {
    for _ in 0..ticks {
        shell.tick();
        system.pass_tick();
    }
    let warning = |effect| if let Effect::Warn(line) = effect { Some(line) } else { None };
    shell.take_effects().into_iter().filter_map(warning).collect()
}

#[test]
fn saves_and_settings_outlast_the_shell_and_touch_no_disk() {
    let system = Arc::default();
    let mut shell = start(&system, COUNTER);
    play(&mut shell, &system, 30);
    shell.handle(Event::Down("key:f11".parse().unwrap(), Player::ONE));
    shell.finish().unwrap();

    let shell = start(&system, COUNTER);
    assert_eq!((shell.game().session().saved().to_string(), shell.is_fullscreen()), ("{ n = 30 }".into(), true));
    assert_eq!(shell.game().session().config().start_time.unix_seconds, 1234);
    assert!(!Path::new("nowhere").exists());
}

#[test]
fn a_game_that_stores_on_every_tick_is_written_five_times_a_second_and_its_last_store_when_it_pauses() {
    let system = Arc::default();
    let mut shell = start(&system, COUNTER);
    play(&mut shell, &system, 60);
    assert_eq!(*system.writes.lock().unwrap(), 5);
    (0..15).for_each(|_| system.pass_tick());
    assert!(system.text("nowhere/it.save").contains("n = 60"), "{}", system.text("nowhere/it.save"));
    (0..15).for_each(|_| system.pass_tick());
    assert!(system.queue.lock().unwrap().is_empty());
}

#[test]
fn full_storage_gives_one_warning_and_is_tried_until_it_has_room() {
    let system = Arc::<System>::default();
    *system.is_full.lock().unwrap() = true;
    let mut shell = start(&system, "save.store({ best = 7 })");
    assert_eq!(play(&mut shell, &system, 120).len(), 1);
    *system.is_full.lock().unwrap() = false;
    assert_eq!(play(&mut shell, &system, 15).len(), 0);
    assert!(system.text("nowhere/it.save").contains("best = 7"));
}

#[test]
fn an_endless_loop_is_stopped() {
    let system = Arc::<System>::default();
    *system.step.lock().unwrap() = Duration::from_millis(10);
    let mut run = RunOptions::default();
    run.platform = system.platform();
    let run = Run::new(Cart::from_files([("main.lua", "\nwhile true do end")]), run);
    assert!(run.session().fault().unwrap().message.contains("main.lua:2: stopped after running for 2 s"));
}

#[test]
fn a_damaged_save_on_a_disk_that_takes_no_writes_loads_its_backup() {
    let system = Arc::<System>::default();
    let files = [("nowhere/it.save", "junk"), ("nowhere/it.save.bak", "-- hotcart save 1\nreturn { n = 40 }")];
    system.files.lock().unwrap().extend(files.map(|(path, text)| (path.into(), text.into())));
    *system.is_full.lock().unwrap() = true;
    let mut shell = start(&system, COUNTER);
    let said = play(&mut shell, &system, 2).join("\n");
    assert!(said.contains("cannot be set aside") && said.contains("loaded the backup"), "{said}");

    *system.is_full.lock().unwrap() = false;
    shell.finish().unwrap();
    assert!(system.text("nowhere/it.save").contains("42"));
    assert!(system.text("nowhere/it.save.bak").contains("40"));
    assert_eq!(system.text("nowhere/it.save.damaged-1"), "junk");
}

#[test]
fn pictures_are_made_one_by_one_from_the_load_on_but_only_in_a_window() {
    let svg =
        "<svg xmlns='http://www.w3.org/2000/svg' width='3' height='2'><path d='M0 0h3v2H0z' fill='#123456'/></svg>";
    let main = "local small, large = gfx.image('a.svg'), gfx.image('a.svg', { width = 30 })
        function _draw() gfx.draw(large, 0, 0) gfx.draw(small, 40, 0) end";
    for (has_window, pieces) in [(false, [0, 0, 0]), (true, [1, 1, 0])] {
        let (system, mut options) = (Arc::<System>::default(), RunOptions::default());
        options.platform = Platform { has_window, ..system.platform() };
        let mut run = Run::new(Cart::from_files([("main.lua", main), ("a.svg", svg)]), options);
        for waiting in pieces {
            assert_eq!(system.queue.lock().unwrap().len(), waiting);
            system.pass_tick();
        }
        run.session_mut().draw().unwrap();
        let seen = [(29, 19), (42, 1), (43, 2)].map(|(x, y)| run.session().screen().rgb(x, y));
        assert_eq!(seen, [0x123456, 0x123456, 0]);
    }
}
