//! Where saves and settings are kept.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Small files that are never half written.
pub trait Storage: Send + Sync {
    /// At most `most_bytes` of a file. One that is not there gives [`io::ErrorKind::NotFound`].
    fn read(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>>;

    /// Replaces a file, or leaves it as it was. What it held becomes `backup`. At no moment is the file missing.
    fn replace(&self, path: &Path, bytes: &[u8], backup: &Path) -> io::Result<()>;

    /// Moves a damaged file to `aside`, and puts a copy of `backup` in its place if one is given.
    fn set_aside(&self, damaged: &Path, aside: &Path, backup: Option<&Path>) -> io::Result<()>;

    /// The file that `path` stands for.
    fn resolve(&self, path: PathBuf) -> PathBuf {
        path
    }
}

pub struct Disk;

impl Storage for Disk {
    fn read(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        fs::File::open(path)?.take(most_bytes as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Writes a temporary file, syncs it, and renames it over the old one.
    fn replace(&self, path: &Path, bytes: &[u8], backup: &Path) -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // Two copies of a game share the temporary file's name, so they take turns where the disk has locks.
        let lock = fs::File::create(folder.join(".lock"))?;
        lock.lock().ok();

        let temporary = path.with_added_extension("tmp");
        let written =
            fs::File::create(&temporary).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
        if let Err(error) = written {
            fs::remove_file(&temporary).ok();
            return Err(error);
        }
        if path.exists() {
            fs::remove_file(backup).ok();
            link_or_copy(path, backup)?;
        }
        fs::rename(&temporary, path)?;
        // This makes the rename itself last through a power cut. Windows cannot open a folder, and does without.
        fs::File::open(folder).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }

    fn set_aside(&self, damaged: &Path, aside: &Path, backup: Option<&Path>) -> io::Result<()> {
        link_or_copy(damaged, aside)?;
        let Some(backup) = backup else { return fs::remove_file(damaged) };
        // One rename puts the backup in the damaged file's place, so that neither a full disk nor a kill loses it.
        fs::rename(backup, damaged)?;
        // Not a link, which an editor that writes in place would spoil along with the save.
        fs::copy(damaged, backup).ok();
        Ok(())
    }

    /// A link is followed, since renaming a new file over it would leave the one that it leads to out of date.
    fn resolve(&self, path: PathBuf) -> PathBuf {
        path.is_symlink().then(|| path.canonicalize().ok()).flatten().unwrap_or(path)
    }
}

fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop))
}
