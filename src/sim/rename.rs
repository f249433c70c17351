//! Brings a state up to date with the aliases that packs declare for what they have renamed.

use std::sync::Arc;

use super::{Level, State};
use crate::defs::{Defs, Name};

impl State {
    /// A name that is still defined is left alone, since a pack may give an old name a new use.
    pub(super) fn rename(&mut self, defs: &Defs) {
        if defs.aliases.is_empty() {
            return;
        }
        let rename = |name: &mut Name, is_defined: &dyn Fn(Name) -> bool| {
            let alias =
                defs.aliases.iter().find(|(old, new)| old == name && !is_defined(*old) && is_defined(*new));
            *name = alias.map_or(*name, |(_, new)| *new);
        };
        let rename_level = |id: &mut Name, name: &mut crate::defs::Text| {
            let copy = name.strip_prefix(id.as_str()).unwrap_or("").to_string();
            rename(id, &|id| defs.levels.contains(id));
            *name = format!("{id}{copy}").into();
        };
        rename(&mut self.game, &|id| defs.games.contains(id));
        self.entrants.values_mut().for_each(|brain| rename(brain, &|id| defs.brains.contains(id)));
        self.exit.iter_mut().for_each(|exit| rename_level(&mut exit.level, &mut exit.name));
        for level in std::iter::once(&mut self.level).chain(self.frozen.iter_mut().map(Arc::make_mut)) {
            let Level { id, name, terrain, things, .. } = level;
            rename_level(id, name);
            terrain.palette.iter_mut().for_each(|tile| rename(tile, &|id| defs.tiles.contains(id)));
            for thing in things.iter_mut() {
                rename(&mut thing.kind, &|id| defs.kinds.contains(id));
                thing.stats.iter_mut().for_each(|(stat, _)| rename(stat, &|name| defs.stats.contains(&name)));
                let brain = thing.traits.as_mut().and_then(|traits| traits.brain.as_mut());
                brain.into_iter().for_each(|brain| rename(brain, &|id| defs.brains.contains(id)));
            }
        }
    }
}
