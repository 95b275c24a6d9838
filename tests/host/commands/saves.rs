use std::fs;
use std::process::Stdio;
use std::time::{Duration, Instant};

use hotcart::cart::save::Store;
use hotcart::machine::value::Value;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{HOTCART, command, hotcart};
use crate::cart::{Folder, assert_has};

/// Stores on every tick, with a count on either side of a long string.
const COUNTER: &str = "
    local count = save.load().a or 0
    function _update()
      count = count + 1
      save.store({ a = count, filler = ('x'):rep(100000), z = count })
    end";

/// The count in the save, which has to be whole.
#[track_caller]
fn saved_count(folder: &Folder) -> i64 {
    let mut store = Store::new(&folder.path("saves"), "pong");
    let save = store.load().unwrap();
    assert_eq!(store.take_warnings(), [""; 0]);
    assert_eq!(
        (save.get("a"), save.get("filler").and_then(Value::as_str).map(str::len)),
        (save.get("z"), Some(100_000))
    );
    save.get("a").and_then(Value::as_number).unwrap() as i64
}

fn counted_to(ticks: u32) -> Folder {
    let folder = Folder::with(&[("pong/main.lua", COUNTER)]);
    hotcart(&folder, &format!("pong --headless --no-draw --ticks {ticks} --save-dir saves")).succeeds();
    folder
}

#[test]
fn the_last_store_is_there_after_a_game_that_stores_on_every_tick() {
    assert_eq!(saved_count(&counted_to(2000)), 2000);
}

#[test]
fn a_game_killed_200_times_while_it_saves_always_leaves_a_whole_save() {
    let folder = counted_to(1);
    let (temporary, mut random) = (folder.path("saves/pong.save.tmp"), SplitMix64::seed_from_u64(0));
    let (mut count, mut kills_in_a_write) = (1, 0);
    for _ in 0..200 {
        let written_at = || fs::metadata(folder.path("saves/pong.save")).unwrap().modified().unwrap();
        let (before, started) = (written_at(), Instant::now());
        let args = "pong --headless --no-draw --ticks 100000000 --save-dir saves";
        let mut game = command(HOTCART, &folder, args).stderr(Stdio::null()).spawn().unwrap();
        while !temporary.exists() && written_at() == before && started.elapsed() < Duration::from_secs(60) {
            std::thread::sleep(Duration::from_micros(50));
        }
        // From a microsecond to 16 ms, so that kills land in each step of a write on a fast disk or a slow one.
        std::thread::sleep(Duration::from_micros(1 << (random.next_u64() % 15)));
        game.kill().unwrap();
        game.wait().unwrap();

        assert!(started.elapsed() < Duration::from_secs(60), "the game never saved");
        kills_in_a_write += u32::from(fs::remove_file(&temporary).is_ok());
        let earlier = std::mem::replace(&mut count, saved_count(&folder));
        assert!(count >= earlier);
    }
    println!("{kills_in_a_write} kills came part-way through a write");
    assert!(kills_in_a_write > 0 && count > 1);
}

#[cfg(unix)]
#[test]
fn running_out_of_space_keeps_the_old_save_and_says_so() {
    let folder = counted_to(5);
    let script = "trap '' XFSZ; ulimit -f 20; exec \"$0\" pong --headless --ticks 5 --save-dir saves";
    assert_has(super::finish(command("sh", &folder, "-c").args([script, HOTCART])).stderr, "cannot write");
    assert_eq!(saved_count(&folder), 5);
}

#[test]
fn a_damaged_save_is_reported_and_a_later_one_is_left_alone() {
    let folder = counted_to(5);
    hotcart(&folder, "pong --headless --ticks 1 --save-dir saves").succeeds();
    folder.write("saves/pong.save", "");
    assert_has(
        hotcart(&folder, "pong --headless --ticks 1 --save-dir saves").stderr,
        "pong.save is damaged (it is empty)",
    );

    folder.write("saves/pong.save", "-- hotcart save 2\n");
    assert_has(
        hotcart(&folder, "pong --headless --ticks 1 --save-dir saves").stderr,
        "pong.save is in format version 2",
    );
    assert_eq!(folder.read("saves/pong.save"), "-- hotcart save 2\n");
}

#[test]
fn a_mod_leaves_the_plain_save_alone_and_a_headless_run_the_players() {
    let folder = counted_to(5);
    folder.write("fast/mod.lua", "");
    hotcart(&folder, "pong --mod fast --headless --ticks 9 --save-dir saves").succeeds();
    assert_has(folder.read("saves/pong+fast.save"), "a = 9,");
    assert_eq!(saved_count(&folder), 5);
    hotcart(&folder, "pong --headless --ticks 9").succeeds();
    assert!(!folder.path(".data").exists());
}
