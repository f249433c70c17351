//! An actor's go: doing what was decided or given, and paying for it.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;

use super::decide::Intent;
use super::perform::DEFAULT_COST;
use super::{Action, Decision, Outcome, Simulation, Tone};
use crate::defs::{Fact, Id, Name, Order};
use crate::diagnostic::{Diagnostic, Place};

/// The energy that an actor needs in order to act.
pub(super) const READY: i32 = 100;
/// Between two pauses there may be this many actions, and some more for each thing on the level.
pub(super) const MAX_ACTIONS: usize = 1_000_000;
pub(super) const ACTIONS_EACH: usize = 100;
/// How many actions in a row a brain may have for nothing.
const MAX_FREE_ACTIONS: u32 = 100;

impl Simulation {
    pub(super) fn order(&self) -> Order {
        self.world().game().order
    }

    #[inline]
    pub(super) fn end_go(&self) {
        self.world_mut().state.round.iter_mut().for_each(|round| round.done += 1);
    }

    /// Does what the awaited actors were given from outside. Those that were given nothing wait. `answered` is that of a
    /// player who is not controlled, and decides together with them.
    pub(super) fn play_given(&self, mut actions: BTreeMap<Id, Action>, answered: Option<Intent>) {
        let awaited = self.awaited();
        // A default answer may have passed the go to another actor.
        if self.order() != Order::Together && !awaited.iter().all(|id| actions.contains_key(id)) {
            return;
        }
        let given = |actor| {
            self.intent(actor, actions.remove(&actor).unwrap_or_else(Action::wait), !self.is_imagined)
        };
        let mut intents: Vec<Intent> = awaited.into_iter().map(given).collect();
        if let Some(intent) = answered {
            let (world, control) = (self.world(), self.control.borrow());
            let earlier = world.next_to_decide().iter().take_while(|&&actor| actor != intent.actor);
            intents.insert(earlier.filter(|&&actor| control.includes(&world, actor)).count(), intent);
        }
        self.play_intents(intents);
    }

    /// Answers the open question, and does any action that comes of it. `others` are done with that, unless it is free.
    pub(super) fn play_answer(&self, value: Fact, mut others: BTreeMap<Id, Action>) {
        let player = self.world().state.player;
        let Some((player, action)) = player.zip(self.take_answer(value)) else { return };
        if self.order() == Order::Together && self.cost(player, action.name) == 0 {
            return self.play_intents(vec![self.intent(player, *action, true)]);
        }
        others.insert(player, *action);
        self.play_given(others, None);
    }

    /// Gives default answers to the questions that are due when actions are submitted. Gives the action that comes of them
    /// and takes time, unless the player has been given one of its own.
    pub(super) fn answer_before_others(&self) -> Option<Intent> {
        loop {
            let (action, player) = (self.answer_by_default()?, self.world().state.player?);
            if self.control.borrow().includes(&self.world(), player) {
                return None;
            }
            let intent = self.intent(player, *action, false);
            if self.cost(player, intent.action.name) > 0 {
                return Some(intent);
            }
            self.play_intents(vec![intent]);
        }
    }

    /// Gives the questions that are due their default answers, and does any action that comes of them.
    #[cold]
    pub(super) fn play_answers(&self) {
        let player = self.world().state.player;
        if let Some((player, action)) = player.zip(self.answer_by_default()) {
            self.play_intents(vec![self.intent(player, *action, false)]);
        }
    }

    /// An action that no brain has chosen.
    fn intent(&self, actor: Id, action: Action, is_controlled: bool) -> Intent {
        let mut trace = self.begin_trace(actor, false);
        trace.iter_mut().for_each(|trace| trace.action = action.clone());
        Intent { actor, action, trace, is_controlled }
    }

    /// Where all decide together, free actions come first, since the others must not move meanwhile.
    fn play_intents(&self, intents: Vec<Intent>) {
        let is_together = self.order() == Order::Together;
        if is_together && intents.iter().any(|it| self.cost(it.actor, it.action.name) > 0) {
            return self.act_together(intents);
        }
        for mut intent in intents {
            match self.act(&mut intent) {
                true if is_together => self.excuse(intent.actor),
                true => self.end_go(),
                false => {}
            }
        }
    }

    /// Takes an actor out of what is left of the round.
    fn excuse(&self, actor: Id) {
        if let Some(round) = &mut self.world_mut().state.round {
            round.actors.extract_if(round.done.., |id| *id == actor).for_each(drop);
        }
    }

    /// A player who has set out for another level at no cost makes its next decision there.
    pub(super) fn excuse_if_leaving(&self) {
        let leaving = self.world().state.exit.as_ref().and(self.world().state.player);
        leaving.into_iter().for_each(|player| self.excuse(player));
    }

    /// `given` are the intents of the controlled actors, in the round's order.
    pub(super) fn act_together(&self, given: Vec<Intent>) {
        let actors = {
            let Some(round) = &mut self.world_mut().state.round else { return };
            let done = std::mem::replace(&mut round.done, round.actors.len());
            round.actors[done..].to_vec()
        };
        let (mut given, mut choices) = (given.into_iter().peekable(), vec![]);
        let mut intents = Vec::with_capacity(actors.len());
        for (nth, &actor) in actors.iter().enumerate() {
            self.world().prefetch(|ahead| actors.get(nth + ahead).copied());
            let given = given.next_if(|it| it.actor == actor);
            let is_given = given.is_some();
            let intent = intents.push_mut(given.unwrap_or_else(|| Intent::to_wait(actor)));
            if is_given || self.decide(intent, Some(&mut choices)) {
                self.world_mut().pending += intent.action.bytes();
            } else {
                intents.pop();
            }
        }
        self.reveal(choices);
        intents.shuffle(&mut self.world_mut().state.stream);
        let phases = self.phases(self.world().state.game);
        if !phases.is_empty() {
            let world = self.world();
            intents.sort_by_cached_key(|intent| self.phase(phases, world.here(intent.actor)));
        }
        for nth in (0..intents.len()).take_while(|_| !self.has_stopped()) {
            self.world().prefetch(|ahead| Some(intents.get(nth + ahead)?.actor));
            self.act(&mut intents[nth]);
        }
        self.world_mut().pending = 0;
    }

    /// Does an intent, and says whether it used up the actor's go.
    pub(super) fn act(&self, intent: &mut Intent) -> bool {
        let Intent { actor, ref action, ref mut trace, is_controlled } = *intent;
        if self.actions_done.replace(self.actions_done.get() + 1) >= self.actions_allowed.get() {
            self.halt(self.too_many_actions(actor));
        }
        let (writes, questions, had_exit) = {
            let world = self.world();
            (world.writes, world.state.questions.len(), world.state.exit.is_some())
        };
        let attempt = match self.forbids(actor, action) {
            Some(why) => Ok((Err(why), action.name)),
            None => self.attempt(actor, action, true),
        };
        let (outcome, done): (Outcome, _) = self.note(attempt).unwrap_or((Ok(()), action.name));
        let mut cost = self.cost(actor, if outcome.is_ok() { done } else { Action::wait().name });
        if !is_controlled && (cost == 0 || !self.free_actions.borrow().is_empty()) {
            cost = self.ration(actor, done, cost);
        }
        let refusal = outcome.err();
        let mut pays = true;
        if is_controlled {
            pays = refusal.is_none() || self.world().writes != writes || self.order() == Order::Together;
            // A bump that starts a conversation is no failure.
            let is_news =
                self.world().state.player == Some(actor) && self.world().state.questions.len() == questions;
            refusal.iter().filter(|_| is_news).for_each(|why| self.say(&**why, Tone::Refused));
            self.journal.borrow_mut().decisions += u64::from(pays);
        }
        if let Some(trace) = trace.take().filter(|_| pays) {
            let trace = *trace;
            let reason = refusal.as_ref().map(|why| format!("refused: {why}").into()).or(trace.reason);
            self.traced.borrow_mut().push(Decision { did: done, reason, refusal: refusal.clone(), ..trace });
        }
        let mut world = self.world_mut();
        let turn = world.state.turn;
        if let Some(thing) = world.state.level.things.get_mut(actor) {
            thing.spend(if pays { cost } else { 0 });
            self.may_go_again.update(|may| may || thing.energy >= READY);
            if refusal.is_some() && !is_controlled {
                thing.progress.refused();
            }
            if !thing.progress.tasks.is_empty() && !is_controlled {
                thing.progress.conclude(refusal.is_some(), turn);
            }
            thing.refusal = refusal;
        }
        world.look_about(actor);
        drop(world);
        if cost == 0 && !had_exit && self.world().state.player == Some(actor) {
            self.excuse_if_leaving();
        }
        pays && cost > 0
    }

    /// Counts a brain's free actions, and gives what this one costs. Without a limit, one that it keeps choosing would
    /// never let the turn end.
    #[cold]
    fn ration(&self, actor: Id, action: Name, cost: i32) -> i32 {
        let count = self.free_actions.borrow_mut().remove(&actor).unwrap_or(0);
        if cost > 0 {
            return cost;
        }
        if count < MAX_FREE_ACTIONS {
            self.free_actions.borrow_mut().insert(actor, count + 1);
            return 0;
        }
        let world = self.world();
        let brain = world.here(actor).and_then(|actor| world.brain(actor));
        let problem = format!(
            "{} did {MAX_FREE_ACTIONS} free actions in a row, the last `{}`",
            world.label(actor),
            action.bare()
        );
        let problem =
            Diagnostic::new(problem).at(brain.map(|brain| Place::line(&self.defs.brains[brain], 1)));
        drop(world);
        self.note::<()>(Err(
            problem.help("after an action with `cost = 0`, its brain must at some point choose an action that costs energy")
        ));
        DEFAULT_COST
    }

    #[cold]
    fn too_many_actions(&self, actor: Id) -> Diagnostic {
        let limit =
            format!("{MAX_ACTIONS} actions in one turn, and {ACTIONS_EACH} more for each actor and item");
        Diagnostic::new(format!("{} went past the limit of {limit}", self.world().label(actor)))
            .help("lower its `speed`, or raise the cost of what it does")
    }
}
