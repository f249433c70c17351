//! The lines above and below the map.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthChar;

use super::text::padded;
use crate::tui::palette::Palette;
use crate::ui::frame::{PlayState, Scene, StatusBar, TextField, TextRole};

pub fn draw_status(status: &StatusBar, palette: Palette, area: Rect, buffer: &mut Buffer) {
    let mut left = vec![Span::styled(format!(" {} ", status.level), Modifier::BOLD)];
    left.push(Span::raw(format!(" turn {}", status.turn)));
    left.extend(status.hud.iter().map(|(name, value)| Span::raw(format!("  {name} {value}"))));
    let history = status.history_end.map(|end| format!("history, of {end}  ")).unwrap_or_default();
    let progress = match &status.progress {
        PlayState::TurnBased => String::new(),
        PlayState::Paused => "paused  ".into(),
        PlayState::Running(rate) => format!("{rate}/s  "),
        PlayState::Over(outcome) => format!("{outcome}  "),
    };
    let right = Line::from(vec![
        Span::styled(format!(" {history}{progress}"), Modifier::BOLD),
        Span::raw(format!("seed {} ", status.seed)),
    ]);
    let [left_area, right_area] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(right.width() as u16)]).areas(area);
    buffer.set_style(area, palette.bar());
    Line::from(left).render(left_area, buffer);
    right.render(right_area, buffer);
}

/// The hint, and under it the line that is being typed.
pub fn hint(scene: &Scene, palette: Palette, width: u16) -> Vec<Line<'_>> {
    let hint = scene.hint.iter().map(|hint| padded(hint, palette));
    hint.chain(scene.line.iter().map(|field| typed(field, palette, width))).collect()
}

/// As much around the cursor as two rows hold.
fn typed(field: &TextField, palette: Palette, width: u16) -> Line<'static> {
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
