//! The side panel: what is in view while a game is played, and its metrics and params while it is watched.

use indexmap::IndexMap;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Axis, Block, Borders, Chart, Dataset, GraphType, Paragraph};

use super::app::App;
use super::palette::{ACCENT, FAINT, GOOD, Palette};
use super::text::flat;
use crate::defs::{Color, Fact, Text};
use crate::sim::{Filter, State, Thing, World};

const MAX_POINTS: usize = 600;
const MAX_CHARTS: usize = 8;
const INKS: [Color; 4] = [ACCENT, GOOD, Color(0x70, 0xb0, 0xff), Color(0xf0, 0x80, 0xc0)];

/// Each metric's latest values, by turn.
#[derive(Default)]
pub struct Series(IndexMap<Text, Vec<(f64, f64)>>);

impl Series {
    pub fn sample(&mut self, state: &State) {
        for (name, &value) in state.metrics.iter().take(MAX_CHARTS).filter(|(_, value)| value.is_finite()) {
            let (points, turn) = (self.0.entry(name.clone()).or_default(), f64::from(state.turn));
            points.truncate(points.partition_point(|&(earlier, _)| earlier < turn));
            points.drain(..points.len().saturating_sub(MAX_POINTS));
            points.push((turn, value));
        }
    }
}

/// Draws a panel's frame, and gives the area inside it.
pub fn panel(title: &str, palette: Palette, frame: &mut Frame, area: Rect) -> Rect {
    let title = Span::styled(format!(" {} ", flat(title)), palette.heading());
    let block =
        Block::new().borders(Borders::LEFT | Borders::TOP).border_style(palette.text(FAINT)).title(title);
    frame.render_widget(&block, area);
    block.inner(area)
}

fn has_charts(world: &World) -> bool {
    world.state.player.is_none() && (!world.state.metrics.is_empty() || !world.game().params.is_empty())
}

/// How wide the panel would like to be. It is nothing if there is nothing to show.
pub fn width(app: &App, screen: u16) -> u16 {
    let world = app.session.game.world();
    match app.shows_side.unwrap_or(has_charts(&world) || !world.game().labels.is_empty()) {
        true if has_charts(&world) => (screen / 3).clamp(24, 50),
        true => (screen / 4).clamp(24, 34),
        false => 0,
    }
}

pub fn draw(app: &App, world: &World, frame: &mut Frame, area: Rect) {
    if has_charts(world) {
        draw_charts(app, world, frame, area)
    } else {
        draw_in_view(app, world, frame, area)
    }
}

/// The values of the stats that the game shows beside a thing's name, each after a space.
pub fn labels(world: &World, thing: &Thing) -> String {
    let values = world.game().labels.iter().map(|&stat| world.stat(thing, stat));
    values
        .filter(|value| !matches!(value, Fact::Nil | Fact::Bool(false)))
        .map(|value| format!(" {value}"))
        .collect()
}

fn draw_in_view(app: &App, world: &World, frame: &mut Frame, area: Rect) {
    let area = panel("In view", app.palette, frame, area);
    let player = world.player();
    let seen = player.map_or_else(
        || world.all(Filter::Any, None).map(|it| it.id).take(200).collect(),
        |it| world.see(it, Filter::Any, None),
    );
    let mut things: Vec<_> = seen.into_iter().filter_map(|id| world.here(id)).collect();
    things.sort_by_key(|thing| world.kind(thing).is_item);
    let line = |thing: &&Thing| {
        let labels = labels(world, thing);
        Line::from(vec![
            Span::styled(format!("{} ", world.glyph(thing).char()), app.palette.text(world.color(thing))),
            Span::raw(flat(&world.kind(thing).name)),
            Span::styled(flat(&labels), app.palette.text(FAINT)),
        ])
    };
    let mut lines: Vec<Line> = things.iter().take(area.height.into()).map(line).collect();
    let carried: Vec<_> =
        player.iter().flat_map(|player| &player.items).filter_map(|&id| world.here(id)).collect();
    if !carried.is_empty() {
        lines.extend([Line::default(), Line::styled("Carrying", app.palette.heading())]);
        lines.extend(carried.iter().map(line));
    }
    frame.render_widget(Paragraph::new(lines), area);
}

fn draw_charts(app: &App, world: &World, frame: &mut Frame, area: Rect) {
    let area = panel("Metrics", app.palette, frame, area);
    let mut params: Vec<Line> =
        world.params().map(|(name, value)| Line::raw(flat(format!("{name} = {value}")))).collect();
    if !params.is_empty() {
        params.insert(0, Line::styled("Params (S sets one)", app.palette.heading()));
    }
    let [charts, list] = Layout::vertical([
        Constraint::Fill(1),
        Constraint::Length((params.len() as u16).min(area.height / 2)),
    ])
    .areas(area);
    frame.render_widget(Paragraph::new(params), list);
    let rows = Layout::vertical(app.series.0.iter().map(|_| Constraint::Max(10))).split(charts);
    for (((name, points), &row), ink) in app.series.0.iter().zip(rows.iter()).zip(INKS.iter().cycle()) {
        let points = &points[..points.partition_point(|&(turn, _)| turn <= world.state.turn.into())];
        let (Some(first), Some(last)) = (points.first(), points.last()) else { continue };
        let (low, high) =
            points.iter().fold((0f64, 0f64), |(low, high), &(_, value)| (low.min(value), high.max(value)));
        let title = format!(
            "{name} {} (to {})",
            Fact::number((last.1 * 1e3).round() / 1e3),
            Fact::number((high * 1e3).round() / 1e3)
        );
        let line = Dataset::default()
            .marker(Marker::Braille)
            .graph_type(GraphType::Line)
            .style(app.palette.text(*ink))
            .data(points);
        let chart = Chart::new(vec![line])
            .block(Block::new().title(Span::styled(flat(&title), app.palette.text(*ink))))
            .x_axis(Axis::default().bounds([first.0, last.0.max(first.0 + 20.0)]))
            .y_axis(Axis::default().bounds([low, if high > low { high } else { low + 1.0 }]));
        frame.render_widget(chart.style(app.palette.ground()), row);
    }
}
