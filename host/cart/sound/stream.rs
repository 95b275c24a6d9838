//! Decodes a long file as it plays, a packet at a time.
//!
//! This runs on the audio thread. The packets are split out beforehand, so that a jump to a loop's start is only a search
//! of a list, and nothing waits for a lock or a disk.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::packet::Packet;

use super::packets::{Downmix, Packets, decoder_for};
use crate::machine::audio::{Stream, StreamSource};

/// A packet depends on those before it: in MP3, on several.
const LEAD_IN_PACKETS: usize = 10;
/// Frames kept from before the present packet, as each block of mixing looks a little way back.
const HISTORY_FRAMES: usize = 512;

/// Each packet, with the frame at which it ends.
type Index = Vec<(usize, Packet)>;

/// A file that is kept as it is on disk.
pub struct Compressed {
    bytes: Arc<[u8]>,
    /// Shared by the voices that are playing it, and gone with the last.
    index: Mutex<Weak<Index>>,
}

impl Compressed {
    pub fn new(bytes: Arc<[u8]>) -> Compressed {
        Compressed { bytes, index: Mutex::default() }
    }
}

impl StreamSource for Compressed {
    fn open(&self) -> Option<Box<dyn Stream>> {
        let mut packets = Packets::open(self.bytes.clone()).ok()?;
        let mut shared = self.index.lock().unwrap_or_else(PoisonError::into_inner);
        let index = shared.upgrade().unwrap_or_else(|| {
            let (mut index, mut end) = (Index::new(), 0);
            while let Ok(Some(packet)) = packets.read() {
                end += packet.dur.get() as usize;
                index.push((end, packet));
            }
            Arc::new(index)
        });
        *shared = Arc::downgrade(&index);
        let (decoder, downmix) = (decoder_for(&packets.codec).ok()?, Downmix::of(packets.codec.channels.as_ref()?));
        Some(Box::new(Decoding { index, decoder, downmix, next_packet: 0, first_frame: 0, samples: Vec::new() }))
    }
}

struct Decoding {
    index: Arc<Index>,
    decoder: Box<dyn AudioDecoder>,
    downmix: Downmix,
    next_packet: usize,
    /// Where `samples` begin. They end where `next_packet` begins.
    first_frame: usize,
    samples: Vec<i16>,
}

impl Decoding {
    fn end_frame(&self) -> usize {
        self.first_frame + self.samples.len() / self.downmix.sides()
    }

    fn jump_to(&mut self, packet: usize) {
        self.decoder.reset();
        self.samples.clear();
        self.next_packet = packet;
        self.first_frame = packet.checked_sub(1).map_or(0, |before| self.index[before].0);
    }

    /// A packet that is damaged is heard as silence.
    fn decode_packet(&mut self) {
        let (sides, (end, packet)) = (self.downmix.sides(), &self.index[self.next_packet]);
        let old_frames = (self.samples.len() / sides).saturating_sub(HISTORY_FRAMES);
        self.samples.drain(..old_frames * sides);
        self.first_frame += old_frames;
        let _ = panic::catch_unwind(AssertUnwindSafe(|| {
            if let Ok(decoded) = self.decoder.decode(packet) {
                self.downmix.append(&decoded, &mut self.samples);
            }
        }));
        self.samples.resize((end - self.first_frame) * sides, 0);
        self.next_packet += 1;
    }
}

impl Stream for Decoding {
    fn samples_from(&mut self, frame: usize) -> &[i16] {
        if !(self.first_frame..self.end_frame()).contains(&frame) {
            let wanted = self.index.partition_point(|(end, _)| *end <= frame);
            if wanted == self.index.len() {
                return &[];
            }
            let lead_in = wanted.saturating_sub(LEAD_IN_PACKETS);
            if !(lead_in..=wanted).contains(&self.next_packet) {
                self.jump_to(lead_in);
            }
            while self.next_packet <= wanted {
                self.decode_packet();
            }
        }
        &self.samples[(frame - self.first_frame) * self.downmix.sides()..]
    }
}
