//! Reads the tables that a sweep's shards wrote.
//!
//! Their rows may be in any order. Each stretch of rows that rises is noted, and the stretches are merged, so
//! tables that are still in order take no memory for their rows.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::path::{Path, PathBuf};

use super::table::{LAST, first_columns};
use super::{RunRecord, Sample, SweepPlan};
use crate::diagnostic::Diagnostic;
use crate::lab::cell;
use crate::lab::part::Part;

/// A row's run and turn.
type RowKey = (u64, u32);

/// The next row of a stretch.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Head {
    key: RowKey,
    table: usize,
    byte: u64,
}

/// The tables of a sweep's shards, which between them hold each of its runs once.
pub struct ShardTables<'a> {
    plan: &'a SweepPlan,
    tables: Vec<ShardTable<'a>>,
    stretches: Vec<Head>,
}

impl<'a> ShardTables<'a> {
    /// Reads them through, so that nothing is written unless they are whole. They come with their metrics.
    pub fn open(
        paths: &'a [PathBuf],
        plan: &'a SweepPlan,
    ) -> Result<(ShardTables<'a>, BTreeSet<String>), Diagnostic> {
        let mut parts = ShardTables { plan, tables: vec![], stretches: vec![] };
        for (index, path) in paths.iter().enumerate() {
            let (mut table, mut last) = (ShardTable::open(path, plan)?, None);
            while let Some(head) = table.advance(index)? {
                if last.replace(head.key).is_none_or(|last| head.key <= last) {
                    parts.stretches.push(head);
                }
            }
            parts.tables.push(table);
        }
        parts.check_headers()?;
        parts.read(|_| Ok(()))?;
        let metrics =
            parts.tables.iter().flat_map(|table| table.metrics.iter().map(|(name, _)| name.clone()));
        let metrics = metrics.collect();
        Ok((parts, metrics))
    }

    /// A column that has been retitled in one part would pass for another metric, and each would lack some runs.
    fn check_headers(&self) -> Result<(), Diagnostic> {
        let mut first_titles = BTreeMap::new();
        for table in &self.tables {
            for (title, _) in &table.metrics {
                let letters: String =
                    title.to_lowercase().chars().filter(|it| it.is_alphanumeric()).collect();
                let (other, theirs) = *first_titles.entry(letters).or_insert((table, title));
                let has_both = |table: &ShardTable| table.has(title) && table.has(theirs);
                if title != theirs && !self.tables.iter().any(has_both) {
                    let (path, other) = (table.part.path.display(), other.part.path.display());
                    let problem = format!("{path} has the column `{title}` where {other} has `{theirs}`");
                    return Err(Diagnostic::new(problem)
                        .help("in both files, give the column the name that the game records"));
                }
            }
        }
        Ok(())
    }

    /// Visits every run, in order.
    pub fn read(
        &mut self,
        mut visit: impl FnMut(&RunRecord) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let mut heads: BinaryHeap<_> = self.stretches.iter().cloned().map(Reverse).collect();
        let (plan, mut record, mut last) = (self.plan, RunRecord::default(), None::<Head>);
        while let Some(Reverse(head)) = heads.pop() {
            let (run, turn) = head.key;
            // A run's rows are all in one table, whose columns its samples follow.
            let earlier =
                last.filter(|last| last.key.0 == run && (last.table != head.table || last.key == head.key));
            let earlier = earlier.map(|last| self.tables[last.table].part.path.display());
            let table = &mut self.tables[head.table];
            table.part.go_to(head.byte)?;
            if let Some(earlier) = earlier {
                return Err(table.part.wrong(format!("run {run} is in both {earlier} and this row")));
            }
            match record.samples.last() {
                None if run > record.run => return Err(self.missing(record.run)),
                None if run < record.run => {
                    return Err(table.part.wrong(format!("run {run} has ended before this row")));
                }
                None if turn == 0 || !plan.is_per_turn || !table.part.text(table.error).is_empty() => {}
                Some(sample) if head.key == (record.run, sample.turn + 1) => {}
                _ => return Err(table.part.wrong("a row is missing before this one")),
            }
            table.add_row(turn, &mut record)?;
            if turn >= plan.turns || record.outcome.is_some() || record.error.is_some() {
                visit(&record)?;
                record = RunRecord { run: run + 1, ..RunRecord::default() };
            }
            heads.extend(table.advance(head.table)?.filter(|next| next.key > head.key).map(Reverse));
            last = Some(head);
        }
        match last.filter(|_| !record.samples.is_empty()) {
            Some(last) => {
                let path = self.tables[last.table].part.path.display();
                Err(Diagnostic::new(format!(
                    "{path} is cut short: the last rows of run {} are missing",
                    record.run
                )))
            }
            None if record.run < plan.runs() => Err(self.missing(record.run)),
            None => Ok(()),
        }
    }

    fn missing(&self, run: u64) -> Diagnostic {
        Diagnostic::new(format!("run {run} of {} is not in any of the shards' files", self.plan.runs()))
            .help("a shard is missing or unfinished. With N shards, run R is in shard (R mod N) + 1")
    }
}

/// A part, and the places of its columns.
struct ShardTable<'a> {
    plan: &'a SweepPlan,
    part: Part<'a>,
    run: usize,
    seed: usize,
    turn: usize,
    outcome: usize,
    error: usize,
    id: usize,
    metrics: Vec<(String, usize)>,
}

impl<'a> ShardTable<'a> {
    fn open(path: &'a Path, plan: &'a SweepPlan) -> Result<ShardTable<'a>, Diagnostic> {
        let part = Part::open(path, "sweep")?;
        let fixed = first_columns(plan).chain(LAST).map(|name| part.column(name.trim()));
        let fixed = fixed.collect::<Result<Vec<_>, _>>()?;
        let [run, seed, .., turn, outcome, error, id] = fixed[..] else {
            unreachable!("six columns are fixed")
        };
        let named = part.header.iter().map(|name| cell::text(name)).zip(0..);
        let metrics = named.filter(|(name, place)| !name.is_empty() && !fixed.contains(place)).collect();
        Ok(ShardTable { plan, part, run, seed, turn, outcome, error, id, metrics })
    }

    fn has(&self, metric: &str) -> bool {
        self.metrics.iter().any(|(name, _)| name == metric)
    }

    /// Moves to the next row, and checks that it is this sweep's.
    fn advance(&mut self, table: usize) -> Result<Option<Head>, Diagnostic> {
        if !self.part.advance()? {
            return Ok(None);
        }
        let (part, plan) = (&self.part, self.plan);
        if part.text(self.id).is_empty() {
            return Err(part.wrong("this row has no `sweep`, so it is cut short or is not a run"));
        }
        if !part.text(self.id).eq_ignore_ascii_case(&plan.id) {
            let fix = "merge with the same packs, --seeds, --set, --points, --side, --turns and --per-turn that the shards had";
            return Err(part.wrong("this row is from a different sweep").help(fix));
        }
        let (run, turn) = (part.whole(self.run)?, part.whole(self.turn)?);
        if run >= plan.runs() {
            return Err(part.bad_cell(self.run, "one of this sweep's runs"));
        }
        if turn > plan.turns.into() {
            return Err(part.bad_cell(self.turn, "one of this sweep's turns"));
        }
        part.check_seed(self.seed, plan.seed(run), format_args!("run {run}"))?;
        Ok(Some(Head { key: (run, turn as u32), table, byte: part.start }))
    }

    fn add_row(&self, turn: u32, record: &mut RunRecord) -> Result<(), Diagnostic> {
        let filled = |column| Some(self.part.text(column)).filter(|text| !text.is_empty());
        if record.samples.is_empty() {
            record.metrics = self.metrics.iter().map(|(name, _)| name.clone()).collect();
        }
        let value = |&(_, column): &(_, usize)| filled(column).map(|_| self.part.number(column)).transpose();
        record
            .samples
            .push(Sample { turn, values: self.metrics.iter().map(value).collect::<Result<_, _>>()? });
        [record.outcome, record.error] =
            [self.outcome, self.error].map(|column| filled(column).map(cell::text));
        Ok(())
    }
}
