//! A pack as one zip.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::Path;

use super::{Source, unreadable};
use crate::diagnostic::Diagnostic;

impl Source {
    /// With these, a zip depends on neither the clock nor the platform.
    pub fn zip_options() -> zip::write::SimpleFileOptions {
        zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Deflated)
            .last_modified_time(zip::DateTime::default())
            .system(zip::System::Unix)
            .unix_permissions(0o644)
    }

    /// A zip that is the same byte for byte whenever the files are. `folder` may hold a README and a licence.
    pub fn zip(&self, folder: Option<&Path>) -> Result<Vec<u8>, Diagnostic> {
        let write = || -> std::io::Result<Vec<u8>> {
            let mut files: BTreeMap<String, Vec<u8>> =
                self.contents().map(|(path, bytes)| (path.into(), bytes.into())).collect();
            for entry in folder.map(fs::read_dir).transpose()?.into_iter().flatten() {
                let (name, entry) =
                    entry.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry))?;
                let (stem, ending) = name.split_once('.').unwrap_or((&name, "txt"));
                let is_document =
                    ["readme", "license", "licence", "copying", "changelog"].contains(&&*stem.to_lowercase());
                if is_document && ["txt", "md"].contains(&ending) && entry.file_type()?.is_file() {
                    files.insert(name, fs::read(entry.path())?);
                }
            }
            let options = Source::zip_options();
            let mut zip = zip::ZipWriter::new(std::io::Cursor::new(vec![]));
            for (path, bytes) in files {
                zip.start_file(path, options)?;
                zip.write_all(&bytes)?;
            }
            Ok(zip.finish()?.into_inner())
        };
        write().map_err(|error| Diagnostic::new(format!("cannot make the zip: {error}")))
    }

    pub(super) fn add_zip(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let file = File::open(path).map_err(|error| unreadable(path, error))?;
        self.add_archive(path, std::io::BufReader::new(file))
    }

    /// Reads a zip that is in memory.
    pub fn from_zip(prefix: &str, bytes: &[u8]) -> Result<Source, Diagnostic> {
        let mut source = Source { prefix: prefix.into(), ..Source::default() };
        source.add_archive(Path::new(prefix), std::io::Cursor::new(bytes)).map(|()| source)
    }

    /// `path` is only what to call it.
    fn add_archive(&mut self, path: &Path, archive: impl Read + Seek) -> Result<(), Diagnostic> {
        let mut zip = zip::ZipArchive::new(archive)
            .map_err(|error| unreadable(path, error).help("a pack is a folder, or a zip of one"))?;
        let mut names = vec![];
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(|error| unreadable(path, error))?;
            let name = entry.name().map_err(|error| unreadable(path, error))?.replace('\\', "/");
            let has_drive = name.as_bytes().get(1) == Some(&b':') && name.as_bytes().get(2) == Some(&b'/');
            if name.starts_with('/') || has_drive || name.split('/').any(|part| part == "..") {
                return Err(unreadable(path, format!("its entry `{name}` leads outside the pack")));
            }
            names.push((name.trim_start_matches("./").to_string(), entry.is_symlink()));
        }
        // People zip the folder itself, so the pack is wherever the outermost manifest is.
        let mut roots: Vec<&str> = (names.iter().filter(|(name, _)| !name.contains("__MACOSX/")))
            .map(|(name, _)| name.split_at(name.rfind('/').map_or(0, |slash| slash + 1)))
            .filter_map(|(folder, file)| Source::normal_path(file).map(|_| folder))
            .collect();
        let depth = |root: &&str| root.matches('/').count();
        roots.sort_by_key(|root| (depth(root), *root));
        roots.dedup();
        let root = match roots[..] {
            [a, b, ..] if depth(&a) == depth(&b) => {
                return Err(unreadable(path, format!("it holds several packs, in `{a}` and `{b}`")));
            }
            [root, ..] => root,
            // Its manifest may be misnamed, which is best said from inside its folder.
            [] => names
                .first()
                .and_then(|(name, _)| name.split_inclusive('/').next())
                .filter(|it| it.ends_with('/'))
                .unwrap_or(""),
        };
        for (index, (name, is_link)) in names.iter().enumerate() {
            let Some(name) = name.strip_prefix(root) else { continue };
            if *is_link && Source::normal_path(name).is_some() {
                return Err(self.trouble(name, "this is a link, which a zipped pack cannot contain"));
            }
            // On Windows, a colon would lead to a drive or to another file's stream.
            if name.contains(':') && Source::normal_path(name).is_some() {
                return Err(self.trouble(name, "a file's name cannot have a colon").help("rename it"));
            }
            self.add(name, || Ok(zip.by_index(index)?))?;
        }
        Ok(())
    }
}
