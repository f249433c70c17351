//! What a comparison has found.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::inference::{Estimate, Inference};
use super::measures::Measure;
use super::pair::{Occasion, PairRecord, choice_key};
use super::plan::{ComparisonPlan, NEW, OLD};
use crate::defs::{Id, Name};
use crate::diagnostic::Diagnostic;
use crate::session::LoadedPacks;
use crate::sim::OptionName;

pub struct ComparisonFindings {
    /// How many seeds were played, from the first on.
    pub(super) pairs: usize,
    pub(super) identical: usize,
    /// What both versions have.
    pub(super) shared: Vec<SharedFinding>,
    pub(super) lone: Vec<LoneFinding>,
    pub(super) errors: Vec<ErrorFinding>,
}

pub(super) struct SharedFinding {
    pub measure: Measure,
    /// Over the seeds in which both versions have a value.
    pub means: [f64; 2],
    pub estimate: Estimate,
    /// Whether it is the same under both versions for every seed.
    pub is_constant: bool,
    /// There is one if it has moved.
    pub example: Option<Example>,
}

/// A metric, a brain or an option that only one version has.
pub(super) struct LoneFinding {
    pub measure: Measure,
    pub side: usize,
    pub mean: f64,
    /// There is none if it never came up.
    pub example: Option<Example>,
    /// A brain's outermost options, each with its share of the decisions.
    pub options: Vec<(String, f64)>,
}

pub(super) struct ErrorFinding {
    pub problem: Diagnostic,
    /// In how many games of each version.
    pub games: [usize; 2],
    pub example: Example,
}

/// A moment to watch.
#[derive(Clone, Copy)]
pub(super) struct Example {
    pub seed: u64,
    /// In each version.
    pub turns: [u32; 2],
    pub actor: Option<Id>,
}

impl Example {
    fn new(pair: &PairRecord, Occasion { turn, actor }: Occasion) -> Example {
        Example { seed: pair.seed, turns: pair.games.each_ref().map(|game| game.turns.min(turn)), actor }
    }
}

/// A version's brains, each with no path, and the options that they declare. They are by [`choice_key`].
pub(super) struct Repertoire(IndexMap<u64, (Name, Vec<OptionName>)>);

impl Repertoire {
    pub fn of(loaded: &LoadedPacks) -> Repertoire {
        let mut all = IndexMap::new();
        for brain in loaded.defs.brains.ids() {
            let mut path = vec![];
            all.insert(choice_key(brain, &path), (brain, vec![]));
            for (depth, name) in
                loaded.host.outline(brain).into_iter().skip(1).map(|it| (it.depth - 1, it.name))
            {
                path.splice(depth.., [name.into()]);
                all.insert(choice_key(brain, &path), (brain, path.clone()));
            }
        }
        Repertoire(all)
    }

    fn has(&self, brain: Name, path: &[OptionName]) -> bool {
        self.0.contains_key(&choice_key(brain, path))
    }
}

struct Evidence<'a> {
    plan: &'a ComparisonPlan,
    repertoires: &'a [Repertoire; 2],
    pairs: &'a [PairRecord],
}

impl ComparisonFindings {
    pub(super) fn new(
        plan: &ComparisonPlan,
        repertoires: &[Repertoire; 2],
        pairs: &[PairRecord],
    ) -> ComparisonFindings {
        let evidence = Evidence { plan, repertoires, pairs };
        let (mut shared, mut lone) = (vec![], Vec::<LoneFinding>::new());
        for measure in Measure::all(pairs).into_iter().chain(evidence.unchosen()) {
            if let Some(whole) = lone.iter_mut().find(|whole| is_part_of(&measure, &whole.measure)) {
                if matches!(&measure, Measure::Choice(_, path) if path.len() == 1) {
                    let side = whole.side;
                    let share = mean(pairs.iter().filter_map(|pair| measure.value(pair, side)));
                    whole.options.push((measure.name(), share));
                }
                continue;
            }
            match evidence.only_side(&measure) {
                Some(side) => lone.push(evidence.lone(measure, side)),
                None => shared.extend(Some(measure).filter(|it| !it.is_redundant(pairs))),
            }
        }
        let mut inference = Inference::new(pairs.len());
        for measure in &shared {
            inference.add(&Vec::from_iter(pairs.iter().map(|pair| measure.difference(pair))));
        }
        let shared = shared.into_iter().zip(inference.estimates());
        ComparisonFindings {
            pairs: pairs.len(),
            identical: pairs.iter().filter(|pair| pair.is_identical).count(),
            shared: shared.map(|(measure, estimate)| evidence.shared(measure, estimate)).collect(),
            lone,
            errors: evidence.errors(),
        }
    }

    /// How many measures have moved, with what only one version has.
    pub fn changes(&self) -> usize {
        let lone_errors = self.errors.iter().filter(|error| error.games.contains(&0));
        self.shared.iter().filter(|it| it.estimate.has_moved()).count()
            + self.lone.len()
            + lone_errors.count()
    }

    pub fn has_errors_now(&self) -> bool {
        self.errors.iter().any(|error| error.games[NEW] > 0)
    }
}

impl Evidence<'_> {
    /// The options that one version declares and the other does not, and that a brain never chose although it decided.
    fn unchosen(&self) -> Vec<Measure> {
        let met: FxHashSet<u64> = self.pairs.iter().flat_map(|pair| pair.choices.keys().copied()).collect();
        let own = |side: usize| {
            let other = &self.repertoires[1 - side].0;
            self.repertoires[side].0.iter().filter(|(key, _)| !other.contains_key(*key))
        };
        let unchosen = own(OLD).chain(own(NEW)).filter(|(key, _)| !met.contains(*key));
        let options =
            unchosen.map(|(_, option)| option).filter(|(brain, _)| met.contains(&choice_key(*brain, &[])));
        options.map(|(brain, path)| Measure::Choice(*brain, path.clone())).collect()
    }

    /// The version that alone has something. That it never came up under the other is not enough, as it may be rare.
    fn only_side(&self, measure: &Measure) -> Option<usize> {
        let is_seen = |side: usize| match measure {
            Measure::Metric(name) => {
                self.pairs.iter().any(|pair| pair.games[side].metrics.contains_key(name))
            }
            _ => self.pairs.iter().any(|pair| measure.value(pair, side) > Some(0.0)),
        };
        let alone = |has: &dyn Fn(usize) -> bool, side: usize| has(side) && !has(1 - side);
        let declares =
            |brain, path: &[OptionName], side| alone(&|it| self.repertoires[it].has(brain, path), side);
        let mentions = |name: &str, side| alone(&|it| self.plan.versions[it].mentions(name), side);
        [OLD, NEW].into_iter().filter(|side| !is_seen(1 - side)).find(|&side| match measure {
            Measure::Metric(name) => mentions(name, side),
            Measure::Brain(brain) => declares(*brain, &[], side),
            Measure::Choice(brain, path) => {
                let is_named = || path.last().is_some_and(|name| mentions(name.as_str(), side));
                !self.repertoires[1 - side].has(*brain, path) && (declares(*brain, path, side) || is_named())
            }
            _ => false,
        })
    }

    fn lone(&self, measure: Measure, side: usize) -> LoneFinding {
        let value = |pair| measure.value(pair, side);
        let shown =
            self.pairs.iter().filter(|pair| value(pair).is_some_and(|it| it > 0.0 || !measure.is_share()));
        LoneFinding {
            mean: mean(self.pairs.iter().filter_map(value)),
            example: clearest(&measure, shown, side),
            options: vec![],
            measure,
            side,
        }
    }

    fn shared(&self, measure: Measure, estimate: Estimate) -> SharedFinding {
        let differences = || self.pairs.iter().filter_map(|pair| Some((pair, measure.difference(pair)?)));
        let example = || {
            let mut alike = Vec::from_iter(differences().filter(|(_, it)| it * estimate.mean.signum() > 0.0));
            // The larger half, in which there is something to see.
            alike.sort_by(|(_, a), (_, b)| b.abs().total_cmp(&a.abs()));
            let least = alike.get(alike.len() / 2)?.1.abs();
            let clear = alike.iter().filter(|(_, it)| it.abs() >= least).map(|(pair, _)| *pair);
            clearest(&measure, clear, if estimate.mean > 0.0 { NEW } else { OLD })
        };
        SharedFinding {
            means: [OLD, NEW]
                .map(|side| mean(self.pairs.iter().filter_map(|pair| Some(measure.values(pair)?[side])))),
            is_constant: estimate.pairs > 0 && differences().all(|(_, it)| it == 0.0),
            example: estimate.has_moved().then(example).flatten(),
            estimate,
            measure,
        }
    }

    /// An edit moves lines, so an error is known by the text of its line.
    fn errors(&self) -> Vec<ErrorFinding> {
        let mut found = IndexMap::<_, ErrorFinding>::new();
        for (side, pair) in
            [NEW, OLD].into_iter().flat_map(|side| self.pairs.iter().map(move |pair| (side, pair)))
        {
            let mut counted = FxHashSet::default();
            for (problem, turn) in &pair.games[side].errors {
                let line = problem
                    .place
                    .as_ref()
                    .map(|at| (&*at.file.pack, &*at.file.path, at.file.line(at.line).trim()));
                let key = line.unwrap_or(("", "", &problem.message));
                let example = Example::new(pair, Occasion { turn: *turn, actor: None });
                let first = || ErrorFinding { problem: problem.clone(), games: [0; 2], example };
                found.entry(key).or_insert_with(first).games[side] += usize::from(counted.insert(key));
            }
        }
        found.into_values().collect()
    }
}

/// The moment that comes soonest after the games part, when the least else differs between them.
fn clearest<'a>(
    measure: &Measure,
    pairs: impl Iterator<Item = &'a PairRecord>,
    greater: usize,
) -> Option<Example> {
    let examples =
        pairs.filter_map(|pair| Some((pair, Example::new(pair, measure.occasion(pair, greater)?))));
    let rank = |(pair, example): &(&PairRecord, Example)| {
        let turn = example.turns[OLD].max(example.turns[NEW]);
        (pair.parted.map_or(0, |parted| turn.saturating_sub(parted)), turn, pair.seed)
    };
    examples.min_by_key(rank).map(|(_, example)| example)
}

fn is_part_of(part: &Measure, whole: &Measure) -> bool {
    match (part, whole) {
        (Measure::Recorded(name), Measure::Metric(metric)) => name == metric,
        (Measure::Choice(brain, _), Measure::Brain(other)) => brain == other,
        (Measure::Choice(brain, path), Measure::Choice(other, above)) => {
            brain == other && path.starts_with(above)
        }
        _ => false,
    }
}

/// It is 0 without values.
fn mean(values: impl Iterator<Item = f64> + Clone) -> f64 {
    let (count, sum) = (values.clone().count().max(1) as f64, values.clone().sum::<f64>());
    if sum.is_finite() { sum / count + 0.0 } else { values.map(|value| value / count).sum() }
}
