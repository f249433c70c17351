//! The terminal: its events go to [`Ui`], whose frames are drawn.

mod cast;
mod draw;
mod keyboard;
mod paint;
mod palette;
#[cfg(unix)]
mod signals;
mod terminal;
mod translate;
mod wake;

use std::io;
use std::path::Path;
use std::time::Instant;

pub(crate) use self::cast::asciicast;
pub use self::cast::{picture, screenshot};
use self::palette::Palette;
use self::terminal::Terminal;
use self::wake::Wake;
use crate::desktop::{self, Inbox, editor};
use crate::diagnostic::Diagnostic;
use crate::ui::{Parting, Request, Ui, UiEvent};

/// Runs the screen until the user quits, or the process is asked to. However it ends, the game is saved.
pub fn play(ui: Ui) -> Parting {
    desktop::run(ui, |ui, inbox| {
        show(ui, inbox).map_err(|error| Diagnostic::new(format!("the terminal failed: {error}")))
    })
}

fn show(ui: &mut Ui, inbox: &Inbox<Wake>) -> io::Result<()> {
    let watch = |ui: &Ui| desktop::watch_packs(ui, inbox.post(), || Wake::Saved);
    let (palette, mut _watcher) = (Palette::of_terminal(), watch(ui)?);
    let mut terminal = Terminal::open(inbox.post())?;
    while !ui.is_done() {
        let (buffer, map) = draw::screen(ui, palette, terminal.area()?);
        terminal.show(buffer)?;
        for wake in inbox.batch(ui.next_tick()) {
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
                Some(Request::Rewatch) => _watcher = watch(ui)?,
                None => {}
            }
        }
        ui.tick(Instant::now());
    }
    Ok(())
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
