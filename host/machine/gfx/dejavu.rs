//! The files of the built-in fonts. build.rs deflates them, which halves what they add to an export.

use std::io::Read;
use std::sync::LazyLock;

use flate2::bufread::DeflateDecoder;

macro_rules! font {
    ($name:literal) => {
        LazyLock::new(|| inflate(include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".deflated"))))
    };
}

pub static SANS: LazyLock<Vec<u8>> = font!("sans");
pub static BOLD: LazyLock<Vec<u8>> = font!("bold");
pub static MONO: LazyLock<Vec<u8>> = font!("mono");

fn inflate(deflated: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(3 * deflated.len());
    DeflateDecoder::new(deflated).read_to_end(&mut bytes).expect("build.rs has deflated it");
    bytes
}
