//! A sweep's CSV: writing it, and reading the parts that shards wrote.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use csv::StringRecord;

use super::plan::written;
use super::{Plan, Record, Sample};
use crate::diagnostic::{Diagnostic, cannot_read, cannot_write};
use crate::lab::cell;
use crate::session::WholeFile;

/// The columns after the metrics. A row that was cut short lacks its `sweep`.
const LAST: [&str; 3] = ["outcome", "error", "sweep"];

/// The columns before the metrics.
fn first_columns(plan: &Plan) -> impl Iterator<Item = &str> {
    ["run", "seed"].into_iter().chain(plan.param_columns.iter().map(String::as_str)).chain(["turn"])
}

pub struct Table<'a> {
    plan: &'a Plan,
    path: &'a Path,
    metrics: &'a BTreeSet<String>,
    writer: csv::Writer<WholeFile>,
}

impl<'a> Table<'a> {
    pub fn create(
        path: &'a Path,
        plan: &'a Plan,
        metrics: &'a BTreeSet<String>,
    ) -> Result<Table<'a>, Diagnostic> {
        let mut writer = csv::Writer::from_writer(WholeFile::create(path).map_err(cannot_write(path))?);
        let header = first_columns(plan).chain(metrics.iter().map(String::as_str)).chain(LAST);
        writer.write_record(header).map_err(cannot_write(path))?;
        Ok(Table { plan, path, metrics, writer })
    }

    pub fn add(&mut self, record: &Record) -> Result<(), Diagnostic> {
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

/// The tables of a sweep's shards, which between them hold each of its runs once.
pub struct Parts<'a> {
    plan: &'a Plan,
    paths: &'a [PathBuf],
    pub metrics: BTreeSet<String>,
}

impl<'a> Parts<'a> {
    /// Reads them through, so that nothing is written unless they are whole.
    pub fn open(paths: &'a [PathBuf], plan: &'a Plan) -> Result<Parts<'a>, Diagnostic> {
        let (parts, mut metrics) = (Parts { plan, paths, metrics: BTreeSet::new() }, BTreeSet::new());
        parts.read(|record| {
            metrics.extend(record.metrics.iter().cloned());
            Ok(())
        })?;
        Ok(Parts { metrics, ..parts })
    }

    /// Visits every run, in order.
    pub fn read(&self, mut visit: impl FnMut(&Record) -> Result<(), Diagnostic>) -> Result<(), Diagnostic> {
        let mut heads = BTreeMap::new();
        let advance = |heads: &mut BTreeMap<_, (Record, Part<'a>)>, mut part: Part<'a>| {
            let Some(record) = part.next_run()? else { return Ok(()) };
            let (run, path) = (record.run, part.path.display());
            heads.insert(run, (record, part)).map_or(Ok(()), |(_, other)| {
                Err(Diagnostic::new(format!("run {run} is in both {} and {path}", other.path.display())))
            })
        };
        self.paths.iter().try_for_each(|path| advance(&mut heads, Part::open(path, self.plan)?))?;
        for run in 0..self.plan.runs() {
            let (record, part) = heads.remove(&run).ok_or_else(|| {
                Diagnostic::new(format!("run {run} of {} is in none of the parts", self.plan.runs()))
                    .help("a shard is missing or unfinished; run R belongs to shard R % N + 1")
            })?;
            visit(&record)?;
            advance(&mut heads, part)?;
        }
        heads
            .pop_first()
            .map_or(Ok(()), |(run, (_, part))| Err(part.wrong(&format!("run {run} is one too many"))))
    }
}

struct Part<'a> {
    plan: &'a Plan,
    path: &'a Path,
    reader: csv::Reader<File>,
    metrics: Vec<String>,
    line: u64,
}

impl<'a> Part<'a> {
    fn open(path: &'a Path, plan: &'a Plan) -> Result<Part<'a>, Diagnostic> {
        let mut reader = csv::Reader::from_path(path).map_err(cannot_read(path))?;
        let header = reader.headers().map_err(cannot_read(path))?.clone();
        let mut part = Part { plan, path, reader, metrics: vec![], line: 1 };
        let (header, first): (Vec<_>, Vec<_>) = (header.iter().collect(), first_columns(plan).collect());
        let metrics = header.strip_prefix(&*first).and_then(|rest| rest.strip_suffix(&LAST));
        part.metrics =
            metrics.ok_or_else(|| part.foreign())?.iter().map(|metric| cell::text(metric)).collect();
        Ok(part)
    }

    fn next_run(&mut self) -> Result<Option<Record>, Diagnostic> {
        let (mut record, mut row) =
            (Record { metrics: self.metrics.clone(), ..Record::default() }, StringRecord::new());
        loop {
            self.line += 1;
            if !self.reader.read_record(&mut row).map_err(|error| self.wrong(&error.to_string()))? {
                return if record.samples.is_empty() {
                    Ok(None)
                } else {
                    Err(self.wrong("it ends in mid-run"))
                };
            }
            let cells: Vec<&str> = row.iter().collect();
            let [run, _, middle @ .., outcome, error, id] = &cells[..] else { return Err(self.foreign()) };
            if *id != self.plan.id {
                return Err(self.foreign());
            }
            let (run, numbers) = (self.number(run)?, &middle[self.plan.axes.len()..]);
            let values =
                numbers[1..].iter().map(|text| (!text.is_empty()).then(|| self.number(text)).transpose());
            let sample = Sample { turn: self.number(numbers[0])?, values: values.collect::<Result<_, _>>()? };
            let follows = match record.samples.last() {
                Some(last) => (run, sample.turn) == (record.run, last.turn + 1),
                None => sample.turn == 0 || !self.plan.is_per_turn || !error.is_empty(),
            };
            if !follows {
                return Err(self.wrong("a row is missing before this one"));
            }
            [record.outcome, record.error] =
                [outcome, error].map(|text| (!text.is_empty()).then(|| cell::text(text)));
            let is_last =
                sample.turn >= self.plan.turns || record.outcome.is_some() || record.error.is_some();
            record.run = run;
            record.samples.push(sample);
            if is_last {
                return Ok(Some(record));
            }
        }
    }

    fn number<T: std::str::FromStr>(&self, text: &str) -> Result<T, Diagnostic> {
        text.parse().map_err(|_| self.wrong(&format!("`{text}` is not a number")))
    }

    fn foreign(&self) -> Diagnostic {
        self.wrong("this is not a part of this sweep")
            .help("merge with the same packs, --seeds, --set, --turns and --per-turn that the shards had")
    }

    fn wrong(&self, what: &str) -> Diagnostic {
        Diagnostic::new(format!("{}:{}: {what}", self.path.display(), self.line))
    }
}
