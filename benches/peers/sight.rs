//! Symmetric sight, beside libtcod's.

use std::cell::RefCell;
use std::collections::BTreeSet;

use serde_json::json;
use wyrmind::grid::{Pos, Sight, Size};

use crate::boards::open_cells;
use crate::clock::{each, race};
use crate::moving_ai::Map;
use crate::python::Python;
use crate::table::Table;
use crate::{Outcome, require};

const VIEWERS: usize = 2000;

pub fn contest(maps: &[Map]) -> Outcome {
    let mut libtcod = Python::start("sight.py", "tcod")?;
    // Much farther out, libtcod's 32-bit slopes would decide some ties the other way.
    for radius in [8, 20] {
        let mut table = Table::new(&format!("sight: radius {radius}"), &libtcod.peer);
        let mut shown = 0;
        for Map { name, open, .. } in maps {
            let (viewers, size, mut sight) = (open_cells(open, VIEWERS), open.size(), Sight::default());
            let glyph = |x, y| if open.is_open(Pos::new(x, y)) { '.' } else { '#' };
            let rows = (0..size.height).map(|y| (0..size.width).map(|x| glyph(x, y)).collect::<String>());
            libtcod.call::<()>("load", json!([Vec::from_iter(rows), viewers, radius]))?;

            let views: Vec<String> = libtcod.call("views", json!([]))?;
            require(views.len() == viewers.len(), || "libtcod left some viewers out.".into())?;
            for (&from, view) in viewers.iter().zip(views) {
                sight.look(open, from, radius);
                let ours = BTreeSet::from_iter(sight.shown());
                let theirs = marked(&view, from, radius).filter(|&at| size.contains(at)).collect();
                let odd = Vec::from_iter(ours.symmetric_difference(&theirs));
                require(odd.is_empty(), || format!("From {from} on {name}, only one side sees {}.", odd[0]))?;
                shown += ours.len();
            }

            let libtcod = RefCell::new(&mut libtcod);
            let time = |is_idle| libtcod.borrow_mut().call("time", json!([is_idle])).unwrap_or(f64::NAN);
            let mut ours = each(&viewers, |&from| sight.look(open, from, radius));
            let [ours, theirs, idle] = race([&mut ours, &mut || time(false), &mut || time(true)]);
            require(theirs.is_finite() && idle < theirs, || "libtcod could not be timed.".into())?;
            table.times(&format!("{name} (less {:.2} µs of Python)", idle * 1e6), [ours, theirs - idle]);
        }
        table.mean();
        table.agreed(&format!("both show the same {shown} cells"));
    }
    Ok(())
}

/// The cells that libtcod marked in the square around a viewer, of those in our disc.
fn marked(view: &str, from: Pos, radius: i32) -> impl Iterator<Item = Pos> {
    let (side, corner) = (2 * radius + 1, from - Pos::new(radius, radius));
    let marked = Size::new(side, side).cells().zip(view.chars()).filter(|&(_, mark)| mark == '1');
    marked.map(move |(at, _)| corner + at).filter(move |&at| from.within(at, radius))
}
