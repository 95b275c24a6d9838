//! Sound files: decoding WAV, Ogg Vorbis, MP3 and FLAC, and writing WAV.

use std::f32::consts::FRAC_1_SQRT_2;
use std::fs::File;
use std::io::{self, BufWriter, Cursor, ErrorKind};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use symphonia::core::audio::{Channels, Position};
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use crate::machine::audio::{SAMPLE_RATE, Sound};
use crate::machine::limits::Ledger;

/// Decodes a file by its contents, whatever it is called. More than two channels are mixed down to stereo.
pub fn decode(name: &str, bytes: &[u8], ledger: &Ledger) -> Result<Sound, String> {
    // The decoders assert on some damaged headers, and a game's file must not end the host.
    let decoded = panic::catch_unwind(AssertUnwindSafe(|| decode_packets(name, with_true_lengths(bytes), ledger)));
    decoded.unwrap_or_else(|_| Err("it is damaged".into())).map_err(|why| format!("cannot load \"{name}\": {why}"))
}

fn decode_packets(name: &str, bytes: Vec<u8>, ledger: &Ledger) -> Result<Sound, String> {
    let unknown =
        |error: Error| format!("it is not a whole WAV (PCM or float), Ogg Vorbis, MP3 or FLAC file ({error})");
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probe = symphonia::default::get_probe();
    let mut reader =
        probe.probe(&Default::default(), stream, Default::default(), Default::default()).map_err(unknown)?;
    let track = reader.default_track(TrackType::Audio).ok_or("it holds no sound")?;
    let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or("it holds no sound")?;
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default()).map_err(unknown)?;
    let track_id = track.id;

    let (mut data, mut leases, mut packet_samples) = (Vec::new(), Vec::new(), Vec::<f32>::new());
    let mut layout = None;
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track_id => packet,
            Ok(Some(_)) => continue,
            // Players play as much as there is of a file that was cut short, and the first stream of a chain.
            Ok(None) | Err(Error::ResetRequired) => break,
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
            Err(error) => return Err(format!("it is damaged ({error})")),
        };
        let decoded = match decoder.decode(&packet) {
            Ok(decoded) => decoded,
            Err(Error::DecodeError(_) | Error::IoError(_)) => continue,
            Err(error) => return Err(format!("it is damaged ({error})")),
        };
        let weights = downmix(decoded.spec().channels());
        let (sample_rate, stereo) = *layout.get_or_insert((decoded.spec().rate(), weights.len() > 1));
        if !(1000..=768_000).contains(&sample_rate) {
            return Err(format!("its sample rate of {sample_rate} Hz is not between 1 and 768 kHz"));
        }
        let sides = 1 + usize::from(stereo);
        leases.push(ledger.lease(decoded.frames() * sides * size_of::<i16>())?);
        decoded.copy_to_vec_interleaved(&mut packet_samples);
        for frame in packet_samples.chunks_exact(weights.len()) {
            let mix = |side: usize| frame.iter().zip(&weights).map(|(sample, to)| sample * to[side]).sum::<f32>();
            data.extend((0..sides).map(|side| (mix(side) * 32768.0).round() as i16));
        }
    }
    let (sample_rate, stereo) = layout.filter(|_| !data.is_empty()).ok_or("it holds no sound")?;
    data.shrink_to_fit();
    Ok(Sound::recorded(name, sample_rate, stereo, data, leases))
}

/// How much of each channel goes left and right: the front pair whole, the rest 3 dB down, and no subwoofer.
fn downmix(channels: &Channels) -> Vec<[f32; 2]> {
    let lefts = Position::FRONT_LEFT_CENTER | Position::REAR_LEFT | Position::SIDE_LEFT;
    let rights = Position::FRONT_RIGHT_CENTER | Position::REAR_RIGHT | Position::SIDE_RIGHT;
    let weights = |position: Position| match position {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        Position::LFE1 => [0.0, 0.0],
        _ if lefts.contains(position) => [FRAC_1_SQRT_2, 0.0],
        _ if rights.contains(position) => [0.0, FRAC_1_SQRT_2],
        _ => [FRAC_1_SQRT_2; 2],
    };
    match (channels.count(), channels) {
        (0 | 1, _) => vec![[1.0, 1.0]],
        (2, _) => vec![[1.0, 0.0], [0.0, 1.0]],
        (_, Channels::Positioned(positions)) => positions.iter().map(weights).collect(),
        (count, _) => vec![[(count as f32).sqrt().recip(); 2]; count],
    }
}

/// A copy of the file in which a WAV's lengths are real. A program that writes one to a pipe cannot go back to fill
/// them in, and leaves 0 or something huge.
fn with_true_lengths(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    if !bytes.starts_with(b"RIFF") || bytes.get(8..12) != Some(b"WAVE") {
        return bytes;
    }
    let set_to_rest = |bytes: &mut [u8], chunk: usize| {
        let rest = (bytes.len() - chunk - 8) as u32;
        bytes[chunk + 4..chunk + 8].copy_from_slice(&rest.to_le_bytes());
    };
    set_to_rest(&mut bytes, 0);
    let mut chunk = 12;
    while let Some(&[a, b, c, d, length @ ..]) = bytes.get(chunk..).and_then(|rest| rest.first_chunk::<8>()) {
        let length = u32::from_le_bytes(length) as usize;
        if [a, b, c, d] == *b"data" {
            if length == 0 || length > bytes.len() - chunk - 8 {
                set_to_rest(&mut bytes, chunk);
            }
            break;
        }
        chunk = chunk.saturating_add(8 + length % 2).saturating_add(length);
    }
    bytes
}

/// A 16-bit stereo WAV file being written, at the rate of a [`Recorder`](crate::machine::audio::Recorder).
pub struct WavFile(hound::WavWriter<BufWriter<File>>);

impl WavFile {
    /// Starts the file, replacing any that is there.
    pub fn create(path: &Path) -> io::Result<WavFile> {
        let sample_format = hound::SampleFormat::Int;
        let spec = hound::WavSpec { channels: 2, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format };
        hound::WavWriter::create(path, spec).map(WavFile).map_err(io::Error::other)
    }

    /// Adds interleaved samples.
    pub fn write(&mut self, samples: &[f32]) -> io::Result<()> {
        const MOST_SAMPLES: usize = (u32::MAX / 2 - 64) as usize;
        if self.0.len() as usize + samples.len() > MOST_SAMPLES {
            return Err(io::Error::other("a WAV file holds at most 4 GiB, which is six hours"));
        }
        let mut whole = samples.iter().map(|sample| (sample * 32767.0).round() as i16);
        whole.try_for_each(|sample| self.0.write_sample(sample)).map_err(io::Error::other)
    }

    /// Fills in the lengths. Dropping does too, but cannot report a failure.
    pub fn finish(self) -> io::Result<()> {
        self.0.finalize().map_err(io::Error::other)
    }
}
