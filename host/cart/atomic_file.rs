//! A file that is kept for the player, and is never half written: a save, or the settings.
//!
//! A write leaves the old file as the backup. At no moment is the file missing, so a missing file means that someone
//! wants a fresh start.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::text;
use crate::machine::limits::FILE_BYTES;
use crate::platform::Storage;

/// The platform's folder for hotcart's saves and settings, or the one that `HOTCART_DATA_DIR` names.
pub fn data_folder() -> Result<PathBuf, String> {
    let chosen = std::env::var_os("HOTCART_DATA_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen
        .or_else(|| Some(directories::BaseDirs::new()?.data_dir().join("hotcart")))
        .ok_or_else(|| "there is no home folder to keep saves in; name a folder with --save-dir".into())
}

/// Why a file's text cannot be used.
pub enum Unusable {
    Damaged(String),
    /// It is in this format version, which a later release wrote.
    Later(u64),
}

pub struct AtomicFile {
    storage: Arc<dyn Storage>,
    path: PathBuf,
    /// Whether the backup was loaded in place of a damaged file that could not be set aside.
    is_damaged: AtomicBool,
}

impl AtomicFile {
    pub fn at(storage: &Arc<dyn Storage>, path: PathBuf) -> AtomicFile {
        AtomicFile { storage: storage.clone(), path: storage.resolve(path), is_damaged: false.into() }
    }

    /// Reads the file, or its backup if it is damaged, and says in `warnings` what was done about that.
    /// After an error, the file must be left alone.
    pub fn load<T>(
        &self,
        parse: impl Fn(&str) -> Result<T, Unusable>,
        warnings: &mut Vec<String>,
    ) -> Result<Option<T>, String> {
        let (backup, mut damaged) = (self.path.with_added_extension("bak"), Vec::new());
        let mut value = None;
        for path in [&self.path, &backup] {
            let shown = path.display();
            let bytes = match self.storage.read(path, FILE_BYTES) {
                Ok(bytes) => bytes,
                Err(error) if error.kind() == io::ErrorKind::NotFound => break,
                Err(error) => return Err(format!("cannot read {shown}: {error}")),
            };
            match text::decode(&bytes)
                .map_err(|why| Unusable::Damaged(format!("it {why}")))
                .and_then(|text| parse(&text))
            {
                Ok(whole) => {
                    value = Some(whole);
                    break;
                }
                Err(Unusable::Later(version)) => {
                    return Err(format!(
                        "{shown} is in format version {version}, from a later release of hotcart, and was left alone; \
                         upgrade hotcart, or use another folder with --save-dir"
                    ));
                }
                Err(Unusable::Damaged(why)) => damaged.push((path, format!("{shown} is damaged ({why})"))),
            }
        }
        for (path, problem) in damaged {
            match self.set_aside(path, value.as_ref().map(|_| &*backup)) {
                Ok(aside) => warnings.push(format!("{problem}; it is set aside as {}", aside.display())),
                Err(error) if value.is_some() => {
                    self.is_damaged.store(true, Ordering::Relaxed);
                    warnings.push(format!("{problem}, and cannot be set aside: {error}"));
                }
                Err(error) => return Err(format!("{problem}: {error}")),
            }
            if value.is_some() {
                warnings.push(format!("loaded the backup {}", backup.display()));
            }
        }
        Ok(value)
    }

    /// Replaces the file, or leaves it as it was.
    pub fn write(&self, bytes: &[u8]) -> Result<(), String> {
        let backup = self.path.with_added_extension("bak");
        let write = || {
            // Or else the damaged file would take the good backup's place.
            if self.is_damaged.load(Ordering::Relaxed) {
                self.set_aside(&self.path, Some(&backup))?;
                self.is_damaged.store(false, Ordering::Relaxed);
            }
            self.storage.replace(&self.path, bytes, &backup)
        };
        write().map_err(|error| format!("cannot write {}: {error}", self.path.display()))
    }

    /// Gives a damaged file a name which nothing will overwrite.
    fn set_aside(&self, damaged: &Path, backup: Option<&Path>) -> io::Result<PathBuf> {
        let mut names = (1..).map(|number: u64| self.path.with_added_extension(format!("damaged-{number}")));
        let aside = names.find(|name| self.storage.read(name, 0).is_err()).expect("the numbers do not run out");
        self.storage.set_aside(damaged, &aside, backup).map(|()| aside)
    }
}
