//! Text on its way to the screen.

use std::fmt::Display;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::diagnostic::{is_control, printable};

/// A pack's text as one line. Ratatui would drop its line breaks and tabs, and so run words together.
pub fn flat(text: impl Display) -> String {
    printable(&text.to_string()).into_owned()
}

/// Makes sure that a terminal will obey nothing in a frame, whatever drew it.
pub fn tame(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| cell.symbol().contains(is_control)) {
        let shown = cell.symbol().replace(is_control, "");
        cell.set_symbol(if shown.is_empty() { " " } else { &shown });
    }
}

/// How many of the last lines fit in an area once they are wrapped. If there is a line, it is at least one.
pub fn fitting(lines: &[Line], area: Rect) -> usize {
    let mut used = 0;
    let fits = |line: &&Line| {
        used += line.width().div_ceil(usize::from(area.width).max(1)).max(1);
        used <= area.height.into()
    };
    lines.iter().rev().take_while(fits).count().max(1).min(lines.len())
}
