//! Whole generated levels: connected, bordered, and with a start and stairs.

use wyrmind::defs::Defs;
use wyrmind::grid::{OpenGrid, Size};
use wyrmind::mapgen::Map;

#[allow(dead_code, reason = "only the loader is needed")]
#[path = "../../tests/levels/fixture.rs"]
mod fixture;

/// A generator with its default params.
pub struct Levels(Defs);

impl Levels {
    pub fn new(generator: &str, Size { width, height }: Size) -> Levels {
        let level = format!("levels: {{ it: {{ generator: {generator}, size: [{width}, {height}] }} }}");
        Levels(fixture::load(&level))
    }

    pub fn maker(&self) -> impl Fn(&u64) -> Map {
        let level = fixture::level(&self.0, "it");
        move |&seed| fixture::generate(&self.0, level, "test:it", seed).expect("a level")
    }

    /// The cells that can be walked on, doors among them.
    pub fn ways(&self, seed: u64) -> OpenGrid {
        let map = self.maker()(&seed);
        OpenGrid::from_fn(map.size, |at| self.0.tiles[map.tile(at)].is_way())
    }
}
