use std::io::Write;
use std::path::Path;

use crate::diagnostic::{Diagnostic, cannot_write};

/// Writes a file so that it is either whole or as it was, whenever the process or the machine stops.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || {
        // Renaming over a link or a device would replace it, where the user meant what it leads to.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        if path.exists() && !path.is_file() {
            return std::fs::write(path, bytes);
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(&path)?;
        // The new name only lasts once the folder is synced too. Not every system can do that.
        let _ = std::fs::File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    };
    write().map_err(cannot_write(path))
}
