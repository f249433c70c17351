//! The order in which a decision's options are shown, and which of them are folded away.

use crate::sim::{Verdict, Weighed};

/// How much of a decision is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Full,
    /// Long lists end in a count.
    Folded,
}

impl Detail {
    /// How many of a list's items are shown. The count never stands for only one.
    pub(super) fn shown(self, count: usize, most: usize) -> usize {
        if self == Detail::Folded && count > most + 1 { most } else { count }
    }
}

const MAX_TARGETS: usize = 3;
const MAX_FINISHED_STEPS: usize = 3;

pub enum TreeRow {
    /// A place in the decision's options.
    Option(usize),
    Fold {
        depth: u16,
        count: usize,
        noun: &'static str,
    },
}

/// Each option is followed by those beneath it. An option's targets come best first.
pub fn option_tree(options: &[Weighed], detail: Detail) -> Vec<TreeRow> {
    let (mut roots, mut children, mut above) = (vec![], vec![vec![]; options.len()], Vec::<usize>::new());
    for (at, option) in options.iter().enumerate() {
        above.truncate(above.partition_point(|&parent| options[parent].depth < option.depth));
        above.last().map_or(&mut roots, |&parent| &mut children[parent]).push(at);
        above.push(at);
    }
    let (mut rows, mut pending) = (vec![], Vec::from_iter(arrange(options, &roots, detail).rev()));
    while let Some(row) = pending.pop() {
        if let TreeRow::Option(at) = row {
            pending.extend(arrange(options, &children[at], detail).rev());
        }
        rows.push(row);
    }
    rows
}

fn arrange(options: &[Weighed], siblings: &[usize], detail: Detail) -> std::vec::IntoIter<TreeRow> {
    let has_target = |at: usize| !options[at].target.is_nil();
    let is_finished =
        |at: usize| !has_target(at) && matches!(options[at].verdict, Verdict::Done | Verdict::Succeeded);
    let belong_together = |&a: &usize, &b: &usize| {
        is_finished(a) && is_finished(b)
            || has_target(a) && has_target(b) && options[a].name == options[b].name
    };
    let mut rows = vec![];
    for run in siblings.chunk_by(belong_together) {
        let fold =
            |count, noun| (count > 0).then(|| TreeRow::Fold { depth: options[run[0]].depth, count, noun });
        if has_target(run[0]) {
            let (most, ranked) = (detail.shown(run.len(), MAX_TARGETS), best_first(options, run));
            let is_shown = |&(rank, at): &(usize, usize)| rank < most || is_decisive(&options[at]);
            let before = rows.len();
            rows.extend(ranked.into_iter().enumerate().filter(is_shown).map(|(_, at)| TreeRow::Option(at)));
            rows.extend(fold(run.len() - (rows.len() - before), "more targets"));
        } else {
            let hidden = run.len() - detail.shown(run.len(), MAX_FINISHED_STEPS);
            rows.extend(fold(hidden, "earlier steps"));
            rows.extend(run[hidden..].iter().copied().map(TreeRow::Option));
        }
    }
    rows.into_iter()
}

/// Among equals, and where there are no scores, the one that decided comes first.
fn best_first(options: &[Weighed], targets: &[usize]) -> Vec<usize> {
    let score = |option: &Weighed| option.score.flatten().unwrap_or(f64::NEG_INFINITY);
    let mut ranked = targets.to_vec();
    ranked.sort_by(|&a, &b| {
        let (a, b) = (&options[a], &options[b]);
        score(b).total_cmp(&score(a)).then(is_decisive(b).cmp(&is_decisive(a)))
    });
    ranked
}

/// Whether the decision went through it.
pub fn is_decisive(option: &Weighed) -> bool {
    matches!(option.verdict, Verdict::Chosen | Verdict::Failed)
}
