//! The mixer, and long sound files.

use hotcart::cart::Cart;
use hotcart::machine::audio::{Command, Mixer, Recorder};
use hotcart::machine::limits::Ledger;
use hotcart::session::Config;

use crate::measure::{ms, report, start, typical};

const RATE: u32 = 48_000;
const BUFFER_FRAMES: usize = 512;

const CHOIR: &str = r#"
    function _init()
      local hum = audio.synth({ name = "hum", wave = "saw", pitch = 220 })
      for voice = 1, 64 do
        audio.play(hum, { loop = true, volume = 0.1, pitch = 0.5 + voice / 50, pan = voice / 32 - 1 })
      end
    end
"#;

pub fn voices() -> Result<(), String> {
    let mut session = start(Cart::from_files([("main.lua", CHOIR)]), Config::default())?;
    let (mut mixer, mut output) = Mixer::new(RATE);
    let commands = session.take_effects().audio;
    for command in &commands {
        if let Command::Play(play) = command {
            play.sound.samples();
        }
    }
    mixer.apply(&commands);
    let mut buffer = [0.0; 2 * BUFFER_FRAMES];
    let seconds = typical(|| {
        output.render(&mut buffer, 2);
        Ok::<_, String>(())
    })?;
    if buffer.iter().all(|&sample| sample == 0.0) {
        return Err("the voices were silent".into());
    }
    let share = seconds * f64::from(RATE) / BUFFER_FRAMES as f64;
    report(
        format_args!("{} voices, each at its own pitch", session.playing().len()),
        format_args!("{:.2}% of a core", share * 100.0),
    );
    Ok(())
}

/// Ten four-minute Ogg files, which `sox` makes. The target is a start in 0.2 s.
pub fn songs() -> Result<(), String> {
    let arguments = "-r 44100 -c 2 -n -C 4 -t ogg - synth 240 pinknoise sine 200-900 vol 0.3".split(' ');
    let song =
        std::process::Command::new("sox").args(arguments).output().map_err(|error| format!("sox: {error}"))?.stdout;
    let main = "songs = {} for n = 1, 10 do songs[n] = audio.sound(n .. '.ogg') end audio.music(songs[1])";
    let names: Vec<String> = (1..=10).map(|number| format!("{number}.ogg")).collect();
    let cart =
        Cart::from_files(names.iter().map(|name| (name.as_str(), &song[..])).chain([("main.lua", main.as_bytes())]));
    let streamed = typical(|| start(cart.clone(), Config::default()))?;
    let whole = 10.0 * typical(|| hotcart::cart::sound::decode("song", &song, &Ledger::default()))?;
    report(
        "starting with ten songs",
        format_args!("{}, {:.0}x quicker than decoding them", ms(streamed), whole / streamed),
    );

    let mut recorder = Recorder::new();
    recorder.tick(&start(cart, Config::default())?.take_effects().audio);
    let second = typical(|| Ok::<_, String>((0..60).map(|_| recorder.tick(&[]).len()).sum::<usize>()))?;
    report("playing one", format_args!("{:.2}% of a core", second * 100.0));
    Ok(())
}
