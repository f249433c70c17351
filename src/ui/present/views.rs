//! What a game's views have drawn, as parts of a frame or as plain text.

use crate::defs::{Fact, RichText};
use crate::diagnostic::Diagnostic;
use crate::grid::Size;
use crate::session::Session;
use crate::sim::World;
use crate::ui::frame::{Gauge, TextLine, TextPanel, TextRole, flat};
use crate::view::{Bar, Follow, Light, ViewCanvas, Viewport};

/// The map of a screen that nobody is looking at.
const UNSEEN_ROOM: Size = Size::new(80, 24);

/// The game's `hud`, unless its views have something to show in its place.
pub fn status(world: &World, canvas: &ViewCanvas) -> Vec<TextLine> {
    if canvas.has_status() {
        return lines(&canvas.status);
    }
    world
        .hud()
        .iter()
        .map(|(name, value)| TextLine::new(TextRole::Plain, format!("{name} {value}")))
        .collect()
}

pub fn gauges(canvas: &ViewCanvas) -> Vec<Gauge> {
    let rounded = |number: f64| Fact::number((number * 100.0).round() / 100.0);
    let gauge = |Bar { label, amount, color }: &Bar| Gauge {
        label: flat(label),
        amount: amount
            .map(|(value, most)| format!("{}/{}", rounded(value), rounded(most)))
            .unwrap_or_default(),
        share: amount
            .map(|(value, most)| value / most)
            .filter(|share| *share > 0.0)
            .map_or(0.0, |it| it.min(1.0)),
        color: *color,
    };
    canvas.bars.iter().map(gauge).collect()
}

pub fn panels(canvas: &ViewCanvas) -> Vec<TextPanel> {
    let panels = canvas.panels.iter();
    panels
        .map(|it| TextPanel { title: TextLine::rich(TextRole::Heading, &it.title), lines: lines(&it.lines) })
        .collect()
}

fn lines(texts: &[RichText]) -> Vec<TextLine> {
    texts.iter().map(|text| TextLine::rich(TextRole::Plain, text)).collect()
}

/// The status line, the bars, the panels and the map around the player, or else the first mistake of a view.
pub fn screen_text(session: &Session) -> Result<Vec<String>, Diagnostic> {
    let world = session.game.world();
    let focus = world.player().map_or(world.size().centre(), |player| world.pos(player));
    let origin = Viewport::new(Follow::DEFAULT).aim(focus, UNSEEN_ROOM, world.size());
    let canvas = session.draw_views(ViewCanvas::new(&world, origin, UNSEEN_ROOM, Light::Player));
    if let Some(problem) = canvas.problems.first() {
        return Err(problem.clone());
    }
    let mut text =
        vec![status(&world, &canvas).iter().map(TextLine::to_string).collect::<Vec<_>>().join("  ")];
    text.extend(gauges(&canvas).iter().map(Gauge::to_string));
    for TextPanel { title, lines } in panels(&canvas) {
        text.extend([title].iter().chain(&lines).map(TextLine::to_string));
    }
    text.extend(
        session.game.question().iter().flat_map(|question| question.texts()).map(ToString::to_string),
    );
    let margin = (-origin.x).max(0) as usize;
    text.extend(canvas.picture().lines().iter().map(|row| row.trim_end().chars().skip(margin).collect()));
    text.retain(|line| !line.is_empty());
    Ok(text)
}
