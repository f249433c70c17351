//! Making levels, and moving the player between them.

use std::collections::BTreeMap;
use std::mem::take;

use super::game::Rulebook;
use super::memory_usage::check_placements;
use super::party::MAX_COMPANIONS;
use super::state::Exit;
use super::{Entrants, Frozen, Level, Simulation, State, Terrain, Tone, Vars, World, below_limit};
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

/// All that a game starts from, apart from its packs.
#[derive(Clone, Debug)]
pub struct Setup {
    pub game: Name,
    pub seed: u64,
    pub params: BTreeMap<Text, Fact>,
    pub entrants: Entrants,
    pub side_numbers: BTreeMap<Text, BTreeMap<Text, Fact>>,
    pub profile: Vars,
}

impl Setup {
    pub fn new(game: Name, seed: u64, params: BTreeMap<Text, Fact>) -> Setup {
        Setup {
            game,
            seed,
            params,
            entrants: Entrants::new(),
            side_numbers: BTreeMap::new(),
            profile: Vars::new(),
        }
    }

    /// For the same game again.
    pub fn of(State { game, seed, params, entrants, side_numbers, profile, .. }: &State) -> Setup {
        Setup {
            game: *game,
            seed: *seed,
            params: params.clone(),
            entrants: entrants.clone(),
            side_numbers: side_numbers.clone(),
            profile: profile.clone(),
        }
    }
}

/// Where a `go_to` leads.
pub struct Destination {
    pub level: Name,
    pub copy: u32,
    /// The tag of the tile or thing to arrive at, and whether it may be missing.
    pub arrive: Option<Name>,
    pub is_optional: bool,
    pub companions: Vec<Id>,
}

impl World {
    /// Asks for the player to go to a level at the end of the turn.
    pub fn go_to(&mut self, to: Destination, asked_at: Option<Place>) -> Result<(), Diagnostic> {
        let Destination { level, copy, arrive, is_optional, mut companions } = to;
        companions.sort_unstable();
        companions.dedup();
        if companions.len() > MAX_COMPANIONS {
            return Err(Diagnostic::new(format!("`with` is past the limit of {MAX_COMPANIONS} things")));
        }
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
        (self.state.exit, self.exit_place) =
            (Some(Exit { level, name, arrive, is_optional, companions }), asked_at);
        Ok(())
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
            teams, things, timers, left_behind, left_by_companions, frozen_at,
            id: _, name: _, terrain: _, amounts: _, explored: _, outdated: _, remembered: _, seen_items: _, arrival: _,
        } = &mut level;
        let turns = self.state.turn.saturating_sub(*frozen_at);
        *timers = take(timers).into_iter().map(|(turn, due)| (turn.saturating_add(turns), due)).collect();
        teams.values_mut().chain(left_by_companions.values_mut()).chain([left_behind]).for_each(|memory| memory.postpone(turns));
        for thing in things.iter_mut() {
            thing.memory.postpone(turns);
            thing.progress.postpone(turns);
        }
        Some(level)
    }

    /// Rebuilds the indexes after the level has been replaced or joined.
    pub(super) fn reindex(&mut self) {
        *self = World {
            writes: self.writes,
            ..World::new(self.state.clone(), self.defs.clone(), self.hooks.clone())
        };
    }

    /// The first cell that has this tag, or holds a thing with it.
    fn find_arrival(&self, tag: Name) -> Option<Pos> {
        let thing = || self.all(super::Filter::Tag(tag), None).next().map(|thing| self.pos(thing));
        self.size().cells().find(|&at| self.tile_is(at, tag)).or_else(thing)
    }
}

impl Simulation {
    /// Makes the first level and runs `on_start`, which leaves the game at the pause after turn 0.
    pub fn start(rulebook: &Rulebook, setup: Setup) -> Result<Simulation, Diagnostic> {
        let Setup { game, seed, params, entrants, side_numbers, profile } = setup;
        let start = rulebook.defs.games[game].first_level(&params);
        let maker =
            Mapmaker { defs: &rulebook.defs, scripts: Some(&*rulebook.scripts), game: Some((game, &params)) };
        let (level, placements) = make_level(maker, start, start.as_str().into(), seed)?;
        let game = Simulation::resume(
            rulebook,
            State { entrants, side_numbers, profile, ..State::new(game, seed, params, level) },
        )?;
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
            let at = world.room_near(kind, world.level().arrival, &Default::default(), "the player")?;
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
            self.world_mut().look_about(id);
            self.raise(self.hooks.spawn, &Fact::Thing(id), &[])?;
        }
        self.broadcast(self.hooks.start, is_first, |id| spawned.binary_search(&id).is_ok());
        Ok(())
    }

    /// Follows a `go_to`, if there was one.
    pub(super) fn travel(&self) -> Result<(), Diagnostic> {
        let mut world = self.world_mut();
        let Some(Exit { level, name, arrive, is_optional, companions }) = world.state.exit.take() else {
            return Ok(());
        };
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
        let party = world.depart(&companions);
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
        world.join(party, arrival)?;
        drop(world);
        if let Err(problem) = self.room(0) {
            self.halt(problem);
        }
        spawned.map_or(Ok(()), |spawned| self.open_level(&spawned?, false))
    }
}
