//! The values among which a search chooses. Every range is a list, so the values that it prints are the ones it played.

use indexmap::IndexSet;

use crate::defs::{Fact, Tunable};
use crate::diagnostic::Diagnostic;
use crate::lab::sweep::spell_out;
use crate::pack::{Overrides, number};
use crate::session::{LoadedPacks, Settable, typed};
use crate::sim::Setup;

/// A range with no step of its own is cut into at least this many.
const LEAST_STEPS: f64 = 100.0;
/// Whole numbers that span more than this are taken in tens, hundreds and so on.
const MAX_WHOLE_STEPS: f64 = 10_000.0;

pub struct Dimension {
    /// As it was typed.
    pub name: String,
    pub settable: Settable,
    /// Numbers are in order.
    pub values: Vec<Fact>,
    /// What it is now, if that is a number.
    pub present: Option<f64>,
}

impl Dimension {
    /// From a list as `sweep` takes it, but a range with no step may have fractions.
    pub fn new(
        loaded: &LoadedPacks,
        setup: &Setup,
        name: &str,
        settable: Settable,
        list: &str,
    ) -> Result<Dimension, Diagnostic> {
        let (defs, present) = (&loaded.defs, settable.number(&loaded.defs, setup));
        let accepts = |value: f64| {
            let mut overrides = Overrides::default();
            settable.set(Fact::number(value), &mut setup.clone(), &mut overrides);
            loaded.variant(&overrides).is_ok()
        };
        let ends = list.split_once("..").and_then(|(low, high)| number(low.trim()).zip(number(high.trim())));
        let texts = match ends.filter(|(low, high)| low < high && settable.has_ranges(defs)) {
            None => spell_out(list, settable.has_ranges(defs))?,
            Some((low, high)) => {
                // `5..15` for a count of hit points, but not `0..1` for a chance, nor `1..4` for what is now 2.5.
                let looks_whole = list.matches('.').count() == 2 && low.fract() == 0.0 && high.fract() == 0.0;
                let is_whole = looks_whole && high - low > 1.0 && present.is_none_or(|it| it.fract() == 0.0);
                let step = match settable.tunable() {
                    Some(Tunable { step, .. }) => *step,
                    None => (is_whole || !accepts(low.floor() + 0.5) && accepts(low.ceil()))
                        .then(|| power_of_ten((high - low) / MAX_WHOLE_STEPS * 10.0).max(1.0)),
                };
                let step = step.unwrap_or_else(|| power_of_ten((high - low) / LEAST_STEPS));
                spell_out(&format!("{low}..{high}:{step}"), true)?
            }
        };
        let values: IndexSet<Fact> =
            texts.iter().map(|text| settable.read(defs, text)).collect::<Result<_, _>>()?;
        let mut values: Vec<Fact> = values.into_iter().collect();
        if values.iter().all(|value| value.as_number().is_some()) {
            values.sort_by(|a, b| {
                a.as_number().partial_cmp(&b.as_number()).unwrap_or(std::cmp::Ordering::Equal)
            });
        }
        Ok(Dimension { name: name.into(), settable, values, present })
    }

    /// The value that is nearest to the present one, or else the middle one.
    pub(super) fn start(&self) -> usize {
        let distances = self.values.iter().map(|value| Some((value.as_number()? - self.present?).abs()));
        let known = distances.enumerate().filter_map(|(pick, distance)| Some((pick, distance?)));
        known.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(self.values.len() / 2, |(pick, _)| pick)
    }

    /// Such as "5..15 (11 values)".
    pub fn describe(&self) -> String {
        match &self.values[..] {
            [first, .., last] if self.values.len() > 4 => {
                format!("{}..{} ({} values)", typed(first), typed(last), self.values.len())
            }
            few => few.iter().map(typed).collect::<Vec<_>>().join(","),
        }
    }
}

/// The greatest that is not above a number.
fn power_of_ten(number: f64) -> f64 {
    format!("1e{}", (number.log10() + 1e-9).floor()).parse().unwrap_or(1.0)
}
