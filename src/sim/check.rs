//! Whether a state can be played under a set of definitions.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{Frozen, Level, State, Thing, World};
use crate::defs::{Defs, Fact, Name, Reach};
use crate::diagnostic::Diagnostic;
use crate::grid::{MAX_SIDE, Size};

/// What a name in the state must be defined as.
#[derive(Clone, Copy)]
enum Sort {
    Game,
    Brain,
    Level,
    Tile,
    Item,
    Thing,
}

impl Sort {
    /// The sort in words, if the name is not defined as one.
    fn lacks(self, name: Name, defs: &Defs) -> Option<&'static str> {
        let (words, is_defined) = match self {
            Sort::Game => ("game", defs.games.contains(name)),
            Sort::Brain => ("brain", defs.brains.contains(name)),
            Sort::Level => ("level", defs.levels.contains(name)),
            Sort::Tile => ("tile", defs.tiles.contains(name)),
            Sort::Item => ("item", defs.kinds.get(name).is_some_and(|kind| kind.is_item)),
            Sort::Thing => ("actor or item", defs.kinds.contains(name)),
        };
        (!is_defined).then_some(words)
    }
}

impl World {
    /// A warning for each stat and param that has a value which no script can read, as nothing declares it any more.
    /// The values stay in the state, so an alias brings them back.
    pub fn orphans(&self) -> Vec<Diagnostic> {
        let things = self.state.levels().flat_map(Level::things);
        let stats = things.flat_map(|thing| &thing.stats).filter(|(stat, _)| !self.defs.stats.contains(stat));
        let params = self.state.params.keys().filter(|name| !self.game().params.contains_key(*name));
        let orphans: BTreeSet<_> = stats
            .map(|(stat, _)| ("stat", stat.as_str()))
            .chain(params.map(|name| ("param", &**name)))
            .collect();
        let warn = |(sort, name)| {
            Diagnostic::new(format!(
                "this game has a value for the {sort} `{name}`, which is no longer declared"
            ))
            .help(format!("if it was renamed, add `aliases: {{ {name}: NEW_NAME }}` to keep the value"))
            .warning()
        };
        orphans.into_iter().map(warn).collect()
    }
}

impl State {
    /// The packs that it cannot be played without.
    pub fn packs_in_use(&self) -> BTreeSet<&'static str> {
        let mut packs = BTreeSet::new();
        self.each_id(&mut |_, id| _ = packs.insert(id.pack()));
        packs
    }

    /// Visits each definition that it names.
    #[rustfmt::skip]
    fn each_id(&self, visit: &mut impl FnMut(Sort, Name)) {
        let State {
            game, entrants, level, frozen, exit,
            seed: _, params: _, turn: _, clock: _, player: _, vars: _, metrics: _, outcome: _, next_id: _, stream: _,
            round: _, side_numbers: _, usage: _, profile: _, questions: _, relations: _,
        } = self;
        visit(Sort::Game, *game);
        entrants.values().for_each(|&brain| visit(Sort::Brain, brain));
        exit.iter().for_each(|exit| visit(Sort::Level, exit.level));
        for level in std::iter::once(level).chain(frozen.iter().map(Frozen::level)) {
            visit(Sort::Level, level.id);
            level.terrain.palette.iter().for_each(|&tile| visit(Sort::Tile, tile));
            for Thing {
                kind, holder, traits,
                id: _, pos: _, items: _, facing: _, energy: _, born: _, stream: _, stats: _, memory: _, progress: _,
                refusal: _, presence: _,
            } in level.things() {
                visit(if holder.is_some() { Sort::Item } else { Sort::Thing }, *kind);
                traits.iter().filter_map(|traits| traits.brain).for_each(|brain| visit(Sort::Brain, brain));
            }
        }
    }

    /// Checks that all it names is still defined and, since it may come from a file, that it holds together.
    pub(super) fn check(&self, defs: &Defs) -> Result<(), Diagnostic> {
        let mut missing = BTreeSet::new();
        self.each_id(&mut |sort, id| missing.extend(sort.lacks(id, defs).map(|sort| (sort, id.as_str()))));
        if !missing.is_empty() {
            let names: Vec<_> =
                missing.iter().take(8).map(|(sort, id)| format!("the {sort} `{id}`")).collect();
            return Err(Diagnostic::new(format!(
                "this game uses {}, which the packs no longer define",
                names.join(" and ")
            ))
            .help("put it back, or if it was renamed, declare that under `aliases:`"));
        }
        let is_whole = self.levels().all(|level| self.is_whole(level))
            && self.round.as_ref().is_none_or(|round| round.done <= round.actors.len())
            && self.turn.max(self.clock) < u32::MAX - 1;
        if is_whole {
            Ok(())
        } else {
            Err(Diagnostic::new("the saved state is damaged: its parts do not match"))
        }
    }

    #[rustfmt::skip]
    fn is_whole(&self, level: &Level) -> bool {
        let Level {
            terrain, things, amounts, timers, explored, outdated, remembered, seen_items, arrival,
            id: _, name: _, teams: _, frozen_at: _, left_behind: _, left_by_companions: _,
        } = level;
        let size @ Size { width, height } = terrain.size;
        let paints = |cells: &[u16]| {
            cells.len() == size.area()
                && cells.iter().all(|&paint| usize::from(paint) < terrain.palette.len())
        };
        let holder = |thing: &Thing| things.get(thing.holder?);
        // A search of the holder's list for each item would take the square of a hoard's size.
        let carried: FxHashSet<_> = things.iter().flat_map(|thing| thing.items.iter().copied()).collect();
        let fits = |thing: &Thing| {
            let holds =
                |item: &u32| things.get(*item).is_some_and(|item| item.holder == Some(thing.id));
            let sight = thing.traits.as_ref().and_then(|traits| traits.sight);
            thing.id < self.next_id
                && size.contains(thing.pos)
                && thing.energy.unsigned_abs() < 1 << 30
                && !matches!(sight, Some(Reach::Radius(radius)) if i32::from(radius) > MAX_SIDE)
                && things.get(thing.id).is_some_and(|same| std::ptr::eq(same, thing))
                && thing.items.iter().all(holds)
                && thing.holder.is_none_or(|_| carried.contains(&thing.id))
                && std::iter::successors(Some(thing), |thing| holder(thing)).nth(3).is_none()
        };
        [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side))
            && paints(&terrain.cells)
            && (remembered.is_empty() || paints(remembered))
            && size.contains(*arrival)
            && seen_items.keys().all(|&at| size.contains(at))
            && amounts.iter().all(|(_, amounts)| amounts.len() == size.area())
            && explored.values().all(|explored| explored.size() == size)
            && outdated.values().flatten().all(|(&at, &paint)| size.contains(at) && usize::from(paint) < terrain.palette.len())
            && timers.values().flatten().all(|timer| !matches!(timer.subject, Fact::Table(_)))
            && things.iter().all(fits)
    }
}
