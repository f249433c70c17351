//! What the screen is showing, and how it drives the session.

use std::time::{Duration, Instant};

use super::inspector::Inspector;
use super::palette::Palette;
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;
use crate::pack::Shelf;
use crate::session::{Keys, Reload, Session};
use crate::sim::Pause;
use crate::view::{Follow, Light, Viewport};

/// The turns a second at which a game can be watched.
pub const SPEEDS: [u32; 9] = [1, 2, 4, 8, 15, 30, 60, 240, 1000];
/// Play is cut off after this long, so that the screen is drawn and keys are heard.
const FRAME: Duration = Duration::from_millis(16);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Play,
    Look(Pos),
    WholeMap,
    Page(Page),
}

/// A screenful of text that scrolls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Help,
    Log,
    Problems,
}

pub struct App<'a> {
    pub session: &'a mut Session,
    pub shelf: Shelf,
    pub palette: Palette,
    pub keys: Keys,
    pub mode: Mode,
    /// The first line of a page that is shown.
    pub scroll: usize,
    pub viewport: Viewport,
    pub light: Light,
    pub inspector: Option<Inspector>,
    /// A line from the interface, which lasts until the next key.
    pub notice: Option<String>,
    /// Why play went back to the last pause.
    pub halt: Option<Diagnostic>,
    pub is_paused: bool,
    /// A place in [`SPEEDS`].
    pub speed: usize,
    pub is_done: bool,
    next_turn: Instant,
}

impl<'a> App<'a> {
    pub fn new(session: &'a mut Session, shelf: Shelf, follow: Follow) -> App<'a> {
        let mut app = App {
            session,
            shelf,
            palette: Palette::of_terminal(),
            keys: Keys::default(),
            mode: Mode::Play,
            scroll: 0,
            viewport: Viewport::new(follow),
            light: Light::Player,
            inspector: None,
            notice: None,
            halt: None,
            is_paused: false,
            speed: 3,
            is_done: false,
            next_turn: Instant::now(),
        };
        app.drive(|session| session.set_manned(true));
        app.await_human();
        app
    }

    pub fn tell(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    /// Whether nobody is at the controls.
    pub fn is_watched(&self) -> bool {
        !self.session.game.is_manned.get() || self.session.game.world().player().is_none()
    }

    /// Does something to the session. A halt stops play until the user does something about it.
    pub fn drive<T>(&mut self, drive: impl FnOnce(&mut Session) -> Result<T, Diagnostic>) {
        self.halt = drive(self.session).err();
        self.is_paused |= self.halt.is_some();
        if let Some(inspector) = &mut self.inspector {
            inspector.keep_up(self.session);
        }
    }

    pub fn press(&mut self, key: char) {
        self.await_human();
        if self.session.game.pause() != Pause::ForHuman {
            return;
        }
        let pressed = self.keys.press(&self.session.game.world(), key);
        match pressed {
            Ok(Some(action)) => self.drive(|session| session.submit(action)),
            Ok(None) => {}
            Err(why) => self.tell(why),
        }
        if self.halt.is_none() {
            self.await_human();
        }
    }

    /// Plays on until it is the human's go, or for as long as a frame lasts.
    pub fn await_human(&mut self) {
        let started = Instant::now();
        while !self.is_watched()
            && self.session.game.pause() == Pause::BetweenTurns
            && started.elapsed() < FRAME
        {
            self.drive(Session::advance);
            if self.halt.is_some() {
                break;
            }
        }
    }

    /// When the game next moves by itself, if it does.
    pub fn next_tick(&self) -> Option<Instant> {
        let is_held = self.halt.is_some()
            || matches!(self.mode, Mode::Page(_) | Mode::Look(_))
            || self.session.history.is_in_past()
            || self.is_paused && self.is_watched();
        (!is_held && self.session.game.pause() == Pause::BetweenTurns).then_some(self.next_turn)
    }

    pub fn tick(&mut self) {
        let started = Instant::now();
        // After a pause or a slow turn, the game does not race to catch up.
        self.next_turn = self.next_turn.max(started - FRAME);
        while self.next_tick().is_some_and(|due| due <= started) && started.elapsed() < FRAME {
            self.drive(Session::advance);
            self.next_turn +=
                Duration::from_secs(1) / if self.is_watched() { SPEEDS[self.speed] } else { 1000 };
        }
    }

    pub fn reload(&mut self, by_hand: bool) {
        let was_broken = self.session.broken().is_some();
        match self.session.reload(&self.shelf) {
            Reload::Swapped(files) => {
                let more =
                    if files.len() > 1 { format!(" and {} more", files.len() - 1) } else { String::new() };
                self.tell(format!("Reloaded {}{more}.", files.first().map_or("the packs", String::as_str)));
                self.halt = None;
                self.keys.question = None;
            }
            Reload::Unchanged if was_broken => self.tell("Mended: the files are as they were."),
            Reload::Unchanged if by_hand => self.tell("Nothing has changed."),
            Reload::Unchanged => {}
            Reload::Broken => self.notice = None,
        }
    }

    /// All that is wrong now, most pressing first, each with what it means for play.
    pub fn problems(&self) -> Vec<(String, Diagnostic)> {
        let halt = self.halt.iter().map(|halt| ("Stopped".to_string(), halt.clone()));
        let broken = self.session.broken().into_iter().flat_map(|problems| problems.errors());
        let journal = self.session.game.journal.borrow();
        let errors =
            journal.reports().map(|report| (format!("Error ×{}", report.count), report.problem.clone()));
        halt.chain(broken.map(|problem| ("Not reloaded".into(), problem.clone()))).chain(errors).collect()
    }
}
