//! Paths and steps.

use super::methods;
use crate::defs::Id;
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;
use crate::script::Result;
use crate::script::held_fields::HeldField;
use crate::script::raw::{Call, Index};
use crate::script::symbols::Method;
use crate::script::values::{FieldWork, PlainList};
use crate::sim::{Action, Route, Thing, World};

pub const METHODS: &[Method] = methods! {
    /// Returns the cells of the cheapest path to the target, without the actor's own cell, or nil if there is no path.
    /// It ignores other actors.
    "path"("target: Target?; options?: Route") -> "Pos[]?" = |call, id| {
        let (to, route, world) = (call.target(2)?, call.route(3)?, call.playing()?.world());
        let me = world.here(id);
        call.give_path(&world, me, me.map(|me| world.pos(me)).zip(to), &route)
    };
    /// Returns a move along the cheapest path to the target. It goes around other blockers. Returns nil if the actor is
    /// already there, or if there is no path.
    "step_toward"("target: Target?; options?: Route") -> "Action?" = |call, id| {
        step(call, id, "toward", World::step_toward)
    };
    /// Returns a move that flees from the target. It heads for the nearby cell that is farthest from the target, among
    /// the cells that the actor would reach before the target. Returns nil if the actor is cornered.
    "step_away"("target: Target?; options?: Route") -> "Action?" = |call, id| step(call, id, "away from", World::step_away);
    /// Returns a move to a random free neighbouring cell, or nil if there is none.
    "wander"("") -> "Action?" = |call, id| {
        let step = call.playing()?.wander(id);
        if step.is_none() {
            call.host.thought.note(|| "there is no free cell to wander to".into());
        }
        call.give(step.map(Action::step))
    };
    /// Returns a move toward the nearest cell of this level that the actor has not seen. Returns nil if there is no
    /// such cell, or if the way is blocked.
    "explore"("options?: Route") -> "Action?" = |call, id| {
        let (route, game) = (call.route(2)?, call.playing()?);
        let step = game.explore(id, &route);
        call.give_step(step, || "there is no path to an unexplored cell".into())
    };
};

fn step(
    call: &Call,
    id: Id,
    way: &str,
    find: fn(&World, &Thing, Pos, &Route) -> Option<Pos>,
) -> Result<usize> {
    let (target, route) = (call.target(2)?, call.route(3)?);
    let step = call.ask(id, |world, me| find(world, me, target?, &route))?.flatten();
    let is_solid = |at| call.game.is_some_and(|game| game.world().tile(at).is_some_and(|tile| tile.solid));
    call.give_step(step, || match target {
        Some(at) if way == "toward" && is_solid(at) => {
            format!("there is no step toward {at}, which is solid: `walk.up_to` goes beside it")
        }
        Some(_) => format!("there is no step {way} {}", call.show(2)),
        None => format!("cannot step {way} {}, which is not sensed", call.show(2)),
    })
}

impl Call<'_> {
    pub(super) fn give_step(&self, step: Option<Pos>, why_not: impl FnOnce() -> String) -> Result<usize> {
        match step {
            Some(_) => self.host.thought.note_path(&self.playing()?.world()),
            None => self.host.thought.note(why_not),
        }
        self.give(step.map(Action::step))
    }

    pub(super) fn give_path(
        &self,
        world: &World,
        by: Option<&Thing>,
        ends: Option<(Pos, Pos)>,
        route: &Route,
    ) -> Result<usize> {
        let path = ends.and_then(|(from, to)| world.path(by, from, to, route));
        self.give(path.as_deref().map(|path| PlainList(path.iter().copied())))
    }

    pub(super) fn route(&self, at: Index) -> Result<Route> {
        self.read_route(at, None)
    }

    /// A path's options, and how far to search.
    pub(super) fn route_with_limit(&self, at: Index) -> Result<(Route, f64)> {
        let mut limit = f64::INFINITY;
        self.read_route(at, Some(&mut limit)).map(|route| (route, limit))
    }

    fn path_cost(&self, at: Index) -> Result<f64> {
        let is_usable = |cost: &f64| (0.001..=1e6).contains(cost) || *cost == f64::INFINITY;
        self.number(at)
            .ok()
            .filter(is_usable)
            .ok_or_else(|| self.expected("a cost from 0.001 to 1000000, or `math.huge`", at))
    }

    fn read_route(&self, at: Index, mut limit: Option<&mut f64>) -> Result<Route> {
        let mut route = Route::default();
        let Some(options) = self.optional(at, Call::table)? else { return Ok(route) };
        self.each_entry(options, |key, value| match &*self.word(key)? {
            // Both a list of cells and a set of them are natural ways to say it.
            "avoid" => self.each_entry(self.table(value)?, |key, value| {
                self.host.guard.spend(1);
                let is_listed = self.number(key).is_ok();
                route.avoid.extend(
                    self.target(if is_listed { value } else { key })?.filter(|_| self.is_true(value)),
                );
                Ok(())
            }),
            "costs" => self.each_entry(self.table(value)?, |tag, cost| {
                route.costs.push((self.tag(tag)?, self.path_cost(cost)?));
                Ok(())
            }),
            "unseen" => self.path_cost(value).map(|cost| route.unseen = cost.is_finite().then_some(cost)),
            "extra" => {
                let values = self.field_values(value).map_err(|problem| problem.within("`extra`"))?;
                self.charge_cells(FieldWork::Arithmetic, 1)?;
                // One that is made here counts toward the limit too, since a field may keep it.
                if !self.is_field(value) {
                    self.host.fields.add(HeldField { values: values.clone(), traveller: None, route: None });
                }
                route.extra = Some(values);
                Ok(())
            }
            "limit" if let Some(limit) = &mut limit => {
                self.number(value).map(|most| **limit = most).map_err(|problem| problem.within("`limit`"))
            }
            other => {
                let known = ["avoid", "costs", "extra", "unseen"]
                    .into_iter()
                    .chain(limit.is_some().then_some("limit"));
                Err(Diagnostic::new(format!("unknown option `{other}`")).expected(other, known))
            }
        })?;
        Ok(route)
    }
}
