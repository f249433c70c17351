//! The level on screen, with the cursor and the inspector's marks laid over it.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::app::{App, Mode};
use crate::defs::{Color, Prompt};
use crate::grid::{Pos, Size};
use crate::sim::World;
use crate::view::{self, Cell, Light, Picture};

const SIGHT: Color = Color(0x70, 0x68, 0x30);
const PATH: Color = Color(0x30, 0x98, 0x50);
const MEMORY: Color = Color(0x90, 0x50, 0xd0);

impl App {
    /// The cell that is being picked or looked at.
    pub fn cursor(&self) -> Option<Pos> {
        let asked = self
            .keys
            .question
            .as_ref()
            .filter(|question| matches!(question.prompts[0], Prompt::Cell | Prompt::Actor));
        if let Mode::Look(at) = self.mode { Some(at) } else { asked.map(|question| question.cursor) }
    }

    /// What the view follows.
    pub fn focus(&self) -> Pos {
        let world = self.session.game.world();
        let inspected = self.inspector.as_ref().and_then(|inspector| world.here(inspector.actor));
        let followed = if self.is_watched() || self.light == Light::Full {
            inspected.or(world.player())
        } else {
            world.player()
        };
        let fallback = self
            .viewport
            .last_focus()
            .filter(|&at| world.size().contains(at))
            .unwrap_or(world.size().centre());
        self.cursor().or(followed.map(|thing| world.pos(thing))).unwrap_or(fallback)
    }
}

pub fn draw(app: &mut App, frame: &mut Frame, area: Rect) {
    let (screen, focus) = (Size::new(area.width.into(), area.height.into()), app.focus());
    let world = app.session.game.world();
    let (picture, cursor) = if app.mode == Mode::WholeMap {
        (whole_map(&world, screen, app.light), None)
    } else {
        let origin = app.viewport.aim(focus, screen, world.size());
        let mut picture = view::draw(&world, origin, screen, app.light);
        app.window = (area, origin);
        mark_inspected(app, &world, origin, &mut picture);
        let inspected = app
            .inspector
            .as_ref()
            .and_then(|inspector| world.here(inspector.actor))
            .map(|actor| world.pos(actor));
        (
            picture,
            app.cursor().or(inspected.filter(|&at| app.light.reveals(&world, at))).map(|at| at - origin),
        )
    };
    for at in screen.cells() {
        let cell = picture.get(at).unwrap_or(&Cell::BLANK);
        let reversed = if cursor == Some(at) { Modifier::REVERSED } else { Modifier::empty() };
        let style = app.palette.cell(cell).add_modifier(reversed);
        frame.buffer_mut()[(area.x + at.x as u16, area.y + at.y as u16)]
            .set_char(cell.glyph)
            .set_style(style);
    }
}

/// Tints what the inspected actor sees, the path that it planned and the cells that it remembers.
fn mark_inspected(app: &App, world: &World, origin: Pos, picture: &mut Picture) {
    let Some((inspector, actor)) = app.inspector.as_ref().and_then(|it| Some((it, world.here(it.actor)?)))
    else {
        return;
    };
    let screen = picture.size;
    let mut tint = |at: Pos, color: Color, share: f32, glyph: Option<char>| {
        let Some(cell) = picture.get_mut(at - origin).filter(|cell| cell.glyph != ' ') else { return };
        cell.background = Some(cell.background.unwrap_or(super::palette::NIGHT).toward(color, share));
        // Without colour the tint is lost, so bare floor also changes its glyph.
        cell.glyph = glyph.filter(|_| cell.glyph == '.').unwrap_or(cell.glyph);
    };
    screen
        .cells()
        .map(|at| origin + at)
        .filter(|&at| world.shows(actor, at))
        .for_each(|at| tint(at, SIGHT, 0.25, None));
    inspector
        .decision
        .iter()
        .flat_map(|decision| &decision.path)
        .for_each(|&at| tint(at, PATH, 0.4, Some('·')));
    world
        .recollections(actor.id)
        .for_each(|memory| memory.fact.each_position(&mut |at| tint(at, MEMORY, 0.6, Some('×'))));
}

/// The level shrunk to fit. Each cell of the screen shows the most telling of those that it covers.
fn whole_map(world: &World, screen: Size, light: Light) -> Picture {
    let level = world.size();
    let per_cell = |cells: i32, room: i32| (cells + room.max(1) - 1) / room.max(1);
    let block = Size::new(per_cell(level.width, screen.width), per_cell(level.height, screen.height));
    let margin = screen.centre()
        - Size::new(per_cell(level.width, block.width), per_cell(level.height, block.height)).centre();
    let player = world.player().map(|player| world.pos(player));
    Picture::from_fn(screen, |at| {
        let corner = Pos::new((at.x - margin.x) * block.width, (at.y - margin.y) * block.height);
        let cells = block.cells().map(|offset| (corner + offset, light.cell(world, corner + offset)));
        let weight = |(at, cell): &(Pos, Cell)| {
            let is_plain = matches!(cell.glyph, '.' | '#');
            (
                cell.glyph != ' ',
                player == Some(*at),
                !light.things(world, *at).is_empty(),
                !is_plain,
                cell.glyph != '#',
            )
        };
        cells.max_by_key(weight).map_or(Cell::BLANK, |(_, cell)| cell)
    })
}
