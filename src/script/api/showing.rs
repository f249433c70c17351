//! Showing thought. What is read only for the trace is read for free, and cannot fail.

use super::methods;
use crate::defs::{Fact, Id};
use crate::grid::{Pos, ScalarField};
use crate::script::Result;
use crate::script::raw::{Call, Index, StackValue};
use crate::script::symbols::Method;
use crate::sim::{Diagram, Drawn};

/// Of a field, a square of this side is drawn.
const DRAWN_SIDE: i32 = 256;

pub const METHODS: &[Method] = methods! {
    /// Shows a named value under the current option in the trace, and returns the value.
    "consider"("name: string; value: any") -> "any" = |call, _| {
        call.check_word(2)?;
        call.host.thought.consider(|| (call.show(2).into(), call.to_show(3)));
        call.push_copy(3);
        Ok(1)
    };
    /// Shows a field, a list of cells or `{ [cell] = n }` on the inspector's map, and returns `cells`. If `cells` is
    /// nil, it shows nothing.
    "draw"("name: string; cells: Drawable?") -> "any" = |call, _| {
        call.check_word(2)?;
        match call.get(3) {
            StackValue::Nil | StackValue::Bool(false) => {}
            StackValue::Table => call.host.thought.draw(|| drawing(call)),
            _ if call.is_field(3) => {
                let field = call.field(3)?.values;
                call.host.thought.draw(|| field_drawing(call, &field));
            }
            _ => return Err(call.expected("a field, a list of cells, or a table from cells to numbers", 3)),
        }
        call.push_copy(3);
        Ok(1)
    };
    /// Calls `run(me, ...)` and returns its result. The trace shows the call under `name`, like an option.
    "trace"("name: string; run: Node|function; ...: any") -> "any" = |call, id| call.trace_part(id);
};

fn drawing(call: &Call) -> Option<Diagram> {
    let (name, cells) = (call.show(2), drawn(call, 3));
    if let Err(problem) = &cells {
        call.host.thought.note(|| format!("`{name}` cannot be drawn: {problem}"));
    }
    Some(Diagram { name: name.into(), cells: cells.ok()? })
}

/// Cells that are out of reach are left out. So are the farthest from the actor, on a large level.
fn field_drawing(call: &Call, field: &ScalarField) -> Option<Diagram> {
    let (size, world) = (field.size(), call.game?.world());
    let centre =
        call.host.thought.actor().and_then(|id| world.here(id)).map_or(Pos::ZERO, |me| world.pos(me));
    let span = |centre: i32, side: i32| {
        let first = (centre - DRAWN_SIDE / 2).min(side - DRAWN_SIDE).max(0);
        first..side.min(first + DRAWN_SIDE)
    };
    let cells =
        span(centre.y, size.height).flat_map(|y| span(centre.x, size.width).map(move |x| Pos::new(x, y)));
    let values = cells.map(|at| (at, field.get(at))).filter(|(_, value)| value.is_finite());
    Some(Diagram { name: call.show(2).into(), cells: Drawn::Values(values.collect()) })
}

fn drawn(call: &Call, at: Index) -> Result<Drawn, String> {
    let Fact::Table(table) = call.free_fact(at).map_err(|problem| problem.message.clone())? else {
        return Ok(Drawn::Cells(vec![]));
    };
    let place =
        |id: Id| call.game.and_then(|game| game.world().here(id).map(|thing| game.world().pos(thing)));
    let cell = |fact: &Fact| -> Result<Option<Pos>, String> {
        match *fact {
            Fact::Pos(at) => Ok(Some(at)),
            Fact::Thing(id) => Ok(place(id)),
            _ => Err(format!("`{fact}` is not a position or a handle")),
        }
    };
    let (mut cells, mut values) = (vec![], vec![]);
    for (key, value) in table.iter() {
        match (key, value) {
            (Fact::Number(_), listed) => cells.extend(cell(listed)?),
            (_, &Fact::Bool(is_in_set)) => cells.extend(cell(key)?.filter(|_| is_in_set)),
            (_, &Fact::Number(value)) => values.extend(cell(key)?.map(|cell| (cell, value))),
            _ => return Err(format!("the value of `{key}` is not a number")),
        }
    }
    values.sort_by_key(|&(cell, _)| cell);
    match (cells.is_empty(), values.is_empty()) {
        (_, true) => Ok(Drawn::Cells(cells)),
        (true, false) => Ok(Drawn::Values(values)),
        (false, false) => Err("some of its cells have numbers, and some do not".into()),
    }
}
