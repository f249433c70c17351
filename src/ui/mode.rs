//! What keys mean now. With no mode open, they play the game.

use super::controls::ActionPrompt;
use super::line::LineEditor;
use super::menu::Menu;
use crate::grid::Pos;
use crate::session::Change;

pub enum Mode {
    /// The whole map, and how far it is zoomed in.
    Overview(u32),
    Look(Pos),
    /// One of the game's actions is asking for its arguments.
    Ask(ActionPrompt),
    Type(LineEditor),
    Menu(Menu),
    Read(Reading),
    /// Enter does it, and any other key declines.
    Confirm(Deed),
    /// Enter goes to where an edit would have changed something. Other keys do what they usually do.
    Offer(Box<Change>),
}

/// What is too costly for a slip of the finger.
#[derive(Clone, Copy)]
pub enum Deed {
    Restart,
    HandOver,
    /// To a cell, or with none, exploring.
    Travel(Option<Pos>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Help,
    Log,
    Problems,
    Decision,
}

/// Further than any page goes, and exact in any front end's numbers.
const END: usize = i32::MAX as usize;

/// A page of text, and how far down it is scrolled.
pub struct Reading {
    pub topic: Topic,
    pub scroll: usize,
    /// The furthest that it can be, as the front end last said.
    limit: usize,
}

impl Reading {
    pub fn new(topic: Topic) -> Reading {
        Reading { topic, scroll: if topic == Topic::Log { END } else { 0 }, limit: END }
    }

    pub fn scroll_by(&mut self, lines: isize) {
        self.scroll = self.scroll.saturating_add_signed(lines).min(self.limit);
    }

    pub fn set_limit(&mut self, limit: usize) {
        (self.limit, self.scroll) = (limit, self.scroll.min(limit));
    }
}

/// The top one hears the keys. Closing it uncovers the one below.
#[derive(Default)]
pub struct ModeStack(Vec<Mode>);

impl ModeStack {
    pub fn top(&self) -> Option<&Mode> {
        self.0.last()
    }

    pub fn top_mut(&mut self) -> Option<&mut Mode> {
        self.0.last_mut()
    }

    pub fn push(&mut self, mode: Mode) {
        self.0.push(mode);
    }

    pub fn pop(&mut self) -> Option<Mode> {
        self.0.pop()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Closes all but the whole map, through which the game can be played.
    pub fn back_to_game(&mut self) {
        self.0.retain(|mode| matches!(mode, Mode::Overview(_)));
    }

    /// Closes those that rest on the packs as they were.
    pub fn drop_outdated(&mut self) {
        self.0.retain(|mode| !matches!(mode, Mode::Ask(_) | Mode::Offer(_)));
    }

    /// Whether the game must stand still.
    pub fn holds_game(&self) -> bool {
        self.0.iter().any(|mode| !matches!(mode, Mode::Overview(_) | Mode::Offer(_)))
    }

    /// The zoom of the whole map, if that is open.
    pub fn zoom(&self) -> Option<u32> {
        self.0.iter().find_map(|mode| if let Mode::Overview(zoom) = mode { Some(*zoom) } else { None })
    }

    pub fn set_zoom(&mut self, to: u32) {
        self.0
            .iter_mut()
            .filter(|mode| matches!(mode, Mode::Overview(_)))
            .for_each(|it| *it = Mode::Overview(to));
    }

    /// The cell that is being picked or looked at.
    pub fn cursor(&self) -> Option<Pos> {
        match self.top()? {
            Mode::Look(at) => Some(*at),
            Mode::Ask(prompt) => prompt.cursor(),
            _ => None,
        }
    }
}
