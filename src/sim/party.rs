//! Those who leave a level with the player, and where they stand on the next.

use std::collections::VecDeque;
use std::mem::{replace, take};

use rustc_hash::{FxHashMap, FxHashSet};

use super::things::Things;
use super::{Thing, Timer, World};
use crate::defs::{Fact, Id, Name};
use crate::diagnostic::Diagnostic;
use crate::grid::{Flood, Pos};

/// Finding room for each takes longer the more kinds there are.
pub(super) const MAX_COMPANIONS: usize = 1_000;

pub(super) struct Party {
    things: Vec<Thing>,
    timers: Vec<(u32, Timer)>,
}

impl World {
    /// Takes the player, its companions, what they carry and their timers off the level, which is then fit only to freeze.
    pub(super) fn depart(&mut self, companions: &[Id]) -> Party {
        let player = self.state.player;
        let mut pending: Vec<Id> = player.iter().chain(companions).copied().collect();
        let mut ids = FxHashSet::default();
        while let Some(id) = pending.pop() {
            pending.extend(self.here(id).filter(|_| ids.insert(id)).iter().flat_map(|thing| &thing.items));
        }
        for &id in companions {
            let holder = self.here(id).and_then(|item| self.here(item.holder?));
            if let Some(at) = holder.filter(|holder| !ids.contains(&holder.id)).map(|holder| self.pos(holder))
            {
                self.put(id, at);
            }
        }

        let level = &mut self.state.level;
        let (mut things, staying): (Vec<_>, _) =
            take(&mut level.things).into_vec().into_iter().partition(|thing| ids.contains(&thing.id));
        level.things = Things::new(staying);
        for thing in &mut things {
            let places = thing.memory.split_off_places();
            if Some(thing.id) == player {
                (level.arrival, level.left_behind) = (thing.pos, places);
            } else if thing.holder.is_none() && !places.is_empty() {
                level.left_by_companions.insert(thing.id, places);
            }
        }
        let travels = |timer: &mut Timer| match timer.subject {
            Fact::Thing(id) => ids.contains(&id),
            ref subject => subject.is_nil(),
        };
        let mut timers = vec![];
        for (&turn, due) in &mut level.timers {
            timers.extend(due.extract_if(.., travels).map(|timer| (turn, timer)));
        }
        level.timers.retain(|_, due| !due.is_empty());
        Party { things, timers }
    }

    /// Puts the player as near to `arrival` as it can stand, and then the others as near to the player.
    pub(super) fn join(
        &mut self,
        Party { mut things, timers }: Party,
        mut arrival: Pos,
    ) -> Result<(), Diagnostic> {
        let (player, mut taken) = (self.state.player, FxHashSet::default());
        things.sort_by_key(|thing| Some(thing.id) != player);
        let (count, mut spots) = (things.len(), FxHashMap::default());
        for thing in &mut things {
            thing.pos = arrival;
            if thing.holder.is_some() {
                continue;
            }
            let is_player = Some(thing.id) == player;
            let who =
                if is_player { "the player".into() } else { format!("{} {}", self.name(thing), thing.id) };
            let blocks = self.kind(thing).blocks;
            // One search serves all of a kind. It starts from the player, so that must be placed first.
            let spot = (!is_player).then(|| {
                let near =
                    spots.entry(thing.kind).or_insert_with(|| self.spots_near(thing.kind, arrival, count));
                while near.pop_front_if(|cell| blocks && taken.contains(cell)).is_some() {}
                near.front().copied()
            });
            thing.pos =
                spot.flatten().map_or_else(|| self.room_near(thing.kind, arrival, &taken, &who), Ok)?;
            taken.extend(blocks.then_some(thing.pos));
            let level = &mut self.state.level;
            let places = if is_player {
                arrival = thing.pos;
                take(&mut level.left_behind)
            } else {
                level.left_by_companions.remove(&thing.id).unwrap_or_default()
            };
            let carried = replace(&mut thing.memory, places);
            thing.memory.absorb(carried);
        }
        let level = &mut self.state.level;
        things.extend(take(&mut level.things).into_vec());
        level.things = Things::new(things);
        timers.into_iter().for_each(|(turn, timer)| level.timers.entry(turn).or_default().push(timer));
        self.reindex();
        Ok(())
    }

    /// Up to so many cells where one of this kind could stand, nearest by foot first.
    fn spots_near(&self, kind: Name, at: Pos, count: usize) -> VecDeque<Pos> {
        let mut spots = VecDeque::new();
        self.first_by_foot(at, |cell| {
            spots.extend(self.hindrance(&self.defs.kinds[kind], cell).is_none().then_some(cell));
            spots.len() >= count
        });
        spots
    }

    fn first_by_foot(&self, from: Pos, mut is_wanted: impl FnMut(Pos) -> bool) -> Option<Pos> {
        let floor = self.ground.floor();
        let cost = |cell| floor.is_open(cell).then_some(1.0);
        Flood::default().search(floor, self.movement, from, cost, f64::INFINITY, |cell, _| is_wanted(cell))
    }

    /// The cell nearest to `at` where one of this kind can stand, by foot if there is one. Blockers keep out of `taken`.
    pub(super) fn room_near(
        &self,
        kind: Name,
        at: Pos,
        taken: &FxHashSet<Pos>,
        who: &str,
    ) -> Result<Pos, Diagnostic> {
        let kind = &self.defs.kinds[kind];
        let fits =
            |cell: Pos| !(kind.blocks && taken.contains(&cell)) && self.hindrance(kind, cell).is_none();
        let anywhere =
            || self.size().cells().filter(|&cell| fits(cell)).min_by_key(|cell| cell.distance_squared(at));
        self.first_by_foot(at, fits).or_else(anywhere).ok_or_else(|| {
            Diagnostic::new(format!("the level `{}` has no room for {who}", self.level().name))
                .at(self.defs.levels[self.level().id].place.clone())
                .help("leave a cell that is not solid and holds no blocker")
                .halting()
        })
    }
}
