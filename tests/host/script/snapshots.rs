//! A session that is put back has the same future.

use hotcart::cart::{Cart, MAIN, games};
use hotcart::machine::input::Event;
use hotcart::machine::rng::Rng;
use hotcart::session::replay::{Playback, Replay};
use hotcart::session::{Config, OtherRun, Session};

use super::programs::{DIGEST, Program};
use super::{eval, start, start_files, step, write};

/// All that can be seen of a session from outside.
fn observe(session: &mut Session) -> String {
    let drawn = session.draw();
    let picture = xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(session.screen().pixels()));
    let effects = session.take_effects();
    let state = (drawn, picture, effects.heard, effects.output, session.playing(), eval(session, "rng.float()"));
    format!("{state:?} {} {}", session.saved(), session.record())
}

/// Plays `future` on a session that took no snapshot. Then requires the same of one that took a snapshot, and of that
/// one put back after each of two detours.
fn assert_same_future(past: impl Fn() -> Session, future: impl Fn(&mut Session, u64) -> String, what: &str) {
    let (expected, mut session) = (future(&mut past(), 0), past());
    let snapshot = session.snapshot();
    for detour in 1..=3 {
        assert!(future(&mut session, 0) == expected, "{what}, time {detour}");
        session.restore(&snapshot).unwrap();
        future(&mut session, detour);
        session.restore(&snapshot).unwrap();
    }
}

#[test]
fn in_random_programs_with_edits_before_and_after() {
    let play = |session: &mut Session, program: &mut Program, rng: &mut Rng| {
        for _ in 0..2 {
            step(session, rng.int(0, 12) as u64);
            program.edit(rng);
            program.files().iter().for_each(|(path, text)| session.cart_mut().write(path, text));
            let edits = session.cart().scan();
            session.reload(&edits).unwrap_or_else(|fault| panic!("{fault}"));
            step(session, rng.int(0, 12) as u64);
        }
    };
    for seed in 0..40 {
        let past = || {
            let mut rng = Rng::new(seed);
            let mut program = Program::random(&mut rng);
            let files = program.files();
            let mut session =
                start_files(&files.each_ref().map(|(path, text)| (*path, text.as_str())), Config::default());
            play(&mut session, &mut program, &mut rng);
            (session, program)
        };
        let program = past().1;
        let future = |session: &mut Session, branch: u64| {
            play(session, &mut program.clone(), &mut Rng::new(seed * 10 + branch));
            eval(session, DIGEST).to_string() + &observe(session)
        };
        assert_same_future(|| past().0, future, &format!("seed {seed}"));
    }
}

#[test]
fn in_every_shipped_game_with_edits_before_and_after() {
    const CONTROLS: [&str; 7] = ["key:space", "key:enter", "key:right", "key:up", "key:down", "key:left", "mouse:left"];
    let play = |session: &mut Session, seed: u64| {
        let mut rng = Rng::new(seed);
        let ticks = rng.int(100, 600);
        let edit_tick = rng.int(1, ticks);
        for tick in 1..=ticks {
            let line = match (rng.int(0, 11), CONTROLS[rng.int(0, 6) as usize]) {
                (0 | 1, control) => format!("down {control}"),
                (2..=4, control) => format!("up {control}"),
                _ => format!("mouse {} {}", rng.int(0, 900), rng.int(0, 500)),
            };
            session.step(&[line.parse::<Event>().unwrap()]).unwrap_or_else(|fault| panic!("{fault}"));
            if tick == edit_tick {
                let source = session.cart_mut().read(MAIN).and_then(|file| file.text()).unwrap();
                write(session, MAIN, &format!("timer.every(0.{seed}1, rng.float)\n{source}")).unwrap();
            }
        }
        observe(session)
    };
    for (game, seed) in games().into_iter().zip(1..) {
        let past = || {
            let mut session = Session::start(Cart::open(&game.name, &[]).unwrap(), Config::default());
            play(&mut session, seed);
            session
        };
        assert_same_future(past, |session, branch| play(session, seed * 10 + branch), &game.name);
    }
}

#[test]
fn fades_groups_repeats_and_hints_go_back_and_replay() {
    let main = "local world, box = timer.group(), { x = 0 }
        local voice = audio.play(audio.synth({ duration = 1 }))
        world:every(0.03, function() print(box.x, voice:playing(), input.hint('left'), input.cursor()) end, { exact = true })
        function _update()
          if input.repeated('left') then
            world:speed(rng.float(0, 2))
            world:tween(box, 0.3, { x = rng.int(1, 99) })
            voice:set({ pitch = rng.float(0.5, 3), fade = 0.2 })
            input.cursor(rng.chance(0.5))
          end
          if voice:playing() and input.wheel() > 0 and not input.mouse_moved() then rng.float() end
        end";
    let play = |session: &mut Session, lines: &[&str]| {
        for line in lines {
            session.step(&[line.parse().unwrap()]).unwrap();
            step(session, 14);
        }
        format!("{:?}", session.audio().resume_commands()) + &observe(session)
    };
    let past = || {
        let mut session = start(main);
        play(&mut session, &["down pad:left"]);
        session
    };
    let futures = [["rest 4 4", "down mouse:wheel_right", "down key:a"], ["up pad:left", "down key:left", "mouse 1 1"]];
    assert_same_future(past, |session, branch| play(session, &futures[branch.min(1) as usize]), "fades");

    let mut session = past();
    let heard = |session: &Session| format!("{:?}", session.audio().resume_commands());
    play(&mut session, &futures[0]);
    let record: Replay = session.record().to_string().parse().unwrap();
    let mut playback = Playback::start(record, Cart::from_files([(MAIN, main)]), Config::default());
    assert_eq!(playback.seek(60, 60), Ok(true));
    assert_eq!(heard(playback.session()), heard(&session));
}

#[test]
fn canvases_streams_voices_files_and_the_manifest_go_back() {
    let svg = |color| {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><path d="M0 0H4V4H0z" fill="{color}"/></svg>"#
        )
    };
    let main = "canvas, dice, art = gfx.canvas(4, 4), rng.new(1), gfx.image('a.svg')
        voice = audio.play(audio.synth({ name = 'hum' }), { loop = true })
        function paint(color) gfx.target(canvas) gfx.clear(color) end
        function _draw() gfx.draw(canvas, 0, 0) gfx.draw(art, 4, 0) end";
    let mut session = start_files(&[(MAIN, main), ("a.svg", &svg("blue"))], Config::default());
    let look = |session: &mut Session| {
        session.draw().unwrap();
        let screen = session.screen();
        let pixels = (screen.rgb(1, 1), screen.rgb(5, 1), screen.width());
        (pixels, session.playing(), session.saved().clone(), eval(session, "dice:int(1, 1e9)"))
    };
    eval(&mut session, "paint('red')");
    let (first, at_first) = (session.snapshot(), look(&mut session));
    assert_eq!(at_first.0, (0xff0000, 0x0000ff, 640));

    eval(&mut session, "paint('lime') voice:stop() save.store({ 1 })");
    write(&mut session, "a.svg", &svg("white")).unwrap();
    write(&mut session, "game.toml", "width = 100").unwrap();
    let (second, at_second) = (session.snapshot(), look(&mut session));
    assert_eq!(at_second.0, (0x00ff00, 0xffffff, 100));
    eval(&mut session, "paint('gray') canvas, dice = nil collectgarbage()");

    for (snapshot, expected) in [(&first, &at_first), (&second, &at_second), (&first, &at_first)] {
        session.restore(snapshot).unwrap();
        assert_eq!(&look(&mut session), expected);
        eval(&mut session, "paint('black')");
    }
}

#[test]
fn an_error_is_undone_and_can_come_back() {
    let mut session = start("n = 0 function _update() n = n + 1 assert(n < 3) end");
    step(&mut session, 2);
    let (before, fault) = (session.snapshot(), session.step(&[]).unwrap_err());
    let after = session.snapshot();
    session.restore(&before).unwrap();
    assert_eq!((session.fault(), session.tick(), before.tick()), (None, 2, 2));
    session.restore(&after).unwrap();
    assert_eq!(session.fault(), Some(&fault));
}

#[test]
fn what_only_snapshots_hold_does_not_count_against_the_game() {
    let mut session = start_files(&[(MAIN, "")], Config::default());
    let mut snapshots = Vec::new();
    for _ in 0..6 {
        eval(&mut session, "canvas = nil canvas = gfx.canvas(8192, 8192)");
        snapshots.push(session.snapshot());
    }
    let problem = session.eval("local t = {} for i = 1, 4 do t[i] = gfx.canvas(8192, 8192) end", None).unwrap_err();
    assert!(problem.contains("limit of 1024 MiB"), "{problem}");
}

#[test]
fn a_snapshot_from_before_a_restart_is_refused() {
    let mut session = start("");
    let snapshot = session.snapshot();
    session.restart(0);
    assert_eq!(session.restore(&snapshot), Err(OtherRun));
}
