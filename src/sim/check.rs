//! Whether a state can be played under a set of definitions.

use std::collections::BTreeMap;

use super::{Level, State, Thing};
use crate::defs::{Defs, Fact, Name, Reach};
use crate::diagnostic::Diagnostic;
use crate::grid::{MAX_SIDE, Size};

impl State {
    /// Checks that all it names is still defined and, since it may come from a file, that it holds together.
    pub(super) fn check(&self, defs: &Defs) -> Result<(), Diagnostic> {
        let mut missing: BTreeMap<String, usize> = BTreeMap::new();
        let mut need = |sort: &str, name: Name, is_defined: bool| {
            if !is_defined {
                *missing.entry(format!("the {sort} `{name}`")).or_default() += 1;
            }
        };
        need("game", self.game, defs.games.contains(self.game));
        self.entrants.values().for_each(|&brain| need("brain", brain, defs.brains.contains(brain)));
        self.exit.iter().for_each(|exit| need("level", exit.level, defs.levels.contains(exit.level)));
        for level in self.levels() {
            need("level", level.id, defs.levels.contains(level.id));
            level.terrain.palette.iter().for_each(|&tile| need("tile", tile, defs.tiles.contains(tile)));
            for thing in level.things() {
                match thing.holder {
                    Some(_) => {
                        need("item", thing.kind, defs.kinds.get(thing.kind).is_some_and(|kind| kind.is_item))
                    }
                    None => need("actor or item", thing.kind, defs.kinds.contains(thing.kind)),
                }
                let brain = thing.traits.as_ref().and_then(|traits| traits.brain);
                brain.into_iter().for_each(|brain| need("brain", brain, defs.brains.contains(brain)));
            }
        }
        if !missing.is_empty() {
            let names: Vec<&str> = missing.keys().take(8).map(String::as_str).collect();
            return Err(Diagnostic::new(format!(
                "this game uses {}, which the packs no longer define",
                names.join(" and ")
            ))
            .help("put it back, or if it was renamed, declare that under `aliases:`"));
        }
        let is_whole = self.levels().all(|level| self.is_whole(level))
            && self.round.as_ref().is_none_or(|round| round.done <= round.actors.len())
            && self.turn.max(self.clock) < u32::MAX - 1;
        if is_whole { Ok(()) } else { Err(Diagnostic::new("the saved state does not hold together")) }
    }

    fn is_whole(&self, level: &Level) -> bool {
        let size @ Size { width, height } = level.terrain.size;
        let paints = |cells: &[u16]| {
            cells.len() == size.area()
                && cells.iter().all(|&paint| usize::from(paint) < level.terrain.palette.len())
        };
        let holder = |thing: &Thing| level.things.get(thing.holder?);
        let fits = |thing: &Thing| {
            let holds =
                |item: &u32| level.things.get(*item).is_some_and(|item| item.holder == Some(thing.id));
            let sight = thing.traits.as_ref().and_then(|traits| traits.sight);
            thing.id < self.next_id
                && size.contains(thing.pos)
                && thing.energy.unsigned_abs() < 1 << 30
                && !matches!(sight, Some(Reach::Radius(radius)) if i32::from(radius) > MAX_SIDE)
                && level.things.get(thing.id).is_some_and(|same| std::ptr::eq(same, thing))
                && thing.items.iter().all(holds)
                && thing
                    .holder
                    .is_none_or(|_| holder(thing).is_some_and(|holder| holder.items.contains(&thing.id)))
                && std::iter::successors(Some(thing), |thing| holder(thing)).nth(3).is_none()
        };
        [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side))
            && paints(&level.terrain.cells)
            && (level.remembered.is_empty() || paints(&level.remembered))
            && size.contains(level.arrival)
            && level.amounts.values().all(|amounts| amounts.len() == size.area())
            && level.explored.values().all(|explored| explored.size() == size)
            && level.timers.values().flatten().all(|timer| !matches!(timer.subject, Fact::Table(_)))
            && level.things().all(fits)
    }
}
