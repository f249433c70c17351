//! A whole mind: the options that a decision weighed, among all the others that the brain has.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

use super::timeline::short;
use crate::defs::{Fact, Name};
use crate::diagnostic::Place;
use crate::script::OutlineRow;
use crate::session::LoadedPacks;
use crate::sim::{Decision, Shown, Verdict, Weighed};
use crate::ui::frame::flat;
use crate::ui::workbench::band::Band;
use crate::ui::workbench::frame::{Glow, MindRow};
use crate::view::why::describe;
use crate::view::{Detail, TreeRow, option_tree};

const MAX_ROWS: usize = 600;
const MAX_CONSIDERED: usize = 12;

pub struct PlacedRow {
    pub row: MindRow,
    pub place: Option<Place>,
}

/// An option that the brain is known to have, whether or not this decision came to it.
#[derive(Default)]
struct KnownOption {
    place: Option<Place>,
    node: Option<&'static str>,
    /// Whether a node lists it. If not, it has only been met in some decision.
    is_declared: bool,
    beneath: IndexMap<String, KnownOption>,
}

impl KnownOption {
    fn at(&mut self, path: &[String]) -> &mut KnownOption {
        path.iter().fold(self, |option, name| option.beneath.entry(name.clone()).or_default())
    }

    fn of(loaded: &LoadedPacks, brain: Name, band: Option<&Band>) -> KnownOption {
        let (mut root, mut path) = (KnownOption::default(), vec![]);
        let outline = loaded.with_hosts(|host| host.outline(brain)).into_iter().find(|rows| !rows.is_empty());
        for OutlineRow { depth, name, place, node } in outline.into_iter().flatten().take(MAX_ROWS) {
            path.truncate(depth);
            path.push(name.to_string());
            *root.at(&path[1..]) =
                KnownOption { place: Some(place), node, is_declared: true, ..Default::default() };
        }
        // What was met under another version of its file may be gone.
        let is_current = |place: &Place| {
            let pack = loaded.packs.iter().find(|pack| pack.id == place.file.pack);
            pack.and_then(|pack| pack.source.files.get(&place.file.path)) == Some(&place.file.text)
        };
        for ((_, path), (_, place)) in
            band.iter().flat_map(|band| &band.met).filter(|(key, _)| key.0 == brain)
        {
            if is_current(place) {
                root.at(path).place.get_or_insert_with(|| place.clone());
            }
        }
        root
    }
}

struct TreeBuilder<'a> {
    options: &'a [Weighed],
    /// The decision's rows, in the order shown.
    traced: Vec<TreeRow>,
    /// The paths of all that it weighed, folded away or not.
    weighed: BTreeSet<String>,
    best: f64,
    rows: Vec<PlacedRow>,
}

/// The brain's row, and then its options, each followed by those beneath it.
pub fn tree(
    loaded: &LoadedPacks,
    brain: Name,
    decision: Option<&Decision>,
    band: Option<&Band>,
    detail: Detail,
) -> Vec<PlacedRow> {
    let (known, options) = (KnownOption::of(loaded, brain, band), decision.map_or(&[][..], |it| &it.options));
    let root = MindRow {
        path: Some(String::new()),
        name: flat(brain.bare()),
        node: known.node,
        has_breakpoint: Some(false),
        glow: decision.map_or(Glow::Unvisited, |it| if it.has_erred() { Glow::Error } else { Glow::Chosen }),
        considered: decision.map(|it| considered(&it.shown)).unwrap_or_default(),
        ..MindRow::default()
    };
    let mut names = vec![];
    let weighed = options.iter().map(|option| {
        names.truncate(option.depth.into());
        names.push(option.name.as_str());
        flat(names.join("/"))
    });
    let scores = options.iter().filter_map(|option| option.score.flatten());
    let mut builder = TreeBuilder {
        options,
        traced: option_tree(options, detail),
        weighed: weighed.collect(),
        best: scores.filter(|score| score.is_finite()).fold(1.0, f64::max),
        rows: vec![PlacedRow { row: root, place: known.place.clone() }],
    };
    builder.add_beneath("", 0, &known, 0..builder.traced.len());
    builder.rows
}

impl TreeBuilder<'_> {
    /// Adds the options at one depth, of which the decision has these rows.
    fn add_beneath(
        &mut self,
        above: &str,
        depth: usize,
        known: &KnownOption,
        traced: std::ops::Range<usize>,
    ) {
        let path = |name: &str| flat(if depth == 0 { name.into() } else { format!("{above}/{name}") });
        // Declared options keep their order. Steps and transitions come as they were weighed, ahead of those.
        let rank = |name: &str| known.beneath.get_full(name).filter(|it| it.2.is_declared).map(|it| it.0 + 1);
        let (mut siblings, mut last) = (vec![], 0);
        for at in traced.clone().filter(|&at| self.depth_of(at) == depth) {
            if let TreeRow::Option(option) = self.traced[at] {
                last = rank(self.options[option].name.as_str()).unwrap_or(0);
            }
            siblings.push((last, Ok(at)));
        }
        let unvisited = known.beneath.iter().filter(|(name, _)| !self.weighed.contains(&path(name)));
        siblings
            .extend(unvisited.map(|(name, option)| (rank(name).unwrap_or(usize::MAX), Err((name, option)))));
        siblings.sort_by_key(|(rank, _)| *rank);

        let (nothing, mut shown) = (KnownOption::default(), BTreeMap::new());
        for (_, sibling) in siblings {
            if self.rows.len() >= MAX_ROWS {
                return;
            }
            let (name, row, place, below) = match sibling.map(|at| (at, &self.traced[at])) {
                Ok((_, TreeRow::Fold { count, noun, .. })) => {
                    let row =
                        MindRow { depth: depth + 1, name: format!("{count} {noun}"), ..MindRow::default() };
                    self.rows.push(PlacedRow { row, place: None });
                    continue;
                }
                Ok((at, &TreeRow::Option(option))) => {
                    let end =
                        (at + 1..traced.end).find(|&next| self.depth_of(next) <= depth).unwrap_or(traced.end);
                    let option = &self.options[option];
                    (option.name.as_str(), self.lit(option), Some(option.place.clone()), at + 1..end)
                }
                Err((name, option)) => (name.as_str(), MindRow::default(), option.place.clone(), 0..0),
            };
            let option = known.beneath.get(name).unwrap_or(&nothing);
            // A goal and a machine's transitions are weighed, but are never the choice.
            let is_check = !option.is_declared && (name == "(goal)" || known.node == Some("fsm"));
            let row = MindRow {
                depth: depth + 1,
                path: Some(path(name)),
                name: flat(name),
                node: option.node,
                has_breakpoint: (!is_check).then_some(false),
                ..row
            };
            // A brain that is asked twice in one decision weighs its options twice.
            let earlier = shown.insert(name, row.clone());
            if option.is_declared && below.is_empty() && earlier.as_ref() == Some(&row) {
                continue;
            }
            self.rows.push(PlacedRow { row, place });
            // What lies beneath is shown once, and not again for each target that got nowhere.
            if earlier.is_none() || !below.is_empty() {
                self.add_beneath(&path(name), depth + 1, option, below);
            }
        }
    }

    fn depth_of(&self, at: usize) -> usize {
        match self.traced[at] {
            TreeRow::Option(option) => self.options[option].depth.into(),
            TreeRow::Fold { depth, .. } => depth.into(),
        }
    }

    fn lit(&self, option: &Weighed) -> MindRow {
        let glow = match option.verdict {
            Verdict::Chosen => Glow::Chosen,
            Verdict::Failed => Glow::Error,
            Verdict::Passed | Verdict::Overruled => Glow::Passed,
            Verdict::CouldNotAct | Verdict::TimedOut => Glow::CouldNotAct,
            Verdict::Succeeded | Verdict::Done | Verdict::Followed => Glow::Succeeded,
            Verdict::NotOnOffer | Verdict::NoTargets | Verdict::OutOfTries | Verdict::Resting => Glow::Closed,
        };
        let score = option.score.flatten();
        let verdict = match (option.verdict, &option.result) {
            _ if score.is_some_and(f64::is_infinite) => {
                format!("{}: {}", option.verdict.describe(), Fact::number(score.unwrap_or(0.0)))
            }
            (Verdict::NotOnOffer, _) if !option.when => "when: false".into(),
            (verdict, Fact::Nil | Fact::Bool(true)) => verdict.describe().into(),
            (verdict, result) => format!("{}: {}", verdict.describe(), describe(result, Detail::Folded)),
        };
        MindRow {
            target: if option.target.is_nil() {
                String::new()
            } else {
                flat(describe(&option.target, Detail::Folded))
            },
            glow,
            verdict: flat(verdict),
            score: score.filter(|it| it.is_finite()).map(|it| (short(it), short((it / self.best).max(0.0)))),
            considered: considered(&option.shown),
            ..MindRow::default()
        }
    }
}

fn considered(shown: &Shown) -> Vec<(String, String)> {
    let values = shown.considered.iter().take(MAX_CONSIDERED);
    values.map(|(name, value)| (flat(name), flat(describe(value, Detail::Folded)))).collect()
}
