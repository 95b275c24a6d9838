//! The real watcher on real files, and its rule for when a save has ended at times that the test chooses.

use std::fs;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};

use hotcart::cart::{Cart, Edit};
use hotcart::desktop::watcher::{Debouncer, Pace, Watcher};

use crate::cart::Folder;

const NEVER: Duration = Duration::from_secs(3600);

struct Watched {
    /// It must be dropped before the folder. Under Wine, `remove_dir_all` waits while any folder inside is being watched.
    watcher: Watcher,
    folder: Folder,
    cart: Cart,
    wakes: Receiver<()>,
}

impl Watched {
    /// With no poll, so that whatever is found was found through an event.
    fn new() -> Watched {
        Watched::at(Pace { poll: NEVER, ..Pace::default() })
    }

    fn at(pace: Pace) -> Watched {
        let folder = Folder::with(&[("Zoë ゲーム/main.lua", "start"), ("Zoë ゲーム/art/a", "start")]);
        let mut cart = folder.open("Zoë ゲーム/main.lua", &[]);
        assert!(cart.exists("main.lua") && cart.exists("art/a"));
        let (wake, wakes) = mpsc::channel();
        let watcher = Watcher::with_pace(pace, move || wake.send(()).unwrap_or(()));
        let mut watched = Watched { folder, cart, watcher, wakes };
        // Once this is seen, the folders are being watched.
        watched.write("main.lua", "one");
        watched.reloads("main.lua=one");
        watched
    }

    fn path(&self, path: &str) -> std::path::PathBuf {
        self.folder.path("Zoë ゲーム").join(path)
    }

    fn write(&self, path: &str, text: &str) {
        self.folder.write(&format!("Zoë ゲーム/{path}"), text);
    }

    fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    fn next(&mut self) -> Vec<Edit> {
        loop {
            if let Some(edits) = self.watcher.poll(&self.cart) {
                return edits;
            }
            self.wakes.recv_timeout(Duration::from_secs(60)).expect("a change is reported");
        }
    }

    #[track_caller]
    fn reloads(&mut self, expected: &str) {
        let edits = self.next();
        assert_eq!(shown(&edits), expected);
        self.cart.apply(&edits);
        assert_eq!(self.watcher.poll(&self.cart), None);
    }
}

/// A game's folder, and the looks that a watcher takes at it.
struct Timed {
    folder: Folder,
    cart: Cart,
    debouncer: Debouncer,
    start: Instant,
}

impl Timed {
    fn new() -> Timed {
        let folder = Folder::with(&[("main.lua", "start"), ("art/a", "start")]);
        let mut cart = folder.open("main.lua", &[]);
        assert!(cart.exists("main.lua") && cart.exists("art/a"));
        Timed { folder, cart, debouncer: Debouncer::new(Pace::default()), start: Instant::now() }
    }

    /// What looks at these milliseconds report.
    fn looks(&mut self, times: &[u64]) -> Vec<String> {
        let look = |&time| self.debouncer.look(&self.cart, self.start + Duration::from_millis(time));
        times.iter().filter_map(look).map(|edits| shown(&edits)).collect()
    }
}

fn shown(edits: &[Edit]) -> String {
    let show = |edit: &Edit| match &edit.bytes {
        Some(bytes) => format!("{}={}", edit.path, String::from_utf8_lossy(bytes)),
        None => format!("{} gone", edit.path),
    };
    edits.iter().map(show).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_save_by_renaming_is_one_reload_each_time() {
    let mut game = Watched::at(Pace { poll: NEVER, quiet_when_empty: NEVER, ..Pace::default() });
    for round in 0..3 {
        game.write("4913", "");
        fs::remove_file(game.path("4913")).unwrap();
        game.rename("main.lua", "main.lua~");
        game.write("main.lua", &format!("vim {round}"));
        fs::remove_file(game.path("main.lua~")).unwrap();
        game.reloads(&format!("main.lua=vim {round}"));

        game.write("main.lua___jb_tmp___", &format!("idea {round}"));
        game.rename("main.lua", "main.lua___jb_old___");
        game.rename("main.lua___jb_tmp___", "main.lua");
        fs::remove_file(game.path("main.lua___jb_old___")).unwrap();
        game.reloads(&format!("main.lua=idea {round}"));
    }
    game.write("art/a", "last");
    game.reloads("art/a=last");
}

#[test]
fn a_file_emptied_and_written_in_two_parts_is_one_reload() {
    let mut game = Timed::new();
    game.folder.write("main.lua", "");
    assert!(game.looks(&[0, 20, 499]).is_empty());
    game.folder.write("main.lua", "first half, ");
    assert!(game.looks(&[500, 519]).is_empty());
    game.folder.write("main.lua", "first half, second half");
    assert!(game.looks(&[520, 539]).is_empty());
    assert_eq!(game.looks(&[540, 560, 9000]), ["main.lua=first half, second half"]);
}

#[test]
fn a_file_that_stays_empty_or_gone_is_reported() {
    let mut game = Watched::new();
    game.write("main.lua", "");
    game.reloads("main.lua=");
    fs::remove_file(game.path("art/a")).unwrap();
    game.reloads("art/a gone");
}

#[test]
fn the_same_bytes_a_read_or_another_file_is_no_reload() {
    let mut game = Timed::new();
    game.folder.write("main.lua", "start");
    fs::read(game.folder.path("main.lua")).unwrap();
    game.folder.write("screenshot.png", "picture");
    game.folder.write("saves/game.save", "save");
    assert!(game.looks(&[0, 1000]).is_empty());
    game.folder.write("art/a", "two");
    assert_eq!(game.looks(&[2000, 3000]), ["art/a=two"]);
}

#[test]
fn with_no_events_the_poll_finds_a_file_of_the_same_length_and_an_older_time() {
    let mut game = Watched::at(Pace { events: false, ..Pace::default() });
    game.write("older", "two");
    fs::File::options().write(true).open(game.path("older")).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    game.rename("older", "main.lua");
    game.reloads("main.lua=two");
}

#[test]
fn a_missing_file_is_found_when_it_appears_in_a_new_folder() {
    let mut game = Watched::new();
    assert!(game.cart.read("rules/more/enemy.lua").is_err());
    game.write("art/a", "two");
    game.reloads("art/a=two");
    game.write("rules/more/enemy.lua", "new");
    game.reloads("rules/more/enemy.lua=new");
    game.write("rules/more/enemy.lua", "newer");
    game.reloads("rules/more/enemy.lua=newer");
}

#[test]
fn a_folder_that_is_replaced_is_still_watched() {
    let mut game = Watched::new();
    fs::remove_dir_all(game.path("art")).unwrap();
    game.write("art/a", "two");
    game.reloads("art/a=two");
    game.write("art/a", "three");
    game.reloads("art/a=three");
}

#[test]
fn an_edit_that_is_not_applied_is_reported_once_and_so_is_undoing_it() {
    let mut game = Timed::new();
    game.folder.write("main.lua", "broken");
    assert_eq!(game.looks(&[0, 100, 200, 300]), ["main.lua=broken"]);
    game.folder.write("art/a", "two");
    assert_eq!(game.looks(&[400, 500]), ["art/a=two, main.lua=broken"]);

    let mut game = Watched::new();
    game.write("main.lua", "broken");
    assert_eq!(shown(&game.next()), "main.lua=broken");
    game.write("main.lua", "one");
    assert_eq!(game.next(), []);
}
