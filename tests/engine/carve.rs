//! The library of map parts, `lib/carve`.

use wyrmind::defs::Name;
use wyrmind::grid::Movement;
use wyrmind::lab::audit::inspect;
use wyrmind::mapgen::Mapmaker;
use wyrmind::view::map::{MapStyle, draw};

use crate::support::{assert_has, build};

/// What a script draws with no help from the engine, for each seed: its rows, and whether all its floor is joined.
fn drawn(size: &str, lua: &str, seeds: u64) -> Result<Vec<(String, bool)>, String> {
    let level = format!(
        "levels: {{ it: {{ generator: it, size: {size}, params: {{ connect: false, start: false, stairs: false }} }} }}"
    );
    let script = format!(
        "local carve = require('lib/carve')\nreturn function(map) local inside = carve.inside(map)\n{lua} end"
    );
    let loaded = build(&[&[("content/it.yaml", &level), ("scripts/generators/it.lua", &script)]]).unwrap();
    let (defs, level) = (&*loaded.defs, &loaded.defs.levels[Name::new("demo:it")]);
    let maker = Mapmaker { defs, scripts: Some(&*loaded.host), game: None };
    let one = |seed| {
        let map = maker.generate(level, "it", seed).map_err(|problem| problem.to_string())?;
        let rows = draw(defs, &map, MapStyle::default()).lines().join(" ");
        Ok((rows, inspect(defs, level, &map, Movement::Four).is_ok()))
    };
    (1..=seeds).map(one).collect()
}

#[track_caller]
fn picture(size: &str, lua: &str) -> String {
    drawn(size, lua, 1).unwrap().remove(0).0
}

/// Maps that must each be joined and have a solid edge.
#[track_caller]
fn sound(size: &str, lua: &str) -> Vec<String> {
    let check = |(rows, is_joined): (String, bool)| {
        let all: Vec<&str> = rows.split(' ').collect();
        let is_framed = all.iter().all(|row| row.starts_with('#') && row.ends_with('#'))
            && [all[0], all[all.len() - 1]].iter().all(|row| row.chars().all(|cell| cell == '#'));
        assert!(is_joined && is_framed, "{}", all.join("\n"));
        rows
    };
    drawn(size, lua, 30).unwrap().into_iter().map(check).collect()
}

fn floor(rows: &str) -> usize {
    rows.matches('.').count()
}

#[test]
fn circles_and_lines_are_cut_at_the_edge_and_lines_can_be_walked() {
    assert_eq!(picture("[5, 4]", "carve.circle(map, pos(0, 0), 2, 'water')"), "~~~## ~~~## ~~### #####");
    assert_eq!(picture("[5, 3]", "carve.line(map, pos(0, 0), pos(6, 3))"), "..### #...# ###..");
    for rows in sound("[6, 5]", "carve.corridor(map, pos(1, 1), pos(4, 3))") {
        assert_eq!(floor(&rows), 6);
    }
}

#[test]
fn plots_cover_their_area_once_and_keep_their_least_side() {
    let lua = "local cells = 0
        for _, plot in ipairs(carve.split(inside, 4)) do
            local size = plot.to - plot.from + pos(1, 1)
            assert(math.min(size.x, size.y) >= 4 and math.max(size.x, size.y) < 8)
            cells += size.x * size.y
            map:fill(plot.from, plot.to, 'floor')
        end
        assert(cells == 28 * 18)";
    assert!(sound("[30, 20]", lua).iter().all(|rows| floor(rows) == 28 * 18));
}

#[test]
fn rooms_are_joined_and_never_touch() {
    let lua = "local rooms = carve.rooms(map, inside, 3)
        assert(#rooms >= 8)
        for _, room in ipairs(rooms) do
            assert(room.to.x - room.from.x >= 2 and room.to.y - room.from.y >= 2)
            for _, other in ipairs(rooms) do
                local gap = math.max(other.from.x - room.to.x, room.from.x - other.to.x, other.from.y - room.to.y, room.from.y - other.to.y)
                assert(other == room or gap > 1)
            end
        end";
    sound("[40, 20]", lua);
}

#[test]
fn a_building_has_one_door_and_never_in_a_corner() {
    let facing = "carve.building(map, inside, { wall = 'water', facing = pos(0, 1) })";
    assert_eq!(picture("[5, 5]", facing), "##### #~~~# #~.~# #~+~# #####");
    let lua = "local door, step = carve.building(map, carve.shrink(inside, 1)) map:set(step, 'stairs')";
    for rows in sound("[9, 8]", lua) {
        assert_eq!((floor(&rows), rows.matches('+').count()), (6, 1));
    }
    let small = drawn("[4, 4]", "carve.building(map, inside)", 1).unwrap_err();
    assert_has(&small, &["scripts/generators/it.lua:3", "at least 3 cells on each side"]);
}

#[test]
fn sites_keep_a_margin_and_are_found_until_there_is_no_room() {
    let lua = "map:fill(inside.from, inside.to, 'floor')
        for site in function() return carve.site(map, pos(3, 3), 'floor') end do
            carve.building(map, site, { floor = 'stairs' })
        end";
    assert!(sound("[15, 7]", lua).iter().all(|rows| (2..=3).contains(&rows.matches('>').count())));
}

#[test]
fn a_walk_opens_its_share() {
    assert!(sound("[22, 12]", "carve.walk(map, inside, 0.4)").iter().all(|rows| floor(rows) == 80));
    assert_eq!(picture("[4, 3]", "carve.walk(map, inside, 7)"), "#### #..# ####");
}

#[test]
fn caves_are_smoothed_and_keep_to_their_area() {
    assert_eq!(
        picture("[6, 5]", "carve.caves(map, inside, { fill = 0, smoothing = 1 })"),
        "###### ##..## #....# ##..## ######"
    );
    for (rows, _) in drawn("[60, 30]", "carve.caves(map, inside)", 5).unwrap() {
        assert!((700..1300).contains(&floor(&rows)) && rows.matches("#.#").count() < 10, "{rows}");
    }
}

#[test]
fn a_maze_is_a_tree_that_fills_its_area() {
    let lua = "local ends, found = carve.maze(map, inside), 0
        for _, at in ipairs(map:cells('floor')) do
            local ways = 0
            for _, side in ipairs { pos(1, 0), pos(0, 1), pos(-1, 0), pos(0, -1) } do
                ways += map:tile_is(at + side, 'floor') and 1 or 0
            end
            assert((ways == 1) == (table.find(ends, at) ~= nil))
        end";
    // 7 by 4 junctions, and one link fewer.
    assert!(sound("[15, 9]", lua).iter().all(|rows| floor(rows) == 28 + 27));
}

#[test]
fn a_stamp_scatter_and_reach_work_on_what_is_drawn() {
    let lua = "local function stairs(at) map:set(at, 'stairs') end
        carve.stamp(map, pos(1, 0), { '.▒?>', '..+.' }, { ['.'] = 'floor', ['▒'] = 'water', ['+'] = 'closed_door', ['>'] = stairs })
        assert(#carve.reach(map, pos(1, 0)) == 3)
        local cells, steps = carve.reach(map, pos(1, 0), 'closed_door')
        assert(cells[#cells] == pos(4, 0) and steps[pos(4, 0)] == 5)
        carve.scatter(map, 'water', 1, 'door')
        carve.scatter(map, 'floor', 0, 'door')";
    assert_eq!(picture("[5, 2]", lua), "#.+#> #..=.");
}
