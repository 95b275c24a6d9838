//! `hotcart run --headless` and `hotcart replay --headless`.

use std::fs;

use hotcart::cart::picture::decode_png;

use super::rig::Home;

const GAME: &str = r#"
local draws = 0
local beep = audio.synth({ name = "beep" })
function _init() print(game.option("name", "nobody"), rng.int(1, 1e9), MODDED, save.load().runs) end
function _update()
  if timer.tick() == 70 then audio.play(beep) warn("seventy") end
  if timer.tick() == game.option("fail", 0) then error("as asked") end
  if timer.tick() == game.option("quit", 0) then game.quit() end
  save.store({ runs = 1 })
end
function _draw()
  gfx.clear(timer.tick())
  if game.option("count", false) then print("draw") end
end
"#;

fn home() -> Home {
    Home::with(&[
        ("demo/main.lua", GAME),
        ("demo/game.toml", "width = 32\nheight = 18"),
        ("extra/mod.lua", "MODDED = true"),
    ])
}

fn color_of(home: &Home, path: &str) -> u32 {
    decode_png(&fs::read(home.path(path)).unwrap()).unwrap().rgb(0, 0)
}

#[test]
fn seed_options_and_mods_reach_the_game_and_output_goes_to_its_streams() {
    let home = home();
    let printed =
        |arguments: &str| home.hotcart(&format!("demo --headless --ticks 1 {arguments}")).ends_with(0).stdout();
    assert_eq!(printed(""), printed("--seed 0"));
    assert_ne!(printed(""), printed("--seed 1"));
    let run = home.hotcart("run demo --headless --ticks 70 --set name=a=b --mod extra").ends_with(0);
    assert!(run.stdout().starts_with("a=b\t") && run.stdout().ends_with("\ttrue\tnil\n"), "{}", run.stdout());
    assert!(run.stderr().contains("seventy"));
}

#[test]
fn it_draws_each_tick_unless_told_not_to_and_captures_work_either_way() {
    let home = home();
    for (flag, draws) in [("", 90), ("--no-draw", 1)] {
        let run = home.hotcart(&format!("demo --headless --ticks 90 --set count=yes --screenshot out/a.png {flag}"));
        assert_eq!((run.ends_with(0).stdout().matches("draw").count(), color_of(&home, "out/a.png")), (draws, 90));
    }
    home.hotcart("demo --headless --no-draw --ticks 600 --set quit=120 --wav a.wav --gif a.gif --screenshot a.png")
        .ends_with(0);
    let wav = hound::WavReader::open(home.path("a.wav")).unwrap();
    assert_eq!((wav.duration(), color_of(&home, "a.png")), (2 * wav.spec().sample_rate, 120));
    assert!(fs::read(home.path("a.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn saves_stay_in_memory_unless_a_folder_is_given() {
    let home = home();
    let has_save = |arguments: &str| {
        home.hotcart(&format!("demo --headless --ticks 1 {arguments}")).ends_with(0).stdout().ends_with("1\n")
    };
    assert_eq!(["", "", "--save-dir kept", "--save-dir kept"].map(has_save), [false, false, false, true]);
    assert!(!home.path("data").exists());
}

#[test]
fn an_error_is_status_1_with_its_source_and_its_replay_fails_the_same_way() {
    let home = home();
    let run = home.hotcart("demo --headless --ticks 90 --set fail=5 --record a.replay").ends_with(1);
    assert!(run.stderr().contains("demo/main.lua:7: as asked") && run.stderr().contains("| "), "{}", run.stderr());
    assert_eq!(home.hotcart("replay a.replay --headless").ends_with(1).stderr(), run.stderr());
}

#[test]
fn wrong_use_is_status_2_and_says_what_is_wrong() {
    let home = home();
    home.write("damaged.replay", "hello");
    for (arguments, words) in [
        ("demo --headless", "--ticks"),
        ("dem --headless --ticks 1", "demo"),
        ("demo --headless --ticks 1 --set name", "KEY=VALUE"),
        ("demo --headless --ticks 1 --budget nan", "above 0"),
        ("demo --headless --ticks 1 --renderer metal", "auto, gpu, cpu"),
        ("demo --headless --ticks 1 --gif demo/main.lua/a.gif", "cannot write demo/main.lua/a.gif"),
        ("replay missing.replay --headless", "cannot read missing.replay"),
        ("replay damaged.replay --headless", "damaged.replay"),
    ] {
        let run = home.hotcart(arguments).ends_with(2);
        assert!(run.stderr().contains(words) && run.stdout().is_empty(), "{arguments}: {}", run.stderr());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_shows_the_headless_form() {
    assert!(home().hotcart("demo").ends_with(1).stderr().contains("hotcart run demo --headless --ticks"));
}

#[test]
fn a_replay_matches_captures_becomes_a_spec_and_names_the_second_that_differs() {
    let home = home();
    home.hotcart("demo --headless --ticks 180 --seed 4 --record a.replay").ends_with(0);
    let run = home.hotcart("replay a.replay --headless --screenshot a.png").ends_with(0);
    assert!(run.stdout().contains("matches: 180 ticks (3.0 s), 6 checksums"), "{}", run.stdout());
    assert_eq!(color_of(&home, "a.png"), 180);
    assert!(!home.path("data").exists());

    home.hotcart("replay a.replay --to-test demo/run_spec.lua").ends_with(0);
    home.hotcart("test demo/run_spec.lua").ends_with(0);

    home.edit("demo/main.lua", "== 70", "== 71");
    let run = home.hotcart("replay a.replay --headless").ends_with(1);
    assert!(run.stderr().contains("second 2") && run.stderr().contains("the sounds"), "{}", run.stderr());
}

#[test]
fn a_replay_gives_values_at_any_tick_even_if_its_game_has_changed() {
    let home = home();
    home.write(
        "count/main.lua",
        "local n = 0 function _update() n = n + 2 rng.float() print('noise') assert(n < 400) end",
    );
    home.hotcart("count --headless --ticks 300 --record a.replay").ends_with(1);
    assert_eq!(
        home.hotcart("replay a.replay --at 70 --eval n --eval {n,'x'}").ends_with(0).stdout(),
        "140\n{ 140, \"x\" }\n"
    );
    assert_eq!(home.hotcart("replay a.replay --at 0 --eval n").ends_with(0).stdout(), "0\n");
    let run = home.hotcart("replay a.replay --eval n").ends_with(0);
    assert!(run.stdout() == "400\n" && run.stderr().contains("tick 200 stopped part-way"));
    assert!(home.hotcart("replay a.replay --at 70 --headless").ends_with(0).stdout().contains("matches: 70 ticks"));
    assert!(home.hotcart("replay a.replay --at 201 --eval n").ends_with(2).stderr().contains("it ends at tick 200"));
    assert!(home.hotcart("replay a.replay --at 1 --eval n.x").ends_with(1).stderr().contains("attempt to index"));

    home.write("count/main.lua", "local n = 0 function _update() n = n + 3 assert(n < 400) end");
    let run = home.hotcart("replay a.replay --at 100 --eval n").ends_with(0);
    assert!(run.stdout() == "300\n" && run.stderr().contains("second 1 (tick 60) differs"));
    assert!(home.hotcart("replay a.replay --eval n").ends_with(1).stderr().contains("the game stopped at tick 134"));
}

#[test]
fn a_script_that_cannot_be_stopped_ends_the_command_and_leaves_its_replay() {
    let stuck = "function _update() if timer.tick() == 3 then (('a'):rep(200)):find(('a*'):rep(60) .. 'b') end end";
    let home = Home::with(&[("main.lua", stuck)]);
    let stderr = home.hotcart("main.lua --headless --ticks 9 --budget 1").ends_with(1).stderr();
    assert!(stderr.contains("still running 5 s after its budget, at tick 3"), "{stderr}");
    let path = stderr.split("the run is saved in ").nth(1).unwrap().trim();
    assert_eq!(fs::read_to_string(path).unwrap().parse::<hotcart::session::replay::Replay>().unwrap().ticks, 3);
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_a_run_with_its_files_written() {
    let home = home();
    let mut run = home.hotcart("demo --headless --ticks 1000000000 --record a.replay");
    run.until_said("seventy");
    run.signal("INT");
    assert!(run.ends_with(1).stderr().contains("interrupted after"));
    assert!(
        fs::read_to_string(home.path("a.replay")).unwrap().parse::<hotcart::session::replay::Replay>().unwrap().ticks
            >= 70
    );
}
