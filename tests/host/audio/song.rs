use hotcart::machine::audio::{PlayOptions, Sound};
use hotcart::machine::limits::Ledger;
use hotcart::machine::value::Value;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{Signal, assert_near, lua, song};

/// Sines in a dry room, at a quarter of a second a step.
fn plain(notes: &str) -> Sound {
    song(&format!("{{ reverb = 0, tracks = {{ {{ instrument = {{}}, notes = '{notes}' }} }} }}"))
}

fn step(signal: &Signal, index: u32) -> Signal {
    signal.between(f64::from(index) * 0.25 + 0.02, f64::from(index) * 0.25 + 0.2)
}

fn with_notes(notes: &str) -> Result<Sound, String> {
    Sound::song(&Value::record([("tempo", 1000.into()), ("tracks", Value::list([notes]))]), &Ledger::default())
}

#[test]
fn notes_rests_and_holds_fall_on_their_steps() {
    let sound = plain("a4 . a5 - | e5:2 a3");
    assert_near(sound.duration(), 1.75, 1e-9);
    let signal = Signal::of(&sound);
    for (index, hertz) in [(0, 440.0), (2, 880.0), (3, 880.0), (4, 659.26), (5, 659.26), (6, 220.0)] {
        assert_near(step(&signal, index).hertz(), hertz, 0.5);
    }
    assert_eq!(step(&signal, 1).peak(), 0.0);
}

#[test]
fn a_chord_sounds_all_its_notes_and_accents_change_the_level() {
    let signal = Signal::of(&plain("a4+e5+a5 a4 a4! a4?"));
    let one = step(&signal, 1).rms();
    assert!([440.0, 659.26, 880.0].iter().all(|&hertz| step(&signal, 0).level_at(hertz) > 0.7 * one));
    assert_near(step(&signal, 0).rms() / one, 1.0, 0.03);
    assert!(step(&signal, 2).rms() > 1.3 * one && step(&signal, 3).rms() < 0.6 * one);
}

#[test]
fn a_short_track_repeats_from_its_start_on_its_own_side() {
    let [left, right] = Signal::sides(&song(
        "{ reverb = 0, tracks = { { instrument = {}, pan = -1, notes = 'a4:6' },
           { instrument = {}, pan = 1, start = 1, transpose = 12, notes = 'a4 a5' } } }",
    ));
    assert_near(left.between(0.0, 1.2).hertz(), 440.0, 0.5);
    assert_eq!(step(&right, 0).peak(), 0.0);
    for (index, hertz) in [(1, 880.0), (2, 1760.0), (3, 880.0), (5, 880.0)] {
        assert_near(step(&right, index).hertz(), hertz, 0.5);
    }
    assert_eq!(step(&right, 6).peak(), 0.0);
}

#[test]
fn swing_delays_every_second_step() {
    let signal = Signal::of(&song("{ reverb = 0, swing = 0.4, tracks = { { instrument = {}, notes = '. a4' } } }"));
    assert_eq!(signal.between(0.0, 0.349).peak(), 0.0);
    assert!(signal.between(0.35, 0.36).peak() > 0.05);
}

#[test]
fn every_instrument_is_in_tune_and_every_drum_sounds() {
    let instruments = "piano keys organ bell marimba music_box pluck bass synth_bass lead chip flute brass strings pad";
    for name in instruments.split(' ') {
        let signal = Signal::of(&song(&format!("{{ tracks = {{ {{ instrument = '{name}', notes = 'a3:2' }} }} }}")));
        let held = signal.between(0.0, 0.45);
        assert!(held.level_at(220.0) > 5.0 * held.level_at(207.7).max(held.level_at(233.1)), "{name}");
        assert!(signal.peak() <= 0.9 && held.rms() > 0.04, "{name}");
    }
    let drums = Signal::of(&plain("kick snare hat open clap tom rim shaker crash"));
    assert!((0..9).all(|index| step(&drums, index).peak() > 0.01));
}

#[test]
fn a_loop_sounds_like_the_song_written_out_twice() {
    let played = |notes: &str, looped| {
        let sound = song(&format!("{{ reverb = 0.5, tracks = {{ {{ instrument = 'bell', notes = '{notes}' }} }} }}"));
        let [left, _] = Signal::mixed(240, |tick, audio| {
            if tick == 0 {
                audio.play(&sound, PlayOptions { looped, ..PlayOptions::default() });
            }
        });
        left
    };
    let (looped, written) = (played("c5 . . . . . . g5", true), played("[c5 . . . . . . g5]*2", false));
    let gain = written.between(0.0, 1.0).rms() / looped.between(0.0, 1.0).rms();
    let differences = looped.samples.iter().zip(&written.samples).map(|(a, b)| (a * gain as f32 - b).abs());
    assert!(differences.fold(0.0, f32::max) < 0.002);
}

#[test]
fn a_mistake_names_its_track_and_word() {
    for (tracks, message) in [
        ("'c4', { notes = 'c4 e4 h4' }", "tracks[2].notes: word 3, \"h4\": not a note"),
        ("'c4 f#'", "a note needs its octave, as in \"f#4\""),
        ("'kik'", "(did you mean \"kick\"?)"),
        ("'- c4'", "nothing before it to hold"),
        ("'[c4 e4'", "never closed"),
        ("'c4]'", "has no \"[\""),
        ("'c4*x'", "a whole number of times"),
        ("'c4:0'", "the length must be"),
        ("''", "there are no notes"),
        ("'[[c4*999]*999]*999'", "the limit of 100000 notes"),
        ("'c4:9999'", "the limit is 600 s"),
        ("{ notes = 'c4:100', instrument = { repeats = { count = 90 } } }", "a note lasts 2025 s"),
        ("'c4:0.01', '.:2000'", "the song has 200000 notes"),
        ("{ notes = 'c4', instrument = 'paino' }", "(did you mean \"piano\"?)"),
        ("{ instrument = 'piano' }", "tracks[1] needs the field \"notes\""),
    ] {
        let error = Sound::song(&lua(&format!("{{ tracks = {{ {tracks} }} }}")), &Ledger::default()).unwrap_err();
        assert!(error.contains(message), "{tracks}: {error}");
    }
}

/// Random notes: as written with groups, as written out in full, and their length in steps.
fn random_notes(random: &mut impl Rng, depth: u32) -> (String, String, f64) {
    const WORDS: [(&str, f64); 7] = [
        ("c4", 1.0),
        ("F#3:2", 2.0),
        (".", 1.0),
        ("-", 1.0),
        ("bb4+d5!:0.5", 0.5),
        ("hat?", 1.0),
        ("g4:2/3", 2.0 / 3.0),
    ];
    let mut all = (String::new(), String::new(), 0.0);
    for _ in 0..=random.next_u32() % 3 {
        let (short, long, steps) = if depth > 0 && random.next_u32().is_multiple_of(3) {
            let (short, long, steps) = random_notes(random, depth - 1);
            (format!("[{short}]"), long, steps)
        } else {
            let (word, steps) = WORDS[random.next_u32() as usize % WORDS.len()];
            (word.into(), format!("{word} "), steps)
        };
        let times = 1 + random.next_u32() % 3;
        all.0 += &if times > 1 { format!("{short}*{times}") } else { short };
        all.0 += [" ", "\n", " | ", "|"][random.next_u32() as usize % 4];
        all.1 += &long.repeat(times as usize);
        all.2 += steps * f64::from(times);
    }
    all
}

#[test]
fn any_notes_last_as_long_and_sound_the_same_as_when_written_out() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    for case in 0..300 {
        let (short, long, steps) = random_notes(&mut random, 2);
        let [grouped, written_out] = [&short, &long].map(|notes| with_notes(&format!("c4 {notes}")).unwrap());
        assert_near(grouped.duration(), (1.0 + steps) * 0.03, 1e-4);
        if case < 10 {
            assert!(grouped.samples().data == written_out.samples().data, "{short}");
        }
    }
}

#[test]
fn any_text_is_a_song_or_an_error_that_says_where() {
    const PIECES: &[&str] = &[
        "c4",
        "b",
        "#",
        "9",
        "0",
        " ",
        " ",
        "[",
        "]",
        "*",
        "+",
        "-",
        ".",
        ":",
        "/",
        "!",
        "|",
        "é",
        "kick",
        "inf",
        "NaN",
        "4294967295",
        "\0",
    ];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut songs = 0;
    for _ in 0..20_000 {
        let length = random.next_u32() % 8;
        let text: String = (0..length).map(|_| PIECES[random.next_u32() as usize % PIECES.len()]).collect();
        match with_notes(&text) {
            Ok(sound) => songs += usize::from(sound.duration() > 0.0),
            Err(error) => assert!(error.starts_with("tracks[1]: ") || error.contains("limit"), "{text:?}: {error}"),
        }
    }
    assert!(songs > 200);
}
