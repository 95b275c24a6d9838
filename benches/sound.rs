//! The mixer.

use hotcart::cart::Cart;
use hotcart::machine::audio::{Command, Mixer};
use hotcart::session::Config;

use crate::measure::{report, start, typical};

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
