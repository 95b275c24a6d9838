use std::fs;

use hotcart::cart::save::{Store, check, decode, encode};
use hotcart::machine::limits::{NESTING, SAVE_BYTES};
use hotcart::machine::value::Value;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{Folder, assert_has};

fn store_in(folder: &Folder) -> Store {
    Store::new(&folder.path(""), "pong")
}

fn score(points: i64) -> Value {
    Value::record([("score", points.into())])
}

/// A folder whose save holds 2, and whose backup holds 1.
fn saved_twice() -> Folder {
    let folder = Folder::with(&[]);
    (1..=2).for_each(|points| store_in(&folder).store(score(points)));
    folder
}

fn awkward() -> Value {
    Value::record([
        ("binary", Value::Str(b"\0\r\n\t\"\\\xff Zo\xc3\xab".into())),
        ("end", Value::Table(vec![(Value::Float(0.5), Value::Null), (true.into(), false.into())])),
        ("keys", Value::Table(vec![(1.into(), "a".into()), ("1".into(), "b".into())])),
        ("mixed", Value::Table(vec![(1.into(), 1.into()), (2.into(), 2.into()), ("x".into(), 3.into())])),
        ("numbers", Value::list([1.into(), 1.0.into(), i64::MIN.into(), 1e300.into(), Value::Float(f64::INFINITY)])),
        ("sparse", Value::Table(vec![(6.into(), 1.into())])),
    ])
}

#[test]
fn awkward_tables_come_back_exactly() {
    let folder = Folder::with(&[]);
    assert_eq!(store_in(&folder).load().unwrap(), Value::EMPTY);
    store_in(&folder).store(awkward());
    assert_eq!(store_in(&folder).load().unwrap(), awkward());
}

#[test]
fn a_version_1_save_opens() {
    let folder = Folder::with(&[("pong.save", include_str!("../fixtures/version1.save"))]);
    assert_eq!(store_in(&folder).load().unwrap(), awkward());
}

fn random_value(random: &mut SplitMix64, depth: u32) -> Value {
    const WORDS: [&str; 8] = ["nil", "true", "inf", "e5", "1", "a b", "\u{feff}ゲ\u{2028}", "data.null"];
    const FLOATS: [f64; 6] = [0.0, -0.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MIN_POSITIVE];
    let bits = random.next_u64();
    match random.next_u64() % if depth == 0 { 7 } else { 10 } {
        0 => Value::Bool(bits & 1 == 0),
        1 => Value::Int(bits as i64),
        2 => Value::Int((bits % 4) as i64),
        3 => Value::Float(f64::from_bits(bits)),
        4 => Value::Float(FLOATS[bits as usize % FLOATS.len()]),
        5 => WORDS[bits as usize % WORDS.len()].into(),
        6 => Value::Str(bits.to_le_bytes()[..bits as usize % 9].into()),
        _ => {
            let entries = (0..bits % 7).map(|_| (random_value(random, 0), random_value(random, depth - 1)));
            Value::Table(entries.filter(|(key, _)| !key.as_number().is_some_and(f64::is_nan)).collect())
        }
    }
}

#[test]
fn random_values_come_back_and_damage_to_their_text_never_panics() {
    for seed in 0..3000 {
        let mut random = SplitMix64::seed_from_u64(seed);
        let value = Value::list([random_value(&mut random, 4)]);
        let text = encode(&value);
        // Debug tells -0.0 from 0.0, and takes one NaN for another.
        assert_eq!(format!("{:?}", decode(&text).unwrap()), format!("{value:?}"), "seed {seed}: {text}");

        let cut = text.floor_char_boundary(random.next_u64() as usize % text.len());
        assert!(decode(&text[..cut]).is_err(), "seed {seed}");
        let stray = ["\\", "\"", "{", "}", "[", "=", "é", "\\x"][seed as usize % 8];
        if let Ok(other) = decode(&format!("{}{stray}{}", &text[..cut], &text[cut..])) {
            assert_eq!(encode(&decode(&encode(&other)).unwrap()), encode(&other), "seed {seed}");
        }
    }
    assert!(decode(&"{".repeat(100_000)).is_err());
    assert!(decode(&"{[".repeat(100_000)).is_err());
}

#[test]
fn what_cannot_be_saved_is_an_error_with_its_path() {
    let holding = |value| Value::record([("party", Value::list([Value::record([("on hit", value)])]))]);
    let error = check(&holding(Value::Opaque("function".into()))).unwrap_err();
    assert_eq!(error, "cannot save the function at party[1][\"on hit\"]");
    assert_has(check(&holding(Value::Table(vec![(Value::EMPTY, 1.into())]))).unwrap_err(), "has a table as a key");

    let nested = |depth| (0..depth).fold(Value::Int(1), |inner, _| Value::list([inner]));
    assert_eq!(check(&nested(NESTING)), Ok(()));
    assert_eq!(decode(&encode(&nested(NESTING))), Ok(nested(NESTING)));
    assert_has(check(&nested(NESTING + 1)).unwrap_err(), "limit of 128");

    assert_eq!(check(&Value::list(["a".repeat(SAVE_BYTES - 6)])), Ok(()));
    assert_has(check(&Value::list(["a".repeat(SAVE_BYTES - 5)])).unwrap_err(), "limit of 16 MiB");
}

#[test]
fn a_damaged_save_is_set_aside_and_the_backup_loads() {
    let good = saved_twice().read("pong.save");
    for damaged in [String::new(), good[..good.len() - 3].into(), good.replace("= 2", "= 3"), "\0".repeat(60)] {
        let folder = saved_twice();
        folder.write("pong.save.damaged-1", "earlier");
        folder.write("pong.save", &damaged);
        let mut store = store_in(&folder);
        assert_eq!(store.load().unwrap(), score(1));
        assert_has(store.take_warnings().join("\n"), "pong.save.damaged-2");
        assert_eq!(store_in(&folder).load().unwrap(), score(1), "the backup is the save from now on");
        store.store(score(3));
        store.flush();
        assert_eq!(folder.read("pong.save.damaged-1"), "earlier");
        assert_eq!(folder.read("pong.save.damaged-2"), damaged);
    }
}

#[test]
fn the_backup_takes_a_damaged_saves_place_even_when_nothing_can_be_written() {
    let folder = saved_twice();
    folder.write("pong.save", "");
    fs::create_dir(folder.path("pong.save.tmp")).unwrap();
    assert_eq!([(); 2].map(|()| store_in(&folder).load().unwrap()), [score(1), score(1)]);
}

#[test]
fn the_backup_outlasts_a_second_mistake() {
    let folder = saved_twice();
    for _ in 0..2 {
        fs::write(folder.path("pong.save"), "oops").unwrap();
        assert_eq!(store_in(&folder).load().unwrap(), score(1));
    }
}

#[test]
fn a_damaged_save_and_a_damaged_backup_are_both_set_aside() {
    let folder = saved_twice();
    folder.write("pong.save", "one");
    folder.write("pong.save.bak", "two");
    assert_eq!(store_in(&folder).load().unwrap(), Value::EMPTY);
    assert_eq!([1, 2].map(|number| folder.read(&format!("pong.save.damaged-{number}"))), ["one", "two"]);
    assert!(!folder.path("pong.save").exists() && !folder.path("pong.save.bak").exists());
}

#[test]
#[cfg(unix)]
fn a_save_that_is_a_link_is_kept_where_that_leads() {
    let (folder, synced) = (Folder::with(&[]), saved_twice());
    std::os::unix::fs::symlink(synced.path("pong.save"), folder.path("pong.save")).unwrap();
    store_in(&folder).store(score(3));
    assert_eq!([&folder, &synced].map(|at| store_in(at).load().unwrap()), [score(3), score(3)]);
}

#[test]
fn a_save_can_be_edited_or_deleted_by_hand() {
    let folder = saved_twice();
    folder.write("pong.save", "-- hotcart save 1\r\nreturn { -- was 2\r\n  score = 9--lucky\r\n}\r\n-- the end");
    assert_eq!(store_in(&folder).load().unwrap(), score(9));
    fs::remove_file(folder.path("pong.save")).unwrap();
    assert_eq!(store_in(&folder).load().unwrap(), Value::EMPTY);
}

#[test]
fn a_later_version_is_refused_and_left_alone() {
    let folder = saved_twice();
    folder.write("pong.save", "-- hotcart save 2 zipped\n...");
    let mut store = store_in(&folder);
    assert_has(store.load().unwrap_err(), "pong.save is in format version 2");
    store.store(score(3));
    store.flush();
    assert_eq!(folder.read("pong.save"), "-- hotcart save 2 zipped\n...");
}

#[test]
fn a_write_that_fails_keeps_the_old_save_and_warns_once() {
    let folder = saved_twice();
    // With a folder in the temporary file's place, every attempt fails.
    fs::create_dir(folder.path("pong.save.tmp")).unwrap();
    let mut store = store_in(&folder);
    (3..10).for_each(|points| store.store(score(points)));
    store.flush();
    assert_eq!(store.take_warnings().len(), 1);
    assert_eq!(store.load().unwrap(), score(2));
}

#[test]
fn storing_does_not_wait_for_the_disk_and_the_last_store_is_kept() {
    let folder = saved_twice();
    let disk = fs::File::open(folder.path(".lock")).unwrap();
    disk.lock().unwrap();
    let mut store = store_in(&folder);
    (3..=10_000).for_each(|points| store.store(score(points)));
    assert_eq!(store_in(&folder).load().unwrap(), score(2));
    drop((disk, store));
    assert_eq!(store_in(&folder).load().unwrap(), score(10_000));
}
