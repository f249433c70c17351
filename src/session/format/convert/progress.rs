//! Where an actor has got to in its brain.

use std::sync::Arc;

use super::{Result, stored};
use crate::diagnostic::Diagnostic;
use crate::sim::{FinishedStep, NodeState, Progress, Task};

impl From<&Progress> for stored::Plan {
    fn from(Progress { decisions, chose, nodes, tasks }: &Progress) -> Self {
        Self {
            decisions: *decisions,
            chose: chose.iter().map(|name| name.as_str().into()).collect(),
            nodes: nodes.iter().map(|(path, node)| (*path, store_node(node.clone()))).collect(),
            tasks: tasks.iter().map(|(key, task)| (*key, store_task(task.clone()))).collect(),
        }
    }
}

impl TryFrom<stored::Plan> for Progress {
    type Error = Diagnostic;
    fn try_from(stored::Plan { decisions, chose, nodes, tasks }: stored::Plan) -> Result<Progress> {
        // The search for what lies within a task ends only if no two have one key.
        if !tasks.is_sorted_by(|a, b| a.0 < b.0) {
            return Err(Diagnostic::new("the saved state is damaged: its parts do not match"));
        }
        Ok(Progress {
            decisions,
            chose: chose.into_iter().map(Into::into).collect(),
            nodes: nodes.into_iter().map(|(path, it)| Ok((path, node(it)?))).collect::<Result<_>>()?,
            tasks: tasks.into_iter().map(|(key, it)| Ok((key, task(it)?))).collect::<Result<_>>()?,
        })
    }
}

#[rustfmt::skip]
fn store_node(it: NodeState) -> stored::NodeState {
    let NodeState { acted, at, winner, target, streak, spent, resting, under_way, scope, is_sequence } = it;
    let target = (&target).into();
    stored::NodeState { acted, at, winner, target, streak, spent, resting, under_way, scope, is_sequence }
}

#[rustfmt::skip]
fn node(it: stored::NodeState) -> Result<NodeState> {
    let stored::NodeState { acted, at, winner, target, streak, spent, resting, under_way, scope, is_sequence } = it;
    let target = target.try_into()?;
    Ok(NodeState { acted, at, winner, target, streak, spent, resting, under_way, scope, is_sequence })
}

fn store_task(it: Task) -> stored::Task {
    let Task { scope, family, seen, acted, finished, present, since, successes, failures, stake: _ } = it;
    let finished = finished.iter().map(|step| (step.name.clone(), (&step.result).into())).collect();
    stored::Task { scope, family, seen, acted, finished, present, since, successes, failures }
}

fn task(it: stored::Task) -> Result<Task> {
    let stored::Task { scope, family, seen, acted, finished, present, since, successes, failures } = it;
    let steps =
        finished.into_iter().map(|(name, result)| Ok(FinishedStep { name, result: result.try_into()? }));
    let finished = Arc::new(steps.collect::<Result<_>>()?);
    Ok(Task { scope, family, seen, acted, finished, present, since, successes, failures, stake: None })
}
