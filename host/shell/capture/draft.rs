//! A file that replaces another only once it is whole, so that a full disk or a kill leaves the old one.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

pub struct Draft {
    target: PathBuf,
    /// A device or a pipe has none, and nor has a file in a folder that takes no new ones. They are written directly.
    temporary: Option<TempPath>,
}

impl Draft {
    pub fn of(path: &Path) -> io::Result<Draft> {
        // A link is kept, and the file that it leads to is replaced.
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        if target.symlink_metadata().is_ok_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Ok(Draft { target: path.into(), temporary: None });
        }
        let folder = target.parent().unwrap_or(Path::new("."));
        let made = tempfile::Builder::new().suffix(".tmp").make_in(folder, |path| fs::File::create_new(path));
        match made {
            Ok(file) => Ok(Draft { temporary: Some(file.into_temp_path()), target }),
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(Draft { target, temporary: None }),
            Err(error) => Err(error),
        }
    }

    /// Where to write.
    pub fn path(&self) -> &Path {
        self.temporary.as_deref().unwrap_or(&self.target)
    }

    /// Puts the file in place. Dropping a draft removes it instead.
    pub fn finish(self) -> io::Result<()> {
        let Some(temporary) = self.temporary else { return Ok(()) };
        if let Ok(old) = self.target.metadata() {
            fs::set_permissions(&temporary, old.permissions()).ok();
        }
        Ok(temporary.persist(&self.target)?)
    }
}
