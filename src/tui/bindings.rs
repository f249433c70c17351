//! The user's own keys, from keys.yaml. Each stands for one of the usual ones.

use std::fs;

use indexmap::IndexMap;

use crate::defs::Key;
use crate::diagnostic::{Diagnostic, Problems, SourceFile};
use crate::pack::{Files, Shelf, Word};

#[derive(Default)]
pub struct Bindings(IndexMap<char, char>);

impl Bindings {
    /// What can be read of the user's file, and the first mistake in it.
    pub fn of_user() -> (Bindings, Option<Diagnostic>) {
        let path = Shelf::home().map(|home| home.join("keys.yaml"));
        let Some((bytes, path)) = path.and_then(|path| Some((fs::read(&path).ok()?, path))) else {
            return Default::default();
        };
        let file = SourceFile::new(
            "",
            "keys.yaml",
            path.display().to_string(),
            encoding_rs::UTF_8.decode(&bytes).0.into(),
        );
        let (mut files, mut problems, mut bindings) =
            (Files::default(), Problems::default(), Bindings::default());
        for document in files.parse(&file, &mut problems) {
            let read: Option<IndexMap<Word<Key>, Word<Key>>> = files.read(&document, &mut problems);
            bindings.0.extend(read.into_iter().flatten().map(|(pressed, meant)| (pressed.0.0, meant.0.0)));
        }
        (bindings, problems.iter().next().cloned())
    }

    pub fn meaning(&self, pressed: char) -> char {
        self.0.get(&pressed).copied().unwrap_or(pressed)
    }

    pub fn iter(&self) -> impl Iterator<Item = (char, char)> {
        self.0.iter().map(|(&pressed, &meant)| (pressed, meant))
    }
}
