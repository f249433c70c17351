//! Brings a state up to date with the aliases that packs declare for what they have renamed.

use super::{Exit, Frozen, Level, State, Thing};
use crate::defs::{Defs, Name, Text};

/// A name that is still defined is left alone, since a pack may give an old name a new use.
fn rename(defs: &Defs, name: &mut Name, is_defined: impl Fn(Name) -> bool) {
    let alias = defs.aliases.iter().find(|(old, new)| old == name && !is_defined(*old) && is_defined(*new));
    *name = alias.map_or(*name, |(_, new)| *new);
}

fn rename_level(defs: &Defs, id: &mut Name, name: &mut Text) {
    let copy = name.strip_prefix(id.as_str()).unwrap_or("").to_string();
    rename(defs, id, |id| defs.levels.contains(id));
    *name = format!("{id}{copy}").into();
}

impl State {
    #[rustfmt::skip]
    pub(super) fn rename(&mut self, defs: &Defs) {
        if defs.aliases.is_empty() {
            return;
        }
        let State {
            game, params, entrants, level, frozen, exit,
            seed: _, turn: _, clock: _, player: _, vars: _, metrics: _, outcome: _, next_id: _, stream: _, round: _,
            side_numbers: _, usage: _, profile: _, questions: _, relations: _,
        } = self;
        rename(defs, game, |id| defs.games.contains(id));
        let is_param = |name: Name| defs.games.get(*game).is_some_and(|it| it.params.contains_key(name.as_str()));
        for (old, new) in defs.aliases.iter().filter(|(old, new)| !is_param(*old) && is_param(*new)) {
            if let Some(value) = params.remove(old.as_str()) {
                params.entry(new.as_str().into()).or_insert(value);
            }
        }
        entrants.values_mut().for_each(|brain| rename(defs, brain, |id| defs.brains.contains(id)));
        exit.iter_mut().for_each(|Exit { level, name, .. }| rename_level(defs, level, name));
        std::iter::once(level).chain(frozen.iter_mut().map(Frozen::level_mut)).for_each(|level| level.rename(defs));
    }
}

impl Level {
    #[rustfmt::skip]
    fn rename(&mut self, defs: &Defs) {
        let Level {
            id, name, terrain, things,
            teams: _, amounts: _, timers: _, explored: _, outdated: _, remembered: _, seen_items: _, arrival: _, frozen_at: _,
            left_behind: _, left_by_companions: _,
        } = self;
        rename_level(defs, id, name);
        terrain.palette.iter_mut().for_each(|tile| rename(defs, tile, |id| defs.tiles.contains(id)));
        things.iter_mut().for_each(|thing| thing.rename(defs));
    }
}

impl Thing {
    #[rustfmt::skip]
    fn rename(&mut self, defs: &Defs) {
        let Thing {
            kind, stats, traits,
            id: _, pos: _, holder: _, items: _, facing: _, energy: _, born: _, stream: _, memory: _, progress: _,
            refusal: _, presence: _,
        } = self;
        rename(defs, kind, |id| defs.kinds.contains(id));
        let brain = traits.as_mut().and_then(|traits| traits.brain.as_mut());
        brain.into_iter().for_each(|brain| rename(defs, brain, |id| defs.brains.contains(id)));
        // The alias may come late, after the new stat has been written. The later write stands.
        for (mut stat, value) in std::mem::take(stats) {
            rename(defs, &mut stat, |name| defs.stats.contains(&name));
            self.set_stat(stat, value);
        }
    }
}
