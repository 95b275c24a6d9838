//! GIFs, WAVs, screenshots and replays.

use std::fs;
use std::io::Cursor;

use hotcart::cart::picture::decode_png;
use hotcart::machine::gfx::Bitmap;
use hotcart::session::replay::Replay;
use hotcart::shell::capture::gif::GifWriter;
use hotcart::shell::capture::{CapturePaths, Captures};
use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use tempfile::TempDir;

use super::{Desk, GAME, Options, patient};

/// Each frame as a player shows it, with its delay in milliseconds.
fn decode_gif(bytes: &[u8]) -> Vec<(Bitmap, u32)> {
    let frames = GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames().map(Result::unwrap);
    let shown = |frame: image::Frame| {
        let (picture, (milliseconds, over)) = (frame.buffer(), frame.delay().numer_denom_ms());
        (Bitmap::from_rgba(picture.width(), picture.height(), picture.as_raw()), milliseconds / over)
    };
    frames.map(shown).collect()
}

fn round_trip(frames: &[Bitmap]) -> Vec<(Bitmap, u32)> {
    let mut bytes = Vec::new();
    let mut writer = GifWriter::new(&mut bytes, (frames[0].width(), frames[0].height())).unwrap();
    frames.iter().for_each(|frame| writer.add(frame).unwrap());
    writer.finish().unwrap();
    decode_gif(&bytes)
}

fn painted(side: u32, color_at: impl Fn(u32, u32) -> u32) -> Bitmap {
    Bitmap::from_pixels(
        side,
        side,
        (0..side * side).map(|index| 0xff00_0000 | color_at(index % side, index / side)).collect(),
    )
}

#[test]
fn a_gif_keeps_few_colours_exactly_and_holds_a_still_frame() {
    let first = painted(15, |x, y| x * 0x11_0003 + y * 0x0f00);
    let second = painted(15, |x, y| if (x, y) == (3, 9) || (x, y) == (11, 2) { 0 } else { first.rgb(x, y) });
    let frames = round_trip(&[first.clone(), first.clone(), first.clone(), second.clone(), painted(30, |_, _| 7)]);
    assert_eq!(frames, [(first, 100), (second, 30), (painted(15, |_, _| 7), 30)]);
}

#[test]
fn a_gif_of_many_colours_stays_near_them_and_keeps_the_background_exact() {
    let picture = painted(128, |x, y| if x < 64 { (x * 4) << 16 | (y * 2) << 8 | 0x80 } else { 0x3090f0 });
    let shown = &round_trip(std::slice::from_ref(&picture))[0].0;
    let error = picture.to_rgba().iter().zip(shown.to_rgba()).map(|(a, b)| a.abs_diff(b)).max().unwrap();
    assert!(error <= 16, "a channel is off by {error}");
    assert_eq!(shown.rgb(100, 100), 0x3090f0);
}

#[test]
fn a_run_in_the_window_is_captured_and_recorded_without_its_pauses() {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join("new").join(name);
    let paths = CapturePaths { screenshot: Some(path("a.png")), wav: Some(path("a.wav")), gif: Some(path("a.gif")) };
    let captures = Captures::create(&paths).unwrap();
    let mut desk = Desk::with(GAME, Options { captures, ticks: Some(60), record: Some(path("a.replay")), ..patient() });
    desk.run(30);
    desk.tap("escape");
    desk.run(30);
    desk.tap("escape space");
    desk.run_until(|desk| desk.shell.is_over());
    desk.shell.finish().unwrap();

    let read = |name| fs::read(path(name)).unwrap();
    assert_eq!(&decode_png(&read("a.png")).unwrap(), desk.shell.game().session().screen());
    assert_eq!(decode_gif(&read("a.gif")).iter().map(|(_, delay)| delay).sum::<u32>(), 1000);
    assert_eq!(String::from_utf8(read("a.replay")).unwrap().parse::<Replay>().unwrap().ticks, 60);
    let mut wav = hound::WavReader::open(path("a.wav")).unwrap();
    assert_eq!(wav.duration(), wav.spec().sample_rate);
    let samples: Vec<i16> = wav.samples().map(Result::unwrap).collect();
    let start = samples.iter().position(|sample| sample.abs() > 300).unwrap() as f64 / samples.len() as f64;
    assert!((0.5..0.52).contains(&start), "the beep starts at {start} s");
}

#[test]
fn f7_f8_and_f9_write_numbered_files_while_play_goes_on() {
    let folder = TempDir::new().unwrap();
    let source = "function _draw() gfx.clear(timer.tick()) end";
    let mut desk = Desk::with(source, Options { capture_folder: folder.path().into(), ..patient() });
    (0..700).for_each(|_| desk.shell.tick());
    desk.tap("f3 f7 f8 f8 f9");
    desk.run(1);
    assert_eq!(desk.tick(), 701);
    desk.shell.finish().unwrap();
    assert_eq!(desk.warned().iter().filter(|line| line.starts_with("saved ")).count(), 4);

    let name = desk.shell.game().session().cart().name();
    let read = |ending: &str| fs::read(folder.path().join(format!("{name}-{ending}"))).unwrap();
    assert_eq!(String::from_utf8(read("001.replay")).unwrap().parse::<Replay>().unwrap().ticks, 700);
    assert_eq!(
        decode_png(&read("002.png")).unwrap(),
        Bitmap::from_pixels(320, 180, vec![0xff00_0000 | 700; 320 * 180])
    );
    let ticks: Vec<u32> = decode_gif(&read("001.gif")).iter().map(|(frame, _)| frame.rgb(0, 0)).collect();
    assert_eq!(ticks, (101..700).step_by(2).collect::<Vec<_>>());
}

#[test]
fn f9_leaves_play_as_it_would_have_been_and_outlasts_a_restart() {
    let source = "local n = 0 function _update() n = n + rng.int(1, 9) print(n) if n > 400 then game.restart() end end
        function _draw() gfx.clear(timer.tick()) gfx.text(n, 50, 50, 'white') end";
    let folder = TempDir::new().unwrap();
    let play = |presses_f9: bool| {
        let mut desk = Desk::with(source, Options { capture_folder: folder.path().into(), ..patient() });
        desk.run(70);
        if presses_f9 {
            desk.tap("f9");
        }
        desk.run(30);
        desk.shell.finish().unwrap();
        assert!(desk.tick() < 30);
        (desk.printed(), desk.game_text())
    };
    assert_eq!(play(true), play(false));
    let file = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    let ticks: Vec<u32> = decode_gif(&fs::read(file).unwrap()).iter().map(|(frame, _)| frame.rgb(0, 0)).collect();
    assert_eq!(ticks, (1..70).step_by(2).collect::<Vec<_>>());
}

#[test]
fn a_capture_that_cannot_be_written_says_so_and_the_game_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut desk = Desk::with(GAME, Options { capture_folder: file.path().into(), ..patient() });
    desk.tap("f8");
    desk.run_until(|desk| desk.text().contains("cannot write"));
    assert!(!desk.shell.is_over());
}
