//! `audio`, and the methods of sounds and voices.

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::gfx::unknown_option;
use super::handles::key_of;
use super::{Arg, Args, Function, Handle, Host, Outcome, Reloadable, Resource, Table, files, nothing, one};
use crate::machine::audio::{Bus, Change, LOUDEST, PlayOptions, Sound, VoiceId};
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
        Function::new("voice:set", set).logged(),
        Function::new("voice:stop", stop).logged(),
        Function::new("voice:playing", |host, args| one(host.audio.is_playing(voice_of(host, args)?))).logged(),
    ],
};

const LEVELS: RangeInclusive<f64> = 0.0..=LOUDEST as f64;
const FADE_SECONDS: RangeInclusive<f64> = 0.0..=3600.0;

type Make = fn(&Value, &Ledger) -> Result<Sound, String>;

struct Voice {
    id: VoiceId,
    is_music: bool,
}

impl Resource for Voice {
    fn kind(&self) -> &'static str {
        "voice"
    }

    /// An edited call of `audio.music` gives the same voice again, which must play on.
    fn retire(&self, host: &mut Host) {
        if !self.is_music {
            host.audio.stop(self.id, 0.0);
        }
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
    Ok(host.handles.get::<Voice>(args.at(1, "self"), "a voice (from audio.play or audio.music)")?.id)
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

fn pitch(arg: Arg) -> Result<f32, String> {
    if arg.number()? <= 0.0 { Err(arg.expected("a speed above 0")) } else { Ok(clamped(arg, 0.01..=64.0)? as f32) }
}

/// Reads a table of options for playing `sound`, of which only those in `known` may be there.
fn options(table: Arg, known: &[&str], sound: Option<&Sound>, looped: bool) -> Result<PlayOptions, String> {
    let (mut options, mut given_loop) = (PlayOptions { looped, ..PlayOptions::default() }, None);
    if table.is_nil() {
        return Ok(options);
    }
    let length = sound.map_or(f64::INFINITY, Sound::duration);
    table.fields(|key, value| {
        match known.iter().copied().find(|name| name.as_bytes() == key) {
            Some("volume") => options.volume = clamped(value, LEVELS)? as f32,
            Some("pitch") => options.pitch = pitch(value)?,
            Some("pan") => options.pan = clamped(value, -1.0..=1.0)? as f32,
            Some("loop") => given_loop = Some(value.is_truthy()),
            Some("loop_from") if !(0.0..length).contains(&value.number()?) => {
                return Err(value.expected(&format!("seconds from 0 to before the sound's end, at {length:.3}")));
            }
            Some("loop_from") => options.loop_from = Some(value.number()?),
            Some("loop_to") => options.loop_to = Some(value.number()?),
            Some("bus") => options.bus = bus(value)?,
            Some("fade") => options.fade_in_seconds = clamped(value, FADE_SECONDS)? as f32,
            _ => return Err(unknown_option(table, key, known)),
        }
        Ok(())
    })?;
    let from = options.loop_from.unwrap_or(0.0);
    if let Some(to) = options.loop_to.filter(|to| *to <= from) {
        return Err(table.error(format_args!("loop_to ({to}) must come after loop_from ({from})")));
    }
    options.looped = given_loop.unwrap_or(looped || options.loop_from.or(options.loop_to).is_some());
    Ok(options)
}

fn sound(host: &mut Host, args: &Args) -> Outcome {
    let path = args.at(1, "path").string()?;
    let own_path = path.to_owned();
    files::load(host, args, ("sound", path), move |reader| {
        crate::cart::sound::load(&own_path, &reader.read(&own_path)?.bytes, &reader.host.ledger)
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
    let known = ["volume", "pitch", "pan", "loop", "loop_from", "loop_to", "bus", "fade"];
    let options = options(args.at(2, "options"), &known, Some(&sound), false)?;
    let voice = Voice { id: host.audio.play(&sound, options), is_music: false };
    host.give_new(args, voice)
}

fn music(host: &mut Host, args: &Args) -> Outcome {
    let sound = args.at(1, "sound").optional(|sound| sound_of(host, sound))?;
    let known = ["fade", "volume", "loop", "loop_from", "loop_to"];
    host.audio.music(sound.as_ref(), options(args.at(2, "options"), &known, sound.as_ref(), true)?);
    let Some(id) = host.audio.music_voice() else { return nothing() };
    host.give_new(args, Voice { id, is_music: true })
}

fn set(host: &mut Host, args: &Args) -> Outcome {
    let (voice, table, mut change) = (voice_of(host, args)?, args.at(2, "changes"), Change::default());
    table.fields(|key, value| {
        match key {
            b"volume" => change.volume = Some(clamped(value, LEVELS)? as f32),
            b"pitch" => change.pitch = Some(pitch(value)?),
            b"pan" => change.pan = Some(clamped(value, -1.0..=1.0)? as f32),
            b"fade" => change.fade_seconds = clamped(value, FADE_SECONDS)? as f32,
            _ => return Err(unknown_option(table, key, &["volume", "pitch", "pan", "fade"])),
        }
        Ok(())
    })?;
    host.audio.change(voice, change);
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
