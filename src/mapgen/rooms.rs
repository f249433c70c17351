//! The `rooms` generator: the level is cut into plots, and most get a rectangular room.

use rand::RngExt;

use super::RoomKind;
use super::footprint::Footprint;
use super::site::Site;
use crate::defs::{Count, Rooms, Shape};
use crate::grid::{Pos, Size};
use crate::random::Stream;

/// The cells that a plot keeps to the right of its room and below: two walls and a corridor between.
const MARGIN: i32 = 3;

/// How often a room is moved about its plot to miss a vault.
const TRIES: u32 = 4;

pub fn dig(site: &mut Site, params: &Rooms, stream: &mut Stream) {
    let (vacant, sides) = (site.vacant(), room_sides(&params.room_size, site.size));
    let (least, most) = (*sides.start() as i32, *sides.end() as i32);
    // The last margin of each row and column hangs over the level's edge.
    let whole = Size::new(site.size.width - 2 + MARGIN, site.size.height - 2 + MARGIN);
    let mut plots = vec![(Pos::new(1, 1), whole)];
    while let Some((corner, plot)) = plots.pop() {
        let longer = plot.width.max(plot.height);
        if longer > most + MARGIN + 2 && longer >= 2 * (least + MARGIN) {
            let edge = (least + MARGIN).max(longer / 3);
            let cut = stream.random_range(edge..=longer - edge);
            let Size { width, height } = plot;
            plots.extend(match width == longer {
                true => [
                    (corner, Size::new(cut, height)),
                    (corner + Pos::new(cut, 0), Size::new(width - cut, height)),
                ],
                false => [
                    (corner, Size::new(width, cut)),
                    (corner + Pos::new(0, cut), Size::new(width, height - cut)),
                ],
            });
        } else if stream.random_bool(params.density) {
            for _ in 0..TRIES {
                let mut span = |plot: i32| {
                    let length = stream.random_range(least..=most).min(plot - MARGIN);
                    (stream.random_range(0..=plot - MARGIN - length), length)
                };
                let ((x, width), (y, height)) = (span(plot.width), span(plot.height));
                let room = Footprint::new(Shape::Rectangle, Size::new(width, height), stream);
                let corner = corner + Pos::new(x, y);
                if room.lies_on(&vacant, corner) {
                    room.add_to(&mut site.open, corner);
                    site.kinds.push((corner, RoomKind::Shaped(Shape::Rectangle)));
                    break;
                }
            }
        }
    }
}

/// The sides that rooms may have, cut down so that a small level still holds several.
pub fn room_sides(wanted: &Count, level: Size) -> Count {
    let (shorter, longer) = (level.width.min(level.height) as u32, level.width.max(level.height) as u32);
    let most = (*wanted.end()).min(shorter - 2).min(longer / 3).max(3);
    let least =
        if most < *wanted.end() { (most * wanted.start() / wanted.end()).max(3) } else { *wanted.start() };
    least..=most
}

pub fn room_size(sides: &Count, stream: &mut Stream) -> Size {
    Size::new(stream.random_range(sides.clone()) as i32, stream.random_range(sides.clone()) as i32)
}
