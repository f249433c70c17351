//! How far down a text is scrolled.

use super::event::TextFit;
use crate::defs::Key;

/// Further than any text goes, and exact in any front end's numbers.
const END: usize = i32::MAX as usize;
const PAGE_LINES: usize = 15;

#[derive(Default)]
pub struct Scroll {
    line: usize,
    /// The furthest that it can be, as the front end last said.
    limit: usize,
    /// How many lines are shown at once, if it has said. A page down must not skip any.
    shown: Option<usize>,
}

impl Scroll {
    /// For a text that may be of any length, until the front end says.
    pub fn unmeasured(is_at_end: bool) -> Scroll {
        Scroll { line: if is_at_end { END } else { 0 }, limit: END, shown: None }
    }

    pub fn line(&self) -> usize {
        self.line
    }

    pub fn can_move(&self) -> bool {
        self.limit > 0
    }

    pub fn is_at_end(&self) -> bool {
        self.line == self.limit
    }

    pub fn move_by(&mut self, lines: isize) {
        self.line = self.line.saturating_add_signed(lines).min(self.limit);
    }

    pub fn set_limit(&mut self, limit: usize) {
        (self.limit, self.line) = (limit, self.line.min(limit));
    }

    pub fn fit(&mut self, fit: TextFit) {
        self.set_limit(fit.hidden);
        self.shown = Some(fit.shown);
    }

    /// Says whether the key is one that scrolls.
    pub fn press(&mut self, key: Key) -> bool {
        let page = self.shown.unwrap_or(PAGE_LINES).clamp(1, END) as isize;
        self.move_by(match key {
            Key::Home => isize::MIN,
            Key::End => isize::MAX,
            Key::PageUp => -page,
            Key::PageDown | Key::Char(' ') => page,
            _ if key.usual() == Key::Up => -1,
            _ if key.usual() == Key::Down => 1,
            _ => return false,
        });
        true
    }
}
