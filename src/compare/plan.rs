//! What is to be compared.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::defs::Name;
use crate::diagnostic::text::quoted;
use crate::pack::{Overrides, Pack};
use crate::session::typed;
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
    /// For packs whose files are still as they were loaded, so that a command can name them.
    pub fn on_disk(label: &str, packs: Vec<Pack>, setup: Setup) -> Version {
        let place = |pack: &Pack| match pack.source.prefix.trim_end_matches(['/', '\\']) {
            // The current folder's pack is loaded anyway, and so are `base` and the game's.
            "" => None,
            bundled if bundled.starts_with('<') => {
                (pack.id != "base" && pack.id != setup.game.pack()).then(|| pack.id.clone())
            }
            path => Some(path.to_string()),
        };
        let places = packs.iter().filter(|pack| !pack.is_guest()).filter_map(place).map(|it| ("pack", it));
        let sides = setup.entrants.iter().map(|(side, brain)| {
            let numbers = setup.side_numbers.get(side).into_iter().flatten();
            let numbers: String = numbers.map(|(name, value)| format!("+{name}={value}")).collect();
            ("side", format!("{side}={brain}{numbers}"))
        });
        let params = setup.params.iter().map(|(name, value)| (name.to_string(), typed(value)));
        let settings =
            params.chain(Overrides::of(&packs).0).map(|(name, value)| ("set", format!("{name}={value}")));
        let command =
            Some(command_line("watch", setup.game, places.chain(sides).chain(settings)) + " --no-installed");
        Version { label: label.into(), packs, setup, command }
    }

    /// Whether any script has this name in quotes.
    pub(super) fn mentions(&self, name: &str) -> bool {
        let spellings = [format!("\"{name}\""), format!("'{name}'")];
        let files = self.packs.iter().flat_map(|pack| &pack.source.files);
        let mut scripts = files.filter(|(path, _)| path.starts_with("scripts/"));
        scripts.any(|(_, text)| spellings.iter().any(|quoted| text.contains(quoted)))
    }
}

/// A command that the user can paste, such as [`Version::command`].
pub fn command_line<'a>(
    verb: &str,
    game: Name,
    flags: impl IntoIterator<Item = (&'a str, String)>,
) -> String {
    let flags: String =
        flags.into_iter().map(|(flag, value)| format!(" --{flag} {}", quoted(&value))).collect();
    format!("wyrmind {verb} {}{flags}", quoted(game.as_str()))
}
