//! The files of a web export.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::output::Entry;
use crate::cart::{GAME_FILE, Manifest, picture};
use crate::machine::gfx::Bitmap;
use crate::web::{PAGE, PAGE_FILES};

/// The page comes last, so that a server never offers one whose files are missing.
pub fn files(manifest: &Manifest, icon: Option<&Bitmap>, runtime: Vec<u8>, bundle: Vec<u8>) -> Vec<Entry> {
    let icon = icon.map_or(String::new(), |icon| BASE64_STANDARD.encode(picture::encode_png(icon)));
    let page = PAGE
        .replace("{icon}", &icon)
        .replace("{bytes}", &(runtime.len() + bundle.len()).to_string())
        .replace("{title}", &escaped(&manifest.title))
        .replace("{description}", &escaped(&manifest.description));
    let mut files = vec![(GAME_FILE, bundle), ("hotcart/runtime.wasm", runtime)];
    files.extend(PAGE_FILES.iter().map(|&(name, text)| (name, text.into())));
    files.push(("index.html", page.into()));
    files
}

/// Text that stays text in an element or an attribute, and is not taken for a blank of the page.
fn escaped(text: &str) -> String {
    let escape =
        |letter: char| if "&<>\"'{".contains(letter) { format!("&#{};", letter as u32) } else { letter.into() };
    text.chars().map(escape).collect()
}
