//! A set of cells that is searched in time that depends on what is found, however large the map.

use smallvec::SmallVec;

use crate::grid::{Ones, Pos, Size};

/// A search starts in the finest tier where its square is no more words across than this.
const SPAN: i32 = 4;
/// Most searches for the nearest cell end within this many.
const NEARBY: i32 = 3;

/// A word holds 8 by 8 bits. Those of the first tier are cells, and each of the next says whether a word
/// of the tier below has any.
#[derive(Clone)]
pub(super) struct HierarchicalBitset {
    size: Size,
    tiers: SmallVec<[Tier; 4]>,
}

#[derive(Clone)]
struct Tier {
    width: i32,
    words: Vec<u64>,
}

/// A box of bits in one tier, both corners included.
#[derive(Clone, Copy)]
struct Area {
    min: Pos,
    max: Pos,
}

/// The nearest so far, with its squared distance.
type Best<T> = Option<(i64, T)>;

impl HierarchicalBitset {
    pub fn new(size: Size) -> HierarchicalBitset {
        let (mut tiers, mut last) = (SmallVec::new(), Pos::new(size.width - 1, size.height - 1));
        while tiers.is_empty() || last.x.max(last.y) >= SPAN {
            last = coarsen(last, 1);
            tiers.push(Tier { width: last.x + 1, words: vec![0; ((last.x + 1) * (last.y + 1)) as usize] });
        }
        HierarchicalBitset { size, tiers }
    }

    /// Adds or drops a cell on the map, and says whether that changed anything.
    #[inline]
    pub fn set(&mut self, mut at: Pos, is_in: bool) -> bool {
        for tier in &mut self.tiers {
            let (bit, block) = (1 << (at.y % 8 * 8 + at.x % 8), coarsen(at, 1));
            let word = &mut tier.words[(block.y * tier.width + block.x) as usize];
            let others = *word & !bit;
            if (*word != others) == is_in {
                return false;
            }
            *word ^= bit;
            if others != 0 {
                break;
            }
            at = block;
        }
        true
    }

    /// How many cells are within a square's reach of one on the map.
    #[inline(always)]
    pub fn count(&self, centre: Pos, reach: i32) -> usize {
        let mut count = 0;
        self.each_block(self.square(centre, reach), &mut |_, word| count += word.count_ones() as usize);
        count
    }

    /// Visits those cells, in no order.
    #[inline(always)]
    pub fn each(&self, centre: Pos, reach: i32, mut visit: impl FnMut(Pos)) {
        self.each_block(self.square(centre, reach), &mut |block, word| {
            for at in bits(block, word) {
                visit(at);
            }
        });
    }

    /// What `pick` gives for the nearest of those cells that it gives anything for. The least wins a tie.
    pub fn nearest<T: Ord>(
        &self,
        from: Pos,
        reach: i32,
        mut pick: impl FnMut(Pos) -> Option<T>,
    ) -> Option<T> {
        let mut best = None;
        for square in [reach.min(NEARBY), reach] {
            let area = self.square(from, square);
            let tier = self.tier_for(area);
            self.each_word(tier, area, |block, word| {
                self.close_in(tier, (block, word), area, from, &mut best, &mut pick)
            });
            if square == reach || best.as_ref().is_some_and(|(gap, _)| *gap < i64::from(square + 1).pow(2)) {
                break;
            }
        }
        best.map(|(_, picked)| picked)
    }

    /// Searches beneath one word, nearest part first, and leaves out what cannot beat the best.
    fn close_in<T: Ord>(
        &self,
        tier: usize,
        (block, word): (Pos, u64),
        area: Area,
        from: Pos,
        best: &mut Best<T>,
        pick: &mut impl FnMut(Pos) -> Option<T>,
    ) {
        let gap = |tier: usize, bit: Pos| {
            let side = 1 << (3 * tier);
            let edge = |from: i32, bit: i32| from.clamp(bit * side, bit * side + side - 1);
            from.distance_squared(Pos::new(edge(from.x, bit.x), edge(from.y, bit.y)))
        };
        let is_beaten = |gap: i64, best: &Best<T>| best.as_ref().is_some_and(|(least, _)| gap > *least);
        if is_beaten(gap(tier + 1, block), best) {
            return;
        }
        let Some(first) = bits(block, word).min_by_key(|&bit| gap(tier, bit)) else { return };
        for bit in std::iter::once(first).chain(bits(block, word).filter(|&bit| bit != first)) {
            let gap = gap(tier, bit);
            match tier.checked_sub(1) {
                _ if is_beaten(gap, best) => {}
                Some(below) => {
                    self.close_in(below, (bit, self.word(below, bit, area)), area, from, best, pick)
                }
                None => *best = best.take().into_iter().chain(pick(bit).map(|picked| (gap, picked))).min(),
            }
        }
    }

    #[inline(always)]
    fn square(&self, centre: Pos, reach: i32) -> Area {
        let Size { width, height } = self.size;
        Area {
            min: Pos::new((centre.x - reach).max(0), (centre.y - reach).max(0)),
            max: Pos::new((centre.x + reach).min(width - 1), (centre.y + reach).min(height - 1)),
        }
    }

    #[inline(always)]
    fn tier_for(&self, area: Area) -> usize {
        let side = area.min.square_distance(area.max);
        if side < 8 * SPAN {
            return 0;
        }
        (0..self.tiers.len() - 1).take_while(|&tier| side >> (3 * tier + 3) >= SPAN).count()
    }

    /// Visits each word of the first tier that has cells in an area.
    #[inline(always)]
    fn each_block(&self, area: Area, visit: &mut impl FnMut(Pos, u64)) {
        match self.tier_for(area) {
            0 => self.each_word(0, area, visit),
            tier => self.each_word(tier, area, |block, word| self.descend(tier, (block, word), area, visit)),
        }
    }

    fn descend(&self, tier: usize, (block, word): (Pos, u64), area: Area, visit: &mut impl FnMut(Pos, u64)) {
        let Some(below) = tier.checked_sub(1) else { return visit(block, word) };
        bits(block, word)
            .for_each(|bit| self.descend(below, (bit, self.word(below, bit, area)), area, visit));
    }

    /// Visits the words of a tier that overlap an area of cells, less their bits outside that.
    #[inline(always)]
    fn each_word(&self, tier: usize, area: Area, mut visit: impl FnMut(Pos, u64)) {
        let (min, max, Tier { width, words }) =
            (coarsen(area.min, tier), coarsen(area.max, tier), &self.tiers[tier]);
        let (left, right) = (columns_from(min.x & 7), columns_to(max.x & 7));
        let mut rows = rows_from(min.y & 7);
        for y in min.y >> 3..(max.y >> 3) + 1 {
            if y == max.y >> 3 {
                rows &= rows_to(max.y & 7);
            }
            let (mut x, mut mask) = (min.x >> 3, rows & left);
            while x < max.x >> 3 {
                visit(Pos::new(x, y), words[(y * width + x) as usize] & mask);
                (x, mask) = (x + 1, rows);
            }
            visit(Pos::new(x, y), words[(y * width + x) as usize] & mask & right);
            rows = u64::MAX;
        }
    }

    /// The same for one such word.
    #[inline]
    fn word(&self, tier: usize, block: Pos, area: Area) -> u64 {
        let (min, max) = (coarsen(area.min, tier) - block * 8, coarsen(area.max, tier) - block * 8);
        let columns = columns_from(min.x.max(0)) & columns_to(max.x.min(7));
        let Tier { width, words } = &self.tiers[tier];
        words[(block.y * width + block.x) as usize]
            & columns
            & rows_from(min.y.max(0))
            & rows_to(max.y.min(7))
    }
}

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

fn columns_from(first: i32) -> u64 {
    (0xff << first & 0xff) * FIRST_COLUMN
}

fn columns_to(last: i32) -> u64 {
    (0xff >> (7 - last)) * FIRST_COLUMN
}

fn rows_from(first: i32) -> u64 {
    u64::MAX << (8 * first)
}

fn rows_to(last: i32) -> u64 {
    u64::MAX >> (56 - 8 * last)
}

#[inline]
fn coarsen(at: Pos, tiers: usize) -> Pos {
    Pos::new(at.x >> (3 * tiers), at.y >> (3 * tiers))
}

/// Where a word's set bits are in their tier.
#[inline]
fn bits(block: Pos, word: u64) -> impl Iterator<Item = Pos> {
    Ones(word).map(move |bit| block * 8 + Pos::new(bit as i32 % 8, bit as i32 / 8))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::RngExt;

    use super::*;

    #[test]
    fn it_answers_as_a_plain_set_does() {
        let mut stream = crate::random::stream(1, "pyramid");
        for (width, height, cells) in [(1, 1, 1), (9, 70, 300), (300, 40, 5_000), (4096, 2100, 400)] {
            let (mut bitset, mut set) = (HierarchicalBitset::new(Size::new(width, height)), BTreeSet::new());
            let mut cell = || Pos::new(stream.random_range(0..width), stream.random_range(0..height));
            for _ in 0..cells {
                let at = cell();
                assert_eq!(bitset.set(at, true), set.insert(at));
            }
            for (nth, reach) in (0..120).zip([0, 1, 3, 4, 17, 40, 300, 4096].into_iter().cycle()) {
                let (from, gone) = (cell(), set.iter().nth(nth).copied().unwrap_or_default());
                assert_eq!(bitset.set(gone, false), set.remove(&gone));
                let within: Vec<Pos> =
                    set.iter().copied().filter(|at| at.square_distance(from) <= reach).collect();
                let mut found = vec![];
                bitset.each(from, reach, |at| found.push(at));
                found.sort();
                assert_eq!((&found, bitset.count(from, reach)), (&within, within.len()));
                let pick = |at: Pos| (at.x % 3 != 0).then_some(at);
                let nearest =
                    within.into_iter().filter_map(pick).min_by_key(|&at| (at.distance_squared(from), at));
                assert_eq!(bitset.nearest(from, reach, pick), nearest);
            }
        }
    }
}
