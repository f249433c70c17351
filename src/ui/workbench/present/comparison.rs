//! The old history and the new, side by side.

use indexmap::IndexMap;

use super::mind::summary;
use super::tree::tree;
use crate::defs::{Color, Fact, Id};
use crate::grid::{Pos, Size};
use crate::session::{Rerun, Session};
use crate::sim::World;
use crate::ui::camera::Camera;
use crate::ui::frame::{MapView, flat};
use crate::ui::workbench::frame::{ComparedSide, ComparedSides, ComparisonView};
use crate::ui::workbench::side_by_side::{ComparisonStage, Playback, SideBySide};
use crate::view::why::describe;
use crate::view::{Detail, Follow, Light, ViewCanvas, Viewport};

const DIFFERS: Color = Color(0xe0, 0x70, 0x20);
/// How far the creature is kept from the edge of a map, unless that is the edge of the level.
const INSET: i32 = 2;
const MAX_DIFFERENCES: usize = 12;

pub fn comparison(session: &Session, it: &SideBySide, camera: &Camera, room: Size) -> ComparisonView {
    let history = &session.history;
    let (first, last) = (history.turn_at(it.stretch.start), it.stretch.last_turn(history));
    let headline = match &it.stage {
        ComparisonStage::Approaching(_) => format!("Looking for the first difference, from turn {first}…"),
        ComparisonStage::Searching(search) => {
            format!(
                "Looking for the first difference: turn {} of {last}…",
                search[1].old.game.world().state.turn
            )
        }
        ComparisonStage::Parted(playback) => format!("First difference: {}", playback.change),
        ComparisonStage::Alike => format!("Nothing differs from turn {first} to turn {last}."),
        ComparisonStage::Failed(problem) => format!("The two cannot be compared: {problem}"),
    };
    let sides = it.playback().filter(|playback| playback.has_arrived()).map(|playback| {
        let [old, new] = sides(playback, &camera.fully_lit(), room);
        let (turns, is_playing) = (it.turns(history).into_inner(), playback.next_turn.is_some());
        ComparedSides { turns, turn: playback.turn, is_playing, old, new }
    });
    ComparisonView {
        headline: flat(headline),
        is_searching: sides.is_none() && it.has_work(history),
        can_widen: it.stretch.start > 0,
        sides,
    }
}

fn sides(
    Playback { change, both, decisions, .. }: &Playback,
    camera: &Camera,
    room: Size,
) -> [ComparedSide; 2] {
    let (reruns, actor) = ([&both.old, &both.new], change.actor());
    let worlds = reruns.map(|it| it.game.world());
    let places = [0, 1].map(|side| {
        let (world, last) = (&worlds[side], decisions[side].as_ref().map(|it| it.pos));
        let followed = actor.and_then(|actor| world.here(actor)).map(|it| world.pos(it)).or(last);
        followed.or(world.player().map(|it| world.pos(it))).unwrap_or(world.size().centre())
    });
    // Both show the same cells for as long as the creature is within them on both sides.
    let aim = |side: usize, focus| Viewport::new(Follow::Border(0)).aim(focus, room, worlds[side].size());
    let shared = aim(0, Pos::new((places[0].x + places[1].x) / 2, (places[0].y + places[1].y) / 2));
    let (inner, size) = (Size::new(room.width - 2 * INSET, room.height - 2 * INSET), worlds[0].size());
    let is_inside = |at: Pos| {
        let at = Pos::new(
            at.x.min(size.width - 1 - INSET).max(INSET),
            at.y.min(size.height - 1 - INSET).max(INSET),
        );
        inner.contains(at - shared - Pos::new(INSET, INSET))
    };
    let is_shared = places.into_iter().all(is_inside);
    let figures = [0, 1].map(|side| figures(&worlds[side], actor));
    [0, 1].map(|side| {
        let (world, decision) = (&worlds[side], decisions[side].as_ref());
        let origin = if is_shared { shared } else { aim(side, places[side]) };
        let mut map = map(camera, reruns[side], &worlds[1 - side], origin, room);
        map.focus = places[side] - origin;
        map.cursor = actor.and_then(|actor| world.here(actor)).map(|_| map.focus);
        let rows = decision
            .and_then(|it| Some(tree(reruns[side].loaded(), it.brain?, decision, None, Detail::Folded)));
        let differs = |(name, value): &(&String, &String)| figures[1 - side].get(*name) != Some(*value);
        ComparedSide {
            map,
            summary: actor.map(|actor| summary(world, actor, decision)).unwrap_or_default(),
            tree: rows.into_iter().flatten().map(|it| it.row).collect(),
            differences: (figures[side].iter().filter(differs).take(MAX_DIFFERENCES))
                .map(|(name, value)| (flat(name), flat(value)))
                .collect(),
        }
    })
}

fn map(camera: &Camera, rerun: &Rerun, other: &World, origin: Pos, room: Size) -> MapView {
    let world = rerun.game.world();
    let canvas = rerun.draw_views(ViewCanvas::new(&world, origin, room, Light::Full));
    let mut picture = canvas.picture().clone();
    for at in room
        .cells()
        .filter(|&at| Light::Full.cell(&world, origin + at) != Light::Full.cell(other, origin + at))
    {
        picture.get_mut(at).into_iter().for_each(|cell| cell.mark(DIFFERS, 0.4, None));
    }
    MapView::new(camera, &world, picture, origin, Size::new(1, 1))
}

fn figures(world: &World, actor: Option<Id>) -> IndexMap<String, String> {
    let state = &world.state;
    let outcome = state.outcome.iter().map(|outcome| ("outcome".into(), outcome.to_string()));
    let metrics =
        state.metrics.iter().map(|(name, &value)| (name.to_string(), Fact::number(value).to_string()));
    let stats = actor.and_then(|actor| world.here(actor)).into_iter().flat_map(|it| world.stats(it));
    let stats = stats.map(|(name, value)| (format!("its {name}"), describe(&value, Detail::Folded)));
    outcome.chain(metrics).chain(stats).collect()
}
