//! Doors, which go in only once all digging is done.

use rand::RngExt;

use super::site::Site;
use crate::grid::{BitGrid, Movement, Pos};
use crate::random::Stream;

pub fn hang(site: &mut Site, doorways: &[Pos], chance: f64, stream: &mut Stream) {
    let (tiles, mut doors) = (site.generator.tiles, BitGrid::new(site.size));
    for at in std::mem::take(&mut site.entrances) {
        // A vault's door that no path came to would open on rock. As a dead end, it joins nothing.
        if sides(&site.open, at).iter().filter(|&&is_open| is_open).count() == 1 {
            site.open.set(at, false);
            site.plan.cells[site.size.index(at)] = 0;
            site.features.push((at, tiles.wall));
        } else {
            doors.set(at, true);
        }
    }
    for at in doorways.chunk_by(Pos::eq).map(|same| same[0]) {
        let is_framed =
            matches!(sides(&site.open, at), [true, false, true, false] | [false, true, false, true]);
        let reach = Pos::new(2, 2);
        let is_alone = doors.ones_in(at - reach, at + reach).next().is_none();
        if stream.random_bool(chance) && is_framed && is_alone {
            doors.set(at, true);
            site.features.push((at, tiles.door));
        }
    }
}

/// East, south, west and north.
fn sides(open: &BitGrid, at: Pos) -> [bool; 4] {
    std::array::from_fn(|side| open.get(at + Movement::Four.directions()[side]))
}
