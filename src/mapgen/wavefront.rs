//! The queue of a search that starts everywhere on a level at once.

/// More than any one cell costs.
const BANDS: usize = 64;

/// The cells of a strip, which is at least a row. A level of the usual size is a single strip.
const STRIP: usize = 2 * crate::grid::MAX_SIDE as usize;

/// Gives out cells in bands of equal cost, each after all the cheaper cells that could be its neighbours.
///
/// Strictly cheapest first would sweep the whole level once for each cost, and never find a cell in the
/// cache. So each strip runs one cost behind the strip above, and the search crosses the level as one wave.
pub struct Wavefront {
    /// Each strip's cells, by their cost modulo `BANDS`.
    strips: Vec<[Vec<u32>; BANDS]>,
    /// Emptied bands, to save allocating.
    spare: Vec<Vec<u32>>,
    waiting: usize,
    /// The cost that the first strip has reached.
    wave: usize,
    /// The strips from this one down are done for this wave.
    strip: usize,
}

impl Wavefront {
    pub fn new(cells: usize) -> Wavefront {
        let strips = vec![[const { vec![] }; BANDS]; cells.div_ceil(STRIP)];
        Wavefront { strips, spare: vec![], waiting: 0, wave: 0, strip: 0 }
    }

    /// The cost must be above that of the last band, by less than `BANDS - 1`.
    #[inline]
    pub fn push(&mut self, cell: usize, cost: u32) {
        let band = &mut self.strips[cell / STRIP][cost as usize % BANDS];
        if band.capacity() == 0 {
            *band = self.spare.pop().unwrap_or_else(|| Vec::with_capacity(128));
        }
        band.push(cell as u32);
        self.waiting += 1;
    }

    /// Replaces `band` with the next one, and gives its cost.
    pub fn advance(&mut self, band: &mut Vec<u32>) -> Option<u32> {
        band.clear();
        while self.waiting > 0 {
            if self.strip == 0 {
                self.wave += 1;
                self.strip = self.strips.len().min(self.wave);
            }
            self.strip -= 1;
            let cost = self.wave - self.strip;
            let next = &mut self.strips[self.strip][cost % BANDS];
            if !next.is_empty() {
                self.spare.push(std::mem::replace(band, std::mem::take(next)));
                self.waiting -= band.len();
                return Some(cost as u32);
            }
        }
        None
    }
}
