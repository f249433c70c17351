//! The panel beside the map.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Modifier;
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::{
    Axis, Block, Borders, Chart, Dataset, GraphType, List, ListState, Paragraph, StatefulWidget, Widget,
};
use unicode_width::UnicodeWidthStr;

use super::text::{self, line, wrapped};
use crate::defs::{Color, Fact};
use crate::tui::palette::Palette;
use crate::ui::frame::{InspectorRow, MetricChart, SidePanel, TextLine, TextRole};

const CHART_ROLES: [TextRole; 4] = [
    TextRole::Notice,
    TextRole::Good,
    TextRole::Colored(Color(0x70, 0xb0, 0xff)),
    TextRole::Colored(Color(0xf0, 0x80, 0xc0)),
];

/// How wide it would like to be.
pub fn width(panel: &SidePanel, screen: u16) -> u16 {
    match panel {
        SidePanel::InView { .. } => list_width(screen),
        SidePanel::Metrics { .. } => (screen / 3).clamp(24, 50),
        SidePanel::Inspector { .. } | SidePanel::Menu { .. } => (screen.saturating_mul(2) / 5).clamp(36, 56),
    }
}

pub fn list_width(screen: u16) -> u16 {
    (screen / 4).clamp(24, 34)
}

/// How many rows it could fill, with its title.
pub fn height(panel: &SidePanel) -> usize {
    match panel {
        SidePanel::InView { seen, carried } if carried.is_empty() => 1 + seen.len(),
        SidePanel::InView { seen, carried } => 3 + seen.len() + carried.len(),
        _ => u16::MAX.into(),
    }
}

/// The line between the map and the side.
pub fn edge(palette: Palette) -> Block<'static> {
    Block::new().borders(Borders::LEFT).border_style(palette.role(TextRole::Faint))
}

pub fn frame(title: Line, palette: Palette) -> Block {
    let block = edge(palette).borders(Borders::LEFT | Borders::TOP);
    let space = || [Span::raw(" ")];
    if title.width() == 0 {
        block
    } else {
        block.title(Line::from_iter(space().into_iter().chain(title).chain(space())))
    }
}

pub fn draw(panel: &SidePanel, palette: Palette, area: Rect, buffer: &mut Buffer) {
    let title = match panel {
        SidePanel::InView { .. } => "In view",
        SidePanel::Metrics { .. } => "Metrics",
        SidePanel::Inspector { title, .. } => title,
        SidePanel::Menu { title, .. } => title.as_deref().unwrap_or("wyrmind"),
    };
    let block = frame(Span::styled(title, palette.role(TextRole::Heading)).into(), palette);
    let inner = block.inner(area);
    block.render(area, buffer);
    match panel {
        SidePanel::InView { seen, carried } => {
            let mut lines: Vec<Line> = seen.iter().map(|text| line(text, palette)).collect();
            lines.extend((!carried.is_empty()).then(Line::default));
            lines.extend(headed("Carrying", carried, palette));
            Paragraph::new(lines).render(inner, buffer);
        }
        SidePanel::Metrics { charts, params } => draw_metrics(charts, params, palette, inner, buffer),
        SidePanel::Inspector { rows, legend, .. } => draw_inspector(rows, legend, palette, inner, buffer),
        SidePanel::Menu { items, chosen, hint, .. } => {
            let list = List::new(items.iter().map(|label| format!(" {label}")));
            let list = list.highlight_style(palette.role(TextRole::Heading).add_modifier(Modifier::REVERSED));
            let height = inner.height.saturating_sub(2).min(items.len() as u16);
            let state = &mut ListState::default().with_selected(Some(*chosen));
            StatefulWidget::render(list, Rect { height, ..inner }, buffer, state);
            let below = inner.intersection(Rect { y: inner.y + height + 1, ..inner });
            Line::styled(format!(" {hint}"), palette.role(TextRole::Faint)).render(below, buffer);
        }
    }
}

/// A list under its heading, or nothing if it is empty.
fn headed<'a>(heading: &'a str, list: &'a [TextLine], palette: Palette) -> Vec<Line<'a>> {
    let heading = (!list.is_empty()).then(|| Line::styled(heading, palette.role(TextRole::Heading)));
    heading.into_iter().chain(list.iter().map(|text| line(text, palette))).collect()
}

fn draw_metrics(
    charts: &[MetricChart],
    params: &[TextLine],
    palette: Palette,
    area: Rect,
    buffer: &mut Buffer,
) {
    let params = headed("Params (S sets one)", params, palette);
    let list_rows = Constraint::Length((params.len() as u16).min(area.height / 2));
    let [above, list] = Layout::vertical([Constraint::Fill(1), list_rows]).areas(area);
    Paragraph::new(params).render(list, buffer);
    let rows = Layout::vertical(charts.iter().map(|_| Constraint::Max(10))).split(above);
    for ((MetricChart { name, points }, &row), role) in
        charts.iter().zip(rows.iter()).zip(CHART_ROLES.iter().cycle())
    {
        let (Some(first), Some(last)) = (points.first(), points.last()) else { continue };
        let (low, high) =
            points.iter().fold((0f64, 0f64), |(low, high), &(_, value)| (low.min(value), high.max(value)));
        let (style, rounded) = (palette.role(*role), |value: f64| Fact::number((value * 1e3).round() / 1e3));
        let line =
            Dataset::default().marker(Marker::Braille).graph_type(GraphType::Line).style(style).data(points);
        let title = format!("{name} {} (to {})", rounded(last.1), rounded(high));
        Chart::new(vec![line])
            .block(Block::new().title(Span::styled(title, style)))
            .x_axis(Axis::default().bounds([first.0, last.0.max(first.0 + 20.0)]))
            .y_axis(Axis::default().bounds([low, if high > low { high } else { low + 1.0 }]))
            .style(palette.base())
            .render(row, buffer);
    }
}

/// The option that is pointed at is underlined, and kept in sight with what it considered. Its file and line are at
/// the foot, with the legend.
fn draw_inspector(
    rows: &[InspectorRow],
    legend: &[TextLine],
    palette: Palette,
    area: Rect,
    buffer: &mut Buffer,
) {
    let pointed = rows.iter().position(|row| row.is_pointed_at);
    let source = pointed.and_then(|at| rows[at].source.as_ref());
    let source =
        source.map(|(file, line)| Line::styled(format!("{file}:{line}"), palette.role(TextRole::Faint)));
    let foot = Vec::from_iter(source.into_iter().chain(legend.iter().map(|text| line(text, palette))));
    let [body, below] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(foot.len() as u16)]).areas(area);
    Paragraph::new(foot).render(below, buffer);

    let mut lines: Vec<Line> = rows.iter().map(|row| spread(row, palette, area.width.into())).collect();
    if let Some(at) = pointed {
        lines[at].style = lines[at].style.add_modifier(Modifier::UNDERLINED);
        let is_beneath = |row: &&InspectorRow| row.source.is_none() && row.role != TextRole::Heading;
        let last = (at + 1 + rows[at + 1..].iter().take_while(is_beneath).count()).min(rows.len() - 1);
        let mut room = body.height;
        let fits =
            |line: &&Line| room.checked_sub(text::rows(line, area.width)).map(|left| room = left).is_some();
        let fitting = lines[..=last].iter().rev().take_while(fits).count();
        lines.drain(..(last + 1 - fitting).min(at));
    }
    wrapped(lines).render(body, buffer);
}

/// A row with its value at the right edge. The label gives way to it, but keeps half of the row.
fn spread(
    InspectorRow { role, label, value, .. }: &InspectorRow,
    palette: Palette,
    width: usize,
) -> Line<'static> {
    let style = palette.role(*role);
    if value.is_empty() {
        return Line::styled(label.clone(), style);
    }
    let value = shortened(value, width.saturating_sub(label.width().min(width.div_ceil(2)) + 1));
    let room = width.saturating_sub(value.width() + 1);
    let label = shortened(label, room);
    Line::styled(format!("{label}{:gap$} {value}", "", gap = room.saturating_sub(label.width())), style)
}

fn shortened(text: &str, room: usize) -> String {
    let mut short = String::from_iter(text.chars().take(room + 1));
    if text.width() > room {
        while short.width() >= room && short.pop().is_some() {}
        short.push('…');
    }
    short
}
