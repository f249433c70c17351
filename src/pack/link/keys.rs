//! A game's keys.

use super::Linker;
use crate::defs::{Binding, Fact, Key, Prompt};
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;
use crate::pack::spec::{BindingSpec, Ref};
use crate::pack::{Data, ListOr, OneOr};

impl Linker<'_> {
    pub(super) fn key(&mut self, key: &Ref) -> Option<Key> {
        key.value.parse().map_err(|problem| self.report(key.origin, problem)).ok()
    }

    pub(super) fn binding(
        &mut self,
        key: &Ref,
        spec: OneOr<Ref, ListOr<Ref, BindingSpec>>,
    ) -> Option<Binding> {
        let BindingSpec { action, args, prompts, help } = match spec {
            OneOr::One(action) => BindingSpec { action: Some(action), ..Default::default() },
            OneOr::Many(ListOr::List(words)) => {
                let mut words = words.into_iter();
                BindingSpec { action: words.next(), prompts: words.collect(), ..Default::default() }
            }
            OneOr::Many(ListOr::Map(spec)) => spec,
        };
        let Some(action) = action else {
            self.report(key.origin, Diagnostic::new("this key needs an action"));
            return None;
        };
        let prompts = prompts.iter().filter_map(|word| self.prompt(word)).collect();
        let action = self.action(&action)?;
        let args: Vec<Fact> = match action.as_str() {
            "move" | "face" if !args.is_empty() => vec![Fact::Pos(self.direction(key, &args)?)],
            _ => args.iter().map(Data::fact).collect(),
        };
        let described =
            || args.iter().fold(action.bare().replace('_', " "), |help, arg| format!("{help} {arg}"));
        Some(Binding { action, help: help.unwrap_or_else(described).into(), args, prompts })
    }

    fn prompt(&mut self, word: &Ref) -> Option<Prompt> {
        let found = Prompt::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word.value));
        if found.is_none() {
            let problem = Diagnostic::new(format!("unknown prompt `{}`", word.value))
                .expected(&word.value, Prompt::NAMED.map(|(name, _)| name));
            self.report(word.origin, problem);
        }
        found.map(|(_, prompt)| *prompt)
    }

    /// Both `args: [1, 0]` and `args: [[1, 0]]` can only mean one thing.
    fn direction(&mut self, key: &Ref, args: &[Data]) -> Option<Pos> {
        let unit =
            |part: &Data| [-1, 0, 1].into_iter().find(|&unit| part.fact() == Fact::number(unit.into()));
        let parts = if let [Data::List(parts)] = args { parts } else { args };
        let step = if let [x, y] = parts { unit(x).zip(unit(y)).map(|(x, y)| Pos::new(x, y)) } else { None };
        let step = step.filter(|&step| step != Pos::ZERO);
        if step.is_none() {
            let problem = Diagnostic::new("this key's `args` are not a direction");
            self.report(key.origin, problem.help("write x and y, such as `args: [0, -1]` for up"));
        }
        step
    }
}
