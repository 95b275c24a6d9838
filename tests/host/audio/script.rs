//! The `audio` table, as a game meets it.

use hotcart::cart::Cart;
use hotcart::machine::audio::{Command, Play};
use hotcart::session::{Config, Session};

fn start(files: &[(&str, &[u8])]) -> Session {
    let session = Session::start(Cart::from_files(files.iter().copied()), Config::default());
    assert!(session.fault().is_none(), "{}", session.fault().unwrap());
    session
}

fn run(source: &str) -> Session {
    start(&[("main.lua", source.as_bytes())])
}

fn eval(session: &mut Session, code: &str) -> String {
    session.eval(code, None).unwrap().iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

fn step(session: &mut Session, ticks: usize) {
    (0..ticks).for_each(|_| session.step(&[]).unwrap());
}

fn save(session: &mut Session, files: &[(&str, &[u8])]) -> Result<(), String> {
    files.iter().for_each(|(path, bytes)| session.cart_mut().write(path, bytes));
    let edits = session.cart().scan();
    session.reload(&edits).map(drop).map_err(|fault| fault.to_string())
}

fn plays(session: &mut Session) -> Vec<Play> {
    let as_play = |command| if let Command::Play(play) = command { Some(play) } else { None };
    session.take_effects().audio.into_iter().filter_map(as_play).collect()
}

fn wav(seconds: u32) -> Vec<u8> {
    let spec =
        hound::WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 8, sample_format: hound::SampleFormat::Int };
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    (0..8000 * seconds).for_each(|_| writer.write_sample(1_i8).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

#[test]
fn the_same_arguments_give_the_same_sound() {
    let mut game = start(&[("main.lua", b""), ("a.wav", &wav(1))]);
    for make in ["audio.sound('a.wav')", "audio.synth({ pitch = 1 })", "audio.song({ tracks = { 'c4' } })"] {
        assert_eq!(eval(&mut game, &format!("{make} == {make}")), "true");
    }
    assert_eq!(eval(&mut game, "audio.synth({ pitch = 1 }) == audio.synth({ pitch = 2 })"), "false");
}

#[test]
fn a_voice_follows_ticks_and_nothing_is_rendered() {
    let mut game = run("voice = audio.play(audio.synth({ name = 'beep', duration = 0.97 }), { pitch = 2, pan = -9 })");
    let play = plays(&mut game).remove(0);
    assert_eq!((play.sound.name(), play.options.pan), ("beep", -1.0));
    step(&mut game, 29);
    assert_eq!(eval(&mut game, "voice:playing()"), "true");
    step(&mut game, 1);
    assert_eq!(eval(&mut game, "voice:playing()"), "false");
    assert!(play.sound.rendered().is_none());
    assert_eq!(
        eval(&mut game, "audio.volume('music', 0.3), audio.volume('music'), audio.volume('master')"),
        "0.3, 0.3, 1.0"
    );
}

#[test]
fn a_mistake_names_the_line_the_function_and_the_mend() {
    for (call, message) in [
        ("audio.play('beep')", "audio.play: bad argument #1 (sound): expected a sound"),
        ("audio.play(audio.synth({}), { volum = 1 })", "(did you mean \"volume\"?)"),
        ("audio.play(audio.synth({}), { pitch = 0 })", "expected a speed above 0"),
        ("audio.volume('musik', 1)", "(did you mean \"music\"?)"),
        ("audio.synth({ wave = 1 })", "audio.synth: wave must be one of"),
        ("audio.song({ tracks = { 'c4 x' } })", "audio.song: tracks[1]: word 2"),
        ("audio.sound('main.lua')", "audio.sound: cannot load \"main.lua\""),
    ] {
        let session = Session::start(Cart::from_files([("main.lua", format!("\n{call}"))]), Config::default());
        let fault = session.fault().unwrap().to_string();
        assert!(fault.contains("main.lua:2: ") && fault.contains(message), "{fault}");
    }
}

#[test]
fn a_game_may_describe_new_sounds_for_ever_but_not_keep_them_all() {
    let mut game = run("function _update() audio.synth({ pitch = timer.tick(), duration = 30 }) end");
    for _ in 0..1000 {
        step(&mut game, 1);
        game.take_effects();
    }
    let hoard = "kept = {} for n = 1, 1000 do kept[n] = audio.synth({ pitch = n, duration = 30 }) end";
    assert!(game.eval(hoard, None).unwrap_err().contains("limit of 1024 MiB"));
}

#[test]
fn an_edited_file_is_swapped_in_place_unless_the_reload_fails() {
    let source = b"function _init() sound = audio.sound('a.wav') audio.music(sound) end";
    let mut game = start(&[("main.lua", source), ("a.wav", &wav(1))]);
    step(&mut game, 30);
    game.take_effects();
    assert!(save(&mut game, &[("a.wav", b"not a sound")]).unwrap_err().contains("a.wav"));
    assert!(save(&mut game, &[("a.wav", &wav(2)), ("main.lua", b"error('no')")]).is_err());
    assert_eq!((eval(&mut game, "sound:duration()").as_str(), plays(&mut game).len()), ("1.0", 0));

    save(&mut game, &[("main.lua", source)]).unwrap();
    assert_eq!(eval(&mut game, "sound:duration()"), "2.0");
    let play = plays(&mut game).remove(0);
    assert_eq!((play.sound.duration(), play.elapsed_seconds), (2.0, 0.5));
}

#[test]
fn an_edited_song_plays_on_from_the_same_place_and_a_comment_changes_nothing() {
    let source = |notes: &str| {
        format!("local tune = audio.song({{ tracks = {{ '{notes}' }} }}) function _init() audio.music(tune) end")
    };
    let mut game = run(&source("c4 e4"));
    step(&mut game, 15);
    game.take_effects();
    save(&mut game, &[("main.lua", (source("c4 e4") + " -- note").as_bytes())]).unwrap();
    assert_eq!(game.take_effects().audio, []);
    assert!(save(&mut game, &[("main.lua", (source("c4 e4 g4 .") + " error('no')").as_bytes())]).is_err());
    for (notes, seconds) in [("c4 e4 g4 .", 1.0), ("c4 e4", 0.5)] {
        save(&mut game, &[("main.lua", source(notes).as_bytes())]).unwrap();
        let play = plays(&mut game).remove(0);
        assert_eq!((play.sound.duration(), play.elapsed_seconds), (seconds, 0.25));
    }
}

#[test]
fn calls_at_file_level_repeat_only_when_edited() {
    let source = |music: &str, hum: &str| {
        let [music, hum] = [music, hum].map(|name| format!("audio.synth({{ name = '{name}' }})"));
        format!("audio.music({music}) audio.play({hum}, {{ loop = true }})")
    };
    let mut game = run(&source("a", "hum"));
    game.take_effects();
    save(&mut game, &[("main.lua", source("b", "hum").as_bytes())]).unwrap();
    assert_eq!(game.take_effects().heard, ["b"]);
    save(&mut game, &[("main.lua", source("b", "buzz").as_bytes())]).unwrap();
    assert_eq!(game.playing(), ["b", "buzz"]);
}
