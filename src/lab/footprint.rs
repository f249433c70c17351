//! What a scenario has used, so that an edit to anything else need not play it again.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::defs::{Claim, Defs, Id, Layout, LevelDef, Name, Scenario, Spawned, Style, Table};
use crate::pack::{ContentFingerprints, Section};
use crate::random::{derive, mix};
use crate::script::Coverage;
use crate::session::{LoadedPacks, Session};

/// What a scenario's games have met, under all its seeds.
#[derive(Default)]
pub struct ScenarioFootprint {
    pub coverage: Coverage,
    kinds: FxHashSet<Name>,
    /// Whether something came and went between two looks, so that it may have been of any kind.
    has_missed_a_thing: bool,
    levels: FxHashSet<Name>,
    /// Whether a game was ended by an error, which may have come from a level or a thing that was never made.
    pub is_incomplete: bool,
    /// How many things the present game had made at the last look.
    seen: Id,
}

impl ScenarioFootprint {
    pub(super) fn begin_game(&mut self, loaded: &LoadedPacks) {
        // To explain a failure, part of the last game may have been played again.
        loaded.take_coverage();
        loaded.start_coverage();
        self.seen = 0;
    }

    pub(super) fn end_game(&mut self, loaded: &LoadedPacks, is_whole: bool) {
        self.coverage.add(&loaded.take_coverage());
        self.is_incomplete |= !is_whole;
    }

    pub(super) fn look(&mut self, session: &Session) {
        // A captured match brings VMs of its own.
        session.loaded().start_coverage();
        let world = session.game.world();
        self.levels.extend(world.state.levels().map(|level| level.id));
        while !self.has_missed_a_thing && self.seen + 1 < world.state.next_id {
            self.seen += 1;
            match world.thing(self.seen) {
                Some(thing) => _ = self.kinds.insert(thing.kind),
                None => self.has_missed_a_thing = true,
            }
        }
    }
}

/// One version of the packs, as hashes of its parts.
pub struct PackPrints {
    loaded: Rc<LoadedPacks>,
    content: ContentFingerprints,
    modules: FxHashMap<Name, u64>,
    needs: FxHashMap<Name, Vec<Name>>,
    /// Of what any scenario may depend on: the manifests, the tiles and the aliases.
    common: u64,
    /// Every name that a script could look up, by its sort.
    names: BTreeSet<(&'static str, &'static str)>,
}

impl PackPrints {
    pub fn of(loaded: &Rc<LoadedPacks>) -> PackPrints {
        let content = ContentFingerprints::of(&loaded.packs);
        let mut needs = FxHashMap::<Name, Vec<Name>>::default();
        loaded
            .host
            .module_needs()
            .into_iter()
            .for_each(|(by, needed)| needs.entry(by).or_default().push(needed));
        let manifests = loaded.packs.iter().map(|pack| &*pack.source.files["pack.yaml"]);
        PackPrints {
            common: manifests.fold(mix(content.aliases, content.section(Section::Tiles)), derive),
            modules: loaded
                .defs
                .modules
                .iter()
                .map(|(id, it)| (id, derive(id.fingerprint(), &it.text)))
                .collect(),
            names: names(&loaded.defs),
            loaded: loaded.clone(),
            content,
            needs,
        }
    }

    /// Whether a name that was in use may now mean something else or nothing. Scripts can work out names as they run,
    /// so there is no telling which scenarios that affects.
    pub fn has_unsettled_names(&self, older: &PackPrints) -> bool {
        let bare = |&(sort, id): &(&'static str, &'static str)| (sort, id.rsplit(':').next());
        let taken: BTreeSet<_> = older.names.iter().map(bare).collect();
        !older.names.is_subset(&self.names)
            || self.names.difference(&older.names).any(|it| taken.contains(&bare(it)))
    }

    /// A new name may be all that a failing scenario lacked.
    pub fn has_new_names(&self, older: &PackPrints) -> bool {
        !self.names.is_subset(&older.names)
    }

    /// A hash of all that the scenario has used. While that stays the same, so does the way that it plays.
    pub fn print(&self, scenario: &Scenario, footprint: &ScenarioFootprint) -> u64 {
        let (defs, content) = (&*self.loaded.defs, &self.content);
        let game = &defs.games[scenario.game];
        // Its own level has its id, which may have been another when the footprint was made.
        let named = footprint.levels.iter().copied().filter(|level| !is_scenarios(*level));
        let levels: Vec<(Name, &LevelDef)> = named
            .chain([scenario.game, game.start])
            .filter_map(|id| Some((id, defs.levels.get(id)?)))
            .collect();
        let modules = self.modules_used(scenario, footprint, &levels);
        let kinds = self.kinds_used(footprint, &modules);

        // A rule that has not run may do so if it handles another event.
        let tiles = defs.tiles.iter().map(|(_, tile)| &tile.rules);
        let rules = (kinds.iter().filter_map(|&kind| Some(&defs.kinds.get(kind)?.rules)))
            .chain(levels.iter().map(|(_, level)| &level.rules))
            .chain(tiles.chain([&game.rules]));
        let handlers = rules.flatten().flat_map(|&rule| {
            self.loaded
                .host
                .handled_events(rule)
                .map(move |event| mix(rule.fingerprint(), event.fingerprint()))
        });

        let kind = |&id| content.definition(Section::Actors, id) ^ content.definition(Section::Items, id);
        let mut parts: Vec<u64> = handlers.collect();
        parts.extend([
            self.common,
            content.scenario(scenario.game),
            content.definition(Section::Games, scenario.game),
        ]);
        parts.extend(modules.iter().filter_map(|id| self.modules.get(id)));
        parts.extend(kinds.iter().map(|id| mix(id.fingerprint(), kind(id))));
        parts.extend(levels.iter().map(|&(id, level)| self.level_print(id, level)));
        parts.sort_unstable();
        parts.into_iter().fold(0, mix)
    }

    fn level_print(&self, id: Name, level: &LevelDef) -> u64 {
        let is_generated = matches!(level.layout, Layout::Generated(_));
        let has_tables = is_generated || level.spawns.iter().any(|it| matches!(it.what, Spawned::Table(_)));
        // A level's random numbers come from its id.
        let has_chance = !matches!(level.layout, Layout::Drawn(_)) || !level.spawns.is_empty();
        let parts = [
            (is_generated, self.content.section(Section::Vaults)),
            (has_tables, self.content.section(Section::SpawnTables)),
            (has_chance || !is_scenarios(id), id.fingerprint()),
        ];
        let used = parts.into_iter().filter_map(|(is_used, hash)| is_used.then_some(hash));
        used.fold(self.content.definition(Section::Levels, id), mix)
    }

    /// The scripts that ran, and all that they need.
    fn modules_used(
        &self,
        scenario: &Scenario,
        footprint: &ScenarioFootprint,
        levels: &[(Name, &LevelDef)],
    ) -> FxHashSet<Name> {
        let defs = &self.loaded.defs;
        let claims = scenario.expectations.iter().flat_map(|expectation| &expectation.claims);
        let lines = claims.filter_map(|claim| if let Claim::Lua(lua) = claim { Some(lua) } else { None });
        let may_use_any =
            lines.chain(scenario.setup.iter().map(|(lua, _)| lua)).any(|lua| lua.contains("require"));

        let module = |folder: &str, id: Name| Name::new(&format!("{}:{folder}/{}", id.pack(), id.bare()));
        let mut pending =
            Vec::from_iter(defs.modules.ids().filter(|&id| may_use_any || footprint.coverage.has_run(id)));
        pending.extend(defs.games[scenario.game].views.iter().map(|&view| module("views", view)));
        pending.extend(levels.iter().filter_map(|(_, level)| match level.scripted()?.style {
            Style::Script { id, .. } => Some(module("generators", id)),
            Style::BuiltIn(_) => None,
        }));
        let mut used = FxHashSet::default();
        while let Some(next) = pending.pop() {
            if used.insert(next) {
                pending.extend(self.needs.get(&next).into_iter().flatten());
            }
        }
        used
    }

    /// A spawn that failed or was only imagined leaves nothing to see, so the kinds that a spawning script names count too.
    fn kinds_used(&self, footprint: &ScenarioFootprint, modules: &FxHashSet<Name>) -> FxHashSet<Name> {
        let defs = &self.loaded.defs;
        if footprint.has_missed_a_thing {
            return defs.kinds.ids().collect();
        }
        let texts = modules.iter().filter_map(|&id| defs.modules.get(id)).map(|file| &*file.text);
        let quoted = texts.filter(|text| text.contains(":spawn")).flat_map(|text| text.split(['"', '\'']));
        quoted.filter_map(|name| defs.kinds.find(name, None)).chain(footprint.kinds.iter().copied()).collect()
    }
}

/// No name that a pack can write has a space.
fn is_scenarios(level: Name) -> bool {
    level.bare().contains(' ')
}

fn names(defs: &Defs) -> BTreeSet<(&'static str, &'static str)> {
    fn ids<T>(table: &Table<T>) -> Vec<Name> {
        table.ids().collect()
    }
    let sorts = [
        ("kind", ids(&defs.kinds)),
        ("level", defs.levels.ids().filter(|&id| !is_scenarios(id)).collect()),
        ("script", ids(&defs.modules)),
        ("tag", defs.tags.iter().copied().collect()),
        ("stat", defs.stats.iter().copied().collect()),
    ];
    sorts.into_iter().flat_map(|(sort, ids)| ids.into_iter().map(move |id| (sort, id.as_str()))).collect()
}
