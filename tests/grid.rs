//! Checks sight, paths and floods against slow and obvious references, on seeded random maps.

use std::collections::BTreeSet;
use std::f64::consts::SQRT_2;

use pathfinding::prelude::dijkstra_all;
use rand::RngExt;
use wyrmind::grid::{BestFirst, BitGrid, Flood, Movement, OpenGrid, Pathfinder, Pos, Sight, Size, Toll};
use wyrmind::random::{Stream, mix, stream};

/// Sides around the lengths of a word and of one read, both ways round.
fn sizes() -> impl Iterator<Item = Size> {
    let sides =
        [(1, 1), (1, 9), (12, 12), (30, 40), (55, 7), (56, 9), (57, 5), (63, 8), (64, 6), (65, 9), (129, 7)];
    sides.into_iter().flat_map(|(long, short)| [Size::new(long, short), Size::new(short, long)])
}

fn any_cell(size: Size, random: &mut Stream) -> Pos {
    size.pos(random.random_range(0..size.area()))
}

/// Runs a check on maps of each size and density, and again after changes to them.
fn on_random_maps(mut check: impl FnMut(&OpenGrid, &mut Stream)) {
    let random = &mut stream(1, "maps");
    for size in sizes() {
        for walls in [0.0, 0.02, 0.1, 0.25, 0.4] {
            let mut open = OpenGrid::from_fn(size, |_| !random.random_bool(walls));
            check(&open, random);
            for _ in 0..1 + size.area() / 20 {
                open.set(any_cell(size, random), random.random());
            }
            check(&open, random);
        }
    }
}

fn drawn(rows: &[&str]) -> OpenGrid {
    let size = Size::new(rows[0].len() as i32, rows.len() as i32);
    OpenGrid::from_fn(size, |at| rows[at.y as usize].as_bytes()[at.x as usize] != b'#')
}

/// The rules of movement, spelt out apart from the code under test.
struct Rules<'a> {
    open: &'a OpenGrid,
    movement: Movement,
    cost: &'a dyn Fn(Pos) -> Option<f64>,
}

impl Rules<'_> {
    fn step(&self, from: Pos, to: Pos) -> Option<f64> {
        let corners = [Pos::new(from.x, to.y), Pos::new(to.x, from.y)];
        let cuts = (to - from).is_diagonal() && !corners.iter().all(|&at| self.open.is_open(at));
        let legal = self.movement.allows(to - from) && self.open.size().contains(to) && !cuts;
        legal.then(|| Some((self.cost)(to)? * from.distance(to)))?
    }

    fn distances(&self, from: Pos) -> impl Fn(Pos) -> Option<f64> + use<> {
        let all = dijkstra_all(&from, |&at| {
            let next = self.movement.directions().iter().map(move |&step| at + step);
            next.filter_map(move |to| Some((to, (self.step(at, to)? * 1e12).round() as u64)))
        });
        move |to| if to == from { Some(0.0) } else { all.get(&to).map(|found| found.1 as f64 / 1e12) }
    }

    /// The price of a path if one was found, which must be legal and end at `to`.
    fn price(&self, found: bool, from: Pos, to: Pos, path: &[Pos]) -> Option<f64> {
        assert_eq!(*path.last().unwrap_or(&from), if found { to } else { from });
        let starts = std::iter::once(&from).chain(path);
        found.then(|| starts.zip(path).map(|(&a, &b)| self.step(a, b).expect("a legal step")).sum())
    }
}

/// Runs a check with both kinds of movement, where only open cells can be entered and each costs 1.
fn with_even_costs(mut check: impl FnMut(&Rules, &mut Stream)) {
    on_random_maps(|open, random| {
        for movement in [Movement::Four, Movement::Eight] {
            check(&Rules { open, movement, cost: &|at| open.is_open(at).then_some(1.0) }, random);
        }
    });
}

/// The same with uneven costs, where some solid cells are doors and some open ones are barred.
fn with_tolls(mut check: impl FnMut(&Rules, &mut Stream)) {
    with_even_costs(|&Rules { open, movement, .. }, random| {
        let mut toll = |at| random.random_bool(if open.is_open(at) { 0.95 } else { 0.2 });
        let passable = BitGrid::from_fn(open.size(), &mut toll);
        let cost = |at: Pos| {
            assert!(open.size().contains(at));
            passable.get(at).then(|| [0.5, 1.0, 1.0, 3.0, 7.25][((at.x * at.y + at.x) % 5) as usize])
        };
        check(&Rules { open, movement, cost: &cost }, random);
    });
}

#[track_caller]
fn assert_close(ours: Option<f64>, expected: Option<f64>) {
    let close = ours.zip(expected).map_or(ours == expected, |(a, b)| (a - b).abs() < 1e-8);
    assert!(close, "{ours:?} is not {expected:?}");
}

#[test]
fn a_bit_grid_lists_its_ones_in_reading_order() {
    on_random_maps(|open, random| {
        let size = open.size();
        let bits = BitGrid::from_fn(size, |at| open.is_open(at));
        let ones: Vec<Pos> = size.cells().filter(|&at| open.is_open(at)).collect();
        assert_eq!(open.open_cells(), bits);
        assert_eq!(bits.ones().collect::<Vec<_>>(), ones);
        assert_eq!((bits.count(), open.all_open()), (ones.len(), ones.len() == size.area()));
        assert!((0..=ones.len()).all(|n| bits.nth_one(n) == ones.get(n).copied()));
        for _ in 0..20 {
            let (min, max) =
                (any_cell(size, random) - Pos::new(3, 3), any_cell(size, random) + Pos::new(3, 3));
            let inside = |at: &Pos| (min.x..=max.x).contains(&at.x) && (min.y..=max.y).contains(&at.y);
            assert!(bits.ones_in(min, max).eq(ones.iter().copied().filter(inside)));
        }
    });
}

#[test]
fn a_damaged_bit_grid_is_refused() {
    for bits in [BitGrid::default(), BitGrid::from_fn(Size::new(65, 2), |at| at.x % 2 == 0)] {
        assert_eq!(BitGrid::from_words(bits.size(), bits.words().into()).unwrap(), bits);
    }
    for (width, height, words) in [(65, 1, vec![0]), (3, 1, vec![0, 0]), (-1, -1, vec![]), (3, 1, vec![8])] {
        assert!(BitGrid::from_words(Size { width, height }, words).is_err());
    }
}

#[test]
fn off_the_map_is_solid() {
    let (mut open, mut bits) = (drawn(&["..", ".."]), BitGrid::new(Size::new(2, 2)));
    let (mut finder, mut flood, mut sight) = (Pathfinder::default(), Flood::default(), Sight::default());
    let path = &mut Vec::new();
    for off in
        [[-1, 0], [2, 1], [0, 2], [i32::MIN, i32::MIN], [i32::MAX, i32::MAX]].map(|[x, y]| Pos::new(x, y))
    {
        open.set(off, true);
        bits.set(off, true);
        assert!(!open.is_open(off) && !open.can_step(off, off) && !bits.get(off));
        assert_eq!((bits.count(), bits.ones_in(off, off).count(), bits.row(2).len()), (0, 0, 0));
        for (from, to) in [(off, Pos::new(1, 1)), (Pos::new(1, 1), off), (off, off)] {
            let toll = Toll { cost: |_| Some(1.0), least: 1.0, limit: f64::INFINITY };
            assert!(!finder.shortest(&open, Movement::Eight, from, to, path));
            assert!(!finder.cheapest(&open, Movement::Eight, from, to, toll, path));
            flood.fill(&open, Movement::Eight, &[from], f64::INFINITY);
            assert!(flood.distance(to).is_none() && !flood.path_to(to, path));
            sight.look(&open, from, 4096);
            assert!(!sight.sees(to) && !sight.shows(to));
        }
    }
}

/// Whether the ray between two centres, nudged to one side or the other, meets only clear cells.
fn ray_is_clear(clear: &OpenGrid, from: Pos, to: Pos) -> bool {
    let (gap, depth) = (to - from, from.square_distance(to));
    [0, 1].into_iter().any(|nudge| {
        let round = |part: i32| (2 * part + depth - nudge).div_euclid(2 * depth);
        (1..depth).all(|line| clear.is_open(from + Pos::new(round(gap.x * line), round(gap.y * line))))
    })
}

#[test]
fn sight_follows_rays_and_is_symmetric() {
    let (mut sight, mut back) = (Sight::default(), Sight::default());
    on_random_maps(|clear, random| {
        for radius in [0, 1, 2, 8, 30, 70, 4096] {
            let from = any_cell(clear.size(), random);
            sight.look(clear, from, radius);
            for to in clear.size().cells() {
                let within = from.within(to, radius);
                assert_eq!(sight.sees(to), within && ray_is_clear(clear, from, to), "{from} to {to}");
                assert!(sight.shows(to) == sight.sees(to) || within && sight.shows(to) && !clear.is_open(to));
                if within && radius <= 30 {
                    back.look(clear, to, radius);
                    assert_eq!(back.sees(from), sight.sees(to));
                }
            }
            let mut shown: Vec<Pos> = sight.shown().collect();
            shown.sort();
            assert!(shown.into_iter().eq(clear.size().cells().filter(|&at| sight.shows(at))));
        }
    });
}

#[test]
fn sight_is_exact_across_the_widest_map() {
    let (random, mut sight) = (&mut stream(1, "wide"), Sight::default());
    let clear = OpenGrid::from_fn(Size::new(4096, 12), |_| !random.random_bool(0.0003));
    let from = Pos::new(0, 5);
    sight.look(&clear, from, 4096);
    assert!(clear.size().cells().step_by(7).all(|to| sight.sees(to) == ray_is_clear(&clear, from, to)));
}

#[test]
fn a_room_shows_all_its_walls() {
    let room = drawn(&["#########", "#.......#", "#.......#", "#########"]);
    let mut sight = Sight::default();
    for from in room.size().cells().filter(|&at| room.is_open(at)) {
        sight.look(&room, from, 20);
        assert_eq!(sight.shown().count(), room.size().area());
    }
    sight.look(&room, Pos::new(1, 1), 20);
    assert!(!sight.sees(Pos::new(7, 0)));
}

#[test]
fn shortest_paths_are_optimal() {
    let (mut finder, mut path) = (Pathfinder::default(), Vec::new());
    with_even_costs(|rules, random| {
        let from = any_cell(rules.open.size(), random);
        let distance = rules.distances(from);
        for to in rules.open.size().cells() {
            let found = finder.shortest(rules.open, rules.movement, from, to, &mut path);
            assert_close(rules.price(found, from, to, &path), distance(to));
        }
    });
}

#[test]
fn cheapest_paths_are_optimal_and_keep_to_the_limit() {
    let (mut finder, mut path) = (Pathfinder::default(), Vec::new());
    with_tolls(|rules, random| {
        let from = any_cell(rules.open.size(), random);
        let distance = rules.distances(from);
        for limit in [f64::INFINITY, 20.1].repeat(8) {
            let to = any_cell(rules.open.size(), random);
            let toll = Toll { cost: rules.cost, least: 0.5, limit };
            let found = finder.cheapest(rules.open, rules.movement, from, to, toll, &mut path);
            assert_close(rules.price(found, from, to, &path), distance(to).filter(|&price| price <= limit));
        }
    });
}

#[test]
fn a_fill_measures_from_the_nearest_source() {
    let (mut flood, mut path) = (Flood::default(), Vec::new());
    with_even_costs(|rules, random| {
        for (count, limit) in [(1, f64::INFINITY), (3, f64::INFINITY), (2, 6.0), (0, 6.0)] {
            let sources: Vec<Pos> = (0..count).map(|_| any_cell(rules.open.size(), random)).collect();
            let distances: Vec<_> = sources.iter().map(|&from| rules.distances(from)).collect();
            flood.fill(rules.open, rules.movement, &sources, limit);
            for to in rules.open.size().cells() {
                let nearest = distances.iter().filter_map(|distance| distance(to)).min_by(f64::total_cmp);
                assert_close(flood.distance(to), nearest.filter(|&distance| distance <= limit));
                if let (&[from], found) = (&sources[..], flood.path_to(to, &mut path)) {
                    assert_close(rules.price(found, from, to, &path), nearest);
                }
            }
        }
    });
}

#[test]
fn a_search_offers_cells_nearest_first() {
    let (mut flood, mut path) = (Flood::default(), Vec::new());
    with_tolls(|rules, random| {
        let [from, goal] = [(); 2].map(|()| any_cell(rules.open.size(), random));
        let (distance, limit) = (rules.distances(from), 30.1);
        let (mut offered, mut furthest) = (BTreeSet::new(), 0.0);
        let found = flood.search(rules.open, rules.movement, from, rules.cost, limit, |at, price| {
            assert!(offered.insert(at) && (furthest..=limit).contains(&price));
            furthest = price;
            at == goal
        });
        assert_eq!(found, distance(goal).is_some_and(|price| price <= limit).then_some(goal));
        for to in rules.open.size().cells() {
            let expected = distance(to).filter(|_| offered.contains(&to));
            assert_close(flood.distance(to), expected);
            assert_close(rules.price(flood.path_to(to, &mut path), from, to, &path), expected);
            let passed = if found.is_some() { furthest - 1e-8 } else { limit };
            assert!(offered.contains(&to) || distance(to).is_none_or(|price| price > passed));
        }
    });
}

#[test]
fn a_door_in_a_wall_is_found_once_it_opens() {
    let mut open = drawn(&["..#..", "..#..", "..#.."]);
    let (mut finder, mut path) = (Pathfinder::default(), Vec::new());
    let (from, to) = (Pos::new(1, 0), Pos::new(3, 0));
    assert!((0..10).all(|_| !finder.shortest(&open, Movement::Eight, from, to, &mut path)));
    open.set(Pos::new(2, 1), true);
    assert!(finder.shortest(&open, Movement::Eight, from, to, &mut path));
    assert_eq!(path, [[1, 1], [2, 1], [3, 1], [3, 0]].map(|[x, y]| Pos::new(x, y)));
}

#[test]
fn reachability_keeps_up_with_changing_terrain() {
    let (random, size) = (&mut stream(1, "changes"), Size::new(9, 9));
    let mut open = OpenGrid::from_fn(size, |_| false);
    let (mut finder, mut flood, mut path) = (Pathfinder::default(), Flood::default(), Vec::new());
    for _ in 0..20_000 {
        let [changed, from, to] = [(); 3].map(|()| any_cell(size, random));
        open.set(changed, random.random_bool(0.6));
        flood.fill(&open, Movement::Four, &[from], f64::INFINITY);
        let toll = Toll { cost: |at| open.is_open(at).then_some(2.0), least: 1.0, limit: f64::INFINITY };
        let found = match random.random() {
            true => finder.shortest(&open, Movement::Eight, from, to, &mut path),
            false => finder.cheapest_over_open(&open, Movement::Eight, from, to, toll, &mut path),
        };
        assert_eq!(found, flood.distance(to).is_some());
    }
}

#[test]
fn open_ground_costs_little_work() {
    let mut open = OpenGrid::from_fn(Size::new(500, 500), |_| true);
    let (mut finder, mut path) = (Pathfinder::default(), Vec::new());
    let toll = Toll { cost: |_| Some(0.3), least: 0.3, limit: 0.3 * (200.0 + 200.0 * SQRT_2) + 1e-6 };
    assert!(finder.cheapest(&open, Movement::Eight, Pos::ZERO, Pos::new(400, 200), toll, &mut path));
    assert!(finder.work() < 2500, "{}", finder.work());
    open.set(Pos::new(250, 250), false);
    assert!(finder.shortest(&open, Movement::Eight, Pos::new(248, 250), Pos::new(252, 250), &mut path));
    assert!(finder.work() < 200, "{}", finder.work());
}

#[test]
fn results_do_not_depend_on_history() {
    let answers = |rules: &Rules, from, to, (finder, flood): &mut (Pathfinder, Flood)| {
        let &Rules { open, movement, cost } = rules;
        let mut paths = [(); 4].map(|()| vec![Pos::ZERO]);
        let toll = Toll { cost, least: 1.0, limit: 50.0 };
        let shortest = (finder.shortest(open, movement, from, to, &mut paths[0]), finder.work());
        let cheapest = (finder.cheapest(open, movement, from, to, toll, &mut paths[1]), finder.work());
        flood.fill(open, movement, &[from], 20.0);
        let filled = (flood.path_to(to, &mut paths[2]), flood.work());
        flood.search(open, movement, from, cost, 50.0, |at, _| at == to);
        ([shortest, cheapest, filled, (flood.path_to(to, &mut paths[3]), flood.work())], paths)
    };
    let mut used = Default::default();
    with_even_costs(|rules, random| {
        for _ in 0..8 {
            let [from, to] = [(); 2].map(|()| any_cell(rules.open.size(), random));
            let open = &OpenGrid::from_fn(rules.open.size(), |at| rules.open.is_open(at));
            let fresh = answers(&Rules { open, ..*rules }, from, to, &mut Default::default());
            assert_eq!(answers(rules, from, to, &mut used), fresh);
        }
    });
}

#[test]
fn a_search_that_outgrows_its_window_is_still_optimal() {
    let (random, size) = (&mut stream(1, "window"), Size::new(150, 130));
    // The only way round the wall is far from both ends.
    let open = OpenGrid::from_fn(size, |at| if at.x == 70 { at.y < 3 } else { !random.random_bool(0.05) });
    let (mut finder, mut flood, mut path) = (Pathfinder::default(), Flood::default(), Vec::new());
    let cost = |at| open.is_open(at).then_some(1.0);
    let toll = Toll { cost, least: 1.0, limit: f64::INFINITY };
    for (movement, from) in [(Movement::Four, Pos::new(66, 129)), (Movement::Eight, Pos::new(75, 64))] {
        let rules = Rules { open: &open, movement, cost: &cost };
        let distance = rules.distances(from);
        for to in (60..80).map(|x| Pos::new(x, 100)) {
            let found = finder.shortest(&open, movement, from, to, &mut path);
            assert_close(rules.price(found, from, to, &path), distance(to));
            let found = finder.cheapest(&open, movement, from, to, toll, &mut path);
            assert_close(rules.price(found, from, to, &path), distance(to));
        }
        for limit in [47.9, 48.0, 49.0] {
            flood.fill(&open, movement, &[from], limit);
            size.cells()
                .for_each(|to| assert_close(flood.distance(to), distance(to).filter(|&it| it <= limit)));
        }
    }
}

#[test]
fn a_goal_that_is_shut_in_does_not_cost_the_whole_map() {
    let open = OpenGrid::from_fn(Size::new(400, 400), |_| true);
    let (from, to, gate) = (Pos::new(20, 20), Pos::new(300, 300), Pos::new(303, 300));
    let (mut finder, mut path) = (Pathfinder::default(), Vec::new());
    for has_gate in [false, true] {
        let cost = |at: Pos| (at.square_distance(to) != 3 || has_gate && at == gate).then_some(1.0);
        let toll = Toll { cost, least: 0.5, limit: f64::INFINITY };
        assert_eq!(finder.cheapest(&open, Movement::Eight, from, to, toll, &mut path), has_gate);
        assert!(if has_gate { path.contains(&gate) } else { finder.work() < 5000 }, "{}", finder.work());
    }
}

/// Saves and recordings depend on which of the equal paths is taken.
#[test]
fn ties_break_as_they_always_have() {
    let (mut finder, mut flood, mut digest) = (Pathfinder::default(), Flood::default(), 0);
    with_tolls(|&Rules { open, movement, cost }, random| {
        let [from, to] = [(); 2].map(|()| any_cell(open.size(), random));
        let mut paths = [(); 4].map(|()| Vec::new());
        finder.shortest(open, movement, from, to, &mut paths[0]);
        finder.cheapest(open, movement, from, to, Toll { cost, least: 0.5, limit: 1e9 }, &mut paths[1]);
        flood.fill(open, movement, &[from], f64::INFINITY);
        flood.path_to(to, &mut paths[2]);
        flood.search(open, movement, from, cost, f64::INFINITY, |at, _| at == to);
        flood.path_to(to, &mut paths[3]);
        digest = paths.iter().flatten().fold(digest, |digest, &at| mix(digest, open.size().index(at) as u64));
    });
    assert_eq!(digest, 2_682_040_848_478_888_615);
}

/// Runs a check on larger maps, whose costs make many ties, near ties, none, or sums that swallow a step.
fn with_patches(mut check: impl FnMut(&Rules, f64, [Pos; 2])) {
    let (random, size) = (&mut stream(1, "patches"), Size::new(110, 100));
    let palettes =
        [[1.0, 1.0, 1.0, 3.0], [0.1, 0.1, 0.3, 0.7], [1.0, 1.01, 1.05, 40.0], [1.0, 1.0, 2.0, 1e17]];
    for (costs, walls) in palettes.into_iter().flat_map(|costs| [(costs, 0.02), (costs, 0.33)]) {
        let open = &OpenGrid::from_fn(size, |_| !random.random_bool(walls));
        let cost = &|at| open.is_open(at).then(|| costs[mix(at.x as u64 / 3, at.y as u64 / 3) as usize % 4]);
        for movement in [Movement::Four, Movement::Eight].repeat(5) {
            check(&Rules { open, movement, cost }, costs[0], [(); 2].map(|()| any_cell(size, random)));
        }
    }
}

/// The digest is that of plain A*, which takes one cell at a time. Scripts are charged for the work.
#[test]
fn bands_change_neither_paths_nor_work() {
    let (mut finder, mut path, mut digest) = (Pathfinder::default(), Vec::new(), 0);
    with_patches(|&Rules { open, movement, cost }, least, [from, to]| {
        for limit in [f64::INFINITY, 70.0 * least] {
            finder.cheapest(open, movement, from, to, Toll { cost, least, limit }, &mut path);
            let cells = path.iter().map(|&at| open.size().index(at) as u64);
            digest = cells.fold(mix(digest, finder.work()), mix);
        }
    });
    assert_eq!(digest, 17_669_641_024_178_698_730);
}

#[test]
fn a_search_finds_the_same_cells_however_it_is_hurried() {
    let answers = |flood: &Flood, mut offered: Vec<(f64, Pos)>| {
        offered.sort_by(|a, b| a.partial_cmp(b).unwrap());
        let mut path = Vec::new();
        assert!(flood.path_to(offered[offered.len() / 2].1, &mut path));
        (offered, path, flood.work())
    };
    let mut flood = Flood::default();
    with_patches(|&Rules { open, movement, cost }, least, [from, _]| {
        let offer = |all: &mut Vec<_>, at, distance| {
            all.push((distance, at));
            all.len() > 300
        };
        let (is_blocked, mut slowly, mut quickly) = (|at: Pos| (at.x + at.y * 3) % 17 == 0, vec![], vec![]);
        let past = |at| cost(at).filter(|_| !is_blocked(at));
        flood.search(open, movement, from, past, 40.0, |at, distance| offer(&mut slowly, at, distance));
        let expected = answers(&flood, slowly);
        let rules = BestFirst { open, movement, toll: Toll { cost, least, limit: 40.0 }, is_blocked };
        flood.search_by(rules, from, 300, |at, distance| offer(&mut quickly, at, distance));
        assert_eq!(answers(&flood, quickly), expected);
    });
}
