//! What symphonia leaves undone with WAV files: their true lengths, their loop marks, and writing one.

use std::fs::File;
use std::io::{self, BufWriter};
use std::ops::Range;
use std::path::Path;

use crate::machine::audio::SAMPLE_RATE;

const CHUNK_HEADER_BYTES: usize = 8;

pub fn is_wav(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE")
}

fn number_at(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}

/// Where the contents of the first chunk of this name lie, by the length that it claims.
fn find_chunk(bytes: &[u8], name: &[u8; 4]) -> Option<Range<usize>> {
    let mut at = is_wav(bytes).then_some(12_usize)?;
    loop {
        let length = number_at(bytes.get(at..)?, 4)?;
        let contents = at + CHUNK_HEADER_BYTES..(at + CHUNK_HEADER_BYTES).saturating_add(length);
        if bytes[at..].starts_with(name) {
            return Some(contents);
        }
        at = contents.end.saturating_add(length % 2);
    }
}

fn chunk<'a>(bytes: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    bytes.get(find_chunk(bytes, name)?)
}

/// A copy of the file in which a WAV's lengths are real. A program that writes one to a pipe cannot go back to fill
/// them in, and leaves 0 or something huge.
pub fn with_true_lengths(bytes: &[u8]) -> Vec<u8> {
    let mut copy = bytes.to_vec();
    let wrong_data = find_chunk(bytes, b"data").filter(|data| data.is_empty() || data.end > bytes.len());
    for start in is_wav(bytes).then_some(CHUNK_HEADER_BYTES).into_iter().chain(wrong_data.map(|data| data.start)) {
        copy[start - 4..start].copy_from_slice(&((bytes.len() - start) as u32).to_le_bytes());
    }
    copy
}

/// The number by which a WAV names its codec.
pub fn codec(bytes: &[u8]) -> Option<u16> {
    Some(u16::from_le_bytes(*chunk(bytes, b"fmt ")?.first_chunk()?))
}

/// The true length of ADPCM, whose last block is padded.
pub fn adpcm_frames(bytes: &[u8]) -> Option<usize> {
    codec(bytes).filter(|codec| matches!(codec, 0x02 | 0x11))?;
    number_at(chunk(bytes, b"fact")?, 0).filter(|frames| *frames > 0)
}

/// The frames of the first loop in the sampler chunk.
pub fn loop_marks(bytes: &[u8]) -> Option<Range<usize>> {
    let sampler = chunk(bytes, b"smpl")?;
    let (count, first, last) = (number_at(sampler, 28)?, number_at(sampler, 44)?, number_at(sampler, 48)?);
    (count > 0).then_some(first..last.saturating_add(1))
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
