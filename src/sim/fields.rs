//! Fields over the terrain as one traveller finds it.

use std::rc::Rc;

use super::field_cache::{FieldCache, FieldQuery, GridKey, keep, recall};
use super::steps::Going;
use super::{Route, Thing, World};
use crate::grid::{CostGrid, Pos, ScalarField};

/// The cache holds at most this many results, and at most this many cells in them.
const MAX_RESULTS: usize = 64;
const MAX_RESULT_CELLS: usize = 1 << 21;

impl GridKey {
    fn of(going: &Going) -> GridKey {
        GridKey {
            costs: going.costs.to_vec(),
            paints: going.paints().into_owned(),
            corners: going.open().neighbourhoods().to_vec(),
            avoid: going.avoid.clone(),
            extra: going.extra.cloned(),
        }
    }

    fn fits(&self, going: &Going) -> bool {
        self.costs[..] == going.costs[..]
            && self.avoid == *going.avoid
            && self.paints[..] == going.paints()[..]
            && self.corners == going.open().neighbourhoods()
            && self.extra.as_ref() == going.extra
    }
}

impl World {
    /// The cost of the cheapest way to each cell from any of the sources, each of which comes with what it starts at.
    pub fn distances(
        &self,
        traveller: Option<&Thing>,
        route: &Route,
        mut sources: Vec<(Pos, f64)>,
        limit: f64,
    ) -> Rc<ScalarField> {
        // Each creature lists what it sees in an order of its own.
        sources.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        sources.dedup_by_key(|source| source.0);
        sources.retain(|source| self.size().contains(source.0));
        sources.shrink_to_fit();
        self.spread(traveller, route, FieldQuery::Distances { sources, limit })
    }

    pub fn relax(&self, traveller: Option<&Thing>, route: &Route, field: Rc<ScalarField>) -> Rc<ScalarField> {
        self.spread(traveller, route, FieldQuery::Relax(field))
    }

    /// The step to the lowest neighbour that is lower than here, among those that the route allows and nobody blocks.
    pub fn step_down(&self, actor: &Thing, route: &Route, field: &ScalarField) -> Option<Pos> {
        let (from, going, blocks) =
            (self.pos(actor), self.going(Some(actor), route), self.kind(actor).blocks);
        let is_free = |at: Pos| going.cost(at).is_some() && !(blocks && self.spatial_index.blocked.get(at));
        let mut best = from;
        for at in going.open().uncut_neighbours(from, self.movement) {
            if field.get(at) < field.get(best) && is_free(at) {
                best = at;
            }
        }
        let path = &mut self.searches.borrow_mut().path;
        path.clear();
        path.push(best);
        (best != from).then_some(best - from)
    }

    pub fn cost_grid(&self, traveller: Option<&Thing>, route: &Route) -> Rc<CostGrid> {
        let going = self.going(traveller, route);
        let room = if route.avoid.len() <= self.size().area() { self.cache_room() } else { 0 };
        let grids = &mut self.searches.borrow_mut().fields.grids;
        recall(grids, |key| key.fits(&going)).unwrap_or_else(|| {
            let made = CostGrid::new(going.open(), self.movement, |at| going.cost(at));
            // Most changes of tile change no cost, and then all that came of the last grid is still good.
            let last = grids.front().map(|(_, grid)| grid).filter(|grid| grid.is_same(&made)).cloned();
            keep(grids, room, || GridKey::of(&going), last.unwrap_or_else(|| Rc::new(made)))
        })
    }

    fn spread(&self, traveller: Option<&Thing>, route: &Route, query: FieldQuery) -> Rc<ScalarField> {
        let grid = self.cost_grid(traveller, route);
        let FieldCache { results, wave, .. } = &mut self.searches.borrow_mut().fields;
        recall(results, |key| Rc::ptr_eq(&key.0, &grid) && key.1 == query).unwrap_or_else(|| {
            let field = match &query {
                FieldQuery::Distances { sources, limit } => grid.distances(sources, *limit, wave),
                FieldQuery::Relax(field) => grid.relax(field, wave),
            };
            keep(results, self.cache_room(), || (grid, query), Rc::new(field))
        })
    }

    fn cache_room(&self) -> usize {
        (MAX_RESULT_CELLS / self.size().area()).min(MAX_RESULTS)
    }
}
