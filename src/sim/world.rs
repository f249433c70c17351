//! The state, joined to its definitions and indexes. Nothing here runs a script.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::focus::Focus;
use super::ground::Ground;
use super::hooks::{Audience, Hooks, heard};
use super::rosters::Rosters;
use super::scratch::{Eyes, Scratch, Searches};
use super::spatial_index::SpatialIndex;
use super::things::Things;
use super::{Frozen, Level, Memory, Revision, State, Store, Thing, Timer, below_limit};
use crate::defs::{
    Color, Defs, Fact, GameDef, Glyph, Id, KindDef, Name, Reach, Sprite, SpriteName, Stat, Text, TileDef,
};
use crate::diagnostic::{Diagnostic, Place};
use crate::grid::{Movement, Pos, Size};
use crate::random::Stream;

const MAX_TIMERS: usize = 1_000_000;
const MAX_VARS: usize = 1_000_000;
const MAX_METRICS: usize = 1_000;
/// The cells of all of a level's amounts together.
const MAX_AMOUNT_CELLS: usize = 1 << 26;

#[derive(Clone)]
pub struct World {
    pub state: State,
    pub defs: Arc<Defs>,
    pub movement: Movement,
    /// Counts changes, to tell whether a refused action made any.
    pub(super) writes: u64,
    /// The cells and things that searches have gone through, for scripts to pay for.
    pub(super) work: Cell<u64>,
    pub(super) ground: Ground,
    pub(super) spatial_index: SpatialIndex,
    pub(super) rosters: Rosters,
    pub(super) hooks: Rc<Hooks>,
    pub(super) audience: Audience,
    /// Whether the game has any sides.
    pub(super) has_sides: bool,
    pub(super) has_declared_relations: bool,
    /// Whether any actor on the level may know only what it has seen.
    pub(super) has_knowers: bool,
    /// No fact on the level expires before this.
    pub(super) next_expiry: u32,
    pub(super) timer_count: usize,
    /// The bytes of the actions and writes that wait while all decide together.
    pub(super) pending: usize,
    /// The line that asked for the state's exit.
    pub(super) exit_place: Option<Place>,
    /// The line that asked the last question.
    pub(super) question_place: Option<Place>,
    pub(super) focus: Focus,
    pub(super) eyes: Scratch<Eyes>,
    pub(super) searches: Scratch<Searches>,
    /// While all decide together, what they tell their teams waits here: each write's team and bucket. A side has a
    /// queue of its own, so that none can use up another's room.
    pub(super) queued: BTreeMap<Option<Text>, Vec<(Text, Text, Revision)>>,
}

impl World {
    /// The state must have passed [`State::check`] against these definitions.
    pub(super) fn new(state: State, defs: Arc<Defs>, hooks: Rc<Hooks>) -> World {
        World::on(Ground::new(&state.level.terrain, &defs), state, defs, hooks)
    }

    /// The same, where the terrain's ground has been made already.
    pub(super) fn on(ground: Ground, state: State, defs: Arc<Defs>, hooks: Rc<Hooks>) -> World {
        let tiles =
            state.level.terrain.palette.iter().map(|&tile| heard(&hooks.tiles, defs.tiles.position(tile)));
        let audience = Audience {
            wide: heard(&hooks.levels, defs.levels.position(state.level.id))
                | heard(&hooks.games, defs.games.position(state.game)),
            things: 0,
            tiles: tiles.fold(0, |all, events| all | events),
        };
        let mut world = World {
            movement: defs.games[state.game].movement,
            writes: 0,
            work: Cell::new(0),
            spatial_index: SpatialIndex::new(ground.ways(&[])),
            rosters: Rosters::default(),
            hooks,
            audience,
            has_sides: !defs.games[state.game].sides.is_empty(),
            has_declared_relations: !defs.games[state.game].relations.is_empty(),
            has_knowers: false,
            next_expiry: 0,
            ground,
            timer_count: state.level.timers.values().map(Vec::len).sum(),
            focus: Focus::default(),
            eyes: Scratch::default(),
            searches: Scratch::default(),
            queued: BTreeMap::new(),
            pending: 0,
            exit_place: None,
            question_place: None,
            state,
            defs,
        };
        for slot in world.things().slots().to_vec() {
            world.enrol(slot);
        }
        world
    }

    #[inline]
    pub fn game(&self) -> &GameDef {
        &self.defs.games[self.state.game]
    }

    #[inline]
    pub fn level(&self) -> &Level {
        &self.state.level
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.level().terrain.size
    }

    /// The game's params, with those set from outside in place of its own.
    pub fn params(&self) -> impl Iterator<Item = (&Text, &Fact)> {
        self.game().params_with(&self.state.params)
    }

    #[inline]
    pub(super) fn add_work(&self, work: u64) {
        self.work.update(|sum| sum + work);
    }

    /// The work that searches have done since this was last asked.
    #[inline]
    pub fn take_work(&self) -> u64 {
        self.work.take()
    }

    #[inline]
    pub(super) fn things(&self) -> &Things {
        &self.state.level.things
    }

    /// A thing on any level, or one that has only just gone.
    #[inline(always)]
    pub fn thing(&self, id: Id) -> Option<&Thing> {
        self.things().get(id).or_else(|| self.frozen_thing(id))
    }

    #[cold]
    fn frozen_thing(&self, id: Id) -> Option<&Thing> {
        self.state.frozen.iter().find_map(|frozen| frozen.level().things.get(id))
    }

    /// A thing that exists on the running level.
    #[inline(always)]
    pub fn here(&self, id: Id) -> Option<&Thing> {
        self.things().get(id).filter(|thing| thing.exists())
    }

    /// A thing that is on the running level, or has only just gone from it.
    #[inline(always)]
    pub fn on_level(&self, id: Id) -> Option<&Thing> {
        self.things().get(id)
    }

    pub fn player(&self) -> Option<&Thing> {
        self.here(self.state.player?)
    }

    #[inline(always)]
    pub fn thing_mut(&mut self, id: Id) -> Option<&mut Thing> {
        self.writes += 1;
        let State { level, frozen, .. } = &mut self.state;
        level.things.get_mut(id).or_else(|| frozen_thing_mut(frozen, id))
    }

    #[inline(always)]
    pub fn kind(&self, thing: &Thing) -> &KindDef {
        &self.defs.kinds[thing.kind]
    }

    /// A thing's name and id, such as "wolf 3".
    pub fn label(&self, id: Id) -> String {
        format!("{} {id}", self.thing(id).map_or("removed", |thing| self.name(thing)))
    }

    /// Where a thing is: for one that is carried, where its holder is.
    #[inline(always)]
    pub fn pos(&self, thing: &Thing) -> Pos {
        if thing.holder.is_none() { thing.pos } else { self.pos_of_holder(thing) }
    }

    fn pos_of_holder(&self, thing: &Thing) -> Pos {
        let mut outermost = thing;
        while let Some(holder) = outermost.holder.and_then(|holder| self.thing(holder)) {
            outermost = holder;
        }
        outermost.pos
    }

    pub fn stat(&self, thing: &Thing, stat: Name) -> Fact {
        self.with_stat(thing, stat, Fact::clone)
    }

    /// Shows a stat where it lies, which saves a copy.
    #[inline(always)]
    pub fn with_stat<T>(&self, thing: &Thing, stat: Name, look: impl FnOnce(&Fact) -> T) -> T {
        let rolled;
        look(match thing.stats.iter().find(|(name, _)| *name == stat) {
            Some((_, written)) => written,
            None => match self.kind(thing).stats.iter().find(|(name, _)| *name == stat) {
                None => &Fact::Nil,
                Some((_, Stat::Fixed(fixed))) => fixed,
                Some((_, varied)) => {
                    rolled = varied.roll(self.state.seed, thing.id, stat);
                    &rolled
                }
            },
        })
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

    pub fn name<'a>(&'a self, thing: &'a Thing) -> &'a Text {
        thing
            .traits
            .as_ref()
            .and_then(|traits| traits.name.as_ref())
            .unwrap_or_else(|| &self.kind(thing).name)
    }

    pub fn description<'a>(&'a self, thing: &'a Thing) -> Option<&'a Text> {
        let own = thing.traits.as_ref().and_then(|traits| traits.description.as_ref());
        own.or(self.kind(thing).description.as_ref())
    }

    pub fn glyph(&self, thing: &Thing) -> Glyph {
        thing.traits.as_ref().and_then(|traits| traits.glyph).unwrap_or_else(|| self.kind(thing).glyph)
    }

    pub fn color(&self, thing: &Thing) -> Color {
        thing.traits.as_ref().and_then(|traits| traits.color).unwrap_or_else(|| self.kind(thing).color)
    }

    /// Without one, its glyph is drawn.
    pub fn sprite(&self, thing: &Thing) -> Option<Sprite> {
        self.defs.art.sprite(self.sprite_name(thing)?)
    }

    /// A glyph that a rule has written hides the kind's sprite, unless that rotates: then the glyph only shows its facing.
    pub fn sprite_name(&self, thing: &Thing) -> Option<SpriteName> {
        let kind = self.kind(thing);
        let Some(traits) = &thing.traits else { return kind.sprite };
        let is_disguised = traits.glyph.is_some_and(|glyph| glyph != kind.glyph);
        let rotates = |name| self.defs.art.sprite(name).is_some_and(|sprite| sprite.rotates);
        traits.sprite.or_else(|| kind.sprite.filter(|&name| !is_disguised || rotates(name)))
    }

    #[inline]
    pub fn speed(&self, thing: &Thing) -> i32 {
        thing.traits.as_ref().and_then(|traits| traits.speed).unwrap_or_else(|| self.kind(thing).speed)
    }

    #[inline]
    pub fn sight(&self, thing: &Thing) -> Reach {
        thing.traits.as_ref().and_then(|traits| traits.sight).unwrap_or_else(|| self.kind(thing).sight)
    }

    #[inline(always)]
    pub fn brain(&self, thing: &Thing) -> Option<Name> {
        let written = || thing.traits.as_ref().and_then(|traits| traits.brain);
        self.entered_brain(thing).or_else(written).or_else(|| self.kind(thing).brain)
    }

    #[inline]
    pub fn team<'a>(&'a self, thing: &'a Thing) -> Option<&'a Text> {
        thing.team(self.kind(thing))
    }

    /// The tile of a cell on the map.
    #[inline(always)]
    pub fn tile(&self, at: Pos) -> Option<&TileDef> {
        self.level().terrain.tile(at).map(|tile| &self.defs.tiles[tile])
    }

    #[inline(always)]
    pub fn tile_is(&self, at: Pos, tag: Name) -> bool {
        self.tile(at).map_or_else(|| matches!(tag.as_str(), "solid" | "opaque"), |tile| tile.is(tag))
    }

    pub fn set_tile(&mut self, at: Pos, tile: Name) -> Result<(), Diagnostic> {
        let cell = self.cell(at)?;
        let terrain = &mut self.state.level.terrain;
        let paint = terrain.palette.iter().position(|&other| other == tile).unwrap_or(terrain.palette.len());
        if paint == terrain.palette.len() {
            below_limit(paint, u16::MAX.into(), "kinds of tile on one level")?;
            terrain.palette.push(tile);
            self.audience.tiles |= heard(&self.hooks.tiles, self.defs.tiles.position(tile));
        }
        let old = std::mem::replace(&mut terrain.cells[cell], paint as u16);
        let (was, tile) = (&self.defs.tiles[terrain.palette[usize::from(old)]], &self.defs.tiles[tile]);
        self.ground.repaint(at, (old.into(), was), (paint, tile));
        if was.solid != tile.solid {
            self.spatial_index.free.set(at, !tile.solid && !self.spatial_index.blocked.get(at));
        }
        if self.has_knowers {
            self.outdate(at, old, paint as u16);
        }
        self.writes += 1;
        Ok(())
    }

    #[inline(always)]
    pub fn amount(&self, name: &str, at: Pos) -> f64 {
        let amounts = self.amounts(name).filter(|_| self.size().contains(at));
        amounts.map_or(0.0, |amounts| amounts[self.size().index(at)])
    }

    /// An amount in every cell, in reading order, if it has ever been set.
    #[inline(always)]
    pub fn amounts(&self, name: &str) -> Option<&[f64]> {
        self.level().amounts.get(name)
    }

    pub fn set_amount(&mut self, name: &str, at: Pos, amount: f64) -> Result<(), Diagnostic> {
        let cell = self.cell(at)?;
        self.change_amounts(name, |cells| cells[cell] = amount + 0.0)
    }

    /// `amounts` has a value for each cell, and no minus zero.
    pub fn set_amounts(&mut self, name: &str, amounts: &[f64]) -> Result<(), Diagnostic> {
        self.change_amounts(name, |cells| cells.copy_from_slice(amounts))
    }

    #[inline]
    fn change_amounts(&mut self, name: &str, change: impl FnOnce(&mut [f64])) -> Result<(), Diagnostic> {
        let area = self.size().area();
        let amounts = &mut self.state.level.amounts;
        self.writes += 1;
        match amounts.get_mut(name) {
            Some(cells) => change(cells),
            None => {
                below_limit(
                    amounts.len(),
                    (MAX_AMOUNT_CELLS / area).min(1000),
                    "named amounts on a level of this size",
                )?;
                self.work.update(|work| work + area as u64);
                change(amounts.add(name, area));
            }
        }
        Ok(())
    }

    pub fn set_var(&mut self, store: Store, key: &Fact, value: Fact) -> Result<(), Diagnostic> {
        let vars = match store {
            Store::Vars => &mut self.state.vars,
            Store::Profile if key.holds_handle() || value.holds_handle() => {
                return Err(Diagnostic::new(
                    "`world.profile` cannot hold a handle, which means nothing in another game",
                )
                .help("store its `name` or `kind`"));
            }
            Store::Profile => &mut self.state.profile,
        };
        self.writes += 1;
        match vars.get_mut(key) {
            _ if value.is_nil() => drop(vars.remove(key)),
            Some(old) => *old = value,
            None => {
                below_limit(vars.len(), MAX_VARS, "entries in `world.vars` or `world.profile`")?;
                vars.insert(key.clone(), value);
            }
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

    /// Notes that a memory has changed, so that the next ageing looks at them all.
    pub(super) fn expect_expiry(&mut self) {
        self.next_expiry = self.next_expiry.min(self.state.clock + 1);
    }

    /// Ages every memory on the level by a turn.
    pub(super) fn age_memories(&mut self) {
        self.state.clock += 1;
        let (level, now) = (&mut self.state.level, self.state.clock);
        if now >= self.next_expiry {
            let memories =
                level.things.iter_mut().map(|thing| &mut thing.memory).chain(level.teams.values_mut());
            self.next_expiry = memories.map(|memory| memory.expire(now)).min().unwrap_or(u32::MAX);
        }
    }

    /// A thing's own stream, or else the world's.
    #[inline]
    pub(super) fn stream(&mut self, owner: Option<Id>) -> &mut Stream {
        self.writes += 1;
        let own = owner.and_then(|id| self.state.level.things.get_mut(id));
        own.map_or(&mut self.state.stream, |thing| &mut thing.stream)
    }

    #[inline]
    fn cell(&self, at: Pos) -> Result<usize, Diagnostic> {
        let size = self.size();
        if size.contains(at) { Ok(size.index(at)) } else { Err(off_map(at, size)) }
    }
}

#[cold]
fn frozen_thing_mut(frozen: &mut [Frozen], id: Id) -> Option<&mut Thing> {
    frozen.iter_mut().find(|frozen| frozen.level().things.slot(id).is_some())?.level_mut().things.get_mut(id)
}

#[cold]
fn off_map(at: Pos, Size { width, height }: Size) -> Diagnostic {
    Diagnostic::new(format!("{at} is off the map, which is {width} by {height}"))
}
