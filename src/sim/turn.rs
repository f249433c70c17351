//! The turn: timers, energy, rounds of decisions, and ageing.

use rand::seq::SliceRandom;

use super::state::Round;
use super::{Action, Decision, Filter, Game, Outcome, Thing, Tone};
use crate::defs::{Id, Name, Order};
use crate::diagnostic::Diagnostic;

/// The energy that an actor needs in order to act.
const READY: i32 = 100;

/// Where the game has stopped. Only at a pause can it be saved, reloaded or rewound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    BetweenTurns,
    /// The human must [`Game::submit`] an action.
    ForHuman,
    Over,
}

/// What an actor has decided and not yet done.
struct Intent {
    actor: Id,
    action: Action,
    trace: Option<Decision>,
    is_human: bool,
}

impl Game {
    /// The pause that the game is at.
    pub fn pause(&self) -> Pause {
        let world = self.world();
        let player = world.player().filter(|_| self.is_manned.get()).map(|player| player.id);
        let is_up = |round: &Round| match world.game().order {
            Order::Together => player.is_some_and(|player| round.actors[round.done..].contains(&player)),
            _ => player.is_some() && round.actors.get(round.done) == player.as_ref(),
        };
        match &world.state.round {
            _ if world.state.outcome.is_some() => Pause::Over,
            Some(round) if is_up(round) => Pause::ForHuman,
            _ => Pause::BetweenTurns,
        }
    }

    /// Plays on to the next pause. After an error the game is in mid-turn, and must be given up.
    pub fn advance(&self) -> Result<Pause, Diagnostic> {
        if self.pause() == Pause::Over {
            return Ok(Pause::Over);
        }
        if !self.world().state.is_mid_turn() {
            self.open_turn();
        }
        self.play_rounds()
    }

    /// Does the human's action, and plays on to the next pause.
    pub fn submit(&self, action: Action) -> Result<Pause, Diagnostic> {
        let player = self.world().state.player.filter(|_| self.pause() == Pause::ForHuman);
        let Some(actor) = player else { return Ok(self.pause()) };
        let trace = self.begin_trace(actor, false).map(|trace| Decision { action: action.clone(), ..trace });
        let intent = Intent { actor, action, trace, is_human: true };
        if self.order() == Order::Together {
            self.act_together(Some(intent));
        } else if self.act(intent) {
            self.world_mut().state.round.iter_mut().for_each(|round| round.done += 1);
        }
        self.play_rounds()
    }

    fn order(&self) -> Order {
        self.world().game().order
    }

    fn open_turn(&self) {
        let due = {
            let world = &mut *self.world_mut();
            world.state.turn += 1;
            let due = world.state.level.timers.remove(&world.state.turn).unwrap_or_default();
            world.timer_count -= due.len();
            due
        };
        for timer in due.into_iter().take_while(|_| !self.has_stopped()) {
            self.note(self.emit(timer.subject, &timer.event, &timer.args));
        }
        self.broadcast(self.hooks.turn, true, |_| true);

        let world = &mut *self.world_mut();
        let mut actors = vec![];
        for index in 0..world.things().slots().len() {
            let slot = world.things().slots()[index];
            let thing = &world.things()[slot];
            if thing.exists() && thing.born < world.state.turn && !world.kind(thing).is_item {
                let speed = world.speed(thing);
                let actor = &mut world.state.level.things[slot];
                actor.energy = actor.energy.saturating_add(speed);
                actors.extend((actor.energy >= READY).then_some(actor.id));
            }
        }
        world.state.round = Some(Round { done: actors.len(), actors });
    }

    fn play_rounds(&self) -> Result<Pause, Diagnostic> {
        let is_together = self.order() == Order::Together;
        while !self.has_stopped()
            && let Some(actor) = self.next_actor()
        {
            if self.is_manned.get() && self.pause() == Pause::ForHuman {
                let mut world = self.world_mut();
                world.sweep();
                world.state.player.into_iter().for_each(|player| world.take_in(player));
                return Ok(Pause::ForHuman);
            }
            if is_together {
                self.act_together(None);
            } else {
                self.decide(actor).map(|intent| self.act(intent));
                self.world_mut().state.round.iter_mut().for_each(|round| round.done += 1);
            }
        }
        self.world_mut().state.round = None;
        self.broadcast(self.hooks.turn_end, true, |_| true);
        if !self.has_stopped() {
            self.note(self.travel());
        }
        self.close_turn();
        self.unless_halted(self.pause())
    }

    /// Who is next, in this round or in a new one of those who still have the energy.
    fn next_actor(&self) -> Option<Id> {
        let world = &mut *self.world_mut();
        let is_shuffled = world.game().order == Order::Shuffled;
        let state = &mut world.state;
        let round = state.round.as_mut()?;
        if round.done >= round.actors.len() {
            let things = &state.level.things;
            round
                .actors
                .retain(|&id| things.get(id).is_some_and(|actor| actor.exists() && actor.energy >= READY));
            round.done = 0;
            if is_shuffled {
                round.actors.shuffle(&mut state.stream);
            }
            if !self.defs.games[state.game].phases.is_empty() {
                round.actors.sort_by_cached_key(|&id| self.phase(state.game, things.get(id)));
            }
        }
        round.actors.get(round.done).copied()
    }

    /// When an actor's go comes within a round.
    fn phase(&self, game: Name, actor: Option<&Thing>) -> usize {
        let phases = &self.defs.games[game].phases;
        let phase =
            actor.and_then(|actor| phases.iter().position(|&tag| self.defs.kinds[actor.kind].is(tag)));
        phase.unwrap_or(phases.len())
    }

    fn act_together(&self, mut human: Option<Intent>) {
        let actors = {
            let world = &mut *self.world_mut();
            world.unshared = Some(Default::default());
            let Some(round) = &mut world.state.round else { return };
            let done = std::mem::replace(&mut round.done, round.actors.len());
            round.actors[done..].to_vec()
        };
        let decide = |actor| human.take_if(|human| human.actor == actor).or_else(|| self.decide(actor));
        let mut intents: Vec<Intent> = actors.into_iter().filter_map(decide).collect();
        let unshared = self.world_mut().unshared.take().unwrap_or_default();
        for (team, bucket, revision) in unshared.into_values().flatten() {
            let shared = self.world_mut().share(team.clone(), &bucket, revision);
            if self.note(shared).is_none() {
                self.blame_team(&team, false);
            }
        }
        intents.shuffle(&mut self.world_mut().state.stream);
        if !self.world().game().phases.is_empty() {
            let world = self.world();
            intents.sort_by_cached_key(|intent| self.phase(world.state.game, world.here(intent.actor)));
        }
        for intent in intents.into_iter().take_while(|_| !self.has_stopped()) {
            self.act(intent);
        }
    }

    fn decide(&self, actor: Id) -> Option<Intent> {
        let brain = {
            let mut world = self.world_mut();
            if world.level().explored.contains_key(&actor) {
                world.take_in(actor);
            }
            world.brain(world.here(actor)?)
        };
        let Some(brain) = brain else {
            return Some(Intent { actor, action: Action::wait(), trace: None, is_human: false });
        };
        self.journal.borrow_mut().decisions += 1;
        let mut trace = self.begin_trace(actor, true);
        let decided = self.run(Some(actor), || {
            self.scripts
                .decide(self, actor, brain, trace.as_mut())
                .inspect_err(|fault| self.blame(actor, fault))
        });
        if let Some(trace) = &mut trace {
            if self.tracing.get().is_detailed(actor) {
                let world = self.world();
                let seen = world.here(actor).into_iter().flat_map(|me| world.see(me, Filter::Any, None));
                let seen = seen.filter_map(|id| world.here(id));
                trace.saw = seen.map(|thing| (thing.id, world.kind(thing).name.clone(), thing.pos)).collect();
                trace.memories = world.recollections(actor).collect();
            }
            match &decided {
                Ok(Some(action)) => trace.action = action.clone(),
                Ok(None) => drop(trace.reason.get_or_insert_with(|| "its brain gave no action".into())),
                Err(error) => trace.reason = Some(format!("error: {error}").into()),
            }
            if trace.action.is_wait() && trace.reason.is_none() {
                let chooser =
                    if trace.chose.is_empty() { "its brain".into() } else { format!("`{}`", trace.choice()) };
                trace.reason = Some(format!("{chooser} chose to wait").into());
            }
        }
        Some(Intent {
            actor,
            action: decided.ok().flatten().unwrap_or_else(Action::wait),
            trace,
            is_human: false,
        })
    }

    /// Does an intent, and says whether it used up the actor's go.
    fn act(&self, Intent { actor, action, trace, is_human }: Intent) -> bool {
        let writes = self.world().writes;
        let attempt = match self.forbids(actor, &action) {
            Some(why) => Ok((Err(why), action.name)),
            None => self.attempt(actor, &action, true),
        };
        let (outcome, done): (Outcome, _) = self.note(attempt).unwrap_or((Ok(()), action.name));
        let cost = self.cost(actor, if outcome.is_ok() { done } else { Action::wait().name });
        let refusal = outcome.err();
        let mut pays = true;
        if is_human {
            pays = refusal.is_none() || self.world().writes != writes || self.order() == Order::Together;
            refusal.iter().for_each(|why| self.say(why, Tone::Refused));
            self.journal.borrow_mut().decisions += u64::from(pays);
        }
        if let Some(trace) = trace.filter(|_| pays) {
            let reason = refusal.as_ref().map(|why| format!("refused: {why}").into()).or(trace.reason);
            self.traced.borrow_mut().push(Decision { did: done, reason, refusal: refusal.clone(), ..trace });
        }
        let mut world = self.world_mut();
        if let Some(thing) = world.state.level.things.get_mut(actor) {
            thing.energy -= if pays { cost } else { 0 };
            if refusal.is_some() && !is_human {
                thing.plan.refused();
            }
            thing.refusal = refusal;
        }
        pays
    }

    /// Ages every memory, and tidies up for the pause.
    pub(super) fn close_turn(&self) {
        let world = &mut *self.world_mut();
        world.sweep();
        world.state.player.into_iter().for_each(|player| world.take_in(player));
        world.state.clock += 1;
        let (level, now) = (&mut world.state.level, world.state.clock);
        level.things.iter_mut().for_each(|thing| thing.memory.expire(now));
        level.teams.values_mut().for_each(|memory| memory.expire(now));
    }

    fn begin_trace(&self, actor: Id, by_brain: bool) -> Option<Decision> {
        if !self.tracing.get().includes(actor) {
            return None;
        }
        let world = self.world();
        let thing = world.here(actor)?;
        Some(Decision {
            turn: world.state.turn,
            actor,
            kind: thing.kind,
            pos: thing.pos,
            brain: world.brain(thing).filter(|_| by_brain),
            chose: vec![],
            action: Action::wait(),
            did: Action::wait().name,
            options: vec![],
            notes: vec![],
            saw: vec![],
            memories: vec![],
            path: vec![],
            reason: None,
            refusal: None,
        })
    }

    /// Reports a failure that no script is there to receive.
    pub(super) fn note<T>(&self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|problem| self.journal.borrow_mut().report(problem)).ok()
    }
}
