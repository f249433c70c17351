//! The entries of a fact that is a table.

use std::cmp::Ordering;
use std::sync::Arc;

use super::Fact;

type FactEntry = (Fact, Fact);
type Chunk = Arc<[FactEntry]>;

/// A table with more values than this is large. Its chunks hold about this many entries.
const CHUNK: usize = 128;

/// Sorted by key, and without nils. It never changes, but a changed copy of a large one shares most of its memory.
#[derive(Clone, Debug)]
pub struct FactTable(Storage);

#[derive(Clone, Debug)]
enum Storage {
    Small(Chunk),
    Large(Arc<Large>),
}

#[derive(Debug)]
struct Large {
    /// None is empty.
    chunks: Vec<Chunk>,
    len: usize,
    size: usize,
}

impl FactTable {
    pub fn new(mut entries: Vec<FactEntry>) -> FactTable {
        entries.retain(|(_, value)| !value.is_nil());
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        let (len, size) = (entries.len(), entries.iter().map(size_of_entry).sum());
        if size <= CHUNK {
            return FactTable(Storage::Small(entries.into()));
        }
        let mut entries = entries.into_iter();
        let chunks = (0..len.div_ceil(CHUNK)).map(|_| entries.by_ref().take(CHUNK).collect()).collect();
        FactTable(Storage::Large(Arc::new(Large { chunks, len, size })))
    }

    pub fn len(&self) -> usize {
        match &self.0 {
            Storage::Small(entries) => entries.len(),
            Storage::Large(large) => large.len,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many values it holds at any depth, where 64 bytes of text count as one.
    pub fn size(&self) -> usize {
        match &self.0 {
            Storage::Small(entries) => entries.iter().map(size_of_entry).sum(),
            Storage::Large(large) => large.size,
        }
    }

    /// This depends on its contents alone.
    pub fn is_large(&self) -> bool {
        matches!(self.0, Storage::Large(_))
    }

    /// How many tables deep it is.
    pub fn height(&self) -> u32 {
        let height = |(_, value): &FactEntry| if let Fact::Table(table) = value { table.height() } else { 0 };
        1 + self.iter().map(height).max().unwrap_or(0)
    }

    pub fn iter(&self) -> impl Iterator<Item = &FactEntry> + Clone {
        self.chunks().iter().flat_map(|chunk| chunk.iter())
    }

    pub fn get(&self, key: &Fact) -> Option<&Fact> {
        let chunk = self.chunks().get(chunk_of(self.chunks(), key))?;
        chunk.binary_search_by(|(other, _)| other.cmp(key)).ok().map(|at| &chunk[at].1)
    }

    /// A copy with new values for some keys. Nil removes a key.
    pub fn with(&self, changes: impl IntoIterator<Item = FactEntry>) -> FactTable {
        let (mut chunks, mut len, mut size) = (self.chunks().to_vec(), self.len(), self.size());
        for change in changes {
            let at = chunk_of(&chunks, &change.0);
            let mut entries = chunks.get(at).map_or(vec![], |chunk| chunk.to_vec());
            let place = entries.partition_point(|(key, _)| *key < change.0);
            if entries.get(place).is_some_and(|(key, _)| *key == change.0) {
                (len, size) = (len - 1, size - size_of_entry(&entries.remove(place)));
            }
            if !change.1.is_nil() {
                (len, size) = (len + 1, size + size_of_entry(&change));
                entries.insert(place, change);
            }
            let most = if entries.len() > 2 * CHUNK { CHUNK + 1 } else { 2 * CHUNK };
            chunks.splice(at..chunks.len().min(at + 1), entries.chunks(most).map(Chunk::from));
        }
        let table = FactTable(Storage::Large(Arc::new(Large { chunks, len, size })));
        if size > CHUNK { table } else { FactTable::new(table.iter().cloned().collect()) }
    }

    /// Compares entry by entry, but skips the chunks that the two share.
    pub(super) fn compare(&self, other: &FactTable) -> Ordering {
        let (ours, theirs) = (self.chunks(), other.chunks());
        let shared = ours.iter().zip(theirs).take_while(|(a, b)| Arc::ptr_eq(a, b)).count();
        let [ours, theirs] =
            [ours, theirs].map(|chunks| chunks[shared..].iter().flat_map(|chunk| chunk.iter()));
        ours.cmp(theirs)
    }

    fn chunks(&self) -> &[Chunk] {
        match &self.0 {
            Storage::Small(entries) if entries.is_empty() => &[],
            Storage::Small(entries) => std::slice::from_ref(entries),
            Storage::Large(large) => &large.chunks,
        }
    }
}

/// The chunk that has a key, or would have it.
fn chunk_of(chunks: &[Chunk], key: &Fact) -> usize {
    chunks.partition_point(|chunk| chunk[0].0 <= *key).saturating_sub(1)
}

fn size_of_entry((key, value): &FactEntry) -> usize {
    1 + key.size() + value.size()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::RngExt;

    use super::*;

    #[test]
    fn changed_copies_equal_tables_that_were_made_whole() {
        let (mut random, mut map) = (crate::random::stream(1, "table"), BTreeMap::new());
        let mut table = FactTable::new(vec![]);
        for round in 0..400 {
            let keeps = if round < 250 { 0.9 } else { 0.02 };
            let changes: Vec<FactEntry> = (0..round % 50)
                .map(|n| {
                    let value = if random.random_bool(keeps) {
                        Fact::list([Fact::number(n.into())])
                    } else {
                        Fact::Nil
                    };
                    (Fact::number(random.random_range(0..700).into()), value)
                })
                .collect();
            map.extend(changes.clone());
            let (before, whole) = (table.clone(), FactTable::new(map.clone().into_iter().collect()));
            table = table.with(changes);
            assert_eq!(
                (table.len(), table.size(), table.is_large()),
                (whole.len(), whole.size(), whole.is_large())
            );
            assert!(table.iter().eq(whole.iter()));
            assert_eq!(table.compare(&before), whole.iter().cmp(before.iter()));
            assert!(map.iter().all(|(key, value)| table.get(key).unwrap_or(&Fact::Nil) == value));
        }
    }
}
