//! A level that is not running.

use std::sync::{Arc, OnceLock};

use super::Level;

/// Copies of the state share it until it changes. Its hash and size are worked out once, so that a turn does not
/// cost more for each level that has been visited.
#[derive(Clone, Debug)]
pub struct Frozen(Arc<SharedLevel>);

#[derive(Clone, Debug)]
struct SharedLevel {
    level: Level,
    hash: OnceLock<u64>,
    bytes: OnceLock<usize>,
}

impl Frozen {
    pub fn new(level: Level) -> Frozen {
        Frozen(Arc::new(SharedLevel { level, hash: OnceLock::new(), bytes: OnceLock::new() }))
    }

    pub fn level(&self) -> &Level {
        &self.0.level
    }

    pub(super) fn level_mut(&mut self) -> &mut Level {
        let SharedLevel { level, hash, bytes } = Arc::make_mut(&mut self.0);
        (*hash, *bytes) = Default::default();
        level
    }

    pub(super) fn thaw(self) -> Level {
        Arc::unwrap_or_clone(self.0).level
    }

    pub(super) fn hash(&self) -> u64 {
        let SharedLevel { level, hash, .. } = &*self.0;
        *hash.get_or_init(|| level.hash(level.frozen_at, level.frozen_at))
    }

    pub(super) fn bytes(&self) -> usize {
        *self.0.bytes.get_or_init(|| self.0.level.bytes())
    }

    /// The same for two that share their memory.
    pub(super) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}
