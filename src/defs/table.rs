use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Name;
use crate::diagnostic::{Diagnostic, listing};

/// A loaded pack, and where its bare names are looked up.
#[derive(Clone, Debug)]
pub struct Scope {
    pub id: String,
    pub version: String,
    /// A hash of its content and scripts.
    pub digest: u64,
    /// Itself, then its dependencies, then `base`.
    pub search: Vec<String>,
    /// Its optional dependencies that are not loaded. Patches to them are skipped.
    pub absent: Vec<String>,
    /// Those of its values that were set from outside.
    pub overrides: BTreeMap<String, String>,
}

impl Scope {
    /// What a result records, so that it can be repeated.
    pub fn to_json(&self) -> serde_json::Value {
        let digest = format!("{:016x}", self.digest);
        let mut json = serde_json::json!({ "id": self.id, "version": self.version, "digest": digest });
        if !self.overrides.is_empty() {
            json["set"] = serde_json::json!(self.overrides);
        }
        json
    }

    /// Whether a full id belongs to an optional dependency that is not loaded.
    pub fn can_do_without(&self, id: &str) -> bool {
        id.split_once(':').is_some_and(|(pack, _)| self.absent.iter().any(|absent| absent == pack))
    }
}

/// Definitions of one sort, by id, in the order that they were loaded.
#[derive(Clone, Debug)]
pub struct Table<T> {
    entries: Vec<(Name, T)>,
    /// One more than each name's place in `entries`, or 0.
    places: Vec<u32>,
    by_bare_name: FxHashMap<&'static str, SmallVec<[Name; 1]>>,
}

impl<T> Default for Table<T> {
    fn default() -> Table<T> {
        Table { entries: vec![], places: vec![], by_bare_name: FxHashMap::default() }
    }
}

impl<T> Table<T> {
    /// Adds a definition, or replaces the one with this id.
    pub fn insert(&mut self, id: Name, value: T) {
        if let Some(place) = self.position(id) {
            self.entries[place].1 = value;
            return;
        }
        self.entries.push((id, value));
        self.places.resize(self.places.len().max(id.index() + 1), 0);
        self.places[id.index()] = self.entries.len() as u32;
        self.by_bare_name.entry(id.bare()).or_default().push(id);
    }

    /// How many were loaded before this one.
    #[inline(always)]
    pub fn position(&self, id: Name) -> Option<usize> {
        (*self.places.get(id.index())? as usize).checked_sub(1)
    }

    #[inline(always)]
    pub fn get(&self, id: Name) -> Option<&T> {
        self.position(id).map(|place| &self.entries[place].1)
    }

    #[inline]
    pub fn get_mut(&mut self, id: Name) -> Option<&mut T> {
        self.position(id).map(|place| &mut self.entries[place].1)
    }

    pub fn contains(&self, id: Name) -> bool {
        self.position(id).is_some()
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Name, &T)> {
        self.entries.iter().map(|(id, value)| (*id, value))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().map(|(_, value)| value)
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Name> {
        self.iter().map(|(id, _)| id)
    }

    /// The ids that a full id or a bare name could mean.
    pub fn candidates(&self, name: &str) -> impl DoubleEndedIterator<Item = Name> {
        let bare = name.split_once(':').map_or(name, |(_, bare)| bare);
        let all = self.by_bare_name.get(bare).into_iter().flatten().copied();
        all.filter(move |id| bare.len() == name.len() || id.as_str() == name)
    }

    /// The id that `name` means to the pack that wrote it. With no pack, the last one loaded wins.
    pub fn find(&self, name: &str, scope: Option<&Scope>) -> Option<Name> {
        match scope {
            Some(scope) if !name.contains(':') => {
                scope.search.iter().find_map(|pack| self.candidates(name).find(|id| id.pack() == pack))
            }
            _ => self.candidates(name).next_back(),
        }
    }

    /// As [`Table::find`], but says what is wrong. `sort` is what the table holds, such as "tile".
    pub fn resolve(&self, sort: &str, name: &str, scope: Option<&Scope>) -> Result<Name, Diagnostic> {
        self.resolve_or(sort, name, scope, [])
    }

    /// The same, where `others` are names that would also have done.
    pub fn resolve_or<'a>(
        &self,
        sort: &str,
        name: &str,
        scope: Option<&Scope>,
        others: impl IntoIterator<Item = &'a str>,
    ) -> Result<Name, Diagnostic> {
        self.find(name, scope).ok_or_else(|| {
            let unknown = Diagnostic::new(format!("unknown {sort} `{name}`"));
            let elsewhere: Vec<Name> = self.candidates(name.rsplit(':').next().unwrap_or(name)).collect();
            match &elsewhere[..] {
                [] => {
                    // A long list is cut, so the nearest packs come first.
                    let mut ids: Vec<Name> = self.ids().collect();
                    ids.sort_by_key(|id| (scope.is_none_or(|it| it.id != id.pack()), id.pack() == "base"));
                    let own = ids.iter().map(|id| if name.contains(':') { id.as_str() } else { id.bare() });
                    unknown.expected(name, own.chain(others))
                }
                ids if name.contains(':') => unknown.help(format!("did you mean {}?", listing(ids, "or"))),
                [id, ..] => {
                    unknown.help(format!("`{id}` exists: add `{}` to `depends` in pack.yaml", id.pack()))
                }
            }
        })
    }
}

impl<T> std::ops::Index<Name> for Table<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, id: Name) -> &T {
        self.get(id).unwrap_or_else(|| panic!("`{id}` should have been checked when the packs were linked"))
    }
}
