//! The interface's text as ratatui's.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};
use unicode_width::UnicodeWidthStr;

use crate::tui::palette::Palette;
use crate::ui::frame::TextLine;

pub fn line(text: &TextLine, palette: Palette) -> Line<'_> {
    text.spans().iter().map(|span| Span::styled(&span.text, palette.span(span))).collect()
}

/// The same, a cell away from the left edge.
pub fn padded(text: &TextLine, palette: Palette) -> Line<'_> {
    [Span::raw(" ")].into_iter().chain(line(text, palette)).collect()
}

pub fn wrapped<'a>(lines: impl IntoIterator<Item = Line<'a>>) -> Paragraph<'a> {
    Paragraph::new(Vec::from_iter(lines)).wrap(Wrap { trim: false })
}

/// A line as rows that fit a width. It breaks between words, or within one that is too long for a row.
pub fn wrap(line: &Line, width: u16) -> Vec<Line<'static>> {
    let graphemes = Vec::from_iter(line.styled_graphemes(Style::new()));
    let (mut rest, mut rows) = (&graphemes[..], vec![]);
    loop {
        let mut used = 0;
        let overflow = rest.iter().position(|grapheme| {
            used += grapheme.symbol.width();
            used > width.into()
        });
        let indent = rest.iter().take_while(|grapheme| grapheme.symbol == " ").count();
        let gap =
            |end: usize| rest[..=end].iter().rposition(|it| it.symbol == " ").filter(|&gap| gap > indent);
        let (row, after) = rest.split_at(overflow.map_or(rest.len(), |end| gap(end).unwrap_or(end.max(1))));
        let runs = row.chunk_by(|a, b| a.style == b.style);
        rows.push(
            runs.map(|run| Span::styled(String::from_iter(run.iter().map(|it| it.symbol)), run[0].style))
                .collect(),
        );
        rest = &after[after.iter().take_while(|grapheme| grapheme.symbol == " ").count()..];
        if rest.is_empty() {
            return rows;
        }
    }
}

/// How many rows to allow for a line, which breaks between words.
pub fn rows(line: &Line, width: u16) -> u16 {
    let room = if line.width() <= width.into() { width } else { width.saturating_sub(8) };
    line.width().div_ceil(room.max(1).into()).clamp(1, u16::MAX.into()) as u16
}

/// How many of the last lines fit in an area once they are wrapped. If there is a line, it is at least one.
pub fn fitting<'a>(lines: impl DoubleEndedIterator<Item = Line<'a>>, area: Rect) -> usize {
    let mut used = 0;
    let fits = |(before, line): &(usize, Line)| {
        used += line.width().div_ceil(usize::from(area.width).max(1)).max(1);
        *before == 0 || used <= area.height.into()
    };
    lines.rev().enumerate().take_while(fits).count()
}
