use hotcart::machine::audio::Sound;
use hotcart::machine::limits::{Ledger, MEDIA_BYTES};
use hotcart::machine::value::Value;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{Signal, assert_near, lua, synth};

fn heard(fields: &str) -> Signal {
    Signal::of(&synth(&format!("{{ duration = 1, {fields} }}")))
}

#[test]
fn a_pitch_is_hertz_or_a_note() {
    for (pitch, hertz) in [("330", 330.0), ("'a4'", 440.0), ("'C#5'", 554.37), ("'bb2'", 116.54), ("'c4'", 261.63)] {
        assert_near(heard(&format!("pitch = {pitch}")).hertz(), hertz, 0.1);
    }
}

#[test]
fn each_wave_has_its_own_harmonics() {
    for (wave, second, third) in [
        ("wave = 'sine'", 0.0, 0.0),
        ("wave = 'triangle'", 0.0, 1.0 / 9.0),
        ("wave = 'square'", 0.0, 1.0 / 3.0),
        ("wave = 'square', duty = 1 / 3", 0.5, 0.0),
        ("wave = 'saw'", 0.5, 1.0 / 3.0),
        ("harmonics = { 1, 0.2, 0.7 }", 0.2, 0.7),
    ] {
        let signal = heard(&format!("pitch = 200, {wave}"));
        assert_near(signal.level_at(400.0) / signal.level_at(200.0), second, 0.01);
        assert_near(signal.level_at(600.0) / signal.level_at(200.0), third, 0.01);
    }
}

#[test]
fn a_plucked_string_is_in_tune_and_dies_away() {
    let signal = heard("wave = 'pluck', pitch = 660");
    let start = signal.between(0.0, 0.5);
    assert!(start.level_at(660.0) > 3.0 * start.level_at(654.0).max(start.level_at(666.0)));
    assert!(signal.between(0.8, 1.0).rms() < 0.3 * start.rms());
}

#[test]
fn a_high_saw_does_not_alias() {
    let signal = heard("wave = 'saw', pitch = 5000");
    // Its ninth harmonic would fold back to here, at a ninth of the level.
    assert!(signal.level_at(3000.0) < 0.003 * signal.level_at(5000.0));
}

#[test]
fn pitch_slides_glides_steps_and_wobbles() {
    let around = |signal: &Signal, seconds: f64| signal.between(seconds - 0.02, seconds + 0.02).hertz();
    assert_near(around(&heard("pitch = 800, slide = -24"), 0.5), 400.0, 3.0);
    assert_near(around(&heard("pitch = { 400, 1600, 400 }"), 0.75), 800.0, 6.0);
    let arpeggio = heard("pitch = 400, steps = { 0, 12 }, transpose = 12");
    assert_near(around(&arpeggio, 0.45), 800.0, 1.0);
    assert_near(around(&arpeggio, 0.55), 1600.0, 1.0);
    let siren = heard("pitch = 800, vibrato = { rate = 1, depth = 12 }");
    assert_near(around(&siren, 0.25), 1600.0, 8.0);
    assert_near(around(&siren, 0.75), 400.0, 2.0);
}

#[test]
fn the_level_follows_the_envelope_and_the_tremolo() {
    let around = |signal: &Signal, seconds: f64| signal.between(seconds - 0.001, seconds + 0.001).peak();
    let envelope = "envelope = { attack = 0.2, decay = 0.2, sustain = 0.5, release = 0.4 }";
    let shaped = heard(&format!("pitch = 2000, normalize = false, {envelope}"));
    for (seconds, level) in [(0.1, 0.5), (0.2, 1.0), (0.7, 0.5), (1.2, 0.25), (1.399, 0.0)] {
        assert_near(around(&shaped, seconds), level, 0.02);
    }
    let trembling = heard("pitch = 2000, normalize = false, tremolo = { rate = 2, depth = 0.75 }");
    assert_near(around(&trembling, 0.25), 0.25, 0.02);
    assert_near(around(&trembling, 0.5), 1.0, 0.02);
}

#[test]
fn fm_drive_and_detune_add_partials() {
    for (fields, hertz) in [("fm = { ratio = 3.5 }", 900.0), ("drive = 1", 600.0), ("detune = 12", 400.0)] {
        let signal = heard(&format!("pitch = 200, {fields}"));
        assert!(signal.level_at(hertz) > 0.2 * signal.level_at(200.0), "{fields}");
    }
}

#[test]
fn filters_pass_their_band_and_sweep() {
    let filtered = |filter: &str| heard(&format!("pitch = 1000, normalize = false, filter = {{ {filter} }}"));
    assert!(filtered("cutoff = 100").rms() < 0.02);
    assert!(filtered("cutoff = 9000").rms() > 0.65);
    assert!(filtered("type = 'highpass', cutoff = 9000").rms() < 0.02);
    let swept = filtered("type = 'bandpass', cutoff = { 100, 10000 }, resonance = 0.5");
    assert!(swept.between(0.45, 0.55).rms() > 4.0 * swept.between(0.0, 0.1).rms().max(swept.between(0.9, 1.0).rms()));
}

#[test]
fn layers_repeats_and_echoes_come_on_time() {
    let sound = synth(
        "{ pitch = 500, duration = 0.1, repeats = { count = 3, every = 0.4, spacing = 0.5, transpose = 12 },
           layers = { { pitch = 300, delay = 0.8, duration = 0.1 } } }",
    );
    assert_near(sound.duration(), 0.93, 0.001);
    let signal = Signal::of(&sound);
    for (seconds, hertz) in [(0.0, 500.0), (0.4, 1000.0), (0.6, 2000.0), (0.8, 300.0)] {
        assert_near(signal.between(seconds, seconds + 0.1).hertz(), hertz, 1.0);
    }
    assert_eq!(signal.between(0.14, 0.39).peak(), 0.0);

    let echoing = Signal::of(&synth("{ duration = 0.1, echo = { delay = 0.3, feedback = 0.5 } }"));
    assert_near(echoing.between(0.6, 0.7).peak() / echoing.peak(), 0.25, 0.01);
    assert!(Signal::of(&synth("{ duration = 0.1, reverb = 0.5 }")).between(0.3, 0.4).rms() > 0.001);
}

#[test]
fn sounds_are_alike_in_loudness_until_volume_says_otherwise() {
    for fields in ["", "wave = 'square'", "wave = 'noise'", "wave = 'metal'", "filter = { cutoff = 50 }"] {
        assert_near(heard(fields).rms(), 0.13, 0.04);
    }
    assert_near(heard("volume = 0.5").rms() / heard("").rms(), 0.5, 0.001);
}

#[test]
fn a_sound_is_booked_at_once_and_rendered_when_needed() {
    let ledger = Ledger::default();
    let sound = Sound::synth(&lua("{ duration = 10, reverb = 1 }"), &ledger).unwrap();
    assert!(sound.rendered().is_none());
    assert!(ledger.used() >= size_of_val(&sound.samples().data[..]));
    drop(sound);
    assert_eq!(ledger.used(), 0);

    let _nearly_all = ledger.lease(MEDIA_BYTES - 1000).unwrap();
    assert!(Sound::synth(&lua("{}"), &ledger).unwrap_err().contains("limit of 1024 MiB"));
}

#[test]
fn a_description_always_gives_the_same_samples() {
    let description = "{ wave = 'noise', filter = { cutoff = { 4000, 200 } }, reverb = 0.3, layers = { { fm = {} } } }";
    assert_eq!(synth(description).samples().data, synth(description).samples().data);
}

#[test]
fn a_mistake_is_named_with_its_mend() {
    for (description, message) in [
        ("{ ptich = 1 }", "the description has no field \"ptich\" (did you mean \"pitch\"?)"),
        ("{ wave = 'sqare' }", "not \"sqare\" (did you mean \"square\"?)"),
        ("{ pitch = 'h4' }", "pitch must be hertz from 1 to 20000 or a note such as \"c#4\", not \"h4\""),
        (
            "{ layers = { {}, { envelope = { decay = -1 } } } }",
            "layers[2].envelope.decay must be a number from 0 to 30",
        ),
        ("{ vibrato = 3 }", "vibrato must be a table (with rate, depth), not 3"),
        ("{ filter = {} }", "filter needs the field \"cutoff\""),
        ("{ duration = 0/0 }", "duration must be a number from 0 to 30"),
        ("{ duration = 20, repeats = { count = 5 } }", "the sound lasts 100 s, and the limit is 30 s"),
        ("{ duration = 20, repeats = { count = 200, every = 0 } }", "the limit is 600 s"),
    ] {
        let error = Sound::synth(&lua(description), &Ledger::default()).unwrap_err();
        assert!(error.contains(message), "{description}: {error}");
    }
}

#[test]
fn extreme_descriptions_render_finite_samples() {
    const FIELDS: &[&[&str]] = &[
        &["wave = 'saw'", "wave = 'square'", "wave = 'noise'", "wave = 'pluck'", "wave = 'metal'"],
        &["pitch = 1", "pitch = 20000", "pitch = { 1, 20000, 1 }"],
        &["duration = 0", "duration = 0.02"],
        &["slide = 120", "slide = -120"],
        &["detune = 120", "detune = -120"],
        &["harmonics = { 16, -16 }", "harmonics = { 0 }"],
        &["envelope = { attack = 0, decay = 1e-40, release = 0 }", "envelope = { attack = 0.1, sustain = 1 }"],
        &["fm = { ratio = 64, depth = 100, decay = 1e-40 }", "fm = { ratio = 0 }"],
        &["vibrato = { rate = 500, depth = 48 }"],
        &["drive = 1"],
        &["filter = { cutoff = { 1, 20000, 1 }, resonance = 1, time = 0 }", "filter = { cutoff = 1 }"],
        &["repeats = { count = 256, every = 0, transpose = 120, volume = 4 }", "repeats = { count = 99, spacing = 4 }"],
        &["echo = { delay = 0.001, feedback = 0.9 }", "echo = { feedback = 0 }"],
        &["normalize = false"],
    ];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut rendered = 0;
    for _ in 0..150 {
        let chosen = FIELDS.iter().filter_map(|choices| choices.get(random.next_u32() as usize % (choices.len() + 1)));
        let description: Value = lua(&format!("{{ {} }}", chosen.copied().collect::<Vec<_>>().join(", ")));
        if let Ok(sound) = Sound::synth(&description, &Ledger::default()) {
            assert!(sound.samples().scale.is_finite(), "{description}");
            assert!(sound.samples().data.len() >= sound.frames(), "{description}");
            rendered += 1;
        }
    }
    assert!(rendered > 75);
}
