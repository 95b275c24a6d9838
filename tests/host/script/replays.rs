//! Recording, the replay file, playback and going back.

use hotcart::cart::Cart;
use hotcart::machine::input::Event;
use hotcart::machine::rng::Rng;
use hotcart::machine::value::Value;
use hotcart::session::replay::{Action, Playback, Replay, Stop};
use hotcart::session::{Config, Session, StartTime};

use super::{eval, start_files, step, write};

const GAME: &str = "local STEP = 1
local beep = audio.synth({ name = 'beep' })
x, log = save.load().x, os.date('%c') .. game.option('name')
timer.spawn(function() while true do timer.wait(0.25) log = log .. rng.int(1, 9) end end)
function _update()
  if input.held('right') then x = x + STEP end
  if input.pressed('confirm') then audio.play(beep) end
  log = log .. input.typed()
end
function _draw() gfx.rect_fill(x, 0, 9, 9, 0xffffff) end
";

fn events(lines: &[&str]) -> Vec<Event> {
    lines.iter().map(|line| line.parse().unwrap()).collect()
}

/// Three seconds with input, a rebinding, a console line and two live edits.
fn played() -> Session {
    let config = Config {
        seed: 7,
        options: [("name".into(), "Zoë \"Z\"".into())].into(),
        save: Value::record([("x", 3.into())]),
        start_time: StartTime { unix_seconds: 1_700_000_000, utc_offset_seconds: 3600 },
        ..Config::default()
    };
    let mut session = start_files(&[("main.lua", GAME)], config);
    for tick in 1..=180 {
        let lines: &[&str] = match tick {
            5 => &["bind right key:l", "down key:l", "mouse 4 5"],
            70 => &["down key:space", "up key:space", "type \"é\""],
            _ => &[],
        };
        session.step(&events(lines)).unwrap();
        match tick {
            30 => _ = eval(&mut session, "x = x + 100"),
            90 => _ = write(&mut session, "main.lua", &GAME.replace("STEP = 1", "STEP = 2")).unwrap(),
            100 => _ = write(&mut session, "main.lua", "broken(").unwrap_err(),
            120 => _ = write(&mut session, "main.lua", &GAME.replace("STEP = 1", "STEP = 3\r")).unwrap(),
            _ => {}
        }
        session.draw().unwrap();
    }
    session
}

fn play(replay: &Replay) -> Result<Session, Stop> {
    let mut playback = Playback::start(replay.clone(), replay.cart().unwrap(), Config::default());
    playback.seek(u64::MAX, u64::MAX)?;
    assert!(playback.is_finished());
    Ok(playback.into_session())
}

#[test]
fn a_replay_survives_its_file_and_plays_to_the_same_state() {
    let mut original = played();
    let text = original.record().to_string();
    let replay: Replay = text.parse().unwrap();
    assert_eq!(replay, original.record());
    assert_eq!(text.replace('\n', "\r\n").parse(), Ok(replay.clone()));
    let mut copy = play(&replay).unwrap();
    assert_eq!(copy.record().to_string(), text);
    assert_eq!(eval(&mut copy, "{ x, log }"), eval(&mut original, "{ x, log }"));
    assert!(text.contains("90 reload\nfile \"main.lua\" lines 1 1\n+ \"local STEP = 2\\n\"\n120 check"), "{text}");
}

#[test]
fn the_version_1_fixture_still_plays() {
    let replay: Replay = include_str!("../fixtures/version1.replay").parse().unwrap();
    assert_eq!(eval(&mut play(&replay).unwrap(), "x"), (3 + 100 + 86 + 30 * 2 + 60 * 3).into());
}

#[test]
fn the_version_2_fixture_still_plays() {
    let replay: Replay = include_str!("../fixtures/version2.replay").parse().unwrap();
    assert!(replay.live);
    assert_eq!(eval(&mut play(&replay).unwrap(), "{ x, torch.fuel }"), Value::list([100 + 130 * 2, 500 - 130]));
}

#[test]
fn a_difference_is_named_with_its_second() {
    let text = played().record().to_string();
    for (old, new, message) in [
        (
            "rng.int(1, 9)",
            "rng.int(1, 9) + rng.int(1, 9)",
            "second 1 (tick 60) differs from the replay in the random numbers",
        ),
        ("'beep'", "'boop'", "second 2 (tick 120) differs from the replay in the sounds"),
        ("0xffffff", "0xff0000", "second 1 (tick 60) differs from the replay in the picture"),
    ] {
        assert_eq!(play(&text.replace(old, new).parse().unwrap()).err().unwrap().to_string(), message);
    }
}

#[test]
fn a_run_that_drew_nothing_has_no_pictures_and_one_that_only_read_has_no_console_lines() {
    let mut session = start_files(&[("main.lua", "t = { n = 1 }")], Config::default());
    step(&mut session, 60);
    eval(&mut session, "{ t.n == 1, not (t['n']), n = #t }");
    assert!(matches!(session.record().entries.as_slice(), [entry] if matches!(entry.action, Action::Check { .. })));
    for code in ["t.n = 2", "rng.float()", "print'x'", "print{}", "print[[x]]", "local a = {} t.n = a"] {
        let before = session.record().entries.len();
        eval(&mut session, code);
        assert_eq!(session.record().entries.len(), before + 1, "{code}");
    }
}

#[test]
fn a_line_that_changes_the_game_through_a_metamethod_is_recorded() {
    let source = "n = 0 local function count() n = n + 1 return n end
        chunks = setmetatable({ kept = 1 }, { __index = count, __len = count, __unm = count, __concat = count, __lt = count })
        setmetatable(_G, { __index = count })";
    let mut session = start_files(&[("main.lua", source)], Config::default());
    eval(&mut session, "own = setmetatable({}, { __index = function() n = n + 1 end })");
    for code in
        ["chunks[5]", "#chunks", "-chunks", "chunks .. 'x'", "chunks < 1", "unknown", "own.x", "chunks.kept + n"]
    {
        eval(&mut session, code);
    }
    assert_eq!(session.record().entries.len(), 8);
    let mut playback = Playback::start(session.record(), session.cart().clone(), Config::default());
    playback.step().unwrap();
    assert_eq!(eval(playback.session_mut(), "n"), 7.into());
}

#[test]
fn an_error_in_update_or_draw_is_played_again() {
    for callback in ["_update", "_draw"] {
        let source = format!("function {callback}() assert(timer.tick() < 9, 'boom') end");
        let mut session = start_files(&[("main.lua", &source)], Config::default());
        while session.step(&[]).and_then(|()| session.draw()).is_ok() {}
        let mut playback = Playback::start(session.record(), session.cart().clone(), Config::default());
        assert_eq!(playback.seek(u64::MAX, u64::MAX), Err(Stop::Fault(session.fault().unwrap().clone())));
        assert_eq!(playback.session().tick(), 9);
    }
}

#[test]
#[allow(deprecated)]
fn a_reworked_stretch_has_the_present_files_from_its_start() {
    let session = played();
    let replay = session.record().reworked(60, 80, session.cart());
    let mut again = play(&replay).unwrap();
    assert_eq!((again.tick(), eval(&mut again, "x")), (80, (3 + 100 + 56 + 20 * 3).into()));
}

#[test]
fn binary_and_missing_files_are_recorded() {
    let mut session = Session::start(Cart::from_files([("main.lua", "seen = data.exists('blob')")]), Config::default());
    session.cart_mut().write("blob", [0xff, 0, 1]);
    let edits = session.cart().scan();
    session.reload(&edits).unwrap();
    let text = session.record().to_string();
    assert!(text.contains("file \"blob\" missing\n0 reload\nfile \"blob\" base64 /wAB\n"), "{text}");
    assert_eq!(text.parse(), Ok(session.record()));
}

#[test]
fn a_damaged_or_later_file_is_explained() {
    let text = played().record().to_string();
    for (damaged, message) in [
        (String::new(), "this is not a replay"),
        (text.replace("replay 1", "replay 3"), "format version 3, which needs a later hotcart"),
        (text.replace("end 180\n", ""), "cut short"),
        (text.replace("seed 7", "sead 7"), "line 3: unknown word \"sead\" (did you mean \"seed\"?)"),
        (text.replace("seed 7\n", ""), "no \"seed\" line"),
        (text.replace("70 up", "7 up"), "tick 7 comes after tick 70"),
        (text.replace("lines 1 1", "lines 99 1"), "main.lua does not have those lines"),
    ] {
        let problem = damaged.parse::<Replay>().unwrap_err();
        assert!(problem.contains(message), "{problem}");
    }
}

#[test]
fn any_damage_gives_an_error_or_a_replay_that_survives_its_file() {
    let (text, mut rng) = (played().record().to_string(), Rng::new(1));
    let mut readable = 0;
    for _ in 0..3000 {
        let mut letters: Vec<char> = text.chars().collect();
        for _ in 0..rng.int(1, 3) {
            let [at, from] = [0; 2].map(|_| rng.int(0, letters.len() as i64 - 1) as usize);
            match rng.int(0, 2) {
                0 => _ = letters.remove(at),
                1 => letters.insert(at, letters[from]),
                _ => letters[at] = letters[from],
            }
        }
        if let Ok(replay) = String::from_iter(letters).parse::<Replay>() {
            assert_eq!(replay.to_string().parse(), Ok(replay));
            readable += 1;
        }
    }
    assert!((100..2900).contains(&readable), "{readable}");
}
