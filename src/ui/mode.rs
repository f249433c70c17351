//! What keys mean now. With no mode open, they play the game.

use std::sync::Arc;

use super::controls::ActionPrompt;
use super::line::LineEditor;
use super::menu::Menu;
use super::picker::Picker;
use super::scroll::Scroll;
use crate::grid::Pos;
use crate::session::Change;
use crate::sim::{Question, World};

pub enum Mode {
    /// The whole map, and how far it is zoomed in.
    Overview(u32),
    Look(Pos),
    /// One of the game's actions is asking for its arguments.
    Ask(Box<ActionPrompt>),
    /// The game has asked a question. This is open for just as long as that is.
    Answer(Box<Picker>),
    Type(LineEditor),
    Menu(Menu),
    Read(Reading),
    /// Enter does it, and any other key declines.
    Confirm(Proposal),
    /// Enter goes to where an edit would have changed something. Other keys do what they usually do.
    Offer(Box<Change>),
}

/// What is too costly for a slip of the finger.
#[derive(Clone, Copy)]
pub enum Proposal {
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
    Comparison,
}

pub struct Reading {
    pub topic: Topic,
    pub scroll: Scroll,
}

impl Reading {
    pub fn new(topic: Topic) -> Reading {
        Reading { topic, scroll: Scroll::unmeasured(topic == Topic::Log) }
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

    /// Closes all but those through which the game is played.
    pub fn back_to_game(&mut self) {
        self.0.retain(|mode| matches!(mode, Mode::Overview(_) | Mode::Answer(_)));
    }

    /// Closes those that rest on the packs as they were.
    pub fn drop_outdated(&mut self) {
        self.0.retain(|mode| !matches!(mode, Mode::Ask(_) | Mode::Offer(_)));
    }

    pub fn is_reading(&self, topic: Topic) -> bool {
        matches!(self.top(), Some(Mode::Read(reading)) if reading.topic == topic)
    }

    /// Whether the game must stand still.
    pub fn holds_game(&self) -> bool {
        self.0.iter().any(|mode| !matches!(mode, Mode::Overview(_) | Mode::Offer(_) | Mode::Answer(_)))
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
        if let Mode::Look(at) = self.top()? { Some(*at) } else { self.picker()?.cursor() }
    }

    /// The question that has the keys.
    pub fn picker(&self) -> Option<&Picker> {
        match self.top()? {
            Mode::Ask(prompt) => Some(&prompt.picker),
            Mode::Answer(picker) => Some(picker),
            _ => None,
        }
    }

    pub fn picker_mut(&mut self) -> Option<&mut Picker> {
        match self.top_mut()? {
            Mode::Ask(prompt) => Some(&mut prompt.picker),
            Mode::Answer(picker) => Some(picker),
            _ => None,
        }
    }

    /// What is being read.
    pub fn scroll_mut(&mut self) -> Option<&mut Scroll> {
        match self.top_mut()? {
            Mode::Read(page) => Some(&mut page.scroll),
            Mode::Answer(picker) => Some(&mut picker.scroll),
            _ => None,
        }
    }

    /// What is being typed into.
    pub fn line_mut(&mut self) -> Option<&mut LineEditor> {
        match self.top_mut()? {
            Mode::Type(line) => Some(line),
            Mode::Answer(picker) => picker.line_mut(),
            _ => None,
        }
    }

    /// Opens or closes the mode for the game's question, under any that the user has opened.
    pub fn show_question(&mut self, world: &World, question: Option<Arc<Question>>) {
        let at = self.0.iter().position(|mode| matches!(mode, Mode::Answer(_)));
        let old =
            if let Some(Mode::Answer(picker)) = at.map(|at| self.0.remove(at)) { Some(picker) } else { None };
        let Some(question) = question else { return };
        let picker = match old {
            Some(old) if Arc::ptr_eq(old.question(), &question) => old,
            old => {
                let mut picker = Picker::new(world, question);
                old.iter().for_each(|old| picker.follow(old));
                self.0.retain(|mode| !matches!(mode, Mode::Overview(_) | Mode::Ask(_)));
                Box::new(picker)
            }
        };
        self.0.insert(0, Mode::Answer(picker));
    }
}
