//! `me:trace`: a part of a decision that no node stands for.

use super::thought::BrainPosition;
use crate::defs::Id;
use crate::script::Result;
use crate::script::raw::{Call, StackValue};
use crate::script::values::{Handle, Push, Token};
use crate::sim::{Verdict, Weighed};

impl Call<'_> {
    /// The name is at 2, the function at 3, and its other arguments after that.
    pub fn trace_part(&mut self, actor: Id) -> Result<usize> {
        let (host, name, last) = (self.host, self.kept_word(2)?, self.top());
        if self.get(3) != StackValue::Function && !matches!(self.token(3), Some(Token::Node(_))) {
            return Err(self
                .expected("a function or a node", 3)
                .help("pass the function itself, and do not call it"));
        }
        let (thought, spot, first) = (&host.thought, host.thought.spot.get(), last + 1);
        let row = thought
            .add_row(|| Some(Weighed { when: true, ..Weighed::new(name.clone().into(), self.caller()?) }));
        // The path stays as it is, so that to show a node does not change where it keeps its place.
        let _descent = thought.descend(BrainPosition { row: row.or(spot.row), ..spot });
        self.push_copy(3);
        Handle(actor).push_to(self);
        (4..=last).for_each(|at| self.push_copy(at));
        host.measure_part(&name, || self.call(first, -1))?;

        let action =
            if let Some(Token::Action(index)) = self.token(first) { Some(index as usize) } else { None };
        thought.edit_row(row, |row| match self.get(first) {
            _ if action.is_some() => row.verdict = Verdict::Chosen,
            // A function that returns nothing at all was not meant to act.
            _ if self.top() == last => row.verdict = Verdict::Succeeded,
            StackValue::Nil | StackValue::Bool(false) => row.verdict = Verdict::CouldNotAct,
            _ => (row.verdict, row.result) = (Verdict::Succeeded, self.to_show(first)),
        });
        if let Some(action) = action.filter(|_| thought.actor().is_some()) {
            thought.credit(name.into(), row, action);
        }
        Ok((self.top() - last) as usize)
    }
}
