use hotcart::machine::audio::{Audio, Bus, Command, PlayOptions};

use super::synth;

fn looped() -> PlayOptions {
    PlayOptions { looped: true, ..PlayOptions::default() }
}

fn ticks_until_silent(audio: &mut Audio) -> usize {
    std::iter::from_fn(|| (!audio.playing().is_empty()).then(|| audio.advance())).take(1000).count()
}

#[test]
fn a_voice_plays_for_its_length_in_ticks_without_being_rendered() {
    let (mut audio, sound) = (Audio::new(), synth("{ duration = 0.47 }"));
    audio.play(&sound, PlayOptions::default());
    assert_eq!(ticks_until_silent(&mut audio), 30);
    audio.play(&sound, PlayOptions { pitch: 2.0, ..PlayOptions::default() });
    assert_eq!(ticks_until_silent(&mut audio), 15);
    let voice = audio.play(&sound, looped());
    assert_eq!(ticks_until_silent(&mut audio), 1000);
    audio.stop(voice, 1.0);
    audio.stop(voice, 5.0);
    assert_eq!(ticks_until_silent(&mut audio), 60);
    assert!(sound.rendered().is_none());
}

#[test]
fn the_oldest_effect_gives_way_and_the_music_does_not() {
    let (mut audio, sound) = (Audio::new(), synth("{ name = 'blip' }"));
    audio.music(Some(&synth("{ name = 'tune' }")), looped());
    let voices: Vec<_> = (0..64).map(|_| audio.play(&sound, PlayOptions::default())).collect();
    assert_eq!((audio.playing().len(), audio.playing()[0].as_str()), (64, "tune"));
    assert!(!audio.is_playing(voices[0]) && audio.is_playing(voices[1]));
}

#[test]
fn the_present_music_plays_on_and_new_music_fades_over_it() {
    let (mut audio, first, second) = (Audio::new(), synth("{ name = 'first' }"), synth("{ name = 'second' }"));
    audio.music(Some(&first), looped());
    audio.music(Some(&first), looped());
    audio.music(Some(&second), PlayOptions { fade_in_seconds: 0.5, ..looped() });
    assert_eq!(audio.take_started(), ["first", "second"]);
    (0..29).for_each(|_| audio.advance());
    assert_eq!(audio.playing(), ["first", "second"]);
    audio.advance();
    assert_eq!(audio.playing(), ["second"]);
    audio.music(None, looped());
    assert!(audio.playing().is_empty());
}

#[test]
fn a_script_that_plays_without_end_queues_only_what_can_be_heard() {
    let (mut audio, sound) = (Audio::new(), synth("{}"));
    for _ in 0..20_000 {
        let voice = audio.play(&sound, PlayOptions::default());
        audio.stop(voice, 1.0);
        audio.set_volume(Bus::Effects, 0.5);
    }
    assert_eq!(audio.take_commands().len(), 2 * 64 + 1);
}

#[test]
fn a_late_mixer_is_told_the_levels_and_how_far_each_voice_has_got() {
    let mut audio = Audio::new();
    audio.set_volume(Bus::Music, 0.25);
    audio.play(&synth("{ duration = 0.1 }"), PlayOptions::default());
    audio.music(Some(&synth("{}")), looped());
    (0..90).for_each(|_| audio.advance());
    let commands = audio.resume_commands();
    assert!(commands.contains(&Command::Volume { bus: Bus::Music, level: 0.25 }));
    assert!(matches!(&commands[3..], [Command::Play(play)] if play.elapsed_seconds == 1.5));
}
