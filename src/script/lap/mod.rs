//! `ai.lap`: POSH plan files, built into the same nodes that Lua writes.

mod expression;
mod plan;

pub use self::plan::LapSense as SenseForm;

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use self::plan::{Aggregate, Body, LapPlan, LapWord, Literal, PatternStep, PlanElement, Predicate};
use super::Result;
use super::mind::{BrainNode, Choice, Condition, Function, Mind, NodeKind, Sense};
use super::raw::{Call, Index, StackValue};
use crate::defs::Name;
use crate::diagnostic::{Diagnostic, Place, SourceFile};

const MAX_DEPTH: usize = 32;
const MAX_STEPS: usize = 10_000;

impl Sense {
    pub fn holds(&self, call: &mut Call, target: Option<Index>) -> Result<bool> {
        let result = call.consult(&self.function, target)?;
        // Plans are written with 1 and 0 for true and false.
        let value = call.get(result);
        let found = match value {
            StackValue::Nil => Literal::Nil,
            StackValue::Bool(truth) => Literal::Number(f64::from(u8::from(truth))),
            StackValue::Number(number) if !number.is_nan() => Literal::Number(number),
            StackValue::Number(_) => {
                return Err(call.expected("a number", result).at(self.function.place.clone()));
            }
            StackValue::Table => {
                let problem =
                    Diagnostic::new(format!("the sense `{}` returned a table", self.spec.name.text));
                return Err(problem
                    .help("return a boolean, a number or a string")
                    .at(self.function.place.clone()));
            }
            _ => Literal::Text(call.show(result)),
        };
        let is_thing = matches!(value, StackValue::Token(_) | StackValue::Vector(..));
        call.truncate(result - 1);
        let Some((wanted, comparison)) = &self.spec.test else { return Ok(found.is_true()) };
        let order = match (&found, wanted) {
            (Literal::Number(a), Literal::Number(b)) => a.partial_cmp(b),
            (Literal::Text(a), Literal::Text(b)) => Some(a.cmp(b)),
            (Literal::Nil, Literal::Number(_))
                if matches!(comparison, Predicate::Same | Predicate::Different) =>
            {
                Some(found.is_true().cmp(&wanted.is_true()))
            }
            (_, Literal::Nil) => Some(found.is_true().cmp(&false)),
            (_, Literal::Number(b)) if is_thing => 1.0.partial_cmp(b),
            _ => None,
        };
        Ok(comparison.accepts(order))
    }
}

/// Reads a plan file, and gives the names that it uses as senses. Its other primitives are acts.
pub fn senses_of_plan(file: &Arc<SourceFile>) -> Result<BTreeSet<String>> {
    let (plan, mut senses) = (LapPlan::parse(file)?, vec![]);
    for Aggregate { goal, body, .. } in plan.definitions.values().chain([&plan.drives]) {
        senses.extend(goal);
        match body {
            Body::Entries(entries) => senses.extend(entries.iter().flat_map(|entry| &entry.trigger)),
            Body::Steps(steps) => senses.extend(steps.iter().filter(|step| step.test.is_some())),
        }
    }
    Ok(senses.into_iter().map(|sense| sense.name.text.clone()).collect())
}

pub fn load(call: &mut Call) -> Result<usize> {
    let place = call.building()?;
    let defs = &call.host.defs;
    let id = call.script_file(&call.word(1)?, defs.scope(&place.file.pack))?;
    call.table(2).map_err(|problem| {
        problem.within("`ai.lap`").help("pass a table of the plan's senses and acts, by name")
    })?;
    call.charge(defs.modules[id].text.len() / 4)?;
    let plan = LapPlan::parse(&defs.modules[id])?;
    let mut builder =
        PlanBuilder { call, plan: &plan, built: FxHashMap::default(), depth: 0, missing: IndexMap::new() };
    let root = builder.definition(&plan.drives)?;
    if let Some((_, first)) = builder.missing.first() {
        let names: Vec<&str> = builder.missing.keys().copied().collect();
        return Err(Diagnostic::new(format!(
            "the plan needs primitives that were not given: {}",
            names.join(", ")
        ))
        .at(place)
        .related(first.clone(), format!("`{}` is first used here", names[0]))
        .help("add a function of `me` for each to the table"));
    }
    call.give_node(root)
}

struct PlanBuilder<'b, 'a> {
    call: &'b mut Call<'a>,
    plan: &'b LapPlan,
    built: FxHashMap<&'b str, Rc<BrainNode>>,
    depth: usize,
    missing: IndexMap<&'b str, Place>,
}

impl<'b> PlanBuilder<'b, '_> {
    fn definition(&mut self, definition: &'b Aggregate) -> Result<Rc<BrainNode>> {
        let kind = if let Body::Steps(_) = definition.body { NodeKind::Sequence } else { NodeKind::Plan };
        let mut node = BrainNode::new(kind, definition.name.place.clone());
        node.goal = self.test(&definition.goal)?;
        match &definition.body {
            Body::Entries(entries) => {
                for PlanElement { name, trigger, target, tries, every } in entries {
                    let when = self.test(trigger)?;
                    let option = Choice::new(Name::new(&name.text), name.place.clone(), self.target(target)?);
                    node.options.push(Choice { when, tries: *tries, every: *every, ..option });
                }
            }
            Body::Steps(steps) => {
                for step in steps {
                    let option = self.step(step)?;
                    match &option.run {
                        // A pattern within a pattern is just its steps, and a competence runs until its goal holds.
                        Mind::Node(inner) if inner.kind == NodeKind::Sequence && inner.goal.is_none() => {
                            node.options.extend_from_slice(&inner.options)
                        }
                        Mind::Node(inner) if inner.goal.is_some() => {
                            node.options.push(Choice { done: inner.goal.clone(), ..option })
                        }
                        _ => node.options.push(option),
                    }
                    if node.options.len() > MAX_STEPS {
                        return Err(Diagnostic::new(format!(
                            "this pattern is past the limit of {MAX_STEPS} steps"
                        ))
                        .at(node.place));
                    }
                }
            }
        }
        // Plans repeat names freely, but state is kept by name.
        let mut uses = FxHashMap::<&str, u32>::default();
        for option in &mut node.options {
            let name = option.name.as_str().split('#').next().unwrap_or("");
            let count = uses.entry(name).and_modify(|count| *count += 1).or_insert(1);
            option.name = if *count == 1 { Name::new(name) } else { Name::new(&format!("{name}#{count}")) };
        }
        node.finish()
    }

    fn step(&mut self, step: &'b PatternStep) -> Result<Choice> {
        let named = |run| Choice::new(Name::new(&step.name.text), step.name.place.clone(), run);
        if step.test.is_none() {
            return self.target(&step.name).map(named);
        }
        // A comparison is done at once if it holds. If not, it has nothing to run, so its pattern fails.
        let nothing = Mind::Node(BrainNode::new(NodeKind::Plan, step.name.place.clone()).finish()?);
        Ok(Choice { done: self.test(std::slice::from_ref(step))?, ..named(nothing) })
    }

    /// A competence, a pattern or an act.
    fn target(&mut self, name: &'b LapWord) -> Result<Mind> {
        let Some(definition) = self.plan.definitions.get(&name.text) else {
            return self.primitive(name);
        };
        if let Some(node) = self.built.get(&*name.text) {
            return Ok(Mind::Node(node.clone()));
        }
        if self.depth == MAX_DEPTH {
            return Err(Diagnostic::new(format!("the plan is nested past the limit of {MAX_DEPTH}"))
                .at(name.place.clone()));
        }
        self.depth += 1;
        let node = self.definition(definition)?;
        self.depth -= 1;
        self.call.admit(&node)?;
        self.built.insert(&name.text, node.clone());
        Ok(Mind::Node(node))
    }

    /// An empty list is no test: as a trigger it always holds, and as a goal it is never reached.
    fn test(&mut self, senses: &'b [plan::LapSense]) -> Result<Option<Condition>> {
        self.call.pay_for_options(senses.len())?;
        let sense = |spec: &'b plan::LapSense| match self.primitive(&spec.name)? {
            Mind::Function(function) => Ok(Sense { function, spec: spec.clone() }),
            Mind::Node(_) => {
                Err(Diagnostic::new(format!("the sense `{}` is given as a node", spec.name.text))
                    .at(spec.name.place.clone())
                    .help("only an act can be a node: a sense is a function of `me`"))
            }
        };
        Ok(Some(senses.iter().map(sense).collect::<Result<Rc<_>>>()?)
            .filter(|all| !all.is_empty())
            .map(Condition::Senses))
    }

    fn primitive(&mut self, name: &'b LapWord) -> Result<Mind> {
        let top = self.call.top();
        self.call.push_lookup(2, &name.text);
        let mind = if self.call.is_nil(top + 1) {
            // The rest is still built, so that all that is missing can be listed at once.
            self.missing.entry(&name.text).or_insert(name.place.clone());
            Ok(Mind::Function(Function { pin: self.call.pin(top + 1), place: None }))
        } else {
            self.call
                .mind(top + 1)
                .map_err(|problem| problem.within(format_args!("the primitive `{}`", name.text)))
        };
        self.call.truncate(top);
        mind
    }
}
