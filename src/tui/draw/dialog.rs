//! A box over the map, with a question's text, options and line to type.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Widget};

use super::bars::typed;
use super::options;
use super::text::{line, padded, rows, wrapped};
use crate::grid::Pos;
use crate::tui::palette::Palette;
use crate::ui::frame::{Dialog, TextLine, TextRole};
use crate::ui::{DialogFit, TextFit};

/// A line that is longer than the first is prose, and is wrapped to the second. A shorter one may be a picture.
const WIDEST_PICTURE: usize = 100;
const PROSE: usize = 68;
/// The least room for a description, a typed line, or the marks of what is hidden.
const LEAST: usize = 44;
const MAX_DESCRIPTION_ROWS: u16 = 6;

/// The box's inside at some width: the rows that each part gets.
struct DialogPlan {
    width: u16,
    options: Vec<Vec<Line<'static>>>,
    columns: usize,
    /// The text, a gap, the options, the typed line and the description.
    rows: [u16; 5],
    hidden_text: u16,
    is_description_cut: bool,
}

impl DialogPlan {
    /// As narrow as shows everything. Options are in columns only if their whole labels fit.
    fn within(dialog: &Dialog, palette: Palette, most_width: u16, most_rows: u16) -> DialogPlan {
        let at = |width: usize, columns| {
            DialogPlan::at(dialog, palette, width.min(most_width.into()) as u16, columns, most_rows)
        };
        let (column, widest) = (options::widest(dialog, palette), WIDEST_PICTURE.min(most_width.into()));
        let is_described = dialog.options.iter().any(|option| !option.description.is_empty());
        let least = if is_described || dialog.line.is_some() { LEAST } else { 0 };
        let widths = dialog.text.iter().map(|text| line(text, palette).width());
        let widths = widths.map(|width| if width > widest { PROSE } else { width });
        let others = [least, column.min(widest), line(&dialog.title, palette).width() + 2];
        let mut plan = at(widths.chain(others).max().unwrap_or(0), 1);
        if plan.is_description_cut {
            plan = at(widest.max(plan.width.into()), 1);
        }
        let (rows, gap) = (usize::from(plan.rows[2]), usize::from(options::GAP));
        if plan.options.iter().map(Vec::len).sum::<usize>() <= rows {
            return plan;
        }
        let fitting = (usize::from(most_width) + gap) / (column + gap);
        let columns = plan.options.len().div_ceil(rows.max(1)).min(fitting).max(1);
        let width = if columns > 1 { (column + gap) * columns - gap } else { 0 };
        at(width.max(LEAST).max(plan.width.into()), columns)
    }

    fn at(dialog: &Dialog, palette: Palette, width: u16, columns: usize, most_rows: u16) -> DialogPlan {
        let options = options::wrap_all(dialog, palette, width);
        // The box has room for the longest description, so that it keeps still while the highlight moves.
        let descriptions = dialog.options.iter().map(|option| height(&option.description, palette, width));
        let description =
            descriptions.max().filter(|&rows| rows > 0).map_or(0, |rows| rows.saturating_add(1));
        let about = description.min(MAX_DESCRIPTION_ROWS + 1).min(most_rows / 3);
        let field = u16::from(dialog.line.is_some());
        let gap = u16::from(!dialog.text.is_empty() && (!options.is_empty() || field > 0));
        let spare = most_rows.saturating_sub(about + field + gap);
        let wanted = height(&dialog.text, palette, width);
        let list = options.iter().map(Vec::len).sum::<usize>().div_ceil(columns);
        let list = list.min((spare - wanted.min(spare / 2)).into()) as u16;
        let text = wanted.min(spare - list);
        let about = description.min(about + spare - list - text);
        let rows = [text, gap, list, field, about];
        DialogPlan {
            width,
            options,
            columns,
            rows,
            hidden_text: wanted - text,
            is_description_cut: about < description,
        }
    }
}

/// The width of its box, if it may use all of an area.
pub fn width(dialog: &Dialog, palette: Palette, area: Rect) -> u16 {
    plan(dialog, palette, area).width + 4
}

fn plan(dialog: &Dialog, palette: Palette, area: Rect) -> DialogPlan {
    DialogPlan::within(dialog, palette, area.width.saturating_sub(4), area.height.saturating_sub(2))
}

/// Draws it in the corner away from `focus`, or with none in the middle.
pub fn draw(
    dialog: &Dialog,
    focus: Option<Pos>,
    palette: Palette,
    area: Rect,
    buffer: &mut Buffer,
) -> DialogFit {
    let plan = plan(dialog, palette, area);
    let outer = place(plan.width + 4, plan.rows.iter().sum::<u16>() + 2, focus, area);
    let mut block = Block::bordered().padding(Padding::horizontal(1)).style(palette.base());
    let [text, _, list, field, about] =
        Layout::vertical(plan.rows.map(Constraint::Length)).areas(block.inner(outer));
    let [_, about] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(about);

    let columns = options::screenful(&plan.options, dialog.highlighted, plan.columns, list.height.into());
    let description = dialog.options.get(dialog.highlighted).map_or(&[][..], |option| &option.description);
    let hidden_label =
        plan.options.get(dialog.highlighted).map_or(0, Vec::len).saturating_sub(list.height.into());
    let hidden_about = usize::from(height(description, palette, plan.width).saturating_sub(about.height));
    let cut = [(hidden_label, list), (hidden_about, about)].into_iter().filter(|(hidden, _)| *hidden > 0);
    let fit = DialogFit {
        text: TextFit { shown: text.height.into(), hidden: plan.hidden_text.into() },
        options: columns.first().zip(columns.last()).map_or(0..0, |(first, last)| first.start..last.end),
        detail: TextFit {
            shown: cut.map(|(_, area)| area.height.into()).min().unwrap_or(0),
            hidden: hidden_label + hidden_about,
        },
    };

    if !dialog.title.spans().is_empty() {
        block = block.title(padded(&dialog.title, palette) + Span::raw(" "));
    }
    Clear.render(outer, buffer);
    let marks = marks(dialog, &fit).map(|mark| mark.style(palette.role(TextRole::Faint)));
    marks.fold(block, Block::title_bottom).render(outer, buffer);
    let prose = |lines: &[TextLine], scroll: usize, area, buffer: &mut Buffer| {
        wrapped(lines.iter().map(|text| line(text, palette))).scroll((scroll as u16, 0)).render(area, buffer);
    };
    prose(&dialog.text, dialog.scroll.min(fit.text.hidden), text, buffer);
    options::draw(&plan.options, &columns, dialog.detail_scroll.min(hidden_label), list, buffer);
    if let Some(line) = &dialog.line {
        typed(line, palette, field.width.saturating_sub(2) / 2).render(field, buffer);
    }
    prose(description, dialog.detail_scroll.saturating_sub(hidden_label).min(hidden_about), about, buffer);
    fit
}

/// What the bottom edge says of all that is hidden.
fn marks(dialog: &Dialog, fit: &DialogFit) -> impl Iterator<Item = Line<'static>> {
    let up = match fit.options.start {
        0 => None,
        above => Some(format!(" {above} above: PageUp ")),
    };
    let down = match dialog.options.len() - fit.options.end {
        _ if dialog.scroll < fit.text.hidden || dialog.detail_scroll < fit.detail.hidden => {
            Some(" more: PageDown ".into())
        }
        0 => None,
        below => Some(format!(" {below} below: PageDown ")),
    };
    up.map(Line::raw).into_iter().chain(down.map(|down| Line::raw(down).right_aligned()))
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
