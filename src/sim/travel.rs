//! Making levels, and moving the player between them.

use std::collections::BTreeMap;
use std::mem::take;

use super::game::Rulebook;
use super::memory_usage::check_placements;
use super::state::Exit;
use super::things::Things;
use super::{Entrants, Frozen, Level, Simulation, State, Terrain, Thing, Timer, Tone, World, below_limit};
use crate::defs::{Fact, Id, Name, Text};
use crate::diagnostic::{Diagnostic, Place};
use crate::grid::Pos;
use crate::mapgen::{Mapmaker, Placement, Who};

const MAX_LEVELS: usize = 1_000;
/// The cells of all visited levels together.
const MAX_CELLS: usize = 1 << 26;

/// A level's terrain, and what is to be put on it.
fn make_level(
    maker: Mapmaker,
    id: Name,
    name: Text,
    seed: u64,
) -> Result<(Level, Vec<Placement>), Diagnostic> {
    let defs = maker.defs;
    let map = maker.generate(&defs.levels[id], &name, seed)?;
    check_placements(defs, &map.placements).map_err(|problem| problem.at(defs.levels[id].place.clone()))?;
    let terrain = Terrain { size: map.size, palette: map.palette, cells: map.cells };
    Ok((Level::new(id, name, terrain, map.start.unwrap_or(map.size.centre())), map.placements))
}

/// What leaves a level with the player.
struct Party {
    things: Vec<Thing>,
    timers: Vec<(u32, Timer)>,
}

impl World {
    /// Asks for the player to go to a level, or to a numbered copy of it, at the end of the turn.
    pub fn go_to(
        &mut self,
        (level, copy): (Name, u32),
        arrive: Option<Name>,
        is_optional: bool,
        asked_at: Option<Place>,
    ) -> Result<(), Diagnostic> {
        let name: Text = if copy == 1 { level.as_str().into() } else { format!("{level}#{copy}").into() };
        if self.state.levels().all(|level| level.name != name) {
            below_limit(self.state.frozen.len() + 1, MAX_LEVELS, "levels in one game")?;
            below_limit(
                self.state.levels().map(|level| level.terrain.size.area()).sum(),
                MAX_CELLS,
                "cells in one game",
            )?;
        }
        self.writes += 1;
        (self.state.exit, self.exit_place) = (Some(Exit { level, name, arrive, is_optional }), asked_at);
        Ok(())
    }

    /// Takes the player, what it carries and their timers off the level, which is then fit only to freeze.
    fn depart(&mut self) -> Party {
        let mut ids: Vec<Id> = self.player().map(|player| player.id).into_iter().collect();
        let mut next = 0;
        while let Some(thing) = ids.get(next).and_then(|&id| self.here(id)) {
            ids.extend(&thing.items);
            next += 1;
        }
        let level = &mut self.state.level;
        let (mut things, staying): (Vec<_>, _) =
            take(&mut level.things).into_vec().into_iter().partition(|thing| ids.contains(&thing.id));
        level.things = Things::new(staying);
        for thing in &mut things {
            let places = thing.memory.split_off_places();
            if thing.holder.is_none() {
                (level.arrival, level.left_behind) = (thing.pos, places);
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

    /// Freezes the running level and runs another, with what teams know that is not about places.
    fn switch_to(&mut self, level: Level) {
        let State { level: running, frozen, turn, .. } = &mut self.state;
        let mut left = std::mem::replace(running, level);
        for (team, memory) in &mut left.teams {
            let places = memory.split_off_places();
            running.teams.entry(team.clone()).or_default().absorb(std::mem::replace(memory, places));
        }
        left.frozen_at = *turn;
        frozen.push(Frozen::new(left));
    }

    /// Takes a level out of the frozen ones, with its times moved on to the present.
    #[rustfmt::skip]
    fn thaw(&mut self, name: &str) -> Option<Level> {
        let at = self.state.frozen.iter().position(|frozen| &*frozen.level().name == name)?;
        let mut level = self.state.frozen.remove(at).thaw();
        let Level {
            teams, things, timers, left_behind, frozen_at,
            id: _, name: _, terrain: _, amounts: _, explored: _, remembered: _, seen_items: _, arrival: _,
        } = &mut level;
        let turns = self.state.turn.saturating_sub(*frozen_at);
        *timers = take(timers).into_iter().map(|(turn, due)| (turn.saturating_add(turns), due)).collect();
        teams.values_mut().chain([left_behind]).for_each(|memory| memory.postpone(turns));
        for thing in things.iter_mut() {
            thing.memory.postpone(turns);
            thing.progress.postpone(turns);
        }
        Some(level)
    }

    /// Rebuilds the indexes after the level has been replaced or joined.
    fn reindex(&mut self) {
        *self = World {
            writes: self.writes,
            ..World::new(self.state.clone(), self.defs.clone(), self.hooks.clone())
        };
    }

    fn join(&mut self, party: Party, at: Pos) {
        let level = &mut self.state.level;
        let mut things = take(&mut level.things).into_vec();
        for mut thing in party.things {
            if thing.holder.is_none() {
                let carried = std::mem::replace(&mut thing.memory, take(&mut level.left_behind));
                thing.memory.absorb(carried);
            }
            thing.pos = at;
            things.push(thing);
        }
        level.things = Things::new(things);
        party.timers.into_iter().for_each(|(turn, timer)| level.timers.entry(turn).or_default().push(timer));
        self.reindex();
    }

    /// The first cell that has this tag, or holds a thing with it.
    fn find_arrival(&self, tag: Name) -> Option<Pos> {
        let thing = || self.all(super::Filter::Tag(tag), None).next().map(|thing| self.pos(thing));
        self.size().cells().find(|&at| self.tile_is(at, tag)).or_else(thing)
    }

    /// The cell nearest to `at` where a player of this kind can stand, by foot if there is one.
    fn room_near(&self, kind: Name, at: Pos) -> Result<Pos, Diagnostic> {
        let fits = |cell: Pos| self.hindrance(&self.defs.kinds[kind], cell).is_none();
        let (floor, mut flood) = (self.ground.floor(), crate::grid::Flood::default());
        let cost = |cell| floor.is_open(cell).then_some(1.0);
        let by_foot = flood.search(floor, self.movement, at, cost, f64::INFINITY, |cell, _| fits(cell));
        let anywhere =
            || self.size().cells().filter(|&cell| fits(cell)).min_by_key(|cell| cell.distance_squared(at));
        by_foot.or_else(anywhere).ok_or_else(|| {
            Diagnostic::new(format!("the level `{}` has no room for the player", self.level().name))
                .at(self.defs.levels[self.level().id].place.clone())
                .help("leave a cell that is not solid and holds no blocker")
                .halting()
        })
    }
}

impl Simulation {
    /// Makes the first level and runs `on_start`, which leaves the game at the pause after turn 0.
    pub fn start(
        rulebook: &Rulebook,
        game: Name,
        seed: u64,
        params: BTreeMap<Text, Fact>,
        entrants: Entrants,
    ) -> Result<Simulation, Diagnostic> {
        let start = rulebook.defs.games[game].first_level(&params);
        let maker =
            Mapmaker { defs: &rulebook.defs, scripts: Some(&*rulebook.scripts), game: Some((game, &params)) };
        let (level, placements) = make_level(maker, start, start.as_str().into(), seed)?;
        let game = Simulation::resume(rulebook, State { entrants, ..State::new(game, seed, params, level) })?;
        game.leave_pause();
        game.after_generator(start);
        game.populate(placements)?;
        game.note(game.travel());
        game.close_turn();
        game.unless_halted(())?;
        Ok(game)
    }

    /// Makes a level that the player is about to enter. If a script fails to, the turn is given up, so that the player
    /// can go the same way again once it is fixed.
    fn make_next(&self, level: Name, name: Text) -> Result<(Level, Vec<Placement>), Diagnostic> {
        let made = {
            let State { game, params, seed, .. } = &self.world().state;
            let maker =
                Mapmaker { defs: &self.defs, scripts: Some(&*self.scripts), game: Some((*game, params)) };
            make_level(maker, level, name, *seed)
        };
        self.after_generator(level);
        made.map_err(
            |problem| if self.defs.levels[level].scripted().is_some() { problem.halting() } else { problem },
        )
    }

    /// Logs what a level's script has printed. The time that it took is not the turn's.
    fn after_generator(&self, level: Name) {
        if self.defs.levels[level].scripted().is_some() {
            self.scripts.take_printed().iter().for_each(|line| self.say(line.as_str(), Tone::Printed));
            self.scripts.attend(self);
        }
    }

    /// Puts a new level's things on it. Gives their ids.
    fn place_all(&self, placements: Vec<Placement>, with_player: bool) -> Result<Vec<Id>, Diagnostic> {
        let world = &mut *self.world_mut();
        let (seed, player) = (world.state.seed, world.game().player.filter(|_| with_player));
        let mut ids = vec![];
        for Placement { at, who, writes } in placements {
            let kind = match who {
                Who::Thing(kind) => Some(kind),
                Who::Player(own) => {
                    player.map(|player| own.unwrap_or(player)).or(own.filter(|_| with_player))
                }
            };
            let Some(kind) = kind else { continue };
            let thing = world.add(kind, at)?;
            let id = thing.id;
            writes.stats.iter().for_each(|(name, stat)| thing.set_stat(*name, stat.roll(seed, id, *name)));
            thing.facing = writes.facing.unwrap_or(thing.facing);
            if writes.brain.is_some() || writes.team.is_some() {
                thing.traits_mut().brain = writes.brain;
                world.set_team(id, writes.team);
            }
            writes.others.iter().for_each(|write| write.clone().apply(world, id));
            world.state.player = world.state.player.or(matches!(who, Who::Player(_)).then_some(id));
            ids.push(id);
        }
        if let Some(kind) = player.filter(|_| world.state.player.is_none()) {
            let at = world.room_near(kind, world.level().arrival)?;
            let id = world.add(kind, at)?.id;
            world.state.player = Some(id);
            ids.push(id);
        }
        Ok(ids)
    }

    /// Fills the first level, and starts the game.
    pub(super) fn populate(&self, placements: Vec<Placement>) -> Result<(), Diagnostic> {
        let spawned = self.place_all(placements, true)?;
        self.world_mut().unseat_player();
        if self.world().game().is_under_way { Ok(()) } else { self.open_level(&spawned, true) }
    }

    fn open_level(&self, spawned: &[Id], is_first: bool) -> Result<(), Diagnostic> {
        for &id in spawned {
            self.raise(self.hooks.spawn, &Fact::Thing(id), &[])?;
        }
        self.broadcast(self.hooks.start, is_first, |id| spawned.binary_search(&id).is_ok());
        Ok(())
    }

    /// Follows a `go_to`, if there was one.
    pub(super) fn travel(&self) -> Result<(), Diagnostic> {
        let mut world = self.world_mut();
        let Some(Exit { level, name, arrive, is_optional }) = world.state.exit.take() else { return Ok(()) };
        let asked_at = world.exit_place.take();
        world.sweep();
        let (next, placements) = match world.thaw(&name) {
            None if world.level().name == name => (None, None),
            None => {
                drop(world);
                let (level, placements) = self.make_next(level, name)?;
                world = self.world_mut();
                (Some(level), Some(placements))
            }
            thawed => (thawed, None),
        };
        let party = world.depart();
        next.into_iter().for_each(|level| world.switch_to(level));
        world.reindex();
        drop(world);

        let spawned = placements.map(|placements| self.place_all(placements, false));
        let mut world = self.world_mut();
        let found = arrive.and_then(|tag| world.find_arrival(tag));
        if let Some(tag) = arrive.filter(|_| found.is_none() && !is_optional) {
            let problem =
                format!("`go_to`: no tile or thing on `{}` has the tag `{tag}`", world.level().name);
            let fix =
                "put one there, or pass `{ optional = true }` to arrive at the level's start without one";
            self.journal.borrow_mut().report(Diagnostic::new(problem).at(asked_at).help(fix));
        }
        let arrival = found.unwrap_or(world.level().arrival);
        let leader = party.things.iter().find(|thing| thing.holder.is_none());
        let at = leader.map_or(Ok(arrival), |player| world.room_near(player.kind, arrival))?;
        world.join(party, at);
        drop(world);
        if let Err(problem) = self.room(0) {
            self.halt(problem);
        }
        spawned.map_or(Ok(()), |spawned| self.open_level(&spawned?, false))
    }
}
