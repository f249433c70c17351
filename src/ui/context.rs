//! All that a command can read or change.

use std::cell::Ref;
use std::path::PathBuf;

use super::camera::Camera;
use super::comparing::Comparer;
use super::driver::Driver;
use super::keymap::Keymap;
use super::line::LineHistory;
use super::mode::ModeStack;
use super::toolset::Toolset;
use super::workbench::{Bench, Overlay};
use crate::defs::{Id, Key};
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;
use crate::pack::PackRegistry;
use crate::script::ConsoleVariables;
use crate::sim::{Diagram, World};
use crate::view::{Light, ViewCanvas};

/// What only the front end can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Open the user's editor. The path is absolute, so that no editor can take it for an option.
    Edit { path: PathBuf, line: u32 },
    /// Another game has begun, so the registry may have more files to watch.
    Rewatch,
}

/// How far the user has got with leaving.
#[derive(Default)]
pub enum Departure {
    #[default]
    Staying,
    /// The game could not be saved, so many keys ago.
    Refused(u32),
    /// With what became of the game, if it was saved.
    Left(Option<Vec<String>>),
}

pub struct UiContext {
    pub driver: Driver,
    pub modes: ModeStack,
    pub camera: Camera,
    pub keymap: Keymap,
    pub registry: Option<PackRegistry>,
    pub home: Option<PathBuf>,
    pub title: Option<String>,
    /// The games that the menu offers, if not all.
    pub games: Option<Vec<String>>,
    /// The key before the one that is being handled.
    pub last_key: Option<Key>,
    /// The cell under the mouse.
    pub hover: Option<Pos>,
    /// Whether the side panel is wanted, if the user has said.
    pub wants_side: Option<bool>,
    pub typed: LineHistory,
    /// The console's lines, each with its answer.
    pub transcript: Vec<(String, Result<String, String>)>,
    pub variables: ConsoleVariables,
    /// What was searched for last, and from where.
    pub search: Option<(String, Pos)>,
    /// The workbench, while it is open.
    pub bench: Option<Box<Bench>>,
    pub comparer: Comparer,
    pub request: Option<Request>,
    pub departure: Departure,
}

impl UiContext {
    pub fn world(&self) -> Ref<'_, World> {
        self.driver.session().game.world()
    }

    /// Whether these tools are on.
    pub fn has(&self, tools: Toolset) -> bool {
        self.driver.tools().has(tools)
    }

    pub fn is_in_past(&self) -> bool {
        self.driver.session().history.is_in_past()
    }

    pub fn inspected(&self) -> Option<Id> {
        self.driver.debugger().inspected()
    }

    /// What the inspected actor has drawn, if that is on the map.
    pub fn drawing(&self) -> Option<&Diagram> {
        let inspector = self.driver.debugger().inspector()?;
        self.world().here(inspector.actor()).and(inspector.drawing())
    }

    /// Whether one of the inspector's marks is wanted on the map.
    pub fn shows(&self, overlay: Overlay) -> bool {
        self.bench.as_ref().is_none_or(|bench| bench.shows(overlay))
    }

    /// Who `me` is in the Lua that the user types.
    pub fn me(&self) -> Option<Id> {
        self.inspected().or(self.world().state.player)
    }

    /// What the view follows.
    pub fn focus(&self) -> Pos {
        let world = self.world();
        let may_roam = self.driver.is_watched() || self.camera.light() == Light::Full;
        let inspected = self.inspected().filter(|_| may_roam).and_then(|actor| world.here(actor));
        let followed = inspected.or(world.player()).map(|thing| world.pos(thing));
        let last = self.camera.last_focus().filter(|&at| world.size().contains(at));
        self.modes.cursor().or(followed).or(last).unwrap_or(world.size().centre())
    }

    /// Brings the open question and the view up to date with all that has happened.
    pub fn follow_game(&mut self) {
        let game = &self.driver.session().game;
        self.modes.show_question(&game.world(), game.question());
        self.bench.iter_mut().for_each(|bench| bench.follow(&self.driver));
        let focus = self.focus();
        self.driver.set_light(self.camera.light());
        self.camera.aim(&self.driver.session().game.world(), focus, self.modes.zoom());
    }

    /// Names the damaged images of a game that has just begun, if sprites are drawn. Each would be a chequerboard.
    pub fn warn_of_damaged_images(&mut self) {
        if self.camera.has_sprites() {
            let damaged =
                self.driver.session().latest().damaged_images(None).map(Diagnostic::warning).collect();
            self.driver.warn(damaged);
        }
    }

    /// The creature that is drawn in a cell.
    pub fn actor_at(&self, at: Pos) -> Option<Id> {
        let world = self.world();
        let top = self.camera.light().things(&world, at).pop();
        top.filter(|thing| !world.kind(thing).is_item).map(|thing| thing.id)
    }

    /// Whether the side panel would have metrics and params, in place of what is in view.
    pub fn has_charts(&self) -> bool {
        let world = self.world();
        world.state.player.is_none() && (!world.state.metrics.is_empty() || !world.game().params.is_empty())
    }

    pub fn shows_side(&self) -> bool {
        self.wants_side.unwrap_or_else(|| self.has_charts() || !self.world().game().labels.is_empty())
    }

    /// What is on screen of the level, with what the game's views and animations draw.
    pub fn canvas(&self) -> ViewCanvas {
        let (origin, size) = self.camera.window();
        let bare = ViewCanvas::new(&self.world(), origin, size, self.camera.light());
        let mut canvas = self.driver.session().draw_views(bare);
        self.driver.animator().paint(&mut canvas);
        canvas
    }

    /// All that is wrong now, most pressing first, each with what it means for play.
    pub fn problems(&self, canvas: &ViewCanvas) -> Vec<(String, Diagnostic)> {
        let (driver, session) = (&self.driver, self.driver.session());
        let headed =
            |heading: &'static str| move |problem: &Diagnostic| (heading.to_string(), problem.clone());
        let halt = driver.halt().map(headed("Stopped"));
        let broken =
            session.broken().into_iter().flat_map(|problems| problems.errors()).map(headed("Not reloaded"));
        let unsaved = driver.autosave().and_then(|autosave| autosave.trouble()).map(headed("Not saved"));
        let journal = session.game.journal.borrow();
        let errors =
            journal.reports().map(|report| (format!("Error ×{}", report.count), report.problem.clone()));
        let views = canvas.problems.iter().map(headed("View"));
        let warnings = driver.warnings().iter().map(headed("Warning (Esc hides it)"));
        halt.into_iter().chain(broken).chain(unsaved).chain(errors).chain(views).chain(warnings).collect()
    }
}
