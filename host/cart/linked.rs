//! Reads a map or a sheet together with the files that it names, such as its pictures.

use std::collections::BTreeMap;

use super::picture::{self, Size};
use super::{File, path, sheet};
use crate::machine::gfx::Image;
use crate::machine::limits::{LINKED_BYTES, Ledger, MIB};

pub struct Linked<'a> {
    read: &'a mut dyn FnMut(&str) -> Result<File, String>,
    pub ledger: Ledger,
    pictures: BTreeMap<String, Image>,
    bytes_read: usize,
}

impl<'a> Linked<'a> {
    /// `read` goes through the game's layers.
    pub fn new(read: &'a mut dyn FnMut(&str) -> Result<File, String>, ledger: Ledger) -> Linked<'a> {
        Linked { read, ledger, pictures: BTreeMap::new(), bytes_read: 0 }
    }

    pub fn read(&mut self, path: &str) -> Result<File, String> {
        let file = (self.read)(path)?;
        self.bytes_read += file.bytes.len();
        if self.bytes_read > LINKED_BYTES {
            return Err(format!("the files that it names pass the limit of {} MiB", LINKED_BYTES / MIB));
        }
        Ok(file)
    }

    /// The picture at `path`, at its own size. Of an animation, the first frame.
    pub fn picture(&mut self, path: &str) -> Result<Image, String> {
        if let Some(image) = self.pictures.get(path) {
            return Ok(image.clone());
        }
        let file = self.read(path)?;
        let image = if sheet::is_aseprite(&file.bytes) {
            sheet::first_frame(&file.bytes, &self.ledger)
        } else {
            picture::decode(&file.bytes, Size::default(), false, &self.ledger)
        };
        let image = image.map_err(|problem| format!("{}: {problem}", file.name))?;
        Ok(self.pictures.entry(path.into()).or_insert(image).clone())
    }
}

/// The path in the game of a file that the file at `from` names.
pub fn resolve(from: &str, name: &str) -> Result<String, String> {
    let folder = from.rsplit_once(['/', '\\']).map_or("", |(folder, _)| folder);
    let whole = if path::is_absolute(name) { name.into() } else { path::join(folder, name) };
    path::normalise(&whole)
        .map_err(|_| format!("{name:?} is not in the game's folder; move it there, and choose it again in the editor"))
}

/// Unpacks exactly `length` bytes of zlib, gzip or zstd.
pub fn decompress(method: &str, packed: &[u8], length: usize) -> Result<Vec<u8>, String> {
    use std::io::Read;
    let damaged = |error: &dyn std::fmt::Display| format!("its {method} data is damaged: {error}");
    let stream: Box<dyn Read> = match method {
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(&error))?),
        _ => return Err(format!("the compression {method:?} is not supported; use zlib, gzip or zstd")),
    };
    let mut bytes = Vec::new();
    stream.take(length as u64 + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    if bytes.len() == length { Ok(bytes) } else { Err(damaged(&format_args!("it does not hold {length} bytes"))) }
}
