//! The turn: timers, energy, rounds of decisions, and ageing.

use rand::seq::SliceRandom;

use super::decide::Intent;
use super::state::Round;
use super::{Action, Decision, Fault, Outcome, Simulation, State, Thing, Tone};
use crate::defs::{Id, Name, Order};
use crate::diagnostic::Diagnostic;
use crate::random::Stream;

/// The energy that an actor needs in order to act.
const READY: i32 = 100;
/// Between two pauses there may be this many actions, and some more for each thing on the level.
const MAX_ACTIONS: usize = 1_000_000;
const ACTIONS_EACH: usize = 100;

/// Where the game has stopped. Only at a pause can it be saved, reloaded or rewound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    BetweenTurns,
    /// Actors that are controlled from outside must be given actions: see [`Simulation::submit`].
    ForInput,
    Over,
}

impl Simulation {
    /// Whether the player is controlled from outside, and not by its own brain.
    pub fn has_human_control(&self) -> bool {
        self.control.borrow().player
    }

    /// The controlled actors whose actions the game is waiting for. Only under `together` can there be several.
    pub fn awaited(&self) -> Vec<Id> {
        let (world, control) = (self.world(), self.control.borrow());
        let Some(Round { actors, done }) =
            world.state.round.as_ref().filter(|_| world.state.outcome.is_none())
        else {
            return vec![];
        };
        let count = if world.game().order == Order::Together { usize::MAX } else { 1 };
        actors[*done..].iter().take(count).copied().filter(|&actor| control.includes(&world, actor)).collect()
    }

    /// The pause that the game is at.
    pub fn pause(&self) -> Pause {
        match () {
            () if self.world().state.outcome.is_some() => Pause::Over,
            () if self.control.borrow().is_empty() || self.awaited().is_empty() => Pause::BetweenTurns,
            () => Pause::ForInput,
        }
    }

    /// Plays on to the next pause. After an error the game is in mid-turn, and must be given up.
    pub fn advance(&self) -> Result<Pause, Diagnostic> {
        if self.pause() == Pause::Over {
            return Ok(Pause::Over);
        }
        self.leave_pause();
        if !self.world().state.is_mid_turn() {
            self.open_turn();
        }
        self.play_rounds()
    }

    /// Does an action for each of the [`Simulation::awaited`], in their order, and plays on to the next pause. Those for whom
    /// there is none wait.
    pub fn submit(&self, actions: &[Action]) -> Result<Pause, Diagnostic> {
        let awaited = self.awaited();
        if awaited.is_empty() {
            return Ok(self.pause());
        }
        self.leave_pause();
        let actions = actions.iter().cloned().chain(std::iter::repeat_with(Action::wait));
        let mut intents = awaited.into_iter().zip(actions).map(|(actor, action)| {
            let mut trace = self.begin_trace(actor, false);
            trace.iter_mut().for_each(|trace| trace.action = action.clone());
            Intent { actor, action, trace, is_controlled: true }
        });
        if self.order() == Order::Together {
            self.act_together(intents.collect());
        } else if intents.next().is_some_and(|mut intent| self.act(&mut intent)) {
            self.world_mut().state.round.iter_mut().for_each(|round| round.done += 1);
        }
        self.play_rounds()
    }

    pub(super) fn leave_pause(&self) {
        self.actions_left.set(MAX_ACTIONS + ACTIONS_EACH * self.world().things().len());
        self.scripts.attend(self);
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
            self.note(self.emit(&timer.subject, &timer.event, &timer.args));
        }
        self.broadcast(self.hooks.turn, true, |_| true);

        let world = &mut *self.world_mut();
        let mut actors = Vec::with_capacity(world.things().len());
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
        if world.state.outcome.is_none() {
            let State { level, game, stream, .. } = &mut world.state;
            actors = self.line_up(*game, actors.iter().filter_map(|&id| level.things.get(id)), stream);
        }
        world.state.round = Some(Round { actors, done: 0 });
        self.may_go_again.set(false);
    }

    fn play_rounds(&self) -> Result<Pause, Diagnostic> {
        let is_together = self.order() == Order::Together;
        while !self.has_stopped()
            && let Some(actor) = self.next_actor()
        {
            if !self.control.borrow().is_empty() && self.pause() == Pause::ForInput {
                let mut world = self.world_mut();
                world.sweep();
                world.update_player_map();
                return Ok(Pause::ForInput);
            }
            if is_together {
                self.act_together(vec![]);
            } else {
                if let Some(intent) = &mut self.decide(actor, None) {
                    self.act(intent);
                }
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
    #[inline]
    fn next_actor(&self) -> Option<Id> {
        let world = &mut *self.world_mut();
        let State { round, level, game, stream, player, exit, .. } = &mut world.state;
        let round = round.as_mut()?;
        if round.done >= round.actors.len() {
            let actors = if self.may_go_again.replace(false) { &round.actors[..] } else { &[] };
            // A player who is about to leave keeps its energy for the next level.
            let leaving = player.filter(|_| exit.is_some());
            let actors =
                actors.iter().filter(|&&id| Some(id) != leaving).filter_map(|&id| level.things.get(id));
            *round = Round { actors: self.line_up(*game, actors, stream), done: 0 };
        }
        let Round { actors, done } = world.state.round.as_ref()?;
        world.prefetch(actors, *done);
        actors.get(*done).copied()
    }

    /// Those who are ready, in the order that they will act.
    fn line_up<'a>(
        &self,
        game: Name,
        actors: impl Iterator<Item = &'a Thing>,
        stream: &mut Stream,
    ) -> Vec<Id> {
        let ready = actors.filter(|actor| actor.exists() && actor.energy >= READY);
        let mut line: Vec<_> = ready.map(|actor| (self.phase(game, Some(actor)) as u32, actor.id)).collect();
        if self.defs.games[game].order == Order::Shuffled {
            line.shuffle(stream);
        }
        line.sort_by_key(|&(phase, _)| phase);
        line.into_iter().map(|(_, id)| id).collect()
    }

    /// When an actor's go comes within a round.
    #[inline]
    fn phase(&self, game: Name, actor: Option<&Thing>) -> usize {
        let phases = &self.defs.games[game].phases;
        let phase =
            actor.and_then(|actor| phases.iter().position(|&tag| self.defs.kinds[actor.kind].is(tag)));
        phase.unwrap_or(phases.len())
    }

    /// `given` are the intents of the controlled actors, in the round's order.
    fn act_together(&self, given: Vec<Intent>) {
        let actors = {
            let Some(round) = &mut self.world_mut().state.round else { return };
            let done = std::mem::replace(&mut round.done, round.actors.len());
            round.actors[done..].to_vec()
        };
        let (mut given, mut choices) = (given.into_iter().peekable(), vec![]);
        let decide = |actor| {
            let intent =
                given.next_if(|it| it.actor == actor).or_else(|| self.decide(actor, Some(&mut choices)))?;
            self.world_mut().pending += intent.action.bytes();
            Some(intent)
        };
        let mut intents: Vec<Intent> = actors.into_iter().filter_map(decide).collect();
        self.reveal(choices);
        intents.shuffle(&mut self.world_mut().state.stream);
        if !self.world().game().phases.is_empty() {
            let world = self.world();
            intents.sort_by_cached_key(|intent| self.phase(world.state.game, world.here(intent.actor)));
        }
        for intent in intents.iter_mut().take_while(|_| !self.has_stopped()) {
            self.act(intent);
        }
        self.world_mut().pending = 0;
    }

    /// Does an intent, and says whether it used up the actor's go.
    fn act(&self, intent: &mut Intent) -> bool {
        let Intent { actor, ref action, ref mut trace, is_controlled } = *intent;
        match self.actions_left.get().checked_sub(1) {
            Some(left) => self.actions_left.set(left),
            None => self.halt(self.too_many_actions(actor)),
        }
        let writes = self.world().writes;
        let attempt = match self.forbids(actor, action) {
            Some(why) => Ok((Err(why), action.name)),
            None => self.attempt(actor, action, true),
        };
        let (outcome, done): (Outcome, _) = self.note(attempt).unwrap_or((Ok(()), action.name));
        let cost = self.cost(actor, if outcome.is_ok() { done } else { Action::wait().name });
        let refusal = outcome.err();
        let mut pays = true;
        if is_controlled {
            pays = refusal.is_none() || self.world().writes != writes || self.order() == Order::Together;
            let is_player = self.world().state.player == Some(actor);
            refusal.iter().filter(|_| is_player).for_each(|why| self.say(&**why, Tone::Refused));
            self.journal.borrow_mut().decisions += u64::from(pays);
        }
        if let Some(trace) = trace.take().filter(|_| pays) {
            let trace = *trace;
            let reason = refusal.as_ref().map(|why| format!("refused: {why}").into()).or(trace.reason);
            self.traced.borrow_mut().push(Decision { did: done, reason, refusal: refusal.clone(), ..trace });
        }
        let mut world = self.world_mut();
        if let Some(thing) = world.state.level.things.get_mut(actor) {
            thing.energy -= if pays { cost } else { 0 };
            self.may_go_again.update(|may| may || thing.energy >= READY);
            if refusal.is_some() && !is_controlled {
                thing.progress.refused();
            }
            thing.refusal = refusal;
        }
        pays
    }

    #[cold]
    fn too_many_actions(&self, actor: Id) -> Diagnostic {
        let limit =
            format!("{MAX_ACTIONS} actions in one turn, and {ACTIONS_EACH} more for each actor and item");
        Diagnostic::new(format!("{} went past the limit of {limit}", self.world().label(actor)))
            .help("lower its `speed`, or raise the cost of what it does")
    }

    /// Ages every memory, and tidies up for the pause.
    pub(super) fn close_turn(&self) {
        let world = &mut *self.world_mut();
        world.sweep();
        world.update_player_map();
        world.age_memories();
    }

    /// Reports a failure that no script is there to receive.
    #[inline]
    pub(super) fn note<T>(&self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|problem| self.fail(Fault { halts: problem.halts, problem })).ok()
    }
}
