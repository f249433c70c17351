//! Buckets of facts that fade.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::FxHashMap;
use thin_vec::ThinVec;

use super::below_limit;
use super::cache_line::prefetch;
use crate::defs::{Fact, Text, compare_texts};
use crate::diagnostic::Diagnostic;

const NEVER: u32 = u32::MAX;
const MAX_BUCKETS: usize = 10_000;
const MAX_FACTS: usize = 1_000_000;
/// A bucket of up to this many facts is searched from end to end.
const SMALL: usize = 16;

/// How a fact's new ttl merges with its old one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Combine {
    #[default]
    Replace,
    Keep,
    Add,
    Min,
    Max,
}

impl Combine {
    pub const NAMED: [(&str, Combine); 5] = [
        ("replace", Combine::Replace),
        ("keep", Combine::Keep),
        ("add", Combine::Add),
        ("min", Combine::Min),
        ("max", Combine::Max),
    ];
}

/// A change to one bucket.
#[derive(Clone, Debug)]
pub enum Revision {
    /// No ttl is for ever.
    Remember {
        fact: Fact,
        ttl: Option<u32>,
        combine: Combine,
    },
    Forget(Fact),
    ForgetAll,
}

impl Revision {
    /// The memory that it takes while it waits.
    pub(super) fn bytes(&self, bucket: &str) -> usize {
        let fact = match self {
            Revision::Remember { fact, .. } | Revision::Forget(fact) => fact.bytes(),
            Revision::ForgetAll => 0,
        };
        size_of::<(Text, Text, Revision)>() + bucket.len() + fact
    }
}

/// Facts store the time at which they expire, so that ageing costs nothing until one does.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// Sorted by name, and never empty.
    buckets: ThinVec<Bucket>,
    /// Nothing expires before this.
    soonest: u32,
}

impl Memory {
    /// From what [`Memory::buckets`] gave.
    pub(crate) fn from_buckets(buckets: BTreeMap<Text, Vec<MemoryEntry>>) -> Memory {
        let buckets = buckets.into_iter().map(|(name, facts)| Bucket::new(name, facts));
        Memory { buckets: buckets.filter(|bucket| bucket.len() > 0).collect(), soonest: 0 }
    }

    /// Each bucket's facts, oldest first, with the times at which they expire.
    pub(crate) fn buckets(&self) -> impl Iterator<Item = (&Text, impl Iterator<Item = &MemoryEntry>)> {
        self.buckets.iter().map(|bucket| (&bucket.name, bucket.live()))
    }

    pub fn revise(&mut self, bucket: &Text, revision: Revision, now: u32) -> Result<(), Diagnostic> {
        let at = match (self.find(bucket), &revision) {
            (Ok(at), _) => at,
            (Err(at), Revision::Remember { .. }) => {
                below_limit(self.buckets.len(), MAX_BUCKETS, "buckets in one memory")?;
                // Most memories have a bucket or two of a fact or two, and there may be many of them.
                self.buckets.reserve_exact(usize::from(self.buckets.len() < SMALL));
                self.buckets.insert(at, Bucket::new(bucket.clone(), Vec::with_capacity(1)));
                at
            }
            (Err(_), _) => return Ok(()),
        };
        let bucket = &mut self.buckets[at];
        match revision {
            Revision::Remember { fact, ttl, combine } => {
                below_limit(bucket.len(), MAX_FACTS, "facts in one bucket")?;
                let after = |start: u32| ttl.map_or(NEVER, |ttl| start.saturating_add(ttl));
                let expires = match (bucket.take(&fact), combine) {
                    (None, _) | (_, Combine::Replace) => after(now),
                    (Some(old), Combine::Keep) => old,
                    (Some(old), Combine::Add) => after(old),
                    (Some(old), Combine::Min) => old.min(after(now)),
                    (Some(old), Combine::Max) => old.max(after(now)),
                };
                if expires > now {
                    bucket.push(fact, expires);
                    self.soonest = self.soonest.min(expires);
                }
            }
            Revision::Forget(fact) => drop(bucket.take(&fact)),
            Revision::ForgetAll => *bucket = Bucket::new(bucket.name.clone(), vec![]),
        }
        if bucket.len() == 0 {
            self.buckets.remove(at);
        }
        Ok(())
    }

    /// A bucket's facts, newest first.
    pub fn recall(&self, bucket: &str) -> impl Iterator<Item = &Fact> {
        let bucket = self.find(bucket).ok().map(|at| &self.buckets[at]);
        bucket.into_iter().flat_map(|bucket| bucket.live().rev().map(|(fact, _)| fact))
    }

    /// The turns that a fact has left, which may be infinite.
    pub fn ttl(&self, bucket: &str, fact: &Fact, now: u32) -> Option<f64> {
        let bucket = &self.buckets[self.find(bucket).ok()?];
        bucket.find(fact).map(|at| turns_left(bucket.entries[at].1, now))
    }

    /// Every bucket's facts, newest first, with the turns that they have left.
    pub fn all(&self, now: u32) -> impl Iterator<Item = (&Text, &Fact, f64)> {
        self.buckets.iter().flat_map(move |bucket| {
            bucket.live().rev().map(move |(fact, expires)| (&bucket.name, fact, turns_left(*expires, now)))
        })
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.buckets.is_empty()
    }

    /// See [`super::prefetch`].
    #[inline]
    pub(super) fn prefetch(&self) {
        prefetch(self.buckets.as_ptr(), 1);
    }

    /// Drops what has expired, and says when the next fact may.
    #[inline]
    pub(super) fn expire(&mut self, now: u32) -> u32 {
        if now >= self.soonest {
            self.soonest = self.buckets.iter_mut().map(|bucket| bucket.expire(now)).min().unwrap_or(NEVER);
            self.buckets.retain(|bucket| bucket.len() > 0);
        }
        self.soonest
    }

    /// Gives every fact back the turns for which its level was frozen.
    pub(super) fn postpone(&mut self, turns: u32) {
        for bucket in &mut self.buckets {
            bucket.entries.iter_mut().for_each(|(_, expires)| *expires = expires.saturating_add(turns));
            bucket.rebuild();
        }
    }

    /// Takes out the facts that hold positions.
    pub(super) fn split_off_places(&mut self) -> Memory {
        let mut places = Memory::default();
        for bucket in &mut self.buckets {
            let taken = bucket.entries.extract_if(.., |(fact, _)| fact.holds_position()).collect();
            places.buckets.push(Bucket::new(bucket.name.clone(), taken));
            bucket.rebuild();
        }
        places.buckets.retain(|bucket| bucket.len() > 0);
        self.buckets.retain(|bucket| bucket.len() > 0);
        places
    }

    /// Adds the facts of `newer`.
    pub(super) fn absorb(&mut self, newer: Memory) {
        self.soonest = 0;
        for bucket in newer.buckets {
            match self.find(&bucket.name) {
                Ok(at) => bucket.live().for_each(|(fact, expires)| {
                    self.buckets[at].take(fact);
                    self.buckets[at].push(fact.clone(), *expires);
                }),
                Err(at) => self.buckets.insert(at, bucket),
            }
        }
    }

    #[inline]
    fn find(&self, bucket: &str) -> Result<usize, usize> {
        self.buckets.binary_search_by(|other| compare_texts(&other.name, bucket))
    }
}

fn turns_left(expires: u32, now: u32) -> f64 {
    if expires == NEVER { f64::INFINITY } else { expires.saturating_sub(now).into() }
}

/// A fact, and when it expires.
type MemoryEntry = (Fact, u32);

#[derive(Clone, Debug)]
struct Bucket {
    name: Text,
    /// Oldest first. With an index, a removed fact leaves a nil, so that the others keep their places.
    entries: Vec<MemoryEntry>,
    index: Option<Box<MemoryIndex>>,
}

#[derive(Clone, Debug, Default)]
struct MemoryIndex {
    places: FxHashMap<Fact, usize>,
    due: BinaryHeap<Reverse<(u32, usize)>>,
}

impl MemoryIndex {
    fn add(&mut self, at: usize, (fact, expires): &MemoryEntry) {
        self.places.insert(fact.clone(), at);
        self.due.push(Reverse((*expires, at)));
    }
}

impl Bucket {
    fn new(name: Text, entries: Vec<MemoryEntry>) -> Bucket {
        let mut bucket = Bucket { name, entries, index: None };
        bucket.rebuild();
        bucket
    }

    fn len(&self) -> usize {
        self.index.as_ref().map_or(self.entries.len(), |index| index.places.len())
    }

    fn live(&self) -> impl DoubleEndedIterator<Item = &MemoryEntry> {
        self.entries.iter().filter(|(fact, _)| !fact.is_nil())
    }

    fn find(&self, fact: &Fact) -> Option<usize> {
        match &self.index {
            Some(index) => index.places.get(fact).copied(),
            None => self.entries.iter().rposition(|(other, _)| other == fact),
        }
    }

    /// Removes a fact, and gives the time at which it would have expired.
    fn take(&mut self, fact: &Fact) -> Option<u32> {
        let at = self.find(fact)?;
        let Some(index) = &mut self.index else { return Some(self.entries.remove(at).1) };
        index.places.remove(fact);
        let (_, expires) = std::mem::take(&mut self.entries[at]);
        self.tidy();
        Some(expires)
    }

    fn push(&mut self, fact: Fact, expires: u32) {
        let entry = (fact, expires);
        self.index.iter_mut().for_each(|index| index.add(self.entries.len(), &entry));
        self.entries.push(entry);
        if self.index.is_none() && self.entries.len() > SMALL {
            self.rebuild();
        }
    }

    /// Drops what has expired, and says when the next fact may.
    fn expire(&mut self, now: u32) -> u32 {
        let Some(index) = &mut self.index else {
            self.entries.retain(|(_, expires)| *expires > now);
            return self.entries.iter().map(|(_, expires)| *expires).min().unwrap_or(NEVER);
        };
        while let Some(&Reverse((expires, at))) = index.due.peek()
            && expires <= now
        {
            index.due.pop();
            index.places.remove(&std::mem::take(&mut self.entries[at]).0);
        }
        let next = index.due.peek().map_or(NEVER, |due| due.0.0);
        self.tidy();
        next
    }

    fn tidy(&mut self) {
        if self.entries.len() > 2 * self.len() {
            self.rebuild();
        }
    }

    fn rebuild(&mut self) {
        self.entries.retain(|(fact, _)| !fact.is_nil());
        self.index = (self.entries.len() > SMALL).then(|| {
            let mut index = Box::<MemoryIndex>::default();
            self.entries.iter().enumerate().for_each(|(at, entry)| index.add(at, entry));
            index
        });
    }
}
