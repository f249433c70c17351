//! Writes a sweep's CSV.

use std::collections::BTreeSet;
use std::path::Path;

use super::plan::written;
use super::{RunRecord, SweepPlan};
use crate::diagnostic::{Diagnostic, cannot_write};
use crate::lab::cell;
use crate::session::WholeFile;

/// The columns after the metrics. A row that was cut short lacks its `sweep`.
pub(super) const LAST: [&str; 3] = ["outcome", "error", "sweep"];

/// The columns before the metrics.
pub(super) fn first_columns(plan: &SweepPlan) -> impl Iterator<Item = &str> {
    ["run", "seed"].into_iter().chain(plan.param_columns.iter().map(String::as_str)).chain(["turn"])
}

pub struct SweepTable<'a> {
    plan: &'a SweepPlan,
    path: &'a Path,
    metrics: &'a BTreeSet<String>,
    writer: csv::Writer<WholeFile>,
}

impl<'a> SweepTable<'a> {
    pub fn create(
        path: &'a Path,
        plan: &'a SweepPlan,
        metrics: &'a BTreeSet<String>,
    ) -> Result<SweepTable<'a>, Diagnostic> {
        let mut writer = csv::Writer::from_writer(WholeFile::create(path).map_err(cannot_write(path))?);
        let header = first_columns(plan).chain(metrics.iter().map(String::as_str)).chain(LAST);
        writer.write_record(header).map_err(cannot_write(path))?;
        Ok(SweepTable { plan, path, metrics, writer })
    }

    pub fn add(&mut self, record: &RunRecord) -> Result<(), Diagnostic> {
        let (plan, last) = (self.plan, record.samples.len().saturating_sub(1));
        let mut first = vec![record.run.to_string(), plan.seed(record.run).to_string()];
        first.extend(plan.values(plan.combination(record.run)).map(|(_, value)| written(value)));
        let places: Vec<_> =
            self.metrics.iter().map(|metric| record.metrics.iter().position(|own| own == metric)).collect();
        for (index, sample) in record.samples.iter().enumerate().skip(if plan.is_per_turn { 0 } else { last })
        {
            let values = places.iter().map(|&place| Some(cell::number((*sample.values.get(place?)?)?)));
            let ending = [&record.outcome, &record.error].map(|text| text.clone().filter(|_| index == last));
            let rest = values.chain(ending).map(Option::unwrap_or_default);
            let row =
                first.iter().cloned().chain([sample.turn.to_string()]).chain(rest).chain([plan.id.clone()]);
            self.writer.write_record(row).map_err(cannot_write(self.path))?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), Diagnostic> {
        self.writer.into_inner().map_err(cannot_write(self.path))?.finish().map_err(cannot_write(self.path))
    }
}
