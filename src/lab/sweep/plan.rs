//! Which runs a sweep has, and in what order.

use std::ops::RangeInclusive;

use crate::defs::{Defs, Fact, Text};
use crate::diagnostic::Diagnostic;
use crate::lab::cell;
use crate::pack::Overrides;
use crate::random::derive;
use crate::session::Settable;
use crate::sim::{Setup, can_end};

pub(super) const MAX_VALUES: usize = 100_000;
/// The columns that every table has.
const FIXED: [&str; 6] = ["run", "seed", "turn", "outcome", "error", "sweep"];

/// Something to set, and the values to try.
pub struct Axis {
    /// As it was typed.
    pub param: Text,
    pub settable: Settable,
    pub values: Vec<Fact>,
    /// Whether it is a column of a list of points. Those come first, and change together.
    pub is_of_points: bool,
}

/// Runs are numbered as nested loops would meet them: the first param outermost, and the seed innermost.
pub struct SweepPlan {
    /// What every run starts from.
    pub setup: Setup,
    pub axes: Vec<Axis>,
    pub turns: u32,
    pub can_end: bool,
    /// Whether the table has a row for each turn.
    pub is_per_turn: bool,
    /// A hash of all that decides the rows, so that those of different sweeps are never mixed.
    pub id: String,
    pub(super) param_columns: Vec<String>,
    first_seed: u64,
    seeds: u64,
    runs: u64,
}

impl SweepPlan {
    pub fn new(
        defs: &Defs,
        setup: Setup,
        axes: Vec<Axis>,
        seeds: RangeInclusive<u64>,
        turns: u32,
        is_per_turn: bool,
    ) -> Result<SweepPlan, Diagnostic> {
        let too_many = || Diagnostic::new("this sweep has too many runs to count");
        let count = (seeds.end() - seeds.start()).checked_add(1).ok_or_else(too_many)?;
        let mut loops = axes.iter().enumerate().filter(|(index, axis)| *index == 0 || !axis.is_of_points);
        let runs = loops.try_fold(count, |runs, (_, axis)| runs.checked_mul(axis.values.len() as u64));
        let game = setup.game;

        let mut about = format!("{} {game} {seeds:?} {turns} {is_per_turn}", env!("CARGO_PKG_VERSION"));
        defs.packs.iter().for_each(|pack| about += &format!(" {} {}", pack.id, pack.digest));
        for (side, brain) in &setup.entrants {
            about += &format!(" {side} {} {:?}", brain.bare(), setup.side_numbers.get(side));
        }
        let mut param_columns = vec![];
        for (index, Axis { param, settable, values, is_of_points }) in axes.iter().enumerate() {
            if axes[..index].iter().any(|earlier| earlier.settable.path() == settable.path()) {
                let twice = Diagnostic::new(format!("the param `{param}` is set twice"));
                return Err(twice.help(format!("list its values together: --set {param}=A,B")));
            }
            about += &format!(" {param} {}", Fact::list(values.iter().cloned()).to_json());
            about.extend(is_of_points.then_some(" point"));
            param_columns.push(column(param, "param_", &[&param_columns]));
        }
        Ok(SweepPlan {
            setup,
            axes,
            turns,
            can_end: can_end(defs, game),
            is_per_turn,
            // The letter keeps it from being read as a number.
            id: format!("s{:08x}", derive(0, &about) as u32),
            param_columns,
            first_seed: *seeds.start(),
            seeds: count,
            runs: runs.ok_or_else(too_many)?,
        })
    }

    pub fn runs(&self) -> u64 {
        self.runs
    }

    pub fn combinations(&self) -> u64 {
        self.runs / self.seeds
    }

    pub fn seed(&self, run: u64) -> u64 {
        self.first_seed + run % self.seeds
    }

    pub fn combination(&self, run: u64) -> u64 {
        run / self.seeds
    }

    /// Which of each axis's values a combination has.
    pub(super) fn picks(&self, combination: u64) -> impl Iterator<Item = usize> {
        self.axes.iter().enumerate().scan(self.combinations(), move |stride, (index, axis)| {
            if index == 0 || !axis.is_of_points {
                *stride /= axis.values.len() as u64;
            }
            Some((combination / *stride % axis.values.len() as u64) as usize)
        })
    }

    pub fn values(&self, combination: u64) -> impl Iterator<Item = (&Axis, &Fact)> {
        self.axes.iter().zip(self.picks(combination)).map(|(axis, pick)| (axis, &axis.values[pick]))
    }

    /// How a run starts, and what it changes in the packs.
    pub fn start(&self, run: u64) -> (Setup, Overrides) {
        let (mut setup, mut overrides) =
            (Setup { seed: self.seed(run), ..self.setup.clone() }, Overrides::default());
        for (axis, value) in self.values(self.combination(run)) {
            axis.settable.set(value.clone(), &mut setup, &mut overrides);
        }
        (setup, overrides)
    }

    /// Such as "size=large, regrowth=5": the params that vary, but for one.
    pub fn label(&self, combination: u64, except: Option<&Text>) -> String {
        let varied =
            self.values(combination).filter(|(axis, _)| axis.values.len() > 1 && Some(&axis.param) != except);
        varied
            .map(|(axis, value)| format!("{}={}", axis.param, written(value)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// The column for a metric, given those that the run's earlier metrics have.
    pub fn metric_column(&self, metric: &str, earlier: &[String]) -> String {
        column(metric, "metric_", &[&self.param_columns, earlier])
    }
}

/// A name for a column, with a prefix if it is taken.
fn column(name: &str, prefix: &str, taken: &[&[String]]) -> String {
    let mut name = cell::text(name);
    while name.is_empty() || FIXED.contains(&&*name) || taken.iter().any(|names| names.contains(&name)) {
        name.insert_str(0, prefix);
    }
    name
}

/// A param's value as a cell.
pub(super) fn written(value: &Fact) -> String {
    match value {
        Fact::Nil => String::new(),
        Fact::Number(number) => cell::number(*number),
        Fact::Text(text) => cell::text(text),
        other => cell::text(&other.to_json().to_string()),
    }
}

/// The values in `1,2,5..20:5`, each as it would be typed. Commas within brackets do not separate, and only
/// numbers have ranges.
pub fn spell_out(list: &str, has_ranges: bool) -> Result<Vec<String>, Diagnostic> {
    let mut depth = 0;
    let items = list.split(|c| {
        depth += i32::from(matches!(c, '[' | '{')) - i32::from(matches!(c, ']' | '}'));
        c == ',' && depth <= 0
    });
    let mut values = vec![];
    for item in items.map(str::trim) {
        match item.split_once("..").filter(|_| has_ranges && !item.starts_with(['[', '{'])) {
            Some((first, rest)) => values.extend(range(item, first, rest)?),
            None => values.push(item.into()),
        }
    }
    Ok(values)
}

fn range(item: &str, first: &str, rest: &str) -> Result<impl Iterator<Item = String> + use<>, Diagnostic> {
    let wrong = |why: &str| {
        Diagnostic::new(format!("the range `{item}` {why}")).help("write one such as 1..5, or 0..1:0.25")
    };
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let numbers = [first, last, step].map(|text| text.trim().parse().ok().filter(|n: &f64| n.is_finite()));
    let [Some(first), Some(last), Some(step)] = numbers else {
        return Err(wrong("has something that is not a number"));
    };
    if step <= 0.0 || last < first {
        return Err(wrong("must go from low to high, with a step above 0"));
    }
    let steps = ((last - first) / step + 1e-9).floor();
    if steps >= MAX_VALUES as f64 {
        return Err(wrong(&format!("has more than {MAX_VALUES} values")));
    }
    if steps == 0.0 && last > first && !rest.contains(':') {
        return Err(wrong("needs a step"));
    }
    // Rounding far below the step makes three steps of 0.1 the 0.3 that was meant.
    let finest = if first == 0.0 { step } else { step.min(first.abs()) };
    let places = (8.0 - finest.log10().floor()).max(0.0) as usize;
    Ok((0..=steps as u32).map(move |nth| format!("{:.places$}", first + f64::from(nth) * step)))
}
