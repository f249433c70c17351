//! Layers and viewports.

use wyrmind::grid::{Pos, Size};
use wyrmind::view::{self, Follow, Light, Viewport};

use crate::support::Draft;

#[test]
fn a_door_still_shows_under_an_actor() {
    let play = Draft::new("D'.").actor('a', "").mark('D', "{ tile: door, actor: a }").start();
    let [occupied, door, floor] =
        [0, 1, 2].map(|x| Light::Full.cell(&play.session.game.world(), Pos::new(x, 0)));
    assert_eq!((occupied.glyph, occupied.background), ('a', door.background));
    assert_ne!(occupied.background, floor.background);
}

#[test]
fn remembered_cells_show_the_terrain_as_it_was_and_no_creature() {
    let rule = "on_turn = function(world) if world.turn == 5 then world:set_tile(pos(0, 0), 'water') end end";
    let draft = Draft::new(".b@........").actor('b', "").thinker(
        'p',
        "sight: 2",
        "return function() return act.move(pos(1, 0)) end",
    );
    let mut play = draft.game("player: p").rule(rule).start();
    let world = play.turns(5).session.game.world();
    let picture = view::draw(&world, Pos::ZERO, world.size(), Light::Player);
    assert_eq!(picture.lines(), [".......p.. "]);
    assert_eq!([1, 6].map(|x| picture.get(Pos::new(x, 0)).unwrap().is_remembered), [true, false]);
}

#[test]
fn each_viewport_style_follows_in_its_own_way() {
    let lefts = |follow| {
        let mut viewport = Viewport::new(follow);
        [50, 52, 54, 55, 54].map(|x| viewport.aim(Pos::new(x, 50), Size::new(9, 9), Size::new(100, 100)).x)
    };
    assert_eq!(lefts(Follow::Centre), [46, 48, 50, 51, 50]);
    assert_eq!(lefts(Follow::Scroll), [46, 46, 46, 47, 47]);
    assert_eq!(lefts(Follow::Snap), [46, 46, 46, 51, 51]);
    assert_eq!(lefts(Follow::Border(2)), [46, 46, 48, 49, 49]);

    let mut viewport = Viewport::new(Follow::Scroll);
    let aim =
        |viewport: &mut Viewport, x| x - viewport.aim(Pos::new(x, 0), Size::new(9, 9), Size::new(100, 100)).x;
    assert_eq!([50, 53].map(|x| aim(&mut viewport, x)), [4, 7]);
    viewport.follow = Follow::Lock;
    assert_eq!([54, 30].map(|x| aim(&mut viewport, x)), [7, 7]);
}
