//! The bytes of a copy of the heap, which a worker can compress.

use std::borrow::Cow;
use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};

use crate::platform::{Job, Workers};

pub enum Contents {
    Plain(Arc<Vec<u8>>),
    Compressing(Arc<Vec<u8>>, Arc<Job<Box<[u8]>>>),
    Compressed(Box<[u8]>),
}

fn read_all(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).expect("what is compressed in memory comes back");
    bytes
}

impl Contents {
    /// Starts a worker on them, or takes its result if it has one. It never waits.
    pub fn compress(&mut self, workers: &dyn Workers) {
        match self {
            Contents::Plain(plain) => {
                let bytes = plain.clone();
                let job = Job::new(move || read_all(DeflateEncoder::new(&bytes[..], Compression::fast())).into());
                *self = Contents::Compressing(plain.clone(), job.clone());
                workers.start("snapshot", Duration::ZERO, Box::new(move || job.run()));
            }
            Contents::Compressing(plain, job) if job.is_finished() => {
                *self = job.take().map_or_else(|| Contents::Plain(plain.clone()), Contents::Compressed);
            }
            _ => {}
        }
    }

    pub fn is_compressed(&self) -> bool {
        matches!(self, Contents::Compressed(_))
    }

    pub fn plain(&self) -> Cow<'_, [u8]> {
        match self {
            Contents::Plain(plain) | Contents::Compressing(plain, _) => plain[..].into(),
            Contents::Compressed(compressed) => read_all(DeflateDecoder::new(&compressed[..])).into(),
        }
    }

    /// The memory that they take.
    pub fn bytes(&self) -> usize {
        match self {
            Contents::Plain(plain) | Contents::Compressing(plain, _) => plain.len(),
            Contents::Compressed(compressed) => compressed.len(),
        }
    }
}
