//! A definition while it is being patched. Each map on a path is indexed once, so a change costs no search.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::pack::node::{ROLLS, is_roll};
use crate::pack::{Node, Value};

#[derive(Default)]
pub struct PatchTree {
    /// If it is a map that has been opened, its entries are in `entries` instead.
    node: Node,
    entries: FxHashMap<Arc<str>, PatchEntry>,
    /// The same for a list's items.
    items: Vec<PatchTree>,
    /// How many entries it has ever had.
    added: usize,
}

struct PatchEntry {
    rank: usize,
    key: Node,
    value: PatchTree,
}

impl From<Node> for PatchTree {
    fn from(node: Node) -> PatchTree {
        PatchTree { node, ..PatchTree::default() }
    }
}

impl PatchTree {
    pub fn is_null(&self) -> bool {
        matches!(self.node.value, Value::Null)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.node.value, Value::Map(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.node.value, Value::List(_))
    }

    pub fn describe(&self) -> String {
        self.node.describe()
    }

    fn open(&mut self) {
        let Value::Map(written) = &mut self.node.value else { return };
        for (key, value) in std::mem::take(written) {
            self.entries.insert(key.text().into(), PatchEntry { rank: self.added, key, value: value.into() });
            self.added += 1;
        }
    }

    /// Its keys, in the order written.
    pub fn keys(&mut self) -> Vec<Node> {
        self.open();
        let mut entries: Vec<&PatchEntry> = self.entries.values().collect();
        entries.sort_by_key(|entry| entry.rank);
        entries.into_iter().map(|entry| entry.key.clone()).collect()
    }

    /// A list's keys are its items' places, from 1.
    pub fn get(&mut self, key: &str) -> Option<&mut PatchTree> {
        if let Value::List(written) = &mut self.node.value {
            let place = key.parse::<usize>().ok()?.checked_sub(1)?;
            self.items.extend(written.drain(..).map(PatchTree::from));
            return self.items.get_mut(place);
        }
        self.open();
        self.entries.get_mut(key).map(|entry| &mut entry.value)
    }

    /// A map's value, which is null if it has had to be made.
    pub fn entry(&mut self, key: Node) -> &mut PatchTree {
        self.open();
        self.added += 1;
        let (rank, value) = (self.added, key.with(Value::Null).into());
        &mut self.entries.entry(key.text().into()).or_insert(PatchEntry { rank, key, value }).value
    }

    pub fn remove(&mut self, key: &str) -> bool {
        self.open();
        self.entries.remove(key).is_some()
    }

    /// Gives it a value, unless it has one.
    pub fn or(&mut self, value: Value) -> &mut PatchTree {
        if self.is_null() {
            self.node.value = value;
        }
        self
    }

    /// As [`Node::overlay`].
    pub fn overlay(&mut self, other: Node) {
        self.open();
        let is_mergeable = self.is_map()
            && !(self.entries.len() == 1 && ROLLS.iter().any(|&roll| self.entries.contains_key(roll)));
        match other.value {
            Value::Map(entries) if is_mergeable && !is_roll(&entries) => {
                self.node.origin = other.origin;
                entries.into_iter().for_each(|(key, value)| self.entry(key).overlay(value));
            }
            _ => *self = other.into(),
        }
    }

    /// The whole node, with every change made so far.
    pub fn close(&mut self) -> &mut Node {
        if let Value::Map(written) = &mut self.node.value {
            let mut entries: Vec<PatchEntry> = std::mem::take(&mut self.entries).into_values().collect();
            entries.sort_by_key(|entry| entry.rank);
            written.extend(entries.into_iter().map(|mut it| (it.key, std::mem::take(it.value.close()))));
        }
        if let Value::List(written) = &mut self.node.value {
            written.extend(self.items.drain(..).map(|mut item| std::mem::take(item.close())));
        }
        &mut self.node
    }
}
