//! Events, and the changes to the world that cause them.

use smallvec::SmallVec;

use super::thing::Presence;
use super::{Action, Filter, Game, Outcome, Scripts, Thing};
use crate::defs::{Fact, Id, Name, Text};
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;

const MAX_DEPTH: u32 = 32;

/// The engine's own events. Those that no rule handles are nothing, and cost nothing.
pub(super) struct Hooks {
    pub start: Option<Name>,
    pub turn: Option<Name>,
    pub turn_end: Option<Name>,
    pub spawn: Option<Name>,
    pub bump: Option<Name>,
    remove: Option<Name>,
    moved: Option<Name>,
    enter: Option<Name>,
}

impl Hooks {
    pub fn new(scripts: &dyn Scripts) -> Hooks {
        let [start, turn, turn_end, spawn, bump, remove, moved, enter] =
            Game::EVENTS.map(|event| scripts.event(event));
        Hooks { start, turn, turn_end, spawn, bump, remove, moved, enter }
    }
}

impl Game {
    /// The events that the engine sends.
    pub const EVENTS: [&str; 8] = ["start", "turn", "turn_end", "spawn", "bump", "remove", "move", "enter"];

    /// Sends an event to a thing, to a tile by its position, or with nil to the level and game alone.
    pub fn emit(&self, subject: Fact, event: &str, args: &[Fact]) -> Result<(), Diagnostic> {
        self.raise(self.scripts.event(event), subject, args).map(drop)
    }

    /// Runs the subject's rules, then the level's and the game's. Gives the first action that one returns.
    pub(super) fn raise(
        &self,
        event: Option<Name>,
        subject: Fact,
        args: &[Fact],
    ) -> Result<Option<Action>, Diagnostic> {
        let Some(event) = event else { return Ok(None) };
        let (own, owner) = match subject {
            Fact::Thing(id) => match self.world().here(id) {
                Some(thing) => (&self.defs.kinds[thing.kind].rules[..], Some(id)),
                None => return Ok(None),
            },
            Fact::Pos(at) => {
                let tile = self.world().level().terrain.tile(at);
                (tile.map_or(&[][..], |tile| &self.defs.tiles[tile].rules), self.current())
            }
            _ => (&[][..], self.current()),
        };
        let wide = self.wide_rules();
        let hearing = |rules: &'_ [Name]| self.any_hears(rules, event);
        if !hearing(own) && !wide.into_iter().any(hearing) {
            return Ok(None);
        }
        let args: SmallVec<[Fact; 4]> = std::iter::once(subject).chain(args.iter().cloned()).collect();
        self.deeper(|| {
            let mut first = None;
            for (rules, current) in [(own, owner), (wide[0], self.current()), (wide[1], self.current())] {
                for &rule in rules.iter().filter(|&&rule| self.scripts.hears(rule, event)) {
                    first = first.or(self.handle(current, rule, event, &args));
                }
            }
            first
        })
    }

    fn any_hears(&self, rules: &[Name], event: Name) -> bool {
        rules.iter().any(|&rule| self.scripts.hears(rule, event))
    }

    /// Runs `on_start`, `on_turn` or `on_turn_end`: the game's, the level's, then each thing's.
    pub(super) fn broadcast(&self, event: Option<Name>, includes_game: bool, includes: impl Fn(Id) -> bool) {
        let Some(event) = event else { return };
        let [level, game] = self.wide_rules();
        for &rule in game.iter().filter(|_| includes_game).chain(level) {
            if !self.has_stopped() {
                self.handle(None, rule, event, &[]);
            }
        }
        let with_rules = |thing: &Thing| {
            Some((thing.id, &self.defs.kinds[thing.kind].rules)).filter(|it| self.any_hears(it.1, event))
        };
        let hearers: Vec<_> =
            self.world().level().things().filter(|thing| includes(thing.id)).filter_map(with_rules).collect();
        for (id, rules) in hearers {
            for &rule in rules {
                if self.world().here(id).is_some() && !self.has_stopped() {
                    self.handle(Some(id), rule, event, &[Fact::Thing(id)]);
                }
            }
        }
    }

    /// Runs something that may set off more of the same, unless too much is running already.
    pub(super) fn deeper<T>(&self, run: impl FnOnce() -> T) -> Result<T, Diagnostic> {
        if self.depth.get() >= MAX_DEPTH {
            return Err(Diagnostic::new(format!("events and actions are nested {MAX_DEPTH} deep"))
                .help("a rule is probably setting itself off; `world:after` would spread it over turns"));
        }
        self.depth.update(|depth| depth + 1);
        let result = run();
        self.depth.update(|depth| depth - 1);
        Ok(result)
    }

    fn wide_rules(&self) -> [&[Name]; 2] {
        let world = self.world();
        [&self.defs.levels[world.level().id].rules, &self.defs.games[world.state.game].rules]
    }

    fn handle(&self, current: Option<Id>, rule: Name, event: Name, args: &[Fact]) -> Option<Action> {
        self.run(current, || self.scripts.handle(self, rule, event, args)).ok()?
    }

    /// Adds a thing, unless the cell cannot take it. `prepare` runs before its `on_spawn`.
    pub fn spawn(
        &self,
        kind: Name,
        at: Pos,
        prepare: impl FnOnce(&mut Thing),
    ) -> Result<Result<Id, Text>, Diagnostic> {
        let mut world = self.world_mut();
        if let Some(hindrance) = world.hindrance(&self.defs.kinds[kind], at) {
            return Ok(Err(hindrance));
        }
        let thing = world.add(kind, at)?;
        prepare(thing);
        let id = thing.id;
        drop(world);
        self.raise(self.hooks.spawn, Fact::Thing(id), &[])?;
        Ok(Ok(id))
    }

    pub fn remove(&self, id: Id) -> Result<(), Diagnostic> {
        match self.world_mut().state.level.things.get_mut(id) {
            Some(thing) if thing.presence == Presence::Here => thing.presence = Presence::Leaving,
            _ => return Ok(()),
        }
        let told = self.raise(self.hooks.remove, Fact::Thing(id), &[]);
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
        self.raise(self.hooks.moved, Fact::Thing(id), &[Fact::Pos(from)])?;
        if self.hooks.enter.is_none() {
            return Ok(());
        }
        let others = self.world().at(at, Filter::Any, None).into_iter().filter(|&other| other != id);
        for subject in std::iter::once(Fact::Pos(at)).chain(others.map(Fact::Thing)) {
            if self.world().here(id).is_some_and(|mover| mover.pos == at && mover.holder.is_none()) {
                self.raise(self.hooks.enter, subject, &[Fact::Thing(id)])?;
            }
        }
        Ok(())
    }
}
