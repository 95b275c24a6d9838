//! A sound file as symphonia reads it: its packets, its loop tags, and a decoder for them.

use std::f32::consts::FRAC_1_SQRT_2;
use std::io::{Cursor, ErrorKind};
use std::ops::Range;

use symphonia::core::audio::{Channels, GenericAudioBufferRef, Position};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::RawValue;
use symphonia::core::packet::Packet;

/// The packets of a file's first track of sound.
pub struct Packets {
    reader: Box<dyn FormatReader>,
    track_id: u32,
    pub codec: AudioCodecParameters,
}

impl Packets {
    pub fn open(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Packets, String> {
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let reader = symphonia::default::get_probe()
            .probe(&Default::default(), stream, Default::default(), Default::default())
            .map_err(|error| format!("it is not a whole WAV, Ogg Vorbis, MP3 or FLAC file ({error})"))?;
        let track = reader.default_track(TrackType::Audio).ok_or("it holds no sound")?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or("it holds no sound")?;
        let (track_id, codec) = (track.id, codec.clone());
        Ok(Packets { reader, track_id, codec })
    }

    pub fn read(&mut self) -> Result<Option<Packet>, String> {
        loop {
            return match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track_id => continue,
                Ok(packet) => Ok(packet),
                // Players play as much as there is of a file that was cut short, and the first stream of a chain.
                Err(Error::ResetRequired) => Ok(None),
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
                Err(error) => Err(format!("it is damaged ({error})")),
            };
        }
    }

    /// The frames that the tags `LOOPSTART`, and `LOOPLENGTH` or `LOOPEND`, mark as the loop.
    pub fn loop_tags(&mut self) -> Option<Range<usize>> {
        let (sample_rate, metadata) = (self.codec.sample_rate?, self.reader.metadata());
        let revision = metadata.current()?;
        let frames = |name: &str| {
            let of_tracks = revision.per_track.iter().flat_map(|track| &track.metadata.tags);
            let mut tags = revision.media.tags.iter().chain(of_tracks);
            match &tags.find(|tag| tag.raw.key.replace('_', "").eq_ignore_ascii_case(name))?.raw.value {
                RawValue::String(text) => frames_in_tag(text.trim(), sample_rate),
                _ => None,
            }
        };
        let start = frames("loopstart").unwrap_or(0);
        let end = frames("looplength").map(|length| start.saturating_add(length)).or_else(|| frames("loopend"));
        Some(start..end.filter(|end| *end > start).unwrap_or(usize::MAX))
    }
}

/// A whole number counts frames. Anything else is a time, such as `12.5` or `1:02.5`.
fn frames_in_tag(text: &str, sample_rate: u32) -> Option<usize> {
    text.parse().ok().or_else(|| {
        let seconds = text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?))?;
        Some((seconds * f64::from(sample_rate)).round() as usize)
    })
}

pub fn decoder_for(codec: &AudioCodecParameters) -> Result<Box<dyn AudioDecoder>, String> {
    symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default()).map_err(|error| match error {
        Error::Unsupported(what) => format!("its encoding is not supported: convert it to Ogg Vorbis or WAV ({what})"),
        error => format!("it is damaged ({error})"),
    })
}

/// Turns decoded packets into 16-bit mono or stereo.
pub struct Downmix {
    weights: Vec<[f32; 2]>,
    interleaved: Vec<f32>,
}

impl Downmix {
    pub fn of(channels: &Channels) -> Downmix {
        Downmix { weights: weights(channels), interleaved: Vec::new() }
    }

    /// 1 or 2.
    pub fn sides(&self) -> usize {
        self.weights.len().min(2)
    }

    pub fn append(&mut self, decoded: &GenericAudioBufferRef, out: &mut Vec<i16>) {
        if decoded.spec().channels().count() != self.weights.len() {
            return;
        }
        decoded.copy_to_vec_interleaved(&mut self.interleaved);
        for frame in self.interleaved.chunks_exact(self.weights.len()) {
            let mix = |side: usize| frame.iter().zip(&self.weights).map(|(sample, to)| sample * to[side]).sum::<f32>();
            out.extend((0..self.sides()).map(|side| (mix(side) * 32768.0).round() as i16));
        }
    }
}

/// How much of each channel goes left and right: the front pair whole, the rest 3 dB down, and no subwoofer.
fn weights(channels: &Channels) -> Vec<[f32; 2]> {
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
