//! The `caves` generator: noise, smoothed by a cellular automaton.

use super::bits;
use super::site::{Site, StepObserver};
use crate::defs::Caves;
use crate::grid::BitGrid;
use crate::random::Stream;

/// About how many rows of floor it takes to make up for what two facing edges cost.
const EROSION: f64 = 0.65;

pub fn dig(site: &mut Site, params: &Caves, stream: &mut Stream, step: &mut StepObserver) {
    let (vacant, vaults) = (site.vacant(), site.open.clone());
    let confined = |cave: &BitGrid| cave.combine(&vacant, |cave, vacant| cave & vacant);
    let with_vaults = |cave: &BitGrid| cave.combine(&vaults, |cave, vaults| cave | vaults);
    // Smoothing eats inward from the edge, and would leave little of a small level.
    let allowance = EROSION / f64::from(site.size.width) + EROSION / f64::from(site.size.height);
    let mut cave = confined(&bits::noise(site.size, (1.0 - params.fill + allowance).min(1.0), stream));
    site.open = with_vaults(&cave);
    step("noise", site);
    for _ in 0..params.smoothing {
        cave = confined(&bits::smoothed(&cave));
    }
    bits::drop_pockets(&mut cave, params.smallest);
    site.open = with_vaults(&cave);
}
