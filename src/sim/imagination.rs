//! A throw-away game that holds only what one actor senses.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashSet;

use super::ground::Ground;
use super::private::{Private, TeamMemory};
use super::things::Things;
use super::{
    Action, Filter, Level, Memory, Pause, Progress, Round, Simulation, State, Terrain, Thing, Timer, World,
};
use crate::defs::{Fact, Id, Name, Order, Stat};
use crate::diagnostic::Diagnostic;
use crate::random::{self, mix};

/// The work of copying a thing, and of an action that runs no script. A cell's is 1.
const THING_WORK: u64 = 256;
const ACTION_WORK: u64 = 64;

/// What is spawned there gets an id from far beyond the real ones, so that its handle can never come to mean a real thing.
const FIRST_IMAGINED_ID: Id = 1 << 31;

/// The script that is imagining.
pub trait Imaginer {
    /// What another actor would do, if the script predicts that.
    fn predict(&mut self, game: &Simulation, actor: Id) -> Result<Option<Action>, Diagnostic>;

    /// Pays for the engine's work, and for the steps that were taken in other VMs.
    fn pay(&mut self, work: u64, steps: u64) -> Result<(), Diagnostic>;
}

impl Simulation {
    /// The game as the actor that is deciding knows it, paused for that decision.
    pub fn imagined(&self) -> Option<Simulation> {
        let (world, mut private) = (self.world(), self.private()?);
        private.imaginings += 1;
        let me = world.here(private.actor?)?;
        let state = world.sensed_state(me, &private);
        let ground = match world.belief(me) {
            Some(_) => Ground::new(&state.level.terrain, &world.defs),
            None => world.ground.clone(),
        };
        let imagined = World::on(ground, state, world.defs.clone(), world.hooks.clone());
        let mut game = Simulation::around(imagined, self.scripts.clone());
        game.is_imagined = true;
        Some(game)
    }

    /// Plays an actor's actions, and then on to its next decision. It ends early with the actor, the level or the game.
    pub fn play_imagined(
        &self,
        me: Id,
        actions: Vec<Action>,
        predicts: bool,
        imaginer: &mut dyn Imaginer,
    ) -> Result<(), Diagnostic> {
        let (mut actions, mut steps) = (VecDeque::from(actions), self.scripts.steps_elsewhere());
        let mut next_id = 0;
        loop {
            if std::mem::replace(&mut next_id, self.world().state.next_id) != next_id {
                self.control.borrow_mut().actors = self.world().deciders(me, predicts).collect();
            }
            let awaited = self.awaited();
            let is_over = |world: &World| world.here(me).is_none() || world.state.exit.is_some();
            match self.pause() {
                Pause::ForInput if actions.is_empty() && awaited.contains(&me) => return Ok(()),
                Pause::ForInput => {
                    let decide = |&actor: &Id| {
                        if actor == me { Ok(actions.pop_front()) } else { imaginer.predict(self, actor) }
                    };
                    let decided: Vec<_> = awaited.iter().map(decide).collect::<Result<_, _>>()?;
                    self.reveal(vec![]);
                    let decided: Vec<_> =
                        decided.into_iter().map(|it| it.unwrap_or_else(Action::wait)).collect();
                    self.submit(&decided).map_err(Diagnostic::halting)?
                }
                Pause::BetweenTurns if !is_over(&self.world()) && self.world().can_go_again(me) => {
                    self.advance().map_err(Diagnostic::halting)?
                }
                _ => return Ok(()),
            };
            let (work, before) =
                (self.actions_done.get() as u64 * ACTION_WORK + self.world().things().len() as u64, steps);
            steps = self.scripts.steps_elsewhere();
            imaginer.pay(work, steps - before)?;
        }
    }

    /// What one of the game's brains would have an actor do.
    pub fn decide_as(&self, actor: Id, brain: Name) -> Result<Option<Action>, Diagnostic> {
        let mut chosen = Action::wait();
        let acts = self.as_brain(actor, || self.scripts.decide(self, actor, brain, None, &mut chosen));
        acts.map(|acts| acts.then_some(chosen))
            .map_err(|fault| if fault.halts { fault.problem.halting() } else { fault.problem })
    }

    /// Runs a script as an actor's brain runs: with its own memory and chance, and the world read-only.
    pub fn as_brain<T>(&self, actor: Id, think: impl FnOnce() -> T) -> T {
        let is_together = self.order() == Order::Together;
        self.world_mut().look_before_deciding(actor);
        self.world_mut().take_private(actor, is_together, &mut self.private.borrow_mut());
        let (outer, read_only) = (self.current.replace(Some(actor)), self.world());
        let thought = think();
        drop(read_only);
        self.current.set(outer);
        self.close_private(None);
        thought
    }
}

impl World {
    /// Those whose decisions the imaginer makes: itself, and if it predicts them, all that have a mind.
    fn deciders(&self, me: Id, predicts: bool) -> impl Iterator<Item = Id> {
        let has_mind = |thing: &Thing| self.brain(thing).is_some() || self.state.player == Some(thing.id);
        let others = self.level().things().filter(move |thing| predicts && has_mind(thing));
        others.map(|thing| thing.id).chain([me])
    }

    fn can_go_again(&self, id: Id) -> bool {
        self.here(id).is_some_and(|actor| self.speed(actor) > 0)
    }

    /// Its chance comes from where the real game has got to, without drawing on that game's own.
    #[rustfmt::skip]
    fn sensed_state(&self, me: &Thing, private: &Private) -> State {
        let State {
            game, seed, params, turn, clock, player, level, vars, profile, relations, metrics, next_id, round,
            entrants: _, side_numbers: _, usage: _, outcome: _, questions: _, frozen: _, stream: _, exit: _,
        } = &self.state;
        let moment = [me.id, *turn, private.progress.decisions, private.imaginings];
        let seed = moment.into_iter().fold(random::derive(*seed, "imagination"), |seed, part| mix(seed, part.into()));

        let mut pending = self.see(me, Filter::Any, None).into_vec();
        pending.push(me.id);
        let mut things = vec![];
        while let Some(thing) = pending.pop().and_then(|id| self.here(id)) {
            pending.extend(&thing.items);
            things.push(self.as_sensed(thing, seed, (thing.id == me.id).then_some(private)));
        }
        let ids: FxHashSet<Id> = things.iter().map(|thing| thing.id).collect();
        let is_together = self.game().order == Order::Together;
        // Those who have had their go stay in the round, since they may have the energy for another.
        let (order, done) = round.as_ref().map_or((&[][..], 0), |it| (&it.actors[..], if is_together { 0 } else { it.done }));
        let sensed = |actors: &[Id]| Vec::from_iter(actors.iter().copied().filter(|id| ids.contains(id)));
        let sensed_round = Round { actors: sensed(order), done: sensed(&order[..done]).len() };

        let level = self.sensed_level(level, me, private, things, &ids);
        let facts: usize = vars.len() + profile.len() + metrics.len() + relations.all().count() + private.memory.all(0).count();
        self.add_work(THING_WORK * ids.len() as u64 + 16 * facts as u64 + order.len() as u64);
        State {
            turn: *turn,
            clock: *clock,
            player: player.filter(|id| ids.contains(id)),
            vars: vars.clone(),
            profile: profile.clone(),
            relations: relations.clone(),
            metrics: metrics.clone(),
            next_id: FIRST_IMAGINED_ID.max(*next_id),
            round: Some(sensed_round),
            ..State::new(*game, seed, params.clone(), level)
        }
    }

    #[rustfmt::skip]
    fn sensed_level(&self, level: &Level, me: &Thing, private: &Private, things: Vec<Thing>, ids: &FxHashSet<Id>) -> Level {
        let Level {
            id, name, terrain, teams, amounts, timers: _, explored, arrival,
            things: _, outdated: _, remembered: _, seen_items: _, frozen_at: _, left_behind: _, left_by_companions: _,
        } = level;
        let shared = self.team(me).and_then(|team| match &private.team {
            TeamMemory::Held { memory, .. } => Some((team.clone(), memory.clone())),
            _ => teams.get(team).map(|memory| (team.clone(), memory.clone())),
        });
        let is_sensed = |timer: &Timer| match timer.subject {
            Fact::Thing(id) => ids.contains(&id),
            Fact::Pos(at) => self.shows(me, at),
            _ => false,
        };
        let mut timers = BTreeMap::<u32, Vec<Timer>>::new();
        level.timers().filter(|(_, it)| is_sensed(it)).for_each(|(turn, it)| timers.entry(turn).or_default().push(it.clone()));
        let facts = shared.as_ref().map_or(0, |(_, memory)| memory.all(0).count());
        self.add_work((terrain.size.area() * (1 + amounts.len()) + 4 * self.timer_count + 16 * facts) as u64);
        Level {
            teams: shared.into_iter().collect(),
            things: Things::new(things),
            amounts: amounts.clone(),
            timers,
            explored: explored.get(&me.id).map(|map| (me.id, map.clone())).into_iter().collect(),
            ..Level::new(*id, name.clone(), self.believed_terrain(me), *arrival)
        }
    }

    /// What it has never seen is the first tile that blocks everything and does nothing.
    fn believed_terrain(&self, me: &Thing) -> Terrain {
        let mut terrain = self.level().terrain.clone();
        if let Some(belief) = self.belief(me) {
            let rock =
                self.defs.tiles.iter().find(|(_, tile)| tile.solid && tile.opaque && tile.rules.is_empty());
            terrain.palette.extend(rock.map(|(id, _)| id));
            let unseen = terrain.palette.len() - 1;
            terrain.cells =
                terrain.size.cells().map(|at| belief.paint(at).unwrap_or(unseen) as u16).collect();
            self.add_work(4 * terrain.size.area() as u64);
        }
        terrain
    }

    /// Only the imaginer has its own thoughts. Stats that were rolled are written, since the seed will be another.
    #[rustfmt::skip]
    fn as_sensed(&self, thing: &Thing, seed: u64, own: Option<&Private>) -> Thing {
        let Thing {
            id, kind, pos, holder, items, facing, energy, born, stats, traits, progress, refusal,
            stream: _, memory: _, presence: _,
        } = thing;
        let mut sensed = Thing {
            holder: *holder,
            items: items.clone(),
            facing: *facing,
            energy: *energy,
            stats: stats.clone(),
            traits: traits.clone(),
            refusal: refusal.clone(),
            memory: own.map_or_else(Memory::default, |own| own.memory.clone()),
            progress: Progress { chose: progress.chose.clone(), ..Progress::default() },
            ..Thing::new(*id, *kind, *pos, seed, *born)
        };
        let rolled = self.kind(thing).stats.iter().filter(|(_, stat)| !matches!(stat, Stat::Fixed(_)));
        rolled.for_each(|&(stat, _)| sensed.set_stat(stat, self.stat(thing, stat)));
        sensed
    }
}
