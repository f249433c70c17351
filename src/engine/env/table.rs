//! Actions by number. Each form of an action has a run of numbers, one for each place of its first pick.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::defs::Fact;
use crate::engine::actions::words;
use crate::engine::offers::{Horizon, Outlook, Pick};
use crate::engine::repertoire::{ActionForm, Casting};
use crate::engine::sources::GameSources;
use crate::sim::{Action, Question, QuestionForm, World};

/// What an agent is being asked for, apart from a new action.
#[derive(Clone, Copy)]
pub(super) enum Asked<'a> {
    Question(&'a Question),
    /// The next argument of the action that it has begun.
    Argument(&'a ActionForm),
}

/// How answers are numbered. Options, things in sight and items share one run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AnswerRun {
    Cancel,
    Slot,
    Of(Pick),
}

impl AnswerRun {
    fn of(pick: Pick) -> AnswerRun {
        if matches!(pick, Pick::Actor | Pick::Thing | Pick::Item) {
            AnswerRun::Slot
        } else {
            AnswerRun::Of(pick)
        }
    }
}

pub(super) struct ActionTable {
    forms: Vec<(ActionForm, Range<usize>)>,
    answers: Vec<(AnswerRun, Range<usize>)>,
    /// The places in `forms` that each casting may use. With none, anyone may use all.
    open_to: FxHashMap<Casting, Vec<usize>>,
    pub names: Vec<String>,
}

impl ActionTable {
    /// `repertoires` are by casting, or for everyone. `sources` are the game's, if an agent may be asked its questions.
    pub fn new(
        world: &World,
        horizon: Horizon,
        repertoires: Vec<(Option<Casting>, Vec<ActionForm>)>,
        sources: Option<&GameSources>,
    ) -> ActionTable {
        let mut table =
            ActionTable { forms: vec![], answers: vec![], open_to: Default::default(), names: vec![] };
        for (casting, forms) in repertoires {
            let places = forms.into_iter().map(|form| table.add_form(world, horizon, form)).collect();
            table.open_to.extend(casting.map(|casting| (casting, places)));
        }
        let later = table.forms.iter().flat_map(|(form, _)| form.picks.iter().skip(1));
        let mut runs: Vec<AnswerRun> = later.map(|&pick| AnswerRun::of(pick)).collect();
        if let Some(sources) = sources {
            let picks = [Pick::Direction, Pick::Cell].into_iter().filter(|pick| sources.quote(pick.name()));
            runs.extend([AnswerRun::Slot].into_iter().chain(picks.map(AnswerRun::Of)));
        }
        let cancel = (!runs.is_empty()).then_some(AnswerRun::Cancel);
        cancel.into_iter().chain(runs).for_each(|run| table.add_answers(world, horizon, run));
        table
    }

    fn add_form(&mut self, world: &World, horizon: Horizon, form: ActionForm) -> usize {
        if let Some(place) = self.forms.iter().position(|(other, _)| other.is_same(&form)) {
            return place;
        }
        let (start, name) = (self.names.len(), words(&form.action, |id| format!("#{id}")));
        match form.picks.first() {
            Some(&pick) => self.add_names(&name, world, horizon, pick),
            None => self.names.push(name),
        }
        self.forms.push((form, start..self.names.len()));
        self.forms.len() - 1
    }

    fn add_answers(&mut self, world: &World, horizon: Horizon, run: AnswerRun) {
        let start = self.names.len();
        match run {
            _ if self.answers.iter().any(|(other, _)| *other == run) => return,
            AnswerRun::Cancel => self.names.push("cancel".into()),
            AnswerRun::Slot => self.names.extend((0..horizon.slots).map(|place| format!("answer {place}"))),
            AnswerRun::Of(pick) => self.add_names("answer", world, horizon, pick),
        }
        self.answers.push((run, start..self.names.len()));
    }

    fn add_names(&mut self, name: &str, world: &World, horizon: Horizon, pick: Pick) {
        let places = 0..horizon.count(world, pick);
        self.names.extend(places.map(|place| format!("{name} {}", horizon.label(pick, place))));
    }

    pub fn has_answers(&self) -> bool {
        !self.answers.is_empty()
    }

    pub fn picks(&self, pick: Pick) -> bool {
        self.forms.iter().any(|(form, _)| form.picks.contains(&pick))
    }

    /// Visits the legal numbers other than 0, each with its form and the value that it picks. An answer has no form.
    /// It may skip the runs that do not hold `only`.
    pub fn each_legal(
        &self,
        outlook: &Outlook,
        asked: Option<Asked>,
        only: Option<usize>,
        mut visit: impl FnMut(usize, Option<&ActionForm>, Option<Fact>),
    ) {
        if let Some(asked) = asked {
            return self.each_answer(outlook, asked, |number, value| visit(number, None, Some(value)));
        }
        let Outlook { world, me, .. } = *outlook;
        let mut offer = |(form, run): &(ActionForm, Range<usize>)| match form.picks.first() {
            _ if only.is_some_and(|number| !run.contains(&number)) => {}
            Some(&pick) => outlook
                .each_offer(pick, None, |place, value| visit(run.start + place, Some(form), Some(value))),
            None if run.start == 0 || form.is_futile(world, me) => {}
            None => visit(run.start, Some(form), None),
        };
        // One whose brain was not foreseen may try anything.
        match self.open_to.get(&Casting::of(world, me)) {
            Some(places) => places.iter().for_each(|&place| offer(&self.forms[place])),
            None => self.forms.iter().for_each(offer),
        }
    }

    fn each_answer(&self, outlook: &Outlook, asked: Asked, mut visit: impl FnMut(usize, Fact)) {
        let start = |run| self.answers.iter().find(|(other, _)| *other == run).map(|(_, run)| run.start);
        let (pick, may_cancel) = match asked {
            Asked::Question(it) => {
                (Pick::of_question(it), it.may_cancel && !matches!(it.form, QuestionForm::Page))
            }
            Asked::Argument(form) => (form.picks.first().copied(), true),
        };
        start(AnswerRun::Cancel)
            .filter(|_| may_cancel)
            .into_iter()
            .for_each(|number| visit(number, Fact::Nil));
        let Some(start) = start(pick.map_or(AnswerRun::Slot, AnswerRun::of)) else { return };
        let visit = |place, value| visit(start + place, value);
        match (asked, pick) {
            (Asked::Question(question), _) => outlook.each_answer(question, visit),
            (Asked::Argument(_), Some(pick)) => outlook.each_offer(pick, None, visit),
            (Asked::Argument(_), None) => {}
        }
    }

    /// What a number means to an agent now: an action, which may need more picks, or nothing if it cancels one. A number
    /// that is not legal means the same as 0.
    pub fn resolve(&self, outlook: &Outlook, asked: Option<Asked>, number: usize) -> Option<ActionForm> {
        let mut meant = None;
        self.each_legal(outlook, asked, Some(number), |legal, form, value| {
            if legal == number {
                meant = Some(ActionTable::meaning(asked, form, value));
            }
        });
        meant.unwrap_or_else(|| ActionTable::default_meaning(asked))
    }

    /// What 0 means: to wait, or to give a question its default answer.
    pub fn default_meaning(asked: Option<Asked>) -> Option<ActionForm> {
        Some(ActionForm::plain(match asked {
            Some(Asked::Question(question)) => Action::answer(question.default_answer()),
            _ => Action::wait(),
        }))
    }

    /// What a visit of [`ActionTable::each_legal`] means.
    pub fn meaning(
        asked: Option<Asked>,
        form: Option<&ActionForm>,
        value: Option<Fact>,
    ) -> Option<ActionForm> {
        let mut form = match (asked, &value) {
            (Some(Asked::Question(_)), _) => return Some(ActionForm::plain(Action::answer(value?))),
            (Some(Asked::Argument(_)), Some(Fact::Nil)) => return None,
            (Some(Asked::Argument(begun)), _) => begun.clone(),
            (None, _) => form?.clone(),
        };
        if let Some(value) = value {
            form.action.args.push(value);
            form.picks.remove(0);
        }
        Some(form)
    }
}
