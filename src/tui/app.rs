//! What the screen is showing.

use std::process::Command;

use ratatui::layout::Rect;

use super::Options;
use super::bindings::Bindings;
use super::clock::Clock;
use super::inspector::Inspector;
use super::keeper::Keeper;
use super::menu::Menu;
use super::page::Page;
use super::palette::Palette;
use super::prompt::{Entry, Prompt};
use super::side::Series;
use super::tools::Tools;
use crate::defs::Id;
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;
use crate::pack::Shelf;
use crate::session::{Keys, Reload, Session};
use crate::sim::Tracing;
use crate::view::{Light, Viewport};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Play,
    Look(Pos),
    WholeMap,
    Page(Page),
    /// A line of text is being typed.
    Typing(Entry),
}

pub struct App {
    pub session: Session,
    pub shelf: Option<Shelf>,
    pub palette: Palette,
    pub bindings: Bindings,
    pub keys: Keys,
    pub clock: Clock,
    pub keeper: Keeper,
    pub tools: Tools,
    pub prompt: Prompt,
    pub mode: Mode,
    /// The first line of a page that is shown.
    pub scroll: usize,
    pub viewport: Viewport,
    /// Where the level was last drawn, and its cell at the top left there.
    pub window: (Rect, Pos),
    /// The cell under the mouse.
    pub hover: Option<Pos>,
    pub light: Light,
    pub menu: Option<Menu>,
    pub inspector: Option<Inspector>,
    /// Whether the side panel is wanted, if the user has said.
    pub shows_side: Option<bool>,
    pub series: Series,
    /// A line from the interface, which lasts until the next key.
    pub notice: Option<String>,
    /// Why play went back to the last pause.
    pub halt: Option<Diagnostic>,
    /// An editor that is waiting for the terminal.
    pub editor: Option<Command>,
    pub is_done: bool,
}

impl App {
    pub fn new(session: Session, options: Options) -> App {
        let (bindings, complaint) = Bindings::of_user();
        let mut app = App {
            keeper: Keeper::new(&options),
            clock: Clock::new(&session),
            session,
            shelf: options.shelf,
            palette: Palette::of_terminal(),
            bindings,
            keys: Keys::default(),
            tools: Tools::default(),
            prompt: Prompt::default(),
            mode: Mode::Play,
            scroll: 0,
            viewport: Viewport::new(options.follow),
            window: Default::default(),
            hover: None,
            light: Light::Player,
            menu: None,
            inspector: None,
            shows_side: None,
            series: Series::default(),
            notice: complaint.map(|problem| problem.to_string()),
            halt: None,
            editor: None,
            is_done: false,
        };
        app.begin();
        if options.opens_menu {
            app.open_menu(true);
        }
        app
    }

    /// Takes up the session, which is new to the screen.
    pub fn begin(&mut self) {
        (self.inspector, self.menu, self.keys.question) = (None, None, None);
        (self.clock, self.series, self.mode) = (Clock::new(&self.session), Series::default(), Mode::Play);
        self.viewport = Viewport::new(self.viewport.follow);
        self.keeper.begin(&mut self.session);
        self.trace();
        if self.shelf.is_some() {
            self.drive(|session| session.set_manned(true));
            self.await_human();
        }
        self.keeper.mark_as_kept(&self.session);
    }

    pub fn tell(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    /// Whether nobody is at the controls.
    pub fn is_watched(&self) -> bool {
        self.shelf.is_none()
            || !self.session.game.is_manned.get()
            || self.session.game.world().player().is_none()
    }

    pub fn inspected(&self) -> Option<Id> {
        self.inspector.as_ref().map(|inspector| inspector.actor)
    }

    pub fn inspect(&mut self, actor: Option<Id>) {
        self.inspector = actor.map(|actor| Inspector::new(&self.session, actor));
        self.trace();
    }

    /// Traces no more than the inspector and the breakpoints need.
    pub fn trace(&self) {
        self.session.game.tracing.set(match (self.inspected(), self.tools.breakpoints.is_empty()) {
            (None, true) => Tracing::Off,
            (None, false) => Tracing::All,
            (Some(actor), true) => Tracing::Only(actor),
            (Some(actor), false) => Tracing::AllAnd(actor),
        });
    }

    pub fn reload(&mut self, by_hand: bool) {
        let Some(shelf) = &self.shelf else { return self.tell("A recording plays under its own packs.") };
        let was_broken = self.session.broken().is_some();
        match self.session.reload(shelf) {
            Reload::Swapped(files) => {
                let more =
                    if files.len() > 1 { format!(" and {} more", files.len() - 1) } else { String::new() };
                let first = files.first().map_or("the packs", String::as_str);
                let warnings = self.session.latest().warnings.iter();
                let mut placed =
                    warnings.filter_map(|warning| Some((warning.place.as_ref()?, &warning.message)));
                let next = match placed.find(|(place, _)| place.file.path == first) {
                    Some((place, warning)) => format!("Line {}: {warning}", place.line),
                    None => "W shows what it would change".into(),
                };
                drop(placed);
                self.tell(format!("Reloaded {first}{more}. {next}."));
                (self.halt, self.keys.question) = (None, None);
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
        let unsaved = self.keeper.trouble.iter().map(|problem| ("Not saved".to_string(), problem.clone()));
        let broken = self.session.broken().into_iter().flat_map(|problems| problems.errors());
        let broken = broken.map(|problem| ("Not reloaded".to_string(), problem.clone()));
        let journal = self.session.game.journal.borrow();
        let errors =
            journal.reports().map(|report| (format!("Error ×{}", report.count), report.problem.clone()));
        halt.chain(broken).chain(unsaved).chain(errors).collect()
    }
}
