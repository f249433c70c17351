//! `lib/light`.

use super::{User, hero};

fn lit(map: &str, sources: &str) -> User {
    let view = format!(
        "local light = require('lib/light')\nreturn function(world, ui) light.draw(world, ui, {{ {sources} }}, {{ ambient = 0 }}) end"
    );
    User::of(&hero(map, "sight: 20").game("views: [light]").script("views/light", &view))
}

#[test]
fn light_has_its_colour_fades_and_adds_up() {
    let user = lit(
        ".......@",
        "{ at = pos(0, 0), color = '#f00', radius = 4 }, { at = pos(4, 0), color = '#00f', radius = 1 }",
    );
    let colors = Vec::from_iter((0..7).map(|x| user.cell(x, 0).color));
    assert!(colors[..6].is_sorted_by(|near, far| near.0 > far.0), "{colors:?}");
    assert!(colors.iter().all(|color| color.1 == 0));
    assert_eq!(
        Vec::from_iter(colors.iter().map(|color| color.2 > 0)),
        [false, false, false, true, true, true, false]
    );
}

#[test]
fn a_wall_stops_it_and_is_lit_only_on_the_side_that_is_seen() {
    let brightness = |source: i32| {
        let user = lit("..#..@", &format!("{{ at = pos({source}, 0) }}"));
        [2, 3].map(|x| user.cell(x, 0).color.0 > 0)
    };
    assert_eq!((brightness(1), brightness(4)), ([false, false], [true, true]));
}

#[test]
fn a_tag_lights_things_and_tiles_and_a_slip_is_named() {
    let user = lit("~...@", "{ tag = 'water', radius = 1 }, { tag = 'p', radius = 0 }");
    assert_eq!([0, 1, 2, 3, 4].map(|x| user.cell(x, 0).color.2 > 0), [true, true, false, false, true]);
    assert!(
        lit("@", "{ at = pos(0, 0), colour = 'red' }")
            .problem()
            .contains("views/light.lua:2: `light.draw` has no option `colour`")
    );
}
