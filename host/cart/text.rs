//! Text as editors on any system save it, brought to UTF-8 with `\n` at the ends of lines.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::File;

impl File {
    /// The file's text. See [`decode`].
    pub fn text(&self) -> Result<String, String> {
        decode(&self.bytes).map_err(|problem| format!("{} {problem}", self.name))
    }

    /// The file's text as Lua source: without a `#!` line, but with the same line numbers.
    pub fn lua(&self) -> Result<String, String> {
        let mut text = self.text()?;
        if text.starts_with('#') {
            text.drain(..text.find('\n').unwrap_or(text.len()));
        }
        Ok(text)
    }
}

/// Reads UTF-8, UTF-16 with a byte order mark, what an XML declaration names, or Windows-1252.
/// An error is the rest of a sentence about the file.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    const MEND: &str = "save it as UTF-8";
    let text = match (bytes, Encoding::for_bom(bytes)) {
        ([0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..], _) => return Err(format!("is in UTF-32; {MEND}")),
        ([0x1B, b'L', b'u', b'a' | b'J', ..], _) => return Err("is Lua bytecode, and only source can be loaded".into()),
        ([1..=0x7F, 0, _, 0, ..] | [0, 1..=0x7F, 0, _, ..], _) => {
            return Err(format!("seems to be in UTF-16 with no byte order mark; {MEND}"));
        }
        (_, Some((encoding, mark_bytes))) => {
            encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark_bytes..]).ok_or_else(|| {
                format!("is marked as {}, but is damaged or in another encoding; {MEND}", encoding.name())
            })?
        }
        (_, None) if let Some(encoding) = declared_encoding(bytes) => encoding
            .decode_without_bom_handling_and_without_replacement(bytes)
            .ok_or_else(|| format!("declares {}, but is damaged or in another encoding; {MEND}", encoding.name()))?,
        (_, None) => match std::str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) if bytes.contains(&0) => return Err("is not a text file".into()),
            Err(_) if declares_unknown_encoding(bytes) => {
                return Err(format!("declares an encoding that is not supported; {MEND}"));
            }
            // Reading this as Windows-1252 would garble the letters that are right.
            Err(error) if bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()) => {
                let line = line_at(bytes, error.valid_up_to());
                return Err(format!("is in Windows-1252 or mixes UTF-8 with another encoding, at line {line}; {MEND}"));
            }
            Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
        },
    };
    // Tools that do not know the mark can add a second, and DOS ended files with Ctrl+Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_string() })
}

/// The encoding that an XML file declares, unless it has since been saved as UTF-8 with the declaration left as it was.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let encoding = xmldecl::parse(bytes.trim_ascii_start()).filter(|&encoding| encoding != UTF_8)?;
    let is_utf8 = std::str::from_utf8(bytes).is_ok_and(|text| !text.contains('\u{1b}'));
    (!is_utf8).then_some(encoding)
}

fn declares_unknown_encoding(bytes: &[u8]) -> bool {
    let bytes = bytes.trim_ascii_start();
    let declaration = bytes.strip_prefix(b"<?xml").and_then(|rest| rest.split(|&byte| byte == b'>').next());
    declaration.is_some_and(|text| String::from_utf8_lossy(text).contains("encoding"))
        && xmldecl::parse(bytes).is_none()
}

/// The number of the line that holds the byte at `offset`.
pub fn line_at(text: impl AsRef<[u8]>, offset: usize) -> usize {
    1 + text.as_ref().iter().take(offset).filter(|&&byte| byte == b'\n').count()
}
