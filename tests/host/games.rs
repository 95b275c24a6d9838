//! What every shipped game must have, beyond passing its own specs.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use hotcart::cart::{Cart, built_in};
use hotcart::harness::coverage::Collector;
use hotcart::harness::spec::{self, Settings};
use hotcart::harness::{Harness, Options};

fn games() -> Vec<&'static str> {
    let launcher = Cart::launcher();
    let games: Vec<_> = built_in::folders_with("scripts", "main.lua").filter(|name| *name != launcher.name()).collect();
    assert!(!games.is_empty());
    games
}

fn files_of(game: &str, ending: &str) -> Vec<PathBuf> {
    let files = spec::files_under(&Path::new("tests").join(game)).into_iter();
    let is_left_over = |name: &str| name.ends_with(".actual.png") || name.ends_with(".diff.png");
    files.filter(|path| path.to_str().is_some_and(|name| name.ends_with(ending) && !is_left_over(name))).collect()
}

#[track_caller]
fn hotcart(arguments: &[&str]) {
    let output = Command::new(env!("CARGO_BIN_EXE_hotcart")).args(arguments).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "hotcart {}:\n{said}", arguments.join(" "));
}

#[test]
fn each_has_specs_goldens_a_replay_and_an_invariant() {
    for game in games() {
        for ending in ["_spec.lua", ".png", ".replay"] {
            assert!(!files_of(game, ending).is_empty(), "tests/{game} has no *{ending}");
        }
        let kind = Harness::start(game, &Options::default()).unwrap().eval("type(_invariant)").unwrap();
        assert_eq!(kind.as_str(), Some("function"), "{game} has no _invariant");
    }
}

#[test]
fn each_replay_matches_in_another_process() {
    for replay in games().into_iter().flat_map(|game| files_of(game, ".replay")) {
        assert!(fs::read_to_string(&replay).unwrap().contains(" picture "), "{replay:?} checks no picture");
        hotcart(&["replay", replay.to_str().unwrap(), "--headless"]);
    }
}

#[test]
fn each_survives_the_monkey() {
    let out = tempfile::tempdir().unwrap();
    for game in games() {
        hotcart(&["check", game, "--runs", "4", "--seed", "1", "--out", out.path().to_str().unwrap()]);
    }
}

#[test]
fn specs_run_95_percent_of_the_lines_of_each_ones_rules() {
    for game in games() {
        let collector = Collector::default();
        let settings = Settings { coverage: Some(collector.clone()), ..Settings::default() };
        let rules = Path::new("scripts").join(game).join("rules");
        let is_enough = || {
            let is_rules = |path: &Path| path.starts_with(&rules) || path == rules.with_extension("lua");
            let (ran, all) = collector.report().tally(is_rules);
            all > 0 && ran * 100 >= all * 95
        };
        // Counting lines is slow and more specs can only add to them, so the longest go first, until it is enough.
        let mut files = spec::find(&[game.into()]).unwrap();
        files.sort_by_key(|file| Reverse(file.path.metadata().unwrap().len()));
        let reached = files.into_iter().any(|file| {
            spec::run(&[file], &settings, drop);
            is_enough()
        });
        assert!(reached, "the specs of {game} run less than 95% of its rules:\n{}", collector.report());
    }
}
