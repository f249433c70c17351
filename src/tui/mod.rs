//! The terminal: its events go to [`Ui`], whose frames are drawn.

mod cast;
mod draw;
mod editor;
mod inbox;
mod keyboard;
mod paint;
mod palette;
#[cfg(unix)]
mod signals;
mod terminal;
mod translate;

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Instant;

pub(crate) use self::cast::asciicast;
pub use self::cast::{picture, screenshot};
use self::inbox::{Inbox, Wake};
use self::palette::Palette;
use self::terminal::Terminal;
use crate::diagnostic::{Diagnostic, Problems};
use crate::pack::PackRegistry;
use crate::session::{PackWatcher, Session};
use crate::ui::{Parting, Request, Ui, UiEvent, UiOptions};

/// How many events may be taken between two frames.
const MAX_BATCH: usize = 64;

/// Runs the screen until the user quits, or the process is asked to. However it ends, the game is saved.
pub fn play(session: Session, options: UiOptions) -> Parting {
    let mut ui = Ui::new(session, UiOptions { background: |job| drop(std::thread::spawn(job)), ..options });
    let inbox = Inbox::new();
    let shown = catch_unwind(AssertUnwindSafe(|| show(&mut ui, &inbox)));
    inbox.close();
    let shown = match shown {
        Ok(shown) => shown.map_err(|error| Diagnostic::new(format!("the terminal failed: {error}"))),
        Err(_) => ui.recover().and(Err(Diagnostic::new("the engine panicked, which is a fault in wyrmind"))),
    };
    let mut parting = ui.close();
    parting.problems.note(shown);
    parting
}

/// Shows a recording from its start.
pub(crate) fn watch(mut session: Session) -> Result<(), Problems> {
    session.seek(0)?;
    let Parting { problems, .. } =
        play(session, UiOptions { home: PackRegistry::home(), ..UiOptions::default() });
    if problems.has_errors() { Err(problems) } else { Ok(()) }
}

fn show(ui: &mut Ui, inbox: &Inbox) -> io::Result<()> {
    let (palette, mut _watcher) = (Palette::of_terminal(), watch_packs(ui, inbox)?);
    let mut terminal = Terminal::open(inbox.post())?;
    while !ui.is_done() {
        let (buffer, map) = draw::screen(ui, palette, terminal.area()?);
        terminal.show(buffer)?;
        let first = inbox.wait(ui.next_tick());
        for wake in first.into_iter().chain(std::iter::from_fn(|| inbox.next()).take(MAX_BATCH)) {
            let mut request = None;
            match wake {
                _ if ui.is_done() => break,
                Wake::Input(event) => {
                    request = translate::event(event, map).and_then(|event| ui.handle(event))
                }
                Wake::Saved => request = ui.handle(UiEvent::FilesChanged),
                Wake::Resized => terminal.forget_screen(),
                Wake::Suspend => {
                    ui.flush();
                    terminal.suspend()?;
                }
                Wake::Resumed => terminal.lend(|| ())?,
                Wake::Stop => return Ok(()),
            }
            match request {
                Some(Request::Edit { path, line }) => edit(ui, &mut terminal, &path, line)?,
                Some(Request::Rewatch) => _watcher = watch_packs(ui, inbox)?,
                None => {}
            }
        }
        ui.tick(Instant::now());
    }
    Ok(())
}

fn watch_packs(ui: &Ui, inbox: &Inbox) -> io::Result<Option<PackWatcher>> {
    let post = inbox.post();
    ui.registry().map(|registry| PackWatcher::new(registry, move || post.send(Wake::Saved))).transpose()
}

fn edit(ui: &mut Ui, terminal: &mut Terminal, path: &Path, line: u32) -> io::Result<()> {
    ui.flush();
    match editor::command(path, line) {
        Ok(mut editor) => {
            let ran = terminal.lend(|| editor.status())?;
            ran.err().into_iter().for_each(|error| ui.tell(format!("Cannot run your editor: {error}")));
        }
        Err(why) => ui.tell(why),
    }
    Ok(())
}
