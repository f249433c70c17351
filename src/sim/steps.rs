//! Paths, and the single steps that brains ask for.

use std::borrow::Cow;
use std::cell::Ref;
use std::cmp::Reverse;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::knowledge::Belief;
use super::scratch::Searches;
use super::{Terrain, Thing, World};
use crate::defs::{Id, Name, Reach};
use crate::grid::{BestFirst, BitGrid, Movement, OpenGrid, Pos, ScalarField, Toll};

/// A step looks this many cells along its path for blockers to go round.
const LOOKAHEAD: usize = 10;
/// One who flees compares about this many of the nearest cells: a dozen steps' worth in the open, and
/// enough in corridors to tell where they end.
const REFUGES: usize = 400;
/// It looks no farther than this.
const FLIGHT: f64 = 48.0;
/// With this many steps of open ground straight ahead, it has no need to compare.
const CLEAR_RUN: usize = 8;
/// A threat farther than this by foot is fled in a straight line.
const THREAT_RANGE: f64 = 24.0;
/// No `extra` makes a cell cheaper than this.
const LEAST_COST: f64 = 0.001;

/// A traveller's own view of the terrain.
#[derive(Clone, Debug, Default)]
pub struct Route {
    pub avoid: FxHashSet<Pos>,
    /// Costs by tile tag, which replace the tiles' own and make solid ones plannable. The dearest applies.
    pub costs: Vec<(Name, f64)>,
    /// It is added to each cell's cost.
    pub extra: Option<Rc<ScalarField>>,
    /// What a cell costs that the traveller has never seen. Without this it will not go there.
    pub unseen: Option<f64>,
}

/// What each cell costs one traveller.
pub(super) struct Going<'a> {
    open: &'a OpenGrid,
    terrain: &'a Terrain,
    /// What it has in place of those two, if it knows only what it has seen.
    believed: Option<(Rc<OpenGrid>, Belief<'a>)>,
    pub avoid: &'a FxHashSet<Pos>,
    pub extra: Option<&'a Rc<ScalarField>>,
    /// By place in the palette. Nothing for a tile that cannot be entered or is not on the map. The last is for an
    /// unseen cell, if it has a belief.
    pub costs: SmallVec<[Option<f64>; 16]>,
    least: f64,
    /// What an ordinary step costs, by which a flight is measured.
    unit: f64,
    /// Whether the cells that it can enter are just those of `open`.
    is_open_ground: bool,
    /// Whether the shortest path over `open` is also the cheapest.
    is_uniform: bool,
}

impl Going<'_> {
    #[inline]
    pub fn open(&self) -> &OpenGrid {
        self.believed.as_ref().map_or(self.open, |(open, _)| open)
    }

    /// Each cell's place in `costs`.
    pub fn paints(&self) -> Cow<'_, [u16]> {
        match self.believed {
            Some(_) => self.terrain.size.cells().map(|at| self.paint(at) as u16).collect(),
            None => Cow::Borrowed(&self.terrain.cells),
        }
    }

    #[inline]
    fn paint(&self, at: Pos) -> usize {
        match &self.believed {
            Some((_, belief)) => belief.paint(at).unwrap_or(self.terrain.palette.len()),
            None => self.terrain.paint(at),
        }
    }

    #[inline]
    pub fn cost(&self, at: Pos) -> Option<f64> {
        let cost = self.costs[self.paint(at)].filter(|_| self.avoid.is_empty() || !self.avoid.contains(&at));
        let Some(extra) = self.extra else { return cost };
        Some((cost? + extra.get(at)).max(LEAST_COST)).filter(|cost| cost.is_finite())
    }

    fn toll(&self, limit: f64) -> Toll<impl Fn(Pos) -> Option<f64>> {
        Toll { cost: |at| self.cost(at), least: self.least, limit }
    }
}

impl World {
    /// The path that the last search found.
    pub fn last_path(&self) -> Ref<'_, [Pos]> {
        Ref::map(self.searches.borrow(), |searches| &searches.path[..])
    }

    /// The cells after `from` on the cheapest way to `to`, for a traveller or for one who passes nothing.
    pub fn path(
        &self,
        traveller: Option<&Thing>,
        from: Pos,
        to: Pos,
        route: &Route,
    ) -> Option<Ref<'_, [Pos]>> {
        self.find_path(&self.going(traveller, route), from, to).then(|| self.last_path())
    }

    pub fn step_toward(&self, actor: &Thing, to: Pos, route: &Route) -> Option<Pos> {
        let going = self.going(Some(actor), route);
        self.find_path(&going, self.pos(actor), to).then(|| self.step_along_path(actor, &going))?
    }

    /// A step toward the nearest cell that is not `explored`.
    pub(super) fn step_to_unexplored(&self, actor: &Thing, explored: &BitGrid, route: &Route) -> Option<Pos> {
        if self.sight(actor) == Reach::All && self.kind(actor).cone.is_none() {
            return None;
        }
        let route = Route { unseen: route.unseen.or(Some(1.0)), ..route.clone() };
        let going = self.going(Some(actor), &route);
        {
            let Searches { near, path, .. } = &mut *self.searches.borrow_mut();
            let rules = self.best_first(&going, going.toll(f64::INFINITY), |_| false);
            let goal = near.search_by(rules, self.pos(actor), 0, |at, _| !explored.get(at));
            self.add_work(near.work());
            near.path_to(goal?, path);
        }
        self.step_along_path(actor, &going)
    }

    /// A step toward the place nearby that is farthest from a threat, among those that the actor would
    /// reach first. So it runs for an exit rather than into a corner.
    pub fn step_away(&self, actor: &Thing, threat: Pos, route: &Route) -> Option<Pos> {
        let (from, blocks, going) =
            (self.pos(actor), self.kind(actor).blocks, self.going(Some(actor), route));
        let Searches { near, far, path, refuges, .. } = &mut *self.searches.borrow_mut();
        let cost = |at| Some(going.cost(at)? / going.unit);
        let is_blocked = |at| blocks && self.seems_blocked(actor, at);
        if let Some(step) = self.straight_away(actor, threat) {
            let is_roomy =
                |at| Movement::Eight.directions().iter().all(|&side| going.open().is_open(at + side));
            let run = std::iter::successors(Some(from + step), |&at| Some(at + step)).take(CLEAR_RUN);
            let is_plain = |at| cost(at).filter(|_| !is_blocked(at)) == Some(1.0);
            if run.clone().all(|at| going.open().is_open(at) && is_roomy(at) && is_plain(at)) {
                path.clear();
                path.extend(run);
                return Some(step);
            }
        }

        let mut reach = 0.0_f64;
        refuges.clear();
        let toll = Toll { cost, least: going.least / going.unit, limit: FLIGHT };
        near.search_by(self.best_first(&going, toll, is_blocked), from, REFUGES, |at, walk| {
            // Stopping among equally distant cells would favour a direction.
            let has_enough = refuges.len() >= REFUGES && walk > reach + 1e-9;
            refuges.extend((!has_enough).then_some((at, walk)));
            reach = walk.max(reach);
            has_enough
        });

        let range = (1.5 * from.distance(threat) + 4.0).min(THREAT_RANGE);
        far.fill(going.open(), self.movement, &[threat], range + reach);
        let is_close = far.distance(from).is_some_and(|distance| distance <= range);
        let rank = |&(at, walk): &(Pos, f64)| {
            let lead = if is_close { far.distance(at).unwrap_or(walk) } else { at.distance(threat) };
            // Of equal places, it takes the nearest and then the first in reading order.
            (walk <= lead + 1e-9 || !is_close).then(|| (lead, at.distance(threat), -walk, Reverse(at)))
        };
        let best = refuges.iter().filter_map(rank).reduce(|best, next| if next > best { next } else { best });
        self.add_work(near.work() + far.work());
        near.path_to(best.map_or(from, |(.., Reverse(at))| at), path);
        path.first().map(|&next| next - from)
    }

    /// The direction that points most nearly away from a threat. One that is hidden might come from any side.
    fn straight_away(&self, actor: &Thing, threat: Pos) -> Option<Pos> {
        let away = self.pos(actor) - threat;
        let gain = |step: &Pos| f64::from(step.x * away.x + step.y * away.y) / step.distance(Pos::ZERO);
        let best = self.movement.directions().iter().copied().max_by(|a, b| gain(a).total_cmp(&gain(b)));
        best.filter(|_| self.sees(actor, threat))
    }

    /// The steps that would succeed, as a bit for each of the movement's directions.
    #[inline]
    pub(super) fn free_steps(&self, id: Id) -> Option<u8> {
        let actor = self.here(id)?;
        let (from, kind) = (actor.pos, self.kind(actor));
        let directions = self.movement.directions();
        let mut steps = self.ground.ways(&kind.passes).steps_from(from, self.movement);
        if kind.blocks {
            let is_blocked = |step: &Pos| u8::from(self.spatial_index.blocked.get(from + *step));
            steps &= !directions.iter().rev().fold(0, |blocked, step| blocked << 1 | is_blocked(step));
        }
        Some(steps)
    }

    fn best_first<'a, C, B>(&self, going: &'a Going, toll: Toll<C>, is_blocked: B) -> BestFirst<'a, C, B> {
        BestFirst { open: going.open(), movement: self.movement, toll, is_blocked }
    }

    fn find_path(&self, going: &Going, from: Pos, to: Pos) -> bool {
        let Searches { finder, path, .. } = &mut *self.searches.borrow_mut();
        let found = if going.is_uniform {
            finder.shortest(going.open(), self.movement, from, to, path)
        } else {
            let toll = going.toll(f64::INFINITY);
            if going.is_open_ground {
                finder.cheapest_over_open(going.open(), self.movement, from, to, toll, path)
            } else {
                finder.cheapest(going.open(), self.movement, from, to, toll, path)
            }
        };
        self.add_work(finder.work());
        found
    }

    /// The first step of the last path, or of a way round the blockers on it.
    fn step_along_path(&self, actor: &Thing, going: &Going) -> Option<Pos> {
        let Searches { finder, path, detour, .. } = &mut *self.searches.borrow_mut();
        let (from, &next, &goal) = (self.pos(actor), path.first()?, path.last()?);
        let is_blocked = |at: Pos| at != goal && self.seems_blocked(actor, at);
        let blocker = path.iter().take(LOOKAHEAD).position(|&at| is_blocked(at));
        let Some(blocker) = blocker.filter(|_| self.kind(actor).blocks) else { return Some(next - from) };

        // Counted from the blocker, so that the cell to rejoin at stays put as the actor walks.
        let mut beyond = ((blocker + LOOKAHEAD).min(path.len() - 1)..path.len()).take(LOOKAHEAD);
        let has_detour = beyond.find(|&index| !is_blocked(path[index])).is_some_and(|rejoin| {
            let steps = std::iter::once(&from).chain(&*path).zip(&path[..=rejoin]);
            let direct: f64 = steps.map(|(a, &b)| a.distance(b) * going.cost(b).unwrap_or(0.0)).sum();
            // A longer detour could lead out of range of the blocker, and then straight back to it.
            let slack = 2.0 * (LOOKAHEAD - 1 - blocker) as f64 * going.unit;
            let rules = self.best_first(going, going.toll(direct + slack + 1e-6), is_blocked);
            let found = finder.cheapest_by(rules, from, path[rejoin], detour);
            self.add_work(finder.work());
            found
        });
        if has_detour { Some(detour[0] - from) } else { (blocker > 0).then_some(next - from) }
    }

    pub(super) fn going<'a>(&'a self, traveller: Option<&Thing>, route: &'a Route) -> Going<'a> {
        let passes = traveller.map_or(&[][..], |thing| &self.kind(thing).passes);
        let terrain = &self.level().terrain;
        self.add_work((terrain.palette.len() * route.costs.len().max(1)) as u64);
        let believed = traveller.and_then(|actor| {
            let belief = self.belief(actor)?;
            Some((self.believed_ways(actor, belief, route.unseen.is_some()), belief))
        });
        let mut overrules = false;
        let cost = |(&tile, &count): (&Name, &usize)| {
            let tile = (count > 0 || believed.is_some()).then(|| &self.defs.tiles[tile])?;
            let own =
                route.costs.iter().filter(|(tag, _)| tile.is(*tag)).map(|(_, cost)| *cost).reduce(f64::max);
            overrules |= own.is_some_and(|own| own.is_finite() != tile.admits(passes));
            own.or(tile.admits(passes).then_some(tile.cost)).filter(|cost| cost.is_finite())
        };
        let mut costs: SmallVec<_> = terrain.palette.iter().zip(&self.ground.counts).map(cost).collect();
        costs.extend(believed.is_some().then_some(route.unseen));
        let least = costs.iter().flatten().copied().reduce(f64::min).unwrap_or(1.0);
        let is_open_ground = !overrules && route.avoid.is_empty() && route.extra.is_none();
        let least_extra =
            route.extra.as_ref().and_then(|extra| extra.lowest()).map_or(0.0, |(_, value)| value);
        let is_uniform = is_open_ground && costs.iter().flatten().all(|&cost| cost == least);
        Going {
            open: self.ground.ways(passes),
            terrain,
            believed,
            avoid: &route.avoid,
            extra: route.extra.as_ref(),
            costs,
            least: (least + least_extra).max(LEAST_COST),
            unit: least + least_extra.max(0.0),
            is_open_ground,
            is_uniform,
        }
    }
}
