//! Names the formats that are often met and cannot be played, so that such a file is not called damaged.

use super::wav;

/// The bytes that mark each, and how far into the file they are.
const MARKS: &[(usize, &[u8], &str)] = &[
    (28, b"OpusHead", "Ogg Opus"),
    (28, b"Speex   ", "Ogg Speex"),
    (4, b"ftyp", "MP4 or M4A"),
    (0, b"\xFF\xF1", "AAC"),
    (0, b"\xFF\xF9", "AAC"),
    (8, b"AIFF", "AIFF"),
    (8, b"AIFC", "AIFF"),
    (0, b"caff", "Core Audio (CAF)"),
    (0, b".snd", "Sun AU"),
    (0, b"RF64", "RF64"),
    (0, b"qoaf", "QOA"),
    (0, b"wvpk", "WavPack"),
    (0, b"\x30\x26\xB2\x75", "WMA"),
    (0, b"\x1A\x45\xDF\xA3", "WebM or Matroska"),
    (0, b"MThd", "MIDI"),
    (0, b"Extended Module:", "a tracker module (XM)"),
    (0, b"IMPM", "a tracker module (IT)"),
    (44, b"SCRM", "a tracker module (S3M)"),
    (1080, b"M.K.", "a tracker module (MOD)"),
];

/// Says what the file is, if it is known not to play. This comes before decoding, which can take noise for MP3.
pub fn check(bytes: &[u8]) -> Result<(), String> {
    let format = match wav::codec(bytes) {
        // PCM, Microsoft's ADPCM, float, A-law, mu-law, IMA ADPCM, and the form that names one of those further on.
        Some(0x01 | 0x02 | 0x03 | 0x06 | 0x07 | 0x11 | 0xFFFE) => return Ok(()),
        Some(0x31) => "a WAV that holds GSM".into(),
        Some(0x50 | 0x55) => "a WAV that holds MPEG audio".into(),
        Some(other) => format!("a WAV with the codec {other:#06x}"),
        None if bytes.starts_with(b"version https://git-lfs") => {
            return Err("it is a Git LFS pointer, and `git lfs pull` fetches the sound itself".into());
        }
        None => {
            let is_marked = |offset: usize, mark| bytes.get(offset..).is_some_and(|rest| rest.starts_with(mark));
            let Some((.., name)) = MARKS.iter().find(|&&(offset, mark, _)| is_marked(offset, mark)) else {
                return Ok(());
            };
            name.to_string()
        }
    };
    Err(format!("it is {format}, which is not supported: convert it to Ogg Vorbis, WAV, FLAC or MP3"))
}
