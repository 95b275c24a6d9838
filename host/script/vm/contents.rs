//! The bytes of a copy of the heap, which a worker can compress.
//!
//! Most of a chunk stays the same from one copy to the next. So what is compressed is its difference from a *base*: the
//! chunk as it was in the first copy that was compressed.

use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};

use crate::platform::{Job, Workers};

/// One chunk's bytes.
pub type Bytes = Arc<[u8]>;

pub enum Contents {
    Plain(Vec<Bytes>),
    Compressing(Vec<Bytes>, Arc<Job<Box<[u8]>>>),
    Compressed(Box<[u8]>),
}

/// A chunk that is to be compressed.
pub struct Piece {
    pub address: usize,
    pub plain: Bytes,
    pub base: Bytes,
}

/// The free blocks of one size. Each starts with the address of the next, and the rest of it does not matter.
pub struct FreeList {
    pub first_address: usize,
    pub block_bytes: usize,
}

/// Turns a chunk into its difference from `base`, or that difference back into the chunk.
fn flip(bytes: &mut [u8], base: &[u8]) {
    let ((words, rest), (base_words, base_rest)) = (bytes.as_chunks_mut(), base.as_chunks());
    for (word, &base) in words.iter_mut().zip(base_words) {
        *word = (u128::from_ne_bytes(*word) ^ u128::from_ne_bytes(base)).to_ne_bytes();
    }
    rest.iter_mut().zip(base_rest).for_each(|(byte, base)| *byte ^= base);
}

/// The differences of `pieces`, which are in order of address, deflated.
fn compress(pieces: &[Piece], free_lists: &[FreeList]) -> Box<[u8]> {
    const LINK_BYTES: usize = size_of::<usize>();
    let (mut differences, mut starts) = (Vec::with_capacity(pieces.iter().map(|it| it.plain.len()).sum()), Vec::new());
    for Piece { plain, base, .. } in pieces {
        let start = differences.len();
        differences.extend_from_slice(plain);
        flip(&mut differences[start..], base);
        starts.push(start);
    }
    for &FreeList { first_address: mut address, block_bytes } in free_lists {
        while address != 0 {
            let index = pieces.partition_point(|piece| piece.address <= address) - 1;
            let offset = address - pieces[index].address;
            differences[starts[index] + offset..][LINK_BYTES..block_bytes].fill(0);
            address = bytemuck::pod_read_unaligned(&pieces[index].plain[offset..][..LINK_BYTES]);
        }
    }
    let mut compressed = Vec::new();
    let mut encoder = DeflateEncoder::new(&differences[..], Compression::new(2));
    encoder.read_to_end(&mut compressed).expect("memory takes every write");
    compressed.into()
}

impl Contents {
    /// Starts a worker on them, or takes its result if it has one. It never waits.
    pub fn compress(&mut self, workers: &dyn Workers, describe: impl FnOnce(&[Bytes]) -> (Vec<Piece>, Vec<FreeList>)) {
        match self {
            Contents::Plain(plain) => {
                let (pieces, free_lists) = describe(plain);
                let job = Job::new(move || compress(&pieces, &free_lists));
                *self = Contents::Compressing(std::mem::take(plain), job.clone());
                workers.start("snapshot", Duration::ZERO, Box::new(move || job.run()));
            }
            Contents::Compressing(plain, job) if job.is_finished() => {
                *self = job.take().map_or_else(|| Contents::Plain(std::mem::take(plain)), Contents::Compressed);
            }
            _ => {}
        }
    }

    pub fn is_compressed(&self) -> bool {
        matches!(self, Contents::Compressed(_))
    }

    /// Fills each chunk, which comes with its base if it has one.
    pub fn write_to<'a>(&self, chunks: impl Iterator<Item = (&'a mut [u8], Option<&'a Bytes>)>) {
        match self {
            Contents::Plain(plain) | Contents::Compressing(plain, _) => {
                chunks.zip(plain).for_each(|((chunk, _), bytes)| chunk.copy_from_slice(bytes));
            }
            Contents::Compressed(compressed) => {
                let mut differences = DeflateDecoder::new(&compressed[..]);
                for (chunk, base) in chunks {
                    differences.read_exact(chunk).expect("what is compressed in memory comes back");
                    flip(chunk, base.expect("compressing gave each chunk a base"));
                }
            }
        }
    }

    /// The memory that they take, without the bases.
    pub fn bytes(&self) -> usize {
        match self {
            Contents::Plain(plain) | Contents::Compressing(plain, _) => plain.iter().map(|bytes| bytes.len()).sum(),
            Contents::Compressed(compressed) => compressed.len(),
        }
    }
}
