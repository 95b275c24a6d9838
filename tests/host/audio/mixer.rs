use hotcart::machine::audio::{Audio, Bus, Mixer, Output, PlayOptions, Sound};

use super::{Signal, assert_near, synth};

/// A second of 400 Hz at level 0.25, with no fade at either end.
fn tone() -> Sound {
    let sample = |frame: i32| (8192.0 * (f64::from(frame) * std::f64::consts::TAU * 400.0 / 44100.0).sin()) as i16;
    Sound::recorded("tone", 44100, false, (0..44100).map(sample).collect(), Vec::new())
}

/// A little over the most that [`tone`] changes from one sample to the next.
const SMOOTH: f64 = 0.015;

fn played(sound: &Sound, options: PlayOptions, ticks: usize) -> [Signal; 2] {
    Signal::mixed(ticks, |tick, audio| _ = (tick == 0).then(|| audio.play(sound, options)))
}

fn looped() -> PlayOptions {
    PlayOptions { looped: true, ..PlayOptions::default() }
}

fn take(output: &mut Output, seconds: f64) -> Signal {
    let mut samples = vec![0.0; (seconds * 48000.0) as usize];
    output.render(&mut samples, 1);
    Signal { samples, rate: 48000 }
}

#[test]
fn volume_pitch_and_pan_do_what_they_say() {
    let [left, right] = played(&tone(), PlayOptions { volume: 0.5, pitch: 2.0, ..PlayOptions::default() }, 60);
    assert_near(left.level_at(800.0), 0.0625, 0.002);
    assert_near(left.audible_seconds(), 0.5, 0.002);
    assert_eq!(left.samples, right.samples);
    let [left, right] = played(&tone(), PlayOptions { pan: 1.0, ..PlayOptions::default() }, 10);
    assert!(left.peak() == 0.0 && right.peak() > 0.25);
}

#[test]
fn one_sound_played_twice_overlaps_itself() {
    let sound = tone();
    let [left, _] = Signal::mixed(100, |tick, audio| {
        if tick == 0 || tick == 30 {
            audio.play(&sound, PlayOptions::default());
        }
    });
    for (seconds, level) in [(0.1, 0.25), (0.6, 0.5), (1.1, 0.25)] {
        assert_near(left.between(seconds, seconds + 0.3).peak(), level, 0.005);
    }
}

#[test]
fn sixty_four_at_once_are_turned_down_instead_of_clipped() {
    let sound = tone();
    let [left, _] = Signal::mixed(30, |tick, audio| {
        (0..if tick == 0 { 64 } else { 0 }).for_each(|_| _ = audio.play(&sound, PlayOptions::default()));
    });
    assert!((0.9..0.99).contains(&left.peak()), "{}", left.peak());
    // Clipping would make a square wave, whose third harmonic is a third.
    assert!(left.level_at(1200.0) < 0.005 * left.level_at(400.0));
}

#[test]
fn a_loop_has_no_gap_and_no_click() {
    let [left, _] = played(&tone(), looped(), 200);
    assert!(left.largest_jump() < SMOOTH);
    let hum = synth("{ pitch = 400, duration = 0.1, envelope = { attack = 0.02, release = 0.02 } }");
    for steady in [left, played(&hum, looped(), 200).into_iter().next().unwrap()] {
        for start in (5..320).map(|index| f64::from(index) / 100.0) {
            assert_near(steady.between(start, start + 0.01).rms() / steady.between(0.1, 3.0).rms(), 1.0, 0.02);
        }
    }
}

#[test]
fn a_stop_or_a_change_of_volume_does_not_click() {
    let (sound, mut voice) = (tone(), None);
    let [left, _] = Signal::mixed(40, |tick, audio| match tick {
        0 => voice = Some(audio.play(&sound, looped())),
        10 => audio.set_volume(Bus::Effects, 0.0),
        14 => audio.set_volume(Bus::Effects, 1.0),
        20 => audio.stop(voice.unwrap(), 0.0),
        _ => {}
    });
    assert!(left.largest_jump() < SMOOTH);
    assert_eq!(left.between(0.19, 0.23).peak(), 0.0);
    assert!(left.between(0.3, 0.33).peak() > 0.24);
    assert_eq!(left.between(0.35, 1.0).peak(), 0.0);
}

#[test]
fn new_music_fades_in_as_the_old_fades_out() {
    let (old, new) = (tone(), synth("{ pitch = 1000, duration = 3, normalize = false, volume = 0.25 }"));
    let [left, _] = Signal::mixed(120, |tick, audio| match tick {
        0 => audio.music(Some(&old), looped()),
        30 => audio.music(Some(&new), PlayOptions { fade_in_seconds: 1.0, ..looped() }),
        _ => {}
    });
    for (seconds, share) in [(0.25, 0.0), (0.75, 0.25), (1.25, 0.75), (1.75, 1.0)] {
        let moment = left.between(seconds - 0.05, seconds + 0.05);
        assert_near(moment.level_at(1000.0), 0.25 * share, 0.005);
        assert_near(moment.level_at(400.0), 0.25 * (1.0 - share), 0.005);
    }
}

#[test]
fn the_games_levels_and_the_players_multiply() {
    let ((mut mixer, mut output), mut audio) = (Mixer::new(48000), Audio::new());
    audio.music(Some(&tone()), looped());
    audio.play(&tone(), PlayOptions { pitch: 2.0, ..looped() });
    audio.set_volume(Bus::Master, 0.5);
    audio.set_volume(Bus::Music, 0.8);
    mixer.set_volumes(0.5, 0.1);
    mixer.apply(&audio.take_commands());
    let heard = take(&mut output, 0.5);
    assert_near(heard.level_at(400.0), 0.25 * 0.5 * 0.8 * 0.5, 0.001);
    assert_near(heard.level_at(800.0), 0.25 * 0.5 * 0.1, 0.001);
}

#[test]
fn the_present_music_takes_a_new_volume_and_keeps_its_place() {
    let ((mut mixer, mut output), mut audio, tone) = (Mixer::new(48000), Audio::new(), tone());
    audio.music(Some(&tone), PlayOptions::default());
    mixer.apply(&audio.take_commands());
    take(&mut output, 0.4);
    for volume in [0.1, 0.5] {
        audio.music(Some(&tone), PlayOptions { volume, ..PlayOptions::default() });
    }
    let commands = audio.take_commands();
    mixer.apply(&commands);
    let heard = take(&mut output, 1.0);
    assert_near(heard.between(0.1, 0.5).level_at(400.0), 0.25 * 0.5, 0.001);
    assert_near(heard.audible_seconds(), 0.6, 0.02);
    assert_eq!((commands.len(), audio.take_started().len()), (1, 1));
}

#[test]
fn a_pause_holds_a_voice_where_it_is_and_a_reset_ends_it() {
    let ((mut mixer, mut output), mut audio) = (Mixer::new(48000), Audio::new());
    audio.play(&tone(), PlayOptions::default());
    mixer.apply(&audio.take_commands());
    take(&mut output, 0.4);
    mixer.set_paused(true);
    assert_eq!(take(&mut output, 2.0).between(0.02, 2.0).peak(), 0.0);
    mixer.set_paused(false);
    assert_near(take(&mut output, 1.0).audible_seconds(), 0.6, 0.02);

    audio.music(Some(&tone()), looped());
    mixer.apply(&audio.take_commands());
    mixer.set_paused(true);
    mixer.reset();
    take(&mut output, 0.1);
    mixer.set_paused(false);
    assert_eq!(take(&mut output, 0.1).peak(), 0.0);
}

#[test]
fn the_audio_callback_waits_for_a_sound_instead_of_rendering_it() {
    let ((mut mixer, mut output), mut audio) = (Mixer::new(48000), Audio::new());
    let sound = synth("{ duration = 0.2 }");
    audio.play(&sound, PlayOptions::default());
    mixer.apply(&audio.take_commands());
    assert_eq!(take(&mut output, 0.5).peak(), 0.0);
    sound.samples();
    assert_near(take(&mut output, 0.5).audible_seconds(), 0.23, 0.01);
}

#[test]
fn the_shortest_loops_at_the_widest_speeds_still_play() {
    for (sample_rate, pitch) in [(768_000, 64.0), (1000, 0.01)] {
        let sound = Sound::recorded("dot", sample_rate, true, vec![8192, 8192], Vec::new());
        let [left, _] = played(&sound, PlayOptions { pitch, ..looped() }, 20);
        assert_near(left.between(0.2, 0.3).rms(), 0.25, 0.001);
    }
}
