//! The tools with which a player could cheat, or that are for modders. An exported game has those that its author chose.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;

/// It is stored and sent as a list of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<&str>", try_from = "Vec<String>")]
pub struct Toolset(u8);

impl Toolset {
    pub const NONE: Toolset = Toolset(0);
    /// Every way back to an earlier moment: history, checkpoints, and starting again with the same seed.
    pub const REWIND: Toolset = Toolset(1);
    pub const LIGHT: Toolset = Toolset(1 << 1);
    pub const INSPECTOR: Toolset = Toolset(1 << 2);
    /// Typing Lua, and setting params.
    pub const CONSOLE: Toolset = Toolset(1 << 3);
    /// Handing the player to its own brain.
    pub const AUTOPLAY: Toolset = Toolset(1 << 4);
    /// Working on the packs' files.
    pub const MODDING: Toolset = Toolset(1 << 5);
    pub const ALL: Toolset = Toolset((1 << NAMES.len()) - 1);

    pub const fn and(self, other: Toolset) -> Toolset {
        Toolset(self.0 | other.0)
    }

    /// Whether it has every one of them.
    pub fn has(self, tools: Toolset) -> bool {
        self.0 & tools.0 == tools.0
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        NAMES.into_iter().filter(move |&(_, tool)| self.has(tool)).map(|(name, _)| name)
    }
}

const NAMES: [(&str, Toolset); 6] = [
    ("rewind", Toolset::REWIND),
    ("light", Toolset::LIGHT),
    ("inspector", Toolset::INSPECTOR),
    ("console", Toolset::CONSOLE),
    ("autoplay", Toolset::AUTOPLAY),
    ("modding", Toolset::MODDING),
];

/// Names with commas between them, `all` or `none`.
impl FromStr for Toolset {
    type Err = Diagnostic;

    fn from_str(list: &str) -> Result<Toolset, Diagnostic> {
        let known = || NAMES.into_iter().chain([("all", Toolset::ALL), ("none", Toolset::NONE)]);
        list.split(',').map(str::trim).filter(|name| !name.is_empty()).try_fold(
            Toolset::NONE,
            |tools, name| {
                let found = known().find(|(known, _)| known.eq_ignore_ascii_case(name));
                found.map(|(_, tool)| tools.and(tool)).ok_or_else(|| {
                    Diagnostic::new(format!("unknown tool `{name}`")).expected(name, known().map(|it| it.0))
                })
            },
        )
    }
}

impl From<Toolset> for Vec<&str> {
    fn from(tools: Toolset) -> Self {
        tools.names().collect()
    }
}

impl TryFrom<Vec<String>> for Toolset {
    type Error = Diagnostic;

    fn try_from(names: Vec<String>) -> Result<Toolset, Diagnostic> {
        names.join(",").parse()
    }
}
