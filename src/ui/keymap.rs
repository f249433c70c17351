//! The user's own keys, from keys.yaml. Each stands for one of the usual ones.

use std::fs;
use std::path::Path;

use indexmap::IndexMap;

use crate::defs::Key;
use crate::diagnostic::{Diagnostic, Problems, SourceFile};
use crate::pack::{Files, Parsed};

#[derive(Default)]
pub struct Keymap(IndexMap<Key, Key>);

impl Keymap {
    /// What can be read of the file in a home folder, and the mistakes in it.
    pub fn read(home: Option<&Path>) -> (Keymap, Vec<Diagnostic>) {
        let path = home.map(|home| home.join("keys.yaml"));
        let Some((bytes, path)) = path.and_then(|path| Some((fs::read(&path).ok()?, path))) else {
            return Default::default();
        };
        let text = encoding_rs::UTF_8.decode(&bytes).0.into();
        let file = SourceFile::new("", "keys.yaml", path.display().to_string(), text);
        let (mut files, mut problems, mut keymap) =
            (Files::default(), Problems::default(), Keymap::default());
        for document in files.parse(&file, &mut problems) {
            let read: Option<IndexMap<Parsed<Key>, Parsed<Key>>> = files.read(&document, &mut problems);
            keymap.0.extend(read.into_iter().flatten().map(|(pressed, meant)| (pressed.0, meant.0)));
        }
        (keymap, problems.iter().cloned().collect())
    }

    pub fn meaning(&self, pressed: Key) -> Key {
        self.0.get(&pressed).copied().unwrap_or(pressed)
    }

    /// Each key, and the one that it stands for.
    pub fn iter(&self) -> impl Iterator<Item = (Key, Key)> {
        self.0.iter().map(|(&pressed, &meant)| (pressed, meant))
    }
}
