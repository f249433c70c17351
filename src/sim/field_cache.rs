//! The cache through which many travellers share the work of making a field.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::grid::{CostGrid, Pos, ScalarField, Wave};

/// The newest come first.
type Recent<K, V> = VecDeque<(K, Rc<V>)>;

/// Entries are found by comparing all that they were made from. So none can be stale, whoever asks and whatever
/// terrain it believes in.
#[derive(Default)]
pub(super) struct FieldCache {
    pub grids: Recent<GridKey, CostGrid>,
    pub results: Recent<(Rc<CostGrid>, FieldQuery), ScalarField>,
    pub wave: Wave,
}

/// All that the costs of a grid depend on.
pub(super) struct GridKey {
    pub costs: Vec<Option<f64>>,
    pub paints: Vec<u16>,
    pub corners: Vec<u8>,
    pub avoid: FxHashSet<Pos>,
    pub extra: Option<Rc<ScalarField>>,
}

#[derive(PartialEq)]
pub(super) enum FieldQuery {
    Distances { sources: Vec<(Pos, f64)>, limit: f64 },
    Relax(Rc<ScalarField>),
}

pub(super) fn recall<K, V>(entries: &mut Recent<K, V>, fits: impl Fn(&K) -> bool) -> Option<Rc<V>> {
    let entry = entries.remove(entries.iter().position(|(key, _)| fits(key))?)?;
    let value = entry.1.clone();
    entries.push_front(entry);
    Some(value)
}

pub(super) fn keep<K, V>(
    entries: &mut Recent<K, V>,
    room: usize,
    key: impl FnOnce() -> K,
    value: Rc<V>,
) -> Rc<V> {
    if room > 0 {
        entries.truncate(room - 1);
        entries.push_front((key(), value.clone()));
    }
    value
}
