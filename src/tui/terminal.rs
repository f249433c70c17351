//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, Write, stdout};
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use crossterm::{cursor, execute};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::keyboard;
use super::paint::Painter;
#[cfg(unix)]
use super::signals;
use super::wake::Wake;
use crate::desktop::Post;

pub struct Terminal(Painter);

impl Terminal {
    pub fn open(post: Post<Wake>) -> io::Result<Terminal> {
        #[cfg(unix)]
        signals::listen(post.clone())?;
        let (usual, stop) = (panic::take_hook(), post.clone());
        panic::set_hook(Box::new(move |panic| {
            leave();
            usual(panic);
            stop.send(Wake::Stop);
        }));
        let terminal = Terminal(Painter::default());
        enter()?;
        keyboard::listen(post);
        Ok(terminal)
    }

    pub fn area(&self) -> io::Result<Rect> {
        crossterm::terminal::size().map(|(width, height)| Rect::new(0, 0, width, height))
    }

    pub fn show(&mut self, buffer: Buffer) -> io::Result<()> {
        let mut out = stdout().lock();
        out.write_all(self.0.paint(buffer).as_bytes())?;
        out.flush()
    }

    /// Makes the next frame be drawn whole, since what was on screen may be gone.
    pub fn forget_screen(&mut self) {
        self.0 = Painter::default();
    }

    /// Hands the terminal to another program for a while.
    pub fn lend<T>(&mut self, program: impl FnOnce() -> T) -> io::Result<T> {
        self.forget_screen();
        keyboard::lend(|| {
            leave();
            let result = program();
            #[cfg(unix)]
            signals::note_taken_back();
            enter().map(|()| result)
        })
    }

    /// Hands it to the shell until `fg`.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        if signals::has_shell() {
            return self.lend(signals::stop_job);
        }
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        keyboard::release();
        leave();
    }
}

static IS_ENTERED: AtomicBool = AtomicBool::new(false);

fn enter() -> io::Result<()> {
    enable_raw_mode()?;
    IS_ENTERED.store(true, Ordering::Relaxed);
    execute!(stdout(), EnterAlternateScreen, EnableMouseCapture, cursor::Hide)?;
    // Crossterm cannot read a marked paste on Windows.
    if cfg!(unix) { execute!(stdout(), EnableBracketedPaste) } else { Ok(()) }
}

fn leave() {
    // Leaving twice would move the cursor back over a panic's message.
    if IS_ENTERED.swap(false, Ordering::Relaxed) {
        let _ = execute!(stdout(), DisableBracketedPaste);
        let _ = execute!(stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
    }
}
