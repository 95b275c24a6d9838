//! A whole game at once: as files to copy, or as a bundle on the end of an executable.
//!
//! A bundle is pieces, each after its length. Then come the length of them all and a mark, so that an executable
//! finds its game by reading its own last bytes. Only the release that wrote a bundle ever reads it.

use std::fs;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::layer::{Files, Layer, Source};
use super::stack::Stack;
use super::{Cart, MAIN, locate, path};

const MARK: &[u8; 8] = b"\0hotcart";
const TRAILER_BYTES: u64 = 16;

impl Cart {
    /// The game's own files and its assets.
    pub fn own_files(&self) -> Result<Files, String> {
        self.files_in(self.stack.base.iter().rev().filter(|layer| layer.mount.is_empty()))
    }

    /// The shared library's files, at the paths that the game reads them by.
    pub fn library_files(&self) -> Result<Files, String> {
        self.files_in(self.stack.base.iter().filter(|layer| !layer.mount.is_empty()))
    }

    /// The files in `tests/NAME`, for a game that is `scripts/NAME` on disk or in the binary.
    pub fn spec_files(&self) -> Result<Files, String> {
        let source = match self.spec_folders().get(1) {
            Some(folder) => Source::folder(folder.clone()),
            None if self.built_in => Source::built_in(&format!("tests/{}", self.name)),
            None => return Ok(Files::new()),
        };
        let specs = Stack::new("", vec![Layer::new(format!("tests/{}", self.name), source)]);
        specs.files_of(&specs.base[0], &|_| true)
    }

    fn files_in<'a>(&self, layers: impl Iterator<Item = &'a Layer>) -> Result<Files, String> {
        let mut files = Files::new();
        for layer in layers {
            let found = self.stack.files_of(layer, &|_| true)?;
            files.extend(found.into_iter().map(|(inner, bytes)| (path::join(layer.mount, &inner), bytes)));
        }
        Ok(files)
    }

    /// The game, its mods and its library as a bundle, and the number of files in it. It has the files that are
    /// `wanted`, and any that have been read.
    pub fn bundle(&self, wanted: &dyn Fn(&str) -> bool) -> Result<(Vec<u8>, usize), String> {
        let (mut bytes, mut count, stack) = (Vec::new(), 0, &self.stack);
        let mut put = |piece: &[u8]| bytes.extend([&(piece.len() as u64).to_le_bytes(), piece].concat());
        for text in [&self.name, &stack.top.label, stack.lone_file.as_deref().unwrap_or("")] {
            put(text.as_bytes());
        }
        for layers in [&stack.mods, &stack.base] {
            put(layers.len().to_string().as_bytes());
            for layer in layers {
                // A lone file may sit among anything, so only what has been read goes with it.
                let is_loose = stack.lone_file.is_some() && std::ptr::eq(layer, &stack.base[0]);
                let keep = |path: &str| self.has_read(path) || (!is_loose && wanted(path));
                let files = stack.files_of(layer, &keep)?;
                for text in [&layer.label, layer.mount, &files.len().to_string()] {
                    put(text.as_bytes());
                }
                for (path, content) in files {
                    put(path.as_bytes());
                    put(&content);
                    count += 1;
                }
            }
        }
        bytes.extend((bytes.len() as u64).to_le_bytes().iter().chain(MARK));
        Ok((bytes, count))
    }

    /// Whether `path` is a file that has been read, or a folder above one.
    fn has_read(&self, path: &str) -> bool {
        self.lone_file() == Some(path)
            || (path != MAIN && self.pins.keys().any(|read| path::inside(read, path).is_some()))
    }

    /// The game on the end of `executable`, if it has one.
    pub fn bundled_in(executable: &Path) -> Result<Option<Cart>, String> {
        let Ok((mut file, Some(length))) = open(executable) else { return Ok(None) };
        let mut read = || {
            let start = file.metadata().ok()?.len().checked_sub(length.checked_add(TRAILER_BYTES)?)?;
            let mut bytes = vec![0; length as usize];
            file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut bytes)).ok()?;
            Pieces(&bytes).cart()
        };
        read().map(Some).ok_or_else(|| format!("the game inside {} is damaged; copy it again", executable.display()))
    }
}

/// Whether the file at `place` is an exported game.
pub fn is_export(place: &Path) -> bool {
    matches!(open(place), Ok((_, Some(_))))
}

/// The file, and the length of its bundle if it has one.
fn open(place: &Path) -> io::Result<(fs::File, Option<u64>)> {
    let (mut file, mut length, mut mark) = (fs::File::open(place)?, [0; 8], [0; 8]);
    file.seek(SeekFrom::End(-(TRAILER_BYTES as i64)))?;
    file.read_exact(&mut length)?;
    file.read_exact(&mut mark)?;
    Ok((file, (mark == *MARK).then_some(u64::from_le_bytes(length))))
}

struct Pieces<'a>(&'a [u8]);

impl<'a> Pieces<'a> {
    fn bytes(&mut self) -> Option<&'a [u8]> {
        let (length, rest) = self.0.split_first_chunk()?;
        let piece;
        (piece, self.0) = rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
        Some(piece)
    }

    fn text(&mut self) -> Option<&'a str> {
        std::str::from_utf8(self.bytes()?).ok()
    }

    fn several<T, C: FromIterator<T>>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<C> {
        (0..self.text()?.parse::<usize>().ok()?).map(|_| item(self)).collect()
    }

    fn layer(&mut self) -> Option<Layer> {
        let (label, mount) = (self.text()?.to_string(), if self.text()?.is_empty() { "" } else { locate::LIBRARY });
        let files = self.several(|pieces| Some((pieces.text()?.to_string(), pieces.bytes()?.into())))?;
        Some(Layer { label, mount, source: Source::Memory(files) })
    }

    fn cart(&mut self) -> Option<Cart> {
        let (name, label) = (self.text()?, self.text()?);
        let lone_file = Some(self.text()?.to_string()).filter(|file| !file.is_empty());
        let (mods, base) = (self.several(Self::layer)?, self.several(Self::layer)?);
        Some(Cart::new(name, Stack { mods, lone_file, ..Stack::new(label, base) }))
    }
}
