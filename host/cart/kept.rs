//! A file that is kept for the player, and is never half written: a save, or the settings.
//!
//! A write goes to a temporary file, which is synced and then renamed over the old one. The old one stays as the
//! backup. At no moment is the file missing, so a missing file means that someone wants a fresh start.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::text;
use crate::machine::limits::FILE_BYTES;

/// The platform's folder for hotcart's saves and settings, or the one that `HOTCART_DATA_DIR` names.
pub fn data_folder() -> Result<PathBuf, String> {
    let chosen = std::env::var_os("HOTCART_DATA_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen
        .or_else(|| Some(directories::BaseDirs::new()?.data_dir().join("hotcart")))
        .ok_or_else(|| "there is no home folder to keep saves in; name a folder with --save-dir".into())
}

/// Why a kept file's text cannot be used.
pub enum Unusable {
    Damaged(String),
    /// It is in this format version, which a later release wrote.
    Later(u64),
}

#[derive(Clone, Debug)]
pub struct Kept {
    path: PathBuf,
}

impl Kept {
    /// A link is followed, since renaming a new file over it would leave the one that it leads to out of date.
    pub fn at(path: PathBuf) -> Kept {
        let linked = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
        Kept { path: linked.unwrap_or(path) }
    }

    /// Reads the file, or its backup if it is damaged, and says in `warnings` what was done about that.
    /// After an error, the file must be left alone.
    pub fn load<T>(
        &self,
        parse: impl Fn(&str) -> Result<T, Unusable>,
        warnings: &mut Vec<String>,
    ) -> Result<Option<T>, String> {
        let (backup, mut damaged) = (self.beside(".bak"), Vec::new());
        let mut value = None;
        for path in [&self.path, &backup] {
            let shown = path.display();
            let bytes = match read(path) {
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
            // One rename puts the backup in the damaged file's place, so that neither a full disk nor a kill loses it.
            let clear =
                |aside| if value.is_some() { fs::rename(&backup, path) } else { fs::remove_file(path) }.map(|()| aside);
            let aside = self.set_aside(path).and_then(clear).map_err(|error| format!("{problem}: {error}"))?;
            warnings.push(format!("{problem}; it is set aside as {}", aside.display()));
            if value.is_some() {
                warnings.push(format!("loaded the backup {}", backup.display()));
                // Not a link, which an editor that writes in place would spoil along with the save.
                fs::copy(path, &backup).ok();
            }
        }
        Ok(value)
    }

    /// Replaces the file, or leaves it as it was.
    pub fn write(&self, bytes: &[u8]) -> Result<(), String> {
        self.replace(bytes).map_err(|error| format!("cannot write {}: {error}", self.path.display()))
    }

    fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        let folder = self.path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // Two copies of a game share the temporary file's name, so they take turns where the disk has locks.
        let lock = fs::File::create(folder.join(".lock"))?;
        lock.lock().ok();

        let temporary = self.beside(".tmp");
        let written =
            fs::File::create(&temporary).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
        if let Err(error) = written {
            fs::remove_file(&temporary).ok();
            return Err(error);
        }
        if self.path.exists() {
            let backup = self.beside(".bak");
            fs::remove_file(&backup).ok();
            link_or_copy(&self.path, &backup)?;
        }
        fs::rename(&temporary, &self.path)?;
        // This makes the rename itself last through a power cut. Windows cannot open a folder, and does without.
        fs::File::open(folder).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }

    /// Gives a damaged file a second name, which nothing will overwrite.
    fn set_aside(&self, damaged: &Path) -> io::Result<PathBuf> {
        let mut names = (1..).map(|number: u64| self.beside(&format!(".damaged-{number}")));
        let aside = names.find(|name| !name.exists()).expect("the numbers do not run out");
        link_or_copy(damaged, &aside).map(|()| aside)
    }

    fn beside(&self, ending: &str) -> PathBuf {
        let mut name = self.path.clone().into_os_string();
        name.push(ending);
        name.into()
    }
}

fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop))
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(FILE_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
