//! Reads nodes from the tables that scripts write.

use std::rc::Rc;
use std::sync::Arc;

use super::{BrainNode, Choice, Condition, Decorators, Function, Mind, NodeKind, Score, Transition};
use crate::defs::Name;
use crate::diagnostic::{Diagnostic, Place};
use crate::script::Result;
use crate::script::raw::{Call, Index, StackValue};
use crate::script::values::Token;

const MAX_OPTIONS: usize = 1_000_000;

impl NodeKind {
    fn node_keys(self) -> &'static [&'static str] {
        match self {
            NodeKind::Utility => &["goal", "tie", "stickiness"],
            NodeKind::Parallel => &["goal", "need"],
            NodeKind::Routine => &["goal", "timeout"],
            _ => &["goal"],
        }
    }

    fn option_keys(self) -> Vec<&'static str> {
        let own: &[&str] = match self {
            NodeKind::Utility => &["score", "when"],
            NodeKind::Plan | NodeKind::Cases | NodeKind::Parallel | NodeKind::Routine => &["when"],
            NodeKind::Sequence => &["done"],
            NodeKind::Machine => &["to"],
        };
        [own, &["run", "targets", "tries", "every", "times", "timeout", "retry", "restart", "name"]].concat()
    }
}

impl Call<'_> {
    pub fn mind(&self, at: Index) -> Result<Mind> {
        match self.token(at) {
            Some(Token::Node(index)) => Ok(Mind::Node(self.node(index))),
            _ => self
                .placed_function(at)
                .map(Mind::Function)
                .map_err(|_| self.expected("a function or a node", at)),
        }
    }

    pub fn placed_function(&self, at: Index) -> Result<Function> {
        Ok(Function {
            pin: self.function(at)?,
            place: self.definition(at).and_then(|frame| self.host.place(&frame)),
        })
    }

    pub fn give_node(&self, node: Rc<BrainNode>) -> Result<usize> {
        self.admit(&node)?;
        let index = self.host.nodes.borrow_mut().add(node);
        self.give(Token::Node(index))
    }

    /// Takes note of a new node, whether or not a script can hold it.
    pub fn admit(&self, node: &BrainNode) -> Result<()> {
        self.host.nodes.borrow_mut().option_names.extend(node.options.iter().map(|option| option.name));
        self.pay_for_options(1 + node.options.iter().map(|option| 1 + option.to.len()).sum::<usize>())
    }

    /// Nodes are outside Lua's memory, and last as long as the VM.
    pub fn pay_for_options(&self, count: usize) -> Result<()> {
        self.host.nodes.borrow_mut().options += count;
        if self.host.nodes.borrow().options > MAX_OPTIONS {
            let problem =
                Diagnostic::new(format!("the packs' nodes are past the limit of {MAX_OPTIONS} options"));
            return Err(self
                .host
                .guard
                .halt(problem.at(self.caller()).help("each `with` and `without` copies its node")));
        }
        self.charge(16 * count)
    }

    /// `ai.utility { ... }` and the others.
    pub fn new_node(&self, (name, kind): (&str, NodeKind)) -> Result<usize> {
        let mut node = BrainNode::new(kind, self.building()?);
        let table = self.table(1).map_err(|problem| problem.within(format_args!("`ai.{name}`")))?;
        let count = self.check_keys(table, kind.node_keys(), &node.place, &format!("`ai.{name}`"))?;
        for n in 1..=count {
            let item = self.push_item(table, n);
            let fix = match self.get(item) {
                StackValue::Function => {
                    "call a behaviour, as in `behave.wander()`, or write `{ \"name\", run = f }`"
                }
                _ => "look for a misspelt name, or a function that returns nothing",
            };
            let option = self.table(item).map_err(|it| it.within(format_args!("option {n}")).help(fix))?;
            node.options.push(self.choice(option, kind, &node.place)?);
        }
        let amount = |call: &Self, at| {
            call.number(at)
                .ok()
                .filter(|n| (0.0..f64::INFINITY).contains(n))
                .ok_or_else(|| call.expected("0 or more", at))
        };
        node.goal = self.key(table, "goal", Call::test)?;
        node.tie = self.key(table, "tie", amount)?.unwrap_or(node.tie);
        node.stickiness = self.key(table, "stickiness", amount)?.unwrap_or(0.0);
        node.need =
            self.key(table, "need", |call, at| call.whole(at, 1, count.max(1) as i32))?.map(|it| it as u32);
        self.give_node(node.finish()?)
    }

    /// `ai.routine(body, options?)`, or `ai.routine { body, ... }` as for the other nodes.
    pub fn new_routine(&self) -> Result<usize> {
        let mut node = BrainNode::new(NodeKind::Routine, self.building()?);
        let is_table = self.get(1) == StackValue::Table;
        let mut read = || {
            let table = self.optional(if is_table { 1 } else { 2 }, Call::table)?;
            let body = self.placed_function(if is_table { self.push_item(1, 1) } else { 1 });
            node.body = Some(body.map_err(|it| it.help("write `ai.routine(function(step) ... end)`"))?);
            let Some(table) = table else { return Ok(()) };
            if self.check_keys(table, node.kind.node_keys(), &node.place, "a routine")?
                > usize::from(is_table)
            {
                return Err(Diagnostic::new("it has a value without a key").help("write `timeout = ...`"));
            }
            node.goal = self.key(table, "goal", Call::test)?;
            node.timeout = self.key(table, "timeout", |call, at| call.turns(at, 0))?.unwrap_or(node.timeout);
            Ok(())
        };
        read().map_err(|problem| problem.within("`ai.routine`"))?;
        self.give_node(node.finish()?)
    }

    /// A number of turns or of tries, where `math.huge` is more than any game has.
    pub(super) fn turns(&self, at: Index, least: i32) -> Result<u32> {
        match self.get(at) {
            StackValue::Number(f64::INFINITY) => Ok(u32::MAX),
            _ => self.whole(at, least, i32::MAX).map(|turns| turns as u32),
        }
    }

    /// A copy of a node, to change the options of.
    fn copy(&self, index: u32) -> Result<BrainNode> {
        let node = self.node(index);
        if node.body.is_some() {
            return Err(Diagnostic::new("a routine has steps, not options")
                .help("make it an option's `run`, or a step of another routine"));
        }
        Ok(BrainNode::clone(&node))
    }

    pub fn node_with(&self, index: u32) -> Result<usize> {
        let mut node = self.copy(index)?;
        // Reading the option fills the stack, after which an absent third argument would seem to be there.
        let before = self.optional(3, |call, at| call.option_named(&node, at))?;
        let option = self.choice(self.table(2)?, node.kind, &self.building()?)?;
        match node.position(option.name) {
            Some(at) => node.options[at] = option,
            None => node.options.insert(before.unwrap_or(node.options.len()), option),
        }
        self.give_node(node.finish()?)
    }

    pub fn node_without(&self, index: u32) -> Result<usize> {
        self.building()?;
        let mut node = self.copy(index)?;
        let dropped = node.options.remove(self.option_named(&node, 2)?);
        node.options.iter_mut().for_each(|option| option.to.retain(|to| to.state != dropped.name));
        self.give_node(node.finish()?)
    }

    pub(super) fn node(&self, index: u32) -> Rc<BrainNode> {
        self.host.nodes.borrow().all[index as usize].0.clone()
    }

    /// The line that is making a node.
    pub fn building(&self) -> Result<Place> {
        self.while_loading("nodes are built")?;
        self.caller().ok_or_else(|| Diagnostic::new("a node must be built by a pack's script"))
    }

    fn option_named(&self, node: &BrainNode, at: Index) -> Result<usize> {
        let (name, names) = (self.word(at)?, node.options.iter().map(|option| option.name));
        let unknown =
            || Diagnostic::new(format!("this node has no option `{name}`")).expected(&name, names.clone());
        names.clone().position(|other| other.as_str() == name).ok_or_else(unknown)
    }

    fn choice(&self, table: Index, kind: NodeKind, within: &Place) -> Result<Choice> {
        let name = self
            .name_in(table, "name")
            .map_err(|problem| problem.help("start each option with its name in quotes"))?;
        let place = self.place_of(table, &["score", "when", "done", "run", "targets"], name, within);
        let context = format!("the option `{name}`");
        if self.check_keys(table, &kind.option_keys(), &place, &context)? > 1 {
            return Err(Diagnostic::new(format!("{context} has a value without a key"))
                .at(place)
                .help("write `run = ...`"));
        }
        let read = || {
            let missing = |key| Diagnostic::new(format!("`{key}` is missing"));
            let count = |call: &Self, at| call.whole(at, 1, i32::MAX).map(|count| count as u32);
            let score = |call: &Self, at| match call.get(at) {
                StackValue::Number(_) => call.number(at).map(Score::Fixed),
                _ => call.placed_function(at).map(Score::Function),
            };
            let option = Choice {
                targets: self.key(table, "targets", Call::placed_function)?,
                when: self.key(table, "when", Call::test)?,
                score: self.key(table, "score", score)?,
                done: self.key(table, "done", Call::test)?,
                to: self.key(table, "to", |call, at| call.transitions(at, &place))?.unwrap_or_default(),
                tries: self.key(table, "tries", count)?,
                every: self.key(table, "every", count)?,
                decorators: self.decorators(table)?,
                ..Choice::new(
                    name,
                    place.clone(),
                    self.key(table, "run", Call::mind)?.ok_or_else(|| missing("run"))?,
                )
            };
            match kind {
                NodeKind::Utility if option.score.is_none() => Err(missing("score")),
                NodeKind::Cases if option.when.is_none() => Err(missing("when")),
                _ => Ok(option),
            }
        };
        read().map_err(|problem: Diagnostic| problem.within(&context).at(place.clone()))
    }

    fn decorators(&self, table: Index) -> Result<Option<Decorators>> {
        let decorators = Decorators {
            times: self.key(table, "times", |call, at| call.turns(at, 1))?,
            timeout: self.key(table, "timeout", |call, at| call.turns(at, 1))?,
            retry: self.key(table, "retry", |call, at| call.turns(at, 0))?,
            restart: self.key(table, "restart", Call::boolean)?.unwrap_or(false),
        };
        Ok(Some(decorators).filter(|it| *it != Decorators::default()))
    }

    fn transitions(&self, list: Index, within: &Place) -> Result<Vec<Transition>> {
        let shape = |problem: Diagnostic| problem.help("write a list: `to = { { \"state\", when = f } }`");
        let count = self.check_keys(self.table(list)?, &[], within, "`to`").map_err(shape)?;
        let transition = |n| {
            let table = self.table(self.push_item(list, n)).map_err(shape)?;
            let state = self.name_in(table, "state").map_err(shape)?;
            // A library's function says nothing of which state this leaves.
            let place = Some(self.place_of(table, &["when"], state, within));
            let place =
                place.filter(|it| Arc::ptr_eq(&it.file, &within.file)).unwrap_or_else(|| within.clone());
            self.check_keys(table, &["when", "state"], &place, "a transition")?;
            Ok(Transition {
                state,
                label: Name::new(&format!("to {state}")),
                when: self.key(table, "when", Call::test)?,
                place,
            })
        };
        (1..=count).map(transition).collect()
    }

    fn test(&self, at: Index) -> Result<Condition> {
        self.placed_function(at).map(Condition::Function)
    }

    /// A table's first item, or else the value of a key.
    fn name_in(&self, table: Index, key: &str) -> Result<Name> {
        let first = self.push_item(table, 1);
        let at = if self.is_nil(first) { self.push_field(table, key) } else { first };
        self.word(at).map(|name| Name::new(&name)).map_err(|_| self.expected("a name", at))
    }

    /// Where the first of these functions is defined, or else the line that quotes the name or calls its maker.
    fn place_of(&self, table: Index, keys: &[&str], name: Name, within: &Place) -> Place {
        let defined = |key: &&str| self.host.place(&self.definition(self.push_field(table, key))?);
        let places: Vec<Place> = keys.iter().filter_map(defined).collect();
        // A function from a library says less about this option than the line that names it.
        let own =
            places.iter().find(|place| Arc::ptr_eq(&place.file, &within.file) && place.line >= within.line);
        let spellings =
            [format!("\"{name}\""), format!("'{name}'"), format!(".{}", name.as_str().replace(' ', "_"))];
        let named = || spellings.iter().find_map(|text| line_from(within, text));
        // A library may build a node from what its caller has written.
        let given = || {
            let mut callers = self.callers().filter(|place| !Arc::ptr_eq(&place.file, &within.file));
            callers.find_map(|caller| spellings[..2].iter().find_map(|text| line_from(&caller, text)))
        };
        own.cloned()
            .or_else(named)
            .or_else(given)
            .or(places.first().cloned())
            .unwrap_or_else(|| within.clone())
    }

    /// Rejects keys that are not known, and gives the highest number among the keys.
    fn check_keys(&self, table: Index, known: &[&str], place: &Place, owner: &str) -> Result<usize> {
        let mut count = 0;
        self.each_entry(table, |key, _| {
            match (self.whole(key, 1, 100_000), self.show(key)) {
                (Ok(n), _) => count = count.max(n as usize),
                (_, key) if known.contains(&&*key) => {}
                (_, key) => {
                    let from = Place::line(&place.file, place.line.saturating_sub(3));
                    let problem =
                        Diagnostic::new(format!("unknown key `{key}` in {owner}")).expected(&key, known);
                    let written =
                        [" =", "="].iter().find_map(|sign| line_from(&from, &format!("{key}{sign}")));
                    return Err(problem.at(written.unwrap_or_else(|| place.clone())));
                }
            }
            Ok(())
        })?;
        Ok(count)
    }
}

/// The first line with this text, from a place onward.
fn line_from(start: &Place, text: &str) -> Option<Place> {
    (start.line..start.line + 500)
        .find(|&line| start.file.line_has(line, text))
        .map(|line| Place::line(&start.file, line))
}
