//! A box over the map, with a question's text, options and line to type.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget};

use super::bars::typed;
use super::text::{line, padded, rows, wrapped};
use crate::grid::Pos;
use crate::tui::palette::Palette;
use crate::ui::frame::{Dialog, ListOption, TextLine, TextRole};

/// A line that is longer than the first is prose, and is wrapped to the second. A shorter one may be a picture.
const WIDEST_PICTURE: usize = 100;
const PROSE: usize = 68;
/// The least room for a description or a typed line.
const LEAST: usize = 44;
const MAX_DESCRIPTION_ROWS: u16 = 6;

/// Draws it in the corner away from `focus`, or with none in the middle. Gives how far its text can be scrolled.
pub fn draw(dialog: &Dialog, focus: Option<Pos>, palette: Palette, area: Rect, buffer: &mut Buffer) -> usize {
    let (most_width, most_rows) = (area.width.saturating_sub(4), area.height.saturating_sub(2));
    let options: Vec<Line> = (dialog.options.iter().enumerate())
        .map(|(index, it)| option(it, index == dialog.highlighted, palette))
        .collect();
    let column = options.iter().map(Line::width).max().unwrap_or(0).min(WIDEST_PICTURE);
    let is_described = dialog.options.iter().any(|option| !option.description.is_empty());
    let widths = dialog.text.iter().map(|text| line(text, palette).width());
    let widths =
        widths.map(|width| if width > WIDEST_PICTURE.min(most_width.into()) { PROSE } else { width });
    let least = if is_described || dialog.line.is_some() { LEAST } else { 0 };
    let width = widths.chain([least, column, line(&dialog.title, palette).width() + 2]).max().unwrap_or(0);
    let mut width = width.min(most_width.into()) as u16;

    // The box has room for the longest description, so that it keeps still while the highlight moves.
    let about =
        dialog.options.iter().map(|option| height(&option.description, palette, width)).max().unwrap_or(0);
    let about_rows = if is_described { (about.min(MAX_DESCRIPTION_ROWS) + 1).min(most_rows / 3) } else { 0 };
    let line_rows = u16::from(dialog.line.is_some());
    let gap = u16::from(!dialog.text.is_empty() && (!options.is_empty() || line_rows > 0));
    let spare = most_rows.saturating_sub(about_rows + line_rows + gap);
    let wanted = height(&dialog.text, palette, width);
    let option_rows = (options.len() as u16).min(spare - wanted.min(spare / 2));
    let columns = options.len().div_ceil(option_rows.max(1).into());
    width = width.max(((column + 2) * columns).saturating_sub(2).min(most_width.into()) as u16);
    let wanted = height(&dialog.text, palette, width);
    let text_rows = wanted.min(spare - option_rows);

    let parts = [text_rows, gap, option_rows, line_rows, about_rows];
    let outer = place(width + 4, parts.iter().sum::<u16>() + 2, focus, area);
    let (limit, faint) = (wanted - text_rows, palette.role(TextRole::Faint));
    let scroll = dialog.scroll.min(limit.into()) as u16;
    let mut block = Block::bordered().padding(Padding::horizontal(1)).style(palette.base());
    if !dialog.title.spans().is_empty() {
        block = block.title(padded(&dialog.title, palette) + Span::raw(" "));
    }
    if scroll < limit {
        block = block.title_bottom(Line::styled(" more: PageDown ", faint).right_aligned());
    }
    let [text, _, list, field, about] =
        Layout::vertical(parts.map(Constraint::Length)).areas(block.inner(outer));
    Clear.render(outer, buffer);
    block.render(outer, buffer);
    wrapped(dialog.text.iter().map(|text| line(text, palette))).scroll((scroll, 0)).render(text, buffer);
    draw_options(&options, dialog.highlighted, column, list, buffer);
    dialog
        .line
        .iter()
        .for_each(|it| typed(it, palette, field.width.saturating_sub(2) / 2).render(field, buffer));
    let description =
        dialog.options.get(dialog.highlighted).into_iter().flat_map(|option| &option.description);
    wrapped([Line::default()].into_iter().chain(description.map(|text| line(text, palette))))
        .render(about, buffer);
    limit.into()
}

fn option(option: &ListOption, is_highlighted: bool, palette: Palette) -> Line<'_> {
    let role = if option.is_disabled { TextRole::Faint } else { TextRole::Good };
    let key = Span::styled(format!("{}  ", option.key.unwrap_or(' ')), palette.role(role));
    let mark = if is_highlighted { Modifier::REVERSED } else { Modifier::empty() };
    [key]
        .into_iter()
        .chain(line(&option.label, palette).into_iter().map(|span| span.patch_style(mark)))
        .collect()
}

/// In columns. If they do not all fit, those around the highlighted option are shown.
fn draw_options(options: &[Line], highlighted: usize, width: usize, area: Rect, buffer: &mut Buffer) {
    let rows = usize::from(area.height).max(1);
    let fitting = ((usize::from(area.width) + 2) / (width.min(PROSE / 3) + 2)).max(1);
    let columns: Vec<&[Line]> =
        options.chunks(rows).skip(highlighted / rows / fitting * fitting).take(fitting).collect();
    let places = Layout::horizontal(vec![Constraint::Fill(1); columns.len()]).spacing(2).split(area);
    columns
        .iter()
        .zip(places.iter())
        .for_each(|(column, &place)| Paragraph::new(column.to_vec()).render(place, buffer));
}

fn place(width: u16, height: u16, focus: Option<Pos>, area: Rect) -> Rect {
    let size = area.intersection(Rect { width, height, ..area });
    let (spare_x, spare_y) = (area.width - size.width, area.height - size.height);
    let away = |focus: i32, room: u16, spare| if focus < i32::from(room / 2) { spare } else { 0 };
    let (x, y) = focus.map_or((spare_x / 2, spare_y / 2), |focus| {
        (away(focus.x, area.width, spare_x), away(focus.y, area.height, spare_y))
    });
    Rect { x: area.x + x, y: area.y + y, ..size }
}

/// How many rows some lines take once they are wrapped. Only drawing them tells exactly.
fn height(lines: &[TextLine], palette: Palette, width: u16) -> u16 {
    let rows_of = |text: &TextLine| match line(text, palette) {
        line if line.width() <= width.into() || width == 0 => 1,
        line => {
            let most = rows(&line, width).saturating_mul(2).min(u16::MAX / width);
            let mut scratch = Buffer::empty(Rect::new(0, 0, width, most));
            wrapped([line]).render(scratch.area, &mut scratch);
            let last = scratch.content.iter().rposition(|cell| cell.symbol() != " ");
            last.map_or(1, |last| scratch.pos_of(last).1 + 1)
        }
    };
    lines.iter().map(rows_of).fold(0, u16::saturating_add)
}
