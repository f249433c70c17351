//! Where an actor has got to in its brain's nodes.

use thin_vec::ThinVec;

use super::{OptionName, Task};
use crate::defs::{Fact, Id, Name};

/// The names of options, from the root down.
pub type ChoicePath = smallvec::SmallVec<[OptionName; 1]>;

/// All that counting needs of a decision. It costs far less than a trace.
pub struct ChoiceMade {
    pub actor: Id,
    pub brain: Name,
    pub path: ChoicePath,
}

#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// How many decisions its brain has made.
    pub decisions: u32,
    /// What it chose in the last one.
    pub chose: ChoicePath,
    /// Sorted by path. Nodes that need no state have none.
    pub(crate) nodes: ThinVec<(u64, NodeState)>,
    /// Sorted by key.
    pub(crate) tasks: ThinVec<(u64, Task)>,
}

#[derive(Clone, Debug, Default)]
pub struct NodeState {
    /// The decision in which the node last gave an action.
    pub acted: u32,
    /// A sequence's next step, or a machine's present state.
    pub at: Option<Name>,
    /// The option that last acted, and its target.
    pub winner: Option<Name>,
    pub target: Fact,
    /// On how many decisions running `winner` has been chosen.
    pub streak: u32,
    /// The options that have used up their tries.
    pub spent: Vec<Name>,
    /// The options that have an `every`, each with the turn in which it last acted.
    pub resting: Vec<(Name, u32)>,
    /// Those of them that are in the middle of something, and so do not rest yet.
    pub under_way: Vec<Name>,
    /// The key of the task that it lies within, or 0.
    pub scope: u64,
    /// Whether a refused action sends the node back to its start.
    pub is_sequence: bool,
}

impl Progress {
    /// A node's state. `path` is a hash of the option names that lead to it, so it survives a reload.
    pub fn node(&self, path: u64) -> Option<&NodeState> {
        self.find(path).ok().map(|at| &self.nodes[at].1)
    }

    /// Gives the number of other states that had to make room.
    pub fn set_node(&mut self, path: u64, state: NodeState) -> usize {
        match self.find(path) {
            Ok(at) => self.nodes[at].1 = state,
            // A node that has never got anywhere has nothing to keep.
            Err(_) if state.at.is_none() && state.winner.is_none() && state.resting.is_empty() => {}
            Err(at) => {
                // A state is large, and most brains need one or two.
                self.nodes.reserve_exact(usize::from(self.nodes.len() < 4));
                self.nodes.insert(at, (path, state));
                return self.nodes.len() - 1 - at;
            }
        }
        0
    }

    pub(super) fn bytes(&self) -> usize {
        let (targets, tasks) = (
            self.nodes.iter().map(|(_, node)| node.target.bytes()),
            self.tasks.iter().map(|(_, task)| task.bytes()),
        );
        size_of_val(&self.nodes[..]) + targets.chain(tasks).sum::<usize>()
    }

    /// Restarts the sequences that gave the action which has just been refused.
    pub(super) fn refused(&mut self) {
        let involved =
            self.nodes.iter_mut().filter(|(_, node)| node.is_sequence && node.acted == self.decisions);
        involved.for_each(|(_, node)| node.at = None);
    }

    /// Extends each rest and timeout by the turns for which the level was frozen.
    pub(super) fn postpone(&mut self, turns: u32) {
        let rests = self.nodes.iter_mut().flat_map(|(_, node)| &mut node.resting);
        let timeouts = self.tasks.iter_mut().filter_map(|(_, task)| task.since.as_mut());
        rests.map(|(_, since)| since).chain(timeouts).for_each(|since| *since = since.saturating_add(turns));
    }

    fn find(&self, path: u64) -> Result<usize, usize> {
        self.nodes.binary_search_by_key(&path, |(path, _)| *path)
    }
}
