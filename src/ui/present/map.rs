//! The level, with the cursor and the inspector's marks laid over it.

use crate::defs::Color;
use crate::grid::{Pos, Size};
use crate::sim::World;
use crate::ui::camera::Camera;
use crate::ui::context::UiContext;
use crate::ui::frame::{LevelOutline, MapView, flat};
use crate::ui::workbench::Overlay;
use crate::view::{Picture, ViewCanvas, Visibility, diagram};

const SIGHT: Color = Color(0x70, 0x68, 0x30);
const PATH: Color = Color(0x30, 0x98, 0x50);
const MEMORY: Color = Color(0x90, 0x50, 0xd0);

pub fn map(cx: &UiContext, world: &World, canvas: &ViewCanvas) -> MapView {
    let light = cx.camera.light();
    if let Some(overview) = cx.camera.overview() {
        let mut picture =
            if overview.block.area() == 1 { canvas.picture().clone() } else { overview.draw(world, light) };
        paint_drawing(cx, world, &mut picture, |at| overview.place(at));
        return MapView {
            is_overview: true,
            cursor: cx.modes.cursor().map(|at| overview.place(at)),
            focus: overview.place(cx.focus()),
            ..MapView::new(&cx.camera, world, picture, overview.origin, overview.block)
        };
    }
    let (origin, mut picture) = (cx.camera.window().0, canvas.picture().clone());
    mark_inspected(cx, world, origin, &mut picture);
    paint_drawing(cx, world, &mut picture, |at| at - origin);
    cx.modes.picker().into_iter().for_each(|picker| super::question::mark_aim(picker, origin, &mut picture));
    let inspected = cx.inspected().and_then(|actor| world.here(actor)).map(|actor| world.pos(actor));
    let cursor = cx.modes.cursor().or(inspected.filter(|&at| light.reveals(world, at))).map(|at| at - origin);
    let focus = cx.focus() - origin;
    MapView { cursor, focus, ..MapView::new(&cx.camera, world, picture, origin, Size::new(1, 1)) }
}

impl MapView {
    /// With no cursor, and its focus in the middle.
    pub(in crate::ui) fn new(
        camera: &Camera,
        world: &World,
        picture: Picture,
        origin: Pos,
        block: Size,
    ) -> MapView {
        let (name, has_player) = (flat(&world.level().name), world.game().player.is_some());
        MapView {
            layers: camera.layers(world, &picture, (block.area() == 1).then_some(origin)),
            focus: picture.size.centre(),
            picture,
            origin,
            block,
            is_overview: false,
            cursor: None,
            level: LevelOutline { name, size: world.size(), has_player },
            is_panned: camera.is_panned(),
        }
    }
}

/// Tints what the inspected actor sees, the path that it planned and the cells that it remembers.
fn mark_inspected(cx: &UiContext, world: &World, origin: Pos, picture: &mut Picture) {
    let Some(inspector) = cx.driver.debugger().inspector() else { return };
    let Some(actor) = world.here(inspector.actor()) else { return };
    let shows_sight = inspector.drawing().is_none() && cx.shows(Overlay::Sight);
    let shown = picture.size.cells().map(|at| origin + at);
    let mut tint = |at: Pos, color: Color, share: f32, glyph: Option<char>| {
        let Some(cell) = picture.get_mut(at - origin).filter(|cell| cell.glyph != ' ') else { return };
        cell.mark(color, share, glyph);
    };
    shown.filter(|&at| shows_sight && world.shows(actor, at)).for_each(|at| tint(at, SIGHT, 0.25, None));
    let path = inspector.decision().into_iter().flat_map(|decision| &decision.path);
    path.filter(|_| cx.shows(Overlay::Path)).for_each(|&at| tint(at, PATH, 0.4, Some('·')));
    for memory in world.recollections(actor.id).filter(|_| cx.shows(Overlay::Memories)) {
        memory.fact.each_position(&mut |at| tint(at, MEMORY, 0.6, Some('×')));
    }
}

/// Like the inspector's other marks, a drawing keeps to the part of the level that is known.
fn paint_drawing(cx: &UiContext, world: &World, picture: &mut Picture, place: impl Fn(Pos) -> Pos) {
    let (Some(drawing), size) = (cx.drawing(), picture.size) else { return };
    let is_known = |at: Pos| cx.camera.light().visibility(world, at) != Visibility::Unseen;
    diagram::paint(&drawing.cells, picture, |at| {
        Some(place(at)).filter(|&it| size.contains(it) && is_known(at))
    });
}
