//! `me:imagine`.

use super::dispatch::WORK_PER_STEP;
use crate::defs::{Id, Name};
use crate::diagnostic::Diagnostic;
use crate::script::mind::Mind;
use crate::script::raw::{Call, Index, Pin, StackValue};
use crate::script::values::{Handle, Push};
use crate::script::{Host, Result};
use crate::sim::{Action, Imaginer, Simulation, Tone};

const MAX_ACTIONS: usize = 1_000;
/// How many imagined games there may be inside one another.
const MAX_DEPTH: usize = 8;
/// What it costs to make any game, however small.
const BASE_STEPS: usize = 20;

/// What decides for the others.
enum Model {
    Own(Mind),
    /// A brain that only the game's own VM has loaded.
    Named(Name),
}

struct Daydream<'c, 'a> {
    call: &'c Call<'a>,
    model: Option<&'c Model>,
}

pub fn imagine(call: &mut Call, me: Id) -> Result<usize> {
    let (host, game) = (call.host, call.playing()?);
    if host.imagining.borrow().len() == MAX_DEPTH {
        return Err(Diagnostic::new(format!(
            "imagined games are nested {MAX_DEPTH} deep, which is the limit"
        )));
    }
    let actions = actions(call, 2)?;
    if call.get(3) != StackValue::Function {
        return Err(call.expected("a function that judges the result", 3));
    }
    let is_function = call.get(4) == StackValue::Function;
    let only_brains =
        || Diagnostic::new("only a brain can imagine").help("in an action or a rule, use the real `world`");
    let imagined = game.imagined().filter(|_| host.thought.actor() == Some(me)).ok_or_else(only_brains)?;
    call.charge(BASE_STEPS + (game.world().take_work() / WORK_PER_STEP) as usize)?;
    let (model, judge) = (call.optional(4, model)?, call.pin(3));

    host.imagining.borrow_mut().push(host.depth.get());
    let judged = host.thought.aside(|| {
        imagined.play_imagined(
            me,
            actions,
            model.is_some(),
            &mut Daydream { call, model: model.as_ref() },
        )?;
        think(host, &imagined, me, |call| {
            call.push_pin(judge);
            Handle(me).push_to(call);
            imagined.world().state.outcome.as_deref().push_to(call);
            call.call(1, 1).map(|()| call.pin(1))
        })
    });
    host.imagining.borrow_mut().pop();

    call.unpin(judge);
    if let Some(Model::Own(Mind::Function(function))) = model.filter(|_| is_function) {
        call.unpin(function.pin);
    }
    pass_on(call, game, &imagined);
    let judgement: Pin = judged?;
    call.push_pin(judgement);
    call.unpin(judgement);
    Ok(1)
}

fn actions(call: &Call, at: Index) -> Result<Vec<Action>> {
    if call.get(at) != StackValue::Table {
        return call
            .action(at)
            .map(|action| vec![action])
            .map_err(|_| call.expected("an action or a list of them", at));
    }
    let mut count = 0;
    call.each_entry(call.table(at)?, |_, _| call.charge(1).map(|()| count += 1))?;
    if count > MAX_ACTIONS {
        return Err(Diagnostic::new(format!("the list is past the limit of {MAX_ACTIONS} actions")));
    }
    let action = |nth| {
        call.scoped(|| call.action(call.push_item(at, nth)))
            .map_err(|it| it.within(format_args!("item {nth}")))
    };
    (1..=count).map(action).collect()
}

fn model(call: &Call, at: Index) -> Result<Model> {
    if !matches!(call.get(at), StackValue::Text(_)) {
        return call
            .mind(at)
            .map(Model::Own)
            .map_err(|_| call.expected("a brain: a function, a node or a name", at));
    }
    let name = call.id("brain", &call.host.defs.brains, at)?;
    let brain =
        call.host.library.brains.get(name).inspect(|brain| call.host.cover_script(brain.module, None));
    Ok(brain.map_or(Model::Named(name), |brain| Model::Own(brain.body.clone())))
}

/// Runs some of the brain's own code as an actor of the imagined game.
fn think<T>(
    host: &Host,
    game: &Simulation,
    actor: Id,
    body: impl FnOnce(&mut Call) -> Result<T>,
) -> Result<T> {
    game.as_brain(actor, || {
        host.thought.begin(actor, false);
        let result = host.catch(Some(game), body);
        host.thought.end(game, None, result.is_ok());
        result
    })
}

/// What was printed there is for the modder. A rule that fails there has most likely missed something that is not
/// sensed, so that is a note and not an error.
fn pass_on(call: &Call, game: &Simulation, imagined: &Simulation) {
    let journal = imagined.journal.borrow();
    let printed = journal.messages.iter().filter(|message| message.tone == Tone::Printed);
    printed.for_each(|message| game.say(&*message.text.to_string(), Tone::Printed));
    journal
        .reports()
        .for_each(|report| call.host.thought.note(|| format!("in an imagined game: {}", report.problem)));
}

impl Imaginer for Daydream<'_, '_> {
    fn predict(&mut self, game: &Simulation, actor: Id) -> Result<Option<Action>> {
        let host = self.call.host;
        match self.model {
            None => Ok(None),
            Some(Model::Named(brain)) => game.decide_as(actor, *brain),
            Some(Model::Own(mind)) => think(host, game, actor, |call| {
                let chosen = call.ask_mind(mind, None)?;
                host.thought.settle_on(chosen);
                Ok(chosen.map(|index| host.actions.borrow()[index].clone()))
            }),
        }
    }

    fn pay(&mut self, work: u64, steps: u64) -> Result<()> {
        let guard = &self.call.host.guard;
        guard.spend((work / WORK_PER_STEP + steps + 1) as usize);
        self.call.charge(0).and(guard.stopped().map_or(Ok(()), |stop| Err(stop.problem)))
    }
}
