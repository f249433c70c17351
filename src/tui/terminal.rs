//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, Stdout, stdout};
use std::sync::mpsc::{self, Sender};
use std::{panic, thread};

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use crossterm::{cursor, execute};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

/// Whatever can wake the screen.
pub enum Signal {
    Input(Event),
    /// A pack's file was saved.
    Saved,
    /// The process was asked to end, or the terminal has gone.
    Stop,
}

pub struct Terminal {
    screen: std::mem::ManuallyDrop<ratatui::Terminal<CrosstermBackend<Stdout>>>,
    read_on: Sender<()>,
}

impl Terminal {
    pub fn open(signals: Sender<Signal>) -> io::Result<Terminal> {
        forward_stops(signals.clone())?;
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            leave();
            usual(panic);
        }));
        let (read_on, may_read) = mpsc::channel();
        // Ratatui's own drop prints if the terminal has gone, which would then panic.
        let screen = std::mem::ManuallyDrop::new(ratatui::Terminal::new(CrosstermBackend::new(stdout()))?);
        let terminal = Terminal { screen, read_on };
        enter()?;
        thread::spawn(move || {
            while signals.send(event::read().map_or(Signal::Stop, Signal::Input)).is_ok()
                && may_read.recv().is_ok()
            {}
        });
        Ok(terminal)
    }

    /// Lets the next event be read. Until then the keyboard is free for another program.
    pub fn read_on(&self) {
        let _ = self.read_on.send(());
    }

    /// Hands the terminal to another program for a while.
    pub fn lend<T>(&mut self, program: impl FnOnce() -> T) -> io::Result<T> {
        leave();
        let result = program();
        enter()?;
        // What was on screen is gone, so the next frame must be drawn whole.
        let area = self.screen.size()?.into();
        self.screen.resize(area)?;
        Ok(result)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.screen.draw(draw).map(drop)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // The panic hook has left already, and leaving again would move the cursor over its message.
        if !thread::panicking() {
            leave();
        }
    }
}

fn enter() -> io::Result<()> {
    enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen, EnableMouseCapture, cursor::Hide)
}

fn leave() {
    let _ = execute!(stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    let _ = disable_raw_mode();
}

#[cfg(unix)]
fn forward_stops(signals: Sender<Signal>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut stops = signal_hook::iterator::Signals::new([SIGTERM, SIGINT, SIGHUP, SIGQUIT])?;
    thread::spawn(move || stops.forever().try_for_each(|_| signals.send(Signal::Stop)));
    Ok(())
}

#[cfg(not(unix))]
fn forward_stops(_: Sender<Signal>) -> io::Result<()> {
    Ok(())
}
