//! `ai.tunable`. It gives a plain number while a script loads, so it costs nothing in play.

use super::raw::Call;
use super::{Host, Result};
use crate::defs::{Name, Tunable, Tuning};
use crate::diagnostic::{Diagnostic, Place, Problems};

/// In all the scripts together.
const MAX_TUNABLES: usize = 1_000;
const MAX_NAME_BYTES: usize = 64;

impl Host {
    /// Those of the scripts that have been loaded, in the order declared.
    pub fn tunables(&self) -> Vec<Tunable> {
        self.tunables.borrow().clone()
    }

    /// Reports the values that the loaded scripts could not take.
    pub(super) fn check_tunings(&self, problems: &mut Problems) {
        let (declared, modules) = (self.tunables.borrow(), self.modules.borrow());
        let has_loaded = |tuning: &&Tuning| modules.get(&tuning.module).is_some_and(Result::is_ok);
        for Tuning { module, name, value, place, is_override } in self.tunings.iter().filter(has_loaded) {
            let own = declared.iter().filter(|tunable| tunable.module == *module);
            let checked = own.clone().find(|tunable| tunable.name == *name).map_or_else(
                || Err(unknown_tunable(*module, name, own.map(|tunable| &*tunable.name))),
                |tunable| tunable.check(*value),
            );
            problems.extend(checked.err().map(|problem| match problem.at(place.clone()) {
                problem if *is_override => problem.prefix("a value that was set has no effect: ").warning(),
                problem => problem,
            }));
            if problems.is_full() {
                break;
            }
        }
    }
}

pub fn unknown_tunable<'a>(script: Name, name: &str, known: impl Iterator<Item = &'a str>) -> Diagnostic {
    Diagnostic::new(format!("`{script}` has no tunable `{name}`"))
        .expected(name, known)
        .advise("a script declares one with `ai.tunable(name, default)`")
}

pub fn declare(call: &mut Call) -> Result<usize> {
    call.while_loading("`ai.tunable` works")?;
    let mut tunable = read(call).map_err(|problem| {
        problem.within("`ai.tunable`").help("write one such as `ai.tunable(\"caution\", 0.7, 0, 1)`")
    })?;
    let (given, declared) = (&call.host.tunings, &call.host.tunables);
    // It looks through those that are declared.
    call.charge(MAX_TUNABLES)?;
    let is_for_it = |tuning: &&Tuning| tuning.module == tunable.module && tuning.name == tunable.name;
    if let Some(tuning) = given.iter().filter(is_for_it).rfind(|it| tunable.check(it.value).is_ok()) {
        (tunable.value, tunable.set_at) = (tuning.value, tuning.place.clone());
    }
    let (value, mut declared) = (tunable.value, declared.borrow_mut());
    let shape = |it: &Tunable| (it.default, it.range, it.step);
    match declared.iter().find(|it| it.module == tunable.module && it.name == tunable.name) {
        Some(first) if shape(first) == shape(&tunable) => {}
        Some(first) => {
            let twice = Diagnostic::new(format!("the tunable `{}` is declared twice", tunable.name));
            return Err(twice.help(format!("the first is at {}: give this one another name", first.place)));
        }
        None if declared.len() == MAX_TUNABLES => {
            return Err(Diagnostic::new(format!("this is past the limit of {MAX_TUNABLES} tunables")));
        }
        None => declared.push(tunable),
    }
    drop(declared);
    call.give(value)
}

fn read(call: &Call) -> Result<Tunable> {
    let name = call.word(1)?;
    if !(1..=MAX_NAME_BYTES).contains(&name.len()) || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        let problem = Diagnostic::new(format!("{} cannot be a tunable's name", call.describe(1)));
        return Err(problem.help(format!("use up to {MAX_NAME_BYTES} letters, digits and `_`")));
    }
    let finite = |call: &Call, at| {
        Some(call.number(at)?).filter(|it| it.is_finite()).ok_or_else(|| call.expected("a finite number", at))
    };
    let default = finite(call, 2)?;
    let range = if call.top() > 2 { Some((finite(call, 3)?, finite(call, 4)?)) } else { None };
    let step = call.optional(5, finite)?;
    if call.top() > 5 || range.is_some_and(|(low, high)| low >= high) || step.is_some_and(|step| step <= 0.0)
    {
        return Err(Diagnostic::new(
            "the arguments after the default must be a minimum, a larger maximum, and an optional step above 0",
        ));
    }
    let loading = call.host.loading.borrow();
    let script = loading.last().expect("a script is loading");
    let place = call.caller().unwrap_or_else(|| Place::line(&script.file, 1));
    let (module, name) = (script.id, (&*name).into());
    let tunable = Tunable { module, name, default, value: default, range, step, place, set_at: None };
    tunable.check(default).map(|()| tunable)
}
