//! Sound, from a script to a PulseAudio sink of the test's own.

use super::rig::{Display, Home, Process};

const RATE: usize = 48_000;

const GAME: &str = r#"
local tone = audio.synth({ name = "tone", wave = "sine", pitch = 660, duration = 2 })
function _init() audio.play(tone, { loop = true }) end
"#;

/// The pitch of each tenth of a second that is loud from end to end, by counting rises through zero.
fn pitches(recording: &[u8]) -> Vec<usize> {
    let samples: Vec<i16> = recording.as_chunks().0.iter().map(|bytes| i16::from_le_bytes(*bytes)).collect();
    let is_loud = |stretch: &&[i16]| stretch.chunks(100).all(|cycle| cycle.iter().any(|&sample| sample > 1000));
    let rises = |stretch: &[i16]| stretch.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
    samples.chunks_exact(RATE / 10).filter(is_loud).map(|stretch| rises(stretch) * 10).collect()
}

#[test]
fn a_sound_reaches_the_speaker_at_its_pitch() {
    let home = Home::with(&[("main.lua", GAME), (".asoundrc", "pcm.!default { type pulse }\n")]);
    let socket = home.path("socket");
    let server = format!("unix:{}", socket.display());
    let mut command = home.command("pulseaudio");
    command.args([
        "-n",
        "--daemonize=no",
        "--exit-idle-time=-1",
        "--use-pid-file=no",
        "--realtime=no",
        "--high-priority=no",
    ]);
    // The sink's rate is not the mixer's, so a rate that is ignored anywhere shows as a wrong pitch.
    command.args(["-L", "module-null-sink sink_name=sink rate=44100", "-L"]);
    command.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()));
    let mut pulse = Process::start(&mut command);
    pulse.until("its socket", |_| socket.exists().then_some(()));

    let mut command = home.command("parec");
    command.args(["-s", &server, "-d", "sink.monitor", "--format=s16le", "--channels=1", "--latency-msec=50"]);
    let _recorder = Process::start(command.args([&format!("--rate={RATE}"), "--raw", "heard"]));

    let display = Display::start();
    let mut command = home.command(super::rig::HOTCART);
    command.args(["main.lua", "--renderer", "cpu"]).env("DISPLAY", &display.name).env("PULSE_SERVER", &server);
    let mut game = Process::start(&mut command);
    let mut heard = game.until("a second of sound", |_| {
        Some(pitches(&std::fs::read(home.path("heard")).ok()?)).filter(|pitches| pitches.len() >= 10)
    });
    heard.sort_unstable();
    assert!((650..=670).contains(&heard[heard.len() / 2]), "heard {heard:?} Hz");
    assert_eq!(game.stderr(), "");
}
