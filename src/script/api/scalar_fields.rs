//! Fields: a number for each cell of the level.

use std::rc::Rc;

use super::methods;
use crate::defs::Id;
use crate::diagnostic::Diagnostic;
use crate::grid::{Pos, ScalarField};
use crate::script::Result;
use crate::script::held_fields::HeldField;
use crate::script::raw::{Call, Index, StackValue};
use crate::script::symbols::Method;
use crate::script::values::{FieldWork, Push};
use crate::sim::{Route, Thing, World};

const MAX_DIFFUSIONS: i32 = 1_000_000;

pub const OF_ME: &[Method] = methods! {
    /// Returns a [field](fields.md) that holds, for each cell, the cost of the cheapest path from the nearest source.
    /// `sources` is a list of targets, or `{ [cell] = starting_cost }`. It takes the path options, and also `limit`.
    "distances"("sources: Sources?; options?: Search|Route") -> "Field" = |call, id| distances(call, Some(id));
    /// Makes a field from an amount's name, from a number, or from `{ [cell] = n }`. Cells that the table does not list
    /// are 0.
    "field"("values: Values") -> "Field" = |call, id| field(call, Some(id));
    /// Returns a move to the free neighbouring cell with the lowest value in the field. Returns nil if none is lower
    /// than the actor's own cell.
    "step_down"("field: Field") -> "Action?" = |call, id| {
        let (field, plain) = (call.field(2)?, Route::default());
        let route = field.route.as_deref().unwrap_or(&plain);
        let step = call.ask(id, |world, me| world.step_down(me, route, &field.values))?.flatten();
        call.give_step(step, || "no free neighbour is lower in the field".into())
    };
};

pub const OF_WORLD: &[Method] = methods! {
    /// Works like `me:distances`, for an actor that cannot pass any solid tile.
    "distances"("sources: Sources?; options?: Search|Route") -> "Field" = |call, _| distances(call, None);
    /// Works like `me:field`, for an actor that cannot pass any solid tile.
    "field"("values: Values") -> "Field" = |call, _| field(call, None);
    /// Sets a named amount in every cell. `values` is a field, or anything that `world:field` accepts.
    "set_field"("name: string; values: Values") -> "" = |call, _| {
        let (name, values) = (call.word(2)?, call.field_values(3)?);
        call.charge_cells(FieldWork::Arithmetic, 1)?;
        call.playing()?.world_mut().set_amounts(&name, values.values()).map(|()| 0)
    };
};

pub const METHODS: &[Method] = methods! {
    /// Returns a field with the smaller of the two values in each cell.
    "min"("other: Field|number") -> "Field" = |call, _| {
        combine(call, FieldWork::Arithmetic, |a, b| if b < a { b } else { a })
    };
    /// Returns a field with the larger of the two values in each cell.
    "max"("other: Field|number") -> "Field" = |call, _| {
        combine(call, FieldWork::Arithmetic, |a, b| if b > a { b } else { a })
    };
    /// Returns a field in which high values are lowered, until no cell is higher than a neighbour plus the cost of the
    /// step from that neighbour. If you pass path options, they replace the options that the field was made with.
    "relax"("options?: Route") -> "Field" = |call, _| {
        let (field, route) = (call.field(1)?, call.optional(2, Call::route)?);
        let field = HeldField { route: route.map(Rc::new).or(field.route), ..field };
        call.reserve_field(FieldWork::Search, 1)?;
        over_terrain(call, field, |world, traveller, route, field| world.relax(traveller, route, field.clone()))
    };
    /// Returns a field in which the values have spread. Each cell passes `share / 8` of its value to each neighbour,
    /// and keeps the part that would go into a wall or outside the map. This is done `count` times, or once by default.
    "diffuse"("share: number; count?: integer") -> "Field" = |call, _| {
        let share = call.number(2).ok().filter(|share| (0.0..=1.0).contains(share));
        let share = share.ok_or_else(|| call.expected("a share from 0 to 1", 2))?;
        let times = call.optional(3, |call, at| call.whole(at, 1, MAX_DIFFUSIONS))?.unwrap_or(1);
        call.reserve_field(FieldWork::Diffusion, times as usize)?;
        over_terrain(call, call.field(1)?, |world, traveller, route, field| {
            Rc::new(world.cost_grid(traveller, route).diffuse(field, share, times as u32))
        })
    };
    /// Returns a field with each value moved by `offset`. Use it to compare each cell with a neighbour. A value that
    /// comes from outside the map is `math.huge`.
    "shift"("offset: Pos") -> "Field" = |call, _| {
        let (field, by) = (call.field(1)?, call.pos(2)?);
        call.reserve_field(FieldWork::Arithmetic, 1)?;
        call.give(HeldField { values: Rc::new(field.values.shift(by)), ..field })
    };
    /// Returns the sum of all values, except those that are `math.huge`.
    "sum"("") -> "number" = |call, _| {
        call.charge_cells(FieldWork::Arithmetic, 1)?;
        call.give(call.field(1)?.values.sum())
    };
    /// Returns the cell with the lowest value, and that value. If several are equal, returns the first in reading
    /// order. Returns nil if all values are `math.huge`.
    "lowest"("") -> "Pos?, number?" = |call, _| extreme(call, ScalarField::lowest);
    /// Works like `lowest`, for the highest value that is not `math.huge`.
    "highest"("") -> "Pos?, number?" = |call, _| extreme(call, ScalarField::highest);
};

/// Adds arithmetic to the metatable that all tokens share.
pub fn set_operators(call: &Call, tokens: Index) {
    call.set_native(tokens, "__add", |call| calculate(call, FieldWork::Arithmetic, |a, b| a + b));
    call.set_native(tokens, "__sub", |call| calculate(call, FieldWork::Arithmetic, |a, b| a - b));
    call.set_native(tokens, "__mul", |call| calculate(call, FieldWork::Arithmetic, |a, b| a * b));
    call.set_native(tokens, "__div", |call| calculate(call, FieldWork::Arithmetic, |a, b| a / b));
    call.set_native(tokens, "__pow", |call| calculate(call, FieldWork::Power, libm::pow));
    // Luau passes the operand twice.
    call.set_native(tokens, "__unm", |call| calculate(call, FieldWork::Arithmetic, |a, _| -a));
}

/// `field[target]`. What is nowhere is out of reach.
pub fn read_cell(call: &Call) -> Result<usize> {
    let at = call.target(2).map_err(|problem| problem.within("a field's index"))?;
    call.give(call.with_field(1, |field| at.map_or(ScalarField::UNREACHED, |at| field.values.get(at)))?)
}

fn distances(call: &Call, traveller: Option<Id>) -> Result<usize> {
    let (sources, (route, limit)) = (sources(call, 2)?, call.route_with_limit(3)?);
    call.reserve_field(FieldWork::Search, 1)?;
    let world = call.playing()?.world();
    let values = world.distances(traveller.and_then(|id| world.on_level(id)), &route, sources, limit);
    call.give(HeldField { values, traveller, route: Some(Rc::new(route)) })
}

/// One target, a list or a set of them, or `{ [cell] = start }`. Those that are not sensed are left out.
fn sources(call: &Call, at: Index) -> Result<Vec<(Pos, f64)>> {
    let at_zero = |at| Ok(call.target(at)?.map(|at| (at, 0.0)));
    if call.get(at) != StackValue::Table {
        return at_zero(at).map(Vec::from_iter);
    }
    let mut sources = vec![];
    call.each_entry(call.table(at)?, |key, value| {
        call.host.guard.spend(1);
        let source = match (call.get(key), call.get(value)) {
            (_, StackValue::Bool(false)) => None,
            (StackValue::Number(_), _) => at_zero(value)?,
            (_, StackValue::Bool(true)) => at_zero(key)?,
            _ => call.numbered_cell(key, value)?,
        };
        sources.extend(source);
        Ok(())
    })?;
    Ok(sources)
}

fn field(call: &Call, traveller: Option<Id>) -> Result<usize> {
    call.give(HeldField { values: call.field_values(2)?, traveller, route: None })
}

/// Gives what becomes of a field on the terrain that it was made for.
fn over_terrain(
    call: &Call,
    field: HeldField,
    change: impl FnOnce(&World, Option<&Thing>, &Route, &Rc<ScalarField>) -> Rc<ScalarField>,
) -> Result<usize> {
    let (world, plain) = (call.playing()?.world(), Route::default());
    let traveller = field.traveller.and_then(|id| world.on_level(id));
    let values = change(&world, traveller, field.route.as_deref().unwrap_or(&plain), &field.values);
    call.give(HeldField { values, ..field })
}

fn extreme(call: &Call, find: fn(&ScalarField) -> Option<(Pos, f64)>) -> Result<usize> {
    call.charge_cells(FieldWork::Arithmetic, 1)?;
    let (at, value) = find(&call.field(1)?.values).unzip();
    at.push_to(call);
    value.push_to(call);
    Ok(2)
}

/// What is out of reach stays so.
fn calculate(call: &Call, work: FieldWork, operator: impl Fn(f64, f64) -> f64) -> Result<usize> {
    if !call.is_field(1) && !call.is_field(2) {
        let problem =
            format!("attempt to perform arithmetic on {} and {}", call.describe(1), call.describe(2));
        let problem = Diagnostic::new(problem);
        let is_handle = [1, 2].into_iter().any(|at| call.handle(at).is_ok());
        return Err(if is_handle { problem.help("a handle's position is its `.pos`") } else { problem });
    }
    let unreached = ScalarField::UNREACHED;
    combine(call, work, |a, b| if (a == unreached) | (b == unreached) { unreached } else { operator(a, b) })
}

/// Combines the values at 1 and 2 cell by cell. One of them is a field.
fn combine(call: &Call, work: FieldWork, operator: impl Fn(f64, f64) -> f64) -> Result<usize> {
    let number = |at| call.number(at).map_err(|_| call.expected("a field or a number", at));
    call.reserve_field(work, 1)?;
    let (values, source) = match (call.is_field(1), call.is_field(2)) {
        (true, true) => {
            let (a, b) = (call.field(1)?, call.field(2)?);
            (a.values.zip(&b.values, operator), if a.route.is_none() && b.route.is_some() { b } else { a })
        }
        (true, false) => {
            let (a, b) = (call.field(1)?, number(2)?);
            (a.values.map(|a| operator(a, b)), a)
        }
        (false, _) => {
            let (a, b) = (number(1)?, call.field(2)?);
            (b.values.map(|b| operator(a, b)), b)
        }
    };
    call.give(HeldField { values: Rc::new(values), ..source })
}
