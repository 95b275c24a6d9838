//! A game's files, on real folders.

mod formats;
mod layers;
mod limits;
mod manifest;
mod names;
mod saves;
mod settings;

use std::fs;
use std::path::PathBuf;

use hotcart::cart::{Cart, File};

/// A temporary folder.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| folder.write(path, text));
        folder
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn open(&self, game: &str, mods: &[&str]) -> Cart {
        let mods: Vec<_> = mods.iter().map(|path| self.path(path)).collect();
        Cart::open(self.path(game).to_str().unwrap(), &mods).unwrap()
    }
}

pub fn file(name: &str, bytes: impl AsRef<[u8]>) -> File {
    File { name: name.into(), bytes: bytes.as_ref().into() }
}

/// `text` as editors on other systems save it, each with its name.
pub fn as_people_save(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    vec![
        ("BOM", format!("\u{feff}{text}").into()),
        ("CRLF", windows.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("Windows-1252", encoding_rs::WINDOWS_1252.encode(&windows).0.into()),
    ]
}

#[track_caller]
pub fn assert_has(text: impl AsRef<str>, part: &str) {
    assert!(text.as_ref().contains(part), "expected {part:?} in:\n{}", text.as_ref());
}
