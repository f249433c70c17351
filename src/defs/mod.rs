//! What the loaded packs define, with every reference checked.

mod art;
mod cell_style;
mod fact;
mod fact_table;
mod game;
mod generator;
mod key;
mod kind;
mod level;
mod look;
mod name;
mod relation;
mod rich_text;
mod scenario;
mod table;
mod tunable;
mod write;

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

pub use art::{
    Art, Cells, Font, Image, MAX_IMAGE_BYTES, MAX_IMAGE_SIDE, PngFile, Sheet, SheetCell, Sprite, SpriteName,
    image_name, is_other_image,
};
pub use cell_style::CellStyle;
pub use fact::{Fact, Id, Text, compare_texts, is_same_text};
pub use fact_table::FactTable;
pub use game::{Binding, GameDef, Order, Preset, Prompt, Side};
pub use generator::{Algorithm, Caves, Generator, MIN_SIDE, Rooms, Shape, Spot, Style, Suites, Tiles};
pub use key::Key;
pub use kind::{FIELDS, KindDef, Knowledge, MAX_COST, MAX_SPEED, Reach, Stat, TileDef};
pub use level::{
    Count, Drawing, Group, Layout, LevelDef, MAX_THINGS, Mark, Spawn, SpawnTable, Spawned, VaultDef,
    VaultPick, Writes, check_size,
};
pub use look::{Color, Glyph};
pub use name::Name;
pub use relation::Relation;
pub use rich_text::{RichText, TextSpan};
pub use scenario::{Claim, Comparison, Expectation, Scenario, Subject, Timing};
pub use table::{Scope, Table};
pub use tunable::{Tunable, Tuning};
pub use write::Write;

use crate::diagnostic::{Diagnostic, Place, SourceFile};

/// The actions that the engine itself provides.
pub const ENGINE_ACTIONS: [&str; 3] = ["wait", "move", "face"];

/// The tags that compare teams, and that no definition can hold.
pub const TEAM_TAGS: [&str; 2] = ["enemy", "ally"];

#[derive(Debug, Default)]
pub struct Defs {
    /// The loaded packs, dependencies first.
    pub packs: Vec<Scope>,
    pub art: Art,
    pub tiles: Table<TileDef>,
    /// Actors and items, which share one set of names.
    pub kinds: Table<KindDef>,
    pub vaults: Table<VaultDef>,
    pub spawn_tables: Table<SpawnTable>,
    pub levels: Table<LevelDef>,
    pub games: Table<GameDef>,
    /// Those of the pack that is being tested.
    pub scenarios: Vec<Scenario>,
    /// Whether every content file could be parsed. If not, a name that seems unknown may only be unread.
    pub is_whole: bool,
    /// Where each "stat" and each "param" is first given a value.
    pub declared: IndexMap<(&'static str, Name), Place>,
    /// Ids and stats that have been renamed, each with its new name.
    pub aliases: Vec<(Name, Name)>,
    /// What patches and then `--set` give to tunables.
    pub tunings: Vec<Tuning>,
    pub tags: IndexSet<Name>,
    pub stats: IndexSet<Name>,
    pub brains: Table<Arc<SourceFile>>,
    pub actions: Table<Arc<SourceFile>>,
    pub rules: Table<Arc<SourceFile>>,
    pub generators: Table<Arc<SourceFile>>,
    pub views: Table<Arc<SourceFile>>,
    /// Every file under `scripts/`, by its path there without any `.lua`.
    pub modules: Table<Arc<SourceFile>>,
}

impl Defs {
    /// The texts that stats, params and the arguments of keys hand to scripts, at any depth.
    pub fn texts_for_scripts(&self) -> impl Iterator<Item = &str> {
        let stats = self.kinds.iter().flat_map(|(_, kind)| &kind.stats).flat_map(|(_, stat)| match stat {
            Stat::Fixed(fact) => std::slice::from_ref(fact),
            Stat::OneOf(facts) => facts,
            Stat::Whole(..) | Stat::Between(..) => &[],
        });
        let games = self.games.iter().map(|(_, game)| game);
        let given = games.flat_map(|it| it.params.values().chain(it.keys.values().flat_map(|key| &key.args)));
        let mut facts: Vec<&Fact> = stats.chain(given).collect();
        std::iter::from_fn(move || {
            loop {
                match facts.pop()? {
                    Fact::Text(text) => return Some(&**text),
                    Fact::Table(table) => facts.extend(table.iter().map(|(_, value)| value)),
                    _ => {}
                }
            }
        })
    }

    pub fn scope(&self, pack: &str) -> Option<&Scope> {
        self.packs.iter().find(|scope| scope.id == pack)
    }

    /// The game that a level is most likely played in, with the setting that makes it start there if one does.
    pub fn game_for(&self, level: Name) -> Option<(Name, BTreeMap<Text, Fact>)> {
        let starts_there = |(id, game): (Name, &GameDef)| {
            let presets = game.presets.iter().flat_map(|(param, all)| all.keys().map(move |it| (param, it)));
            let settings = presets.map(|(param, value)| [(param.clone(), Fact::Text(value.clone()))].into());
            let mut settings = [BTreeMap::new()].into_iter().chain(settings);
            Some((id, settings.find(|set| game.first_level(set) == level)?))
        };
        let packs = self.scope(level.pack()).map_or(&[][..], |scope| &scope.search);
        let nearest = || packs.iter().find_map(|pack| self.games.ids().find(|game| game.pack() == pack));
        self.games.iter().find_map(starts_there).or_else(|| Some((nearest()?, BTreeMap::new())))
    }

    /// The scripts that levels name as their generators.
    pub fn used_generators(&self) -> impl Iterator<Item = Name> {
        self.levels.iter().filter_map(|(_, level)| match level.scripted()?.style {
            Style::Script { id, .. } => Some(id),
            Style::BuiltIn(_) => None,
        })
    }

    pub fn find_tag(&self, tag: &str) -> Option<Name> {
        Name::find(tag).filter(|name| self.tags.contains(name))
    }

    pub fn find_stat(&self, stat: &str) -> Option<Name> {
        Name::find(stat).filter(|name| self.stats.contains(name))
    }

    pub fn tag(&self, tag: &str) -> Result<Name, Diagnostic> {
        self.find_tag(tag).ok_or_else(|| {
            let is_team = self.kinds.iter().any(|(_, kind)| kind.team.as_deref() == Some(tag));
            let own_tiles =
                self.tiles.iter().filter(|(id, _)| id.pack() != "base").flat_map(|(_, tile)| &tile.tags);
            let aside = if is_team { ": it is a team" } else { "" };
            Diagnostic::new(format!("unknown tag `{tag}`{aside}"))
                .or_help(is_team.then(|| "the tags `ally` and `enemy` compare teams".into()))
                .expected(
                    tag,
                    self.own_kinds().flat_map(|kind| &kind.tags).chain(own_tiles).chain(&self.tags),
                )
                .advise("to make a new tag, add it to a definition's `tags`, or to a `tags:` section")
        })
    }

    pub fn stat(&self, stat: &str) -> Result<Name, Diagnostic> {
        self.find_stat(stat).ok_or_else(|| {
            let own = self.own_kinds().flat_map(|kind| &kind.stats).map(|(name, _)| name);
            let known = own
                .chain(&self.stats)
                .filter(|name| self.stats.contains(*name))
                .map(|name| name.as_str())
                .chain(FIELDS);
            Diagnostic::new(format!("unknown stat `{stat}`"))
                .expected(stat, known)
                .advise("to make a new stat, declare it under `stats:` in an actor or item")
        })
    }

    /// Those that are not of `base`. A long list of names is cut, so theirs come first.
    fn own_kinds(&self) -> impl Iterator<Item = &KindDef> {
        self.kinds.iter().filter(|(id, _)| id.pack() != "base").map(|(_, kind)| kind)
    }

    /// An action's id: the engine's own have no pack.
    pub fn action(&self, name: &str, scope: Option<&Scope>) -> Result<Name, Diagnostic> {
        if ENGINE_ACTIONS.contains(&name) {
            return Ok(Name::new(name));
        }
        self.actions.resolve_or("action", name, scope, ENGINE_ACTIONS)
    }
}
