//! The turn: timers, energy, rounds of decisions, and ageing.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;

use super::decide::Intent;
use super::go::{ACTIONS_EACH, MAX_ACTIONS, READY};
use super::state::Round;
use super::{Action, Fault, Simulation, State, Thing, World};
use crate::defs::{Fact, Id, Name, Order};
use crate::diagnostic::Diagnostic;
use crate::random::Stream;

/// Where the game has stopped. Only at a pause can it be saved, reloaded or rewound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    BetweenTurns,
    /// Actors that are controlled from outside must be given actions: see [`Simulation::submit`].
    ForInput,
    /// The player has been asked a question: see [`Simulation::answer`].
    ForAnswer,
    Over,
}

fn ids(line: Vec<(u32, Id)>) -> Vec<Id> {
    line.into_iter().map(|(_, id)| id).collect()
}

impl World {
    /// The next actor of the round, or under `together` all that are left in it.
    pub(super) fn next_to_decide(&self) -> &[Id] {
        let round = self.state.round.as_ref().filter(|_| self.state.outcome.is_none());
        let left = round.map_or(&[][..], |round| &round.actors[round.done..]);
        if self.game().order == Order::Together { left } else { &left[..left.len().min(1)] }
    }
}

impl Simulation {
    /// Whether the player is controlled from outside, and not by its own brain.
    pub fn has_human_control(&self) -> bool {
        self.control.borrow().player
    }

    /// The controlled actors whose actions the game is waiting for. Only under `together` can there be several.
    pub fn awaited(&self) -> Vec<Id> {
        let (world, control) = (self.world(), self.control.borrow());
        world.next_to_decide().iter().copied().filter(|&actor| control.includes(&world, actor)).collect()
    }

    /// The pause that the game is at.
    pub fn pause(&self) -> Pause {
        let world = self.world();
        match () {
            () if self.question().is_some() => Pause::ForAnswer,
            () if world.state.outcome.is_some() && world.state.questions.is_empty() => Pause::Over,
            () if self.control.borrow().is_empty() || self.awaited().is_empty() => Pause::BetweenTurns,
            () => Pause::ForInput,
        }
    }

    /// Plays on to the next pause, with the default answer to any question that is open. After an error the game is in
    /// mid-turn, and must be given up.
    pub fn advance(&self) -> Result<Pause, Diagnostic> {
        if self.pause() == Pause::Over {
            return Ok(Pause::Over);
        }
        self.leave_pause();
        if self.world().state.is_mid_turn() {
            self.play_answers();
        } else {
            self.answer_by_default();
            if self.has_stopped() {
                return self.rest();
            }
            self.open_turn();
        }
        self.play_rounds()
    }

    /// Does an action for each of the [`Simulation::awaited`], in their order, and plays on to the next pause. Those for whom
    /// there is none wait. Any question that is still open gets its default answer, unless the player is given an
    /// [`Action::answer`]. Then the others act only if that answer uses up its go.
    pub fn submit(&self, actions: &[Action]) -> Result<Pause, Diagnostic> {
        let awaited = self.awaited();
        if awaited.is_empty() {
            return Ok(self.pause());
        }
        self.leave_pause();
        let actions: BTreeMap<Id, Action> = awaited
            .into_iter()
            .zip(actions.iter().cloned().chain(std::iter::repeat_with(Action::wait)))
            .collect();
        let player = self.world().state.player;
        match player.and_then(|player| actions.get(&player)?.as_answer()).cloned() {
            Some(value) => self.play_answer(value, actions),
            None => self.play_given(actions, self.answer_before_others()),
        }
        self.play_rounds()
    }

    /// Answers the [`Simulation::question`], with nil to cancel it, and plays on to the next pause.
    pub fn answer(&self, value: &Fact) -> Result<Pause, Diagnostic> {
        if self.pause() != Pause::ForAnswer {
            return Ok(self.pause());
        }
        self.leave_pause();
        self.play_answer(value.clone(), BTreeMap::new());
        let is_mid_turn = self.world().state.is_mid_turn();
        if is_mid_turn { self.play_rounds() } else { self.rest() }
    }

    pub(super) fn leave_pause(&self) {
        self.actions_allowed.set(MAX_ACTIONS + ACTIONS_EACH * self.world().things().len());
        self.actions_done.set(0);
        self.free_actions.borrow_mut().clear();
        if !self.is_imagined {
            self.scripts.attend(self);
        }
    }

    /// Tidies up for a pause.
    fn rest(&self) -> Result<Pause, Diagnostic> {
        self.world_mut().sweep();
        self.world_mut().update_player_map();
        self.unless_halted(self.pause())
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
        let (mut ready, phases) = (Vec::with_capacity(world.things().len()), self.phases(world.state.game));
        for index in 0..world.things().slots().len() {
            let slot = world.things().slots()[index];
            let thing = &world.things()[slot];
            if thing.exists() && thing.born < world.state.turn && !world.kind(thing).is_item {
                let (speed, phase) = (world.speed(thing), self.phase(phases, Some(thing)));
                let actor = &mut world.state.level.things[slot];
                actor.energy = actor.energy.saturating_add(speed);
                if actor.energy >= READY {
                    ready.push((phase, actor.id));
                }
            }
        }
        let State { game, stream, outcome, .. } = &mut world.state;
        let actors = if outcome.is_none() { self.line_up(*game, ready, stream) } else { ids(ready) };
        world.state.round = Some(Round { actors, done: 0 });
        self.may_go_again.set(false);
    }

    fn play_rounds(&self) -> Result<Pause, Diagnostic> {
        let is_together = self.order() == Order::Together;
        while !self.has_stopped()
            && let Some(actor) = self.next_actor()
        {
            if !self.control.borrow().is_empty() && self.pause() != Pause::BetweenTurns {
                return self.rest();
            }
            if self.world().is_question_due() {
                self.play_answers();
            } else if is_together {
                self.act_together(vec![]);
            } else {
                let mut intent = Intent::to_wait(actor);
                if !self.decide(&mut intent, None) || self.act(&mut intent) {
                    self.end_go();
                }
            }
        }
        self.world_mut().state.round = None;
        self.broadcast(self.hooks.turn_end, true, |_| true);
        if !self.has_stopped() && !self.is_imagined {
            self.note(self.travel());
        }
        self.close_turn();
        if self.world().is_question_due() && self.question().is_none() {
            self.answer_by_default();
            return self.rest();
        }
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
            let ready = actors.filter(|actor| actor.exists() && actor.energy >= READY);
            let ready = ready.map(|actor| (self.phase(self.phases(*game), Some(actor)), actor.id)).collect();
            *round = Round { actors: self.line_up(*game, ready, stream), done: 0 };
        }
        let Round { actors, done } = world.state.round.as_ref()?;
        world.prefetch(|ahead| actors.get(done + ahead).copied());
        actors.get(*done).copied()
    }

    /// Puts those who are ready, each with its phase, in the order that they will act.
    fn line_up(&self, game: Name, mut line: Vec<(u32, Id)>, stream: &mut Stream) -> Vec<Id> {
        if self.defs.games[game].order == Order::Shuffled {
            line.shuffle(stream);
        }
        if !self.phases(game).is_empty() {
            line.sort_by_key(|&(phase, _)| phase);
        }
        ids(line)
    }

    pub(super) fn phases(&self, game: Name) -> &[Name] {
        &self.defs.games[game].phases
    }

    /// When an actor's go comes within a round.
    #[inline(always)]
    pub(super) fn phase(&self, phases: &[Name], actor: Option<&Thing>) -> u32 {
        let phase =
            actor.and_then(|actor| phases.iter().position(|&tag| self.defs.kinds[actor.kind].is(tag)));
        phase.unwrap_or(phases.len()) as u32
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
