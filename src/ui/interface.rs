//! What a front end holds.

use std::path::Path;
use std::time::{Duration, Instant};

use super::autosave::Autosave;
use super::camera::Camera;
use super::comparing::Comparer;
use super::context::{Departure, Request, UiContext};
use super::driver::Driver;
use super::event::{Mouse, UiEvent};
use super::frame::{Buttons, UiFrame, flat};
use super::keymap::Keymap;
use super::mode::Topic;
use super::options::UiOptions;
use super::workbench::{self, Workbench};
use super::{commands, games, input, present};
use crate::defs::{Font, Id};
use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::PackRegistry;
use crate::session::Session;

/// A game as its user meets it. A front end reports events, calls [`Ui::tick`] when one is due, and shows the frame.
pub struct Ui(UiContext);

/// What is left once the user has gone.
pub struct Parting {
    /// The game that was being played last.
    pub session: Session,
    /// What became of it, such as where it was saved.
    pub news: Vec<String>,
    pub problems: Problems,
}

impl Ui {
    pub fn new(session: Session, options: UiOptions) -> Ui {
        let (keymap, mistakes) = Keymap::read(options.home.as_deref());
        let autosave = options.registry.is_some().then(|| Autosave::new(&options));
        let mut cx = UiContext {
            comparer: Comparer::new(&options),
            driver: Driver::new(session, autosave, options.tools),
            modes: Default::default(),
            camera: Camera::new(options.follow),
            keymap,
            registry: options.registry,
            home: options.home,
            title: options.title,
            games: options.games,
            last_key: None,
            hover: None,
            wants_side: None,
            typed: Default::default(),
            transcript: vec![],
            variables: Default::default(),
            search: None,
            bench: None,
            request: None,
            departure: Departure::Staying,
        };
        cx.driver.warn([options.warnings, mistakes].concat());
        cx.driver.pace_mut().is_paused |= options.is_paused;
        if let Some(actor) = options.inspected {
            // It may be out of the player's sight.
            cx.camera.toggle_light();
            cx.driver.inspect(Some(actor));
        }
        if options.opens_menu {
            games::open_menu(&mut cx, true);
        }
        cx.follow_game();
        Ui(cx)
    }

    /// Takes an event, and returns anything that it asks of the front end.
    pub fn handle(&mut self, event: UiEvent) -> Option<Request> {
        let moves_nothing = matches!(event, UiEvent::Mouse(Mouse::Point(_)));
        if !self.is_done() {
            input::handle(&mut self.0, event);
        }
        if !moves_nothing {
            self.0.follow_game();
        }
        self.0.request.take()
    }

    /// When there is next something to do with no event. An idle game has nothing.
    pub fn next_tick(&self) -> Option<Instant> {
        let study = self.0.bench.as_ref().and_then(|bench| bench.next_tick(self.session()));
        self.0
            .driver
            .next_tick(self.0.modes.holds_game())
            .into_iter()
            .chain(study)
            .chain(self.0.comparer.next_tick())
            .min()
    }

    /// Does what is due by `now`: turns, steps of travel, frames of animations and saves.
    pub fn tick(&mut self, now: Instant) {
        self.0.comparer.tick(now, self.0.modes.is_reading(Topic::Comparison));
        if self.is_done() {
            return;
        }
        if self.0.driver.tick(now, self.0.modes.holds_game()) {
            self.0.follow_game();
        }
        if self.0.bench.as_mut().is_some_and(|bench| bench.tick(&mut self.0.driver, now)) {
            self.0.follow_game();
        }
    }

    pub fn frame(&self) -> UiFrame {
        present::frame(&self.0)
    }

    pub fn buttons(&self) -> Buttons {
        present::buttons(&self.0, self.title())
    }

    /// From now on a frame's map comes in layers too. Glyphs are drawn with `font`, or else with the game's.
    pub fn use_sprites(&mut self, font: Option<Font>) {
        self.0.camera.use_sprites(font);
        self.0.warn_of_damaged_images();
    }

    /// Whether the tools are on that the workbench needs.
    pub fn can_debug(&self) -> bool {
        self.0.has(workbench::NEEDED_TOOLS)
    }

    /// What the debugger shows beside the frame, while it is open.
    pub fn workbench(&self) -> Option<Workbench> {
        workbench::workbench(&self.0)
    }

    pub fn session(&self) -> &Session {
        self.0.driver.session()
    }

    /// For a window or a tab: an exported game's title, or else the game's name.
    pub fn title(&self) -> String {
        let name = || format!("{} - wyrmind", self.0.world().state.game.bare());
        flat(self.0.title.clone().unwrap_or_else(name))
    }

    /// The names of the commands that are on.
    pub fn commands(&self) -> impl Iterator<Item = &'static str> {
        commands::all().filter(|command| command.is_on(&self.0)).map(|command| command.name)
    }

    /// The packs whose saves the front end should report.
    pub fn registry(&self) -> Option<&PackRegistry> {
        self.0.registry.as_ref()
    }

    /// How many turns a second the game is watched at.
    pub fn rate(&self) -> u32 {
        self.0.driver.pace().rate()
    }

    /// Whether turns pass without a key.
    pub fn runs_by_itself(&self) -> bool {
        self.0.driver.runs_by_itself()
    }

    /// Shows a line until the next key.
    pub fn tell(&mut self, notice: impl ToString) {
        self.0.driver.tell(notice);
    }

    pub fn inspect(&mut self, actor: Option<Id>) {
        self.0.driver.inspect(actor);
        self.0.follow_game();
    }

    /// Goes one pause forward, as a tick that is due does.
    pub fn step(&mut self) -> Result<(), Diagnostic> {
        self.0.driver.step();
        self.0.follow_game();
        self.0.driver.halt().cloned().map_or(Ok(()), Err)
    }

    /// Goes on to the next frame of any animation, and says how long the one before it lasts.
    pub fn step_animation(&mut self) -> Option<Duration> {
        let animator = self.0.driver.animator_mut();
        animator.time_left().inspect(|&left| animator.advance(left))
    }

    /// Saves what is unsaved, before a time in which no tick will come.
    pub fn flush(&mut self) {
        self.0.driver.flush();
    }

    /// The file that has this game, once it is flushed. A game that has not been played has none.
    pub fn save_file(&self) -> Option<&Path> {
        self.0.driver.autosave().and_then(Autosave::slot).filter(|path| path.exists())
    }

    /// Leaves this game for the one in a save, which becomes one of the user's own.
    pub fn import(&mut self, save: &Path) -> Result<(), Problems> {
        games::import(&mut self.0, save)?;
        self.0.request = None;
        self.0.follow_game();
        Ok(())
    }

    /// Builds the game again at its last pause, after a panic may have left it half changed.
    pub fn recover(&mut self) -> Result<(), Diagnostic> {
        self.0.driver.recover()
    }

    /// Whether the user has quit.
    pub fn is_done(&self) -> bool {
        matches!(self.0.departure, Departure::Left(_))
    }

    /// Saves the game, unless quitting has done so. If that fails, it is written wherever there is room.
    pub fn close(self) -> Parting {
        let UiContext { mut driver, departure, .. } = self.0;
        let kept =
            if let Departure::Left(Some(news)) = departure { Ok(news) } else { driver.save_before_leaving() };
        let kept = kept.map_err(|problem| Diagnostic::new(&problem.message).or_help(driver.rescue()));
        let mut problems = Problems::default();
        let news = problems.note(kept).unwrap_or_default();
        Parting { session: driver.into_session(), news, problems }
    }
}
