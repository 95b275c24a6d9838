//! Loop points, and changes to a voice as it plays.

use std::f64::consts::TAU;

use hotcart::machine::audio::{Audio, Change, Command, PlayOptions, Recorder, Sound};

use super::{Signal, assert_near, song};

/// Half a second each of 300, 410 and 530 Hz, at level 0.25.
fn three_tones() -> Sound {
    let sample =
        |frame: usize| (8192.0 * (frame as f64 * TAU * [300.0, 410.0, 530.0][frame / 24000] / 48000.0).sin()) as i16;
    Sound::recorded("tones", 48000, false, (0..72000).map(sample).collect(), Vec::new())
}

/// A little over the most that [`three_tones`] changes from one sample to the next.
const SMOOTH: f64 = 0.019;

fn between(loop_from: Option<f64>, loop_to: Option<f64>) -> PlayOptions {
    PlayOptions { looped: true, loop_from, loop_to, ..PlayOptions::default() }
}

fn played(sound: &Sound, options: PlayOptions, ticks: usize) -> Signal {
    let [left, _] = Signal::mixed(ticks, |tick, audio| _ = (tick == 0).then(|| audio.play(sound, options)));
    left
}

/// The pitch in each half second.
fn pitches<const HALVES: usize>(signal: &Signal) -> [f64; HALVES] {
    std::array::from_fn(|half| signal.between(half as f64 / 2.0 + 0.1, half as f64 / 2.0 + 0.4).hertz().round())
}

#[test]
fn a_loop_plays_its_intro_once_and_never_what_follows_its_end() {
    let heard = |from, to| pitches(&played(&three_tones(), between(from, to), 150));
    assert_eq!(heard(Some(0.5), None), [300.0, 410.0, 530.0, 410.0, 530.0]);
    assert_eq!(heard(Some(0.5), Some(1.0)), [300.0, 410.0, 410.0, 410.0, 410.0]);
    assert_eq!(heard(None, Some(1.0)), [300.0, 410.0, 300.0, 410.0, 300.0]);
    assert_eq!(heard(Some(1.0), Some(99.0)), [300.0, 410.0, 530.0, 530.0, 530.0]);
}

#[test]
fn a_seam_in_mid_wave_does_not_click_and_an_exact_one_changes_nothing() {
    assert!(played(&three_tones(), between(Some(0.1008), Some(0.2025)), 60).largest_jump() < SMOOTH);
    let (exact, plain) =
        (played(&three_tones(), between(Some(0.1), Some(0.2)), 29), played(&three_tones(), between(None, None), 29));
    assert!(exact.samples.iter().zip(&plain.samples).all(|(looped, plain)| (looped - plain).abs() < 1e-4));
}

#[test]
fn a_song_plays_the_steps_of_its_intro_once() {
    let tune = song(
        "{ steps = 1, intro = 1, reverb = 0, tracks = { { notes = 'a4 a5 a3', instrument = { wave = 'sine' } } } }",
    );
    assert_eq!(pitches(&played(&tune, between(None, None), 150)), [440.0, 880.0, 220.0, 880.0, 220.0]);
    assert_eq!(pitches(&played(&tune, between(Some(0.0), None), 150)), [440.0, 880.0, 220.0, 440.0, 880.0]);
    assert_eq!(pitches(&played(&tune, between(None, Some(0.5)), 90)), [440.0; 3]);
}

#[test]
fn a_change_of_pitch_pan_and_volume_does_not_click() {
    let (sound, mut voice) = (three_tones(), None);
    let [left, right] = Signal::mixed(40, |tick, audio| match tick {
        0 => voice = Some(audio.play(&sound, between(Some(0.1), Some(0.2)))),
        10 => audio.change(voice.unwrap(), Change { pitch: Some(1.5), volume: Some(0.5), ..Change::default() }),
        25 => audio.change(voice.unwrap(), Change { pan: Some(1.0), ..Change::default() }),
        _ => {}
    });
    assert!(left.largest_jump().max(right.largest_jump()) < SMOOTH);
    assert_near(left.between(0.2, 0.4).level_at(450.0), 0.125, 0.002);
    assert!(left.between(0.45, 1.0).peak() == 0.0 && right.between(0.45, 1.0).peak() > 0.17);
}

#[test]
fn a_fade_moves_in_a_line_and_outlasts_a_change_of_something_else() {
    let (sound, mut voice) = (three_tones(), None);
    let [left, _] = Signal::mixed(80, |tick, audio| match tick {
        0 => {
            voice = Some(audio.play(&sound, between(Some(0.1), Some(0.2))));
            audio.change(voice.unwrap(), Change { volume: Some(0.0), ..Change::default() });
            audio.change(voice.unwrap(), Change { volume: Some(1.0), fade_seconds: 1.0, ..Change::default() });
        }
        5 => audio.change(voice.unwrap(), Change { pitch: Some(2.0), ..Change::default() }),
        _ => {}
    });
    assert_eq!(left.between(0.0, 0.016).peak(), 0.0);
    for (seconds, share) in [(0.25, 0.25), (0.75, 0.75), (1.2, 1.0)] {
        assert_near(left.between(seconds - 0.05, seconds + 0.05).level_at(600.0), 0.25 * share, 0.006);
    }
}

#[test]
fn a_late_mixer_joins_a_voice_where_its_changes_of_pitch_have_brought_it() {
    let mut audio = Audio::new();
    let voice = audio.play(&three_tones(), PlayOptions { pitch: 2.0, ..between(Some(0.5), None) });
    (0..45).for_each(|_| audio.advance());
    audio.change(voice, Change { pitch: Some(1.0), ..Change::default() });
    (0..30).for_each(|_| audio.advance());
    let (mut recorder, mut commands, mut samples) = (Recorder::new(), audio.resume_commands(), Vec::new());
    (0..60).for_each(|_| samples.extend(recorder.tick(&std::mem::take(&mut commands))));
    assert_eq!(pitches(&Signal::channel(&samples, 0, 2, 48000)), [530.0, 410.0]);
}

#[test]
fn changes_without_end_queue_only_the_last() {
    let mut audio = Audio::new();
    let (sound, change) =
        (three_tones(), |step: f32| Change { volume: Some(step), pan: Some(step), ..Change::default() });
    let kept = audio.play(&sound, PlayOptions::default());
    for step in 0..1000 {
        let voice = audio.play(&sound, PlayOptions::default());
        [kept, voice].into_iter().for_each(|voice| audio.change(voice, change(step as f32 / 1000.0)));
        audio.stop(voice, 0.0);
    }
    let commands = audio.take_commands();
    assert!(matches!(
        commands[..],
        [Command::Play(_), Command::VoiceVolume { volume: 0.999, .. }, Command::VoiceTone { .. }]
    ));
}
