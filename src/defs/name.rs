use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Something that a pack declares: an id, a tag, a stat or an option.
///
/// Names are interned for the life of the process, so they compare as pointers, mean the same before
/// and after a reload, and are saved as text. Text that scripts make up as they run is [`super::Text`].
#[derive(Clone, Copy)]
pub struct Name(&'static Interned);

struct Interned {
    text: &'static str,
    /// Where the part after `pack:` starts.
    bare: usize,
    hash: u64,
    index: usize,
}

static NAMES: LazyLock<Mutex<FxHashMap<&'static str, Name>>> = LazyLock::new(Mutex::default);

impl Name {
    pub fn new(text: &str) -> Name {
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&name) = names.get(text) {
            return name;
        }
        let text: &'static str = String::leak(text.into());
        let bare = text.find(':').map_or(0, |colon| colon + 1);
        let hash = crate::random::derive(0, text);
        let name = Name(Box::leak(Box::new(Interned { text, bare, hash, index: names.len() })));
        names.insert(text, name);
        name
    }

    /// The name, if anything has declared it.
    pub fn find(text: &str) -> Option<Name> {
        NAMES.lock().unwrap_or_else(PoisonError::into_inner).get(text).copied()
    }

    #[inline]
    pub fn as_str(self) -> &'static str {
        self.0.text
    }

    /// The name without its pack.
    pub fn bare(self) -> &'static str {
        &self.0.text[self.0.bare..]
    }

    pub fn pack(self) -> &'static str {
        &self.0.text[..self.0.bare.saturating_sub(1)]
    }

    /// A hash of the text, the same in every process.
    pub fn fingerprint(self) -> u64 {
        self.0.hash
    }

    /// A small number for look-ups. It differs between processes, so it must never order anything.
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.index
    }
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Name) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Name {}

impl Hash for Name {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self.0.text
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.0.text)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.text.fmt(f)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.text)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Name, D::Error> {
        String::deserialize(deserializer).map(|text| Name::new(&text))
    }
}
