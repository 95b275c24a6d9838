//! Sound files: decoding WAV, Ogg Vorbis, MP3 and FLAC, and writing WAV.

mod packets;
mod stream;
mod unsupported;
mod wav;

use std::ops::RangeInclusive;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use symphonia::core::errors::Error;

use self::packets::{Downmix, Packets, decoder_for};
use self::stream::Compressed;
pub use self::wav::WavFile;
use crate::machine::audio::Sound;
use crate::machine::limits::Ledger;

const SAMPLE_RATES: RangeInclusive<u32> = 1000..=768_000;
/// Effects are shorter than this, and many play at once. Music is longer, and takes 10 MiB a minute once decoded.
const SHORTEST_STREAM_SECONDS: usize = 10;

/// Loads a file by its contents, whatever it is called. A long one that is compressed is decoded only as it plays.
pub fn load(name: &str, bytes: &Arc<[u8]>, ledger: &Ledger) -> Result<Sound, String> {
    guarded(name, bytes, || streamed(name, bytes, ledger)?.map_or_else(|| decoded(name, bytes, ledger), Ok))
}

/// Decodes a whole file by its contents, whatever it is called. More than two channels are mixed down to stereo.
pub fn decode(name: &str, bytes: &[u8], ledger: &Ledger) -> Result<Sound, String> {
    guarded(name, bytes, || decoded(name, bytes, ledger))
}

fn guarded(name: &str, bytes: &[u8], read: impl FnOnce() -> Result<Sound, String>) -> Result<Sound, String> {
    // The decoders assert on some damaged headers, and a game's file must not end the host.
    let read = |()| panic::catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err("it is damaged".into()));
    unsupported::check(bytes).and_then(read).map_err(|why| format!("cannot load \"{name}\": {why}"))
}

/// The sound as a stream, if that is worth while. Its packets are counted, since a header's length may be wrong.
fn streamed(name: &str, bytes: &Arc<[u8]>, ledger: &Ledger) -> Result<Option<Sound>, String> {
    if wav::is_wav(bytes) {
        return Ok(None);
    }
    let mut packets = Packets::open(bytes.clone())?;
    let (marks, mut frames) = (packets.loop_tags(), 0_usize);
    while let Some(packet) = packets.read()? {
        frames = frames.saturating_add(packet.dur.get() as usize);
    }
    let is_long = |rate: &u32| SAMPLE_RATES.contains(rate) && frames >= SHORTEST_STREAM_SECONDS * *rate as usize;
    let (Some(sample_rate), Some(channels)) = (packets.codec.sample_rate.filter(is_long), &packets.codec.channels)
    else {
        return Ok(None);
    };
    decoder_for(&packets.codec)?;
    let (source, lease) = (Box::new(Compressed::new(bytes.clone())), ledger.lease(bytes.len())?);
    let sound = Sound::streamed(name, sample_rate, Downmix::of(channels).sides(), frames, source, lease);
    Ok(Some(sound.with_loop_marks(marks)))
}

fn decoded(name: &str, bytes: &[u8], ledger: &Ledger) -> Result<Sound, String> {
    let mut packets = Packets::open(wav::with_true_lengths(bytes))?;
    let marks = wav::loop_marks(bytes).or_else(|| packets.loop_tags());
    let mut decoder = decoder_for(&packets.codec)?;
    let (mut data, mut leases, mut layout) = (Vec::new(), Vec::new(), None);
    while let Some(packet) = packets.read()? {
        let decoded = match decoder.decode(&packet) {
            Ok(decoded) => decoded,
            Err(Error::DecodeError(_) | Error::IoError(_)) => continue,
            Err(error) => return Err(format!("it is damaged ({error})")),
        };
        let spec = decoded.spec();
        let (sample_rate, downmix) = layout.get_or_insert_with(|| (spec.rate(), Downmix::of(spec.channels())));
        if !SAMPLE_RATES.contains(sample_rate) {
            return Err(format!("its sample rate of {sample_rate} Hz is not between 1 and 768 kHz"));
        }
        leases.push(ledger.lease(decoded.frames() * downmix.sides() * size_of::<i16>())?);
        downmix.append(&decoded, &mut data);
    }
    let (sample_rate, downmix) = layout.filter(|_| !data.is_empty()).ok_or("it holds no sound")?;
    if let Some(frames) = wav::adpcm_frames(bytes) {
        data.truncate(frames.saturating_mul(downmix.sides()));
    }
    data.shrink_to_fit();
    Ok(Sound::recorded(name, sample_rate, downmix.sides() == 2, data, leases).with_loop_marks(marks))
}
