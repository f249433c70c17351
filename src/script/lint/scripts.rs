//! The scripts of all loaded packs. Parsing is most of the cost of a check, so a script is parsed only when a check
//! needs it. Most scripts of other packs never are.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::Outline;
use crate::defs::{Defs, Name};
use crate::diagnostic::SourceFile;

pub struct Script {
    pub id: Name,
    pub file: Arc<SourceFile>,
    pub outline: Outline,
}

impl Script {
    pub fn parse(id: Name, file: &Arc<SourceFile>) -> Option<Script> {
        Some(Script { id, file: file.clone(), outline: Outline::of_any(&file.text)? })
    }
}

pub struct LazyScript<'a> {
    pub id: Name,
    pub file: &'a Arc<SourceFile>,
    parsed: OnceCell<Option<Script>>,
}

impl LazyScript<'_> {
    /// There is none if it cannot be parsed.
    pub fn get(&self) -> Option<&Script> {
        self.parsed.get_or_init(|| Script::parse(self.id, self.file)).as_ref()
    }
}

pub struct ScriptIndex<'a> {
    pub files: Vec<LazyScript<'a>>,
    /// For each word, the places in `files` of the scripts whose text has it.
    by_word: FxHashMap<&'a str, Vec<usize>>,
}

impl<'a> ScriptIndex<'a> {
    pub fn new(defs: &'a Defs) -> ScriptIndex<'a> {
        let scripts = defs.modules.iter().filter(|(_, file)| file.path.ends_with(".lua"));
        let files =
            Vec::from_iter(scripts.map(|(id, file)| LazyScript { id, file, parsed: OnceCell::new() }));
        let mut by_word = FxHashMap::<_, Vec<_>>::default();
        for (place, script) in files.iter().enumerate() {
            let file: &'a SourceFile = script.file;
            for word in words(&file.text).filter(|_| file.text.len() <= super::outline::MAX_BYTES) {
                let places = by_word.entry(word).or_default();
                places.extend((places.last() != Some(&place)).then_some(place));
            }
        }
        ScriptIndex { files, by_word }
    }

    /// This parses them all.
    pub fn all(&self) -> impl Iterator<Item = &Script> {
        self.files.iter().filter_map(LazyScript::get)
    }

    /// The strings of every script. This parses them all.
    pub fn strings(&self) -> FxHashSet<&str> {
        self.all().flat_map(|script| &script.outline.strings).map(String::as_str).collect()
    }

    /// Whether any script has this string.
    pub fn has_string(&self, text: &str) -> bool {
        self.any_with(text, |outline| outline.strings.contains(text))
    }

    /// Whether any script has a string or a field of this name.
    pub fn mentions(&self, name: &str) -> bool {
        self.any_with(name, |outline| outline.strings.contains(name) || outline.fields.contains(name))
    }

    /// Whether a test holds for any script. It must be false for a script that does not contain `text`.
    pub fn any_with(&self, text: &str, test: impl Fn(&Outline) -> bool) -> bool {
        let lists = words(text).map(|word| self.by_word.get(word).map_or(&[][..], Vec::as_slice));
        let holds = |script: &Script| test(&script.outline);
        match lists.min_by_key(|places| places.len()) {
            // The pack that is being checked usually loads last, and is parsed anyway.
            Some(places) => places.iter().rev().filter_map(|&place| self.files[place].get()).any(holds),
            None => self.all().any(holds),
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
