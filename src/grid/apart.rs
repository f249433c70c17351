//! Remembers which cells no path joins, so that a hopeless search is answered at once.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Movement, OpenGrid, Pos, Regions};

/// Labelling goes a word at a time, so this many cells count as one unit of a search's work.
const CELLS_PER_WORK: u64 = 32;

/// Regions that may be too large but never too small, so cells in different ones are certainly apart.
///
/// Opening a cell joins regions at once. Closing one is ignored, and regions are labelled afresh only when
/// failed searches have cost as much as that will. So a change never causes a pass over the map.
#[derive(Debug, Default)]
pub struct LazyRegions(Mutex<Cache>);

#[derive(Debug, Default)]
struct Cache {
    /// The work of failed searches since the last labelling.
    wasted: u64,
    regions: Option<Regions>,
}

/// A copy starts afresh, since no result depends on the cache.
impl Clone for LazyRegions {
    fn clone(&self) -> LazyRegions {
        LazyRegions::default()
    }
}

impl OpenGrid {
    /// Whether it is already known that no path leads from a cell on the map to another, open one.
    pub(super) fn known_apart(&self, from: Pos, to: Pos) -> bool {
        self.cache().regions.as_mut().is_some_and(|regions| {
            // A solid `from` may border on several regions, so its neighbours are asked instead.
            let goal = regions.of(to);
            self.open_beside(from).all(|at| regions.of(at) != goal)
        })
    }

    pub(super) fn note_failed_search(&self, work: u64) {
        let mut cache = self.cache();
        cache.wasted += work;
        if cache.wasted * CELLS_PER_WORK >= self.size().area() as u64 {
            *cache = Cache { wasted: 0, regions: Some(Regions::label(self)) };
        }
    }

    pub(super) fn note_opened(&self, at: Pos) {
        if let Some(regions) = &mut self.cache().regions {
            self.open_beside(at).for_each(|beside| regions.join([at, beside]));
        }
    }

    fn open_beside(&self, at: Pos) -> impl Iterator<Item = Pos> {
        Movement::Four.directions().iter().map(move |&step| at + step).filter(|&at| self.is_open(at))
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.regions.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
