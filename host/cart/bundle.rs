//! A whole game at once: as files to copy, or as a bundle on the end of an executable.
//!
//! A bundle is pieces, each after its length, and then a trailer by which it is found from the end of a file. A
//! signature may follow that. Only the release that wrote a bundle ever reads it.

use std::fs;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::layer::{Files, Layer, Source};
use super::stack::Stack;
use super::{Cart, MAIN, locate, path};

/// The name of a bundle that lies beside its player.
pub(crate) const GAME_FILE: &str = "game.hotcart";
/// What each release has ended its exports with.
pub(crate) const EXPORT_MARK: &[u8; 8] = b"\0hotcart";
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The pieces' checksum, their length, that length with its bits flipped, and the mark.
const TRAILER_BYTES: usize = 32;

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

    /// The folders that the game's files come from, other than those in its project or else in its own folder.
    pub(crate) fn folders_outside_project(&self) -> Vec<PathBuf> {
        let home = self.folder().map(|folder| locate::project_of(folder).unwrap_or(folder));
        let roots = self.stack.mods.iter().chain(&self.stack.base).filter_map(Layer::root);
        roots.filter(|root| root.is_dir() && !home.is_some_and(|home| root.starts_with(home))).map(Into::into).collect()
    }

    /// The game, its mods and its library as a bundle, and the number of files in it. It has the files that are
    /// `wanted`, and any that have been read.
    pub fn bundle(&self, wanted: &dyn Fn(&str) -> bool) -> Result<(Vec<u8>, usize), String> {
        let (mut bytes, mut count, stack) = (Vec::new(), 0, &self.stack);
        let mut put = |piece: &[u8]| bytes.extend([&(piece.len() as u64).to_le_bytes(), piece].concat());
        for text in [VERSION, &self.name, &stack.top.label, stack.lone_file.as_deref().unwrap_or("")] {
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
        let length = bytes.len() as u64;
        bytes.extend([xxh3_64(&bytes), length, !length].map(u64::to_le_bytes).as_flattened());
        bytes.extend(EXPORT_MARK);
        Ok((bytes, count))
    }

    /// Whether `path` is a file that has been read, or a folder above one.
    fn has_read(&self, path: &str) -> bool {
        self.lone_file() == Some(path)
            || (path != MAIN && self.pins.keys().any(|read| path::inside(read, path).is_some()))
    }

    /// The game on the end of the file at `place`, if it has one.
    pub fn bundled_in(place: &Path) -> Result<Option<Cart>, String> {
        let Ok(bytes) = fs::read(place) else { return Ok(None) };
        Cart::from_bundle(&bytes).map_err(|why| format!("the game inside {} {why}", place.display()))
    }

    /// The game in the last bundle among `bytes`. An error is the end of a sentence.
    pub(crate) fn from_bundle(bytes: &[u8]) -> Result<Option<Cart>, String> {
        const DAMAGED: &str = "is damaged; copy it again";
        let Some(Trailer { start, checksum, length }) = Trailer::last_in(bytes) else { return Ok(None) };
        let pieces = (start as u64).checked_sub(length).map(|first| &bytes[first as usize..start]);
        let mut pieces = Pieces(pieces.filter(|pieces| xxh3_64(pieces) == checksum).ok_or(DAMAGED)?);
        match pieces.text().ok_or(DAMAGED)? {
            VERSION => pieces.cart().map(Some).ok_or(DAMAGED.into()),
            other => Err(format!("is for hotcart {other}, and its player is {VERSION}; export it again")),
        }
    }
}

/// Whether `place` is an exported game: a file, or the folder of a page.
pub fn is_export(place: &Path) -> bool {
    const LONGEST_SIGNATURE_BYTES: u64 = 256 << 10;
    let read_end = |path: &Path| -> io::Result<Vec<u8>> {
        let (mut file, mut end) = (fs::File::open(path)?, Vec::new());
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(LONGEST_SIGNATURE_BYTES)))?;
        file.read_to_end(&mut end).map(|_| end)
    };
    let file = if place.join("hotcart").is_dir() { place.join(GAME_FILE) } else { place.into() };
    file.is_file() && read_end(&file).is_ok_and(|end| end.ends_with(EXPORT_MARK) || Trailer::last_in(&end).is_some())
}

struct Trailer {
    start: usize,
    checksum: u64,
    length: u64,
}

impl Trailer {
    /// Every hotcart has the mark among its constants, and the flipped length tells a trailer from that.
    fn last_in(bytes: &[u8]) -> Option<Trailer> {
        memchr::memmem::rfind_iter(bytes, EXPORT_MARK).find_map(|mark| {
            let start = (mark + EXPORT_MARK.len()).checked_sub(TRAILER_BYTES)?;
            let &[checksum, length, flipped] = bytes[start..mark].as_chunks().0 else { return None };
            let [checksum, length, flipped] = [checksum, length, flipped].map(u64::from_le_bytes);
            (flipped == !length).then_some(Trailer { start, checksum, length })
        })
    }
}

pub(super) struct Pieces<'a>(pub &'a [u8]);

impl<'a> Pieces<'a> {
    pub fn bytes(&mut self) -> Option<&'a [u8]> {
        let (length, rest) = self.0.split_first_chunk()?;
        let piece;
        (piece, self.0) = rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
        Some(piece)
    }

    pub fn text(&mut self) -> Option<&'a str> {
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
