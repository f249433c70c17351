//! Events, and the changes to the world that cause them.

use super::hooks::{Event, heard};
use super::thing::Presence;
use super::{Filter, Outcome, Reply, Simulation, Thing, World};
use crate::defs::{Fact, Id, Name, Text};
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;

const MAX_DEPTH: u32 = 32;

impl Simulation {
    /// Sends an event to a thing, to a tile by its position, or with nil to the level and game alone.
    pub fn emit(&self, subject: &Fact, event: &str, args: &[Fact]) -> Result<(), Diagnostic> {
        self.scripts
            .event(event)
            .map_or(Ok(()), |event| self.raise(Event::named(event), subject, args).map(drop))
    }

    /// Runs the subject's rules, then the level's and the game's. Gives the first action that one returns.
    #[inline]
    pub(super) fn raise(&self, event: Event, subject: &Fact, args: &[Fact]) -> Result<Reply, Diagnostic> {
        let world = self.world();
        let is_heard = event.is_among(world.audience.wide | world.audience.things | world.audience.tiles);
        drop(world);
        if is_heard { self.deliver(event, subject, args) } else { Ok(None) }
    }

    fn deliver(&self, event: Event, subject: &Fact, args: &[Fact]) -> Result<Reply, Diagnostic> {
        let (world, current) = (self.world(), self.current());
        let (own, owner) = match *subject {
            Fact::Thing(id) => match world.here(id) {
                Some(thing) => (self.rules_of(thing, event), Some(id)),
                None => return Ok(None),
            },
            Fact::Pos(at) if event.is_among(world.audience.tiles) => {
                let tile = world.level().terrain.tile(at);
                (tile.map_or(&[][..], |tile| &self.defs.tiles[tile].rules), current)
            }
            _ => (&[][..], current),
        };
        let [level, game] = self.wide_rules(&world, event);
        drop(world);
        self.run_handlers([(own, owner), (level, current), (game, current)], event, subject, args)
    }

    /// Each list of rules comes with the actor on whose behalf it runs.
    #[inline]
    pub(super) fn run_handlers(
        &self,
        lists: [(&[Name], Option<Id>); 3],
        event: Event,
        subject: &Fact,
        args: &[Fact],
    ) -> Result<Reply, Diagnostic> {
        let mut first = None;
        for (rules, current) in lists {
            for &rule in rules.iter().filter(|&&rule| self.scripts.hears(rule, event.name)) {
                let reply = self.deeper(|| self.handle(current, rule, event, Some(subject), args))?;
                first = first.or(reply);
            }
        }
        Ok(first)
    }

    /// Runs `on_start`, `on_turn` or `on_turn_end`: the game's, the level's, then each thing's.
    pub(super) fn broadcast(&self, event: Event, includes_game: bool, includes: impl Fn(Id) -> bool) {
        let [level, game] = self.wide_rules(&self.world(), event);
        for &rule in game.iter().filter(|_| includes_game).chain(level) {
            if !self.has_stopped() {
                self.handle(None, rule, event, None, &[]);
            }
        }
        if !event.is_among(self.world().audience.things) {
            return;
        }
        let hearer =
            |thing: &Thing| Some((thing.id, self.rules_of(thing, event))).filter(|it| !it.1.is_empty());
        let hearers: Vec<_> =
            self.world().level().things().filter(|thing| includes(thing.id)).filter_map(hearer).collect();
        for (id, rules) in hearers {
            for &rule in rules {
                if self.world().here(id).is_some() && !self.has_stopped() {
                    self.handle(Some(id), rule, event, Some(&Fact::Thing(id)), &[]);
                }
            }
        }
    }

    /// Runs something that may set off more of the same, unless too much is running already.
    #[inline]
    pub(super) fn deeper<T>(&self, run: impl FnOnce() -> T) -> Result<T, Diagnostic> {
        if self.depth.get() >= MAX_DEPTH {
            return Err(too_deep());
        }
        self.depth.update(|depth| depth + 1);
        let result = run();
        self.depth.update(|depth| depth - 1);
        Ok(result)
    }

    /// A thing's rules, unless it is known that none handles an event.
    #[inline]
    fn rules_of(&self, thing: &Thing, event: Event) -> &[Name] {
        let hears = event.is_among(heard(&self.hooks.kinds, self.defs.kinds.position(thing.kind)));
        if hears { &self.defs.kinds[thing.kind].rules } else { &[] }
    }

    /// The level's and the game's, likewise.
    #[inline]
    fn wide_rules(&self, world: &World, event: Event) -> [&[Name]; 2] {
        if !event.is_among(world.audience.wide) {
            return [&[]; 2];
        }
        [&self.defs.levels[world.level().id].rules, &self.defs.games[world.state.game].rules]
    }

    #[inline]
    fn handle(
        &self,
        current: Option<Id>,
        rule: Name,
        event: Event,
        subject: Option<&Fact>,
        args: &[Fact],
    ) -> Reply {
        self.run(current, || self.scripts.handle(self, rule, event.name, subject, args)).ok()?
    }

    /// Adds a thing, unless the cell cannot take it. `prepare` runs before its `on_spawn`.
    pub fn spawn(
        &self,
        kind: Name,
        at: Pos,
        prepare: impl FnOnce(&mut World, Id),
    ) -> Result<Result<Id, Text>, Diagnostic> {
        let mut world = self.world_mut();
        if let Some(hindrance) = world.hindrance(&self.defs.kinds[kind], at) {
            return Ok(Err(hindrance));
        }
        let id = world.add(kind, at)?.id;
        prepare(&mut world, id);
        world.look_about(id);
        drop(world);
        self.raise(self.hooks.spawn, &Fact::Thing(id), &[])?;
        Ok(Ok(id))
    }

    pub fn remove(&self, id: Id) -> Result<(), Diagnostic> {
        match self.world_mut().state.level.things.get_mut(id) {
            Some(thing) if thing.presence == Presence::Here => thing.presence = Presence::Leaving,
            _ => return Ok(()),
        }
        let told = self.raise(self.hooks.remove, &Fact::Thing(id), &[]);
        self.world_mut().take_away(id);
        told.map(drop)
    }

    /// Moves a thing to any cell that can take it. A carried item is dropped there.
    pub fn place(&self, id: Id, at: Pos) -> Result<Outcome, Diagnostic> {
        let mut world = self.world_mut();
        let Some(thing) = world.here(id) else { return Ok(Err("it is not here".into())) };
        let from = world.pos(thing);
        if let Some(hindrance) = world.hindrance(world.kind(thing), at).filter(|_| from != at) {
            return Ok(Err(hindrance));
        }
        world.put(id, at);
        drop(world);
        self.arrived(id, from, at).map(Ok)
    }

    /// Makes two actors change places, if each can stand on the other's tile.
    pub fn swap(&self, a: Id, b: Id) -> Result<Outcome, Diagnostic> {
        let mut world = self.world_mut();
        let Some((first, second)) = world.here(a).zip(world.here(b)) else {
            return Ok(Err("it is not here".into()));
        };
        let (here, there) = (world.pos(first), world.pos(second));
        let admits = |thing, at| world.tile(at).is_some_and(|tile| tile.admits(&world.kind(thing).passes));
        let is_possible = |mover, at| {
            let is_third = |blocker: &Thing| blocker.id != a && blocker.id != b;
            admits(mover, at) && !(world.kind(mover).blocks && world.blocker(at).is_some_and(is_third))
        };
        if !is_possible(first, there) || !is_possible(second, here) {
            return Ok(Err("they cannot change places".into()));
        }
        world.put(a, there);
        world.put(b, here);
        drop(world);
        self.arrived(a, here, there)?;
        self.arrived(b, there, here).map(Ok)
    }

    /// Sends `on_move`, then `on_enter` for as long as the mover stays where it came to.
    pub(super) fn arrived(&self, id: Id, from: Pos, at: Pos) -> Result<(), Diagnostic> {
        self.raise(self.hooks.moved, &Fact::Thing(id), &[Fact::Pos(from)])?;
        let world = self.world();
        let is_heard_by_things = self.hooks.enter.is_among(world.audience.wide | world.audience.things);
        if !is_heard_by_things && !self.hooks.enter.is_among(world.audience.tiles) {
            return Ok(());
        }
        let there = if is_heard_by_things { world.at(at, Filter::Any, None) } else { Default::default() };
        let others = there.into_iter().filter(|&other| other != id);
        drop(world);
        for subject in std::iter::once(Fact::Pos(at)).chain(others.map(Fact::Thing)) {
            if self.world().here(id).is_some_and(|mover| mover.pos == at && mover.holder.is_none()) {
                self.raise(self.hooks.enter, &subject, &[Fact::Thing(id)])?;
            }
        }
        Ok(())
    }
}

#[cold]
fn too_deep() -> Diagnostic {
    Diagnostic::new(format!("events and actions are nested {MAX_DEPTH} deep"))
        .help("a rule is probably triggering itself. Use `world:after` to send the event in a later turn")
        .limit()
}
