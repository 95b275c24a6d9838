//! Writes an export as a file, a folder or a zip. Each file appears whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::runtime::System;
use crate::cart::{self, EXPORT_MARK};

const EXECUTABLE: u32 = 0o755;
const READABLE: u32 = 0o644;

/// A file's name and content.
pub type Entry = (&'static str, Vec<u8>);

/// A place that is free, or holds an earlier export.
pub struct Output {
    pub path: PathBuf,
}

impl Output {
    pub fn choose(path: PathBuf, system: &System) -> Result<Output, String> {
        let mut output = Output { path };
        let is_plain = !output.ends_in("zip") && !output.is_game_alone();
        if is_plain && *system == System::Windows && !output.ends_in("exe") {
            output.path.add_extension("exe");
        }
        let (path, is_folder) = (&output.path, is_plain && *system == System::Web);
        let shown = path.display();
        if is_folder && (output.ends_in("html") || output.ends_in("htm")) {
            return Err(format!("a web export is several files, so give -o a folder or a .zip in place of {shown}"));
        }
        // A folder that is ready to be published may have `.git` and the like.
        let is_hidden = |entry: fs::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_empty = || fs::read_dir(path).is_ok_and(|entries| entries.flatten().all(is_hidden));
        if path.exists() && !(path.is_dir() == is_folder && (cart::is_export(path) || is_empty())) {
            let kind = if is_folder { "an empty folder or an earlier web export" } else { "an exported game" };
            return Err(format!("{shown} exists and is not {kind}; give -o another name"));
        }
        Ok(output)
    }

    fn ends_in(&self, extension: &str) -> bool {
        self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// Whether it takes the game with no player.
    pub fn is_game_alone(&self) -> bool {
        self.ends_in("hotcart")
    }

    /// Writes an executable, or the game alone. Gives the size in bytes.
    pub fn write_file(&self, bytes: Vec<u8>, system: &System) -> io::Result<usize> {
        if !self.ends_in("zip") {
            return replace(&self.path, &bytes, if self.is_game_alone() { READABLE } else { EXECUTABLE });
        }
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let name = if *system == System::Windows { format!("{stem}.exe") } else { stem.into() };
        replace(&self.path, &zip(&[(&name, bytes)], EXECUTABLE).map_err(io::Error::other)?, READABLE)
    }

    /// Writes a page's files. Gives their size in bytes.
    pub fn write_site(&self, entries: &[Entry]) -> io::Result<usize> {
        if self.ends_in("zip") {
            return replace(&self.path, &zip(entries, READABLE).map_err(io::Error::other)?, READABLE);
        }
        entries.iter().map(|(name, bytes)| replace(&self.path.join(name), bytes, READABLE)).sum()
    }
}

fn zip(entries: &[(&str, Vec<u8>)], mode: u32) -> Result<Vec<u8>, rawzip::Error> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    // A zip ends with its comment, so it is known for an export as any other is.
    archive.set_comment(EXPORT_MARK);
    for (name, content) in entries {
        let builder = archive.new_file(*name).compression_method(rawzip::CompressionMethod::DEFLATE);
        let (mut entry, config) = builder.unix_permissions(mode).start()?;
        let mut writer = config.wrap(flate2::write::DeflateEncoder::new(&mut entry, flate2::Compression::default()));
        writer.write_all(content)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()?;
    Ok(bytes)
}

/// It may replace an export that is being played.
fn replace(path: &Path, bytes: &[u8], #[cfg_attr(not(unix), expect(unused))] mode: u32) -> io::Result<usize> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    #[cfg(unix)]
    file.as_file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(mode))?;
    file.persist(path)?;
    Ok(bytes.len())
}
