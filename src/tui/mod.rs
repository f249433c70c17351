//! The terminal: screens, keys and the inspector.

mod app;
mod commands;
mod help;
mod input;
mod inspector;
mod map;
mod palette;
mod screen;
mod terminal;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Instant;

use self::app::App;
use self::terminal::{Signal, Terminal};
use crate::diagnostic::Diagnostic;
use crate::pack::Shelf;
use crate::session::{Session, Watcher};
use crate::view::Follow;

/// Runs the screen until the user quits, or the process is asked to.
pub fn play(session: &mut Session, shelf: Shelf, follow: Follow) -> Result<(), Diagnostic> {
    let trouble = |error: std::io::Error| Diagnostic::new(format!("the terminal failed: {error}"));
    let (sender, signals) = mpsc::channel();
    let saved = sender.clone();
    let watcher = Watcher::new(&shelf, move || drop(saved.send(Signal::Saved)));
    let mut app = App::new(session, shelf, follow);
    if let Err(error) = &watcher {
        app.tell(format!("Cannot watch for saved files ({error}). R reloads by hand."));
    }
    let mut terminal = Terminal::open(sender).map_err(trouble)?;
    while !app.is_done {
        terminal.draw(|frame| screen::draw(&mut app, frame)).map_err(trouble)?;
        // With nothing due, this sleeps until something happens.
        let first = match app.next_tick() {
            Some(due) => signals.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => signals.recv().map_err(RecvTimeoutError::from),
        };
        for signal in first.into_iter().chain(signals.try_iter().take(64)) {
            match signal {
                Signal::Input(event) => {
                    input::handle(&mut app, &event);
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
