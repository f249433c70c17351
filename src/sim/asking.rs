//! When questions are put, and what an answer does.

use std::sync::Arc;

use super::hooks::Event;
use super::{Question, Reply, Simulation, World, below_limit};
use crate::defs::{Fact, Name};
use crate::diagnostic::{Diagnostic, Place};

/// How many may wait, and how many in a row are answered for a player who is not there.
const MAX_QUESTIONS: usize = 1_000;

impl World {
    /// This is no change to the world, so a refused action that only asks stays free.
    pub fn ask(&mut self, question: Question, asked_at: Option<Place>) -> Result<(), Diagnostic> {
        below_limit(self.state.questions.len(), MAX_QUESTIONS, "questions that wait for an answer")?;
        self.state.questions.push_back(Arc::new(question));
        self.question_place = asked_at;
        Ok(())
    }

    /// Whether a question must be answered before play goes on. Where no decision of the player's is coming, that is
    /// between turns.
    #[inline(always)]
    pub(super) fn is_question_due(&self) -> bool {
        !self.state.questions.is_empty()
            && match &self.state.round {
                _ if self.state.outcome.is_some() => true,
                Some(_) => self.player().is_some_and(|player| self.next_to_decide().contains(&player.id)),
                None => self.player().is_none_or(|player| self.speed(player) == 0),
            }
    }
}

impl Simulation {
    /// The question that the game has paused for.
    pub fn question(&self) -> Option<Arc<Question>> {
        let (world, control) = (self.world(), self.control.borrow());
        let is_attended =
            || control.player || world.state.player.is_some_and(|id| control.actors.contains(&id));
        world
            .state
            .questions
            .front()
            .filter(|_| world.is_question_due() && is_attended() && !self.is_imagined)
            .cloned()
    }

    /// Gives the questions that are due their default answers, until a handler returns an action.
    #[inline]
    pub(super) fn answer_by_default(&self) -> Reply {
        if self.world().is_question_due() { self.answer_all_by_default() } else { None }
    }

    #[cold]
    fn answer_all_by_default(&self) -> Reply {
        for count in 0.. {
            let world = self.world();
            let question = world.state.questions.front().filter(|_| world.is_question_due())?.clone();
            drop(world);
            if count == MAX_QUESTIONS {
                let problem = format!(
                    "`{}` is asked again and again, and there is no player to answer it",
                    question.event
                );
                let problem = Diagnostic::new(problem).at(self.world().question_place.clone());
                self.world_mut().state.questions.clear();
                self.note::<()>(Err(problem.help("give it a `default` whose handler does not ask again")));
            } else if let Some(action) = self.take_answer(question.default_answer()) {
                return Some(action);
            }
        }
        None
    }

    /// Emits the first question's event. Gives the action that a handler returned, if the player can do it now.
    pub(super) fn take_answer(&self, value: Fact) -> Reply {
        let question = self.world_mut().state.questions.pop_front()?;
        self.journal.borrow_mut().note_answered(self.world().state.turn, question.clone());
        let event = self.scripts.event(&question.event)?;
        let had_exit = self.world().state.exit.is_some();
        let reply = self.note(self.tell_player(event, &[value, question.context.clone()])).flatten();
        let can_act =
            self.world().state.is_mid_turn() && self.world().player().is_some() && !self.has_stopped();
        if reply.is_none() && !had_exit {
            self.excuse_if_leaving();
        }
        reply.filter(|_| can_act)
    }

    /// A player who is gone still has the last word, through the rules of the game's kind of player.
    fn tell_player(&self, event: Name, args: &[Fact]) -> Result<Reply, Diagnostic> {
        let world = self.world();
        let (id, kind) = (world.state.player, world.player().map(|it| it.kind).or(world.game().player));
        let own = kind.filter(|_| id.is_some()).map_or(&[][..], |kind| &self.defs.kinds[kind].rules);
        let [level, game] =
            [&self.defs.levels[world.level().id].rules[..], &self.defs.games[world.state.game].rules];
        let (rules, current) = ([own, level, game], world.player().map(|player| player.id));
        let asked_at = world.question_place.clone().filter(|_| world.state.questions.is_empty());
        drop(world);
        if !rules.concat().iter().any(|&rule| self.scripts.hears(rule, event)) {
            return Err(Diagnostic::new(format!("the answer to `{event}` cannot reach `on_{event}`"))
                .at(asked_at)
                .help("an answer goes to the player's, the level's and the game's rules: list that rule in one of them"));
        }
        let rules = rules.map(|rules| (rules, current));
        self.run_handlers(rules, Event::named(event), &id.map_or(Fact::Nil, Fact::Thing), args)
    }
}
