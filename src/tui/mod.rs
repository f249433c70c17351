//! The terminal: screens, keys and the inspector.

mod app;
mod bindings;
mod cast;
mod clock;
mod commands;
mod help;
mod input;
mod inspector;
mod journey;
mod keeper;
mod map;
mod menu;
mod page;
mod palette;
mod screen;
mod side;
mod terminal;
mod tools;

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Instant;

use self::app::App;
pub use self::cast::{asciicast, screenshot};
use self::terminal::{Signal, Terminal};
use crate::diagnostic::Diagnostic;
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
    pub saved: Result<Option<PathBuf>, Diagnostic>,
}

/// Runs the screen until the user quits, or the process is asked to. However it ends, the game is saved.
pub fn play(session: Session, options: Options) -> Ending {
    let mut app = App::new(session, options);
    let shown = show(&mut app);
    let saved = app.put_away().and_then(|saved| shown.map(|()| saved));
    Ending { session: app.session, saved }
}

/// Shows a recording from its start.
pub fn watch(mut session: Session) -> Result<(), Diagnostic> {
    session.seek(0)?;
    play(session, Options::SPECTATOR).saved.map(drop)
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
        app.tick();
    }
    Ok(())
}
