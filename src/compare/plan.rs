//! What is to be compared.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::defs::Name;
use crate::diagnostic::text::quoted;
use crate::pack::Pack;
use crate::sim::Setup;

pub const DEFAULT_SEEDS: RangeInclusive<u64> = 1..=100;
/// The numbers of every pair of games are kept until the end.
pub const MAX_SEEDS: u64 = 10_000;

/// Places in the arrays that have something for each version.
pub const OLD: usize = 0;
pub const NEW: usize = 1;
pub const VERSION_NAMES: [&str; 2] = ["old", "new"];

pub struct Version {
    /// What the user calls it.
    pub label: String,
    pub packs: Vec<Pack>,
    /// Its seed is replaced.
    pub setup: Setup,
    /// The start of a command that shows one of its games. There is none for a version that is only in memory.
    pub command: Option<String>,
}

pub struct ComparisonPlan {
    /// The old, and the new.
    pub versions: [Version; 2],
    pub seeds: RangeInclusive<u64>,
    /// Where a game is cut off.
    pub turns: u32,
}

impl ComparisonPlan {
    /// How long a game that cannot end is played, unless the user says.
    pub const ENDLESS_TURNS: u32 = 1_000;

    pub fn pairs(&self) -> u64 {
        (self.seeds.end() - self.seeds.start()).saturating_add(1)
    }

    /// As `pack:path`. A pack that only one version has is named by its id alone.
    pub(super) fn changed_files(&self) -> Vec<String> {
        let [old, new] = self.versions.each_ref().map(|version| &version.packs);
        let mut changed = BTreeSet::new();
        for (pack, others) in old.iter().map(|it| (it, new)).chain(new.iter().map(|it| (it, old))) {
            let Some(other) = others.iter().find(|other| other.id == pack.id) else {
                changed.insert(pack.id.clone());
                continue;
            };
            let played = pack.source.files.iter().filter(|(path, _)| !path.starts_with("tests/"));
            let differing = played.filter(|(path, text)| other.source.files.get(*path) != Some(text));
            changed.extend(differing.map(|(path, _)| format!("{}:{path}", pack.id)));
        }
        changed.into_iter().collect()
    }
}

impl Version {
    /// Whether any script has this name in quotes.
    pub(super) fn mentions(&self, name: &str) -> bool {
        let spellings = [format!("\"{name}\""), format!("'{name}'")];
        let files = self.packs.iter().flat_map(|pack| &pack.source.files);
        let mut scripts = files.filter(|(path, _)| path.starts_with("scripts/"));
        scripts.any(|(_, text)| spellings.iter().any(|quoted| text.contains(quoted)))
    }
}

/// For [`Version::command`].
pub fn watch_command<'a>(game: Name, flags: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let flags: String =
        flags.into_iter().map(|(flag, value)| format!(" --{flag} {}", quoted(&value))).collect();
    format!("wyrmind watch {}{flags}", quoted(game.as_str()))
}
