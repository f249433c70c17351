//! Listing what a controlled actor can do, and doing it.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

use super::error::Error;
use super::game::{Game, actor};
use super::offers::{DIRECTIONS, Outlook};
use crate::defs::{Fact, Id};
use crate::diagnostic::{Diagnostic, printable};
use crate::grid::{MAX_SIDE, Pos};
use crate::sim::{Action, Question, QuestionForm, World};

/// How many actions one list may hold.
const MAX_LISTED: usize = 1_000_000;

/// One of an action's arguments, or an answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    /// A cell or a direction.
    Pos(i32, i32),
    /// An actor or an item, by its id.
    Thing(u32),
    /// Anything else. As an answer, null cancels.
    Data(Value),
}

impl Argument {
    fn of(fact: &Fact) -> Argument {
        match *fact {
            Fact::Pos(Pos { x, y }) => Argument::Pos(x, y),
            Fact::Thing(id) => Argument::Thing(id),
            _ => Argument::Data(fact.to_json()),
        }
    }

    fn fact(&self, world: &World) -> Result<Fact, Error> {
        match *self {
            Argument::Pos(x, y) if x.unsigned_abs().max(y.unsigned_abs()) <= MAX_SIDE as u32 => {
                Ok(Fact::Pos(Pos::new(x, y)))
            }
            Argument::Pos(x, y) => Err(Error::new(format!("({x}, {y}) is beyond the largest level"))),
            Argument::Thing(id) if world.thing(id).is_some() => Ok(Fact::Thing(id)),
            Argument::Thing(id) => Err(Error::new(format!("no actor or item has the id {id}"))),
            Argument::Data(ref value) => Ok(Fact::from_json(value)),
        }
    }
}

/// An action with all its arguments, or an answer to the player's question. It prints as words, such as `shoot wolf 7`.
#[derive(Clone, Debug)]
pub struct GameAction {
    action: Action,
    label: String,
}

impl GameAction {
    pub(super) fn new(world: &World, action: Action, question: Option<&Question>) -> GameAction {
        let options = question.map_or(&[][..], Question::options);
        let label = match action.as_answer() {
            Some(Fact::Nil) if question.is_some_and(|it| matches!(it.form, QuestionForm::Page)) => {
                "continue".into()
            }
            Some(Fact::Nil) => "cancel".into(),
            Some(value) => match options.iter().find(|option| option.value == *value) {
                Some(option) => format!("answer {}", option.label),
                None => format!("answer {}", describe(value, |id| world.label(id))),
            },
            None => words(&action, |id| world.label(id)),
        };
        GameAction { action, label: printable(&label).into() }
    }

    /// The action's name without its pack, or `answer`.
    pub fn name(&self) -> &'static str {
        if self.action.as_answer().is_some() { "answer" } else { self.action.name.bare() }
    }

    /// Its arguments, or the answer.
    pub fn args(&self) -> Vec<Argument> {
        self.action.args.iter().map(Argument::of).collect()
    }
}

impl PartialEq for GameAction {
    fn eq(&self, other: &GameAction) -> bool {
        self.action == other.action
    }
}

impl fmt::Display for GameAction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.label)
    }
}

pub(super) fn words(action: &Action, label: impl Fn(Id) -> String) -> String {
    action.args.iter().fold(action.name.bare().into(), |text, arg| text + " " + &describe(arg, &label))
}

fn describe(value: &Fact, label: impl Fn(Id) -> String) -> String {
    match (value, DIRECTIONS.iter().find(|(_, step)| *value == Fact::Pos(*step))) {
        (_, Some((name, _))) => name.to_string(),
        (&Fact::Thing(id), _) => label(id),
        _ => value.to_string(),
    }
}

impl Game {
    /// What an actor can do now, with each argument that it senses. The first is to wait. The rules may still refuse one.
    ///
    /// These are the actions that its side is given, or else those of the keys if it is the player, or else those that its
    /// brain names. While the player has a [question](Game::question), they are its answers, and the first is the default.
    pub fn actions(&self, id: u32) -> Result<Vec<GameAction>, Error> {
        let (world, question) =
            (self.world(), self.session.game.question().filter(|_| self.player() == Some(id)));
        let actions = match &question {
            Some(question) => answers(&world, question),
            None => self.available_actions(&Outlook::whole(&world, actor(&world, id)?))?,
        };
        Ok(actions.into_iter().map(|action| GameAction::new(&world, action, question.as_deref())).collect())
    }

    fn available_actions(&self, outlook: &Outlook) -> Result<Vec<Action>, Error> {
        let (forms, mut all) = (self.repertoires.of(outlook.world, outlook.me), vec![]);
        for form in forms.iter().filter(|form| !form.is_futile(outlook.world, outlook.me)) {
            let mut actions = vec![form.action.clone()];
            for &pick in &form.picks {
                let mut offers = vec![];
                outlook.each_offer(pick, None, |_, value| offers.push(value));
                if all.len() + actions.len() * offers.len() > MAX_LISTED {
                    let problem = format!(
                        "`{}` has more than {MAX_LISTED} combinations of arguments here",
                        form.action.name.bare()
                    );
                    return Err(Diagnostic::new(problem)
                        .help("call `action` with the name and the arguments that you want")
                        .into());
                }
                let with_each = |action: Action| {
                    offers.iter().map(move |value| {
                        let args = action.args.iter().chain([value]).cloned().collect();
                        Action { name: action.name, args }
                    })
                };
                actions = actions.into_iter().flat_map(with_each).collect();
            }
            all.extend(actions);
        }
        Ok(all)
    }

    /// The first of an actor's [actions](Game::actions) that prints as these words.
    pub fn find_action(&self, id: u32, words: &str) -> Result<GameAction, Error> {
        let actions = self.actions(id)?;
        actions.iter().find(|action| action.label == words).cloned().ok_or_else(|| {
            let unlisted = Diagnostic::new(format!("{} cannot `{words}` now", self.world().label(id)));
            unlisted.expected(words, actions.iter().map(|action| &action.label)).into()
        })
    }

    /// Any action of the packs' or the engine's, whether it is listed or not.
    pub fn action(&self, name: &str, args: &[Argument]) -> Result<GameAction, Error> {
        let world = self.world();
        let args = args.iter().map(|arg| arg.fact(&world)).collect::<Result<_, _>>()?;
        Ok(GameAction::new(&world, Action { name: world.defs.action(name, None)?, args }, None))
    }

    /// An answer to the player's question. For one that wants text, this is the only way to give any but the default.
    pub fn answer(&self, value: &Argument) -> Result<GameAction, Error> {
        let (world, question) = (self.world(), self.session.game.question());
        Ok(GameAction::new(&world, Action::answer(value.fact(&world)?), question.as_deref()))
    }

    /// Does an action for each of the [awaited](Game::awaited) actors, and plays on to the next that must decide or to the
    /// end of the turn.
    ///
    /// After an action that takes no time, the same actor is awaited again. So it is after one that was
    /// [refused](super::Sighting::refusal) and changed nothing, except under `order: together`. There, the others act with the
    /// player's answer only if it uses up the player's go.
    pub fn submit(&mut self, actions: impl IntoIterator<Item = (u32, GameAction)>) -> Result<(), Error> {
        let actions: BTreeMap<Id, Action> = actions.into_iter().map(|(id, it)| (id, it.action)).collect();
        let (world, question) = (self.world(), self.session.game.question());
        for (&id, action) in &actions {
            let problem =
                match (action.as_answer(), question.as_ref().filter(|_| world.state.player == Some(id))) {
                    (Some(value), Some(question)) if !is_answer(&world, question, value) => {
                        format!("{value} is not an answer to the question `{}`", question.event)
                    }
                    (Some(_), None) => format!("{} has no question to answer", world.label(id)),
                    (None, Some(question)) => {
                        format!("the question `{}` needs an answer first", question.event)
                    }
                    (None, None) if world.defs.action(action.name.as_str(), None).is_err() => {
                        format!("this game has no action `{}`", action.name)
                    }
                    _ => continue,
                };
            return Err(Error::new(problem));
        }
        drop(world);
        self.give(actions)
    }

    /// Submits actions that are known to be fit.
    pub(super) fn give(&mut self, actions: BTreeMap<Id, Action>) -> Result<(), Error> {
        let answer = actions.values().next().and_then(Action::as_answer);
        match answer.filter(|_| actions.len() == 1 && self.awaited().len() == 1) {
            Some(value) => self.session.answer(value.clone())?,
            None => self.session.submit_all(actions)?,
        };
        Ok(())
    }
}

fn answers(world: &World, question: &Question) -> Vec<Action> {
    let mut values = vec![question.default_answer()];
    match world.player() {
        Some(player) => Outlook::whole(world, player).each_answer(question, |_, value| values.push(value)),
        None => values
            .extend(question.options().iter().filter(|it| it.disabled.is_none()).map(|it| it.value.clone())),
    }
    values.extend(question.may_cancel.then_some(Fact::Nil));
    values.into_iter().collect::<indexmap::IndexSet<Fact>>().into_iter().map(Action::answer).collect()
}

fn is_answer(world: &World, question: &Question, value: &Fact) -> bool {
    matches!((&question.form, value), (QuestionForm::Text, Fact::Text(_)))
        || answers(world, question).iter().any(|answer| answer.as_answer() == Some(value))
}
