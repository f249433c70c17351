//! The file in which finished runs wait for the rest.
//!
//! It is a line that names the sweep, and then a frame for each run: a length, a checksum and a record. Runs
//! start in order, so they end nearly in order, and only those that overtook another need be held in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::{RunRecord, SweepPlan};
use crate::diagnostic::{Diagnostic, cannot_write};
use crate::lab::shard::Shard;

pub struct Ledger {
    file: File,
    /// Without one it is a temporary file.
    path: Option<PathBuf>,
    /// Where the first frame is.
    start: u64,
    shard: Shard,
    runs: u64,
    /// How many runs it holds.
    pub count: u64,
    /// The columns of all their metrics.
    pub metrics: BTreeSet<String>,
}

impl Ledger {
    /// Opens the ledger at `path`, or starts one. It comes with the runs that it still lacks.
    pub fn open(
        path: Option<&Path>,
        plan: &SweepPlan,
        shard: Shard,
        every_turn: bool,
    ) -> Result<(Ledger, impl Iterator<Item = u64> + Send + use<>), Diagnostic> {
        let file = match path {
            Some(path) => File::options().read(true).write(true).create(true).truncate(false).open(path),
            None => tempfile::tempfile(),
        };
        let title = format!("wyrmind sweep {}, shard {shard}, every turn {every_turn}\n", plan.id);
        let mut ledger = Ledger {
            file: file.map_err(trouble(path))?,
            path: path.map(Path::to_owned),
            start: title.len() as u64,
            shard,
            runs: plan.runs(),
            count: 0,
            metrics: BTreeSet::new(),
        };
        ledger.claim(&title)?;

        let (mut lacking, mut ahead) = (shard.runs(plan.runs()).peekable(), BTreeSet::new());
        let (mut reader, mut end) = (BufReader::new(&ledger.file), ledger.start);
        while let Some((record, length)) = read_frame(&mut reader).map_err(trouble(path))? {
            ahead.insert(record.run);
            while lacking.next_if(|run| ahead.remove(run)).is_some() {}
            ledger.metrics.extend(record.metrics);
            ledger.count += 1;
            end += length;
        }
        // What follows the last whole frame was cut short.
        ledger.file.set_len(end).and_then(|()| ledger.file.seek(SeekFrom::End(0))).map_err(trouble(path))?;
        Ok((ledger, lacking.filter(move |run| !ahead.contains(run))))
    }

    /// Makes sure that the file is this sweep's, and this process's alone.
    fn claim(&mut self, title: &str) -> Result<(), Diagnostic> {
        let path = self.path.as_deref();
        let shown = path.unwrap_or(Path::new("")).display();
        // Some cluster file systems have no locks, which is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = self.file.try_lock() {
            return Err(Diagnostic::new(format!("another sweep is writing {shown}"))
                .help("give each sweep a different --output"));
        }
        let mut found = vec![];
        (&self.file).take(self.start).read_to_end(&mut found).map_err(trouble(path))?;
        let Some(rest) = title.as_bytes().strip_prefix(&*found) else {
            return Err(Diagnostic::new(format!(
                "{shown} holds runs of a sweep with other arguments or packs"
            ))
            .help("repeat that command to finish it, or delete the file to start again"));
        };
        self.file.write_all(rest).map_err(trouble(path))
    }

    pub fn add(&mut self, record: RunRecord) -> Result<(), Diagnostic> {
        let body = rmp_serde::to_vec(&record).map_err(io::Error::other);
        let frame = |body: Vec<u8>| {
            [&(body.len() as u64).to_le_bytes()[..], &xxh3_64(&body).to_le_bytes(), &body].concat()
        };
        body.and_then(|body| self.file.write_all(&frame(body))).map_err(trouble(self.path.as_deref()))?;
        self.metrics.extend(record.metrics);
        self.count += 1;
        Ok(())
    }

    /// Visits every run, in order.
    pub fn read(
        &self,
        mut visit: impl FnMut(&RunRecord) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let (mut reader, mut ahead, mut end) = (BufReader::new(&self.file), BTreeMap::new(), self.start);
        let mut cursor = reader.seek(SeekFrom::Start(self.start)).map_err(trouble(self.path.as_deref()))?;
        let mut read_at = |offset: u64| {
            reader.seek_relative(offset as i64 - cursor as i64)?;
            let (record, length) = read_frame(&mut reader)?.ok_or(io::ErrorKind::UnexpectedEof)?;
            cursor = offset + length;
            Ok((record, cursor))
        };
        let mut find = |run| -> io::Result<RunRecord> {
            if let Some(offset) = ahead.remove(&run) {
                return read_at(offset).map(|(record, _)| record);
            }
            loop {
                let (record, next) = read_at(end)?;
                let offset = std::mem::replace(&mut end, next);
                if record.run == run {
                    return Ok(record);
                }
                ahead.insert(record.run, offset);
            }
        };
        self.shard
            .runs(self.runs)
            .try_for_each(|run| visit(&find(run).map_err(trouble(self.path.as_deref()))?))
    }

    /// Removes it, once its runs are safe elsewhere.
    pub fn discard(self) -> Result<(), Diagnostic> {
        self.path.as_deref().map_or(Ok(()), |path| fs::remove_file(path).map_err(cannot_write(path)))
    }
}

/// The next record and the length of its frame, unless that is missing or damaged.
fn read_frame(reader: &mut impl Read) -> io::Result<Option<(RunRecord, u64)>> {
    let mut head = [[0; 8]; 2];
    match reader.read_exact(head.as_flattened_mut()) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(None),
        other => other?,
    }
    let ([length, checksum], mut body) = (head.map(u64::from_le_bytes), vec![]);
    reader.take(length).read_to_end(&mut body)?;
    let record = (xxh3_64(&body) == checksum).then(|| rmp_serde::from_slice(&body).ok()).flatten();
    Ok(record.map(|record| (record, size_of_val(&head) as u64 + body.len() as u64)))
}

fn trouble(path: Option<&Path>) -> impl Fn(io::Error) -> Diagnostic {
    cannot_write(path.unwrap_or(Path::new("a temporary file")))
}
