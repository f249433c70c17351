//! Checks distances, relaxing and diffusion against slow and obvious references, on seeded random maps.

use rand::RngExt;
use rand::seq::IndexedRandom;
use wyrmind::grid::{CostGrid, Movement, OpenGrid, Pos, ScalarField, Size, Wave};
use wyrmind::random::{Stream, stream};

const HUGE: f64 = f64::INFINITY;

struct Map {
    open: OpenGrid,
    movement: Movement,
    /// Some solid cells have a cost, and some open ones have none.
    costs: Vec<Option<f64>>,
}

impl Map {
    fn size(&self) -> Size {
        self.open.size()
    }

    fn cost(&self, at: Pos) -> Option<f64> {
        self.size().contains(at).then(|| self.costs[self.size().index(at)])?
    }

    fn grid(&self) -> CostGrid {
        CostGrid::new(&self.open, self.movement, |at| self.cost(at))
    }

    /// Tries every step again and again, until none improves a cell.
    fn settle(&self, mut values: Vec<f64>, gives: impl Fn(Pos) -> bool, limit: f64) -> Vec<f64> {
        let size = self.size();
        loop {
            let before = values.clone();
            for from in size.cells().filter(|&at| gives(at)) {
                for to in self.movement.directions().iter().map(|&step| from + step) {
                    let corners = [Pos::new(from.x, to.y), Pos::new(to.x, from.y)];
                    let cuts = (to - from).is_diagonal() && !corners.iter().all(|&at| self.open.is_open(at));
                    let Some(cost) = self.cost(to).filter(|_| !cuts) else { continue };
                    let offer = values[size.index(from)] + from.distance(to) * cost;
                    if offer <= limit {
                        values[size.index(to)] = values[size.index(to)].min(offer);
                    }
                }
            }
            if values == before {
                return values;
            }
        }
    }
}

fn on_random_maps(mut check: impl FnMut(&Map, &mut Stream)) {
    let random = &mut stream(1, "fields");
    for (width, height) in [(1, 1), (1, 9), (9, 1), (2, 2), (13, 12), (41, 7)] {
        for walls in [0.0, 0.1, 0.35] {
            for palette in [&[1.0][..], &[1.0, 2.0, 0.3], &[0.001, 1.0, 1e6], &[1.0, 1500.0]] {
                for movement in [Movement::Four, Movement::Eight] {
                    let size = Size::new(width, height);
                    let open = OpenGrid::from_fn(size, |_| !random.random_bool(walls));
                    let cost = |at| {
                        let is_enterable = open.is_open(at) != random.random_bool(walls / 4.0);
                        palette.choose(random).copied().filter(|_| is_enterable)
                    };
                    let costs = size.cells().map(cost).collect();
                    check(&Map { open, movement, costs }, random);
                }
            }
        }
    }
}

fn any_field(size: Size, scale: f64, random: &mut Stream) -> ScalarField {
    let holes = *[0.0, 0.2].choose(random).unwrap();
    let value = |_| if random.random_bool(holes) { HUGE } else { random.random_range(-1.0..1.0) * scale };
    ScalarField::new(size, (0..size.area()).map(value))
}

#[test]
fn distances_are_the_cheapest_ways_to_the_last_bit() {
    let wave = &mut Wave::default();
    on_random_maps(|map, random| {
        for (count, spread, limit) in
            [(0, 0.0, HUGE), (1, 0.0, HUGE), (3, 0.0, 4.0), (4, 9.0, 5.0), (5, 1e5, HUGE)]
        {
            let size = map.size();
            let source =
                |_| (size.pos(random.random_range(0..size.area())), random.random_range(-1.0..1.0) * spread);
            let sources: Vec<(Pos, f64)> = (0..count).map(source).collect();
            let start = |at| {
                let here = sources.iter().filter(|source| source.0 == at && source.1 <= limit);
                here.fold(HUGE, |least, source| least.min(source.1))
            };
            let expected = map.settle(size.cells().map(start).collect(), |_| true, limit);
            assert_eq!(map.grid().distances(&sources, limit, wave).values(), expected);
        }
    });
}

#[test]
fn relaxing_lowers_each_cell_no_more_than_it_must_at_any_scale() {
    let wave = &mut Wave::default();
    on_random_maps(|map, random| {
        for scale in [1e-300, 10.0, 1e4, 1e17, 1.7e308] {
            let field = any_field(map.size(), scale, random);
            let expected = map.settle(field.values().to_vec(), |at| map.cost(at).is_some(), HUGE);
            assert_eq!(map.grid().relax(&field, wave).values(), expected);
        }
    });
}

#[test]
fn diffusion_gives_an_eighth_to_each_neighbour_and_keeps_the_sum() {
    on_random_maps(|map, random| {
        let (size, share) = (map.size(), random.random_range(0.0..=1.0));
        let field = any_field(size, 100.0, random);
        let is_open = |at| map.cost(at).is_some() && field.get(at) != HUGE;
        let mut expected = field.values().to_vec();
        for from in size.cells().filter(|&at| is_open(at)) {
            for to in Movement::Eight.directions().iter().map(|&step| from + step) {
                if is_open(to) && (is_open(Pos::new(from.x, to.y)) || is_open(Pos::new(to.x, from.y))) {
                    expected[size.index(from)] -= field.get(from) * share / 8.0;
                    expected[size.index(to)] += field.get(from) * share / 8.0;
                }
            }
        }
        let (grid, is_near) = (map.grid(), |a: f64, b: f64| a == b || (a - b).abs() < 1e-9);
        let once = grid.diffuse(&field, share, 1);
        assert!(once.values().iter().zip(expected).all(|(&got, expected)| is_near(got, expected)));
        assert!(is_near(grid.diffuse(&field, share, 20).sum(), field.sum()));
        assert_eq!(grid.diffuse(&field, share, 2), grid.diffuse(&once, share, 1));
    });
}
