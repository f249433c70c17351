//! The start and the stairs.

use rand::RngExt;

use super::site::Site;
use super::survey::around;
use super::{Placement, Who, bits};
use crate::defs::Spot;
use crate::diagnostic::Diagnostic;
use crate::grid::{BitGrid, Pos, Size};
use crate::random::Stream;

/// Places on `floor` whichever of the two is not there yet, and puts the player first.
pub fn mark(site: &mut Site, mut floor: BitGrid, stream: &mut Stream) -> Result<(), Diagnostic> {
    site.features.iter().for_each(|&(at, _)| floor.set(at, false));
    site.paths.iter().for_each(|&at| floor.set(at, false));
    let is_scripted = site.generator.is_scripted();
    let no_floor = |what| {
        Diagnostic::new(format!("there is no floor left for the {what}")).help(match is_scripted {
            true => format!("draw more floor, or give the level `params: {{ {what}: false }}`"),
            false => "make the level larger".into(),
        })
    };
    if site.start.is_none() && site.generator.start != Spot::None {
        let start = find(site, site.generator.start, &floor, stream).ok_or_else(|| no_floor("start"))?;
        site.placements.insert(0, Placement::plain(start, Who::Player(None)));
        site.start = Some(start);
    }
    site.placements.sort_by_key(|placed| !matches!(placed.who, Who::Player(_)));
    site.start.into_iter().for_each(|start| floor.set(start, false));
    if site.stairs.is_none() && site.generator.stairs != Spot::None {
        let stairs = find(site, site.generator.stairs, &floor, stream).ok_or_else(|| no_floor("stairs"))?;
        site.features.push((stairs, site.generator.tiles.stairs));
        site.stairs = Some(stairs);
    }
    Ok(())
}

fn find(site: &Site, spot: Spot, floor: &BitGrid, stream: &mut Stream) -> Option<Pos> {
    let from_centre = |at: &Pos| at.distance_squared(site.size.centre());
    match spot {
        Spot::Random => floor.nth_one(stream.random_range(0..floor.count().max(1) as u32) as usize),
        Spot::Centre => floor.ones().min_by_key(from_centre),
        Spot::FarthestFromCentre => floor.ones().max_by_key(from_centre),
        Spot::FarthestFromStart => match site.start {
            Some(start) => longest_walk(&site.open, floor, start),
            None => find(site, Spot::FarthestFromCentre, floor, stream),
        },
        Spot::None => None,
    }
}

/// The floor that takes the most straight steps to reach, so that it is the same under either movement.
fn longest_walk(open: &BitGrid, floor: &BitGrid, from: Pos) -> Option<Pos> {
    // A script may leave the edge open, so the cells get a solid frame.
    let (size, corner) = (Size::new(open.size().width + 2, open.size().height + 2), Pos::new(1, 1));
    let (width, mut unseen) = (size.width as usize, vec![false; size.area()]);
    bits::paint_rows(open, &mut unseen[size.index(corner)..], width, true);
    let from = size.index(from + corner);
    unseen[from] = false;
    // Each neighbour is written to the queue, and kept only if it is new: a branch here is a coin toss.
    let mut queue = vec![from as u32; open.count() + 2];
    let (mut next, mut end) = (0, 1);
    while next < end {
        let cell = queue[next];
        for side in around(cell as usize, width) {
            queue[end] = side as u32;
            end += usize::from(std::mem::take(&mut unseen[side]));
        }
        next += 1;
    }
    queue[..end].iter().rev().map(|&cell| size.pos(cell as usize) - corner).find(|&at| floor.get(at))
}
