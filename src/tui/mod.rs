//! The terminal: screens, keys and the inspector.

mod app;
mod bars;
mod bindings;
mod cast;
mod clock;
mod commands;
mod editor;
mod help;
mod input;
mod inspector;
mod journey;
mod keeper;
mod map;
mod menu;
mod page;
mod palette;
mod prompt;
mod screen;
mod side;
mod terminal;
mod text;
mod tools;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Instant;

use self::app::App;
pub(crate) use self::cast::asciicast;
pub use self::cast::screenshot;
use self::terminal::{Signal, Terminal};
use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::Shelf;
use crate::session::{Session, Watcher};
use crate::view::Follow;

pub struct Options {
    /// Where the packs are read from. A recording has its own, so nothing is reloaded or saved.
    pub shelf: Option<Shelf>,
    pub follow: Follow,
    pub opens_menu: bool,
    pub save: Option<PathBuf>,
    pub record: Option<PathBuf>,
}

impl Options {
    const SPECTATOR: Options =
        Options { shelf: None, follow: Follow::DEFAULT, opens_menu: false, save: None, record: None };
}

pub struct Ending {
    /// The game that was being played last.
    pub session: Session,
    /// Where it was saved, if it was worth saving.
    pub saved: Option<PathBuf>,
    /// What went wrong with the terminal, the engine or the saving.
    pub problems: Problems,
}

/// Runs the screen until the user quits, or the process is asked to. However it ends, the game is saved.
pub fn play(session: Session, options: Options) -> Ending {
    let (mut app, mut problems) = (App::new(session, options), Problems::default());
    let shown = catch_unwind(AssertUnwindSafe(|| show(&mut app))).unwrap_or_else(|_| {
        app.session.recover()?;
        Err(Diagnostic::new("the engine panicked, which is a fault in wyrmind"))
    });
    problems.note(shown);
    let saved = problems.note(app.put_away_or_rescue()).flatten();
    Ending { session: app.session, saved, problems }
}

/// Shows a recording from its start.
pub(crate) fn watch(mut session: Session) -> Result<(), Problems> {
    session.seek(0)?;
    let Ending { problems, .. } = play(session, Options::SPECTATOR);
    if problems.has_errors() { Err(problems) } else { Ok(()) }
}

fn show(app: &mut App) -> Result<(), Diagnostic> {
    let trouble = |error: std::io::Error| Diagnostic::new(format!("the terminal failed: {error}"));
    let (sender, signals) = mpsc::channel();
    let saved = sender.clone();
    let watcher =
        app.shelf.as_ref().map(|shelf| Watcher::new(shelf, move || drop(saved.send(Signal::Saved))));
    if let Some(Err(error)) = &watcher {
        app.tell(format!("Cannot watch for saved files ({error}). R reloads by hand."));
    }
    let mut terminal = Terminal::open(sender).map_err(trouble)?;
    while !app.is_done {
        terminal.draw(|frame| screen::draw(app, frame)).map_err(trouble)?;
        // With nothing due, this sleeps until something happens.
        let first = match app.next_tick() {
            Some(due) => signals.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => signals.recv().map_err(RecvTimeoutError::from),
        };
        for signal in first.into_iter().chain(signals.try_iter().take(64)) {
            match signal {
                _ if app.is_done => return Ok(()),
                Signal::Input(event) => {
                    input::handle(app, &event);
                    if let Some(mut editor) = app.editor.take()
                        && let Err(error) = terminal.lend(|| editor.status()).map_err(trouble)?
                    {
                        app.tell(format!("Cannot run your editor: {error}"));
                    }
                    terminal.read_on();
                }
                Signal::Saved => app.reload(false),
                Signal::Stop => app.is_done = true,
            }
        }
        if !app.is_done {
            app.tick();
        }
    }
    Ok(())
}
