//! What an option is called.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::defs::{Name, Text};

/// A routine's steps and the parts of `me:trace` are named as the game runs, so their names must not be interned.
#[derive(Clone, Debug)]
pub enum OptionName {
    Declared(Name),
    Made(Text),
}

impl OptionName {
    #[inline]
    pub fn as_str(&self) -> &str {
        match self {
            OptionName::Declared(name) => name.as_str(),
            OptionName::Made(text) => text,
        }
    }

    /// A hash of the text, the same in every process.
    pub fn fingerprint(&self) -> u64 {
        match self {
            OptionName::Declared(name) => name.fingerprint(),
            OptionName::Made(text) => crate::random::derive(0, text),
        }
    }

    /// Names from the root down, as in `hunt/bite`.
    pub fn path(names: &[OptionName]) -> String {
        names.iter().map(OptionName::as_str).collect::<Vec<_>>().join("/")
    }
}

impl PartialEq for OptionName {
    #[inline]
    fn eq(&self, other: &OptionName) -> bool {
        match (self, other) {
            (OptionName::Declared(a), OptionName::Declared(b)) => a == b,
            _ => self.as_str() == other.as_str(),
        }
    }
}

impl From<Name> for OptionName {
    #[inline]
    fn from(name: Name) -> OptionName {
        OptionName::Declared(name)
    }
}

impl From<Text> for OptionName {
    fn from(text: Text) -> OptionName {
        OptionName::Made(text)
    }
}

impl fmt::Display for OptionName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Serialize for OptionName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
