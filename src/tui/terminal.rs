//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, IsTerminal, Stdout, stdin, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;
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
    /// The process was asked to end, a thread has panicked, or the terminal has gone.
    Stop,
}

pub struct Terminal {
    screen: std::mem::ManuallyDrop<ratatui::Terminal<CrosstermBackend<Stdout>>>,
    read_on: Sender<()>,
}

impl Terminal {
    pub fn open(signals: Sender<Signal>) -> io::Result<Terminal> {
        forward_stops(signals.clone())?;
        let (usual, stop) = (panic::take_hook(), signals.clone());
        panic::set_hook(Box::new(move |panic| {
            leave();
            usual(panic);
            let _ = stop.send(Signal::Stop);
        }));
        let (read_on, may_read) = mpsc::channel();
        // Ratatui's own drop prints if the terminal has gone, which would then panic.
        let screen = std::mem::ManuallyDrop::new(ratatui::Terminal::new(CrosstermBackend::new(stdout()))?);
        let terminal = Terminal { screen, read_on };
        enter()?;
        thread::spawn(move || while signals.send(next_signal()).is_ok() && may_read.recv().is_ok() {});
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
        leave();
    }
}

/// Waits for a key, a click or a new size.
fn next_signal() -> Signal {
    // A terminal can go without a hang-up signal, and crossterm would then read nothing from it for ever.
    while stdin().is_terminal() {
        match event::poll(Duration::from_secs(2)) {
            Ok(true) => return event::read().map_or(Signal::Stop, Signal::Input),
            Ok(false) => {}
            Err(_) => break,
        }
    }
    Signal::Stop
}

static IS_ENTERED: AtomicBool = AtomicBool::new(false);

fn enter() -> io::Result<()> {
    enable_raw_mode()?;
    IS_ENTERED.store(true, Ordering::Relaxed);
    execute!(stdout(), EnterAlternateScreen, EnableMouseCapture, cursor::Hide)
}

fn leave() {
    // Leaving twice would move the cursor back over a panic's message.
    if IS_ENTERED.swap(false, Ordering::Relaxed) {
        let _ = execute!(stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
    }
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
