//! The `suites` generator: clusters of rooms that are one wall apart.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::footprint::Footprint;
use super::rooms::{room_sides, room_size};
use super::site::Site;
use super::{RoomKind, bits, draw};
use crate::defs::{Count, Shape, Suites};
use crate::grid::{BitGrid, Movement, Pos, Size};
use crate::random::Stream;

/// How many rooms a suite may try, for each that it wants.
const TRIES: u32 = 6;

/// Suites are founded in patches of about this side, one after another, so that work stays in the cache.
const PATCH: i32 = 96;

struct SuiteBuilder<'a, 'b> {
    site: &'a mut Site<'b>,
    params: &'a Suites,
    sides: Count,
    /// Where floor would leave a wall between itself and all other floor.
    vacant: BitGrid,
    /// Where floor would keep the gap to every finished suite.
    remote: BitGrid,
    /// The rooms of the suite that is growing, each with its corner.
    suite: Vec<(Footprint, Pos)>,
}

pub fn dig(site: &mut Site, params: &Suites, stream: &mut Stream) {
    let size = site.size;
    let (vacant, sides) = (site.vacant(), room_sides(&params.room_size, size));
    let gap = params.gap.min(size.width.max(size.height) / 12).max(2);
    let smallest = sides.start().pow(2) as usize;
    let mut builder = SuiteBuilder { site, params, sides, vacant, remote: bits::inside(size), suite: vec![] };
    let patches = Size::new((size.width / PATCH).max(1), (size.height / PATCH).max(1));
    for patch in patches.cells() {
        let span = |index: i32, count: i32, side: i32| index * side / count..(index + 1) * side / count;
        let (xs, ys) = (span(patch.x, patches.width, size.width), span(patch.y, patches.height, size.height));
        for _ in 0..16 + 2 * xs.len() * ys.len() / smallest {
            let centre = Pos::new(stream.random_range(xs.clone()), stream.random_range(ys.clone()));
            if builder.remote.get(centre) && builder.vacant.get(centre) {
                builder.found(centre, gap, stream);
            }
        }
    }
}

impl SuiteBuilder<'_, '_> {
    /// Grows a suite from a room at `centre`, if there is space for one.
    fn found(&mut self, centre: Pos, gap: i32, stream: &mut Stream) {
        let (shape, room) = self.design(stream);
        let (level, own) = (self.site.size, room.size);
        let within = |at: i32, room: i32, level: i32| at.min(level - 1 - room).max(1);
        let corner = centre - own.centre();
        let corner =
            Pos::new(within(corner.x, own.width, level.width), within(corner.y, own.height, level.height));
        if !self.build(shape, room, corner) {
            return;
        }
        let wanted = stream.random_range(self.params.suite_size.clone());
        for _ in 0..wanted * TRIES {
            if self.suite.len() < wanted as usize {
                self.annex(stream);
            }
        }
        for (room, corner) in self.suite.drain(..) {
            room.grown(gap).take_from(&mut self.remote, corner - Pos::new(gap, gap));
        }
    }

    /// Slides a new room out of one of the suite's until a single wall is between them.
    fn annex(&mut self, stream: &mut Stream) -> Option<()> {
        let (shape, room) = self.design(stream);
        let (host, host_corner) = self.suite.choose(stream)?;
        let way = *Movement::Four.directions().choose(stream)?;
        let aside = Pos::new(way.y, way.x) * stream.random_range(-2..=2);
        let from = *host_corner + host.size.centre() - room.size.centre() + aside;
        let reach = host.size.width.max(host.size.height) + room.size.width.max(room.size.height);
        let corner =
            (2..reach / 2 + 3).map(|far| from + way * far).find(|&at| room.lies_on(&self.vacant, at))?;
        // Rooms that only meet at a corner have no place for a door.
        (room.meets(&self.site.open, corner - way * 2) && self.build(shape, room, corner)).then_some(())
    }

    fn design(&self, stream: &mut Stream) -> (Shape, Footprint) {
        let shapes = &self.params.shapes;
        let shape = draw(shapes, |shape| shape.1, stream).map_or(Shape::Rectangle, |index| shapes[index].0);
        let mut size = room_size(&self.sides, stream);
        // These fill little of their box, so they get the larger of two.
        if matches!(shape, Shape::Cave | Shape::Diamond | Shape::Irregular) {
            let other = room_size(&self.sides, stream);
            size = Size::new(size.width.max(other.width), size.height.max(other.height));
        }
        (shape, Footprint::new(shape, size, stream))
    }

    fn build(&mut self, shape: Shape, room: Footprint, corner: Pos) -> bool {
        if !room.lies_on(&self.remote, corner) || !room.lies_on(&self.vacant, corner) {
            return false;
        }
        room.add_to(&mut self.site.open, corner);
        room.grown(1).take_from(&mut self.vacant, corner - Pos::new(1, 1));
        self.site.kinds.push((corner + room.first(), RoomKind::Shaped(shape)));
        self.suite.push((room, corner));
        true
    }
}
