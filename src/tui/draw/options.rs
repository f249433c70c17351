//! A question's options, in columns, one screenful at a time.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::text::{line, wrap};
use crate::tui::palette::Palette;
use crate::ui::frame::{Dialog, TextRole};

/// The room for a key, before its label.
const INDENT: u16 = 3;
pub const GAP: u16 = 2;

/// The width at which no label wraps.
pub fn widest(dialog: &Dialog, palette: Palette) -> usize {
    let widths = dialog.options.iter().map(|option| line(&option.label, palette).width());
    widths.max().map_or(0, |width| width + usize::from(INDENT))
}

/// Each option's rows, in a column of some width.
pub fn wrap_all(dialog: &Dialog, palette: Palette, width: u16) -> Vec<Vec<Line<'static>>> {
    let options = dialog.options.iter().enumerate().map(|(index, option)| {
        let role = if option.is_disabled { TextRole::Faint } else { TextRole::Good };
        let mark = if index == dialog.highlighted { Modifier::REVERSED } else { Modifier::empty() };
        let rows = wrap(&line(&option.label, palette), width.saturating_sub(INDENT));
        let keyed = rows.into_iter().enumerate().map(|(row, label)| {
            let key = option.key.filter(|_| row == 0).unwrap_or(' ');
            let key = Span::raw(key.to_string());
            let gap = " ".repeat(usize::from(INDENT).saturating_sub(key.width()));
            let label = label.into_iter().map(|span| span.patch_style(mark));
            [key.style(palette.role(role)), Span::raw(gap)].into_iter().chain(label).collect()
        });
        keyed.collect()
    });
    options.collect()
}

/// The options of each column, on the screenful that has the highlighted one. One that is too tall has a column to itself.
pub fn screenful(
    options: &[Vec<Line>],
    highlighted: usize,
    columns: usize,
    rows: usize,
) -> Vec<Range<usize>> {
    let (mut all, mut used) = (Vec::<Range<usize>>::new(), 0);
    for (index, option) in options.iter().enumerate() {
        used += option.len();
        match all.last_mut().filter(|_| used <= rows) {
            Some(column) => column.end += 1,
            None => {
                all.push(index..index + 1);
                used = option.len();
            }
        }
    }
    let mut screenfuls = all.chunks(columns);
    screenfuls.find(|it| it.iter().any(|column| column.contains(&highlighted))).unwrap_or_default().to_vec()
}

/// `scroll` is for an option that is taller than the area.
pub fn draw(options: &[Vec<Line>], columns: &[Range<usize>], scroll: usize, area: Rect, buffer: &mut Buffer) {
    let places = Layout::horizontal(vec![Constraint::Fill(1); columns.len()]).spacing(GAP).split(area);
    for (column, &place) in columns.iter().zip(places.iter()) {
        let rows = options[column.clone()].iter().flatten().skip(scroll).take(area.height.into());
        Paragraph::new(Vec::from_iter(rows.cloned())).render(place, buffer);
    }
}
