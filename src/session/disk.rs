//! Writes files so that each is either whole or as it was, whenever the disk fills or the process stops.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::diagnostic::{Diagnostic, cannot_write};
use crate::pack::PackRegistry;

/// A file that is being written. Nothing is at its path, or what was there stays, until it is finished.
pub(crate) struct WholeFile {
    file: File,
    /// Where it is meanwhile, and where it is going. A stream has neither.
    rename: Option<(TempPath, PathBuf)>,
}

impl WholeFile {
    pub fn create(path: &Path) -> io::Result<WholeFile> {
        if is_stream(path) {
            return Ok(WholeFile { file: File::options().append(true).open(path)?, rename: None });
        }
        // Renaming over a link would replace it, where the user meant what it leads to.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let old = fs::metadata(&path).ok();
        let folder = match (path.parent(), &old) {
            (_, Some(old)) if old.is_dir() => return Err(io::Error::other("it is a folder")),
            (_, Some(old)) if old.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            (Some(folder), _) if folder.is_dir() => folder,
            _ => return Err(io::Error::new(ErrorKind::NotFound, "its folder does not exist")),
        };
        let (file, draft) =
            tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?.into_parts();
        // Some file systems have no permissions.
        old.into_iter().for_each(|old| drop(file.set_permissions(old.permissions())));
        Ok(WholeFile { file, rename: Some((draft, path)) })
    }

    /// The same, but a new file is written in place, so that it can be read while it grows.
    pub fn create_log(path: &Path) -> io::Result<WholeFile> {
        File::create_new(path)
            .map(|file| WholeFile { file, rename: None })
            .or_else(|_| WholeFile::create(path))
    }

    /// Whoever may read it may run it. Some file systems have no permissions.
    pub fn make_executable(&self) {
        #[cfg(unix)]
        if let Some(found) = self.rename.as_ref().and_then(|_| self.file.metadata().ok()) {
            use std::os::unix::fs::PermissionsExt;
            let mode = found.permissions().mode();
            let _ = self.file.set_permissions(fs::Permissions::from_mode(mode | (mode & 0o444) >> 2));
        }
    }

    pub fn finish(self) -> io::Result<()> {
        let WholeFile { file, rename: Some((mut draft, path)) } = self else { return Ok(()) };
        file.sync_all()?;
        drop(file);
        // On Windows this, unlike tempfile's `persist`, can replace a file that another program has open.
        fs::rename(&draft, &path)?;
        draft.disable_cleanup(true);
        // The new name only lasts once the folder is synced too. Not every system can do that.
        let _ = path.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = |mut file: WholeFile| file.write_all(bytes).and_then(|()| file.finish());
    WholeFile::create(path).and_then(write).map_err(cannot_write(path))
}

/// Finds before some long work that its file could not be made. It leaves nothing behind.
pub(crate) fn check_writable(path: &Path) -> Result<(), Diagnostic> {
    // Opening and closing a pipe would tell its reader that all has been said.
    if is_stream(path) { Ok(()) } else { WholeFile::create(path).map(drop).map_err(cannot_write(path)) }
}

/// Whether it is a device, a pipe or one of the process's own outputs, which can only be written in place.
pub(crate) fn is_stream(path: &Path) -> bool {
    cfg!(unix) && ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|own| path.starts_with(own))
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// A folder within the user's home for wyrmind, which is made if need be.
pub(crate) fn home_folder(name: &str) -> Result<PathBuf, Diagnostic> {
    folder_in(PackRegistry::home().as_deref(), name)
}

pub(super) fn folder_in(home: Option<&Path>, name: &str) -> Result<PathBuf, Diagnostic> {
    let nowhere = || Diagnostic::new(format!("there is no home folder for {name}")).help("set WYRMIND_HOME");
    let folder = home.ok_or_else(nowhere)?.join(name);
    fs::create_dir_all(&folder).map_err(cannot_write(&folder))?;
    Ok(folder)
}

/// One spelling for all the paths to a file, which need not exist yet.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let beside = |path: PathBuf| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize()
        .ok()
        .or_else(|| beside(std::path::absolute(path).ok()?))
        .unwrap_or_else(|| path.into())
}

/// A path that no shell has seen, in which `~` at the start is the user's own folder.
pub(crate) fn expand_home(path: &str) -> PathBuf {
    match Path::new(path).strip_prefix("~").ok().zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => path.into(),
    }
}
