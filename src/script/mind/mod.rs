//! The nodes that brains are built from.

mod ask;
mod body;
mod build;
mod decorators;
mod fence;
mod parallel;
mod part;
mod replay;
mod routine;
mod select;
mod sequence;
mod status;
mod thought;
mod visit;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Result;
use super::raw::Pin;
use crate::defs::Name;
use crate::diagnostic::{Diagnostic, Place};
use crate::random::mix;

pub use replay::{Replay, outside_a_step};
pub use thought::Thought;

const MAX_HEIGHT: u32 = 32;
pub const DEFAULT_TIE: f64 = 0.001;
const DEFAULT_TIMEOUT: u32 = 10;

/// A brain, or an option's `run`.
#[derive(Clone)]
pub enum Mind {
    Function(Function),
    Node(Rc<BrainNode>),
}

#[derive(Clone)]
pub struct Function {
    pub pin: Pin,
    pub place: Option<Place>,
}

/// A `when`, `goal` or `done`.
#[derive(Clone)]
pub enum Condition {
    Function(Function),
    /// From a plan file. All must hold.
    Senses(Rc<[Sense]>),
}

#[derive(Clone)]
pub enum Score {
    Fixed(f64),
    Function(Function),
}

/// The numbers are part of the keys under which saves hold the nodes' state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Utility = 0,
    Plan = 1,
    Sequence = 2,
    Machine = 3,
    Cases = 4,
    Routine = 5,
    Parallel = 6,
}

impl NodeKind {
    /// The functions of `ai` that make one from a list of options.
    pub const NAMED: [(&str, NodeKind); 7] = [
        ("utility", NodeKind::Utility),
        ("brp", NodeKind::Plan),
        ("drives", NodeKind::Plan),
        ("sequence", NodeKind::Sequence),
        ("fsm", NodeKind::Machine),
        ("cases", NodeKind::Cases),
        ("parallel", NodeKind::Parallel),
    ];
}

#[derive(Clone)]
pub struct BrainNode {
    pub kind: NodeKind,
    pub options: Vec<Choice>,
    pub goal: Option<Condition>,
    pub tie: f64,
    pub stickiness: f64,
    /// How many of a parallel's options must succeed, if not all.
    pub need: Option<u32>,
    /// A routine's body, and for how many turns it stays at a step that cannot act.
    pub body: Option<Function>,
    pub timeout: u32,
    pub place: Place,
    height: u32,
    keeps_state: bool,
}

/// One of a node's options.
#[derive(Clone)]
pub struct Choice {
    pub name: Name,
    pub place: Place,
    pub run: Mind,
    pub targets: Option<Function>,
    pub when: Option<Condition>,
    pub score: Option<Score>,
    pub done: Option<Condition>,
    pub to: Vec<Transition>,
    pub tries: Option<u32>,
    pub every: Option<u32>,
    pub decorators: Option<Decorators>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Decorators {
    pub times: Option<u32>,
    pub timeout: Option<u32>,
    pub retry: Option<u32>,
    pub restart: bool,
}

impl Decorators {
    /// Whether the option waits for its `run` to come to an end.
    fn waits(self) -> bool {
        self.times.or(self.timeout).or(self.retry).is_some()
    }
}

#[derive(Clone)]
pub struct Transition {
    pub state: Name,
    /// How the trace names it.
    pub label: Name,
    pub when: Option<Condition>,
    pub place: Place,
}

/// Every node that scripts have built.
#[derive(Default)]
pub struct Nodes {
    /// Each with what tells it from the others when a function calls it, since no option names it then.
    all: Vec<(Rc<BrainNode>, u64)>,
    /// How many nodes start with an option of each name. A routine goes by its file and its variable.
    namesakes: FxHashMap<Option<Name>, u64>,
    /// How many options, transitions and senses they have in all.
    options: usize,
    pub option_names: FxHashSet<Name>,
}

impl Nodes {
    /// The name and place of every option and transition, in the nodes that scripts hold and those beneath them.
    pub fn declared(&self) -> Vec<(Name, &Place)> {
        let mut pending = Vec::from_iter(self.all.iter().map(|(node, _)| node));
        let (mut declared, mut visited) = (vec![], FxHashSet::default());
        while let Some(node) = pending.pop() {
            let is_new = visited.insert(Rc::as_ptr(node));
            for option in node.options.iter().filter(|_| is_new) {
                declared.push((option.name, &option.place));
                declared.extend(option.to.iter().map(|to| (to.label, &to.place)));
                pending.extend(if let Mind::Node(beneath) = &option.run { Some(beneath) } else { None });
            }
        }
        declared
    }

    fn add(&mut self, node: Rc<BrainNode>) -> u32 {
        let Place { file, line, .. } = &node.place;
        let own = || Name::new(&format!("{}:{}{}", file.pack, file.path, variable_in(file.line(*line))));
        let first = node.options.first().map(|option| option.name).or_else(|| node.body.is_some().then(own));
        let nth = self.namesakes.entry(first).and_modify(|count| *count += 1).or_default();
        self.all.push((node, mix(first.map_or(0, Name::fingerprint), *nth)));
        self.all.len() as u32 - 1
    }
}

/// `job`, for `local job = ai.routine(...)`. It is empty if the line does not start in some such way.
fn variable_in(line: &str) -> &str {
    let head = line[..line.floor_char_boundary(200)].split_once("ai.routine").map_or("", |(head, _)| head);
    head.trim_end().strip_suffix('=').and_then(|left| left.split_whitespace().next_back()).unwrap_or("")
}

impl Mind {
    /// Every option, each with its depth and followed by those beneath it. Shared nodes can make that a huge
    /// number, so the list is cut short.
    pub fn outline(&self) -> impl Iterator<Item = (usize, &Choice)> {
        fn beneath(depth: usize, mind: &Mind) -> impl Iterator<Item = (usize, &Choice)> {
            let options = if let Mind::Node(node) = mind { &node.options[..] } else { &[] };
            options.iter().rev().map(move |option| (depth, option))
        }
        let mut pending: Vec<_> = beneath(0, self).collect();
        let next =
            move || pending.pop().inspect(|(depth, option)| pending.extend(beneath(depth + 1, &option.run)));
        std::iter::from_fn(next).take(10_000)
    }
}

impl Choice {
    pub fn new(name: Name, place: Place, run: Mind) -> Choice {
        Choice {
            name,
            place,
            run,
            targets: None,
            when: None,
            score: None,
            done: None,
            to: vec![],
            tries: None,
            every: None,
            decorators: None,
        }
    }
}

impl BrainNode {
    pub fn new(kind: NodeKind, place: Place) -> BrainNode {
        BrainNode {
            kind,
            options: vec![],
            goal: None,
            tie: DEFAULT_TIE,
            stickiness: 0.0,
            need: None,
            body: None,
            timeout: DEFAULT_TIMEOUT,
            place,
            height: 0,
            keeps_state: false,
        }
    }

    /// Checks that the options fit together, once they are all there.
    pub fn finish(mut self) -> Result<Rc<BrainNode>> {
        let mut names = FxHashMap::default();
        for option in &self.options {
            if let Some(first) = names.insert(option.name, &option.place) {
                let problem =
                    Diagnostic::new(format!("two options of one node are called `{}`", option.name));
                return Err(problem.at(option.place.clone()).related(first.clone(), "the first"));
            }
        }
        if let Some(Transition { state, place, .. }) =
            self.options.iter().flat_map(|option| &option.to).find(|to| !names.contains_key(&to.state))
        {
            let problem = Diagnostic::new(format!("there is no state `{state}` to go to")).at(place.clone());
            return Err(problem.expected(state.as_str(), self.options.iter().map(|option| option.name)));
        }
        let height = |option: &Choice| if let Mind::Node(node) = &option.run { node.height } else { 0 };
        self.height = 1 + self.options.iter().map(height).max().unwrap_or(0);
        if self.height > MAX_HEIGHT {
            return Err(
                Diagnostic::new(format!("nodes are nested past the limit of {MAX_HEIGHT}")).at(self.place)
            );
        }
        self.keeps_state = matches!(self.kind, NodeKind::Sequence | NodeKind::Machine)
            || self.stickiness != 0.0
            || self.options.iter().any(|option| option.tries.or(option.every).is_some());
        Ok(Rc::new(self))
    }

    /// Whether it has an end of its own, which any sequence waits for.
    fn has_end(&self) -> bool {
        matches!(self.kind, NodeKind::Routine | NodeKind::Parallel)
    }

    fn position(&self, name: Name) -> Option<usize> {
        self.options.iter().position(|option| option.name == name)
    }
}

/// A primitive, and what its result is compared with.
pub struct Sense {
    pub function: Function,
    pub spec: super::lap::SenseForm,
}
