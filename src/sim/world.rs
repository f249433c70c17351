//! The state, joined to its definitions and indexes. Nothing here runs a script.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use rand::RngExt;

use super::census::Census;
use super::ground::Ground;
use super::senses::Eyes;
use super::steps::Searches;
use super::thing::{Slot, Things};
use super::{Level, Memory, Revision, State, Thing, Timer, below_limit};
use crate::defs::{Color, Defs, Fact, GameDef, Glyph, Id, KindDef, Name, Reach, Text, TileDef};
use crate::diagnostic::Diagnostic;
use crate::grid::{Movement, Pos, Size};
use crate::random::Stream;

const MAX_THINGS: usize = 2_000_000;
const MAX_TIMERS: usize = 1_000_000;
const MAX_TEAMS: usize = 100_000;
const MAX_VARS: usize = 1_000_000;
const MAX_METRICS: usize = 1_000;
/// The cells of all of a level's amounts together.
const MAX_AMOUNT_CELLS: usize = 1 << 26;

/// A team, a bucket of its memory, and the change to make there.
type Unshared = (Text, Text, Revision);

pub struct World {
    pub state: State,
    pub defs: Arc<Defs>,
    pub movement: Movement,
    /// Counts changes, to tell whether a refused action made any.
    pub(super) writes: u64,
    /// The cells and things that searches have gone through, for scripts to pay for.
    pub(super) work: Cell<u64>,
    pub(super) ground: Ground,
    pub(super) census: Census,
    pub(super) timer_count: usize,
    pub(super) eyes: RefCell<Eyes>,
    pub(super) searches: RefCell<Searches>,
    /// While all decide together, what they tell their teams waits here. Each side has a queue of its own, so
    /// that none can use up another's room.
    pub(super) unshared: Option<BTreeMap<Option<Text>, Vec<Unshared>>>,
}

impl World {
    /// The state must have passed [`State::check`] against these definitions.
    pub(super) fn new(state: State, defs: Arc<Defs>) -> World {
        let ground = Ground::new(&state.level.terrain, &defs);
        let mut world = World {
            movement: defs.games[state.game].movement,
            writes: 0,
            work: Cell::new(0),
            census: Census::new(ground.ways(&[])),
            ground,
            timer_count: state.level.timers.values().map(Vec::len).sum(),
            eyes: RefCell::default(),
            searches: RefCell::default(),
            unshared: None,
            state,
            defs,
        };
        for slot in world.things().slots().to_vec() {
            world.enrol(slot);
        }
        world
    }

    pub fn game(&self) -> &GameDef {
        &self.defs.games[self.state.game]
    }

    pub fn level(&self) -> &Level {
        &self.state.level
    }

    pub fn size(&self) -> Size {
        self.level().terrain.size
    }

    /// The game's params, with those set from outside in place of its own.
    pub fn params(&self) -> impl Iterator<Item = (&Text, &Fact)> {
        self.game().params_with(&self.state.params)
    }

    pub(super) fn add_work(&self, work: u64) {
        self.work.update(|sum| sum + work);
    }

    /// The work that searches have done since this was last asked.
    pub fn take_work(&self) -> u64 {
        self.work.take()
    }

    pub(super) fn things(&self) -> &Things {
        &self.state.level.things
    }

    /// A thing on any level, or one that has only just gone.
    pub fn thing(&self, id: Id) -> Option<&Thing> {
        self.things().get(id).or_else(|| self.state.frozen.iter().find_map(|level| level.things.get(id)))
    }

    /// A thing that exists on the running level.
    pub fn here(&self, id: Id) -> Option<&Thing> {
        self.things().get(id).filter(|thing| thing.exists())
    }

    /// Whether a thing is on the running level, or has only just gone from it.
    pub fn is_on_level(&self, id: Id) -> bool {
        self.things().slot(id).is_some()
    }

    pub fn player(&self) -> Option<&Thing> {
        self.here(self.state.player?)
    }

    pub fn thing_mut(&mut self, id: Id) -> Option<&mut Thing> {
        self.writes += 1;
        let State { level, frozen, .. } = &mut self.state;
        level.things.get_mut(id).or_else(|| {
            Arc::make_mut(frozen.iter_mut().find(|level| level.things.slot(id).is_some())?).things.get_mut(id)
        })
    }

    pub fn kind(&self, thing: &Thing) -> &KindDef {
        &self.defs.kinds[thing.kind]
    }

    /// A thing's name and id, such as "wolf 3".
    pub fn label(&self, id: Id) -> String {
        format!("{} {id}", self.thing(id).map_or("removed", |thing| &self.kind(thing).name))
    }

    /// Where a thing is: for one that is carried, where its holder is.
    pub fn pos(&self, thing: &Thing) -> Pos {
        thing.holder.and_then(|holder| self.thing(holder)).map_or(thing.pos, |holder| self.pos(holder))
    }

    pub fn stat(&self, thing: &Thing, stat: Name) -> Fact {
        if let Some((_, written)) = thing.stats.iter().find(|(name, _)| *name == stat) {
            return written.clone();
        }
        let declared = self.kind(thing).stats.iter().find(|(name, _)| *name == stat);
        declared.map_or(Fact::Nil, |(_, declared)| declared.roll(self.state.seed, thing.id, stat))
    }

    /// Every stat that it has: its kind's, then any others written to it.
    pub fn stats(&self, thing: &Thing) -> Vec<(Name, Fact)> {
        let declared = self.kind(thing).stats.iter().map(|(name, _)| *name);
        let names: indexmap::IndexSet<Name> =
            declared.chain(thing.stats.iter().map(|(name, _)| *name)).collect();
        names
            .into_iter()
            .map(|name| (name, self.stat(thing, name)))
            .filter(|(_, value)| !value.is_nil())
            .collect()
    }

    pub fn glyph(&self, thing: &Thing) -> Glyph {
        thing.traits.as_ref().and_then(|traits| traits.glyph).unwrap_or_else(|| self.kind(thing).glyph)
    }

    pub fn color(&self, thing: &Thing) -> Color {
        thing.traits.as_ref().and_then(|traits| traits.color).unwrap_or_else(|| self.kind(thing).color)
    }

    pub fn speed(&self, thing: &Thing) -> i32 {
        thing.traits.as_ref().and_then(|traits| traits.speed).unwrap_or_else(|| self.kind(thing).speed)
    }

    pub fn sight(&self, thing: &Thing) -> Reach {
        thing.traits.as_ref().and_then(|traits| traits.sight).unwrap_or_else(|| self.kind(thing).sight)
    }

    pub fn brain(&self, thing: &Thing) -> Option<Name> {
        let written = || thing.traits.as_ref().and_then(|traits| traits.brain);
        self.entered_brain(thing).or_else(written).or_else(|| self.kind(thing).brain)
    }

    pub fn team<'a>(&'a self, thing: &'a Thing) -> Option<&'a Text> {
        thing
            .traits
            .as_ref()
            .and_then(|traits| traits.team.as_ref())
            .or_else(|| self.kind(thing).team.as_ref())
    }

    /// The tile of a cell on the map.
    pub fn tile(&self, at: Pos) -> Option<&TileDef> {
        self.level().terrain.tile(at).map(|tile| &self.defs.tiles[tile])
    }

    pub fn tile_is(&self, at: Pos, tag: Name) -> bool {
        self.tile(at).map_or_else(|| matches!(tag.as_str(), "solid" | "opaque"), |tile| tile.is(tag))
    }

    pub fn set_tile(&mut self, at: Pos, tile: Name) -> Result<(), Diagnostic> {
        let cell = self.cell(at)?;
        let terrain = &mut self.state.level.terrain;
        let paint = terrain.palette.iter().position(|&other| other == tile).unwrap_or(terrain.palette.len());
        below_limit(paint, u16::MAX.into(), "kinds of tile on one level")?;
        terrain.palette.extend((paint == terrain.palette.len()).then_some(tile));
        let old = std::mem::replace(&mut terrain.cells[cell], paint as u16);
        let tile = &self.defs.tiles[tile];
        self.ground.repaint(at, old.into(), paint, tile);
        self.census.refresh(at, !tile.solid);
        self.writes += 1;
        Ok(())
    }

    pub fn amount(&self, name: &str, at: Pos) -> f64 {
        let amounts = self.level().amounts.get(name).filter(|_| self.size().contains(at));
        amounts.map_or(0.0, |amounts| amounts[self.size().index(at)])
    }

    pub fn set_amount(&mut self, name: &str, at: Pos, amount: f64) -> Result<(), Diagnostic> {
        let (cell, area) = (self.cell(at)?, self.size().area());
        let amounts = &mut self.state.level.amounts;
        self.writes += 1;
        match amounts.get_mut(name) {
            Some(cells) => cells[cell] = amount + 0.0,
            None => {
                below_limit(
                    amounts.len(),
                    (MAX_AMOUNT_CELLS / area).min(1000),
                    "named amounts on a level of this size",
                )?;
                amounts.entry(name.into()).or_insert_with(|| vec![0.0; area])[cell] = amount + 0.0;
            }
        }
        Ok(())
    }

    pub fn set_var(&mut self, key: Fact, value: Fact) -> Result<(), Diagnostic> {
        self.writes += 1;
        if value.is_nil() {
            self.state.vars.remove(&key);
        } else {
            below_limit(self.state.vars.len(), MAX_VARS, "entries in `world.vars`")?;
            self.state.vars.insert(key, value);
        }
        Ok(())
    }

    pub fn record(&mut self, metric: &str, value: f64) -> Result<(), Diagnostic> {
        self.writes += 1;
        match self.state.metrics.get_mut(metric) {
            Some(last) => *last = value + 0.0,
            None => {
                below_limit(self.state.metrics.len(), MAX_METRICS, "metrics")?;
                self.state.metrics.insert(metric.into(), value + 0.0);
            }
        }
        Ok(())
    }

    pub fn set_timer(&mut self, turns: u32, timer: Timer) -> Result<(), Diagnostic> {
        below_limit(self.timer_count, MAX_TIMERS, "timers on one level")?;
        self.state.level.timers.entry(self.state.turn.saturating_add(turns)).or_default().push(timer);
        self.timer_count += 1;
        self.writes += 1;
        Ok(())
    }

    /// Ends the game. The first outcome stands.
    pub fn finish(&mut self, outcome: Text) {
        self.state.outcome.get_or_insert(outcome);
    }

    /// A thing's own memory, or its team's.
    pub fn memory(&self, id: Id, shared: bool) -> Option<&Memory> {
        let thing = self.thing(id)?;
        if shared { self.level().teams.get(self.team(thing)?) } else { Some(&thing.memory) }
    }

    pub fn revise(
        &mut self,
        id: Id,
        shared: bool,
        bucket: &str,
        revision: Revision,
    ) -> Result<(), Diagnostic> {
        let now = self.state.clock;
        if !shared {
            return self.thing_mut(id).map_or(Ok(()), |thing| thing.memory.revise(bucket, revision, now));
        }
        let Some(team) = self.thing(id).and_then(|thing| self.team(thing)).cloned() else { return Ok(()) };
        let side = self.game().sides.contains_key(&team).then(|| team.clone());
        let Some(unshared) = &mut self.unshared else { return self.share(team, bucket, revision) };
        let unshared = unshared.entry(side).or_default();
        below_limit(unshared.len(), MAX_THINGS, "writes to team memory in one round")?;
        unshared.push((team, bucket.into(), revision));
        Ok(())
    }

    pub(super) fn share(&mut self, team: Text, bucket: &str, revision: Revision) -> Result<(), Diagnostic> {
        below_limit(self.level().teams.len(), MAX_TEAMS, "teams")?;
        self.writes += 1;
        self.state.level.teams.entry(team).or_default().revise(bucket, revision, self.state.clock)
    }

    /// A thing's own stream, or else the world's.
    pub fn stream(&mut self, owner: Option<Id>) -> &mut Stream {
        self.writes += 1;
        let own = owner.and_then(|id| self.state.level.things.get_mut(id));
        own.map_or(&mut self.state.stream, |thing| &mut thing.stream)
    }

    pub fn random_cell(&mut self, owner: Option<Id>) -> Pos {
        let size = self.size();
        size.pos(self.stream(owner).random_range(0..size.area() as u32) as usize)
    }

    /// A cell that is neither solid nor blocked, each as likely as the next.
    pub fn random_free_cell(&mut self, owner: Option<Id>) -> Option<Pos> {
        let free = self.census.free_count;
        // Guessing is quick while one cell in a few is free. On a crowded map, count instead.
        for _ in 0..if free * 32 >= self.size().area() { 256 } else { 0 } {
            let guess = self.random_cell(owner);
            if self.census.free.get(guess) {
                return Some(guess);
            }
        }
        let nth = (free > 0).then(|| self.stream(owner).random_range(0..free as u32))?;
        self.census.free.nth_one(nth as usize)
    }

    /// Why a thing of this kind cannot be put in a cell, if it cannot.
    pub(super) fn hindrance(&self, kind: &KindDef, at: Pos) -> Option<Text> {
        match self.tile(at) {
            None => Some("that is off the map".into()),
            Some(tile) if !kind.is_item && !tile.admits(&kind.passes) => Some(in_the_way(&tile.name)),
            Some(_) if kind.blocks => self.blocker(at).map(|blocker| in_the_way(&self.kind(blocker).name)),
            Some(_) => None,
        }
    }

    pub fn blocker(&self, at: Pos) -> Option<&Thing> {
        let blockers = self.census.blocked.get(at).then(|| self.census.blockers(at))?;
        blockers.map(|slot| &self.things()[slot]).min_by_key(|thing| thing.id)
    }

    pub(super) fn add(&mut self, kind: Name, at: Pos) -> Result<&mut Thing, Diagnostic> {
        below_limit(self.things().slots().len(), MAX_THINGS, "actors and items on one level")?;
        below_limit(self.state.next_id as usize, Id::MAX as usize, "actors and items in one game")?;
        let thing = Thing::new(self.state.next_id, kind, at, self.state.seed, self.state.turn);
        self.state.next_id += 1;
        self.writes += 1;
        let slot = self.state.level.things.add(thing);
        self.enrol(slot);
        Ok(&mut self.state.level.things[slot])
    }

    fn enrol(&mut self, slot: Slot) {
        let Level { things, terrain, .. } = &self.state.level;
        let (thing, kind) = (&things[slot], &self.defs.kinds[things[slot].kind]);
        self.ground.admit(&kind.passes, terrain, &self.defs);
        self.census.enrol(slot, kind);
        if thing.holder.is_none() {
            self.census.enter(slot, thing.pos);
        }
    }

    /// Takes a thing out of its cell, or from its holder.
    fn lift(&mut self, slot: Slot) {
        let at = self.pos(&self.things()[slot]);
        let things = &mut self.state.level.things;
        let (id, holder) = (things[slot].id, things[slot].holder.take());
        things[slot].pos = at;
        match holder.and_then(|holder| things.get_mut(holder)) {
            Some(holder) => holder.items.retain(|&item| item != id),
            None => self.census.leave(slot, at, self.ground.ways(&[])),
        }
        self.writes += 1;
    }

    /// Moves a thing that exists here to a cell on the map, whatever is there.
    pub(super) fn put(&mut self, id: Id, at: Pos) {
        let Some(slot) = self.things().slot(id) else { return };
        self.lift(slot);
        self.state.level.things[slot].pos = at;
        self.census.enter(slot, at);
    }

    /// Hands an item to a holder, and says whether both were there to do it.
    pub fn give(&mut self, holder: Id, item: Id) -> Result<bool, Diagnostic> {
        let (Some(taker), Some(given)) = (self.here(holder), self.here(item)) else { return Ok(false) };
        if !self.kind(given).is_item {
            return Err(Diagnostic::new(format!(
                "`{}` is an actor, and only items can be carried",
                given.kind
            )));
        }
        if holder == item || !given.items.is_empty() && self.kind(taker).is_item || self.is_packed(taker) {
            return Err(Diagnostic::new("an item cannot go into itself, nor a container into a container"));
        }
        let Some(slot) = self.things().slot(item) else { return Ok(false) };
        self.lift(slot);
        self.state.level.things[slot].holder = Some(holder);
        self.thing_mut(holder).into_iter().for_each(|holder| holder.items.push(item));
        Ok(true)
    }

    /// Whether it is inside another item.
    fn is_packed(&self, thing: &Thing) -> bool {
        thing.holder.and_then(|holder| self.thing(holder)).is_some_and(|holder| self.kind(holder).is_item)
    }

    /// Removes a thing that exists here. What it carried falls where it was.
    pub(super) fn take_away(&mut self, id: Id) {
        let Some(slot) = self.things().slot(id) else { return };
        let at = self.pos(&self.things()[slot]);
        for item in std::mem::take(&mut self.state.level.things[slot].items) {
            self.put(item, at);
        }
        self.lift(slot);
        self.census.strike_off(&self.defs.kinds[self.state.level.things[slot].kind]);
        self.state.level.things.remove(slot);
        if self.state.player != Some(id) {
            self.state.level.explored.remove(&id);
        }
    }

    /// Forgets the things that have gone. It happens at every pause, so none is ever saved.
    pub(super) fn sweep(&mut self) {
        if self.state.level.things.sweep() {
            self.census.sweep(&self.state.level.things);
        }
    }

    fn cell(&self, at: Pos) -> Result<usize, Diagnostic> {
        let size @ Size { width, height } = self.size();
        let off_map = || Diagnostic::new(format!("{at} is off the map, which is {width} by {height}"));
        size.contains(at).then(|| size.index(at)).ok_or_else(off_map)
    }
}

pub(super) fn in_the_way(name: &str) -> Text {
    let article = if name.starts_with(char::is_uppercase) { "" } else { "the " };
    format!("{article}{name} is in the way").into()
}
