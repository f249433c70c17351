//! A pack's files, from a folder, a zip or the binary itself.

mod unread;
mod zipped;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rpds::RedBlackTreeMapSync;
use unicode_normalization::{UnicodeNormalization, is_nfc};
use walkdir::WalkDir;

use crate::defs::{MAX_IMAGE_BYTES, PngFile};
use crate::diagnostic::{Diagnostic, Place, SourceFile};
use crate::random::derive;

const MAX_FILE_BYTES: u64 = 8 << 20;
const MAX_PACK_BYTES: usize = 64 << 20;
const MAX_FILES: usize = 20_000;

type EmbeddedPack = (&'static str, &'static [(&'static str, &'static [u8])]);
const BUNDLED: &[EmbeddedPack] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

#[derive(Clone, Debug, Default)]
pub struct Source {
    /// What goes before a file's path when it is shown.
    pub prefix: String,
    /// Its texts, by path. The map is persistent, so that history can keep every version for the price of what changed.
    pub files: RedBlackTreeMapSync<String, Arc<str>>,
    /// The same for what is under `art/`.
    pub images: RedBlackTreeMapSync<String, PngFile>,
    /// Where it is on disk, if it is a folder.
    pub folder: Option<PathBuf>,
    /// The paths of files and folders that look like parts of the pack, but that are not read.
    pub(super) unread: BTreeSet<String>,
    /// The paths that are written in another way than they have in `files`.
    spellings: BTreeMap<String, String>,
    bytes: usize,
}

impl Source {
    /// The folders that hold a pack's files, and the endings that count in each.
    const FOLDERS: [(&str, &[&str]); 4] = [
        ("content", &["yaml", "yml"]),
        ("scripts", &["lua", "lap"]),
        ("tests", &["yaml", "yml"]),
        ("art", &["png"]),
    ];

    /// The folders under `scripts/` whose files the engine runs itself.
    pub const SCRIPTS: [&str; 6] = ["brains", "actions", "rules", "generators", "views", "patches"];

    pub fn bundled_ids() -> impl Iterator<Item = &'static str> {
        BUNDLED.iter().map(|(id, _)| *id)
    }

    pub fn bundled(id: &str) -> Result<Source, Diagnostic> {
        let files = BUNDLED.iter().find(|bundle| bundle.0 == id).map(|bundle| bundle.1);
        let unknown =
            || Diagnostic::new(format!("no bundled pack `{id}`")).expected(id, Source::bundled_ids());
        Source::from_files(&format!("<{id}>/"), files.ok_or_else(unknown)?.iter().copied())
    }

    pub fn from_files<'a>(
        prefix: &str,
        files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    ) -> Result<Source, Diagnostic> {
        let mut source = Source { prefix: prefix.into(), ..Source::default() };
        files.into_iter().try_for_each(|(path, bytes)| source.add(path, || Ok(bytes)))?;
        Ok(source)
    }

    /// Reads a folder or a zip.
    pub fn open(path: &Path) -> Result<Source, Diagnostic> {
        let prefix = if path == Path::new(".") { String::new() } else { path.join("").display().to_string() };
        let mut source = Source { prefix, folder: path.is_dir().then(|| path.into()), ..Source::default() };
        let read = if path.is_dir() { source.add_folder(path) } else { source.add_zip(path) };
        read.map(|()| source)
    }

    /// The usual spelling of a path that is part of a pack. Junk that editors and systems leave has none.
    pub fn normal_path(path: &str) -> Option<String> {
        if is_junk(path) {
            return None;
        }
        let (stem, ending) = path.rsplit_once('.')?;
        let ending = ending.to_lowercase();
        let Some((folder, rest)) = stem.split_once('/') else {
            let is_manifest = stem.eq_ignore_ascii_case("pack") && matches!(&*ending, "yaml" | "yml");
            return is_manifest.then(|| "pack.yaml".into());
        };
        let (folder, endings) =
            Source::FOLDERS.into_iter().find(|(name, _)| folder.eq_ignore_ascii_case(name))?;
        let (inner, name) = rest.split_at(rest.find('/').unwrap_or(0));
        let known = Source::SCRIPTS
            .into_iter()
            .find(|known| folder == "scripts" && known.eq_ignore_ascii_case(inner));
        // macOS writes an accent as a character of its own.
        let rest: String = known.unwrap_or(inner).chars().chain(name.chars()).nfc().collect();
        endings.contains(&&*ending).then(|| format!("{folder}/{rest}.{ending}"))
    }

    /// Whether a folder has a manifest, however that is spelt.
    pub fn is_pack(folder: &Path) -> bool {
        let is_manifest =
            |entry: fs::DirEntry| Source::normal_path(&entry.file_name().to_string_lossy()).is_some();
        folder.join("pack.yaml").is_file()
            || fs::read_dir(folder).into_iter().flatten().flatten().any(is_manifest)
    }

    /// The path and the bytes of every file.
    pub fn contents(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let images = self.images.iter().map(|(path, image)| (&**path, &*image.bytes));
        self.files.iter().map(|(path, text)| (&**path, text.as_bytes())).chain(images)
    }

    /// A hash of all that can change a game, or how it looks.
    pub fn digest(&self) -> u64 {
        let played = self.files.iter().filter(|(path, _)| !path.starts_with("tests/"));
        let texts = played.flat_map(|(path, text)| [&**path, &**text]).fold(0, derive);
        self.images.iter().fold(texts, |digest, (path, image)| derive(digest ^ image.digest, path))
    }

    pub fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        retain(&mut self.files, &is_kept);
        retain(&mut self.images, &is_kept);
    }

    /// Makes it share its memory with an older version, wherever the two agree.
    pub fn share_with(&mut self, older: &Source) {
        share(&mut self.files, &older.files);
        share(&mut self.images, &older.images);
    }

    pub fn file(&self, pack: &str, path: &str, text: &Arc<str>) -> Arc<SourceFile> {
        let written = self.spellings.get(path).map_or(path, |written| written);
        SourceFile::new(pack, path, format!("{}{written}", self.prefix), text.clone())
    }

    /// A file's text, the same however it was saved.
    pub fn decode(shown: String, path: &str, bytes: &[u8]) -> Result<Arc<SourceFile>, Diagnostic> {
        let (mut text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        if !text.is_ascii() && !is_nfc(&text) {
            text = text.nfc().collect::<String>().into();
        }
        let wrong = if malformed { text.find(['\0', char::REPLACEMENT_CHARACTER]) } else { text.find('\0') };
        let file = SourceFile::new("", path, shown, text.into());
        let problem = |at| Diagnostic::new("this file is not UTF-8 text").at(Place::offset(&file, at));
        wrong.map(|at| problem(at).help("save it as UTF-8")).map_or(Ok(file), Err)
    }

    fn trouble(&self, path: &str, cause: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::new(cause.to_string()).at(Place::line(&self.file("", path, &"".into()), 1))
    }

    fn add<R: Read>(
        &mut self,
        written: &str,
        open: impl FnOnce() -> std::io::Result<R>,
    ) -> Result<(), Diagnostic> {
        let Some(path) = Source::normal_path(written) else {
            self.pass_over(written, open);
            return Ok(());
        };
        if self.files.contains_key(&path) || self.images.contains_key(&path) {
            let problem = self.trouble(&path, format!("the pack also has {written}, which is the same name"));
            return Err(problem.help("remove or rename one of the two files"));
        }
        self.spellings.extend((path != written).then(|| (path.clone(), written.into())));
        // Room for most files, so that one read takes all.
        let mut bytes = Vec::with_capacity(1 << 14);
        let is_image = path.starts_with("art/");
        let limit = if is_image { MAX_IMAGE_BYTES } else { MAX_FILE_BYTES };
        let read = open().and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
        self.bytes += read.map_err(|error| self.trouble(&path, format!("cannot read this file: {error}")))?;
        // An image that is too large is reported with the line that uses it.
        if bytes.len() as u64 > limit && !is_image {
            return Err(self.trouble(&path, format!("this file is over the limit of {} MB", limit >> 20)));
        }
        if self.bytes > MAX_PACK_BYTES || self.files.size() + self.images.size() >= MAX_FILES {
            let limit = format!("{} MB and {MAX_FILES} files", MAX_PACK_BYTES >> 20);
            return Err(self.trouble(&path, format!("the pack is over the limit of {limit}")));
        }
        if is_image {
            self.images.insert_mut(path, PngFile::new(&bytes));
            return Ok(());
        }
        let text = Source::decode(format!("{}{written}", self.prefix), &path, &bytes)?.text.clone();
        self.files.insert_mut(path, text);
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path) -> Result<(), Diagnostic> {
        let root = fs::canonicalize(folder).map_err(|error| unreadable(folder, error))?;
        let walk = WalkDir::new(&root).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        let mut others = vec![];
        let wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_part = || Source::FOLDERS.iter().any(|(part, _)| name.eq_ignore_ascii_case(part));
            let is_other = entry.depth() == 1 && entry.file_type().is_dir() && !is_part();
            others.extend(is_other.then(|| name.to_string()));
            !name.starts_with('.') && !is_other
        };
        let within =
            |path: &Path| path.strip_prefix(&root).unwrap_or(path).to_string_lossy().replace('\\', "/");
        for entry in walk.filter_entry(wanted) {
            let entry = match entry {
                Ok(entry) => entry,
                // Editors leave dangling links as locks, and remove files while we look.
                Err(error)
                    if error.io_error().is_some_and(|io| io.kind() == std::io::ErrorKind::NotFound) =>
                {
                    continue;
                }
                Err(error) => return Err(unreadable(folder, error)),
            };
            let path = within(entry.path());
            let counts = entry.file_type().is_dir() || Source::normal_path(&path).is_some();
            let stays_inside = || fs::canonicalize(entry.path()).is_ok_and(|real| real.starts_with(&root));
            if counts && entry.path_is_symlink() && !stays_inside() {
                return Err(self
                    .trouble(&path, "this link leads outside the pack")
                    .help("copy the file or folder into the pack instead"));
            }
            if entry.file_type().is_file() {
                self.add(&path, || File::open(entry.path()))?;
            }
        }
        others.iter().for_each(|name| self.pass_over_folder(name));
        Ok(())
    }
}

fn retain<T>(files: &mut RedBlackTreeMapSync<String, T>, is_kept: impl Fn(&str) -> bool) {
    files.clone().keys().filter(|path| !is_kept(path)).for_each(|path| _ = files.remove_mut(path));
}

fn share<T: Clone + PartialEq>(
    files: &mut RedBlackTreeMapSync<String, T>,
    older: &RedBlackTreeMapSync<String, T>,
) {
    let own = std::mem::replace(files, older.clone());
    retain(files, |path| own.contains_key(path));
    for (path, file) in own.iter().filter(|&(path, file)| older.get(path) != Some(file)) {
        files.insert_mut(path.clone(), file.clone());
    }
}

/// What editors and systems leave beside people's files.
fn is_junk(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with(['.', '#', '~']) || part == "__MACOSX")
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("cannot read the pack {}: {cause}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::Source;

    #[test]
    fn a_version_shares_with_an_older_one_just_the_files_that_are_the_same() {
        let source = |files: [(&str, &str); 3]| {
            Source::from_files("", files.map(|(path, text)| (path, text.as_bytes()))).unwrap()
        };
        let old = source([("pack.yaml", "same"), ("scripts/a.lua", "old"), ("scripts/gone.lua", "")]);
        let alone = source([("pack.yaml", "same"), ("scripts/a.lua", "new"), ("scripts/b.lua", "")]);
        let mut new = alone.clone();
        new.share_with(&old);
        assert_eq!(new.files, alone.files);
        assert!(std::ptr::eq(&new.files["pack.yaml"], &old.files["pack.yaml"]));
        assert_eq!((&*old.files["scripts/a.lua"], old.files.size()), ("old", 3));
    }
}
