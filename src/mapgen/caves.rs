//! The `caves` generator: noise, smoothed by a cellular automaton.

use super::bits;
use super::site::{Site, Step};
use crate::defs::Caves;
use crate::grid::BitGrid;
use crate::random::Stream;

pub fn dig(site: &mut Site, params: &Caves, stream: &mut Stream, step: &mut Step) {
    let (vacant, vaults) = (site.vacant(), site.open.clone());
    let confined = |cave: &BitGrid| bits::combine(cave, &vacant, |cave, vacant| cave & vacant);
    let with_vaults = |cave: &BitGrid| bits::combine(cave, &vaults, |cave, vaults| cave | vaults);
    let mut cave = confined(&bits::noise(site.size, 1.0 - params.fill, stream));
    site.open = with_vaults(&cave);
    step("noise", site);
    for _ in 0..params.smoothing {
        cave = confined(&bits::smoothed(&cave));
    }
    bits::drop_pockets(&mut cave, params.smallest);
    site.open = with_vaults(&cave);
}
