//! Calling a brain's functions, and checking what they return.

use std::ops::Range;

use super::status::Status;
use super::thought::BrainPosition;
use super::visit::Visit;
use super::{Condition, Function, Mind};
use crate::diagnostic::Diagnostic;
use crate::random::mix;
use crate::script::Result;
use crate::script::raw::{Call, Index, StackValue};
use crate::script::values::{Handle, Push, Token};

/// Where on the stack an option's target is, if it has one.
pub(super) type Target = Option<Index>;

/// An option's targets. Those of a list lie next to each other on the stack, and 0 stands for none.
#[derive(Clone)]
pub(super) struct Targets(Range<Index>);

impl Targets {
    pub const NONE: Targets = Targets(0..0);

    #[inline(always)]
    pub fn one(target: Target) -> Targets {
        let at = target.unwrap_or(0);
        Targets(at..at + 1)
    }

    /// Pushes the items of a list.
    pub fn of_list(call: &Call, list: Index, count: usize) -> Targets {
        let first = call.top() + 1;
        (1..=count).for_each(|nth| _ = call.push_item(list, nth));
        Targets(first..call.top() + 1)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Iterator for Targets {
    type Item = Target;

    #[inline(always)]
    fn next(&mut self) -> Option<Target> {
        self.0.next().map(|at| (at > 0).then_some(at))
    }
}

/// How often a brain may be asked in one decision.
const MAX_PASSES: usize = 16;

impl Call<'_> {
    /// Asks a brain for an action, and gives its place among those made during this decision.
    #[inline(always)]
    pub fn ask_mind(&mut self, mind: &Mind, target: Target) -> Result<Option<usize>> {
        let endings = self.host.thought.endings();
        match self.status_of(mind, target)? {
            Status::Acts(act) => Ok(Some(act.index)),
            Status::Succeeded => self.ask_again(mind, target, endings),
            Status::Failed | Status::Waiting => Ok(None),
        }
    }

    /// To find that some work has ended takes no turn: the brain then chooses afresh.
    #[cold]
    fn ask_again(&mut self, mind: &Mind, target: Target, mut endings: u32) -> Result<Option<usize>> {
        let thought = &self.host.thought;
        for _ in 1..MAX_PASSES {
            if std::mem::replace(&mut endings, thought.endings()) == thought.endings() {
                break;
            }
            match self.think_at(thought.spot.get(), mind, target)? {
                Status::Acts(act) => return Ok(Some(act.index)),
                Status::Succeeded => {}
                Status::Failed | Status::Waiting => break,
            }
        }
        Ok(None)
    }

    /// Asks a function or a node, and leaves the stack as it was.
    #[inline]
    pub(super) fn think_at(&mut self, spot: BrainPosition, mind: &Mind, target: Target) -> Result<Status> {
        let (top, _descent) = (self.top(), self.host.thought.descend(spot));
        let status = self.status_of(mind, target);
        self.truncate(top);
        status
    }

    #[inline(always)]
    fn status_of(&mut self, mind: &Mind, target: Target) -> Result<Status> {
        match mind {
            Mind::Node(node) => Visit::new(self, node, target)?.choose(),
            Mind::Function(function) => {
                let result = self.consult(function, target)?;
                if let Some(Token::Action(index)) = self.token(result) {
                    return Ok(Status::Acts(self.host.thought.as_given(index as usize)));
                }
                match self.get(result) {
                    StackValue::Nil | StackValue::Bool(false) => Ok(Status::Failed),
                    StackValue::Bool(true) => Ok(Status::Succeeded),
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
        self.expected("an action, true or nil", result).within("this function's result").help(fix)
    }

    /// Asks a node that a function has called. Its state is kept apart from that of any other node called there.
    /// The answer is pushed.
    pub fn think_within(&mut self, node: u32, target: Target) -> Result<usize> {
        let (thought, (node, mark)) =
            (&self.host.thought, self.host.nodes.borrow().all[node as usize].clone());
        let spot = thought.spot.get();
        let spot = BrainPosition { path: mix(spot.path, mark), waiter: spot.waiter.passed_on(), ..spot };
        match self.think_at(spot, &Mind::Node(node), target)? {
            Status::Acts(act) => {
                thought.pass_to_function(act);
                self.give(Token::Action(act.index as u32))
            }
            Status::Succeeded => self.give(true),
            Status::Failed | Status::Waiting => self.give(None::<bool>),
        }
    }

    /// Calls a function with `me` and the target, and says where its result is.
    #[inline(always)]
    pub fn consult(&mut self, function: &Function, target: Target) -> Result<Index> {
        let at = self.top() + 1;
        self.push_pin(function.pin);
        self.host.thought.actor().map(Handle).push_to(self);
        target.into_iter().for_each(|target| self.push_copy(target));
        self.host.measure(
            function.pin,
            #[inline(always)]
            || self.call(at, 1),
        )?;
        Ok(at)
    }

    #[inline(always)]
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
    #[inline(always)]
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
