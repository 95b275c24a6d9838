//! `audio`, and the methods of sounds and voices.

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::gfx::unknown_option;
use super::handles::key_of;
use super::{Arg, Args, Function, Handle, Host, Outcome, Reloadable, Resource, Table, files, nothing, one};
use crate::machine::audio::{Bus, LOUDEST, PlayOptions, Sound, VoiceId};
use crate::machine::limits::Ledger;
use crate::machine::suggest::hint;
use crate::machine::value::Value;

pub const TABLE: Table = Table {
    kinds: &["sound", "voice"],
    functions: &[
        Function::new("audio.sound", sound).decodes(),
        Function::new("audio.synth", |host, args| described(host, args, "synth", Sound::synth)).decodes(),
        Function::new("audio.song", |host, args| described(host, args, "song", Sound::song)).decodes(),
        Function::new("audio.play", play).logged(),
        Function::new("audio.music", music).logged(),
        Function::new("audio.volume", volume).logged(),
        Function::new("sound:duration", |host, args| one(sound_of(host, args.at(1, "self"))?.duration())),
        Function::new("voice:stop", stop).logged(),
        Function::new("voice:playing", |host, args| one(host.audio.is_playing(voice_of(host, args)?))).logged(),
    ],
};

const LEVELS: RangeInclusive<f64> = 0.0..=LOUDEST as f64;
const FADE_SECONDS: RangeInclusive<f64> = 0.0..=3600.0;

type Make = fn(&Value, &Ledger) -> Result<Sound, String>;

struct Voice(VoiceId);

impl Resource for Voice {
    fn kind(&self) -> &'static str {
        "voice"
    }

    fn retire(&self, host: &mut Host) {
        host.audio.stop(self.0, 0.0);
    }
}

impl Resource for Sound {
    fn kind(&self) -> &'static str {
        "sound"
    }

    fn bytes(&self) -> usize {
        self.leased_bytes()
    }

    fn is_in_use(&self, host: &Host) -> bool {
        host.audio.is_sounding(self)
    }

    fn take_over(&self, old: &dyn Any, host: &mut Host) {
        if let Some(old) = old.downcast_ref() {
            host.audio.replace(old, self);
        }
    }
}

/// Moves each loop on to the edited form of its sound. For a description that has left the source, that is the one new
/// description with its name. This holds the descriptions from before the reload.
#[derive(Default)]
pub struct DescribedInSource(BTreeMap<u128, Handle>);

impl Reloadable for DescribedInSource {
    fn prepare(&mut self, host: &mut Host) -> Result<(), String> {
        self.0 = std::mem::take(&mut host.sounds_in_source);
        Ok(())
    }

    fn commit(&mut self, host: &mut Host) {
        let only_in = |these: &BTreeMap<u128, Handle>, others: &BTreeMap<u128, Handle>| -> Vec<Sound> {
            let handles = these.iter().filter(|(key, _)| !others.contains_key(key));
            handles.filter_map(|(_, handle)| host.handles.find(*handle).cloned()).collect()
        };
        let (gone, added) = (only_in(&self.0, &host.sounds_in_source), only_in(&host.sounds_in_source, &self.0));
        for old in gone {
            if let [new] = added.iter().filter(|new| new.name() == old.name()).collect::<Vec<_>>()[..] {
                host.audio.replace(&old, new);
            }
        }
    }

    fn roll_back(&mut self, host: &mut Host) {
        host.sounds_in_source = std::mem::take(&mut self.0);
    }
}

fn sound_of(host: &Host, arg: Arg) -> Result<Sound, String> {
    host.handles.get(arg, "a sound (from audio.sound, audio.synth or audio.song)").cloned()
}

fn voice_of(host: &Host, args: &Args) -> Result<VoiceId, String> {
    Ok(host.handles.get::<Voice>(args.at(1, "self"), "a voice (from audio.play)")?.0)
}

/// Levels, pans and fades are often computed, so one that overshoots is brought back and is no error.
fn clamped(arg: Arg, range: RangeInclusive<f64>) -> Result<f64, String> {
    Ok(arg.number()?.clamp(*range.start(), *range.end()))
}

fn bus(arg: Arg) -> Result<Bus, String> {
    let given = arg.string().unwrap_or_default();
    let found = Bus::NAMED.iter().find(|(name, _)| *name == given).map(|(_, bus)| *bus);
    found
        .ok_or_else(|| arg.expected("\"master\", \"music\" or \"effects\"") + &hint(given, Bus::NAMED.map(|bus| bus.0)))
}

/// Reads a table of options, of which only those in `known` may be there.
fn options(table: Arg, known: &[&str], mut options: PlayOptions) -> Result<PlayOptions, String> {
    if table.is_nil() {
        return Ok(options);
    }
    table.fields(|key, value| {
        match known.iter().copied().find(|name| name.as_bytes() == key) {
            Some("volume") => options.volume = clamped(value, LEVELS)? as f32,
            Some("pitch") if value.number()? <= 0.0 => return Err(value.expected("a speed above 0")),
            Some("pitch") => options.pitch = clamped(value, 0.01..=64.0)? as f32,
            Some("pan") => options.pan = clamped(value, -1.0..=1.0)? as f32,
            Some("loop") => options.looped = value.is_truthy(),
            Some("bus") => options.bus = bus(value)?,
            Some("fade") => options.fade_in_seconds = clamped(value, FADE_SECONDS)? as f32,
            _ => return Err(unknown_option(table, key, known)),
        }
        Ok(())
    })?;
    Ok(options)
}

fn sound(host: &mut Host, args: &Args) -> Outcome {
    let path = args.at(1, "path").string()?;
    let own_path = path.to_owned();
    files::load(host, args, ("sound", path), move |reader| {
        crate::cart::sound::decode(&own_path, &reader.read(&own_path)?.bytes, &reader.host.ledger)
    })
}

fn described(host: &mut Host, args: &Args, kind: &str, make: Make) -> Outcome {
    let table = args.at(1, "description");
    if !table.is_table() {
        return Err(table.expected("a table"));
    }
    let description = table.value()?;
    let key = key_of((kind, description.to_string()));
    let handle = match host.handles.cached(key) {
        Some(handle) => handle,
        None => {
            let sound = make(&description, &host.ledger)?;
            host.audio.prepare(&sound);
            host.handles.insert_cached(key, Rc::new(sound))
        }
    };
    if host.is_loading {
        host.sounds_in_source.insert(key, handle);
    }
    host.give(args, handle)
}

fn play(host: &mut Host, args: &Args) -> Outcome {
    let sound = sound_of(host, args.at(1, "sound"))?;
    let known = ["volume", "pitch", "pan", "loop", "bus", "fade"];
    let options = options(args.at(2, "options"), &known, PlayOptions::default())?;
    let voice = Voice(host.audio.play(&sound, options));
    host.give_new(args, voice)
}

fn music(host: &mut Host, args: &Args) -> Outcome {
    let sound = args.at(1, "sound").optional(|sound| sound_of(host, sound))?;
    let looped = PlayOptions { looped: true, ..PlayOptions::default() };
    host.audio.music(sound.as_ref(), options(args.at(2, "options"), &["fade", "volume", "loop"], looped)?);
    nothing()
}

fn volume(host: &mut Host, args: &Args) -> Outcome {
    let bus = bus(args.at(1, "bus"))?;
    if let Some(level) = args.at(2, "level").optional(|level| clamped(level, LEVELS))? {
        host.audio.set_volume(bus, level);
    }
    one(host.audio.volume(bus))
}

fn stop(host: &mut Host, args: &Args) -> Outcome {
    let voice = voice_of(host, args)?;
    let fade_seconds = args.at(2, "fade").optional(|fade| clamped(fade, FADE_SECONDS))?;
    host.audio.stop(voice, fade_seconds.unwrap_or(0.0) as f32);
    nothing()
}
