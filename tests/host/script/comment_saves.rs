//! A save that changes only comments never changes what a game goes on to do.

use hotcart::cart::{Cart, games};
use hotcart::machine::input::Event;
use hotcart::machine::rng::Rng;
use hotcart::session::{Config, Session};

use super::programs::{DIGEST, Program};
use super::{eval, start_files, step, write};

const PROGRAMS: u64 = 150;

fn start(program: &Program) -> Session {
    let files = program.files();
    start_files(&files.iter().map(|(path, text)| (*path, text.as_str())).collect::<Vec<_>>(), Config::default())
}

fn save_comment(session: &mut Session, path: &str) {
    let text = session.cart_mut().read(path).and_then(|file| file.text()).unwrap();
    let report = write(session, path, &format!("-- a note\n{text}")).unwrap_or_else(|fault| panic!("{fault}"));
    assert!(report.changed.is_empty(), "{report}");
}

#[test]
fn in_random_programs_with_real_edits_between() {
    for seed in 0..PROGRAMS {
        let mut rng = Rng::new(seed);
        let mut program = Program::random(&mut rng);
        let (mut plain, mut commented) = (start(&program), start(&program));
        for _ in 0..6 {
            let ticks = rng.int(0, 12) as u64;
            let edited = rng.int(0, 2) == 0;
            if edited {
                program.edit(&mut rng);
            }
            for session in [&mut plain, &mut commented] {
                step(session, ticks);
                if edited {
                    program.files().iter().for_each(|(path, text)| session.cart_mut().write(path, text));
                    let edits = session.cart().scan();
                    session.reload(&edits).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
                }
            }
            save_comment(&mut commented, program.files()[rng.int(0, 2) as usize].0);
        }
        [&mut plain, &mut commented].into_iter().for_each(|session| step(session, 15));
        assert_eq!(eval(&mut plain, DIGEST), eval(&mut commented, DIGEST), "seed {seed}:\n{:#?}", program.files());
    }
}

#[test]
fn an_edit_before_the_first_tick_is_the_same_as_starting_with_it() {
    for seed in 0..PROGRAMS {
        let mut rng = Rng::new(seed);
        let mut program = Program::random(&mut rng);
        let mut edited = start(&program);
        program.edit_number(&mut rng);
        program.files().iter().for_each(|(path, text)| edited.cart_mut().write(path, text));
        let edits = edited.cart().scan();
        edited.reload(&edits).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
        let mut cold = start(&program);
        [&mut cold, &mut edited].into_iter().for_each(|session| step(session, 30));
        assert_eq!(eval(&mut cold, DIGEST), eval(&mut edited, DIGEST), "seed {seed}:\n{:#?}", program.files());
    }
}

#[test]
fn in_every_shipped_game() {
    const CONTROLS: [&str; 7] = ["key:space", "key:enter", "key:right", "key:up", "key:down", "key:left", "mouse:left"];
    let names: Vec<String> = games().into_iter().map(|game| game.name).collect();
    assert!(names.len() >= 5, "{names:?}");
    for name in names {
        let start = || Session::start(Cart::open(&name, &[]).unwrap(), Config::default());
        let (mut plain, mut commented, mut rng) = (start(), start(), Rng::new(1));
        let is_source = |path: &String| path.ends_with(".lua") && plain.cart().pinned(path).is_some();
        let sources: Vec<String> = plain.cart().read_paths().into_iter().filter(is_source).collect();
        for tick in 1..=1200 {
            let control = CONTROLS[rng.int(0, 6) as usize];
            let line = match rng.int(0, 11) {
                0 | 1 => format!("down {control}"),
                2..=4 => format!("up {control}"),
                _ => format!("mouse {} {}", rng.int(0, 900), rng.int(0, 500)),
            };
            for session in [&mut plain, &mut commented] {
                session.step(&[line.parse::<Event>().unwrap()]).unwrap_or_else(|fault| panic!("{fault}"));
                if tick % 60 == 0 {
                    session.draw().unwrap_or_else(|fault| panic!("{fault}"));
                }
            }
            assert_eq!(plain.take_effects().heard, commented.take_effects().heard, "{name} at tick {tick}");
            assert!(tick % 60 != 0 || plain.screen().pixels() == commented.screen().pixels(), "{name} at tick {tick}");
            if tick % 47 == 0 {
                save_comment(&mut commented, &sources[rng.int(0, sources.len() as i64 - 1) as usize]);
            }
        }
        assert_eq!(eval(&mut plain, "rng.float()"), eval(&mut commented, "rng.float()"), "{name}");
    }
}
