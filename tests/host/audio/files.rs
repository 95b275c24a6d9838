//! Ogg and FLAC files are made with `sox`.

use std::f64::consts::TAU;
use std::process::Command;

use hotcart::cart::sound::{self, WavFile, decode};
use hotcart::machine::audio::{PlayOptions, Sound};
use hotcart::machine::limits::{Ledger, MEDIA_BYTES};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{Signal, assert_near};

#[derive(Clone, Copy, Debug)]
struct Wav {
    bits: u16,
    float: bool,
    channels: u16,
    rate: u32,
    extensible: bool,
    extra_chunks: bool,
    claimed_length: Option<u32>,
}

const PLAIN: Wav = Wav {
    bits: 16,
    float: false,
    channels: 1,
    rate: 22050,
    extensible: false,
    extra_chunks: false,
    claimed_length: None,
};

impl Wav {
    /// Half a second of 440 Hz at level 0.5.
    fn bytes(self) -> Vec<u8> {
        let chunk = |name: &[u8], length: Option<u32>, body: &[u8]| {
            [name, &length.unwrap_or(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
        };
        let mut data = Vec::new();
        for frame in 0..self.rate / 2 {
            let level = 0.5 * (TAU * 440.0 * f64::from(frame) / f64::from(self.rate)).sin();
            let sample = match (self.float, self.bits) {
                (true, 32) => (level as f32).to_le_bytes().to_vec(),
                (true, _) => level.to_le_bytes().to_vec(),
                (false, 8) => vec![(128.0 + level * 128.0).round() as u8],
                (false, bits) => ((level * 2_f64.powi(31)) as i32).to_le_bytes()[4 - usize::from(bits / 8)..].to_vec(),
            };
            data.extend(sample.repeat(self.channels.into()));
        }
        let (codec, frame_bytes): (u16, _) = (if self.float { 3 } else { 1 }, self.channels * self.bits / 8);
        let mut format = [if self.extensible { 0xFFFE } else { codec }, self.channels].map(u16::to_le_bytes).concat();
        format.extend([self.rate, self.rate * u32::from(frame_bytes)].map(u32::to_le_bytes).concat());
        format.extend([frame_bytes, self.bits].map(u16::to_le_bytes).concat());
        if self.extensible {
            format.extend([22, self.bits, (1 << self.channels) - 1, 0, codec].map(u16::to_le_bytes).concat());
            format.extend(b"\0\0\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71");
        }
        let extra = [chunk(b"JUNK", None, b"odd"), chunk(b"LIST", None, b"INFOINAM\x02\0\0\0a\0")].concat();
        let extra = if self.extra_chunks { &extra[..] } else { &[] };
        let body = [b"WAVE", extra, &chunk(b"fmt ", None, &format), &chunk(b"data", self.claimed_length, &data), extra];
        chunk(b"RIFF", self.claimed_length, &body.concat())
    }
}

fn load(bytes: &[u8]) -> Result<Sound, String> {
    decode("tone.wav", bytes, &Ledger::default())
}

/// A file of half a second with a sine at level 0.25 in each channel.
fn from_sox(format: &str, pitches: &[u32]) -> Vec<u8> {
    made_by_sox(format, &["-C", "8"], 0.5, &pitches.iter().map(u32::to_string).collect::<Vec<_>>())
}

/// A pitch may be a sweep, such as `200-900`.
fn made_by_sox(format: &str, options: &[&str], seconds: f64, pitches: &[impl AsRef<str>]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tone").with_extension(format);
    let mut sox = Command::new("sox");
    sox.args(["-r", "44100", "-c", &pitches.len().to_string(), "-n"]).args(options).arg(&path);
    sox.args(["synth", &seconds.to_string()]);
    sox.args(pitches.iter().flat_map(|hertz| ["sine", hertz.as_ref()])).args(["vol", "0.25"]);
    assert!(sox.status().expect("this test needs sox").success());
    std::fs::read(path).unwrap()
}

fn heard(sound: &Sound, options: PlayOptions, ticks: usize) -> Vec<f32> {
    let sides = Signal::mixed(ticks, |tick, audio| _ = (tick == 0).then(|| audio.play(sound, options)));
    sides.map(|side| side.samples).concat()
}

fn looped(loop_from: Option<f64>, loop_to: Option<f64>) -> PlayOptions {
    PlayOptions { looped: true, loop_from, loop_to, ..PlayOptions::default() }
}

#[test]
fn both_kinds_of_adpcm_have_the_right_pitch_length_and_level() {
    for encoding in ["ima-adpcm", "ms-adpcm"] {
        let sound = load(&made_by_sox("wav", &["-e", encoding], 0.5, &["440", "660"])).unwrap();
        assert_near(sound.duration(), 0.5, 0.001);
        assert_near(Signal::sides(&sound)[1].level_at(660.0), 0.25, 0.01);
    }
}

#[test]
fn a_files_loop_marks_are_as_if_the_script_had_given_them() {
    let made = |format, tags: &[&str]| {
        let options: Vec<&str> = tags.iter().flat_map(|tag| ["--add-comment", tag]).collect();
        made_by_sox(format, &options, 0.5, &["200-900"])
    };
    let with_sampler_chunk = |first: u32, last: u32| {
        let words = [60, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, first, last, 0, 0];
        [made("wav", &[]), b"smpl".to_vec(), words.map(u32::to_le_bytes).concat()].concat()
    };
    for (bytes, from, to) in [
        (with_sampler_chunk(4410, 13229), 0.1, 0.3),
        (with_sampler_chunk(90_000, u32::MAX), 0.0, 0.5),
        (made("ogg", &["LOOPSTART=4410", "LOOPLENGTH=8820"]), 0.1, 0.3),
        (made("ogg", &["LoopStart=0:00.2"]), 0.2, 0.5),
        (made("ogg", &["LOOPSTART=soon", "LOOPLENGTH=-4"]), 0.0, 0.5),
        (made("flac", &["LOOP_START=4410", "LOOP_END=13230"]), 0.1, 0.3),
    ] {
        let sound = load(&bytes).unwrap();
        assert!(
            heard(&sound, looped(None, None), 40) == heard(&sound, looped(Some(from), Some(to)), 40),
            "{from} to {to}"
        );
    }
}

#[test]
fn a_long_file_stays_compressed_and_sounds_as_it_would_decoded() {
    let sweep =
        |format| made_by_sox(format, &["-b", "16"][..if format == "flac" { 2 } else { 0 }], 12.0, &["200-900", "300"]);
    let (ogg, mp3) = (sweep("ogg"), include_bytes!("tone.mp3"));
    // The first frame of this MP3 only states its length.
    let second_frame = 4 + mp3[4..].windows(2).position(|bytes| bytes == &mp3[..2]).unwrap();
    for bytes in [ogg[..ogg.len() * 19 / 20].to_vec(), ogg, sweep("flac"), mp3[second_frame..].repeat(22)] {
        let ledger = Ledger::default();
        let (streamed, whole) = (sound::load("song", &bytes[..].into(), &ledger).unwrap(), load(&bytes).unwrap());
        assert_eq!((ledger.used(), streamed.frames()), (bytes.len(), whole.frames()));
        for options in [looped(Some(0.21), Some(0.4)), PlayOptions { pitch: 20.0, ..looped(Some(7.3), None) }] {
            assert!(heard(&streamed, options, 50) == heard(&whole, options, 50), "{options:?}");
        }
        assert!(streamed.rendered().is_none() && streamed.samples().data == whole.samples().data);
    }
}

#[test]
fn a_format_that_is_not_supported_is_named() {
    let opus = [&b"OggS"[..], &[0; 24], b"OpusHead"].concat();
    let module = [&[0; 1080][..], b"M.K."].concat();
    for (bytes, name) in [
        (made_by_sox("aiff", &[], 0.1, &["440"]), "it is AIFF, which is not supported: convert it to Ogg Vorbis"),
        (made_by_sox("wav", &["-e", "gsm"], 0.1, &["440"]), "a WAV that holds GSM"),
        (opus, "Ogg Opus"),
        (module, "a tracker module (MOD)"),
        (b"MThd\0\0\0\x06".to_vec(), "MIDI"),
        (b"version https://git-lfs".to_vec(), "git lfs pull"),
    ] {
        let error = load(&bytes).unwrap_err();
        assert!(error.contains(name), "{error}");
    }
}

#[test]
fn every_kind_of_wav_has_the_right_pitch_length_and_level() {
    for wav in [
        PLAIN,
        Wav { bits: 8, rate: 8000, ..PLAIN },
        Wav { bits: 24, channels: 2, rate: 96000, ..PLAIN },
        Wav { bits: 32, ..PLAIN },
        Wav { bits: 32, float: true, ..PLAIN },
        Wav { bits: 64, float: true, ..PLAIN },
        Wav { bits: 24, channels: 2, extensible: true, ..PLAIN },
        Wav { bits: 32, float: true, extensible: true, ..PLAIN },
        Wav { extra_chunks: true, ..PLAIN },
        Wav { claimed_length: Some(0), ..PLAIN },
        Wav { claimed_length: Some(0x7FFF_F000), ..PLAIN },
        Wav { claimed_length: Some(u32::MAX), ..PLAIN },
    ] {
        let sound = load(&wav.bytes()).unwrap_or_else(|error| panic!("{wav:?}: {error}"));
        assert_eq!((sound.duration(), sound.channels()), (0.5, wav.channels.into()), "{wav:?}");
        for side in Signal::sides(&sound) {
            assert_near(side.hertz(), 440.0, 0.1);
            assert_near(side.level_at(440.0), 0.5, 0.005);
        }
    }
}

#[test]
fn ogg_flac_and_mp3_have_the_right_pitch_length_and_level() {
    let mp3 = include_bytes!("tone.mp3").to_vec();
    for bytes in [from_sox("ogg", &[440, 660]), from_sox("flac", &[440, 660]), mp3] {
        let sound = load(&bytes).unwrap();
        assert_near(sound.duration(), 0.5, 0.001);
        for (side, hertz) in Signal::sides(&sound).iter().zip([440.0, 660.0]) {
            assert_near(side.between(0.05, 0.45).hertz(), hertz, 0.5);
            assert_near(side.level_at(hertz), 0.25, 0.02);
        }
    }
}

#[test]
fn six_channels_of_ogg_are_mixed_down_to_their_sides() {
    // In Vorbis order: left, centre, right, rear left, rear right, subwoofer.
    let pitches = [300, 500, 700, 900, 1100, 60];
    let sound = load(&from_sox("ogg", &pitches)).unwrap();
    assert_near(sound.duration(), 0.5, 0.001);
    let shares = [[1.0, 0.71, 0.0, 0.71, 0.0, 0.0], [0.0, 0.71, 1.0, 0.0, 0.71, 0.0]];
    for (side, shares) in Signal::sides(&sound).iter().zip(shares) {
        for (hertz, share) in pitches.into_iter().zip(shares) {
            assert_near(side.level_at(hertz.into()), 0.25 * share, 0.02);
        }
    }
}

#[test]
fn what_is_not_a_sound_is_refused_by_name() {
    assert!(load(b"<html>").unwrap_err().starts_with("cannot load \"tone.wav\": it is not a whole WAV"));
    assert_eq!(load(&PLAIN.bytes()[..44]).unwrap_err(), "cannot load \"tone.wav\": it holds no sound");
    let ledger = Ledger::default();
    let _nearly_all = ledger.lease(MEDIA_BYTES - 5000).unwrap();
    assert!(decode("tone.wav", &PLAIN.bytes(), &ledger).unwrap_err().contains("limit of 1024 MiB"));
    assert_eq!(ledger.used(), MEDIA_BYTES - 5000);
}

#[test]
fn a_damaged_file_plays_in_part_or_is_refused() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    for whole in [PLAIN.bytes(), from_sox("ogg", &[440]), from_sox("flac", &[440]), include_bytes!("tone.mp3").to_vec()]
    {
        for _ in 0..60 {
            let mut bytes = whole[..64.max(random.next_u32() as usize % whole.len())].to_vec();
            bytes[random.next_u32() as usize % 64] = random.next_u32() as u8;
            match load(&bytes) {
                Ok(sound) => assert!(sound.frames() > 0),
                Err(error) => assert!(error.contains("tone.wav"), "{error}"),
            }
        }
    }
}

#[test]
fn a_written_wav_reads_back() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut wav = WavFile::create(file.path()).unwrap();
    wav.write(&[0.25, -0.25, 0.0, 1.0]).unwrap();
    wav.finish().unwrap();
    let sound = load(&std::fs::read(file.path()).unwrap()).unwrap();
    assert_eq!((sound.sample_rate(), &sound.samples().data[..]), (48000, &[8192, -8192, 0, 32767][..]));
}
