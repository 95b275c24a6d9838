//! The speaker on a device that the test plays the part of, and on a PulseAudio server that the test starts.

use std::any::Any;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::sleep;
use std::time::{Duration, Instant};

use cpal::{FromSample, Sample};
use hotcart::desktop::speaker::{Device, Feed, Speaker};
use hotcart::machine::audio::{Audio, PlayOptions, Sound};

use super::{Signal, assert_near, synth};

const PATIENCE: Duration = Duration::from_secs(60);

/// Opens with each of a list of rates and channels in turn, or fails to, and hands the feed to the test.
struct Scripted {
    outcomes: std::vec::IntoIter<Option<(u32, u16)>>,
    attempts: Sender<Attempt>,
}

struct Attempt {
    at: Instant,
    feed: Option<Feed>,
    /// Disconnects when the speaker closes the device.
    stream: Receiver<()>,
}

impl Device for Scripted {
    fn open(&mut self, feed_for: &mut dyn FnMut(u32, u16) -> Feed) -> Result<Box<dyn Any>, String> {
        let outcome = self.outcomes.next().flatten();
        let (open, stream) = mpsc::channel::<()>();
        let feed = outcome.map(|(rate, channels)| feed_for(rate, channels));
        let _ = self.attempts.send(Attempt { at: Instant::now(), feed, stream });
        outcome.map(|_| Box::new(open) as Box<dyn Any>).ok_or_else(|| "unplugged".into())
    }
}

fn scripted(outcomes: Vec<Option<(u32, u16)>>) -> (Speaker, impl Fn() -> Attempt, Receiver<String>) {
    let ((attempts, made), (report, reports)) = (mpsc::channel(), mpsc::channel());
    let device = Scripted { outcomes: outcomes.into_iter(), attempts };
    let speaker = Speaker::on(device, move |line| _ = report.send(line.to_string()));
    (speaker, move || made.recv_timeout(PATIENCE).unwrap(), reports)
}

fn play(speaker: &Speaker, sound: &Sound, looped: bool) {
    let mut audio = Audio::new();
    audio.play(sound, PlayOptions { looped, ..PlayOptions::default() });
    speaker.send(audio.take_commands());
}

fn hum() -> Sound {
    synth("{ duration = 5, normalize = false, volume = 0.5, envelope = { attack = 0.01, release = 0.01 } }")
}

/// Takes samples as a device would until they are audible, and gives half a second of the first channel from there.
fn listen<T: Sample + FromSample<f32>>(feed: &mut Feed, rate: u32, channels: u16) -> Signal
where
    f32: FromSample<T>,
{
    let (start, mut samples) = (Instant::now(), Vec::new());
    while samples.len() < rate as usize / 2 * usize::from(channels) {
        let mut buffer = vec![T::EQUILIBRIUM; 1000 * usize::from(channels)];
        feed.fill(&mut buffer);
        samples.extend(buffer.into_iter().map(f32::from_sample));
        if samples.iter().all(|&sample| sample == 0.0) {
            samples.clear();
            assert!(start.elapsed() < PATIENCE, "nothing was heard");
            sleep(Duration::from_millis(1));
        }
    }
    Signal::channel(&samples, 0, channels.into(), rate)
}

#[test]
fn every_sample_type_channel_count_and_rate_gives_the_same_pitch_and_length() {
    let beep = synth("{ duration = 0.25, normalize = false, volume = 0.5, envelope = { attack = 0, release = 0 } }");
    for listen in [listen::<u8>, listen::<i16>, listen::<cpal::I24>, listen::<i32>, listen::<f32>] {
        for (rate, channels) in [(16000, 1), (44100, 2), (48000, 6), (192_000, 8)] {
            let (speaker, next_attempt, _) = scripted(vec![Some((rate, channels))]);
            let mut feed = next_attempt().feed.unwrap();
            play(&speaker, &beep, false);
            let heard = listen(&mut feed, rate, channels);
            assert_near(heard.between(0.07, 0.24).hertz(), 440.0, 0.5);
            assert_near(heard.audible_seconds(), 0.25, 0.002);
            assert_near(heard.peak(), 0.5, 0.01);
        }
    }
}

#[test]
fn a_long_sound_has_no_gap_while_other_commands_come() {
    let (speaker, next_attempt, _) = scripted(vec![Some((48000, 2))]);
    let mut feed = next_attempt().feed.unwrap();
    play(&speaker, &hum(), false);
    listen::<f32>(&mut feed, 48000, 2);
    for tenth in 0..40 {
        speaker.set_volumes(1.0, 1.0);
        let mut samples = vec![0.0_f32; 9600];
        samples.chunks_mut(320).for_each(|buffer| feed.fill(buffer));
        let level = Signal::channel(&samples, 0, 2, 48000).level_at(440.0);
        assert!((level - 0.5).abs() < 0.005, "the level was {level} in tenth {tenth}");
    }
}

#[test]
fn a_device_that_will_not_open_costs_one_line_and_is_tried_less_and_less_often() {
    let (speaker, next_attempt, reports) = scripted(Vec::new());
    play(&speaker, &hum(), true);
    let times = [(); 4].map(|()| next_attempt().at);
    assert!(times[1] - times[0] >= Duration::from_millis(250) && times[3] - times[2] >= Duration::from_secs(1));
    assert_eq!(reports.try_iter().collect::<Vec<_>>(), ["playing without sound until there is a speaker (unplugged)"]);
}

#[test]
fn music_goes_on_from_the_right_place_on_a_device_that_returns_at_another_rate() {
    let (speaker, next_attempt, reports) = scripted(vec![Some((48000, 2)), None, Some((16000, 1))]);
    let mut feed = next_attempt().feed.unwrap();
    let steps = ["12"; 29].join(", ");
    play(&speaker, &synth(&format!("{{ duration = 30, steps = {{ 0, {steps} }} }}")), true);
    assert_near(listen::<f32>(&mut feed, 48000, 2).between(0.1, 0.5).hertz(), 440.0, 0.5);

    assert!(next_attempt().feed.is_none());
    let mut feed = next_attempt().feed.unwrap();
    assert_near(listen::<i16>(&mut feed, 16000, 1).between(0.1, 0.5).hertz(), 880.0, 0.5);
    assert_eq!(reports.try_iter().count(), 1);
}

#[test]
fn a_device_that_is_no_longer_the_default_is_replaced_without_a_word() {
    let (speaker, next_attempt, reports) = scripted(vec![Some((48000, 2)), Some((16000, 1))]);
    let first = next_attempt().feed.unwrap();
    play(&speaker, &hum(), true);
    first.reopener()();
    assert_near(listen::<f32>(&mut next_attempt().feed.unwrap(), 16000, 1).between(0.1, 0.5).hertz(), 440.0, 0.5);
    assert_eq!(reports.try_iter().count(), 0);
}

#[test]
fn a_long_pause_closes_the_device_and_play_reopens_it() {
    let (speaker, next_attempt, reports) = scripted(vec![Some((48000, 2)); 2]);
    let first = next_attempt();
    speaker.set_volumes(1.0, 0.5);
    play(&speaker, &hum(), true);
    speaker.set_paused(true);
    assert_eq!(first.stream.recv_timeout(PATIENCE), Err(mpsc::RecvTimeoutError::Disconnected));
    speaker.set_paused(false);
    assert_near(listen::<f32>(&mut next_attempt().feed.unwrap(), 48000, 2).peak(), 0.25, 0.01);
    assert_eq!(reports.try_iter().count(), 0);
}

#[cfg(target_os = "linux")]
mod pulse_audio {
    use std::io::{BufRead, BufReader, Read};
    use std::path::Path;
    use std::process::{Child, Command, Stdio};

    use super::*;

    /// A process that ends with the test.
    struct Running(Child);

    impl Drop for Running {
        fn drop(&mut self) {
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }

    /// A command that can reach no sound server or card but the test's own.
    fn confined(program: impl AsRef<std::ffi::OsStr>, home: &Path) -> Command {
        std::fs::write(home.join(".asoundrc"), "pcm.!default { type pulse }\n").unwrap();
        let mut command = Command::new(program);
        command.env("HOME", home).env("XDG_CONFIG_HOME", home).env("XDG_RUNTIME_DIR", home);
        command.env("ALSA_CONFIG_PATH", home.join(".asoundrc"));
        command.env("PULSE_SERVER", format!("unix:{}/pulse/native", home.display()));
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").stdout(Stdio::piped()).stderr(Stdio::null());
        command
    }

    fn server(home: &Path, rate: u32) -> Running {
        let mut command = confined("pulseaudio", home);
        command.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes"]);
        command.args(["-L", &format!("module-null-sink sink_name=t rate={rate}"), "-L", "module-native-protocol-unix"]);
        let server = Running(command.spawn().expect("this test needs pulseaudio"));
        let start = Instant::now();
        while clients(home).is_none() {
            assert!(start.elapsed() < PATIENCE, "pulseaudio did not start");
            sleep(Duration::from_millis(50));
        }
        server
    }

    /// The clients that are playing, each by a number that is never used again. Opening the device makes a new client;
    /// the number of its stream would not do, since ALSA also replaces that after an underrun.
    fn clients(home: &Path) -> Option<Vec<String>> {
        let output = confined("pactl", home).args(["list", "short", "sink-inputs"]).output().unwrap();
        let client = |line: &str| line.split('\t').nth(2).map(String::from);
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).lines().filter_map(client).collect())
    }

    fn playing_client(home: &Path) -> String {
        (0..100).find_map(|_| clients(home)?.pop()).expect("nothing is playing")
    }

    /// Waits for the hum, and then requires it at its pitch and level in two thirds of the next `tenths` of a second.
    /// A busy machine starves the server now and then, so the test on a scripted device is the one that allows no gap.
    fn hear_hum(home: &Path, tenths: usize) {
        let options = ["-d", "t.monitor", "--format=float32le", "--rate=8000", "--channels=1", "--latency-msec=100"];
        let mut recorder = Running(confined("parec", home).args(options).spawn().unwrap());
        let mut pipe = recorder.0.stdout.take().unwrap();
        let heard = std::iter::repeat_with(|| {
            let mut samples = vec![0.0_f32; 800];
            pipe.read_exact(bytemuck::cast_slice_mut(&mut samples)).unwrap();
            Signal { samples, rate: 8000 }.level_at(440.0)
        });
        let is_hum = heard.take(600).map(|level| (level - 0.5).abs() < 0.02);
        let whole = is_hum.skip_while(|is_hum| !is_hum).take(tenths).filter(|is_hum| *is_hum).count();
        assert!(whole * 3 >= tenths * 2, "only {whole} of {tenths} tenths of a second were whole");
    }

    /// The speaker takes its device from the environment, so the test runs itself again in the one that it has set up.
    #[test]
    fn a_server_that_is_missing_comes_goes_and_returns_costs_one_line_each_time() {
        const PLAYER: &str = "HOTCART_TEST_PLAYER";
        if std::env::var_os(PLAYER).is_some() {
            let speaker = Speaker::open();
            play(&speaker, &hum(), true);
            std::io::stdin().read_to_end(&mut Vec::new()).unwrap();
            return;
        }
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path();
        let mut command = confined(std::env::current_exe().unwrap(), home);
        command.args(["--nocapture", "a_server_that_is_missing_comes_goes"]).env(PLAYER, "1");
        let mut player = Running(command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(player.0.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.next().unwrap().starts_with("hotcart: playing without sound"));

        let first = server(home, 48000);
        hear_hum(home, 1);
        let client = playing_client(home);
        hear_hum(home, 60);
        assert_eq!(playing_client(home), client, "a device that was playing well was reopened");
        drop(first);

        let _second = server(home, 22050);
        hear_hum(home, 30);
        drop(player);
        assert_eq!(
            lines.collect::<Vec<_>>(),
            ["hotcart: playing without sound until there is a speaker (the device has stopped)"]
        );
    }
}
