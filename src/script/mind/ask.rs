//! Calling a brain's functions, and checking what they return.

use super::select::Visit;
use super::thought::BrainPosition;
use super::{Condition, Function, Mind};
use crate::diagnostic::Diagnostic;
use crate::random::mix;
use crate::script::Result;
use crate::script::raw::{Call, Index, StackValue};
use crate::script::values::{Handle, Push, Token};

/// Where on the stack an option's target is, if it has one.
pub(super) type Target = Option<Index>;

/// A place among the actions made during this decision.
pub(super) type Act = Option<usize>;

impl Call<'_> {
    /// Asks a function or a node for an action, and leaves the stack as it was.
    pub(super) fn think(&mut self, mind: &Mind, target: Target) -> Result<Act> {
        let top = self.top();
        let act = self.ask_mind(mind, target);
        self.truncate(top);
        act
    }

    #[inline]
    pub fn ask_mind(&mut self, mind: &Mind, target: Target) -> Result<Act> {
        match mind {
            Mind::Node(node) => Visit::new(self, node, target)?.choose(),
            Mind::Function(function) => {
                let result = self.consult(function, target)?;
                match self.plain_token(result) {
                    Some(Token::Action(index)) => Ok(Some(index as usize)),
                    _ if !self.is_true(result) => Ok(None),
                    _ => Err(self.not_an_action(result).at(function.place.clone())),
                }
            }
        }
    }

    #[cold]
    fn not_an_action(&self, result: Index) -> Diagnostic {
        let fix = match (self.get(result), self.token(result)) {
            (StackValue::Function, _) => "call it, as in `act.wait()`",
            (StackValue::Vector(..), _) => "move with `me:step_toward(cell)` or `act.move(direction)`",
            (_, Some(Token::Node(_))) => "make the node the option's `run`, or call it with `me`",
            _ => "return one such as `act.wait()` or `me:wander()`",
        };
        self.expected("an action or nil", result).within("this function's result").help(fix)
    }

    /// Asks a node that a function has called. Its state is kept apart from that of any other node called there.
    pub fn think_within(&mut self, node: u32, target: Target) -> Result<Act> {
        let (thought, (node, mark)) =
            (&self.host.thought, self.host.nodes.borrow().all[node as usize].clone());
        let spot = thought.spot.get();
        let _descent = thought.descend(BrainPosition { path: mix(spot.path, mark), ..spot });
        self.think(&Mind::Node(node), target)
    }

    /// Calls a function with `me` and the target, and says where its result is.
    #[inline]
    pub fn consult(&mut self, function: &Function, target: Target) -> Result<Index> {
        let at = self.top() + 1;
        self.push_pin(function.pin);
        self.host.thought.actor().map(Handle).push_to(self);
        target.into_iter().for_each(|target| self.push_copy(target));
        self.host.measure(function.pin, || self.call(at, 1))?;
        Ok(at)
    }

    pub(super) fn holds(&mut self, test: &Condition, key: &str, target: Target) -> Result<bool> {
        let function = match test {
            Condition::Function(function) => function,
            Condition::Senses(senses) => {
                return senses.iter().try_fold(true, |all, sense| Ok(all && sense.holds(self, target)?));
            }
        };
        let result = self.consult(function, target)?;
        let holds = self
            .truth(result)
            .map_err(|it| it.prefix(&format!("this `{key}` ")).at(function.place.clone()))?;
        self.truncate(result - 1);
        Ok(holds)
    }

    /// Whether a condition's result holds. What Lua would take as true against its writer's meaning is an error.
    #[inline]
    pub fn truth(&self, result: Index) -> Result<bool> {
        let fix = match self.get(result) {
            StackValue::Number(_) => "compare it, as in `> 0`: even 0 is true in Lua",
            StackValue::Table => "test its length, as in `#list > 0`: even an empty list is true in Lua",
            StackValue::Function => "call it",
            value => return Ok(!matches!(value, StackValue::Nil | StackValue::Bool(false))),
        };
        Err(Diagnostic::new(format!("returned {}", self.describe(result))).help(fix))
    }
}
