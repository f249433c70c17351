//! Finds the cheapest way to dig between each two neighbouring regions.
//!
//! All regions spread through the rock at once, and each cell goes to the first that reaches it. Where two
//! meet there is a link. If any digging could join two regions then a chain of these links does, since a
//! route between them only ever passes from one's ground to a neighbour's.

use std::hint::select_unpredictable;

use rand::Rng;
use smallvec::SmallVec;

use super::bits;
use super::site::Site;
use super::wavefront::Wavefront;
use crate::grid::{BitGrid, Pos, Regions};
use crate::random::Stream;

/// How hard the rock is from place to place, which gives paths their look.
#[derive(Clone, Copy)]
pub enum Hardness {
    /// Straight corridors.
    Even,
    /// Ragged tunnels.
    Rough,
    /// Corridors that twist this much, from 0 to 1.
    Winding(f64),
}

/// A way to join two regions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Passage {
    /// False if a single wall is between them.
    pub is_path: bool,
    /// The cost, and under it some noise to break ties.
    rank: u64,
    /// The two cells at which they meet.
    cells: [u32; 2],
    pub regions: [usize; 2],
}

pub struct Survey {
    /// Each region's first cell.
    pub regions: Vec<Pos>,
    /// One more than the region that each open cell is in, or 0.
    pub labels: Vec<u32>,
    /// Cheapest first.
    pub links: Vec<Passage>,
    claims: Vec<Reached>,
    width: usize,
}

/// Which region reached a cell, from which side, and at what cost. It is one word because on a large level
/// the time goes in fetching these.
#[derive(Clone, Copy, PartialEq)]
struct Reached(u32);

impl Reached {
    const NONE: Reached = Reached(0);
    const UNDIGGABLE: Reached = Reached(u32::MAX);

    /// The largest level has fewer than 2²³ - 1 regions, and neighbours' costs are less than 64 apart.
    fn new(owner: u32, side: usize, cost: u32) -> Reached {
        Reached(owner << 9 | (side as u32) << 7 | cost & 127)
    }

    /// One more than the region.
    fn owner(self) -> u32 {
        self.0 >> 9
    }

    fn side(self) -> usize {
        self.0 as usize >> 7 & 3
    }

    fn cost(self, of_neighbour: u32) -> u32 {
        of_neighbour + (self.0.wrapping_sub(of_neighbour).wrapping_add(64) & 127) - 64
    }
}

/// The four cells beside one that is not on the level's edge. Flipping a side's lowest bit reverses it.
pub fn around(cell: usize, width: usize) -> [usize; 4] {
    [cell + 1, cell - 1, cell + width, cell - width]
}

impl Survey {
    /// Digs only through `rock`, which has no open cell and none on the level's edge.
    pub fn new(site: &Site, rock: &BitGrid, ground: Hardness, stream: &mut Stream) -> Survey {
        let size = site.size;
        let mut survey = Survey {
            regions: vec![],
            labels: vec![0; size.area()],
            links: vec![],
            claims: vec![],
            width: size.width as usize,
        };
        for (first, length, region) in Regions::of_bits(&site.open).runs() {
            if region == survey.regions.len() {
                survey.regions.push(first);
            }
            survey.labels[size.index(first)..][..length].fill(region as u32 + 1);
        }
        if survey.regions.len() > 1 {
            survey.spread(site, rock, ground, stream.next_u64());
        }
        survey
    }

    /// The cells to dig, in order from one region to the other.
    pub fn route(&self, link: &Passage) -> Vec<usize> {
        let back = |cell: u32| {
            let before = |&cell: &usize| {
                let claim = self.claims[cell];
                (claim != Reached::UNDIGGABLE).then(|| around(cell, self.width)[claim.side()])
            };
            std::iter::successors(Some(cell as usize), before)
                .filter(|&cell| self.claims[cell] != Reached::UNDIGGABLE)
        };
        let mut route: Vec<usize> = back(link.cells[0]).collect();
        route.reverse();
        route.extend(back(link.cells[1]));
        route
    }

    /// Dijkstra's algorithm. The cost is on cells, not steps, so the first claim to a cell is the cheapest.
    fn spread(&mut self, site: &Site, rock: &BitGrid, ground: Hardness, salt: u64) {
        let (size, labels, width) = (site.size, &self.labels, self.width);
        let around = |cell: usize| around(cell, width);
        let mut claims = vec![Reached::UNDIGGABLE; size.area()];
        bits::paint(rock, &mut claims, Reached::NONE);
        let mut frontier = Wavefront::new(size.area());
        // Each link is kept by the later of its regions, which has few neighbours before it however large it is.
        let mut best = vec![SmallVec::<[Passage; 3]>::new(); self.regions.len()];
        let mut offer = |is_path: bool, cost: u32, cells: [usize; 2], [a, b]: [u32; 2]| {
            let regions = [a.min(b) as usize - 1, a.max(b) as usize - 1];
            let rank = u64::from(cost) << 8 | u64::from(hash(salt, cells[0] + cells[1]));
            let link = Passage { is_path, rank, cells: cells.map(|cell| cell as u32), regions };
            match best[regions[1]].iter_mut().find(|known| known.regions == regions) {
                Some(known) => *known = link.min(*known),
                None => best[regions[1]].push(link),
            }
        };

        // The walls are claimed first, so no path runs along one and lays a room open.
        for at in bits::beside(&site.open).combine(rock, |beside, rock| beside & rock).ones() {
            let cell = size.index(at);
            let sides = around(cell).map(|side| labels[side]);
            let side =
                (0..4).rev().fold(0, |first, side| select_unpredictable(sides[side] != 0, side, first));
            let is_doorway = (sides[0] | sides[1] == 0) != (sides[2] | sides[3] == 0);
            let cost = ground.wall(salt, cell, is_doorway);
            claims[cell] = Reached::new(sides[side], side, cost);
            let is_other = |label: u32| (label != 0) & (label != sides[side]);
            if sides.iter().fold(false, |any, &label| any | is_other(label)) {
                for other in (1..4).filter(|&other| is_other(sides[other])) {
                    offer(false, cost, [cell, around(cell)[other]], [sides[side], sides[other]]);
                }
            }
            frontier.push(cell, cost);
        }

        let mut band = vec![];
        while let Some(cost) = frontier.advance(&mut band) {
            for &from in &band {
                let owner = claims[from as usize].owner();
                for (side, cell) in around(from as usize).into_iter().enumerate() {
                    let claim = claims[cell];
                    if claim == Reached::NONE {
                        let cost = cost + ground.rock(salt, cell, width);
                        claims[cell] = Reached::new(owner, side ^ 1, cost);
                        frontier.push(cell, cost);
                    } else if claim.owner() < owner {
                        offer(true, cost + claim.cost(cost), [from as usize, cell], [owner, claim.owner()]);
                    }
                }
            }
        }
        self.links = best.into_iter().flatten().collect();
        self.links.sort_unstable();
        self.claims = claims;
    }
}

impl Hardness {
    /// The cost of breaking into a room here. A doorway has wall on both sides.
    fn wall(self, salt: u64, cell: usize, is_doorway: bool) -> u32 {
        let luck = hash(salt, cell);
        match self {
            Hardness::Rough => 1 + luck % 4,
            _ if !is_doorway => 60,
            Hardness::Even => 1,
            // With few cheap doorways, paths seldom get to take the shortest way.
            Hardness::Winding(winding) => 1 + if luck < 24 { 0 } else { (winding * 50.0) as u32 },
        }
    }

    fn rock(self, salt: u64, cell: usize, width: usize) -> u32 {
        match self {
            Hardness::Even => 1,
            Hardness::Rough => 1 + hash(salt, cell) % 4,
            // A lattice of soft lanes, some of them blocked, is a maze for paths to thread.
            Hardness::Winding(winding) => match (cell % width % 2, cell / width % 2) {
                (0, 0) => 1,
                (1, 1) => 1 + (winding * 30.0) as u32,
                _ => 1 + if hash(salt, cell) < 110 { (winding * 16.0) as u32 } else { 0 },
            },
        }
    }
}

/// A number below 256 that looks random, and is far cheaper than a stream.
fn hash(salt: u64, cell: usize) -> u32 {
    let mixed = (salt ^ cell as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 56) as u32
}
