//! The lines above and below the map.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::text::{padded, wrap};
use crate::tui::palette::Palette;
use crate::ui::frame::{Gauge, PlayState, Scene, StatusBar, TextField, TextRole};

/// The status line grows to this, to hold what a game's views put there.
const MAX_STATUS_ROWS: usize = 3;
/// The least width of a bar on the status line.
const GAUGE_WIDTH: usize = 16;

/// The status line's rows. `gauges` are the bars for which there is no room at the side.
pub fn status(status: &StatusBar, gauges: &[Gauge], palette: Palette, width: u16) -> Vec<Line<'static>> {
    let first = Span::styled(format!(" {} ", status.level), Modifier::BOLD)
        + Span::raw(format!(" turn {}", status.turn));
    let (mut rows, mut room) = (vec![first], usize::from(width).saturating_sub(progress(status).width()));
    let gauges = gauges
        .iter()
        .map(|it| gauge(it, palette, (it.to_string().width() + 2).clamp(GAUGE_WIDTH, 2 * GAUGE_WIDTH)));
    let texts = status.hud.iter().flat_map(|text| {
        let spans = text.spans().iter().map(|span| Span::styled(&span.text, palette.span_on_bar(span)));
        wrap(&spans.collect(), width.saturating_sub(1))
    });
    for item in gauges.chain(texts).filter(|item| item.width() > 0) {
        let last = rows.len() - 1;
        if rows[last].width() + 2 + item.width() <= room || !status.may_grow {
            rows[last].extend([Span::raw("  ")].into_iter().chain(item));
        } else if rows.len() < MAX_STATUS_ROWS {
            rows.push([Span::raw(" ")].into_iter().chain(item).collect());
            room = width.into();
        } else {
            rows[last].push_span(" …");
            break;
        }
    }
    rows
}

pub fn draw_status(status: &StatusBar, rows: &[Line], palette: Palette, area: Rect, buffer: &mut Buffer) {
    let (right, top) = (progress(status), Rect { height: area.height.min(1), ..area });
    let [left_area, right_area] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(right.width() as u16)]).areas(top);
    buffer.set_style(area, palette.bar());
    let places = [left_area].into_iter().chain(area.rows().skip(1));
    rows.iter().zip(places).for_each(|(row, place)| row.render(place, buffer));
    right.render(right_area, buffer);
}

fn progress(status: &StatusBar) -> Line<'static> {
    let history = status.history_end.map(|end| format!("rewound from {end}  ")).unwrap_or_default();
    let progress = match &status.progress {
        PlayState::TurnBased => String::new(),
        PlayState::Paused => "paused  ".into(),
        PlayState::Running(rate) => format!("{rate}/s  "),
        PlayState::Over(outcome) => format!("{outcome}  "),
    };
    Span::styled(format!(" {history}{progress}"), Modifier::BOLD)
        + Span::raw(format!("seed {} ", status.seed))
}

/// A bar with its label and its numbers on it. It looks empty or full only if it is.
pub fn gauge(Gauge { label, amount, share, color }: &Gauge, palette: Palette, width: usize) -> Line<'static> {
    let room = width.saturating_sub(amount.width() + 3);
    let label = wrap(&Line::raw(label), room as u16).swap_remove(0);
    let text = format!(" {label}{:gap$} {amount} ", "", gap = room.saturating_sub(label.width()));
    let full = match (share * width as f64).round() as usize {
        0 if *share > 0.0 => 1,
        full if full == width && *share < 1.0 => width.saturating_sub(1),
        full => full,
    };
    let mut used = 0;
    let end = text.find(|character: char| {
        used += character.width().unwrap_or(0);
        used > full
    });
    let (full, empty) = text.split_at(end.unwrap_or(text.len()));
    let part = |text: &str, is_full| Span::styled(text.to_string(), palette.gauge(*color, is_full));
    part(full, true) + part(empty, false)
}

/// The hint, and under it the line that is being typed.
pub fn hint(scene: &Scene, palette: Palette, width: u16) -> Vec<Line<'_>> {
    let hint = scene.hint.iter().map(|hint| padded(hint, palette));
    hint.chain(scene.line.iter().map(|field| typed(field, palette, width))).collect()
}

/// As much around the cursor as two rows hold.
pub fn typed(field: &TextField, palette: Palette, width: u16) -> Line<'static> {
    let (text, room) =
        (Vec::from_iter(field.text.chars()), (2 * usize::from(width)).saturating_sub(field.label.len()));
    let (before, after) = text.split_at(field.cursor.min(text.len()));
    let mut used = 0;
    let mut fits = |character: &&char| {
        used += character.width().unwrap_or(0);
        used <= room
    };
    let before = &before[before.len() - before.iter().rev().take_while(&mut fits).count()..];
    let cursor = match after.first() {
        Some(character) => Span::styled(character.to_string(), Modifier::REVERSED),
        None => Span::raw("▏"),
    };
    Line::from(vec![
        Span::styled(format!(" {}", field.label), palette.role(TextRole::Notice)),
        Span::raw(String::from_iter(before)),
        cursor,
        Span::raw(String::from_iter(after.iter().skip(1).take_while(fits))),
    ])
}
